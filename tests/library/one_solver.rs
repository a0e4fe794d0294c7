//! Assertions, properties and relations, which need no second solver.

use gridfuzz::{Failure, Grid, Grids, Search, Suite};

use crate::support::{assert_has, panic_of, walls};

fn small() -> Suite<Grid, usize> {
    Suite::grid(Grids::of(".#").rows(1..=8).columns(1..=8))
}

fn search(suite: &Suite<Grid, usize>) -> Result<(), Failure<Grid>> {
    Search::new().cases(200).suite(suite)
}

fn with_one_more_wall(grid: &Grid) -> Grid {
    Grid::from_rows(grid.to_rows().join("\n").replacen('.', "#", 1).lines())
}

fn one_more(suite: Suite<Grid, usize>) -> Suite<Grid, usize> {
    suite.relation("a wall counts", with_one_more_wall, |&before, &after| after == before + 1)
}

#[test]
fn a_right_solver_passes_alone() {
    search(&small().solver("walls", walls)).unwrap();
    let fits = |grid: &Grid, &walls: &usize| walls <= grid.height() * grid.width();
    search(&one_more(small().solver("walls", walls).property("fits", fits))).unwrap();
}

#[test]
fn an_assertion_in_the_only_solver_is_reported_once_with_its_lines() {
    let asserting = |grid: &Grid| {
        assert_ne!(walls(grid), 3, "three walls");
        0
    };
    let failure = search(&small().solver("only", asserting)).unwrap_err();
    assert_eq!(failure.board().to_rows().concat(), "###");
    let report = failure.to_string();
    assert_eq!(report.matches("three walls").count(), 1, "{report}");
    assert!(!report.contains("\\n"), "{report}");
    assert_has(&report, "suite().test_on(board);");
}

#[test]
fn a_property_is_named_and_holds_for_every_solver() {
    let few = |suite: Suite<Grid, usize>| suite.property("few walls", |_, &walls| walls < 3);
    let report = search(&few(small().solver("walls", walls))).unwrap_err().to_string();
    assert_has(&report, "broken property on this input");
    assert_has(&report, "! walls  3\nwalls: it breaks the property \"few walls\".");

    let any_answer = small().checker(|_, _, _| true).solver("zero", |_| 0).solver("walls", walls);
    let report = search(&few(any_answer)).unwrap_err().to_string();
    assert_has(&report, "  zero   0\n! walls  3\n");
}

#[test]
fn a_reference_that_breaks_a_property_does_not_get_a_right_solver_blamed() {
    let suite = small().solver("capped", |grid| walls(grid).min(2)).solver("walls", walls);
    let suite = suite.property("exact", |grid, &answer| answer == walls(grid));
    assert_has(&search(&suite).unwrap_err().to_string(), "! capped  2\n  walls   3\n");
}

#[test]
fn an_assertion_in_a_property_is_quoted() {
    let suite = small().solver("walls", walls).property("few", |_, &walls| {
        assert!(walls < 2, "{walls} is too many");
        true
    });
    assert_has(&search(&suite).unwrap_err().to_string(), ": 2 is too many");
}

#[test]
fn a_broken_relation_draws_both_grids() {
    let failure = search(&one_more(small().solver("capped", |grid| walls(grid).min(2))));
    let failure = failure.unwrap_err();
    let cells = failure.board().to_rows().concat();
    assert_eq!((cells.len(), walls(failure.board())), (3, 2));
    let report = failure.to_string();
    let (first, changed) = report.split_once("The changed board").unwrap();
    assert_has(first, "capped: it breaks the relation \"a wall counts\".");
    let (drawing, _) = changed.split_once("On that board it answers 2").unwrap();
    assert_eq!(drawing.matches('#').count(), 3, "{report}");
}

#[test]
fn a_panic_on_the_changed_grid_is_found() {
    let picky = |grid: &Grid| if walls(grid) == 1 { panic!("one wall") } else { walls(grid) };
    let report =
        panic_of(|| one_more(small().solver("picky", picky)).test_on(Grid::from_rows(["."])));
    assert_has(&report, "On that board it panicked at");
}

#[test]
fn a_changed_grid_that_breaks_a_rule_reaches_no_solver() {
    let grids = Grids::of(".#").rows(1..=4).columns(1..=4).count('#', 0..=2);
    let strict = |grid: &Grid| if walls(grid) > 2 { panic!("illegal") } else { walls(grid) };
    search(&one_more(Suite::grid(grids).solver("strict", strict))).unwrap();
}

#[test]
fn a_relation_that_tests_nothing_is_refused_with_the_cause() {
    let refusal = |change: fn(&Grid) -> Grid| {
        panic_of(|| search(&small().solver("walls", walls).relation("idle", change, |_, _| true)))
    };
    let always_skipped = "the relation \"idle\" is always skipped";
    let illegal = refusal(|_| Grid::from_rows(["x"]));
    assert_has(&illegal, always_skipped);
    assert_has(&illegal, "breaks a rule");
    assert_has(&refusal(Grid::clone), "leaves each board as it is");
    assert_has(
        &refusal(|_| panic!("no free cell")),
        "the change of the relation \"idle\" panicked",
    );
}

#[test]
fn symmetry_finds_a_solver_that_favours_a_side() {
    search(&small().solver("walls", walls).symmetric()).unwrap();
    let skips_a_row = |grid: &Grid| grid.to_rows()[1..].concat().matches('#').count();
    let failure = search(&small().solver("skips a row", skips_a_row).symmetric()).unwrap_err();
    assert_eq!(failure.board().to_rows().concat().len(), 2);
    assert_has(&failure.to_string(), "it breaks the property \"symmetric\".\n\nThe changed board");
}

#[test]
fn extras_turn_with_the_grid() {
    let grids = Grids::of(".#").rows(1..=3).columns(1..=8).with_point("start", '.');
    let grids = grids.with_word("moves", "UDLR", 0..=6).with_grid("costs", Grids::numbers(1..=9));
    let cost_at_the_end = |grid: &Grid| {
        let (mut row, mut column): (usize, usize) = grid.extra("start");
        for letter in grid.extra::<String>("moves").chars() {
            match letter {
                'U' => row = row.saturating_sub(1),
                'D' => row = (row + 1).min(grid.height() - 1),
                'L' => column = column.saturating_sub(1),
                _ => column = (column + 1).min(grid.width() - 1),
            }
        }
        grid.extra::<Grid>("costs").number(row, column) as usize
    };
    search(&Suite::grid(grids.clone()).solver("robot", cost_at_the_end).symmetric()).unwrap();
    let start_row = |grid: &Grid| grid.extra::<(usize, usize)>("start").0;
    search(&Suite::grid(grids).solver("row", start_row).symmetric()).unwrap_err();
}

#[test]
fn a_grid_that_is_rebuilt_from_its_rows_keeps_its_extras() {
    let grids = Grids::of(".#").rows(1..=5).columns(1..=5).with_number("k", 0..=9);
    let suite = |solve: fn(&Grid) -> usize| one_more(Suite::grid(grids.clone()).solver("k", solve));
    search(&suite(|grid| walls(grid) + grid.extra::<usize>("k"))).unwrap();
    let failure = search(&suite(|grid| walls(grid) * (grid.extra::<usize>("k") / 7 + 1)));
    assert_eq!(failure.unwrap_err().board().extra::<usize>("k"), 7);
}
