//! What could be written at a position.

use serde::Serialize;
use tdlab_records::{NameKind, Named, Wanted};
use tdlab_source::{Location, Span};
use tdlab_syntax::{Lexeme, Operator, TokenKind as T, lexemes, without_directives};

use super::operators;
use super::repair::repairs;
use crate::Workspace;

const STATEMENTS: &str = "def class let defm multiclass defvar foreach if else include defset deftype assert dump";
const BODY_ITEMS: &str = "let defvar assert dump field";
const TYPES: &str = "int string bit bits list dag code";

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "camelCase")]
pub struct Completions {
    /// What has been typed of the name, which an item replaces.
    pub range: Location,
    /// Those that contain what has been typed, best first.
    pub items: Vec<Completion>,
    /// More would match, but the list is capped.
    pub has_more: bool,
    /// In an `include`: the folders that it searches. Give the paths of their files to have those listed too.
    pub folders: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export))]
pub struct Completion {
    /// The text to write.
    pub label: String,
    pub kind: NameKind,
    pub signature: Option<String>,
    pub documentation: Option<String>,
}

impl Completion {
    pub(super) fn plain(label: impl Into<String>, kind: NameKind) -> Completion {
        Completion { label: label.into(), kind, signature: None, documentation: None }
    }
}

/// How well a name matches what has been typed: lower is better.
pub(super) fn rank(name: &[u8], typed: &[u8]) -> Option<u8> {
    if name.starts_with(typed) {
        return Some(u8::from(name.len() > typed.len()));
    }
    let position = name.windows(typed.len()).position(|part| part.eq_ignore_ascii_case(typed))?;
    Some(if position == 0 { 2 } else { 3 })
}

impl Workspace {
    /// `paths` are files, or folders with a last `/`, to offer in an `include` besides those that are known.
    pub fn complete(&mut self, path: &str, line: u32, column: u32, paths: &[String]) -> Option<Completions> {
        let (file, offset) = self.offset_of(path, line, column)?;
        let source = self.sources.file(file);
        let before = &source.text()[..offset];
        let (mut previous, mut last) = (None, None::<Lexeme>);
        for token in lexemes(before, source.content_start()).filter(|token| token.kind != T::BlockComment) {
            previous = last.replace(token).map(|earlier| earlier.kind);
        }
        let (kind, range) =
            last.map_or((T::Semicolon, source.content_start()..source.content_start()), |it| (it.kind, it.range));
        let (text, is_typing) = (&before[range.clone()], range.end == offset);
        let word = Span::new(file, range.start..offset);
        match kind {
            T::OpenString if is_typing && previous == Some(T::Include) => {
                Some(self.complete_include(Span { start: word.start + 1, ..word }, paths))
            }
            T::OpenString | T::OpenCodeBlock | T::OpenComment | T::DagName | T::String | T::CodeBlock if is_typing => {
                None
            }
            T::Integer | T::Hexadecimal | T::Binary if is_typing => None,
            _ if is_typing && text.starts_with(b"!") => Some(self.complete_operator(word)),
            _ if is_typing && text.first().is_some_and(|&byte| byte.is_ascii_alphanumeric() || byte == b'_') => {
                self.complete_name(word, previous.unwrap_or(T::Semicolon))
            }
            _ if ends_in_line_comment(before, range.end) => None,
            _ => self.complete_name(Span::new(file, offset..offset), kind),
        }
    }

    fn complete_operator(&self, word: Span) -> Completions {
        let typed = &self.sources.text(word)[1..];
        let ranked = Operator::bangs().iter().filter_map(|&it| Some((rank(it.name().as_bytes(), typed)?, it)));
        let mut operators: Vec<_> = ranked.collect();
        operators.sort_unstable();
        let item = |(_, operator): (u8, Operator)| {
            let (signature, documentation) = operators::manual(operator);
            let (label, kind) = (format!("!{}", operator.name()), NameKind::Operator);
            Completion { label, kind, signature: Some(signature), documentation: Some(documentation.to_owned()) }
        };
        self.completions(word, operators.into_iter().map(item).collect(), false)
    }

    fn complete_name(&mut self, word: Span, previous: T) -> Option<Completions> {
        let typed = self.sources.text(word).to_vec();
        let mut text = without_directives(self.sources.file(word.file));
        if !typed.is_empty() && text[word.start as usize] == b' ' && typed != b"include" {
            return None;
        }
        text.truncate(word.start as usize);
        let starts_clause = matches!(previous, T::Semicolon | T::OpenBrace | T::CloseBrace | T::In | T::Then | T::Else)
            || text.trim_ascii_end().last().is_none_or(|last| b";}".contains(last));
        let expects_name =
            matches!(previous, T::Equals | T::Comma | T::Less | T::OpenParen | T::OpenBracket | T::Colon | T::Hash);
        text.push(b'x');
        let texts = repairs(text);
        let choices = self.evaluation.choices(&mut self.sources, word, texts, expects_name, |name| rank(name, &typed));
        let keywords = match choices.as_ref().map(|choices| choices.wanted) {
            None if starts_clause => [STATEMENTS, ""],
            Some(Wanted::Type) if starts_clause => [BODY_ITEMS, TYPES],
            Some(Wanted::Type) => [TYPES, ""],
            Some(Wanted::Value) if !typed.is_empty() => ["true false", ""],
            _ => [""; 2],
        };
        let keywords =
            keywords.into_iter().flat_map(str::split_whitespace).filter(|it| it.as_bytes().starts_with(&typed));
        let mut items: Vec<Completion> =
            keywords.map(|keyword| Completion::plain(keyword, NameKind::Keyword)).collect();
        let has_more = choices.as_ref().is_some_and(|choices| choices.has_more);
        items.extend(choices.into_iter().flat_map(|choices| choices.names).map(|named| self.completion(named)));
        // A name that is typed in full needs no other ahead of it.
        items.sort_by_key(|item| item.label.as_bytes() != typed);
        Some(self.completions(word, items, has_more))
    }

    fn completion(&self, Named { kind, name, signature, definition }: Named) -> Completion {
        let documentation = self.documentation(kind, &name, definition);
        let label = if kind == NameKind::Label { format!("{name} = ") } else { name };
        Completion { label, kind, signature: Some(signature), documentation }
    }

    fn completions(&self, word: Span, items: Vec<Completion>, has_more: bool) -> Completions {
        Completions { range: self.sources.locate(word), items, has_more, folders: Vec::new() }
    }
}

/// Only blanks and comments lie past `offset`.
fn ends_in_line_comment(text: &[u8], offset: usize) -> bool {
    let gap = &text[lexemes(text, offset).last().map_or(offset, |comment| comment.range.end)..];
    gap.rsplit(|byte| b"\r\n".contains(byte)).next().is_some_and(|line| line.contains(&b'/'))
}
