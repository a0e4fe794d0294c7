//! Rules of the user's own: lines of a description, repairs and examples.

use gridfuzz::{Grid, Grids, Search, Suite};

use crate::support::{assert_has, panic_of, walls};

fn with_sorted_rows(grid: &Grid) -> Grid {
    let mut rows = grid.to_numbers();
    rows.iter_mut().for_each(|row| row.sort());
    Grid::from_numbers(rows)
}

/// The smallest grid for which the two differ.
fn smallest(grids: Grids, right: fn(&Grid) -> usize, wrong: fn(&Grid) -> usize) -> Grid {
    let suite = Suite::grid(grids).solver("right", right).solver("wrong", wrong);
    Search::new().suite(&suite).unwrap_err().board().clone()
}

#[test]
fn a_repaired_grid_stays_legal_while_it_shrinks() {
    let distinct_in_first_row = |grid: &Grid| {
        assert_eq!(*grid, with_sorted_rows(grid));
        grid.to_numbers()[0].chunk_by(i64::eq).count()
    };
    let grids = Grids::numbers(0..=99).repaired_by(with_sorted_rows);
    assert_eq!(
        smallest(grids, distinct_in_first_row, |grid| grid.to_numbers()[0]
            .chunk_by(i64::eq)
            .count()
            .min(3))
        .to_numbers(),
        [[0, 1, 2, 3]]
    );
}

#[test]
fn a_repair_that_changes_a_legal_grid_is_named() {
    let flipping = Grids::of(".#")
        .repaired_by(|grid| grid.with_cell(0, 0, if grid.at(0, 0) == '.' { '#' } else { '.' }));
    let message =
        panic_of(|| Search::new().suite(&Suite::grid(flipping).solver("walls", walls)).is_ok());
    assert_has(&message, "`repaired_by` at ");
}

#[test]
fn an_example_opens_a_rule_that_chance_never_meets() {
    let grids = Grids::of("abcdefgh#")
        .such_that(|grid| grid.to_rows()[0].starts_with("deadbeef"))
        .with_example(Grid::from_rows(["deadbeef", "aaaaaaaa"]));
    assert_eq!(walls(&smallest(grids, walls, |_| 0)), 1);
}

/// Each wall touches two others.
fn has_only_rings(grid: &Grid) -> bool {
    let is_wall = |&(row, column): &(usize, usize)| grid.at(row, column) == '#';
    let is_on_a_ring = |(row, column)| grid.neighbours(row, column).filter(is_wall).count() == 2;
    grid.find('#').is_some() && grid.find_all('#').all(is_on_a_ring)
}

fn has_one_ring(grid: &Grid) -> bool {
    if !has_only_rings(grid) {
        return false;
    }
    let mut ring: Vec<_> = grid.find('#').into_iter().collect();
    while let Some(&(row, column)) = ring.last()
        && let Some(next) = grid
            .neighbours(row, column)
            .find(|cell| grid.at(cell.0, cell.1) == '#' && !ring.contains(cell))
    {
        ring.push(next);
    }
    ring.len() == walls(grid)
}

fn search_such_that(grids: Grids, rule: fn(&Grid) -> bool) {
    let suite = Suite::grid(grids.rows(1..=12).columns(1..=12).such_that(rule));
    Search::new().cases(200).suite(&suite.solver("width", Grid::width)).unwrap();
}

#[test]
fn a_rule_that_chance_meets_only_in_plain_ways_is_no_pass() {
    let is_sorted = |grid: &Grid| {
        [grid.clone(), grid.transposed()].iter().all(|grid| *grid == with_sorted_rows(grid))
    };
    let message = panic_of(|| search_such_that(Grids::numbers(0..=99), is_sorted));
    assert_has(&message, "are tiny or repeat one row or column");
    let message = panic_of(|| search_such_that(Grids::of(".#"), has_one_ring));
    assert_has(&message, "the same few patterns");
    assert_has(&message, "`.repaired_by(|grid| ..)`");
}

#[test]
fn a_rule_that_chance_meets_seldom_but_in_many_ways_passes() {
    let has_a_border = |grid: &Grid| {
        grid.find_all('.').all(|(row, column)| grid.neighbours(row, column).count() == 4)
    };
    for rule in [has_a_border, |grid: &Grid| walls(grid) == 1, |grid: &Grid| walls(grid) == 2] {
        search_such_that(Grids::of(".#"), rule);
    }
}

#[test]
fn any_line_of_a_description_is_a_rule_and_grids_may_be_empty() {
    let walled = Grids::of(".#").rows(3..=9).columns(3..=9).border('#').rule("odd sides");
    assert_eq!(
        smallest(walled, Grid::width, |grid| grid.width().min(3)).to_rows(),
        ["#####", "#...#", "#####"]
    );
    assert_eq!(
        smallest(Grids::of(".#").rows(0..=5), Grid::height, |grid| grid.height().max(1)).height(),
        0
    );
    assert_has(&panic_of(|| Grids::of(".#").rule("boarder #")), "`boarder` is not a keyword");
}
