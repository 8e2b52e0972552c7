//! The full and polymorphic names that each record gives.

use std::cell::OnceCell;
use std::rc::Rc;

use tdlab_records::{Database, Record, RecordId};
use tdlab_source::{Diagnostic, IndexMap};

use super::types::ParameterType;
use super::{flag, optional_string};
use crate::catalog::{Builtin, Catalog, Macro, Schema};

pub fn collect(database: &Database, catalog: &mut Catalog) {
    let instances =
        |class| database.class(class).map(|class| class.instances_in_definition_order()).unwrap_or_default();
    let families = instances("Intrinsic");
    // CDE's header repeats a few of MVE's functions, and gives those no bare names either.
    let has_bare_names = !families.iter().any(|&record| is_cde(record))
        || families.iter().any(|&record| !is_cde(record) && flag(record, "headerOnly") == Ok(false));
    let mut parameters = IndexMap::default();
    for record in families {
        if let Err(problem) = add_family(record, is_cde(record) || !has_bare_names, &mut parameters, catalog) {
            catalog.problems.push(problem);
        }
    }
    for record in instances("FunctionMacro") {
        match read_macro(record) {
            Ok(found) => drop(catalog.macros.insert(record.name().into_owned(), found)),
            Err(problem) => catalog.problems.push(problem),
        }
    }
}

fn is_cde(record: Record) -> bool {
    record.get("builtinExtension").and_then(|value| value.as_bytes()) == Some(b"cde")
}

fn add_family(
    record: Record,
    needs_prefix: bool,
    parameters: &mut IndexMap<RecordId, Rc<ParameterType>>,
    catalog: &mut Catalog,
) -> Result<(), Diagnostic> {
    let base = if record.is("NameOverride") { record.string("basename")? } else { record.name() };
    let letter = optional_string(record, "overrideKindLetter")?;
    let rule = record.record("pnt")?;
    let (suffixes, extra) = (rule.int("NumTypeSuffixesToDiscard")?, optional_string(rule, "ExtraSuffixToDiscard")?);
    let is_polymorphic_only = flag(record, "polymorphicOnly")?;
    for entry in record.records("params")? {
        if !parameters.contains_key(&entry.id()) {
            parameters.insert(entry.id(), ParameterType::read(entry, record)?);
        }
        let parameter = Rc::clone(&parameters[&entry.id()]);
        let name = match parameter.number {
            Some(number) => format!("{base}_{}{}", letter.as_deref().unwrap_or(number.kind()), number.bits()),
            None => base.to_string(),
        };
        catalog.add(Builtin {
            polymorphic_name: polymorphic_name(&name, suffixes.max(0) as usize, extra.as_deref()),
            name,
            is_polymorphic_only,
            needs_prefix,
            record: record.id(),
            schema: Schema::Arm { parameter },
            signature: OnceCell::new(),
        });
    }
    Ok(())
}

fn polymorphic_name(full_name: &str, suffixes: usize, extra: Option<&str>) -> Option<String> {
    let mut parts: Vec<&str> = full_name.split('_').collect();
    parts.truncate(parts.len().saturating_sub(suffixes));
    if let Some(at) = parts.iter().rposition(|&part| Some(part) == extra) {
        parts.remove(at);
    }
    Some(parts.join("_")).filter(|name| name != full_name && !name.is_empty())
}

fn read_macro(record: Record) -> Result<Macro, Diagnostic> {
    let parameters = record.require("params", "a list of strings", |value| {
        value.as_list()?.iter().map(|name| Some(name.as_str()?.into_owned())).collect()
    })?;
    Ok(Macro { parameters, definition: record.string("definition")?.into_owned(), record: record.id() })
}
