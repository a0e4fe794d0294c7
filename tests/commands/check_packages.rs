//! `check grid` on Kattis packages and on stored tests, in their various forms.

use std::fs;

use crate::support::{Folder, Ran, UNHURRIED, assert_has, lacks};

const COUNT: &str = "import sys\nprint(sys.stdin.read().count('#'))\n";
/// Its argument is the most rows and columns.
const VALIDATOR: &str = "import re, sys\nfirst, *rows = sys.stdin.read().splitlines()\n\
    height, width = map(int, first.split(' '))\n\
    assert len(rows) == height and all(re.fullmatch('[.#]{%d}' % width, row) for row in rows)\n\
    sys.exit(42 if 0 < height and max(height, width) <= int(sys.argv[1]) else 43)\n";
const FLOAT: &str = "import sys\nprint(float(sys.stdin.read().count('#')))\n";
const CUSTOM: (&str, &str) = ("problem.yaml", "validation: custom\n");
/// Only the stored tests are run with it.
const UNUSABLE_VALIDATOR: (&str, &str) = ("input_validators/v.viva", "<n>;");

fn with_files(files: &[(&str, &str)]) -> Folder {
    files.iter().fold(Folder::new(), |folder, (name, text)| {
        fs::create_dir_all(folder.path(name).parent().unwrap()).unwrap();
        folder.with(name, text)
    })
}

/// A package in which the `#` of a grid are counted. Later files replace earlier ones.
fn package(files: &[(&str, &str)]) -> Folder {
    let usual = [
        ("problem.yaml", "name: Walls\n"),
        ("data/sample/1.in", "2 3\n##.\n.#.\n"),
        ("data/sample/1.ans", "3\n"),
        ("data/secret/b/1.in", "3 2\n.#\n..\n#.\n"),
        ("data/secret/b/1.ans", "2\n"),
        ("submissions/accepted/count.py", COUNT),
        ("a.py", COUNT),
    ];
    with_files(&[&usual, files].concat())
}

/// A checker that has the output in `given`, the input in `text` and the answer file in `answer`.
fn checker(statements: &str) -> String {
    format!(
        "import sys\ngiven, text, answer = sys.stdin.read(), *(open(p).read() for p in sys.argv[1:3])\n{statements}\n"
    )
}

#[track_caller]
fn check(folder: &Folder, status: i32) -> Ran {
    folder
        .run(&format!("gridfuzz check grid a.py --problem . --cases 3 {UNHURRIED} --json"), status)
}

#[test]
fn new_inputs_keep_to_a_secret_group_that_allows_the_sample() {
    if lacks("python3") {
        return;
    }
    let folder = package(&[
        ("input_validators/v.py", VALIDATOR),
        ("input_validators/v.py.bak", ""),
        ("data/sample/testdata.yaml", "input_validator_flags: '99'\n"),
        ("data/secret/b/testdata.yaml", "input_validator_flags: '3'\n"),
        ("data/secret/c/testdata.yaml", "input_validator_flags: '1'\n"),
        ("data/secret/c/1.in", "1 1\n#\n"),
        ("data/secret/c/1.ans", "1\n"),
        (
            "a.py",
            "import sys\nassert max(map(int, input().split())) <= 3\nprint(sys.stdin.read().count('#'))",
        ),
    ]);
    let json = check(&folder, 0).json();
    assert_eq!((&json["cases"], &json["basis"]["stored_inputs"]["test"]), (&3.into(), &2.into()));
}

#[test]
fn each_test_is_compared_by_the_rule_of_its_own_group() {
    if lacks("python3") {
        return;
    }
    let tolerant = "output_validator_flags: float_tolerance 1e-3\n";
    let files = [UNUSABLE_VALIDATOR, ("a.py", FLOAT), ("data/secret/testdata.yaml", tolerant)];
    let folder = package(&files);
    assert_eq!(check(&folder, 1).failure("wrong-answer", "expected"), "3\n");
    let ran = check(&folder.with("data/sample/testdata.yaml", tolerant), 0);
    assert_has(
        &ran.stderr,
        "only the stored inputs are run, since ./input_validators/v.viva is in a language",
    );
}

#[test]
fn an_older_package_uses_its_checker_only_if_it_says_so() {
    if lacks("python3") {
        return;
    }
    let exact = checker("sys.exit(42 if given == answer else 43)");
    let folder = package(&[
        UNUSABLE_VALIDATOR,
        ("problem.yaml", "validator_flags: float_tolerance 1e-3\n"),
        ("output_validators/README", ""),
        ("output_validators/exact/c.py", &exact),
        ("a.py", FLOAT),
    ]);
    check(&folder, 0);
    let folder = folder.with(CUSTOM.0, CUSTOM.1);
    check(&folder, 1);
    check(&folder.with("a.py", COUNT.replace("'))", "'), '')")), 1);
}

