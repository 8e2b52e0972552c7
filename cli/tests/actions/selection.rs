//! The exit status of `--select` tells selected from unselected from malformed.

fn select(opcodes: &[&str], flags: &[&str]) -> (i32, String, String) {
    let mir: String = opcodes.iter().map(|opcode| format!("---\nname: f\nbody: |\n  bb.0:\n    {opcode}\n")).collect();
    crate::tdlab("selector", &[&["main.td", "--select", "-"], flags].concat(), &mir)
}

#[test]
fn exit_statuses() {
    const COPY: &str = "$r0 = COPY $r1";
    assert_eq!(select(&[COPY], &["--predicates", ""]).0, 0);
    let (status, output, _) = select(&[COPY, "G_TRAP"], &[]);
    assert!(status == 2 && output.contains("---\n# tdlab: no rule: G_TRAP\n"), "{output}");
    let (status, output, errors) = select(&["G_TRAPP", COPY], &[]);
    assert!(status == 1 && output.contains("selected: true"), "{output}");
    assert!(errors.starts_with("<stdin>:5:5: error: "), "{errors}");
    assert_eq!(select(&[COPY], &["--predicates", "Nonesuch"]).0, 1);
}

#[test]
fn an_explanation_needs_an_instruction() {
    let (status, output, _) = select(&["G_TRAP"], &["--explain-selection", "5"]);
    assert!(status == 0 && output.contains("left to the target's C++"), "{output}");
    let (status, _, errors) = select(&["G_TRAP"], &["--explain-selection", "4"]);
    assert!(status == 1 && errors.contains("holds no instruction"), "{errors}");
}
