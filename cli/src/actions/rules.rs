//! What GlobalISel makes of a target's patterns.

use clap::Args;

use crate::{Failure, Session};

#[derive(Debug, Args)]
pub struct Rules {
    /// Print the GlobalISel rules that the patterns give, in the order in which they are tried
    #[arg(long, group = "action")]
    list_rules: bool,
    /// Print the patterns that GlobalISel skips, each with its place and the reason
    #[arg(long, group = "action")]
    list_skipped: bool,
}

impl Rules {
    pub fn run(&self, session: &mut Session) -> Option<Result<(), Failure>> {
        (self.list_rules || self.list_skipped).then(|| self.list(session))
    }

    /// The sound patterns are listed even if others have errors.
    fn list(&self, session: &mut Session) -> Result<(), Failure> {
        let Session { workspace, output, .. } = session;
        if self.list_rules {
            workspace.print_rules(output)?;
        } else {
            workspace.print_skipped_patterns(output)?;
        }
        session.show(&session.workspace.import_outcome())
    }
}
