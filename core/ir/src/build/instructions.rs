//! The instructions, with LLVM's rules for their operands. Those on constant numbers fold, as in LLVM's own builder.

use std::fmt;

use strum::{Display, EnumString};

use super::{Checked, Function, Operand, Value};
use crate::spelling::{Name, with_commas};
use crate::{FunctionType, Lanes, Type};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Binary {
    Add,
    Sub,
    Mul,
    UDiv,
    SDiv,
    URem,
    SRem,
    And,
    Or,
    Xor,
    Shl,
    LShr,
    AShr,
    FAdd,
    FSub,
    FMul,
    FDiv,
    FRem,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Cast {
    Trunc,
    ZExt,
    SExt,
    FpTrunc,
    FpExt,
    SiToFp,
    UiToFp,
    FpToSi,
    FpToUi,
    PtrToInt,
    IntToPtr,
    BitCast,
}

/// A pointer to load from or store to. Without `align`, the data layout decides.
#[derive(Debug, Clone, PartialEq)]
pub struct Address {
    pub pointer: Value,
    pub align: Option<u32>,
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.pointer, alignment(self.align))
    }
}

fn alignment(align: Option<u32>) -> impl fmt::Display {
    fmt::from_fn(move |f| align.map_or(Ok(()), |align| write!(f, ", align {align}")))
}

const INT_PREDICATES: [&str; 10] = ["eq", "ne", "ugt", "uge", "ult", "ule", "sgt", "sge", "slt", "sle"];
const FLOAT_PREDICATES: [&str; 14] =
    ["oeq", "ogt", "oge", "olt", "ole", "one", "ord", "ueq", "ugt", "uge", "ult", "ule", "une", "uno"];

impl<Origin: Copy> Function<Origin> {
    pub fn alloca(&mut self, name: &str, ty: &Type, align: Option<u32>) -> Address {
        let pointer = Value { ty: Type::PTR, operand: self.fresh_name(name) };
        let name = pointer.without_type().to_string();
        self.allocas.push(format_args!("  {name} = alloca {ty}{}", alignment(align)), Some(self.origin));
        Address { pointer, align }
    }

    pub fn load(&mut self, ty: Type, from: &Address) -> Checked {
        check_access("load", &ty, from)?;
        Ok(self.add(ty.clone(), format_args!("load {ty}, {from}")))
    }

    pub fn store(&mut self, value: &Value, to: &Address) -> Checked {
        check_access("store", &value.ty, to)?;
        Ok(self.add(Type::Void, format_args!("store {value}, {to}")))
    }

    /// `pointer` moved by `index` elements.
    pub fn offset(&mut self, element: &Type, pointer: &Value, index: &Value) -> Checked {
        let is_sound = *element != Type::Void && is_pointer(&pointer.ty) && matches!(index.ty, Type::Int(_));
        require(is_sound, "getelementptr", &[&pointer.ty, &index.ty])?;
        if index.as_signed() == Some(0) {
            return Ok(pointer.clone());
        }
        Ok(self.add(pointer.ty.clone(), format_args!("getelementptr inbounds {element}, {pointer}, {index}")))
    }

    pub fn binary(&mut self, operator: Binary, left: &Value, right: &Value) -> Checked {
        use Binary::{FAdd, FDiv, FMul, FRem, FSub};
        let suits = if matches!(operator, FAdd | FSub | FMul | FDiv | FRem) { has_floats } else { has_ints };
        require(left.ty == right.ty && suits(&left.ty), operator, &[&left.ty, &right.ty])?;
        Ok(fold_binary(operator, left, right)
            .unwrap_or_else(|| self.add(left.ty.clone(), format_args!("{operator} {left}, {}", right.without_type()))))
    }

    pub fn fneg(&mut self, value: &Value) -> Checked {
        require(has_floats(&value.ty), "fneg", &[&value.ty])?;
        Ok(self.add(value.ty.clone(), format_args!("fneg {value}")))
    }

    /// `None` if there is no such predicate.
    pub fn compare(&mut self, is_float: bool, predicate: &str, left: &Value, right: &Value) -> Option<Checked> {
        let (keyword, predicates, suits) = match is_float {
            true => ("fcmp", &FLOAT_PREDICATES[..], has_floats(&left.ty)),
            false => ("icmp", &INT_PREDICATES[..], has_ints(&left.ty) || is_pointer(&left.ty)),
        };
        predicates.contains(&predicate).then(|| {
            require(left.ty == right.ty && suits, keyword, &[&left.ty, &right.ty])?;
            Ok(self.add(bit_per_lane(&left.ty), format_args!("{keyword} {predicate} {left}, {}", right.without_type())))
        })
    }

