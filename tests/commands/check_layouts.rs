//! `check grid` on inputs that are more than one grid under its size.

use crate::support::{Folder, UNHURRIED, assert_has, lacks};

/// A folder with the samples, the reference `right.py` and the program `mine.py`.
fn folder(samples: &[&str], right: &str, mine: &str) -> (Folder, String) {
    let mut folder = Folder::new().with("right.py", right).with("mine.py", mine);
    let mut arguments = String::from("grid mine.py --reference right.py");
    for (index, sample) in samples.iter().enumerate() {
        folder = folder.with(&format!("{index}.in"), sample);
        arguments += &format!(" --sample {index}.in");
    }
    (folder, arguments)
}

/// Gives the guess, after a program that reads strictly has passed against one that takes anything.
#[track_caller]
fn passes(samples: &[&str], strict: &str, flags: &str) -> String {
    let echo = "import sys\ntext = sys.stdin.read()\n";
    let (right, mine) =
        (format!("{echo}print(hash(tuple(text.encode())))"), format!("{echo}{strict}\n"));
    let (folder, arguments) =
        folder(samples, &right, &(mine + "print(hash(tuple(text.encode())))"));
    let ran = folder
        .run(&format!("gridfuzz check {arguments} {flags} --cases 120 {UNHURRIED} --json"), 0);
    assert!(ran.json()["basis"]["distinct_inputs"].as_u64() > Some(10), "{}", ran.stdout);
    ran.json()["description"].as_str().unwrap().into()
}

#[test]
fn inputs_are_laid_out_and_spelled_as_the_samples_are() {
    if lacks("python3") {
        return;
    }
    for (samples, pattern, line) in [
        (&["2\n\n2 3\n.#.\n#..\n\n1 2\n##\n"][..], r"\d+\n(\n\d+ \d+\n([.#]+\n)+)+", "\"\""),
        (&["2 3\n07 12 00\n45 03 99\n"], r"\d+ \d+\n(\d\d( \d\d)*\n)+", "00..99"),
        (&["2 3\n0.5 1.0 2.5\n3.1 0.0 9.9\n"], r"\d+ \d+\n(\d\.\d( \d\.\d)*\n)+", "0.0..9.9"),
        (&["3\n041\n502\n377\n"], r"\d+\n(\d+\n)+", "cells packed"),
        (&["2 3\n.#.\n#..\n1 2\n#.\n3 1\n.\n#\n.\n"], r"(\d+ \d+\n([.#]+\n)+)+", "to the end"),
        (&["3 5\n#####\n#   #\n## ##\n"], r"\d+ \d+\n([ #]+\n)+", "U+0020"),
        (
            &["2 3\nred red blue\nblue green red\n"],
            r"\d+ \d+\n(((red|blue|green)[ \n])+)",
            "cells words",
        ),
        (&["4\n5 1 9 3\n2 8 8 6\n", "3\n7 7 2\n4 1 5\n"], r"\d+\n(\d+( \d+)*\n){2}", "rows 2"),
        (&["..#.\n#...\n..##\n\nRRDLU\n"], r"([.#]+\n)+\n[RDLU]+\n", "\"\""),
    ] {
        let strict = format!("import re\nassert re.fullmatch({pattern:?}, text)");
        assert_has(&passes(samples, &strict, "--max-side 8"), line);
    }
}

#[test]
fn lengths_agree_with_what_states_them() {
    if lacks("python3") {
        return;
    }
    let lines = "lines = [line.split() for line in text.splitlines()]\nn = int(lines[0][0])\n";
    for (samples, check) in [
        (
            &["3\n2 10 40\n4 7 7 1 30\n1 9\n"][..],
            "assert len(lines) == n + 1 and all(len(row) == int(row[0]) + 1 for row in lines[1:])",
        ),
        (
            &["4\n7\n3 8\n8 1 0\n2 7 4 4\n"],
            "assert [len(row) for row in lines[1:]] == list(range(1, n + 1))",
        ),
        (
            &["8\n2\n3 4\n2 7\n3\n4 D\n9 L\n12 D\n", "5\n1\n5 2\n2\n1 L\n6 D\n"],
            "k = int(lines[1][0])\nassert len(lines) == 3 + k + int(lines[2 + k][0])",
        ),
        (
            &["2 3 4\n1 2 3\n5 6 7\n2 1 1 2 2\n1 2 3 70\n2 2 2 2 3\n1 1 1 50\n"],
            "assert all(len(query) == 3 + int(query[0]) for query in lines[n + 1:])",
        ),
        (
            &["2 3\n.#.\n#..\n4 2\n7 1\n5 5\n3 9\n2 8\n"],
            "assert len(lines) == n + 2 + int(lines[n + 1][0])",
        ),
    ] {
        passes(samples, &format!("{lines}{check}"), "--max-side 9");
    }
}

