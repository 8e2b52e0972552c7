//! The evaluator. `read` turns syntax into terms and drafts; the rest substitutes, folds and finishes them.
//!
//! LLVM's results depend on the order of all this: the numbers of anonymous records, what `!exists` sees, the open
//! terms that classes print. So the order is LLVM's, and time is won by skipping what cannot change.

mod assignments;
mod bindings;
mod budget;
mod class_value;
mod convert;
mod drafts;
mod expand;
mod faults;
mod finish;
mod fold;
mod lints;
mod outline;
mod problems;
mod read;
mod stuck;
mod trail;
mod visit;

use bindings::Bindings;
use budget::Budget;
use class_value::ClassValues;
use expand::Multiclass;
use faults::Faults;
use problems::Problems;
use read::Context;
pub use read::probe::{Choices, Description, NameKind, Named, TakenValue, Wanted};
use tdlab_source::{Diagnostic, IndexMap, Span};
use tdlab_syntax::Symbol;
use tdlab_syntax::tree::Statement;

use crate::Options;
use crate::store::{Database, DatabaseMark, Type};

#[derive(Default)]
pub(crate) struct Evaluator {
    pub db: Database,
    warns_of_unused_arguments: bool,
    multiclasses: IndexMap<Symbol, Multiclass>,
    /// From `deftype`.
    aliases: IndexMap<Symbol, Type>,
    class_values: ClassValues,
    turns: fold::Turns,
    next_anonymous: u32,
    faults: Faults,
    problems: Problems,
    outline: outline::Outline,
    budget: Budget,
    bindings: Bindings,
    /// What surrounds the source being read. Empty between top-level statements.
    context: Context,
    /// Room to build a string in.
    text: Vec<u8>,
}

/// All that is needed to return to a moment between two top-level statements.
#[derive(Clone)]
pub(crate) struct EvaluatorMark {
    db: DatabaseMark,
    multiclasses: usize,
    aliases: usize,
    class_values: usize,
    next_anonymous: u32,
    faults: [usize; 2],
    problems: problems::ProblemsMark,
    outline: [usize; 3],
    budget: Budget,
}

impl Evaluator {
    pub fn new(options: &Options) -> Evaluator {
        let mut evaluator =
            Evaluator { warns_of_unused_arguments: options.warn_unused_template_args, ..Evaluator::default() };
        evaluator.db.llvm_version = options.llvm_version;
        // The default site stands for no place.
        evaluator.db.site(Span::default());
        evaluator
    }

    /// Takes what the parser found: a statement unless the input has ended, and what was wrong on the way.
    #[inline(never)]
    pub fn top_level_statement(
        &mut self,
        statement: Option<&Statement>,
        syntax: &mut Vec<Diagnostic>,
        has_missed_include: bool,
    ) {
        self.budget.begin_statement();
        self.problems.has_missed_include = has_missed_include;
        syntax.drain(..).for_each(|diagnostic| self.report(diagnostic));
        if let Some(statement) = statement {
            self.statement(statement);
            self.settle_faults();
        }
    }

    #[inline(never)]
    pub fn expect_large_input(&mut self) {
        self.db.expect_large_input();
        self.class_values.expect_large_input();
        tdlab_source::make_room(&mut self.outline.statements, 1 << 16);
    }

    pub fn steps(&self) -> u64 {
        self.budget.steps
    }

    /// A limit has ended the run.
    pub fn is_halted(&self) -> bool {
        self.budget.is_halted
    }

    /// Passes are numbered without ever going back, so after very many edits the numbers run low.
    pub fn is_worn_out(&self) -> bool {
        self.bindings.is_worn_out()
    }

    pub fn mark(&self) -> EvaluatorMark {
        EvaluatorMark {
            db: self.db.mark(),
            multiclasses: self.multiclasses.len(),
            aliases: self.aliases.len(),
            class_values: self.class_values.mark(),
            next_anonymous: self.next_anonymous,
            faults: self.faults.mark(),
            problems: self.problems.mark(),
            outline: self.outline.mark(),
            budget: self.budget.clone(),
        }
    }

    pub fn rewind(&mut self, mark: &EvaluatorMark) {
        self.db.rewind(&mark.db);
        self.multiclasses.truncate(mark.multiclasses);
        self.aliases.truncate(mark.aliases);
        self.class_values.rewind(mark.class_values);
        self.turns.forget();
        self.next_anonymous = mark.next_anonymous;
        self.faults.rewind(mark.faults);
        self.problems.rewind(&mark.problems);
        self.outline.rewind(mark.outline);
        self.budget = mark.budget.clone();
    }
}

/// Keeps rare work out of a hot function. A WebAssembly engine optimises a function whole, at a cost by its size, and
/// that is most of a cold start.
#[cold]
#[inline(never)]
fn rarely<T>(work: impl FnOnce() -> T) -> T {
    work()
}
