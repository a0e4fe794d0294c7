//! Builds the task that `check grid`, `gen grid` and `bench grid` run. `cli/tasks.rs` calls [`new`].
//!
//! It reads the user's files, finds the description of the input, and tries the reference and the
//! checker on the samples. It then joins the source of inputs, the reference and the oracle into a
//! task. The programs under test are added later.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::advice::GridAdvisor;
use super::describe;
use super::gate::{Gate, NoAnswer, StoredAnswer, StoredAnswers};
use super::given::{Given, TRIAL_SIDE};
use super::input::{GridFormat, GridInput};
use super::learn::Described;
use super::options::{DEFAULT_LIMITS, GridOptions, Needs};
use super::outputs::Outputs;
use super::problem::GridProblem;
use super::reach::Reach;
use super::reference::{NoReference, Reference, protocol};
use super::references::{Disputes, References};
use super::returned::Returned;
use super::sizes::{quick_side, size_to_reach};
use super::stored::Stored;
use crate::canvas::shapes;
use crate::engine::input::{Input, Origin};
use crate::engine::monitor::Monitor;
use crate::engine::oracle::Oracle;
use crate::infer::careful::Careful;
use crate::infer::widen::{TRIES_PER_SHAPE, legal_shapes};
use crate::input::tree::Tree;
use crate::jobs::basis::SampleSize;
use crate::program_task::options::JudgeLimits;
use crate::program_task::task::ProgramTask;
use crate::task::{SharedSubject, Task};

pub(crate) const NEEDS_REFERENCE: &str = "the problem `grid` needs --reference SOURCE: a program \
     that is known to be right, such as a friend's or a slow one. For `bench`, it may be one of \
     the programs that you time";
/// A longer input is not used as a seed for mutation, since a few changes would hardly alter it.
const MOST_SEED_BYTES: usize = 80_000;

pub(crate) struct GridTask {
    pub task: ProgramTask<GridInput, String>,
    /// The text of the description that inputs are made from, whether it was given or guessed.
    pub description: Option<String>,
}

pub(crate) fn new(options: &GridOptions, monitor: &dyn Monitor) -> Result<GridTask> {
    let stated = describe::stated(options, monitor)?;
    let mut given = Given::read(options, stated.as_ref().map(|draft| &draft.tree), monitor)?;
    ensure!(
        given.function.is_some() || !options.allows_any_order,
        "--any-order is for solutions that are functions. For a printed answer, give a --checker"
    );
    let (described, references) = match stated {
        Some(draft) => describe::as_stated(&mut given, draft)?,
        None => describe::by_guessing(&mut given)?,
    };
    let description = described.as_ref().map(|described| described.draft.description.to_string());
    Ok(GridTask { task: task(&given, described.as_ref(), references)?, description })
}

