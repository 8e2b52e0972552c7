//! Mistakes in a typed pattern that LLVM rejects.

use smallvec::SmallVec;
use tdlab_records::RecordId;

use super::Importer;
use super::failure::Failure;
use super::operators::Kind;
use super::tree::{Head, Name, Node, Tree};

impl Node<'_> {
    /// In an instruction's own pattern, a leaf repeats its operand's record, or is a type or a complex pattern.
    pub fn can_stand_for(&self, operand: RecordId) -> bool {
        let Head::Leaf(leaf) = self.head else { return true };
        leaf.record.id() == operand || matches!(leaf.kind, Kind::ValueType | Kind::Complex { .. })
    }
}

/// Sorted, with repeats.
fn names(tree: Tree) -> SmallVec<[Name; 16]> {
    let mut names = SmallVec::<[Name; 16]>::new();
    tree.for_each(&mut |node| names.extend(node.name));
    names.sort_unstable();
    names
}

impl<'a> Importer<'a> {
    /// Each name of the result is in the source, and each of the source names something and is used again somewhere.
    pub(super) fn check_names(&mut self, source: Tree<'a>, result: Tree<'a>) -> Result<(), Failure> {
        self.spend(result.summary.size.into())?;
        if let Some(name) = source.find(&mut |node| node.name.filter(|_| node.head == Head::Unset)) {
            let name = self.show_name(name);
            return Err(self.error(format!("`{name}` needs a register class or a type, as in `i32:{name}`")));
        }
        let (given, used) = (names(source), names(result));
        if let Some(&name) = used.iter().find(|name| given.binary_search(name).is_err()) {
            return Err(self.unbound(name));
        }
        match given.chunk_by(|a, b| a == b).find(|same| same.len() == 1 && used.binary_search(&same[0]).is_err()) {
            Some(&[name]) => {
                let place = if self.subject.is("Instruction") { "an operand" } else { "used in the result" };
                Err(self.error(format!("`{}` is in the pattern, but is not {place}", self.show_name(name))))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn unbound(&self, name: Name) -> Failure {
        self.error(format!("`{}` is in the result, but not in the pattern", self.show_name(name)))
    }

    /// Each integer fits its type, as a signed or as an unsigned number.
    pub(super) fn check_integers(&self, tree: Tree<'a>) -> Result<(), Failure> {
        let mut misfit = |node: Tree<'a>| {
            let Head::Integer(value) = node.head else { return None };
            let vts = self.types.modes(node.types()).flat_map(|mode| self.types.in_mode(node.types(), mode));
            let mut narrow = vts.map(|&vt| &self.types.table[vt]).filter(|ty| (1..32).contains(&ty.bits));
            let ty = narrow.find(|ty| !(-1 << (ty.bits - 1)..1 << ty.bits).contains(&value))?;
            Some(self.error(format!("{value} does not fit in {}", ty.name)))
        };
        tree.find(&mut misfit).map_or(Ok(()), Err)
    }
}
