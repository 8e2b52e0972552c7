//! Reads operands, types and memory operands.

use tdlab_source::{Diagnostic, Span};

use super::lexer::{Cursor, Token, check_length};
use super::{
    Element, MemoryOperand, ORDERINGS, Operand, Register, RegisterOperand, Type, VirtualRegister, VirtualRegisters,
    is_at_least, sign_extend,
};
use crate::rule::AtomicOrdering;

const REGISTER_FLAGS: [&str; 10] = [
    "implicit",
    "implicit-def",
    "def",
    "dead",
    "killed",
    "undef",
    "internal",
    "early-clobber",
    "debug-use",
    "renamable",
];
/// What starts with `%` and is no register.
const OTHER_PREFIXES: [&str; 7] = ["stack", "fixed-stack", "const", "jump-table", "subreg", "ir", "ir-block"];

pub fn is_at_register(cursor: &Cursor) -> bool {
    match cursor.peek() {
        Some(Token::Physical) => true,
        Some(Token::Percent) => {
            !cursor.text()[1..].split_once('.').is_some_and(|(head, _)| head == "bb" || OTHER_PREFIXES.contains(&head))
        }
        _ => cursor.text() == "_" || REGISTER_FLAGS.contains(&cursor.text()),
    }
}

pub fn operand(cursor: &mut Cursor, registers: &mut VirtualRegisters) -> Result<Operand, Diagnostic> {
    if is_at_register(cursor) {
        return register(cursor, registers).map(Operand::Register);
    }
    let (first, text) = (cursor.span(), cursor.text());
    if let Some(bits) = text.strip_prefix('i').and_then(|bits| bits.parse().ok()) {
        cursor.take();
        let value = sign_extend(integer(cursor)?, bits);
        return Ok(Operand::Integer { bits, value, text: cursor.text_from(first) });
    }
    if text.starts_with("%bb.") {
        let number = block_number(&text[1..], first)?;
        return Ok(Operand::Block { number, text: cursor.take().to_owned() });
    }
    match (cursor.peek(), text) {
        (Some(Token::Integer), _) => {
            // llc takes any 64 bits, signed or not.
            let value = text.parse().or(text.parse().map(u64::cast_signed));
            let value = value.map_err(|_| Diagnostic::error(first, "this immediate does not fit in 64 bits"))?;
            cursor.take();
            Ok(Operand::Immediate(value))
        }
        (_, "intrinsic") => match argument(cursor)?.strip_prefix('@') {
            Some(name) => Ok(Operand::Intrinsic(name.to_owned())),
            None => Err(Diagnostic::error(cursor.span_from(first), "expected a name such as `@llvm.trap`")),
        },
        (_, "intpred" | "floatpred") => {
            let (is_float, name) = (text == "floatpred", argument(cursor)?);
            let known = if is_float {
                "false oeq ogt oge olt ole one ord uno ueq ugt uge ult ule une true"
            } else {
                "eq ne ugt uge ult ule sgt sge slt sle"
            };
            if !known.split(' ').any(|known| known == name) {
                return Err(Diagnostic::error(cursor.span_from(first), format!("`{text}` takes one of: {known}")));
            }
            Ok(Operand::Comparison { is_float, name: name.to_owned() })
        }
        (None | Some(Token::Comma | Token::Colon | Token::Colons | Token::Equals), _) => {
            Err(cursor.expected("an operand"))
        }
        _ => opaque(cursor).map(Operand::Other),
    }
}

/// The text up to the end of the operand. A register in it would be hidden from selection, so it ends there too.
pub fn opaque(cursor: &mut Cursor) -> Result<String, Diagnostic> {
    let first = cursor.span();
    while !matches!(cursor.peek(), None | Some(Token::Comma | Token::Colons | Token::Equals)) {
        if cursor.peek() == Some(Token::Percent) && is_at_register(cursor) {
            break;
        }
        cursor.skip_group()?;
    }
    Ok(cursor.text_from(first))
}

/// The `x` of `word(x)`.
fn argument<'a>(cursor: &mut Cursor<'a>) -> Result<&'a str, Diagnostic> {
    cursor.take();
    cursor.expect("(")?;
    let argument = cursor.take();
    cursor.expect(")")?;
    Ok(argument)
}

/// Modulo 2^128.
fn integer(cursor: &mut Cursor) -> Result<i128, Diagnostic> {
    let text = cursor.text();
    let value = match text {
        "true" | "false" => i128::from(text == "true"),
        _ if cursor.peek() == Some(Token::Integer) => {
            let digits = text.bytes().filter(u8::is_ascii_digit);
            let size = digits.fold(0_i128, |size, digit| size.wrapping_mul(10).wrapping_add((digit - b'0').into()));
            if text.starts_with('-') { size.wrapping_neg() } else { size }
        }
        _ => return Err(cursor.expected("an integer")),
    };
    cursor.take();
    Ok(value)
}

/// The number in `bb.3` or `bb.3.entry`.
pub fn block_number(name: &str, span: Span) -> Result<u32, Diagnostic> {
    let number = name.split('.').nth(1).and_then(|number| number.parse().ok());
    number.ok_or_else(|| Diagnostic::error(span, "expected a block's number after `bb.`"))
}