    pub fn select(&mut self, condition: &Value, yes: &Value, no: &Value) -> Checked {
        let is_condition = condition.ty == Type::Int(1) || condition.ty == bit_per_lane(&yes.ty);
        require(is_condition && yes.ty == no.ty && yes.ty != Type::Void, "select", &[&condition.ty, &yes.ty, &no.ty])?;
        Ok(self.add(yes.ty.clone(), format_args!("select {condition}, {yes}, {no}")))
    }

    /// Adds nothing if `value` has the type already.
    pub fn cast(&mut self, cast: Cast, value: &Value, to: &Type) -> Checked {
        if value.ty == *to {
            return Ok(value.clone());
        }
        if !can_cast(cast, &value.ty, to) {
            return Err(format!("`{cast}` cannot turn `{}` into `{to}`", value.ty));
        }
        Ok(fold_cast(cast, value, to).unwrap_or_else(|| self.add(to.clone(), format_args!("{cast} {value} to {to}"))))
    }

    /// Truncates or extends an integer.
    pub fn resize(&mut self, value: &Value, bits: u32, is_signed: bool) -> Checked {
        let extension = if is_signed { Cast::SExt } else { Cast::ZExt };
        let cast = if value.ty.scalar_bits() > Some(bits) { Cast::Trunc } else { extension };
        self.cast(cast, value, &Type::Int(bits))
    }

    pub fn extract_element(&mut self, vector: &Value, index: &Value) -> Checked {
        let is_sound = lanes(&vector.ty).is_some() && matches!(index.ty, Type::Int(_));
        require(is_sound, "extractelement", &[&vector.ty, &index.ty])?;
        Ok(self.add(vector.ty.scalar().clone(), format_args!("extractelement {vector}, {index}")))
    }

    pub fn insert_element(&mut self, vector: &Value, element: &Value, index: &Value) -> Checked {
        let fits = vector.ty.as_vector().is_some_and(|(_, lane)| *lane == element.ty);
        require(fits && matches!(index.ty, Type::Int(_)), "insertelement", &[&vector.ty, &element.ty, &index.ty])?;
        Ok(self.add(vector.ty.clone(), format_args!("insertelement {vector}, {element}, {index}")))
    }

    /// Picks lanes of `first`, and past its end of `second`.
    pub fn shuffle(&mut self, first: &Value, second: Option<&Value>, mask: &[u32]) -> Checked {
        let poison = Value { ty: first.ty.clone(), operand: Operand::Poison };
        let available = lanes(&first.ty).map_or(0, |lanes| lanes.count) * if second.is_some() { 2 } else { 1 };
        let second = second.unwrap_or(&poison);
        let is_sound = first.ty == second.ty && !mask.is_empty() && mask.iter().all(|&lane| lane < available);
        require(is_sound, "shufflevector", &[&first.ty, &second.ty])?;
        let picks: Vec<_> = mask.iter().map(|&lane| Value::int(32, lane.into())).collect();
        let is_zero = mask.iter().all(|&lane| lane == 0);
        let picks = if is_zero { "zeroinitializer".to_owned() } else { format!("<{}>", with_commas(&picks)) };
        let ty = Type::vector(mask.len() as u32, first.ty.scalar().clone());
        Ok(self.add(ty, format_args!("shufflevector {first}, {second}, <{} x i32> {picks}", mask.len())))
    }

    /// A vector with `lane` in each of its `count` lanes.
    pub fn splat(&mut self, count: u32, lane: &Value) -> Checked {
        require(count > 0 && lane.ty.scalar_bits().is_some(), "splat", &[&lane.ty])?;
        let ty = Type::vector(count, lane.ty.clone());
        if lane.is_literal() {
            return Ok(Value { ty, operand: Operand::Splat(Box::new(lane.clone())) });
        }
        let first = self.insert_element(&Value { ty, operand: Operand::Poison }, lane, &Value::int(64, 0))?;
        self.shuffle(&first, None, &vec![0; count as usize])
    }

    pub fn extract_value(&mut self, aggregate: &Value, path: &[u32]) -> Checked {
        let member = path.iter().try_fold(&aggregate.ty, |ty, &index| match ty {
            Type::Struct { members, .. } => members.get(index as usize),
            Type::Array(count, element) => (u64::from(index) < *count).then_some(&**element),
            _ => None,
        });
        let path = with_commas(path);
        let member = member.ok_or_else(|| format!("`{}` has no member {path}", aggregate.ty))?;
        Ok(self.add(member.clone(), format_args!("extractvalue {aggregate}, {path}")))
    }

    /// Calls a function, and declares it.
    pub fn call(&mut self, name: &str, ty: &FunctionType, arguments: &[Value]) -> Checked {
        if ty.is_vararg {
            return Err(format!("`{name}` takes a variable number of operands, which tdlab does not model"));
        }
        if !arguments.iter().map(|argument| &argument.ty).eq(&ty.parameters) {
            let given: Vec<_> = arguments.iter().map(|argument| &argument.ty).collect();
            return Err(format!("`{name}` takes `({})`, not `({})`", with_commas(&ty.parameters), with_commas(&given)));
        }
        if !self.callees.contains_key(name) {
            self.callees.insert(name.to_owned(), (ty.declaration(name), self.origin));
        }
        Ok(self.add(ty.result.clone(), format_args!("call {} @{}({})", ty.result, Name(name), with_commas(arguments))))
    }

