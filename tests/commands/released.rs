//! The released flags, exit statuses, JSON fields and saved files. More may be added, and none may go.

use serde_json::Value;

use crate::support::{Folder, assert_has, lacks, project, project_text};

const RUN: &str = "--seed 1 --shape noise --cases 30 --time 600 --jobs 2 --out found --json";
const COUNT_WALLS: &str = "print(open(0).read().count('#'))";
const COUNT_WALLS_WRONGLY: &str = "print(open(0).read().replace('##', '#').count('#'))";

#[track_caller]
fn assert_fields(value: &Value, fields: &str, has_type: fn(&Value) -> bool) {
    for field in fields.split(' ') {
        assert!(value.get(field).is_some_and(has_type), "{field} in {value:#}");
    }
}

fn is_number_or_null(value: &Value) -> bool {
    value.is_number() || value.is_null()
}

fn is_string_or_null(value: &Value) -> bool {
    value.is_string() || value.is_null()
}

#[track_caller]
fn assert_run_with_failure(run: &Value) {
    assert_fields(run, "problem", Value::is_string);
    assert_fields(run, "seed cases", Value::is_u64);
    assert_fields(run, "shapes classes", Value::is_object);
    let failure = &run["failures"][0];
    assert_eq!(failure["kind"], "wrong-answer");
    assert_fields(failure, "input expected actual shape saved replay", Value::is_string);
    assert_fields(failure, "size evidence", Value::is_string);
    assert_fields(failure, "shrunk_from", is_string_or_null);
    assert_fields(failure, "classes remarks", Value::is_array);
    assert_fields(failure, "broken_regularities other_broken_regularities", Value::is_array);
    assert_fields(failure, "case", Value::is_u64);
    assert_fields(failure, "shrinking_cut_short", Value::is_boolean);
}

/// A folder with a copy of one folder of `tests/released_files`.
fn with_stored(name: &str) -> Folder {
    let mut folder = Folder::new();
    for file in project("tests/released_files").join(name).read_dir().unwrap() {
        let file = file.unwrap();
        let content = std::fs::read(file.path()).unwrap();
        folder = folder.with(file.file_name().to_str().unwrap(), content);
    }
    folder
}

#[test]
fn every_command_keeps_its_flags() {
    let problem = "judge min-side max-side sample reference format save-format checker";
    let programs = "language time-limit memory-limit stack-limit output-limit";
    let run = "seed shape cases time jobs out json";
    let tools = "checker-style tolerance ignore-case validator generator tests problem";
    let problem = format!("{problem} {tools}");
    for (command, flags) in [
        ("check", format!("input cold shrink-time {run} {problem} {programs}")),
        ("diff", format!("with-mistake exhaustive {run}")),
        ("bench", format!("worst solver seed time out svg json {problem} {programs}")),
        ("solve", "solver judge with-mistake".into()),
        ("show", "case judge format sample svg".into()),
        ("gen", format!("out cases per-file seed shape {problem}")),
        ("list", "json".into()),
    ] {
        let help = Folder::new().run(&format!("gridfuzz {command} -h"), 0).stdout;
        let listed = Vec::from_iter(help.lines().filter_map(|line| line.split_whitespace().next()));
        for flag in flags.split(' ') {
            assert!(listed.contains(&&*format!("--{flag}")), "{command} has no --{flag}");
        }
    }
    // The values are checked before `--help` is heeded.
    for language in "java c c++ python pypy rust javascript kotlin go".split(' ') {
        Folder::new().run(&format!("gridfuzz check omok --language {language} --help"), 0);
    }
    for style in ["testlib", "oj", "kattis", "cms"] {
        Folder::new().run(&format!("gridfuzz check grid --checker-style {style} --help"), 0);
    }
}

#[test]
fn the_exit_status_tells_a_pass_from_a_finding_and_from_an_error() {
    let folder = Folder::new().with("board.in", "1\n1\n*\n").with("bad.in", "1\n2\n*\n");
    for (line, status) in [
        ("diff minesweeper board.in", 0),
        ("diff minesweeper board.in --with-mistake at-least-one-click", 1),
        ("diff minesweeper bad.in", 2),
        ("check minesweeper --input board.in -- echo '#1 0'", 0),
        ("check minesweeper --input board.in -- echo '#1 1'", 1),
        ("check minesweeper missing.cpp", 2),
        ("solve minesweeper - < board.in", 0),
        ("solve minesweeper bad.in", 2),
        ("show minesweeper bad.in", 2),
        ("bench omok --solver missing", 2),
        ("gen omok", 2),
        ("list --no-such-flag", 2),
    ] {
        folder.run(&format!("gridfuzz {line}"), status);
    }
}

