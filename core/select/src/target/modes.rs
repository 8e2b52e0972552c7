//! Hardware modes.

use tdlab_records::{Database, Record};
use tdlab_source::{Diagnostic, IndexSet, limits};

use super::{instances, limited};

const DEFAULT_NAME: &str = "DefaultMode";

/// A hardware mode: the default one, or the `HwMode` records in natural order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Mode(pub(crate) u16);

impl Mode {
    pub const DEFAULT: Mode = Mode(0);

    /// This mode's entry, or else the default mode's.
    pub(crate) fn pick<T>(self, entries: &[(Mode, T)]) -> Option<&T> {
        let of = |mode| entries.iter().find(|entry| entry.0 == mode).map(|entry| &entry.1);
        of(self).or_else(|| of(Mode::DEFAULT))
    }
}

pub struct Modes {
    names: IndexSet<String>,
}

impl Modes {
    pub(super) fn new(db: &Database, errors: &mut Vec<Diagnostic>) -> Modes {
        let records = limited(instances(db, "HwMode"), limits::HARDWARE_MODES, "hardware modes", errors);
        let names = records.iter().map(|record| record.name().into_owned());
        Modes { names: std::iter::once(DEFAULT_NAME.to_owned()).chain(names).collect() }
    }

    pub fn name(&self, mode: Mode) -> &str {
        &self.names[usize::from(mode.0)]
    }

    pub fn named(&self, name: &str) -> Option<Mode> {
        self.names.get_index_of(name).map(|index| Mode(index as u16))
    }

    pub fn all(&self) -> impl ExactSizeIterator<Item = Mode> + use<> {
        (0..self.names.len() as u16).map(Mode)
    }

    /// The `Objects` of an `HwModeSelect`, sorted by their modes.
    pub(super) fn choices<'a>(&self, select: Record<'a>) -> Result<Vec<(Mode, Record<'a>)>, Diagnostic> {
        let choice = |(mode, object): (Record, Record<'a>)| match self.named(&mode.name()) {
            Some(mode) => Ok((mode, object)),
            None => Err(select.error(format!("`{}` is not a hardware mode", mode.name()))),
        };
        let pairs = select.records("Modes")?.into_iter().zip(select.records("Objects")?);
        let mut choices = pairs.map(choice).collect::<Result<Vec<_>, _>>()?;
        choices.sort_by_key(|choice| choice.0);
        choices.dedup_by_key(|choice| choice.0);
        Ok(choices)
    }
}
