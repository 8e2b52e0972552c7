//! Where a record and its values came from.

use clap::Args;

use crate::{Failure, Session};

#[derive(Debug, Args)]
pub struct Explain {
    /// Print where a record and the value of one field, or of each, came from
    #[arg(long, group = "action", value_name = "RECORD[.FIELD]")]
    explain: Option<String>,
}

impl Explain {
    /// `None` if another action was asked for.
    pub fn run(&self, Session { workspace, output, .. }: &mut Session) -> Option<Result<(), Failure>> {
        Some(workspace.explain(self.explain.as_ref()?, output).map_err(Failure::from))
    }
}
