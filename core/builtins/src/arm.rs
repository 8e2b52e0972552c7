//! The schema of Clang's `arm_mve_defs.td`, in which each record describes a family of builtins.

mod codegen;
mod names;
mod operations;
mod signature;
mod types;

pub use codegen::generate;
pub use names::collect;
pub use signature::signature;
use tdlab_records::{Database, Record};
use tdlab_source::{Diagnostic, limits};
pub use types::ParameterType;

/// Whether these records are in Arm's schema. LLVM's own class `Intrinsic` has no dag of code.
pub fn is_arm_schema(database: &Database) -> bool {
    database.class("Intrinsic").is_some_and(|class| class.fields().any(|field| field.name() == "codegen"))
}

/// Bounds a walk over types and dags, which may share their parts or hold themselves.
#[derive(Default)]
struct Budget {
    depth: u32,
    steps: u32,
}

impl Budget {
    fn enter(&mut self, record: Record) -> Result<(), Diagnostic> {
        self.depth += 1;
        self.steps += 1;
        let excess = match () {
            () if self.depth > limits::BUILTIN_DEPTH => format!("nest more than {} deep", limits::BUILTIN_DEPTH),
            () if self.steps > limits::BUILTIN_PARTS => format!("have more than {} parts", limits::BUILTIN_PARTS),
            () => return Ok(()),
        };
        Err(record.error(format!("its types and dags {excess}, which is tdlab's limit")))
    }

    fn leave(&mut self) {
        self.depth -= 1;
    }
}

/// A string field that may be `?`, empty or absent.
fn optional_string(record: Record, field: &str) -> Result<Option<String>, Diagnostic> {
    if record.get(field).is_none_or(|value| value.is_unset()) {
        return Ok(None);
    }
    Ok(Some(record.string(field)?.into_owned()).filter(|text| !text.is_empty()))
}

/// A bit that is off if the field is absent.
fn flag(record: Record, field: &str) -> Result<bool, Diagnostic> {
    record.get(field).map_or(Ok(false), |_| record.bit(field))
}

fn not_modelled(what: &str) -> String {
    format!("{what} is C++ in Clang that tdlab does not model")
}
