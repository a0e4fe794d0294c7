//! `check grid` with a problem's own tools: validators, generators, stored tests and checkers.

use std::fs;

use crate::support::{Folder, Ran, UNHURRIED, assert_has, lacks};

/// 2 to 12 rows and 3 to 9 columns, with one `S` to three, and no `K` in the first row.
const VALIDATOR: &str = r#"
import re, sys
first, *rows = sys.stdin.read().splitlines()
height, width = map(int, first.split(" "))
assert 2 <= height <= 12 and 3 <= width <= 9, "bad size"
assert len(rows) == height and all(re.fullmatch("[.#SK]{%d}" % width, row) for row in rows)
assert 1 <= "".join(rows).count("S") <= 3 and "K" not in rows[0]
"#;
const SAMPLE: &str = "3 4\n.#..\n.S#.\n....\n";

/// Counts the walls after `change`. It crashes on an illegal input, which a test would see.
fn walls(change: &str) -> String {
    format!("{VALIDATOR}cells = ''.join(rows)\n{change}\nprint(cells.count('#'))\n")
}

fn maze_problem() -> Folder {
    Folder::new()
        .with("validator.py", VALIDATOR)
        .with("sample.in", SAMPLE)
        .with("right.py", "import sys\nprint(sys.stdin.read().count('#'))")
}

fn found(folder: &Folder, arguments: &str) -> Ran {
    folder.run(&format!("gridfuzz check grid {arguments} --seed 1 {UNHURRIED} --json"), 1)
}

fn with_files(folder: Folder, files: &[(&str, &str)]) -> Folder {
    files.iter().fold(folder, |folder, (name, text)| {
        fs::create_dir_all(folder.path(name).parent().unwrap()).unwrap();
        folder.with(name, text)
    })
}

#[test]
fn a_validator_teaches_the_limits_and_keeps_every_input_legal() {
    if lacks("python3") {
        return;
    }
    // Neither the letter nor the size is in the sample.
    let wrong = walls("cells = cells.replace('K', '#') if height > 10 else cells");
    let folder = maze_problem().with("wrong.py", wrong);
    let ran = found(
        &folder,
        "wrong.py --reference right.py --sample sample.in --validator validator.py --shape largest --cases 4",
    );
    assert_eq!(ran.kinds(), ["wrong-answer"]);
    assert_eq!(ran.json()["validated"], true);
    let description = ran.json()["description"].as_str().unwrap().to_owned();
    assert_has(&description, "rows 2..12\ncolumns 3..9\n");
    assert_has(&description, "count S 1..3\n");
    let input = ran.failure("wrong-answer", "input");
    assert!(input.starts_with("11 3\n") && input.matches(['#', 'K']).count() == 1, "{input}");
    assert_has(&ran.failure("wrong-answer", "replay"), "--validator validator.py");
}

#[test]
fn a_number_that_the_size_limits_grows_with_the_grid() {
    if lacks("python3") {
        return;
    }
    let validator = r#"
import re, sys
first, *rows = sys.stdin.read().splitlines()
height, width, reach, budget = map(int, first.split(" "))
assert 1 <= height <= 10 and 1 <= width <= 15 and 1 <= reach <= width and 1 <= budget <= 7
assert len(rows) == height and all(re.fullmatch("[.#]{%d}" % width, row) for row in rows)
"#;
    let sample = "3 5 4 2\n.#...\n#..#.\n..#.#\n";
    let folder = Folder::new().with("validator.py", validator).with("sample.in", sample);
    let line =
        "gridfuzz gen grid --sample sample.in --validator validator.py --cases 1 --out cases";
    folder.run(&format!("{line} --save-format guess.format"), 0);
    let guess = folder.read("guess.format");
    assert_has(&guess, "rows 1..10\ncolumns 1..15\n");
    assert_has(&guess, "number A 1..columns\n");
    assert_has(&guess, "number B 1..7\n");
}

