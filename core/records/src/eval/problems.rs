//! The diagnostics of a run: capped, free of cascades, and finished with what is known only at the end.

use tdlab_source::{Diagnostic, IndexSet, Note, Severity, Span, limits, nearest};
use tdlab_syntax::Symbol;
use tdlab_syntax::tree::LostName;

use super::Evaluator;
use crate::store::{Term, Type};

/// Searching all names is slow, and only the first errors are read with care.
const SUGGESTIONS: usize = 30;
/// Ends the warning about an unused template argument, by which the lints find it again.
pub(super) const NEVER_USED: &str = "is never used";

#[derive(Default)]
pub(super) struct Problems {
    diagnostics: Vec<Diagnostic>,
    counts: Counts,
    /// Each place, with the numbers below that of its diagnostics.
    places: IndexSet<(Span, u32)>,
    /// Diagnostics, by index, about a name that might yet be defined.
    missing: Vec<(usize, Missing)>,
    lost: Vec<LostName>,
    pub has_missed_include: bool,
}

#[derive(Debug, Clone, Copy, Default)]
struct Counts {
    errors: usize,
    warnings: usize,
    dumps: usize,
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Missing {
    /// A name that `!cast` computed, and the type that it wanted.
    Record(Symbol, Type),
    Value(Symbol),
    Class(Symbol),
    Multiclass(Symbol),
}

#[derive(Clone)]
pub(super) struct ProblemsMark {
    lengths: [usize; 4],
    counts: Counts,
}

impl Problems {
    pub fn add_note_to_last(&mut self, span: Span, message: &str) {
        if let Some(last) = self.diagnostics.last_mut() {
            last.notes.insert(0, Note::new(span, message));
        }
    }

    pub fn wants_suggestions(&self) -> bool {
        self.counts.errors < SUGGESTIONS
    }

    pub fn is_place_full(&self, span: Span) -> bool {
        self.places.contains(&(span, limits::DIAGNOSTICS_PER_PLACE - 1))
    }

    pub fn mark(&self) -> ProblemsMark {
        ProblemsMark {
            lengths: [self.diagnostics.len(), self.places.len(), self.missing.len(), self.lost.len()],
            counts: self.counts,
        }
    }

    pub fn rewind(&mut self, mark: &ProblemsMark) {
        let [diagnostics, places, missing, lost] = mark.lengths;
        self.diagnostics.truncate(diagnostics);
        self.places.truncate(places);
        self.missing.truncate(missing);
        self.lost.truncate(lost);
        self.counts = mark.counts;
    }
}

impl Evaluator {
    #[cold]
    #[inline(never)]
    pub(super) fn report(&mut self, diagnostic: Diagnostic) {
        self.report_missing(diagnostic, None);
    }

    /// Reports an error, and gives the term that stands for its result.
    #[cold]
    #[inline(never)]
    pub(super) fn error(&mut self, span: Span, message: impl Into<String>) -> Term {
        self.report(Diagnostic::error(span, message));
        Term::ERROR
    }

    #[cold]
    #[inline(never)]
    pub(super) fn report_missing(&mut self, mut diagnostic: Diagnostic, missing: Option<Missing>) {
        let problems = &mut self.problems;
        let (count, limit, plural) = match diagnostic.severity {
            Severity::Error => (&mut problems.counts.errors, limits::DIAGNOSTICS, "errors"),
            Severity::Warning => (&mut problems.counts.warnings, limits::DIAGNOSTICS, "warnings"),
            Severity::Note => (&mut problems.counts.dumps, limits::DUMPS, "dumps"),
        };
        let is_error = diagnostic.is_error();
        let mut free_numbers = (0..limits::DIAGNOSTICS_PER_PLACE).map(|number| (diagnostic.span, number));
        if self.budget.is_aborted
            || *count > limit
            || diagnostic.severity != Severity::Note
                && !free_numbers.any(|place| problems.places.insert(place))
                && (!is_error || *count > 0)
        {
            return;
        }
        *count += 1;
        if *count > limit {
            let rest = if is_error { "evaluation stops here" } else { "the rest are left out" };
            diagnostic =
                Diagnostic::new(diagnostic.severity, diagnostic.span, format!("more than {limit} {plural}; {rest}"));
            problems.diagnostics.push(diagnostic);
            if is_error {
                self.budget.is_halted = true;
                self.stop_statement();
            }
            return;
        }
        problems.missing.extend(missing.map(|missing| (problems.diagnostics.len(), missing)));
        problems.diagnostics.push(diagnostic);
    }

    /// Warns of syntax that the chosen release lacks.
    #[cold]
    #[inline(never)]
    pub(super) fn needs_llvm_23(&mut self, span: Span, what: &str) {
        if self.db.llvm_version < 23 {
            self.report(Diagnostic::warning(span, format!("{what} needs LLVM 23; llvm-tblgen 22 rejects it")));
        }
    }

    #[cold]
    #[inline(never)]
    pub(super) fn lose(&mut self, name: LostName) {
        self.problems.lost.push(name);
    }

    /// Whether an earlier error explains why nothing has this name.
    pub(super) fn is_lost(&self, name: Symbol) -> bool {
        let matches = |lost: &LostName| match lost.is_prefix {
            true => self.db.symbols.bytes(name).starts_with(self.db.symbols.bytes(lost.symbol)),
            false => lost.symbol == name,
        };
        self.problems.has_missed_include || self.problems.lost.iter().take(limits::DIAGNOSTICS).any(matches)
    }

    pub(super) fn has_errors(&self) -> bool {
        self.problems.counts.errors > 0
    }

    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        let mut diagnostics = self.problems.diagnostics.clone();
        for (number, &(index, missing)) in self.problems.missing.iter().enumerate() {
            let diagnostic = &mut diagnostics[index];
            if let Some((name, span)) = self.later_definition(missing) {
                let name = self.db.symbols.text(name);
                diagnostic.message = match missing {
                    Missing::Record(..) => format!("{}; it is defined too late", diagnostic.message),
                    _ => format!("`{name}` is defined too late to be used here"),
                };
                diagnostic.notes.push(Note::new(span, format!("`{name}` is defined here, after its use")));
            } else if let (Missing::Record(name, ty), true) = (missing, number < SUGGESTIONS) {
                let suits = |id: &crate::RecordId| self.db.is_subtype(self.db.records[id.index()].ty, ty);
                let candidates = self.db.sound_records().filter(suits).map(|id| self.db.record_name(id));
                *diagnostic = diagnostic.clone().with_suggestion(nearest(self.db.symbols.bytes(name), candidates));
            }
        }
        diagnostics
    }

    /// Whether a name that was missing is defined by now, so that no other need be suggested.
    fn later_definition(&self, missing: Missing) -> Option<(Symbol, Span)> {
        let db = &self.db;
        Some(match missing {
            Missing::Record(name, _) | Missing::Value(name) => {
                (name, db.span(db.records[db.record_named(name)?.index()].site))
            }
            Missing::Class(name) => (name, db.span(db.class_data(db.class_named(name)?).body.site)),
            Missing::Multiclass(name) => (name, self.multiclasses.get(&name)?.span),
        })
    }
}
