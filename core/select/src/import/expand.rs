//! From a dag to trees, one for each alternative, with the fragments inlined.

use smallvec::{SmallVec, smallvec};
use tdlab_records::{Dag, Value, ValueKind};

use super::Importer;
use super::clash::Cause;
use super::failure::Failure;
use super::fragments::Fragment;
use super::operators::{Kind, Operator};
use super::tree::{Call, Head, Name, Node, Slot, Tree, Trees};

/// The alternatives of each argument.
type Arguments<'a> = SmallVec<[Trees<'a>; 4]>;

/// The arguments of one call of a fragment.
struct Substitution<'a> {
    parameters: &'a [Name],
    arguments: Arguments<'a>,
    is_used: SmallVec<[bool; 8]>,
    is_recorded: bool,
}

impl<'a> Importer<'a> {
    pub(super) fn expand(&mut self, value: Value<'a>, name: Option<Name>) -> Result<Trees<'a>, Failure> {
        let head = match value.kind() {
            ValueKind::Dag(dag) => return self.nested(|importer| importer.expand_dag(dag, name)),
            ValueKind::Record(record) => {
                let operator = self.operator(record)?;
                match operator.kind {
                    Kind::Node(_) | Kind::Fragment(_) => return self.expand_call(operator, name, Arguments::new()),
                    Kind::Intrinsic(_) | Kind::Instruction(_) | Kind::Transform { .. } => {
                        return Err(self.error(format!("`{0}` is an operator: write `({0} ...)`", record.name())));
                    }
                    _ => Head::Leaf(operator),
                }
            }
            ValueKind::Unset if name.is_some() => Head::Unset,
            _ => {
                let unfit = || self.error(format!("`{}` cannot be part of a pattern", value.brief()));
                Head::Integer(value.as_int().ok_or_else(unfit)?)
            }
        };
        let slots = self.unknown_slots(1)?;
        Ok(smallvec![self.finish(Node { slots, ..Node::bare(head, name) }, &[])?])
    }

    pub(super) fn expand_result(&mut self, value: Value<'a>) -> Result<Tree<'a>, Failure> {
        match self.expand(value, None)?[..] {
            [tree] => Ok(tree),
            _ => Err(self.error("a fragment in a result must have exactly one alternative")),
        }
    }

    fn expand_dag(&mut self, dag: Dag<'a>, name: Option<Name>) -> Result<Trees<'a>, Failure> {
        if let Some(list) = dag.operator().as_list() {
            return self.expand_cast(dag, list.iter(), name);
        }
        let Some(record) = dag.operator().as_record() else {
            return Err(self.error(format!("`{}` cannot be the operator of a pattern", dag.operator().brief())));
        };
        let operator = self.operator(record)?;
        if matches!(operator.kind, Kind::ValueType) {
            return self.expand_cast(dag, std::iter::once(dag.operator()), name);
        }
        let name = self.name(dag.operator_name()).or(name);
        let mut arguments = Arguments::new();
        for argument in dag.arguments() {
            let name = self.name(argument.name);
            arguments.push(self.expand(argument.value, name)?);
        }
        self.expand_call(operator, name, arguments)
    }

    /// `(i32 X)` and `([i32, i1] X)` are no nodes: they give types to the results of `X`. As in LLVM, a name on
    /// the type is ignored.
    fn expand_cast(
        &mut self,
        dag: Dag<'a>,
        types: impl ExactSizeIterator<Item = Value<'a>>,
        name: Option<Name>,
    ) -> Result<Trees<'a>, Failure> {
        let misuse =
            |importer: &Self, need: &str| importer.error(format!("the cast `{}` {need}", dag.as_value().brief()));
        let Some(argument) = dag.arguments().next().filter(|_| dag.arguments().len() == 1) else {
            return Err(misuse(self, "must have one argument"));
        };
        if name.is_some() {
            return Err(misuse(self, "cannot have a name; name its argument"));
        }
        let name = self.name(argument.name);
        let trees = self.expand(argument.value, name)?;
        let results = trees.iter().map(|tree| tree.slots.len()).max();
        if results.is_some_and(|results| types.len() == 0 || types.len() > results) {
            return Err(misuse(self, "must have a type for each result of its argument"));
        }
        for (index, ty) in types.enumerate() {
            let ty = ty.as_record().map(|record| self.operator(record)).transpose()?;
            let Some(ty) = ty.filter(|ty| matches!(ty.kind, Kind::ValueType)) else {
                return Err(misuse(self, "must list value types"));
            };
            for tree in trees.iter().filter(|tree| index < tree.slots.len()) {
                self.constrain((tree, index), Slot { types: ty.types, cause: Cause::Cast(self.subject.id()) })?;
            }
        }
        Ok(trees)
    }

    fn expand_call(
        &mut self,
        operator: &'a Operator<'a>,
        name: Option<Name>,
        arguments: Arguments<'a>,
    ) -> Result<Trees<'a>, Failure> {
        let (results, operands) = match operator.kind {
            Kind::Node(node) => (node.results, node.operands),
            Kind::Intrinsic(intrinsic) => (intrinsic.results, Some(intrinsic.places.len() - intrinsic.results)),
            Kind::Instruction(instruction) => (instruction.results.len(), None),
            Kind::Fragment(fragment) => (0, Some(fragment.parameters.len())),
            Kind::Complex { .. } => (1, None),
            Kind::Transform { .. } => (1, Some(1)),
            _ => return Err(self.error(format!("`{}` cannot be the operator of a pattern", operator.record.name()))),
        };
        if let Some(wanted) = operands.filter(|&wanted| wanted != arguments.len()) {
            let (name, given) = (operator.record.name(), arguments.len());
            let plural = if wanted == 1 { "" } else { "s" };
            return Err(self.error(format!("`{name}` takes {wanted} operand{plural}, but is given {given}")));
        }
        if let Kind::Fragment(fragment) = operator.kind {
            return self.inline(fragment, name, arguments);
        }
        let mut trees = Trees::new();
        self.for_each_combination(&arguments, |importer, children| {
            let slots = importer.unknown_slots(results)?;
            trees.push(importer.finish(Node { slots, ..Node::bare(Head::Call(operator), name) }, children)?);
            Ok(())
        })?;
        Ok(trees)
    }

    fn inline(
        &mut self,
        fragment: &'a Fragment<'a>,
        name: Option<Name>,
        arguments: Arguments<'a>,
    ) -> Result<Trees<'a>, Failure> {
        let is_recorded = fragment.predicate.is_some_and(|predicate| predicate.uses_operands);
        self.scopes += u32::from(is_recorded);
        let call =
            fragment.predicate.map(|predicate| Call { predicate, scope: if is_recorded { self.scopes } else { 0 } });
        let is_used = smallvec![false; arguments.len()];
        let mut substitution = Substitution { parameters: fragment.parameters, arguments, is_used, is_recorded };
        let mut trees = Trees::new();
        for &alternative in fragment.alternatives {
            let adorn = |importer: &mut Self, root: &Node<'a>| {
                let mut predicates = root.predicates;
                if call.is_some() {
                    importer.spend(2 * predicates.len() as u64)?;
                    let all: SmallVec<[Call; 8]> = predicates.iter().copied().chain(call).collect();
                    predicates = importer.arena.alloc_slice_copy(&all);
                }
                let ignores_copies = fragment.ignores_copies.or(root.ignores_copies);
                Ok::<_, Failure>(Node { name, predicates, ignores_copies, ..*root })
            };
            if alternative.parameter().is_some() {
                for argument in self.substitute(alternative, &mut substitution)? {
                    let root = Node { name: name.or(argument.name), ..adorn(self, argument)? };
                    trees.push(self.finish_copy(root, &argument.children().collect::<Trees>())?);
                }
            } else {
                let root = adorn(self, alternative)?;
                self.instantiate(&root, &mut substitution, &mut trees)?;
            }
        }
        Ok(trees)
    }

    /// Adds a copy of `node` for each choice among the alternatives of the arguments below it.
    fn instantiate(
        &mut self,
        node: &Node<'a>,
        substitution: &mut Substitution<'a>,
        trees: &mut Trees<'a>,
    ) -> Result<(), Failure> {
        let mut children = Arguments::new();
        for child in node.children() {
            children.push(self.substitute(child, substitution)?);
        }
        self.for_each_combination(&children, |importer, children| {
            trees.push(importer.finish_copy(*node, children)?);
            Ok(())
        })
    }

    fn substitute(&mut self, node: Tree<'a>, substitution: &mut Substitution<'a>) -> Result<Trees<'a>, Failure> {
        let mut trees = Trees::new();
        let place = |name| substitution.parameters.iter().position(|&parameter| parameter == name);
        let Some(index) = node.parameter().and_then(place) else {
            return self.instantiate(node, substitution, &mut trees).map(|()| trees);
        };
        let is_used = std::mem::replace(&mut substitution.is_used[index], true);
        self.spend((substitution.arguments[index].len() + index) as u64)?;
        for &argument in &substitution.arguments[index] {
            // Each use has types of its own, except that of a leaf.
            let tree = if is_used && !argument.is_leaf() { self.deep_copy(argument)? } else { argument };
            trees.push(if substitution.is_recorded || node.is_recorded {
                self.finish(Node { is_recorded: true, ..*tree }, &tree.children().collect::<Trees>())?
            } else {
                tree
            });
        }
        Ok(trees)
    }

    /// Wraps each node that has a transform in a call of it.
    pub(super) fn apply_transforms(&mut self, tree: Tree<'a>) -> Result<Tree<'a>, Failure> {
        if !tree.summary.has_transform {
            return Ok(tree);
        }
        let children = tree.children().map(|child| self.apply_transforms(child)).collect::<Result<Trees, _>>()?;
        let plain = self.finish(Node { transform: None, ..*tree }, &children)?;
        let Some(transform) = tree.transform else { return Ok(plain) };
        let slots = self.unknown_slots(1)?;
        self.finish(Node { slots, ..Node::bare(Head::Call(transform), None) }, &[plain])
    }
}
