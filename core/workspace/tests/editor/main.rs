//! The editor services and the lints, on text in which `$0` marks the cursor.

mod completion;
mod definitions;
mod hover;
mod lints;
mod robustness;

use tdlab_workspace::{Location, Lookup, Settings, Workspace};

const MAIN: &str = "main.td";
const HEADER: &str = "\
#ifndef BASE_TD
#define BASE_TD
// A machine register.
class Reg<string name, int width = 32> {
  string Name = name; // As written in assembly.
  int Width = width;
}
class Inst {
  /// In bytes.
  int Size = 4;
  list<Reg> Uses = [];
}
multiclass Binary<int size> {
  def _rr : Inst { let Size = size; }
  def _ri : Inst { let Size = 1; let Size = !add(size, 4); }
}
defvar WordBits = 32;
def SP : Reg<\"sp\">;
#endif
";

fn host(path: &str) -> Lookup {
    if path == "lib/arch/Base.td" { Lookup::Found(HEADER.into()) } else { Lookup::Missing }
}

fn evaluated(text: &str) -> Workspace {
    let mut workspace = Workspace::new(Settings { include_dirs: vec!["lib".into()], ..Settings::default() }).unwrap();
    workspace.set_file(MAIN, text.into());
    workspace.evaluate(MAIN, &mut host);
    workspace
}

fn with_header(text: &str) -> String {
    format!("include \"arch/Base.td\"\n{text}")
}

/// The line and column just past `before`.
fn end_of(before: &str) -> (u32, u32) {
    let line = before.rsplit('\n').next().unwrap().trim_start_matches('\u{feff}');
    (before.matches('\n').count() as u32 + 1, line.encode_utf16().count() as u32 + 1)
}

fn at_cursor(fixture: &str) -> (Workspace, u32, u32) {
    let (before, after) = fixture.split_once("$0").expect("a cursor");
    let (line, column) = end_of(before);
    (evaluated(&format!("{before}{after}")), line, column)
}

/// `file:line text`, with the text that a location on one line covers.
fn quote(workspace: &Workspace, place: &Location) -> String {
    let text = workspace.file_text(&place.file).unwrap();
    let line = text.trim_start_matches('\u{feff}').lines().nth(place.line as usize - 1).unwrap_or_default();
    let units: Vec<u16> = line.encode_utf16().collect();
    let covered = String::from_utf16_lossy(&units[place.column as usize - 1..place.end_column as usize - 1]);
    format!("{}:{} {covered}", place.file.rsplit('/').next().unwrap(), place.line).trim_end().to_owned()
}
