//! `K<args>` as a value: an anonymous record, shared by all uses with the same arguments.

use tdlab_source::Interner;
use tdlab_syntax::Operator;

use super::Evaluator;
use super::bindings::Pass;
use super::finish::Resolved;
use super::trail::{Subject, SubjectKind};
use crate::store::{ClassId, Draft, Event, Mask, Site, Tag, Term};

const RECENT_KEYS: usize = 1024;

/// Equal terms need not be one node, so arguments are interned here, where their identity matters.
pub(super) struct ClassValues {
    /// A node's operator and type, then its operands, each node among them replaced by its own key.
    keys: Interner<Term>,
    /// By key: the record or fault of a class value, or its first node while it is open.
    results: Vec<Term>,
    /// Nodes and their keys, so that one passed again and again is walked once.
    recent: Vec<(Term, Term)>,
}

impl Default for ClassValues {
    fn default() -> ClassValues {
        ClassValues {
            keys: Interner::default(),
            results: Vec::new(),
            recent: vec![(Term::ABSENT, Term::ABSENT); RECENT_KEYS],
        }
    }
}

impl ClassValues {
    pub fn memory(&self) -> usize {
        self.keys.bytes()
    }

    pub fn mark(&self) -> usize {
        self.keys.len()
    }

    pub fn rewind(&mut self, mark: usize) {
        self.keys.truncate(mark);
        self.results.truncate(mark);
        self.recent.fill((Term::ABSENT, Term::ABSENT));
    }
}

impl Evaluator {
    /// A visit is never final inside the arguments.
    #[inline(never)]
    pub(super) fn visit_class_value(&mut self, node: Term, pass: &Pass) -> Term {
        let (base, places) = (self.db.terms.stack.len(), self.db.terms.places(node));
        let has_changed = if pass.is_final {
            let epoch = self.bindings.new_epoch();
            let inner =
                Pass { epoch, is_final: false, keeps_unset_bits: false, hidden: [None; 2], outer: Some(pass), ..*pass };
            self.push_visited(places, &inner)
        } else {
            self.push_visited(places, pass)
        };
        if has_changed { self.pop_class_value(base, self.db.terms.site(node)) } else { self.unchanged(node, base) }
    }

    /// Pops the class and its arguments. The record is created as soon as they hold no variable.
    pub(super) fn pop_class_value(&mut self, base: usize, site: Site) -> Term {
        let class = ClassId(self.db.terms.stack[base].payload());
        let ty = self.db.class_data(class).ty;
        let mask = self.db.terms.joint_mask(&self.db.terms.stack[base..]);
        if mask.meets(Mask::FAULTY) {
            return self.db.pop_unfolded(Operator::ClassValue, ty, base, site);
        }
        let top = self.db.terms.stack.len();
        for place in base..top {
            let key = self.key(self.db.terms.stack[place]);
            self.db.terms.stack.push(key);
        }
        let key = self.pop_key(top).index();
        let known = self.class_values.results.get(key).copied().filter(|&known| known != Term::ABSENT);
        let result = match known {
            // LLVM places a record where its arguments were first written, even while they were open.
            Some(first) if mask.meets(Mask::FREE) => {
                return self.db.pop_unfolded(Operator::ClassValue, ty, base, self.site_of(first));
            }
            Some(known) => return self.unchanged(known, base),
            None if mask.meets(Mask::FREE) => self.db.pop_unfolded(Operator::ClassValue, ty, base, site),
            None => {
                let arguments = self.db.terms.pop_concrete(Operator::ClassValue, ty, base);
                if !self.enter() {
                    return Term::ERROR;
                }
                let outer = std::mem::replace(&mut self.budget.class_value, site);
                let result = self.create(class, arguments, site);
                self.budget.class_value = outer;
                self.leave();
                result
            }
        };
        if self.class_values.results.len() <= key {
            self.class_values.results.resize(key + 1, Term::ABSENT);
        }
        self.class_values.results[key] = if self.budget.is_aborted { Term::ABSENT } else { result };
        result
    }

    #[inline]
    fn key(&mut self, term: Term) -> Term {
        if term.is_node() { self.key_of_node(term) } else { term }
    }

    #[inline(never)]
    fn key_of_node(&mut self, node: Term) -> Term {
        let recent = node.index() % RECENT_KEYS;
        if self.class_values.recent[recent].0 == node {
            return self.class_values.recent[recent].1;
        }
        if !self.enter() {
            return Term::ERROR;
        }
        let (base, places) = (self.db.terms.stack.len(), self.db.terms.places(node));
        self.budget.steps += places.len() as u64 / 4;
        let head = self.db.terms.head(node);
        // The first word tells this from the key of a class value, which starts with a number.
        self.db.terms.stack.extend([Term::ABSENT, head]);
        for place in places {
            let key = self.key(self.db.terms.at(place));
            self.db.terms.stack.push(key);
        }
        self.leave();
        let key = self.pop_key(base);
        if !self.budget.is_aborted {
            self.class_values.recent[recent] = (node, key);
        }
        key
    }

    fn pop_key(&mut self, base: usize) -> Term {
        let key = self.class_values.keys.intern(&self.db.terms.stack[base..]);
        self.db.terms.stack.truncate(base);
        Term::new(Tag::Node, key)
    }

    /// It gets the fields that the class has so far, no outer lets, no concreteness check and no place in a defset.
    #[inline(never)]
    fn create(&mut self, class: ClassId, arguments: Term, site: Site) -> Term {
        let mut draft = self.draft_of_class_value(class, arguments, site);
        let base = self.bindings.gathered.len();
        let parameters = &self.db.class_data(class).parameters;
        Self::gather_arguments(&mut self.bindings.gathered, parameters, &self.db.terms.operands(arguments)[1..]);
        let (pass, bound) = self.bind(base, &Pass::READING_RECORD);
        self.bindings.gathered.truncate(base);
        self.visit_draft(&mut draft, &pass);
        self.unbind(bound);
        if draft.is_broken || self.budget.is_aborted {
            return Term::ERROR;
        }
        let Resolved { id, is_faulty, .. } = self.final_pass(&mut draft, None);
        let subject = Subject { name: arguments, ..Subject::of(SubjectKind::ClassValue, &draft) };
        if is_faulty {
            draft.values = self.db.values_of(&self.db.records[id.index()]).to_vec();
            return self.forward_faults(arguments, &draft.terms().collect::<Vec<_>>(), subject);
        }
        self.publish(id, true);
        self.run_checks(&draft.checks, Some(subject), Some(id));
        Term::record(id)
    }

    #[inline(never)]
    fn draft_of_class_value(&mut self, class: ClassId, arguments: Term, site: Site) -> Draft {
        let mut draft = Draft { name: self.new_anonymous_name(), site, is_anonymous: true, ..Draft::default() };
        draft.lineage = self.db.with_parent(draft.lineage, class).unwrap_or_default();
        self.db.histories.log(&mut draft.history, Event::Inherit { class, arguments, span: self.db.span(site) });
        let body = &self.db.class_data(class).body;
        Draft {
            layout: body.layout,
            values: body.values.clone(),
            checks: body.checks.clone(),
            is_broken: body.is_broken,
            ..draft
        }
    }
}
