//! Types, which print as LLVM spells them.

use std::fmt;

use crate::spelling::{Name, Quoted, with_commas};

/// Types are equal by structure, and named structs by name.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Type {
    Void,
    Int(u32),
    Float(Float),
    /// `pointee` is `None` for `ptr`.
    Pointer {
        space: u32,
        pointee: Option<Box<Type>>,
    },
    Vector(Lanes, Box<Type>),
    Array(u64, Box<Type>),
    Struct {
        members: Vec<Type>,
        is_packed: bool,
    },
    /// `%name`
    Named(Box<str>),
    /// `%7`
    Numbered(u32),
    Function(Box<FunctionType>),
    Target(Box<TargetType>),
    Label,
    Metadata,
    Token,
    X86Amx,
    X86Mmx,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Float {
    Half,
    BFloat,
    Single,
    Double,
    X86Fp80,
    Fp128,
    PpcFp128,
}

/// The length of a vector: `count`, or `vscale` times that.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Lanes {
    pub count: u32,
    pub is_scalable: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct FunctionType {
    pub result: Type,
    pub parameters: Vec<Type>,
    pub is_vararg: bool,
}

/// `target("name", types…, numbers…)`
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct TargetType {
    pub name: String,
    pub types: Vec<Type>,
    pub numbers: Vec<u32>,
}

impl Type {
    /// `ptr`
    pub const PTR: Type = Type::pointer(0);
    /// The widest integer that LLVM has.
    pub const MAX_INT_BITS: u32 = 1 << 23;

    /// An opaque pointer.
    pub const fn pointer(space: u32) -> Type {
        Type::Pointer { space, pointee: None }
    }

    /// A vector of fixed length.
    pub fn vector(count: u32, element: Type) -> Type {
        Type::Vector(Lanes { count, is_scalable: false }, Box::new(element))
    }

    pub fn array(count: u64, element: Type) -> Type {
        Type::Array(count, Box::new(element))
    }

    /// A literal, unpacked struct.
    pub fn structure(members: Vec<Type>) -> Type {
        Type::Struct { members, is_packed: false }
    }

    pub fn as_vector(&self) -> Option<(Lanes, &Type)> {
        match self {
            Type::Vector(lanes, element) => Some((*lanes, element)),
            _ => None,
        }
    }

    /// A vector's element, or else the type itself.
    pub fn scalar(&self) -> &Type {
        self.as_vector().map_or(self, |(_, element)| element)
    }

    /// The width of an integer or a float.
    pub fn scalar_bits(&self) -> Option<u32> {
        match self {
            Type::Int(bits) => Some(*bits),
            Type::Float(float) => Some(float.bits()),
            _ => None,
        }
    }
}

impl Float {
    pub const ALL: [Float; 7] =
        [Float::Half, Float::BFloat, Float::Single, Float::Double, Float::X86Fp80, Float::Fp128, Float::PpcFp128];

    pub fn bits(self) -> u32 {
        match self {
            Float::Half | Float::BFloat => 16,
            Float::Single => 32,
            Float::Double => 64,
            Float::X86Fp80 => 80,
            Float::Fp128 | Float::PpcFp128 => 128,
        }
    }

    pub fn keyword(self) -> &'static str {
        match self {
            Float::Half => "half",
            Float::BFloat => "bfloat",
            Float::Single => "float",
            Float::Double => "double",
            Float::X86Fp80 => "x86_fp80",
            Float::Fp128 => "fp128",
            Float::PpcFp128 => "ppc_fp128",
        }
    }
}

impl FunctionType {
    /// As in `declare i32 @name(ptr, ...)`.
    pub fn declaration(&self, name: &str) -> String {
        format!("declare {} @{}({})", self.result, Name(name), self.parameter_list())
    }

    fn parameter_list(&self) -> impl fmt::Display {
        fmt::from_fn(|f| {
            let separator = if self.parameters.is_empty() { "" } else { ", " };
            write!(f, "{}", with_commas(&self.parameters))?;
            if self.is_vararg { write!(f, "{separator}...") } else { Ok(()) }
        })
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Type::Void => f.write_str("void"),
            Type::Int(bits) => write!(f, "i{bits}"),
            Type::Float(float) => f.write_str(float.keyword()),
            Type::Pointer { space: 0, pointee: None } => f.write_str("ptr"),
            Type::Pointer { space, pointee: None } => write!(f, "ptr addrspace({space})"),
            Type::Pointer { space: 0, pointee: Some(pointee) } => write!(f, "{pointee}*"),
            Type::Pointer { space, pointee: Some(pointee) } => write!(f, "{pointee} addrspace({space})*"),
            Type::Vector(lanes, element) => write!(f, "<{lanes} x {element}>"),
            Type::Array(count, element) => write!(f, "[{count} x {element}]"),
            Type::Struct { members, is_packed } => {
                let (open, close) = if *is_packed { ("<{", "}>") } else { ("{", "}") };
                let padding = if members.is_empty() { "" } else { " " };
                write!(f, "{open}{padding}{}{padding}{close}", with_commas(members))
            }
            Type::Named(name) => write!(f, "%{}", Name(name)),
            Type::Numbered(number) => write!(f, "%{number}"),
            Type::Function(function) => function.fmt(f),
            Type::Target(target) => {
                write!(f, "target({}", Quoted(&target.name))?;
                target.types.iter().try_for_each(|ty| write!(f, ", {ty}"))?;
                target.numbers.iter().try_for_each(|number| write!(f, ", {number}"))?;
                f.write_str(")")
            }
            Type::Label => f.write_str("label"),
            Type::Metadata => f.write_str("metadata"),
            Type::Token => f.write_str("token"),
            Type::X86Amx => f.write_str("x86_amx"),
            Type::X86Mmx => f.write_str("x86_mmx"),
        }
    }
}

impl fmt::Display for Lanes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.is_scalable { "vscale x " } else { "" }, self.count)
    }
}

impl fmt::Display for FunctionType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.result, self.parameter_list())
    }
}