#[test]
fn an_error_is_still_one_json_value() {
    for job in ["check omok missing.cpp", "diff omok missing.in", "bench omok --solver missing"] {
        let result = Folder::new().run(&format!("gridfuzz {job} --json"), 2).json();
        assert_fields(&result, "error", Value::is_string);
    }
}

#[test]
fn diff_keeps_its_flags_and_fields() {
    let line = format!("gridfuzz diff minesweeper --with-mistake four-way-flood {RUN}");
    let run = Folder::new().run(&line, 1).json();
    assert_run_with_failure(&run);
    assert_fields(&run, "solvers untested", Value::is_array);
    let both = Folder::new().run("gridfuzz diff --seed 1 --cases 1 --json", 0).json();
    assert_eq!([&both[0]["problem"], &both[1]["problem"]], ["minesweeper", "omok"]);
}

#[test]
fn check_keeps_its_flags_and_fields() {
    let limits = "--cold --shrink-time 600 --time-limit 90 --memory-limit 99 --stack-limit 4 --output-limit 2";
    let right = "gridfuzz solve minesweeper";
    let line = format!("gridfuzz check minesweeper {RUN} --max-side 9 {limits} -- {right}");
    let run = Folder::new().run(&format!("{line} --with-mistake four-way-flood"), 1).json();
    assert_run_with_failure(&run);
    assert_fields(&run, "likely_causes notes not_tried", Value::is_array);
    assert_fields(&run, "warm", Value::is_boolean);
    assert_fields(&run, "passing_timeouts", Value::is_u64);

    let pass = Folder::new().run(&line, 0).json();
    let basis = &pass["basis"];
    assert_fields(basis, "inputs sanitized_inputs climbed_inputs left_out", Value::is_u64);
    assert_fields(basis, "stored_inputs answers smallest largest", Value::is_object);
    assert_fields(basis, "left_out_for comparison", is_string_or_null);
    assert_fields(&basis["largest"], "cells", Value::is_u64);
    assert_fields(&basis["largest"], "size", Value::is_string);
    assert_fields(&basis["answers"], "counted distinct commonest_times", Value::is_u64);
    assert_fields(&basis["answers"], "commonest", Value::is_string);
    let usage = &pass["usage"];
    assert_fields(usage, "slowest_input", Value::is_string);
    assert_fields(usage, "seconds", Value::is_f64);
    assert_fields(usage, "peak_megabytes", is_number_or_null);
    assert_eq!([&usage["time_limit"], &usage["memory_limit"]], [90.0, 99.0]);
}

#[test]
fn check_and_bench_keep_their_fields_for_several_programs_on_a_grid() {
    if lacks("python3") {
        return;
    }
    let folder = with_stored("findings")
        .with("right.py", COUNT_WALLS)
        .with("wrong.py", COUNT_WALLS_WRONGLY)
        .with("broken.py", "def");
    let problem = "--reference right.py --format grid-cae206c8.format --seed 1 --json";
    let line = format!("gridfuzz check grid wrong.py broken.py --cases 30 {problem}");
    let runs = folder.run(&line, 1).json();
    assert_run_with_failure(&runs[0]);
    assert_fields(&runs[0], "program", Value::is_string);
    assert_fields(&runs[1], "program error", Value::is_string);
    let line = "gridfuzz check grid right.py --reference right.py --max-side 3 --cases 1 --json";
    let guessed = folder.run(&format!("{line} --sample grid-wrong-answer-25a4a365.in"), 0).json();
    assert_fields(&guessed, "description", Value::is_string);
    assert_eq!(guessed["validated"], false);

    let line = format!("gridfuzz bench grid right.py --worst --time 0.2 --out slow {problem}");
    let bench = folder.run(&line, 0).json();
    assert_fields(&bench, "problem", Value::is_string);
    assert_fields(&bench, "seed", Value::is_u64);
    assert_fields(&bench, "notes", Value::is_array);
    let workload = &bench["workloads"][0];
    assert_fields(workload, "name", Value::is_string);
    assert_fields(&workload["results"][0], "name", Value::is_string);
    assert_fields(&workload["results"][0], "seconds ratio low high", Value::is_f64);
    let program = &bench["programs"][0];
    assert_fields(program, "name", Value::is_string);
    assert_fields(program, "wrong error", Value::is_null);
    let measures = "start_up_seconds solving_seconds peak_megabytes growth";
    assert_fields(program, measures, is_number_or_null);
    let worst = &bench["worst"][0];
    assert_fields(worst, "name saved size", Value::is_string);
    assert_fields(worst, "seconds", Value::is_f64);
    assert_fields(worst, "times_typical", is_number_or_null);
    assert_fields(worst, "failure", Value::is_null);
}

