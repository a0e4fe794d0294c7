//! Runs a *validator*: the user's program that reads an input, and says by its exit status whether
//! the input is legal.
//!
//! It is asked about every input, so its verdicts are cached, and it runs warm (in a reused
//! process) where it can. A verdict that a finding rests on is checked again in a new process.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::Result;

use super::official::OfficialTests;
use super::options::GridOptions;
use super::tool_error::FirstToolError;
use crate::engine::subject::CannotTest;
use crate::subjects::program::cache::Key;
use crate::subjects::program::runner::Runner;
use crate::subjects::program::tool::{Argument, ToolEnding};
use crate::wording::{printable, printable_path};

const TIME_LIMIT: Duration = Duration::from_secs(10);
/// The time limit grows by a second for this many bytes of input. Many validators use the library
/// testlib, which reads slowly when it is not optimised.
const BYTES_PER_SECOND: u64 = 50_000;
/// The cache is emptied when it holds this many verdicts, so that memory stays bounded.
const MOST_VERDICTS: usize = 50_000;

/// One or more programs, which must all accept an input.
pub(super) struct Validator {
    programs: Vec<Program>,
    /// The tests of a Kattis package. The judge runs them in any case, so they count as legal.
    official: Arc<OfficialTests>,
    /// Whether only exit status 42 means legal, as in a Kattis package. Otherwise 0 does too.
    needs_42: bool,
    time_limit: Duration,
    hasher: RandomState,
    verdicts: Mutex<Verdicts>,
    tool_error: FirstToolError,
}

struct Program {
    name: String,
    runner: Arc<Runner>,
    arguments: Vec<String>,
}

/// Why an input is illegal, if it is: "the validator NAME rejects it", and its message.
type Objection = Option<String>;

/// The cache. Its key is the hash of the input, and whether the verdict had to come from a new
/// process.
type Verdicts = HashMap<(u64, bool), Objection>;

impl Validator {
    pub fn build(options: &GridOptions, tool_error: &FirstToolError) -> Result<Option<Self>> {
        let mut programs = Vec::new();
        for source in &options.validators {
            let runner = source.build("validator")?;
            let name = printable_path(&source.file);
            programs.push(Program { name, runner, arguments: source.arguments.clone() });
        }
        Ok((!programs.is_empty()).then(|| Self::new(programs, options, tool_error)))
    }

    fn new(programs: Vec<Program>, options: &GridOptions, tool_error: &FirstToolError) -> Self {
        Self {
            programs,
            official: options.official.clone(),
            needs_42: options.validators_need_42,
            time_limit: TIME_LIMIT,
            hasher: RandomState::new(),
            verdicts: Mutex::default(),
            tool_error: tool_error.clone(),
        }
    }

    /// Whether the input is legal, for callers that cannot return an error. If a tool has broken
    /// down, this says yes, and `gate.rs` then ends the job with that error.
    pub fn accepts(&self, input: &str) -> bool {
        !matches!(self.objection(input), Ok(Some(_)))
    }

    /// Why the input is illegal, if it is. The verdict may come from a warm process, or from the
    /// cache.
    pub fn objection(&self, input: &str) -> Result<Objection, CannotTest> {
        self.cached_objection(input, false)
    }

    /// As [`Self::objection`], but from a new process. If the warm process disagrees, it is not
    /// used again, and its cached verdicts are dropped.
    pub fn objection_in_new_process(&self, input: &str) -> Result<Objection, CannotTest> {
        let quick = self.objection(input)?;
        if !self.is_warm() || self.tool_error.check().is_err() {
            return Ok(quick);
        }
        let exact = self.cached_objection(input, true)?;
        if exact.is_some() != quick.is_some() {
            self.programs.iter().for_each(|program| program.runner.go_cold());
            self.verdicts().clear();
        }
        Ok(exact)
    }

    /// A hash of everything that can change a verdict.
    pub fn fingerprint(&self) -> Key {
        let of_program =
            |program: &Program| Key::of((program.runner.fingerprint(), &program.arguments));
        Key::of((self.programs.iter().map(of_program).collect::<Vec<_>>(), self.needs_42))
    }

    pub fn is_warm(&self) -> bool {
        self.programs.iter().any(|program| program.runner.is_warm())
    }

    fn cached_objection(&self, input: &str, in_new_process: bool) -> Result<Objection, CannotTest> {
        let key = (self.hasher.hash_one(input), in_new_process);
        if let Some(known) = self.verdicts().get(&key) {
            return Ok(known.clone());
        }
        let objection = self.tool_error.guard(|| self.run(input, in_new_process))?;
        let mut verdicts = self.verdicts();
        if verdicts.len() == MOST_VERDICTS {
            verdicts.clear();
        }
        verdicts.insert(key, objection.clone());
        Ok(objection)
    }

