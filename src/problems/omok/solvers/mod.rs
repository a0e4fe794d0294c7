//! The list of omok solvers. Tests, fuzz targets, benchmarks and commands all use it.
//!
//! The solvers share the board's storage and nothing else. They repeat one another on purpose: a
//! bug in a shared helper would make them all agree on a wrong answer. A solver's *pace* tells the
//! fuzz targets how slow it is, since they run the slower ones on only some boards.

mod bitboard;
mod direction_bfs;
mod linear_scan;
mod reference;

use super::answer::Fives;
use super::board::Board;
use crate::problems::solver::{Pace, Solver};
use crate::simd::cpu::Cpu;

pub(super) const SOLVERS: &[Solver<Board, Fives>] = &[
    Solver::new(
        "reference",
        "the definition: five alike, and no sixth at either end",
        reference::solve,
    ),
    Solver::new(
        "direction-bfs",
        "spreads from each stone in 8 directions, with a mark for each axis",
        direction_bfs::solve,
    ),
    Solver::new("linear-scan", "walks every line once and measures its runs", linear_scan::solve)
        .at_pace(Pace::FastScalar),
    Solver::new(
        "bitboard",
        "finds fives by shifting the board's bits, with this CPU's best SIMD",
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

#[inline]
pub(super) fn fastest(board: &Board) -> Fives {
    bitboard::solve(Cpu::best(), board)
}
