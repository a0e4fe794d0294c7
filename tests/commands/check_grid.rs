//! `check grid`, on problems that a model wrote without seeing the shapes or the inference.
//! `GRIDFUZZ_SEEDS` sets the number of seeds, and gives each program the default budget.

use std::fs;
use std::time::Instant;

use crate::support::{Folder, UNHURRIED, assert_has, counting, lacks, project};

/// The name, the size flags, and the cells of the smallest failing input that its author found.
const PROBLEMS: [(&str, &str, usize); 12] = [
    ("benches", "--min-side 1 --max-side 50", 2),
    ("courier", "--min-side 1 --max-side 50", 4),
    ("fences", "--min-side 1 --max-side 50", 3),
    ("frost", "--max-side 50", 4),
    ("quilt", "", 64),
    ("stalls", "--max-side 20", 4),
    ("basins", "--min-side 1 --max-side 50", 9),
    ("marsh", "", 99),
    ("puck", "", 6),
    ("cellar", "", 16),
    ("ponds", "--min-side 1 --max-side 50", 1000),
    ("barn", "--min-side 1 --max-side 50", 196),
];

fn arguments(name: &str, role: &str) -> String {
    let folder = project("tests/grid_problems").join(name);
    let files = Vec::from_iter(fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()));
    let file = |stem: &str| {
        files
            .iter()
            .find(|file| file.file_stem().unwrap() == stem)
            .map(|file| format!("'{}'", file.display()))
    };
    let flags = ["reference", "sample", "format", "checker"]
        .map(|flag| file(flag).map(|file| format!("--{flag} {file}")).unwrap_or_default());
    format!("grid {} {}", file(role).unwrap(), flags.join(" "))
}

fn try_out(problems: &[(&str, &str, usize)]) {
    if ["cc", "c++", "python3", "javac"].into_iter().any(lacks) {
        return;
    }
    let seeds = std::env::var("GRIDFUZZ_SEEDS").ok().map(|seeds| seeds.parse().unwrap());
    for (name, flags, smallest) in problems {
        let folder = Folder::new();
        let mut sizes = Vec::new();
        let mut seconds = 0f64;
        for seed in 1..=seeds.unwrap_or(1) {
            let budget = if seeds.is_some() { "" } else { "--cases 100 --time-limit 600" };
            let started = Instant::now();
            let wrong = format!("{} {flags} --seed {seed}", arguments(name, "wrong"));
            let ran = match seeds {
                Some(_) => folder.run(&format!("gridfuzz check {wrong} --json"), 1),
                None => folder.find_failure(&wrong),
            };
            seconds = seconds.max(started.elapsed().as_secs_f64());
            let size = ran.failure(&ran.kinds()[0], "size");
            let sides =
                size.split(',').next().unwrap().split('x').map(|side| side.parse().unwrap_or(1));
            assert!(sides.product::<usize>() <= 3 * smallest, "{name}: {size}");
            sizes.push(size);
            let right = format!("{} {flags} --seed {seed}", arguments(name, "right"));
            folder.run(&format!("gridfuzz check {right} {budget}"), 0);
        }
        println!("| {name} | {seconds:.1} s | {} |", sizes.join("; "));
    }
}

#[test]
fn problems_work_from_a_sample_or_a_description() {
    try_out(&[PROBLEMS[0], PROBLEMS[1], PROBLEMS[4], PROBLEMS[8], PROBLEMS[9]]);
}

#[test]
#[ignore = "a measurement that takes minutes"]
fn all_twelve_problems_work() {
    try_out(&PROBLEMS);
}

#[test]
fn a_guess_is_printed_saved_replayed_and_passed_back() {
    if lacks("python3") {
        return;
    }
    let folder = Folder::new()
        .with("sample.txt", "2 3\nA#.\n.#.\n")
        .with("right.py", counting("assert cells.count('A') == 1"))
        .with("wrong.py", counting("cells = cells.replace('##', '#')"));
    let line =
        "gridfuzz check grid wrong.py --reference right.py --cases 50 --seed 1 --shrink-time 600";
    let text = folder
        .run(&format!("{line} --sample sample.txt --max-side 9 --save-format a.format"), 1)
        .stdout;
    for part in [
        "    input rows columns / grid  // one case",
        "`expected` is from the reference right.py",
        "`A` occurs exactly once",
        "The input fits the guessed format.",
    ] {
        assert_has(&text, part);
    }
    folder.run(text.lines().find_map(|line| line.strip_prefix("Replay: ")).unwrap(), 1);
    let ran = folder.run(&format!("{line} --format a.format --min-side 1 --json"), 1);
    assert_eq!(
        ran.failure("wrong-answer", "input").split_whitespace().skip(2).collect::<String>().len(),
        3
    );

    folder.run("gridfuzz gen grid --format a.format --reference right.py --out cases --cases 3", 0);
    assert_eq!(folder.names_in("cases").len(), 6);
    assert_has(
        &folder.run("gridfuzz show grid sample.txt --format a.format", 0).stdout,
        "1  A  #  .",
    );
    assert_has(&folder.run("gridfuzz show grid --sample sample.txt", 0).stdout, "1  A  #  .");
    let other = "printf '1 2\\n#A\\n' | gridfuzz show grid - --sample sample.txt";
    assert_has(&folder.run(other, 0).stdout, "1  #  A\n");
    assert_has(&folder.refused("gridfuzz show grid sample.txt --judge boj"), "--judge is for");
    assert_has(&folder.refused("gridfuzz show grid sample.txt --case 2"), "read as one grid");
}

