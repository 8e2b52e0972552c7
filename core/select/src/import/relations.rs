//! What each type constraint leaves of the types of one mode.

use super::type_sets::TypeSets;
use crate::target::{ValueType, Vt};

/// A constraint on one set of types, or between a first and a second.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Relation {
    Integer,
    Float,
    Vector,
    SmallerThan,
    ElementOf,
    SubVectorOf,
    SameLanes,
    SameSize,
}

impl Relation {
    /// Completes "the first must ...", before the second if there is one.
    pub fn demand(self) -> &'static str {
        match self {
            Relation::Integer => "be an integer",
            Relation::Float => "be a float",
            Relation::Vector => "be a vector",
            Relation::SmallerThan => "be smaller than",
            Relation::ElementOf => "be the element of",
            Relation::SubVectorOf => "be a shorter vector with the element of",
            Relation::SameLanes => "have as many lanes as",
            Relation::SameSize => "have the size of",
        }
    }

    pub fn narrow(self, sets: &TypeSets, first: &mut Vec<Vt>, second: &mut Vec<Vt>) {
        let table = sets.table;
        let mut keep_partners = |goes_with: &dyn Fn(Vt, &ValueType, &ValueType) -> bool| {
            first.retain(|&a| second.iter().any(|&b| goes_with(a, &table[a], &table[b])));
            second.retain(|&b| first.iter().any(|&a| goes_with(a, &table[a], &table[b])));
        };
        match self {
            Relation::ElementOf => keep_partners(&|vt, _, b| b.is_vector() && b.element == vt),
            Relation::SubVectorOf => keep_partners(&|_, a, b| {
                a.is_vector() && (a.element, a.is_scalable) == (b.element, b.is_scalable) && a.lanes < b.lanes
            }),
            Relation::SameLanes => keep_partners(&|_, a, b| (a.lanes, a.is_scalable) == (b.lanes, b.is_scalable)),
            Relation::SameSize => keep_partners(&|_, a, b| (a.bits, a.is_scalable) == (b.bits, b.is_scalable)),
            Relation::Integer => first.retain(|&vt| is_integer_or_pointer(sets, vt)),
            Relation::Float => first.retain(|&vt| table[vt].is_float),
            Relation::Vector => first.retain(|&vt| table[vt].is_vector()),
            Relation::SmallerThan => narrow_to_smaller(sets, first, second),
        }
    }
}

fn is_integer_or_pointer(sets: &TypeSets, vt: Vt) -> bool {
    sets.table[vt].is_integer || Some(vt) == sets.pointer
}

fn narrow_to_smaller(sets: &TypeSets, small: &mut Vec<Vt>, big: &mut Vec<Vt>) {
    let table = sets.table;
    let both_have = |test: &dyn Fn(Vt) -> bool| [&*small, &*big].iter().all(|side| side.iter().any(|&vt| test(vt)));
    let has_integers = both_have(&|vt| is_integer_or_pointer(sets, vt));
    let has_floats = both_have(&|vt| table[vt].is_float);
    let is_of_kind = |vt| if has_integers { is_integer_or_pointer(sets, vt) } else { has_floats && table[vt].is_float };
    let has_vectors = both_have(&|vt| is_of_kind(vt) && table[vt].is_vector());
    for side in [&mut *small, &mut *big] {
        side.retain(|&vt| is_of_kind(vt) && (has_vectors || !table[vt].is_vector()));
    }
    for is_vector in [false, true] {
        let rank = |vt: &Vt| {
            let ty = &table[*vt];
            (ty.is_vector() == is_vector).then_some((ty.is_scalable, (ty.element_bits, ty.bits)))
        };
        if let Some((is_scalable, least)) = small.iter().filter_map(rank).min() {
            big.retain(|vt| !rank(vt).is_some_and(|rank| rank.0 == is_scalable && rank.1 <= least));
        }
        if let Some((is_scalable, greatest)) = big.iter().filter_map(rank).max() {
            small.retain(|vt| !rank(vt).is_some_and(|rank| rank.0 == is_scalable && rank.1 >= greatest));
        }
    }
}

/// The types in both. On one side, `iPTR` stands for the scalar integers of the other, and `cPTR` for its capabilities.
pub fn intersect(sets: &TypeSets, a: &[Vt], b: &[Vt]) -> Vec<Vt> {
    let mut common: Vec<Vt> = a.iter().copied().filter(|vt| b.binary_search(vt).is_ok()).collect();
    let mut resolve = |wildcard: Option<Vt>, stands_for: fn(&ValueType) -> bool| {
        let Some(wildcard) = wildcard.filter(|wildcard| a.contains(wildcard) != b.contains(wildcard)) else { return };
        let other = if a.contains(&wildcard) { b } else { a };
        let is_candidate = |vt: &Vt| stands_for(&sets.table[*vt]) && !common.contains(vt);
        match other.iter().copied().filter(is_candidate).collect::<Vec<_>>()[..] {
            [] => {}
            [only] => common.push(only),
            _ => common.push(wildcard),
        }
    };
    resolve(sets.pointer, |ty| ty.is_integer && !ty.is_vector());
    resolve(sets.capability, |ty| ty.is_capability);
    common.sort_unstable();
    common
}
