//! What one result or parameter of an intrinsic accepts.

use tdlab_ir::{Float, Lanes, Type};

/// A `slot` is the index of an overloaded type, in the order of the name's suffixes.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Pattern {
    Fixed(Type),
    /// Binds its slot to the type that stands there.
    Any {
        slot: usize,
        kind: Kind,
    },
    Derived {
        slot: usize,
        how: Derivation,
    },
    /// `element`, in as many lanes as the slot's type has, if that is a vector.
    SameWidth {
        slot: usize,
        element: Box<Pattern>,
    },
    /// Binds `own` to a vector of pointers to the elements of `slot`.
    PointerVector {
        own: usize,
        slot: usize,
    },
    /// A pointer of the typed-pointer schema. Without a `space`, any will do.
    Pointer {
        space: Option<u32>,
        pointee: Box<Pattern>,
    },
    /// Matches no type. As the last parameter it is taken off the list, and means `...`.
    Vararg,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Any,
    Integer,
    Float,
    Vector,
    Pointer,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Derivation {
    Same,
    Extended,
    Truncated,
    /// Twice the lanes at half the width, this many times over.
    Subdivided(u8),
    Element,
    IntegerBits,
    /// One in so many of the lanes.
    Fraction(u32),
}

/// How the pointers of the typed-pointer schema are spelt.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pointers {
    Opaque,
    Typed,
}

impl Pointers {
    fn to(self, pointee: &Type, space: u32) -> Type {
        Type::Pointer { space, pointee: (self == Pointers::Typed).then(|| Box::new(pointee.clone())) }
    }

    /// A vector of pointers to the elements of `vector`.
    pub(crate) fn to_elements(self, vector: &Type, space: u32) -> Option<Type> {
        vector.as_vector().map(|(lanes, element)| Type::Vector(lanes, Box::new(self.to(element, space))))
    }
}

impl Pattern {
    /// The slot that this pattern binds, at whatever depth.
    pub(crate) fn own_slot(&self) -> Option<usize> {
        match self.layers().last()? {
            Pattern::Any { slot, .. } | Pattern::PointerVector { own: slot, .. } => Some(*slot),
            _ => None,
        }
    }

    /// This pattern and those inside it, outermost first.
    pub(crate) fn layers(&self) -> impl Iterator<Item = &Pattern> {
        std::iter::successors(Some(self), |pattern| match pattern {
            Pattern::SameWidth { element: inner, .. } | Pattern::Pointer { pointee: inner, .. } => Some(inner),
            _ => None,
        })
    }

    /// The slot on which this layer depends.
    pub(crate) fn source(&self) -> Option<usize> {
        match *self {
            Pattern::Derived { slot, .. } | Pattern::SameWidth { slot, .. } | Pattern::PointerVector { slot, .. } => {
                Some(slot)
            }
            _ => None,
        }
    }
}

impl Kind {
    pub(crate) fn admits(self, ty: &Type) -> bool {
        match self {
            Kind::Any => true,
            Kind::Integer => matches!(ty.scalar(), Type::Int(_)),
            Kind::Float => matches!(ty.scalar(), Type::Float(_)),
            Kind::Vector => matches!(ty, Type::Vector(..)),
            Kind::Pointer => matches!(ty, Type::Pointer { .. }),
        }
    }

    /// One type of each shape that the kind admits, the most usual first.
    pub(crate) fn samples(self, pointers: Pointers) -> Vec<Type> {
        let pointer = |space| pointers.to(&Type::Int(8), space);
        let scalars =
            [Type::Int(32), Type::Float(Float::Single), Type::Int(64), Type::Float(Float::Double), pointer(0)];
        let vectors = [(4, &scalars[0]), (4, &scalars[1]), (2, &scalars[3]), (16, &Type::Int(8))]
            .map(|(count, element)| Type::vector(count, element.clone()));
        let scalable = |element: &Type| Type::Vector(Lanes { count: 4, is_scalable: true }, Box::new(element.clone()));
        let others = [scalable(&scalars[0]), scalable(&scalars[1]), pointer(1)];
        scalars.into_iter().chain(vectors).chain(others).filter(|ty| self.admits(ty)).collect()
    }
}

impl Derivation {
    /// `None` if there is no such type.
    pub(crate) fn apply(self, source: &Type) -> Option<Type> {
        let vector = |lanes: Lanes, count, element| Type::Vector(Lanes { count, ..lanes }, Box::new(element));
        Some(match (self, source.as_vector()) {
            (Derivation::Same, _) => source.clone(),
            (Derivation::Extended, None) => doubled(source)?,
            (Derivation::Truncated, None) if matches!(source, Type::Int(_)) => halved(source)?,
            (_, None) => return None,
            (Derivation::Extended, Some((lanes, element))) => vector(lanes, lanes.count, doubled(element)?),
            (Derivation::Truncated, Some((lanes, element))) => vector(lanes, lanes.count, halved(element)?),
            (Derivation::Subdivided(times), Some((lanes, element))) => {
                let element = (0..times).try_fold(element.clone(), |element, _| halved(&element))?;
                vector(lanes, lanes.count.checked_mul(1 << times)?, element)
            }
            (Derivation::Element, Some((_, element))) => element.clone(),
            (Derivation::IntegerBits, Some((lanes, element))) => {
                vector(lanes, lanes.count, Type::Int(element.scalar_bits()?))
            }
            (Derivation::Fraction(parts), Some((lanes, element))) => {
                (lanes.count.checked_rem(parts)? == 0).then(|| vector(lanes, lanes.count / parts, element.clone()))?
            }
        })
    }
}

fn doubled(scalar: &Type) -> Option<Type> {
    match *scalar {
        Type::Int(bits) if bits <= Type::MAX_INT_BITS / 2 => Some(Type::Int(bits * 2)),
        _ => None,
    }
}

fn halved(scalar: &Type) -> Option<Type> {
    match *scalar {
        Type::Int(bits) if bits % 2 == 0 => Some(Type::Int(bits / 2)),
        Type::Float(Float::Double) => Some(Type::Float(Float::Single)),
        Type::Float(Float::Single) => Some(Type::Float(Float::Half)),
        _ => None,
    }
}
