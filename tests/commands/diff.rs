//! `diff`, `list` and `gen`.

use serde_json::json;

use crate::support::{Folder, assert_has, project, stones};

#[test]
fn diff_runs_both_problems_and_says_what_it_covered() {
    let folder = Folder::new();
    let text = folder.run("gridfuzz diff --cases 50 --seed 3 --verbose", 0).stdout;
    for part in
        ["minesweeper: ", "omok: ", "agree on 50 boards", "seed 3", "spiral (2)", "rising five ("]
    {
        assert_has(&text, part);
    }
    let json = folder.run("gridfuzz diff --time 0.001 --json", 0).json();
    assert_eq!((&json[0]["problem"], &json[1]["failures"]), (&json!("minesweeper"), &json!([])));
    assert!(json[1]["cases"].as_u64().unwrap() > 0 && json[1]["seed"].is_u64());
    assert_eq!(folder.names_in(""), ["tmp"]);
}

#[test]
fn a_finding_is_shrunk_saved_and_replayed() {
    let folder = Folder::new();
    let ran =
        folder.run("gridfuzz diff omok --with-mistake stale-start --seed 1 --cases 1000 --out 'my findings' --json", 1);
    let field = |name| ran.failure("wrong-answer", name);
    assert_eq!(stones(&field("input")), 6);
    assert_eq!(folder.read(&field("saved")), field("input"));
    assert_eq!(folder.read(&field("saved").replace(".in", ".out")), field("expected"));
    assert_ne!(field("actual"), field("expected"));
    assert_has(&folder.run(&field("replay"), 1).stdout, "! stale-start ");
}

#[test]
fn a_panic_is_a_finding() {
    let ran = Folder::new()
        .run("gridfuzz diff omok --with-mistake reads-past-edge --seed 1 --cases 1000 --json", 1);
    assert_has(&ran.failure("crash", "actual"), "index out of bounds");
    assert_eq!(stones(&ran.failure("crash", "input")), 5);
    let mut lines = ran.stderr.lines().filter(|line| !line.starts_with("progress: "));
    assert!(lines.all(|line| line.starts_with("note: this CPU cannot run")));
}

#[test]
fn the_number_of_jobs_changes_nothing() {
    let folder = Folder::new();
    for (arguments, status) in [
        ("omok --cases 999", 0),
        ("omok --with-mistake three-bit-length --shape noise --cases 2000", 1),
    ] {
        let run = |jobs| {
            folder
                .run(&format!("gridfuzz diff {arguments} --seed 5 --json --jobs {jobs}"), status)
                .stdout
        };
        assert_eq!(run(1), run(7));
    }
}

#[test]
fn diff_takes_files_and_enumerates() {
    let folder = Folder::new();
    let corpus = project("corpus/omok");
    let ran = folder.run(
        &format!("gridfuzz diff omok '{0}/empty.in' '{0}/two-fives.in' --json", corpus.display()),
        0,
    );
    assert_eq!(ran.json()["cases"], 2);
    assert_has(
        &folder.run("gridfuzz diff --exhaustive --cases 5000", 0).stdout,
        "agree on the first 5,000 boards",
    );
    let ran = folder
        .run("gridfuzz diff minesweeper --exhaustive --with-mistake eight-means-mine --json", 1);
    assert_eq!(ran.failure("wrong-answer", "input"), "1\n3\n***\n*.*\n***\n");
}

#[test]
fn a_solver_that_skips_a_huge_board_is_not_said_to_agree() {
    let rows = ("*".repeat(4097) + "\n").repeat(4097);
    let folder = Folder::new().with("huge.in", format!("1\n4097\n{rows}"));
    let passed = folder.run("gridfuzz diff minesweeper huge.in", 0).stdout;
    assert_has(&passed, "1 solver and ");
    assert!(!passed.contains("reference"), "{passed}");
    let line = "gridfuzz diff minesweeper huge.in --with-mistake at-least-one-click";
    assert_has(&folder.refused(line), "at most 16,777,216 cells");
}

