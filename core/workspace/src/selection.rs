//! Selecting generic MIR with the imported rules. The MIR and hook files are read afresh; the rules and their table
//! are kept.

mod explanation;
mod results;

use std::cell::RefCell;
use std::rc::{Rc, Weak};

pub use explanation::{CandidateOutcome, CandidateRule, CheckOutcome, SelectionExplanation, SelectionQuery, TableStep};
pub use results::{
    HookQuestion, HookReply, InstructionState, PatternLink, SelectedFunction, SelectedLine, Selection,
    SubtargetPredicate,
};
use serde::Deserialize;
use tdlab_select::execute::{Configuration, Fate, Need, Options, Run, Selector, Spent};
use tdlab_select::hooks::Hooks;
pub use tdlab_select::hooks::with_line as with_hook_answer;
use tdlab_select::import::Import;
use tdlab_select::mir;
use tdlab_select::table::Table;
use tdlab_select::target::definitions;
use tdlab_source::{Diagnostic, FileId, IndexSet, Loaded, Problems, limits, nearest};

use crate::{Host, Workspace};

/// The last table, with the import that it was made from.
pub(crate) type CachedTable = RefCell<Option<(Weak<Import>, Rc<Table>)>>;

/// An option that is left out is unknown, and is reported where it decides the outcome.
#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export, optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct SelectionRequest {
    /// The path of the generic MIR.
    pub mir: String,
    /// The path of the hook file.
    pub hooks: Option<String>,
    /// The `Predicate` records that hold.
    pub predicates: Option<Vec<String>>,
    /// Those that do not. Without this list, they are all the others if `predicates` is given.
    pub absent_predicates: Option<Vec<String>>,
    pub hw_mode: Option<String>,
    pub pointer_bits: Option<u32>,
    /// Lets a pointer match the scalar of its width, which LLVM does not.
    pub pointers_as_scalars: Option<bool>,
}

impl Workspace {
    /// The error says which file is missing or too large. An error inside one function leaves the others to be selected.
    pub fn select(&mut self, request: &SelectionRequest, host: &mut dyn Host) -> Result<Selection, String> {
        self.with_selector(request, host, |this, selector, file| this.select_all(selector, file))
    }

    fn with_selector<T>(
        &mut self,
        request: &SelectionRequest,
        host: &mut dyn Host,
        work: impl FnOnce(&Workspace, Selector, &mir::File) -> T,
    ) -> Result<T, String> {
        let mut load = |path: &str| -> Result<FileId, String> {
            match self.sources.load(path, host) {
                (id, Loaded::Found) => Ok(id),
                (_, Loaded::TooLarge) => {
                    Err(format!("`{path}` is larger than the limit of {} MiB", limits::MIR_BYTES >> 20))
                }
                (_, Loaded::Missing | Loaded::Pending) => Err(format!("cannot read `{path}`")),
            }
        };
        let (mir_id, hooks_id) = (load(&request.mir)?, request.hooks.as_deref().map(load).transpose()?);
        let file = mir::read(mir_id, self.sources.file(mir_id));
        let hooks = hooks_id.map(|id| Hooks::read(id, self.sources.file(id))).unwrap_or_default();
        let options = Options {
            predicates: request.predicates.as_deref(),
            absent_predicates: request.absent_predicates.as_deref(),
            hw_mode: request.hw_mode.as_deref(),
            pointer_bits: request.pointer_bits,
            pointers_as_scalars: request.pointers_as_scalars == Some(true),
            data_layout: file.data_layout.as_deref(),
        };
        let (db, import) = (self.database(), self.import());
        let (table, configuration) = (self.table(&import), Configuration::new(db, &import.target, options));
        let spent = &Spent::default();
        let selector =
            Selector { db, import: &import, table: &table, configuration: &configuration, hooks: &hooks, spent };
        Ok(work(self, selector, &file))
    }

    fn table(&self, import: &Rc<Import>) -> Rc<Table> {
        let mut cached = self.match_table.borrow_mut();
        cached.take_if(|(made_from, _)| made_from.as_ptr() != Rc::as_ptr(import));
        cached.get_or_insert_with(|| (Rc::downgrade(import), Rc::new(Table::new(&import.rules)))).1.clone()
    }

