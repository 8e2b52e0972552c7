//! The declaration that was probably meant.

use tdlab_ir::Type;

use crate::intrinsic::{Instance, Intrinsic};
use crate::matching::Match;
use crate::pattern::{Derivation, Pattern, Pointers};

/// Other operands tried as the source of an overload.
const ALTERNATIVES: usize = 8;

impl Intrinsic {
    /// The operand that binds an overload may be the very one that is wrong. So those that repeat it are tried as its
    /// source too, and the instance that has the name in the source is preferred.
    pub(crate) fn correction(&self, found: &Match, name: &str, pointers: Pointers) -> Option<Instance> {
        let repeats = self.signature.operands().filter_map(|(place, pattern)| match *pattern {
            Pattern::Derived { slot, how: Derivation::Same } => Some((slot, found.type_at(place)?)),
            _ => None,
        });
        let alternatives = repeats.filter(|&(slot, ty)| found.bindings.types[slot] != Some(ty)).take(ALTERNATIVES);
        let instances = [None].into_iter().chain(alternatives.map(Some)).filter_map(|alternative| {
            let mut bindings = found.bindings.clone();
            if let Some((slot, ty)) = alternative {
                bindings.types[slot] = Some(ty);
            }
            let mut overloads: Vec<Option<Type>> = bindings.types.iter().map(|ty| ty.cloned()).collect();
            for (place, pattern) in self.signature.operands() {
                if let Pattern::PointerVector { own, slot } = *pattern {
                    overloads[own] = bindings.pointer_vector(slot, found.type_at(place), pointers);
                }
            }
            self.instantiate_with(&overloads.into_iter().collect::<Option<Vec<_>>>()?, pointers).ok()
        });
        instances.min_by_key(|instance| instance.name != name)
    }
}
