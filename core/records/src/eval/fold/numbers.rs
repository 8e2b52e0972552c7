//! Arithmetic, comparisons and single bits.

use tdlab_syntax::Operator;

use super::{Fold, fail, known};
use crate::eval::Evaluator;
use crate::store::{Site, Term};

impl Evaluator {
    pub(super) fn arithmetic(&mut self, operator: Operator, a: Term, b: Term) -> Fold {
        let (a, b) = (known(self.db.as_number(a))?, known(self.db.as_number(b))?);
        let result = match operator {
            Operator::Add => a.wrapping_add(b),
            Operator::Sub => a.wrapping_sub(b),
            Operator::Mul => a.wrapping_mul(b),
            Operator::And => a & b,
            Operator::Or => a | b,
            Operator::Xor => a ^ b,
            Operator::Div => match a.checked_div(b) {
                Some(quotient) => quotient,
                None if b == 0 => return fail(format!("division of {a} by zero")),
                None => return fail(format!("{a} divided by {b} does not fit in 64 bits")),
            },
            _ if !(0..64).contains(&b) => return fail(format!("the shift count {b} is outside 0...63")),
            Operator::Shl => a << b,
            Operator::Sra => a >> b,
            _ => (a as u64 >> b) as i64,
        };
        Ok(self.db.int(result))
    }

    pub(super) fn log_two(&mut self, term: Term) -> Fold {
        let number = known(self.db.as_number(term))?;
        match number.checked_ilog2() {
            Some(log) => Ok(Term::number(log)),
            None => fail(format!("`!logtwo` needs a positive number, not {number}")),
        }
    }

    /// `None` unless both are numbers, strings or records.
    #[inline]
    pub(super) fn compare(&self, operator: Operator, a: Term, b: Term) -> Option<bool> {
        let is_equality = matches!(operator, Operator::Eq | Operator::Ne);
        let order = if let (Some(a), Some(b)) = (a.as_text(), b.as_text()) {
            if is_equality { a.0.cmp(&b.0) } else { self.db.symbols.bytes(a).cmp(self.db.symbols.bytes(b)) }
        } else if let (Some(a), Some(b), true) = (a.as_record(), b.as_record(), is_equality) {
            a.cmp(&b)
        } else {
            self.db.as_number(a)?.cmp(&self.db.as_number(b)?)
        };
        Some(match operator {
            Operator::Eq => order.is_eq(),
            Operator::Ne => order.is_ne(),
            Operator::Lt => order.is_lt(),
            Operator::Le => order.is_le(),
            Operator::Gt => order.is_gt(),
            _ => order.is_ge(),
        })
    }

    pub(super) fn bit(&mut self, bits: Term, index: u32, site: Site) -> Fold {
        self.db.bit_of(bits, index, site).map_or_else(|| fail(self.no_such_bit(bits, index)), Ok)
    }
}
