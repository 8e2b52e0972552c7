//! The C that a person types to try a builtin: typedefs, and functions of straight-line code.

mod constants;
mod lexer;
mod parser;
pub mod tree;

pub use lexer::{Token, TokenKind, tokens};
pub use parser::Parser;
