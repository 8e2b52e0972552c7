//! Warnings about source that evaluates without complaint but probably not as meant.

use tdlab_intrinsics::lint_definitions;

use crate::{Outcome, Workspace};

impl Workspace {
    /// The [outcome](Self::outcome), with the lints of the user's own files: those that were given to
    /// [`set_file`](Self::set_file), and those for whose paths `is_also_own` holds.
    pub fn lint(&self, is_also_own: &dyn Fn(&str) -> bool) -> Outcome {
        let is_own = |file: &_| self.sources.file(*file).is_own() || is_also_own(self.sources.file(*file).path());
        let own = self.evaluation.opened_files().filter(is_own).collect();
        let mut diagnostics = self.evaluation.diagnostics_with_lints(&self.sources, &own);
        diagnostics.extend(lint_definitions(self.database(), |record| own.contains(&record.outermost_span().file)));
        self.outcome_of(&diagnostics)
    }
}
