//! The intrinsic checker.

use std::io::Write;

use clap::Args;
use tdlab_workspace::IrMatch;

use crate::input::disk;
use crate::{Failure, Session};

#[derive(Debug, Args)]
pub struct Intrinsics {
    /// Check the declarations of intrinsics in an LLVM IR file, and the calls to them
    #[arg(long, group = "action", value_name = "IN.ll")]
    check_ir: Option<String>,
    /// With --check-ir, print the match on this line step by step
    #[arg(long, requires = "check_ir", value_name = "LINE", value_parser = clap::value_parser!(u32).range(1..))]
    show_match: Option<u32>,
    /// Check the definitions of intrinsics
    #[arg(long, group = "action")]
    check_intrinsics: bool,
    /// Print the intrinsics whose names hold all of these words
    #[arg(long, group = "action", value_name = "WORDS")]
    find_intrinsics: Option<String>,
    /// Print the declaration of an intrinsic, such as llvm.ctpop
    #[arg(long, group = "action", value_name = "NAME")]
    declare: Option<String>,
    /// With --declare, the next overloaded type
    #[arg(long, requires = "declare", value_name = "TYPE")]
    overload: Vec<String>,
    /// With --declare, write `ptr` even if the records have typed pointers
    #[arg(long, requires = "declare")]
    opaque_pointers: bool,
}

impl Intrinsics {
    /// `None` if none of these actions is asked for.
    pub fn run(&self, session: &mut Session) -> Option<Result<(), Failure>> {
        if self.check_intrinsics || self.find_intrinsics.is_some() || self.declare.is_some() {
            // Nothing on a disk is ever pending.
            let _ = session.workspace.evaluate_intrinsics_file(&mut disk);
        }
        if self.check_intrinsics {
            let outcome = session.workspace.check_intrinsics();
            return Some(session.show(&outcome));
        }
        (self.check_ir.as_ref().map(|path| self.check(session, path)))
            .or_else(|| self.find_intrinsics.as_ref().map(|query| find(session, query)))
            .or_else(|| self.declare.as_ref().map(|name| self.declare(session, name)))
    }

    fn check(&self, session: &mut Session, path: &str) -> Result<(), Failure> {
        let path = session.open(path)?;
        let outcome = session.workspace.check_ir(&path, &mut disk);
        let verdict = session.show(&outcome);
        let Some(line) = self.show_match else { return verdict };
        let found = session.workspace.explain_ir(&path, line, &mut disk);
        let found = found.filter(|found| (found.location.line..=found.location.end_line).contains(&line));
        let found =
            found.ok_or_else(|| Failure::message(format!("line {line} does not declare or call an intrinsic")))?;
        write_match(&mut session.output, &found)?;
        verdict
    }

    fn declare(&self, session: &mut Session, name: &str) -> Result<(), Failure> {
        let Some(declared) = session.workspace.declare_intrinsic(name, &self.overload, self.opaque_pointers) else {
            let page = session.workspace.search_intrinsics(name, 0, 1).ok_or_else(no_intrinsics)?;
            let hint = page.intrinsics.first().map(|similar| format!("; did you mean `{}`?", similar.name));
            return Err(Failure::message(format!("there is no intrinsic `{name}`{}", hint.unwrap_or_default())));
        };
        let declaration = declared.declaration.ok_or_else(|| Failure::message(declared.problem.unwrap_or_default()))?;
        for (index, overload) in declared.overloads.iter().enumerate().skip(self.overload.len()) {
            writeln!(
                session.output,
                "; overload {index} is a sample: {} can be {}",
                overload.operand, overload.accepts
            )?;
        }
        for rule in &declared.rules {
            writeln!(session.output, "; {rule}")?;
        }
        Ok(writeln!(session.output, "{declaration}")?)
    }
}

fn find(session: &mut Session, query: &str) -> Result<(), Failure> {
    for found in session.workspace.search_intrinsics(query, 0, usize::MAX).ok_or_else(no_intrinsics)?.intrinsics {
        writeln!(session.output, "{} {}", found.name, found.signature.as_deref().unwrap_or("(faulty definition)"))?;
    }
    Ok(())
}

fn no_intrinsics() -> Failure {
    Failure::message(tdlab_workspace::NO_INTRINSICS)
}

fn write_match(out: &mut impl Write, found: &IrMatch) -> std::io::Result<()> {
    let Some(intrinsic) = found.intrinsic.as_ref().filter(|_| !found.steps.is_empty()) else {
        return writeln!(out, "{} could not be matched", found.name);
    };
    let place = &intrinsic.location;
    writeln!(out, "{} against {} ({}:{})", found.name, intrinsic.record, place.file, place.line)?;
    let rows = found.steps.iter().map(|step| {
        [Some(&step.operand), step.definition.as_ref(), step.found.as_ref()]
            .map(|text| text.map_or("-", String::as_str))
    });
    let width = |column: usize| rows.clone().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let [first, second, third] = [0, 1, 2].map(width);
    for ([operand, definition, ty], step) in rows.clone().zip(&found.steps) {
        writeln!(out, "  {operand:first$}  {definition:second$}  {ty:third$}  {}", step.reason)?;
    }
    found.correction.iter().try_for_each(|declaration| writeln!(out, "{declaration}"))
}
