//! Patterns and mismatches, in words.

use std::fmt::{self, Display, Write};

use tdlab_ir::Type;

use crate::matching::{Bindings, Fault, Match, Mismatch};
use crate::pattern::{Derivation, Kind, Pattern, Pointers};
use crate::signature::{Place, Signature};

/// Bytes of one type or name in a message.
const BRIEF_BYTES: usize = 400;

pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// The values of a `Range`, which may wrap around.
pub(crate) fn range((lower, upper): (i64, i64)) -> String {
    format!("at least {lower} {} less than {upper}", if lower > upper { "or" } else { "and" })
}

/// On one line, and cut short if it is huge, without ever being printed whole.
pub(crate) fn brief(value: impl Display) -> String {
    struct Limited(String);
    impl Write for Limited {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            text.chars().try_for_each(|c| {
                self.0.push(if c.is_control() { char::REPLACEMENT_CHARACTER } else { c });
                if self.0.len() > BRIEF_BYTES { Err(fmt::Error) } else { Ok(()) }
            })
        }
    }
    let mut text = Limited(String::new());
    if write!(text, "{value}").is_err() {
        text.0.push('…');
    }
    text.0
}

impl Kind {
    pub(crate) fn meaning(self) -> &'static str {
        match self {
            Kind::Any => "any type",
            Kind::Integer => "an integer or a vector of integers",
            Kind::Float => "a float or a vector of floats",
            Kind::Vector => "a vector",
            Kind::Pointer => "a pointer",
        }
    }
}

impl Derivation {
    fn meaning(self, source: &str) -> String {
        match self {
            Derivation::Same => format!("the type of {source}"),
            Derivation::Extended => format!("the type of {source} at twice the width"),
            Derivation::Truncated => format!("the type of {source} at half the width"),
            Derivation::Subdivided(1) => format!("the type of {source} with twice the lanes, each half as wide"),
            Derivation::Subdivided(_) => {
                format!("the type of {source} with four times the lanes, each a quarter as wide")
            }
            Derivation::Element => format!("the element type of {source}"),
            Derivation::IntegerBits => format!("the type of {source} with integers as wide as its elements"),
            Derivation::Fraction(parts) => format!("the type of {source} with 1/{parts} of the lanes"),
        }
    }

    /// What the source must be for there to be such a type.
    pub(crate) fn need(self) -> String {
        match self {
            Derivation::Same => Kind::Any.meaning().into(),
            Derivation::Extended => Kind::Integer.meaning().into(),
            Derivation::Truncated => "an integer of even width, or a vector of those, of `float` or of `double`".into(),
            Derivation::Subdivided(1) => "a vector whose elements can be halved".into(),
            Derivation::Subdivided(_) => "a vector whose elements can be halved twice".into(),
            Derivation::Element => Kind::Vector.meaning().into(),
            Derivation::IntegerBits => "a vector of integers or floats".into(),
            Derivation::Fraction(parts) => format!("a vector whose length is a multiple of {parts}"),
        }
    }
}

impl Signature {
    /// The operand that binds a slot.
    pub(crate) fn binder(&self, slot: usize) -> String {
        let slot = self.slots[slot];
        format!("{}{}", if slot.is_pointee { "the pointee of " } else { "" }, slot.place)
    }

    pub(crate) fn meaning(&self, pattern: &Pattern) -> String {
        match *pattern {
            Pattern::Fixed(ref ty) => format!("`{ty}`"),
            Pattern::Any { kind, .. } => kind.meaning().to_owned(),
            Pattern::Derived { slot, how } => how.meaning(&self.binder(slot)),
            Pattern::SameWidth { slot, ref element } => {
                format!("{} in as many lanes as {} has, if any", self.meaning(element), self.binder(slot))
            }
            Pattern::PointerVector { slot, .. } => {
                format!("a vector of pointers to the elements of {}", self.binder(slot))
            }
            Pattern::Pointer { space, ref pointee } => {
                let space = space.filter(|&space| space != 0).map(|space| format!(" in address space {space}"));
                format!("a pointer{} to {}", space.unwrap_or_default(), self.meaning(pointee))
            }
            Pattern::Vararg => "`...`, which can only be the last parameter".to_owned(),
        }
    }

