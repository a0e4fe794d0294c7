//! `check grid` against what a user would do without it. A check starts other processes and may use
//! several cores, so each ratio is given for the clock's time and for processor time.

use std::path::Path;
use std::process::Command;
use std::time::{Instant, SystemTime};
use std::{env, fs};

use tempfile::TempDir;

use crate::table::{CACHE, Effort, GRIDFUZZ, Result, compare_each};

const CHECK: &str = "check grid program.cpp --reference reference.cpp --sample sample.in --seed 1";
const LARGE_HEADER: &str = "#include <bits/stdc++.h>";
const SMALL_HEADERS: &str = "#include <iostream>\n#include <queue>\n#include <vector>";
const CLOCKS: [&str; 2] = ["wall", "CPU"];

pub fn run(effort: &Effort) -> Result<()> {
    let folder = islands(SMALL_HEADERS)?;
    after_an_edit(folder.path(), "three headers", effort);
    if !effort.is_test {
        after_an_edit(islands(LARGE_HEADER)?.path(), "`bits/stdc++.h`", effort);
    }
    rates(folder.path(), effort);
    Ok(())
}

/// A copy of the problem in `islands/`, whose C++ files include these headers.
fn islands(headers: &str) -> Result<TempDir> {
    let folder = TempDir::new()?;
    for file in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/benches/commands/islands"))? {
        let file = file?;
        let text = fs::read_to_string(file.path())?.replace(LARGE_HEADER, headers);
        fs::write(folder.path().join(file.file_name()), text)?;
    }
    Ok(folder)
}

fn after_an_edit(folder: &Path, headers: &str, effort: &Effort) {
    let edit_and_check = || {
        let edit = SystemTime::UNIX_EPOCH.elapsed()?.as_nanos();
        seconds(folder, &format!("echo 'int edit{edit};' >> program.cpp"))?;
        seconds(folder, &format!("\"$GRIDFUZZ\" {CHECK} --validator validator.cpp --cases 100"))
    };
    // The first check fills the cache. If it fails, so do the others, and they say why.
    let _ = edit_and_check();
    let compile = || seconds(folder, "c++ -O2 program.cpp -o program");
    let name = |clock| format!("a check after an edit / one compile, {headers}, {clock} seconds");
    compare_each(CLOCKS.map(name), effort.rounds, edit_and_check, compile);
}

/// The time of a check includes its set-up, with the builds in the cache.
fn rates(folder: &Path, effort: &Effort) {
    let pinned = match seconds(folder, "taskset -c 0 true") {
        Ok(_) => "taskset -c 0",
        Err(_) => "",
    };
    let rate = |inputs: usize, line: &str| {
        Ok(seconds(folder, &format!("{pinned} {line}"))?.map(|seconds| inputs as f64 / seconds))
    };
    let check = |binary: &str, flags: &str, inputs: usize| {
        rate(inputs, &format!("{binary} {CHECK} --max-side 10 --jobs 1 --cases {inputs} {flags}"))
    };
    let (many, few) = (effort.inputs, effort.inputs.div_ceil(5));
    let _ = seconds(
        folder,
        &format!(
            "c++ -O2 program.cpp -o program; c++ -O2 reference.cpp -o reference
            \"$GRIDFUZZ\" gen grid --sample sample.in --seed 1 --max-side 10 --cases {few} --out inputs"
        ),
    );
    for (comparison, body) in [
        ("`cmp`", "./program < $file > $file.a; ./reference < $file | cmp - $file.a"),
        ("the shell", r#"[ "$(./program < $file)" = "$(./reference < $file)" ]"#),
    ] {
        let line = format!("sh -ec 'test -x program; for file in inputs/*.in; do {body}; done'");
        let shell_loop = || {
            // Emptying a file that is already there can cost more than making one.
            seconds(folder, "rm -f inputs/*.a")?;
            rate(few, &line)
        };
        let name =
            |clock| format!("C++ / a loop in which {comparison} compares, inputs a {clock} second");
        let checking = || check("\"$GRIDFUZZ\"", "", many);
        compare_each(CLOCKS.map(name), effort.rounds, checking, shell_loop);
    }

    // Another build of gridfuzz, such as a release, may take the place of `--cold`.
    let (other, binary, flag) = match env::var_os("GRIDFUZZ_BASELINE") {
        Some(_) => ("the baseline", "\"$GRIDFUZZ_BASELINE\"", ""),
        None => ("`--cold`", "\"$GRIDFUZZ\"", "--cold"),
    };
    let tools = [
        ("generator", "--generator generator.py --format islands.format"),
        ("validator", "--validator validator.py"),
        ("validator and generator", "--validator validator.py --generator generator.py"),
    ];
    // Learning the limits from a cold validator takes many seconds, however few inputs follow.
    for (tools, flags) in tools.into_iter().take(if effort.is_test { 1 } else { tools.len() }) {
        let name = |clock| format!("with a Python {tools} / {other}, inputs a {clock} second");
        let warm = || check("\"$GRIDFUZZ\"", flags, few);
        let cold = || check(binary, &format!("{flags} {flag}"), few);
        compare_each(CLOCKS.map(name), effort.rounds.min(3), warm, cold);
    }
}

/// Runs a shell's command line. Gives the time that it took, and the processor time that it used.
fn seconds(folder: &Path, line: &str) -> Result<[f64; 2]> {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("({line}) > /dev/null && times")]).current_dir(folder);
    shell.env("GRIDFUZZ", GRIDFUZZ).env("GRIDFUZZ_CACHE", CACHE);
    let started = Instant::now();
    let output = shell.output()?;
    let wall = started.elapsed().as_secs_f64();
    if !output.status.success() {
        return Err(format!("`{line}`: {}", String::from_utf8_lossy(&output.stderr).trim()).into());
    }
    // `times` prints the user and system time of the shell and of its children, each as `0m1.5s`.
    let mut processor = 0.0;
    for time in String::from_utf8(output.stdout)?.split_whitespace() {
        let (minutes, seconds) = time.trim_end_matches('s').split_once('m').ok_or("not a time")?;
        processor += 60.0 * minutes.parse::<f64>()? + seconds.parse::<f64>()?;
    }
    Ok([wall, processor])
}
