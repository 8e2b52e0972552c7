//! Evaluates TableGen's records exactly as llvm-tblgen does.
//!
//! An [`Evaluation`] runs in steps and survives edits. What it has made so far is a [`Database`], which the other
//! crates read through [`Record`], [`Class`] and [`Value`]; they never see a term.

mod eval;
mod evaluation;
mod output;
mod store;
mod view;

pub use eval::{Choices, Description, NameKind, Named, TakenValue, Wanted};
pub use evaluation::{Evaluation, Options, Progress};
pub use output::{DumpError, natural_order};
pub use store::{ClassId, Database, RecordId};
pub use view::{BitRun, Bits, Class, Dag, DagArgument, FieldName, FieldValue, List, Record, Value, ValueKind};
pub use view::{Cause, Fingerprints, Story, Write};
