//! Works out how to evaluate a file of a project.
//!
//! People open fragments such as RISCVInstrInfo.td, which make sense only inside the file that includes them, and
//! the include folders of a checkout are known only to its build system.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use tdlab_source::{Host, Lookup, normalise};
use tdlab_syntax::{Lexeme, TokenKind, lexemes};

/// A project that has one of these is a checkout, which must not be mixed with the headers of another release.
const LANDMARKS: [&str; 2] = ["llvm/IR/Intrinsics.td", "mlir/IR/OpBase.td"];
const MAX_OTHER_ROOTS: usize = 4;

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "camelCase")]
pub struct RootProposal {
    /// The file to evaluate.
    pub root: String,
    pub include_dirs: Vec<String>,
    /// Whether the project holds LLVM's or MLIR's headers itself.
    pub has_own_headers: bool,
}

/// The ways to evaluate `path`, one of a project's `paths`: the likeliest first, and `path` by itself last.
///
/// It reads only the files beside and above `path`, and those that a proposed root includes. A pending file counts
/// as empty, so a host that answers so should fetch what was asked for and call again.
pub fn propose_roots(path: &str, paths: &[String], host: &mut dyn Host) -> Vec<RootProposal> {
    let mut project = Project { paths: paths.iter().map(String::as_str).collect(), host, outlines: BTreeMap::new() };
    let has_own_headers = LANDMARKS.iter().any(|name| paths.iter().any(|path| folder_above(path, name).is_some()));
    let mut roots = project.roots_that_include(path);
    roots.push(path);
    roots
        .into_iter()
        .map(|root| RootProposal { root: root.to_owned(), include_dirs: project.include_dirs(root), has_own_headers })
        .collect()
}

struct Project<'a> {
    paths: BTreeSet<&'a str>,
    host: &'a mut dyn Host,
    outlines: BTreeMap<&'a str, Outline>,
}

#[derive(Default)]
struct Outline {
    includes: Vec<String>,
    /// A file with an include guard is written to stand alone.
    is_guarded: bool,
}

impl<'a> Project<'a> {
    fn roots_that_include(&mut self, path: &'a str) -> Vec<&'a str> {
        if is_named_after_folder(path) || self.outline(path).is_guarded {
            return Vec::new();
        }
        let is_beside_or_above = |other: &&str| path.starts_with(folder_of(other));
        let neighbours: Vec<&str> = self.paths.iter().copied().filter(is_beside_or_above).collect();
        let mut includers: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
        for neighbour in neighbours {
            for name in self.outline(neighbour).includes.clone() {
                if let Some((_, included)) = self.nearest(neighbour, &name) {
                    includers.entry(included).or_default().push(neighbour);
                }
            }
        }

        let mut reached = vec![path];
        let mut next = 0;
        while let Some(file) = reached.get(next) {
            for includer in includers.get(file).into_iter().flatten() {
                if !reached.contains(includer) {
                    reached.push(includer);
                }
            }
            next += 1;
        }
        let mut roots = reached.split_off(1);
        roots.retain(|file| is_named_after_folder(file) || !includers.contains_key(file));
        roots.sort_by_key(|file| !is_named_after_folder(file));
        roots.truncate(MAX_OTHER_ROOTS);
        roots
    }

    /// Follows the includes from `root`, and adds a folder whenever those so far would not find a file.
    fn include_dirs(&mut self, root: &'a str) -> Vec<String> {
        // `include` tries the bare name first, which is the project's top folder.
        let mut dirs = vec![""];
        let mut seen = BTreeSet::from([root]);
        let mut to_visit = vec![root];
        while let Some(file) = to_visit.pop() {
            for name in self.outline(file).includes.clone() {
                let found = dirs.iter().find_map(|dir| self.find_in(dir, &name)).or_else(|| {
                    let (dir, included) = self.nearest(file, &name)?;
                    dirs.push(dir);
                    Some(included)
                });
                to_visit.extend(found.filter(|included| seen.insert(included)));
            }
        }
        dirs[1..].iter().map(|dir| dir.trim_end_matches('/').to_owned()).collect()
    }

    /// The file that `include "name"` in `from` most likely means, and the include folder that finds it.
    fn nearest(&self, from: &'a str, name: &str) -> Option<(&'a str, &'a str)> {
        let beside = folder_of(from);
        if let Some(path) = self.find_in(beside, name) {
            return Some((beside, path));
        }
        let shared_folders = |dir: &str| from.split('/').zip(dir.split('/')).take_while(|(a, b)| a == b).count();
        let candidates = self.paths.iter().filter_map(|&path| Some((folder_above(path, name)?, path)));
        candidates.min_by_key(|(dir, _)| (std::cmp::Reverse(shared_folders(dir)), dir.len()))
    }

    fn find_in(&self, dir: &str, name: &str) -> Option<&'a str> {
        self.paths.get(normalise(&format!("{dir}{name}")).as_str()).copied()
    }

    fn outline(&mut self, path: &'a str) -> &Outline {
        self.outlines.entry(path).or_insert_with(|| match self.host.read(path) {
            Lookup::Found(text) => Outline::of(&text),
            Lookup::Missing | Lookup::Pending => Outline::default(),
        })
    }
}

impl Outline {
    /// Takes every include, whatever `#ifdef` it is under.
    fn of(text: &[u8]) -> Outline {
        let is_token = |lexeme: &Lexeme| !matches!(lexeme.kind, TokenKind::BlockComment | TokenKind::Invalid);
        let mut outline = Outline::default();
        let mut previous = None;
        for lexeme in lexemes(text, 0).filter(is_token) {
            let range = lexeme.range;
            match (previous, lexeme.kind) {
                (None, TokenKind::Hash) => outline.is_guarded = text[range.end..].starts_with(b"ifndef"),
                (Some(TokenKind::Include), TokenKind::String) => {
                    outline.includes.push(String::from_utf8_lossy(&text[range.start + 1..range.end - 1]).into_owned());
                }
                // Builtins in Arm's schema call LLVM's intrinsics, whose file they cannot include.
                (Some(TokenKind::Class), _) if &text[range.clone()] == b"IRIntBase" => {
                    outline.includes.push(tdlab_builtins::INTRINSICS_FILE.to_owned());
                }
                _ => {}
            }
            previous = Some(lexeme.kind);
        }
        outline
    }
}

/// With its final slash, or empty for the project's top folder.
fn folder_of(path: &str) -> &str {
    &path[..path.rfind('/').map_or(0, |slash| slash + 1)]
}

/// The folder from which `name` leads to `path`.
fn folder_above<'a>(path: &'a str, name: &str) -> Option<&'a str> {
    path.strip_suffix(name).filter(|dir| dir.is_empty() || dir.ends_with('/'))
}

/// As a back end's root is: RISCV/RISCV.td.
fn is_named_after_folder(path: &str) -> bool {
    let mut parts = path.rsplit('/');
    parts.next().and_then(|name| name.strip_suffix(".td")).is_some_and(|stem| parts.next() == Some(stem))
}
