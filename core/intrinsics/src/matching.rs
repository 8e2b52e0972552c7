//! Holds a function type against a signature: first every overload is bound, then every operand is compared.

use tdlab_ir::{FunctionType, Type};

use crate::pattern::{Derivation, Pattern, Pointers};
use crate::signature::{Place, Signature};

/// The type in each slot, if one stood there.
#[derive(Debug, Clone)]
pub(crate) struct Bindings<'a> {
    pub signature: &'a Signature,
    pub types: Vec<Option<&'a Type>>,
}

pub(crate) struct Match<'a> {
    pub signature: &'a Signature,
    pub found: &'a FunctionType,
    pub bindings: Bindings<'a>,
}

/// Why a type does not suit a pattern.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fault {
    Differs,
    /// The pattern derives a type from that of this slot, and there is no such type.
    Underivable(usize),
    /// The pattern binds this slot to a pointee, and the pointer is opaque.
    HiddenPointee(usize),
    /// The pattern depends on a slot that is empty, through a fault elsewhere.
    Unbound,
}

/// A way in which a function type fails to be an intrinsic's.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Mismatch<'a> {
    /// The result is not `void`, or not a struct of the right length.
    Results,
    ParameterCount,
    Vararg,
    Operand {
        place: Place,
        pattern: &'a Pattern,
        found: &'a Type,
        fault: Fault,
    },
}

impl<'a> Match<'a> {
    pub fn new(signature: &'a Signature, found: &'a FunctionType) -> Match<'a> {
        let mut new =
            Match { signature, found, bindings: Bindings { signature, types: vec![None; signature.slots.len()] } };
        for (place, pattern) in signature.operands() {
            if let Some(ty) = new.type_at(place) {
                new.bindings.bind(pattern, ty);
            }
        }
        new
    }

    pub fn type_at(&self, place: Place) -> Option<&'a Type> {
        match (place, &self.found.result) {
            (Place::Result, result) => Some(result),
            (Place::Member(index), Type::Struct { members, .. }) => members.get(index),
            (Place::Member(_), _) => None,
            (Place::Parameter(index), _) => self.found.parameters.get(index),
        }
    }

    /// Empty if the type is one that the intrinsic can have.
    pub fn mismatches(&self) -> Vec<Mismatch<'a>> {
        let results_fit = match (self.signature.results.len(), &self.found.result) {
            (0, Type::Void) | (1, _) => true,
            (count @ 2.., Type::Struct { members, is_packed: false }) => members.len() == count,
            _ => false,
        };
        let count_fits = self.signature.parameters.len() == self.found.parameters.len();
        let mut mismatches = Vec::new();
        mismatches.extend((!results_fit).then_some(Mismatch::Results));
        mismatches.extend((!count_fits).then_some(Mismatch::ParameterCount));
        mismatches.extend((self.signature.is_vararg != self.found.is_vararg).then_some(Mismatch::Vararg));
        for (place, pattern) in self.signature.operands() {
            // In a list of the wrong length, there is no telling which type was meant for which place.
            let is_aligned = if matches!(place, Place::Parameter(_)) { count_fits } else { results_fit };
            if let Some(found) = self.type_at(place).filter(|_| is_aligned)
                && let Err(fault) = self.bindings.compare(pattern, found)
                && fault != Fault::Unbound
            {
                mismatches.push(Mismatch::Operand { place, pattern, found, fault });
            }
        }
        mismatches
    }
}

impl<'a> Bindings<'a> {
    /// A type of the wrong kind binds nothing, so that it is blamed alone.
    fn bind(&mut self, pattern: &Pattern, found: &'a Type) {
        match (pattern, found) {
            (&Pattern::Any { slot, kind }, _) if kind.admits(found) => self.types[slot] = Some(found),
            (&Pattern::PointerVector { own, .. }, _) => self.types[own] = Some(found),
            (Pattern::SameWidth { element, .. }, _) => self.bind(element, found.scalar()),
            (Pattern::Pointer { pointee, .. }, Type::Pointer { pointee: Some(found), .. }) => self.bind(pointee, found),
            _ => {}
        }
    }

