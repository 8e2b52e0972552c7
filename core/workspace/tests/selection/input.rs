//! Files as people save them, and as nobody should.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use tdlab_source::limits;

use crate::{EXAMPLE, EXAMPLE_HOOKS, EXAMPLE_MIR, Lab, function};

#[test]
fn the_way_a_file_is_saved_changes_nothing() {
    let mut lab = Lab::new();
    let clean = lab.select(EXAMPLE_MIR, EXAMPLE_HOOKS).text;
    let ways: [fn(&str) -> Vec<u8>; 5] = [
        |text| text.replace('\n', "\r\n").into(),
        |text| format!("\u{feff}{text}").into(),
        |text| text.replace("    ", "\t").replace(" = ", "\t=\t").into(),
        |text| text.trim_end().into(),
        |text| [text.trim_end().as_bytes(), " ; 注釈 ".as_bytes(), b"\xff\n"].concat(),
    ];
    for save in ways {
        assert_eq!(lab.select(save(EXAMPLE_MIR), save(EXAMPLE_HOOKS)).text, clean);
    }
}

#[test]
fn damaged_files_give_a_result() {
    let lab = std::cell::RefCell::new(Lab::new());
    let files = [EXAMPLE_MIR, include_str!("cases/as-llc-prints.mir"), include_str!("cases/hooks.mir")];
    let scraps = prop::sample::select(vec![
        "", "%", "%0", "(", ")", ",", "=", "::", "\n", "é", "\"", "-", "0", "_", "<", "def ",
    ]);
    let edits = prop::collection::vec((any::<prop::sample::Index>(), 0..6_usize, scraps), 1..4);
    let mut runner = TestRunner::new(Config {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    });
    let outcome = runner.run(&(prop::sample::select(files.to_vec()), edits), |(mir, edits)| {
        let [mir, hooks] = [mir, include_str!("cases/hooks.hooks")].map(|text| {
            let mut bytes = text.as_bytes().to_vec();
            for (at, length, scrap) in &edits {
                let at = at.index(bytes.len());
                bytes.splice(at..bytes.len().min(at + length), scrap.bytes());
            }
            bytes
        });
        let selection = lab.borrow_mut().select(mir, hooks);
        let is_blamed = selection.outcome.diagnostics.iter().any(|report| report.location.file == "in.mir");
        prop_assert_eq!(selection.functions.iter().any(|function| function.has_errors), is_blamed);
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn long_chains_and_deep_brackets_need_no_stack() {
    let blocks = (1..50_000).map(|at| format!("bb.{at}:\n%{at}:gprb(s32) = COPY %{}\n", at - 1)).collect::<String>();
    let brackets = format!("{}{}", "(".repeat(100_000), ")".repeat(100_000));
    let body = format!(
        "%0:gprb(s32) = G_CONSTANT i32 -1\n{blocks}%x:gprb(s32) = G_XOR %0, %49999\nRET {brackets}, implicit %x"
    );
    assert!(Lab::new().select(function(&body), "").text.contains("%x:gpr = NOT %0"));
}

#[test]
fn the_limits_are_named() {
    let mut lab = Lab::new();
    let selection = lab.select(function(&"x".repeat(limits::MIR_LINE_BYTES)), vec![b' '; limits::MIR_BYTES + 1]);
    let messages: Vec<_> = selection.outcome.diagnostics.iter().map(|report| &report.message).collect();
    assert_eq!(
        messages,
        ["this line is longer than the limit of 1 MiB", "this file is larger than the limit of 64 MiB"]
    );
    lab.workspace.set_file("in.mir", vec![0; limits::FILE_BYTES + 1]);
    let refusal = lab.workspace.select(&lab.request, &mut crate::disk).unwrap_err();
    assert_eq!(refusal, "`in.mir` is larger than the limit of 64 MiB");
}

#[test]
fn what_selection_would_repeat_is_bounded() {
    let mut lab = Lab::new();
    let mut first_message = |mir: &str, hooks: &str| lab.select(mir, hooks).outcome.diagnostics.remove(0).message;
    let lines = "\n".repeat(limits::MIR_LINES + 1);
    assert_eq!(first_message(&lines, ""), "this file is longer than the limit of 2000000 lines");
    let name = function(&format!("%{} = COPY $r0", "n".repeat(2_000)));
    assert_eq!(first_message(&name, ""), "this name is longer than the limit of 1024 bytes");
    let answer = format!("renderMaskWidth * = 1{}", ", 1".repeat(2_000));
    assert_eq!(first_message("", &answer), "this answer is longer than the limit of 1024 bytes");
}

#[test]
fn a_long_operand_cannot_be_folded_into_users_without_end() {
    let mut lab = Lab::new();
    lab.evaluate(&format!(
        "{EXAMPLE}include \"more.td\"
        def FIX : ToyInstruction<(outs GPR:$d), (ins unknown:$f)>;
        def : Pat<(i32 (fp_to_sint (f32 fpimm:$f))), (FIX fpimm:$f)>;"
    ));
    let constant = format!("%f:gprb(s32) = G_FCONSTANT float 1.{}\n", "0".repeat(1_000_000));
    let users: String = (0..280).map(|n| format!("%{n}:gprb(s32) = G_FPTOSI %f\n$r0 = COPY %{n}\n")).collect();
    let outcome = lab.select(function(&(constant + &users)), "").outcome;
    assert_eq!(outcome.diagnostics[0].message, "the rules build more than the limit of 256 MiB of operands");
}

#[test]
fn a_flood_of_warnings_hides_neither_answers_nor_errors() {
    let mut lab = Lab::new();
    let flood: String = (0..2_000).map(|n| format!("renderMaskWidth * = {n}\n")).collect();
    let hooks = format!("{flood}{EXAMPLE_HOOKS}");
    let selection = lab.select(EXAMPLE_MIR, &hooks);
    assert!(selection.outcome.ok && selection.text.contains("KEEP %9, 8"), "{}", selection.text);
    let mut outcome = lab.select(function("NONESUCH"), &hooks).outcome;
    assert!(!outcome.ok);
    assert_eq!(outcome.diagnostics.pop().unwrap().message, "too many problems: only 1000 are shown");
}