#[test]
fn a_generators_inputs_are_shrunk_though_their_format_is_unknown() {
    if lacks("python3") {
        return;
    }
    let read =
        "import sys\n(n, m), *edges = [list(map(int, line.split(' '))) for line in sys.stdin]\n";
    let check =
        "assert len(edges) == m >= 1 and n <= 50\nassert all(1 <= a < b <= n for a, b in edges)";
    let generator = "import sys\nprint(15, 6)\nfor a in range(1, 7):\n    \
                     print(a // 2 + 1, 8 + a * int(sys.argv[1]) % 7)";
    let folder = Folder::new()
        .with("validator.py", format!("{read}{check}"))
        .with("generator.py", generator)
        .with("right.py", format!("{read}print(len({{a for a, _ in edges}}))"))
        .with("wrong.py", format!("{read}print(m)"));
    let ran = found(
        &folder,
        "wrong.py --reference right.py --generator generator.py --validator validator.py --cases 1",
    );
    assert_eq!(ran.failure("wrong-answer", "input"), "2 2\n1 2\n1 2\n");
}

#[test]
fn a_generator_alone_is_enough_for_a_grid() {
    if lacks("python3") {
        return;
    }
    let generator = "import sys\nn = 6 + int(sys.argv[1]) % 3\nprint(n, 9)\nfor row in range(n):\n    \
                     print(('#.##...' * 3)[row % 5:][:9])";
    let wrong = "import sys\nprint(sys.stdin.read().replace('##', '#').count('#'))";
    let folder = maze_problem().with("generator.py", generator).with("wrong.py", wrong);
    let ran = found(&folder, "wrong.py --reference right.py --generator generator.py --cases 1");
    assert_eq!(ran.json()["validated"], false);
    assert_eq!(ran.failure("wrong-answer", "size"), "2x2");
}

#[test]
fn a_broken_tool_is_named_as_the_cause() {
    if lacks("python3") {
        return;
    }
    let folder = maze_problem()
        .with("illegal.in", "1 1\nS\n")
        .with("garbled.py", "def")
        .with("crash.py", "1 / 0");
    for (flags, cause) in [
        (
            "--sample illegal.in --validator validator.py",
            "validator.py rejects it: AssertionError: bad size",
        ),
        ("--sample sample.in --validator garbled.py", "the validator: garbled.py does not compile"),
        ("--generator crash.py", "the generator crash.py died of an uncaught exception"),
        ("--sample sample.in --validator validator.py --input illegal.in", "bad size"),
    ] {
        let line = format!("gridfuzz check grid right.py --reference right.py {flags}");
        assert_has(&folder.run(&line, 2).stderr, cause);
    }
}

#[test]
fn stored_tests_need_no_reference() {
    if lacks("python3") {
        return;
    }
    let files = [
        ("tests/1.in", "say\r\nyes"),
        ("tests/1.out", "YES\r\n"),
        ("tests/more/2.in", "say\n0.5\n"),
        ("tests/more/2.ans", "0.50\n"),
        ("tests/3.in", "no answer\n"),
        ("echo.py", "input()\nprint(input())"),
    ];
    let folder = with_files(Folder::new(), &files);
    let line = format!("gridfuzz check grid echo.py --tests tests {UNHURRIED} --json");
    assert_eq!(folder.run(&line, 1).failure("wrong-answer", "input"), "say\nyes\n");

    let passed = folder.run(&format!("{line} --ignore-case --tolerance 1e-6"), 0);
    assert_eq!(passed.json()["cases"], 2);
    assert_has(&passed.stderr, "3.in is left out");
    let strict = folder.run(&format!("{line} --ignore-case"), 1);
    assert_eq!(strict.failure("wrong-answer", "expected"), "0.50\n");
    folder.run(&strict.failure("wrong-answer", "replay"), 1);
}

#[test]
fn a_checkers_message_is_shown_under_its_style() {
    if lacks("python3") {
        return;
    }
    let checker = "import sys\ngiven, right = (open(path).read() for path in sys.argv[2:])\n\
                   assert given == right, 'the counts differ'";
    let folder = maze_problem().with("checker.py", checker).with("wrong.py", "print(7)");
    let line = format!(
        "gridfuzz check grid wrong.py --reference right.py --sample sample.in --checker checker.py \
         --input sample.in {UNHURRIED}"
    );
    assert_has(&folder.run(&line, 2).stderr, "--checker-style");
    let report = folder.run(&format!("{line} --checker-style oj"), 1).stdout;
    assert_has(&report, "The checker says: AssertionError: the counts differ");
}

