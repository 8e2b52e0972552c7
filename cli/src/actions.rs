//! What to do with the records. Each family of actions has a file, with its flags in the group `action`.

mod dumps;

use clap::{ArgGroup, Args};

use crate::{Failure, Session};

#[derive(Debug, Args)]
#[command(next_help_heading = "Actions", group = ArgGroup::new("action").multiple(false))]
pub struct Actions {
    #[command(flatten)]
    dumps: dumps::Dumps,
}

impl Actions {
    pub fn run(&self, session: &mut Session) -> Result<(), Failure> {
        self.dumps.run(session)
    }
}
