//! What C's types are on a target, and what its headers call them.

use tdlab_ir::Float;
use tdlab_source::limits;

use crate::types::{CType, Int, Number, Vector};

/// The width of Arm's vectors.
pub const ARM_VECTOR_BITS: u32 = 128;
/// Arm's `mve_pred16_t`.
pub const PREDICATE: CType = CType::int(Int::unsigned(16));
pub const PREDICATE_NAME: &str = "mve_pred16_t";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Target {
    Arm,
    X86,
    /// Only types of a stated width can be used, and the module has no triple and no alignments.
    Other,
}

impl Target {
    /// From an intrinsic's `TargetPrefix`. Builtins of every target are lowered for x86.
    pub fn of_prefix(prefix: &str) -> Target {
        match prefix {
            "arm" => Target::Arm,
            "x86" | "" => Target::X86,
            _ => Target::Other,
        }
    }

    pub fn triple_and_layout(self) -> Option<(&'static str, &'static str)> {
        match self {
            Target::Arm => Some(("thumbv8.1m.main-none-eabihf", "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64")),
            Target::X86 => Some((
                "x86_64-linux-gnu",
                "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128",
            )),
            Target::Other => None,
        }
    }

    /// The width of `long`, `size_t` and pointers.
    pub fn word_bits(self) -> Option<u32> {
        match self {
            Target::Arm => Some(32),
            Target::X86 => Some(64),
            Target::Other => None,
        }
    }

    pub fn is_char_signed(self) -> Option<bool> {
        (self != Target::Other).then_some(self == Target::X86)
    }

    pub fn align(self, ty: &CType) -> Option<u32> {
        let word_bits = self.word_bits()?;
        let bits = match ty {
            CType::Void => 8,
            CType::Number(number) => number.bits(),
            CType::Pointer(_) => word_bits,
            CType::Vector(vector) | CType::Tuple(vector, _) | CType::Array(vector, _) => vector.bits(),
        };
        Some(bits.div_ceil(8).next_power_of_two().min(if self == Target::Arm { 8 } else { u32::MAX }))
    }

    /// A type that the target's headers define.
    pub fn named_type(self, name: &str) -> Option<CType> {
        let stem = name.strip_suffix("_t")?;
        let is_arm = self == Target::Arm;
        let word = |is_signed| Some(CType::int(Int { bits: self.word_bits()?, is_signed }));
        match stem {
            "size" | "uintptr" => return word(false),
            "ptrdiff" | "intptr" => return word(true),
            _ if name == PREDICATE_NAME => return is_arm.then_some(PREDICATE),
            _ => {}
        }
        let kinds = [("int", "s"), ("uint", "u"), ("float", "f")];
        let (sizes, kind) = kinds.iter().find_map(|(word, kind)| Some((stem.strip_prefix(word)?, *kind)))?;
        let size = |digits: &str| digits.parse::<u8>().ok().filter(|_| !digits.starts_with('0')).map(u32::from);
        let sizes: Vec<u32> = sizes.split('x').map(size).collect::<Option<_>>()?;
        let lane = Number::of_kind(kind, sizes[0].into()).filter(|_| is_arm || kind != "f")?;
        let vector = |count| Some(Vector { lane, count }).filter(|vector| is_arm && vector.bits() == ARM_VECTOR_BITS);
        match sizes[1..] {
            [] => Some(CType::Number(lane)),
            [count] => vector(count).map(CType::Vector),
            [count, vectors @ ..=limits::TUPLE_VECTORS] => Some(CType::Tuple(vector(count)?, vectors)),
            _ => None,
        }
    }

    /// A type's name. A vector that the headers do not name is spelt as in IR.
    pub fn spell(self, ty: &CType) -> String {
        let is_arm = self == Target::Arm;
        let stem = |number: Number| match number.kind() {
            "s" => format!("int{}", number.bits()),
            "u" => format!("uint{}", number.bits()),
            _ => format!("float{}", number.bits()),
        };
        match ty {
            CType::Void => "void".to_owned(),
            CType::Number(Number::Int(Int { bits: 1, .. })) => "_Bool".to_owned(),
            CType::Number(Number::Float(Float::BFloat)) => "__bf16".to_owned(),
            CType::Number(Number::Float(Float::Half)) if !is_arm => "_Float16".to_owned(),
            CType::Number(Number::Float(float)) if !is_arm || *float == Float::Double => float.keyword().to_owned(),
            CType::Number(number) => format!("{}_t", stem(*number)),
            CType::Vector(vector) if is_arm && vector.bits() == ARM_VECTOR_BITS => {
                format!("{}x{}_t", stem(vector.lane), vector.count)
            }
            CType::Vector(vector) => vector.ir().to_string(),
            CType::Tuple(vector, count) => format!("{}x{}x{count}_t", stem(vector.lane), vector.count),
            CType::Array(vector, count) => format!("{}[{count}]", self.spell(&CType::Vector(*vector))),
            CType::Pointer(pointee) => match (self.spell(&pointee.ty), pointee.is_const, &pointee.ty) {
                (name, true, CType::Pointer(_)) => format!("{name}const *"),
                (name, false, CType::Pointer(_)) => format!("{name}*"),
                (name, true, _) => format!("const {name} *"),
                (name, false, _) => format!("{name} *"),
            },
        }
    }
}
