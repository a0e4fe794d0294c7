//! Makes a task from samples or a description, and a reference program.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, anyhow, ensure};

use super::advice::GridAdvisor;
use super::options::{CONVENTIONS, DEFAULT_LIMITS, GridOptions, REFERENCE_LIMITS};
use super::outputs::Outputs;
use super::reference::{NoReference, Reference, protocol};
use super::samples::Sample;
use super::sizes::keep_to_quick_sizes;
use crate::engine::monitor::Monitor;
use crate::engine::problem::{Board, Problem};
use crate::engine::source::Mix;
use crate::files;
use crate::format::decode::decode;
use crate::format::layout::Layout;
use crate::grid::cells::Grid;
use crate::grid::model::Grids;
use crate::guess::careful::Careful;
use crate::guess::draft::Guess;
use crate::guess::ending::check_endings;
use crate::guess::infer::infer;
use crate::guess::learn::learn;
use crate::guess::survey::Observed;
use crate::program_task::task::{Advisor, ProgramTask};
use crate::subjects::program::languages::Language;
use crate::subjects::program::runner::Runner;
use crate::subjects::program::subject::Protocol;
use crate::task::{SharedSubject, Task};
use crate::wording::printable_path;

pub(crate) const NEEDS_REFERENCE: &str =
    "the problem `grid` needs --reference SOURCE: a program that is known to be right";
pub(super) const NEEDS_FORMAT: &str = "the problem `grid` needs --sample FILE, or --format FILE";

pub(crate) struct GridTask<B> {
    pub task: ProgramTask<B, String>,
    /// The text of the description that inputs are made from, whether it was given or guessed.
    pub description: Option<String>,
}

pub(crate) fn new(options: &GridOptions, monitor: &dyn Monitor) -> Result<GridTask<Grid>> {
    ensure!(!options.samples.is_empty() || options.format.is_some(), NEEDS_FORMAT);
    let (mut guess, mut description) = match given_description(options, monitor)? {
        Some(description) => (None, description),
        None => {
            let guess = with_sides(first_guess(&options.samples, monitor)?, options, monitor)?;
            (Some(guess.clone()), guess.text())
        }
    };
    let mut grids = parse(options, &description)?;
    let mut samples = match &guess {
        Some(guess) => guess.inputs(),
        None => {
            let read = |file: &PathBuf| files::all_boards(file, &grids, &grids, monitor, |_| None);
            options.samples.iter().map(read).collect::<Result<Vec<_>>>()?
        }
    };
    let mut probe = match samples.first() {
        Some(sample) => sample.clone(),
        // The first few boards of the mix are so small that they may prove nothing.
        None => vec![Mix::new(&grids, 0, None).board(3)?.1],
    };

    let mut reference = start_reference(options, &protocol_of(&grids), &probe, monitor)?;
    if let Some(guess) = &mut guess {
        let ask = reference.as_ref().map(|reference| |input: &str| reference.output_on(input));
        if let Some(better) = check_endings(guess, ask.as_ref().map(|ask| ask as _), monitor)? {
            *guess = better;
            guess.sides = options.sides.or(guess.sides)?;
            grids = parse(options, &guess.text())?;
            samples = guess.inputs();
            probe = samples[0].clone();
        }
    }
    let mut outputs = Outputs::new(options, Arc::new(grids.clone()), monitor)?;

    let sample = |(file, cases): (&PathBuf, _)| Sample::new(file, cases, monitor);
    let samples = options.samples.iter().zip(samples).map(sample).collect::<Result<Vec<_>>>()?;
    if let Some(reference) = &mut reference {
        reference.protocol = protocol_of(&grids);
        reference.try_out(&samples, &probe, &outputs, options, monitor)?;
        outputs.try_checker(&probe, reference)?;
    }
    let mut regularities = Vec::new();
    if let Some(guess) = guess {
        (description, regularities) = learn_rules(guess, reference.as_ref(), options, monitor)?;
        grids = parse(options, &description)?;
    }
    let mut sample_size = None;
    let reference: SharedSubject<Grid, String> = match reference {
        Some(mut reference) => {
            reference.protocol = protocol_of(&grids);
            sample_size = keep_to_quick_sizes(&mut grids, &reference, &samples, monitor)?;
            Arc::new(reference)
        }
        None => Arc::new(NoReference),
    };

    let protocol = protocol_of(&grids);
    outputs.format = protocol.format.clone();
    let outputs = Arc::new(outputs);
    let advisor = GridAdvisor {
        reference: reference.name().into(),
        guess: options.format.is_none().then(|| description.clone()),
    };
    let task = Task {
        name: "grid".into(),
        problem: careful(&grids, regularities),
        format: protocol.format.clone(),
        most_cases: grids.most_cases(),
        oracle: outputs.clone(),
        reference,
        subjects: Vec::new(),
        stored: samples.into_iter().map(|sample| sample.input).collect(),
    };
    let task = program_task(task, probe, &outputs, Box::new(advisor), options);
    Ok(GridTask { task: ProgramTask { sample_size, ..task }, description: Some(description) })
}

