//! The list of minesweeper solvers. Tests, fuzz targets, benchmarks and commands all use it.
//!
//! The solvers share the board's storage and nothing else. They repeat one another on purpose: a
//! bug in a shared helper would make them all agree on a wrong answer.

mod bfs;
mod bitboard;
mod dfs;
mod reference;
mod union_find;

use super::board::{Board, Clicks};
use crate::problems::solver::{Pace, Solver};
use crate::simd::cpu::Cpu;

pub(super) const SOLVERS: &[Solver<Board, Clicks>] = &[
    Solver::new(
        "reference",
        "the definition: regions of zeros, plus cells beside none",
        reference::solve,
    ),
    Solver::new("bfs", "adds up neighbour counts, then clicks zeros breadth first", bfs::solve),
    Solver::new(
        "dfs",
        "clicks zeros depth first on a walled grid, with an explicit stack",
        dfs::solve,
    )
    .at_pace(Pace::FastScalar),
    Solver::new(
        "union-find",
        "merges each zero with the zeros beside it that came before",
        union_find::solve,
    ),
    Solver::new(
        "bitboard",
        "counts contours on bit-packed rows, with this CPU's best SIMD",
        fastest,
    )
    .at_pace(Pace::Bitwise),
    Solver::on_cpu(
        "bitboard-portable",
        "bitboard for any CPU",
        || Some(Cpu::PORTABLE),
        bitboard::solve,
    ),
    #[cfg(target_arch = "x86_64")]
    Solver::on_cpu("bitboard-avx2", "bitboard with AVX2", Cpu::avx2, bitboard::solve),
    #[cfg(target_arch = "x86_64")]
    Solver::on_cpu("bitboard-avx512", "bitboard with AVX-512", Cpu::avx512, bitboard::solve),
    #[cfg(target_arch = "aarch64")]
    Solver::on_cpu("bitboard-neon", "bitboard with NEON", Cpu::neon, bitboard::solve),
];

pub(super) fn fastest(board: &Board) -> Clicks {
    bitboard::solve(Cpu::best(), board)
}
