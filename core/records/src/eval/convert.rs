//! Giving a term the type of the field or argument that it goes into.

use tdlab_syntax::Operator;

use super::Evaluator;
use crate::store::{Site, Tag, Term, Type};

impl Evaluator {
    /// The term as a `ty`, if its type or its value allows that right now.
    #[inline(always)]
    pub(super) fn convert(&mut self, term: Term, ty: Type) -> Option<Term> {
        let from = self.db.type_of(term);
        if self.db.is_subtype(from, ty) { Some(term) } else { self.convert_other_type(term, from, ty) }
    }

    #[inline(never)]
    fn convert_other_type(&mut self, term: Term, from: Type, ty: Type) -> Option<Term> {
        if from == Type::NONE || from == Type::UNKNOWN {
            return Some(term);
        }
        if ty == Type::UNKNOWN {
            return Some(Term::ERROR);
        }
        if let Some(width) = ty.bits_width() {
            return self.convert_to_bits(term, from, width);
        }
        match ty {
            Type::INT => self.db.as_number(term).map(|number| self.db.int(number)),
            Type::BIT if from == Type::bits(1) && self.db.is_bits(term) => self.db.bit_of(term, 0, self.site_of(term)),
            Type::BIT => {
                self.db.as_int(term).filter(|number| matches!(number, 0 | 1)).map(|number| Term::bit(number == 1))
            }
            _ => self.convert_list(term, ty),
        }
    }

    #[inline(never)]
    fn convert_to_bits(&mut self, term: Term, from: Type, width: u32) -> Option<Term> {
        let base = self.db.terms.stack.len();
        if from == Type::BIT && width == 1 {
            self.db.push_element(base, term);
        } else {
            let fits = |&number: &i64| width >= 64 || number >> width == 0 || width > 0 && number >> (width - 1) == -1;
            let number = self.db.as_int(term).filter(fits)?;
            self.db.push_known(base, number as u64, width);
        }
        Some(self.db.pop_bits(width, base, self.site_of(term)))
    }

    /// A list keeps its old type if no element changes.
    #[inline(never)]
    fn convert_list(&mut self, list: Term, ty: Type) -> Option<Term> {
        let (places, element_type) = (self.db.as_list(list)?, self.db.types.element(ty)?);
        if !self.spend(places.len() / 4) || !self.enter() {
            return Some(Term::ERROR);
        }
        let base = self.db.terms.stack.len();
        let converted = places.clone().try_for_each(|place| {
            let element = self.convert(self.db.terms.at(place), element_type)?;
            self.db.terms.stack.push(element);
            Some(())
        });
        self.leave();
        if converted.is_none() || self.db.terms.stack[base..] == *self.db.terms.slice(places) {
            self.db.terms.stack.truncate(base);
            return converted.map(|()| list);
        }
        Some(self.db.pop_list(ty, base))
    }

    /// The term as a `ty`, in a `!cast` if its value must decide later. `None` if the types rule it out.
    #[inline]
    pub(super) fn coerce(&mut self, term: Term, ty: Type, site: impl FnOnce(&mut Self) -> Site) -> Option<Term> {
        self.convert(term, ty).or_else(|| {
            self.db.converts(self.db.type_of(term), ty).then(|| {
                let site = site(self);
                self.db.unfolded(Operator::Cast, ty, &[term], site)
            })
        })
    }

    /// The term as a field of type `ty` holds it: a bits field always holds a bits literal.
    #[inline]
    pub(super) fn for_field(&mut self, term: Term, ty: Type, site: impl Fn(&mut Self) -> Site) -> Option<Term> {
        let term = self.coerce(term, ty, &site)?;
        match ty.bits_width() {
            Some(width) if !self.db.is_bits(term) => {
                let site = if term.is_concrete() { Site::default() } else { site(self) };
                self.db.spread(term, width, site)
            }
            _ => Some(term),
        }
    }

    /// Stores the result of visiting a field's `old` value.
    #[inline]
    pub(super) fn restore(&mut self, old: Term, new: Term, ty: Type) -> Term {
        self.for_field(new, ty, |this| this.site_of(old)).unwrap_or_else(|| self.misfit(old, new, ty))
    }

    #[cold]
    #[inline(never)]
    fn misfit(&mut self, old: Term, new: Term, ty: Type) -> Term {
        self.plain_fault(
            new,
            self.site_of(old),
            format!("expected `{}`, found {}", self.db.show_type(ty), self.describe(new)),
        )
    }

    /// Where an operator was written, or no place.
    #[inline]
    pub(super) fn site_of(&self, term: Term) -> Site {
        if term.is(Tag::Open) { self.db.terms.site(term) } else { Site::default() }
    }

    /// A term and its type, for a message.
    #[cold]
    #[inline(never)]
    pub(super) fn describe(&self, term: Term) -> String {
        match self.db.type_of(term) {
            Type::NONE => "`?`, which has no type".to_owned(),
            Type::ANY_RECORD => format!("`{}`, a record without a class", self.db.show(term)),
            ty => format!("`{}` of type `{}`", self.db.show(term), self.db.show_type(ty)),
        }
    }

    #[cold]
    #[inline(never)]
    pub(super) fn no_such_bit(&self, source: Term, index: u32) -> String {
        format!("there is no bit {index} in {}", self.describe(source))
    }
}
