//! Operands of instructions.

use std::fmt;
use std::rc::Rc;

use crate::spelling::Name;
use crate::{Float, Type};

/// Prints with its type, as in `i32 %n`.
#[derive(Debug, Clone, PartialEq)]
pub struct Value {
    pub ty: Type,
    pub operand: Operand,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Operand {
    Named(Rc<str>),
    Numbered(u32),
    /// Sign-extended from the type's width.
    Int(i128),
    /// Exact in the type.
    Float(f64),
    Splat(Box<Value>),
    Zero,
    Undef,
    Poison,
}

impl Value {
    /// What an instruction without a result gives.
    pub const VOID: Value = Value { ty: Type::Void, operand: Operand::Poison };

    /// The low `bits` bits of `number`.
    pub fn int(bits: u32, number: i128) -> Value {
        let unused = 128 - bits.clamp(1, 128);
        Value { ty: Type::Int(bits), operand: Operand::Int(number << unused >> unused) }
    }

    /// The value of `float` nearest to `number`.
    pub fn float(float: Float, number: f64) -> Value {
        let rounded = match float {
            Float::Half => round(number, 10, 15),
            Float::BFloat => round(number, 7, 127),
            Float::Single => f64::from(number as f32),
            _ => number,
        };
        Value { ty: Type::Float(float), operand: Operand::Float(rounded) }
    }

    pub fn zero(ty: Type) -> Value {
        match ty {
            Type::Int(bits) => Value::int(bits, 0),
            Type::Float(float) => Value::float(float, 0.0),
            ty => Value { ty, operand: Operand::Zero },
        }
    }

    /// `number` in an integer type, or in each lane of a vector of integers.
    pub fn int_in_each_lane(ty: &Type, number: i128) -> Option<Value> {
        let &Type::Int(bits) = ty.scalar() else { return None };
        let lane = Value::int(bits, number);
        Some(if lane.ty == *ty { lane } else { Value { ty: ty.clone(), operand: Operand::Splat(Box::new(lane)) } })
    }

    pub fn as_signed(&self) -> Option<i128> {
        if let Operand::Int(number) = self.operand { Some(number) } else { None }
    }

    pub fn as_unsigned(&self) -> Option<i128> {
        let bits = self.ty.scalar_bits().filter(|&bits| bits < 127)?;
        Some(self.as_signed()? & ((1 << bits) - 1))
    }

    /// What a parameter marked `immarg` takes.
    pub fn is_literal(&self) -> bool {
        matches!(self.operand, Operand::Int(_) | Operand::Float(_))
    }

    /// As in `%n`.
    pub fn without_type(&self) -> impl fmt::Display {
        fmt::from_fn(|f| match &self.operand {
            Operand::Named(name) => write!(f, "%{}", Name(name)),
            Operand::Numbered(number) => write!(f, "%{number}"),
            Operand::Int(number) if self.ty == Type::Int(1) => write!(f, "{}", *number != 0),
            Operand::Int(number) => write!(f, "{number}"),
            // LLVM wants a point in every decimal, which Rust leaves out beside an exponent.
            Operand::Float(number) if *number == 0.0 || (1e-4..1e15).contains(&number.abs()) => write!(f, "{number:?}"),
            Operand::Float(number) => write!(f, "0x{:016X}", number.to_bits()),
            Operand::Splat(lane) => write!(f, "splat ({lane})"),
            Operand::Zero if matches!(self.ty, Type::Pointer { .. }) => f.write_str("null"),
            Operand::Zero => f.write_str("zeroinitializer"),
            Operand::Undef => f.write_str("undef"),
            Operand::Poison => f.write_str("poison"),
        })
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.ty, self.without_type())
    }
}

/// Rounds to the nearest number of a narrower binary format, with ties to even.
fn round(number: f64, fraction_bits: i32, largest_exponent: i32) -> f64 {
    let power_of_two = |exponent: i32| f64::from_bits(((exponent + 1023) as u64) << 52);
    let exponent = (number.to_bits() >> 52 & 0x7ff) as i32 - 1023;
    let step = power_of_two(exponent.max(1 - largest_exponent) - fraction_bits);
    let rounded = (number / step).round_ties_even() * step;
    if rounded.abs() >= power_of_two(largest_exponent + 1) { f64::INFINITY.copysign(number) } else { rounded }
}
