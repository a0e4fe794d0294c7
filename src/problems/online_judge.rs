//! Describes one online judge's version of a built-in problem. Several sites set the same problem
//! with different formats and limits, and `--judge` chooses among them. Each problem lists its
//! sites in its `judges.rs`.

use std::sync::Arc;
use std::time::Duration;

use crate::format::input::InputFormat;
use crate::format::output::OutputFormat;

/// `B` is the problem's board, and `R` the response that the judge asks for.
pub(crate) struct OnlineJudge<B, R: 'static> {
    /// What `--judge` calls it.
    pub name: &'static str,
    /// The site and its number for the problem, such as "SWEA 1868".
    pub title: &'static str,
    pub input: Arc<dyn InputFormat<B>>,
    pub output: &'static dyn OutputFormat<R>,
    /// The most cases in one input.
    pub most_cases: u64,
    pub rules: SubmissionRules,
}

/// What a judge expects of a submitted program. Limits are given only where we have read them in
/// the problem's statement, and those are for C and C++.
#[derive(Clone, Copy, Default)]
pub(crate) struct SubmissionRules {
    /// The name that a Java program's main class must have.
    pub java_class: Option<&'static str>,
    /// The macros that its C and C++ compilers define, besides `ONLINE_JUDGE`.
    pub macros: &'static [&'static str],
    /// Whether it rejects a Python program that has `import sys`.
    pub forbids_importing_sys: bool,
    pub time_limit: Option<Duration>,
    pub memory_bytes: Option<u64>,
    pub stack_bytes: Option<u64>,
}
