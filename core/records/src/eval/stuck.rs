//! Why a term is still open when its record is finished.

use tdlab_source::{Diagnostic, Span};
use tdlab_syntax::Operator;

use super::Evaluator;
use crate::store::{Name, RecordId, Site, Tag, Term, Type, binder_places};

impl Evaluator {
    /// An error at the innermost part of `term` that did not fold. `what` is that which needed a value.
    #[cold]
    #[inline(never)]
    pub(super) fn unresolved(
        &self,
        what: &str,
        mut term: Term,
        mut span: Span,
        record: Option<RecordId>,
    ) -> Diagnostic {
        let db = &self.db;
        while term.is(Tag::Open) {
            let site = db.terms.site(term);
            if site != Site::default() {
                span = db.span(site);
            }
            let Some(operand) = self.blocking_operand(term) else { break };
            term = operand;
        }
        let field = record.filter(|_| term.is(Tag::Variable)).map(|record| (record, db.names.variable_name(term)));
        let shown = db.show(term);
        let cause = match field.and_then(|(record, name)| db.field_value(record, name)) {
            Some(Term::UNSET) => format!("the field `{shown}` is never set"),
            Some(_) => format!("the field `{shown}` depends on itself"),
            None if term.is(Tag::Open) => self.why_unfolded(term),
            None if term.is(Tag::Anonymous) => {
                format!("the name `{shown}` is known only to the fields of the records that it names")
            }
            None if shown.ends_with(":NAME") => {
                format!("`{shown}` has no value, as a class value does not bind `NAME`")
            }
            None => format!("`{shown}` has no value here"),
        };
        let mut error = Diagnostic::error(span, format!("{what} cannot be resolved: {cause}"));
        if let Some(write) = field.and_then(|(record, name)| db.last_write(db.records[record.index()].history, name)) {
            error = error.with_note(write, format!("`{shown}` is last written here"));
        }
        error
    }

    fn blocking_operand(&self, node: Term) -> Option<Term> {
        let (operator, operands) = (self.db.terms.operator(node), self.db.terms.operands(node));
        let is_open = |term: &Term| !term.is_concrete();
        match operator {
            Operator::If | Operator::Cond => self.db.deciding_test(operator, operands).filter(is_open),
            Operator::Foreach | Operator::Filter | Operator::Sort | Operator::Foldl => {
                operands[binder_places(operator).1].iter().copied().find(is_open)
            }
            // A bit of a field may stay, so blame something else if there is anything.
            Operator::BitsLiteral => operands.iter().copied().filter(is_open).min_by_key(|term| term.is(Tag::Variable)),
            _ => operands.iter().copied().find(is_open),
        }
    }

    fn why_unfolded(&self, node: Term) -> String {
        let db = &self.db;
        let (operator, operands, ty) = (db.terms.operator(node), db.terms.operands(node), db.terms.ty(node));
        let (first, shown) = (db.show(operands[0]), db.show(node));
        match operator {
            Operator::ClassValue => format!(
                "LLVM never creates `{shown}`, as its arguments were folded while a part of them was still unknown; \
                 compute them in a field first"
            ),
            _ if operands.contains(&Term::UNSET) => format!("`{shown}` has an operand that is unset"),
            Operator::Cast if ty.is_number() && db.as_number(operands[0]).is_some() => {
                format!("{first} does not fit in `{}`", db.show_type(ty))
            }
            Operator::Cast => format!("`{first}` cannot be converted to `{}`", db.show_type(ty)),
            Operator::Element | Operator::Slice if let Some(list) = db.as_list(operands[0]) => {
                format!("the index {} is outside a list of length {}", db.show(operands[1]), list.len())
            }
            Operator::Field if let Some(record) = operands[0].as_record() => {
                let value = db.field_value(record, Name(operands[1].payload())).unwrap_or(Term::UNSET);
                format!("`{shown}` is `{}`, which is not concrete", db.show(value))
            }
            Operator::If | Operator::Cond if let Some(test) = db.deciding_test(operator, operands) => {
                format!("the test `{}` is not a number", db.show(test))
            }
            Operator::Filter => format!("the test of `{shown}` is not known for every element"),
            Operator::Sort => format!("the keys of `{shown}` are neither all numbers nor all strings"),
            _ if operands.iter().any(|&operand| db.type_of(operand) == Type::DAG) && operator == Operator::Con => {
                format!("the operators in `{shown}` are not records")
            }
            _ => format!("`{shown}` has no result for these operands"),
        }
    }
}
