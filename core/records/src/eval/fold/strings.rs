//! Operators on strings.

use memchr::memmem;
use tdlab_source::limits;
use tdlab_syntax::{Operator, Symbol};

use super::{Fold, Stop, fail, known, regex};
use crate::eval::Evaluator;
use crate::output::Printer;
use crate::store::{Tag, Term, Type};

/// Bytes of text that count as one step.
const BYTES_PER_STEP: usize = 16;

#[cold]
#[inline(never)]
fn too_long<T>() -> Fold<T> {
    fail(format!("this makes a string of more than {} MiB", limits::STRING_BYTES >> 20))
}

impl Evaluator {
    #[inline(never)]
    pub(super) fn fold_string(&mut self, operator: Operator, operands: &[Term]) -> Fold {
        self.text.clear();
        match (operator, operands) {
            (Operator::Repr, &[value]) => return self.repr(value),
            (Operator::Interleave, &[list, separator]) => return self.interleave(list, separator),
            _ => {}
        }
        let symbol = known(operands[0].as_text())?;
        known(self.spend(self.db.symbols.bytes(symbol).len() / BYTES_PER_STEP).then_some(()))?;
        let text = self.db.symbols.bytes(symbol);
        let start_within = |start: i64| match usize::try_from(start) {
            Ok(start) if start <= text.len() => Ok(start),
            _ => fail(format!("`!{}` starts at {start}, outside a string of length {}", operator.name(), text.len())),
        };
        match (operator, operands) {
            (Operator::ToLower, _) => self.text.extend(text.iter().map(u8::to_ascii_lowercase)),
            (Operator::ToUpper, _) => self.text.extend(text.iter().map(u8::to_ascii_uppercase)),
            (Operator::Substr, &[string, start, length]) => {
                let (start, length) = (known(self.db.as_int(start))?, known(self.db.as_int(length))?);
                let rest = &text[start_within(start)?..];
                if length < 0 {
                    return fail(format!("`!substr` needs a length that is not negative, not {length}"));
                }
                self.text.extend_from_slice(&rest[..length.min(rest.len() as i64) as usize]);
                return self.take_text(string.is(Tag::Code));
            }
            (Operator::Find, &[_, needle, start]) => {
                let needle = self.db.symbols.bytes(known(needle.as_text())?);
                let start = start_within(known(self.db.as_int(start))?)?;
                let found = memmem::find(&text[start..], needle).map_or(-1, |offset| (start + offset) as i64);
                return Ok(self.db.int(found));
            }
            (Operator::Match, &[_, pattern]) => {
                let pattern = self.pattern(pattern)?;
                return self.matches(&pattern, symbol).map(Term::bit);
            }
            _ => return Err(Stop::Wait),
        }
        self.take_text(false)
    }

    #[inline(never)]
    pub(super) fn pattern(&mut self, pattern: Term) -> Fold<regex::Pattern> {
        let text = self.db.symbols.bytes(known(pattern.as_text())?);
        self.budget.steps += 100 + 10 * text.len() as u64;
        regex::Pattern::new(text)
            .or_else(|why| fail(format!("{} is no regular expression: {why}", self.db.show(pattern))))
    }

    #[inline(never)]
    pub(super) fn matches(&mut self, pattern: &regex::Pattern, text: Symbol) -> Fold<bool> {
        if !pattern.may_match(self.db.symbols.bytes(text)) {
            return Ok(false);
        }
        known(self.spend(pattern.cost(self.db.symbols.bytes(text))).then_some(()))?;
        Ok(pattern.is_match(self.db.symbols.bytes(text)))
    }

    /// Interns the text that has been built.
    #[inline(never)]
    fn take_text(&mut self, is_code: bool) -> Fold {
        if self.text.len() > limits::STRING_BYTES {
            return too_long();
        }
        known(self.spend(self.text.len() / BYTES_PER_STEP).then_some(()))?;
        Ok(Term::text(self.db.symbols.intern(&self.text), is_code))
    }