#[test]
fn bad_usage_is_refused_by_name() {
    let folder = Folder::new();
    for (arguments, cause) in [
        ("diff omok --shape spiral", "omok has no shape `spiral`; it has sparse, "),
        ("diff --with-mistake none", "minesweeper has no mistake `none`"),
        ("solve omok --solver dfs", "omok has no solver `dfs`"),
        ("diff --cases 0", "--cases"),
        ("diff --time NaN", "expected a number of seconds"),
        ("diff --jobs 0", "--jobs"),
        ("gen omok --out a --per-file 2", "at most 1 case"),
        ("check omok", "<SOURCE>"),
    ] {
        assert_has(&folder.refused(&format!("gridfuzz {arguments}")), cause);
    }
}

#[test]
fn list_names_everything() {
    let folder = Folder::new();
    let json = folder.run("gridfuzz list --json", 0).json();
    let text = folder.run("gridfuzz list", 0).stdout;
    for problem in ["minesweeper", "omok"] {
        assert_eq!(json[problem]["solvers"][0], "reference");
    }
    for (problem, section) in [("minesweeper", "shapes"), ("omok", "mistakes")] {
        json[problem][section]
            .as_array()
            .unwrap()
            .iter()
            .for_each(|name| assert_has(&text, name.as_str().unwrap()));
    }
}

#[test]
fn gen_writes_no_input_twice_and_says_when_it_runs_out() {
    let folder = Folder::new();
    let line = "gridfuzz gen minesweeper --max-side 2 --cases 40 --seed 1 --out cases";
    assert_has(&folder.run(line, 0).stderr, "only 18 different inputs could be made");
    let names = folder.names_in("cases");
    let inputs = names.iter().filter(|name| name.ends_with(".in"));
    let mut inputs: Vec<_> = inputs.map(|name| folder.read(&format!("cases/{name}"))).collect();
    inputs.sort();
    inputs.dedup();
    assert_eq!((names.len(), inputs.len()), (2 * 18, 18));
}

#[test]
fn gen_writes_inputs_with_answers_and_overwrites_nothing() {
    for (arguments, files) in [("omok", 12), ("minesweeper", 12), ("minesweeper --per-file 5", 3)] {
        let folder = Folder::new();
        let line = format!("gridfuzz gen {arguments} --out cases --cases 12 --seed 4");
        assert_has(&folder.run(&line, 0).stdout, "seed 4");
        let names = folder.names_in("cases");
        assert_eq!(names.len(), 2 * files);
        for [input, output] in names.as_chunks().0 {
            let solve =
                format!("gridfuzz solve {} cases/{input}", arguments.split(' ').next().unwrap());
            assert_eq!(folder.run(&solve, 0).stdout, folder.read(&format!("cases/{output}")));
        }

        let first = format!("cases/{}", names[0]);
        let folder = folder.with(&first, "mine");
        folder.run(&line, 0);
        assert_eq!(
            (folder.read(&first), folder.names_in("cases").len()),
            ("mine".into(), 2 * files + 2)
        );
    }
}

#[test]
fn diff_says_when_a_pasted_answer_differs() {
    let folder = Folder::new()
        .with("wrong.txt", "1\n1\n.\n\n#1 999\n")
        .with("right.txt", "1\n1\n.\n\n#1 1\n");
    let has_note = |file| {
        folder
            .run(&format!("gridfuzz diff minesweeper {file}"), 0)
            .stderr
            .contains("pasted answer differs")
    };
    assert_eq!(["wrong.txt", "right.txt"].map(has_note), [true, false]);
}

#[test]
fn a_program_in_place_of_an_input_gets_the_command_that_tests_it() {
    let message = Folder::new().with("a.py", "print(0)").refused("gridfuzz diff omok a.py");
    assert_has(&message, "run `gridfuzz check omok a.py`");
}
