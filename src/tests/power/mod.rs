//! Measures the harness's power: how soon each strategy exposes each catalogued mistake, and how
//! small the finding gets. `cargo power` prints the full table, and `cargo test` runs a sample.

mod table;

use std::ops::ControlFlow;

use quickcheck::Gen;

use super::first_finding;
use crate::engine::coverage::Coverage;
use crate::engine::guard::guarded;
use crate::engine::source::Mix;
use crate::engine::workers::in_order;
use crate::jobs::diff::Diff;
use crate::problems::answers::AnyAnswer;
use crate::problems::built_in::{BuiltIn, Domain};
use crate::problems::minesweeper::problem::Minesweeper;
use crate::problems::omok::problem::Omok;

type Mistake<P> =
    crate::problems::built_in::Mistake<<P as BuiltIn>::Board, <P as BuiltIn>::Response>;

/// The boards that a strategy gets for each seed.
const BUDGET: u64 = 1000;

#[derive(Clone, Copy)]
enum Strategy {
    Uniform,
    Mix,
    Quickcheck,
}

/// The first failing board and its number, unless the budget ran out.
type Catch<P> = Option<(u64, <P as BuiltIn>::Board)>;

fn exposes<P: BuiltIn>(mistake: &Mistake<P>, board: &P::Board, right: Option<P::Response>) -> bool {
    P::is_legal(board) && guarded(|| (mistake.solve)(board)).ok() != right
}

/// One seed's catch for each mistake. They all see the same boards.
fn hunt<P: BuiltIn>(strategy: Strategy, seed: u64) -> Vec<Catch<P>> {
    let problem = P::new(Domain::JUDGE);
    let uniform = problem.shapes().iter().position(|shape| shape.name == "uniform");
    let only_shape = if matches!(strategy, Strategy::Uniform) { uniform } else { None };
    let mix = Mix::new(&problem, seed, only_shape);
    let mut generator = Gen::from_size_and_seed(100, seed);
    let mut catches: Vec<Catch<P>> = P::mistakes().map(|_| None).collect();
    for case in 1..=BUDGET {
        let board = match strategy {
            Strategy::Uniform | Strategy::Mix => mix.board(case - 1).unwrap().1,
            Strategy::Quickcheck => P::any_board(&mut generator),
        };
        let right = P::response(&P::solve(&board));
        for (mistake, catch) in P::mistakes().zip(&mut catches) {
            if catch.is_none() && exposes::<P>(mistake, &board, right) {
                *catch = Some((case, board.clone()));
            }
        }
        if catches.iter().all(Option::is_some) {
            break;
        }
    }
    catches
}

/// The size that a catch shrinks to.
fn shrunk_size<P: BuiltIn>(mistake: &'static Mistake<P>, board: &P::Board) -> usize {
    // Shrinking asks about thousands of large boards. The right solvers agree, and the last is quick.
    let right = P::solvers().last().expect("a problem has solvers");
    let solvers = [AnyAnswer::<P>::by_solver(right), AnyAnswer::by_mistake(mistake)];
    let find = |board: &P::Board, diff| first_finding(solvers.clone(), board, diff);
    let finding = find(board, Diff::SHRINKING).expect("the board exposed the mistake");
    let faults = [board, &finding.boards[0]]
        .map(|board| find(board, Diff::WITHOUT_SHRINKING).map(|finding| finding.fault));
    assert_eq!(faults[0], faults[1], "{} changed its kind while shrinking", mistake.name);
    size::<P>(&finding.boards[0])
}

fn size<P: BuiltIn>(board: &P::Board) -> usize {
    P::new(Domain::JUDGE).rank(board).size
}

fn on_all_cores<T: Send>(count: u64, work: impl Fn(u64) -> T + Sync) -> Vec<T> {
    let mut results = Vec::new();
    let jobs = std::thread::available_parallelism().map_or(1, usize::from);
    in_order(
        jobs,
        |number| (number < count).then(|| work(number)),
        |result| {
            results.push(result);
            ControlFlow::Continue(())
        },
    );
    results
}

