//! Reads the lines of a function's body.

use tdlab_source::Diagnostic;

use super::lexer::{Cursor, Line, Token};
use super::{Block, Function, Instruction, Operand, VirtualRegisters, operands};

const FLAGS: [&str; 22] = [
    "frame-setup",
    "frame-destroy",
    "nnan",
    "ninf",
    "nsz",
    "arcp",
    "contract",
    "afn",
    "reassoc",
    "nuw",
    "nsw",
    "nusw",
    "exact",
    "nneg",
    "disjoint",
    "samesign",
    "inbounds",
    "nofpexcept",
    "nomerge",
    "unpredictable",
    "noconvergent",
    "nonnull",
];
const ANNOTATIONS: [&str; 9] = [
    "debug-location",
    "debug-instr-number",
    "pre-instr-symbol",
    "post-instr-symbol",
    "heap-alloc-marker",
    "pcsections",
    "mmra",
    "cfi-type",
    "deactivation-symbol",
];

pub fn read_line(function: &mut Function, line: Line) -> Result<(), Diagnostic> {
    let cursor = &mut Cursor::new(line)?;
    let (first, word) = (cursor.span(), cursor.text());
    if cursor.peek().is_none() {
        return Ok(());
    }
    if word.starts_with("bb.") {
        return label(function, cursor);
    }
    let Some(block) = function.blocks.last_mut() else {
        // One missing label is one error.
        function.blocks.push(empty_block(function, 0));
        return Err(cursor.expected("a block's label, such as `bb.0:`"));
    };
    if matches!(word, "successors" | "liveins") {
        cursor.take();
        cursor.expect(":")?;
        let mut successors = (word == "successors").then(|| block.successors.get_or_insert_default());
        while cursor.peek().is_some() {
            if let (Some(successors), Some(Token::Percent)) = (&mut successors, cursor.peek()) {
                successors.push((operands::block_number(cursor.text(), cursor.span())?, cursor.span()));
            }
            cursor.skip_group()?;
        }
        block.preamble.push(cursor.text_from(first));
        return Ok(());
    }
    if let Some(brace) = cursor.ends_with("{") {
        return Err(Diagnostic::error(brace, "tdlab does not read bundles, which LLVM makes only after selection"));
    }
    function.instructions.push(instruction(cursor, &mut function.registers)?);
    block.instructions.end = function.instructions.len();
    Ok(())
}

fn empty_block(function: &Function, number: u32) -> Block {
    let start = function.instructions.len();
    let (label, span) = Default::default();
    Block { number, label, span, preamble: Vec::new(), successors: None, instructions: start..start }
}

fn label(function: &mut Function, cursor: &mut Cursor) -> Result<(), Diagnostic> {
    let span = cursor.span();
    let block = empty_block(function, operands::block_number(cursor.take(), span)?);
    while !matches!(cursor.peek(), None | Some(Token::Colon)) {
        cursor.skip_group()?;
    }
    let colon = cursor.expect(":");
    function.blocks.push(Block { label: cursor.text_from(span), span, ..block });
    colon?;
    cursor.expect_end("a new line after the label")
}

fn instruction(cursor: &mut Cursor, registers: &mut VirtualRegisters) -> Result<Instruction, Diagnostic> {
    let first = cursor.span();
    let mut instruction = Instruction::default();
    if operands::is_at_register(cursor) {
        instruction.operands = list(cursor, |cursor| operands::register(cursor, registers).map(Operand::Register))?;
        instruction.definitions = instruction.operands.len();
        cursor.expect("=")?;
    }
    while FLAGS.contains(&cursor.text()) {
        instruction.flags.push(cursor.take().to_owned());
    }
    if cursor.peek() != Some(Token::Word) {
        return Err(cursor.expected("an opcode"));
    }
    instruction.opcode_span = cursor.span();
    cursor.take().clone_into(&mut instruction.opcode);
    if !matches!(cursor.peek(), None | Some(Token::Colons)) {
        list(cursor, |cursor| {
            if ANNOTATIONS.contains(&cursor.text()) {
                instruction.annotations.push(operands::opaque(cursor)?);
            } else if matches!(cursor.text(), "implicit" | "implicit-def") {
                instruction.implicit.push(operands::operand(cursor, registers)?);
            } else {
                instruction.operands.push(operands::operand(cursor, registers)?);
            }
            Ok(())
        })?;
    }
    if cursor.eat("::") {
        instruction.memory = list(cursor, operands::memory_operand)?;
    }
    cursor.expect_end("`,` or the end of the line")?;
    instruction.span = cursor.span_from(first);
    Ok(instruction)
}

/// One or more items, with commas between them.
pub fn list<T>(
    cursor: &mut Cursor,
    mut item: impl FnMut(&mut Cursor) -> Result<T, Diagnostic>,
) -> Result<Vec<T>, Diagnostic> {
    let mut items = vec![item(cursor)?];
    while cursor.eat(",") {
        items.push(item(cursor)?);
    }
    Ok(items)
}
