//! The types of the C subset. They are equal by structure, so `int` is `int32_t`.

use std::rc::Rc;

use tdlab_ir::{Float, Type};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum CType {
    Void,
    Number(Number),
    Vector(Vector),
    Pointer(Rc<Qualified>),
    /// `struct { vector val[count]; }`, the one aggregate that builtins take and give.
    Tuple(Vector, u32),
    /// A tuple's `val`.
    Array(Vector, u32),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Qualified {
    pub ty: CType,
    pub is_const: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Number {
    Int(Int),
    Float(Float),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Int {
    /// At most 64.
    pub bits: u32,
    pub is_signed: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Vector {
    pub lane: Number,
    pub count: u32,
}

impl Int {
    pub const fn signed(bits: u32) -> Int {
        Int { bits, is_signed: true }
    }

    pub const fn unsigned(bits: u32) -> Int {
        Int { bits, is_signed: false }
    }

    /// What `number` becomes when it is converted to this type.
    pub fn wrap(self, number: i128) -> i128 {
        let unused = 128 - self.bits;
        if self.is_signed { number << unused >> unused } else { number & ((1 << self.bits) - 1) }
    }
}

impl Number {
    /// From the `s`, `u` or `f` of Arm's names, and a width.
    pub fn of_kind(kind: &str, bits: i64) -> Option<Number> {
        match (kind, bits) {
            ("s" | "u", 8 | 16 | 32 | 64) => Some(Number::Int(Int { bits: bits as u32, is_signed: kind == "s" })),
            ("f", 16) => Some(Number::Float(Float::Half)),
            ("f", 32) => Some(Number::Float(Float::Single)),
            ("f", 64) => Some(Number::Float(Float::Double)),
            _ => None,
        }
    }

    pub fn kind(self) -> &'static str {
        match self {
            Number::Int(Int { is_signed: true, .. }) => "s",
            Number::Int(_) => "u",
            Number::Float(_) => "f",
        }
    }

    pub fn bits(self) -> u32 {
        match self {
            Number::Int(int) => int.bits,
            Number::Float(float) => float.bits(),
        }
    }

    pub fn ir(self) -> Type {
        match self {
            Number::Int(int) => Type::Int(int.bits),
            Number::Float(float) => Type::Float(float),
        }
    }
}

impl Vector {
    pub fn bits(self) -> u32 {
        self.lane.bits() * self.count
    }

    pub fn ir(self) -> Type {
        Type::vector(self.count, self.lane.ir())
    }
}

impl CType {
    pub const fn int(int: Int) -> CType {
        CType::Number(Number::Int(int))
    }

    pub fn pointer(self, is_const: bool) -> CType {
        CType::Pointer(Rc::new(Qualified { ty: self, is_const }))
    }

    pub fn pointee(&self) -> Option<&Qualified> {
        if let CType::Pointer(pointee) = self { Some(pointee) } else { None }
    }

    /// The number of stars in its name.
    pub fn indirections(&self) -> u32 {
        std::iter::successors(self.pointee(), |inner| inner.ty.pointee()).count() as u32
    }

    pub fn ir(&self) -> Type {
        match self {
            CType::Void => Type::Void,
            CType::Number(number) => number.ir(),
            CType::Vector(vector) => vector.ir(),
            CType::Pointer(_) => Type::PTR,
            CType::Tuple(vector, count) => Type::structure(vec![CType::Array(*vector, *count).ir()]),
            CType::Array(vector, count) => Type::array((*count).into(), vector.ir()),
        }
    }
}
