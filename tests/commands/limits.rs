//! Input just past a stated limit is refused, within 1 GB of memory.

use std::fs::File;

use crate::support::{Folder, SAMPLE, SAMPLE_FORMAT, assert_has, counting, lacks};

/// macOS does not let the address space be limited.
const CAP: &str = if cfg!(target_os = "linux") { "ulimit -v 1048576;" } else { "" };

#[test]
fn a_few_listed_points_cannot_fill_the_memory() {
    let format = "cases counted 1..5\ninput rows columns listed / grid\n\
                  cells listed row column from 0\nsize 1..9";
    let sample = format!("100\n{}", "2000 2000 0\n".repeat(100));
    let folder = Folder::new().with("a.format", format).with("a.in", sample);
    let line = format!("{CAP} gridfuzz gen grid --out a --format a.format --sample a.in");
    assert_has(&folder.refused(&line), "a.in:4:1: expected at most 10,000,000 cells in one input");
}

#[test]
fn show_names_the_limit_that_an_input_is_past() {
    let many = format!("10001\n{}", "1\n.\n".repeat(10_001));
    let large = format!("1\n1415\n{}", format!("{}\n", ".".repeat(1415)).repeat(1415));
    let folder = Folder::new().with("many.in", many).with("large.in", large);
    let refusal = |file: &str| folder.refused(&format!("gridfuzz show minesweeper {file}"));
    assert_has(&refusal("many.in"), "10,000 cases to draw, found more (--case picks one case)\n");
    assert_has(&refusal("large.in"), "2,000,000 cells to draw, found more\n");
}

#[test]
fn tests_that_are_too_large_are_refused_unread() {
    let folder = Folder::new().with("a.in", SAMPLE).with("a.out", "5\n");
    File::create(folder.path("b.in")).unwrap().set_len(1 << 30).unwrap();
    let line = format!("{CAP} gridfuzz check grid --tests . -- true");
    assert_has(&folder.refused(&line), "expected tests of at most 1 GiB in all");
}

#[test]
fn grids_that_are_too_large_to_guess_from_or_to_draw_are_refused() {
    let rows = |count: usize| (".#".repeat(1000) + "\n").repeat(count);
    let folder = Folder::new().with("a.in", rows(2001)).with("b.in", rows(1001));
    let refused = |line: &str| folder.refused(&format!("{CAP} gridfuzz {line}"));
    assert_has(&refused("show grid --sample a.in"), "a sample of at most 4,000,000 cells");
    assert_has(&refused("show grid b.in"), "at most 2,000,000 cells to draw");
}

#[test]
fn endless_short_lines_are_reported() {
    if lacks("python3") {
        return;
    }
    let folder = Folder::new()
        .with("a.in", SAMPLE)
        .with("a.format", SAMPLE_FORMAT)
        .with("a.py", counting(""));
    let flags = "--reference a.py --format a.format --input a.in --jobs 1 --time-limit 600 --json";
    let ran = folder.run(&format!("{CAP} gridfuzz check grid {flags} -- yes"), 1);
    assert_eq!(ran.kinds(), ["output-limit"]);
}
