//! The `tdlab` command.

mod actions;
mod flags;
mod input;
mod output;
mod terminal;

use std::io;
use std::process::ExitCode;

use tdlab_workspace::{DumpError, Outcome, Settings, Workspace};

use crate::flags::Flags;
use crate::output::Output;

/// What an action works with, once the records are evaluated without error.
pub struct Session {
    pub workspace: Workspace,
    pub output: Output,
    /// The exit status of a run that has no error.
    pub status: u8,
}

/// Why a run ends early.
pub enum Failure {
    /// The diagnostics have been shown.
    Reported,
    Other(DumpError),
}

impl Failure {
    pub fn message(message: impl ToString) -> Failure {
        Failure::Other(DumpError::Refused(message.to_string()))
    }
}

impl<E: Into<DumpError>> From<E> for Failure {
    fn from(error: E) -> Failure {
        Failure::Other(error.into())
    }
}

impl Session {
    /// Shows the diagnostics, and fails if one is an error.
    pub fn show(&self, outcome: &Outcome) -> Result<(), Failure> {
        terminal::show(&self.workspace, &outcome.diagnostics);
        if outcome.ok { Ok(()) } else { Err(Failure::Reported) }
    }

    /// Reads a file named on the command line, or for `-` standard input, and gives the path that it goes by.
    pub fn open(&mut self, path: &str) -> Result<String, Failure> {
        let (name, text) = if path == "-" { ("<stdin>", input::standard_input()) } else { (path, input::file(path)) };
        let text = text.map_err(|error| Failure::message(format!("cannot read `{name}`: {error}")))?;
        self.workspace.set_file(name, text);
        Ok(name.to_owned())
    }
}

fn main() -> ExitCode {
    let flags = match Flags::parse() {
        Ok(flags) => flags,
        Err(status) => return status,
    };
    let settings = Settings {
        include_dirs: flags.include_dirs.clone(),
        defines: flags.defines.clone(),
        llvm_version: flags.llvm_version,
        warn_unused_template_args: !flags.no_warn_on_unused_template_args,
    };
    let workspace = match Workspace::new(settings) {
        Ok(workspace) => workspace,
        Err(error) => return terminal::fail(error),
    };
    // Freeing the records one by one would only delay the exit.
    let session = Box::leak(Box::new(Session { workspace, output: Output::new(&flags), status: 0 }));
    match run(&flags, session) {
        Ok(()) => return ExitCode::from(session.status),
        Err(Failure::Reported) => {}
        Err(Failure::Other(DumpError::Io(error))) if error.kind() == io::ErrorKind::BrokenPipe => {
            return ExitCode::SUCCESS;
        }
        Err(Failure::Other(DumpError::Located(report))) => terminal::show(&session.workspace, &[*report]),
        Err(Failure::Other(error)) => drop(terminal::fail(error)),
    }
    session.output.discard();
    ExitCode::FAILURE
}

fn run(flags: &Flags, session: &mut Session) -> Result<(), Failure> {
    let main = session.open(&flags.file)?;
    session.workspace.evaluate(&main, &mut input::disk);
    session.show(&flags.actions.lint.outcome(flags, &session.workspace))?;
    flags.actions.run(session)?;
    if let (Some(path), Some(target)) = (&flags.dependencies, &flags.output) {
        let included: String = session.workspace.included_files().iter().map(|file| format!(" {file}")).collect();
        std::fs::write(path, format!("{target}:{included}\n")).map_err(|error| output::cannot_write(path, &error))?;
    }
    Ok(session.output.commit()?)
}
