//! One main file's evaluation: it goes in steps, and an edit takes it back to the last checkpoint that still holds.

mod editor;

use bumpalo::Bump;
use tdlab_source::{Change, Diagnostic, FileId, Host, Sources};
use tdlab_syntax::{Environment, Parser, StreamMark, Symbol, TokenStream};

use crate::Database;
use crate::eval::{Evaluator, EvaluatorMark};
use crate::store::{Parameter, Term};

/// Evaluation steps between checkpoints in a file that is not the user's own: about 50 microseconds.
const CHECKPOINT_STEPS: u64 = 2_000;
/// The same in the user's own files, where edits fall.
const OWN_CHECKPOINT_STEPS: u64 = 200;
/// Evaluation steps in one call of [`Evaluation::step`]: a few milliseconds.
const SLICE_STEPS: u64 = 100_000;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Options {
    pub include_dirs: Vec<String>,
    pub defines: Vec<String>,
    pub llvm_version: u32,
    pub warn_unused_template_args: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Progress {
    Done,
    More,
    /// The host must fetch this file before the next step can get any further.
    NeedsFile(String),
}

pub struct Evaluation {
    options: Options,
    evaluator: Evaluator,
    stream: TokenStream,
    /// Never empty: the first is the start.
    checkpoints: Vec<Checkpoint>,
    arena: Bump,
    is_done: bool,
    revision: u64,
}

struct Checkpoint {
    stream: StreamMark,
    evaluator: EvaluatorMark,
    file: FileId,
    steps: u64,
}

impl Evaluation {
    pub fn new(main: &str, options: Options) -> Evaluation {
        let mut evaluation = Evaluation {
            evaluator: Evaluator::new(&options),
            stream: TokenStream::new(main, &options.include_dirs, &options.defines),
            options,
            checkpoints: Vec::new(),
            arena: Bump::new(),
            is_done: false,
            revision: 0,
        };
        evaluation.add_checkpoint();
        evaluation
    }

    /// Starts afresh, perhaps on another file.
    pub fn restart(&mut self, main: &str) {
        *self = Evaluation { revision: self.revision + 1, ..Evaluation::new(main, self.options.clone()) };
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Evaluates whole top-level statements for a few milliseconds.
    pub fn step(&mut self, sources: &mut Sources, host: &mut dyn Host) -> Progress {
        let end = self.evaluator.steps() + SLICE_STEPS;
        let mut diagnostics = Vec::new();
        while !self.is_done {
            if self.evaluator.steps() >= end {
                self.evaluator.expect_large_input();
                return Progress::More;
            }
            self.revision += 1;
            self.arena.reset();
            let environment =
                Environment { sources, host, symbols: &mut self.evaluator.db.symbols, diagnostics: &mut diagnostics };
            let statement = Parser::next_statement(&self.arena, &mut self.stream, environment);
            if let Some(path) = self.stream.waiting_for().map(str::to_owned) {
                self.rewind(sources);
                return Progress::NeedsFile(path);
            }
            self.evaluator.top_level_statement(statement.as_ref(), &mut diagnostics, self.stream.has_missed_include());
            self.is_done = statement.is_none() || self.evaluator.is_halted();
            if !self.is_done && self.wants_checkpoint(sources) {
                self.add_checkpoint();
            }
        }
        Progress::Done
    }

    pub fn run(&mut self, sources: &mut Sources, host: &mut dyn Host) -> Progress {
        loop {
            match self.step(sources, host) {
                Progress::More => {}
                ended => return ended,
            }
        }
    }

    /// Undoes all that depended on the changed part of a file. `sources` must hold the new text.
    pub fn invalidate(&mut self, changes: &[Change], sources: &Sources) {
        let tests: Vec<_> = changes.iter().filter_map(|&change| self.stream.survivors(change)).collect();
        if tests.is_empty() {
            return;
        }
        if self.evaluator.is_worn_out() {
            let main = self.main_path().to_owned();
            return self.restart(&main);
        }
        let kept =
            self.checkpoints.partition_point(|checkpoint| tests.iter().all(|survives| survives(&checkpoint.stream)));
        self.checkpoints.truncate(kept);
        self.rewind(sources);
    }

    #[inline(never)]
    fn rewind(&mut self, sources: &Sources) {
        if let Some(last) = self.checkpoints.last() {
            self.stream.rewind(&last.stream, sources);
            self.evaluator.rewind(&last.evaluator);
        }
        self.is_done = false;
        self.revision += 1;
    }

    fn wants_checkpoint(&self, sources: &Sources) -> bool {
        let file = self.stream.file();
        let interval = if sources.file(file).is_own() { OWN_CHECKPOINT_STEPS } else { CHECKPOINT_STEPS };
        self.checkpoints.last().is_none_or(|last| last.file != file || self.evaluator.steps() - last.steps >= interval)
    }

    #[inline(never)]
    fn add_checkpoint(&mut self) {
        if let Some(stream) = self.stream.mark() {
            let (file, steps) = (self.stream.file(), self.evaluator.steps());
            self.checkpoints.push(Checkpoint { stream, evaluator: self.evaluator.mark(), file, steps });
        }
    }

    pub fn main_path(&self) -> &str {
        self.stream.main_path()
    }

    pub fn is_done(&self) -> bool {
        self.is_done
    }

    /// Changes whenever the database may have, so that what is derived from it knows when it is stale.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn database(&self) -> &Database {
        &self.evaluator.db
    }

    /// A multiclass's parameters, and its variable `NAME`.
    pub(crate) fn multiclass_signature(&self, name: Symbol) -> Option<(&[Parameter], Term)> {
        self.evaluator.multiclass_signature(name)
    }

    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        self.evaluator.diagnostics()
    }

    /// The file being read.
    pub fn current_file(&self) -> FileId {
        self.stream.file()
    }

    /// The files opened so far, the main one first, each as often as it was included.
    pub fn opened_files(&self) -> impl Iterator<Item = FileId> {
        self.stream.opened()
    }
}
