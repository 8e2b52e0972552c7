//! An intrinsic's results and parameters, and the overloaded types among them.

use std::fmt;

use crate::pattern::{Kind, Pattern};

#[derive(Debug, Clone)]
pub(crate) struct Signature {
    /// None is `void`, and several are a struct.
    pub results: Vec<Pattern>,
    pub parameters: Vec<Pattern>,
    pub is_vararg: bool,
    pub slots: Vec<Slot>,
    /// It comes from the schema of typed pointers.
    pub has_pointees: bool,
}

/// An overloaded type.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Slot {
    pub place: Place,
    pub kind: Kind,
    /// The `n` of `LLVMMatchType<n>`. A vector of pointers has none.
    pub number: Option<usize>,
    /// Only a typed pointer reveals it.
    pub is_pointee: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Place {
    Result,
    /// One of several results.
    Member(usize),
    Parameter(usize),
}

impl Signature {
    /// `None` unless the slots are opened in order, and every one that is referred to exists.
    pub fn new(results: Vec<Pattern>, mut parameters: Vec<Pattern>) -> Option<Signature> {
        let is_vararg = parameters.pop_if(|last| *last == Pattern::Vararg).is_some();
        let mut signature = Signature { results, parameters, is_vararg, slots: Vec::new(), has_pointees: false };
        let (mut slots, mut numbers) = (Vec::new(), 0..);
        for (place, pattern) in signature.operands() {
            for layer in pattern.layers() {
                let (index, kind, number) = match *layer {
                    Pattern::Any { slot, kind } => (slot, kind, numbers.next()),
                    Pattern::PointerVector { own, .. } => (own, Kind::Vector, None),
                    _ => continue,
                };
                (index == slots.len()).then_some(())?;
                slots.push(Slot { place, kind, number, is_pointee: matches!(pattern, Pattern::Pointer { .. }) });
            }
        }
        let layers = signature.operands().flat_map(|(_, pattern)| pattern.layers());
        layers.filter_map(Pattern::source).all(|slot| slot < slots.len()).then_some(())?;
        signature.slots = slots;
        Some(signature)
    }

    /// The results, then the parameters.
    pub fn operands(&self) -> impl Iterator<Item = (Place, &Pattern)> {
        let result_place = |index| if self.results.len() == 1 { Place::Result } else { Place::Member(index) };
        let results = self.results.iter().enumerate().map(move |(index, pattern)| (result_place(index), pattern));
        results.chain(self.parameters.iter().enumerate().map(|(index, pattern)| (Place::Parameter(index), pattern)))
    }
}

/// People count from 1.
impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Place::Result => f.write_str("the result"),
            Place::Member(index) => write!(f, "result {}", index + 1),
            Place::Parameter(index) => write!(f, "parameter {}", index + 1),
        }
    }
}
