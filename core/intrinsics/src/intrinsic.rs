//! One intrinsic, and its instances.

use tdlab_ir::{FunctionType, Type};
use tdlab_records::{Database, Record};
use tdlab_source::{Diagnostic, Span};

use crate::mangle::Mangled;
use crate::matching::Bindings;
use crate::pattern::Pointers;
use crate::schema::Schema;
use crate::signature::Signature;
use crate::wording::{brief, count, range};

/// What a record of class `Intrinsic` says. It borrows nothing from the records.
#[derive(Debug, Clone)]
pub struct Intrinsic {
    /// The name in IR, without suffixes.
    pub name: String,
    pub record_name: String,
    pub span: Span,
    pub(crate) signature: Signature,
    /// In order of parameter.
    pub(crate) immediates: Vec<Immediate>,
}

/// A parameter that must be a literal.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Immediate {
    pub parameter: usize,
    /// The first value, and the one after the last.
    pub range: Option<(i64, i64)>,
}

/// An intrinsic with its overloaded types chosen.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Instance {
    pub name: String,
    pub ty: FunctionType,
}

impl Instance {
    pub fn declaration(&self) -> String {
        self.ty.declaration(&self.name)
    }
}

/// Reads many intrinsics of one database, without finding out its schema again for each.
pub struct Decoder(Schema);

impl Decoder {
    pub fn new(database: &Database) -> Decoder {
        Decoder(Schema::of(database))
    }

    pub fn decode(&self, record: Record) -> Result<Intrinsic, Diagnostic> {
        Intrinsic::decode(record, &self.0)
    }
}

/// An intrinsic's name in IR, without suffixes.
pub(crate) fn base_name(record: Record) -> Result<String, Diagnostic> {
    let given = record.string("LLVMName")?;
    if !given.is_empty() {
        return Ok(given.into_owned());
    }
    let name = record.name();
    Ok(["llvm.", &name.strip_prefix("int_").unwrap_or(&name).replace('_', ".")].concat())
}

impl Intrinsic {
    pub(crate) fn decode(record: Record, schema: &Schema) -> Result<Intrinsic, Diagnostic> {
        Ok(Intrinsic {
            name: base_name(record)?,
            record_name: record.name().into_owned(),
            span: record.span(),
            signature: schema.signature(record)?,
            immediates: immediates(record)?,
        })
    }

    pub fn overload_count(&self) -> usize {
        self.signature.slots.len()
    }

    /// Whether a parameter, counted from 0, is an `ImmArg`.
    pub fn is_immediate(&self, parameter: usize) -> bool {
        self.immediate(parameter).is_some()
    }

    /// Why the `Range` of an `ImmArg` parameter refuses this integer, as in "is 9, but must be from 0 to 7".
    pub fn range_fault(&self, parameter: usize, value: i128, bits: u32) -> Option<String> {
        let (lower, upper) = self.immediate(parameter)?.range?;
        let wrapped = |value: i128| (value.wrapping_sub(lower.into()) as u128) << 128u32.saturating_sub(bits);
        (wrapped(value) >= wrapped(upper.into())).then(|| format!("is {value}, but must be {}", range((lower, upper))))
    }

    fn immediate(&self, parameter: usize) -> Option<Immediate> {
        let index = self.immediates.binary_search_by_key(&parameter, |immediate| immediate.parameter).ok()?;
        Some(self.immediates[index])
    }

    /// The instance for these overloaded types, with opaque pointers, or why there is none.
    pub fn instantiate(&self, overloads: &[Type]) -> Result<Instance, String> {
        self.instantiate_with(overloads, Pointers::Opaque)
    }

    pub fn instantiate_with(&self, overloads: &[Type], pointers: Pointers) -> Result<Instance, String> {
        let signature = &self.signature;
        if overloads.len() != self.overload_count() {
            let wanted = count(self.overload_count(), "overloaded type");
            return Err(format!("`{}` has {wanted}, not {}", self.name, overloads.len()));
        }
        let bindings = Bindings { signature, types: overloads.iter().map(Some).collect() };
        let type_of = |(place, pattern)| {
            let refuse =
                |found: &Type, fault| format!("{place} {}", bindings.predicate(pattern, found, fault, pointers));
            let ty = bindings.wanted(pattern, pointers).map_err(|fault| refuse(&Type::Void, fault))?;
            bindings.compare(pattern, &ty).map_err(|fault| refuse(&ty, fault)).map(|()| ty.clone())
        };
        let mut results = signature.operands().map(type_of).collect::<Result<Vec<_>, _>>()?;
        let parameters = results.split_off(signature.results.len());
        let result = if results.len() > 1 { Type::structure(results) } else { results.pop().unwrap_or(Type::Void) };
        let ty = FunctionType { result, parameters, is_vararg: signature.is_vararg };
        if let Some(index) = ty.parameters.iter().position(|parameter| *parameter == Type::Void) {
            return Err(format!("parameter {} of `{}` cannot be `void`", index + 1, self.name));
        }
        let name = Mangled::new(&self.name, overloads).map_err(no_suffix)?;
        Ok(Instance { name: if name.takes_number { name.text + ".0" } else { name.text }, ty })
    }
}

pub(crate) fn no_suffix(ty: &Type) -> String {
    format!("LLVM has no suffix for `{}`, so an intrinsic overloaded on it has no name", brief(ty))
}

fn immediates(record: Record) -> Result<Vec<Immediate>, Diagnostic> {
    let properties = record.records("IntrProperties")?;
    let parameter = |property: Record| {
        Ok::<_, Diagnostic>(usize::try_from(property.int("ArgNo")?).ok().and_then(|number| number.checked_sub(1)))
    };
    let of_class = |name| {
        let class = record.database().class(name);
        properties.iter().copied().filter(move |property| class.is_some_and(|class| property.is_a(class)))
    };
    let mut immediates = Vec::new();
    for property in of_class("ImmArg") {
        immediates.extend(parameter(property)?.map(|parameter| Immediate { parameter, range: None }));
    }
    immediates.sort_by_key(|immediate| immediate.parameter);
    immediates.dedup_by_key(|immediate| immediate.parameter);
    for property in of_class("Range") {
        if let Ok(index) = immediates.binary_search_by_key(&parameter(property)?, |known| Some(known.parameter)) {
            immediates[index].range = Some((property.int("Lower")?, property.int("Upper")?));
        }
    }
    Ok(immediates)
}
