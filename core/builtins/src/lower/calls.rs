//! Calls of builtins: their arguments, and where their results go.

use tdlab_ir::Type;
use tdlab_ir::build::{Address, Value};
use tdlab_source::{Diagnostic, Span};

use super::conversions::Typed;
use super::overloads::{cannot_lower, described_here};
use super::{Access, Call, Evaluated, Lowering, Lowers, Object, Offer, Origin, SlotKind, Storage};
use crate::c::tree::{Expression, ExpressionKind};
use crate::catalog::{Builtin, Schema};
use crate::signature::{Parameter, Signature};
use crate::types::{CType, Number};
use crate::{arm, tied};

/// A call whose builtin is known.
struct Site<'s> {
    name: &'s str,
    span: Span,
    builtin: &'s Builtin,
    signature: &'s Signature,
}

impl Lowering<'_, '_, '_> {
    pub(super) fn call(&mut self, name: &str, span: Span, arguments: &[Expression], offer: Offer) -> Lowers<Object> {
        let candidates = self.candidates(name, span)?;
        let (mark, calls, writes) = (self.function.mark(), self.unit.calls.len(), self.overwritten.len());
        let mut values = Vec::new();
        for argument in arguments {
            values.push(self.value(argument)?);
        }
        let (builtin, signature) = self.choose(name, span, &candidates, &values)?;
        let site = Site { name, span, builtin, signature };
        let outer = self.function.origin;
        self.function.origin = Origin { span, call: Some(self.unit.calls.len()), intrinsic: None };
        let mut values = self.convert_arguments(&site, arguments, values)?;
        if signature.is_non_evaluating {
            values.clear();
            self.function.rewind(mark);
            self.function.origin.call = Some(calls);
            self.unit.calls.truncate(calls);
            for (register, value) in self.overwritten.drain(writes..).rev() {
                self.registers[register] = value;
            }
        }
        let object = self.finish_call(&site, values, offer);
        self.function.origin = outer;
        object
    }

    /// Not inlined, like `finish_call`, so that nested calls take little stack.
    #[inline(never)]
    fn convert_arguments(&mut self, site: &Site, arguments: &[Expression], values: Vec<Typed>) -> Lowers<Vec<Value>> {
        let mut converted = Vec::new();
        for ((parameter, argument), value) in site.signature.parameters.iter().zip(arguments).zip(values) {
            let value =
                check_immediate(parameter, argument).and_then(|()| self.convert(value, &parameter.ty, argument));
            converted.push(value.map_err(|error| {
                let record = self.unit.description.records.record_by_id(site.builtin.record);
                let message = format!("in argument {} of `{}`, {}", converted.len() + 1, site.name, error.message);
                Diagnostic { message, ..error }
                    .with_note(record.outermost_span(), described_here(site.builtin, site.signature))
            })?);
        }
        Ok(converted)
    }

    /// The result's type alone decides the evaluation kind: that a slot is on offer says nothing.
    #[inline(never)]
    fn finish_call(&mut self, site: &Site, arguments: Vec<Value>, offer: Offer) -> Lowers<Object> {
        let ty = site.signature.result.clone();
        let slot = matches!(ty, CType::Tuple(..)).then(|| self.slot_for(&ty, offer));
        let value = self.generate(site, arguments)?;
        let (storage, evaluated) = match slot {
            Some((address, evaluated)) => {
                self.fill(&address, &value, site)?;
                (Storage::Memory(address), evaluated)
            }
            None if ty == CType::Void => (Storage::Value(Value::VOID), Evaluated::Void),
            None if value.ty != ty.ir() => return Err(self.wrong_result(site, &value)),
            None => (Storage::Value(value.clone()), Evaluated::Scalar { value: value.without_type().to_string() }),
        };
        let (name, builtin, result) = (site.name.to_owned(), site.builtin.name.clone(), self.spell(&ty));
        self.unit.calls.push(Call { span: site.span, name, builtin, record: site.builtin.record, result, evaluated });
        Ok(Object { ty, storage, access: Access::Result })
    }

    /// The slot on offer, or else a temporary, so that an aggregate always has one.
    fn slot_for(&mut self, result: &CType, offer: Offer) -> (Address, Evaluated) {
        let (address, kind, reason) = match offer {
            Offer::Slot { kind, ty, address } if ty == result => {
                let is_return = kind == SlotKind::Return;
                (address.clone(), kind, if is_return { "the result is returned" } else { "the result initialises it" })
            }
            Offer::Slot { .. } => (self.allocate("tmp", result), SlotKind::Temporary, "the slot has another type"),
            Offer::Nothing(reason) => (self.allocate("tmp", result), SlotKind::Temporary, reason),
        };
        let name = address.pointer.without_type().to_string();
        (address, Evaluated::Aggregate { slot: kind, address: name, reason })
    }

    fn generate(&mut self, site: &Site, arguments: Vec<Value>) -> Lowers<Value> {
        let record = self.unit.description.records.record_by_id(site.builtin.record);
        let (function, intrinsics) = (&mut self.function, &mut self.unit.intrinsics);
        let value = match &site.builtin.schema {
            Schema::Arm { parameter } => {
                arm::generate(record, parameter, site.signature, arguments, function, intrinsics)
            }
            Schema::Tied { .. } => tied::generate(record, arguments, function, intrinsics),
        };
        self.count_instructions(site.span)?;
        value.map_err(|cause| cannot_lower(site.name, site.span, cause))
    }

    /// An intrinsic gives the flat `{ V, V }`, which is not the C type `{ [2 x V] }`: member `i` goes to `val[i]`.
    fn fill(&mut self, slot: &Address, value: &Value, site: &Site) -> Lowers<()> {
        match site.signature.result {
            ref ty if value.ty == ty.ir() => self.build(|function| function.store(value, slot)).map(drop),
            CType::Tuple(vector, count) if value.ty == Type::structure(vec![vector.ir(); count as usize]) => (0..count)
                .try_for_each(|index| {
                    let member = self.build(|function| function.extract_value(value, &[index]))?;
                    self.store_member(&member, slot, index)
                }),
            _ => Err(self.wrong_result(site, value)),
        }
    }

    fn wrong_result(&self, site: &Site, value: &Value) -> Diagnostic {
        let record = self.unit.description.records.record_by_id(site.builtin.record);
        let result = &site.signature.result;
        let message =
            format!("its code gives `{}`, but its result `{}` is `{}`", value.ty, self.spell(result), result.ir());
        cannot_lower(site.name, site.span, record.error(message))
    }
}

/// The value is converted to the parameter's type first, and checked afterwards.
fn check_immediate(parameter: &Parameter, argument: &Expression) -> Lowers<()> {
    let Some(immediate) = parameter.immediate else { return Ok(()) };
    let found = match (&argument.kind, &parameter.ty) {
        (ExpressionKind::Integer(integer), &CType::Number(Number::Int(ty))) => match ty.wrap(integer.number) {
            number if immediate.allows(number, ty) => return Ok(()),
            number if number == integer.number => format!("not {number}"),
            number => format!("and {} becomes {number}", integer.number),
        },
        (ExpressionKind::Integer(_) | ExpressionKind::Float(..), CType::Number(Number::Float(_))) => return Ok(()),
        (ExpressionKind::Name(_), _) => "and a variable is no constant, even if it is `const`".to_owned(),
        _ => "and this is no integer constant expression".to_owned(),
    };
    Err(Diagnostic::error(argument.span, format!("the value must be {immediate}, {found}")))
}
