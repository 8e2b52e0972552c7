//! The comment that documents a definition: the one just above it, or else the one at the end of its line.

use tdlab_records::NameKind;
use tdlab_source::{SourceFile, Span};
use tdlab_syntax::{TokenKind, lexemes};

use crate::Workspace;

const MOST_LINES: usize = 40;
const MOST_LINE_BYTES: usize = 1_000;

impl Workspace {
    pub(super) fn documentation(&self, kind: NameKind, name: &str, definition: Option<Span>) -> Option<String> {
        if kind == NameKind::Variable && name == "NAME" {
            return Some("The name of the def or `defm` that uses this class or multiclass.".to_owned());
        }
        let file = self.sources.file(definition?.file);
        let start = definition?.start as usize;
        let line = file.line(start);
        let range = file.line_range(line);
        if range.len() > MOST_LINE_BYTES || !leads_its_line(file.text().get(range.start..start)?) {
            return None;
        }
        tidy(above(file, line)).or_else(|| tidy(at_end(&file.text()[range]).into_iter().collect()))
    }
}

/// The comments around `class A<int n> { int m; }` are about the class.
fn leads_its_line(before: &[u8]) -> bool {
    let count = |kind| lexemes(before, 0).filter(|token| token.kind == kind).count();
    let stops = [TokenKind::OpenBrace, TokenKind::OpenParen, TokenKind::Semicolon, TokenKind::Comma];
    count(TokenKind::Less) == count(TokenKind::Greater) && stops.into_iter().all(|kind| count(kind) == 0)
}

fn above(file: &SourceFile, line: u32) -> Vec<&[u8]> {
    let earlier = (1..line).rev().map(|line| file.text()[file.line_range(line)].trim_ascii());
    let mut lines: Vec<&[u8]> = earlier.clone().take_while(|text| text.starts_with(b"//")).map(after_slashes).collect();
    if earlier.clone().next().is_some_and(|text| text.ends_with(b"*/")) && lines.is_empty() {
        let opening =
            earlier.clone().take(MOST_LINES).enumerate().find(|(_, text)| text.windows(2).any(|it| it == b"/*"));
        let count = opening.filter(|(_, text)| text.starts_with(b"/*")).map_or(0, |(index, _)| index + 1);
        lines.extend(earlier.take(count).map(without_stars));
    }
    // What is above a ruler is the heading of a section.
    lines.truncate(lines.iter().position(|text| is_ruler(text)).unwrap_or(lines.len()));
    lines.reverse();
    lines
}

fn at_end(line: &[u8]) -> Option<&[u8]> {
    let rest = line[lexemes(line, 0).last()?.range.end..].trim_ascii();
    rest.starts_with(b"//").then(|| after_slashes(rest))
}

fn after_slashes(comment: &[u8]) -> &[u8] {
    let text = &comment[comment.iter().take_while(|&&byte| byte == b'/').count()..];
    text.strip_prefix(b" ").unwrap_or(text)
}

fn without_stars(line: &[u8]) -> &[u8] {
    let text = line.strip_suffix(b"*/").unwrap_or(line);
    let text = text.strip_prefix(b"/*").unwrap_or(text);
    text[text.iter().take_while(|&&byte| byte == b'*').count()..].trim_ascii()
}

fn is_ruler(text: &[u8]) -> bool {
    text.starts_with(b"===") || text.starts_with(b"-----")
}

/// Joins the lines of each paragraph. Indented lines and the items of lists keep their own.
fn tidy(lines: Vec<&[u8]>) -> Option<String> {
    let (mut text, mut is_in_paragraph) = (String::new(), false);
    for line in lines.iter().take(MOST_LINES) {
        let line = String::from_utf8_lossy(&line[..line.len().min(MOST_LINE_BYTES)]);
        let is_prose = !line.is_empty() && !line.starts_with([' ', '\t']);
        let is_item = line.trim_start_matches(|it: char| it.is_ascii_digit()).starts_with(['-', '*', '.', ')']);
        text.push(if is_in_paragraph && is_prose && !is_item { ' ' } else { '\n' });
        text += &line;
        is_in_paragraph = is_prose;
    }
    text.extend((lines.len() > MOST_LINES).then_some('…'));
    Some(text.trim().to_owned()).filter(|text| !text.is_empty())
}