#[test]
fn a_folder_of_testcase_ac_gives_everything() {
    if lacks("python3") {
        return;
    }
    let files = [
        (
            "maze/metadata.yaml",
            "title: \"Walls: a count\"\ntimeLimitMs: 500000\nmemoryLimitMb: 300\n",
        ),
        ("maze/correct_a.py", &*walls("")),
        ("maze/validator.py", VALIDATOR),
        ("maze/sample_1.in", SAMPLE),
        ("maze/sample_1.out", "2\n"),
        ("maze/singlegen_1.py", "print('2 3\\nS##\\n#KK')"),
        ("maze/singlegen_1.py.out", "3\n"),
        ("maze/testcase_1.txt", "1 1\nS\n"),
        ("right.py", &*walls("")),
    ];
    let folder = with_files(Folder::new(), &files);
    let ran = folder.run("gridfuzz check grid right.py --problem maze --cases 3 --json", 0);
    let json = ran.json();
    assert_eq!(json["usage"]["time_limit"], 500.0);
    assert_eq!(json["usage"]["memory_limit"], 300.0);
    assert_eq!(json["validated"], true);
    assert_has(&ran.stderr, "testcase_1.txt is left out: the validator");

    let folder = folder.with("maze/sample_1.out", "7\n");
    assert_has(
        &folder.run("gridfuzz gen grid --problem maze --out cases", 2).stderr,
        "sample_1.in",
    );
}

#[test]
fn a_kattis_package_says_how_outputs_are_compared() {
    if lacks("python3") {
        return;
    }
    let files = [
        (
            "p/problem.yaml",
            "name: Echo\nvalidator_flags: float_absolute_tolerance 0.1\nlimits:\n  memory: 700\n",
        ),
        ("p/data/sample/1.in", "yes\n"),
        ("p/data/sample/1.ans", "YES\n"),
        ("p/data/secret/group/1.in", "1.05\n"),
        ("p/data/secret/group/1.ans", "1\n"),
        ("p/data/secret/testdata.yaml", "input_validator_flags: most 4\n"),
        (
            "p/input_validators/short/check.py",
            "import sys\nsys.exit(42 * (len(input()) <= int(sys.argv[2])))",
        ),
        ("echo.py", "print(input())"),
    ];
    let folder = with_files(Folder::new(), &files);
    let line = format!("gridfuzz check grid echo.py --problem p {UNHURRIED} --json");
    let json = folder.run(&line, 0).json();
    assert_eq!((&json["cases"], &json["usage"]["memory_limit"]), (&2.into(), &700.0.into()));
    folder.run(&format!("{line} --tolerance 0.01"), 1);

    let checker = "import sys\nif input() == open(sys.argv[2]).read().strip(): sys.exit(42)\n\
                   open(sys.argv[3] + 'judgemessage.txt', 'w').write(sys.argv[4])\nsys.exit(43)";
    let custom = [
        ("p/problem.yaml", "validation: custom\nvalidator_flags: not-the-same\n"),
        ("p/output_validators/same.py", checker),
    ];
    let folder = with_files(folder, &custom);
    assert_has(&folder.run(&line, 1).stdout, "The checker says: not-the-same");
    let folder = folder.with("p/problem.yaml", "type: [pass-fail, interactive]\n");
    assert_has(&folder.run(&line, 2).stderr, "interactive problems cannot be checked");
}

#[test]
fn a_tool_in_a_clone_of_the_archive_gets_its_testlib() {
    if lacks("c++") {
        return;
    }
    let files = [
        ("third_party/testlib/testlib.h", "extern \"C\" int puts(const char *);"),
        ("boj/1/generator.cpp", "#include \"testlib.h\"\nint main() { puts(\"2 2\\n.#\\n##\"); }"),
    ];
    let folder = with_files(Folder::new(), &files);
    let flags = "--generator boj/1/generator.cpp --shape generator --cases 1 --out made";
    folder.run(&format!("gridfuzz gen grid {flags}"), 0);
    assert_eq!(folder.read("made/grid-1-0001-generator.in"), "2 2\n.#\n##\n");
}

#[test]
fn a_validator_that_only_prints_its_verdict_and_a_limit_below_the_sample_are_pointed_out() {
    if lacks("python3") {
        return;
    }
    let folder = maze_problem().with("printing.py", "print('illegal')");
    let notes = |flags: &str| {
        let line = format!("gridfuzz gen grid --sample sample.in --out made --cases 1 {flags}");
        folder.run(&line, 0).stderr
    };
    assert_has(&notes("--validator printing.py --max-side 9"), "has rejected nothing");
    assert!(!notes("--validator validator.py").contains("has rejected nothing"));
    assert_has(&notes("--max-side 3"), "a sample is 3x4, but --max-side is 3");
    assert!(!notes("--max-side 4").contains("a sample is"));
}
