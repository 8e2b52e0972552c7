//! Evaluates an `ImmediateCode` of the form `return EXPR;`, with C++'s integer types and conversions.

use logos::Logos;
use tdlab_source::limits;

use crate::mir::{sign_extend, zero_extend};

/// Whether `code` accepts `imm`. `None` if it goes beyond the simple forms, or C++ leaves the result undefined.
pub fn evaluate(code: &str, imm: i64) -> Option<bool> {
    let tokens = Token::lexer(code).spanned().map(|(token, range)| token.ok().map(|_| &code[range]));
    let tokens = tokens.collect::<Option<Vec<_>>>()?;
    let ["return", expression @ .., ";"] = &tokens[..] else { return None };
    let mut parser = Parser { tokens: expression, imm, depth: 0 };
    let value = parser.binary(0)?;
    value.is_true().filter(|_| parser.tokens.is_empty())
}

#[derive(Logos)]
#[logos(skip r"[ \t\r\n]+")]
#[logos(skip(r"//[^\n]*", allow_greedy = true))]
#[logos(skip r"/\*([^*]|\*+[^*/])*\*+/")]
enum Token {
    #[regex(r"[A-Za-z0-9_][A-Za-z0-9_']*")]
    Word,
    #[regex(r"[-+*/%&|^~!<>(),;]|<<|>>|<=|>=|==|!=|&&|\|\||\+\+|--")]
    Sign,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Type {
    bits: u32,
    /// Of two types, the greater is the one that both convert to.
    is_unsigned: bool,
}

const INT: Type = Type { bits: 32, is_unsigned: false };
const INT64: Type = Type { bits: 64, is_unsigned: false };

#[derive(Clone, Copy)]
struct Value {
    /// `None` if it is undefined, which does no harm in an operand that `&&` or `||` skips.
    number: Option<i128>,
    ty: Type,
}

impl Value {
    /// Converted to `ty`, and then promoted.
    fn new(number: Option<i128>, ty: Type) -> Value {
        let extend = if ty.is_unsigned { zero_extend } else { sign_extend };
        Value { number: number.map(|number| extend(number, ty.bits)), ty: ty.max(INT) }
    }

    fn truth(truth: Option<bool>) -> Value {
        Value::new(truth.map(i128::from), INT)
    }

    fn is_true(self) -> Option<bool> {
        self.number.map(|number| number != 0)
    }
}

const PRECEDENCE: [&[&str]; 10] = [
    &["||"],
    &["&&"],
    &["|"],
    &["^"],
    &["&"],
    &["==", "!="],
    &["<", "<=", ">", ">="],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "%"],
];
const SUM: usize = 8;

struct Parser<'a> {
    tokens: &'a [&'a str],
    imm: i64,
    depth: u32,
}

impl<'a> Parser<'a> {
    fn take(&mut self) -> Option<&'a str> {
        self.tokens.split_off_first().copied()
    }

    fn expect(&mut self, token: &str) -> Option<()> {
        (self.take()? == token).then_some(())
    }

    fn binary(&mut self, weakest: usize) -> Option<Value> {
        let mut left = self.unary()?;
        while let Some(operator) = self.tokens.first()
            && let Some(level) = PRECEDENCE.iter().position(|level| level.contains(operator))
            && level >= weakest
        {
            self.take();
            left = apply(operator, left, self.binary(level + 1)?);
        }
        Some(left)
    }

    fn unary(&mut self) -> Option<Value> {
        self.depth += 1;
        let value = if self.depth > limits::IMMEDIATE_CODE_DEPTH { None } else { self.operand() };
        self.depth -= 1;
        value
    }

    fn operand(&mut self) -> Option<Value> {
        if let Some(ty) = self.ty() {
            return Some(Value::new(self.argument()?.number, ty));
        }
        Some(match self.take()? {
            "Imm" => Value::new(Some(self.imm.into()), INT64),
            word @ ("true" | "false") => Value::truth(Some(word == "true")),
            "+" => self.unary()?,
            "-" => apply("-", Value::new(Some(0), INT), self.unary()?),
            "~" => apply("^", Value::new(Some(-1), INT), self.unary()?),
            "!" => Value::truth(self.unary()?.is_true().map(|truth| !truth)),
            "(" => {
                let inside = self.tokens;
                if let Some(ty) = self.ty()
                    && self.expect(")").is_some()
                {
                    return Some(Value::new(self.unary()?.number, ty));
                }
                self.tokens = inside;
                let value = self.binary(0)?;
                self.expect(")").map(|()| value)?
            }
            "static_cast" => {
                self.expect("<")?;
                let ty = self.ty()?;
                self.expect(">")?;
                Value::new(self.argument()?.number, ty)
            }
            word if word.starts_with(|first: char| first.is_ascii_digit()) => literal(word)?,
            name => self.call(name)?,
        })
    }

    fn argument(&mut self) -> Option<Value> {
        self.expect("(")?;
        let value = self.binary(0)?;
        self.expect(")").map(|()| value)
    }

    /// Takes nothing unless a type is next.
    fn ty(&mut self) -> Option<Type> {
        let (ty, rest) = match self.tokens {
            ["unsigned", "int", rest @ ..] | ["unsigned", rest @ ..] => (Type { bits: 32, is_unsigned: true }, rest),
            ["int", rest @ ..] => (INT, rest),
            [name, rest @ ..] => {
                let bits = name.strip_prefix('u').unwrap_or(name).strip_prefix("int")?.strip_suffix("_t")?;
                let bits = bits.parse().ok().filter(|bits| matches!(bits, 8 | 16 | 32 | 64))?;
                (Type { bits, is_unsigned: name.starts_with('u') }, rest)
            }
            [] => return None,
        };
        self.tokens = rest;
        Some(ty)
    }

    /// The helpers of LLVM's MathExtras.h.
    fn call(&mut self, name: &str) -> Option<Value> {
        if let Some((test, bits @ ("32" | "64"))) = name.split_once('_') {
            let test: fn(i128) -> bool = match test {
                "isMask" => is_mask,
                "isShiftedMask" => |value| value != 0 && is_mask(value >> value.trailing_zeros()),
                "isPowerOf2" => |value| value.count_ones() == 1,
                _ => return None,
            };
            let ty = Type { bits: bits.parse().ok()?, is_unsigned: true };
            return Some(Value::truth(Value::new(self.argument()?.number, ty).number.map(test)));
        }
        let (is_unsigned, is_shifted) = match name {
            "isInt" => (false, false),
            "isUInt" => (true, false),
            "isShiftedInt" => (false, true),
            "isShiftedUInt" => (true, true),
            _ => return None,
        };
        let bits = self.template_argument("<")?;
        let shift = if is_shifted { self.template_argument(",")? } else { 0 };
        self.expect(">")?;
        let value = Value::new(self.argument()?.number, Type { bits: 64, is_unsigned }).number;
        let extend = if is_unsigned { zero_extend } else { sign_extend };
        let fits = |value| if bits + shift == 0 { value == 0 } else { extend(value, bits + shift) == value };
        Some(Value::truth(value.map(|value| fits(value) && value.trailing_zeros() >= shift)))
    }

    fn template_argument(&mut self, after: &str) -> Option<u32> {
        self.expect(after)?;
        u8::try_from(self.binary(SUM)?.number?).ok().map(u32::from)
    }
}

