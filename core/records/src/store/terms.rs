//! The arena of terms that do not fit in a word.
//!
//! Nodes are appended and never looked up: hashing each one would cost more than the few duplicates do. It also
//! lets an open node keep the place where it was written, which every node made from it inherits.

use std::ops::Range;

use tdlab_syntax::Operator;

use super::{Mask, Site, Tag, Term, Type};

/// A node is `operator | type << 8`, the number of operands, and the operands; its term points at the first.
/// An open node has four words before that: its site, its mask, and the last visit's epoch and result.
#[derive(Debug, Default)]
pub(crate) struct Terms {
    words: Vec<Term>,
    /// Operands of the nodes being built. Each builder takes the part from its own base upward.
    pub stack: Vec<Term>,
}

const SITE: usize = 4;
const MASK: usize = 3;
const EPOCH: usize = 2;
const RESULT: usize = 1;

impl Terms {
    #[inline]
    pub fn operator(&self, node: Term) -> Operator {
        Operator::from_repr(self.words[node.index()].0 as u8).unwrap_or(Operator::Fault)
    }

    #[inline]
    pub fn is(&self, term: Term, operator: Operator) -> bool {
        term.is_node() && self.words[term.index()].0 as u8 == operator as u8
    }

    #[inline]
    pub fn ty(&self, node: Term) -> Type {
        Type(self.words[node.index()].0 >> 8)
    }

    #[inline]
    pub fn site(&self, open: Term) -> Site {
        Site(self.words[open.index() - SITE].0)
    }

    /// Where the operands are, for reading them with [`at`](Self::at) while the arena grows.
    #[inline]
    pub fn places(&self, node: Term) -> Range<usize> {
        let first = node.index() + 2;
        first..first + self.words[first - 1].0 as usize
    }

    #[inline]
    pub fn at(&self, place: usize) -> Term {
        self.words[place]
    }

    #[inline]
    pub fn slice(&self, places: Range<usize>) -> &[Term] {
        &self.words[places]
    }

    #[inline]
    pub fn operands(&self, node: Term) -> &[Term] {
        &self.words[self.places(node)]
    }

    #[inline]
    pub fn first<const N: usize>(&self, node: Term) -> [Term; N] {
        let operands = &self.words[node.index() + 2..node.index() + 2 + N];
        std::array::from_fn(|index| operands[index])
    }

    #[inline]
    pub fn mask(&self, term: Term) -> Mask {
        if term.is_concrete() {
            Mask::NONE
        } else if term.is(Tag::Open) {
            Mask(self.words[term.index() - MASK].0)
        } else if term.is(Tag::Variable) {
            term.variable_mask() | Mask::FREE
        } else if term.is(Tag::Anonymous) {
            Mask::FREE | Mask::WAITING
        } else {
            Mask::FAULTY
        }
    }

    #[inline]
    pub fn joint_mask(&self, terms: &[Term]) -> Mask {
        terms.iter().fold(Mask::NONE, |mask, &term| mask | self.mask(term))
    }

    #[inline]
    pub fn is_faulty(&self, term: Term) -> bool {
        self.mask(term).meets(Mask::FAULTY)
    }

    /// What a visit with this mask and epoch gives, if that is known without looking inside.
    #[inline]
    pub fn shortcut(&self, open: Term, mask: Mask, epoch: u32) -> Option<Term> {
        let header = &self.words[open.index() - MASK..open.index()];
        if !mask.meets(Mask(header[0].0)) {
            Some(open)
        } else {
            (header[MASK - EPOCH].0 == epoch).then_some(header[MASK - RESULT])
        }
    }

    #[inline]
    pub fn remember(&mut self, open: Term, epoch: u32, result: Term) {
        self.words[open.index() - EPOCH..open.index()].copy_from_slice(&[Term(epoch), result]);
    }

    #[inline]
    pub fn push_places(&mut self, places: Range<usize>) {
        self.stack.extend_from_slice(&self.words[places]);
    }

    /// Makes a node of the stack from `base` up, and pops that.
    #[inline]
    pub fn pop_concrete(&mut self, operator: Operator, ty: Type, base: usize) -> Term {
        let term = Term::new(Tag::Node, self.words.len() as u32);
        self.words.extend_from_slice(&[head(operator, ty), Term((self.stack.len() - base) as u32)]);
        self.pop_operands(base);
        term
    }

    #[inline]
    pub fn pop_open(&mut self, operator: Operator, ty: Type, base: usize, site: Site, mask: Mask) -> Term {
        let term = Term::new(Tag::Open, (self.words.len() + SITE) as u32);
        let count = (self.stack.len() - base) as u32;
        self.words.extend_from_slice(&[site.0, mask.0, 0, 0, head(operator, ty).0, count].map(Term));
        self.pop_operands(base);
        term
    }

    #[inline(always)]
    fn pop_operands(&mut self, base: usize) {
        // Most nodes are this small, and a copy of known size needs no call.
        match self.stack[base..] {
            [a] => self.words.push(a),
            [a, b] => self.words.extend_from_slice(&[a, b]),
            [a, b, c] => self.words.extend_from_slice(&[a, b, c]),
            _ => self.words.extend_from_slice(&self.stack[base..]),
        }
        self.stack.truncate(base);
    }

    /// The operator and the type as one word, for keys.
    pub fn head(&self, node: Term) -> Term {
        self.words[node.index()]
    }

    pub fn expect_large_input(&mut self) {
        super::make_room(&mut self.words, 1 << 23);
    }

    pub fn memory(&self) -> usize {
        size_of_val(&self.words[..]) + size_of_val(&self.stack[..])
    }

    pub fn mark(&self) -> usize {
        self.words.len()
    }

    pub fn rewind(&mut self, mark: usize) {
        self.words.truncate(mark);
    }
}

#[inline]
fn head(operator: Operator, ty: Type) -> Term {
    Term(operator as u32 | ty.0 << 8)
}
