//! What runs before any new board, what a pass rests on, and when that is too little.

use serde_json::json;

use crate::support::{Folder, SAMPLE, SAMPLE_FORMAT, UNHURRIED, assert_has, counting, lacks};

const CHECK: &str = "gridfuzz check grid mine.py --reference right.py --sample sample.in \
                     --format a.format --seed 1";

fn checking(mine: &str, reference: &str) -> Folder {
    Folder::new()
        .with("sample.in", SAMPLE)
        .with("a.format", SAMPLE_FORMAT)
        .with("mine.py", counting(mine))
        .with("right.py", counting(reference))
}

#[test]
fn every_sample_runs_first_even_if_it_is_over_the_limits() {
    if lacks("python3") {
        return;
    }
    let second = "2 5\n##.#.\n...##\n";
    let folder = checking("if cells == '##.#....##': cells = ''", "").with("second.in", second);
    let line = format!("{CHECK} --sample second.in --max-side 4 --cases 1 {UNHURRIED} --json");
    let ran = folder.run(&line, 1);
    assert_eq!(ran.failure("wrong-answer", "shape"), "sample");
    assert_eq!(ran.failure("wrong-answer", "input"), second);
}

#[test]
fn the_reference_is_held_to_the_answer_beside_the_sample() {
    if lacks("python3") {
        return;
    }
    let line = format!("{CHECK} --cases 1 {UNHURRIED}");
    checking("", "").with("sample.out", "\u{feff}5\r\n\r\n").run(&line, 0);
    checking("", "").with("sample.out", "\x7fELF, from a compiler").run(&line, 0);
    let message = checking("", "").with("sample.ans", "6\n").refused(&line);
    assert_has(
        &message,
        "right.py is wrong on the sample sample.in: it prints `5`, and sample.ans",
    );
    // The problem may have several right answers, and `gen` blames no one.
    let generate = "gridfuzz gen grid --reference right.py --sample sample.in --format a.format \
                    --cases 1 --out made";
    let ran = checking("", "").with("sample.ans", "6\n").run(generate, 0);
    assert_has(&ran.stderr, "note: the reference right.py is wrong on the sample");
}

#[test]
fn a_saved_finding_runs_first_and_is_reported_once() {
    let folder = Folder::new();
    let check = |flags: &str, mistake: &str, status| {
        let program = format!("gridfuzz solve minesweeper {mistake}");
        let line = format!("gridfuzz check minesweeper --seed 1 {flags} {UNHURRIED} --json");
        folder.run(&format!("{line} -- {program}"), status)
    };
    let mistake = "--with-mistake four-way-flood";
    check("--max-side 9 --cases 1", mistake, 0);
    let found = check("--max-side 9 --cases 30", mistake, 1).failure("wrong-answer", "input");
    for flags in ["--max-side 9 --cases 1", "--max-side 9 --cases 30"] {
        let again = check(flags, mistake, 1);
        assert_eq!(again.kinds(), ["wrong-answer"]);
        assert_eq!(again.failure("wrong-answer", "shape"), "saved");
        assert_eq!(again.failure("wrong-answer", "input"), found);
    }
    let fixed = check("--cases 1", "", 0).json();
    assert_eq!(fixed["basis"]["stored_inputs"], json!({ "saved": 1 }));
    let smaller = check("--max-side 1 --cases 1", mistake, 0);
    assert_has(&smaller.stderr, "1 saved input in gridfuzz-findings will not be run");
}

#[test]
fn a_pass_says_what_it_rests_on() {
    if lacks("python3") {
        return;
    }
    let folder = checking("", "");
    let line = format!("{CHECK} --max-side 6 --cases 60 {UNHURRIED}");
    let brief = folder.run(&line, 0).stdout;
    assert_eq!(brief.lines().count(), 4, "{brief}");
    assert_has(&brief, "  sizes    from 2x2 up to 6x6\n");
    let text = folder.run(&format!("{line} --verbose"), 0).stdout;
    for part in [
        "  inputs   60,",
        "  first    1 sample input\n",
        "  shapes   tiny (",
        " distinct among 60; the commonest is ",
        "  compared as text",
    ] {
        assert_has(&text, part);
    }
    let basis = &folder.run(&format!("{line} --json"), 0).json()["basis"];
    assert_eq!(
        [&basis["inputs"], &basis["smallest"]["cells"], &basis["largest"]["cells"]],
        [60, 4, 36]
    );
    assert_has(&text, &format!("  answers  {} distinct", basis["answers"]["distinct"]));
}

