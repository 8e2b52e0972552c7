//! The names in `include` statements.

use tdlab_records::NameKind;
use tdlab_source::{Span, normalise};
use tdlab_syntax::include_candidates;

use super::{Completion, Completions};
use crate::Workspace;

impl Workspace {
    /// The start of the file that the string at `name` opened.
    pub(super) fn included_by(&self, name: Span) -> Option<Span> {
        let name = str::from_utf8(self.sources.text(name)).ok()?.trim_matches('"');
        Some(Span::new(self.searched(name).find_map(|path| self.sources.find(&path))?, 0..0))
    }

    fn searched(&self, name: &str) -> impl Iterator<Item = String> {
        include_candidates(name, &self.evaluation.options().include_dirs).into_iter().map(|path| normalise(&path))
    }

    /// The files and folders that continue `typed`, the part of an include's name before the cursor.
    pub(super) fn complete_include(&self, typed: Span, paths: &[String]) -> Completions {
        let text = self.sources.text(typed);
        let (folder, start) = text.split_at(text.iter().rposition(|&byte| byte == b'/').map_or(0, |slash| slash + 1));
        let with_slash = |path: String| if path.is_empty() || path.ends_with('/') { path } else { path + "/" };
        let folders: Vec<String> = self.searched(&String::from_utf8_lossy(folder)).map(with_slash).collect();
        let this_file = normalise(self.sources.file(typed.file).path());
        let opened = self.evaluation.opened_files().map(|file| self.sources.file(file).path());
        let known = opened.chain(self.sources.own_paths()).chain(paths.iter().map(String::as_str));
        let mut items = Vec::new();
        for path in known {
            let path = if path.ends_with('/') { with_slash(normalise(path)) } else { normalise(path) };
            for rest in folders.iter().filter_map(|folder| path.strip_prefix(folder)).filter(|_| path != this_file) {
                let (name, kind) = match rest.find('/') {
                    Some(slash) if slash > 0 => (&rest[..=slash], NameKind::Folder),
                    None if rest.ends_with(".td") => (rest, NameKind::File),
                    _ => continue,
                };
                items.extend(super::completion::rank(name.as_bytes(), start).map(|rank| (rank, name.to_owned(), kind)));
            }
        }
        items.sort_by(|a, b| (a.0, &a.1).cmp(&(b.0, &b.1)));
        items.dedup();
        Completions {
            range: self.sources.locate(Span { start: typed.start + folder.len() as u32, ..typed }),
            items: items.into_iter().map(|(_, name, kind)| Completion::plain(name, kind)).collect(),
            has_more: false,
            folders,
        }
    }
}
