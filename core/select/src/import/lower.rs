//! From a typed pattern to a rule for each of its modes.

mod classes;
mod result;
mod source;

use smallvec::SmallVec;
use tdlab_records::{Record, RecordId};

use super::Importer;
use super::collect::Pattern;
use super::failure::{Budget, Failure, Skip};
use super::fragments::ignores_copies;
use super::operators::Kind;
use super::tree::{Head, Name, Tree};
use super::type_sets::Types;
use crate::rule::{Place, Rule};
use crate::target::{Llt, Mode, Vt, text};

impl<'a> Importer<'a> {
    pub(super) fn lower(&mut self, pattern: &Pattern<'a>, rules: &mut Vec<Rule>) -> Result<(), Failure> {
        let size = u64::from(pattern.source.summary.size + pattern.result.summary.size);
        self.spend(size)?;
        if let Some(refusal) = pattern.refusal {
            self.failures.push((pattern.record.id(), refusal.into()));
            return Ok(());
        }
        let mut types: SmallVec<[Types; 8]> = SmallVec::new();
        for tree in [pattern.source, pattern.result] {
            tree.for_each(&mut |node| {
                for own in node.all_types() {
                    if !types.contains(&own) {
                        types.push(own);
                    }
                }
            });
        }
        let mut modes: SmallVec<[Mode; 16]> = types.iter().flat_map(|&types| self.types.modes(types)).collect();
        modes.sort_unstable_by_key(|&mode| (mode == Mode::DEFAULT, mode));
        modes.dedup();
        modes.extend(types.is_empty().then_some(Mode::DEFAULT));
        let named: SmallVec<[Mode; 16]> = modes.iter().copied().filter(|&mode| mode != Mode::DEFAULT).collect();
        modes.retain(|mode| types.iter().all(|&types| !self.types.in_mode(types, *mode).is_empty()));
        if modes.is_empty() {
            let skip = Skip::because("there is no hardware mode in which all its nodes have a type");
            self.failures.push((pattern.record.id(), skip.into()));
        }
        for mode in modes {
            self.spend(size * Budget::NODE)?;
            match Lowering::new(self, pattern, mode).run(pattern) {
                Ok(rule) => {
                    let predicates = self.conditions(pattern.predicates);
                    self.spend(
                        predicates.len() as u64 + rule.builds.iter().map(|it| it.operands.len() as u64).sum::<u64>(),
                    )?;
                    let named_modes = if mode == Mode::DEFAULT { named.to_vec() } else { Vec::new() };
                    rules.push(Rule { predicates, mode: (!named.is_empty()).then_some(mode), named_modes, ..rule });
                }
                Err(skip) => self.failures.push((pattern.record.id(), skip.into())),
            }
        }
        Ok(())
    }

    fn conditions(&mut self, list: u32) -> Vec<RecordId> {
        let read = || {
            let has_condition = |&id: &RecordId| text(self.db.record_by_id(id), "CondString").is_some();
            let distinct: tdlab_source::IndexSet<_> =
                self.predicate_lists.get(list).iter().copied().filter(has_condition).collect();
            distinct.into_iter().collect()
        };
        self.conditions.entry(list).or_insert_with(read).clone()
    }
}

/// What a name in the source stands for.
#[derive(Clone, Copy, Default)]
struct Binding {
    operand: Option<Place>,
    /// The matcher of the instruction that defines it.
    matcher: Option<u16>,
    /// The place of a complex pattern, and which of its outputs this is.
    output: Option<(Place, u16)>,
}

