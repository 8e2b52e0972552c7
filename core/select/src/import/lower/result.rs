//! The instructions that a rule builds.

use tdlab_records::RecordId;
use tdlab_source::limits;

use super::classes::{class_of_leaf, sub_register_index};
use super::{Binding, Lowering, skip_at};
use crate::import::failure::Skip;
use crate::import::operators::{Kind, Operator, Role};
use crate::import::signatures::{InstructionSignature, Pseudo};
use crate::import::tree::{Head, Tree};
use crate::import::type_sets::Types;
use crate::rule::{Build, Constraints, OperandCheck, Place, Renderer};
use crate::target::RegClassId;

/// An instruction in a result.
#[derive(Clone, Copy)]
pub(super) struct Built<'a> {
    pub node: Tree<'a>,
    pub operator: &'a Operator<'a>,
    pub signature: &'a InstructionSignature<'a>,
}

impl<'a> Built<'a> {
    pub fn of(node: Tree<'a>) -> Option<Built<'a>> {
        let Head::Call(operator @ &Operator { kind: Kind::Instruction(signature), .. }) = node.head else {
            return None;
        };
        Some(Built { node, operator, signature })
    }

    pub fn skip(self, reason: &'static str) -> Skip {
        Skip::at(self.operator.record, reason)
    }

    pub fn child(self, index: usize) -> Result<Tree<'a>, Skip> {
        self.node.child(index).ok_or(self.skip("`{}` lacks an operand"))
    }
}

