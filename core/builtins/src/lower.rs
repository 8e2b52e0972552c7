//! Turns parsed C into IR.
//!
//! An expression's type decides how it is evaluated: a scalar is one IR value, and an aggregate is built in memory,
//! in a slot that its consumer may offer. The one place that relies on a slot is the call of a builtin, which makes
//! a temporary if it has none.

mod calls;
mod conversions;
mod expressions;
mod overloads;
mod statements;

use std::fmt;

use serde::Serialize;
use tdlab_ir::build::{Address, Checked, Function, Listing, Module, Value};
use tdlab_records::{Database, RecordId};
use tdlab_source::{Diagnostic, FileId, IndexMap, Severity, Sources, Span, limits};

use crate::Catalog;
use crate::c::{self, Parser, Token, TokenKind};
use crate::intrinsics::Intrinsics;
use crate::target::Target;
use crate::types::CType;

#[derive(Clone, Copy)]
pub struct Description<'a> {
    pub catalog: &'a Catalog,
    /// What `catalog` was made from.
    pub records: &'a Database,
    /// The same, except that Arm's schema needs [another file](crate::INTRINSICS_FILE). `None` if that is missing.
    pub intrinsics: Option<&'a Database>,
}

#[derive(Debug)]
pub struct Lowered {
    /// The functions that have no error.
    pub module: Listing<Origin>,
    /// In order of evaluation.
    pub calls: Vec<Call>,
    pub diagnostics: Vec<Diagnostic>,
}

/// What made a line of IR.
#[derive(Debug, Clone, Copy)]
pub struct Origin {
    /// In the C.
    pub span: Span,
    /// An index into [`Lowered::calls`].
    pub call: Option<usize>,
    /// What the line calls or declares, in [`Description::intrinsics`].
    pub intrinsic: Option<RecordId>,
}

#[derive(Debug)]
pub struct Call {
    /// Of the name.
    pub span: Span,
    pub name: String,
    /// The full name of the builtin that `name` resolved to.
    pub builtin: String,
    pub record: RecordId,
    /// The result's type.
    pub result: String,
    pub evaluated: Evaluated,
}

/// A call's evaluation kind, with where its result is in the IR, as in `%3` or `%tmp`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Evaluated {
    Void,
    Scalar { value: String },
    Aggregate { slot: SlotKind, address: String, reason: &'static str },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "camelCase")]
pub enum SlotKind {
    Variable,
    Return,
    Temporary,
}

impl fmt::Display for Evaluated {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Evaluated::Void => f.write_str("has no result"),
            Evaluated::Scalar { value } => write!(f, "gives a scalar, the value `{value}`"),
            Evaluated::Aggregate { slot, address, reason } => {
                let slot = match slot {
                    SlotKind::Variable => "the variable",
                    SlotKind::Return => "the return slot",
                    SlotKind::Temporary => "the temporary",
                };
                write!(f, "writes an aggregate into {slot} `{address}`, since {reason}")
            }
        }
    }
}

/// Lowers each function of a C file. One that has an error is left out, and does not affect the others.
pub fn lower(sources: &Sources, file: FileId, description: Description) -> Lowered {
    let (source, catalog) = (sources.file(file), description.catalog);
    let as_warning = |problem: &Diagnostic| Diagnostic { severity: Severity::Warning, ..problem.clone() };
    let mut diagnostics: Vec<_> = catalog.problems.iter().take(limits::DIAGNOSTICS / 10).map(as_warning).collect();
    let mut text = source.text();
    if text.len() > limits::C_FILE_BYTES {
        let message =
            format!("this file is larger than {} MiB, which is tdlab's limit for C", limits::C_FILE_BYTES >> 20);
        diagnostics.push(Diagnostic::error(Span::new(file, 0..0), message));
        text = &text[..source.content_start()];
    }
    let tokens: Vec<_> = c::tokens(file, text, source.content_start()).collect();
    let target_prefix = choose_target(&tokens, catalog, &mut diagnostics);
    let target = if catalog.is_arm { Target::Arm } else { Target::of_prefix(target_prefix) };
    let intrinsics = Intrinsics::new(description.intrinsics);
    let mut unit =
        Unit { description, target, target_prefix, intrinsics, calls: Vec::new(), diagnostics, instructions: 0 };
    let mut module = Module::new(target.triple_and_layout());
    let mut parser = Parser::new(tokens, target, catalog);
    while !unit.is_exhausted()
        && let Some(parsed) = parser.next_function()
    {
        match parsed.map(|function| statements::lower_function(&mut unit, &function)) {
            Ok(Some(function)) => module.define(function),
            Ok(None) => {}
            Err(error) => unit.report(error),
        }
    }
    Lowered { module: module.finish(), calls: unit.calls, diagnostics: unit.diagnostics }
}

