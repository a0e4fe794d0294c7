//! The `gridfuzz` binary on Windows. It needs `python`, and `.ci/cross` runs it under Wine.
#![cfg(windows)]

use std::fs;
use std::os::windows::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;

const GRIDFUZZ: &str = env!("CARGO_BIN_EXE_gridfuzz");
const RIGHT: &str = include_str!("programs/omok.py");
const SOURCE: &str = r"내 풀이\오목 1.py";
/// Starts a child that writes `beats.txt` for as long as it lives.
const PARENT: &str = "import subprocess, sys, os, time
beat = 'import time\\nwhile True: open(\"beats.txt\", \"a\").write(\"x\"); time.sleep(0.05)'
subprocess.Popen([sys.executable, '-c', beat], stdin=subprocess.DEVNULL)
while not os.path.exists('beats.txt'): time.sleep(0.05)
";

fn folder_with(source: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join(SOURCE);
    fs::create_dir(path.parent().unwrap()).unwrap();
    fs::write(path, source.replace('\n', "\r\n")).unwrap();
    folder
}

fn checking(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(std::path::absolute(GRIDFUZZ).unwrap());
    command.args(["check", "omok", "--json", "--seed=1"]).args(arguments);
    command.env("GRIDFUZZ_CACHE", concat!(env!("CARGO_TARGET_TMPDIR"), "/cache"));
    command.current_dir(folder).stdin(Stdio::null());
    command
}

#[track_caller]
fn check(folder: &Path, arguments: &[&str], kinds: &[&str]) -> Value {
    let output = checking(folder, arguments).output().unwrap();
    let said = String::from_utf8_lossy(&[&output.stdout[..], &output.stderr].concat()).into_owned();
    assert_eq!(output.status.code(), Some((!kinds.is_empty()).into()), "{said}");
    let json: Value = serde_json::from_slice(&output.stdout).unwrap();
    let failures = json["failures"].as_array().unwrap();
    assert_eq!(Vec::from_iter(failures.iter().map(|one| &one["kind"])), kinds, "{said}");
    json
}

fn assert_child_has_ended(folder: &Path) {
    let beats = || fs::read(folder.join("beats.txt")).unwrap().len();
    sleep(Duration::from_millis(500));
    let before = beats();
    sleep(Duration::from_secs(1));
    assert_eq!(beats(), before);
}

#[test]
fn a_right_program_passes_warm_and_cold() {
    let folder = folder_with(RIGHT);
    assert_eq!(check(folder.path(), &[SOURCE, "--cases=100"], &[])["warm"], true);
    check(folder.path(), &[SOURCE, "--cases=3", "--cold"], &[]);
}

#[test]
fn a_wrong_answer_is_shrunk_and_cmd_replays_it() {
    let folder = folder_with("print(0)");
    let json = check(folder.path(), &[SOURCE, "--cases=20"], &["wrong-answer"]);
    let field = |name| json["failures"][0][name].as_str().unwrap();
    assert_eq!(field("input").matches(['1', '2']).count(), 5);
    let line = field("replay");
    let mut cmd = Command::new("cmd");
    let output = cmd.raw_arg(format!("/c \"{line}\"")).current_dir(&folder).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("wrong answer"), "{output:?}");
}

#[test]
fn each_ending_gets_its_verdict() {
    for (source, flag, kind) in [
        ("1 / 0", "--time-limit=30", "crash"),
        ("import faulthandler\nfaulthandler._read_null()", "--time-limit=30", "crash"),
        (
            "import ctypes\nctypes.windll.kernel32.ExitProcess(0xC00000FD)",
            "--time-limit=30",
            "stack-overflow",
        ),
        ("def f(): f()\nf()", "--time-limit=30", "stack-overflow"),
        ("while True: pass", "--time-limit=1", "timeout"),
        ("while True: print('0' * 1000)", "--time-limit=30", "output-limit"),
        ("kept = []\nwhile True: kept.append(b'x' * 2**20)", "--time-limit=30", "memory-limit"),
    ] {
        check(
            folder_with(source).path(),
            &[SOURCE, "--cases=1", "--memory-limit=100", "--shrink-time=1", flag],
            &[kind],
        );
    }
}

#[test]
fn no_child_outlives_a_pass_or_a_timeout() {
    for (rest, kinds) in [(RIGHT, &[][..]), ("time.sleep(99)", &["timeout"])] {
        let folder = folder_with(&format!("{PARENT}{rest}"));
        check(
            folder.path(),
            &["--cases=1", "--time-limit=8", "--shrink-time=1", "--", "python", SOURCE],
            kinds,
        );
        assert_child_has_ended(folder.path());
    }
}

#[test]
fn no_child_outlives_gridfuzz() {
    let folder = folder_with(&format!("{PARENT}time.sleep(99)"));
    let mut command = checking(folder.path(), &["--time-limit=99", "--", "python", SOURCE]);
    let mut gridfuzz = command.spawn().unwrap();
    while !folder.path().join("beats.txt").exists() {
        assert!(gridfuzz.try_wait().unwrap().is_none());
        sleep(Duration::from_millis(100));
    }
    gridfuzz.kill().unwrap();
    gridfuzz.wait().unwrap();
    assert_child_has_ended(folder.path());
}
