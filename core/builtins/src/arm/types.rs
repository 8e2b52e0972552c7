//! Records of class `Type`, and the operators that build them from a builtin's parameter type.

use std::cell::RefCell;
use std::rc::Rc;

use tdlab_ir::Type;
use tdlab_records::{Dag, Record, RecordId, Value};
use tdlab_source::{Diagnostic, IndexMap, limits};

use super::{Budget, not_modelled};
use crate::target::{ARM_VECTOR_BITS, PREDICATE, Target};
use crate::types::{CType, Number, Vector};

#[derive(Debug, Clone)]
pub enum Described {
    Plain(CType),
    /// An integer in C, and a vector of this many bits in a dag.
    Predicate(u32),
}

impl Described {
    pub fn in_c(self) -> CType {
        match self {
            Described::Plain(ty) => ty,
            Described::Predicate(_) => PREDICATE,
        }
    }

    pub fn ir(&self) -> Type {
        match self {
            Described::Plain(ty) => ty.ir(),
            Described::Predicate(lanes) => Type::vector(*lanes, Type::Int(1)),
        }
    }
}

/// An entry of `params`, with the types resolved for it so far. All builtins of that entry share them.
#[derive(Debug, Default)]
pub struct ParameterType {
    /// `None` for `Void`.
    pub number: Option<Number>,
    resolved: RefCell<IndexMap<RecordId, Described>>,
}

impl ParameterType {
    pub fn read(entry: Record, family: Record) -> Result<Rc<ParameterType>, Diagnostic> {
        let none = ParameterType::default();
        let mut types = Types::new(family, &none);
        let number = match types.of_record(entry)? {
            Described::Plain(CType::Void) => None,
            other => Some(types.number(other, "an entry of `params`")?),
        };
        Ok(Rc::new(ParameterType { number, ..ParameterType::default() }))
    }
}

/// Resolves the types of one builtin.
pub struct Types<'a> {
    /// The record of the builtin's family, which errors blame.
    pub family: Record<'a>,
    pub parameter: &'a ParameterType,
    pub budget: Budget,
}

impl<'a> Types<'a> {
    pub fn new(family: Record<'a>, parameter: &'a ParameterType) -> Types<'a> {
        Types { family, parameter, budget: Budget::default() }
    }

    pub fn of_value(&mut self, value: Value) -> Result<Described, Diagnostic> {
        match (value.as_record(), value.as_dag()) {
            (Some(record), _) => self.of_record(record),
            (_, Some(dag)) => self.of_operator(dag),
            _ => Err(self.family.error(format!("`{}` is not a type", value.brief()))),
        }
    }

    pub fn of_record(&mut self, record: Record) -> Result<Described, Diagnostic> {
        if let Some(known) = self.parameter.resolved.borrow().get(&record.id()) {
            return Ok(known.clone());
        }
        self.budget.enter(self.family)?;
        let described = if record.is("ComplexType") {
            self.of_operator(record.dag("spec")?)?
        } else if record.is("PrimitiveType") {
            let (kind, size) = (record.string("kind")?, record.int("size")?);
            let unknown = || record.error(format!("C has no integer or real type of kind \"{kind}\" and {size} bits"));
            Described::Plain(CType::Number(Number::of_kind(&kind, size).ok_or_else(unknown)?))
        } else if record.is("Immediate") {
            self.of_record(record.record("type")?)?
        } else if record.is("unpromoted") {
            self.of_record(record.record("underlying_type")?)?
        } else if record.name_bytes() == b"Void" {
            Described::Plain(CType::Void)
        } else {
            let known =
                "it knows void, numbers, vectors, predicates, pointers and structs of vectors, and no complex type";
            return Err(record.error(format!("`{}` is not a type that tdlab models; {known}", record.name())));
        };
        self.budget.leave();
        self.parameter.resolved.borrow_mut().insert(record.id(), described.clone());
        Ok(described)
    }

    fn of_operator(&mut self, dag: Dag) -> Result<Described, Diagnostic> {
        self.budget.enter(self.family)?;
        let operands = dag.arguments().map(|operand| self.of_value(operand.value)).collect::<Result<Vec<_>, _>>()?;
        self.budget.leave();
        let wrong = || {
            let given: Vec<_> = operands.iter().map(|operand| Target::Arm.spell(&operand.clone().in_c())).collect();
            self.family.error(format!("`{}` makes no type of ({})", dag.as_value().brief(), given.join(", ")))
        };
        let operator = dag.operator().as_record().ok_or_else(wrong)?;
        let classes = ["CTO_Pointer", "CTO_Tuple", "CTO_ScaleSize"];
        let name = classes.into_iter().find(|class| operator.is(class)).map_or_else(|| operator.name(), Into::into);
        use CType::Number as Scalar;
        use Described::Plain;
        Ok(Plain(match (&*name, &operands[..]) {
            ("CTO_Parameter", []) => self.parameter.number.map_or(CType::Void, Scalar),
            ("CTO_Vec", &[Plain(Scalar(lane))]) => CType::Vector(Vector { lane, count: ARM_VECTOR_BITS / lane.bits() }),
            ("CTO_Vec", &[Plain(Scalar(lane)), Plain(CType::Vector(like))]) => CType::Vector(Vector { lane, ..like }),
            ("CTO_Pred", [Plain(Scalar(lane))]) => return Ok(Described::Predicate(ARM_VECTOR_BITS / lane.bits())),
            ("CTO_Pointer", [Plain(pointee)]) if pointee.indirections() >= limits::C_DEPTH => return Err(wrong()),
            ("CTO_Pointer", [pointee]) => pointee.clone().in_c().pointer(operator.bit("const")?),
            ("CTO_Tuple", &[Plain(CType::Vector(vector))]) => {
                let wanted = format!("from 1 to {}", limits::TUPLE_VECTORS);
                let fits = |count: &u32| (1..=limits::TUPLE_VECTORS).contains(count);
                let count = operator.require("n", &wanted, |n| u32::try_from(n.as_int()?).ok().filter(fits))?;
                CType::Tuple(vector, count)
            }
            ("CTO_CopyKind", [Plain(Scalar(size)), Plain(Scalar(kind))]) => {
                Scalar(Number::of_kind(kind.kind(), size.bits().into()).ok_or_else(wrong)?)
            }
            ("CTO_ScaleSize", [Plain(Scalar(number))]) => {
                let scaled =
                    operator.int("num")?.saturating_mul(number.bits().into()).checked_div(operator.int("denom")?);
                Scalar(scaled.and_then(|bits| Number::of_kind(number.kind(), bits)).ok_or_else(wrong)?)
            }
            ("CTO_Parameter" | "CTO_Vec" | "CTO_Pred" | "CTO_CopyKind", _) => return Err(wrong()),
            (name, _) if classes.contains(&name) => return Err(wrong()),
            (name, _) => return Err(operator.error(not_modelled(&format!("the type operator `{name}`")))),
        }))
    }

    /// `role` is what must be a number.
    pub fn number(&self, described: Described, role: &str) -> Result<Number, Diagnostic> {
        match described.in_c() {
            CType::Number(number) => Ok(number),
            other => {
                let name = Target::Arm.spell(&other);
                Err(self.family.error(format!("{role} must be an integer or float type, not `{name}`")))
            }
        }
    }
}
