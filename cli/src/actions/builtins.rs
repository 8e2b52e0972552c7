//! The actions on Clang's target builtins.

use std::fmt::Write as _;
use std::io::Write as _;

use clap::Args;
use tdlab_workspace::{LoweredCall, Outcome, Report, ReportNote, Severity};

use crate::input::disk;
use crate::{Failure, Session};

#[derive(Debug, Args)]
pub struct Builtins {
    /// Lower a C file that calls builtins to LLVM IR
    #[arg(long, group = "action", value_name = "IN.c")]
    lower: Option<String>,
    /// With --lower, add a note for each call: its builtin, evaluation kind and slot
    #[arg(long, requires = "lower")]
    explain_calls: bool,
    /// Print the prototypes of the builtins that have all these words in their names
    #[arg(long, group = "action", value_name = "WORDS")]
    find_builtins: Option<String>,
}

impl Builtins {
    /// `None` if no action of these was asked for.
    pub fn run(&self, session: &mut Session) -> Option<Result<(), Failure>> {
        let lowered = self.lower.as_ref().map(|path| lower(session, path, self.explain_calls));
        lowered.or_else(|| self.find_builtins.as_ref().map(|query| list(session, query)))
    }
}

fn lower(session: &mut Session, path: &str, explains_calls: bool) -> Result<(), Failure> {
    let path = session.open(path)?;
    let lowering = session.workspace.lower(&path, &mut disk).map_err(Failure::message)?;
    if explains_calls {
        session.show(&Outcome { ok: true, diagnostics: lowering.calls.into_iter().map(explain).collect() })?;
    }
    session.show(&lowering.outcome)?;
    Ok(session.output.write_all(lowering.ir.as_bytes())?)
}

fn explain(LoweredCall { builtin, location, record, result, evaluated, .. }: LoweredCall) -> Report {
    let note = ReportNote { message: format!("the record `{}` describes it", record.name), location: record.location };
    let message = format!("`{builtin}`, of type `{result}`, {evaluated}");
    Report { severity: Severity::Note, message, location, notes: vec![note] }
}

fn list(session: &mut Session, query: &str) -> Result<(), Failure> {
    let mut text = String::new();
    for builtin in session.workspace.find_builtins(query, usize::MAX).builtins {
        let alias = builtin.polymorphic_name.map(|name| format!("polymorphic as {name}"));
        let remarks: Vec<_> = alias.into_iter().chain(builtin.immediates).chain(builtin.problem).collect();
        let comment = if remarks.is_empty() { "" } else { "  // " };
        let _ = writeln!(text, "{}{comment}{}", builtin.declaration.unwrap_or(builtin.name), remarks.join("; "));
    }
    Ok(session.output.write_all(text.as_bytes())?)
}