/// The making of one rule.
struct Lowering<'i, 'a> {
    importer: &'i Importer<'a>,
    mode: Mode,
    rule: Rule,
    names: SmallVec<[(Name, Binding); 8]>,
    /// The complex patterns used as operators.
    complex_calls: Vec<(Tree<'a>, Place)>,
    /// The physical registers that the source reads, which the rule fills first.
    physical_inputs: Vec<(RecordId, Place)>,
    /// How many more operands a hook is to be given.
    unrecorded: usize,
    /// Instructions being built inside one another. Default ops can nest them deeper than the result does.
    depth: u32,
}

impl<'i, 'a> Lowering<'i, 'a> {
    fn new(importer: &'i Importer<'a>, pattern: &Pattern<'a>, mode: Mode) -> Self {
        let rule = Rule {
            pattern: pattern.record.id(),
            complexity: 0,
            predicates: Vec::new(),
            mode: None,
            named_modes: Vec::new(),
            matchers: Vec::with_capacity(1),
            temporaries: Vec::new(),
            builds: Vec::with_capacity(1),
        };
        let names = SmallVec::new();
        Lowering {
            importer,
            mode,
            rule,
            names,
            complex_calls: Vec::new(),
            physical_inputs: Vec::new(),
            unrecorded: 0,
            depth: 0,
        }
    }

    fn run(mut self, pattern: &Pattern<'a>) -> Result<Rule, Skip> {
        let types = &self.importer.types;
        let is_bfloat = |own| self.vt(own).is_some_and(|vt| Some(types.table[vt].element) == types.bfloat);
        if pattern.source.find(&mut |node| node.all_types().find(|&own| is_bfloat(own))).is_some() {
            return Err(Skip::because("MIR cannot tell `bf16` from `f16`"));
        }
        self.match_root(pattern.source, ignores_copies(pattern.record).unwrap_or(false))?;
        self.build_root(pattern.source, pattern.result)?;
        self.rule.complexity = self.complexity(pattern.source).saturating_add(pattern.added_complexity);
        Ok(self.rule)
    }

    fn vt(&self, types: Types) -> Option<Vt> {
        if let [vt] = *self.importer.types.in_mode(types, self.mode) { Some(vt) } else { None }
    }

    fn llt(&self, types: Types) -> Result<Llt, Skip> {
        let Some(vt) = self.vt(types) else { return Err(Skip::because("nothing gives one of its nodes a type")) };
        let ty = &self.importer.types.table[vt];
        ty.llt().ok_or_else(|| Skip::at(self.record(ty.record), "the type `{}` has no counterpart in MIR here"))
    }

    fn record(&self, id: RecordId) -> Record<'a> {
        self.importer.db.record_by_id(id)
    }

    fn binding(&self, name: Option<Name>) -> Binding {
        self.names.iter().find(|entry| Some(entry.0) == name).map(|entry| entry.1).unwrap_or_default()
    }

    fn bind(&mut self, name: Option<Name>, update: impl FnOnce(&mut Binding)) {
        let Some(name) = name else { return };
        let index = self.names.iter().position(|entry| entry.0 == name).unwrap_or(self.names.len());
        if index == self.names.len() {
            self.names.push((name, Binding::default()));
        }
        update(&mut self.names[index].1);
    }

    /// LLVM's measure of how much a source covers. Rules that cover more are tried first.
    fn complexity(&self, tree: Tree<'a>) -> i64 {
        let of_child = |child: Tree<'a>| match (child.head, child.leaf()) {
            (Head::Call(_), _) if child.slots.is_empty() || self.vt(child.types()) == self.importer.types.other => 0,
            (Head::Call(_) | Head::Integer(_), _) | (_, Some(Kind::Complex { .. })) => self.complexity(child),
            (_, Some(Kind::Splat { .. })) => 4,
            _ => i64::from(!child.predicates.is_empty()),
        };
        let own = match tree.operator().map(|operator| &operator.kind) {
            Some(Kind::Complex { complexity, .. }) => return complexity.saturating_add(3),
            // An intrinsic's number counts as an integer child.
            Some(Kind::Intrinsic(_)) => 8,
            Some(_) => 3,
            None => return 5,
        };
        tree.children().map(of_child).fold(own + i64::from(!tree.predicates.is_empty()), i64::saturating_add)
    }
}

/// A reason that is about the record at the head of `node`, if it has one.
fn skip_at(node: Tree, reason: &'static str, otherwise: &'static str) -> Skip {
    node.record().map_or(Skip::because(otherwise), |record| Skip::at(record, reason))
}
