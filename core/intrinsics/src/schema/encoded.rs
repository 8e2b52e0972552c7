//! Decodes `TypeInfo.TypeSig`: the result and then each parameter, as numbers in prefix form.

use tdlab_ir::{Lanes, TargetType, Type};
use tdlab_records::{Class, Record};
use tdlab_source::{Diagnostic, IndexMap, limits};

use super::{is_any, misnumbered, no_such_overload, too_deep};
use crate::mangle::scalar_named;
use crate::pattern::{Derivation, Kind, Pattern};
use crate::signature::Signature;

/// What each number means. The numbers differ between releases, so this goes by the names of the `IIT_*` records.
#[derive(Debug)]
pub(crate) struct Codes(IndexMap<i64, Code>);

#[derive(Debug)]
enum Code {
    Fixed(Type),
    Vararg,
    Vector(u32),
    Scalable,
    PointerInSpace,
    /// The number of members, unless that follows.
    Struct(Option<usize>),
    Overload,
    Derived(Derivation),
    Fraction,
    SameWidth,
    PointerVector,
    Unknown(String),
}

impl Code {
    fn named(name: &str) -> Option<Code> {
        Some(match name.strip_prefix("IIT_")? {
            "Done" => Code::Fixed(Type::Void),
            "PTR" => Code::Fixed(Type::PTR),
            "EXTERNREF" => Code::Fixed(Type::pointer(10)),
            "FUNCREF" => Code::Fixed(Type::pointer(20)),
            "MMX" => Code::Fixed(Type::vector(1, Type::Int(64))),
            "AMX" => Code::Fixed(Type::X86Amx),
            "TOKEN" => Code::Fixed(Type::Token),
            "METADATA" => Code::Fixed(Type::Metadata),
            "EMPTYSTRUCT" => Code::Fixed(Type::structure(Vec::new())),
            "AARCH64_SVCOUNT" => {
                let name = "aarch64.svcount".to_owned();
                Code::Fixed(Type::Target(Box::new(TargetType { name, types: Vec::new(), numbers: Vec::new() })))
            }
            "VARARG" => Code::Vararg,
            "SCALABLE_VEC" => Code::Scalable,
            "ANYPTR" => Code::PointerInSpace,
            "STRUCT" => Code::Struct(None),
            "ARG" => Code::Overload,
            "EXTEND_ARG" => Code::Derived(Derivation::Extended),
            "TRUNC_ARG" => Code::Derived(Derivation::Truncated),
            "SUBDIVIDE2_ARG" => Code::Derived(Derivation::Subdivided(1)),
            "SUBDIVIDE4_ARG" => Code::Derived(Derivation::Subdivided(2)),
            "VEC_ELEMENT" => Code::Derived(Derivation::Element),
            "VEC_OF_BITCASTS_TO_INT" => Code::Derived(Derivation::IntegerBits),
            "ONE_NTH_ELTS_VEC_ARG" => Code::Fraction,
            "SAME_VEC_WIDTH_ARG" => Code::SameWidth,
            "VEC_OF_ANYPTRS_TO_ELT" => Code::PointerVector,
            other => match (other.strip_prefix("STRUCT"), other.strip_prefix('V')) {
                (Some(members), _) => Code::Struct(Some(members.parse().ok()?)),
                (_, Some(lanes)) => Code::Vector(lanes.parse().ok()?),
                _ => Code::Fixed(scalar_named(&other.to_ascii_lowercase())?),
            },
        })
    }
}

impl Codes {
    pub fn new(class: Class) -> Codes {
        let entry = |record: Record| {
            let name = record.name();
            Some((record.int("Number").ok()?, Code::named(&name).unwrap_or_else(|| Code::Unknown(name.into_owned()))))
        };
        Codes(class.instances_in_definition_order().into_iter().filter_map(entry).collect())
    }

    pub fn signature(
        &self,
        record: Record,
        results: &[Record],
        parameters: &[Record],
    ) -> Result<Signature, Diagnostic> {
        let numbers = record.record("TypeInfo").and_then(|info| info.ints("TypeSig"));
        let numbers = numbers.map_err(|error| unresolved(record, &[results, parameters].concat(), error))?;
        let mut decoder = Decoder { codes: self, record, numbers: &numbers };
        let results = decoder.results()?;
        let mut parameters = Vec::new();
        while !decoder.numbers.is_empty() {
            parameters.push(decoder.pattern(0)?);
        }
        Signature::new(results, parameters).ok_or_else(|| misnumbered(record))
    }
}

