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
    pub fn run(&self, session: &mut Session) -> Result<(), Failure> {
        if self.rules.is_chosen() {
            return self.rules.run(session);
        }
        if let Some(result) = self.explain.run(session).or_else(|| self.intrinsics.run(session)) {
            return result;
        }
        if self.lint.is_wanted {
            return Ok(());
        }
        self.selection.run(session).or_else(|| self.builtins.run(session)).unwrap_or_else(|| self.dumps.run(session))
    }
}