pub fn register(cursor: &mut Cursor, registers: &mut VirtualRegisters) -> Result<RegisterOperand, Diagnostic> {
    let mut flags = Vec::new();
    while let Some(&flag) = REGISTER_FLAGS.iter().find(|&&flag| flag == cursor.text()) {
        flags.push(flag);
        cursor.take();
    }
    if !is_at_register(cursor) {
        return Err(cursor.expected("a register"));
    }
    let (span, text) = (cursor.span(), cursor.take());
    check_length(span, "name")?;
    let (name, sub_register) = text[1..].split_once('.').map_or((&text[1..], None), |(name, sub)| (name, Some(sub)));
    let register = match text.as_bytes()[0] {
        b'%' => Register::Virtual(mention(registers, name, span)),
        b'$' => Register::Physical(name.to_owned()),
        _ => Register::Physical("noreg".to_owned()),
    };
    let mut operand = RegisterOperand { register, sub_register: sub_register.map(str::to_owned), flags, tied_to: None };
    if let Some(index) = operand.as_virtual() {
        if cursor.eat(":") {
            if cursor.peek() != Some(Token::Word) {
                return Err(cursor.expected("a register bank or class"));
            }
            set_bank_or_class(&mut registers[index], cursor.span(), cursor.take())?;
        }
        if cursor.text_at(1) != "tied-def" && cursor.eat("(") {
            let (first, ty) = (cursor.span(), ty(cursor)?);
            if let Some(other) = registers[index].ty.replace(ty).filter(|&other| other != ty) {
                return Err(Diagnostic::error(cursor.span_from(first), format!("`%{name}` already has type {other}")));
            }
            cursor.expect(")")?;
        }
    }
    if cursor.eat("(") {
        cursor.expect("tied-def")?;
        operand.tied_to = Some(cursor.number("an operand's number")?);
        cursor.expect(")")?;
    }
    Ok(operand)
}

pub fn mention(registers: &mut VirtualRegisters, name: &str, span: Span) -> usize {
    registers.get_index_of(name).unwrap_or_else(|| {
        registers.insert_full(name.to_owned(), VirtualRegister { first_mention: span, ..Default::default() }).0
    })
}

pub fn set_bank_or_class(register: &mut VirtualRegister, span: Span, name: &str) -> Result<(), Diagnostic> {
    match &register.bank_or_class {
        _ if name == "_" => {}
        None => register.bank_or_class = Some((name.to_owned(), span)),
        Some((other, _)) if other == name => {}
        Some((other, first)) => {
            let error = Diagnostic::error(span, format!("this register is already in `{other}`"));
            return Err(error.with_note(*first, "it was put there here"));
        }
    }
    Ok(())
}

fn ty(cursor: &mut Cursor) -> Result<Type, Diagnostic> {
    if !cursor.eat("<") {
        return Ok(Type { element: element(cursor)?, lanes: None, is_scalable: false });
    }
    let is_scalable = cursor.eat("vscale");
    if is_scalable {
        cursor.expect("x")?;
    }
    let lanes = cursor.number::<std::num::NonZeroU16>("a number of lanes")?.get().into();
    cursor.expect("x")?;
    let element = element(cursor)?;
    cursor.expect(">")?;
    Ok(Type { element, lanes: Some(lanes), is_scalable })
}

fn element(cursor: &mut Cursor) -> Result<Element, Diagnostic> {
    let element = match cursor.text().split_at_checked(1).map(|(kind, number)| (kind, number.parse())) {
        Some(("s", Ok(bits))) => Element::Scalar { bits },
        Some(("p", Ok(address_space))) => Element::Pointer { address_space },
        _ => return Err(cursor.expected("a type such as `s32`, `p0` or `<4 x s32>`")),
    };
    cursor.take();
    Ok(element)
}

/// As in `(volatile load acquire (s16) from %ir.p, align 1, addrspace 3)`.
pub fn memory_operand(cursor: &mut Cursor) -> Result<MemoryOperand, Diagnostic> {
    let first = cursor.span();
    cursor.expect("(")?;
    let (mut is_volatile, mut is_access, mut ordering) = (false, false, AtomicOrdering::NotAtomic);
    while matches!(cursor.peek(), Some(Token::Word | Token::Opaque)) && cursor.text() != "unknown-size" {
        match cursor.take() {
            "volatile" => is_volatile = true,
            "load" | "store" => is_access = true,
            "syncscope" => cursor.skip_group()?,
            word => {
                if let Some(&(_, other)) = ORDERINGS.iter().find(|(name, _)| *name == word) {
                    ordering = merged(ordering, other);
                }
            }
        }
    }
    if !is_access {
        return Err(Diagnostic::error(cursor.span_from(first), "a memory operand must say `load` or `store`"));
    }
    let ty = if cursor.eat("unknown-size") {
        None
    } else if cursor.eat("(") {
        let ty = ty(cursor)?;
        cursor.expect(")")?;
        Some(ty)
    } else {
        let bits = u32::from(cursor.number::<u16>("the type in memory, such as `(s32)`")?) * 8;
        Some(Type { element: Element::Scalar { bits }, lanes: None, is_scalable: false })
    };
    let (mut alignment, mut address_space) = (None, 0);
    while !cursor.eat(")") {
        if cursor.eat("align") {
            alignment = Some(cursor.number("an alignment")?);
        } else if cursor.eat("addrspace") {
            address_space = cursor.number("an address space")?;
        } else if cursor.peek().is_some() {
            cursor.skip_group()?;
        } else {
            return Err(cursor.expected("`)`"));
        }
    }
    Ok(MemoryOperand { text: cursor.text_from(first), ty, is_volatile, ordering, alignment, address_space })
}

/// What a compare-exchange's two orderings amount to.
fn merged(a: AtomicOrdering, b: AtomicOrdering) -> AtomicOrdering {
    match (is_at_least(a, b), is_at_least(b, a)) {
        (true, _) => a,
        (_, true) => b,
        _ => AtomicOrdering::AcquireRelease,
    }
}
