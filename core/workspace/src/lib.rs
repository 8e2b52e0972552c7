//! The one facade over tdlab's core. The command line and the npm package only translate to and from it.
//!
//! Each feature adds its methods to [`Workspace`] in a file of its own.

mod browse;
mod builtins;
mod dumps;
mod editor;
mod intrinsics;
mod lints;
mod roots;
mod rules;
mod selection;
mod settings;

use serde::Serialize;
pub use tdlab_intrinsics::{MatchState, MatchStep, MatchVerdict};
use tdlab_records::{Database, Evaluation, Progress};
use tdlab_source::{Change, Diagnostic, Sources};
pub use tdlab_source::{Excerpt, Host, Location, Lookup, Report, ReportNote, Severity, limits};

pub use crate::browse::*;
pub use crate::builtins::{BuiltinPage, ListedBuiltin, LoweredCall, LoweredLine, Lowering, LoweringError, RecordPlace};
pub use crate::dumps::DumpError;
pub use crate::editor::{Completion, Completions, Hover, NameKind, TakenValue};
pub use crate::intrinsics::{
    DeclaredIntrinsic, IntrinsicOverload, IntrinsicPage, IrMatch, ListedIntrinsic, NO_INTRINSICS,
};
pub use crate::roots::{RootProposal, propose_roots};
pub use crate::rules::{ListedRule, RulePage, SkippedPage, SkippedPattern};
pub use crate::selection::{
    CandidateOutcome, CandidateRule, CheckOutcome, HookQuestion, HookReply, InstructionState, PatternLink,
    SelectedFunction, SelectedLine, Selection, SelectionExplanation, SelectionQuery, SelectionRequest,
    SubtargetPredicate, TableStep, with_hook_answer,
};
pub use crate::settings::{Settings, SettingsError};

/// Files, and the evaluation of one of them.
pub struct Workspace {
    sources: Sources,
    evaluation: Evaluation,
    /// How many records the last edit left standing.
    kept_by_last_edit: usize,
    last_listing: browse::LastListing,
    imported: rules::Imported,
    match_table: selection::CachedTable,
    intrinsic_cache: intrinsics::IntrinsicCache,
    builtins: builtins::Builtins,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Step {
    Done,
    /// The file being read, and the number of records so far.
    More {
        file: String,
        records: u32,
    },
    /// The host answered [`Lookup::Pending`] for this path.
    NeedsFile {
        path: String,
    },
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export))]
pub struct Outcome {
    /// No diagnostic is an error.
    pub ok: bool,
    pub diagnostics: Vec<Report>,
}

impl Workspace {
    pub fn new(settings: Settings) -> Result<Workspace, SettingsError> {
        let options = settings.into_options()?;
        Ok(Workspace {
            evaluation: Evaluation::new("", options),
            sources: Sources::default(),
            kept_by_last_edit: 0,
            last_listing: Default::default(),
            match_table: Default::default(),
            imported: Default::default(),
            intrinsic_cache: Default::default(),
            builtins: Default::default(),
        })
    }

    /// Makes `path` one of the user's own files. Evaluation resumes from just before the first changed byte.
    pub fn set_file(&mut self, path: &str, text: Vec<u8>) {
        let changes = self.sources.set(path, text);
        self.invalidate(&changes);
    }

    /// Forgets `path`, even that it was missing, so that the host is asked when it is next needed.
    pub fn remove_file(&mut self, path: &str) {
        let changes = self.sources.remove(path);
        self.invalidate(&changes);
    }

    fn invalidate(&mut self, changes: &[Change]) {
        self.last_listing.take();
        self.evaluation.invalidate(changes, &self.sources);
        self.kept_by_last_edit = self.database().record_id_bound();
        self.builtins.invalidate(changes, &self.sources);
    }

    /// A few milliseconds of evaluating `path`. Edits may come between steps.
    pub fn step(&mut self, path: &str, host: &mut dyn Host) -> Step {
        if self.evaluation.main_path() != path {
            self.evaluation.restart(path);
        }
        match self.evaluation.step(&mut self.sources, host) {
            Progress::Done => Step::Done,
            Progress::NeedsFile(path) => Step::NeedsFile { path },
            Progress::More => Step::More {
                file: self.sources.file(self.evaluation.current_file()).path().to_owned(),
                records: self.database().record_id_bound() as u32,
            },
        }
    }

    /// Steps until the evaluation is done or needs a file.
    pub fn evaluate(&mut self, path: &str, host: &mut dyn Host) -> Step {
        loop {
            match self.step(path, host) {
                Step::More { .. } => {}
                ended => return ended,
            }
        }
    }

    /// What the evaluation has found so far.
    pub fn outcome(&self) -> Outcome {
        self.outcome_of(&self.evaluation.diagnostics())
    }

    fn outcome_of(&self, diagnostics: &[Diagnostic]) -> Outcome {
        Outcome {
            ok: !diagnostics.iter().any(Diagnostic::is_error),
            diagnostics: diagnostics.iter().map(|diagnostic| self.sources.report(diagnostic)).collect(),
        }
    }

    /// Any file that has been read.
    pub fn file_text(&self, path: &str) -> Option<String> {
        Some(String::from_utf8_lossy(self.sources.file(self.sources.find(path)?).text()).into_owned())
    }

    /// The line of source at a location, for a terminal.
    pub fn excerpt(&self, location: &Location) -> Option<Excerpt> {
        self.sources.excerpt(location)
    }

    /// The paths that opened the included files, sorted and without repeats.
    pub fn included_files(&self) -> Vec<&str> {
        let mut paths: Vec<&str> =
            self.evaluation.opened_files().skip(1).map(|file| self.sources.file(file).path()).collect();
        paths.sort_unstable();
        paths.dedup();
        paths
    }

    fn database(&self) -> &Database {
        self.evaluation.database()
    }
}
