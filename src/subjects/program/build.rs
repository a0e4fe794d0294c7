//! The state of one program's build: its source, its settings and its *scratch folder*, a
//! temporary folder that holds our copy of the source and all that is compiled from it.
//!
//! Each file in `languages/` is given a [`Build`], and uses it to write files and run a compiler.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::time::Duration;

use regex::Regex;
use tempfile::TempDir;

use super::adapt::java::restore_names;
use super::adapt::lexer::pattern;
use super::error::Error;
use super::harness::entry::Entry;
use super::limits::Limits;
use super::process::ending::{Ending, Run};
use super::process::watch::{Process, WatchLimits};
use super::run_folder::RUN_FOLDER_PREFIX;
use crate::format::decode::decode;
use crate::wording::{printable, printable_path};

const MOST_SOURCE_BYTES: u64 = 4 << 20;
const MOST_MESSAGE_LINES: usize = 40;
const COMPILER_LIMITS: WatchLimits = WatchLimits {
    time: Duration::from_secs(180),
    is_cancelled: &|| false,
    resident_bytes: None,
    output_bytes: 16 << 20,
    output_file: None,
};
/// Environment variables that give the JVM extra flags. We unset them, as they may contradict ours.
pub(super) const JVM_VARIABLES: [&str; 3] =
    ["JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVA_OPTIONS"];

/// How the problem's online judge builds and calls a submission, which we imitate.
#[derive(Clone, Debug, Default)]
pub(crate) struct Conventions {
    /// The name that a Java program's main class must have.
    pub java_class: Option<&'static str>,
    /// The macros that are defined for C and C++, besides `ONLINE_JUDGE`.
    pub macros: &'static [&'static str],
    pub call: Call,
}

/// How a program gets its input and gives its answer.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum Call {
    /// A main program, which reads standard input and prints its answer.
    #[default]
    Main,
    /// A function, which a [harness](super::harness) calls. `name` is the value of `--function`.
    Function { name: Option<String> },
}

/// One program to be built. Dropping this removes the scratch folder.
pub(super) struct Build {
    pub scratch: TempDir,
    /// The user's file, as messages show it.
    pub name: String,
    /// The source code, decoded from the file's own encoding.
    pub text: String,
    /// The file name of the source's copy in the scratch folder, such as `program.cpp`.
    pub copy: String,
    /// The other source files of a program that is a folder.
    pub other_sources: Vec<PathBuf>,
    /// Where headers are looked for. The source's own folder is the first.
    pub include_folders: Vec<PathBuf>,
    pub conventions: Conventions,
    /// The function that the harness calls, or `None` for a main program.
    pub entry: Option<Entry>,
    /// The user's own flags for the compiler.
    pub compiler_flags: Vec<OsString>,
    pub limits: Limits,
    /// Whether the source is a trusted [tool](super::tool), such as a validator, and not a solver.
    pub is_tool: bool,
    /// What the user should install if the compiler is missing.
    pub package: &'static str,
    /// Remarks for the user on how the source was read, such as "read as CP949".
    pub notes: Vec<String>,
}

impl Build {
    /// A build with no source. A command given after `--` needs only the scratch folder.
    pub fn empty(name: String, limits: Limits) -> Result<Self, Error> {
        let scratch = tempfile::Builder::new().prefix("gridfuzz-").tempdir().map_err(|error| {
            Error::NoScratch { folder: printable_path(&std::env::temp_dir()), cause: error.kind() }
        })?;
        Ok(Self {
            scratch,
            name,
            text: String::new(),
            copy: String::new(),
            other_sources: Vec::new(),
            include_folders: Vec::new(),
            conventions: Conventions::default(),
            entry: None,
            compiler_flags: Vec::new(),
            limits,
            is_tool: false,
            package: "",
            notes: Vec::new(),
        })
    }

    /// Reads a source file, and makes its scratch folder. Nothing is copied or compiled yet.
    pub fn of_source(source: &Path, limits: Limits) -> Result<Self, Error> {
        let mut build = Self::empty(printable_path(source), limits)?;
        let mut bytes = Vec::new();
        File::open(source)
            .and_then(|file| file.take(MOST_SOURCE_BYTES + 1).read_to_end(&mut bytes))
            .map_err(|error| build.refusal(format!("cannot read: {error}")))?;
        if bytes.is_empty() {
            return Err(build.refusal("the file is empty"));
        }
        if bytes.len() as u64 > MOST_SOURCE_BYTES {
            return Err(build.refusal("expected a source file of at most 4 MiB"));
        }
        let (text, encoding) = decode(&bytes);
        if encoding != encoding_rs::UTF_8 {
            build.notes.push(format!("read as {}", encoding.name().replace("EUC-KR", "CP949")));
        }
        build.text = text.into_owned();
        build.include_folders.push(std::path::absolute(source)?.with_file_name(""));
        Ok(build)
    }

