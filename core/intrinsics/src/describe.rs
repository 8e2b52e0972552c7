//! A definition, laid out for a person who wants to call it.

use tdlab_ir::Type;

use crate::intrinsic::Intrinsic;
use crate::pattern::{Derivation, Pattern, Pointers};
use crate::signature::Place;
use crate::wording::range;

/// An overloaded type for someone to choose.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct OverloadChoice {
    pub operand: String,
    pub accepts: String,
    /// The first of each choice's samples go together, if any do.
    pub samples: Vec<Type>,
}

impl Intrinsic {
    /// The lists of results and parameters, much as a record writes them.
    pub fn summary(&self) -> String {
        let mut parameters = self.signature.parameters.clone();
        parameters.extend(self.signature.is_vararg.then_some(Pattern::Vararg));
        format!("{}, {}", self.spell(&self.signature.results), self.spell(&parameters))
    }

    pub(crate) fn spell(&self, patterns: &[Pattern]) -> String {
        format!("[{}]", patterns.iter().map(|pattern| self.signature.spelling(pattern)).collect::<Vec<_>>().join(", "))
    }

    /// What calls must keep to beyond the types, one sentence each.
    pub fn rules(&self) -> Vec<String> {
        let rules = self.immediates.iter().map(|immediate| {
            let bounds = immediate.range.map(|bounds| format!(" that is {}", range(bounds)));
            format!("{} must be a literal{}", Place::Parameter(immediate.parameter), bounds.unwrap_or_default())
        });
        rules.collect()
    }

    /// `chosen` has the types that are settled, which the samples of the others go with.
    pub fn overload_choices(&self, chosen: &[Option<Type>], pointers: Pointers) -> Vec<OverloadChoice> {
        let signature = &self.signature;
        let layers = || signature.operands().flat_map(|(_, pattern)| pattern.layers());
        let samples = |slot: usize| {
            let dependants = || layers().filter(|layer| layer.source() == Some(slot));
            let suits = |ty: &Type| {
                dependants().all(|layer| match layer {
                    Pattern::Derived { how, .. } => how.apply(ty).is_some(),
                    Pattern::PointerVector { .. } => ty.as_vector().is_some(),
                    _ => true,
                })
            };
            let mut samples = signature.slots[slot].kind.samples(pointers);
            for layer in dependants() {
                if let Pattern::Derived { how: Derivation::Fraction(parts @ 1..), .. } = *layer {
                    samples.iter_mut().for_each(|ty| lengthen(ty, parts));
                }
            }
            samples.retain(suits);
            samples
        };
        let choice = |(slot, pattern): (usize, &Pattern)| {
            let samples = match *pattern {
                Pattern::PointerVector { slot: source, .. } => {
                    let vector = chosen.get(source).cloned().flatten().filter(|ty| ty.as_vector().is_some());
                    let vectors = vector.map_or_else(|| samples(source), |ty| vec![ty]);
                    vectors.iter().filter_map(|vector| pointers.to_elements(vector, 0)).collect()
                }
                _ => samples(slot),
            };
            OverloadChoice { operand: signature.binder(slot), accepts: signature.meaning(pattern), samples }
        };
        layers()
            .filter(|layer| matches!(layer, Pattern::Any { .. } | Pattern::PointerVector { .. }))
            .enumerate()
            .map(choice)
            .collect()
    }
}

/// Makes a vector's length a multiple of `parts`.
fn lengthen(ty: &mut Type, parts: u32) {
    if let Type::Vector(lanes, _) = ty
        && lanes.count % parts != 0
    {
        lanes.count = lanes.count.saturating_mul(parts);
    }
}
