//! A pattern as a tree. Alternatives and variants share the nodes that they have in common.

use std::cell::Cell;
use std::fmt;

use smallvec::SmallVec;
use tdlab_records::{Record, Value};
use tdlab_source::limits;

use super::Importer;
use super::clash::Cause;
use super::failure::{Budget, Failure};
use super::fragments::Predicate;
use super::operators::{Kind, Operator, Role};
use super::type_sets::Types;

pub type Tree<'a> = &'a Node<'a>;
pub type Trees<'a> = SmallVec<[Tree<'a>; 4]>;

#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub head: Head<'a>,
    pub name: Option<Name>,
    /// One for each result.
    pub slots: &'a [Cell<Slot<'a>>],
    pub children: &'a [Cell<Tree<'a>>],
    /// Inner fragments first.
    pub predicates: &'a [Call<'a>],
    /// The `SDNodeXForm` that wraps this node in a result.
    pub transform: Option<&'a Operator<'a>>,
    /// Set by a `GISelFlags` fragment, for all that is below.
    pub ignores_copies: Option<bool>,
    /// It is an argument of a fragment whose hook is given its operands.
    pub is_recorded: bool,
    pub summary: Summary,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Head<'a> {
    Integer(i64),
    /// A bare `$x`.
    Unset,
    Leaf(&'a Operator<'a>),
    Call(&'a Operator<'a>),
}

/// The [`Value::string_id`] of what follows a `$`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Name(pub u32);

/// The types that a result may still have, and what last narrowed them.
#[derive(Clone, Copy)]
pub struct Slot<'a> {
    pub types: Types,
    pub cause: Cause<'a>,
}

impl Slot<'_> {
    pub const UNKNOWN: Self = Slot { types: Types::UNKNOWN, cause: Cause::Nothing };
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Call<'a> {
    pub predicate: &'a Predicate<'a>,
    /// Not 0 if the predicate is given its operands, which makes each call unlike any other.
    pub scope: u32,
}

/// Facts about a whole tree, which save walking it.
#[derive(Clone, Copy, Default)]
pub struct Summary {
    pub size: u32,
    depth: u8,
    pub has_bitconvert: bool,
    pub has_transform: bool,
    /// A node is commutative or associative.
    pub can_vary: bool,
}

impl<'a> Node<'a> {
    /// It still needs [`Importer::finish`].
    pub fn bare(head: Head<'a>, name: Option<Name>) -> Node<'a> {
        Node {
            head,
            name,
            slots: &[],
            children: &[],
            predicates: &[],
            transform: None,
            ignores_copies: None,
            is_recorded: false,
            summary: Summary::default(),
        }
    }

    pub fn operator(&self) -> Option<&'a Operator<'a>> {
        if let Head::Leaf(operator) | Head::Call(operator) = self.head { Some(operator) } else { None }
    }

    pub fn record(&self) -> Option<Record<'a>> {
        self.operator().map(|operator| operator.record)
    }

    pub fn leaf(&self) -> Option<&'a Kind<'a>> {
        if let Head::Leaf(operator) = self.head { Some(&operator.kind) } else { None }
    }

    pub fn call(&self) -> Option<&'a Kind<'a>> {
        if let Head::Call(operator) = self.head { Some(&operator.kind) } else { None }
    }

    pub fn is_leaf(&self) -> bool {
        self.call().is_none()
    }

    pub fn role(&self) -> Role {
        if let Some(Kind::Node(node)) = self.call() { node.role } else { Role::Other }
    }

    pub fn is_commutative(&self) -> bool {
        match self.call() {
            Some(Kind::Node(node)) => node.is_commutative,
            Some(Kind::Intrinsic(intrinsic)) => intrinsic.is_commutative,
            _ => false,
        }
    }

    pub fn is_associative(&self) -> bool {
        matches!(self.call(), Some(Kind::Node(node)) if node.is_associative) && self.children.len() == 2
    }

    pub fn children(&self) -> impl ExactSizeIterator<Item = Tree<'a>> + DoubleEndedIterator + Clone + use<'a> {
        self.children.iter().map(Cell::get)
    }

    pub fn child(&self, index: usize) -> Option<Tree<'a>> {
        self.children.get(index).map(Cell::get)
    }

    /// Of the first result.
    pub fn types(&self) -> Types {
        self.slots.first().map_or(Types::UNKNOWN, |slot| slot.get().types)
    }

    pub fn all_types(&self) -> impl Iterator<Item = Types> + use<'a> {
        self.slots.iter().map(|slot| slot.get().types)
    }

    /// The first answer of `test`, parents before children.
    pub fn find<T>(&'a self, test: &mut impl FnMut(Tree<'a>) -> Option<T>) -> Option<T> {
        test(self).or_else(|| self.children().find_map(|child| child.find(test)))
    }

    pub fn for_each(&'a self, visit: &mut impl FnMut(Tree<'a>)) {
        visit(self);
        self.children().for_each(|child| child.for_each(visit));
    }
}

