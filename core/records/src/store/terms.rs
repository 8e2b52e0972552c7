//! The arena of terms that do not fit in a word.
//!
//! Nodes are appended and never looked up: hashing each one would cost more than the few duplicates do. It also
//! lets an open node keep the place where it was written, which every node made from it inherits.

use std::ops::Range;

use tdlab_syntax::Operator;

use super::{Mask, Site, Tag, Term, Type};

/// A node is `operator | type << 8`, the number of operands, and the operands. An open node has four words before
/// that: its site, its mask, and the last visit's epoch and result. It also has room for two operands at least, so that
/// a visit can read those before it knows the operator. A term points at where those four words are, or would be.
#[derive(Debug)]
pub(crate) struct Terms {
    words: Vec<Term>,
    /// Operands of the nodes being built. Each builder takes the part from its own base upward.
    pub stack: Vec<Term>,
}

const SITE: usize = 0;
const MASK: usize = 1;
const EPOCH: usize = 2;
const RESULT: usize = 3;
const HEAD: usize = 4;
const COUNT: usize = 5;
const OPERANDS: usize = 6;

impl Default for Terms {
    fn default() -> Terms {
        Terms { words: vec![Term::ABSENT; HEAD], stack: Vec::new() }
    }
}

impl Terms {
    #[inline(always)]
    pub fn operator(&self, node: Term) -> Operator {
        operator_of(self.head(node))
    }

    #[inline(always)]
    pub fn is(&self, term: Term, operator: Operator) -> bool {
        term.is_node() && self.head(term).0 as u8 == operator as u8
    }

    #[inline(always)]
    pub fn ty(&self, node: Term) -> Type {
        Type(self.head(node).0 >> 8)
    }

    #[inline(always)]
    pub fn site(&self, open: Term) -> Site {
        Site(self.words[open.index() + SITE].0)
    }

    /// Where the operands are, for reading them with [`at`](Self::at) while the arena grows.
    #[inline(always)]
    pub fn places(&self, node: Term) -> Range<usize> {
        let first = node.index() + OPERANDS;
        first..first + self.words[node.index() + COUNT].0 as usize
    }

    #[inline(always)]
    pub fn at(&self, place: usize) -> Term {
        self.words[place]
    }

    #[inline(always)]
    pub fn slice(&self, places: Range<usize>) -> &[Term] {
        &self.words[places]
    }

    #[inline(always)]
    pub fn operands(&self, node: Term) -> &[Term] {
        &self.words[self.places(node)]
    }

    #[inline(always)]
    pub fn first<const N: usize>(&self, node: Term) -> [Term; N] {
        let mut operands = [Term::UNSET; N];
        operands.copy_from_slice(&self.words[node.index() + OPERANDS..][..N]);
        operands
    }

    /// The operator, the number of operands and the first two.
    #[inline(always)]
    pub fn peek(&self, open: Term) -> (Operator, usize, [Term; 2]) {
        let words = &self.words[open.index()..open.index() + OPERANDS + 2];
        (operator_of(words[HEAD]), words[COUNT].0 as usize, [words[OPERANDS], words[OPERANDS + 1]])
    }

    #[inline(always)]
    pub fn mask(&self, term: Term) -> Mask {
        if term.is_concrete() {
            Mask::NONE
        } else if term.is(Tag::Open) {
            Mask(self.words[term.index() + MASK].0)
        } else if term.is(Tag::Variable) {
            term.variable_mask() | Mask::FREE
        } else if term.is(Tag::Anonymous) {
            Mask::FREE | Mask::WAITING
        } else {
            Mask::FAULTY
        }
    }

    #[inline(always)]
    pub fn joint_mask(&self, terms: &[Term]) -> Mask {
        let mut mask = Mask::NONE;
        for &term in terms {
            mask |= self.mask(term);
        }
        mask
    }

    #[inline(always)]
    pub fn is_faulty(&self, term: Term) -> bool {
        self.mask(term).meets(Mask::FAULTY)
    }

    /// What a visit with this mask and epoch gives, if that is known without looking inside.
    #[inline(always)]
    pub fn shortcut(&self, open: Term, mask: Mask, epoch: u32) -> Option<Term> {
        let header = &self.words[open.index()..open.index() + HEAD];
        if !mask.meets(Mask(header[MASK].0)) {
            Some(open)
        } else {
            (header[EPOCH].0 == epoch).then_some(header[RESULT])
        }
    }

    #[inline(always)]
    pub fn remember(&mut self, open: Term, epoch: u32, result: Term) {
        let header = &mut self.words[open.index()..open.index() + HEAD];
        (header[EPOCH], header[RESULT]) = (Term(epoch), result);
    }

    #[inline(never)]
    pub fn push_places(&mut self, places: Range<usize>) {
        append(&mut self.stack, &self.words[places]);
    }

    #[inline(always)]
    pub fn push_pair(&mut self, [first, second]: [Term; 2]) {
        self.stack.push(first);
        self.stack.push(second);
    }

    /// Makes a node of the stack from `base` up, and pops that.
    pub fn pop_concrete(&mut self, operator: Operator, ty: Type, base: usize) -> Term {
        let (term, operands) = (Term::new(Tag::Node, (self.words.len() - HEAD) as u32), &self.stack[base..]);
        self.words.push(head(operator, ty));
        self.words.push(Term(operands.len() as u32));
        append(&mut self.words, operands);
        self.stack.truncate(base);
        term
    }

    pub fn pop_open(&mut self, operator: Operator, ty: Type, base: usize, site: Site, mask: Mask) -> Term {
        let term = push_open(&mut self.words, head(operator, ty), &self.stack[base..], site, mask);
        self.stack.truncate(base);
        term
    }

    #[inline]
    pub fn open(&mut self, operator: Operator, ty: Type, operands: &[Term], site: Site, mask: Mask) -> Term {
        push_open(&mut self.words, head(operator, ty), operands, site, mask)
    }

    /// The operator and the type as one word, for keys.
    #[inline(always)]
    pub fn head(&self, node: Term) -> Term {
        self.words[node.index() + HEAD]
    }

    pub fn expect_large_input(&mut self) {
        tdlab_source::make_room(&mut self.words, 1 << 23);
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

#[inline(always)]
fn push_open(words: &mut Vec<Term>, head: Term, operands: &[Term], site: Site, mask: Mask) -> Term {
    let term = Term::new(Tag::Open, words.len() as u32);
    let (first, second) = (operands[0], *operands.get(1).unwrap_or(&Term::UNSET));
    words.extend([Term(site.0), Term(mask.0), Term(0), Term(0), head, Term(operands.len() as u32), first, second]);
    append(words, operands.get(2..).unwrap_or_default());
    term
}

/// Most nodes are tiny, and in WebAssembly a copy of unknown size leaves the module.
#[inline(always)]
fn append(words: &mut Vec<Term>, more: &[Term]) {
    if more.len() > 8 {
        return words.extend_from_slice(more);
    }
    for &word in more {
        words.push(word);
    }
}

#[inline(always)]
fn operator_of(head: Term) -> Operator {
    Operator::from_repr(head.0 as u8).unwrap_or(Operator::Fault)
}

#[inline]
fn head(operator: Operator, ty: Type) -> Term {
    Term(operator as u32 | ty.0 << 8)
}