fn is_mask(value: i128) -> bool {
    value != 0 && value & (value + 1) == 0
}

fn literal(text: &str) -> Option<Value> {
    let text = text.to_ascii_lowercase().replace('\'', "");
    let (digits, suffix) = text.split_at(text.find(['u', 'l']).unwrap_or(text.len()));
    let (digits, radix) = match digits.as_bytes() {
        [b'0', b'x', ..] => (&digits[2..], 16),
        [b'0', b'b', ..] => (&digits[2..], 2),
        [b'0', ..] => (digits, 8),
        _ => (digits, 10),
    };
    let number = Some(u64::from_str_radix(digits, radix).ok()?.into());
    if !matches!(suffix, "" | "u" | "l" | "ll" | "ul" | "lu" | "ull" | "llu") {
        return None;
    }
    let types =
        [(32, false), (32, true), (64, false), (64, true)].map(|(bits, is_unsigned)| Type { bits, is_unsigned });
    let is_allowed = |ty: &Type| {
        let sign_fits = if suffix.contains('u') { ty.is_unsigned } else { !ty.is_unsigned || radix != 10 };
        sign_fits && (ty.bits == 64 || !suffix.contains('l'))
    };
    types.into_iter().filter(is_allowed).map(|ty| Value::new(number, ty)).find(|value| value.number == number)
}

fn apply(operator: &str, left: Value, right: Value) -> Value {
    if let "&&" | "||" = operator {
        let is_decided = |truth| truth == (operator == "||");
        return Value::truth(
            left.is_true().and_then(|truth| if is_decided(truth) { Some(truth) } else { right.is_true() }),
        );
    }
    if let "<<" | ">>" = operator {
        let count = right.number.filter(|count| (0..left.ty.bits.into()).contains(count));
        let shift = |(number, count): (i128, i128)| if operator == "<<" { number << count } else { number >> count };
        return Value::new(left.number.zip(count).map(shift), left.ty);
    }
    let ty = left.ty.max(right.ty);
    let pair = Value::new(left.number, ty).number.zip(Value::new(right.number, ty).number);
    let compare = |test: fn(&i128, &i128) -> bool| Value::truth(pair.map(|(a, b)| test(&a, &b)));
    let compute = |work: fn(i128, i128) -> Option<i128>| Value::new(pair.and_then(|(a, b)| work(a, b)), ty);
    match operator {
        "==" => compare(i128::eq),
        "!=" => compare(i128::ne),
        "<" => compare(i128::lt),
        "<=" => compare(i128::le),
        ">" => compare(i128::gt),
        ">=" => compare(i128::ge),
        "|" => compute(|a, b| Some(a | b)),
        "^" => compute(|a, b| Some(a ^ b)),
        "&" => compute(|a, b| Some(a & b)),
        "+" => compute(i128::checked_add),
        "-" => compute(i128::checked_sub),
        "*" => compute(|a, b| Some(a.wrapping_mul(b))),
        "/" => compute(i128::checked_div),
        _ => compute(i128::checked_rem),
    }
}
