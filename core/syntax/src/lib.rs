//! TableGen's surface: tokens, the preprocessor and the syntax tree.
//!
//! `include` and `#ifdef` act on tokens and may fall anywhere, so one [`TokenStream`] runs through all the files,
//! and the [`Parser`] takes one top-level statement from it at a time.

mod lexer;
mod operator;
mod parser;
mod preprocessor;
mod stream;
mod symbol;
pub mod tree;

pub use lexer::{Lexeme, TokenKind, lex};
pub use operator::Operator;
pub use parser::Parser;
pub use preprocessor::is_macro_name;
pub use stream::alone::{lexemes, without_directives};
pub use stream::{Environment, StreamMark, TokenStream, include_candidates};
pub use symbol::{Symbol, Symbols};
