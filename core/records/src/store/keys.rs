//! Numbers that equal terms share.
//!
//! Equal terms need not be one node, so they are interned here, in the few places where their identity matters.

use tdlab_source::{Interner, limits};

use super::{Tag, Term, Terms};

const RECENT: usize = 1024;

#[derive(Debug)]
pub(crate) struct Keys {
    /// Sequences of terms in which each node is replaced by its own key.
    interned: Interner<Term>,
    /// Nodes and their keys, so that one that is passed again and again is walked once.
    recent: Box<[(Term, Term); RECENT]>,
    stack: Vec<Term>,
    /// The terms looked at, for whoever counts work to take.
    pub steps: u64,
}

impl Default for Keys {
    fn default() -> Keys {
        let recent = Box::new([(Term::ABSENT, Term::ABSENT); RECENT]);
        Keys { interned: Interner::default(), recent, stack: Vec::new(), steps: 0 }
    }
}

impl Keys {
    /// The number of a sequence of terms. `None` if they nest more than `depth` deep, or take too long to walk.
    #[inline]
    pub fn of(&mut self, terms: &Terms, sequence: &[Term], depth: u32) -> Option<usize> {
        self.stack.clear();
        self.intern(terms, 0, sequence, depth).map(|key| key as usize)
    }

    fn intern(&mut self, terms: &Terms, base: usize, sequence: &[Term], depth: u32) -> Option<u32> {
        self.steps += 1 + sequence.len() as u64 / 4;
        for &term in sequence {
            let key = match self.recent[term.index() % RECENT] {
                _ if !term.is_node() => term,
                (node, key) if node == term => key,
                _ => self.of_node(terms, term, depth)?,
            };
            self.stack.push(key);
        }
        let key = self.interned.intern(&self.stack[base..]);
        self.stack.truncate(base);
        Some(key)
    }

    #[inline(never)]
    fn of_node(&mut self, terms: &Terms, node: Term, depth: u32) -> Option<Term> {
        let (base, depth) = (self.stack.len(), depth.checked_sub(1).filter(|_| self.steps < limits::STATEMENT_STEPS)?);
        // No sequence of real terms starts with the first of these.
        self.stack.extend([Term::ABSENT, terms.head(node)]);
        let key = Term::new(Tag::Node, self.intern(terms, base, terms.operands(node), depth)?);
        self.recent[node.index() % RECENT] = (node, key);
        Some(key)
    }

    pub fn expect_large_input(&mut self) {
        self.interned.make_room(20_000, 1 << 20);
    }

    pub fn memory(&self) -> usize {
        self.interned.bytes()
    }

    pub fn mark(&self) -> usize {
        self.interned.len()
    }

    pub fn rewind(&mut self, mark: usize) {
        self.interned.truncate(mark);
        self.recent.fill((Term::ABSENT, Term::ABSENT));
    }
}
