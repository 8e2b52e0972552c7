//! Details that a history does not keep, read again from the source.

use tdlab_source::{Sources, Span, limits};
use tdlab_syntax::{Lexeme, TokenKind};

fn lexemes(text: &[u8]) -> impl Iterator<Item = Lexeme> {
    tdlab_syntax::lexemes(text, 0).filter(|lexeme| lexeme.kind != TokenKind::BlockComment)
}

/// Where one argument is in `Class<a, b>`.
pub fn argument(sources: &Sources, call: Span, position: usize) -> Option<Span> {
    let opening = lexemes(sources.text(call)).nth(1)?;
    item(sources, Span { start: call.start + opening.range.end as u32, ..call }, position)
}

/// From the name of a parameter to the end of its default.
pub fn with_default(sources: &Sources, name: Span) -> Option<Span> {
    item(sources, Span { end: sources.file(name.file).text().len() as u32, ..name }, 0)
}

/// One item of the list that starts where `list` does, and ends at a closing bracket.
fn item(sources: &Sources, list: Span, position: usize) -> Option<Span> {
    use TokenKind::*;
    let (mut depth, mut commas, mut found) = (0, 0, None::<Span>);
    for Lexeme { kind, range } in lexemes(sources.text(list)) {
        depth -= i32::from(matches!(kind, Greater | CloseParen | CloseBracket | CloseBrace));
        if depth < 0 {
            break;
        } else if depth == 0 && kind == Comma {
            commas += 1;
        } else if commas == position {
            let span = Span::new(list.file, list.start as usize + range.start..list.start as usize + range.end);
            found = Some(found.map_or(span, |first| first.to(span)));
        }
        depth += i32::from(matches!(kind, Less | OpenParen | OpenBracket | OpenBrace));
    }
    found
}

/// The bits that `Field{7...4, 0} = …` sets, if they are written as plain numbers.
pub fn bits_of_let(text: &[u8]) -> Option<Vec<u32>> {
    let (mut bits, mut is_range) = (Vec::new(), false);
    for Lexeme { kind, range, .. } in lexemes(text).skip(2) {
        match kind {
            TokenKind::CloseBrace | TokenKind::Greater => return Some(bits),
            TokenKind::Comma => {}
            TokenKind::Minus | TokenKind::Ellipsis => is_range = true,
            TokenKind::Integer => {
                // In `7-4` the dash is the sign of the second number.
                is_range |= text[range.start] == b'-';
                let bit = str::from_utf8(&text[range]).ok()?.parse::<i32>().ok()?.unsigned_abs();
                let first = if std::mem::take(&mut is_range) { bits.pop()? } else { bit };
                if first.max(bit) >= limits::BITS_WIDTH || bits.len() >= limits::BITS_WIDTH as usize {
                    return None;
                }
                bits.extend(first.min(bit)..=first.max(bit));
            }
            _ => return None,
        }
    }
    None
}
