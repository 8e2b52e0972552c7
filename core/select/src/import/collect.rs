//! Reads a `Pattern` or `Instruction` record into typed trees.

use smallvec::SmallVec;
use tdlab_records::{DagArgument, Record, Value};

use super::Importer;
use super::clash::Link;
use super::failure::{Failure, Skip};
use super::operators::{Kind, Operator};
use super::signatures::InstructionSignature;
use super::tree::{Head, Name, Node, Tree, Trees};
use super::type_sets::Types;
use crate::target::{flag, listed};

/// One alternative or variant of a record.
#[derive(Clone, Copy)]
pub struct Pattern<'a> {
    pub record: Record<'a>,
    pub source: Tree<'a>,
    pub result: Tree<'a>,
    /// Its place in [`Importer::predicate_lists`].
    pub predicates: u32,
    pub added_complexity: i64,
    /// It gives no rule, but still keeps an equal variant from being added.
    pub refusal: Option<Skip>,
}

/// The parts of an instruction's `Pattern`.
struct Assignment<'a> {
    source: Value<'a>,
    source_name: Option<Name>,
    /// What the first dag sets, and then what the others do.
    destinations: SmallVec<[DagArgument<'a>; 2]>,
    own_destinations: usize,
}

impl<'a> Importer<'a> {
    pub(super) fn collect(&mut self, record: Record<'a>, patterns: &mut Vec<Pattern<'a>>) -> Result<(), Failure> {
        let trees = match record.get("PatternToMatch") {
            Some(source) => self.read_pattern(record, source)?,
            None => self.read_instruction_pattern(record)?,
        };
        let Some((sources, result, refusal)) = trees else { return Ok(()) };
        let is_untyped = |tree: Tree<'a>| tree.find(&mut |node| node.all_types().find(|&it| it == Types::UNKNOWN));
        let predicates: SmallVec<[_; 8]> = listed(record, "Predicates").map(Record::id).collect();
        self.spend(predicates.len() as u64)?;
        self.check_integers(result)?;
        let is_ignored = flag(record, "GISelShouldIgnore");
        let pattern = Pattern {
            record,
            source: result,
            result,
            predicates: self.predicate_lists.intern(&predicates),
            added_complexity: record.int("AddedComplexity")?,
            refusal: is_ignored.then(|| Skip::because("`GISelShouldIgnore` is set")).or(refusal),
        };
        for source in sources {
            self.check_names(source, result)?;
            self.check_integers(source)?;
            let skip = if is_untyped(source).or_else(|| is_untyped(result)).is_some() {
                Skip::because("nothing gives one of its nodes a type")
            } else if let Some(node) =
                source.find(&mut |node| node.record().filter(|_| node.has_constant_on_the_left()))
            {
                Skip::at(node, "`{}` is commutative, so a constant can only be its last operand")
            } else {
                patterns.push(Pattern { source, ..pattern });
                continue;
            };
            self.failures.push((record.id(), skip.into()));
        }
        Ok(())
    }

