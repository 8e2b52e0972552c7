//! Making terms and taking them apart.
//!
//! Operands that are not evident from the source:
//!
//! | operator | operands |
//! |---|---|
//! | `DagLiteral` | value and name (a string or `?`) in turn, the dag's operator first |
//! | `BitsLiteral` | two words for each [`Run`](super::Run), from bit 0 up |
//! | `IntLiteral` | three pieces of the number, the lowest first |
//! | `ClassValue` | the class, then key and value in turn; see [`Term::argument_key`] |
//! | `Field`, `Bit` | the record and the field's name; the bits and the index |
//! | `IsA`, `Exists` | the value and the type |
//! | `Fault` | the term that has no result, then the numbers of its faults |

use std::ops::Range;

use tdlab_source::IndexSet;
use tdlab_syntax::{Operator, Symbol};

use super::{Database, Mask, Name, Site, Tag, Term, Type};

const INT_PIECE_BITS: u32 = 22;

impl Term {
    /// Names an argument by its parameter. Class values differ by how an argument was passed, so that is kept.
    pub fn argument_key(parameter: usize, is_named: bool) -> Term {
        Term::number((parameter as u32) << 1 | u32::from(is_named))
    }

    /// The inverse of [`argument_key`](Self::argument_key).
    pub fn argument_key_parts(self) -> (usize, bool) {
        (self.index() >> 1, self.index() & 1 == 1)
    }
}

impl Database {
    #[inline]
    pub(crate) fn int(&mut self, value: i64) -> Term {
        Term::small_int(value).unwrap_or_else(|| self.large_int(value))
    }

    #[cold]
    #[inline(never)]
    fn large_int(&mut self, value: i64) -> Term {
        let base = self.terms.stack.len();
        let piece =
            |index: u32| Term::number((value as u64 >> (index * INT_PIECE_BITS)) as u32 & ((1 << INT_PIECE_BITS) - 1));
        self.terms.stack.extend([0, 1, 2].map(piece));
        self.terms.pop_concrete(Operator::IntLiteral, Type::INT, base)
    }

    /// The value of an int, and of nothing else.
    #[inline]
    pub(crate) fn as_int(&self, term: Term) -> Option<i64> {
        if term.is(Tag::Int) {
            return Some(term.small_int_value());
        }
        let join = |value: i64, piece: &Term| value << INT_PIECE_BITS | i64::from(piece.payload());
        (term.is(Tag::Node) && self.terms.is(term, Operator::IntLiteral))
            .then(|| self.terms.operands(term).iter().rev().fold(0, join))
    }

    /// The value of an int, a bit or fully known bits.
    #[inline(always)]
    pub(crate) fn as_number(&self, term: Term) -> Option<i64> {
        if term.is(Tag::Int) {
            Some(term.small_int_value())
        } else if let Some(bit) = term.as_bit() {
            Some(bit.into())
        } else if term.is(Tag::Bits) {
            Some(term.small_bits_parts().0.into())
        } else if term.is(Tag::Node) {
            self.large_number(term)
        } else {
            None
        }
    }

    #[inline(never)]
    fn large_number(&self, node: Term) -> Option<i64> {
        self.as_int(node).or_else(|| self.known_bits_value(node))
    }

    pub(crate) fn string(&mut self, bytes: &[u8]) -> Term {
        Term::string(self.symbols.intern(bytes))
    }

    /// The places of a list literal's elements, which may be open.
    #[inline(always)]
    pub(crate) fn as_list(&self, term: Term) -> Option<Range<usize>> {
        self.terms.is(term, Operator::ListLiteral).then(|| self.terms.places(term))
    }

    #[inline]
    pub(crate) fn type_of(&self, term: Term) -> Type {
        match term.tag() {
            Tag::Int => Type::INT,
            Tag::Bits => Type::bits(term.small_bits_parts().1),
            Tag::String | Tag::Code | Tag::Anonymous => Type::STRING,
            Tag::Record => self.records[term.index()].ty,
            Tag::Node | Tag::Open => self.terms.ty(term),
            Tag::Atom if term == Term::UNSET => Type::NONE,
            Tag::Atom => Type::BIT,
            Tag::Variable => self.names.variable_type(term),
            Tag::Error => Type::UNKNOWN,
        }
    }

    /// Pops the elements of a list or the parts of a dag.
    #[inline]
    pub(crate) fn pop_literal(&mut self, operator: Operator, ty: Type, base: usize) -> Term {
        if Term::all_concrete(&self.terms.stack[base..]) {
            return self.terms.pop_concrete(operator, ty, base);
        }
        let mask = self.terms.joint_mask(&self.terms.stack[base..]);
        self.terms.pop_open(operator, ty, base, Site::default(), mask)
    }

