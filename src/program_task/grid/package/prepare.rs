//! Finishes reading a `--problem` folder, with the choices that need a program to be built or run.
//! `cli/tasks.rs` calls this just before `setup.rs` builds the task.
//!
//! The reference is the first right solution that runs here. For a Kattis package, this also
//! chooses the validators' arguments, and finds out whether new inputs can be judged at all.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use crate::engine::monitor::Monitor;
use crate::files::{test_file, with_plain_line_ends};
use crate::program_task::grid::checker::Checker;
use crate::program_task::grid::official::OfficialTests;
use crate::program_task::grid::options::{CONVENTIONS, GridOptions, Needs, REFERENCE_LIMITS};
use crate::program_task::grid::tool_error::FirstToolError;
use crate::program_task::grid::validator::Validator;
use crate::subjects::program::languages::Language;
use crate::subjects::program::runner::Runner;
use crate::wording::printable_path;

const SAMPLE_TIME: Duration = Duration::from_secs(10);
/// Trial runs use at most this many *examples*: the samples, or other tests if there is no sample.
const MOST_EXAMPLES: usize = 3;

/// A solution that runs, with its outputs on the examples.
struct Tried {
    runner: Runner,
    outputs: Vec<String>,
}

pub(crate) fn prepare(options: &mut GridOptions, monitor: &dyn Monitor) -> Result<()> {
    let unprepared = std::mem::take(&mut options.unprepared);
    // Only a Kattis package fills `tests`.
    let is_of_kattis = !unprepared.tests.is_empty();
    let tests = unprepared.tests.iter().map(|(file, _)| file);
    let files: Vec<_> =
        if options.samples.is_empty() { tests.collect() } else { options.samples.iter().collect() };
    // A lone solution is run only if its outputs are needed to try a Kattis checker.
    let needs_trial = unprepared.solutions.len() > 1 || (is_of_kattis && options.checker.is_some());
    if !needs_trial && !is_of_kattis {
        return Ok(());
    }
    let examples = files
        .into_iter()
        .take(MOST_EXAMPLES)
        .map(|file| Ok(with_plain_line_ends(&test_file(file)?)))
        .collect::<Result<Vec<_>>>()?;

    let mut tried = None;
    let candidates = if needs_trial { &unprepared.solutions[..] } else { &[] };
    let mut failed = Vec::new();
    for solution in candidates {
        monitor.begin(&format!("trying {}", printable_path(solution)));
        match try_solution(solution, &examples) {
            Ok(works) => {
                options.reference = Some(solution.clone());
                tried = Some(works);
                break;
            }
            Err(error) if monitor.is_interrupted() => return Err(error),
            Err(error) => {
                let cause = first_line(&error);
                monitor.note(&format!("{cause}, so it is not the reference"));
                options.reference = None;
                failed.push(solution);
            }
        }
    }
    // The others must agree with the reference before a program is blamed. One that fails here would
    // disagree on real findings too.
    let is_other =
        |other: &&_| Some(*other) != options.reference.as_ref() && !failed.contains(other);
    options.package_rules.other_solutions =
        unprepared.solutions.iter().filter(is_other).cloned().collect();
    if !is_of_kattis {
        return Ok(());
    }

    if options.why_only_stored.is_none() {
        monitor.begin("trying the validator");
        let chosen = choose_group(options, &unprepared.groups, &examples);
        options.why_only_stored = chosen.err().map(|error| first_line(&error));
    }
    if options.why_only_stored.is_some() {
        options.validators.clear();
    }
    // Inputs that cannot be validated are not given to the reference, except for those of
    // `--input`, which the user vouches for.
    let mut can_answer = options.why_only_stored.is_none() || options.needs == Needs::OnlyGiven;
    if let Some(tried) = &tried
        && !takes_outputs_for_answers(options, &examples, &tried.outputs)?
    {
        let cause = "the checker needs answer files in a form that no solution prints";
        options.why_only_stored = Some(cause.into());
        options.validators.clear();
        can_answer = false;
    }
    if let (Some(cause), Needs::New) = (&options.why_only_stored, options.needs) {
        bail!("no new input can be made, since {cause}");
    }
    if !can_answer {
        options.reference = None;
    }
    // The model solution's output sets the score to reach. The official tests are set only now, since
    // the trial of the checker above would skip them.
    let model = tried.map(|tried| tried.runner);
    options.official = Arc::new(OfficialTests::read(&unprepared.tests, model)?);
    Ok(())
}

fn try_solution(solution: &Path, examples: &[String]) -> Result<Tried> {
    let runner = Runner::build(solution, Language::of(solution)?, CONVENTIONS, REFERENCE_LIMITS)?;
    let output_on = |input: &String| {
        let output = runner.output_on(input, false, SAMPLE_TIME)?;
        output.with_context(|| format!("{} fails on a sample", runner.name()))
    };
    let outputs = examples.iter().map(output_on).collect::<Result<_>>()?;
    Ok(Tried { runner, outputs })
}

/// Gives the validators the arguments of one group of secret tests, which set that group's limits.
/// The last group usually has the whole problem's limits, so it wins a tie. But new inputs are made
/// from the examples, so a group that accepts more of them is preferred. Each of `groups` has a list
/// of arguments for each validator.
fn choose_group(
    options: &mut GridOptions,
    groups: &[Vec<Vec<String>>],
    examples: &[String],
) -> Result<()> {
    // The most examples that a group has accepted, and the validators with that group's arguments.
    let mut best = (0, Vec::new());
    let mut first_objection = None;
    for group in groups.iter().rev() {
        for (validator, arguments) in options.validators.iter_mut().zip(group) {
            validator.arguments.clone_from(arguments);
        }
        let Some(validator) = Validator::build(options, &FirstToolError::default())? else {
            return Ok(());
        };
        let mut accepted = 0;
        for example in examples {
            match validator.objection_in_new_process(example)? {
                Some(objection) => first_objection = first_objection.or(Some(objection)),
                None => accepted += 1,
            }
        }
        if accepted == examples.len() {
            return Ok(());
        } else if accepted > best.0 {
            best = (accepted, options.validators.clone());
        }
    }
    let Some(objection) = first_objection else { return Ok(()) };
    ensure!(
        best.0 > 0,
        "the package's validator rejects every sample, with each set of arguments that the tests \
         in data/secret/ give it: {objection}"
    );
    options.validators = best.1;
    Ok(())
}

/// Whether the checker accepts a solution's output in place of an answer file. A new input has no
/// answer file, so it can be judged only if this holds.
fn takes_outputs_for_answers(
    options: &GridOptions,
    examples: &[String],
    outputs: &[String],
) -> Result<bool> {
    let Some(checker) = Checker::build(options)? else { return Ok(true) };
    for (input, output) in examples.iter().zip(outputs) {
        if checker.doubt(input, output)?.is_some() {
            return Ok(false);
        }
    }
    Ok(true)
}

fn first_line(error: &anyhow::Error) -> String {
    error.to_string().lines().next().unwrap_or_default().trim_end_matches(':').into()
}
