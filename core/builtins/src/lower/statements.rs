//! Functions, declarations and initialisers.

use tdlab_ir::build::{Address, Function, Operand, Value};
use tdlab_source::{Diagnostic, IndexMap, Span};

use super::{Access, Lowering, Lowers, Object, Offer, Origin, SlotKind, Storage, Unit};
use crate::c::tree::{self, Expression, Initialiser, Statement, Variable};
use crate::types::{CType, Vector};

/// `None` if the function has errors, which are reported. A bad statement does not stop the next from being checked.
pub fn lower_function(unit: &mut Unit, parsed: &tree::Function) -> Option<Function<Origin>> {
    let (reported_before, calls_before) = (unit.diagnostics.len(), unit.calls.len());
    let mut lowering = Lowering {
        target: unit.target,
        unit,
        function: Function::new(parsed.name, parsed.result.ir(), at(parsed.span)),
        counted: 0,
        variables: IndexMap::default(),
        registers: Vec::new(),
        overwritten: Vec::new(),
    };
    if let Err(error) = lowering.body(parsed) {
        lowering.unit.report(error);
    }
    let Lowering { unit, function, .. } = lowering;
    if !(unit.is_exhausted() || unit.diagnostics[reported_before..].iter().any(Diagnostic::is_error)) {
        return Some(function);
    }
    unit.calls.truncate(calls_before);
    None
}

fn at(span: Span) -> Origin {
    Origin { span, call: None, intrinsic: None }
}

impl<'c> Lowering<'_, '_, 'c> {
    fn body(&mut self, parsed: &tree::Function<'c>) -> Lowers<()> {
        let add = |parameter: &Variable| self.function.add_parameter(parameter.name, parameter.ty.ty.ir());
        let values: Vec<_> = parsed.parameters.iter().map(add).collect();
        for (parameter, value) in parsed.parameters.iter().zip(values) {
            let object = self.declare(parameter, &format!("{}.addr", parameter.name), parsed);
            self.write(&object, value)?;
        }
        let mut has_returned = false;
        for statement in &parsed.statements {
            if has_returned {
                return Err(Diagnostic::error(statement.span(), "this follows `return`, which must come last"));
            }
            has_returned = matches!(statement, Statement::Return(..));
            self.function.origin = at(statement.span());
            if let Err(error) = self.statement(statement, parsed) {
                self.unit.report(error);
            }
            if self.unit.is_exhausted() {
                return Ok(());
            }
            self.count_instructions(statement.span())?;
        }
        let end = parsed.end.clone()?;
        self.function.origin = at(end);
        if has_returned { Ok(()) } else { self.ret(None, &parsed.result, end) }
    }

    fn statement(&mut self, statement: &Statement<'c>, parsed: &tree::Function) -> Lowers<()> {
        match statement {
            Statement::Evaluate(expression) => self.discard(expression),
            Statement::Return(value, span) => self.ret(value.as_ref(), &parsed.result, *span),
            Statement::Declare(variable, initialiser) => {
                let object = self.declare(variable, variable.name, parsed);
                initialiser.as_ref().map_or(Ok(()), |initialiser| self.initialise(&object, initialiser))
            }
        }
    }

    fn declare(&mut self, variable: &Variable<'c>, slot_name: &str, parsed: &tree::Function) -> Object {
        let ty = variable.ty.ty.clone();
        let storage = if matches!(ty, CType::Tuple(..)) || parsed.addressed.contains(variable.name) {
            Storage::Memory(self.allocate(slot_name, &ty))
        } else {
            self.registers.push(Value { ty: ty.ir(), operand: Operand::Undef });
            Storage::Register(self.registers.len() - 1)
        };
        let object = Object { ty, storage, access: Access::of_lvalue(variable.ty.is_const) };
        self.variables.insert(variable.name, object.clone());
        object
    }

