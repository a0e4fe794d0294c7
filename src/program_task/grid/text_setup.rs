//! Makes a task whose inputs are text, for a problem with a validator, a generator or stored tests.

use std::sync::Arc;

use anyhow::{Result, bail, ensure};

use super::advice::TextAdvisor;
use super::breakdown::Breakdown;
use super::gate::{Gate, NoAnswer};
use super::generator::Generator;
use super::options::{GridOptions, Needs};
use super::outputs::Outputs;
use super::reference::{NoReference, Reference, protocol};
use super::samples::Sample;
use super::setup::{self, GridTask};
use super::sizes::keep_to_quick_sizes;
use super::stored::{self, Stored};
use super::study::Study;
use super::text::description::{Description, first_guess};
use super::text::input::{PlainText, Text};
use super::text::problem::{MOST_MUTATED_CELLS, Texts};
use super::text::seed::Seed;
use super::validator::Validator;
use crate::engine::input::Input;
use crate::engine::monitor::Monitor;
use crate::engine::problem::Problem;
use crate::engine::sizes::BoardSize;
use crate::engine::source::Mix;
use crate::guess::ending::check_endings;
use crate::jobs::basis::SampleSize;
use crate::program_task::task::ProgramTask;
use crate::task::{SharedSubject, Task};

/// Each generator is run on the seeds from 1 to this, to try it and to learn its format.
const TRIAL_SEEDS: u32 = 10;
/// Without samples, so many of the smallest other inputs stand in for them.
const STAND_INS: usize = 5;

pub(crate) fn new(options: &GridOptions, monitor: &dyn Monitor) -> Result<GridTask<Text>> {
    let breakdown = Breakdown::default();
    monitor.begin("building the validator");
    let validator = Validator::build(options, &breakdown)?.map(Arc::new);
    let samples = stored::samples(options, validator.as_deref(), monitor)?;
    let tests = stored::tests(options, validator.as_deref(), &breakdown, monitor)?;
    // New inputs are of no use to a check if nothing can answer them.
    let wants_new = match options.needs {
        Needs::StoredAndNew => options.reference.is_some(),
        needs => needs == Needs::New,
    };
    let most_side = options.sides.most;
    // A grid of a set size does not keep the samples' regularities, so it needs a validator.
    let is_thrifty = options.needs == Needs::StoredAndNew && validator.is_some();
    let mut texts =
        Texts { validator: validator.clone(), most_side, is_thrifty, ..Texts::default() };
    let mut description = setup::given_description(options, monitor)?;
    if let Some(text) = &description {
        texts.description = Some(Description::new(setup::parse(options, text)?));
        texts.is_description_binding = true;
    }
    let mut generated = Vec::new();
    if wants_new || (samples.is_empty() && tests.is_empty()) {
        generated = start_generators(options, &mut texts, &breakdown, monitor)?;
    }

    let mut others =
        Vec::from_iter(tests.iter().map(|test| &test.input).chain(&generated).cloned());
    others.sort_by_key(Text::cells);
    let mut examples = Vec::from_iter(samples.iter().map(|sample| sample.input.boards[0].clone()));
    if examples.is_empty() {
        examples.extend(others.iter().take(STAND_INS).cloned());
    }
    if examples.is_empty() {
        examples.push(first_legal(&texts)?);
    }
    texts.sample_cells = examples.iter().map(Text::cells).max().unwrap_or(0);
    let mut probe = vec![examples[0].clone()];

    let only_probe = Texts { seeds: Seed::all_of(probe.clone()), ..Texts::default() };
    let protocol = protocol(Arc::new(only_probe), Arc::new(PlainText));
    let mut reference = setup::start_reference(options, &protocol, &probe, monitor)?;
    let outputs = Arc::new(Outputs::new(options, Arc::new(PlainText), monitor)?);
    if let Some(reference) = &mut reference {
        // A checker in the wrong style would make the reference look wrong.
        outputs.try_checker(&probe, reference)?;
        reference.try_out(&samples, &probe, &*outputs, options, monitor)?;
    }
    match &validator {
        _ if !wants_new => {}
        Some(validator) => {
            let study = Study { options, validator, reference: reference.as_ref(), monitor };
            description = study.run(&mut texts, &examples, others).or(description);
        }
        None => {
            // Only the guess says what is legal, so it must also fit what the generators print.
            examples
                .extend(generated.into_iter().filter(|text| text.cells() <= MOST_MUTATED_CELLS));
            description =
                describe(&mut texts, examples, description, reference.as_ref(), options, monitor)?;
        }
    }
    breakdown.check()?;

    let sample_size = size_to_reach(&samples, &texts);
    let mut stored = Vec::from_iter(samples.into_iter().map(Stored::from).chain(tests));
    let makes_inputs = wants_new && texts.makes_inputs();
    let reference: SharedSubject<Text, String> = match (reference, options.needs) {
        (Some(reference), _) => Arc::new(reference),
        (None, Needs::New) => Arc::new(NoReference),
        (None, _) => {
            stored.retain(|own| own.answer.is_some());
            ensure!(!stored.is_empty(), setup::NEEDS_REFERENCE);
            probe = vec![stored[0].input.clone()];
            Arc::new(NoAnswer)
        }
    };
    if !makes_inputs && options.needs != Needs::Neither {
        ensure!(
            options.needs != Needs::New,
            "no input can be made: give --validator, --generator or --format"
        );
        let cause = if wants_new { "no new one can be made" } else { "there is no --reference" };
        let cause = options.why_only_stored.as_deref().unwrap_or(cause);
        monitor.note(&format!("only the stored inputs are run, since {cause}"));
    }

    let answered = || stored.iter().filter_map(|own| Some((own, own.answer.clone()?)));
    let answers = answered().map(|(own, answer)| (own.input.clone(), answer)).collect();
    let texts = Arc::new(texts);
    let advisor = TextAdvisor {
        reference: reference.name().into(),
        names: answered().map(|(own, _)| (own.input.clone(), own.name.clone())).collect(),
        texts: texts.clone(),
        guess: description.clone().filter(|_| options.format.is_none()),
    };
    let gate = Gate { validator, breakdown, answers, reference };
    if options.reference.is_none() {
        outputs.try_checker(&probe, &gate)?;
    }
    let task = Task {
        name: "grid".into(),
        problem: texts,
        format: Arc::new(PlainText),
        most_cases: 1,
        oracle: outputs.clone(),
        reference: Arc::new(gate),
        subjects: Vec::new(),
        stored: numbered(stored),
    };
    let task = setup::program_task(task, probe, &outputs, Box::new(advisor), options);
    Ok(GridTask { task: ProgramTask { makes_inputs, sample_size, ..task }, description })
}

