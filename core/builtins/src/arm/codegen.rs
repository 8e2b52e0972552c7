//! Runs a builtin's `codegen` dag.

use std::borrow::Cow;

use tdlab_ir::Type;
use tdlab_ir::build::{Checked, Function, Value};
use tdlab_records::{Dag, DagArgument, Record};
use tdlab_source::Diagnostic;

use super::not_modelled;
use super::operations::{self, Operand, Refusal};
use super::types::{Described, ParameterType, Types};
use crate::Origin;
use crate::intrinsics::Intrinsics;
use crate::signature::{Passing, Signature};
use crate::target::Target;
use crate::types::{CType, Number};

struct Codegen<'a, 'b, 'i> {
    types: Types<'a>,
    function: &'b mut Function<Origin>,
    intrinsics: &'b mut Intrinsics<'i>,
    /// The innermost is last.
    bindings: Vec<(Cow<'a, str>, Operand)>,
}

/// `arguments` have their parameters' C types; a builtin that does not evaluate them gets none.
pub fn generate<'a>(
    family: Record<'a>,
    parameter: &'a ParameterType,
    signature: &'a Signature,
    arguments: Vec<Value>,
    function: &mut Function<Origin>,
    intrinsics: &mut Intrinsics,
) -> Result<Value, Diagnostic> {
    let mut codegen = Codegen { types: Types::new(family, parameter), function, intrinsics, bindings: Vec::new() };
    let dag = family.dag("codegen")?;
    if let Some(custom) = dag.operator().as_record().filter(|operator| operator.is("CustomCodegen")) {
        return codegen.custom(custom, dag, signature, &arguments);
    }
    for (parameter, argument) in signature.parameters.iter().zip(arguments) {
        let value = codegen.pass(argument, parameter.passing)?;
        let operand = pointing_at(value, &parameter.ty);
        codegen.bindings.extend(parameter.name.as_deref().map(|name| (name.into(), operand)));
    }
    let result = codegen.dag(dag)?;
    codegen.value(result)
}

/// A pointer keeps its pointee and that type's alignment, for `load` and `store`.
fn pointing_at(value: Value, ty: &CType) -> Operand {
    match ty.pointee() {
        Some(to) => Operand::Pointer { value, pointee: to.ty.ir(), align: Target::Arm.align(&to.ty) },
        None => Operand::Value(value),
    }
}

impl<'a> Codegen<'a, '_, '_> {
    fn pass(&mut self, argument: Value, passing: Passing) -> Result<Value, Diagnostic> {
        if passing == Passing::AsIs || !matches!(argument.ty, Type::Int(..32)) {
            return Ok(argument);
        }
        let promoted = self.build(|function| function.resize(&argument, 32, false))?;
        match passing {
            Passing::Predicate(lanes) => {
                self.call("arm_mve_pred_i2v", &[Described::Predicate(lanes).ir()], &[promoted])
            }
            _ => Ok(promoted),
        }
    }

    fn dag(&mut self, dag: Dag<'a>) -> Result<Operand, Diagnostic> {
        self.types.budget.enter(self.types.family)?;
        let no_operator = || self.error(format!("`{}` has no operator", dag.as_value().brief()));
        let operator = dag.operator().as_record().ok_or_else(no_operator)?;
        let result = if operator.name_bytes() == b"seq" {
            self.sequence(dag)?
        } else {
            let operands = dag.arguments().map(|argument| self.operand(argument)).collect::<Result<_, _>>()?;
            self.apply(operator, operands, dag)?
        };
        self.types.budget.leave();
        Ok(result)
    }

    fn sequence(&mut self, dag: Dag<'a>) -> Result<Operand, Diagnostic> {
        let outer = self.bindings.len();
        let mut last = Operand::Value(Value::VOID);
        for argument in dag.arguments() {
            last = self.operand(argument)?;
            self.bindings.extend(argument.name.as_str().map(|name| (name, last.clone())));
        }
        self.bindings.truncate(outer);
        Ok(last)
    }

    fn operand(&mut self, DagArgument { value, name }: DagArgument<'a>) -> Result<Operand, Diagnostic> {
        if let Some(dag) = value.as_dag() {
            return self.dag(dag);
        }
        self.types.budget.enter(self.types.family)?;
        self.types.budget.leave();
        match (value.as_int(), name.as_str()) {
            (Some(number), _) => Ok(Operand::Value(Value::int(32, number.into()))),
            (_, Some(name)) if value.is_unset() => {
                let bound = self.bindings.iter().rfind(|(other, _)| *other == name).map(|(_, operand)| operand.clone());
                bound
                    .ok_or_else(|| self.error(format!("`${name}` is neither an evaluated argument nor bound by `seq`")))
            }
            _ => self.types.of_value(value).map(Operand::Type),
        }
    }

