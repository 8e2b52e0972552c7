//! Ranges, and the slices of bits and lists.

use tdlab_source::{Span, limits};
use tdlab_syntax::Operator;
use tdlab_syntax::tree::{Expr, Iterable, RangePiece, Subscript};

use crate::eval::Evaluator;
use crate::eval::assignments::Stretches;
use crate::store::{Term, Type};

impl Evaluator {
    /// An end of a range, which must be known while reading.
    fn index(&mut self, term: Term, expr: &Expr) -> Option<i64> {
        let index = self.db.as_int(term).filter(|&index| index >= 0);
        if index.is_none() && !self.blame(term, self.subject()) {
            self.mismatch(expr.span, "a known int that is not negative", term);
        }
        index
    }

    fn bounds(&mut self, first: Term, piece: &RangePiece) -> Option<(i64, i64)> {
        let first = self.index(first, piece.first);
        let Some(last) = &piece.last else { return first.zip(first) };
        let term = self.value(last, Type::NONE);
        first.zip(self.index(term, last))
    }

    /// The bits that `pieces` name, from the last one written, which is the lowest of the value, to the first.
    pub(super) fn stretches(&mut self, pieces: &[RangePiece]) -> Option<Stretches> {
        let (mut stretches, mut width, mut is_sound) = (Stretches::new(), 0, true);
        for piece in pieces {
            let first = self.value(piece.first, Type::NONE);
            let Some((first, last)) = self.bounds(first, piece) else {
                is_sound = false;
                continue;
            };
            self.bits_width(first.max(last).saturating_add(1), piece.first.span)?;
            width += first.abs_diff(last) as i64 + 1;
            self.bits_width(width, piece.first.span)?;
            let (first, last) = (first as u32, last as u32);
            if first >= last {
                stretches.push((last, first - last + 1));
            } else {
                stretches.extend((first..=last).map(|index| (index, 1)));
            }
        }
        stretches.reverse();
        is_sound.then_some(stretches)
    }

    #[inline(never)]
    pub(super) fn bit_slice(&mut self, source: Term, subscript: &Subscript, span: Span) -> Term {
        let Some(stretches) = self.stretches(subscript.pieces) else { return Term::ERROR };
        let Some(available) = self.db.type_of(source).bits_width().or(self.db.as_int(source).map(|_| 64)) else {
            return self.mismatch(subscript.base.span, "bits or a known int to take bits from", source);
        };
        if let Some(&(first, length)) = stretches.iter().find(|&&(first, length)| first + length > available) {
            return self.error(span, self.no_such_bit(source, first + length - 1));
        }
        let (base, mut width) = (self.db.terms.stack.len(), 0);
        for (first, length) in stretches {
            let _in_range = self.db.push_slice(base, source, first, length, None);
            width += length;
        }
        let site = self.db.site(span);
        self.db.pop_bits(width, base, site)
    }

    /// One index gives an element. Several, a range or a last comma give a list.
    #[inline(never)]
    pub(super) fn list_slice(&mut self, list: Term, subscript: &Subscript, span: Span) -> Term {
        let list_type = self.db.type_of(list);
        let Some(element_type) = self.db.types.element(list_type) else {
            return self.mismatch(subscript.base.span, "a list to index", list);
        };
        let (mut groups, mut singles) = (Vec::new(), Vec::new());
        for piece in subscript.pieces {
            let index = self.index_piece(piece);
            if self.db.type_of(index) != Type::INT {
                groups.extend(self.int_list(&mut singles));
                groups.push(index);
            } else if subscript.pieces.len() == 1 && !subscript.has_trailing_comma {
                return self.build(Operator::Element, element_type, &[list, index], span);
            } else {
                singles.push(index);
            }
        }
        groups.extend(self.int_list(&mut singles));
        let indexes = groups.into_iter().reduce(|a, b| self.build(Operator::ListConcat, Type::INT_LIST, &[a, b], span));
        self.build(Operator::Slice, list_type, &[list, indexes.unwrap_or(Term::ERROR)], span)
    }

    fn int_list(&mut self, ints: &mut Vec<Term>) -> Option<Term> {
        let base = self.db.terms.stack.len();
        self.db.terms.stack.append(ints);
        (self.db.terms.stack.len() > base).then(|| self.db.pop_list(Type::INT_LIST, base))
    }

    /// An int, or a list of them.
    fn index_piece(&mut self, piece: &RangePiece) -> Term {
        let Some(last) = &piece.last else {
            let index = self.value(piece.first, Type::NONE);
            let suits = matches!(self.db.type_of(index), Type::INT | Type::INT_LIST);
            return if suits { index } else { self.mismatch(piece.first.span, "`int` or `list<int>`", index) };
        };
        let ends = [&piece.first, last].map(|end| self.exactly(end, Type::INT));
        self.build(Operator::Through, Type::INT_LIST, &ends, piece.first.span.to(last.span))
    }

    /// The list that a `foreach` statement goes through.
    pub(super) fn iterable(&mut self, iterable: Iterable) -> Term {
        let (pieces, may_be_list) =
            (iterable.pieces(), matches!(iterable, Iterable::Piece(RangePiece { last: None, .. })));
        let mut ranges = Vec::new();
        for piece in pieces {
            let first = self.value(piece.first, Type::NONE);
            if may_be_list && self.db.as_int(first).is_none() {
                let is_list = self.db.types.element(self.db.type_of(first)).is_some();
                return if is_list { first } else { self.mismatch(piece.first.span, "a list or a known range", first) };
            }
            let Some(range) = self.bounds(first, piece) else { return Term::ERROR };
            ranges.push(range);
        }
        let length: u128 = ranges.iter().map(|&(first, last)| u128::from(first.abs_diff(last)) + 1).sum();
        if length > limits::LIST_LENGTH as u128 {
            return self.error(
                pieces[0].first.span,
                format!("this loop has {length} turns, and the limit is {}", limits::LIST_LENGTH),
            );
        }
        let base = self.db.terms.stack.len();
        for (first, last) in ranges {
            for offset in 0..=(last - first).abs() {
                let number = self.db.int(first + offset * (last - first).signum());
                self.db.terms.stack.push(number);
            }
        }
        self.budget.steps += length as u64 / 4;
        self.db.pop_list(Type::INT_LIST, base)
    }
}
