//! The operations of a dag that are neither intrinsics nor types.

use tdlab_ir::Type;
use tdlab_ir::build::{self, Address, Binary, Cast, Checked, Function, Value};
use tdlab_source::limits;

use super::types::Described;
use crate::Origin;
use crate::target::ARM_VECTOR_BITS;
use crate::types::CType;

#[derive(Debug, Clone)]
pub enum Operand {
    Value(Value),
    Pointer { value: Value, pointee: Type, align: Option<u32> },
    Type(Described),
}

pub enum Refusal {
    /// tdlab has no such operation.
    Unknown,
    /// Their number or their sorts are wrong.
    Operands,
    Invalid(String),
}

impl From<String> for Refusal {
    fn from(why: String) -> Refusal {
        Refusal::Invalid(why)
    }
}

impl Operand {
    pub fn value(&self) -> Result<&Value, Refusal> {
        match self {
            Operand::Value(value) | Operand::Pointer { value, .. } => Ok(value),
            Operand::Type(_) => Err(Refusal::Operands),
        }
    }

    fn ty(&self) -> Result<Type, Refusal> {
        match self {
            Operand::Type(Described::Plain(CType::Void)) | Operand::Value(_) | Operand::Pointer { .. } => {
                Err(Refusal::Operands)
            }
            Operand::Type(described) => Ok(described.ir()),
        }
    }

    /// A plain number, known while lowering.
    fn number(&self) -> Result<u32, Refusal> {
        self.value()?.as_unsigned().and_then(|number| number.try_into().ok()).ok_or(Refusal::Operands)
    }

    fn address(&self) -> Result<(Address, &Type), Refusal> {
        let Operand::Pointer { value, pointee, align } = self else { return Err(Refusal::Operands) };
        Ok((Address { pointer: value.clone(), align: *align }, pointee))
    }

    pub fn describe(&self) -> String {
        match self {
            Operand::Type(described) => format!("the type `{}`", described.ir()),
            Operand::Value(value) if value.is_literal() => format!("`{value}`"),
            Operand::Value(value) | Operand::Pointer { value, .. } => format!("a value of `{}`", value.ty),
        }
    }
}

/// The operators that the schema knows by name.
pub fn special(name: &str, operands: &[Operand]) -> Result<Operand, Refusal> {
    let int = |number: u32| Ok(Operand::Value(Value::int(32, number.into())));
    match (name, operands) {
        ("address", [Operand::Pointer { value, pointee, .. }, align]) => {
            Ok(Operand::Pointer { value: value.clone(), pointee: pointee.clone(), align: Some(align.number()?) })
        }
        ("unsignedflag", [Operand::Type(Described::Plain(CType::Number(number)))]) => {
            int((number.kind() == "u").into())
        }
        ("bitsize", [Operand::Type(Described::Plain(CType::Number(number)))]) => int(number.bits()),
        ("address" | "unsignedflag" | "bitsize", _) => Err(Refusal::Operands),
        _ => Err(Refusal::Unknown),
    }
}

/// An `IRBuilderBase`, which is identified by the C++ in its `prefix` and not by its name.
pub fn build(prefix: &str, operands: &[Operand], function: &mut Function<Origin>) -> Result<Operand, Refusal> {
    let value = match prefix.strip_prefix("Builder.Create").and_then(|rest| rest.strip_suffix('(')) {
        Some(method) => builder_method(method, operands, function)?,
        None if prefix == "(" => return exactly(operands).map(|[operand]| operand.clone()),
        None => helper(prefix.trim_end().trim_start_matches("llvm::"), operands, function)?,
    };
    Ok(Operand::Value(value))
}

fn exactly<const N: usize>(operands: &[Operand]) -> Result<&[Operand; N], Refusal> {
    operands.try_into().map_err(|_| Refusal::Operands)
}

fn values<const N: usize>(operands: &[Operand]) -> Result<[&Value; N], Refusal> {
    let values: Vec<_> = operands.iter().map(Operand::value).collect::<Result<_, _>>()?;
    values.try_into().map_err(|_| Refusal::Operands)
}

fn builder_method(method: &str, operands: &[Operand], function: &mut Function<Origin>) -> Result<Value, Refusal> {
    let keyword = method.to_ascii_lowercase();
    if let Ok(operator) = keyword.parse::<Binary>() {
        let [left, right] = values(operands)?;
        return Ok(function.binary(operator, left, right)?);
    }
    if let Ok(cast) = keyword.parse::<Cast>() {
        return convert(cast, operands, function);
    }
    if let Some((sort @ ("i" | "f"), predicate)) = keyword.split_once("cmp") {
        let [left, right] =
            values(operands).map_err(|wrong| if predicate.is_empty() { Refusal::Unknown } else { wrong })?;
        return Ok(function.compare(sort == "f", predicate, left, right).ok_or(Refusal::Unknown)??);
    }
    Ok(match method {
        "Not" => {
            let [value] = values(operands)?;
            function.binary(Binary::Xor, value, &in_each_lane(&value.ty, -1)?)
        }
        "Neg" => {
            let [value] = values(operands)?;
            function.binary(Binary::Sub, &Value::zero(value.ty.clone()), value)
        }
        "FNeg" => function.fneg(values::<1>(operands)?[0]),
        "Select" => {
            let [condition, yes, no] = values(operands)?;
            function.select(condition, yes, no)
        }
        "Load" => {
            let (from, pointee) = exactly::<1>(operands)?[0].address()?;
            function.load(pointee.clone(), &from)
        }
        "Store" => {
            let [value, to] = exactly(operands)?;
            function.store(value.value()?, &to.address()?.0)
        }
        "ExtractValue" => {
            let [aggregate, index] = exactly(operands)?;
            function.extract_value(aggregate.value()?, &[index.number()?])
        }
        "InsertElement" => {
            let [vector, element, index] = values(operands)?;
            function.insert_element(vector, element, index)
        }
        "ExtractElement" => {
            let [vector, index] = values(operands)?;
            function.extract_element(vector, index)
        }
        _ => return Err(Refusal::Unknown),
    }?)
}