    fn select_all(&self, selector: Selector, file: &mir::File) -> Selection {
        let Selector { db, import, hooks, configuration, .. } = selector;
        // A faulty answer or record is met by each instruction that needs it.
        let (mut problems, mut seen) = (Problems::new(&self.sources, limits::DIAGNOSTICS), IndexSet::default());
        let mut report = |problem: &Diagnostic| {
            if !problems.is_settled() && seen.insert((problem.span, problem.message.clone())) {
                problems.add(problem.clone());
            }
        };
        let known = [&import.diagnostics[..], file.error.as_slice(), &hooks.diagnostics, &unknown_hooks(selector)];
        known.into_iter().flatten().for_each(&mut report);
        let (mut text, mut functions, mut predicates) = (String::new(), Vec::new(), IndexSet::default());
        let has_target = db.record("COPY").is_some();
        for document in &file.documents {
            let Some((ref function, mut errors)) = document.function() else {
                document.print_unchanged(&mut text, None);
                continue;
            };
            if !has_target {
                let advice = "there is no target to select for; the main file must include llvm/Target/Target.td";
                errors.push(Diagnostic::error(function.name_span, advice));
            }
            let run = if errors.is_empty() { Run::new(selector, function) } else { Err(errors) };
            match run {
                Err(errors) => {
                    errors.iter().for_each(&mut report);
                    document.print_unchanged(&mut text, Some("error: this function could not be read"));
                    functions.push(self.faulty_function(function));
                }
                Ok(mut run) => {
                    run.finish();
                    let listing = run.listing();
                    match run.obstacles.first() {
                        None => document.print_selected(&mut text, listing.iter().map(|line| &line.text[..])),
                        Some(&first) => {
                            document.print_unchanged(&mut text, Some(&self.obstacle(&run, function, first)))
                        }
                    }
                    repairs(&run).for_each(&mut report);
                    predicates.extend(run.consulted_predicates.iter().copied());
                    functions.push(self.selected_function(selector, function, &run, listing));
                }
            }
        }
        let mut predicates: Vec<_> = predicates.into_iter().map(|id| self.subtarget_predicate(selector, id)).collect();
        predicates.sort_by(|a, b| a.name.cmp(&b.name));
        Selection {
            outcome: self.outcome_of(&problems.into_diagnostics()),
            complaints: configuration.complaints.clone(),
            text,
            functions,
            predicates,
            modes: import.target.modes.all().map(|mode| import.target.modes.name(mode).to_owned()).collect(),
            rules: import.rules.len(),
        }
    }

    /// The comment on a function that is not selected.
    fn obstacle(&self, run: &Run, function: &mir::Function, index: usize) -> String {
        let instruction = self.instruction_text(&function.instructions[index]);
        match &run.fates[index] {
            Fate::Undecided { needs, .. } => format!("needs {}: {instruction}", self.describe_needs(needs)),
            _ => format!("no rule: {instruction}"),
        }
    }

    fn describe_needs(&self, needs: &[Need]) -> String {
        needs.iter().map(|need| need.describe(self.database())).collect::<Vec<_>>().join(" and ")
    }

    fn instruction_text(&self, instruction: &mir::Instruction) -> String {
        String::from_utf8_lossy(self.sources.text(instruction.span)).into_owned()
    }
}

fn repairs<'a>(run: &'a Run) -> impl Iterator<Item = &'a Diagnostic> {
    let needs = run.obstacles.iter().flat_map(|&index| match &run.fates[index] {
        Fate::Undecided { needs, .. } => &needs[..],
        _ => &[],
    });
    needs.filter_map(|need| if let Need::Repair(error) = need { Some(error) } else { None })
}

/// A misspelt answer would otherwise be ignored in silence.
fn unknown_hooks(Selector { db, hooks, .. }: Selector) -> Vec<Diagnostic> {
    let instances = |class| definitions(db, class).into_iter();
    let mut unknown = hooks.names().filter(|(name, _)| db.record(name).is_none()).peekable();
    if unknown.peek().is_none() {
        return Vec::new();
    }
    let renderers = instances("GICustomOperandRenderer");
    let renderers: IndexSet<&[u8]> = renderers.filter_map(|record| record.get("RendererFn")?.as_bytes()).collect();
    let warn = |(name, span): (&str, _)| {
        let records = instances("GIComplexOperandMatcher").chain(instances("PatFrags"));
        let near = nearest(name.as_bytes(), records.map(|record| record.name_bytes()).chain(renderers.iter().copied()));
        Diagnostic::warning(span, format!("the target has no hook `{name}`")).with_suggestion(near)
    };
    unknown.filter(|(name, _)| !renderers.contains(name.as_bytes())).take(limits::SUGGESTIONS).map(warn).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Lookup, Settings};

    #[test]
    fn only_a_change_to_the_records_makes_a_new_table() {
        let mut workspace = Workspace::new(Settings::default()).unwrap();
        let request = SelectionRequest { mir: "f.mir".into(), hooks: Some("f.hooks".into()), ..Default::default() };
        let mut table_for = |records: &str, input: &str| {
            let host = &mut |_: &str| Lookup::Missing;
            for (path, text) in [("main.td", records), ("f.mir", input), ("f.hooks", input)] {
                workspace.set_file(path, text.into());
            }
            workspace.evaluate("main.td", host);
            workspace.select(&request, host).unwrap();
            workspace.table(&workspace.import())
        };
        let first = table_for("def A;", "# one");
        assert!(Rc::ptr_eq(&first, &table_for("def A;", "# two")));
        assert!(!Rc::ptr_eq(&first, &table_for("def B;", "# two")));
    }
}
