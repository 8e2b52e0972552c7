//! The two ways in which LLVM's records have described a signature.

mod encoded;
mod typed_pointers;

use tdlab_records::{Database, Record};
use tdlab_source::{Diagnostic, limits};

use crate::signature::Signature;
use crate::wording::count;

#[derive(Debug)]
pub(crate) enum Schema {
    /// As in LLVM 21 and 22: the records compute the very table that LLVM runs on.
    Encoded(encoded::Codes),
    /// As in LLVM 14: the class of each type record says what it means.
    TypedPointers,
}

impl Schema {
    pub fn of(database: &Database) -> Schema {
        database.class("IIT_Base").map_or(Schema::TypedPointers, |class| Schema::Encoded(encoded::Codes::new(class)))
    }

    pub fn signature(&self, record: Record) -> Result<Signature, Diagnostic> {
        let (results, parameters) = (record.records("RetTypes")?, record.records("ParamTypes")?);
        if results.len() + parameters.len() > limits::INTRINSIC_OPERANDS {
            let (name, most) = (record.name(), limits::INTRINSIC_OPERANDS);
            return Err(
                record.error(format!("`{name}` has more than {most} results and parameters, which is the limit"))
            );
        }
        match self {
            Schema::Encoded(codes) => codes.signature(record, &results, &parameters),
            Schema::TypedPointers => typed_pointers::signature(record, &results, &parameters),
        }
    }
}

fn is_any(ty: Record) -> bool {
    ty.get("isAny").and_then(|value| value.as_bool()) == Some(true)
}

fn no_such_overload(record: Record, number: i64, overloads: usize) -> Diagnostic {
    let has = match overloads {
        0 => "it has no `any` type".to_owned(),
        _ => format!("it has {}, numbered from 0", count(overloads, "`any` type")),
    };
    record.error(format!(
        "`{}` refers to overloaded type {number}, but {has}; the number counts those types, not the parameters",
        record.name()
    ))
}

fn too_deep(record: Record) -> Diagnostic {
    record.error(format!("a type of `{}` nests more than {} deep, the limit", record.name(), limits::IR_TYPE_DEPTH))
}

fn misnumbered(record: Record) -> Diagnostic {
    record.error(format!("the overloaded types of `{}` are not numbered in order", record.name()))
}
