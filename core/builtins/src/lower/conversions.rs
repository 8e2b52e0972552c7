//! C's conversions, with a cast and without.

use tdlab_ir::build::{Cast, Checked, Function, Value};
use tdlab_ir::{Float, Type};
use tdlab_source::Diagnostic;

use super::{Lowering, Lowers, Origin};
use crate::c::tree::{Expression, ExpressionKind};
use crate::types::{CType, Int, Number};

#[derive(Debug, Clone)]
pub struct Typed {
    pub ty: CType,
    pub value: Value,
}

impl Lowering<'_, '_, '_> {
    /// Converts the value of `expression` as an assignment does.
    pub(super) fn convert(&mut self, Typed { ty, value }: Typed, to: &CType, expression: &Expression) -> Lowers<Value> {
        match (&ty, to) {
            _ if ty == *to => Ok(value),
            (CType::Pointer(_), CType::Pointer(_)) => Ok(value),
            (&CType::Number(from), &CType::Number(to)) => {
                self.warn_of_unknown_sign(from, to, expression);
                self.build(|function| arithmetic(function, &value, from, to))
            }
            (CType::Vector(from), CType::Vector(to)) if from.bits() == to.bits() => {
                self.build(|function| function.cast(Cast::BitCast, &value, &to.ir()))
            }
            (_, CType::Pointer(_)) if expression.as_integer().is_some_and(|integer| integer.number == 0) => {
                Ok(Value::zero(Type::PTR))
            }
            _ => {
                let message = format!("`{}` does not convert to `{}`", self.spell(&ty), self.spell(to));
                Err(Diagnostic::error(expression.span, message))
            }
        }
    }

    /// An intrinsic's integer result has no sign, and the prototype that gives it one is in none of these records.
    fn warn_of_unknown_sign(&mut self, from: Number, to: Number, expression: &Expression) {
        if let (ExpressionKind::Call { name, .. }, Number::Int(Int { bits, is_signed: true })) =
            (&expression.kind, from)
            && !self.unit.description.catalog.is_arm
            && (to.bits() > bits || matches!(to, Number::Float(_)))
        {
            let message = format!(
                "no record says whether the result of `{name}` has a sign, and tdlab gives it one; \
                 cast it to `int{bits}_t` or `uint{bits}_t` to choose"
            );
            self.unit.report(Diagnostic::warning(expression.span, message));
        }
    }

    pub(super) fn cast(&mut self, operand: &Expression, to: &CType) -> Lowers<Value> {
        let typed = self.value(operand)?;
        let (cast, value) = match (&typed.ty, to, self.target.word_bits()) {
            (CType::Pointer(_), CType::Number(Number::Int(_)), _) => (Cast::PtrToInt, typed.value),
            (CType::Number(Number::Int(int)), CType::Pointer(_), Some(bits)) => {
                (Cast::IntToPtr, self.build(|function| function.resize(&typed.value, bits, int.is_signed))?)
            }
            (CType::Vector(vector), CType::Number(Number::Int(int)), _)
            | (CType::Number(Number::Int(int)), CType::Vector(vector), _)
                if vector.bits() == int.bits =>
            {
                (Cast::BitCast, typed.value)
            }
            _ => return self.convert(typed, to, operand),
        };
        self.build(|function| function.cast(cast, &value, &to.ir()))
    }
}

fn arithmetic(function: &mut Function<Origin>, value: &Value, from: Number, to: Number) -> Checked {
    let cast = match (from, to) {
        (_, Number::Int(Int { bits: 1, .. })) => {
            if let Some(number) = value.as_signed() {
                return Ok(Value::int(1, (number != 0).into()));
            }
            let is_float = matches!(from, Number::Float(_));
            let differs =
                function.compare(is_float, if is_float { "une" } else { "ne" }, value, &Value::zero(from.ir()));
            return differs.unwrap_or_else(|| Err("this cannot be compared with zero".to_owned()));
        }
        (Number::Int(from), Number::Int(to)) => return function.resize(value, to.bits, from.is_signed),
        (Number::Int(Int { is_signed: true, .. }), _) => Cast::SiToFp,
        (Number::Int(_), _) => Cast::UiToFp,
        (_, Number::Int(Int { is_signed: true, .. })) => Cast::FpToSi,
        (_, Number::Int(_)) => Cast::FpToUi,
        // Neither of the two formats of 16 bits holds the other.
        _ if from.bits() == to.bits() => {
            let wide = function.cast(Cast::FpExt, value, &Type::Float(Float::Single))?;
            return function.cast(Cast::FpTrunc, &wide, &to.ir());
        }
        _ if from.bits() > to.bits() => Cast::FpTrunc,
        _ => Cast::FpExt,
    };
    function.cast(cast, value, &to.ir())
}
