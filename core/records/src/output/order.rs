//! The two orders of names.

use std::cmp::Ordering;

use crate::store::{ClassId, Database, RecordId, Standing};

/// Compares runs of digits by their length first, as LLVM orders the instances of a class: `k9`, `k09`, `k10`.
pub fn natural_order(a: &[u8], b: &[u8]) -> Ordering {
    let common = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    let digits = |text: &[u8]| text[common..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let is_in_number = common > 0 && a[common - 1].is_ascii_digit() || digits(a) > 0 && digits(b) > 0;
    let by_length = if is_in_number { digits(a).cmp(&digits(b)) } else { Ordering::Equal };
    by_length.then_with(|| a.get(common).cmp(&b.get(common)))
}

impl Database {
    pub(crate) fn record_name(&self, id: RecordId) -> &[u8] {
        self.symbols.bytes(self.records[id.index()].name)
    }

    pub(crate) fn sound_records(&self) -> impl DoubleEndedIterator<Item = RecordId> + Clone {
        (0..self.records.len() as u32).map(RecordId).filter(|id| self.records[id.index()].standing == Standing::Sound)
    }

    /// By the bytes of their names, as in the dumps.
    pub(crate) fn sorted_records(&self) -> Vec<RecordId> {
        // Most comparisons are decided by the first 16 bytes, which saves fetching the names.
        let with_prefix = |id| {
            let (name, mut prefix) = (self.record_name(id), [0; 16]);
            let length = name.len().min(prefix.len());
            prefix[..length].copy_from_slice(&name[..length]);
            (u128::from_be_bytes(prefix), id)
        };
        let mut keyed: Vec<(u128, RecordId)> = self.sound_records().map(with_prefix).collect();
        keyed.sort_unstable_by(|a, b| a.0.cmp(&b.0).then_with(|| self.record_name(a.1).cmp(self.record_name(b.1))));
        keyed.into_iter().map(|(_, id)| id).collect()
    }

    pub(crate) fn sorted_classes(&self) -> Vec<ClassId> {
        let mut classes: Vec<ClassId> = (0..self.classes.len() as u32).map(ClassId).collect();
        classes.sort_unstable_by_key(|&id| self.class_name(id));
        classes
    }

    pub(crate) fn sort_naturally(&self, records: &mut [RecordId]) {
        records.sort_by(|&a, &b| natural_order(self.record_name(a), self.record_name(b)));
    }

    pub(crate) fn unsorted_instances(&self, class: ClassId) -> Vec<RecordId> {
        let mut verdicts: Vec<Option<bool>> = Vec::new();
        let is_instance = |id: &RecordId| {
            let ty = self.records[id.index()].ty;
            if verdicts.len() <= ty.0 as usize {
                verdicts.resize(ty.0 as usize + 1, None);
            }
            *verdicts[ty.0 as usize].get_or_insert_with(|| self.derives(ty, class))
        };
        self.sound_records().filter(is_instance).collect()
    }
}