    #[inline(never)]
    pub(super) fn concatenate(&mut self, a: Term, b: Term) -> Fold {
        let (left, right) = (known(a.as_text())?, known(b.as_text())?);
        let is_code = a.is(Tag::Code) || b.is(Tag::Code);
        if left == Symbol::EMPTY || right == Symbol::EMPTY {
            return Ok(Term::text(if left == Symbol::EMPTY { right } else { left }, is_code));
        }
        self.text.clear();
        self.text.extend_from_slice(self.db.symbols.bytes(left));
        self.text.extend_from_slice(self.db.symbols.bytes(right));
        self.take_text(is_code)
    }

    /// Joins `last` with the literal strings on top of the stack and pops them, without interning the strings in
    /// between. Each piece is the last of `stride` words.
    pub(in crate::eval) fn join_known_tail(&mut self, base: usize, stride: usize, last: Term) -> Term {
        let stack = &self.db.terms.stack;
        let count = stack[base..].iter().rev().step_by(stride).take_while(|piece| piece.as_text().is_some()).count();
        if count < 2 || last.as_text().is_none() {
            return last;
        }
        let (first, mut is_code) = (stack.len() - count * stride, false);
        self.text.clear();
        for piece in stack[first + stride - 1..].iter().step_by(stride).chain([&last]) {
            if self.text.len() <= limits::STRING_BYTES {
                self.text.extend_from_slice(self.db.symbols.bytes(Symbol(piece.payload())));
            }
            is_code |= piece.is(Tag::Code);
        }
        self.take_text(is_code).inspect(|_| self.db.terms.stack.truncate(first)).unwrap_or(last)
    }

    #[inline(never)]
    fn interleave(&mut self, list: Term, separator: Term) -> Fold {
        let (places, separator) = (known(self.db.as_list(list))?, known(separator.as_text())?);
        let has_strings = self.db.type_of(list) == Type::STRING_LIST;
        let mut is_code = false;
        self.budget.steps += places.len() as u64 / 4;
        for (index, &element) in self.db.terms.slice(places).iter().enumerate() {
            if index > 0 {
                self.text.extend_from_slice(self.db.symbols.bytes(separator));
                is_code |= element.is(Tag::Code);
            }
            if has_strings {
                self.text.extend_from_slice(self.db.symbols.bytes(known(element.as_text())?));
            } else {
                self.text.extend_from_slice(itoa::Buffer::new().format(known(self.db.as_number(element))?).as_bytes());
            }
            if self.text.len() > limits::STRING_BYTES {
                return too_long();
            }
        }
        self.take_text(is_code)
    }

    #[inline(never)]
    fn repr(&mut self, value: Term) -> Fold {
        known(value.is_concrete().then_some(()))?;
        let mut printer = Printer::new(&self.db, &mut self.text, limits::STRING_BYTES);
        let printed = if let Some(record) = value.as_record() { printer.record(record) } else { printer.term(value) };
        self.budget.steps += self.text.len() as u64 / 4;
        printed.or_else(|_| too_long())?;
        self.take_text(false)
    }

    /// Three records, three bare variables or three strings.
    #[inline(never)]
    pub(super) fn subst(&mut self, old: Term, new: Term, within: Term, ty: Type) -> Fold {
        if [old, new, within].iter().all(|term| term.is(Tag::Record)) {
            return Ok(if within == old { new } else { within });
        }
        if [old, new, within].iter().all(|term| term.is(Tag::Variable)) {
            let is_same = self.db.names.variable_name(old) == self.db.names.variable_name(within);
            return Ok(if is_same { self.db.names.retyped(new, ty) } else { within });
        }
        let bytes = |term: Term| known(term.as_text()).map(|symbol| self.db.symbols.bytes(symbol));
        let (old, new, text) = (bytes(old)?, bytes(new)?, bytes(within)?);
        if old.is_empty() {
            return fail("`!subst` cannot replace the empty string");
        }
        self.text.clear();
        self.budget.steps += (text.len() / BYTES_PER_STEP) as u64;
        let mut rest = text;
        while let Some(found) = memmem::find(rest, old).filter(|_| self.text.len() <= limits::STRING_BYTES) {
            self.text.extend_from_slice(&rest[..found]);
            self.text.extend_from_slice(new);
            rest = &rest[found + old.len()..];
        }
        if rest.len() == text.len() {
            return Ok(Term::string(Symbol(within.payload())));
        }
        self.text.extend_from_slice(rest);
        self.take_text(false)
    }
}
