//! Bounds on time, memory and nesting. Steps stand in for time, so that every host stops at the same place.

use tdlab_source::{Diagnostic, Span, limits};

use super::Evaluator;
use crate::store::{Site, Term};

/// Steps between two looks at the memory in use.
const AUDIT_INTERVAL: u64 = 1 << 16;

#[derive(Debug, Clone, Default)]
pub(super) struct Budget {
    pub steps: u64,
    next_audit: u64,
    statement_start: u64,
    pub depth: u32,
    /// The values of templates, which live outside the arenas.
    pub template_bytes: usize,
    /// The rest of this top-level statement is skipped.
    pub is_aborted: bool,
    /// So is the rest of the input.
    pub is_halted: bool,
    /// The innermost class value being created.
    pub class_value: Site,
    /// The start of the innermost statement.
    pub statement: Span,
    /// The last error is about nesting, and could still do with a note on its cause.
    wants_cause: bool,
}

impl Budget {
    pub fn begin_statement(&mut self) {
        self.statement_start = self.steps;
        self.is_aborted = false;
        self.wants_cause = false;
    }
}

impl Evaluator {
    /// Counts work. False once the statement is aborted.
    #[inline(always)]
    #[must_use]
    pub(super) fn spend(&mut self, steps: usize) -> bool {
        self.budget.steps += steps as u64;
        self.budget.steps < self.budget.next_audit || self.audit()
    }

    /// Goes one level deeper, if that is allowed; [`leave`](Self::leave) must then follow.
    #[inline(always)]
    #[must_use]
    pub(super) fn enter(&mut self) -> bool {
        if self.budget.depth >= limits::EVALUATION_DEPTH {
            self.too_deep();
            return false;
        }
        let is_allowed = self.spend(1);
        self.budget.depth += u32::from(is_allowed);
        is_allowed
    }

    #[inline]
    pub(super) fn leave(&mut self) {
        self.budget.depth -= 1;
    }

    #[cold]
    #[inline(never)]
    fn audit(&mut self) -> bool {
        let memory = self.db.memory() + self.class_values.memory() + self.faults.memory() + self.budget.template_bytes;
        if self.budget.is_aborted {
        } else if self.budget.steps - self.budget.statement_start > limits::STATEMENT_STEPS {
            self.halt(format!("this statement takes more than {} million steps", limits::STATEMENT_STEPS / 1_000_000));
        } else if self.budget.steps > limits::RUN_STEPS {
            self.halt(format!("the input takes more than {} million steps", limits::RUN_STEPS / 1_000_000));
        } else if memory > limits::EVALUATION_BYTES || self.db.names.variable_count() > Term::MAX_VARIABLES / 2 {
            self.halt(format!("the records need more than {} MiB", limits::EVALUATION_BYTES >> 20));
        } else {
            self.budget.next_audit = self.budget.steps + AUDIT_INTERVAL;
        }
        !self.budget.is_aborted
    }

    #[cold]
    #[inline(never)]
    pub(super) fn too_deep(&mut self) {
        let limit = limits::EVALUATION_DEPTH;
        let is_first = !self.budget.is_aborted;
        self.abort(match self.budget.class_value == Site::default() {
            true => format!("evaluation nests more than {limit} levels deep"),
            false => format!("this class value recurses without end, or more than {limit} levels deep"),
        });
        self.budget.wants_cause |= is_first;
    }

    /// While unwinding from endless recursion, the innermost test that failed to stop it explains why.
    #[cold]
    #[inline(never)]
    pub(super) fn explain_recursion(&mut self, test: Site, cause: &str) {
        if std::mem::take(&mut self.budget.wants_cause) {
            self.problems.add_note_to_last(self.db.span(test), cause);
        }
    }

    pub(super) fn halt_at(&mut self, span: Span, message: String) {
        self.budget.statement = span;
        self.halt(message);
    }

    fn halt(&mut self, message: String) {
        self.abort(message);
        self.budget.is_halted = true;
    }

    fn abort(&mut self, message: String) {
        let statement = self.budget.statement;
        self.report(match self.budget.class_value {
            site if site == Site::default() => Diagnostic::error(statement, message),
            site => Diagnostic::error(self.db.span(site), message).with_note(statement, "in this statement"),
        });
        self.stop_statement();
    }

    pub(super) fn stop_statement(&mut self) {
        self.budget.is_aborted = true;
        self.budget.next_audit = 0;
    }
}
