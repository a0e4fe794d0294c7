//! Raw bytes: the reader must not panic, and the solvers must agree on what it accepts.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gridfuzz::fuzz::minesweeper_text(bytes));