    fn run(&self, input: &str, in_new_process: bool) -> Result<Objection, CannotTest> {
        if self.official.has(input) {
            return Ok(None);
        }
        let time = self.time_limit + Duration::from_secs(input.len() as u64 / BYTES_PER_SECOND);
        for Program { name, runner, arguments } in &self.programs {
            let arguments: Vec<_> = arguments.iter().map(|word| Argument::Word(word)).collect();
            let run_tool = if in_new_process { Runner::run_tool } else { Runner::run_tool_quickly };
            let run = run_tool(runner, &arguments, input, time)?;
            let (ending, message) = (run.ending, run.message());
            let reason = match ending {
                ToolEnding::Exited(42) => continue,
                ToolEnding::Exited(0) if !self.needs_42 => continue,
                // If these counted as rejections, every large input might be left out without a word.
                ToolEnding::Timeout(_) | ToolEnding::Killed(_) | ToolEnding::OverLimit(_) => {
                    let start = printable(input.lines().next().unwrap_or_default(), 60);
                    return Err(CannotTest(format!(
                        "the validator {name} {ending}, on an input that starts with `{start}`"
                    )));
                }
                _ if message.is_empty() => format!("it {ending}"),
                _ => message,
            };
            return Ok(Some(format!("the validator {name} rejects it: {reason}")));
        }
        Ok(None)
    }

    fn verdicts(&self) -> MutexGuard<'_, Verdicts> {
        self.verdicts.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(all(test, unix))]
pub(super) mod tests {
    use super::super::tool_source::ToolSource;
    use super::*;
    use crate::subjects::program::limits::Limits;

    /// A Python validator that gets these arguments, and rejects every input if `is_illegal` holds.
    /// In that expression, `is_warm` tells whether the process is kept for more inputs.
    pub fn in_python(is_illegal: &str, arguments: &[&str]) -> Option<Validator> {
        if which::which("python3").is_err() {
            assert!(std::env::var_os("GRIDFUZZ_SKIP_NOTHING").is_none(), "python3 is missing");
            return None;
        }
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("validator.py");
        let code = format!(
            "import sys\nsys.stdin.read()\nframe, is_warm = sys._getframe(), False\n\
             while frame: frame, is_warm = frame.f_back, is_warm or frame.f_code.co_name == 'run_warm'\n\
             sys.exit(int({is_illegal}))\n"
        );
        std::fs::write(&file, code).unwrap();
        let arguments = arguments.iter().map(|&word| word.into()).collect();
        let validators = vec![ToolSource::new(file).with_arguments(arguments)];
        let options = GridOptions { validators, ..GridOptions::default() };
        let validator = Validator::build(&options, &FirstToolError::default()).unwrap().unwrap();
        Some(Validator { time_limit: Duration::from_secs(600), ..validator })
    }

    pub fn validator(script: &str) -> Validator {
        let command = ["sh", "-c", script].map(Into::into).into();
        let runner = Runner::of_command(command, Limits::DEFAULT).unwrap().into();
        let programs = vec![Program { name: "script".into(), runner, arguments: Vec::new() }];
        let validator =
            Validator::new(programs, &GridOptions::default(), &FirstToolError::default());
        Validator { time_limit: Duration::from_secs(600), ..validator }
    }

    #[test]
    fn only_0_and_42_mean_legal() {
        let script = "read status; exit $status";
        let legal = |validator: Validator| {
            ["0\n", "1\n", "42\n", "43\n"].map(|input| validator.accepts(input))
        };
        assert_eq!(legal(validator(script)), [true, false, true, false]);
        let of_kattis = Validator { needs_42: true, ..validator(script) };
        assert_eq!(legal(of_kattis), [false, false, true, false]);
    }

    #[test]
    fn a_validator_that_hangs_is_named_and_ends_the_job() {
        let time_limit = Duration::from_millis(20);
        let hanging = Validator { time_limit, ..validator("exec sleep 60") };
        hanging.accepts("1\n");
        let error = hanging.tool_error.check().unwrap_err().0;
        assert!(error.starts_with("the validator ") && error.contains("did not end"), "{error}");
    }

    #[test]
    fn a_validator_that_crashes_has_not_rejected_the_input() {
        let error = validator("kill -SEGV $$").objection("40 40\n").unwrap_err().0;
        assert!(error.contains("was killed by") && error.contains("`40 40`"), "{error}");
        let Some(deep) = in_python("(lambda f: f(f))(lambda f: f(f))", &[]) else { return };
        assert!(deep.objection("1\n").unwrap_err().0.contains("ran out of stack"));
    }

    #[test]
    fn an_objection_quotes_the_validator_or_else_says_how_it_ended() {
        for (script, end) in [("echo odd; exit 1", ": odd"), ("exit 3", "exited with status 3")] {
            let objection = validator(script).objection_in_new_process("1\n").unwrap().unwrap();
            assert!(objection.ends_with(end), "{objection}");
        }
    }

    #[test]
    fn a_warm_validator_gets_its_arguments() {
        let Some(validator) = in_python("sys.argv[1:] != ['small']", &["small"]) else { return };
        assert!(validator.accepts("1\n"));
        assert!(validator.is_warm());
    }

    #[test]
    fn a_warm_validator_is_kept_only_while_a_new_process_agrees_with_it() {
        let input = "1\n";
        for (is_illegal, agrees) in [("False", true), ("not is_warm", false)] {
            let Some(validator) = in_python(is_illegal, &[]) else { return };
            assert!(validator.accepts(input));
            assert_eq!(validator.objection_in_new_process(input).unwrap().is_none(), agrees);
            assert_eq!(validator.is_warm(), agrees);
            assert_eq!(validator.accepts(input), agrees);
        }
    }

    #[test]
    fn a_larger_input_gets_more_time() {
        let hurried = Validator { time_limit: Duration::ZERO, ..validator("exit 0") };
        let large = "#".repeat(30 * BYTES_PER_SECOND as usize);
        assert_eq!(hurried.objection(&large).unwrap(), None);
    }
}
