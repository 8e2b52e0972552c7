//! POSIX extended regular expressions over bytes, translated for a linear-time engine.

use memchr::memmem::Finder;
use regex_lite::{Regex, RegexBuilder};

pub(super) struct Pattern {
    regex: Regex,
    length: usize,
    /// Every match starts with this.
    literal: Finder<'static>,
}

impl Pattern {
    pub fn new(posix: &[u8]) -> Result<Pattern, String> {
        let translated = translate(posix)?;
        let built = RegexBuilder::new(&translated).dot_matches_new_line(true).size_limit(1 << 20).build();
        let regex = built.map_err(|error| error.to_string())?;
        Ok(Pattern { regex, length: posix.len(), literal: Finder::new(leading_literal(posix)).into_owned() })
    }

    /// Rules out most of the names that `!instances` tries, far faster than matching does.
    pub fn may_match(&self, text: &[u8]) -> bool {
        self.literal.find(text).is_some()
    }

    /// Roughly the steps that matching takes.
    pub fn cost(&self, text: &[u8]) -> usize {
        text.len().saturating_mul(1 + self.length / 8) / 2
    }

    pub fn is_match(&self, text: &[u8]) -> bool {
        // Each byte becomes the character of its number, so that `.` matches one byte.
        self.regex.is_match(&text.iter().map(|&byte| char::from(byte)).collect::<String>())
    }
}

fn leading_literal(posix: &[u8]) -> &[u8] {
    let mut depth = 0;
    for byte in posix {
        match byte {
            b'(' => depth += 1,
            b')' => depth -= 1,
            // Escapes and sets can hide parentheses, so then any `|` might be an outermost one.
            b'|' if depth <= 0 || posix.contains(&b'\\') || posix.contains(&b'[') => return b"",
            _ => {}
        }
    }
    let body = posix.strip_prefix(b"^").unwrap_or(posix);
    let length = body.iter().take_while(|byte| byte.is_ascii_alphanumeric() || **byte == b'_').count();
    let is_last_optional = matches!(body.get(length), Some(b'*' | b'?' | b'{'));
    &body[..length.saturating_sub(is_last_optional.into())]
}

fn translate(mut rest: &[u8]) -> Result<String, &'static str> {
    let mut out = String::new();
    let (mut has_atom, mut is_branch_empty, mut previous) = (false, true, 0);
    while let [byte, after @ ..] = rest {
        rest = after;
        let is_repeat =
            matches!(byte, b'*' | b'+' | b'?') || *byte == b'{' && rest.first().is_some_and(u8::is_ascii_digit);
        match byte {
            _ if is_repeat && !has_atom => return Err("a repetition has nothing to repeat"),
            b'{' if is_repeat => {
                let length = 1 + rest.iter().position(|&byte| byte == b'}').ok_or("a `{` is never closed")?;
                out.push('{');
                out.extend(rest[..length].iter().map(|&byte| char::from(byte)));
                rest = &rest[length..];
            }
            b'|' | b')' if is_branch_empty && (*byte, previous) != (b')', b'(') => {
                return Err("an alternative is empty");
            }
            b'*' | b'+' | b'?' | b'|' | b'(' | b')' | b'^' | b'$' | b'.' => out.push(char::from(*byte)),
            b'[' => rest = translate_set(rest, &mut out)?,
            b'\\' => match rest {
                [] => return Err("it ends in a backslash"),
                [b'1'..=b'9', ..] => return Err("tdlab does not support back-references"),
                [escaped, after @ ..] => {
                    push_literal(*escaped, &mut out);
                    rest = after;
                }
            },
            _ => push_literal(*byte, &mut out),
        }
        is_branch_empty = matches!(byte, b'|' | b'(');
        has_atom = !is_branch_empty && !is_repeat && *byte != b'^';
        previous = *byte;
    }
    if is_branch_empty { Err("it, or its last alternative, is empty") } else { Ok(out) }
}

/// Translates what follows a `[`, where a backslash is an ordinary character, and returns what follows the `]`.
fn translate_set<'a>(mut rest: &'a [u8], out: &mut String) -> Result<&'a [u8], &'static str> {
    for (boundary, translated) in [(&b"[:<:]]"[..], r"\<"), (b"[:>:]]", r"\>")] {
        if let Some(after) = rest.strip_prefix(boundary) {
            out.push_str(translated);
            return Ok(after);
        }
    }
    out.push('[');
    if let [b'^', after @ ..] = rest {
        out.push('^');
        rest = after;
    }
    let members_start = out.len();
    loop {
        rest = match rest {
            [] => return Err("a `[` is never closed"),
            [b']', after @ ..] if out.len() > members_start => {
                out.push(']');
                return Ok(after);
            }
            [b'[', b':', ..] => {
                let length = 2 + memchr::memmem::find(rest, b":]").ok_or("a `[:` is never closed")?;
                out.extend(rest[..length].iter().map(|&byte| char::from(byte)));
                &rest[length..]
            }
            [low, b'-', high, after @ ..] if *high != b']' => {
                push_literal(*low, out);
                out.push('-');
                push_literal(*high, out);
                after
            }
            [b'[', b'.', member, b'.', b']', after @ ..]
            | [b'[', b'=', member, b'=', b']', after @ ..]
            | [member, after @ ..] => {
                push_literal(*member, out);
                after
            }
        };
    }
}

fn push_literal(byte: u8, out: &mut String) {
    out.push_str(&format!("\\x{byte:02x}"));
}
