//! The lints. They read the histories of finished classes and records, so evaluation pays nothing for them.

mod arguments;
mod lets;

use tdlab_source::{Diagnostic, FileId, IndexSet, Sources, Span, limits};

use super::Evaluator;

const MOST_QUOTED: usize = 80;

struct Linter<'a> {
    evaluator: &'a Evaluator,
    sources: &'a Sources,
    /// By [`FileId::index`].
    is_own: Vec<bool>,
}

impl Evaluator {
    pub fn diagnostics_with_lints(&self, sources: &Sources, own: &IndexSet<FileId>) -> Vec<Diagnostic> {
        let mut is_own = vec![false; own.iter().map(|file| file.index() + 1).max().unwrap_or_default()];
        own.iter().for_each(|file| is_own[file.index()] = true);
        let linter = Linter { evaluator: self, sources, is_own };
        let (mut diagnostics, mut lints) = (self.diagnostics(), linter.lost_lets());
        let hidden = linter.hidden_arguments();
        linter.explain_unused_arguments(&mut diagnostics, &hidden);
        lints.extend(hidden);
        lints.sort_by_key(|lint| (own.get_index_of(&lint.span.file), lint.span.start));
        diagnostics.extend(lints.into_iter().take(limits::DIAGNOSTICS));
        diagnostics
    }
}

impl Linter<'_> {
    /// Source on one short line, for a message.
    fn quote(&self, span: Span) -> String {
        let text = String::from_utf8_lossy(self.sources.text(span));
        let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
        match line.char_indices().nth(MOST_QUOTED) {
            Some((end, _)) => format!("{}…", &line[..end]),
            None => line,
        }
    }

    fn owns(&self, span: Span) -> bool {
        self.is_own.get(span.file.index()) == Some(&true)
    }
}