    #[inline]
    pub(crate) fn pop_list(&mut self, ty: Type, base: usize) -> Term {
        self.pop_literal(Operator::ListLiteral, ty, base)
    }

    #[inline]
    pub(crate) fn pop_dag(&mut self, base: usize) -> Term {
        self.pop_literal(Operator::DagLiteral, Type::DAG, base)
    }

    /// An operator that has not folded.
    pub(crate) fn unfolded(&mut self, operator: Operator, ty: Type, operands: &[Term], site: Site) -> Term {
        let mask = self.mask_of(operator, ty, operands);
        self.terms.open(operator, ty, operands, site, mask)
    }

    pub(crate) fn pop_unfolded(&mut self, operator: Operator, ty: Type, base: usize, site: Site) -> Term {
        let mask = self.mask_of(operator, ty, &self.terms.stack[base..]);
        self.terms.pop_open(operator, ty, base, site, mask)
    }

    #[inline]
    fn mask_of(&self, operator: Operator, ty: Type, operands: &[Term]) -> Mask {
        let mut mask = self.terms.joint_mask(operands) | if is_lossy(operator) { Mask::LOSSY } else { Mask::NONE };
        match operator {
            Operator::Cast if ty.is_composite() => mask |= Mask::WAITING,
            Operator::Exists | Operator::Instances => mask |= Mask::WAITING,
            Operator::And | Operator::Or if self.short_circuit(operator, operands[0]).is_some() => {
                mask |= Mask::RESTLESS
            }
            Operator::If | Operator::Cond if mask.meets(Mask::FAULTY) => {
                let test = self.deciding_test(operator, operands).unwrap_or(Term::UNSET);
                mask = mask.without(Mask::FAULTY) | self.terms.mask(test);
            }
            Operator::Foreach | Operator::Filter | Operator::Sort | Operator::Foldl => {
                let (bound, inputs) = binder_places(operator);
                if !self.terms.joint_mask(&operands[inputs]).meets(Mask::FREE)
                    && !self.has_variable(operands[operands.len() - 1], &operands[bound], |_| true)
                {
                    mask = mask.without(Mask::FREE);
                }
            }
            Operator::Fault => mask = Mask::FAULTY,
            _ => {}
        }
        mask
    }

    /// The result of `!and` or `!or` when the left side alone decides it.
    #[inline(always)]
    pub(crate) fn short_circuit(&self, operator: Operator, left: Term) -> Option<Term> {
        let absorbing = match operator {
            Operator::And => 0,
            Operator::Or => -1,
            _ => return None,
        };
        Term::small_int(absorbing).filter(|_| self.as_number(left) == Some(absorbing))
    }

    /// The test that an `!if` or `!cond` is waiting for.
    pub(crate) fn deciding_test(&self, operator: Operator, operands: &[Term]) -> Option<Term> {
        let tests = if operator == Operator::If { &operands[..1] } else { operands };
        tests.iter().step_by(2).copied().find(|&test| self.as_number(test) != Some(0))
    }

    /// Whether `term` has a free variable that is not among `bound` and passes `test`.
    #[inline(never)]
    pub(crate) fn has_variable(&self, term: Term, bound: &[Term], mut test: impl FnMut(Term) -> bool) -> bool {
        let mut seen: IndexSet<Term> = bound.iter().copied().collect();
        let mut pending = vec![term];
        while let Some(term) = pending.pop() {
            if !self.terms.mask(term).meets(Mask::FREE) || !seen.insert(term) {
                continue;
            }
            if !term.is(Tag::Open) {
                if test(term) {
                    return true;
                }
                continue;
            }
            let (operator, operands) = (self.terms.operator(term), self.terms.operands(term));
            if matches!(operator, Operator::Foreach | Operator::Filter | Operator::Sort | Operator::Foldl) {
                seen.extend(&operands[binder_places(operator).0]);
            }
            pending.extend(operands);
        }
        false
    }

    pub(crate) fn name_of_variable(&self, variable: Term) -> Symbol {
        self.names.symbol(self.names.variable_name(variable))
    }

    #[inline(never)]
    pub(crate) fn name_text(&self, name: Name) -> std::borrow::Cow<'_, str> {
        self.symbols.text(self.names.symbol(name))
    }
}

/// `!if`, `!and` and `!or` are not lossy, as a visit never looks at what they leave out.
#[inline(always)]
fn is_lossy(operator: Operator) -> bool {
    use Operator::*;
    !matches!(operator, Field | If | Cast | Add | Sub | Mul | And | Or | Not | Eq | Ne | StrConcat | ListConcat)
}

/// Which operands of an operator with variables are those variables, and which are its inputs. The body is last.
#[inline]
pub(crate) fn binder_places(operator: Operator) -> (Range<usize>, Range<usize>) {
    if operator == Operator::Foldl { (2..4, 0..2) } else { (0..1, 1..2) }
}
