//! Starts a built program's process for `runner.rs`. The [`Mode`] decides the command, the
//! environment, and the limits on stack and memory.
//!
//! The process either runs one input, or is a *warm host*, which stays alive and runs many.

use std::fs::File;
use std::process::{Command, Stdio};
use std::time::Duration;

use super::error::Error;
use super::limits::{DEFAULT_STACK_BYTES, Limits};
use super::process::ending::Run;
use super::process::watch::{Process, WatchLimits};
use super::recipe::{Recipe, Words};
use super::run_folder::{RunFolder, STDIN_FILE};
use super::verdict::SANITIZER_STATUS;
use crate::wording::printable;

/// Added to the memory limit to allow for shared libraries. They count in our measurement, but not
/// at Baekjoon Online Judge, which links statically and has limits as low as 2 MB.
const LIBRARY_BYTES: u64 = 4 << 20;
/// Added to the memory limit for what the sanitizers or a larger stack use, which is not the
/// program's own doing.
const OVERHEAD_BYTES: u64 = 1 << 30;
/// Added to the system's hard limit on memory, which also counts memory that is only reserved.
const RESERVED_BYTES: u64 = 2 << 30;

/// How one run is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mode {
    /// In a warm host if there is one, and otherwise as [`Self::Fresh`].
    Quick,
    /// In a new process, as the judge would run it.
    Fresh,
    /// In a new process with a stack of this many bytes.
    WithStack(u64),
    /// With the build that has sanitizers. If `with_line_numbers` is set, their report gives source lines.
    /// That takes longer than the run itself, and such a run never uses a warm host.
    Sanitized { with_line_numbers: bool },
}

/// The parts of a `Runner` that are needed to start a process.
pub(super) struct Launcher<'a> {
    pub recipe: &'a Recipe,
    pub limits: &'a Limits,
}

impl Launcher<'_> {
    /// The limits on time, memory and output at which a run in this mode is stopped.
    pub fn watch_limits<'a>(
        &self,
        mode: Mode,
        time: Duration,
        is_cancelled: &'a dyn Fn() -> bool,
    ) -> WatchLimits<'a> {
        let is_plain = matches!(mode, Mode::Quick | Mode::Fresh);
        let overhead = if is_plain { LIBRARY_BYTES } else { OVERHEAD_BYTES };
        let resident_bytes = self.limits.memory_bytes.saturating_add(overhead);
        WatchLimits {
            time,
            is_cancelled,
            // The JVM enforces the limit itself, on its heap.
            resident_bytes: (!self.recipe.is_on_jvm).then_some(resident_bytes),
            output_bytes: self.limits.output_bytes,
            output_file: None,
        }
    }

    /// Runs the program once, in a new process. Returns `None` if the run was cancelled.
    pub fn run(
        &self,
        folder: &RunFolder,
        mode: Mode,
        arguments: &Words,
        limits: WatchLimits,
    ) -> Result<Option<Run>, Error> {
        let (mut command, stack_bytes) = self.command_and_stack(mode, folder);
        command.args(arguments).stdin(File::open(folder.join(STDIN_FILE))?);
        Ok(spawn(command, stack_bytes, limits)?.watch(limits)?)
    }

    /// Starts a warm host, which is told on standard input when to run and with what arguments. A
    /// host that forks can replace its own arguments but not change their number, so it is started
    /// with the `arguments` of its first run.
    pub fn start_host(
        &self,
        folder: &RunFolder,
        mode: Mode,
        arguments: &Words,
        limits: WatchLimits,
    ) -> Result<Process, Error> {
        let (mut command, stack_bytes) = self.command_and_stack(mode, folder);
        if let (Mode::Quick, Some(host)) = (mode, &self.recipe.warm_host) {
            command = self.command(host, folder);
        }
        if self.recipe.forks {
            // Without `LD_BIND_NOW`, each child would look up the libraries' functions again.
            command.args(arguments).env("GRIDFUZZ_FORK", "1").env("LD_BIND_NOW", "1");
        }
        command.stdin(Stdio::piped());
        spawn(command, stack_bytes, limits)
    }

    /// The command for this mode, and the size of its stack in bytes.
    fn command_and_stack(&self, mode: Mode, folder: &RunFolder) -> (Command, u64) {
        let plain = || self.command(&self.recipe.command, folder);
        match (mode, &self.recipe.sanitized) {
            (Mode::Sanitized { with_line_numbers }, Some(sanitized)) => {
                let mut command = self.command(sanitized, folder);
                set_sanitizer_options(&mut command, with_line_numbers);
                (command, self.ample_stack_bytes())
            }
            (Mode::WithStack(bytes), _) => (plain(), bytes),
            _ => (plain(), self.stack_bytes()),
        }
    }

    /// A stack so large that only endless recursion should overflow it.
    pub fn ample_stack_bytes(&self) -> u64 {
        self.stack_bytes().max(256 << 20).saturating_mul(2)
    }

    fn stack_bytes(&self) -> u64 {
        match self.limits.stack_bytes {
            // The JVM takes the limit as a flag, and needs a normal stack to start on.
            Some(bytes) if !self.recipe.is_on_jvm => bytes,
            _ => DEFAULT_STACK_BYTES,
        }
    }

    fn command(&self, words: &Words, folder: &RunFolder) -> Command {
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]);
        if !self.recipe.is_users_command {
            command.current_dir(folder.path()).env("TMPDIR", folder.path());
            // `java` may be a version manager's script that needs the real home folder, so the JVM
            // is given its home by a flag.
            if !self.recipe.is_on_jvm {
                command.env("HOME", folder.path());
            }
        }
        for (variable, value) in &self.recipe.environment {
            match value {
                Some(value) => command.env(variable, value),
                None => command.env_remove(variable),
            };
        }
        command
    }
}

fn set_sanitizer_options(command: &mut Command, with_line_numbers: bool) {
    let symbolize = u8::from(with_line_numbers);
    let shared = format!("color=never:exitcode={SANITIZER_STATUS}:symbolize={symbolize}");
    // libc++'s checks trap without a message, so the address sanitizer is asked to say where.
    let address = format!("detect_leaks=0:handle_sigill=1:handle_sigtrap=1:{shared}");
    command.env("ASAN_OPTIONS", address).env("UBSAN_OPTIONS", shared);
}

/// Starts the process, with a hard limit on memory as a backstop for the one that we poll.
fn spawn(command: Command, stack_bytes: u64, limits: WatchLimits) -> Result<Process, Error> {
    let name = printable(&command.get_program().to_string_lossy(), 200);
    let hard_memory_bytes = limits.resident_bytes.map(|bytes| bytes.saturating_add(RESERVED_BYTES));
    Process::spawn(command, Some(stack_bytes), hard_memory_bytes)
        .map_err(|cause| Error::Start { command: name, cause })
}
