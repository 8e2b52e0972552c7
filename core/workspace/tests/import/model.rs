//! The target model, and the parts of a rule that its line of text leaves out.

use tdlab_records::{Database, Evaluation, Options, Progress};
use tdlab_select::import::Import;
use tdlab_select::rule::{AtomicOrdering, Constraints, InstructionCheck, OperandCheck, OrderingRelation, Rule};
use tdlab_source::Sources;

use crate::{MAIN, host, support, with_target};

fn check(text: &str, test: impl FnOnce(&Database, &Import)) {
    let include_dirs = support::HEADERS.clone();
    let options = Options { include_dirs, defines: Vec::new(), llvm_version: 22, warn_unused_template_args: true };
    let (mut evaluation, mut sources) = (Evaluation::new(MAIN, options), Sources::default());
    sources.set(MAIN, with_target(text).into());
    while evaluation.step(&mut sources, &mut host) != Progress::Done {}
    let import = Import::new(evaluation.database());
    assert_eq!([evaluation.diagnostics().to_vec(), import.diagnostics.clone()].concat(), []);
    test(evaluation.database(), &import);
}

fn rules_of<'a>(db: &Database, import: &'a Import, pattern: &str) -> Vec<&'a Rule> {
    let pattern = db.record(pattern).unwrap().id();
    import.rules.iter().filter(|rule| rule.pattern == pattern).collect()
}

#[test]
fn classes_meet_in_the_largest_class_within_both() {
    check("", |_, import| {
        let registers = &import.target.registers;
        let meet = |a, b| {
            let common = registers.common_subclass(registers.class_named(a)?, registers.class_named(b)?)?;
            Some(registers.class(common).name.clone())
        };
        assert_eq!(meet("gpr32", "low32").unwrap(), "Low32");
        assert_eq!(meet("low32", "high32").unwrap(), "High32_and_Low32");
        assert_eq!(meet("high32_and_low32", "gpr32").unwrap(), "High32_and_Low32");
        assert_eq!(meet("gpr32", "fpr"), None);
        assert_eq!(registers.allocatable_subclass(registers.class_named("flags").unwrap()), None);
    });
}

#[test]
fn a_bank_covers_the_classes_of_its_sub_registers() {
    check("", |_, import| {
        let registers = &import.target.registers;
        let bank = registers.bank_named("gprb").unwrap();
        let covered = registers.classes().filter(|&class| registers.covers(bank, class));
        let names: Vec<_> = covered.map(|class| registers.class(class).name.clone()).collect();
        assert_eq!(names, ["GPR32", "High32", "Low32", "Address", "GPR64", "Pairs"]);
    });
}

#[test]
fn pseudo_instructions_list_their_constraints() {
    check(include_str!("cases/types-and-modes.td"), |db, import| {
        let constraints = |pattern| -> Vec<String> {
            let show = |rule: &Rule| {
                let Constraints::Listed(classes) = &rule.builds[0].constraints else { panic!("none listed") };
                let show = |&(operand, class)| format!("{operand}:{}", import.target.registers.class(class).name);
                classes.iter().map(show).collect::<Vec<_>>().join(" ")
            };
            rules_of(db, import, pattern).into_iter().map(show).collect()
        };
        assert_eq!(constraints("Truncated"), ["0:GPR32 1:GPR64"]);
        assert_eq!(constraints("Widened"), ["0:GPR64 2:GPR32"]);
        assert_eq!(constraints("Paired"), ["0:Pairs 1:GPR64 3:GPR64"]);
    });
}

/// As llvm-tblgen 22 has it.
#[test]
fn a_class_by_mode_asks_for_the_bank_of_the_first_class_listed() {
    let text = "def ByMode : RegClassByHwMode<[Wide, DefaultMode], [Low32, High32]>;
        def REV : Op<(outs ByMode:$d), (ins ByMode:$a), [(set ByMode:$d, (bswap ByMode:$a))]>;";
    check(text, |db, import| {
        let wanted = OperandCheck::Bank(import.target.registers.class_named("low32").unwrap());
        let operands = rules_of(db, import, "REV").into_iter().flat_map(|rule| &rule.matchers[0].operands);
        assert_eq!(operands.map(|checks| checks[1]).collect::<Vec<_>>(), [wanted; 4]);
    });
}

#[test]
fn the_default_copy_serves_the_modes_that_a_pattern_does_not_name() {
    check(
        "def Other : HwMode<[HasMul]>; def P : Pat<(i32 (sub Address:$a, Address:$b)), (ADDA $a, $b)>;",
        |db, import| {
            let [rule] = rules_of(db, import, "P")[..] else { panic!("one rule") };
            let modes = &import.target.modes;
            let served: Vec<_> =
                modes.all().filter(|&mode| rule.applies_in(mode)).map(|mode| modes.name(mode)).collect();
            assert_eq!(served, ["DefaultMode", "Other"]);
        },
    );
}

#[test]
fn memory_fragments_become_checks() {
    check("def P : Pat<(truncstorei8 GPR32:$value, GPR64:$base), (STORE $value, $base)>;", |db, import| {
        let wanted = [
            InstructionCheck::Ordering(OrderingRelation::Exactly, AtomicOrdering::NotAtomic),
            InstructionCheck::MemoryAgainstValue(std::cmp::Ordering::Less),
            InstructionCheck::MemoryBytes(1),
        ];
        assert_eq!(rules_of(db, import, "P")[0].matchers[0].checks, wanted);
    });
}

#[test]
fn memory_access_is_inferred_even_from_a_skipped_pattern() {
    let text = "def fetch : SDNode<\"ToyISD::FETCH\", SDTLoad, [SDNPMayLoad]>;
        def wrapped : PatFrag<(ops node:$p), (fetch node:$p)>;
        def : Pat<(i32 (wrapped GPR64:$base)), (LOAD $base, 0)>;
        def : Pat<(store GPR32:$a, GPR64:$base), (STORE (NOT $a), $base)>;";
    check(text, |db, import| {
        let accesses = |name| import.accesses_memory(db, db.record(name).unwrap().id());
        assert_eq!(["LOAD", "STORE", "NOT", "G_LOAD"].map(accesses), [true, false, false, true]);
    });
}
