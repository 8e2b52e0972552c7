//! Memory stays flat over many edits. The allocator counts for the whole process, so this test has one to itself.

use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};
use tdlab_workspace::{Lookup, Settings, Workspace};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<std::alloc::System> = &INSTRUMENTED_SYSTEM;

#[test]
fn ten_thousand_edits_need_no_more_than_a_hundred() {
    let mut workspace = Workspace::new(Settings::default()).unwrap();
    let mut bytes_after = |edits: std::ops::Range<u32>| {
        for n in edits {
            let source = format!(
                "class K<int n> {{ list<int> l = !foreach(i, [n], i); }}\n\
                 multiclass M{n}<int a{n}> {{ def _x{n} {{ K k{n} = K<a{n}>; int bad = !div({n}, 0); }} }}\n\
                 defm D{n} : M{n}<{n}>; def Fine{n} : K<{n}>; def : Missing{n};"
            );
            workspace.set_file("main.td", source.into());
            workspace.evaluate("main.td", &mut |_: &str| Lookup::Missing);
            assert!(workspace.record(&format!("Fine{n}")).is_some());
        }
        let stats = ALLOCATOR.stats();
        stats.bytes_allocated - stats.bytes_deallocated
    };
    let (early, late) = (bytes_after(0..100), bytes_after(100..10_000));
    assert!(late < early + 16_000, "{early} bytes grew to {late}");
}