impl<'a> Lowering<'_, 'a> {
    /// Each instruction is listed before those that it uses, and the list is then turned round.
    pub(super) fn build_root(&mut self, source: Tree<'a>, result: Tree<'a>) -> Result<(), Skip> {
        let root = |operand| Place { matcher: 0, operand: operand as u16 };
        let Some(built) = Built::of(result) else { return self.build_copy(source, result) };
        let (definition, results) = (built.signature.definition, source.slots.len());
        let defined = definition.outs + definition.defs.len();
        if defined < results && !(defined == 0 && source.predicates.iter().any(|call| call.predicate.has_no_use)) {
            return Err(built.skip("`{}` defines fewer values than the pattern has results"));
        }
        let mut definitions = Vec::with_capacity(definition.operands.len());
        for index in 0..results.min(definition.outs) {
            let class = self.class_of_result(built, index);
            let class = class.ok_or(built.skip("the result of `{}` has no register class"))?;
            self.check(root(index), OperandCheck::Bank(class));
            definitions.push(Renderer::Copy(root(index)));
        }
        self.build(built, definitions)?;
        self.rule.builds.reverse();
        Ok(())
    }

    /// A result that is only a register class.
    fn build_copy(&mut self, source: Tree<'a>, result: Tree<'a>) -> Result<(), Skip> {
        let (Some(class), false) = (class_of_leaf(result), source.slots.is_empty()) else {
            let otherwise = "its result is neither an instruction nor a register class";
            return Err(skip_at(result, "its result `{}` is neither an instruction nor a register class", otherwise));
        };
        let root = Place { matcher: 0, operand: 0 };
        self.check(root, OperandCheck::Bank(class));
        let operands = vec![Renderer::Copy(root), Renderer::Copy(self.matched_operand(result)?)];
        self.add_pseudo("COPY", operands, vec![(0, class)])
    }

    fn add_pseudo(
        &mut self,
        opcode: &str,
        operands: Vec<Renderer>,
        classes: Vec<(u16, RegClassId)>,
    ) -> Result<(), Skip> {
        let opcode = self.opcode_named(opcode)?;
        self.rule.builds.push(Build { opcode, operands, definitions: 1, constraints: Constraints::Listed(classes) });
        Ok(())
    }

    pub(super) fn opcode_named(&self, name: &str) -> Result<RecordId, Skip> {
        let record = self.importer.db.record(name).filter(|record| record.is("Instruction"));
        record.map(|record| record.id()).ok_or(Skip::because("it needs an opcode of Target.td that is missing"))
    }

    fn new_temporary(&mut self, types: Types) -> Result<Renderer, Skip> {
        if self.rule.temporaries.len() >= limits::PATTERN_NODES as usize || self.depth > limits::PATTERN_DEPTH {
            return Err(Skip::because("its default operands build too many instructions"));
        }
        let number = self.rule.temporaries.len() as u16;
        self.rule.temporaries.push(self.llt(types)?);
        Ok(Renderer::Temporary { number, index: None })
    }

    /// `operands` starts as the definitions that are already provided for.
    fn build(&mut self, built: Built<'a>, mut operands: Vec<Renderer>) -> Result<(), Skip> {
        let is_copy = matches!(built.signature.pseudo, Some(Pseudo::CopyToClass | Pseudo::Extract));
        let opcode = if is_copy { self.opcode_named("COPY")? } else { built.operator.record.id() };
        let own = self.rule.builds.len();
        self.rule.builds.push(Build {
            opcode,
            operands: Vec::new(),
            definitions: 0,
            constraints: Constraints::Declared,
        });
        for (register, place) in std::mem::take(&mut self.physical_inputs) {
            self.add_pseudo("COPY", vec![Renderer::Register(Some(register)), Renderer::Copy(place)], Vec::new())?;
        }
        for (index, out) in built.signature.outs.iter().enumerate().skip(operands.len()) {
            if out.is_optional_definition {
                if !out.defaults.iter().all(|node| matches!(node.leaf(), Some(Kind::Register | Kind::ZeroRegister))) {
                    return Err(Skip::at(out.record, "the default of the optional definition `{}` is not a register"));
                }
                self.render_all(out.defaults, &mut operands)?;
            } else {
                operands.push(self.new_temporary(built.node.all_types().nth(index).unwrap_or(Types::UNKNOWN))?);
            }
        }
        let definitions = operands.len() as u16;
        self.render_uses(built, &mut operands)?;
        self.rule.builds[own] = Build { opcode, operands, definitions, constraints: self.constraints(built)? };
        Ok(())
    }

    fn render_all(&mut self, nodes: &[Tree<'a>], operands: &mut Vec<Renderer>) -> Result<(), Skip> {
        nodes.iter().try_for_each(|node| self.render(node).map(|renderer| operands.push(renderer)))
    }

    fn render_uses(&mut self, built: Built<'a>, operands: &mut Vec<Renderer>) -> Result<(), Skip> {
        match built.signature.pseudo {
            Some(Pseudo::CopyToClass) => operands.push(self.render(built.child(0)?)?),
            Some(Pseudo::Extract) => operands.push(self.render_extraction(built)?),
            Some(Pseudo::Sequence) if built.node.children.len().is_multiple_of(2) => {
                return Err(built.skip("`{}` needs a class, then pairs of a value and an index"));
            }
            Some(Pseudo::Sequence) => {
                for child in built.node.children().skip(1) {
                    operands.push(self.render(child)?);
                }
            }
            _ => {
                let mut children = built.node.children();
                for (index, operand) in built.signature.ins.iter().enumerate() {
                    if built.signature.is_defaulted(index, children.len() > 0) {
                        self.render_all(operand.defaults, operands)?;
                    } else {
                        operands.push(self.render(children.next().ok_or(built.skip("`{}` lacks an operand"))?)?);
                    }
                }
                if children.len() > 0 {
                    return Err(built.skip("`{}` is given the parts of an operand one by one, or variadic operands"));
                }
            }
        }
        Ok(())
    }

    fn render_extraction(&mut self, built: Built<'a>) -> Result<Renderer, Skip> {
        let (value, index) = (built.child(0)?, sub_register_index(built, 1)?);
        if let Some(inner) = Built::of(value) {
            return self.render_instruction(inner, Some(index.id()));
        }
        let class = class_of_leaf(value).ok_or(built.skip("the operand of `{}` has no register class"))?;
        if self.importer.target.registers.pair(class, index).is_some_and(|pair| pair.whole != class) {
            return Err(Skip::at(index, "only some registers of the class have the sub-register `{}`"));
        }
        Ok(match self.binding(value.name).output {
            Some((place, output)) => Renderer::Complex { place, output: Some(output), index: Some(index.id()) },
            None => Renderer::CopySubRegister { place: self.matched_operand(value)?, index: index.id() },
        })
    }

    /// Builds it into a new register, and gives that register or its sub-register `index`.
    fn render_instruction(&mut self, built: Built<'a>, index: Option<RecordId>) -> Result<Renderer, Skip> {
        if built.signature.outs.is_empty() {
            return Err(built.skip("`{}` is an operand in the result, but has no out"));
        }
        let number = self.rule.temporaries.len() as u16;
        let register = self.new_temporary(built.node.types())?;
        self.depth += 1;
        self.build(built, vec![register])?;
        self.depth -= 1;
        Ok(Renderer::Temporary { number, index })
    }

    fn render(&mut self, node: Tree<'a>) -> Result<Renderer, Skip> {
        if node.name.is_some() {
            return self.render_named(node);
        }
        if let Some(built) = Built::of(node) {
            return self.render_instruction(built, None);
        }
        let Some(operator) = node.operator() else {
            return if let Head::Integer(value) = node.head {
                Ok(Renderer::Immediate(value))
            } else {
                Err(unbuildable(node))
            };
        };
        Ok(match operator.kind {
            Kind::Register => Renderer::Register(Some(operator.record.id())),
            Kind::ZeroRegister => Renderer::Register(None),
            Kind::SubRegisterIndex => Renderer::SubRegisterIndex(operator.record.id()),
            Kind::UndefinedInput => {
                let register = self.new_temporary(node.types())?;
                self.add_pseudo("IMPLICIT_DEF", vec![register], Vec::new())?;
                register
            }
            Kind::Transform { renderer, takes_operand } => {
                let renderer = renderer.ok_or_else(|| operator.lacks_equivalent())?;
                let name = node.child(0).and_then(|child| child.name);
                // Where the argument has no name, as a number has none, LLVM hands over the root.
                let argument = if name.is_some() {
                    self.binding(name)
                } else {
                    Binding { matcher: Some(0), ..Binding::default() }
                };
                match (argument.matcher.filter(|_| !takes_operand), argument.operand) {
                    (Some(matcher), _) => Renderer::CustomOfInstruction { renderer, matcher },
                    (None, Some(place)) => Renderer::CustomOfOperand { renderer, place },
                    (None, None) => return Err(Skip::at(operator.record, "`{}` is not given a node of the pattern")),
                }
            }
            _ => return Err(unbuildable(node)),
        })
    }

    fn render_named(&self, node: Tree<'a>) -> Result<Renderer, Skip> {
        let binding = self.binding(node.name);
        if let Some((place, output)) = binding.output {
            return Ok(Renderer::Complex { place, output: Some(output), index: None });
        }
        let matcher = || binding.matcher.ok_or_else(|| unbuildable(node));
        let place = || self.matched_operand(node);
        Ok(match (node.role(), node.leaf()) {
            (Role::Constant, _) => Renderer::ConstantValue { matcher: matcher()? },
            (Role::FloatConstant, _) => Renderer::FloatValue { matcher: matcher()? },
            (_, Some(Kind::Complex { matcher: Some(_), .. })) => {
                Renderer::Complex { place: place()?, output: None, index: None }
            }
            (_, Some(&Kind::Class { zero: Some(zero), .. })) => Renderer::CopyOrZero { place: place()?, zero },
            (Role::Block | Role::Immediate | Role::FrameIndex, _) | (_, Some(Kind::Class { .. } | Kind::ValueType)) => {
                Renderer::Copy(place()?)
            }
            _ if node.head == Head::Unset => Renderer::Copy(place()?),
            _ => return Err(unbuildable(node)),
        })
    }

    fn matched_operand(&self, node: Tree) -> Result<Place, Skip> {
        self.binding(node.name).operand.ok_or(Skip::because("its result uses a name that is not on a matched operand"))
    }
}

fn unbuildable(node: Tree) -> Skip {
    skip_at(node, "GlobalISel cannot build an operand from `{}`", "GlobalISel cannot build one of its operands")
}
