//! Literals, pastes and field access.

use tdlab_source::{Diagnostic, Span};
use tdlab_syntax::tree::{DagPart, Expr, ExprKind, Identifier, List};
use tdlab_syntax::{Operator, Symbol};

use crate::eval::Evaluator;
use crate::store::{Layout, Site, Standing, Tag, Term, Type};

impl Evaluator {
    /// `expected` gives `[]` its type and makes errors early; it converts nothing.
    #[inline]
    pub(super) fn value(&mut self, expr: &Expr, expected: Type) -> Term {
        self.expression(expr, expected, false)
    }

    pub(super) fn expression(&mut self, expr: &Expr, expected: Type, is_name_mode: bool) -> Term {
        match expr.kind {
            ExprKind::Name(symbol) => self.identifier(symbol, expr.span, is_name_mode),
            ExprKind::Unset => Term::UNSET,
            ExprKind::Int(number) => self.db.int(number),
            ExprKind::String(symbol) => Term::string(symbol),
            ExprKind::Code(symbol) => Term::text(symbol, true),
            ExprKind::Omitted => Term::EMPTY_STRING,
            ExprKind::Broken => Term::ERROR,
            ExprKind::Binary(digits) => self.binary(digits, expr.span),
            ExprKind::Bits(elements) => self.bits(elements, expr.span),
            ExprKind::List(list) => self.list(list, expected, expr.span),
            ExprKind::Dag(parts) => self.dag(parts),
            ExprKind::ClassValue(reference) => self.class_value(reference),
            ExprKind::Bang(bang) => self.bang(bang, expected, expr.span),
            ExprKind::Paste(parts) => self.paste(parts, expected, is_name_mode),
            ExprKind::Field(record, name) => {
                let record = self.expression(record, expected, is_name_mode);
                self.field_access(record, *name, expr.span)
            }
            ExprKind::BitSlice(subscript) => {
                let base = self.expression(subscript.base, expected, is_name_mode);
                self.bit_slice(base, subscript, expr.span)
            }
            ExprKind::ListSlice(subscript) => {
                let base = self.expression(subscript.base, expected, is_name_mode);
                self.list_slice(base, subscript, expr.span)
            }
        }
    }

    /// An operand that must have a type, which `?` lacks.
    #[inline]
    pub(super) fn typed_value(&mut self, expr: &Expr, expected: Type) -> Term {
        match self.value(expr, expected) {
            Term::UNSET => self.mismatch(expr.span, "a value", Term::UNSET),
            value => value,
        }
    }

    #[inline(never)]
    fn binary(&mut self, digits: Symbol, span: Span) -> Term {
        let Some(width) = self.bits_width(self.db.symbols.bytes(digits).len() as i64, span) else { return Term::ERROR };
        let base = self.db.terms.stack.len();
        for end in (1..=width as usize).rev().step_by(64) {
            let word = &self.db.symbols.bytes(digits)[end.saturating_sub(64)..end];
            self.db.push_known(
                base,
                word.iter().fold(0, |value, digit| value << 1 | u64::from(digit & 1)),
                word.len() as u32,
            );
        }
        if width > 64 && self.db.symbols.bytes(digits).contains(&b'1') {
            self.report(Diagnostic::warning(span, "llvm-tblgen 22 gets the bits past the 64th of this literal wrong"));
        }
        self.db.pop_bits(width, base, Site::default())
    }

    /// A bits literal, a slice or a bare bits variable adds all its bits; anything else adds one.
    #[inline(never)]
    fn bits(&mut self, elements: &[&Expr], span: Span) -> Term {
        let (first, mut width) = (self.db.terms.stack.len(), 0);
        let own_width = |this: &Self, term: Term| {
            this.db.type_of(term).bits_width().filter(|_| this.db.is_bits(term) || term.is(Tag::Variable))
        };
        for element in elements {
            let mut term = self.value(element, Type::NONE);
            if own_width(self, term).is_none() {
                let bit = self.coerce(term, Type::BIT, |this| this.db.site(element.span));
                term = bit.unwrap_or_else(|| self.mismatch(element.span, "a bit", term));
            }
            width += i64::from(own_width(self, term).unwrap_or(1));
            self.db.terms.stack.push(term);
        }
        if self.drops_errors(first) {
            return Term::ERROR;
        }
        let Some(width) = self.bits_width(width, span) else { return self.unchanged(Term::ERROR, first) };
        let base = self.db.terms.stack.len();
        for place in (first..base).rev() {
            let term = self.db.terms.stack[place];
            match own_width(self, term) {
                Some(width) => drop(self.db.push_slice(base, term, 0, width, None)),
                None => self.db.push_element(base, term),
            }
        }
        let site = self.db.site(span);
        let bits = self.db.pop_bits(width, base, site);
        self.unchanged(bits, first)
    }

