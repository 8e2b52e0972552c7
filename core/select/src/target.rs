//! The machine that the records describe.

mod llt;

pub use llt::Llt;

/// A hardware mode: the default one, or the `HwMode` records in natural order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Mode(pub(crate) u16);

impl Mode {
    pub const DEFAULT: Mode = Mode(0);
}

/// A register class, declared or derived from declared ones.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RegClassId(pub(crate) u32);
