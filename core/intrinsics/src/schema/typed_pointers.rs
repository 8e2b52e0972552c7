//! Reads a signature from the classes of its type records.

use tdlab_ir::{Lanes, Type};
use tdlab_records::Record;
use tdlab_source::{Diagnostic, limits};

use super::{is_any, misnumbered, no_such_overload, too_deep};
use crate::mangle::scalar_named;
use crate::pattern::{Derivation, Kind, Pattern};
use crate::signature::Signature;

const DERIVATIONS: [(&str, Derivation); 7] = [
    ("LLVMExtendedType", Derivation::Extended),
    ("LLVMTruncatedType", Derivation::Truncated),
    ("LLVMSubdivide2VectorType", Derivation::Subdivided(1)),
    ("LLVMSubdivide4VectorType", Derivation::Subdivided(2)),
    ("LLVMVectorElementType", Derivation::Element),
    ("LLVMVectorOfBitcastsToInt", Derivation::IntegerBits),
    ("LLVMHalfElementsVectorType", Derivation::Fraction(2)),
];

pub(super) fn signature(record: Record, results: &[Record], parameters: &[Record]) -> Result<Signature, Diagnostic> {
    let mut walk = Walk { record, slots: 0, slot_of_number: Vec::new() };
    let patterns = results.iter().chain(parameters).map(|&ty| walk.pattern(ty, 0));
    let mut patterns = patterns.collect::<Result<Vec<_>, _>>()?;
    // A type may refer to an overload that comes after it, so the numbers become slots only now.
    patterns.iter_mut().try_for_each(|pattern| walk.renumber(pattern))?;
    let parameters = patterns.split_off(results.len());
    let signature = Signature::new(patterns, parameters).ok_or_else(|| misnumbered(record))?;
    Ok(Signature { has_pointees: true, ..signature })
}

struct Walk<'a> {
    record: Record<'a>,
    slots: usize,
    slot_of_number: Vec<usize>,
}

impl Walk<'_> {
    fn pattern(&mut self, ty: Record, depth: u32) -> Result<Pattern, Diagnostic> {
        if depth > limits::IR_TYPE_DEPTH {
            return Err(too_deep(self.record));
        }
        if ty.is("LLVMMatchType") {
            return self.derived(ty);
        }
        let value_type = ty.record("VT")?;
        let kind = match &*value_type.name() {
            "iPTR" => {
                let space = ty.require("AddrSpace", "an address space", |value| value.as_int()?.try_into().ok())?;
                return Ok(pointer(Some(space), self.pattern(ty.record("ElTy")?, depth + 1)?));
            }
            _ if !is_any(ty) => return self.fixed(value_type),
            "Any" => Kind::Any,
            "iAny" => Kind::Integer,
            "fAny" => Kind::Float,
            "vAny" => Kind::Vector,
            "iPTRAny" => Kind::Pointer,
            _ => return Err(self.unknown(value_type)),
        };
        self.slot_of_number.push(self.slots);
        Ok(Pattern::Any { slot: self.open_slot(), kind })
    }

    fn derived(&mut self, ty: Record) -> Result<Pattern, Diagnostic> {
        let slot = ty.require("Number", "a number from 0 up", |value| value.as_int()?.try_into().ok())?;
        let derived = |how| Pattern::Derived { slot, how };
        Ok(if ty.is("LLVMScalarOrSameVectorWidth") {
            Pattern::SameWidth { slot, element: Box::new(self.fixed(ty.record("ElTy")?)?) }
        } else if ty.is("LLVMVectorOfAnyPointersToElt") {
            Pattern::PointerVector { own: self.open_slot(), slot }
        } else if ty.is("LLVMPointerToElt") {
            pointer(None, derived(Derivation::Element))
        } else if ty.is("LLVMPointerTo") {
            pointer(None, derived(Derivation::Same))
        } else {
            derived(DERIVATIONS.iter().find(|(class, _)| ty.is(class)).map_or(Derivation::Same, |&(_, how)| how))
        })
    }

    fn fixed(&self, value_type: Record) -> Result<Pattern, Diagnostic> {
        let empty = || Pattern::Fixed(Type::structure(Vec::new()));
        Ok(match &*value_type.name() {
            "isVoid" => Pattern::Vararg,
            "OtherVT" => empty(),
            "externref" => pointer(Some(10), empty()),
            "funcref" => pointer(Some(20), Pattern::Fixed(Type::Int(8))),
            "MetadataVT" => Pattern::Fixed(Type::Metadata),
            "token" => Pattern::Fixed(Type::Token),
            "x86mmx" => Pattern::Fixed(Type::X86Mmx),
            "x86amx" => Pattern::Fixed(Type::X86Amx),
            name => Pattern::Fixed(
                scalar_named(name).or_else(|| vector_named(name)).ok_or_else(|| self.unknown(value_type))?,
            ),
        })
    }

    fn open_slot(&mut self) -> usize {
        self.slots += 1;
        self.slots - 1
    }

    fn renumber(&self, pattern: &mut Pattern) -> Result<(), Diagnostic> {
        match pattern {
            Pattern::Pointer { pointee, .. } => self.renumber(pointee)?,
            Pattern::Derived { slot, .. } | Pattern::SameWidth { slot, .. } | Pattern::PointerVector { slot, .. } => {
                let missing = || no_such_overload(self.record, *slot as i64, self.slot_of_number.len());
                *slot = *self.slot_of_number.get(*slot).ok_or_else(missing)?;
            }
            _ => {}
        }
        Ok(())
    }

    fn unknown(&self, value_type: Record) -> Diagnostic {
        let (name, value_type) = (self.record.name(), value_type.name());
        self.record.error(format!("`{name}` uses the value type `{value_type}` where it stands for no IR type"))
    }
}

fn pointer(space: Option<u32>, pointee: Pattern) -> Pattern {
    Pattern::Pointer { space, pointee: Box::new(pointee) }
}

/// `v4f32` or `nxv2i64`.
fn vector_named(name: &str) -> Option<Type> {
    let rest = name.strip_prefix("nxv").or_else(|| name.strip_prefix('v'))?;
    let (count, element) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit())?);
    let lanes = Lanes { count: count.parse().ok()?, is_scalable: name.starts_with('n') };
    Some(Type::Vector(lanes, Box::new(scalar_named(element)?)))
}
