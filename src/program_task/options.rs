//! The settings for board sizes and for running programs. A limit on time or memory comes from the
//! user's flags (`ProgramOptions`) if they give it, and otherwise from the judge (`JudgeLimits`).

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::subjects::program::derived_limit::DerivedLimit;
use crate::subjects::program::languages::Language;
use crate::subjects::program::limits::Limits;

/// `--min-side` and `--max-side`.
#[derive(Clone, Copy, Default)]
pub(crate) struct SideOptions {
    pub least: Option<usize>,
    pub most: Option<usize>,
}

impl SideOptions {
    pub fn is_given(self) -> bool {
        self.least.or(self.most).is_some()
    }

    /// The fewest and the most rows or columns, with these defaults where the user gave none. A
    /// default yields to the other flag: `--max-side 3` turns the defaults `(5, 50)` into `(3, 3)`.
    pub fn or(self, (least, most): (usize, usize)) -> Result<(usize, usize)> {
        let least = self.least.unwrap_or(least.min(self.most.unwrap_or(least)));
        let most = self.most.unwrap_or(most.max(least));
        ensure!(least <= most, "--min-side {least} is more than --max-side {most}");
        Ok((least, most))
    }
}

/// The limits that apply where the user sets none. Those in a problem's statement are meant for C
/// and C++, and each judge has its own rule for the other languages.
#[derive(Clone, Copy)]
pub(crate) struct JudgeLimits {
    pub stated: Limits,
    /// Derives another language's limits from `stated`. The language is `None` for a command.
    pub for_others: fn(Limits, Option<&Language>) -> Limits,
}

impl JudgeLimits {
    pub const fn for_all(stated: Limits) -> Self {
        Self { stated, for_others: |stated, _| stated }
    }

    pub fn of(self, language: Option<&Language>) -> Limits {
        if language.is_some_and(Language::is_c_family) {
            return self.stated;
        }
        (self.for_others)(self.stated, language)
    }
}

/// What a *package*, the problem's folder given with `--problem`, says about running programs.
#[derive(Clone, Default)]
pub(crate) struct PackageRules {
    /// The language for the files that it fits, where `--language` does not choose one.
    pub language: Option<&'static Language>,
    /// The right solutions besides the reference. See [`super::cross_check`].
    pub other_solutions: Vec<PathBuf>,
    /// A limit derived from the times of the right solutions, for programs that have no other.
    pub time_limit: Option<Arc<DerivedLimit>>,
}

/// The user's flags for building and running programs. `None` means that a flag was not given.
#[derive(Clone, Copy)]
pub(crate) struct ProgramOptions<'a> {
    pub compiler_flags: &'a str,
    pub language: Option<&'static Language>,
    pub time_limit: Option<Duration>,
    pub memory_bytes: Option<u64>,
    pub stack_bytes: Option<u64>,
    pub output_bytes: Option<u64>,
}

impl ProgramOptions<'_> {
    /// These limits, except where the user gave another.
    pub fn or(self, limits: Limits) -> Limits {
        Limits {
            time: self.time_limit.or(limits.time),
            memory_bytes: self.memory_bytes.unwrap_or(limits.memory_bytes),
            stack_bytes: self.stack_bytes.or(limits.stack_bytes),
            output_bytes: self.output_bytes.map_or(limits.output_bytes, |bytes| bytes as usize),
        }
    }
}
