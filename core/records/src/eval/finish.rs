//! Finishing a record: the final pass, its asserts and dumps, and making it visible.

use tdlab_source::{Diagnostic, Severity};
use tdlab_syntax::tree::LostName;
use tdlab_syntax::{Operator, Symbol};

use super::bindings::Pass;
use super::trail::{Subject, SubjectKind};
use super::{Evaluator, rarely};
use crate::store::{Check, Draft, OpenSlots, RecordData, RecordId, Standing, Tag, Term};

/// What a final pass left.
pub(super) struct Resolved {
    pub id: RecordId,
    pub is_faulty: bool,
    pub has_open_fields: bool,
}

impl Evaluator {
    pub(super) fn new_anonymous_name(&mut self) -> Term {
        self.next_anonymous += 1;
        Term::anonymous(self.next_anonymous - 1)
    }

    pub(super) fn anonymous_symbol(&mut self, name: Term) -> Symbol {
        self.text.clear();
        self.text.extend_from_slice(b"anonymous_");
        self.text.extend_from_slice(itoa::Buffer::new().format(name.payload()).as_bytes());
        self.db.symbols.intern(&self.text)
    }

    pub(super) fn finish_def(&mut self, mut draft: Draft) {
        let known_name =
            if draft.name.is(Tag::Anonymous) { Some(self.anonymous_symbol(draft.name)) } else { draft.name.as_text() };
        let mut renamed = None;
        if let Some(earlier) = known_name.and_then(|name| self.db.record_named(name)) {
            if !draft.is_anonymous {
                return self.report_duplicate(&draft, earlier, Severity::Error, "is already defined");
            }
            renamed = Some((draft.name, self.new_anonymous_name()));
        }
        let Resolved { id, mut is_faulty, has_open_fields } = self.final_pass(&mut draft, renamed);
        let subject = Subject::of(SubjectKind::Def, &draft);
        if is_faulty {
            rarely(|| {
                draft.values = self.db.values_of(&self.db.records[id.index()]).to_vec();
                self.blame_draft(&draft, SubjectKind::Def);
            });
        }
        let Some(name) = draft.name.as_text() else {
            if !self.db.terms.is_faulty(draft.name) {
                rarely(|| {
                    self.report_in(self.unresolved("the name", draft.name, self.db.span(draft.site), None), subject)
                });
            }
            return;
        };
        if draft.is_broken || self.budget.is_aborted {
            return self.lose(LostName { symbol: name, is_prefix: false });
        }
        is_faulty |= has_open_fields && !self.check_concreteness(id, subject);
        self.run_checks(&draft.checks, Some(subject), Some(id));
        if let Some(earlier) = self.publish(id, !is_faulty && !draft.is_unsound) {
            return self.report_duplicate(
                &draft,
                earlier,
                Severity::Warning,
                "is already defined, so LLVM drops this copy",
            );
        }
        self.join_defsets(id, subject);
    }

    #[cold]
    #[inline(never)]
    fn report_duplicate(&mut self, draft: &Draft, earlier: RecordId, severity: Severity, what: &str) {
        let message = format!("`{}` {what}", self.show_name(draft.name));
        let diagnostic = Diagnostic::new(severity, self.db.span(draft.site), message)
            .with_note(self.db.outermost_span(&self.db.records[earlier.index()]), "the first definition is here");
        self.report_in(diagnostic, Subject::of(SubjectKind::Def, draft));
    }

    /// Stores the record and replaces the field names in it. Each result is stored at once, for later fields to read.
    pub(super) fn final_pass(&mut self, draft: &mut Draft, renamed: Option<(Term, Term)>) -> Resolved {
        let (id, first) = (RecordId(self.db.records.len() as u32), self.db.values.len());
        self.db.values.extend_from_slice(&draft.values);
        self.db.records.push(RecordData {
            name: Symbol::EMPTY,
            ty: self.db.lineage_type(draft.lineage),
            layout: draft.layout,
            first_value: first as u32,
            lineage: draft.lineage,
            history: draft.history,
            site: draft.site,
            is_anonymous: draft.is_anonymous,
            standing: Standing::Hidden,
        });
        let (mut pass, bound) = self.bind_final(Some(id));
        pass.renamed = renamed;
        draft.name = self.visit(draft.name, &pass);
        self.db.records[id.index()].name = draft.name.as_text().unwrap_or_default();
        let mut resolved = Resolved { id, is_faulty: self.db.terms.is_faulty(draft.name), has_open_fields: false };
        self.budget.steps += 4 + draft.values.len() as u64 / 8;
        let mut open = OpenSlots::default();
        while let Some(slot) = open.next(&draft.values) {
            let old = draft.values[slot];
            let mut new = self.visit(old, &pass);
            if new != old {
                new = self.restore(old, new, self.db.layouts.ty(draft.layout, slot));
                self.db.values[first + slot] = new;
            }
            resolved.has_open_fields |= !new.is_concrete();
            resolved.is_faulty |= self.db.terms.is_faulty(new);
        }
        resolved.is_faulty |= !draft.checks.is_empty() && self.visit_checks(&mut draft.checks, &pass);
        self.unbind(bound);
        resolved
    }

