//! Whole commands against their baselines. `-- --checking` keeps to the ratios of `check grid`.

mod checking;
mod table;

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use table::{CACHE, Effort, GRIDFUZZ, Result, compare};

fn main() -> Result<()> {
    let has = |flag: &str| std::env::args().any(|argument| argument == flag);
    if std::env::args().skip(1).any(|argument| !argument.starts_with('-')) {
        // A filter is for criterion's benchmarks.
        return Ok(());
    }
    let full = Effort { is_test: false, rounds: 5, seconds: "3", boards: 960, inputs: 5000 };
    let effort = if has("--test") || !has("--bench") {
        Effort { is_test: true, rounds: 1, seconds: "0.1", boards: 20, inputs: 50 }
    } else if has("--quick") {
        Effort { rounds: 1, seconds: "2", ..full }
    } else {
        full
    };
    println!("\n| measure | first | second | ratio |\n| --- | --: | --: | --: |");
    checking::run(&effort)?;
    if has("--checking") {
        return Ok(());
    }

    let scratch = tempfile::tempdir()?;
    let file = large_input(scratch.path(), effort.boards)?;
    let solve = || milliseconds(gridfuzz().args(["solve", "minesweeper", &file]));
    let count_lines = || milliseconds(Command::new("wc").args(["-l", &file]));
    let name = format!("`solve` / `wc -l`, ms for {} boards of 300x300", effort.boards);
    compare(&name, 5 * effort.rounds, solve, count_lines);

    let rate = |arguments: &[&str]| boards_per_second(arguments, effort.seconds);
    for problem in ["minesweeper", "omok"] {
        let jobs = |jobs| rate(&["diff", problem, "--jobs", jobs]);
        compare(
            &format!("`diff {problem}`, boards a second, 2 jobs / 1"),
            effort.rounds,
            || jobs("2"),
            || jobs("1"),
        );
    }
    for (language, file) in [("Java", "Main.java"), ("Python", "omok.py")] {
        let source = format!("{}/tests/programs/{file}", env!("CARGO_MANIFEST_DIR"));
        let check = |flags: &[&str]| rate(&[&["check", "omok", &source], flags].concat());
        let name = format!("`check omok` in {language}, boards a second, warm / `--cold`");
        compare(&name, effort.rounds, || check(&[]), || check(&["--cold"]));
    }
    Ok(())
}

fn gridfuzz() -> Command {
    let mut command = Command::new(GRIDFUZZ);
    command.env("GRIDFUZZ_CACHE", CACHE);
    command
}

fn output(command: &mut Command) -> Result<Vec<u8>> {
    let output = command.output()?;
    if output.status.success() {
        Ok(output.stdout)
    } else {
        Err(String::from_utf8_lossy(&output.stderr).trim().into())
    }
}

fn milliseconds(command: &mut Command) -> Result<f64> {
    let started = Instant::now();
    output(command)?;
    Ok(1000.0 * started.elapsed().as_secs_f64())
}

fn boards_per_second(arguments: &[&str], seconds: &str) -> Result<f64> {
    let ran =
        gridfuzz().args(arguments).args(["--seed", "1", "--json", "--time", seconds]).output()?;
    let errors = String::from_utf8_lossy(&ran.stderr);
    // A check that is too short to count as a pass still shows its rate.
    if !ran.status.success() && !errors.contains("there was only time for") {
        return Err(errors.trim().into());
    }
    let cases = serde_json::from_slice::<serde_json::Value>(&ran.stdout)?["cases"].as_f64();
    Ok(cases.ok_or("no count of cases")? / seconds.parse::<f64>()?)
}

/// Random boards at the six densities of the solvers' benchmark, in turn.
fn large_input(folder: &Path, boards: usize) -> Result<String> {
    use rand::{RngExt, SeedableRng};
    let mut rng = rand::rngs::Xoshiro256PlusPlus::seed_from_u64(1);
    let mut text = format!("{boards}\n").into_bytes();
    for percent in [0, 1, 5, 10, 20, 50].into_iter().cycle().take(boards) {
        text.extend(b"300\n");
        for _ in 0..300 {
            text.extend((0..300).map(|_| if rng.random_ratio(percent, 100) { b'*' } else { b'.' }));
            text.push(b'\n');
        }
    }
    let path = folder.join("large.in");
    fs::write(&path, text)?;
    Ok(path.to_str().ok_or("the temporary folder's name is not UTF-8")?.into())
}