/// `described` is `None` if the format is not known. `references` is empty without `--reference`.
fn task(
    given: &Given,
    described: Option<&Described>,
    mut references: Vec<Reference>,
) -> Result<ProgramTask<GridInput, String>> {
    let Given { options, monitor, .. } = *given;
    let tree = described.map(|described| described.draft.tree.clone());
    let format = Arc::new(GridFormat { tree, takes_any_text: options.has_tools_or_tests() });
    // The probe is a small legal input, on which programs and the checker get their trial runs.
    let mut probe = format.boards_of(&given.probe(format.tree.as_ref())?);
    let samples: Vec<_> =
        given.samples.iter().map(|sample| format.boards_of(&sample.text)).collect();
    let outputs = Arc::new(Outputs::new(options, format.clone(), monitor)?);
    // Return values are compared as JSON, unless a checker judges them.
    let returned = (given.function.is_some() && options.checker.is_none())
        .then(|| Arc::new(Returned::new(options)));
    let oracle: Arc<dyn Oracle<GridInput, String>> = match &returned {
        Some(returned) => returned.clone(),
        None => outputs.clone(),
    };

    let mut problem = problem(given, described, &format, &probe)?;
    for reference in &mut references {
        // The reference was started before the format was known.
        reference.protocol = protocol(Arc::new(problem.clone()), format.clone());
        // A checker in the wrong style would make the reference look wrong.
        outputs.try_checker(&probe, reference)?;
        reference.try_out(&given.samples, &samples, &*oracle, options, monitor)?;
    }
    let mut sample_size = size_to_reach(&problem, &samples);
    if let Some(described) = described {
        keep_to_quick_sizes(&mut problem, given, described, &references, &mut sample_size)?;
    }
    given.tool_error.check()?;
    let problem = Arc::new(problem);
    let makes_inputs = given.wants_new && problem.makes_inputs();

    let mut stored: Vec<_> = given.samples.iter().chain(&given.tests).collect();
    let disputes = Arc::<Disputes>::default();
    let reference: SharedSubject<GridInput, String> = if !references.is_empty() {
        Arc::new(References {
            all: references,
            oracle: Arc::downgrade(&oracle),
            disputes: disputes.clone(),
        })
    } else if options.needs == Needs::New {
        Arc::new(NoReference)
    } else {
        // Without a reference, only inputs with a stored answer can be judged.
        stored.retain(|stored| stored.answer.is_some());
        probe = format.boards_of(&stored.first().context(NEEDS_REFERENCE)?.text);
        Arc::new(NoAnswer)
    };
    if !makes_inputs {
        explain_only_stored(given)?;
    }
    // If the user gave only samples, their answer files have done their job in testing the
    // reference, and programs are compared with the reference alone.
    let answers = Arc::new(answers_of(if options.has_tools_or_tests() { &stored } else { &[] }));
    let reach = match (&format.tree, &given.validator) {
        (Some(tree), Some(_)) if makes_inputs => Some(Arc::new(Reach::new(tree, &samples))),
        _ => None,
    };
    let guess = if options.format.is_none() { described } else { None };
    let advisor = GridAdvisor {
        reference: reference.name().into(),
        problem: problem.clone(),
        answers: answers.clone(),
        guess: guess.map(|guess| guess.draft.description.to_string()),
        rules: options.rules.clone(),
        reach: reach.clone(),
        disputes,
    };
    let (validator, tool_error) = (given.validator.clone(), given.tool_error.clone());
    let gate = Gate { format: format.clone(), validator, tool_error, answers, reach, reference };
    // No reference has tried the checker above, so a stored answer must do that.
    if options.reference.is_none() {
        outputs.try_checker(&probe, &gate)?;
    }
    Ok(ProgramTask {
        protocol: protocol(problem.clone(), format.clone()),
        task: Task {
            name: "grid".into(),
            problem,
            most_cases: format.tree.as_ref().map_or(1, |tree| *tree.cases.count.end()),
            stored: numbered(&stored, &format),
            format,
            oracle,
            reference: Arc::new(gate),
            subjects: Vec::new(),
        },
        probe,
        sample_size,
        comparison: returned.map_or_else(|| outputs.in_words(), |returned| returned.in_words()),
        conventions: given.conventions(),
        limits: options.limits.unwrap_or(JudgeLimits::for_all(DEFAULT_LIMITS)),
        package_rules: options.package_rules.clone(),
        advisor: Box::new(advisor),
        makes_inputs,
        is_validated: given.validator.is_some(),
    })
}

