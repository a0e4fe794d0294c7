//! Inputs that must be built, by a repair or from an example, in each way to run a suite.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use criterion::Criterion;
use gridfuzz::{Grid, Grids, Search, Suite};
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;

use crate::support::{assert_has, walls};

const MOTTO: &str = "#.##..#.#...###.#..#";

fn example() -> Grid {
    Grid::from_rows([MOTTO, "...................."])
}

fn has_the_motto(grid: &Grid) -> bool {
    grid.to_rows().concat().contains(MOTTO)
}

/// Chance never meets this rule.
fn with_the_motto() -> Grids {
    Grids::of(".#").rows(1..=5).such_that(has_the_motto).with_example(example())
}

fn sorted(grid: &Grid) -> Grid {
    let sort_rows = |grid: &Grid| {
        let mut rows = grid.to_numbers();
        rows.iter_mut().for_each(|row| row.sort());
        Grid::from_numbers(rows).transposed()
    };
    sort_rows(&sort_rows(grid))
}

fn sorted_matrices() -> Grids {
    Grids::numbers(0..=99).rows(1..=6).columns(1..=6).repaired_by(sorted)
}

type IsLegal = fn(&Grid) -> bool;

fn kinds() -> [(Grids, IsLegal); 2] {
    [(with_the_motto(), has_the_motto), (sorted_matrices(), |grid| *grid == sorted(grid))]
}

type Seen = Arc<Mutex<Vec<Grid>>>;

fn recording(grids: Grids) -> (Suite<Grid, ()>, Seen) {
    let seen = Seen::default();
    let shared = seen.clone();
    let record = move |grid: &Grid| shared.lock().unwrap().push(grid.clone());
    (Suite::grid(grids).named("built").solver("recorder", record), seen)
}

#[track_caller]
fn assert_legal_and_varied(grids: &[Grid], is_legal: IsLegal) {
    assert_eq!(grids.iter().find(|grid| !is_legal(grid)), None);
    let distinct = grids.iter().collect::<HashSet<_>>().len();
    assert!(distinct >= 30, "only {distinct} of {} grids differ", grids.len());
}

#[test]
fn a_search_runs_the_example_first() {
    let (suite, seen) = recording(with_the_motto());
    Search::new().cases(1).suite(&suite).unwrap();
    assert_eq!(seen.lock().unwrap()[0], example());
}

#[test]
fn a_search_makes_legal_grids() {
    for (grids, is_legal) in kinds() {
        let (suite, seen) = recording(grids);
        Search::new().cases(200).suite(&suite).unwrap();
        assert_legal_and_varied(&seen.lock().unwrap(), is_legal);
    }
}

#[test]
fn a_mutant_of_an_example_fails_and_is_shrunk_within_the_rule() {
    let suite = Suite::grid(with_the_motto()).solver("walls", walls);
    let failure =
        Search::new().suite(&suite.solver("capped", |grid| walls(grid).min(12))).unwrap_err();
    assert!(has_the_motto(failure.board()) && walls(failure.board()) == 13, "{failure}");
}

#[test]
fn the_proptest_strategy_makes_legal_grids() {
    let mut runner = TestRunner::deterministic();
    for (grids, is_legal) in kinds() {
        let made: Vec<_> =
            (0..100).map(|_| grids.new_tree(&mut runner).unwrap().current()).collect();
        assert_legal_and_varied(&made, is_legal);
    }
}

#[test]
fn a_benchmark_times_the_example_and_its_mutants() {
    let output = tempfile::tempdir().unwrap();
    let mut criterion = Criterion::default()
        .output_directory(output.path())
        .sample_size(10)
        .nresamples(1001)
        .warm_up_time(Duration::from_millis(1))
        .measurement_time(Duration::from_millis(10));
    let suite = Suite::grid(with_the_motto()).solver("legal", |grid| assert!(has_the_motto(grid)));
    assert_has(&suite.timings(&mut criterion, None).to_string(), "mutated examples");
}
