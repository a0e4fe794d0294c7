//! What a suite does with solvers and rules that go astray.

use std::fs;
use std::hint::black_box;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use gridfuzz::{Grid, Grids, Search, Suite, minesweeper};

use crate::support::{assert_has, failing_output, ignored_test, panic_of, walls};

fn at_most_two_walls(grid: &Grid) -> usize {
    walls(grid).min(2)
}

fn counting() -> Suite<Grid, usize> {
    Suite::grid(Grids::of(".#")).solver("walls", walls)
}

fn endless(depth: usize) -> usize {
    if black_box(true) { black_box(endless(depth + 1)) + depth } else { 0 }
}

#[test]
fn a_failure_is_shrunk_drawn_and_printed_as_a_test() {
    let patient = Search::new().time_limit(Duration::MAX);
    let failure = patient.suite(&counting().solver("capped", at_most_two_walls)).unwrap_err();
    assert_eq!(failure.board().to_rows().concat(), "###");
    assert_eq!(failure.solver(), "capped");
    for part in [
        "grid: wrong answer on this input",
        "  walls   3\n! capped  2\n",
        "let board = gridfuzz::Grid::from_rows([\"#",
    ] {
        assert_has(&failure.to_string(), part);
    }
    assert_has(&failure.to_string(), "assert_eq!(at_most_two_walls(&board), walls(&board));");
}

#[test]
fn a_printed_test_never_compares_a_call_with_itself() {
    fn walls(_: &Grid) -> usize {
        0
    }
    let failure = Search::new().suite(&counting().solver("namesake", walls)).unwrap_err();
    assert_has(&failure.to_string(), "suite().test_on(board);");
}

#[test]
fn a_panic_a_hang_and_an_overflow_each_come_with_a_small_board() {
    type Astray = fn() -> usize;
    // A hung thread cannot be ended, and would take a core from the tests that follow.
    static MAY_RETURN: AtomicBool = AtomicBool::new(false);
    fn hang() -> usize {
        while !MAY_RETURN.load(Relaxed) {
            std::hint::spin_loop();
        }
        0
    }
    let astray: [(Astray, &str, u64); 3] = [
        (|| panic!("lost"), "panicked at", 600),
        (|| endless(0), "overflowed its stack", 600),
        (hang, "gave no answer in", 2),
    ];
    for (go_astray, words, seconds) in astray {
        let suite = counting()
            .solver("astray", move |grid| if walls(grid) > 3 { go_astray() } else { walls(grid) });
        let failure =
            Search::new().time_limit(Duration::from_secs(seconds)).suite(&suite).unwrap_err();
        assert_has(&failure.to_string(), &format!("! astray  {words}"));
        assert_eq!(failure.board().to_rows().concat(), "####", "{words}");
    }
    MAY_RETURN.store(true, Relaxed);
}

#[test]
fn a_panic_is_not_shrunk_into_another() {
    let grids = Grids::of(".#").rows(1..=1).columns(1..=9);
    let has_begun = AtomicBool::new(false);
    // The panic on narrow grids starts only with the other, so that the search meets it second.
    let suite = Suite::grid(grids).solver("two faults", move |grid| {
        assert!(grid.width() > 2 || !has_begun.load(Relaxed), "too narrow");
        has_begun.fetch_or(grid.width() > 5, Relaxed);
        assert!(grid.width() <= 5, "too wide: {}", grid.width());
    });
    assert_has(&Search::new().suite(&suite).unwrap_err().to_string(), "too wide: 6");
}

#[test]
fn deep_recursion_that_ends_is_not_blamed() {
    fn depth(left: usize) -> usize {
        if left == 0 { 0 } else { black_box([0u8; 256]).len() / 256 + depth(black_box(left - 1)) }
    }
    let deep =
        |board: &minesweeper::Board| minesweeper::solve(board).total() * depth(90_000) / 90_000;
    Search::new().cases(3).suite(&Suite::minesweeper().solver("deep", deep)).unwrap();
}

#[test]
fn a_suite_that_compares_nothing_does_not_pass() {
    assert_has(
        &panic_of(|| Suite::<Grid, usize>::grid(Grids::of(".#")).test()),
        "compares nothing",
    );
    assert_has(&panic_of(|| Search::new().suite(&Suite::omok())), "compares nothing");
}

#[test]
fn a_rule_out_of_reach_is_named() {
    let run = |grids: Grids| {
        Search::new().suite(&Suite::grid(grids).solver("a", walls).solver("b", walls))
    };
    let small = || Grids::of(".#").square(1..=3);
    assert_has(
        &panic_of(|| run(small().count('#', 10..))),
        "no grid meets the count of `#` (at least 10)",
    );
    assert_has(&panic_of(|| run(small().count('#', 0..=0).count('.', 2..=3))), "the count of");
    assert_has(&panic_of(|| run(small().rows(3..black_box(3)))), "no grid has 3 to 2 rows");
    assert_has(&panic_of(|| run(small().rows(1..).columns(1..))), "at most 4,000,000 cells");
    assert_has(&panic_of(|| small().count('S', 1..=1)), "cannot count 'S'");
    assert_has(&panic_of(|| Grids::of(".#.")), "`.` is listed twice");
    assert_has(&panic_of(|| Grids::of(".\u{feff}#")), "U+FEFF has no width");
    let grids = Grids::of(".#").such_that(|_| true).such_that(|grid| walls(grid) == 777);
    let line = line!() - 1;
    assert_has(&panic_of(|| run(grids)), &format!("suites.rs:{line}:"));
}