/// Builds the source of new inputs. With a validator, it tries each shape a few times to learn
/// which shapes give legal cases.
fn problem(
    given: &Given,
    described: Option<&Described>,
    format: &Arc<GridFormat>,
    probe: &[GridInput],
) -> Result<GridProblem> {
    let texts = given.samples.iter().map(|sample| &*sample.text).chain(given.others());
    let small = texts.filter(|text| text.len() <= MOST_SEED_BYTES);
    let seeds: Vec<_> = small.flat_map(|text| format.boards_of(text)).collect();
    let careful = described.map(|described| {
        Careful::new(&described.draft, described.regularities.clone(), Tree::clone)
    });
    let mut problem = GridProblem {
        format: format.clone(),
        careful: careful.map(Arc::new),
        validator: given.validator.clone(),
        generators: Arc::new(given.generators.clone()),
        defers_large_inputs: given.options.needs == Needs::StoredAndNew,
        ..GridProblem::of_seeds(if seeds.is_empty() { probe.into() } else { seeds })
    };
    if let (Some(tree), Some(validator), true) = (&format.tree, &given.validator, given.wants_new) {
        let legal = legal_shapes(&tree.with_sides_up_to(TRIAL_SIDE), &|text| {
            Ok(validator.objection(text)?.is_none())
        })?;
        problem.is_shape_illegal =
            (0..=shapes::LARGEST).map(|shape| !legal.contains(&shape)).collect();
        // `legal` has an entry for each accepted trial, so this asks whether all were accepted.
        problem.trusts_shapes = *tree.cases.count.end() > 1
            && legal.len() == TRIES_PER_SHAPE * problem.is_shape_illegal.len();
        if legal.is_empty() && given.options.format.is_some() {
            given.monitor.note("the validator rejects the grids that --format describes, so new inputs are made by changing the samples");
        }
    }
    Ok(problem)
}

/// Lowers the largest size of new inputs if the reference is slow on it, as a brute force may be.
/// `gen` skips this, because its inputs must not depend on timing.
fn keep_to_quick_sizes(
    problem: &mut GridProblem,
    given: &Given,
    described: &Described,
    references: &[Reference],
    sample_size: &mut Option<SampleSize>,
) -> Result<()> {
    let Given { options, monitor, .. } = *given;
    if !given.wants_new || options.must_be_reproducible {
        return Ok(());
    }
    let mut sides = Vec::new();
    for reference in references {
        sides.extend(quick_side(problem, reference, sample_size.as_mut(), monitor)?);
    }
    let Some(side) = sides.into_iter().min() else { return Ok(()) };
    if options.format.is_some() || options.sides.most.is_some() {
        problem.stated_tree =
            problem.careful.as_ref().map(|careful| careful.likeliest().clone().into());
    }
    let narrow = move |tree: &Tree| tree.with_sides_up_to(side);
    problem.careful =
        Some(Careful::new(&described.draft, described.regularities.clone(), narrow).into());
    Ok(())
}

/// Says why no new input is made, or fails if the command needs some.
fn explain_only_stored(given: &Given) -> Result<()> {
    let Given { options, monitor, .. } = *given;
    let or_validator = if given.validator.is_some() { "" } else { "--validator, " };
    ensure!(
        options.needs != Needs::New,
        "no input can be made: give {or_validator}--generator or --format"
    );
    if options.needs == Needs::StoredAndNew {
        let cause =
            if given.wants_new { "no new one can be made" } else { "there is no --reference" };
        let cause = options.why_only_stored.as_deref().unwrap_or(cause);
        monitor.note(&format!("only the stored inputs are run, since {cause}"));
    }
    Ok(())
}

fn answers_of(stored: &[&Stored]) -> StoredAnswers {
    let entry = |Stored { name, text, answer, .. }: &Stored| {
        let answer = StoredAnswer { input_name: name.clone(), text: answer.as_ref()?.text.clone() };
        Some((text.clone(), answer))
    };
    stored.iter().copied().filter_map(entry).collect()
}

/// Turns stored files into the engine's inputs. Cases are numbered from 1 across all the files.
fn numbered(stored: &[&Stored], format: &GridFormat) -> Vec<Input<GridInput>> {
    let mut cases = 1..;
    let input = |(number, stored): (u64, &&Stored)| {
        let boards = format.boards_of(&stored.text);
        let origins = cases
            .by_ref()
            .take(boards.len())
            .map(|case| Origin { case, shape: stored.origin })
            .collect();
        Input { number, boards, origins }
    };
    (0..).zip(stored).map(input).collect()
}