    pub fn ret(&mut self, value: &Value) -> Checked {
        require(value.ty == self.result, "ret", &[&value.ty])?;
        Ok(match value.ty {
            Type::Void => self.add(Type::Void, format_args!("ret void")),
            _ => self.add(Type::Void, format_args!("ret {value}")),
        })
    }
}

fn require(is_sound: bool, instruction: impl fmt::Display, operands: &[&Type]) -> Checked<()> {
    if is_sound { Ok(()) } else { Err(format!("`{instruction}` cannot take `{}`", with_commas(operands))) }
}

fn check_access(instruction: &str, ty: &Type, address: &Address) -> Checked<()> {
    match address.align {
        Some(align) if !align.is_power_of_two() => Err(format!("an alignment must be a power of two, not {align}")),
        _ => require(*ty != Type::Void && is_pointer(&address.pointer.ty), instruction, &[ty, &address.pointer.ty]),
    }
}

fn has_ints(ty: &Type) -> bool {
    matches!(ty.scalar(), Type::Int(_))
}

fn has_floats(ty: &Type) -> bool {
    matches!(ty.scalar(), Type::Float(_))
}

fn is_pointer(ty: &Type) -> bool {
    matches!(ty, Type::Pointer { .. })
}

fn lanes(ty: &Type) -> Option<Lanes> {
    ty.as_vector().map(|(lanes, _)| lanes)
}

fn bit_per_lane(ty: &Type) -> Type {
    lanes(ty).map_or(Type::Int(1), |lanes| Type::Vector(lanes, Box::new(Type::Int(1))))
}

fn can_cast(cast: Cast, from: &Type, to: &Type) -> bool {
    let size = |ty: &Type| {
        let Lanes { count, is_scalable } = lanes(ty).unwrap_or(Lanes { count: 1, is_scalable: false });
        Some((u64::from(ty.scalar().scalar_bits()?) * u64::from(count), is_scalable))
    };
    let (ints, floats) = (has_ints(from) && has_ints(to), has_floats(from) && has_floats(to));
    let suits_lanes = match cast {
        Cast::BitCast => return size(from).is_some() && size(from) == size(to),
        Cast::Trunc => ints && size(from) > size(to),
        Cast::ZExt | Cast::SExt => ints && size(from) < size(to),
        Cast::FpTrunc => floats && size(from) > size(to),
        Cast::FpExt => floats && size(from) < size(to),
        Cast::SiToFp | Cast::UiToFp => has_ints(from) && has_floats(to),
        Cast::FpToSi | Cast::FpToUi => has_floats(from) && has_ints(to),
        Cast::PtrToInt => is_pointer(from) && has_ints(to),
        Cast::IntToPtr => has_ints(from) && is_pointer(to),
    };
    suits_lanes && lanes(from) == lanes(to)
}

fn fold_cast(cast: Cast, value: &Value, to: &Type) -> Option<Value> {
    // Past 53 bits, going through a double would round twice.
    let exactly = |number: i128| (number.unsigned_abs() < 1 << 53).then_some(number as i64 as f64);
    Some(match (cast, &value.operand, to) {
        (Cast::Trunc | Cast::SExt, _, &Type::Int(bits)) => Value::int(bits, value.as_signed()?),
        (Cast::ZExt, _, &Type::Int(bits)) => Value::int(bits, value.as_unsigned()?),
        (_, _, Type::Float(float)) if float.bits() > 64 => return None,
        (Cast::FpTrunc | Cast::FpExt, &Operand::Float(number), &Type::Float(float)) => Value::float(float, number),
        (Cast::SiToFp, _, &Type::Float(float)) => Value::float(float, exactly(value.as_signed()?)?),
        (Cast::UiToFp, _, &Type::Float(float)) => Value::float(float, exactly(value.as_unsigned()?)?),
        _ => return None,
    })
}

fn fold_binary(operator: Binary, left: &Value, right: &Value) -> Option<Value> {
    let (bits, a, b) = (left.ty.scalar_bits()?, left.as_unsigned()?, right.as_unsigned()?);
    let is_shift_defined = b < i128::from(bits);
    let number = match operator {
        Binary::Add => a + b,
        Binary::Sub => a - b,
        Binary::Mul => a.wrapping_mul(b),
        Binary::And => a & b,
        Binary::Or => a | b,
        Binary::Xor => a ^ b,
        Binary::Shl if is_shift_defined => a << b,
        Binary::LShr if is_shift_defined => a >> b,
        Binary::AShr if is_shift_defined => left.as_signed()? >> b,
        _ => return None,
    };
    Some(Value::int(bits, number))
}
