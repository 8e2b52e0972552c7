//! Selection with the gallery's target, and with more patterns on top of it.

mod explanations;
mod input;
#[path = "../support/mod.rs"]
mod support;
mod table;

use std::fmt::Write;

use tdlab_workspace::{Selection, SelectionRequest, Settings, Workspace};

use crate::support::{HEADERS, disk};

const EXAMPLE: &str = include_str!("../../../../www/examples/selector/main.td");
const EXAMPLE_MIR: &str = include_str!("../../../../www/examples/selector/input.mir");
const EXAMPLE_HOOKS: &str = include_str!("../../../../www/examples/selector/input.hooks");

struct Lab {
    workspace: Workspace,
    request: SelectionRequest,
}

impl Lab {
    fn new() -> Lab {
        let mut workspace = Workspace::new(Settings { include_dirs: HEADERS.clone(), ..Settings::default() }).unwrap();
        workspace.set_file("machine.td", include_bytes!("../../../../www/examples/selector/machine.td").to_vec());
        workspace.set_file("more.td", include_bytes!("more.td").to_vec());
        let request = SelectionRequest {
            mir: "in.mir".into(),
            hooks: Some("in.hooks".into()),
            predicates: Some(vec!["HasMulAdd".into()]),
            hw_mode: Some("DefaultMode".into()),
            pointer_bits: Some(32),
            ..SelectionRequest::default()
        };
        let mut lab = Lab { workspace, request };
        lab.evaluate(&format!("{EXAMPLE}include \"more.td\""));
        lab
    }

    fn evaluate(&mut self, records: &str) {
        self.workspace.set_file("main.td", records.into());
        self.workspace.evaluate("main.td", &mut disk);
        assert_eq!(self.workspace.outcome().diagnostics, []);
    }

    fn select(&mut self, mir: impl AsRef<[u8]>, hooks: impl AsRef<[u8]>) -> Selection {
        self.workspace.set_file("in.mir", mir.as_ref().to_vec());
        self.workspace.set_file("in.hooks", hooks.as_ref().to_vec());
        self.workspace.select(&self.request, &mut disk).unwrap()
    }

    /// What stands in the way of the only function, or `selected`.
    fn verdict(&mut self, mir: &str, hooks: &str) -> String {
        let selection = self.select(mir, hooks);
        assert_eq!(selection.outcome.diagnostics, []);
        let report = selection.text.lines().find_map(|line| line.strip_prefix("# tdlab: ")?.split(": ").next());
        report.unwrap_or("selected").to_owned()
    }
}

/// A function of one block, whose first instruction is on line 4.
fn function(body: &str) -> String {
    let lines: String = body.lines().map(|line| format!("    {}\n", line.trim())).collect();
    format!("name: f\nbody: |\n  bb.0:\n{lines}")
}

#[test]
fn cases() {
    insta::glob!("cases/*.mir", |path| {
        let hooks = std::fs::read(path.with_extension("hooks")).unwrap_or_default();
        let selection = Lab::new().select(std::fs::read(path).unwrap(), hooks);
        let mut text = String::new();
        for report in &selection.outcome.diagnostics {
            let place = &report.location;
            writeln!(text, "{}:{}:{}: {}: {}", place.file, place.line, place.column, report.severity, report.message)
                .unwrap();
        }
        for function in selection.functions.iter().filter(|function| !function.has_errors) {
            writeln!(text, "\n{}:", function.name).unwrap();
            for line in &function.lines {
                writeln!(
                    text,
                    "{}{}",
                    line.text,
                    line.needs.as_ref().map_or(String::new(), |needs| format!("  ; needs {needs}"))
                )
                .unwrap();
            }
        }
        insta::assert_snapshot!(text);
    });
}

#[test]
fn the_output_is_mir_that_selects_to_itself() {
    let mut lab = Lab::new();
    let once = lab.select(EXAMPLE_MIR, EXAMPLE_HOOKS).text;
    insta::assert_snapshot!(once);
    assert_eq!(lab.select(&once, "").text, once);
}

#[test]
fn an_option_is_asked_for_only_where_it_decides() {
    let mut lab = Lab::new();
    lab.request = SelectionRequest { mir: "in.mir".into(), ..SelectionRequest::default() };
    let mut verdict =
        |lines: &str| lab.verdict(&function(&format!("%0:gprb(s32) = COPY $r0\n{lines}\nRET implicit %9")), "");
    assert_eq!(verdict("%9:gprb(s32) = G_ADD %0, %0"), "selected");
    assert_eq!(verdict("%1:gprb(s32) = G_MUL %0, %0\n%9:gprb(s32) = G_ADD %1, %0"), "needs --predicates HasMulAdd");
    assert_eq!(verdict("%1:gprb(p0) = COPY $r1\n%9:gprb(s32) = G_LOAD %1 :: (load (s32))"), "needs --pointer-bits N");
    assert_eq!(verdict("%9:gprb(s32) = G_CTPOP %0"), "needs --hw-mode NAME");
    assert_eq!(verdict("%9:gprb(s32) = G_BSWAP %0"), "selected", "both modes give the same");
}

