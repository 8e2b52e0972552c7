//! Hover, go to definition and completion. Ask after an evaluation; the file may have errors.
//!
//! Lines and columns count as in a [`Location`].

mod comments;
mod completion;
mod includes;
mod operators;
mod repair;

use serde::Serialize;
use tdlab_records::Description;
pub use tdlab_records::{NameKind, TakenValue};
use tdlab_source::{FileId, IndexSet, Location, Span, normalise};
use tdlab_syntax::{Lexeme, TokenKind, lexemes, without_directives};

pub use self::completion::{Completion, Completions};
use self::repair::repairs;
use crate::Workspace;

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "camelCase")]
pub struct Hover {
    /// The name or expression that is described.
    pub range: Location,
    /// `None` for an expression that is neither a name nor an operator.
    pub kind: Option<NameKind>,
    /// A name's declaration, an operator's operands and result, or an expression's type.
    pub signature: String,
    pub documentation: Option<String>,
    /// As [`Workspace::definitions`] gives them.
    pub definitions: Vec<Location>,
    pub values: Vec<TakenValue>,
    /// The search stopped early, so there may be more values, and more records for each.
    pub has_more_values: bool,
}

/// The token at a position, and the one before it.
struct Surroundings {
    previous: Option<TokenKind>,
    token: Lexeme,
}

impl Workspace {
    pub fn hover(&mut self, path: &str, line: u32, column: u32) -> Option<Hover> {
        let (file, offset) = self.offset_of(path, line, column)?;
        let Surroundings { previous, token } = self.token_at(file, offset, |token| token.range.contains(&offset))?;
        let span = Span::new(file, token.range.clone());
        if previous == Some(TokenKind::Include) {
            let included = self.included_by(span)?;
            let signature = self.sources.file(included.file).path().to_owned();
            let definitions = self.locate_each(vec![included]);
            return Some(Hover { kind: Some(NameKind::File), definitions, ..self.plain_hover(span, signature) });
        }
        let found = self.describe(span, token.kind).unwrap_or(Description { span, ..Description::default() });
        let mut hover = self.plain_hover(found.span, found.ty.unwrap_or_default());
        (hover.values, hover.has_more_values) = (found.values, found.has_more_values);
        hover.definitions = self.locate_each(found.definitions);
        if let Some(named) = found.named {
            (hover.kind, hover.signature) = (Some(named.kind), named.signature);
            hover.documentation = self.documentation(named.kind, &named.name, named.definition);
        } else if let Some(operator) = operators::written(self.sources.text(span)) {
            let (signature, documentation) = operators::manual(operator);
            (hover.kind, hover.signature) = (Some(NameKind::Operator), signature);
            hover.documentation = Some(documentation.to_owned());
        } else if hover.signature.is_empty() && !hover.values.is_empty() {
            (hover.kind, hover.signature) = (Some(NameKind::Def), "def".to_owned());
        }
        Some(hover).filter(|hover| !hover.signature.is_empty())
    }

    /// Where the name that the position is in, or just after, is defined. A def that a `defm` made has two places:
    /// its `def`, then that `defm`. On a `!cast` or the text of its name, these are of the defs that it found.
    pub fn definitions(&mut self, path: &str, line: u32, column: u32) -> Vec<Location> {
        let places = self.definition_spans(path, line, column).unwrap_or_default();
        self.locate_each(places)
    }

    fn locate_each(&self, places: Vec<Span>) -> Vec<Location> {
        IndexSet::from_iter(places).into_iter().map(|place| self.sources.locate(place)).collect()
    }

    fn definition_spans(&mut self, path: &str, line: u32, column: u32) -> Option<Vec<Span>> {
        let (file, offset) = self.offset_of(path, line, column)?;
        let touches = |token: &Lexeme| {
            token.range.contains(&offset) || token.kind == TokenKind::Identifier && token.range.end == offset
        };
        let Surroundings { previous, token } = self.token_at(file, offset, touches)?;
        let span = Span::new(file, token.range);
        match previous {
            Some(TokenKind::Include) => Some(vec![self.included_by(span)?]),
            _ => Some(self.describe(span, token.kind)?.definitions),
        }
    }

    fn plain_hover(&self, span: Span, signature: String) -> Hover {
        let (range, values) = (self.sources.locate(span), Vec::new());
        Hover {
            range,
            kind: None,
            signature,
            documentation: None,
            definitions: Vec::new(),
            values,
            has_more_values: false,
        }
    }

    fn offset_of(&self, path: &str, line: u32, column: u32) -> Option<(FileId, usize)> {
        // Of several spellings of a path, only one that was opened has spans in the records.
        let wanted = normalise(path);
        let is_it = |file: &FileId| normalise(self.sources.file(*file).path()) == wanted;
        let file = self.evaluation.opened_files().find(is_it).or_else(|| self.sources.find(path))?;
        Some((file, self.sources.file(file).offset(line, column)))
    }

    fn token_at(&self, file: FileId, offset: usize, is_it: impl Fn(&Lexeme) -> bool) -> Option<Surroundings> {
        let (source, mut previous) = (self.sources.file(file), None);
        for token in lexemes(source.text(), source.content_start()).take_while(|token| token.range.start <= offset) {
            if is_it(&token) {
                return Some(Surroundings { previous, token });
            }
            if token.kind != TokenKind::BlockComment {
                previous = Some(token.kind);
            }
        }
        None
    }

    fn describe(&mut self, token: Span, kind: TokenKind) -> Option<Description> {
        use TokenKind::*;
        if matches!(kind, BlockComment | OpenComment | Comma | Colon | Semicolon | Equals | Invalid) {
            return None;
        }
        let text = without_directives(self.sources.file(token.file));
        if text.get(token.start as usize) == Some(&b' ') {
            return None;
        }
        // If the statement is broken after the token, it is read up to there.
        let start = (kind == Identifier).then(|| text[..token.end as usize].to_vec());
        let texts = [text].into_iter().chain(start.into_iter().flat_map(repairs));
        self.evaluation.describe(&mut self.sources, token, texts)
    }
}