#[test]
fn a_grid_without_a_size_line_changes_its_size() {
    if lacks("python3") {
        return;
    }
    let counting =
        |part| format!("import sys\nprint(sum(row{part}.count('#') for row in sys.stdin))");
    let (first, second) = ("..#..\n#...#\n.##..\n....#\n", "#.#\n...\n");
    for samples in [&[first][..], &[first, second]] {
        let (folder, arguments) = folder(samples, &counting(""), &counting("[:5]"));
        let input = folder
            .find_failure(&format!("{arguments} --max-side 12"))
            .failure("wrong-answer", "input");
        assert!(input.lines().all(|row| row.len() == 6), "{input}");
    }
}

#[test]
fn numbered_answers_below_a_sample_are_skipped() {
    if lacks("python3") {
        return;
    }
    let right = "for case in range(1, int(input()) + 1):\n    \
        print(f'#{case}', sum(input().count('1') for _ in range(int(input()))))";
    for sample in [
        "2\n2\n1 0\n1 1\n3\n0 0 1\n0 1 0\n0 0 0\n#1 3\n#2 2\n",
        "1\n3\n0 1 1\n0 1 0\n1 0 0\n#1 4\n",
    ] {
        let (folder, arguments) = folder(&[sample], right, right);
        let ran = folder.run(&format!("gridfuzz check {arguments} --cases 40 {UNHURRIED}"), 0);
        assert_has(&ran.stderr, "skipped the rest");
    }
}

#[test]
fn a_start_ranges_over_the_grid_and_one_cell_is_tried() {
    if lacks("python3") {
        return;
    }
    let start = "input()\nrow, column, direction = map(int, input().split())\n";
    let first = "3 4\n1 1 0\n0 0 1 0\n0 0 0 1\n1 0 0 0\n";
    let second = format!("6 5\n4 2 0\n{}", "0 1 0 0 1\n0 0 0 1 0\n".repeat(3));
    let (right, wrong) =
        (format!("{start}print(row, column)"), format!("{start}print(row, min(column, 5))"));
    let (place, arguments) = folder(&[first, &second], &right, &wrong);
    place.find_failure(&format!("{arguments} --max-side 12"));

    let size = "rows, columns = map(int, input().split())\n";
    let (right, wrong) =
        (format!("{size}print(rows * columns)"), format!("{size}print(max(rows * columns, 2))"));
    let (place, arguments) = folder(&["2 3\n.#.\n#..\n"], &right, &wrong);
    let ran = place.find_failure(&format!("{arguments} --max-side 12"));
    assert!(ran.failure("wrong-answer", "input").starts_with("1 1\n"));
}

#[test]
fn what_keeps_an_input_from_being_smaller_is_named() {
    if lacks("python3") {
        return;
    }
    let sample = "4 5\n.C..#\n#.C..\n..#.C\n.....\n1 1 4\n";
    let (place, arguments) = folder(&[sample], "print(input())", "print(input()[::-1])");
    let line = "gridfuzz gen grid --sample 0.in --out made --cases 1 --min-side 1 --max-side 9";
    assert_has(&place.run(line, 0).stderr, "despite --min-side: the limits of `A` leave it no");
    let ran = place.run(&format!("{line} --rule 'point A B from 1' --rule 'number C 0..9'"), 0);
    assert!(!ran.stderr.contains("despite"), "{}", ran.stderr);

    let remarks = place.find_failure(&arguments).json()["failures"][0]["remarks"].to_string();
    assert_has(&remarks, "Shrinking kept what every sample has");
    assert_has(&remarks, "`C`");
}