#[test]
fn an_answer_file_is_only_for_the_checker_to_read() {
    if lacks("python3") {
        return;
    }
    let folder = package(&[
        CUSTOM,
        (
            "output_validators/c.py",
            &checker("sys.exit(42 if given.split() == [answer.split()[1]] else 43)"),
        ),
        ("data/sample/1.ans", "best 3\n"),
        ("data/secret/b/1.ans", "best 2\n"),
    ]);
    assert_has(&check(&folder, 0).stderr, "answer files in a form that no solution prints");
    check(&folder.with("a.py", "print(3)"), 1);

    let folder = package(&[
        CUSTOM,
        UNUSABLE_VALIDATOR,
        (
            "output_validators/c.py",
            &checker("sys.exit(42 if given.strip() == str(text.count('#')) else 43)"),
        ),
        ("data/secret/b/1.ans", ""),
        ("a.py", "if input() == '2 3': print(3)"),
    ]);
    assert_eq!(check(&folder, 1).failure("wrong-answer", "actual"), "");
}

#[test]
fn a_score_must_be_as_good_as_the_accepted_solutions() {
    if lacks("python3") {
        return;
    }
    let scored = "type: scoring\nvalidation: custom score\n";
    let folder = package(&[
        UNUSABLE_VALIDATOR,
        ("problem.yaml", scored),
        (
            "output_validators/c.py",
            &checker("open(sys.argv[3] + 'score.txt', 'w').write(given)\nsys.exit(42)"),
        ),
        ("a.py", "print(0)"),
    ]);
    assert_has(
        &check(&folder, 1).failure("wrong-answer", "evidence"),
        "a score of 0, and the reference's gets 3",
    );
    check(&folder.with("problem.yaml", format!("{scored}scoring:\n  objective: min\n")), 0);
}

#[test]
fn the_time_limit_is_stated_in_a_file_or_follows_from_the_accepted_solutions() {
    if lacks("python3") {
        return;
    }
    let sleeping = |seconds| format!("import time\ntime.sleep({seconds})\n{COUNT}");
    let line = "gridfuzz check grid a.py --problem . --json";
    let stated = package(&[UNUSABLE_VALIDATOR, (".timelimit", "345\n")]);
    assert_eq!(stated.run(line, 0).json()["usage"]["time_limit"], 345.0);

    let derived = package(&[
        UNUSABLE_VALIDATOR,
        ("problem.yaml", "limits:\n  time_multiplier: 1000\n  time_resolution: 0.1\n"),
        ("submissions/accepted/slow.py", &sleeping(0.3)),
        ("a.py", &sleeping(0.3)),
    ]);
    assert!(derived.run(line, 0).json()["usage"]["time_limit"].as_f64().unwrap() >= 300.0);
    let strict = "limits:\n  time_multiplier: 1\n  time_resolution: 0.1\n";
    let endless = derived.with("problem.yaml", strict).with("a.py", sleeping(600.0));
    assert_eq!(endless.run(line, 1).kinds(), ["timeout"]);
}

#[test]
fn a_solution_that_cannot_run_gives_way_and_one_may_be_a_folder() {
    if lacks("python3") {
        return;
    }
    let folder = package(&[
        UNUSABLE_VALIDATOR,
        ("submissions/accepted/a_old.py", "print 'old'"),
        ("submissions/accepted/both/main.py", "import walls"),
        ("submissions/accepted/both/walls.py", COUNT),
    ]);
    let line = format!("gridfuzz check grid submissions/accepted/both --problem . {UNHURRIED}");
    let ran = folder.run(&line, 0);
    assert_has(&ran.stderr, "a_old.py does not compile, so it is not the reference");
    assert_has(&ran.stdout, "1 of 1 program passed");
}

#[test]
fn an_input_on_which_accepted_solutions_disagree_blames_no_one() {
    if lacks("python3") {
        return;
    }
    let relies_on_a_wall =
        "import sys\ncount = sys.stdin.read().count('#')\nprint(count or 'none')";
    let folder = package(&[
        ("g.py", "import sys\nprint('2 2\\n..\\n' + ['..', '.#'][int(sys.argv[1]) % 2])"),
        ("f", "input rows columns / grid\ncells packed . #\nsize 2..3"),
        ("a.py", relies_on_a_wall),
    ]);
    let line = format!(
        "gridfuzz check grid a.py --problem . --format f --generator g.py --shape generator \
         --cases 9 {UNHURRIED}"
    );
    // This one is tried first as the reference. It fails on the sample, and so has no say.
    let broken = "import sys\nassert '##' not in sys.stdin.read()\nprint('none')";
    let folder = folder.with("submissions/accepted/0.py", broken);
    assert_has(&folder.run(&line, 1).stderr, "0.py fails on a sample");
    let ran = folder.with("submissions/accepted/other.py", relies_on_a_wall).run(&line, 0);
    assert_has(&ran.stdout, "other.py disagrees");
}

