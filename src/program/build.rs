//! From a source file to the commands that run it.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{ErrorKind, Read};
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread;
use std::time::Duration;

use tempfile::TempDir;

use super::adapt::{self, Writes, java};
use super::language::Language;
use super::process::{Ending, Patience, Process, Watch};
use super::runner::STDIN_FILE;
use super::{Error, Limits};
use crate::text::printable;

const MOST_SOURCE_BYTES: u64 = 4 << 20;
const MOST_MESSAGE_LINES: usize = 40;
const COMPILING: Watch = Watch {
    patience: Patience::of(Duration::from_secs(120)),
    resident_bytes: None,
    output_bytes: 16 << 20,
    output_file: None,
};

/// A command and its arguments.
pub(super) type Words = Vec<OsString>;

pub(crate) struct Program {
    /// The build is at its top, and each run works in a folder one level down.
    pub(super) scratch: TempDir,
    /// `None` for a command, which runs in the user's own working folder.
    pub(super) language: Option<Language>,
    pub(super) command: Words,
    pub(super) warm_host: Option<Words>,
    pub(super) sanitized: Option<Words>,
    pub(super) writes: Writes,
    /// For the program's runs, beside the user's own.
    pub(super) environment: Vec<(&'static str, String)>,
    /// The places where it reads a file, which now is the test input.
    pub(super) input_notes: Vec<String>,
    /// The names of the scratch copy and of the user's file.
    names: (String, String),
    /// What was adapted, and what the judge would reject.
    pub notes: Vec<String>,
}

fn words<S: AsRef<OsStr>>(words: impl IntoIterator<Item = S>) -> Words {
    words.into_iter().map(|word| word.as_ref().to_owned()).collect()
}

impl Program {
    pub fn from_command(command: Vec<OsString>) -> Result<Self, Error> {
        Ok(Self {
            scratch: tempfile::Builder::new().prefix("gridfuzz-").tempdir()?,
            language: None,
            command,
            warm_host: None,
            sanitized: None,
            writes: Writes::Nothing,
            environment: Vec::new(),
            input_notes: Vec::new(),
            names: Default::default(),
            notes: Vec::new(),
        })
    }

    /// `judges_class` is what the judge expects a Java class to be called.
    pub fn build(source: &Path, judges_class: &str, limits: &Limits) -> Result<Self, Error> {
        let file = printable(&source.to_string_lossy(), 500);
        let bytes =
            read_source(source).map_err(|cause| Error::BadSource { file: file.clone(), cause })?;
        let language = Language::of(source).ok_or_else(|| Error::UnknownLanguage(file.clone()))?;
        let adapted = adapt::adapt(&bytes, language);
        let mut program = Self {
            language: Some(language),
            writes: adapted.writes,
            input_notes: adapted.input_notes,
            names: (format!("program.{}", language.extension()), file),
            notes: adapted.notes,
            ..Self::from_command(Vec::new())?
        };
        match language {
            Language::Java => program.build_java(&adapted.text, judges_class, limits)?,
            Language::C => program.build_native(&adapted.text, source, "cc", &["-std=gnu11"])?,
            Language::Cpp => program.build_native(
                &adapted.text,
                source,
                "c++",
                &["-std=gnu++17", "-std=gnu++20"],
            )?,
            Language::Python => program.build_python(&adapted.text)?,
            Language::Rust => program.build_rust(&adapted.text)?,
        }
        program.warm_host.take_if(|_| adapted.writes != Writes::Nothing);
        Ok(program)
    }

    /// A message from the compiler or the program, with the user's own names in it.
    pub(super) fn in_users_terms(&self, message: &[u8]) -> String {
        let (message, (copy, original)) = (crate::text::decode(message).0, &self.names);
        if self.language.is_none() {
            return message.into_owned();
        }
        let folders = regex::escape(&self.scratch.path().to_string_lossy());
        let copy =
            regex::Regex::new(&format!(r"({folders}/(\d+/)?)?(\.\./)?{}", regex::escape(copy)));
        let renamed = copy.map(|copy| copy.replace_all(&message, regex::NoExpand(original)));
        java::unspelled(renamed.as_deref().unwrap_or(&message))
    }

