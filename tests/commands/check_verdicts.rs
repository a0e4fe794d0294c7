//! `check` tells the kinds of failure apart, and shrinks each.

use serde_json::json;

use crate::support::{Folder, Ran, UNHURRIED, assert_has, lacks, program, stones};

fn fails(file: &str, source: &str, arguments: &str) -> Ran {
    let clocks = if arguments.contains("--time-limit") { "--shrink-time 600" } else { UNHURRIED };
    let line = format!("gridfuzz check {arguments} {file} {clocks} --seed 1 --json");
    Folder::new().with(file, source).run(&line, 1)
}

/// With `solve --with-mistake` as the user's program.
fn every_mistake_is_found_through_a_child_process(problem: &str) {
    let folder = Folder::new();
    for mistake in
        folder.run("gridfuzz list --json", 0).json()[problem]["mistakes"].as_array().unwrap()
    {
        let name = mistake.as_str().unwrap();
        let command = format!("gridfuzz solve {problem} --with-mistake {name}");
        let ran = folder.find_failure(&format!("{problem} --seed 1 -- {command}"));
        let kind = &ran.kinds()[0];
        assert!(
            ran.json()["likely_causes"].as_array().unwrap().contains(mistake),
            "{name}: {}",
            ran.stdout
        );
        let input = ran.failure(kind, "input");
        // Stones, or the side of the only board.
        let size = if problem == "omok" { stones(&input) } else { input.lines().count() - 2 };
        let told = folder
            .run(
                &format!("gridfuzz diff {problem} --with-mistake {name} --cases 1 --seed 1; true"),
                0,
            )
            .stdout;
        let witness = told
            .split("this mistake: ")
            .nth(1)
            .unwrap()
            .split([' ', 'x'])
            .next()
            .unwrap()
            .parse::<usize>()
            .unwrap();
        assert!(
            size <= witness + 1 + witness / 4,
            "{name}: {size}, and the witness has {witness}\n{input}"
        );
        folder.run(&ran.failure(kind, "replay"), 1);
    }
}

#[test]
fn every_omok_mistake_is_found() {
    every_mistake_is_found_through_a_child_process("omok");
}

#[test]
fn every_minesweeper_mistake_is_found() {
    every_mistake_is_found_through_a_child_process("minesweeper");
}

#[test]
fn trailing_whitespace_passes_and_other_whitespace_is_a_format_mistake() {
    let folder = Folder::new();
    let piped = |filter: &str| {
        format!(
            "gridfuzz check omok --cases 20 --seed 1 --json -- sh -c \"gridfuzz solve omok | {filter}\""
        )
    };
    folder.run(&piped("awk '{ printf \\\"%s \\r\\n\\\", \\$0 } END { print \\\"\\\" }'"), 0);
    assert_eq!(folder.run(&piped("xargs"), 1).kinds(), ["format"]);
    assert_eq!(folder.run(&piped("sed 's/^/ /'"), 1).kinds(), ["format"]);
}

#[test]
fn values_are_still_tested_after_a_format_mistake() {
    let command =
        "sh -c 'gridfuzz solve minesweeper --with-mistake four-way-count | cut -d \" \" -f 2'";
    let flags = format!("--cases 40 --seed 1 {UNHURRIED} --json");
    let ran = Folder::new().run(&format!("gridfuzz check minesweeper {flags} -- {command}"), 1);
    assert_eq!(ran.kinds(), ["format", "wrong-answer"]);
    assert_eq!(ran.failure("format", "input"), "1\n1\n.\n");
    assert_eq!(ran.failure("wrong-answer", "input"), "1\n2\n*.\n..\n");
}

#[test]
fn state_left_over_shrinks_to_the_two_cases_it_needs() {
    if !lacks("c++") {
        let source = program("minesweeper.cpp", &[("memset(shown, 0, sizeof shown);", "")]);
        let ran = fails("a.cpp", &source, "minesweeper --cases 20");
        assert_eq!(ran.failure("wrong-answer", "input"), "2\n1\n.\n1\n.\n");
        assert_has(&ran.json()["failures"][0]["remarks"].to_string(), "Case 2 passes alone");
    }
}