    pub fn get(&self, slot: usize) -> Result<&'a Type, Fault> {
        self.types[slot].ok_or(Fault::Unbound)
    }

    pub fn compare(&self, pattern: &Pattern, found: &Type) -> Result<(), Fault> {
        let holds = |condition: bool| if condition { Ok(()) } else { Err(Fault::Differs) };
        match *pattern {
            Pattern::Fixed(ref wanted) => holds(wanted == found),
            Pattern::Any { kind, .. } => holds(kind.admits(found)),
            Pattern::Vararg => Err(Fault::Differs),
            Pattern::Derived { slot, how: Derivation::Same } => holds(self.get(slot)? == found),
            Pattern::Derived { .. } => holds(self.wanted(pattern, Pointers::Opaque)? == *found),
            Pattern::SameWidth { slot, ref element } => {
                let lanes = |ty: &Type| ty.as_vector().map(|(lanes, _)| lanes);
                holds(lanes(self.get(slot)?) == lanes(found))?;
                self.compare(element, found.scalar())
            }
            Pattern::PointerVector { slot, .. } => {
                let (lanes, element) = self.get(slot)?.as_vector().ok_or(Fault::Underivable(slot))?;
                let Some((found_lanes, Type::Pointer { pointee, .. })) = found.as_vector() else { return holds(false) };
                holds(lanes == found_lanes && pointee.as_deref().is_none_or(|pointee| pointee == element))
            }
            Pattern::Pointer { space, ref pointee } => {
                let Type::Pointer { space: found_space, pointee: found_pointee } = found else { return holds(false) };
                holds(space.is_none_or(|space| space == *found_space))?;
                match (found_pointee, pattern.own_slot()) {
                    (Some(found), _) => self.compare(pointee, found),
                    (None, Some(slot)) => Err(Fault::HiddenPointee(slot)),
                    // `LLVMPointerToElt` needs a vector even so.
                    (None, _) if space.is_none() => self.wanted(pointee, Pointers::Opaque).map(drop),
                    (None, _) => Ok(()),
                }
            }
        }
    }

    /// The type that `pattern` stands for.
    pub fn wanted(&self, pattern: &Pattern, pointers: Pointers) -> Result<Type, Fault> {
        Ok(match *pattern {
            Pattern::Fixed(ref ty) => ty.clone(),
            Pattern::Vararg => return Err(Fault::Differs),
            Pattern::Any { slot, .. } | Pattern::PointerVector { own: slot, .. } => self.get(slot)?.clone(),
            Pattern::Derived { slot, how } => how.apply(self.get(slot)?).ok_or(Fault::Underivable(slot))?,
            Pattern::SameWidth { slot, ref element } => match (self.get(slot)?, self.wanted(element, pointers)?) {
                (_, Type::Vector(..)) => return Err(Fault::Underivable(slot)),
                (Type::Vector(lanes, _), element) => Type::Vector(*lanes, Box::new(element)),
                (_, element) => element,
            },
            Pattern::Pointer { space, ref pointee } => {
                let pointee = (pointers == Pointers::Typed).then(|| self.wanted(pointee, pointers)).transpose()?;
                Type::Pointer { space: space.unwrap_or(0), pointee: pointee.map(Box::new) }
            }
        })
    }

    /// The pointers that a `PointerVector` over `slot` could be: in the address space of `like`, if that has one.
    pub fn pointer_vector(&self, slot: usize, like: Option<&Type>, pointers: Pointers) -> Option<Type> {
        let space = match like.map(Type::scalar) {
            Some(&Type::Pointer { space, .. }) => space,
            _ => 0,
        };
        pointers.to_elements(self.get(slot).ok()?, space)
    }
}