    fn build_java(&mut self, text: &str, judges_class: &str, limits: &Limits) -> Result<(), Error> {
        let java = java::examine(text, judges_class);
        self.names.0 = java.file_name;
        self.notes.extend(java.notes);
        self.write(&self.names.0, &java.text)?;
        self.write("GridfuzzHost.java", include_str!("support/GridfuzzHost.java"))?;
        // These make both tools start sooner, and leave no file outside the scratch folder.
        let quick = [
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-XX:-UsePerfData",
            "-Dfile.encoding=UTF-8",
        ];
        let mut javac =
            words(["javac", "-encoding", "UTF-8", "-proc:none", "-nowarn", "-cp", ".", "-d", "."]);
        javac.extend(words(quick.map(|flag| format!("-J{flag}"))));
        javac.extend(words([&self.names.0, "GridfuzzHost.java"]));
        self.compile(&javac)?;

        let cause = "no class has a `public static void main(String[] args)`".into();
        let class =
            java.main_class.ok_or(Error::BadSource { file: self.names.1.clone(), cause })?;
        let mut launcher =
            words(["java", "-cp", "..", "-DONLINE_JUDGE=1", "-Duser.home=."].iter().chain(&quick));
        let (heap, stack) =
            (limits.memory_bytes >> 10, limits.stack_bytes.unwrap_or(1 << 20) >> 10);
        launcher.extend(words([format!("-Xmx{heap}k"), format!("-Xss{stack}k")]));
        // A limit that the JVM refuses must not pass for the program's crash.
        if limits.stack_bytes.is_some() || heap < 8 << 10 {
            self.compile(&[launcher.clone(), words(["-version"])].concat()).map_err(|error| {
                match error {
                    Error::Compile { file, message } => Error::BadSource {
                        file,
                        cause: format!("Java refuses these limits:\n{message}"),
                    },
                    other => other,
                }
            })?;
        }
        let host = words(["GridfuzzHost", "..", &class, STDIN_FILE]);
        self.warm_host = (!java.needs_own_process).then(|| [launcher.clone(), host].concat());
        self.command = [launcher, words([class])].concat();
        Ok(())
    }

    /// Tries the language standards in turn. The first one's errors are the ones to show.
    fn build_native(
        &mut self,
        text: &str,
        source: &Path,
        compiler: &str,
        standards: &[&str],
    ) -> Result<(), Error> {
        let helper = self.names.0.replace("program", "overflow");
        self.write(&self.names.0, text)?;
        self.write(&helper, include_str!("support/overflow.c"))?;
        let headers = std::path::absolute(source)?.with_file_name("");
        let compile = |standard: &str, flags: &[&str]| {
            let mut command =
                words([compiler, standard, "-w", "-DONLINE_JUDGE", &self.names.0, "-iquote"]);
            command.push(headers.clone().into());
            command.extend(words(flags.iter().chain(&["-lm", "-pthread"])));
            self.compile(&command)
        };
        let build = |standard| {
            let sanitize = |sanitizers| {
                let checks = ["-fno-sanitize-recover=all", "-D_GLIBCXX_ASSERTIONS"];
                compile(standard, &[&[sanitizers, "-g1", "-o", "sanitized"], &checks[..]].concat())
                    .is_ok()
            };
            thread::scope(|scope| {
                let sanitized = scope.spawn(move || {
                    ["-fsanitize=address,undefined", "-fsanitize=undefined"]
                        .into_iter()
                        .any(sanitize)
                });
                compile(standard, &["-O2", &helper, "-o", "program"])?;
                Ok(sanitized.join().unwrap_or(false))
            })
        };
        let is_sanitized = build(standards[0]).or_else(|error: Error| {
            standards[1..].iter().find_map(|later| build(later).ok()).ok_or(error)
        })?;
        self.command = words([self.scratch.path().join("program")]);
        self.sanitized = is_sanitized.then(|| words([self.scratch.path().join("sanitized")]));
        if !is_sanitized {
            self.notes.push(format!(
                "`{compiler}` has no sanitizers, so undefined behaviour goes unseen"
            ));
        }
        Ok(())
    }

