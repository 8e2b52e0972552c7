//! The match table: the rules' checks as a tree, in which neighbours share leading checks and switch on a value.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;
use tdlab_records::{Database, RecordId};
use tdlab_source::IndexMap;

use crate::rule::{InstructionCheck, OperandCheck, Place, Renderer, Rule};
use crate::target::{definitions, intrinsic_name};

/// Rules share no more than this many checks, which bounds the recursion over the tree.
const DEEPEST_SHARING: usize = 24;

/// Belongs to one list of rules. Each root opcode's tree is built when an instruction first needs it.
pub struct Table {
    roots: FxHashMap<RecordId, Root>,
    intrinsics: OnceCell<FxHashMap<String, RecordId>>,
}

#[derive(Default)]
struct Root {
    rules: Vec<usize>,
    nodes: OnceCell<Vec<Node>>,
}

pub(crate) enum Node {
    /// The rule applies if its remaining checks hold.
    Rule { rule: usize, checks: Vec<Check> },
    /// The nodes behind each check. A single case is a shared prefix.
    Switch(IndexMap<Check, Vec<Node>>),
}

/// One condition of a rule. A `matcher` is an index into [`Rule::matchers`].
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Check {
    Opcode {
        matcher: u16,
        opcode: RecordId,
    },
    OperandCount {
        matcher: u16,
        count: usize,
    },
    Instruction {
        matcher: u16,
        check: InstructionCheck,
    },
    Operand {
        place: Place,
        check: OperandCheck,
    },
    SafeToFold {
        matcher: u16,
    },
    Mode {
        rule: usize,
    },
    Predicate(RecordId),
    /// A custom renderer has an answer.
    Renderer {
        place: Place,
        renderer: RecordId,
    },
}

impl Table {
    pub fn new(rules: &[Rule]) -> Table {
        let mut roots = FxHashMap::<RecordId, Root>::default();
        for (index, rule) in rules.iter().enumerate() {
            roots.entry(rule.matchers[0].opcode).or_default().rules.push(index);
        }
        Table { roots, intrinsics: OnceCell::new() }
    }

    /// The rules for a root opcode, in order.
    pub(crate) fn rules_for(&self, opcode: RecordId) -> &[usize] {
        self.roots.get(&opcode).map_or(&[], |root| &root.rules)
    }

    pub(crate) fn nodes_for(&self, opcode: RecordId, rules: &[Rule]) -> &[Node] {
        let Some(root) = self.roots.get(&opcode) else { return &[] };
        root.nodes.get_or_init(|| {
            let checks: Vec<_> = root.rules.iter().map(|&rule| checks_of(rules, rule)).collect();
            let rows: Vec<Row> = root.rules.iter().copied().zip(checks.iter().map(Vec::as_slice)).collect();
            tree(&rows, 0)
        })
    }

    /// The `Intrinsic` records by their names in MIR.
    pub(crate) fn intrinsics(&self, db: &Database) -> &FxHashMap<String, RecordId> {
        self.intrinsics.get_or_init(|| {
            definitions(db, "Intrinsic").into_iter().map(|record| (intrinsic_name(record), record.id())).collect()
        })
    }
}

/// A rule and the checks that are left of it.
type Row<'a> = (usize, &'a [Check]);

fn tree(rows: &[Row], depth: usize) -> Vec<Node> {
    let go_together = |a: &Row, b: &Row| match (a.1.first(), b.1.first()) {
        (Some(a), Some(b)) => depth < DEEPEST_SHARING && (a == b || a.asks_the_same_as(b)),
        _ => false,
    };
    let node = |run: &[Row]| {
        if let [(rule, checks)] = run {
            return Node::Rule { rule: *rule, checks: checks.to_vec() };
        }
        let mut cases = IndexMap::<&Check, Vec<Row>>::default();
        for (rule, checks) in run {
            cases.entry(&checks[0]).or_default().push((*rule, &checks[1..]));
        }
        Node::Switch(cases.into_iter().map(|(check, rows)| (check.clone(), tree(&rows, depth + 1))).collect())
    };
    rows.chunk_by(go_together).map(node).collect()
}