/// Without a validator, inputs are made as they are for a problem that has only samples. Gives the
/// description's text, if there is one.
fn describe(
    texts: &mut Texts,
    examples: Vec<Text>,
    given: Option<String>,
    reference: Option<&Reference<Text>>,
    options: &GridOptions,
    monitor: &dyn Monitor,
) -> Result<Option<String>> {
    let guess = first_guess(&examples);
    texts.seeds = Seed::all_of(examples);
    let (description, regularities): (String, _) = match (given, guess) {
        (Some(given), _) => (given, Vec::new()),
        (None, Some(guess)) => {
            let ask = reference.map(|reference| |input: &str| reference.output_on(input));
            let better = check_endings(&guess, ask.as_ref().map(|ask| ask as _), monitor)?;
            let guess = setup::with_sides(better.unwrap_or(guess), options, monitor)?;
            setup::learn_rules(guess, reference, options, monitor)?
        }
        (None, None) => {
            monitor.note(
                "the format is not understood, so inputs are not changed or shrunk. With \
                 --validator they can be",
            );
            return Ok(None);
        }
    };
    let mut grids = setup::parse(options, &description)?;
    if let Some(reference) = reference {
        let reference = reference.with_protocol(setup::protocol_of(&grids));
        keep_to_quick_sizes(&mut grids, &reference, &[], monitor)?;
    }
    let problem = setup::careful(&grids, regularities);
    texts.description = Some(Description { problem, ..Description::new(grids) });
    texts.uses_shapes = true;
    Ok(Some(description))
}

fn numbered(stored: Vec<Stored>) -> Vec<Input<Text>> {
    let input = |(number, own): (u64, Stored)| {
        let mut input = Input { number, ..Input::of_one(own.input, own.origin) };
        input.origins[0].case = number + 1;
        input
    };
    (0..).zip(stored).map(input).collect()
}

/// The size of the largest sample, unless `--max-side` may keep new inputs smaller than that.
fn size_to_reach(samples: &[Sample<Text>], texts: &Texts) -> Option<SampleSize> {
    let largest =
        samples.iter().map(|sample| &sample.input.boards[0]).max_by_key(|own| own.cells())?;
    let size = BoardSize { cells: largest.cells(), in_words: texts.summary(largest) };
    let is_allowed = texts.most_side.is_none_or(|side| side.saturating_mul(side) >= size.cells);
    is_allowed.then_some(SampleSize { size, is_out_of_reach: false })
}

/// Builds and tries the generators. Gives the legal inputs that they printed.
fn start_generators(
    options: &GridOptions,
    texts: &mut Texts,
    breakdown: &Breakdown,
    monitor: &dyn Monitor,
) -> Result<Vec<Text>> {
    let mut generators = Vec::new();
    let mut inputs = Vec::new();
    for source in &options.generators {
        monitor.begin("trying a generator");
        let generator = Generator::build(source, breakdown)?;
        let name = generator.name();
        generator.note_ignored_seed(monitor)?;
        let mut objections = Vec::new();
        for seed in 1..=TRIAL_SEEDS {
            let input = Text::new(&generator.input(seed)?);
            match texts.validator.as_ref().map(|own| own.objection(&input)).transpose()?.flatten() {
                Some(objection) => objections.push(format!("For the seed {seed}, {objection}")),
                None => inputs.push(input),
            }
        }
        match &objections[..] {
            [] => {}
            [first, ..] if objections.len() == TRIAL_SEEDS as usize => {
                bail!("the generator {name} printed no legal input in {TRIAL_SEEDS} tries. {first}")
            }
            [first, ..] => monitor
                .note(&format!("illegal inputs of the generator {name} are left out. {first}")),
        }
        generators.push(generator);
    }
    texts.generators = Arc::new(generators);
    Ok(inputs)
}

/// For a problem that has only a description to start from.
fn first_legal(texts: &Texts) -> Result<Text> {
    ensure!(texts.description.is_some(), "{}", setup::NEEDS_FORMAT);
    // The first few boards of the mix are so small that they may prove nothing.
    Ok(Mix::new(&Texts { uses_shapes: true, ..texts.clone() }, 0, None).board(3)?.1)
}
