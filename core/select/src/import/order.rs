//! The order in which rules are tried.

use std::cmp::Ordering;

use tdlab_records::Database;

use crate::rule::{InstructionCheck, Matcher, OperandCheck, Rule};

/// Two lists of checks are compared only as far as the shorter goes, so the comparison is not quite a total order and
/// the outcome depends on the algorithm. This one gives the order of LLVM's.
pub fn sort(db: &Database, rules: &mut Vec<Rule>) {
    // Complexity decides most comparisons, so it is kept at hand.
    let mut order: Vec<(i64, usize)> = rules.iter().map(|rule| rule.complexity).zip(0..).collect();
    let precedes = |a: &(i64, usize), b: &(i64, usize)| {
        let compare = || Comparison { db, first: &rules[a.1], second: &rules[b.1] }.roots();
        b.0.cmp(&a.0).then_with(compare).is_lt()
    };
    let middle = order.len().div_ceil(2);
    let (front, back) = order.split_at_mut(middle);
    sort_half(front, &precedes);
    sort_half(back, &precedes);
    if front.len() == back.len() {
        merge(&mut order, middle, &precedes);
    } else {
        // From the back.
        let middle = back.len();
        order.reverse();
        merge(&mut order, middle, &|a, b| precedes(b, a));
        order.reverse();
    }
    let mut unsorted: Vec<Option<Rule>> = std::mem::take(rules).into_iter().map(Some).collect();
    *rules = order.into_iter().filter_map(|(_, index)| unsorted[index].take()).collect();
}

fn sort_half<T: Copy>(items: &mut [T], precedes: &impl Fn(&T, &T) -> bool) {
    let mut run = 7;
    for chunk in items.chunks_mut(run) {
        for end in 1..chunk.len() {
            let new = chunk[end];
            let stays_behind = || chunk[..end].iter().rposition(|other| !precedes(&new, other)).map_or(0, |it| it + 1);
            let place = if precedes(&new, &chunk[0]) { 0 } else { stays_behind() };
            chunk[place..=end].rotate_right(1);
        }
    }
    while run < items.len() {
        items.chunks_mut(2 * run).for_each(|pair| merge(pair, run.min(pair.len()), precedes));
        run *= 2;
    }
}

fn merge<T: Copy>(items: &mut [T], middle: usize, precedes: &impl Fn(&T, &T) -> bool) {
    let front = items[..middle].to_vec();
    let (mut taken, mut back) = (0, middle);
    while let Some(&next) = front.get(taken) {
        let place = taken + back - middle;
        if items.get(back).is_some_and(|other| precedes(other, &next)) {
            items[place] = items[back];
            back += 1;
        } else {
            items[place] = next;
            taken += 1;
        }
    }
}

/// `Less` means that the first rule is tried first.
struct Comparison<'a> {
    db: &'a Database,
    first: &'a Rule,
    second: &'a Rule,
}

/// The instruction that defines an operand.
#[derive(Clone, Copy)]
enum Definition<'a> {
    Matched(&'a Matcher),
    Splat,
}

impl<'a> Definition<'a> {
    fn of(rule: &'a Rule, check: &OperandCheck) -> Option<Definition<'a>> {
        match *check {
            OperandCheck::Nested { matcher, .. } => Some(Definition::Matched(&rule.matchers[usize::from(matcher)])),
            OperandCheck::Splat { .. } => Some(Definition::Splat),
            _ => None,
        }
    }

    fn operand_count(self) -> usize {
        if let Definition::Matched(matcher) = self { matcher.operands.len() } else { 1 }
    }
}

fn first_difference<T>(a: &[T], b: &[T], compare: impl Fn(&T, &T) -> Ordering) -> Ordering {
    a.iter().zip(b).map(|(a, b)| compare(a, b)).find(|ordering| ordering.is_ne()).unwrap_or(Ordering::Equal)
}

impl Comparison<'_> {
    fn roots(&self) -> Ordering {
        self.instructions(Definition::Matched(&self.first.matchers[0]), Definition::Matched(&self.second.matchers[0]))
    }

    fn opcode(&self, definition: Definition) -> &[u8] {
        match definition {
            Definition::Matched(matcher) => self.db.record_by_id(matcher.opcode).name_bytes(),
            Definition::Splat => b"G_BUILD_VECTOR",
        }
    }

    fn instructions(&self, a: Definition, b: Definition) -> Ordering {
        b.operand_count().cmp(&a.operand_count()).then_with(|| match (a, b) {
            (Definition::Matched(a), Definition::Matched(b)) if a.opcode == b.opcode => {
                first_difference(&a.checks, &b.checks, |a, b| instruction_rank(a).cmp(&instruction_rank(b)))
                    .then_with(|| first_difference(&a.operands, &b.operands, |a, b| self.operands(a, b)))
            }
            _ => self.opcode(a).cmp(self.opcode(b)),
        })
    }

    fn operands(&self, a: &[OperandCheck], b: &[OperandCheck]) -> Ordering {
        b.len().cmp(&a.len()).then_with(|| first_difference(a, b, |a, b| self.checks(a, b)))
    }

    fn checks(&self, a: &OperandCheck, b: &OperandCheck) -> Ordering {
        let is_constant = |definition| self.opcode(definition) == b"G_CONSTANT";
        let is_number = |check: &OperandCheck| matches!(check, OperandCheck::Constant(_) | OperandCheck::Literal(_));
        match (Definition::of(self.first, a), Definition::of(self.second, b)) {
            (Some(a), Some(b)) => is_constant(a).cmp(&is_constant(b)).then_with(|| self.instructions(a, b)),
            (Some(a), None) if is_number(b) && is_constant(a) => Ordering::Greater,
            (None, Some(b)) if is_number(a) && is_constant(b) => Ordering::Less,
            _ => operand_rank(a).cmp(&operand_rank(b)),
        }
    }
}

fn instruction_rank(check: &InstructionCheck) -> u8 {
    match check {
        InstructionCheck::Immediate(_) => 0,
        InstructionCheck::Ordering(..) => 1,
        InstructionCheck::MemoryBytes(_) => 2,
        InstructionCheck::MemoryAgainstValue(_) => 3,
        InstructionCheck::AddressSpace(_) => 4,
        InstructionCheck::Alignment(_) => 5,
        InstructionCheck::NoUse => 6,
        InstructionCheck::OneUse => 7,
        InstructionCheck::Hook(_) => 8,
    }
}

fn operand_rank(check: &OperandCheck) -> u8 {
    match check {
        OperandCheck::Immediate(_) => 0,
        OperandCheck::IsImmediate => 1,
        OperandCheck::LeafHook(_) => 2,
        OperandCheck::Same { .. } => 3,
        OperandCheck::Complex(_) => 4,
        OperandCheck::Intrinsic(_) => 5,
        OperandCheck::Comparison { .. } => 6,
        OperandCheck::Nested { .. } | OperandCheck::Splat { .. } => 7,
        OperandCheck::Constant(_) => 8,
        OperandCheck::Literal(_) => 9,
        OperandCheck::Type(_) => 10,
        OperandCheck::AnyPointer { .. } => 11,
        OperandCheck::Bank(_) => 12,
        OperandCheck::Block => 13,
        OperandCheck::Recorded => 14,
    }
}
