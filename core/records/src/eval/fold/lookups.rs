//! Operators that ask about records. A name that is not defined yet waits for a final visit.

use tdlab_syntax::Symbol;

use super::{Fold, Stop, fail, known, truth};
use crate::eval::Evaluator;
use crate::eval::bindings::Pass;
use crate::eval::faults::Failure;
use crate::eval::problems::Missing;
use crate::store::{Name, RecordId, Standing, Term, Type};

impl Evaluator {
    #[inline(always)]
    pub(in crate::eval) fn known_field(&self, record: Term, name: Term, pass: &Pass) -> Option<Term> {
        let id = record.as_record()?;
        let value = self.db.field_value(id, Name(name.payload()))?;
        (value.is_concrete() && pass.record != Some(id)).then_some(value)
    }

    #[inline(never)]
    pub(super) fn field(&self, record: Term, name: Term, pass: &Pass) -> Fold {
        let id = known(record.as_record())?;
        self.known_field(record, name, pass).map_or_else(|| self.unreadable_field(id, Name(name.payload()), pass), Ok)
    }

    #[cold]
    #[inline(never)]
    fn unreadable_field(&self, id: RecordId, name: Name, pass: &Pass) -> Fold {
        let (record, field) = (self.db.symbols.text(self.db.records[id.index()].name), self.db.name_text(name));
        if pass.record == Some(id) {
            fail(format!("`{record}` cannot read its own field this way; write just `{field}`"))
        } else if self.db.records[id.index()].standing == Standing::Unsound {
            Ok(Term::ERROR)
        } else if self.db.field_value(id, name).is_none() {
            fail(format!("`{record}` has no field `{field}`"))
        } else {
            Err(Stop::Wait)
        }
    }

    #[inline(never)]
    pub(super) fn cast(&mut self, value: Term, ty: Type, pass: &Pass) -> Fold {
        if ty == Type::STRING {
            if let Some(id) = value.as_record() {
                return Ok(Term::string(self.db.records[id.index()].name));
            }
            if let Some(number) = self.db.as_number(value) {
                return Ok(self.db.string(itoa::Buffer::new().format(number).as_bytes()));
            }
        } else if let Some(name) = value.as_text()
            && self.db.types.is_record(ty)
        {
            return match self.visible_record(name, pass) {
                Some(id) if self.db.is_subtype(self.db.records[id.index()].ty, ty) => Ok(Term::record(id)),
                None if !pass.is_final => Err(Stop::Wait),
                found => self.failed_cast(name, ty, found),
            };
        }
        known(self.convert(value, ty))
    }

    #[cold]
    #[inline(never)]
    fn failed_cast(&self, name: Symbol, ty: Type, found: Option<RecordId>) -> Fold {
        let (text, wanted) = (self.db.symbols.text(name), self.db.show_type(ty));
        match found {
            Some(id) => {
                fail(format!("expected a record of class `{wanted}`, found {}", self.describe(Term::record(id))))
            }
            None if self.is_lost(name) => Ok(Term::ERROR),
            None => Err(Stop::Fail(Box::new(Failure {
                message: format!("`!cast<{wanted}>` finds no record named `{text}`"),
                missing: Some(Missing::Record(name, ty)),
            }))),
        }
    }

    /// A record can see itself in its final pass.
    #[inline]
    fn visible_record(&self, name: Symbol, pass: &Pass) -> Option<RecordId> {
        let is_self = |id: &RecordId| pass.is_final && self.db.records[id.index()].name == name;
        self.db.record_named(name).or_else(|| pass.record.filter(is_self))
    }

    #[inline(never)]
    pub(super) fn exists(&mut self, name: Term, ty: Type, pass: &Pass) -> Fold {
        match self.visible_record(known(name.as_text())?, pass) {
            Some(id) => Ok(truth(self.db.is_subtype(self.db.records[id.index()].ty, ty))),
            None => known(pass.is_final.then_some(truth(false))),
        }
    }

    #[inline(never)]
    pub(super) fn is_a(&mut self, value: Term, wanted: Type) -> Fold {
        let ty = self.db.type_of(value);
        if ty == Type::NONE || self.db.terms.is_faulty(value) {
            return Err(Stop::Wait);
        }
        let is_one = self.db.converts(ty, wanted);
        known((is_one || value.is_concrete() || !self.db.types.is_record(wanted)).then_some(truth(is_one)))
    }

    #[inline(never)]
    pub(super) fn instances(&mut self, pattern: Term, ty: Type, pass: &Pass) -> Fold {
        known((pass.is_final || !pass.is_in_record).then_some(()))?;
        let pattern = self.pattern(pattern)?;
        let class = known(self.db.types.element(ty).and_then(|element| self.db.types.classes(element)?.next()))?;
        known(self.spend(self.db.records.len() / 8).then_some(()))?;
        let mut matches = Vec::new();
        for id in self.db.unsorted_instances(class) {
            matches.extend(self.matches(&pattern, self.db.records[id.index()].name)?.then_some(id));
        }
        self.db.sort_naturally(&mut matches);
        let base = self.db.terms.stack.len();
        self.db.terms.stack.extend(matches.into_iter().map(Term::record));
        Ok(self.db.pop_list(ty, base))
    }
}
