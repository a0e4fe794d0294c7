//! A reference is a program too. Its faults must neither pass a wrong program nor blame a right one.

use crate::support::{Folder, SAMPLE, SAMPLE_FORMAT, UNHURRIED, assert_has, counting, lacks};

const CHECK: &str = "gridfuzz check grid mine.py --reference theirs.py --sample sample.in \
                     --format a.format --seed 1";

fn with_reference(reference: &str) -> Folder {
    Folder::new()
        .with("sample.in", SAMPLE)
        .with("a.format", SAMPLE_FORMAT)
        .with("mine.py", counting(""))
        .with("theirs.py", reference)
}

#[test]
fn a_slow_start_does_not_make_the_grids_smaller() {
    if lacks("python3") {
        return;
    }
    let folder = with_reference(&counting("import time; time.sleep(0.45)"));
    let ran = folder.run(&format!("{CHECK} --shape largest --cases 1 {UNHURRIED}"), 0);
    assert_has(&ran.stdout, "  sizes    all the same (81 cells)\n");
    assert_has(&ran.stderr, "even on a tiny input");
    // The stated time includes the six runs that came before the first new board.
    let seconds = ran
        .stdout
        .split(['(', ' '])
        .find_map(|word| word.parse::<f64>().ok().filter(|_| word.contains('.')));
    assert!(seconds.unwrap() > 6.0 * 0.45, "{}", ran.stdout);
}

#[test]
fn a_reference_too_slow_for_the_size_of_the_sample_gives_no_pass() {
    if lacks("python3") {
        return;
    }
    let hang = "import time; time.sleep(900 if len(cells) > 9 and cells != '.#..##.#.#..' else 0)";
    let ran = with_reference(&counting(hang)).run(&format!("{CHECK} --cases 30 {UNHURRIED}"), 2);
    assert_has(
        &ran.stderr,
        "as large as the sample (the largest was 3x3, and the sample is 3x4). The reference is too \
         slow",
    );
}

#[test]
fn a_reference_that_varies_blames_no_one() {
    if lacks("python3") {
        return;
    }
    // It counts its runs in a file, so that it errs on two in every five.
    let folder = with_reference("").with("runs", "");
    let runs = format!("os.open({:?}, os.O_WRONLY | os.O_APPEND)", folder.path("runs"));
    let errs = format!(
        "import posix as os; runs = {runs}; os.write(runs, b'.')\n\
         if os.fstat(runs).st_size % 5 < 2: cells += '#'"
    );
    let folder = folder.with("theirs.py", counting(&errs));
    let ran = folder.run(&format!("{CHECK} --cases 10 --jobs 1 {UNHURRIED}"), 2);
    assert_has(&ran.stderr, "the reference theirs.py answered `");
    assert_has(&ran.stderr, "so no program is blamed");
    assert!(!folder.path("gridfuzz-findings").exists());
}

#[test]
fn a_reference_that_prints_nothing_blames_no_one() {
    if lacks("python3") {
        return;
    }
    let line = format!("{CHECK} --cases 30 {UNHURRIED}");
    assert_has(&with_reference("print()").refused(&line), "theirs.py prints nothing on the sample");

    let sometimes = counting("if len(rows) == 2: sys.exit()");
    let text = with_reference(&sometimes).run(&line, 0).stdout;
    assert_has(&text, "could not answer reliably. The first time, it printed nothing");
    assert_has(&text, "give such an input as --sample NAME.in, with an empty NAME.out beside it");

    let wrong = with_reference(&sometimes).with("mine.py", counting("assert len(rows) < 9"));
    assert_has(&wrong.run(&line, 1).stdout, "\n  left out ");

    let generate = "gridfuzz gen grid --reference theirs.py --format a.format --cases 30 --seed 1";
    let notes = with_reference(&sometimes).run(&format!("{generate} --out tests"), 0).stderr;
    assert_has(
        &notes,
        "that the reference or a validator rejected. The first time, it printed nothing",
    );

    // A second sample shows that printing nothing can be the right answer.
    let folder = with_reference(&sometimes).with("second.in", "2 2\n..\n..\n");
    let ran = folder.run(&format!("{line} --sample second.in --json"), 1);
    assert_eq!(ran.failure("wrong-answer", "expected"), "");

    let folder = folder.with("mine.py", counting("assert len(rows) != 2"));
    let text = folder.run(&format!("{line} --sample second.in"), 1).stdout;
    assert_has(&text, "  expected      actual\n  (nothing)     (nothing)\n");
}

#[test]
fn gen_writes_the_few_legal_inputs_among_many_rejected_ones() {
    if lacks("python3") {
        return;
    }
    let folder = Folder::new()
        .with("a.format", "input grid\ncells packed a..c\nsize 1")
        .with("theirs.py", "cell = input()\nassert cell != 'b'\nprint(cell)");
    let line =
        "gridfuzz gen grid --reference theirs.py --format a.format --cases 9 --seed 1 --out o";
    assert_has(&folder.run(line, 0).stderr, "only 2 different inputs could be made");
}

#[test]
fn a_checker_that_is_unreliable_on_the_failing_input_blames_no_one() {
    if lacks("python3") {
        return;
    }
    // Both programs are right, but they spell their answers differently.
    let folder = with_reference(&counting("print('count')")).with("runs", "");
    let runs = format!("runs = open({:?}, 'ab'); runs.write(b'.')", folder.path("runs"));
    for (is_rejected, cause) in [
        ("'3 4' not in text", "the checker rejects the reference's own output, `count"),
        ("given != right and runs.tell() % 3", "and then accepted it"),
    ] {
        let checker = format!(
            "import sys; {runs}\ntext, given, right = (open(path).read() for path in sys.argv[1:])\n\
             sys.exit(given.split()[-1:] != right.split()[-1:] or bool({is_rejected}))"
        );
        std::fs::write(folder.path("checker.py"), checker).unwrap();
        let flags = "--checker checker.py --cases 2 --jobs 1 --shrink-time 0.001 --time-limit 600";
        assert_has(&folder.refused(&format!("{CHECK} {flags}")), cause);
    }
}

#[test]
fn one_hard_board_does_not_end_the_check_of_a_problem_with_one_size() {
    if lacks("python3") {
        return;
    }
    // It hangs once, on the first board that is all walls.
    let folder = with_reference("")
        .with("a.format", SAMPLE_FORMAT.replace("size 2..9", "rows 3\ncolumns 4"));
    let hang = format!(
        "import posix, time; mark = {:?}\n\
         if '.' not in cells and not posix.access(mark, 0): posix.mkdir(mark); time.sleep(900)",
        folder.path("has-hung")
    );
    let folder = folder.with("theirs.py", counting(&hang));
    let ran = folder.run(&format!("{CHECK} --cases 100 --jobs 1 {UNHURRIED} --json"), 0);
    assert!(folder.path("has-hung").exists());
    assert!(ran.json()["basis"]["inputs"].as_u64().unwrap() > 90, "{}", ran.stdout);
}
