//! Bits values, packed as runs so that their cost follows their pieces and not their width.

use tdlab_syntax::Operator;

use super::{Database, Mask, Site, Tag, Term, Type};

/// Neighbouring elements of a bits value. Runs are merged as they are pushed, so equal values have equal runs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Run {
    /// A number that holds up to [`Term::SMALL_BITS`] known bits, `?`, or an open term.
    pub source: Term,
    /// For an open source, the first of its bits that is taken.
    pub start: u32,
    pub len: u32,
    /// The open source is itself the one element, and prints without `{0}`.
    pub is_whole: bool,
}

const LEN_BITS: u32 = 14;

impl Run {
    #[inline]
    pub fn decode(source: Term, extent: Term) -> Run {
        let len = extent.payload() & ((1 << LEN_BITS) - 1);
        Run { source, start: extent.payload() >> LEN_BITS, len: len.max(1), is_whole: len == 0 }
    }

    #[inline]
    fn encode(self) -> [Term; 2] {
        [self.source, Term::number(if self.is_whole { 0 } else { self.start << LEN_BITS | self.len })]
    }

    #[inline]
    fn of(source: Term, start: u32, len: u32) -> Run {
        Run { source, start, len, is_whole: false }
    }

    /// The low `len` bits of `value`.
    #[inline(always)]
    pub fn known(value: u32, len: u32) -> Run {
        Run::of(Term::number(value & low_mask(len)), 0, len)
    }

    #[inline]
    pub fn is_known(self) -> bool {
        self.source.is(Tag::Int)
    }

    /// Elements `from..from + len` of this run.
    #[inline]
    fn part(self, from: u32, len: u32) -> Run {
        if self.is_known() {
            Run::known(self.source.payload() >> from, len)
        } else if self.source == Term::UNSET {
            Run::of(Term::UNSET, 0, len)
        } else {
            Run { start: self.start + from, len, ..self }
        }
    }
}

/// A value lacks a bit that was asked of it.
pub(crate) struct NoSuchBit;

#[inline]
fn low_mask(len: u32) -> u32 {
    (1 << len) - 1
}

impl Database {
    #[inline]
    pub(crate) fn is_bits(&self, term: Term) -> bool {
        term.is(Tag::Bits) || self.terms.is(term, Operator::BitsLiteral)
    }

    /// The runs of a bits literal, from bit 0 up.
    pub(crate) fn runs(&self, bits: Term) -> impl DoubleEndedIterator<Item = Run> + Clone {
        let (value, width) = bits.small_bits_parts();
        let small = (bits.is(Tag::Bits) && width > 0).then(|| Run::of(Term::number(value), 0, width));
        let words = if bits.is_node() { self.terms.operands(bits) } else { &[] };
        small.into_iter().chain(words.chunks_exact(2).map(|pair| Run::decode(pair[0], pair[1])))
    }

    /// Bits past the 64th must be 0.
    pub(super) fn known_bits_value(&self, term: Term) -> Option<i64> {
        if !self.is_bits(term) {
            return None;
        }
        let shift_in = |value: u64, run: Run| {
            (run.is_known() && value.leading_zeros() >= run.len)
                .then(|| value << run.len | u64::from(run.source.payload()))
        };
        self.runs(term).rev().try_fold(0, shift_in).map(|value| value as i64)
    }

    /// Appends a run to the bits value that is being built from `base` on the stack.
    #[inline]
    pub(crate) fn push_run(&mut self, base: usize, mut run: Run) {
        if let [.., source, extent] = &mut self.terms.stack[base..] {
            let mut last = Run::decode(*source, *extent);
            if last.is_known() && run.is_known() {
                let moved = run.len.min(Term::SMALL_BITS - last.len);
                last.source =
                    Term::number(last.source.payload() | (run.source.payload() & low_mask(moved)) << last.len);
                last.len += moved;
                [*source, *extent] = last.encode();
                if moved == run.len {
                    return;
                }
                run = run.part(moved, run.len - moved);
            } else if last.source == run.source
                && (run.source == Term::UNSET || !last.is_whole && !run.is_whole && last.start + last.len == run.start)
            {
                last.len += run.len;
                [*source, *extent] = last.encode();
                return;
            }
        }
        self.terms.push_pair(run.encode());
    }

    /// Appends `len` bits of `value`, with zeros past the 64th.
    pub(crate) fn push_known(&mut self, base: usize, mut value: u64, mut len: u32) {
        while len > 0 {
            let taken = len.min(Term::SMALL_BITS);
            self.push_run(base, Run::known(value as u32, taken));
            value >>= taken;
            len -= taken;
        }
    }