fn helper(prefix: &str, operands: &[Operand], function: &mut Function<Origin>) -> Result<Value, Refusal> {
    let only_type = || exactly::<1>(operands)?[0].ty();
    let limit = |of_width: fn(u32) -> i128| {
        let ty = only_type()?;
        in_each_lane(&ty, of_width(ty.scalar().scalar_bits().ok_or(Refusal::Operands)?))
    };
    match prefix {
        "Constant::getNullValue(" => Ok(Value::zero(only_type()?)),
        "UndefValue::get(" => Ok(Value { ty: only_type()?, operand: build::Operand::Undef }),
        "PoisonValue::get(" => Ok(Value { ty: only_type()?, operand: build::Operand::Poison }),
        "ConstantInt::get(Builder.getInt1Ty()," => {
            Ok(Value::int(1, (exactly::<1>(operands)?[0].number()? != 0).into()))
        }
        "ARMMVEConstantSplat<1,0>(Builder," => limit(|bits| 1 << (bits - 1)),
        "ARMMVEConstantSplat<0,1>(Builder," => limit(|bits| (1 << (bits - 1)) - 1),
        "ARMMVEConstantSplat<1,1>(Builder," => limit(|_| -1),
        // The target is little-endian, so lanes keep their order.
        "ARMMVEVectorReinterpret(Builder, this," => convert(Cast::BitCast, operands, function),
        "SignOrZeroExtend(Builder," => {
            let [.., is_unsigned] = exactly::<3>(operands)?;
            convert(if is_unsigned.number()? != 0 { Cast::ZExt } else { Cast::SExt }, &operands[..2], function)
        }
        "ARMMVEVectorSplat(Builder," => {
            let [lane] = values(operands)?;
            Ok(function.splat(ARM_VECTOR_BITS / lane.ty.scalar_bits().ok_or(Refusal::Operands)?, lane)?)
        }
        "MVEImmediateShr(Builder," => {
            let [vector, by, is_unsigned] = exactly(operands)?;
            shift_right(vector.value()?, by.number()?, is_unsigned.number()? != 0, function)
        }
        "ARMMVEVectorElementReverse(Builder," => {
            let [vector, group_bits] = exactly(operands)?;
            let (count, lane_bits) = shape(vector.value()?)?;
            let flip = (group_bits.number()? / lane_bits).checked_sub(1).ok_or(Refusal::Operands)?;
            Ok(shuffle(vector.value()?, None, count, |lane| lane ^ flip, function)?)
        }
        "VectorUnzip(Builder," => {
            let [vector, is_odd] = exactly(operands)?;
            let (count, first) = (shape(vector.value()?)?.0, u32::from(is_odd.number()? != 0));
            Ok(shuffle(vector.value()?, None, count / 2, |lane| 2 * lane + first, function)?)
        }
        "VectorZip(Builder," => {
            let [even, odd] = values(operands)?;
            let count = shape(even)?.0;
            Ok(shuffle(even, Some(odd), count.saturating_mul(2), |lane| lane / 2 + lane % 2 * count, function)?)
        }
        _ => Err(Refusal::Unknown),
    }
}

fn convert(cast: Cast, operands: &[Operand], function: &mut Function<Origin>) -> Result<Value, Refusal> {
    let [value, ty] = exactly(operands)?;
    Ok(function.cast(cast, value.value()?, &ty.ty()?)?)
}

fn in_each_lane(ty: &Type, number: i128) -> Result<Value, Refusal> {
    Value::int_in_each_lane(ty, number).ok_or(Refusal::Operands)
}

/// A vector's number of lanes, and their width.
fn shape(vector: &Value) -> Result<(u32, u32), Refusal> {
    let shape = vector.ty.as_vector().and_then(|(lanes, lane)| Some((lanes.count, lane.scalar_bits()?)));
    shape.ok_or(Refusal::Operands)
}

/// MVE allows a shift by the whole lane, for which IR's shifts give poison.
fn shift_right(vector: &Value, by: u32, is_unsigned: bool, function: &mut Function<Origin>) -> Result<Value, Refusal> {
    let is_whole_lane = by == shape(vector)?.1;
    if is_whole_lane && is_unsigned {
        return Ok(Value::zero(vector.ty.clone()));
    }
    let by = in_each_lane(&vector.ty, (by - u32::from(is_whole_lane)).into())?;
    Ok(function.binary(if is_unsigned { Binary::LShr } else { Binary::AShr }, vector, &by)?)
}

fn shuffle(
    first: &Value,
    second: Option<&Value>,
    count: u32,
    pick: impl Fn(u32) -> u32,
    function: &mut Function<Origin>,
) -> Checked {
    if count > limits::SHUFFLE_LANES {
        return Err(format!("a shuffle has more than {} lanes, which is tdlab's limit", limits::SHUFFLE_LANES));
    }
    function.shuffle(first, second, &(0..count).map(pick).collect::<Vec<_>>())
}
