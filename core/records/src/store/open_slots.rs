//! Finding the few fields of a record that are not concrete.

use wide::i32x4;

use super::Term;

/// It holds no borrow, so the values can be replaced on the way.
#[derive(Default)]
pub(crate) struct OpenSlots {
    /// The end of the chunk last looked at, and which of its slots are open and still to come.
    end: usize,
    pending: u32,
}

impl OpenSlots {
    const CHUNK: usize = 16;

    #[inline(always)]
    pub fn next(&mut self, values: &[Term]) -> Option<usize> {
        while self.pending == 0 {
            let rest = values.get(self.end..)?;
            self.end += Self::CHUNK;
            self.pending = match rest.first_chunk() {
                Some(chunk) => open_among(chunk),
                None => rest.iter().rev().fold(0, |open, term| open << 1 | u32::from(!term.is_concrete())),
            };
        }
        let offset = self.pending.trailing_zeros() as usize;
        self.pending &= self.pending - 1;
        Some(self.end - Self::CHUNK + offset)
    }
}

/// A bit for each term that is not concrete.
#[inline(always)]
fn open_among(terms: &[Term; OpenSlots::CHUNK]) -> u32 {
    let mut open = 0;
    for (quarter, [a, b, c, d]) in terms.as_chunks().0.iter().enumerate() {
        open |= i32x4::from_array([a.0 as i32, b.0 as i32, c.0 as i32, d.0 as i32]).to_bitmask() << (4 * quarter);
    }
    open
}