pub(super) fn program_task<B: Board>(
    task: Task<'static, B, String>,
    probe: Vec<B>,
    outputs: &Outputs<B>,
    advisor: Box<dyn Advisor<B>>,
    options: &GridOptions,
) -> ProgramTask<B, String> {
    let [c_limits, limits] = options.limits.unwrap_or([DEFAULT_LIMITS; 2]);
    ProgramTask {
        protocol: protocol(task.problem.clone(), task.format.clone()),
        task,
        probe,
        sample_size: None,
        comparison: outputs.in_words(),
        conventions: CONVENTIONS,
        limits,
        c_limits,
        package_rules: options.package_rules.clone(),
        advisor,
        makes_inputs: true,
        is_validated: !options.validators.is_empty(),
    }
}

pub(super) fn given_description(
    options: &GridOptions,
    monitor: &dyn Monitor,
) -> Result<Option<String>> {
    let read = |file| Ok(decode(&files::small_file(file, monitor)?).0.into_owned());
    options.format.as_deref().map(read).transpose()
}

/// Builds the reference, if there is one. `probe` is a small valid input.
pub(super) fn start_reference<B: Board>(
    options: &GridOptions,
    protocol: &Arc<Protocol<B, String>>,
    probe: &[B],
    monitor: &dyn Monitor,
) -> Result<Option<Reference<B>>> {
    let Some(source) = &options.reference else { return Ok(None) };
    monitor.begin("trying the reference");
    let mut runner = Runner::build(source, Language::of(source)?, CONVENTIONS, REFERENCE_LIMITS)?;
    runner.settle(&protocol.format.write(probe), |_| false)?;
    let reference = Reference::new(&Arc::new(runner), protocol, probe)?;
    reference.note_slow_start(monitor);
    Ok(Some(reference))
}

/// Gives the description with the rules that the reference needs, and the samples' other regularities.
pub(super) fn learn_rules<B: Board>(
    guess: Guess,
    reference: Option<&Reference<B>>,
    options: &GridOptions,
    monitor: &dyn Monitor,
) -> Result<(String, Vec<Observed>)> {
    monitor.begin("asking the reference which inputs are valid");
    let guess = match reference {
        Some(reference) => learn(guess, &|input| reference.output_on(input))?,
        // With no one to ask, the safe choice is to keep to the samples.
        None => guess.keeping_regularities(),
    };
    Ok((guess.text(), guess.open_regularities([options.sides.least, options.sides.most])))
}

/// The problem that keeps to the samples' regularities at first.
pub(super) fn careful(grids: &Grids, regularities: Vec<Observed>) -> Arc<dyn Problem<Grid>> {
    match regularities.is_empty() {
        true => Arc::new(grids.clone()),
        false => Arc::new(Careful::new(grids, regularities)),
    }
}

/// The format alone, which is enough to read inputs.
pub(crate) fn guessed_format(samples: &[PathBuf], monitor: &dyn Monitor) -> Result<Grids> {
    Ok(first_guess(samples, monitor)?.text().parse()?)
}

fn first_guess(samples: &[PathBuf], monitor: &dyn Monitor) -> Result<Guess> {
    let read = |file: &PathBuf| Ok((printable_path(file), files::small_file(file, monitor)?));
    infer(&samples.iter().map(read).collect::<Result<Vec<_>>>()?).map_err(|cause| anyhow!(cause))
}

pub(super) fn with_sides(
    mut guess: Guess,
    options: &GridOptions,
    monitor: &dyn Monitor,
) -> Result<Guess> {
    if guess.has_fixed_size() && options.sides.is_given() {
        monitor.note("the sample does not state its size, so that stays as it is");
    } else if !guess.has_fixed_size() && options.sides.most.is_none() {
        let most = guess.sides.1;
        monitor.note(&format!(
            "sides stop at the sample's {most}; --max-side gives the statement's limit"
        ));
    }
    guess.sides = options.sides.or(guess.sides)?;
    Ok(guess)
}

/// `--min-side` and `--max-side` override the sizes in a file. A guess has taken them already.
pub(super) fn parse(options: &GridOptions, description: &str) -> Result<Grids> {
    let name = options.format.as_deref().map_or("the guessed format".into(), printable_path);
    let mut grids = description.parse::<Grids>().map_err(|cause| anyhow!("{name}: {cause}"))?;
    let rules = &mut grids.rules;
    if options.format.is_some() && rules.clamp((0, 0)) != rules.clamp((usize::MAX, usize::MAX)) {
        let stated = if grids.layout.as_ref().is_some_and(Layout::is_table) { 1 } else { 2 };
        for sides in [&mut rules.rows, &mut rules.columns].into_iter().take(stated) {
            let (least, most) = options.sides.or((*sides.start(), *sides.end()))?;
            *sides = least..=most;
        }
        grids.check().map_err(|cause| anyhow!("{name}: {cause}"))?;
    }
    Ok(grids)
}

pub(super) fn protocol_of(grids: &Grids) -> Arc<Protocol<Grid, String>> {
    let grids = Arc::new(grids.clone());
    protocol(grids.clone(), grids)
}
