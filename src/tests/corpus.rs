//! Replays `corpus/` and the start of the exhaustive check through every solver.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use super::{disagreement, read};
use crate::engine::enumeration::Enumeration;
use crate::engine::source::{Mix, Source};
use crate::jobs::diff::Diff;
use crate::jobs::inputs::Inputs;
use crate::problems::answers::{AnyAnswer, task_of};
use crate::problems::built_in::{BuiltIn, Domain};
use crate::problems::minesweeper::problem::Minesweeper;
use crate::problems::omok::problem::Omok;

/// An entry without a `.out`, such as a fuzzer's artifact, must only bring the solvers to agree.
fn replay<P: BuiltIn>(fuzz_target: fn(&[u8])) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(P::NAME);
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let inputs: Vec<_> =
        paths.filter(|path| path.extension().is_none_or(|is| is != "out")).collect();
    assert!(inputs.len() >= 10);
    for path in inputs {
        let input = fs::read(&path).unwrap();
        let expected = fs::read_to_string(path.with_extension("out")).ok();
        let (boards, _) =
            read::<P>(&input).unwrap_or_else(|error| panic!("{}:{error}", path.display()));
        for solver in P::solvers() {
            let verdicts: Option<Vec<_>> =
                boards.iter().map(|board| P::response(&solver.solve(board))).collect();
            let output = verdicts.map(|verdicts| P::OUTPUT.write(&verdicts));
            assert!(
                expected.is_none() || output == expected,
                "{} on {}: {output:?}",
                solver.name(),
                path.display()
            );
        }
        fuzz_target(&input);
    }
}

#[test]
fn every_solver_gives_the_stored_answers() {
    replay::<Minesweeper>(crate::fuzz::minesweeper_text);
    replay::<Omok>(crate::fuzz::omok_text);
}

/// Small boards only, so that it stays quick in the unoptimised builds of mutation testing.
#[test]
fn the_solvers_agree_on_the_small_boards_of_the_mix() {
    fn check<P: BuiltIn>() {
        let problem = P::new(Domain::ANY);
        let mix = Mix::new(&problem, 1, None);
        for board in (0..300)
            .map(|index| mix.board(index).unwrap().1)
            .filter(|board| problem.cells(board) <= 6000)
        {
            assert_eq!(disagreement::<P>(&board), None);
        }
    }
    check::<Minesweeper>();
    check::<Omok>();
}

#[test]
fn the_enumeration_is_complete() {
    fn check<P: BuiltIn>(count: u64, distinct_among_first: usize) {
        let mut all = Enumeration::new(P::enumeration());
        assert_eq!(all.count, count);
        let boards = |index| all.input(index).unwrap().map(|input| input.boards);
        assert!(boards(count - 1).is_some() && boards(count).is_none());
        let first: HashSet<_> = (0..1000).map(boards).collect();
        assert!(first.len() >= distinct_among_first, "{}", first.len());
        all.count = 1000;
        let task = task_of::<P>(Domain::ANY, P::solvers().map(AnyAnswer::by_solver));
        let diffed = Diff::WITHOUT_SHRINKING.run(&task, &Inputs::Enumerated(all)).unwrap();
        assert_eq!(diffed.coverage.boards, 1000);
        assert!(diffed.finding.is_none());
    }
    check::<Minesweeper>(
        (1..=5).flat_map(|height| (1..=5).map(move |width| 1 << (height * width))).sum(),
        1000,
    );
    // Rows, columns and the two longest diagonals, then four diagonals of each shorter length.
    let one_colour = (2 * 19 + 2) * (1 << 19) + (1..19).map(|length| 4 << length).sum::<u64>();
    // Every line has the empty pattern, so some of these repeat.
    check::<Omok>(2 * one_colour, 900);
}
