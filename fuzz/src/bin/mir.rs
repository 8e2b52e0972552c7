//! Generic MIR, selected with a small target.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &[u8]| tdlab_fuzz::select("input.mir", text));