#[test]
fn the_other_commands_keep_their_flags() {
    let folder = Folder::new();
    folder.run("gridfuzz gen minesweeper --out a --seed 1 --shape tiny --cases 2 --per-file 2", 0);
    let name = "minesweeper-1-0001-tiny";
    assert_eq!(folder.names_in("a"), [format!("{name}.in"), format!("{name}.out")]);
    folder.run(&format!("gridfuzz show minesweeper a/{name}.in --case 2 --svg b.svg"), 0);
    assert_has(&folder.run("gridfuzz --version", 0).stdout, "gridfuzz ");
}

/// Users pass these names to `--solver`, `--shape`, `--with-mistake` and `--judge`.
#[test]
fn list_keeps_its_fields_and_names() {
    let list = Folder::new().run("gridfuzz list --json", 0).json();
    let released: Value =
        serde_json::from_str(&project_text("tests/released_files/list.json")).unwrap();
    for (problem, fields) in released.as_object().unwrap() {
        for (field, names) in fields.as_object().unwrap() {
            let listed = list[problem][field].as_array().unwrap();
            for name in names.as_array().unwrap() {
                assert!(listed.contains(name), "{problem}'s {field} lack {name}");
            }
        }
    }
}

#[test]
fn a_saved_finding_of_format_1_keeps_its_name_and_replays() {
    let name = "minesweeper-wrong-answer-3afa505f";
    let input = "1\n3\n.*.\n*..\n...\n";
    let folder = Folder::new().with("old.in", input);
    assert_eq!(folder.run("gridfuzz solve minesweeper --solver dfs old.in", 0).stdout, "#1 4\n");
    folder.run("gridfuzz diff minesweeper old.in", 0);
    folder.run("gridfuzz check minesweeper --input old.in -- echo '#1 5'", 1);
    let saved = |extension| folder.read(&format!("gridfuzz-findings/{name}.{extension}"));
    assert_eq!((&*saved("in"), &*saved("out")), (input, "#1 4\n"));
}

#[test]
fn stored_findings_replay() {
    let folder = with_stored("findings");
    for (problem, name, mistake) in [
        ("minesweeper", "minesweeper-wrong-answer-3afa505f", "four-way-flood"),
        ("minesweeper --judge kickstart", "minesweeper-wrong-answer-3afa505f-2", "four-way-flood"),
        ("omok", "omok-wrong-answer-b3586ef7", "overline-wins"),
    ] {
        let replay = format!("gridfuzz check {problem} --input {name}.in --json --");
        folder.run(&format!("{replay} cat {name}.out"), 0);
        let wrong = format!("gridfuzz solve {problem} --with-mistake {mistake}");
        let found = folder.run(&format!("{replay} {wrong}"), 1);
        assert_eq!(found.failure("wrong-answer", "input"), folder.read(&format!("{name}.in")));
    }
    folder.run("gridfuzz diff omok omok-wrong-answer-b3586ef7.in --with-mistake overline-wins", 1);
}

#[test]
fn a_stored_finding_replays_with_the_guess_that_was_saved_beside_it() {
    if lacks("python3") {
        return;
    }
    let folder =
        with_stored("findings").with("right.py", COUNT_WALLS).with("wrong.py", COUNT_WALLS_WRONGLY);
    let name = "grid-wrong-answer-25a4a365";
    let flags = format!("--reference right.py --format grid-cae206c8.format --input {name}.in");
    folder.run(&format!("gridfuzz check grid wrong.py {flags}"), 1);
    for file in [format!("{name}.in"), format!("{name}.out")] {
        assert_eq!(folder.read(&format!("gridfuzz-findings/{file}")), folder.read(&file));
    }
}

#[test]
fn stored_descriptions_read_their_inputs_whole() {
    if lacks("python3") {
        return;
    }
    // The reference prints the input that it was given, and the program prints the stored one.
    let folder = with_stored("descriptions").with("echo.py", "print(open(0).read())");
    for (name, cases) in
        [("corners", 1), ("heights", 2), ("letters", 1), ("maze", 2), ("stones", 1), ("tiles", 2)]
    {
        let flags = format!("--format {name}.format --input {name}.in --reference echo.py --json");
        let run = folder.run(&format!("gridfuzz check grid {flags} -- cat {name}.in"), 0).json();
        assert_eq!(run["cases"], cases, "{name}");
    }
}

/// An input as its lines, each split at its spaces.
type Lines<'a> = [Vec<&'a str>];

/// Generates inputs from a stored description, and asserts that each keeps that file's rules.
#[track_caller]
fn assert_generated(name: &str, keeps_the_rules: fn(&Lines) -> bool) {
    let folder = with_stored("descriptions");
    folder.run(&format!("gridfuzz gen grid --format {name}.format --out a --seed 1 --cases 60"), 0);
    let files = folder.names_in("a");
    assert!(files.len() >= 30, "{name}: {files:?}");
    for file in files {
        let text = folder.read(&format!("a/{file}"));
        let lines = Vec::from_iter(text.lines().map(|line| line.split(' ').collect()));
        assert!(keeps_the_rules(&lines), "{name}.format does not allow:\n{text}");
    }
}

