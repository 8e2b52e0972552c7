//! The types of generic MIR.

use std::fmt;

/// A low-level type, as far as a pattern can name one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Llt {
    Scalar { bits: u32 },
    Pointer { address_space: u32, bits: u32 },
    Vector { lanes: u32, element_bits: u32, is_scalable: bool },
}

/// As in a list of rules: `s32`, `p3`, `v4s32`, `nxv2s64`.
impl fmt::Display for Llt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Llt::Scalar { bits } => write!(f, "s{bits}"),
            Llt::Pointer { address_space, .. } => write!(f, "p{address_space}"),
            Llt::Vector { lanes, element_bits, is_scalable } => {
                write!(f, "{}v{lanes}s{element_bits}", if is_scalable { "nx" } else { "" })
            }
        }
    }
}
