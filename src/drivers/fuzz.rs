//! Compares gridfuzz's own solvers with one another, for fuzz targets. The assertions work with any
//! fuzzing engine: each panics with a report and the shrunk board.
//!
//! The environment variable `GRIDFUZZ_MISTAKE` may name a catalogued mistake, which is a solver
//! that is wrong on purpose. It is then compared too, to show that the fuzzer can find it.

// Each public function is `#[inline]`, so that only a crate that calls it has to compile it.

use std::io::BufReader;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::answer::Answer;
use super::failure::Reporter;
use super::libfuzzer::executor::shrunk_failure;
use super::suite::Suite;
use crate::engine::finding::ShownAnswer;
use crate::format::input::InputFormat;
use crate::format::lines::Lines;
use crate::problems::answers::{AnyAnswer, BuiltInFunction};
use crate::problems::built_in::{BuiltIn, Domain};
use crate::problems::minesweeper::{self, problem::Minesweeper};
use crate::problems::omok::{self, problem::Omok};
use crate::problems::solver::{Pace, Solver};
use crate::simd::cpu::Cpu;

/// Under a fuzzer, even the slowest solver sees one of this many boards.
const MOST_BOARDS_PER_TURN: usize = 30;

/// Every built-in minesweeper solver, on any rectangle, for [`fuzz_suite!`](crate::fuzz_suite).
#[inline]
pub fn minesweeper_solvers() -> Suite<minesweeper::Board, impl PartialEq> {
    all_solvers::<Minesweeper>()
}

/// Every built-in omok solver, on boards with any number of fives.
#[inline]
pub fn omok_solvers() -> Suite<omok::Board, impl PartialEq> {
    all_solvers::<Omok>()
}

/// Asserts that all minesweeper solvers agree on the board.
#[inline]
pub fn minesweeper(board: &minesweeper::Board) {
    static REPORTER: OnceLock<Reporter<minesweeper::Board>> = OnceLock::new();
    assert_agreement::<Minesweeper>(&REPORTER, board);
}

/// Asserts that all omok solvers agree on the board.
#[inline]
pub fn omok(board: &omok::Board) {
    static REPORTER: OnceLock<Reporter<omok::Board>> = OnceLock::new();
    assert_agreement::<Omok>(&REPORTER, board);
}

/// Asserts that every path through the minesweeper reader makes the same of the bytes, and that the
/// solvers agree on each board in them.
#[inline]
pub fn minesweeper_text(bytes: &[u8]) {
    let boards = read_every_way::<Minesweeper>(bytes);
    assert_eq!(boards, minesweeper::parse(bytes).ok());
    boards.iter().flatten().for_each(minesweeper);
}

/// As [`minesweeper_text`], for omok.
#[inline]
pub fn omok_text(bytes: &[u8]) {
    let boards = read_every_way::<Omok>(bytes);
    assert_eq!(boards, omok::parse(bytes).ok().map(|board| vec![board]));
    boards.iter().flatten().for_each(omok);
}

fn assert_agreement<P: BuiltIn>(reporter: &OnceLock<Reporter<P::Board>>, board: &P::Board) {
    let reporter = reporter.get_or_init(|| Reporter::new(&all_solvers::<P>().core));
    if let Some(failure) = shrunk_failure(&reporter.suite.task(), reporter, board) {
        panic!("{failure}");
    }
}

