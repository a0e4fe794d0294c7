//! Runs the real fuzz target against a mistake.

use std::path::Path;
use std::process::Command;

/// The executions up to the first failure from an empty corpus, unless there is none in `runs`.
pub(super) fn executions(target: &str, mistake: &str, seed: u64, runs: u64) -> Option<u64> {
    let scratch = tempfile::tempdir().unwrap();
    let output = Command::new(env!("CARGO"))
        .current_dir(Path::new(env!("CARGO_MANIFEST_DIR")))
        .args(["fuzz", "run", "-s", "none", target])
        .arg(scratch.path())
        .args([
            "--",
            "-print_final_stats=1",
            &format!("-seed={}", seed + 1),
            &format!("-runs={runs}"),
        ])
        .arg(format!("-artifact_prefix={}/", scratch.path().display()))
        .env("GRIDFUZZ_MISTAKE", mistake)
        .output()
        .unwrap();
    let log = String::from_utf8_lossy(&output.stderr);
    let count = log.lines().find_map(|line| line.strip_prefix("stat::number_of_executed_units:"));
    let count =
        count.unwrap_or_else(|| panic!("cargo fuzz did not run:\n{log}")).trim().parse().unwrap();
    log.contains(&format!("! {mistake} ")).then_some(count)
}
