//! What is enough for a pass, and whom a suite's checker blames.

use crate::engine::outcome::Invalid;
use crate::engine::sizes::BoardSize;
use crate::jobs::basis::{Asked, Basis, SampleSize};
use crate::{Grid, Grids, Search, Suite, minesweeper};

const BY_TIME: Asked = Asked { boards: None, is_one_shape: false };
const ONE_SHAPE: Asked = Asked { is_one_shape: true, ..BY_TIME };

fn by_count(boards: u64) -> Asked {
    Asked { boards: Some(boards), ..BY_TIME }
}

fn size(cells: usize) -> BoardSize {
    BoardSize { cells, in_words: format!("{cells} cells") }
}

/// Boards of up to 12 cells, which have this many different answers.
fn basis(boards: u64, answers: u64, left_out: u64) -> Basis {
    let mut basis = Basis {
        boards,
        left_out: Invalid { count: left_out, first_reason: (left_out > 0).then(|| "odd".into()) },
        ..Basis::default()
    };
    basis.sizes.largest = Some(size(12));
    (0..boards).for_each(|board| basis.answers.count(&(board % answers).to_string(), &[board]));
    basis
}

#[track_caller]
fn assert_shortfall(found: Option<String>, expected: Option<&str>) {
    match (&found, expected) {
        (Some(found), Some(part)) => assert!(found.contains(part), "no `{part}` in: {found}"),
        _ => assert_eq!(found.as_deref(), expected),
    }
}

#[test]
fn a_pass_needs_ten_boards_or_all_that_were_asked_for_and_answers_that_vary() {
    for (basis, asked, expected) in [
        (basis(9, 2, 0), BY_TIME, Some("only time for 9 new boards")),
        (basis(10, 2, 0), BY_TIME, None),
        (basis(3, 2, 0), by_count(3), None),
        (basis(3, 2, 2), by_count(5), None),
        (basis(3, 2, 2), by_count(6), Some("only time for 3 new boards")),
        (basis(30, 2, 0), BY_TIME, None),
        (basis(30, 1, 0), BY_TIME, Some("`0`, did not vary over 30 new inputs")),
        (basis(30, 1, 0), ONE_SHAPE, None),
    ] {
        assert_shortfall(basis.shortfall(asked, None), expected);
    }
}

#[test]
fn a_pass_needs_a_board_as_large_as_the_sample_unless_the_user_chose_the_boards() {
    for (cells, is_out_of_reach, left_out, asked, expected) in [
        (11, true, 0, BY_TIME, None),
        (12, true, 0, BY_TIME, None),
        (
            13,
            false,
            0,
            BY_TIME,
            Some("(the largest was 12 cells, and the sample is 13 cells). Give it more time"),
        ),
        (13, false, 0, by_count(30), None),
        (13, true, 0, ONE_SHAPE, None),
        (13, true, 0, by_count(30), Some("The reference is too slow")),
        (13, false, 4, by_count(34), Some("The reference failed on 4 of the inputs")),
    ] {
        let sample = SampleSize { size: size(cells), is_out_of_reach };
        assert_shortfall(basis(30, 2, left_out).shortfall(asked, Some(&sample)), expected);
    }
}

fn suite() -> Suite<Grid, u8> {
    Suite::grid(Grids::of(".#").rows(1..=2).columns(1..=2))
}

#[test]
fn a_suites_checker_blames_the_reference_if_it_rejects_the_references_answer() {
    let report = |suite: Suite<Grid, u8>| {
        let suite = suite.solver("theirs", |_| 1).solver("mine", |_| 2);
        Search::new().seed(1).cases(5).suite(&suite).unwrap_err().to_string()
    };
    let silent = report(suite().checker(|_, _, &given| given == 2));
    assert!(silent.contains("theirs: the checker rejects its answer."), "{silent}");
    let reasoned = report(suite().checker_with_reason(|_, _, _| Err("it is odd".into())));
    assert!(reasoned.contains("theirs: the checker rejects its answer: it is odd"), "{reasoned}");
}

#[test]
fn without_a_checker_the_reference_is_not_blamed_for_an_answer_that_equals_nothing() {
    let suite = Suite::grid(Grids::of(".#")).solver("theirs", |_| f64::NAN);
    Search::new().seed(1).cases(5).suite(&suite).unwrap();
}

#[test]
fn a_checker_a_property_or_a_relation_is_enough_to_test_a_built_in_solver() {
    let cleared = |board: &minesweeper::Board| {
        minesweeper::Board::from_fn(board.height(), board.width(), |_, _| false)
    };
    for suite in [
        Suite::minesweeper().checker(|_, _, _| false),
        Suite::minesweeper().property("never", |_, _| false),
        Suite::minesweeper().relation("never", cleared, |_, _| false),
    ] {
        assert!(Search::new().seed(1).cases(20).suite(&suite).is_err());
    }
}
