//! LLVM IR as text.

pub mod build;
mod lexer;
mod outline;
mod reader;
mod spelling;
mod types;

pub use outline::{Integer, Literal, Operand, Outline, Shape, Use};
pub use reader::{Pointees, read_module, read_type};
pub use types::{Float, FunctionType, Lanes, TargetType, Type};
