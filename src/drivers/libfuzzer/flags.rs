//! Reads libFuzzer's command line, to tell whether this process is to search, replay files,
//! minimise an input or merge a corpus. It also adds gridfuzz's default flags. libFuzzer takes
//! flags only from the command line, so that means restarting the process.

use std::path::PathBuf;
use std::process::Command;
use std::{env, io};

/// The flags that a search gets unless the user has set them.
const OUR_DEFAULTS: [(&str, &str); 5] = [
    // Make libFuzzer keep the shortest input for each branch. Otherwise large boards would reach
    // most branches first and by chance, and a small board would get no credit for reaching them
    // too.
    ("shrink", "1"),
    // libFuzzer would read the corpus folder again every second, which makes a run unrepeatable.
    ("reload", "0"),
    // These two are bookkeeping for libFuzzer's own choice of inputs, which `schedule.rs` replaces.
    ("entropic", "0"),
    ("reduce_inputs", "0"),
    // libFuzzer mutates one input this many times in a row. Each such chain starts by copying and
    // hashing an input that may be large, so longer chains waste less.
    ("mutate_depth", "25"),
];
/// The value of `-mutate_depth` when it is not given.
const USUAL_MUTATE_DEPTH: usize = 5;
/// Without `-max_len`, an input may be as long as the longest in the corpus, but within these bounds.
const USUAL_BYTES: usize = 4096;
const MOST_INFERRED_BYTES: usize = 1 << 20;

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
        self.is_on("minimize_crash_internal_step")
    }

    /// Whether libFuzzer is to make new inputs, and not only to replay or merge given ones.
    pub fn is_searching(&self) -> bool {
        // `cargo fuzz cmin` merges, and libFuzzer does that work in a child with `-merge_inner`.
        let is_merging =
            ["merge", "set_cover_merge", "merge_inner"].iter().any(|flag| self.is_on(flag));
        !self.is_replaying() && !is_merging
    }

    /// The folder that new inputs go to.
    pub fn corpus(&self) -> Option<&PathBuf> {
        self.0.iter().find(|argument| argument.is_dir())
    }

    /// How many times in a row libFuzzer has one input mutated.
    pub fn mutate_depth(&self) -> usize {
        let depth = self.value_of("mutate_depth").and_then(|depth| depth.parse().ok());
        depth.unwrap_or(USUAL_MUTATE_DEPTH)
    }

    /// Restarts a search with each of our defaults that the user has not set. It returns if none is
    /// missing, as in the restarted process.
    pub fn restart_with_our_defaults(&self) {
        self.restart_with(&self.missing_defaults());
    }

    /// Starts anew if libFuzzer would not allow an input as long as the longest seed.
    pub fn restart_with_room_for(&self, bytes: usize) {
        let allowed = if self.corpus().is_some() { MOST_INFERRED_BYTES } else { USUAL_BYTES };
        if bytes > allowed && self.value_of("max_len").is_none() {
            self.restart_with(&[format!("-max_len={bytes}")]);
        }
    }

    fn restart_with(&self, missing: &[String]) {
        if self.is_searching() && !missing.is_empty() {
            let restart =
                |program| replace_process(Command::new(program).args(missing).args(&self.0));
            let error = env::current_exe().map_or_else(|error| error, restart);
            let flags = missing.join(" ");
            eprintln!(
                "gridfuzz: cannot restart with {flags}, which you can pass yourself: {error}"
            );
        }
    }

    fn missing_defaults(&self) -> Vec<String> {
        let missing = OUR_DEFAULTS.into_iter().filter(|(name, _)| self.value_of(name).is_none());
        let flag = |(name, value)| match name {
            // Several jobs share their finds through the corpus folder.
            "reload" if self.is_on("jobs") => "-reload=1".into(),
            _ => format!("-{name}={value}"),
        };
        missing.map(flag).collect()
    }

    /// As in libFuzzer, the last of several values counts.
    fn value_of(&self, name: &str) -> Option<&str> {
        let mut arguments = self.0.iter().rev().filter_map(|argument| argument.to_str());
        arguments.find_map(|flag| flag.strip_prefix('-')?.strip_prefix(name)?.strip_prefix('='))
    }

    fn is_on(&self, name: &str) -> bool {
        self.value_of(name).is_some_and(|value| value != "0")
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

#[cfg(test)]
mod tests {
    use super::*;

    fn flags(line: &str) -> Flags {
        Flags(line.split(' ').map(PathBuf::from).collect())
    }

    #[test]
    fn a_restart_adds_only_what_the_user_has_not_set_and_happens_once() {
        let added = flags("-seed=1 -shrink=0 -reloaded=1").missing_defaults();
        assert_eq!(added, ["-reload=0", "-entropic=0", "-reduce_inputs=0", "-mutate_depth=25"]);
        let again = flags(&format!("{} -shrink=0", added.join(" "))).missing_defaults();
        assert_eq!(again, [""; 0]);
    }

    #[test]
    fn several_jobs_still_read_what_the_others_found() {
        assert!(flags("-jobs=2").missing_defaults().contains(&"-reload=1".into()));
        assert!(flags("-jobs=0").missing_defaults().contains(&"-reload=0".into()));
    }

    #[test]
    fn the_last_value_of_a_flag_counts() {
        assert_eq!(flags("-mutate_depth=9 -mutate_depth=2").mutate_depth(), 2);
        assert!(flags("-merge=1 -merge=0").is_searching() && !flags("-merge=1").is_searching());
    }

    #[test]
    fn the_child_of_a_merge_is_no_search() {
        assert!(!flags("-merge_control_file=list -merge_inner=1").is_searching());
    }
}
