use tdlab_workspace::{SelectionQuery, with_hook_answer};

use crate::support::disk;
use crate::{EXAMPLE, EXAMPLE_HOOKS, EXAMPLE_MIR, Lab, function};

fn explain(lab: &mut Lab, query: SelectionQuery) -> String {
    lab.workspace.explain_selection(&lab.request, &query, &mut disk).unwrap().unwrap().to_string()
}

fn at(opcode_and_operands: &str) -> SelectionQuery {
    let index = EXAMPLE_MIR.lines().position(|line| line.contains(opcode_and_operands)).unwrap();
    SelectionQuery { line: index as u32 + 1, ..SelectionQuery::default() }
}

#[test]
fn candidates_and_steps() {
    let mut lab = Lab::new();
    lab.select(EXAMPLE_MIR, "");
    let queries = [SelectionQuery { steps: Some(true), ..at("G_ADD %1") }, at("G_MUL"), at("G_AND"), at("G_LOAD %4")];
    insta::assert_snapshot!(queries.map(|query| explain(&mut lab, query)).join("\n"));
}

#[test]
fn why_not() {
    let mut lab = Lab::new();
    lab.select(EXAMPLE_MIR, EXAMPLE_HOOKS);
    let skipped = format!("main.td:{}", EXAMPLE.lines().count());
    let answers = ["MADD", "ADD", "SW", "RET", "MADX", &skipped, "nowhere.td:1"]
        .map(|pattern| explain(&mut lab, SelectionQuery { why_not: Some(pattern.into()), ..at("G_ADD %7") }));
    insta::assert_snapshot!(answers.join("\n"));
}

#[test]
fn a_miss_on_a_pointer_names_the_ways_out() {
    let mut lab = Lab::new();
    let mut explain_store = |access: &str| {
        lab.select(function(&format!("%0:gprb(p0) = COPY $r0\nG_STORE %0, %0 :: ({access} (p0))")), "");
        explain(&mut lab, SelectionQuery { line: 5, all_rules: Some(true), ..SelectionQuery::default() })
    };
    let text = explain_store("store");
    for words in ["%0 must be s32, but it is p0", "PtrValueType", "iPTR", "--pointers-as-scalars"] {
        assert!(text.contains(words), "{text}");
    }
    assert!(!explain_store("store release").contains("PtrValueType"), "it also misses on the ordering");
}

#[test]
fn answering_each_question_selects_the_function() {
    let mut lab = Lab::new();
    let mut hooks = "[scale]\r\n# mine\r\n\r\n[other]".to_owned();
    let questions = lab.select(EXAMPLE_MIR, &hooks).functions.remove(0).questions;
    for question in &questions {
        let answer = if question.code.contains("has_single_bit") { "yes" } else { "8" };
        hooks = with_hook_answer(&hooks, "scale", &format!("{} {} = {answer}", question.name, question.subject));
    }
    assert_eq!(hooks, "[scale]\r\n# mine\r\nlowMask %10 = yes\r\nrenderMaskWidth %10 = 8\r\n\r\n[other]\r\n");
    assert_eq!(lab.verdict(EXAMPLE_MIR, &hooks), "selected");
}