    /// Splits the value of `--compiler-flags` into words. The folders after `-I` and `-L` are made
    /// absolute, because the compiler runs in the scratch folder.
    pub fn set_compiler_flags(&mut self, flags: &str) -> Result<(), Error> {
        let mut words = flags.split_whitespace();
        while let Some(word) = words.next() {
            let Some((flag @ ("-I" | "-L"), folder)) = word.split_at_checked(2) else {
                self.compiler_flags.push(word.into());
                continue;
            };
            let folder = if folder.is_empty() { words.next().unwrap_or(".") } else { folder };
            self.compiler_flags.extend([flag.into(), std::path::absolute(folder)?.into()]);
        }
        Ok(())
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.scratch.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) -> Result<(), Error> {
        let path = self.path(name);
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder)?;
        }
        Ok(fs::write(path, text)?)
    }

    /// The error for a source that cannot be used, for a reason other than a compile error.
    pub fn refusal(&self, cause: impl Into<String>) -> Error {
        Error::BadSource { file: self.name.clone(), cause: cause.into() }
    }

    /// Runs a compiler or an interpreter in the scratch folder, and returns its standard output.
    /// If it fails, the error is [`Error::Compile`].
    pub fn run(&self, words: &[OsString]) -> Result<String, Error> {
        Ok(decode(&self.run_to_success(words)?.stdout).0.into_owned())
    }

    /// Like [`Self::run`], but returns standard output followed by standard error.
    pub fn all_output(&self, words: &[OsString]) -> Result<String, Error> {
        let run = self.run_to_success(words)?;
        Ok(decode(&[run.stdout, run.stderr].concat()).0.into_owned())
    }

    fn run_to_success(&self, words: &[OsString]) -> Result<Run, Error> {
        let name = printable(&words[0].to_string_lossy(), 200);
        // Windows finds a script such as `kotlinc.bat` only by its full name.
        let program = which::which(&words[0]).map_or(words[0].clone(), OsString::from);
        let mut command = Command::new(program);
        command.args(&words[1..]).stdin(Stdio::null()).current_dir(self.scratch.path());
        command.env("TMPDIR", self.scratch.path());
        for variable in JVM_VARIABLES {
            command.env_remove(variable);
        }
        let mut process =
            Process::spawn(command, None, None).map_err(|cause| match cause.kind() {
                ErrorKind::NotFound => {
                    Error::MissingToolchain { command: name, package: self.package }
                }
                _ => Error::Start { command: name, cause },
            })?;
        let run = process.watch(COMPILER_LIMITS)?.ok_or(Error::Interrupted)?;
        let message = match run.ending {
            Ending::Exited(0) => return Ok(run),
            Ending::OutOfTime(limit) => format!("the compiler was stopped after {limit:?}"),
            _ => self.in_users_terms(&[run.stdout, run.stderr].concat()),
        };
        let lines = message.lines().take(MOST_MESSAGE_LINES).map(|line| printable(line, 300));
        let message = lines.collect::<Vec<_>>().join("\n");
        Err(Error::Compile { file: self.name.clone(), message })
    }

    /// Rewrites a message from the compiler or the program, so that it names the user's file and
    /// not our copy. For example, `/tmp/gridfuzz-x/program.cpp:3` becomes `mine.cpp:3`.
    pub fn in_users_terms(&self, message: &[u8]) -> String {
        // Matches the `/` or `/run-abc123/` that follows the scratch folder's path.
        static REST_OF_FOLDER: LazyLock<Regex> =
            LazyLock::new(|| pattern(&format!(r"^[/\\]({RUN_FOLDER_PREFIX}[[:word:]]+[/\\])?")));
        let message = decode(message).0;
        let scratch = self.scratch.path().to_string_lossy();
        let mut pieces = message.split(&*scratch);
        let mut message = pieces.next().unwrap_or_default().to_owned();
        message.extend(pieces.map(|piece| REST_OF_FOLDER.replace(piece, "")));
        for folder in ["../", "..\\", "./", ".\\"] {
            message = message.replace(&format!("{folder}{}", self.copy), &self.copy);
        }
        message = message.replace(&self.copy, &self.name);
        // Our copy of a Java source spells non-ASCII letters in names like `_uAC00_`. Undoing that
        // costs as much as a validator's run, of which there are thousands, so look for `_u` first.
        if message.contains("_u") { restore_names(&message) } else { message }
    }
}
