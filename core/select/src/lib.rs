//! GlobalISel's instruction selector, straight from the records.
//!
//! The [`target`] model is read from the records, and their patterns are imported as [`rule`]s. Nothing here borrows
//! the database, so both can be kept for as long as the evaluation's revision stays the same.

pub mod execute;
pub mod hooks;
pub mod import;
pub mod mir;
pub mod rule;
pub mod sets;
pub mod table;
pub mod target;
