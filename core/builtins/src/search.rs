//! Finds builtins by name, and writes C that calls one.

use std::fmt::Write;

use tdlab_records::{Database, RecordId};
use tdlab_source::IndexSet;

use crate::catalog::{ARM_PREFIX, Builtin, Catalog};
use crate::signature::{Parameter, Passing, Signature};
use crate::target::{PREDICATE_NAME, Target};
use crate::types::{CType, Number};

#[derive(Debug)]
pub struct Listed {
    pub name: String,
    pub polymorphic_name: Option<String>,
    pub record: RecordId,
    /// A prototype or a `#define`, or else why the builtin cannot be called.
    pub declaration: Result<String, String>,
    /// What each immediate must be.
    pub immediates: Vec<String>,
    /// A function that calls it.
    pub example: Option<String>,
}

impl Catalog {
    /// How many builtins and macros have each word of `query` in their name or their record's, and the first `most`
    /// of them. Those called exactly `query` come first, and the rest by name.
    pub fn search(&self, database: &Database, query: &str, most: usize) -> (usize, Vec<Listed>) {
        let query = query.trim().to_ascii_lowercase();
        let query = if self.is_arm { query.replace(ARM_PREFIX, "") } else { query };
        let rank = |name: &str, alias: Option<&str>, record| {
            let record = database.record_by_id(record);
            let record_name = if record.is_anonymous() { "".into() } else { record.name() };
            let text = format!("{name} {} {record_name}", alias.unwrap_or_default()).to_ascii_lowercase();
            let is_exact = name == query || alias == Some(&query);
            query.split_whitespace().all(|word| text.contains(word)).then_some(!is_exact)
        };
        let builtins = self.builtins.iter().map(|found| (&found.name, found.polymorphic_name.as_deref(), found.record));
        let macros = self.macros.iter().map(|(name, found)| (name, None, found.record));
        let mut matches: Vec<_> = (builtins.chain(macros).enumerate())
            .filter_map(|(index, (name, alias, record))| Some((rank(name, alias, record)?, name, index)))
            .collect();
        matches.sort_unstable();
        let list = |&(_, _, index): &(_, _, usize)| match self.builtins.get(index) {
            Some(builtin) => list_builtin(builtin, database),
            None => self.list_macro(index - self.builtins.len()),
        };
        (matches.len(), matches.iter().take(most).map(list).collect())
    }

    fn list_macro(&self, index: usize) -> Listed {
        let (name, found) = (format!("{ARM_PREFIX}{}", self.macros.keys()[index]), &self.macros[index]);
        let declaration = Ok(format!("#define {name}({}) {}", found.parameters.join(", "), found.definition));
        Listed {
            name,
            polymorphic_name: None,
            record: found.record,
            declaration,
            immediates: Vec::new(),
            example: None,
        }
    }
}

fn list_builtin(builtin: &Builtin, database: &Database) -> Listed {
    let in_c = |name: &String| format!("{}{name}", if builtin.needs_prefix { ARM_PREFIX } else { "" });
    let (name, polymorphic_name) = (in_c(&builtin.name), builtin.polymorphic_name.as_ref().map(in_c));
    let callable = polymorphic_name.as_ref().filter(|_| builtin.is_polymorphic_only).unwrap_or(&name);
    let (signature, target) = (builtin.signature(database), builtin.target());
    let parameters = signature.iter().flat_map(|signature| signature.parameters.iter().enumerate());
    let immediates = parameters.filter_map(|(index, parameter)| {
        Some(format!("{} is {}", parameter_name(parameter.name.as_deref(), index), parameter.immediate?))
    });
    Listed {
        immediates: immediates.collect(),
        example: signature.as_ref().ok().and_then(|signature| example(&builtin.name, callable, signature, target)),
        declaration: signature.map(|signature| prototype(callable, signature, target)).map_err(|error| error.message),
        record: builtin.record,
        name,
        polymorphic_name,
    }
}

fn parameter_name(name: Option<&str>, index: usize) -> String {
    name.map_or_else(|| format!("a{index}"), str::to_owned)
}

fn declare(ty: String, name: &str) -> String {
    format!("{ty}{}{name}", if ty.ends_with('*') { "" } else { " " })
}

/// The head of a function, with or without the parameters that are immediates.
fn head(name: &str, signature: &Signature, mut spell: impl FnMut(&CType) -> String, has_immediates: bool) -> String {
    let mut spell = |ty, is_predicate| if is_predicate { PREDICATE_NAME.to_owned() } else { spell(ty) };
    let result = spell(&signature.result, signature.gives_predicate);
    let parameters: Vec<_> = (signature.parameters.iter().enumerate())
        .filter(|(_, parameter)| has_immediates || parameter.immediate.is_none())
        .map(|(index, parameter)| {
            let ty = spell(&parameter.ty, matches!(parameter.passing, Passing::Predicate(_)));
            declare(ty, &parameter_name(parameter.name.as_deref(), index))
        })
        .collect();
    format!(
        "{}({})",
        declare(result, name),
        if parameters.is_empty() { "void".to_owned() } else { parameters.join(", ") }
    )
}

pub fn prototype(name: &str, signature: &Signature, target: Target) -> String {
    head(name, signature, |ty| target.spell(ty), true)
}

/// `None` if the subset cannot write one of the types.
fn example(label: &str, callable: &str, signature: &Signature, target: Target) -> Option<String> {
    let (mut typedefs, mut can_write) = (IndexSet::default(), true);
    let spell = |ty: &CType| match (ty, target.spell(ty)) {
        (CType::Vector(vector), name) if name.starts_with('<') => {
            let (lane, bytes) = (target.spell(&CType::Number(vector.lane)), vector.bits() / 8);
            let name = format!("v{}_{}", vector.count, lane.trim_start_matches('_').trim_end_matches("_t"));
            typedefs.insert(format!("typedef {lane} {name} __attribute__((vector_size({bytes})));\n"));
            can_write &= bytes.is_power_of_two();
            name
        }
        (_, name) if name == "_Bool" => "int".to_owned(),
        (_, name) => {
            can_write &= !name.contains('<');
            name
        }
    };
    let head = head(&format!("try_{}", label.trim_start_matches('_')), signature, spell, false);
    let argument = |(index, parameter): (usize, &Parameter)| match (parameter.immediate, &parameter.ty) {
        (Some(immediate), &CType::Number(Number::Int(int))) => immediate.example(int).to_string(),
        (Some(_), _) => "1".to_owned(),
        (None, _) => parameter_name(parameter.name.as_deref(), index),
    };
    let arguments: Vec<_> = signature.parameters.iter().enumerate().map(argument).collect();
    let mut text: String = typedefs.into_iter().collect();
    let keyword = if signature.result == CType::Void { "" } else { "return " };
    let _ = writeln!(text, "{head} {{\n  {keyword}{callable}({});\n}}", arguments.join(", "));
    can_write.then_some(text)
}
