//! Instruction selection, and its explanations.

use std::io::Write;

use clap::Args;
use tdlab_workspace::{SelectionQuery, SelectionRequest};

use crate::input::disk;
use crate::{Failure, Session};

#[derive(Debug, Args)]
pub struct Selection {
    /// Select the generic MIR in this file; the exit status is 2 if a function is left unselected
    #[arg(long, group = "action", value_name = "IN.mir")]
    select: Option<String>,
    /// With --select: the Predicate records that hold, and no others do
    #[arg(long, requires = "select", value_name = "A,B", value_delimiter = ',')]
    predicates: Option<Vec<String>>,
    /// With --select: DefaultMode, or a HwMode's name
    #[arg(long, requires = "select", value_name = "NAME")]
    hw_mode: Option<String>,
    /// With --select: the width of a pointer
    #[arg(long, requires = "select", value_name = "N")]
    pointer_bits: Option<u32>,
    /// With --select: let a pointer match the scalar of its width, which LLVM does not
    #[arg(long, requires = "select")]
    pointers_as_scalars: bool,
    /// With --select: the answers for the C++ in patterns
    #[arg(long, requires = "select", value_name = "FILE")]
    hooks: Option<String>,
    /// With --select: print, instead of MIR, how each rule fares on the instruction on this line
    #[arg(long, requires = "select", value_name = "LINE")]
    explain_selection: Option<u32>,
    /// With --explain-selection: only this pattern, by name, by an instruction that it builds or as FILE:LINE
    #[arg(long, requires = "explain_selection", value_name = "PATTERN")]
    why_not: Option<String>,
    /// With --explain-selection: also the rules for other types and intrinsics
    #[arg(long, requires = "explain_selection")]
    all_rules: bool,
    /// With --explain-selection: also each step through the match table
    #[arg(long, requires = "explain_selection")]
    steps: bool,
}

impl Selection {
    /// `None` if another action is chosen.
    pub fn run(&self, session: &mut Session) -> Option<Result<(), Failure>> {
        self.select.as_deref().map(|path| self.select(path, session))
    }

    fn select(&self, path: &str, session: &mut Session) -> Result<(), Failure> {
        let request = SelectionRequest {
            mir: session.open(path)?,
            hooks: self.hooks.as_deref().map(|path| session.open(path)).transpose()?,
            predicates: self.predicates.clone(),
            absent_predicates: None,
            hw_mode: self.hw_mode.clone(),
            pointer_bits: self.pointer_bits,
            pointers_as_scalars: Some(self.pointers_as_scalars),
        };
        let selection = session.workspace.select(&request, &mut disk).map_err(Failure::message)?;
        if let Some(complaint) = selection.complaints.first() {
            return Err(Failure::message(complaint));
        }
        // The sound functions are printed even if others have errors.
        let verdict = session.show(&selection.outcome);
        let Some(line) = self.explain_selection else {
            session.output.write_all(selection.text.as_bytes())?;
            session.status = if selection.functions.iter().all(|function| function.unselected == 0) { 0 } else { 2 };
            return verdict;
        };
        let query = SelectionQuery {
            line,
            why_not: self.why_not.clone(),
            all_rules: Some(self.all_rules),
            steps: Some(self.steps),
        };
        match session.workspace.explain_selection(&request, &query, &mut disk).map_err(Failure::message)? {
            Some(explanation) => session.output.write_all(explanation.to_string().as_bytes())?,
            None if verdict.is_ok() => {
                return Err(Failure::message(format!("line {line} of `{}` holds no instruction", request.mir)));
            }
            None => {}
        }
        verdict
    }
}
