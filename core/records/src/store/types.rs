//! Types, and how they relate.

use tdlab_source::{Interner, limits};

use super::{ClassId, Database};

/// Plain types and `bits<n>` are numbered directly; lists and record types are interned after them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Type(pub u32);

const FIRST_BITS: u32 = 6;
const FIRST_COMPOSITE: u32 = FIRST_BITS + limits::BITS_WIDTH + 1;
/// Starts the key of a list type. A record type's key is its classes.
const LIST: u32 = u32::MAX;

impl Type {
    /// Of `?`, and expected where any type will do.
    pub const NONE: Type = Type(0);
    /// Of something with a reported error.
    pub const UNKNOWN: Type = Type(1);
    pub const BIT: Type = Type(2);
    pub const INT: Type = Type(3);
    pub const STRING: Type = Type(4);
    pub const DAG: Type = Type(5);
    /// Of a record without parents, which every record type converts to.
    pub const ANY_RECORD: Type = Type(FIRST_COMPOSITE);
    pub const INT_LIST: Type = Type(FIRST_COMPOSITE + 1);
    pub const STRING_LIST: Type = Type(FIRST_COMPOSITE + 2);

    #[inline]
    pub fn bits(width: u32) -> Type {
        Type(FIRST_BITS + width)
    }

    #[inline]
    pub fn bits_width(self) -> Option<u32> {
        (FIRST_BITS..FIRST_COMPOSITE).contains(&self.0).then(|| self.0 - FIRST_BITS)
    }

    /// A list or a record type.
    #[inline]
    pub fn is_composite(self) -> bool {
        self.0 >= FIRST_COMPOSITE
    }

    pub fn is_number(self) -> bool {
        self == Type::BIT || self == Type::INT || self.bits_width().is_some()
    }
}

#[derive(Debug)]
pub(crate) struct Types(Interner<u32>);

impl Default for Types {
    fn default() -> Types {
        let mut types = Types(Interner::default());
        types.intern(&[]);
        types.list(Type::INT);
        types.list(Type::STRING);
        types
    }
}

impl Types {
    pub fn list(&mut self, element: Type) -> Type {
        if element == Type::UNKNOWN { element } else { self.intern(&[LIST, element.0]) }
    }

    pub fn record(&mut self, classes: impl IntoIterator<Item = ClassId>) -> Type {
        let mut key: Vec<u32> = classes.into_iter().map(|class| class.0).collect();
        key.sort_unstable();
        key.dedup();
        self.intern(&key)
    }

    #[inline(always)]
    pub fn element(&self, ty: Type) -> Option<Type> {
        match self.key(ty)? {
            &[LIST, element] => Some(Type(element)),
            _ => None,
        }
    }

    /// The classes of a record type.
    #[inline]
    pub fn classes(&self, ty: Type) -> Option<impl Iterator<Item = ClassId> + Clone> {
        self.key(ty).filter(|key| key.first() != Some(&LIST)).map(|key| key.iter().map(|&class| ClassId(class)))
    }

    #[inline]
    pub fn is_record(&self, ty: Type) -> bool {
        self.classes(ty).is_some()
    }

    #[inline(always)]
    fn key(&self, ty: Type) -> Option<&[u32]> {
        ty.0.checked_sub(FIRST_COMPOSITE).map(|id| self.0.get(id))
    }

    fn intern(&mut self, key: &[u32]) -> Type {
        Type(FIRST_COMPOSITE + self.0.intern(key))
    }

    pub fn mark(&self) -> usize {
        self.0.len()
    }

    pub fn rewind(&mut self, mark: usize) {
        self.0.truncate(mark);
    }
}

impl Database {
    /// Whether a value of type `from` can be stored as `to` without any change.
    #[inline]
    pub(crate) fn is_subtype(&self, from: Type, to: Type) -> bool {
        from == to || from.is_composite() && to.is_composite() && self.relate(from, to, |from, to| from == to)
    }

    #[inline]
    pub(crate) fn converts(&self, from: Type, to: Type) -> bool {
        let one_bit = |ty| ty == Type::BIT || ty == Type::bits(1);
        from == to
            || self.relate(from, to, |from, to| {
                from == to
                    || from == Type::INT && to.is_number()
                    || to == Type::INT && from.is_number()
                    || one_bit(from) && one_bit(to)
            })
    }

    /// Compares lists by their elements, records by their classes and the rest by `plain`.
    fn relate(&self, mut from: Type, mut to: Type, plain: impl Fn(Type, Type) -> bool) -> bool {
        while let (Some(from_element), Some(to_element)) = (self.types.element(from), self.types.element(to)) {
            (from, to) = (from_element, to_element);
        }
        match self.types.classes(to) {
            Some(mut wanted) => self.types.is_record(from) && wanted.all(|class| self.derives(from, class)),
            None => plain(from, to),
        }
    }

    /// Whether records of type `ty` are all instances of `class`.
    #[inline]
    pub(crate) fn derives(&self, ty: Type, class: ClassId) -> bool {
        let is_or_inherits = |parent: ClassId| parent == class || self.class_data(parent).ancestors.contains(&class);
        self.types.classes(ty).is_some_and(|mut parents| parents.any(is_or_inherits))
    }

    /// The type that values of both types can take.
    #[inline]
    pub(crate) fn common_type(&mut self, a: Type, b: Type) -> Option<Type> {
        if a == b { Some(a) } else { self.common_type_of_unequal(a, b) }
    }

    #[inline(never)]
    fn common_type_of_unequal(&mut self, mut a: Type, mut b: Type) -> Option<Type> {
        let mut depth = 0;
        let mut common = loop {
            if self.types.is_record(a) && self.types.is_record(b) {
                break self.common_classes(a, b);
            } else if self.converts(a, b) {
                break b;
            } else if self.converts(b, a) {
                break a;
            }
            (a, b, depth) = (self.types.element(a)?, self.types.element(b)?, depth + 1);
        };
        for _ in 0..depth {
            common = self.types.list(common);
        }
        Some(common)
    }

    #[inline(never)]
    fn common_classes(&mut self, a: Type, b: Type) -> Type {
        if self.is_subtype(b, a) {
            return a;
        }
        let mut pending: Vec<ClassId> = self.types.classes(a).into_iter().flatten().collect();
        let mut common = Vec::new();
        while let Some(class) = pending.pop() {
            if self.derives(b, class) {
                common.push(class);
            } else {
                pending.extend(self.parents_last_first(self.class_data(class).body.lineage));
            }
        }
        self.types.record(common)
    }
}