    fn read_pattern(&mut self, record: Record<'a>, source: Value<'a>) -> Result<Option<Typed<'a>>, Failure> {
        if self.is_switched_off(source)? {
            return Ok(None);
        }
        self.screen(source)?;
        let results = record.list("ResultInstrs")?;
        let Some(result) = results.get(0).filter(|_| results.len() == 1) else {
            return Err(self.error("a pattern can have only one result"));
        };
        let mut sources = self.expand_source(source, None)?;
        let mut result = self.expand_result(result)?;
        let is_generic =
            |node: Tree| !node.children.is_empty() && matches!(node.call(), Some(Kind::Node(_) | Kind::Intrinsic(_)));
        if let Some(node) = result.find(&mut |node| is_generic(node).then_some(node.head)) {
            return Err(self.error(format!("`{node}` is not an instruction, so it cannot be in a result")));
        }
        self.infer_pattern(&mut sources, result)?;
        if result.summary.has_transform {
            result = self.apply_transforms(result)?;
            self.infer_alone(&mut [result])?;
        }
        Ok(Some((sources, result, None)))
    }

    fn expand_source(&mut self, source: Value<'a>, name: Option<Name>) -> Result<Trees<'a>, Failure> {
        let sources = self.expand(source, name)?;
        let is_output = |node: Tree| matches!(node.call(), Some(Kind::Instruction(_) | Kind::Transform { .. }));
        for tree in &sources {
            self.spend(tree.summary.size.into())?;
            if let Some(node) = tree.find(&mut |node| is_output(node).then_some(node.head)) {
                return Err(self.error(format!("`{node}` can be only in the result of a pattern")));
            }
        }
        if sources.is_empty() {
            Err(Skip::because("one of its fragments has no alternatives").into())
        } else {
            Ok(sources)
        }
    }

    fn read_instruction_pattern(&mut self, record: Record<'a>) -> Result<Option<Typed<'a>>, Failure> {
        let dags = record.list("Pattern")?;
        for dag in dags.iter() {
            if self.is_switched_off(dag)? {
                return Ok(None);
            }
        }
        let Some(assignment) = self.read_assignment(dags.iter())? else { return Ok(None) };
        self.screen(assignment.source)?;
        let operator = self.operator(record)?;
        let Kind::Instruction(signature) = operator.kind else { return Ok(None) };
        let mut sources = self.expand_source(assignment.source, assignment.source_name)?;
        let (mut destinations, mut refusal) = (Trees::new(), None);
        for (index, destination) in assignment.destinations.iter().enumerate() {
            let name = self.name(destination.name);
            let mut trees = self.expand(destination.value, name)?;
            self.infer_alone(&mut trees)?;
            match trees[..] {
                [&Node { head: Head::Leaf(Operator { kind: Kind::Register, record, .. }), .. }] => {
                    refusal = Some(Skip::at(*record, "it sets the physical register `{}`"));
                }
                [tree] if tree.is_leaf() && tree.name.is_some() => destinations.push(tree),
                _ if index >= assignment.own_destinations => {}
                _ => return Err(self.error("a destination of `set` must be a register, or a class with a name")),
            }
        }
        let result = self.apply_to_operands(operator, signature, &destinations, &sources)?;
        self.infer_pattern(&mut sources, result)?;
        Ok(Some((sources, result, refusal)))
    }

    fn read_assignment(&mut self, dags: impl Iterator<Item = Value<'a>>) -> Result<Option<Assignment<'a>>, Failure> {
        let mut assignment = None;
        for value in dags {
            let is_set = |operator: Value| operator.as_record().is_some_and(|record| record.name_bytes() == b"set");
            let (mut source, mut source_name, mut destinations) = (value, None, SmallVec::new());
            if let Some(dag) = value.as_dag().filter(|dag| is_set(dag.operator())) {
                destinations.extend(dag.arguments());
                let last: DagArgument = destinations.pop().ok_or_else(|| self.error("`set` needs a value"))?;
                (source, source_name) = (last.value, self.name(last.name));
                self.spend(destinations.len() as u64)?;
            }
            match &mut assignment {
                Some(Assignment { destinations: all, .. }) => all.extend(destinations),
                None => {
                    let own_destinations = destinations.len();
                    assignment = Some(Assignment { source, source_name, destinations, own_destinations });
                }
            }
        }
        Ok(assignment)
    }

    /// The result of an instruction's own pattern: the instruction, given the nodes that its operands name.
    fn apply_to_operands(
        &mut self,
        operator: &'a Operator<'a>,
        signature: &InstructionSignature<'a>,
        destinations: &[Tree<'a>],
        sources: &[Tree<'a>],
    ) -> Result<Tree<'a>, Failure> {
        let operands = &signature.definition.operands;
        if destinations.len() > operands.len() {
            return Err(self.error("the pattern sets more values than the instruction has operands"));
        }
        let size: u64 = sources.iter().map(|source| u64::from(source.summary.size)).sum();
        self.spend((size + destinations.len() as u64) * operands.len() as u64)?;
        let mut children = Trees::new();
        let mut outs = Trees::new();
        for (index, operand) in operands.iter().enumerate() {
            let is_out = index < destinations.len();
            let mut has_name =
                |node: Tree<'a>| (node.name.is_some() && node.name == operand.name.map(Name)).then_some(node);
            let found = if is_out { destinations } else { sources }.iter().find_map(|tree| tree.find(&mut has_name));
            match found {
                Some(node) if !node.can_stand_for(operand.record) => {
                    let (node, declared) = (self.show(node), self.db.record_by_id(operand.record).name());
                    return Err(
                        self.error(format!("the pattern has `{node}`, but that operand is declared `{declared}`"))
                    );
                }
                Some(node) if is_out => outs.push(node),
                Some(node) => {
                    let copy = self.deep_copy(&*self.arena.alloc(Node { predicates: &[], ..*node }))?;
                    children.push(self.apply_transforms(copy)?);
                }
                None if operand.has_default && !is_out => {}
                None => return Err(self.unmentioned(operator.record, index)),
            }
        }
        let slots = self.unknown_slots(signature.results.len())?;
        let result = self.finish(Node { slots, ..Node::bare(Head::Call(operator), None) }, &children)?;
        for (index, out) in outs.iter().enumerate().take(slots.len()) {
            self.merge((result, index), out.slots[0].get(), Some(Link::Destination))?;
        }
        Ok(result)
    }

    #[cold]
    fn unmentioned(&self, instruction: Record, index: usize) -> Failure {
        let lists = ["OutOperandList", "InOperandList"].into_iter().filter_map(|field| instruction.dag(field).ok());
        let name = lists.flat_map(|list| list.arguments()).nth(index).and_then(|operand| operand.name.as_str());
        let operand = name.map_or_else(|| index.to_string(), |name| format!("`${name}`"));
        self.error(format!("the pattern of `{}` does not mention its operand {operand}", instruction.name()))
    }
}

/// The alternatives of a source, their result, and why they must give no rule.
type Typed<'a> = (Trees<'a>, Tree<'a>, Option<Skip>);
