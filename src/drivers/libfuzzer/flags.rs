//! What libFuzzer's command line asks of this process.

use std::path::PathBuf;
use std::process::Command;
use std::{env, io};

/// With it, libFuzzer keeps the shortest input for each feature. Without it, large boards reach most
/// branches first and by chance, and a small board gets no credit for reaching them too.
const SHRINK: &str = "-shrink=1";

pub(super) struct Flags(Vec<PathBuf>);

impl Flags {
    pub fn of_this_process() -> Self {
        Self(env::args_os().skip(1).map(PathBuf::from).collect())
    }

    /// Whether the inputs are files that the user named.
    pub fn is_replaying(&self) -> bool {
        self.0.iter().any(|argument| argument.is_file())
    }

    /// Whether `cargo fuzz tmin` wants this process to make a failing input smaller.
    pub fn is_minimising(&self) -> bool {
        self.has("-minimize_crash_internal_step")
    }

    pub fn is_searching(&self) -> bool {
        !self.is_replaying() && !self.has("-merge") && !self.has("-set_cover_merge")
    }

    /// The one that new inputs go to.
    pub fn corpus(&self) -> Option<&PathBuf> {
        self.0.iter().find(|argument| argument.is_dir())
    }

    /// libFuzzer takes flags only from its command line, so a search starts anew with one more.
    pub fn restart_to_keep_small_inputs(&self) {
        if self.is_searching() && !self.has("-shrink=") {
            let restart =
                |program| replace_process(Command::new(program).arg(SHRINK).args(&self.0));
            let error = env::current_exe().map_or_else(|error| error, restart);
            eprintln!(
                "gridfuzz: cannot restart with {SHRINK}, which you can pass yourself: {error}"
            );
        }
    }

    fn has(&self, flag: &str) -> bool {
        self.0.iter().any(|argument| argument.to_string_lossy().starts_with(flag))
    }
}

#[cfg(unix)]
fn replace_process(command: &mut Command) -> io::Error {
    std::os::unix::process::CommandExt::exec(command)
}

#[cfg(not(unix))]
fn replace_process(command: &mut Command) -> io::Error {
    match command.status() {
        Ok(status) => std::process::exit(status.code().unwrap_or(1)),
        Err(error) => error,
    }
}