/// A suite of every built-in solver that this CPU can run, and the chosen mistake, if any.
fn all_solvers<P: BuiltIn>() -> Suite<P::Board, AnyAnswer<P>> {
    let mistake = std::env::var("GRIDFUZZ_MISTAKE").ok().map(|name| {
        let found = P::mistakes().find(|mistake| mistake.name == name);
        found.unwrap_or_else(|| panic!("GRIDFUZZ_MISTAKE: {} has no mistake `{name}`", P::NAME))
    });
    let show = |answer: &AnyAnswer<P>| ShownAnswer {
        in_words: format!("{answer:?}"),
        ..answer.response().map(P::show).unwrap_or_default()
    };
    let mut suite = Suite::built_in::<P>(Domain::for_mistake(mistake.is_some()), show);
    let solvers =
        P::solvers().map(AnyAnswer::<P>::by_solver).chain(mistake.map(AnyAnswer::by_mistake));
    suite.core.solvers = solvers.map(|solver| solver.map(Answer::new)).collect();
    suite.core.saves_findings = false;
    let names: Vec<_> = suite.core.solvers.iter().map(|solver| &*solver.name).collect();
    eprintln!("gridfuzz: comparing {}", names.join(", "));
    P::untested().for_each(|name| eprintln!("gridfuzz: this CPU cannot run {name}"));

    // Under a fuzzer, the slower solvers skip some boards. The fastest solver skips none, so it
    // goes first and serves as the reference.
    let mut solvers: Vec<_> = P::solvers().collect();
    solvers.sort_by_key(|solver| solver.pace());
    suite.core.stand_ins =
        solvers.into_iter().map(|solver| taking_turns::<P>(solver).map(Answer::new)).collect();
    suite
}

/// Wraps a solver so that it runs on only one board in every [`boards_per_turn`].
fn taking_turns<P: BuiltIn>(solver: &'static Solver<P::Board, P::Answer>) -> BuiltInFunction<P> {
    let function = AnyAnswer::by_solver(solver);
    if solver.pace() == Pace::Bitwise {
        return function;
    }
    let problem = P::new(Domain::ANY);
    let calls = AtomicUsize::new(0);
    function.only_if(move |board| {
        let period = boards_per_turn(solver.pace(), problem.cells(board));
        calls.fetch_add(1, Relaxed).is_multiple_of(period)
    })
}

/// A solver of this speed runs on one of this many boards. The number grows with the board, or the
/// solvers that work cell by cell would take nearly all the time. The divisors are such that below
/// 800 cells, two independent solvers see every board.
fn boards_per_turn(pace: Pace, cells: usize) -> usize {
    let period = match pace {
        Pace::Bitwise => 1,
        Pace::FastScalar => cells / 400,
        Pace::Slow => cells / 16,
    };
    period.clamp(1, MOST_BOARDS_PER_TURN)
}

/// Asserts that all ways of reading the bytes give the same boards and notes, and that the boards
/// read back the same once written. Returns the boards, or `None` if the text is refused.
///
/// The ways are each instruction set with the whole text in the buffer, and buffers of 97 bytes and
/// 1 byte. Those are so small that the vector code gets only some of the rows, or none.
fn read_every_way<P: BuiltIn>(bytes: &[u8]) -> Option<Vec<P::Board>> {
    let read = |cpu, buffer, bytes: &[u8]| {
        let mut lines = Lines::new(BufReader::with_capacity(buffer, bytes));
        P::text(cpu).read_all(&mut lines).map(|boards| (boards, lines.notes().to_vec()))
    };
    let expected = read(Cpu::PORTABLE, 1, bytes);
    assert_eq!(read(Cpu::best(), 97, bytes), expected);
    Cpu::all()
        .for_each(|cpu| assert_eq!(read(cpu, bytes.len() + 1, bytes), expected, "with {cpu:?}"));

    let boards = expected.ok()?.0;
    let written = P::text(Cpu::best()).write(&boards);
    assert_eq!(
        read(Cpu::best(), written.len(), written.as_bytes()),
        Ok((boards.clone(), Vec::new()))
    );
    Some(boards)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn solvers_on_every_board<P: BuiltIn>(cells: usize) -> Vec<&'static str> {
        let methods = P::solvers().filter(|solver| !solver.is_variant());
        let constant = methods.filter(|solver| boards_per_turn(solver.pace(), cells) == 1);
        constant.map(Solver::name).collect()
    }

    #[test]
    fn two_independent_solvers_see_every_board_that_is_not_large() {
        assert_eq!(solvers_on_every_board::<Omok>(19 * 19), ["linear-scan", "bitboard"]);
        assert_eq!(solvers_on_every_board::<Minesweeper>(28 * 28), ["dfs", "bitboard"]);
        assert_eq!(solvers_on_every_board::<Minesweeper>(5 * 5).len(), 5);
        assert_eq!(boards_per_turn(Pace::Slow, 300 * 300), MOST_BOARDS_PER_TURN);
    }
}
