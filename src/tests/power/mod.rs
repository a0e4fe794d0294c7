//! Measures the harness's power: how soon each strategy exposes each catalogued mistake, and how
//! small the finding gets. `cargo power` prints the full table, and `cargo test` runs a sample.

mod libfuzzer;
mod table;

use std::ops::ControlFlow;

use quickcheck::Gen;

use crate::harness::coverage::Coverage;
use crate::harness::finding::Origin;
use crate::harness::guard::guarded;
use crate::harness::mix::{Mix, any_board};
use crate::harness::panel::{Member, Panel};
use crate::harness::workers::in_order;
use crate::minesweeper::Minesweeper;
use crate::omok::Omok;
use crate::problem::{Mistake, Problem, Scope};
use crate::shrink::{Effort, Shrink};

/// The boards that a strategy gets for each seed.
const BUDGET: u64 = 1000;

#[derive(Clone, Copy)]
enum Strategy {
    Uniform,
    Mix,
    Quickcheck,
}

/// The first failing board and its number, unless the budget ran out.
type Catch<P> = Option<(u64, <P as Problem>::Board)>;

fn exposes<P: Problem>(mistake: &Mistake<P>, board: &P::Board, right: Option<P::Verdict>) -> bool {
    P::is_legal(board) && guarded(|| (mistake.solve)(board)).ok() != right
}

/// One seed's catch for each mistake. They all see the same boards.
fn hunt<P: Problem>(strategy: Strategy, seed: u64) -> Vec<Catch<P>> {
    let uniform = P::SHAPES.iter().find(|shape| shape.name == "uniform");
    let mix = Mix::<P>::new(
        seed,
        Scope::Judge,
        uniform.filter(|_| matches!(strategy, Strategy::Uniform)),
    );
    let mut generator = Gen::from_size_and_seed(100, seed);
    let mut catches: Vec<Catch<P>> = P::mistakes().map(|_| None).collect();
    for case in 1..=BUDGET {
        let board = match strategy {
            Strategy::Uniform | Strategy::Mix => mix.nth(case - 1).1,
            Strategy::Quickcheck => any_board::<P>(&mut generator),
        };
        let right = P::verdict(&P::solve(&board));
        for (mistake, catch) in P::mistakes().zip(&mut catches) {
            if catch.is_none() && exposes(mistake, &board, right) {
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
fn shrunk_size<P: Problem>(mistake: &'static Mistake<P>, board: &P::Board) -> usize {
    let panel = Panel::against(Member::mistake(mistake));
    let fault = panel.examine(board).1.expect("the board exposed the mistake");
    let finding =
        panel.investigate(board.clone(), fault, Origin { case: 1, shape: "" }, Effort::default());
    let (before, after) = (fault.kind, panel.examine(&finding.boards[0]).1.map(|fault| fault.kind));
    assert_eq!(Some(before), after, "{} changed its kind while shrinking", mistake.name);
    finding.boards[0].rank().size
}

fn on_all_cores<T: Send>(count: u64, work: impl Fn(u64) -> T + Sync) -> Vec<T> {
    let (mut results, jobs) =
        (Vec::new(), std::thread::available_parallelism().map_or(1, usize::from));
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
    fn check<P: Problem>(at_least: usize) {
        assert!(P::mistakes().count() >= at_least);
        let is_hidden = |mistake: &&Mistake<P>| {
            let witness = (mistake.witness)();
            !exposes(mistake, &witness, P::verdict(&P::reference(&witness)))
        };
        assert_eq!(
            Vec::from_iter(P::mistakes().filter(is_hidden).map(|mistake| mistake.name)),
            [""; 0]
        );
    }
    check::<Omok>(16);
    check::<Minesweeper>(12);
}

#[test]
fn the_mix_catches_every_mistake_early() {
    fn check<P: Problem>() {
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
    fn check<P: Problem>(seeds: u64) {
        let is_small = on_all_cores(seeds, |seed| {
            let caught = P::mistakes().zip(hunt::<P>(Strategy::Mix, seed));
            let as_witness = |(mistake, catch): (&'static Mistake<P>, Catch<P>)| {
                shrunk_size(mistake, &catch.unwrap().1) <= (mistake.witness)().rank().size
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
    fn check<P: Problem>(driver: &str, mut board: impl FnMut(u64) -> P::Board) {
        let mut coverage = Coverage::new::<P>();
        for board in (0..BUDGET).map(&mut board) {
            coverage.count::<P>("", &board, Some(&P::solve(&board)));
        }
        for (class, boards) in coverage.classes {
            assert!(
                (1..BUDGET).contains(&boards),
                "{driver} gives {boards} boards of class `{class}`"
            );
        }
    }
    fn check_drivers<P: Problem>() {
        use crate::entropy::{Entropy, Seeded};
        check::<P>("rand", |index| Mix::<P>::new(1, Scope::Any, None).nth(index).1);
        let mut generator = Gen::from_size_and_seed(100, 1);
        check::<P>("quickcheck", |_| any_board::<P>(&mut generator));
        let mut rng = Seeded::new(1);
        check::<P>("arbitrary", |_| {
            let bytes: Vec<u8> = (0..200).map(|_| rng.word() as u8).collect();
            any_board::<P>(&mut arbitrary::Unstructured::new(&bytes))
        });
    }
    check_drivers::<Minesweeper>();
    check_drivers::<Omok>();
}

#[test]
fn every_shape_keeps_to_what_the_judge_sends() {
    fn check<P: Problem>() {
        for shape in P::SHAPES {
            let mix = Mix::<P>::new(1, Scope::Judge, Some(shape));
            assert!((0..300).all(|index| P::is_legal(&mix.nth(index).1)), "{}", shape.name);
        }
    }
    check::<Minesweeper>();
    check::<Omok>();
}
