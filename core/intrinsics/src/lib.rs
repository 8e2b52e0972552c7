//! LLVM's intrinsics, as the evaluated records define them.
//!
//! A [`Catalog`] finds them by name. It checks a module's declarations and calls against them, explains a match step
//! by step, and checks the definitions themselves.

mod catalog;
mod check;
mod correction;
mod describe;
mod explain;
mod intrinsic;
mod lints;
mod mangle;
mod matching;
mod pattern;
mod schema;
mod signature;
mod wording;

pub use catalog::{Catalog, Intrinsics};
pub use describe::OverloadChoice;
pub use explain::{Explanation, MatchState, MatchStep, MatchVerdict};
pub use intrinsic::{Decoder, Instance, Intrinsic};
pub use lints::lint_definitions;
pub use pattern::Pointers;