/// The upper median, in which a miss counts as the budget.
fn median(cases: impl Iterator<Item = Option<u64>>) -> u64 {
    let mut cases: Vec<u64> = cases.map(|case| case.unwrap_or(BUDGET)).collect();
    cases.sort_unstable();
    cases[cases.len() / 2]
}

#[test]
fn every_witness_exposes_its_mistake() {
    fn check<P: BuiltIn>(at_least: usize) {
        assert!(P::mistakes().count() >= at_least);
        let is_hidden = |mistake: &&Mistake<P>| {
            let witness = (mistake.witness)();
            !exposes::<P>(mistake, &witness, P::response(&P::reference(&witness)))
        };
        assert_eq!(
            P::mistakes().filter(is_hidden).map(|mistake| mistake.name).collect::<Vec<_>>(),
            [""; 0]
        );
    }
    check::<Omok>(16);
    check::<Minesweeper>(12);
}

#[test]
fn the_mix_catches_every_mistake_early() {
    fn check<P: BuiltIn>() {
        let seeds = on_all_cores(10, |seed| hunt::<P>(Strategy::Mix, seed));
        for (index, mistake) in P::mistakes().enumerate() {
            let cases =
                || seeds.iter().map(|catches| catches[index].as_ref().map(|&(case, _)| case));
            assert!(cases().all(|case| case.is_some()), "{} was missed", mistake.name);
            assert!(median(cases()) <= 100, "{} takes {} boards", mistake.name, median(cases()));
        }
    }
    check::<Minesweeper>();
    check::<Omok>();
}

#[test]
fn nine_findings_in_ten_shrink_to_their_witness() {
    fn check<P: BuiltIn>(seeds: u64) {
        let is_small = on_all_cores(seeds, |seed| {
            let caught = P::mistakes().zip(hunt::<P>(Strategy::Mix, seed));
            let as_witness = |(mistake, catch): (&'static Mistake<P>, Catch<P>)| {
                shrunk_size::<P>(mistake, &catch.unwrap().1) <= size::<P>(&(mistake.witness)())
            };
            caught.map(as_witness).collect::<Vec<_>>()
        })
        .concat();
        let small = is_small.iter().filter(|&&is_small| is_small).count();
        assert!(10 * small >= 9 * is_small.len(), "{}: {small} of {}", P::NAME, is_small.len());
    }
    check::<Minesweeper>(2);
    check::<Omok>(10);
}

#[test]
fn each_driver_reaches_every_class() {
    fn check<P: BuiltIn>(driver: &str, mut board: impl FnMut(u64) -> P::Board) {
        let problem = P::new(Domain::ANY);
        let mut coverage = Coverage::new(&problem);
        for board in (0..BUDGET).map(&mut board) {
            coverage.count(&problem, "", &board);
        }
        for (class, boards) in coverage.classes {
            assert!(
                (1..BUDGET).contains(&boards),
                "{driver} gives {boards} boards of class `{class}`"
            );
        }
    }
    fn check_drivers<P: BuiltIn>() {
        use crate::engine::entropy::{Entropy, Seeded};
        let problem = P::new(Domain::ANY);
        check::<P>("rand", |index| Mix::new(&problem, 1, None).board(index).unwrap().1);
        let mut generator = Gen::from_size_and_seed(100, 1);
        check::<P>("quickcheck", |_| P::any_board(&mut generator));
        let mut rng = Seeded::new(1);
        check::<P>("arbitrary", |_| {
            let bytes: Vec<u8> = (0..200).map(|_| rng.word() as u8).collect();
            P::any_board(&mut arbitrary::Unstructured::new(&bytes))
        });
    }
    check_drivers::<Minesweeper>();
    check_drivers::<Omok>();
}

#[test]
fn every_shape_keeps_to_what_the_judge_sends() {
    fn check<P: BuiltIn>() {
        let problem = P::new(Domain::JUDGE);
        for (place, shape) in problem.shapes().iter().enumerate() {
            let mix = Mix::new(&problem, 1, Some(place));
            assert!(
                (0..300).all(|index| P::is_legal(&mix.board(index).unwrap().1)),
                "{}",
                shape.name
            );
        }
    }
    check::<Minesweeper>();
    check::<Omok>();
}
