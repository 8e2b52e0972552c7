//! Checks of the definitions themselves.

use std::cell::LazyCell;

use tdlab_ir::Type;
use tdlab_records::{Database, Record};
use tdlab_source::{Diagnostic, Severity, limits};

use crate::catalog::{Entry, Intrinsics, intrinsic_records};
use crate::intrinsic::Intrinsic;
use crate::mangle::reads_as_type;
use crate::pattern::{Derivation, Kind, Pattern, Pointers};
use crate::schema::Schema;
use crate::signature::{Place, Signature};
use crate::wording::count;

/// The faults that some definitions have by themselves, as warnings. It needs no catalog, so it can run on every edit.
pub fn lint_definitions(database: &Database, is_wanted: impl Fn(Record) -> bool) -> Vec<Diagnostic> {
    let mut records = intrinsic_records(database).unwrap_or_default();
    records.retain(|&record| is_wanted(record));
    let (schema, mut problems) = (LazyCell::new(|| Schema::of(database)), Vec::new());
    for record in records {
        match Intrinsic::decode(record, &schema) {
            Ok(intrinsic) => {
                check_prefixes(&intrinsic.name, record, &mut problems);
                check_signature(&intrinsic, record, &mut problems);
            }
            Err(error) => problems.push(error),
        }
    }
    let faults = problems.into_iter().filter(Diagnostic::is_error).take(limits::DIAGNOSTICS);
    faults.map(|fault| Diagnostic { severity: Severity::Warning, ..fault }).collect()
}

impl<'a> Intrinsics<'a> {
    /// Every fault in the definitions, in their order.
    pub fn check_definitions(self) -> Vec<Diagnostic> {
        let mut entries: Vec<&Entry> = self.catalog.entries.iter().collect();
        entries.sort_unstable_by_key(|entry| entry.record.index());
        let mut problems = self.catalog.nameless.clone();
        for entry in entries {
            let record = self.record(entry);
            check_prefixes(&entry.name, record, &mut problems);
            self.check_clashes(entry, record, &mut problems);
            match self.decode(entry) {
                Ok(intrinsic) => check_signature(intrinsic, record, &mut problems),
                Err(error) => problems.push(error.clone()),
            }
        }
        if problems.len() > limits::DIAGNOSTICS {
            let rest = problems.split_off(limits::DIAGNOSTICS);
            let severity = if rest.iter().any(Diagnostic::is_error) { Severity::Error } else { Severity::Warning };
            problems.push(Diagnostic::new(
                severity,
                rest[0].span,
                format!("{} not shown", count(rest.len(), "more problem")),
            ));
        }
        problems
    }

    fn check_clashes(self, entry: &'a Entry, record: Record, problems: &mut Vec<Diagnostic>) {
        let (name, record_name) = (&entry.name, record.name());
        if let Some(first) = self.entry(name).filter(|first| first.record != entry.record) {
            let first = self.record(first);
            let error = record.error(format!("`{record_name}` is named `{name}`, and so is `{}`", first.name()));
            problems.push(error.with_note(first.span(), "the first is defined here"));
        }
        for stem in self.stems(name).filter_map(|stem| self.decode(stem).ok()) {
            let component = name[stem.name.len() + 1..].split('.').next().unwrap_or_default();
            if stem.overload_count() > 0 && reads_as_type(component) {
                let error = record.error(format!(
                    "`{name}` could be an instance of the overloaded `{}`, because `{component}` reads as a type",
                    stem.name
                ));
                problems.push(error.with_note(stem.span, "the overloaded intrinsic is defined here"));
            }
        }
    }
}

fn check_prefixes(name: &str, record: Record, problems: &mut Vec<Diagnostic>) {
    let record_name = record.name();
    if !record_name.starts_with("int_") {
        problems.push(record.error(format!("`{record_name}` is an intrinsic, so its name must start with `int_`")));
    }
    match record.string("TargetPrefix") {
        Ok(target) => {
            let prefix = if target.is_empty() { "llvm.".to_owned() } else { format!("llvm.{target}.") };
            if !name.starts_with(&prefix) {
                let because = if target.is_empty() { "" } else { ", because of its `TargetPrefix`" };
                problems.push(record.error(format!("the name `{name}` must start with `{prefix}`{because}")));
            }
        }
        Err(error) => problems.push(error),
    }
}