#[test]
fn a_java_mistake_is_drawn_named_and_the_same_for_any_jobs() {
    if lacks("javac") {
        return;
    }
    let folder =
        Folder::new().with("Main.java", program("Main.java", &[("length == 5", "length >= 5")]));
    let check = format!("gridfuzz check omok Main.java {UNHURRIED}");
    let text = folder.run(&format!("{check} --cases 200 --seed 1"), 1).stdout;
    for part in
        ["wrong answer", "6 stones", "<X>", "! 0             1\n", "five-or-more: ", "Replay: "]
    {
        assert_has(&text, part);
    }
    let run =
        |jobs| folder.run(&format!("{check} --cases 99 --seed 2 --json --jobs {jobs}"), 1).stdout;
    assert_eq!(run(1), run(3));
}

#[test]
fn deep_recursion_is_a_stack_overflow_in_every_language() {
    for (tool, file, flags) in [
        ("python3", "minesweeper.py", ""),
        ("javac", "Solution.java", ""),
        ("c++", "minesweeper.cpp", "--stack-limit 0.25"),
    ] {
        if !lacks(tool) {
            let ran = fails(file, &program(file, &[]), &format!("minesweeper --cases 100 {flags}"));
            assert_eq!(ran.kinds(), ["stack-overflow"], "{file}");
            let input = ran.failure("stack-overflow", "input");
            assert!(input.len() < 200 * 200 && !input.contains('*'), "{file}: {}", input.len());
        }
    }
    if !lacks("c++") {
        let folder = Folder::new().with("a.cpp", program("minesweeper.cpp", &[]));
        let line = "c++ -w a.cpp && gridfuzz check minesweeper --cases 100 --seed 1 --stack-limit 0.25 --shrink-time 0.001 --json -- ./a.out";
        assert_eq!(folder.run(line, 1).kinds(), ["stack-overflow"]);
    }
}

#[test]
fn a_stray_read_is_undefined_behaviour_and_a_null_one_a_crash_too() {
    if lacks("cc") {
        return;
    }
    let stray = program(
        "omok.c",
        &[("int length = 1;", "int length = 1; volatile int unused = board[row][column - 1];")],
    );
    let ran = fails("a.c", &stray, "omok --cases 60");
    assert_eq!(
        (ran.kinds(), stones(&ran.failure("undefined-behaviour", "input"))),
        (vec!["undefined-behaviour".into()], 1)
    );
    assert_eq!(ran.failure("undefined-behaviour", "actual"), "0\n");
    let null = "int main(void) { volatile int *volatile nowhere = 0; return *nowhere; }";
    assert_eq!(fails("a.c", null, "omok --cases 1").kinds(), ["crash", "undefined-behaviour"]);
}

#[test]
fn each_limit_has_its_own_verdict() {
    let hog = "import java.util.*; class Main { public static void main(String[] a) { \
               List<long[]> all = new ArrayList<>(); while (true) all.add(new long[9999]); } }";
    for (tool, file, source, flags, kind) in [
        ("python3", "a.py", "while True: pass", "--time-limit 0.3", "timeout"),
        ("python3", "a.py", "while True: print('0' * 99)", "", "output-limit"),
        (
            "python3",
            "a.py",
            "import time\nhog = b'x' * 10**8\ntime.sleep(1)",
            "--memory-limit 50",
            "memory-limit",
        ),
        (
            "python3",
            "a.py",
            "import subprocess, sys, threading\n\
             hog = [sys.executable, '-c', 'import time; hog = b\"x\" * 10**8; time.sleep(1)']\n\
             threading.Thread(target=subprocess.run, args=[hog]).start()",
            "--memory-limit 50",
            "memory-limit",
        ),
        ("python3", "a.py", "print(0)\nraise SystemExit(3)", "", "crash"),
        ("javac", "Main.java", hog, "--memory-limit 32", "memory-limit"),
    ] {
        // Elsewhere, only Java's memory is measured.
        if !lacks(tool) && (cfg!(target_os = "linux") || !source.contains("hog")) {
            let ran = fails(file, source, &format!("omok --cases 3 {flags}"));
            assert_eq!(
                (json!(ran.kinds()), stones(&ran.failure(kind, "input"))),
                (json!([kind]), 0),
                "{source}"
            );
        }
    }
}

#[test]
fn an_overflow_inside_the_c_library_is_shown_with_the_users_own_line() {
    if !lacks("cc") {
        let source = "#include <stdio.h>\nchar row[2];\nint main(void) {\nscanf(\"%[^x]\", row);\nputs(\"0\"); }";
        let evidence =
            fails("a.c", source, "omok --cases 1").failure("undefined-behaviour", "evidence");
        assert_has(&evidence, "a.c:4");
        assert!(!evidence.contains("redzone"), "{evidence}");
    }
}
