//! LLVM IR as text.

mod name;
mod types;

pub use name::Name;
pub use types::{Float, FunctionType, Lanes, TargetType, Type};