    fn apply(&mut self, operator: Record, operands: Vec<Operand>, dag: Dag) -> Result<Operand, Diagnostic> {
        let applied = if operator.is("IRIntBase") {
            return self.intrinsic(operator, operands).map(Operand::Value);
        } else if operator.is("IRBuilderBase") {
            let prefix = operator.string("prefix")?;
            match operations::build(&prefix, &operands, self.function) {
                Err(Refusal::Unknown) => return Err(operator.error(not_modelled(&format!("`{prefix}…)`")))),
                built => built,
            }
        } else if operator.is("Type") {
            let ty = self.types.of_record(operator)?;
            self.convert(&operands, ty)
        } else {
            operations::special(&operator.name(), &operands)
        };
        applied.map_err(|refusal| match refusal {
            Refusal::Unknown if operator.is("CustomCodegen") => self.error("`CustomCodegen` must be the whole dag"),
            Refusal::Unknown => operator.error(not_modelled(&format!("the operator `{}`", operator.name()))),
            Refusal::Operands => {
                let given: Vec<_> = operands.iter().map(Operand::describe).collect();
                self.error(format!("in `{}`, the operator cannot take ({})", dag.as_value().brief(), given.join(", ")))
            }
            Refusal::Invalid(why) => self.error(format!("in `{}`, {why}", dag.as_value().brief())),
        })
    }

    fn convert(&mut self, operands: &[Operand], to: Described) -> Result<Operand, Refusal> {
        let ([operand], Described::Plain(to)) = (operands, to) else { return Err(Refusal::Operands) };
        match (operand.value()?, &to) {
            (value, CType::Number(Number::Int(int))) => {
                Ok(Operand::Value(self.function.resize(value, int.bits, int.is_signed)?))
            }
            (value, CType::Pointer(_)) if value.ty == Type::PTR => Ok(pointing_at(value.clone(), &to)),
            _ => Err(Refusal::Operands),
        }
    }

    fn intrinsic(&mut self, operator: Record, operands: Vec<Operand>) -> Result<Value, Diagnostic> {
        let mut name = operator.string("intname")?.into_owned();
        if super::flag(operator, "appendKind")? {
            let kind =
                self.types.parameter.number.ok_or_else(|| self.error("`appendKind` needs a type in `params`"))?.kind();
            name = format!("{name}_{kind}");
        }
        let overloads = operator.records("params")?.into_iter().map(|ty| Ok(self.types.of_record(ty)?.ir()));
        let overloads = overloads.collect::<Result<Vec<_>, Diagnostic>>()?;
        let arguments = operands.into_iter().map(|operand| self.value(operand)).collect::<Result<Vec<_>, _>>()?;
        self.call(&name, &overloads, &arguments)
    }

    /// The two pieces of hand-written C++ that load and store several vectors.
    fn custom(
        &mut self,
        custom: Record,
        dag: Dag,
        signature: &Signature,
        arguments: &[Value],
    ) -> Result<Value, Diagnostic> {
        let kind = custom.string("type")?;
        if !matches!(&*kind, "VLD24" | "VST24") {
            return Err(self.error(not_modelled(&format!("`CustomCodegen<\"{kind}\">`"))));
        }
        let named = |name: &[u8]| Some(dag.arguments().find(|operand| operand.name.as_bytes() == Some(name))?.value);
        let intrinsic = named(b"IRIntr").and_then(|value| value.as_str());
        let name = intrinsic.as_deref().and_then(|name| name.rsplit_once("Intrinsic::")).map(|(_, name)| name);
        let name = name.ok_or_else(|| self.error(format!("{kind} needs an operand `\"Intrinsic::name\":$IRIntr`")))?;
        let vectors = named(b"NumVectors").and_then(|value| value.as_int());
        let last_type = signature.parameters.last().map(|parameter| &parameter.ty);
        match (&*kind, arguments, &signature.result, last_type) {
            ("VLD24", [_], &CType::Tuple(vector, count), _) if vectors == Some(count.into()) => {
                self.call(name, &[vector.ir(), Type::PTR], arguments)
            }
            ("VST24", [pointer, tuple], _, Some(&CType::Tuple(vector, count))) if vectors == Some(count.into()) => {
                let mut operands = vec![pointer.clone()];
                for index in 0..count {
                    operands.push(self.build(|function| function.extract_value(tuple, &[0, index]))?);
                }
                for stage in 0..count {
                    let operands = [&operands[..], &[Value::int(32, stage.into())]].concat();
                    self.call(name, &[Type::PTR, vector.ir()], &operands)?;
                }
                Ok(Value::VOID)
            }
            ("VLD24", ..) => Err(self.error("VLD24 takes a pointer, and gives a struct of `$NumVectors` vectors")),
            _ => Err(self.error("VST24 takes a pointer and a struct of `$NumVectors` vectors")),
        }
    }

    fn call(&mut self, name: &str, overloads: &[Type], arguments: &[Value]) -> Result<Value, Diagnostic> {
        let record = self.intrinsics.find(name, self.types.family)?;
        self.intrinsics.call(self.function, record, overloads, arguments, self.types.family)
    }

    fn value(&self, operand: Operand) -> Result<Value, Diagnostic> {
        operand
            .value()
            .cloned()
            .map_err(|_| self.error(format!("{} stands where a value is needed", operand.describe())))
    }

    fn build(&mut self, add: impl FnOnce(&mut Function<Origin>) -> Checked) -> Result<Value, Diagnostic> {
        add(self.function).map_err(|why| self.error(why))
    }

    fn error(&self, message: impl Into<String>) -> Diagnostic {
        self.types.family.error(message)
    }
}
