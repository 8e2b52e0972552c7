//! Expressions other than calls, and reading and writing what they denote.

use tdlab_ir::build::{Address, Binary, Value};
use tdlab_source::{Diagnostic, Span, limits, nearest};

use super::conversions::Typed;
use super::{Access, Lowering, Lowers, Object, Offer, Storage};
use crate::c::tree::{Expression, ExpressionKind as Kind};
use crate::types::{CType, Number};

impl Lowering<'_, '_, '_> {
    pub(super) fn evaluate(&mut self, expression: &Expression, offer: Offer) -> Lowers<Object> {
        let span = expression.span;
        match &expression.kind {
            Kind::Integer(integer) => {
                Ok(Object::result(CType::int(integer.ty), Value::int(integer.ty.bits, integer.number)))
            }
            &Kind::Float(float, number) => {
                Ok(Object::result(CType::Number(Number::Float(float)), Value::float(float, number)))
            }
            Kind::Name(name) => self.variables.get(name).cloned().ok_or_else(|| self.unknown_variable(name, span)),
            Kind::Call { name, name_span, arguments } => self.call(name, *name_span, arguments, offer),
            Kind::Assign(target, value) => self.assign(target, value),
            Kind::Offset { left, right, is_backwards } => self.offset(left, right, *is_backwards, span),
            Kind::Index(base, index) => self.index(base, index),
            Kind::Member(tuple, name) => self.member(tuple, name, span),
            Kind::Dereference(pointer) => self.value(pointer).and_then(|pointer| self.dereference(pointer, span)),
            Kind::AddressOf(operand) => self.address_of(operand),
            Kind::Cast(CType::Void, operand) => {
                self.discard(operand).map(|()| Object::result(CType::Void, Value::VOID))
            }
            Kind::Cast(ty, operand) => self.cast(operand, ty).map(|value| Object::result(ty.clone(), value)),
        }
    }

    pub(super) fn discard(&mut self, expression: &Expression) -> Lowers<()> {
        self.evaluate(expression, Offer::Nothing("the result is discarded")).map(drop)
    }

    pub(super) fn value(&mut self, expression: &Expression) -> Lowers<Typed> {
        let object = self.evaluate(expression, Offer::Nothing("the result is passed on"))?;
        self.read(&object)
    }

    pub(super) fn value_as(&mut self, expression: &Expression, ty: &CType) -> Lowers<Value> {
        let value = self.value(expression)?;
        self.convert(value, ty, expression)
    }

    /// An array decays to a pointer, and a tuple is loaded whole.
    pub(super) fn read(&mut self, object: &Object) -> Lowers<Typed> {
        let value = match (&object.storage, &object.ty) {
            (Storage::Memory(address), &CType::Array(vector, _)) => {
                let ty = CType::Vector(vector).pointer(object.access == Access::Const);
                return Ok(Typed { ty, value: address.pointer.clone() });
            }
            (Storage::Memory(address), ty) => self.build(|function| function.load(ty.ir(), address))?,
            (Storage::Value(value), _) => value.clone(),
            (Storage::Register(index), _) => self.registers[*index].clone(),
            (Storage::Lane { vector, index }, _) => {
                let vector = self.read(vector)?.value;
                self.build(|function| function.extract_element(&vector, index))?
            }
        };
        Ok(Typed { ty: object.ty.clone(), value })
    }

    pub(super) fn write(&mut self, object: &Object, value: Value) -> Lowers<()> {
        match &object.storage {
            Storage::Memory(address) => self.build(|function| function.store(&value, address)).map(drop),
            &Storage::Register(index) => {
                self.overwritten.push((index, std::mem::replace(&mut self.registers[index], value)));
                Ok(())
            }
            Storage::Lane { vector, index } => {
                let old = self.read(vector)?.value;
                let new = self.build(|function| function.insert_element(&old, &value, index))?;
                self.write(vector, new)
            }
            Storage::Value(_) => Err(not_assignable(self.function.origin.span)),
        }
    }

    /// The target is no slot: the value is complete before any of the target changes.
    fn assign(&mut self, target: &Expression, expression: &Expression) -> Lowers<Object> {
        let source = self.evaluate(expression, Offer::Nothing("an assignment offers no slot"))?;
        let value = self.read(&source)?;
        let object = self.evaluate(target, Offer::Nothing("the result is assigned to"))?;
        match (object.access, &object.ty) {
            (Access::Result, _) | (_, CType::Array(..)) => return Err(not_assignable(target.span)),
            (Access::Const, _) => {
                return Err(Diagnostic::error(target.span, "this is `const`, so it cannot be assigned to"));
            }
            (Access::Writable, _) => {}
        }
        let value = self.convert(value, &object.ty, expression)?;
        self.write(&object, value.clone())?;
        Ok(match object.ty {
            CType::Tuple(..) => Object { access: Access::Result, ..object },
            ty => Object::result(ty, value),
        })
    }

    fn offset(&mut self, left: &Expression, right: &Expression, is_backwards: bool, span: Span) -> Lowers<Object> {
        let (mut pointer, mut count) = (self.value(left)?, self.value(right)?);
        if count.ty.pointee().is_some() && !is_backwards {
            std::mem::swap(&mut pointer, &mut count);
        }
        if pointer.ty.pointee().is_none() || !matches!(count.ty, CType::Number(Number::Int(_))) {
            let message = "tdlab lowers `+` and `-` only on integer constants, or to move a pointer by an integer";
            return Err(Diagnostic::error(span, message));
        }
        let mut count = self.as_index(count, span)?;
        if is_backwards {
            count = self.build(|function| function.binary(Binary::Sub, &Value::zero(count.ty.clone()), &count))?;
        }
        let ty = pointer.ty.clone();
        let element = self.dereference(pointer, span)?;
        self.step(&element, &count).map(|address| Object::result(ty, address.pointer))
    }

    fn index(&mut self, base: &Expression, position: &Expression) -> Lowers<Object> {
        let object = self.evaluate(base, Offer::Nothing("the result is indexed"))?;
        let first = match object.ty {
            CType::Vector(vector) => {
                let (index, access) = (self.position(position, Some(vector.count))?, object.access);
                let storage = Storage::Lane { vector: Box::new(object), index };
                return Ok(Object { ty: CType::Number(vector.lane), storage, access });
            }
            CType::Array(vector, _) => Object { ty: CType::Vector(vector), ..object.clone() },
            CType::Pointer(_) => self.read(&object).and_then(|pointer| self.dereference(pointer, base.span))?,
            _ => return Err(Diagnostic::error(base.span, format!("`{}` cannot be indexed", self.spell(&object.ty)))),
        };
        let index = self.position(position, if let CType::Array(_, count) = object.ty { Some(count) } else { None })?;
        Ok(Object { storage: Storage::Memory(self.step(&first, &index)?), ..first })
    }

    /// An index, which must be below `count` if it is constant.
    fn position(&mut self, position: &Expression, count: Option<u32>) -> Lowers<Value> {
        if let (Some(index), Some(count)) = (position.as_integer(), count)
            && !(0..count.into()).contains(&index.number)
        {
            let message = format!("the index must be from 0 to {}, not {}", count - 1, index.number);
            return Err(Diagnostic::error(position.span, message));
        }
        let index = self.value(position)?;
        self.as_index(index, position.span)
    }

    fn as_index(&mut self, index: Typed, span: Span) -> Lowers<Value> {
        let CType::Number(Number::Int(int)) = index.ty else {
            return Err(Diagnostic::error(
                span,
                format!("an index must be an integer, not `{}`", self.spell(&index.ty)),
            ));
        };
        let bits = self.target.word_bits().unwrap_or(64);
        self.build(|function| function.resize(&index.value, bits, int.is_signed))
    }

    /// The address of the object that lies `count` places after `first`.
    fn step(&mut self, first: &Object, count: &Value) -> Lowers<Address> {
        let Storage::Memory(Address { pointer, align }) = &first.storage else {
            return Err(no_address(self.function.origin.span));
        };
        Ok(Address { pointer: self.build(|function| function.offset(&first.ty.ir(), pointer, count))?, align: *align })
    }

    fn member(&mut self, tuple: &Expression, name: &str, span: Span) -> Lowers<Object> {
        let object = self.evaluate(tuple, Offer::Nothing("only a member of the result is read"))?;
        let hint = match (&object.ty, name) {
            (&CType::Tuple(vector, count), "val") => return Ok(Object { ty: CType::Array(vector, count), ..object }),
            (CType::Tuple(..), _) => Some(".val"),
            (CType::Pointer(to), _) if matches!(to.ty, CType::Tuple(..)) => Some("->val"),
            _ => None,
        };
        Err(Diagnostic::error(span, format!("`{}` has no member `{name}`", self.spell(&object.ty)))
            .with_suggestion(hint))
    }

    fn dereference(&mut self, pointer: Typed, span: Span) -> Lowers<Object> {
        let Some(to) = pointer.ty.pointee().filter(|to| to.ty != CType::Void) else {
            let message = format!("this needs a pointer to an object, not `{}`", self.spell(&pointer.ty));
            return Err(Diagnostic::error(span, message));
        };
        let storage = Storage::Memory(Address { pointer: pointer.value, align: self.target.align(&to.ty) });
        Ok(Object { ty: to.ty.clone(), storage, access: Access::of_lvalue(to.is_const) })
    }

    fn address_of(&mut self, operand: &Expression) -> Lowers<Object> {
        match self.evaluate(operand, Offer::Nothing("the result's address is taken"))? {
            Object { ty, storage: Storage::Memory(address), access } if access != Access::Result => {
                Ok(Object::result(ty.pointer(access == Access::Const), address.pointer))
            }
            _ => Err(no_address(operand.span)),
        }
    }

    fn unknown_variable(&self, name: &str, span: Span) -> Diagnostic {
        if self.unit.description.catalog.named(name).next().is_some() {
            return Diagnostic::error(span, format!("the builtin `{name}` can only be called"));
        }
        let names = self.variables.keys().rev().take(limits::C_SUGGESTED_NAMES).map(|name| name.as_bytes());
        Diagnostic::error(span, format!("there is no variable `{name}`"))
            .with_suggestion(self.unit.suggest(|| nearest(name.as_bytes(), names)))
    }
}

fn not_assignable(span: Span) -> Diagnostic {
    Diagnostic::error(span, "this cannot be assigned to")
}

fn no_address(span: Span) -> Diagnostic {
    Diagnostic::error(span, "this has no address")
}
