//! Runs a built program on one input: in a warm host, in a new process, or under the sanitizers.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::adapt::{INPUT_FILE, OUTPUT_FILE, Writes};
use super::build::Words;
use super::language::Language;
use super::process::{Ending, Patience, Process, Run, Watch};
use super::{Error, Program};

/// In the working folder of each run.
pub(super) const STDIN_FILE: &str = "gridfuzz.stdin";
/// The usual stack of a Linux process. Java has its own default.
const DEFAULT_STACK_BYTES: u64 = 8 << 20;
const HOST_START: Duration = Duration::from_secs(20);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    /// For each input. By default it grows with the input.
    pub time: Option<Duration>,
    pub memory_bytes: u64,
    pub stack_bytes: Option<u64>,
    pub output_bytes: usize,
}

impl Limits {
    /// The default leaves room for a correct Python program on a busy machine.
    pub(super) fn time_for(&self, cells: usize) -> Duration {
        self.time.unwrap_or(Duration::from_secs(2 + cells as u64 / 90_000))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mode {
    /// In a warm host if there is one, and else as [`Self::Fresh`].
    Quick,
    /// In a new process, as the judge would.
    Fresh,
    /// In a new process with a far larger stack.
    DeepStack,
    /// Naming the lines in a sanitizer's report takes longer than the run.
    Sanitized { names_lines: bool },
}

pub(crate) struct Runner<'a> {
    pub(super) program: &'a Program,
    pub(super) limits: Limits,
    /// Whether the program finds its input in a file too.
    pub(super) offers_input_file: bool,
    is_warm: AtomicBool,
    idle: Mutex<Vec<Desk>>,
    desks: AtomicUsize,
}

/// Where one run at a time takes place.
struct Desk {
    folder: PathBuf,
    host: Option<Process>,
}

impl<'a> Runner<'a> {
    pub fn new(program: &'a Program, limits: Limits, may_stay_warm: bool) -> Self {
        let is_warm = AtomicBool::new(may_stay_warm && program.warm_host.is_some());
        Self {
            program,
            limits,
            offers_input_file: false,
            is_warm,
            idle: Mutex::default(),
            desks: AtomicUsize::new(0),
        }
    }

    pub fn is_warm(&self) -> bool {
        self.is_warm.load(Relaxed)
    }

    pub(super) fn go_cold(&self) {
        self.is_warm.store(false, Relaxed);
    }

    pub(super) fn run(&self, mode: Mode, input: &str, patience: Patience) -> Result<Run, Error> {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let spare = idle().pop();
        let mut desk = spare.map_or_else(|| self.new_desk(), Ok)?;
        overwrite(&desk.folder.join(STDIN_FILE), input)?;
        if self.offers_input_file {
            overwrite(&desk.folder.join(INPUT_FILE), input)?;
        }

        let is_java = self.program.language == Some(Language::Java);
        let watch = Watch {
            patience,
            // Java's limit is its heap's, and the sanitizers' memory is not the program's.
            resident_bytes: match mode {
                _ if is_java => None,
                Mode::Quick | Mode::Fresh => Some(self.limits.memory_bytes),
                Mode::DeepStack | Mode::Sanitized { .. } => {
                    Some(self.limits.memory_bytes.saturating_add(1 << 30))
                }
            },
            output_bytes: self.limits.output_bytes,
            output_file: None,
        };
        let warm = if mode == Mode::Quick && self.is_warm() {
            self.run_warm(&mut desk, watch)?
        } else {
            None
        };
        let run = warm.map_or_else(|| self.run_cold(&desk, mode, watch), Ok)?;
        idle().push(desk);
        Ok(run)
    }

    fn new_desk(&self) -> Result<Desk, Error> {
        let folder = self.program.scratch.path().join(self.desks.fetch_add(1, Relaxed).to_string());
        fs::create_dir(&folder)?;
        Ok(Desk { folder, host: None })
    }

    /// Gives nothing if the host declines the program or dies of it, which ends all warm running.
    fn run_warm(&self, desk: &mut Desk, watch: Watch) -> Result<Option<Run>, Error> {
        let host = match desk.host.take() {
            Some(host) => Some(host),
            None => self.start_host(desk, watch)?,
        };
        if let Some(mut host) = host {
            host.resume();
            let run = host.watch(watch)?;
            if !matches!(run.ending, Ending::Exited(_) | Ending::Signalled(_)) {
                desk.host = matches!(run.ending, Ending::Paused(_)).then_some(host);
                return Ok(Some(run));
            }
        }
        self.go_cold();
        Ok(None)
    }

    fn start_host(&self, desk: &Desk, watch: Watch) -> Result<Option<Process>, Error> {
        let Some(words) = &self.program.warm_host else { return Ok(None) };
        let mut host = self
            .program
            .spawn(self.command(words, desk).stdin(Stdio::piped()), Some(self.stack_bytes()))?;
        let is_ready = host
            .watch(Watch { patience: Patience { time: HOST_START, ..watch.patience }, ..watch })?
            .ending
            == Ending::Paused(0);
        Ok(is_ready.then_some(host))
    }

    fn run_cold(&self, desk: &Desk, mode: Mode, watch: Watch) -> Result<Run, Error> {
        let mut command = self.command(&self.program.command, desk);
        let mut stack_bytes = self.stack_bytes();
        if let (Mode::Sanitized { names_lines }, Some(words)) = (mode, &self.program.sanitized) {
            command = self.command(words, desk);
            let symbolize = u8::from(names_lines);
            command
                .env("ASAN_OPTIONS", format!("detect_leaks=0:color=never:symbolize={symbolize}"));
            command.env("UBSAN_OPTIONS", format!("color=never:symbolize={symbolize}"));
        }
        if !matches!(mode, Mode::Quick | Mode::Fresh) {
            stack_bytes = stack_bytes.max(256 << 20).saturating_mul(2);
        }
        command.stdin(File::open(desk.folder.join(STDIN_FILE))?);

        let output_file = desk.folder.join(OUTPUT_FILE);
        let watch = Watch {
            output_file: (self.program.writes != Writes::Nothing).then_some(&output_file),
            ..watch
        };
        let mut run = self.program.spawn(&mut command, Some(stack_bytes))?.watch(watch)?;
        if let Some(file) = watch.output_file.and_then(|path| File::open(path).ok()) {
            if self.program.writes == Writes::Answer && run.stdout.is_empty() {
                file.take(watch.output_bytes as u64).read_to_end(&mut run.stdout)?;
            }
            fs::remove_file(output_file)?;
        }
        Ok(run)
    }

    fn command(&self, words: &Words, desk: &Desk) -> Command {
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]);
        if let Some(language) = self.program.language {
            command
                .current_dir(&desk.folder)
                .env("TMPDIR", &desk.folder)
                .env("RUST_BACKTRACE", "0");
            command.envs(self.program.environment.iter().cloned());
            // `java` may be a version manager's script that needs the real one. It gets a flag.
            command.envs((language != Language::Java).then_some(("HOME", &desk.folder)));
        }
        command
    }

    fn stack_bytes(&self) -> u64 {
        // The JVM takes the limit as a flag, and needs a normal stack to start on.
        let is_java = self.program.language == Some(Language::Java);
        self.limits.stack_bytes.filter(|_| !is_java).unwrap_or(DEFAULT_STACK_BYTES)
    }
}

/// Emptying the file first would make ext4 flush it to disk on every run.
fn overwrite(path: &Path, text: &str) -> io::Result<()> {
    let mut file = File::options().write(true).create(true).truncate(false).open(path)?;
    file.write_all(text.as_bytes())?;
    file.set_len(text.len() as u64)
}