fn check_signature(intrinsic: &Intrinsic, record: Record, problems: &mut Vec<Diagnostic>) {
    let (signature, name) = (&intrinsic.signature, &intrinsic.record_name);
    for (place, pattern) in signature.operands() {
        let faults = pattern.layers().filter_map(|layer| fault_of(signature, place, layer));
        problems.extend(faults.map(|fault| record.error(format!("{place} of `{name}` {fault}"))));
    }
    for immediate in &intrinsic.immediates {
        if let Some(pattern) = signature.parameters.get(immediate.parameter)
            && !may_be_literal(signature, pattern)
        {
            problems.push(record.error(format!(
                "{} of `{name}` is an `ImmArg`, but is {}; only a scalar integer or float can be one, so no call is valid",
                Place::Parameter(immediate.parameter),
                signature.meaning(pattern)
            )));
        }
    }
    let list = |field| record.records(field).unwrap_or_default();
    let (results, parameters) = (list("RetTypes"), list("ParamTypes"));
    let fixed_parameters = parameters.len().saturating_sub(signature.is_vararg.into());
    for property in list("IntrProperties") {
        let faults = property_faults(property, !results.is_empty(), fixed_parameters);
        problems.extend(faults.map(|fault| {
            let class = property.parents().last().map(|class| class.name()).unwrap_or_default();
            record.error(format!("the `{class}` of `{name}` {fault}"))
        }));
    }
    let has_no_code =
        |ty: &&Record| ty.get("Sig").and_then(|codes| codes.as_list()).is_some_and(|codes| codes.is_empty());
    if let Some(ty) = results.iter().chain(&parameters).find(has_no_code) {
        let message = format!(
            "`{}` has no `IIT_*` code, so LLVM leaves it out, and sees `{name}` as `{}`",
            ty.name(),
            intrinsic.summary()
        );
        problems.push(Diagnostic { severity: Severity::Warning, ..record.error(message) });
    }
}

fn fault_of(signature: &Signature, place: Place, layer: &Pattern) -> Option<String> {
    let (slot, how) = match *layer {
        Pattern::Vararg if matches!(place, Place::Parameter(_)) => {
            return Some(
                "is `llvm_vararg_ty` or `llvm_void_ty`, which mean `...` and can only be the last parameter".into(),
            );
        }
        Pattern::Vararg => {
            return Some(
                "is `llvm_void_ty`, which means `...`, so nothing matches it; for no result write `[]`".into(),
            );
        }
        Pattern::Any { slot, .. } if signature.slots[slot].is_pointee => {
            return Some(format!(
                "is overloaded on what it points to, which cannot work with opaque pointers: {}; overload an operand \
                 that has the type itself, and make the pointee an `LLVMMatchType` of that",
                signature.hidden_pointee(slot)
            ));
        }
        Pattern::Derived { slot, how } => (slot, how),
        Pattern::PointerVector { slot, .. } => (slot, Derivation::Element),
        _ => return None,
    };
    let kind = signature.slots[slot].kind;
    let never_suits = match how {
        Derivation::Same => false,
        Derivation::Fraction(0) => true,
        Derivation::Extended => matches!(kind, Kind::Float | Kind::Pointer),
        _ => kind == Kind::Pointer,
    };
    never_suits.then(|| {
        let (meaning, binder) = (signature.meaning(layer), signature.binder(slot));
        format!("is {meaning}, which never exists: that needs {}, and {binder} is {}", how.need(), kind.meaning())
    })
}

fn may_be_literal(signature: &Signature, pattern: &Pattern) -> bool {
    let is_scalar = |ty: &Type| ty.scalar_bits().is_some();
    let samples = |slot: usize| signature.slots[slot].kind.samples(Pointers::Opaque);
    match *pattern {
        Pattern::Fixed(ref ty) => is_scalar(ty),
        Pattern::Any { slot, .. } => samples(slot).iter().any(is_scalar),
        Pattern::Derived { slot, how } => samples(slot).iter().filter_map(|ty| how.apply(ty)).any(|ty| is_scalar(&ty)),
        Pattern::SameWidth { slot, ref element } => {
            signature.slots[slot].kind != Kind::Vector && may_be_literal(signature, element)
        }
        Pattern::PointerVector { .. } | Pattern::Pointer { .. } | Pattern::Vararg => false,
    }
}

fn property_faults(property: Record, has_result: bool, parameters: usize) -> impl Iterator<Item = String> {
    let number = |field| property.get(field).and_then(|value| value.as_int());
    let misplaced = match number("ArgNo") {
        Some(0) if !has_result => Some("is on the result, but there is none".to_owned()),
        // -1 was once the function itself.
        Some(index) if !(-1..=parameters as i64).contains(&index) => Some(format!(
            "is on `ArgIndex<{}>`, which counts from 0, but the intrinsic has {}",
            index.wrapping_sub(1),
            count(parameters, "parameter")
        )),
        _ => None,
    };
    let empty = number("Lower").filter(|&lower| Some(lower) == number("Upper") && property.is("Range"));
    misplaced
        .into_iter()
        .chain(empty.map(|bound| format!("holds no value: it starts at {bound} and ends before {bound}")))
}