/// The `TargetPrefix` of the first tied builtin in the file that belongs to just one target.
fn choose_target<'a>(tokens: &[Token], catalog: &'a Catalog, diagnostics: &mut Vec<Diagnostic>) -> &'a str {
    let mut shared = None;
    for token in tokens.iter().take_while(|_| !catalog.is_arm).filter(|token| token.kind == TokenKind::Word) {
        let mut targets = catalog.named(token.text).filter_map(|builtin| builtin.target_prefix());
        match targets.next().filter(|target| !target.is_empty()) {
            Some(first) => match targets.find(|&other| other != first) {
                Some(second) => shared = shared.or(Some((token, first, second))),
                None => return first,
            },
            None => continue,
        }
    }
    let Some((token, first, second)) = shared else { return "" };
    let message = format!(
        "`{}` belongs to both `{first}` and `{second}`, and is lowered for `{first}`; \
         call a builtin of only one target to choose",
        token.text
    );
    diagnostics.push(Diagnostic::warning(token.span, message));
    first
}

/// What the functions of a file share.
struct Unit<'a> {
    description: Description<'a>,
    target: Target,
    target_prefix: &'a str,
    intrinsics: Intrinsics<'a>,
    calls: Vec<Call>,
    diagnostics: Vec<Diagnostic>,
    /// Made so far, kept or not.
    instructions: usize,
}

impl Unit<'_> {
    fn report(&mut self, diagnostic: Diagnostic) {
        let span = diagnostic.span;
        self.diagnostics.push(diagnostic);
        if self.diagnostics.len() == limits::DIAGNOSTICS {
            let message = format!("tdlab stops after {} errors and warnings", limits::DIAGNOSTICS);
            self.diagnostics.push(Diagnostic::error(span, message));
        }
    }

    fn suggest(&self, search: impl FnOnce() -> Option<String>) -> Option<String> {
        let errors = self.diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
        (errors.count() < limits::SUGGESTIONS).then(search).flatten()
    }

    fn is_exhausted(&self) -> bool {
        self.diagnostics.len() >= limits::DIAGNOSTICS || self.instructions > limits::LOWERED_INSTRUCTIONS
    }
}

/// The state of one function.
struct Lowering<'a, 'u, 'c> {
    unit: &'u mut Unit<'a>,
    target: Target,
    function: Function<Origin>,
    /// How many of the function's instructions are among those of `unit`.
    counted: usize,
    variables: IndexMap<&'c str, Object>,
    /// The latest value of each [`Storage::Register`]. Straight-line code needs no memory for a scalar.
    registers: Vec<Value>,
    /// Each register that was written and its value before, for undoing arguments that are not evaluated.
    overwritten: Vec<(usize, Value)>,
}

/// What an expression denotes. It is not read until its consumer wants a value.
#[derive(Debug, Clone)]
struct Object {
    ty: CType,
    storage: Storage,
    access: Access,
}

#[derive(Debug, Clone)]
enum Storage {
    Value(Value),
    Register(usize),
    Memory(Address),
    Lane { vector: Box<Object>, index: Value },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Access {
    Writable,
    Const,
    /// Not an lvalue.
    Result,
}

/// What a consumer offers to an expression. Only an aggregate takes any notice.
#[derive(Clone, Copy)]
enum Offer<'s> {
    Slot {
        kind: SlotKind,
        ty: &'s CType,
        address: &'s Address,
    },
    /// With the reason, as in "the result is discarded".
    Nothing(&'static str),
}

type Lowers<T> = Result<T, Diagnostic>;

impl Object {
    fn result(ty: CType, value: Value) -> Object {
        Object { ty, storage: Storage::Value(value), access: Access::Result }
    }
}

impl Access {
    fn of_lvalue(is_const: bool) -> Access {
        if is_const { Access::Const } else { Access::Writable }
    }
}

impl Lowering<'_, '_, '_> {
    fn build(&mut self, add: impl FnOnce(&mut Function<Origin>) -> Checked) -> Lowers<Value> {
        add(&mut self.function).map_err(|why| Diagnostic::error(self.function.origin.span, why))
    }

    fn count_instructions(&mut self, span: Span) -> Lowers<()> {
        let count = self.function.instruction_count();
        self.unit.instructions += count.saturating_sub(std::mem::replace(&mut self.counted, count));
        if self.unit.instructions > limits::LOWERED_INSTRUCTIONS {
            let limit = limits::LOWERED_INSTRUCTIONS;
            return Err(Diagnostic::error(
                span,
                format!("the file makes more than {limit} instructions, which is tdlab's limit"),
            ));
        }
        Ok(())
    }

    fn allocate(&mut self, name: &str, ty: &CType) -> Address {
        self.function.alloca(name, &ty.ir(), self.target.align(ty))
    }

    fn spell(&self, ty: &CType) -> String {
        self.target.spell(ty)
    }
}
