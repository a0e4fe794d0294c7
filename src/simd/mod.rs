//! The vector (SIMD) operations that the parsers and the `bitboard` solvers of minesweeper and omok
//! use. `operations.rs` declares them as a trait, `cpu.rs` picks an instruction set at run time,
//! and each other file implements the trait for one instruction set.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
pub(crate) mod cpu;
#[cfg(target_arch = "aarch64")]
mod neon;
pub(crate) mod operations;
mod portable;
