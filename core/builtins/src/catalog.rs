//! The builtins of a description, by the names that C calls them.

use std::cell::OnceCell;
use std::rc::Rc;

use tdlab_intrinsics::Decoder;
use tdlab_records::{Database, RecordId};
use tdlab_source::{Diagnostic, IndexMap, nearest};

use crate::signature::Signature;
use crate::target::Target;
use crate::{arm, tied};

/// Every name in Arm's schema exists with this in front.
pub const ARM_PREFIX: &str = "__arm_";

/// It holds record ids, so it suits only the database that it was made from.
#[derive(Default)]
pub struct Catalog {
    pub(crate) is_arm: bool,
    pub(crate) builtins: Vec<Builtin>,
    /// Indices into `builtins`, by name without [`ARM_PREFIX`].
    names: IndexMap<String, Vec<usize>>,
    /// By name without [`ARM_PREFIX`].
    pub(crate) macros: IndexMap<String, Macro>,
    /// Why a record gives no builtin.
    pub(crate) problems: Vec<Diagnostic>,
}

pub(crate) struct Builtin {
    pub name: String,
    pub polymorphic_name: Option<String>,
    /// `name` cannot be called.
    pub is_polymorphic_only: bool,
    /// Its names exist only with [`ARM_PREFIX`].
    pub needs_prefix: bool,
    pub record: RecordId,
    pub schema: Schema,
    /// Few of a description's builtins are ever called.
    pub signature: OnceCell<Result<Signature, Diagnostic>>,
}

pub(crate) enum Schema {
    /// For one entry of the record's `params`.
    Arm { parameter: Rc<arm::ParameterType> },
    /// With the intrinsic's `TargetPrefix`, which is empty for a builtin of every target.
    Tied { target: String, decoder: Rc<Decoder> },
}

#[derive(Debug)]
pub(crate) struct Macro {
    pub parameters: Vec<String>,
    pub definition: String,
    pub record: RecordId,
}

impl Catalog {
    pub fn new(database: &Database) -> Catalog {
        let mut catalog = Catalog { is_arm: arm::is_arm_schema(database), ..Catalog::default() };
        if catalog.is_arm {
            arm::collect(database, &mut catalog)
        } else {
            tied::collect(database, &mut catalog)
        }
        catalog
    }

    pub(crate) fn add(&mut self, builtin: Builtin) {
        let full_name = (!builtin.is_polymorphic_only).then_some(&builtin.name);
        for name in full_name.into_iter().chain(&builtin.polymorphic_name) {
            self.names.entry(name.clone()).or_default().push(self.builtins.len());
        }
        self.builtins.push(builtin);
    }

    pub(crate) fn named(&self, name: &str) -> impl Iterator<Item = &Builtin> {
        let stem = name.strip_prefix(ARM_PREFIX).filter(|_| self.is_arm);
        let indices = self.names.get(stem.unwrap_or(name)).into_iter().flatten();
        indices.map(|&index| &self.builtins[index]).filter(move |builtin| stem.is_some() || !builtin.needs_prefix)
    }

    pub(crate) fn macro_named(&self, name: &str) -> Option<&Macro> {
        self.macros.get(name.strip_prefix(ARM_PREFIX)?)
    }

    /// A name that exists and is close to `name`.
    pub(crate) fn similar(&self, name: &str) -> Option<String> {
        let stem = name.strip_prefix(ARM_PREFIX).filter(|_| self.is_arm).unwrap_or(name);
        let names = || self.names.keys().chain(self.macros.keys());
        let similar = names().find(|&other| other == stem).cloned();
        let similar = similar.or_else(|| nearest(stem.as_bytes(), names().map(String::as_bytes)))?;
        let has_prefix = stem != name || self.named(&similar).next().is_none();
        Some(if has_prefix { format!("{ARM_PREFIX}{similar}") } else { similar }).filter(|similar| similar != name)
    }
}

impl Builtin {
    pub fn signature(&self, database: &Database) -> Result<&Signature, Diagnostic> {
        let record = database.record_by_id(self.record);
        let read = || match &self.schema {
            Schema::Arm { parameter } => arm::signature(record, parameter),
            Schema::Tied { decoder, .. } => tied::signature(record, decoder),
        };
        self.signature.get_or_init(read).as_ref().map_err(Diagnostic::clone)
    }

    pub fn target(&self) -> Target {
        self.target_prefix().map_or(Target::Arm, Target::of_prefix)
    }

    pub fn target_prefix(&self) -> Option<&str> {
        if let Schema::Tied { target, .. } = &self.schema { Some(target) } else { None }
    }
}

pub(crate) fn wrong_count(name: &str, wanted: usize, given: usize) -> String {
    format!("`{name}` takes {wanted} argument{}, not {given}", if wanted == 1 { "" } else { "s" })
}
