//! What to do with the records. Each family of actions has a file, with its flags in the group `action`.

mod builtins;
mod dumps;
mod explain;
mod intrinsics;
mod lint;
mod rules;
mod selection;

use clap::{ArgGroup, Args};

use crate::{Failure, Session};

#[derive(Debug, Args)]
#[command(next_help_heading = "Actions", group = ArgGroup::new("action").multiple(false))]
pub struct Actions {
    #[command(flatten)]
    dumps: dumps::Dumps,
    #[command(flatten)]
    explain: explain::Explain,
    #[command(flatten)]
    rules: rules::Rules,
    #[command(flatten)]
    selection: selection::Selection,
    #[command(flatten)]
    intrinsics: intrinsics::Intrinsics,
    #[command(flatten)]
    pub lint: lint::Lint,
    #[command(flatten)]
    builtins: builtins::Builtins,
}

impl Actions {
    /// Each family answers `None` unless one of its flags is given.
    pub fn run(&self, session: &mut Session) -> Result<(), Failure> {
        // Lints are shown with the evaluation's own diagnostics.
        (self.lint.is_wanted.then_some(Ok(())))
            .or_else(|| self.explain.run(session))
            .or_else(|| self.rules.run(session))
            .or_else(|| self.selection.run(session))
            .or_else(|| self.intrinsics.run(session))
            .or_else(|| self.builtins.run(session))
            .unwrap_or_else(|| self.dumps.run(session))
    }
}
