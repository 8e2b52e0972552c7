//! Literals, and integer constant expressions with C's types.

use tdlab_ir::Float;

use super::tree::{ExpressionKind, Integer};
use crate::target::Target;
use crate::types::Int;

const INT: Int = Int::signed(32);

pub fn literal(text: &str, target: Target) -> Result<ExpressionKind<'static>, String> {
    let lower = text.to_ascii_lowercase();
    let malformed = || format!("`{text}` is not a number that tdlab reads");
    let (radix, digits) = match (lower.strip_prefix("0x"), lower.strip_prefix("0b")) {
        (Some(digits), _) => (16, digits),
        (_, Some(digits)) => (2, digits),
        _ if lower.contains(['.', 'e']) => return float(&lower).ok_or_else(malformed),
        _ => (if lower.starts_with('0') { 8 } else { 10 }, &*lower),
    };
    let (digits, suffix) = digits.split_at(digits.find(|c: char| !c.is_digit(radix)).unwrap_or(digits.len()));
    let length = suffix.strip_prefix('u').or(suffix.strip_suffix('u'));
    let least_bits = match length.unwrap_or(suffix) {
        _ if digits.is_empty() => return Err(malformed()),
        "" => 32,
        "l" => target.word_bits().ok_or("tdlab does not know the width of `long` on this target; write `ll`")?,
        "ll" => 64,
        _ => return Err(malformed()),
    };
    let number = u64::from_str_radix(digits, radix).map_err(|_| format!("`{text}` does not fit in 64 bits"))?.into();
    let is_allowed = |ty: &Int| if length.is_some() { !ty.is_signed } else { ty.is_signed || radix != 10 };
    let mut types = [INT, Int::unsigned(32), Int::signed(64)].into_iter().filter(is_allowed);
    let ty = types.find(|ty| ty.bits >= least_bits && ty.wrap(number) == number).unwrap_or(Int::unsigned(64));
    Ok(ExpressionKind::Integer(Integer { ty, number }))
}

fn float(text: &str) -> Option<ExpressionKind<'static>> {
    Some(match text.strip_suffix('f') {
        Some(digits) => ExpressionKind::Float(Float::Single, digits.parse::<f32>().ok()?.into()),
        None => ExpressionKind::Float(Float::Double, text.parse().ok()?),
    })
}

impl Integer {
    pub fn new(ty: Int, number: i128) -> Integer {
        Integer { ty, number: ty.wrap(number) }
    }

    fn promoted_type(self) -> Int {
        if self.ty.bits < INT.bits { INT } else { self.ty }
    }

    /// `+`, `-` or `~`.
    pub fn unary(self, operator: &str) -> Integer {
        let number = match operator {
            "-" => -self.number,
            "~" => !self.number,
            _ => self.number,
        };
        Integer::new(self.promoted_type(), number)
    }

    /// Signed overflow wraps, as in Clang.
    pub fn binary(self, operator: &str, other: Integer) -> Result<Integer, String> {
        let (left, right) = (self.promoted_type(), other.promoted_type());
        if matches!(operator, "<<" | ">>") {
            let by = other.number;
            if !(0..left.bits.into()).contains(&by) {
                return Err(format!("a number of {} bits cannot be shifted by {by}", left.bits));
            }
            return Ok(Integer::new(left, if operator == "<<" { self.number << by } else { self.number >> by }));
        }
        let ty = if (left.bits, !left.is_signed) > (right.bits, !right.is_signed) { left } else { right };
        let (a, b) = (ty.wrap(self.number), ty.wrap(other.number));
        let number = match operator {
            "/" | "%" if b == 0 => return Err("this divides by zero".to_owned()),
            "/" => a / b,
            "%" => a % b,
            "*" => a.wrapping_mul(b),
            "+" => a + b,
            "-" => a - b,
            "&" => a & b,
            "^" => a ^ b,
            _ => a | b,
        };
        Ok(Integer::new(ty, number))
    }
}
