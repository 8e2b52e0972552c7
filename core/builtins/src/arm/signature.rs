//! A builtin's prototype, from `ret` and `args`.

use tdlab_records::{DagArgument, Record};
use tdlab_source::Diagnostic;

use super::types::{Described, ParameterType, Types};
use super::{flag, not_modelled, optional_string};
use crate::signature::{Immediate, Parameter, Passing, Shape, Signature};
use crate::target::ARM_VECTOR_BITS;
use crate::types::{CType, Number};

pub fn signature(family: Record, parameter: &ParameterType) -> Result<Signature, Diagnostic> {
    let mut types = Types::new(family, parameter);
    let result = types.of_record(family.record("ret")?)?;
    let parameters = family.dag("args")?.arguments().map(|argument| read_parameter(argument, &mut types));
    Ok(Signature {
        parameters: parameters.collect::<Result<_, _>>()?,
        gives_predicate: matches!(result, Described::Predicate(_)),
        result: result.in_c(),
        is_non_evaluating: flag(family, "nonEvaluating")?,
    })
}

fn read_parameter(argument: DagArgument, types: &mut Types) -> Result<Parameter, Diagnostic> {
    let described = types.of_value(argument.value)?;
    let of_class = |class| argument.value.as_record().filter(|record| record.is(class));
    let passing = match described {
        _ if of_class("unpromoted").is_some() => Passing::AsIs,
        Described::Predicate(lanes) => Passing::Predicate(lanes),
        Described::Plain(_) => Passing::Promoted,
    };
    let immediate = of_class("Immediate").map(|record| read_immediate(record, types)).transpose()?;
    let ty = described.in_c();
    if ty == CType::Void {
        return Err(types.family.error("an argument cannot have the type `void`"));
    }
    if immediate.is_some() && !matches!(ty, CType::Number(Number::Int(_))) {
        return Err(types.family.error("an immediate must have an integer type"));
    }
    Ok(Parameter { name: argument.name.as_str().map(Into::into), ty, passing, immediate })
}

fn read_immediate(record: Record, types: &mut Types) -> Result<Immediate, Diagnostic> {
    let bounds = record.record("bounds")?;
    let range = if bounds.is("IB_ConstRange") {
        Some((bounds.int("lo")?, bounds.int("hi")?))
    } else if bounds.is("IB_EltBit") {
        let (base, element) = (bounds.int("base")?, types.of_record(bounds.record("type")?)?);
        Some((base, base.saturating_add(i64::from(types.number(element, "the type of `IB_EltBit`")?.bits()) - 1)))
    } else if bounds.name_bytes() == b"IB_LaneIndex" {
        let lane =
            types.parameter.number.ok_or_else(|| types.family.error("`IB_LaneIndex` needs a type in `params`"))?;
        Some((0, i64::from(ARM_VECTOR_BITS / lane.bits()) - 1))
    } else if bounds.name_bytes() == b"IB_UEltValue" {
        // An immediate of the parameter type itself holds nothing but such patterns.
        let width = types.of_record(record)?.ir().scalar_bits();
        types.parameter.number.filter(|lane| Some(lane.bits()) < width).map(|lane| (0, (1 << lane.bits()) - 1))
    } else {
        return Err(bounds.error(not_modelled(&format!("the bound `{}`", bounds.name()))));
    };
    let shape = |extra: String| match &*extra {
        "Power2" => Ok(Shape::PowerOfTwo),
        "ShiftedByte" => Ok(Shape::ShiftedByte),
        "ShiftedByteOrXXFF" => Ok(Shape::ShiftedByteOrOnes),
        "Multiple" => record.require("extraarg", "a positive number in a string", |value| {
            value.as_str()?.parse().ok().filter(|&step| step > 0).map(Shape::MultipleOf)
        }),
        _ => Err(record.error(not_modelled(&format!("the check \"{extra}\" of an immediate")))),
    };
    Ok(Immediate { range, shape: optional_string(record, "extra")?.map(shape).transpose()? })
}