    #[inline(never)]
    fn list(&mut self, list: &List, expected: Type, span: Span) -> Term {
        let wanted = match self.db.types.element(expected) {
            Some(element) => element,
            None if matches!(expected, Type::NONE | Type::UNKNOWN) => expected,
            None => return self.error(span, format!("expected `{}`, found a list", self.db.show_type(expected))),
        };
        let base = self.db.terms.stack.len();
        let mut found = Type::NONE;
        for element in list.elements {
            let term = self.value(element, wanted);
            found = self.widen(found, term, element.span, span);
            self.db.terms.stack.push(term);
        }
        let given = list.element_type.map_or(Type::NONE, |written| self.ty(written));
        for required in [given, wanted] {
            if found == Type::NONE {
                found = required;
            } else if ![found, required].iter().any(|&ty| matches!(ty, Type::NONE | Type::UNKNOWN)) {
                if !self.db.converts(found, required) {
                    self.report_misfit_element(list, base, found, required, span);
                    found = Type::UNKNOWN;
                } else if required == given {
                    found = given;
                }
            }
        }
        if found == Type::NONE {
            self.error(span, "this list needs a type, as in `[]<int>`");
        }
        if matches!(found, Type::NONE | Type::UNKNOWN) {
            return self.unchanged(Term::ERROR, base);
        }
        let ty = if found == wanted { expected } else { self.db.types.list(found) };
        self.db.pop_list(ty, base)
    }

    #[cold]
    #[inline(never)]
    fn report_misfit_element(&mut self, list: &List, base: usize, found: Type, required: Type, span: Span) {
        let terms = &self.db.terms.stack[base..];
        let misfit =
            terms.iter().position(|&term| term != Term::UNSET && !self.db.converts(self.db.type_of(term), required));
        let wanted = self.db.show_type(required);
        let error = match misfit {
            Some(index) => Diagnostic::error(
                list.elements[index].span,
                format!("expected `{wanted}`, found {}", self.describe(terms[index])),
            ),
            None => Diagnostic::error(
                span,
                format!("expected elements of type `{wanted}`, not `{}`", self.db.show_type(found)),
            ),
        };
        self.report_within(error, span);
    }

    /// The common type of `so_far` and a term written at `span`, in the list or operator at `whole`.
    #[inline]
    pub(super) fn widen(&mut self, so_far: Type, term: Term, span: Span, whole: Span) -> Type {
        match (so_far, self.db.type_of(term)) {
            (Type::UNKNOWN, _) | (_, Type::UNKNOWN) => Type::UNKNOWN,
            (ty, Type::NONE) | (Type::NONE, ty) => ty,
            (_, ty) => {
                self.db.common_type(so_far, ty).unwrap_or_else(|| self.no_common_type(so_far, term, span, whole))
            }
        }
    }

    #[cold]
    #[inline(never)]
    fn no_common_type(&mut self, so_far: Type, term: Term, span: Span, whole: Span) -> Type {
        let message = format!(
            "expected `{}` like the values before it, found {}",
            self.db.show_type(so_far),
            self.describe(term)
        );
        self.report_within(Diagnostic::error(span, message), whole);
        Type::UNKNOWN
    }

    /// Adds a note at the end of the enclosing brackets, which is where llvm-tblgen points.
    pub(super) fn report_within(&mut self, error: Diagnostic, whole: Span) {
        self.report(error.with_note(Span { start: whole.end - 1, ..whole }, "the enclosing value ends here"));
    }

    #[inline(never)]
    fn dag(&mut self, parts: &[DagPart]) -> Term {
        let base = self.db.terms.stack.len();
        for part in parts {
            let value = self.value(part.value, Type::NONE);
            self.db.terms.push_pair([value, part.name.map_or(Term::UNSET, Term::string)]);
        }
        self.db.pop_dag(base)
    }

