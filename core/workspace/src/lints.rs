//! Warnings about source that evaluates without complaint but probably not as meant.

use crate::{Outcome, Workspace};

impl Workspace {
    /// The [outcome](Self::outcome), with the lints of the user's own files: those that were given to
    /// [`set_file`](Self::set_file), and those for whose paths `is_also_own` holds.
    pub fn lint(&self, is_also_own: &dyn Fn(&str) -> bool) -> Outcome {
        let is_own = |file: &_| self.sources.file(*file).is_own() || is_also_own(self.sources.file(*file).path());
        let own = self.evaluation.opened_files().filter(is_own).collect();
        self.outcome_of(&self.evaluation.diagnostics_with_lints(&self.sources, &own))
    }
}
