//! Replays `corpus/` and the start of the exhaustive check through every solver.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use super::read;
use crate::harness::campaign::{Budget, Campaign};
use crate::harness::mix::{Enumeration, Mix, Source};
use crate::harness::panel::Panel;
use crate::minesweeper::Minesweeper;
use crate::omok::Omok;
use crate::problem::{Problem, Scope};
use crate::shrink::Shrink;

/// An entry has no `.out` only if the judge's rules give it no answer.
fn replay<P: Problem>(fuzz_target: fn(&[u8])) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(P::NAME);
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let inputs: Vec<_> =
        paths.filter(|path| path.extension().is_some_and(|is| is == "in")).collect();
    assert!(inputs.len() >= 10);
    for path in inputs {
        let input = fs::read(&path).unwrap();
        let expected = fs::read_to_string(path.with_extension("out")).ok();
        let (boards, _) =
            read::<P>(&input).unwrap_or_else(|error| panic!("{}:{error}", path.display()));
        for solver in P::solvers() {
            let verdicts: Option<Vec<_>> =
                boards.iter().map(|board| P::verdict(&solver.solve(board))).collect();
            let output = verdicts.map(|verdicts| P::write_output(&verdicts));
            assert_eq!(output, expected, "{} on {}", solver.name(), path.display());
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
    fn check<P: Problem>() {
        let (panel, mix) = (Panel::<P>::of_all(None), Mix::<P>::new(1, Scope::Any, None));
        for board in (0..300).map(|index| mix.nth(index).1).filter(|board| board.cells() <= 6000) {
            assert_eq!(panel.examine(&board).1, None, "{board:?}");
        }
    }
    check::<Minesweeper>();
    check::<Omok>();
}

#[test]
fn the_enumeration_is_complete() {
    fn check<P: Problem>(count: u64, distinct_among_first: usize) {
        let all = Enumeration::<P>::new();
        assert_eq!(all.count, count);
        assert!(all.board(count - 1).is_some() && all.board(count).is_none());
        let first: HashSet<_> = (0..1000).map(|index| all.board(index).unwrap().1).collect();
        assert!(first.len() >= distinct_among_first, "{}", first.len());
        let campaign = Campaign::run(
            &Panel::of_all(None),
            &all,
            Budget { cases: Some(1000), time: None },
            1,
            drop,
        );
        assert_eq!((campaign.has_failed(), campaign.coverage.boards), (false, 1000));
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