/// All that must hold for a rule, but for the root's opcode. An instruction is found before it is checked.
pub(crate) fn checks_of(rules: &[Rule], index: usize) -> Vec<Check> {
    let rule = &rules[index];
    let mut checks = Vec::new();
    for (matcher, pattern) in (0..).zip(&rule.matchers) {
        if matcher > 0 {
            checks.extend([Check::Opcode { matcher, opcode: pattern.opcode }, Check::SafeToFold { matcher }]);
        }
        checks.push(Check::OperandCount { matcher, count: pattern.operands.len() });
        checks.extend(pattern.checks.iter().map(|check| Check::Instruction { matcher, check: check.clone() }));
        // Like LLVM, trust the operand that led to a nested instruction, and check nothing on its result.
        for (operand, wanted) in (0..).zip(&pattern.operands).skip(usize::from(matcher > 0 && pattern.results > 0)) {
            let wanted = wanted.iter().filter(|&&check| check != OperandCheck::Recorded);
            checks.extend(wanted.map(|&check| Check::Operand { place: Place { matcher, operand }, check }));
        }
    }
    checks.extend(rule.mode.map(|_| Check::Mode { rule: index }));
    checks.extend(rule.predicates.iter().copied().map(Check::Predicate));
    checks.extend(rule.builds.iter().flat_map(|build| &build.operands).filter_map(|renderer| match *renderer {
        Renderer::CustomOfInstruction { renderer, matcher } => {
            Some(Check::Renderer { place: Place { matcher, operand: 0 }, renderer })
        }
        Renderer::CustomOfOperand { renderer, place } => Some(Check::Renderer { place, renderer }),
        _ => None,
    }));
    checks.sort_by_key(Check::stage);
    checks
}

/// The order of a rule's checks. What is switched on comes first. What the user may have to supply comes last, so
/// that it is asked only of rules that fit otherwise.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stage {
    RootShape,
    RootType,
    Structure,
    Relation,
    Subtarget,
    Code,
}

impl Check {
    pub fn stage(&self) -> Stage {
        use OperandCheck::{AnyPointer, Complex, Immediate, Intrinsic, LeafHook, Same, Type};
        match self {
            Check::OperandCount { matcher: 0, .. }
            | Check::Operand { place: Place { matcher: 0, .. }, check: Intrinsic(_) } => Stage::RootShape,
            Check::Operand { place: Place { matcher: 0, .. }, check: Type(_) | AnyPointer { .. } } => Stage::RootType,
            Check::SafeToFold { .. } | Check::Operand { check: Same { .. }, .. } => Stage::Relation,
            Check::Mode { .. } | Check::Predicate(_) => Stage::Subtarget,
            Check::Instruction { check: InstructionCheck::Immediate(_) | InstructionCheck::Hook(_), .. }
            | Check::Operand { check: Immediate(_) | LeafHook(_) | Complex(_), .. }
            | Check::Renderer { .. } => Stage::Code,
            _ => Stage::Structure,
        }
    }

    /// The matcher whose instruction it looks at.
    pub fn matcher(&self) -> u16 {
        match *self {
            Check::Opcode { matcher, .. }
            | Check::OperandCount { matcher, .. }
            | Check::Instruction { matcher, .. }
            | Check::SafeToFold { matcher } => matcher,
            Check::Operand { place, .. } | Check::Renderer { place, .. } => place.matcher,
            Check::Mode { .. } | Check::Predicate(_) => 0,
        }
    }

    /// Whether the two can be cases of one switch.
    fn asks_the_same_as(&self, other: &Check) -> bool {
        use OperandCheck::{Intrinsic, Type};
        match (self, other) {
            (Check::Opcode { .. }, Check::Opcode { .. }) | (Check::OperandCount { .. }, Check::OperandCount { .. }) => {
                self.matcher() == other.matcher()
            }
            (Check::Operand { place: a, check: Type(_) }, Check::Operand { place: b, check: Type(_) })
            | (Check::Operand { place: a, check: Intrinsic(_) }, Check::Operand { place: b, check: Intrinsic(_) }) => {
                a == b
            }
            _ => false,
        }
    }
}
