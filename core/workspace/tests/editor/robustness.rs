use tdlab_workspace::Workspace;

use crate::{MAIN, end_of, evaluated, host, with_header};

const EVERYTHING: &str = r#"// é😀
deftype Byte = bits<8>;
class Fact<int n> { int r = !if(!le(n, 0), 1, !mul(n, Fact<!sub(n, 1)>.r)); }
class Op<Byte code_, list<Reg> regs = [SP]> : Inst {
  defvar names = !foreach(r, regs, r.Name);
  field bits<16> Bits = { code_, 0b00000000 };
  let Bits{3...0} = !foldl(0, regs, sum, r, !add(sum, 1));
  dag Operands = (SP regs[0]:$a, $b);
  code Text = [{ x }] # !interleave(names, ",");
  assert !exists<Reg>("SP"), "no SP";
}
multiclass M<int k> : Binary<k> {
  if !eq(k, 1) then def a : Op<k>; else { defm b : Binary<size = 2>, Reg<NAME>; }
}
#ifndef OFF
defset list<Inst> All = { let Size = Fact<3>.r in foreach i = {1-2} in defm X#i : M<i>; }
#endif
dump !cond(false: "a", true: !repr(!cast<Inst>("X1" # "_rr").Size));
"#;

fn ask_everything(workspace: &mut Workspace, (line, column): (u32, u32)) {
    workspace.hover(MAIN, line, column);
    workspace.definitions(MAIN, line, column);
    workspace.complete(MAIN, line, column, &[]);
}

fn state(workspace: &Workspace) -> (String, tdlab_workspace::Outcome) {
    let mut dump = Vec::new();
    workspace.print_records(&mut dump).unwrap();
    (String::from_utf8(dump).unwrap(), workspace.lint(&|_| true))
}

#[test]
fn asking_at_every_position_changes_nothing() {
    let text = with_header(EVERYTHING);
    let mut workspace = evaluated(&text);
    let before = state(&workspace);
    assert!(before.1.ok, "{:?}", before.1);
    text.char_indices().for_each(|(offset, _)| ask_everything(&mut workspace, end_of(&text[..offset])));
    [(0, 0), (1, u32::MAX), (u32::MAX, 1)].into_iter().for_each(|position| ask_everything(&mut workspace, position));
    assert_eq!(state(&workspace), before);

    let longer = format!("{text}def Last {{ int v = Fact<5>.r; }}");
    workspace.set_file(MAIN, longer.clone().into());
    workspace.evaluate(MAIN, &mut host);
    assert_eq!(state(&workspace), state(&evaluated(&longer)));
}

#[test]
fn asking_while_typing_changes_nothing() {
    let text = with_header(EVERYTHING);
    let mut workspace = evaluated("");
    for (offset, _) in text.char_indices() {
        let (line, column) = end_of(&text[..offset]);
        workspace.set_file(MAIN, text[..offset].into());
        // Before the edit is evaluated, and after.
        ask_everything(&mut workspace, (line, column - 1));
        workspace.evaluate(MAIN, &mut host);
        ask_everything(&mut workspace, (line, column));
        ask_everything(&mut workspace, (line, column - 1));
        assert_eq!(state(&workspace), state(&evaluated(&text[..offset])));
    }
}

#[test]
fn endless_and_deep_input_gets_an_answer() {
    let mut workspace = evaluated("class L<int n> { int v = L<!add(n, 1)>.v; }\ndef X : L<0>;");
    assert_eq!(workspace.hover(MAIN, 1, 40).unwrap().signature, "int v");
    let deep = format!("defvar n = 1; defvar v = {}n{};", "!not(".repeat(290), ")".repeat(290));
    assert_eq!(evaluated(&deep).hover(MAIN, 1, 26 + 5 * 290).unwrap().signature, "int n");
}
