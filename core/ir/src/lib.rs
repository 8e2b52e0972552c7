//! LLVM IR as text.

pub mod build;
mod lexer;
mod name;
mod outline;
mod problems;
mod reader;
mod types;

pub use name::Name;
pub use outline::{Integer, Literal, Operand, Outline, Shape, Use};
pub use problems::Problems;
pub use reader::{Pointees, read_module, read_type};
pub use types::{Float, FunctionType, Lanes, TargetType, Type};
