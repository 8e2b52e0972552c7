//! Hook files, which answer for the C++ of a small target.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &[u8]| tdlab_fuzz::select("input.hooks", text));