#[test]
fn a_finding_that_needs_a_broken_path_says_so_first_and_gives_the_rule() {
    if lacks("python3") {
        return;
    }
    let walk = |missing: &str| {
        format!(
            "rows, columns = map(int, input().split())\nmaze = [input() for _ in range(rows)]\n\
             steps = {{(0, 0): 1}}\nqueue = [(0, 0)]\nfor row, column in queue:\n    \
             for near in [(row + 1, column), (row - 1, column), (row, column + 1), (row, column - 1)]:\n        \
             if 0 <= near[0] < rows and 0 <= near[1] < columns and near not in steps and maze[near[0]][near[1]] == '1':\n            \
             steps[near] = steps[row, column] + 1\n            queue.append(near)\n\
             print(steps.get((rows - 1, columns - 1), {missing}))"
        )
    };
    let samples = [
        "4 5\n10111\n10101\n10101\n11101\n",
        "3 6\n110110\n011100\n000111\n",
        "2 7\n1011101\n1110111\n",
    ];
    let (folder, arguments) = folder(&samples, &walk("0"), &walk("-1"));
    let line = format!("gridfuzz check {arguments} --max-side 9 --cases 200 {UNHURRIED}");
    let report = folder.run(&line, 1).stdout;
    assert_has(&report, "It fails only on inputs unlike every sample");
    let command = report
        .lines()
        .skip_while(|line| !line.contains("check again without them"))
        .nth(1)
        .unwrap();
    assert_has(command, "--rule 'path top-left bottom-right avoiding 0'");
    folder.run(command, 0);
}

#[test]
fn the_guess_does_not_depend_on_the_speed_of_the_reference() {
    if lacks("python3") {
        return;
    }
    let guess = |pause: &str| {
        let right = format!(
            "import sys, time\ncells = sys.stdin.read().split()[1:]\n{pause}\nprint(cells.index('9'), cells.count('1'))"
        );
        let (folder, arguments) = folder(
            &["3\n0 1 0\n2 9 0\n1 0 3\n", "4\n1 0 0 2\n0 0 3 0\n0 0 9 1\n2 2 0 0\n"],
            &right,
            &right,
        );
        let line = format!("gridfuzz check {arguments} --max-side 6 --input 0.in --json");
        folder.run(&line, 0).json()["description"].as_str().unwrap().to_owned()
    };
    let quick = guess("");
    assert_has(&quick, "count 9 1 ");
    assert_eq!(guess("time.sleep(0.05)"), quick);
}

#[test]
fn a_validator_widens_values_cases_and_sizes() {
    if lacks("python3") {
        return;
    }
    let read = "import sys\nnumbers = iter(map(int, sys.stdin.read().split()))\ncases = next(numbers)\ngrids = []\n\
        for _ in range(cases):\n    side = next(numbers)\n    grids.append([next(numbers) for _ in range(side * side)])\n";
    let validator = format!(
        "{read}assert 1 <= cases <= 50 and next(numbers, None) is None\n\
         assert all(1 <= len(grid) <= 144 and 0 <= min(grid) and max(grid) <= 10**6 for grid in grids)"
    );
    let right = format!("{read}print(*map(sum, grids))");
    let sample = "2\n2\n1 8\n0 3\n3\n5 2 2\n7 0 1\n4 4 6\n";
    let with = |mine: &str| {
        let (folder, arguments) = folder(&[sample], &right, &format!("{read}{mine}"));
        (folder.with("validator.py", &validator), format!("{arguments} --validator validator.py"))
    };
    for wrong in ["print(*(sum(grid) % 65536 for grid in grids))", "print(*map(sum, grids[:20]))"] {
        let (folder, arguments) = with(wrong);
        assert_eq!(folder.find_failure(&arguments).kinds(), ["wrong-answer"]);
    }
    let (folder, arguments) = with("print(*map(sum, grids))");
    let ran = folder.run(&format!("gridfuzz check {arguments} --cases 300 {UNHURRIED} --json"), 0);
    assert_eq!(
        ran.json()["basis"]["tried"],
        serde_json::json!(["cases 1 to 50", "side 1 to 12", "cells 0 to 1000000"])
    );
}