/// A reference to a missing overload is no error to TableGen: it only leaves `TypeSig` open.
fn unresolved(record: Record, types: &[Record], error: Diagnostic) -> Diagnostic {
    let overloads = types.iter().filter(|&&ty| is_any(ty)).count();
    let mut numbers = types.iter().filter(|ty| ty.is("LLVMMatchType")).filter_map(|ty| ty.int("Number").ok());
    match numbers.find(|number| !(0..overloads as i64).contains(number)) {
        Some(number) => no_such_overload(record, number, overloads),
        None if record.get("TypeInfo").is_none() => error,
        None => record.error(format!(
            "the `TypeInfo.TypeSig` of `{}` is not a list of numbers; this happens when a type inside another is an \
             `any` type, or refers to one that does not exist",
            record.name()
        )),
    }
}

struct Decoder<'a> {
    codes: &'a Codes,
    record: Record<'a>,
    numbers: &'a [i64],
}

impl<'a> Decoder<'a> {
    fn results(&mut self) -> Result<Vec<Pattern>, Diagnostic> {
        let Some(first) = self.numbers.first() else { return Ok(Vec::new()) };
        let count = match self.codes.0.get(first) {
            Some(Code::Fixed(Type::Void)) => self.code().map(|_| 0)?,
            Some(&Code::Struct(Some(count))) => self.code().map(|_| count)?,
            Some(Code::Struct(None)) => self.code().and_then(|_| self.number())? as usize + 2,
            _ => 1,
        };
        (0..count).map(|_| self.pattern(0)).collect()
    }

    fn pattern(&mut self, depth: u32) -> Result<Pattern, Diagnostic> {
        if depth > limits::IR_TYPE_DEPTH {
            return Err(too_deep(self.record));
        }
        Ok(match self.code()? {
            Code::Fixed(ty) => Pattern::Fixed(ty.clone()),
            Code::Vararg => Pattern::Vararg,
            &Code::Vector(count) => match self.pattern(depth + 1)? {
                Pattern::Fixed(element) => Pattern::Fixed(Type::vector(count, element)),
                _ => return Err(self.error("has a vector whose element is not a fixed type")),
            },
            Code::Scalable => match self.pattern(depth + 1)? {
                Pattern::Fixed(Type::Vector(lanes, element)) => {
                    Pattern::Fixed(Type::Vector(Lanes { is_scalable: true, ..lanes }, element))
                }
                _ => return Err(self.error("has `IIT_SCALABLE_VEC` before something that is not a vector")),
            },
            Code::PointerInSpace => Pattern::Fixed(Type::pointer(self.number()?)),
            Code::Struct(_) => return Err(self.error("has a struct that is not the result")),
            Code::Overload => match self.slot_and_kind()? {
                (slot, 7) => Pattern::Derived { slot, how: Derivation::Same },
                (slot, kind) => {
                    let kinds = [Kind::Any, Kind::Integer, Kind::Float, Kind::Vector, Kind::Pointer];
                    let kind = *kinds.get(kind).ok_or_else(|| self.error("has an unknown kind of overload"))?;
                    Pattern::Any { slot, kind }
                }
            },
            &Code::Derived(how) => Pattern::Derived { slot: self.slot_and_kind()?.0, how },
            Code::Fraction => {
                Pattern::Derived { slot: self.number()? as usize, how: Derivation::Fraction(self.number()?) }
            }
            Code::SameWidth => {
                Pattern::SameWidth { slot: self.slot_and_kind()?.0, element: Box::new(self.pattern(depth + 1)?) }
            }
            Code::PointerVector => {
                Pattern::PointerVector { own: self.number()? as usize, slot: self.number()? as usize }
            }
            Code::Unknown(name) => return Err(self.error(&format!("uses `{name}`, whose meaning tdlab does not know"))),
        })
    }

    fn code(&mut self) -> Result<&'a Code, Diagnostic> {
        let number = self.number()?;
        self.codes
            .0
            .get(&i64::from(number))
            .ok_or_else(|| self.error(&format!("has {number}, which no `IIT_*` record has")))
    }

    fn slot_and_kind(&mut self) -> Result<(usize, usize), Diagnostic> {
        self.number().map(|number| (number as usize / 8, number as usize % 8))
    }

    fn number(&mut self) -> Result<u32, Diagnostic> {
        let number = *self.numbers.split_off_first().ok_or_else(|| self.error("ends in the middle of a type"))?;
        u16::try_from(number).map(u32::from).map_err(|_| self.error(&format!("has {number}, which is out of range")))
    }

    fn error(&self, fault: &str) -> Diagnostic {
        self.record.error(format!("the `TypeInfo.TypeSig` of `{}` {fault}", self.record.name()))
    }
}