    /// Makes a record visible, unless its name is taken; it then gives the record that has the name.
    pub(super) fn publish(&mut self, id: RecordId, is_sound: bool) -> Option<RecordId> {
        let name = self.db.records[id.index()].name;
        let earlier = self.db.record_named(name);
        if earlier.is_none() {
            self.db.records[id.index()].standing = if is_sound { Standing::Sound } else { Standing::Unsound };
            self.db.set_global(name, Term::record(id));
        }
        earlier
    }

    #[inline(never)]
    fn check_concreteness(&mut self, id: RecordId, subject: Subject) -> bool {
        let record = self.db.records[id.index()];
        let (mut open, mut causes) = (OpenSlots::default(), Vec::new());
        while let Some(slot) = open.next(self.db.values_of(&record)) {
            let (field, value) = (self.db.layouts.field(record.layout, slot), self.db.values_of(&record)[slot]);
            if field.is_marked || self.may_stay_open(value, id) || self.db.terms.is_faulty(value) {
                continue;
            }
            rarely(|| {
                let span = self.db.last_write(record.history, field.name).unwrap_or(self.db.span(record.site));
                let error =
                    self.unresolved(&format!("the field `{}`", self.db.name_text(field.name)), value, span, Some(id));
                // Fields that only repeat another's value share its cause.
                if !causes.contains(&error.span) {
                    causes.push(error.span);
                    self.report_in(error, subject);
                }
            });
        }
        causes.is_empty()
    }

    /// The bits of an encoding may name the record's own fields. LLVM also passes a `!cond` stuck on `?`.
    fn may_stay_open(&self, value: Term, id: RecordId) -> bool {
        let db = &self.db;
        let is_stuck_cond = |term| db.terms.is(term, Operator::Cond) && Term::all_concrete(db.terms.operands(term));
        if !db.is_bits(value) {
            return is_stuck_cond(value);
        }
        db.runs(value).all(|run| match run.source {
            source if source.is(Tag::Variable) => {
                run.is_whole || db.field_value(id, db.names.variable_name(source)).is_some()
            }
            source => source.is_concrete() || run.is_whole && is_stuck_cond(source),
        })
    }

    /// Visits the asserts, then the dumps. True if a fault came up.
    pub(super) fn visit_checks(&mut self, checks: &mut [Check], pass: &Pass) -> bool {
        let mut is_faulty = false;
        for are_asserts in [true, false] {
            for check in checks.iter_mut().filter(|check| check.condition.is_some() == are_asserts) {
                check.condition = check.condition.map(|condition| self.visit(condition, pass));
                check.message = self.visit(check.message, pass);
                is_faulty |= check.terms().any(|term| self.db.terms.is_faulty(term));
            }
        }
        is_faulty
    }

    /// Runs the asserts, then the dumps.
    pub(super) fn run_checks(&mut self, checks: &[Check], subject: Option<Subject>, record: Option<RecordId>) {
        for are_asserts in [true, false] {
            for check in checks.iter().filter(|check| check.condition.is_some() == are_asserts) {
                let holds = check
                    .condition
                    .and_then(|condition| self.db.as_number(condition))
                    .is_some_and(|number| number != 0);
                if !holds && !check.terms().any(|term| self.db.terms.is_faulty(term)) {
                    rarely(|| {
                        let (mut diagnostic, span) = (self.check_outcome(check, record), self.db.span(check.site));
                        if !span.contains(diagnostic.span) {
                            diagnostic = diagnostic.with_note(span, "needed here");
                        }
                        match subject {
                            Some(subject) if diagnostic.is_error() => self.report_in(diagnostic, subject),
                            _ => self.report(diagnostic),
                        }
                    });
                }
            }
        }
    }

    #[cold]
    #[inline(never)]
    fn check_outcome(&self, check: &Check, record: Option<RecordId>) -> Diagnostic {
        let span = self.db.span(check.site);
        let text = check.message.as_text().map(|text| self.db.symbols.text(text));
        match (check.condition, text) {
            (Some(condition), _) if !condition.is_concrete() => {
                self.unresolved("the condition", condition, span, record)
            }
            (Some(condition), _) if self.db.as_number(condition).is_none() => {
                Diagnostic::error(span, format!("the condition must be a number, not {}", self.describe(condition)))
            }
            (Some(_), Some(text)) => Diagnostic::error(span, format!("assertion failed: {text}")),
            (Some(_), None) => Diagnostic::error(span, format!("assertion failed: {}", self.db.show(check.message))),
            (None, Some(text)) => Diagnostic::new(Severity::Note, span, text),
            (None, None) if !check.message.is_concrete() => self.unresolved("the message", check.message, span, record),
            (None, None) => Diagnostic::error(
                span,
                format!("`dump` needs a string, not {}; try `!repr`", self.describe(check.message)),
            ),
        }
    }

    /// An `assert` or `dump` that is a statement of its own.
    #[inline(never)]
    pub(super) fn run_statement_check(&mut self, mut check: Check) {
        if let Some(condition) = check.condition.filter(|condition| !condition.is_concrete()) {
            let settled = self.final_visit(condition);
            check = Check { condition: Some(settled), message: self.final_visit(check.message), ..check };
            if self.db.as_number(settled).is_some_and(|number| number != 0) {
                let message =
                    "this holds, but llvm-tblgen 22 fails on it: it never settles a look-up in a top-level `assert`";
                self.report(Diagnostic::warning(self.db.span(check.site), message));
            }
        }
        for term in check.terms() {
            self.blame(term, None);
        }
        self.run_checks(&[check], None, None);
    }
}