    /// Appends a one-bit term as it is.
    pub(crate) fn push_element(&mut self, base: usize, element: Term) {
        let run = if let Some(bit) = element.as_bit() {
            Run::of(Term::number(bit.into()), 0, 1)
        } else if element == Term::UNSET {
            Run::of(element, 0, 1)
        } else if self.terms.is(element, Operator::Bit) {
            let [source, index] = self.terms.first(element);
            Run::of(source, index.payload(), 1)
        } else {
            Run { source: element, start: 0, len: 1, is_whole: true }
        };
        self.push_run(base, run);
    }

    /// Appends bits `start..start + len` of any term. Where one is `?`, the same part of `kept` stands in, if given.
    #[inline]
    pub(crate) fn push_slice(
        &mut self,
        base: usize,
        term: Term,
        start: u32,
        len: u32,
        kept: Option<Run>,
    ) -> Result<(), NoSuchBit> {
        if term.is(Tag::Bits) {
            let (value, width) = term.small_bits_parts();
            if start + len > width {
                return Err(NoSuchBit);
            }
            self.push_known(base, u64::from(value >> start), len);
        } else if self.terms.is(term, Operator::BitsLiteral) {
            return self.push_part_of_runs(base, term, start, len, kept);
        } else if len == 0 {
        } else if term == Term::UNSET {
            self.push_run(base, kept.unwrap_or(Run::of(term, 0, len)));
        } else if let Some(value) = self.as_int(term) {
            self.push_known(base, (value as u64).checked_shr(start).unwrap_or(0), len);
        } else if self.is_its_own_bit(term) {
            (0..len).for_each(|_| self.push_element(base, term));
        } else if term.is_concrete() {
            return Err(NoSuchBit);
        } else {
            self.push_run(base, Run::of(term, start, len));
        }
        Ok(())
    }

    #[inline(never)]
    fn push_part_of_runs(
        &mut self,
        base: usize,
        bits: Term,
        start: u32,
        len: u32,
        kept: Option<Run>,
    ) -> Result<(), NoSuchBit> {
        let (mut position, end) = (0, start + len);
        for place in self.terms.places(bits).step_by(2) {
            if position >= end {
                break;
            }
            let run = Run::decode(self.terms.at(place), self.terms.at(place + 1));
            let (from, to) = (start.max(position), end.min(position + run.len));
            if from < to {
                self.push_run(
                    base,
                    match kept {
                        Some(kept) if run.source == Term::UNSET => kept.part(from - start, to - from),
                        _ => run.part(from - position, to - from),
                    },
                );
            }
            position += run.len;
        }
        if position >= end { Ok(()) } else { Err(NoSuchBit) }
    }

    fn is_its_own_bit(&self, term: Term) -> bool {
        self.type_of(term) == Type::BIT && !self.gains_index(term)
    }

    /// Before LLVM 23, bit 0 of a one-bit `!cond` or `!foldl` is that term with `{0}`.
    pub(crate) fn gains_index(&self, term: Term) -> bool {
        self.llvm_version < 23 && (self.terms.is(term, Operator::Cond) || self.terms.is(term, Operator::Foldl))
    }

    /// Pops the runs from `base` up, which come to `width` bits.
    pub(crate) fn pop_bits(&mut self, width: u32, base: usize, site: Site) -> Term {
        let runs = &self.terms.stack[base..];
        match *runs {
            [] => Term::small_bits(0, 0),
            [known, _] if known.is(Tag::Int) => {
                self.terms.stack.truncate(base);
                Term::small_bits(known.payload(), width)
            }
            _ if Term::all_concrete(runs) => self.terms.pop_concrete(Operator::BitsLiteral, Type::bits(width), base),
            _ => {
                let mut mask = Mask::LOSSY;
                for run in runs.chunks_exact(2).map(|pair| Run::decode(pair[0], pair[1])) {
                    mask |= self.terms.mask(run.source);
                    if run.is_whole && self.gains_index(run.source) {
                        mask |= Mask::RESTLESS;
                    }
                }
                self.terms.pop_open(Operator::BitsLiteral, Type::bits(width), base, site, mask)
            }
        }
    }

    /// The low `width` bits of any term, as a bits literal.
    pub(crate) fn spread(&mut self, term: Term, width: u32, site: Site) -> Option<Term> {
        let base = self.terms.stack.len();
        let pushed = self.push_slice(base, term, 0, width, None);
        let bits = self.pop_bits(width, base, site);
        pushed.ok().map(|()| bits)
    }

    /// One bit of any term, as a term of type `bit`.
    pub(crate) fn bit_of(&mut self, term: Term, index: u32, site: Site) -> Option<Term> {
        let base = self.terms.stack.len();
        self.push_slice(base, term, index, 1, None).ok()?;
        let run = Run::decode(self.terms.stack[base], self.terms.stack[base + 1]);
        self.terms.stack.truncate(base);
        Some(if run.is_known() {
            Term::bit(run.source.payload() == 1)
        } else if run.is_whole || run.source == Term::UNSET {
            run.source
        } else {
            self.unfolded(Operator::Bit, Type::BIT, &[run.source, Term::number(run.start)], site)
        })
    }
}
