//! Boards of every shape, chosen by the fuzzer: the solvers must agree.
#![no_main]

use gridfuzz::omok::Board;

libfuzzer_sys::fuzz_target!(|board: Board| gridfuzz::fuzz::omok(&board));