    fn build_python(&mut self, text: &str) -> Result<(), Error> {
        self.write(&self.names.0, text)?;
        self.write("host.py", include_str!("support/host.py"))?;
        // `python3` is often a version manager's script, which takes longer than the interpreter.
        let check = "import site, sys; sys.tracebacklimit = 0; \
                     print(sys.executable, site.getuserbase(), sep='\\n', end=''); \
                     compile(open('program.py', 'rb').read(), 'program.py', 'exec')";
        let paths = self.compile(&words(["python3", "-X", "utf8", "-c", check]))?;
        let paths = String::from_utf8_lossy(&paths);
        let (interpreter, packages) = paths.split_once('\n').unwrap_or(("python3", ""));
        // The user's packages stay in reach, though `HOME` moves.
        self.environment.push(("PYTHONUSERBASE", packages.into()));
        let python = words([interpreter, "-B", "-X", "utf8"]);
        self.warm_host =
            Some([python.clone(), words(["../host.py", "../program.py", STDIN_FILE])].concat());
        self.command = [python, words(["../program.py"])].concat();
        Ok(())
    }

    fn build_rust(&mut self, text: &str) -> Result<(), Error> {
        self.write(&self.names.0, text)?;
        let compile = |edition| {
            self.compile(&words(["rustc", "-O", "-Awarnings", "--edition", edition, "program.rs"]))
        };
        compile("2021").or_else(|error| compile("2024").or(Err(error)))?;
        self.command = words([self.scratch.path().join("program")]);
        Ok(())
    }

    fn write(&self, name: &str, text: &str) -> Result<(), Error> {
        Ok(fs::write(self.scratch.path().join(name), text)?)
    }

    /// Runs a build tool in the scratch folder. Gives its standard output.
    fn compile(&self, words: &[OsString]) -> Result<Vec<u8>, Error> {
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).stdin(Stdio::null());
        command.current_dir(self.scratch.path()).env("TMPDIR", self.scratch.path());
        let run = self.spawn(&mut command, None)?.watch(COMPILING)?;
        let message = match run.ending {
            Ending::Exited(0) => return Ok(run.stdout),
            Ending::OutOfTime(limit) => format!("the compiler was stopped after {limit:?}"),
            _ => self.in_users_terms(if run.stderr.is_empty() { &run.stdout } else { &run.stderr }),
        };
        let lines: Vec<_> =
            message.lines().take(MOST_MESSAGE_LINES).map(|line| printable(line, 300)).collect();
        Err(Error::Compile { file: self.names.1.clone(), message: lines.join("\n") })
    }

    pub(super) fn spawn(
        &self,
        command: &mut Command,
        stack_bytes: Option<u64>,
    ) -> Result<Process, Error> {
        Process::spawn(command, stack_bytes).map_err(|cause| {
            let name = printable(&command.get_program().to_string_lossy(), 200);
            match self.language {
                Some(language) if cause.kind() == ErrorKind::NotFound => {
                    Error::MissingTool { tool: name, package: language.package() }
                }
                _ => Error::Start { command: name, cause },
            }
        })
    }
}

fn read_source(path: &Path) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    let read =
        File::open(path).and_then(|file| file.take(MOST_SOURCE_BYTES + 1).read_to_end(&mut bytes));
    match read.map_err(|error| format!("cannot read: {error}"))? as u64 {
        0 => Err("the file is empty".into()),
        1..=MOST_SOURCE_BYTES => Ok(bytes),
        _ => Err("expected a source file of at most 4 MiB".into()),
    }
}
