//! What editors ask of an evaluation. Each question leaves it as it was.

use tdlab_source::{Diagnostic, FileId, IndexSet, Sources, Span};

use super::Evaluation;
use crate::{Choices, Description};

impl Evaluation {
    /// The [diagnostics](Self::diagnostics), then the lints of the files in `own`.
    pub fn diagnostics_with_lints(&self, sources: &Sources, own: &IndexSet<FileId>) -> Vec<Diagnostic> {
        self.evaluator.diagnostics_with_lints(sources, own)
    }

    /// What is at `token`. `texts` stand in for its file, free of directives; the first that parses there is used.
    pub fn describe(
        &mut self,
        sources: &mut Sources,
        token: Span,
        mut texts: impl Iterator<Item = Vec<u8>>,
    ) -> Option<Description> {
        self.evaluator.describe_token(sources, token, &mut texts)
    }

    /// The names that could replace `word`, where each of `texts` has some name. `rank` orders them, lowest first,
    /// and drops some. If no text parses there, `guesses` decides between the global names and `None`.
    pub fn choices(
        &mut self,
        sources: &mut Sources,
        word: Span,
        mut texts: impl Iterator<Item = Vec<u8>>,
        guesses: bool,
        rank: impl Fn(&[u8]) -> Option<u8>,
    ) -> Option<Choices> {
        self.evaluator.choices(sources, word, &mut texts, guesses, &rank)
    }
}