#[test]
fn a_validator_with_a_rule_of_its_own_still_gets_other_sizes() {
    if lacks("python3") {
        return;
    }
    let read = "rows, columns = map(int, input().split())\ngrid = [list(map(int, input().split())) for _ in range(rows)]\n";
    let validator = format!(
        "{read}assert 4 <= rows <= 20 and 4 <= columns <= 20 and all(len(row) == columns for row in grid)\n\
         vents = [(r, c) for r in range(rows) for c in range(columns) if grid[r][c] < 0]\n\
         assert len(vents) == 2 and vents[0][1] == 0 and vents[1] == (vents[0][0] + 1, 0)\n\
         assert all(-1 <= cell <= 99 for row in grid for cell in row)"
    );
    let sample = "4 5\n0 0 7 0 12\n-1 0 30 0 0\n-1 5 0 0 8\n0 0 0 41 0\n";
    let sum = |part| format!("{read}print(sum(sum(row{part}) for row in grid))");
    let (folder, arguments) = folder(&[sample], &sum(""), &sum("[:5]"));
    let ran = folder
        .with("validator.py", validator)
        .find_failure(&format!("{arguments} --validator validator.py"));
    let input = ran.failure("wrong-answer", "input");
    assert!(input.starts_with("4 6\n") && input.lines().count() == 5, "{input}");
}

#[test]
fn a_stated_size_is_tried_once_although_the_reference_is_slow_there() {
    if lacks("python3") {
        return;
    }
    let size = "rows, columns = map(int, input().split())\n";
    let right = format!(
        "import time\n{size}time.sleep(0.6 * (rows * columns > 400))\nprint(rows, columns)"
    );
    let (folder, arguments) =
        folder(&["2 3\n.#.\n#..\n"], &right, &format!("{size}print(min(rows, 299), columns)"));
    let ran = folder.run(
        &format!("gridfuzz check {arguments} --max-side 300 --time 2 --shrink-time 1 --json"),
        1,
    );
    assert_has(&ran.stderr, "the reference is slow on");
    assert!(ran.failure("wrong-answer", "input").starts_with("300 "));

    // What `gen` writes must not depend on that.
    let line = "gridfuzz gen grid --sample 0.in --max-side 300 --cases 6 --shape largest";
    folder.run(
        &format!(
            "{line} --reference right.py --out slow && {line} --reference mine.py --out quick"
        ),
        0,
    );
    for name in folder.names_in("slow").iter().filter(|name| name.ends_with(".in")) {
        assert_eq!(folder.read(&format!("slow/{name}")), folder.read(&format!("quick/{name}")));
    }
}

#[test]
fn a_slow_validator_is_asked_nothing_far_beyond_a_limit_that_it_has_shown() {
    if lacks("python3") {
        return;
    }
    let read =
        "side = int(input())\ngrid = [list(map(int, input().split())) for _ in range(side)]\n";
    let validator = format!(
        "{read}import time\ntime.sleep(600 * (side > 60))\nassert 1 <= side <= 12\n\
         assert all(0 <= grid[r][c] == grid[c][r] <= 99 for r in range(side) for c in range(side))"
    );
    let right = format!("{read}print(sum(map(sum, grid)))");
    let (folder, arguments) =
        folder(&["4\n0 5 30 2\n5 0 8 1\n30 8 0 9\n2 1 9 0\n"], &right, &right);
    let line =
        format!("gridfuzz check {arguments} --validator validator.py --cases 100 {UNHURRIED}");
    assert_has(&folder.with("validator.py", validator).run(&line, 0).stdout, "side 1 to 12");
}

#[test]
fn a_bare_grid_is_shown_as_it_was_meant() {
    let folder = Folder::new()
        .with("letters.txt", "a b\nc d\n")
        .with("column.txt", "10\n25\n")
        .with("ragged.txt", "7\n25\n");
    assert_has(&folder.run("gridfuzz show grid letters.txt", 0).stdout, "grid: 2x2");
    assert_has(&folder.run("gridfuzz show grid ragged.txt", 0).stdout, "grid: 2x1");
    assert_has(
        &folder.run("gridfuzz show grid column.txt", 0).stderr,
        "each digit is drawn as a cell",
    );
}