fn numbers(words: &[&str]) -> Vec<i64> {
    words.iter().map(|word| word.parse().unwrap()).collect()
}

/// Whether a walk in four directions joins two places in the text of a grid.
fn is_joined(grid: &Lines, from: usize, to: usize, wall: u8) -> bool {
    // The line ends stop a walk from leaving by the side.
    let mut cells = grid.concat().join("\n").into_bytes();
    let stride = grid[0][0].len() + 1;
    let mut waiting = vec![from];
    while let Some(at) = waiting.pop() {
        if cells.get(at).is_some_and(|&cell| cell != wall && cell != b'\n') {
            cells[at] = b'\n';
            waiting.extend([at + 1, at + stride, at.wrapping_sub(1), at.wrapping_sub(stride)]);
        }
    }
    cells[to] == b'\n'
}

#[test]
fn counts_borders_corners_and_paths_keep_their_meaning() {
    assert_generated("maze", |lines| {
        let [rows, columns, k] = numbers(&lines[1])[..] else { return false };
        let grid = &lines[2..];
        let text = grid.concat().join("\n");
        let wall = "#".repeat(columns as usize);
        lines[0] == ["1"]
            && [rows, columns].iter().all(|side| (4..=6).contains(side))
            && grid.len() as i64 == rows
            && (1..=rows).contains(&k)
            && [text.matches('S').count(), text.matches('E').count()] == [1, 1]
            && (text.starts_with(&wall) && text.ends_with(&wall))
            && text.lines().all(|row| row.starts_with('#') && row.ends_with('#'))
            && is_joined(grid, text.find('S').unwrap(), text.find('E').unwrap(), b'#')
    });
    assert_generated("corners", |grid| {
        let cells = grid.concat().concat().into_bytes();
        cells.len() == 16
            && [cells[0], cells[3], cells[12], cells[15]] == *b"0110"
            && is_joined(grid, 0, 18, b'1')
    });
}

#[test]
fn numbers_points_and_listed_cells_keep_their_meaning() {
    assert_generated("heights", |lines| {
        let [size, grid @ .., point, extras, last] = lines else { return false };
        let [columns, rows] = numbers(size)[..] else { return false };
        let [row, column] = numbers(point)[..] else { return false };
        let [a, b] = numbers(extras)[..] else { return false };
        let cells = numbers(&grid.concat());
        let peaks = cells.iter().filter(|&&cell| cell == 100).count();
        ((2..=4).contains(&rows) && (3..=5).contains(&columns))
            && (grid.len() as i64 == rows && cells.len() as i64 == rows * columns)
            && cells.iter().all(|cell| matches!(cell, -5..=9 | 100))
            && (1..=2).contains(&peaks)
            && grid[row as usize - 1][column as usize - 1] == "100"
            && ((0..=rows.min(columns)).contains(&a) && (a..=rows * columns).contains(&b))
            && *last == ["0", "0"]
    });
    assert_generated("stones", |lines| {
        let [header, stones @ .., extras] = lines else { return false };
        let [rows, columns, listed] = numbers(header)[..] else { return false };
        let [y, x, n] = numbers(extras)[..] else { return false };
        let is_inside = |row, column| (0..rows).contains(&row) && (0..columns).contains(&column);
        (listed >= 2 && stones.len() as i64 == listed)
            && stones.iter().map(|stone| numbers(stone)).all(|stone| is_inside(stone[1], stone[0]))
            && is_inside(y, x)
            && (0..columns.min(4)).contains(&n)
    });
}

#[test]
fn distinct_values_and_numbered_cases_keep_their_meaning() {
    assert_generated("letters", |lines| {
        let [rows, columns] = numbers(&lines[0])[..] else { return false };
        let letters = std::collections::BTreeSet::from_iter(lines[1..].concat());
        (rows == columns && (2..=4).contains(&rows))
            && letters.len() as i64 == rows * columns
            && letters.iter().all(|&letter| ("a"..="z").contains(&letter))
    });
    assert_generated("tiles", |mut lines| {
        for case in ["1", "2"] {
            let side = numbers(&lines[1])[0];
            let (grid, rest) = lines[2..].split_at(side as usize);
            let mut tiles = numbers(&grid.concat());
            tiles.sort_unstable();
            if lines[0] != [case] || tiles != Vec::from_iter(1..=side * side) {
                return false;
            }
            lines = rest;
        }
        lines.is_empty()
    });
}