    /// As a record would write it, but with fixed types as in IR.
    pub(crate) fn spelling(&self, pattern: &Pattern) -> String {
        let class = |name: &str, slot: usize, more: &str| {
            format!("LLVM{name}<{}{more}>", self.slots[slot].number.unwrap_or(slot))
        };
        match *pattern {
            Pattern::Fixed(ref ty) => ty.to_string(),
            Pattern::Vararg => "llvm_vararg_ty".into(),
            Pattern::Any { kind: Kind::Any, .. } => "llvm_any_ty".into(),
            Pattern::Any { kind: Kind::Integer, .. } => "llvm_anyint_ty".into(),
            Pattern::Any { kind: Kind::Float, .. } => "llvm_anyfloat_ty".into(),
            Pattern::Any { kind: Kind::Vector, .. } => "llvm_anyvector_ty".into(),
            Pattern::Any { kind: Kind::Pointer, .. } => "llvm_anyptr_ty".into(),
            Pattern::Derived { slot, how } => match how {
                Derivation::Same => class("MatchType", slot, ""),
                Derivation::Extended => class("ExtendedType", slot, ""),
                Derivation::Truncated => class("TruncatedType", slot, ""),
                Derivation::Subdivided(1) => class("Subdivide2VectorType", slot, ""),
                Derivation::Subdivided(_) => class("Subdivide4VectorType", slot, ""),
                Derivation::Element => class("VectorElementType", slot, ""),
                Derivation::IntegerBits => class("VectorOfBitcastsToInt", slot, ""),
                Derivation::Fraction(_) if self.has_pointees => class("HalfElementsVectorType", slot, ""),
                Derivation::Fraction(parts) => class("OneNthElementsVectorType", slot, &format!(", {parts}")),
            },
            Pattern::SameWidth { slot, ref element } => {
                class("ScalarOrSameVectorWidth", slot, &format!(", {}", self.spelling(element)))
            }
            Pattern::PointerVector { slot, .. } => class("VectorOfAnyPointersToElt", slot, ""),
            Pattern::Pointer { space, ref pointee } => match (space, &**pointee) {
                (None, &Pattern::Derived { slot, how: Derivation::Element }) => class("PointerToElt", slot, ""),
                (None, &Pattern::Derived { slot, .. }) => class("PointerTo", slot, ""),
                (None | Some(0), _) => format!("LLVMPointerType<{}>", self.spelling(pointee)),
                (Some(space), _) => format!("LLVMQualPointerType<{}, {space}>", self.spelling(pointee)),
            },
        }
    }

    /// Why an overloaded pointee cannot work with `ptr`.
    pub(crate) fn hidden_pointee(&self, slot: usize) -> String {
        let consequence = match slot + 1 < self.slots.len() {
            true => "every later overload is numbered wrongly",
            false => "its type is missing from the name",
        };
        format!("an opaque `ptr` has no pointee, so overload {slot} is never bound and {consequence}")
    }
}

impl Match<'_> {
    /// A sentence about the intrinsic `name`.
    pub(crate) fn describe(&self, mismatch: Mismatch, name: &str, pointers: Pointers) -> String {
        let (signature, result) = (self.signature, || brief(&self.found.result));
        match mismatch {
            Mismatch::Results => match signature.results.len() {
                0 => format!("the result of `{name}` is `{}`, but must be `void`", result()),
                members => format!(
                    "the result of `{name}` is `{}`, but must be a literal, unpacked struct of {members} members",
                    result()
                ),
            },
            Mismatch::ParameterCount => {
                let (wanted, found) = (count(signature.parameters.len(), "parameter"), self.found.parameters.len());
                format!(
                    "`{name}` takes {wanted}{}, not {found}",
                    if signature.is_vararg { " before `...`" } else { "" }
                )
            }
            Mismatch::Vararg if signature.is_vararg => {
                format!("`{name}` takes variable arguments, so its type must end in `...`")
            }
            Mismatch::Vararg => format!("`{name}` takes no variable arguments, so its type cannot end in `...`"),
            Mismatch::Operand { place, pattern, found, fault } => {
                format!("{place} of `{name}` {}", self.bindings.predicate(pattern, found, fault, pointers))
            }
        }
    }
}

impl Bindings<'_> {
    /// The one type that would do in place of `found`, if the pattern leaves no choice.
    fn only_choice(&self, pattern: &Pattern, found: Option<&Type>, pointers: Pointers) -> Option<Type> {
        match *pattern {
            Pattern::Any { .. } => None,
            Pattern::PointerVector { slot, .. } => self.pointer_vector(slot, found, pointers),
            _ => self.wanted(pattern, pointers).ok(),
        }
    }

    /// What is wrong with an operand, as the rest of a sentence that begins with it.
    pub(crate) fn predicate(&self, pattern: &Pattern, found: &Type, fault: Fault, pointers: Pointers) -> String {
        let (signature, meaning, shown) = (self.signature, self.signature.meaning(pattern), brief(found));
        match fault {
            Fault::HiddenPointee(slot) => {
                format!("is `{shown}`, but is overloaded on its pointee: {}", signature.hidden_pointee(slot))
            }
            Fault::Underivable(slot) => {
                let need = pattern.layers().find_map(|layer| match *layer {
                    Pattern::Derived { slot: source, how } if source == slot => Some(how.need()),
                    _ => None,
                });
                format!(
                    "must be {meaning}, but there is no such type: {} is `{}`, and must be {}",
                    signature.binder(slot),
                    self.get(slot).map(brief).unwrap_or_default(),
                    need.as_deref().unwrap_or(Kind::Vector.meaning())
                )
            }
            Fault::Unbound => "depends on an overload that is not bound".to_owned(),
            Fault::Differs if *pattern == Pattern::Vararg => format!("is defined as {meaning}"),
            Fault::Differs => match self.only_choice(pattern, Some(found), pointers) {
                Some(wanted) if pattern.layers().any(|layer| layer.source().is_some()) => {
                    format!("is `{shown}`, but must be `{}`: {meaning}", brief(wanted))
                }
                Some(wanted) => format!("is `{shown}`, but must be `{}`", brief(wanted)),
                None => format!("is `{shown}`, but must be {meaning}"),
            },
        }
    }
}

impl Mismatch<'_> {
    pub(crate) fn place(self) -> Option<Place> {
        match self {
            Mismatch::Results => Some(Place::Result),
            Mismatch::Operand { place, .. } => Some(place),
            Mismatch::ParameterCount | Mismatch::Vararg => None,
        }
    }
}
