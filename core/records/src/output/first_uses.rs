//! Where LLVM places the record of a class value.
//!
//! LLVM keeps one copy of equal class values even while their arguments are open, with the place of the first.
//! Only `!locs` shows that, so it is worked out for the JSON dump and not while evaluating.

use tdlab_source::{IndexMap, limits};

use crate::store::{Database, Event, Keys, RecordData, Site, Term};

pub(super) struct FirstUses(IndexMap<Term, Site>);

impl FirstUses {
    pub fn new(db: &Database) -> FirstUses {
        let (mut keys, mut by_key, mut by_node) = (Keys::default(), IndexMap::default(), IndexMap::default());
        for &(node, origin) in &db.class_value_origins {
            let is_written = origin == node && !node.is_concrete();
            let own = by_node.get(&origin).copied().or(is_written.then(|| db.terms.site(node)));
            keys.steps = 0;
            let key = keys.of(&db.terms, db.terms.operands(node), limits::EVALUATION_DEPTH);
            if let Some(site) = key.and_then(|key| by_key.get(&key).copied()).or(own) {
                by_key.extend(key.map(|key| (key, site)));
                by_node.insert(node, site);
            }
        }
        FirstUses(by_node)
    }

    pub fn site(&self, db: &Database, record: &RecordData) -> Site {
        match db.histories.newest_first(record.history).next() {
            Some(Event::Inherit { arguments, .. }) => self.0.get(&arguments).copied().unwrap_or(record.site),
            _ => record.site,
        }
    }
}
