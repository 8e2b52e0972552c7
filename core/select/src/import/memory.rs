//! Infers `mayLoad` and `mayStore` where an instruction leaves them unset.
//!
//! Patterns that are never imported count too, so this reads the dags rather than the trees.

use std::cell::{OnceCell, RefCell};

use rustc_hash::{FxHashMap, FxHashSet};
use tdlab_records::{Database, Record, RecordId, Value};
use tdlab_source::limits;

use super::pattern_records;
use crate::target::{Instruction, lists};

#[derive(Default)]
pub struct MemoryAccess {
    /// For each instruction, the first pattern whose result has it as its only instruction.
    first_patterns: OnceCell<FxHashMap<RecordId, RecordId>>,
    known: RefCell<FxHashMap<RecordId, bool>>,
}

impl MemoryAccess {
    pub fn of(&self, record: Record, instruction: &Instruction) -> bool {
        let (loads, stores) = (instruction.may_load, instruction.may_store);
        if loads == Some(true) || stores == Some(true) || loads.and(stores).is_some() {
            return loads == Some(true) || stores == Some(true);
        }
        *self.known.borrow_mut().entry(record.id()).or_insert_with(|| {
            let db = record.database();
            let pattern = self.first_patterns.get_or_init(|| first_patterns(db)).get(&record.id());
            let source = pattern.and_then(|&pattern| source_of(db.record_by_id(pattern)));
            source.into_iter().flat_map(mentioned).any(|operator| {
                let says = |property, only_the_other| {
                    let has = |property| lists(operator, "IntrProperties", property);
                    lists(operator, "Properties", property)
                        || operator.is("Intrinsic") && !has("IntrNoMem") && !has(only_the_other)
                };
                loads.is_none() && says("SDNPMayLoad", "IntrWriteMem")
                    || stores.is_none() && says("SDNPMayStore", "IntrReadMem")
            })
        })
    }
}

fn source_of(pattern: Record<'_>) -> Option<Value<'_>> {
    pattern.get("PatternToMatch").or_else(|| pattern.get("Pattern")?.as_list()?.get(0))
}

fn first_patterns(db: &Database) -> FxHashMap<RecordId, RecordId> {
    let (instruction, null) = (db.class("Instruction"), db.record("null_frag"));
    let mut first = FxHashMap::default();
    for pattern in pattern_records(db) {
        let only = match pattern.get("ResultInstrs") {
            None => Some(pattern),
            Some(result) => {
                let mut built = mentioned(result).filter(|record| instruction.is_some_and(|class| record.is_a(class)));
                built.next().filter(|_| built.next().is_none())
            }
        };
        if let Some(only) = only.filter(|only| !first.contains_key(&only.id()))
            && source_of(pattern).is_some_and(|source| mentioned(source).all(|record| Some(record) != null))
        {
            first.insert(only.id(), pattern.id());
        }
    }
    first
}

/// The records in a dag or list and in the fragments that it uses, as far as a pattern may go.
fn mentioned(value: Value<'_>) -> impl Iterator<Item = Record<'_>> {
    let (mut pending, mut fragments) = (vec![value], FxHashSet::default());
    let most = limits::PATTERN_NODES as usize;
    let visit = move || {
        let value = pending.pop()?;
        if let Some(dag) = value.as_dag() {
            pending.extend(dag.arguments().take(most).map(|argument| argument.value).chain([dag.operator()]));
        }
        pending.extend(value.as_list().into_iter().flat_map(|list| list.iter().take(most)));
        let record = value.as_record();
        pending.extend(record.and_then(|record| record.get("Fragments").filter(|_| fragments.insert(record.id()))));
        pending.truncate(most);
        Some(record)
    };
    std::iter::from_fn(visit).take(4 * most).flatten()
}