    fn ret(&mut self, expression: Option<&Expression>, ty: &CType, span: Span) -> Lowers<()> {
        let value = match (expression, ty) {
            (None, CType::Void) => Value::VOID,
            (None, _) => {
                return Err(Diagnostic::error(
                    span,
                    format!("the function must return a value of `{}`", self.spell(ty)),
                ));
            }
            (Some(expression), CType::Tuple(..)) => {
                let slot = self.allocate("retval", ty);
                self.evaluate_into(expression, SlotKind::Return, ty, &slot)?;
                self.build(|function| function.load(ty.ir(), &slot))?
            }
            (Some(expression), _) => self.value_as(expression, ty)?,
        };
        self.build(|function| function.ret(&value)).map(drop)
    }

    /// Offers a slot, and copies into it if the aggregate ends up elsewhere.
    fn evaluate_into(&mut self, expression: &Expression, kind: SlotKind, ty: &CType, address: &Address) -> Lowers<()> {
        let object = self.evaluate(expression, Offer::Slot { kind, ty, address })?;
        if matches!(&object.storage, Storage::Memory(place) if place == address && object.ty == *ty) {
            return Ok(());
        }
        let value = self.read(&object)?;
        let value = self.convert(value, ty, expression)?;
        self.build(|function| function.store(&value, address)).map(drop)
    }

    fn initialise(&mut self, object: &Object, initialiser: &Initialiser) -> Lowers<()> {
        match (&object.ty, &object.storage, initialiser) {
            (CType::Tuple(..), Storage::Memory(slot), Initialiser::Single(expression)) => {
                self.evaluate_into(expression, SlotKind::Variable, &object.ty, slot)
            }
            (&CType::Tuple(vector, count), Storage::Memory(slot), Initialiser::Braces(parts, _)) => {
                self.initialise_tuple(slot, vector, count, parts)
            }
            _ => {
                let value = self.initial_value(&object.ty, initialiser)?;
                self.write(object, value)
            }
        }
    }

    /// The braces around `val` may be left out, and vectors that are not given are zero.
    fn initialise_tuple(&mut self, slot: &Address, vector: Vector, count: u32, parts: &[Initialiser]) -> Lowers<()> {
        let is_zero = |part: &Expression| part.as_integer().is_some_and(|integer| integer.number == 0);
        let parts = match parts {
            [Initialiser::Braces(inner, _), rest @ ..] => at_most(0, rest).map(|()| &inner[..])?,
            parts => parts,
        };
        let parts = if matches!(parts, [Initialiser::Single(only)] if is_zero(only)) { &[] } else { parts };
        at_most(count, parts)?;
        for index in 0..count {
            let value = match parts.get(index as usize) {
                Some(part) => self.initial_value(&CType::Vector(vector), part)?,
                None => Value::zero(vector.ir()),
            };
            self.store_member(&value, slot, index)?;
        }
        Ok(())
    }

    /// Writes `val[index]` of the tuple in `slot`.
    pub(super) fn store_member(&mut self, vector: &Value, slot: &Address, index: u32) -> Lowers<()> {
        let pointer =
            self.build(|function| function.offset(&vector.ty, &slot.pointer, &Value::int(32, index.into())))?;
        self.build(|function| function.store(vector, &Address { pointer, align: slot.align })).map(drop)
    }

    fn initial_value(&mut self, ty: &CType, initialiser: &Initialiser) -> Lowers<Value> {
        let parts = match initialiser {
            Initialiser::Single(expression) => return self.value_as(expression, ty),
            Initialiser::Braces(parts, _) => parts,
        };
        let mut value = Value::zero(ty.ir());
        let CType::Vector(vector) = ty else {
            at_most(1, parts)?;
            return parts.first().map_or(Ok(value), |only| self.initial_value(ty, only));
        };
        at_most(vector.count, parts)?;
        for (index, part) in (0..).zip(parts) {
            let lane = self.initial_value(&CType::Number(vector.lane), part)?;
            value = self.build(|function| function.insert_element(&value, &lane, &Value::int(32, index)))?;
        }
        Ok(value)
    }
}

fn at_most(count: u32, parts: &[Initialiser]) -> Lowers<()> {
    let excess = parts.get(count as usize).map(Initialiser::span);
    excess.map_or(Ok(()), |span| Err(Diagnostic::error(span, "there is nothing left for this to initialise")))
}
