//! A builtin's prototype in C, with the values that its immediates may take.

use std::fmt;

use crate::types::{CType, Int};

#[derive(Debug)]
pub struct Signature {
    pub result: CType,
    pub gives_predicate: bool,
    pub parameters: Vec<Parameter>,
    /// The arguments only choose an overload.
    pub is_non_evaluating: bool,
}

#[derive(Debug)]
pub struct Parameter {
    pub name: Option<String>,
    pub ty: CType,
    pub passing: Passing,
    /// The argument must be a constant.
    pub immediate: Option<Immediate>,
}

/// What happens to an argument between C and the builtin's code.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Passing {
    AsIs,
    /// A narrow integer is zero-extended to 32 bits, even a signed one.
    Promoted,
    /// It becomes a vector of this many bits.
    Predicate(u32),
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Immediate {
    /// Both ends included.
    pub range: Option<(i64, i64)>,
    pub shape: Option<Shape>,
}

#[derive(Debug, Clone, Copy)]
pub enum Shape {
    PowerOfTwo,
    /// Never 0.
    MultipleOf(u32),
    ShiftedByte,
    /// That, or below 0x10000 and ending in 0xff.
    ShiftedByteOrOnes,
}

impl Immediate {
    /// `number` has been converted to `ty`.
    pub fn allows(self, number: i128, ty: Int) -> bool {
        let pattern = Int::unsigned(ty.bits).wrap(number) as u64;
        let is_shifted_byte = pattern.to_le_bytes().iter().filter(|&&byte| byte != 0).count() <= 1;
        self.range.is_none_or(|(low, high)| (low.into()..=high.into()).contains(&number))
            && self.shape.is_none_or(|shape| match shape {
                Shape::PowerOfTwo => number > 0 && pattern.is_power_of_two(),
                Shape::MultipleOf(step) => number % i128::from(step) == 0,
                Shape::ShiftedByte => is_shifted_byte,
                Shape::ShiftedByteOrOnes => is_shifted_byte || (pattern < 0x10000 && pattern & 0xff == 0xff),
            })
    }

    /// A value that it allows, as near to 1 as may be.
    pub fn example(self, ty: Int) -> i128 {
        let (low, high) = self.range.unwrap_or((1, 1));
        let near = i128::from(1.max(low).min(high));
        let rounded = match self.shape {
            Some(Shape::MultipleOf(step)) => -(-near).div_euclid(step.into()) * i128::from(step),
            _ => near.unsigned_abs().next_power_of_two() as i128,
        };
        [near, rounded, 0].into_iter().find(|&number| self.allows(number, ty)).unwrap_or(near)
    }
}

/// As in "a multiple of 4 from -508 to 508".
impl fmt::Display for Immediate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.shape {
            None => f.write_str("a constant"),
            Some(Shape::PowerOfTwo) => f.write_str("a power of two"),
            Some(Shape::MultipleOf(step)) => write!(f, "a multiple of {step}"),
            Some(Shape::ShiftedByte) => f.write_str("a constant with at most one byte that is not zero"),
            Some(Shape::ShiftedByteOrOnes) => {
                f.write_str("a constant with at most one byte that is not zero, or of the form 0xXXff")
            }
        }?;
        self.range.map_or(Ok(()), |(low, high)| write!(f, " from {low} to {high}"))
    }
}
