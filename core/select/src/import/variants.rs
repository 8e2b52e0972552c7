//! The other ways to write a source, by commuting and reassociating its nodes.

use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashMap, FxHasher};
use smallvec::{SmallVec, smallvec};

use super::Importer;
use super::collect::Pattern;
use super::failure::Failure;
use super::operators::{Kind, Role};
use super::tree::{Head, Name, Node, Tree, Trees};

impl Node<'_> {
    fn is_constant(&self) -> bool {
        matches!(self.head, Head::Integer(_))
            || self.role() == Role::Constant
            || matches!(self.leaf(), Some(Kind::Splat { .. }))
    }

    /// LLVM moves the constant of a commutative node to the right, so such a node would never match.
    pub fn has_constant_on_the_left(&self) -> bool {
        let mut children = self.children();
        self.is_commutative()
            && children.next_back().is_some_and(|last| !last.is_constant())
            && children.any(Node::is_constant)
    }

    /// Nothing sets this node apart from its place in a chain of one associative operator.
    fn is_plain(&self) -> bool {
        self.name.is_none() && self.predicates.is_empty() && self.transform.is_none()
    }
}

/// The names that a source has on several record leaves. Only these tell one variant from another.
fn repeated_names(source: Tree) -> Vec<Name> {
    let mut names: SmallVec<[Name; 8]> = SmallVec::new();
    source.for_each(&mut |node| names.extend(node.name.filter(|_| node.leaf().is_some())));
    names.sort_unstable();
    names.chunk_by(|a, b| a == b).filter(|same| same.len() > 1).map(|same| same[0]).collect()
}

fn gather_operands<'a>(tree: Tree<'a>, operator: Head<'a>, operands: &mut Trees<'a>) {
    if tree.head == operator && tree.is_plain() {
        tree.children().for_each(|child| gather_operands(child, operator, operands));
    } else {
        operands.push(tree);
    }
}

impl<'a> Importer<'a> {
    /// Appends each variant that no pattern with the same predicates has as its source.
    pub(super) fn add_variants(&mut self, patterns: &mut Vec<Pattern<'a>>) {
        let varying: Vec<Pattern> =
            patterns.iter().filter(|pattern| pattern.source.summary.can_vary).copied().collect();
        let mut known: FxHashMap<(u32, u64), Trees> = FxHashMap::default();
        for pattern in &varying {
            known.entry((pattern.predicates, self.fingerprint(pattern.source))).or_default().push(pattern.source);
        }
        for alternatives in varying.chunk_by(|a, b| a.record == b.record) {
            self.attempt(alternatives[0].record, |importer| {
                for pattern in alternatives {
                    let repeated = repeated_names(pattern.source);
                    let variants = importer.variants(pattern.source, &repeated)?;
                    for &source in variants.iter().filter(|_| variants.len() > 1) {
                        let alike = known.entry((pattern.predicates, importer.fingerprint(source))).or_default();
                        if importer.add_if_new(alike, source, &repeated)? {
                            patterns.push(Pattern { source, ..*pattern });
                        }
                    }
                }
                Ok(())
            });
        }
    }

    fn variants(&mut self, tree: Tree<'a>, repeated: &[Name]) -> Result<Trees<'a>, Failure> {
        if !tree.summary.can_vary || matches!(tree.call(), Some(Kind::Complex { .. })) {
            return Ok(smallvec![tree]);
        }
        let mut operands = Trees::new();
        if tree.is_associative() {
            gather_operands(tree, tree.head, &mut operands);
        }
        let is_reassociated = operands.len() == 3;
        if !is_reassociated {
            operands = tree.children().collect();
        }
        let mut lists = Vec::with_capacity(operands.len());
        for &operand in &operands {
            lists.push(self.variants(operand, repeated)?);
        }
        let mut variants = Trees::new();
        if is_reassociated {
            let mut pairs = Vec::new();
            for [first, second, third] in [[0, 1, 2], [1, 0, 2], [0, 2, 1], [2, 0, 1], [1, 2, 0], [2, 1, 0]] {
                let mut inner = Trees::new();
                self.combine(tree, &[lists[first].clone(), lists[second].clone()], repeated, &mut inner)?;
                pairs.push([inner, lists[third].clone()]);
            }
            for _ in 0..2 {
                for pair in &mut pairs {
                    self.combine(tree, pair, repeated, &mut variants)?;
                    pair.reverse();
                }
            }
            return Ok(variants);
        }
        self.combine(tree, &lists, repeated, &mut variants)?;
        let is_register = |child: &Tree| matches!(child.leaf(), Some(Kind::Register));
        if tree.is_commutative() && operands.len() >= 2 && !operands[..2].iter().any(is_register) {
            lists.swap(0, 1);
            self.combine(tree, &lists, repeated, &mut variants)?;
        }
        Ok(variants)
    }

    /// Adds `node` with each choice of children that can match and is not yet among `variants`.
    fn combine(
        &mut self,
        node: Tree<'a>,
        lists: &[Trees<'a>],
        repeated: &[Name],
        variants: &mut Trees<'a>,
    ) -> Result<(), Failure> {
        self.for_each_combination(lists, |importer, children| {
            let is_unchanged = node.children().zip(children).all(|(old, &new)| std::ptr::eq(old, new));
            let variant = if is_unchanged { node } else { importer.finish(*node, children)? };
            if !variant.has_constant_on_the_left() {
                importer.add_if_new(variants, variant, repeated)?;
            }
            Ok(())
        })
    }

    fn add_if_new(&mut self, trees: &mut Trees<'a>, tree: Tree<'a>, repeated: &[Name]) -> Result<bool, Failure> {
        let mut steps = u64::from(tree.summary.size);
        let is_new = !trees.iter().any(|other| self.is_isomorphic(tree, other, repeated, &mut steps));
        self.spend(steps)?;
        trees.extend(is_new.then_some(tree));
        Ok(is_new)
    }

    fn is_isomorphic(&self, a: Tree<'a>, b: Tree<'a>, repeated: &[Name], steps: &mut u64) -> bool {
        *steps += 1;
        let canonical = |node: Tree<'a>| node.all_types().map(|types| self.types.canonical(types));
        let name_matters = || a.leaf().is_some() && a.name.is_some_and(|name| repeated.binary_search(&name).is_ok());
        std::ptr::eq(a, b)
            || (a.head, a.predicates, a.transform) == (b.head, b.predicates, b.transform)
                && canonical(a).eq(canonical(b))
                && (a.name == b.name || !name_matters())
                && a.children.len() == b.children.len()
                && a.children().zip(b.children()).all(|(a, b)| self.is_isomorphic(a, b, repeated, steps))
    }

    /// The same for isomorphic trees.
    fn fingerprint(&self, tree: Tree<'a>) -> u64 {
        let mut hasher = FxHasher::default();
        tree.for_each(&mut |node| (node.head, node.predicates, self.types.canonical(node.types())).hash(&mut hasher));
        hasher.finish()
    }
}
