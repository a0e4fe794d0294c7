//! A folder to run commands in, and what they gave.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

pub const GRIDFUZZ: &str = env!("CARGO_BIN_EXE_gridfuzz");

/// Flags that keep `check`'s clocks from deciding a result on a slow or busy machine. Shrinking goes on
/// for a twentieth of its time after the last gain, so much more of that would only be spent waiting.
pub const UNHURRIED: &str = "--time-limit 600 --shrink-time 60";

pub const SAMPLE: &str = "3 4\n.#..\n##.#\n.#..\n";
pub const SAMPLE_FORMAT: &str = "input rows columns / grid\ncells packed . #\nsize 2..9";

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn project_text(path: &str) -> String {
    fs::read_to_string(project(path)).unwrap()
}

/// One of `tests/programs/`, with some of its text replaced.
pub fn program(name: &str, changes: &[(&str, &str)]) -> String {
    changes.iter().fold(project_text(&format!("tests/programs/{name}")), |text, (from, to)| {
        assert!(text.contains(from), "{name} has no `{from}`");
        text.replacen(from, to, 1)
    })
}

/// Whether a compiler is missing, which it says past the test harness's capture.
pub fn lacks(tool: &str) -> bool {
    let is_missing =
        !Command::new("sh").args(["-c", "command -v $0", tool]).output().unwrap().status.success();
    if is_missing {
        assert!(std::env::var_os("GRIDFUZZ_SKIP_NOTHING").is_none(), "{tool} is not installed");
        let test = std::thread::current().name().unwrap_or_default().to_owned();
        let notice = format!("SKIPPED in {test}: what needs {tool}, which is not installed\n");
        std::io::stderr().write_all(notice.as_bytes()).unwrap();
    }
    is_missing
}

pub struct Folder(TempDir);

#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Folder {
    pub fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        fs::create_dir(folder.path("tmp")).unwrap();
        folder
    }

    pub fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The names in one of its folders, sorted.
    pub fn names_in(&self, name: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(name)).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// A shell command line, in which `gridfuzz` is the binary under test.
    pub fn command(&self, line: &str) -> Command {
        let paths = std::env::var_os("PATH").unwrap();
        let paths = [Path::new(GRIDFUZZ).with_file_name("")]
            .into_iter()
            .chain(std::env::split_paths(&paths));
        let mut shell = Command::new("sh");
        shell
            .args(["-c", line])
            .current_dir(self.0.path())
            .env("PATH", std::env::join_paths(paths).unwrap());
        shell.env("TMPDIR", self.path("tmp")).env("LC_ALL", "C").env("RUST_BACKTRACE", "0");
        // Without a seed, every run of a test would get other boards.
        shell.env("GRIDFUZZ_SEED", "1");
        shell.env("GRIDFUZZ_CACHE", concat!(env!("CARGO_TARGET_TMPDIR"), "/cache"));
        shell.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
        shell
    }

    /// Runs it, and sees that it leaves no scratch files behind.
    #[track_caller]
    pub fn run(&self, line: &str, status: i32) -> Ran {
        let ran = self.run_to_any_status(line);
        assert_eq!(ran.status, status, "{line}\n{}{}", ran.stdout, ran.stderr);
        ran
    }

    /// Runs a `check`, which must find a failure within 1,024 boards. The default budget is a time,
    /// and a count is always run to its end, so this tries small counts first.
    #[track_caller]
    pub fn find_failure(&self, arguments: &str) -> Ran {
        for cases in [32, 128, 1024] {
            let line = format!("gridfuzz check --cases {cases} {UNHURRIED} --json {arguments}");
            let ran = self.run_to_any_status(&line);
            match ran.status {
                0 => {}
                1 => return ran,
                _ => panic!("{line}\n{}{}", ran.stdout, ran.stderr),
            }
        }
        panic!("nothing was found by `check {arguments}`");
    }

    #[track_caller]
    fn run_to_any_status(&self, line: &str) -> Ran {
        let output = self.command(line).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let ran = Ran {
            status: output.status.code().unwrap(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        };
        assert_eq!(self.names_in("tmp"), [""; 0]);
        ran
    }

    /// Runs a command that cannot do its job. Gives its message.
    #[track_caller]
    pub fn refused(&self, line: &str) -> String {
        let ran = self.run(line, 2);
        assert_eq!(ran.stdout, "");
        ran.stderr
    }
}

impl Ran {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }

    pub fn kinds(&self) -> Vec<String> {
        let kind = |failure: &Value| failure["kind"].as_str().unwrap().to_owned();
        let mut kinds: Vec<_> =
            self.json()["failures"].as_array().unwrap().iter().map(kind).collect();
        kinds.sort();
        kinds
    }

    /// A field of the failure of one kind.
    #[track_caller]
    pub fn failure(&self, kind: &str, field: &str) -> String {
        let json = self.json();
        let failure =
            json["failures"].as_array().unwrap().iter().find(|failure| failure["kind"] == kind);
        failure.unwrap_or_else(|| panic!("no {kind} in {json:#}"))[field]
            .as_str()
            .unwrap()
            .to_owned()
    }
}

/// A Python program for inputs such as [`SAMPLE`] that counts the `#`, after these statements.
pub fn counting(extra: &str) -> String {
    let start = "import sys\nrows = sys.stdin.read().split()[2:]\ncells = ''.join(rows)";
    format!("{start}\n{extra}\nprint(cells.count('#'))")
}

pub fn stones(omok_input: &str) -> usize {
    omok_input.matches(['1', '2']).count()
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no `{part}` in:\n{text}");
}

/// Waits until it holds. The deadline only ends a test that has failed.
pub fn eventually(what: &str, holds: impl Fn() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < Duration::from_secs(300), "{what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}
