//! Prints instructions in the syntax that they are read in.

use std::fmt;

use super::{Element, Instruction, Operand, Register, VirtualRegisters};

impl fmt::Display for super::Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let element = match self.element {
            Element::Scalar { bits } => format!("s{bits}"),
            Element::Pointer { address_space } => format!("p{address_space}"),
        };
        match self.lanes {
            Some(lanes) => write!(f, "<{}{lanes} x {element}>", if self.is_scalable { "vscale x " } else { "" }),
            None => f.write_str(&element),
        }
    }
}

/// Spells a virtual register: its name with the `%`, and what follows any sub-register, such as `:gpr(s32)`.
/// The flag tells whether it is being defined.
pub type Speller<'a> = &'a dyn Fn(usize, bool) -> (String, String);

pub fn instruction(instruction: &Instruction, spell: Speller) -> String {
    let all = instruction.operands.iter().chain(&instruction.implicit).enumerate();
    let mut operands: Vec<String> =
        all.map(|(index, one)| operand(one, index < instruction.definitions, spell)).collect();
    operands.extend(instruction.annotations.iter().cloned());
    let (definitions, uses) = operands.split_at(instruction.definitions.min(operands.len()));
    let mut text = definitions.join(", ");
    if !text.is_empty() {
        text.push_str(" = ");
    }
    instruction.flags.iter().for_each(|flag| text.extend([flag, " "]));
    text.push_str(&instruction.opcode);
    if !uses.is_empty() {
        text.extend([" ", &uses.join(", ")]);
    }
    for (index, memory) in instruction.memory.iter().enumerate() {
        text.extend([if index == 0 { " :: " } else { ", " }, &memory.text]);
    }
    text
}

fn operand(operand: &Operand, is_defined: bool, spell: Speller) -> String {
    match operand {
        Operand::Register(operand) => {
            let (name, details) = match &operand.register {
                Register::Virtual(index) => spell(*index, is_defined || operand.flags.contains(&"def")),
                Register::Physical(name) => (format!("${name}"), String::new()),
            };
            let mut text: String = operand.flags.iter().flat_map(|flag| [flag, " "]).collect();
            text.push_str(&name);
            operand.sub_register.iter().for_each(|index| text.extend([".", index]));
            text.push_str(&details);
            text.extend(operand.tied_to.map(|number| format!("(tied-def {number})")));
            text
        }
        Operand::Immediate(value) => value.to_string(),
        Operand::Intrinsic(name) => format!("intrinsic(@{name})"),
        Operand::Comparison { is_float, name } => format!("{}pred({name})", if *is_float { "float" } else { "int" }),
        Operand::Integer { text, .. } | Operand::Block { text, .. } | Operand::Other(text) => text.clone(),
    }
}

/// An operand without flags, bank or type, as a hook file and an explanation name it.
pub fn bare(one: &Operand, registers: &VirtualRegisters) -> String {
    let spell = |index, _| (format!("%{}", registers.get_index(index).map_or("", |(name, _)| name)), String::new());
    match one {
        Operand::Register(one) => operand(&Operand::register(one.register.clone()), false, &spell),
        _ => operand(one, false, &spell),
    }
}
