//! An omok solver with the deep fault that `GRIDFUZZ_FAULT` names. It is meant to fail.
#![no_main]

gridfuzz::fuzz_suite!(gridfuzz_fuzz::Fault::chosen().omok_suite());
