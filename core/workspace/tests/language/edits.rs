//! Any series of edits gives what a fresh run gives.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tdlab_workspace::{Lookup, Settings, Step, Workspace};

use crate::{MAIN, evaluate, no_files, transcript};

/// `b.td` in the working directory hides the one in the include folder.
const PATHS: [&str; 4] = [MAIN, "a.td", "b.td", "dir/b.td"];

/// Statements that depend on one another, and pieces that break them.
const PIECES: &[&str] = &[
    "include \"a.td\"\n",
    "include \"b.td\"\n",
    "class Base;\n",
    "class Fwd;\n",
    "class Sub : Fwd;\n",
    "class Fwd : Base { int late = 1; }\n",
    "class K<int n> { int v = !div(6, n); bits<4> b = n; }\n",
    "def A : K<2>;\n",
    "def A : K<3>, Sub;\n",
    "def : K<0>;\n",
    "def B { int w = K<1>.v; K k = !cast<K>(\"A\"); int e = !exists<Base>(\"A\"); }\n",
    "def C { list<int> l = !foreach(x, [A], !isa<Base>(x)); int safe = !if(1, 2, K<0>.v); }\n",
    "multiclass M<int n> { def _a : K<n>; if n then def _b { string s = NAME; } }\n",
    "defm D : M<1>;\n",
    "defm : M<2>;\n",
    "defvar g = 5;\n",
    "deftype T = list<int>;\n",
    "defset list<K> All = { def E : K<g>; }\n",
    "if !exists<K>(\"A\") then def F;\n",
    "else def G;\n",
    "let v = 9 in {\n",
    "}\n",
    "#define X\n",
    "#ifdef X\n",
    "#endif\n",
    "dump \"seen\";\n",
    "/* ",
    " */",
    "\"",
    ";",
    // Enough work for a checkpoint to follow.
    "foreach i = 0...299 in assert true, \"\";\n",
    "foreach i = 0...2999 in assert true, \"\";\n",
];

#[derive(Debug, Clone)]
enum Edit {
    Insert { file: usize, line: usize, piece: usize },
    Cut { file: usize, start: usize, length: usize },
    Remove { file: usize },
}

fn edit() -> impl Strategy<Value = Edit> {
    let file = || prop_oneof![3 => Just(0), 2 => 1..PATHS.len()];
    let piece = prop_oneof![4 => 0..PIECES.len(), 1 => PIECES.len() - 2..PIECES.len(), 1 => 0..9_usize];
    prop_oneof![
        8 => (file(), 0..24_usize, piece).prop_map(|(file, line, piece)| Edit::Insert { file, line, piece }),
        2 => (file(), any::<usize>(), 1..60_usize).prop_map(|(file, start, length)| Edit::Cut { file, start, length }),
        1 => (1..PATHS.len()).prop_map(|file| Edit::Remove { file }),
    ]
}

fn workspace() -> Workspace {
    Workspace::new(Settings { include_dirs: vec!["dir".to_owned()], ..Settings::default() }).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn edits_equal_a_fresh_run(edits in prop::collection::vec((edit(), any::<bool>()), 1..50)) {
        let (mut live, mut files) = (workspace(), BTreeMap::<&str, String>::new());
        for (edit, is_abandoned) in edits {
            let (Edit::Insert { file, .. } | Edit::Cut { file, .. } | Edit::Remove { file }) = edit;
            let text = files.entry(PATHS[file]).or_default();
            match edit {
                Edit::Insert { line, piece, .. } => {
                    text.insert_str(text.split_inclusive('\n').take(line).map(str::len).sum(), PIECES[piece]);
                }
                Edit::Cut { start, length, .. } => {
                    let start = start % (text.len() + 1);
                    text.replace_range(start..text.len().min(start + length), "");
                }
                Edit::Remove { .. } => drop(files.remove(PATHS[file])),
            }
            match files.get(PATHS[file]) {
                Some(text) => live.set_file(PATHS[file], text.clone().into()),
                None => live.remove_file(PATHS[file]),
            }
            if is_abandoned {
                live.step(MAIN, &mut |_: &str| Lookup::Pending);
                continue;
            }
            let mut fresh = workspace();
            files.iter().for_each(|(path, text)| fresh.set_file(path, text.clone().into()));
            prop_assert_eq!(live.evaluate(MAIN, &mut no_files), Step::Done);
            fresh.evaluate(MAIN, &mut no_files);
            prop_assert_eq!(transcript(&live), transcript(&fresh));
        }
    }
}

const SLOW: &str = "foreach i = 0...19999 in def : K<i>;\n";

fn steps(workspace: &mut Workspace) -> usize {
    std::iter::from_fn(|| matches!(workspace.step(MAIN, &mut no_files), Step::More { .. }).then_some(())).count()
}

#[test]
fn an_edit_replays_only_what_follows_it() {
    let source = format!("class K<int n> {{ int v = n; }}\n{}", SLOW.repeat(5));
    let mut workspace = workspace();
    workspace.set_file(MAIN, source.clone().into());
    assert!(matches!(workspace.step(MAIN, &mut no_files), Step::More { records: 20_000, .. }));
    workspace.set_file(MAIN, format!("{source}def A;").into());
    assert_eq!(steps(&mut workspace), 4, "an abandoned run keeps its checkpoints");
    workspace.set_file(MAIN, format!("{source}def B;").into());
    assert_eq!(steps(&mut workspace), 0);
    assert!(workspace.record("A").is_none() && workspace.record("B").is_some());
}

#[test]
fn evaluation_waits_for_a_pending_file() {
    let mut workspace = evaluate("");
    workspace.set_file(MAIN, b"def A; let v = 2 in { include \"late.td\" }".into());
    assert_eq!(
        workspace.evaluate(MAIN, &mut |_: &str| Lookup::Pending),
        Step::NeedsFile { path: "late.td".to_owned() }
    );
    let mut host = |_: &str| Lookup::Found(b"defvar v = 1;".into());
    assert_eq!(workspace.evaluate(MAIN, &mut host), Step::Done);
    assert_eq!(workspace.outcome().diagnostics, []);
    assert_eq!(workspace.included_files(), ["late.td"]);
}