    /// `#` groups to the right. After a list it joins lists; after anything else, strings, and is in name mode.
    #[inline(never)]
    fn paste(&mut self, parts: &[&Expr], mut expected: Type, mut is_name_mode: bool) -> Term {
        let base = self.db.terms.stack.len();
        let is_list = |this: &Self, term| this.db.types.element(this.db.type_of(term)).is_some();
        for part in parts {
            if matches!(part.kind, ExprKind::Omitted) && !is_name_mode {
                break;
            }
            let mut term = self.expression(part, expected, is_name_mode);
            if term == Term::UNSET && (is_name_mode || part.span != parts[parts.len() - 1].span) {
                term = self.mismatch(part.span, "a value to paste", term);
            }
            is_name_mode = !is_list(self, term);
            expected = if term == Term::ERROR {
                Type::UNKNOWN
            } else if is_name_mode {
                Type::NONE
            } else {
                expected
            };
            self.db.terms.stack.push(term);
        }
        if self.drops_errors(base) {
            return Term::ERROR;
        }
        let last = self.db.terms.stack.len() - 1;
        for place in base..=last {
            let term = self.db.terms.stack[place];
            if !is_list(self, term) && (place < last || place > base && !is_list(self, self.db.terms.stack[place - 1]))
            {
                self.db.terms.stack[place] = self.stringify(term, parts[place - base].span);
            }
        }
        let end = parts[parts.len() - 1].span;
        let mut right = self.db.terms.stack.pop().unwrap_or(Term::ERROR);
        right = self.join_known_tail(base, 1, right);
        while let [.., left] = self.db.terms.stack[base..] {
            self.db.terms.stack.pop();
            let span = parts[self.db.terms.stack.len() - base].span.to(end);
            right = if is_list(self, left) {
                self.build(Operator::ListConcat, self.db.type_of(left), &[left, right], span)
            } else {
                let right = self.stringify(right, span);
                self.build(Operator::StrConcat, Type::STRING, &[left, right], span)
            };
        }
        right
    }

    #[inline]
    fn stringify(&mut self, term: Term, span: Span) -> Term {
        if self.db.type_of(term) == Type::STRING {
            term
        } else {
            self.build(Operator::Cast, Type::STRING, &[term], span)
        }
    }

    #[inline(never)]
    fn field_access(&mut self, record: Term, field: Identifier, span: Span) -> Term {
        let name = self.db.names.find(field.symbol);
        let declared_in = |layout: Layout| self.db.slot(layout, name?).map(|slot| self.db.layouts.ty(layout, slot));
        let ty = self.layouts_of(record).find_map(declared_in);
        match (name, ty) {
            (Some(name), Some(ty)) => self.build(Operator::Field, ty, &[record, Term::number(name.0)], span),
            _ => self.no_such_field(record, field),
        }
    }

    /// A known record has its own fields, and any other those of its classes.
    fn layouts_of(&self, record: Term) -> impl Iterator<Item = Layout> + use<'_> {
        let own = record.as_record().map(|id| self.db.records[id.index()].layout);
        let classes = self.db.types.classes(self.db.type_of(record)).filter(|_| own.is_none());
        own.into_iter().chain(classes.into_iter().flatten().map(|class| self.db.class_data(class).body.layout))
    }

    #[cold]
    #[inline(never)]
    fn no_such_field(&mut self, record: Term, field: Identifier) -> Term {
        let ty = self.db.type_of(record);
        let is_broken =
            self.db.types.classes(ty).into_iter().flatten().any(|class| self.db.class_data(class).body.is_broken)
                || record.as_record().is_some_and(|id| self.db.records[id.index()].standing == Standing::Unsound);
        if ty != Type::UNKNOWN && !is_broken {
            let similar =
                self.suggest(field.symbol, self.layouts_of(record).flat_map(|layout| self.field_names(layout)));
            let message =
                format!("there is no field `{}` in {}", self.db.symbols.text(field.symbol), self.describe(record));
            self.report(Diagnostic::error(field.span, message).with_suggestion(similar));
        }
        Term::ERROR
    }
}