#[test]
fn an_operand_gets_its_class_by_the_mode_even_from_a_rule_for_all_modes() {
    let mut lab = Lab::new();
    let mir = function("%0:gprb(s32) = COPY $r0\n%1:gprb(s32) = G_CTLZ %0\nRET implicit %1");
    for (mode, definition) in [("DefaultMode", "%0:low = COPY"), ("Wide", "%0:high = COPY")] {
        lab.request.hw_mode = Some(mode.into());
        assert!(lab.select(&mir, "").text.contains(definition), "{mode}");
    }
    lab.request.hw_mode = None;
    assert_eq!(lab.verdict(&mir, ""), "needs --hw-mode NAME");
}

#[test]
fn a_data_layout_gives_the_pointer_width() {
    let mut lab = Lab::new();
    lab.request.pointer_bits = None;
    let load = function("%0:gprb(p0) = COPY $r0\n%1:gprb(s32) = G_LOAD %0 :: (load (s32))\nRET implicit %1");
    let mut verdict = |layout| lab.verdict(&format!("--- |\n  target datalayout = \"{layout}\"\n...\n---\n{load}"), "");
    assert_eq!(verdict("e-p:32:32"), "selected");
    assert_eq!(verdict("e-p1:32:32"), "no rule");
}

#[test]
fn a_pointer_is_a_scalar_only_on_request() {
    let mut lab = Lab::new();
    let store = |space| {
        function(&format!("%0:gprb(p0) = COPY $r0\n%1:gprb(p{space}) = COPY $r1\nG_STORE %1, %0 :: (store (p{space}))"))
    };
    assert_eq!(lab.verdict(&store(0), ""), "no rule");
    lab.request.pointers_as_scalars = Some(true);
    assert_eq!(lab.verdict(&store(0), ""), "selected");
    assert_eq!(lab.verdict(&store(7), ""), "no rule", "p7 has 64 bits");
    assert_eq!(lab.verdict(EXAMPLE_MIR, EXAMPLE_HOOKS), "selected", "patterns that name pointers still apply");
}

#[test]
fn a_misspelt_option_is_named() {
    let mut lab = Lab::new();
    (lab.request.predicates, lab.request.hw_mode) = (Some(vec!["HasMulAd".into()]), Some("Narrow".into()));
    assert_eq!(
        lab.select(EXAMPLE_MIR, "").complaints,
        [
            "there is no `Predicate` record `HasMulAd`; did you mean `HasMulAdd`?",
            "there is no hardware mode `Narrow`; there are: DefaultMode, Wide"
        ]
    );
}

#[test]
fn an_edited_pattern_takes_effect_and_a_malformed_one_spares_the_others() {
    let mut lab = Lab::new();
    assert!(lab.select(EXAMPLE_MIR, EXAMPLE_HOOKS).text.contains("ADDI %7, 100"));
    lab.evaluate(&format!("{}def : Pat<(or GPR:$a, GPR:$b), (ADD GPR:$a, GPR:$c)>;", EXAMPLE.replace("<12>", "<6>")));
    let selection = lab.select(EXAMPLE_MIR, EXAMPLE_HOOKS);
    assert!(selection.text.contains("%8:gpr = LI 100"));
    let lines: Vec<_> = selection.outcome.diagnostics.iter().map(|report| report.location.line as usize).collect();
    assert_eq!(lines, [EXAMPLE.lines().count() + 1]);
}

/// As llc has it.
#[test]
fn a_load_is_folded_from_twenty_instructions_above_and_no_farther() {
    let mut lab = Lab::new();
    let mut is_folded = |between: usize| {
        let start = "%0:gprb(s32) = COPY $r0\n%1:gprb(p0) = COPY $r1\n%2:gprb(s32) = G_LOAD %1 :: (load (s32))\n";
        let filler = "$r2 = COPY %0\nDBG_VALUE %0\n".repeat(between);
        let body = format!("{start}{filler}%3:gprb(s32) = G_SUB %0, %2\nRET implicit %3");
        lab.select(function(&body), "").text.contains("SUBM")
    };
    assert_eq!([19, 20].map(&mut is_folded), [true, false]);
}

#[test]
fn a_targets_generic_opcode_is_not_held_to_its_declaration() {
    assert_eq!(Lab::new().verdict(&function("G_TOY 1, 2"), ""), "no rule");
}