#[test]
fn the_cases_of_an_input_keep_within_a_total() {
    let folder = Folder::new()
        .with("a.format", "cases counted 1..20\ninput side / grid\ncells packed . #\nsize 1..9");
    folder.run("gridfuzz gen grid --format a.format --rule 'total cells 100' --cases 100 --per-file 20 --out made", 0);
    let inputs = Vec::from_iter(
        folder.names_in("made").iter().map(|name| folder.read(&format!("made/{name}"))),
    );
    assert!(inputs.iter().all(|input| input.matches(['.', '#']).count() <= 100));
    assert!(inputs.iter().any(|input| !input.starts_with("1\n")));
}

#[test]
fn listed_cells_come_in_any_order_where_a_sample_has_them_so() {
    if lacks("python3") {
        return;
    }
    let cells = "import sys\ncells = [[*map(int, line.split())] for line in sys.stdin][1:]\n";
    let (right, mine) = (format!("{cells}print(sorted(cells))"), format!("{cells}print(cells)"));
    let (folder, arguments) = folder(&["6 7 3\n5 3\n2 2\n1 4\n"], &right, &mine);
    let ran = folder.find_failure(&arguments);
    assert_has(ran.json()["description"].as_str().unwrap(), "from 1 in any order");
    assert_eq!(ran.failure("wrong-answer", "input").lines().count(), 3);
    folder.run(&ran.failure("wrong-answer", "replay"), 1);
    // A user's own input keeps its order, whichever of the two we would write.
    let folder = folder.with("up.in", "2 2 2\n1 1\n2 2\n").with("down.in", "2,2,2\n2,2\n1,1\n");
    folder.run(&format!("gridfuzz check {arguments} --input up.in"), 0);
    folder.run(&format!("gridfuzz check {arguments} --input down.in"), 1);
}

#[test]
fn the_stated_size_comes_with_the_greatest_number_and_more_walls_than_the_sample_has() {
    if lacks("python3") {
        return;
    }
    let first = "import sys, time\nrows, columns, cost = map(int, input().split())\n\
                 walls = sys.stdin.read().count('-1')\n";
    let right = format!("{first}time.sleep(0.6 * (rows * columns > 400))\nprint(rows * cost)");
    let mine = format!("{first}print(rows * cost - (rows * cost == 300 * 10**9 and walls > 999))");
    let (folder, arguments) = folder(&["3 4 7\n0 -1 0 20\n3 0 -1 0\n-1 -1 0 -1\n"], &right, &mine);
    let rules = "--rule 'number A 1..10^9' --rule 'cells spaced -1..10^9' --rule 'wall -1'";
    let flags = format!("--max-side 300 {rules} --shrink-time 0.001 --json");
    let ran = folder.run(&format!("gridfuzz check {arguments} {flags}"), 1);
    assert_eq!(ran.failure("wrong-answer", "expected").trim(), "300000000000");
}

#[test]
fn a_refused_rule_shows_the_names_of_the_guess() {
    if lacks("python3") {
        return;
    }
    let echo = "print(open(0).read())";
    let (folder, arguments) = folder(&["2 3 7\n.#.\n#..\n"], echo, echo);
    let refusal = folder.refused(&format!("gridfuzz check {arguments} --rule 'number D 0..9'"));
    assert_has(&refusal, "input rows columns A / grid");
}

#[test]
fn rules_whose_layout_cannot_read_the_sample_are_refused() {
    let folder = Folder::new().with("a.in", "1\n2 3\n0 0 0\n1 0 1\n");
    let line = "gridfuzz gen grid --sample a.in --cases 1 --rule 'input K / rows columns / grid' --rule 'number K 0..30'";
    assert_has(&folder.run(&format!("{line} --out a"), 2).stderr, "a.in cannot be read: line 2");
    folder.run(&format!("{line} --rule 'cases one' --out b"), 0);
    let folder = folder.with("b.in", "1\n2 2\n..\n.#\n2\n1 2\n#.\n");
    folder.run("gridfuzz gen grid --sample b.in --rule 'cases exactly 10' --cases 10 --per-file 10 --out c", 0);
}
