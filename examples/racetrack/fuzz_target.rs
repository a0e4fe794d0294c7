//! The racetrack's suite as a fuzz target.
#![no_main]

mod puzzle;

gridfuzz::fuzz_suite!(puzzle::suite());
