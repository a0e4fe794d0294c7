//! The boards that a crate keeps, and rules that chance does not meet.

use std::fs;
use std::path::Path;
use std::process::Command;

use gridfuzz::{Grid, Grids, Search, Suite};

use crate::support::{
    assert_has, failing_output, ignored_test, panic_of, passing_output, saved_failures, walls,
};

const MOTTO: &str = "#.##..#.#...###.";

#[test]
#[ignore = "another test runs it"]
fn suite_with_a_rare_rule() {
    let grids = Grids::of(".#").such_that(|grid| grid.to_rows().concat().contains(MOTTO));
    let at_most_twelve = |grid: &Grid| walls(grid).min(12);
    Suite::grid(grids).named("rare").solver("walls", walls).solver("capped", at_most_twelve).test();
}

#[test]
#[ignore = "another test runs it"]
fn plain_suite() {
    Suite::grid(Grids::of(".#")).named("plain").solver("walls", walls).test();
}

fn with_file(test: &str, root: &Path, file: &str, text: &str) -> Command {
    let path = root.join(file);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
    let mut test = ignored_test(&format!("corpus::{test}"));
    test.env("CARGO_MANIFEST_DIR", root).env("GRIDFUZZ_CASES", "200");
    test
}

#[test]
fn a_board_in_the_corpus_is_mutated() {
    let root = tempfile::tempdir().unwrap();
    let passing = format!("{MOTTO}\n................\n");
    let mut test = with_file("suite_with_a_rare_rule", root.path(), "corpus/rare/a.txt", &passing);
    assert_has(&failing_output(&mut test), "(from an example)");
    let [board] = &saved_failures(root.path(), "rare")[..] else { panic!("one board is saved") };
    assert_eq!(board.matches('#').count(), 13, "{board}");
}

#[test]
fn a_corpus_file_that_is_no_legal_board_fails_the_test() {
    for (text, place) in [("#..\n.#\n", "bad.in: line 2"), ("#..\n<>v\n", "bad.in: line ")] {
        let root = tempfile::tempdir().unwrap();
        let mut test = with_file("plain_suite", root.path(), "corpus/plain/bad.in", text);
        assert_has(&failing_output(&mut test), place);
    }
}

#[test]
fn a_saved_failure_that_the_rules_now_forbid_gets_a_note_that_shows() {
    let root = tempfile::tempdir().unwrap();
    let file = "gridfuzz-regressions/plain/old.in";
    let too_wide = ".".repeat(31);
    let mut test = with_file("plain_suite", root.path(), file, &too_wide);
    assert_has(&passing_output(&mut test), "old.in: line 1");
    let mut test = with_file("plain_suite", root.path(), file, "#..\n.#\n");
    assert_has(&failing_output(&mut test), "old.in: line 2");
}

#[test]
fn a_rule_that_only_tiny_or_plain_grids_meet_gives_no_pass() {
    let is_sorted = |grid: &Grid| {
        let lines = [grid.to_numbers(), grid.transposed().to_numbers()].concat();
        lines.iter().all(|line| line.is_sorted())
    };
    let search = |grids: Grids| {
        Search::new().cases(200).suite(&Suite::grid(grids).solver("width", Grid::width))
    };
    let sorted = Grids::numbers(0..=99).rows(1..=12).columns(1..=12).such_that(is_sorted);
    assert_has(&panic_of(|| search(sorted)), "`.repaired_by(");
    // This rule rejects even more grids, and leaves variety enough.
    search(Grids::of(".#").such_that(|grid| walls(grid) == 2)).unwrap();
    let sizes = Grids::of(".").with_number("k", 0..=99);
    search(sizes.such_that(|grid| grid.extra::<u8>("k") % 10 == 7)).unwrap();
}
