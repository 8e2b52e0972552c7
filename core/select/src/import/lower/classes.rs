//! The register classes of the values in a result.

use tdlab_records::Record;

use super::Lowering;
use super::result::Built;
use crate::import::failure::Skip;
use crate::import::operators::{Kind, Operator};
use crate::import::signatures::Pseudo;
use crate::import::tree::{Head, Tree};
use crate::rule::Constraints;
use crate::target::RegClassId;

pub(super) fn sub_register_index<'a>(built: Built<'a>, child: usize) -> Result<Record<'a>, Skip> {
    match built.child(child)?.head {
        Head::Leaf(&Operator { kind: Kind::SubRegisterIndex, record, .. }) => Ok(record),
        _ => Err(built.skip("the index of `{}` is not a fixed `SubRegIndex`")),
    }
}

/// In a result, LLVM finds no class in a `RegClassByHwMode`.
pub(super) fn class_of_leaf(node: Tree) -> Option<RegClassId> {
    match node.leaf()? {
        Kind::Class { class, .. } if !class.is_by_mode => Some(class.first),
        _ => None,
    }
}

impl<'a> Lowering<'_, 'a> {
    fn class_of_child(&self, built: Built<'a>, index: usize) -> Option<RegClassId> {
        let node = built.node.child(index)?;
        match Built::of(node) {
            Some(inner) if !node.slots.is_empty() => self.class_of_result(inner, 0),
            _ => class_of_leaf(node),
        }
    }

    pub(super) fn class_of_result(&self, built: Built<'a>, out: usize) -> Option<RegClassId> {
        let registers = &self.importer.target.registers;
        let holder = || registers.holder(self.vt(built.node.types())?, sub_register_index(built, 2).ok()?);
        match built.signature.pseudo {
            Some(Pseudo::CopyToClass) => class_of_leaf(built.node.child(1)?),
            Some(Pseudo::Sequence) => class_of_leaf(built.node.child(0)?),
            Some(Pseudo::Extract) => {
                Some(registers.pair(self.class_of_child(built, 0)?, sub_register_index(built, 1).ok()?)?.part)
            }
            Some(Pseudo::Insert) => self.class_of_child(built, 0).or_else(holder),
            Some(Pseudo::Widen) => holder(),
            None => built.signature.outs.get(out)?.class,
        }
    }

    pub(super) fn constraints(&self, built: Built<'a>) -> Result<Constraints, Skip> {
        let Some(pseudo) = built.signature.pseudo else { return Ok(Constraints::Declared) };
        let child =
            |index| self.class_of_child(built, index).ok_or(built.skip("an operand of `{}` has no register class"));
        let pair = |class, child| {
            let index = sub_register_index(built, child)?;
            let pair = self.importer.target.registers.pair(class, index);
            pair.ok_or(Skip::at(index, "no register class holds the sub-registers `{}` of the class"))
        };
        let result = self.class_of_result(built, 0).ok_or(built.skip("the result of `{}` has no register class"));
        Ok(Constraints::Listed(match pseudo {
            Pseudo::CopyToClass => vec![(0, result?)],
            Pseudo::Extract => pair(child(0)?, 1).map(|pair| vec![(0, pair.part), (1, pair.whole)])?,
            Pseudo::Insert => vec![(0, result?), (1, result?), (2, child(1)?)],
            Pseudo::Widen => vec![(0, result?), (2, child(1)?)],
            Pseudo::Sequence => {
                let values = (1..built.node.children.len()).step_by(2);
                let parts = values.map(|value| Ok((value as u16, pair(result?, value + 1)?.part)));
                std::iter::once(Ok((0, result?))).chain(parts).collect::<Result<_, Skip>>()?
            }
        }))
    }
}
