//! Arithmetic, comparisons and single bits.

use std::cmp::Ordering;

use tdlab_syntax::Operator;

use super::{Fold, fail, known};
use crate::eval::Evaluator;
use crate::store::{Site, Term};

impl Evaluator {
    /// Arithmetic, a comparison or a subscript: the commonest operators, which need nothing but their two operands.
    /// `None` for any other, and if there is no result.
    #[inline(always)]
    pub(in crate::eval) fn fold_pair(&mut self, operator: Operator, a: Term, b: Term) -> Option<Term> {
        use Operator::*;
        match operator {
            Element => self.element(a, b),
            Eq | Ne | Lt | Le | Gt | Ge => self.compare(operator, a, b).map(Term::bit),
            Add | Sub | Mul | Div | And | Or | Xor | Shl | Sra | Srl => {
                calculate(operator, self.db.as_number(a)?, self.db.as_number(b)?).map(|result| self.db.int(result))
            }
            _ => None,
        }
    }

    /// Why a division or a shift has no result.
    #[inline(never)]
    pub(super) fn miscalculation(&self, operator: Operator, a: Term, b: Term) -> Fold {
        let (a, b) = (known(self.db.as_number(a))?, known(self.db.as_number(b))?);
        fail(match operator {
            Operator::Div if b == 0 => format!("division of {a} by zero"),
            Operator::Div => format!("{a} divided by {b} does not fit in 64 bits"),
            _ => format!("the shift count {b} is outside 0...63"),
        })
    }

    #[inline(never)]
    pub(super) fn log_two(&mut self, term: Term) -> Fold {
        let number = known(self.db.as_number(term))?;
        match number.checked_ilog2() {
            Some(log) => Ok(Term::number(log)),
            None => fail(format!("`!logtwo` needs a positive number, not {number}")),
        }
    }

    /// `None` unless both are numbers, strings or records.
    #[inline(always)]
    pub(super) fn compare(&self, operator: Operator, a: Term, b: Term) -> Option<bool> {
        if matches!(operator, Operator::Eq | Operator::Ne) && a.is_same_kind_of_word(b) {
            return Some((a == b) == (operator == Operator::Eq));
        }
        let order = self.order(a, b)?;
        Some(match operator {
            Operator::Eq => order.is_eq(),
            Operator::Ne => order.is_ne(),
            Operator::Lt => order.is_lt(),
            Operator::Le => order.is_le(),
            Operator::Gt => order.is_gt(),
            _ => order.is_ge(),
        })
    }

    fn order(&self, a: Term, b: Term) -> Option<Ordering> {
        Some(match (a.as_text(), b.as_text()) {
            (Some(a), Some(b)) => self.db.symbols.bytes(a).cmp(self.db.symbols.bytes(b)),
            _ => self.db.as_number(a)?.cmp(&self.db.as_number(b)?),
        })
    }

    #[inline(never)]
    pub(super) fn bit(&mut self, bits: Term, index: u32, site: Site) -> Fold {
        self.db.bit_of(bits, index, site).map_or_else(|| fail(self.no_such_bit(bits, index)), Ok)
    }
}

#[inline(always)]
fn calculate(operator: Operator, a: i64, b: i64) -> Option<i64> {
    Some(match operator {
        Operator::Add => a.wrapping_add(b),
        Operator::Sub => a.wrapping_sub(b),
        Operator::Mul => a.wrapping_mul(b),
        Operator::And => a & b,
        Operator::Or => a | b,
        Operator::Xor => a ^ b,
        Operator::Div => a.checked_div(b)?,
        _ if !(0..64).contains(&b) => return None,
        Operator::Shl => a << b,
        Operator::Sra => a >> b,
        _ => (a as u64 >> b) as i64,
    })
}