#[test]
fn a_shrunk_board_keeps_a_rule_that_is_filtered_for() {
    let grids = Grids::numbers(-5..=90)
        .rows(2..=9)
        .count(7, 2..=2)
        .such_that(|grid| grid.number(0, 0) > 40);
    let sum = |grid: &Grid| grid.to_numbers().concat().into_iter().sum::<i64>();
    let failure = Search::new()
        .suite(&Suite::grid(grids).solver("sum", sum).solver("zero", |_| 0))
        .unwrap_err();
    assert_eq!(failure.board().to_numbers(), [[41], [7], [7]]);
}

#[test]
fn a_checker_allows_several_right_answers() {
    let first = |grid: &Grid| grid.to_rows().concat().find('#');
    let last = |grid: &Grid| grid.to_rows().concat().rfind('#');
    let is_a_wall = |grid: &Grid, right: &Option<usize>, given: &Option<usize>| match given {
        Some(index) => grid.at(index / grid.width(), index % grid.width()) == '#',
        None => right.is_none(),
    };
    let suite = || Suite::grid(Grids::of(".#")).solver("first", first).solver("last", last);
    assert!(Search::new().suite(&suite()).is_err());
    Search::new().suite(&suite().checker(is_a_wall)).unwrap();
    let failure =
        Search::new().suite(&suite().checker(is_a_wall).solver("corner", |_| Some(0))).unwrap_err();
    assert_eq!(failure.board().to_rows(), ["."]);
}

/// Runs one of the ignored tests below in a process of its own, as the crate in this folder.
fn failing_output_in(root: &Path, test: &str, cases: &str) -> String {
    let mut test = ignored_test(&format!("suites::{test}"));
    failing_output(test.env("CARGO_MANIFEST_DIR", root).env("GRIDFUZZ_CASES", cases))
}

#[test]
#[ignore = "another test runs it"]
fn failing_suite() {
    counting().named("walls").solver("capped", |grid| walls(grid).min(20)).test();
}

#[test]
#[ignore = "another test runs it"]
fn overflowing_function() {
    gridfuzz::test_minesweeper(|board| {
        if board.width() > 2 { endless(0) } else { minesweeper::solve(board).total() }
    });
}

#[test]
fn a_failure_is_saved_and_replayed_first() {
    let root = tempfile::tempdir().unwrap();
    assert_has(&failing_output_in(root.path(), "failing_suite", "1000"), "Saved as ");
    assert_has(&failing_output_in(root.path(), "failing_suite", "1"), "on board 1 (saved)");
    assert_eq!(fs::read_dir(root.path().join("gridfuzz-regressions/walls")).unwrap().count(), 1);
}

#[test]
fn an_overflow_that_the_process_cannot_survive_shows_its_board() {
    let root = tempfile::tempdir().unwrap();
    let output = failing_output_in(root.path(), "overflowing_function", "1000");
    assert_has(&output, ": stack overflow on this input");
}

#[test]
fn numbers_on_both_sides_of_zero_reach_zero_and_shrink_toward_it() {
    let smallest = |fails: fn(&[i64]) -> bool| {
        let suite = Suite::grid(Grids::numbers(-1_000_000..=1_000_000).rows(2..=9).columns(2..=9))
            .solver("right", |_| false)
            .solver("wrong", move |grid| fails(&grid.to_numbers().concat()));
        let mut cells =
            Search::new().cases(200).suite(&suite).unwrap_err().board().to_numbers().concat();
        cells.sort_unstable();
        cells
    };
    assert_eq!(smallest(|cells| cells.contains(&0) && cells.contains(&-1)), [-1, 0, 0, 0]);
    assert_eq!(smallest(|cells| cells.iter().any(|&cell| cell < -70)), [-71, 0, 0, 0]);
    assert_eq!(smallest(|cells| cells.iter().any(|&cell| cell > 70)), [0, 0, 0, 71]);
}

#[test]
fn a_limit_on_the_cells_allows_long_thin_grids() {
    let grids = Grids::of(".#").rule("total cells 5000").rows(1..=5000).columns(1..=5000);
    let grids = grids.with_grid("costs", Grids::numbers(0..=9));
    let with_list = "input rows columns / grid / all\ncells packed .\nsize 1..5000\n\
                     word all cells spaced 0..9\ntotal cells 5000";
    assert_eq!(with_list.parse::<Grids>().err(), None);
    let within = |grid: &Grid| assert!(grid.height() * grid.width() <= 5000);
    Search::new().cases(100).suite(&Suite::grid(grids.clone()).solver("within", within)).unwrap();
    let suite = Suite::grid(grids).solver("short", |grid| assert!(grid.width() < 4000));
    let failure = Search::new().suite(&suite).unwrap_err();
    assert_eq!((failure.board().height(), failure.board().width()), (1, 4000));
}

#[test]
fn numbers_with_wide_ranges_often_fit_into_the_grid() {
    let grids = Grids::of(".#").with_number("a", 1..=100_000).with_number("b", 1..=100_000);
    let suite = Suite::grid(grids).solver("stamp", |grid| {
        assert!(
            !(4..=grid.height()).contains(&grid.extra("a"))
                || !(4..=grid.width()).contains(&grid.extra("b"))
        );
    });
    let caught =
        (1..=10).filter(|&seed| Search::new().seed(seed).cases(100).suite(&suite).is_err());
    let caught = caught.count();
    assert!(caught >= 5, "{caught}");
}