#[test]
fn a_checktestdata_script_is_a_validator() {
    if lacks("python3") || lacks("pyctd") {
        return;
    }
    let folder =
        with_files(&[("v.ctd", "INT(1, 5) NEWLINE EOF"), ("5.in", "5\n"), ("6.in", "6\n")]);
    let folder = folder.with("5.out", "5\n").with("6.out", "7\n").with("a.py", "print(input())");
    let ran =
        folder.run(&format!("gridfuzz check grid a.py --tests . --validator v.ctd {UNHURRIED}"), 0);
    assert_has(&ran.stderr, "6.in is left out: the validator v.ctd rejects it");
}

#[test]
fn what_cannot_be_honoured_is_named_before_anything_is_built() {
    let line = "gridfuzz check grid a.py --problem .";
    let grader = ("data/testdata.yaml", "grading: custom\n");
    for (files, cause) in [
        (&[("include/python3/main.py", "")][..], "include/"),
        (&[("data/secret/b/1.yaml", "args: [fast]\n")], "arguments or files"),
        (&[CUSTOM, ("output_validators/c/build", "")], "`build` or `run` script"),
        (&[CUSTOM, ("output_validators/c.hs", "")], "language that cannot be built"),
        (&[("problem.yaml", "validation: custom score\n"), grader], "own grader"),
        (
            &[("problem.yaml", "constants:\n  n: 1\n"), ("output_validator/c.py", "{{n}}")],
            "constant `n`",
        ),
    ] {
        assert_has(&package(files).refused(line), cause);
    }
    let braces = [("problem.yaml", "constants:\n  n: 1\n"), ("output_validator/c.py", "{{n, m}}")];
    assert!(!package(&braces).refused(line).contains("constant `n`"));
    let unanswered =
        with_files(&[("validator.py", "def"), ("sample_1.in", "1\n"), ("a.py", COUNT)]);
    assert_has(&unanswered.refused(line), "needs --reference");
}

#[test]
fn an_output_that_only_a_missing_checker_could_judge_blames_no_one() {
    if lacks("python3") {
        return;
    }
    let folder = with_files(&[
        ("metadata.yaml", "isSpecialJudge: true\n"),
        ("testcase_1.in", "1\n"),
        ("testcase_1.out", "7\n"),
        ("a.py", COUNT),
    ]);
    assert_has(&check(&folder, 2).stderr, "its folder has no checker");
}

#[test]
fn each_language_gets_what_baekjoon_gives_it() {
    if lacks("python3") {
        return;
    }
    let folder = with_files(&[
        ("boj/2/metadata.yaml", "timeLimitMs: 100000\nmemoryLimitMb: 100\n"),
        ("boj/2/testcase_1.in", "#\n"),
        ("boj/2/testcase_1.out", "1\n"),
        ("a.py", COUNT),
    ]);
    let usage = &folder.run("gridfuzz check grid a.py --problem boj/2 --json", 0).json()["usage"];
    assert_eq!((&usage["time_limit"], &usage["memory_limit"]), (&302.0.into(), &232.0.into()));
}

#[test]
fn tests_are_found_under_their_usual_names() {
    if lacks("python3") {
        return;
    }
    let saved =
        r#"{"tests": [{"input": "a\n", "output": "a\n"}, {"input": "b\n", "output": "c\n"}]}"#;
    let folder = with_files(&[
        ("echo.py", "print(input())"),
        ("B.prob", saved),
        ("one/input.txt", "b\n"),
        ("one/output.txt", "c\n"),
        ("many/input3.txt", "b\n"),
        ("many/output3.txt", "c\n"),
        ("many/notes.txt", ""),
        ("apart/in/1.txt", "b\n"),
        ("apart/out/1.txt", "c\n"),
    ]);
    for tests in ["B.prob", "one/input.txt", "many", "apart"] {
        let ran = folder
            .run(&format!("gridfuzz check grid echo.py --tests {tests} {UNHURRIED} --json"), 1);
        assert_eq!(ran.failure("wrong-answer", "expected"), "c\n");
        assert!(!ran.stderr.contains("left out"), "{}", ran.stderr);
    }
    let cut_short = folder.with("B.prob", &saved[..20]);
    assert_has(&cut_short.refused("gridfuzz check grid echo.py --tests B.prob"), "expected JSON");
}

#[test]
fn a_samples_answer_holds_the_reference_in_every_form() {
    if lacks("python3") {
        return;
    }
    let folder = with_files(&[
        ("a.py", COUNT),
        ("B.json", r#"{"tests": [{"input": "2 3\n#..\n.##\n", "output": "4\n"}]}"#),
        ("input.txt", "2 3\n#..\n.##\n"),
        ("output.txt", "4\n"),
    ]);
    for sample in ["B.json", "input.txt"] {
        let ran =
            folder.run(&format!("gridfuzz check grid a.py --reference a.py --sample {sample}"), 2);
        assert_has(&ran.stderr, "is wrong on the sample");
    }
}