#[test]
fn too_little_is_no_pass() {
    if lacks("python3") {
        return;
    }
    let constant = "cells = '#'";
    let small = "assert len(cells) < 12 or cells == '.#..##.#.#..'";
    for (code, flags, cause) in [
        ("", "--time 0.001 --jobs 1", "there was only time for "),
        (constant, "--cases 30", "the reference's answer, `1`, did not vary over 30 "),
        (small, "--max-side 4 --cases 30", "no new board was as large as the sample"),
    ] {
        let ran = checking(code, code).run(&format!("{CHECK} {flags} {UNHURRIED}"), 2);
        assert_has(&ran.stderr, &format!("mine.py has not passed, since {cause}"));
        assert_has(&ran.stdout, "mine.py was tested too little");
    }
}

#[test]
fn a_failure_says_what_was_really_not_tried() {
    let check = |flags: &str| {
        let line = format!("gridfuzz check omok --seed 1 --shrink-time 0.01 {flags} -- echo 7");
        Folder::new().run(&line, 1).stdout
    };
    assert_has(&check("--cases 2"), "Its speed is not tested yet.");
    assert_has(&check(""), "The check stopped early");
}

#[test]
fn a_late_difference_is_shown_with_its_line_and_column() {
    if lacks("python3") {
        return;
    }
    let printing = |first: &str, late: &str| {
        format!("for row in range(99): print('{first}', 'x' * 200, {late} if row == 80 else 0)")
    };
    for (first, place) in [
        ("0.50", "The outputs first differ in line 81, column 207."),
        ("0.5", "wrong value is in line 81, column 206: expected `0`, found `7`."),
    ] {
        let folder = checking(&printing(first, "7"), &printing("0.50", "0"));
        let line = format!("{CHECK} --input sample.in {UNHURRIED}");
        assert_has(&folder.run(&line, 1).stdout, place);
    }
}

#[test]
fn a_validator_shows_that_a_list_may_be_longer_than_the_samples() {
    if lacks("python3") {
        return;
    }
    let validator = "import sys\nfirst, *lines = sys.stdin.read().rstrip().splitlines()\n\
        height, width, count = map(int, first.split(' '))\n\
        assert 1 <= height <= 5 and 1 <= width <= 5 and 1 <= count <= 60\n\
        assert len(lines) == height + count\n\
        assert all(len(row) == width and set(row) <= set('.#') for row in lines[:height])\n\
        assert all([1 <= int(n) <= 99 for n in line.split(' ')] == [True] * 2 for line in lines[height:])";
    // The blank lines after the sample must change nothing.
    let folder = Folder::new()
        .with("validator.py", validator)
        .with("sample.in", "2 3 4\n.#.\n#..\n70 10\n55 20\n31 40\n80 90\n\n\n");
    let line = "gridfuzz gen grid --sample sample.in --validator validator.py --cases 1 --out made";
    assert_has(&folder.run(line, 0).stdout, "records list 1..60 ");
}

#[test]
fn a_mistake_is_found_near_the_only_known_board_with_a_rare_answer() {
    if lacks("python3") {
        return;
    }
    // Only the sample gives `True`, and the mistake takes its mirror images for it too.
    let sample = "4\n9 2 14 5\n7 12 0 11\n3 15 8 1\n13 6 10 4\n";
    let start = format!(
        "import sys\nrows = sys.stdin.read().splitlines()[1:]\nknown = {sample:?}.splitlines()[1:]"
    );
    let folder = Folder::new()
        .with("s.in", sample)
        .with("s.format", "input side / grid\ncells spaced 0..15\nsize 4\npermutation")
        .with("right.py", format!("{start}\nprint(rows == known)"))
        .with(
            "a.py",
            format!("{start}\nprint(sorted(map(sorted, rows)) == sorted(map(sorted, known)))"),
        );
    let line =
        "gridfuzz check grid a.py --reference right.py --sample s.in --format s.format --json";
    let ran = folder.run(&format!("{line} --time 6 --shrink-time 0.1"), 1);
    assert_eq!(ran.failure("wrong-answer", "shape"), "near a board with a rare answer");
}