#[test]
fn a_reference_is_never_blamed_and_never_gives_an_empty_pass() {
    if lacks("python3") {
        return;
    }
    let folder = Folder::new()
        .with("sample.txt", "3 4\n.#..\n##.#\n.#..\n")
        .with("mine.py", counting(""))
        .with("slow.py", counting("import time\ntime.sleep(900 if len(cells) > 40 else 0)"))
        .with("fussy.py", counting("assert cells == '.#..##.#.#..'"))
        .with("broken.py", "1 / 0");
    let line = |reference| {
        format!(
            "gridfuzz check grid mine.py --sample sample.txt --max-side 30 --cases 250 --seed 1 --reference {reference}"
        )
    };
    assert_has(&folder.run(&line("slow.py"), 0).stderr, "so nearly all grids stop at 6x6");
    assert_has(&folder.run(&line("fussy.py"), 2).stderr, "the reference fussy.py rejects ");
    assert_has(
        &folder.refused(&line("broken.py")),
        "fails on the sample: crash: ZeroDivisionError",
    );
    assert_has(
        &folder.refused("gridfuzz check grid mine.py --sample sample.txt"),
        "needs --reference",
    );
}

#[test]
fn a_finding_says_which_regularity_of_the_sample_it_needs_broken() {
    if lacks("python3") {
        return;
    }
    let trusting = "cells += '#' * rows[0].count('.')";
    let folder = Folder::new()
        .with("sample.txt", "4 5\n#####\n#..##\n#...#\n#####\n")
        .with("right.py", counting(""))
        .with("trusting.py", counting(trusting))
        .with("wrong.py", counting(&format!("{trusting} + '#' * cells.count('.#.')")));
    let line = |program: &str| {
        format!(
            "gridfuzz check grid {program} --reference right.py --sample sample.txt --max-side 7 \
             --cases 24 --seed 1 --shrink-time 600"
        )
    };
    let text = folder.run(&line("trusting.py"), 1).stdout;
    let reason = text.lines().skip_while(|line| !line.contains("unlike every sample")).nth(1);
    assert_has(reason.unwrap(), "Every sample has only `#` around the edge, and this input");
    let broken = |program| {
        let json = folder.run(&line(&format!("{program} --json")), 1).stdout;
        let json: serde_json::Value = serde_json::from_str(&json).unwrap();
        json["failures"][0]["broken_regularities"].to_string()
    };
    assert_eq!(broken("trusting.py"), r#"["`border #`"]"#);
    assert_eq!(broken("wrong.py"), "[]");
}

#[test]
fn a_sample_that_ends_late_or_early_is_found_out() {
    if lacks("python3") {
        return;
    }
    let by_lines = "rows, _ = map(int, input().split())\n\
                    cells = ''.join(input() for _ in range(rows))\n";
    let folder = Folder::new()
        .with("clean.txt", "3 4\n#..#\n#...\n..##\n")
        .with("pasted.txt", "3 4\n#..#\n#...\n..##\n5\n")
        .with("short.txt", "4 3\n#..\n#..\n.##\n")
        .with("count.py", format!("{by_lines}print(cells.count('#'))"))
        .with("dots.py", format!("{by_lines}print(cells.count('.'))"))
        .with("least.py", format!("{by_lines}print(min(cells.count('#'), int(input())))"));
    let line = |sample: &str, reference: &str| {
        format!(
            "gridfuzz gen grid --sample {sample}.txt --reference {reference}.py --cases 1 --seed 1 --out out"
        )
    };
    let pasted = folder.run(&line("pasted", "count"), 0);
    assert_eq!(pasted.stdout, folder.run(&line("clean", "count"), 0).stdout);
    assert_has(
        &pasted.stderr,
        "pasted.txt:5: skipped the rest, since it is the reference's answer",
    );
    assert_has(
        &folder.run(&line("pasted", "dots"), 0).stderr,
        "pasted.txt:5: the reference does not",
    );
    // This one does read the number, which equals its answer by chance.
    let read = folder.run(&line("pasted", "least"), 0);
    assert_has(&read.stdout, "input rows columns / grid / A");
    assert!(!read.stderr.contains("pasted.txt:5"), "{}", read.stderr);
    assert_has(&folder.run(&line("short", "count"), 2).stderr, "cut short after line 4");
}

#[test]
fn a_start_faces_the_ways_that_the_sample_does_not_show() {
    if lacks("python3") {
        return;
    }
    let program = |order: &str| {
        format!("words = open(0).read().split()\nprint('{order}'.index(words[-2]), words[2])\n")
    };
    let folder = Folder::new()
        .with("sample.in", "4 5\n.....\n.#...\n...#.\n#....\n2 3 E\nX\n")
        .with("right.py", program("NESW"))
        .with("wrong.py", program("NEWS"));
    let check = |programs: &str, status| {
        let flags = format!("--sample sample.in --seed 1 --cases 130 {UNHURRIED}");
        folder.run(&format!("gridfuzz check grid {programs} {flags}"), status)
    };
    let passed = check("right.py --reference right.py", 0);
    assert_has(&passed.stderr, "`letter D X`");
    let failed = check("wrong.py --reference right.py", 1);
    assert_has(&failed.stdout, "Every sample has `E` for `C`, and this input does not.");
}
