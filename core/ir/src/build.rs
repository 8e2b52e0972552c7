//! Builds modules of straight-line functions, and prints them.
//!
//! The types of each instruction are checked as it is added, by the rules of LLVM. Each line carries an origin
//! of the caller's choosing.

mod function;
mod instructions;
mod listing;
mod module;
mod value;

pub use function::{Function, Mark};
pub use instructions::{Address, Binary, Cast};
pub use listing::Listing;
pub use module::Module;
pub use value::{Operand, Value};

/// The error says why LLVM would refuse the instruction.
pub type Checked<T = Value> = Result<T, String>;
