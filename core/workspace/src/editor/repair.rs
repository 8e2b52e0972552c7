//! Finishes a statement that stops right after a name, so that it parses.

use tdlab_syntax::{Operator, TokenKind as T, lexemes};

use super::operators;

/// A bracket that is open, or the clause around them all.
#[derive(Clone, Copy)]
struct Level {
    opener: T,
    /// The token before the opener.
    before: T,
    operator: Option<Operator>,
    commas: usize,
    /// Since the last comma.
    has_colon: bool,
}

impl Level {
    fn new(opener: T, before: T, operator: Option<Operator>) -> Level {
        Level { opener, before, operator, commas: 0, has_colon: false }
    }

    fn is_type(&self) -> bool {
        self.opener == T::Less && matches!(self.before, T::List | T::Bits)
    }
}

/// The text finished for each thing that its last name could be: a value, a type, and the field of a `let`. Then the
/// same with nothing before the last record, in case an earlier error swallows that.
pub(super) fn repairs(text: Vec<u8>) -> impl Iterator<Item = Vec<u8>> {
    let ending = close(&open_levels(&text));
    [false, true].into_iter().flat_map(|is_alone| ["", " x", " = ?"].map(|more| (is_alone, more))).map(
        move |(is_alone, more)| {
            let mut repaired = [&text, more.as_bytes(), ending.as_bytes()].concat();
            if is_alone {
                let keywords =
                    lexemes(&text, 0).filter(|it| matches!(it.kind, T::Class | T::Def | T::Defm | T::Multiclass));
                repaired[..keywords.last().map_or(0, |keyword| keyword.range.start)].fill(b' ');
            }
            repaired
        },
    )
}

/// No keyword can stand inside brackets, and the parser closes blocks by itself, so only the last clause counts.
fn open_levels(text: &[u8]) -> Vec<Level> {
    let (mut levels, mut before, mut operator) = (vec![Level::new(T::End, T::End, None)], T::End, None);
    for token in lexemes(text, 0) {
        let last = levels.len() - 1;
        match token.kind {
            T::BlockComment => continue,
            T::Assert
            | T::Class
            | T::Def
            | T::Defm
            | T::Defset
            | T::Deftype
            | T::Defvar
            | T::Dump
            | T::Foreach
            | T::If
            | T::Let
            | T::Multiclass
            | T::Semicolon => levels = vec![Level::new(token.kind, before, None)],
            T::Bang => operator = operators::written(&text[token.range]),
            T::OpenParen => levels.push(Level::new(token.kind, before, operator.take())),
            T::OpenBracket | T::OpenBrace | T::Less => levels.push(Level::new(token.kind, before, None)),
            T::CloseParen | T::CloseBracket | T::CloseBrace | T::Greater if last > 0 => drop(levels.pop()),
            T::Comma => (levels[last].commas, levels[last].has_colon) = (levels[last].commas + 1, false),
            T::Colon => levels[last].has_colon = true,
            _ => {}
        }
        before = token.kind;
    }
    levels
}

fn close(levels: &[Level]) -> String {
    let mut ending = String::new();
    for (depth, level) in levels.iter().enumerate().rev() {
        let is_in_type = depth > 0
            && (levels[depth - 1].is_type()
                || levels[depth - 1].before == T::Bang && levels[depth - 1].opener == T::Less);
        ending += &match level.opener {
            T::OpenParen => missing_operands(level) + ")",
            T::Less if level.before == T::Bang => ">(?)".to_owned(),
            _ if level.is_type() && !is_in_type => "> x".to_owned(),
            opener => match opener {
                T::Less => ">",
                T::OpenBracket => "]",
                T::OpenBrace => "}",
                T::Let | T::Foreach => " in {}",
                T::If => " then {}",
                T::Assert if level.commas == 0 => ", ?;",
                T::Defm if !level.has_colon && level.commas == 0 => " : x;",
                T::Defset => " = {}",
                T::Multiclass => " {}",
                _ => ";",
            }
            .to_owned(),
        };
    }
    ending
}

fn missing_operands(level: &Level) -> String {
    let pair = if level.has_colon { "" } else { ": ?" };
    match level.operator {
        None => String::new(),
        Some(Operator::Cond) => pair.to_owned(),
        Some(Operator::Switch) if level.commas == 0 => ", ?: ?, ?".to_owned(),
        Some(Operator::Switch) => format!("{pair}, ?"),
        Some(operator) => ", ?".repeat(operator.arity().start().saturating_sub(level.commas + 1)),
    }
}