impl<'a> Importer<'a> {
    pub(super) fn name(&mut self, value: Value<'a>) -> Option<Name> {
        let id = value.string_id()?;
        self.names.entry(id).or_insert(value);
        Some(Name(id))
    }

    /// Puts a node with these children in the arena. It keeps sharing its slots.
    pub(super) fn finish(&mut self, mut node: Node<'a>, children: &[Tree<'a>]) -> Result<Tree<'a>, Failure> {
        self.spend(Budget::NODE + children.len() as u64)?;
        node.children = self.arena.alloc_slice_fill_iter(children.iter().copied().map(Cell::new));
        let mut summary = Summary {
            size: 1,
            depth: 1,
            has_bitconvert: node.role() == Role::Bitconvert,
            has_transform: node.transform.is_some(),
            can_vary: node.is_commutative() || node.is_associative(),
        };
        for Node { summary: below, .. } in children {
            summary.size = summary.size.saturating_add(below.size);
            summary.depth = summary.depth.max(below.depth + 1);
            summary.has_bitconvert |= below.has_bitconvert;
            summary.has_transform |= below.has_transform;
            summary.can_vary |= below.can_vary;
        }
        if u32::from(summary.depth) > limits::PATTERN_DEPTH {
            return Err(self.too_deep());
        }
        if summary.size > limits::PATTERN_NODES {
            return Err(
                self.error(format!("this has more than {} nodes with its fragments inlined", limits::PATTERN_NODES))
            );
        }
        Ok(self.arena.alloc(Node { summary, ..node }))
    }

    /// As [`finish`](Self::finish), with slots of its own that start as those of `node`.
    pub(super) fn finish_copy(&mut self, node: Node<'a>, children: &[Tree<'a>]) -> Result<Tree<'a>, Failure> {
        self.spend(node.slots.len() as u64)?;
        self.finish(Node { slots: self.arena.alloc_slice_clone(node.slots), ..node }, children)
    }

    pub(super) fn unknown_slots(&mut self, count: usize) -> Result<&'a [Cell<Slot<'a>>], Failure> {
        if count > limits::PATTERN_NODES as usize {
            return Err(self.error(format!("a node here has more than {} results", limits::PATTERN_NODES)));
        }
        self.spend(count as u64)?;
        Ok(self.arena.alloc_slice_fill_with(count, |_| Cell::new(Slot::UNKNOWN)))
    }

    pub(super) fn deep_copy(&mut self, tree: Tree<'a>) -> Result<Tree<'a>, Failure> {
        let children = tree.children().map(|child| self.deep_copy(child)).collect::<Result<Trees, _>>()?;
        self.finish_copy(*tree, &children)
    }

    /// Calls `visit` with each way to take one tree from each list, the last list varying fastest.
    pub(super) fn for_each_combination(
        &mut self,
        lists: &[Trees<'a>],
        mut visit: impl FnMut(&mut Self, &[Tree<'a>]) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let Some(mut chosen) = lists.iter().map(|list| list.first().copied()).collect::<Option<Trees>>() else {
            return Ok(());
        };
        let mut places: SmallVec<[usize; 8]> = SmallVec::from_elem(0, lists.len());
        loop {
            visit(self, &chosen)?;
            let Some(turning) = (0..lists.len()).rfind(|&index| places[index] + 1 < lists[index].len()) else {
                return Ok(());
            };
            for index in turning..lists.len() {
                places[index] = if index == turning { places[index] + 1 } else { 0 };
                chosen[index] = lists[index][places[index]];
            }
        }
    }

    pub(super) fn show_name(&self, name: Name) -> String {
        format!("${}", self.names.get(&name.0).and_then(|value| value.as_str()).unwrap_or_default())
    }

    /// A node and its children in dag syntax, with what is deeper left out.
    pub(super) fn show(&self, tree: Tree<'a>) -> String {
        const MOST_CHILDREN: usize = 6;
        let outline = |node: Tree, inside: &str| {
            let name = node.name.map(|name| self.show_name(name));
            match (node.head, name) {
                (Head::Unset, Some(name)) => name,
                (head, name) => {
                    let name = name.map(|name| format!(":{name}")).unwrap_or_default();
                    if node.children.is_empty() { format!("{head}{name}") } else { format!("({head}{name} {inside})") }
                }
            }
        };
        let mut children: Vec<_> = tree.children().take(MOST_CHILDREN).map(|child| outline(child, "…")).collect();
        children.extend((tree.children.len() > MOST_CHILDREN).then(|| "…".to_owned()));
        outline(tree, &children.join(", "))
    }
}

impl fmt::Display for Head<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Head::Integer(value) => value.fmt(f),
            Head::Unset => f.write_str("?"),
            Head::Leaf(operator) | Head::Call(operator) => f.write_str(&operator.record.name()),
        }
    }
}
