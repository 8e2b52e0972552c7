//! Lowers calls of target builtins from C to LLVM IR, as their records describe.
//!
//! A [`Catalog`] lists the builtins of a description: one in the schema of Clang's `arm_mve.td`, or intrinsics tied to
//! a builtin by `ClangBuiltin`. [`lower`] turns a C file that calls them into a module. No builtin is named here.

mod arm;
mod c;
mod catalog;
mod intrinsics;
mod lower;
mod search;
mod signature;
mod target;
mod tied;
mod types;

pub use arm::is_arm_schema;
pub use catalog::Catalog;
pub use lower::{Call, Description, Evaluated, Lowered, Origin, SlotKind, lower};
pub use search::Listed;

/// Where the intrinsics of a description in Arm's schema are, below an include folder.
pub const INTRINSICS_FILE: &str = "llvm/IR/Intrinsics.td";
