//! Makes the task of the problem `grid` from whatever the user has: samples or a description, a
//! reference, and the problem's own tools and tests.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, anyhow, bail, ensure};

use super::advice::GridAdvisor;
use super::breakdown::Breakdown;
use super::describe::{self, Described, Examples};
use super::gate::{Gate, NoAnswer};
use super::generator::Generator;
use super::input::{GridFormat, GridInput};
use super::options::{CONVENTIONS, DEFAULT_LIMITS, GridOptions, Needs};
use super::outputs::Outputs;
use super::problem::GridProblem;
use super::reach::Reach;
use super::reference::{NoReference, Reference, protocol};
use super::sizes::{quick_side, size_to_reach};
use super::stored::{self, Stored};
use super::validator::Validator;
use crate::canvas::shapes;
use crate::engine::entropy::Seeded;
use crate::engine::input::{Input, Origin};
use crate::engine::monitor::Monitor;
use crate::files;
use crate::grid::model::Grids;
use crate::infer::careful::Careful;
use crate::infer::draft::Draft;
use crate::infer::guess::guess;
use crate::infer::sample::Sample;
use crate::infer::widen::{TRIES_PER_SHAPE, legal_shapes};
use crate::infer::{AskReference, choose};
use crate::input::tree::Tree;
use crate::program_task::task::ProgramTask;
use crate::task::{SharedSubject, Task};
use crate::wording::printable_path;

pub(crate) const NEEDS_REFERENCE: &str =
    "the problem `grid` needs --reference SOURCE: a program that is known to be right";
const NEEDS_FORMAT: &str = "the problem `grid` needs --sample FILE, or --format FILE";
/// Each generator is run on the seeds from 1 to this, to try it and to learn its format.
const TRIAL_SEEDS: u32 = 10;
/// A larger input is not mutated, since a few changes are lost in it.
const MOST_SEED_CELLS: usize = 20_000;
/// The shapes are tried on the validator at up to this side.
const TRIAL_SIDE: usize = 30;

pub(crate) struct GridTask {
    pub task: ProgramTask<GridInput, String>,
    /// The text of the description that inputs are made from, whether it was given or guessed.
    pub description: Option<String>,
}

/// What the user has given, built and read.
struct Setup<'a> {
    options: &'a GridOptions,
    monitor: &'a dyn Monitor,
    breakdown: Breakdown,
    validator: Option<Arc<Validator>>,
    samples: Vec<Stored>,
    tests: Vec<Stored>,
    generators: Vec<Generator>,
    /// The legal inputs that the generators printed when they were tried.
    generated: Vec<String>,
    /// New inputs are of no use to a check if nothing can answer them.
    wants_new: bool,
}

pub(crate) fn new(options: &GridOptions, monitor: &dyn Monitor) -> Result<GridTask> {
    let given = describe::given(options, monitor)?;
    let breakdown = Breakdown::default();
    if !options.validators.is_empty() {
        monitor.begin("building the validator");
    }
    let validator = Validator::build(options, &breakdown)?.map(Arc::new);
    let samples = stored::samples(options, validator.as_deref(), monitor)?;
    let tests = stored::tests(options, validator.as_deref(), &breakdown, monitor)?;
    let wants_new = match options.needs {
        Needs::StoredAndNew => options.reference.is_some(),
        needs => needs == Needs::New,
    };
    let (generators, generated) = (Vec::new(), Vec::new());
    let mut setup = Setup {
        options,
        monitor,
        breakdown,
        validator,
        samples,
        tests,
        generators,
        generated,
        wants_new,
    };
    if wants_new || (setup.samples.is_empty() && setup.tests.is_empty()) {
        setup.start_generators()?;
    }
    let (described, reference) = match given {
        Some(draft) => setup.with_description(draft)?,
        None => setup.with_guess()?,
    };
    setup.task(described, reference)
}

/// The format alone, which is enough to read inputs.
pub(crate) fn guessed_format(samples: &[PathBuf], monitor: &dyn Monitor) -> Result<Grids> {
    let read = |file: &PathBuf| {
        Sample::pasted(&printable_path(file), &files::small_file(file, monitor)?)
            .map_err(|cause| anyhow!(cause))
    };
    let guesses = guess(&samples.iter().map(read).collect::<Result<Vec<_>>>()?, false)
        .map_err(|cause| anyhow!(cause))?;
    Ok(guesses.ranked[0].draft.description.to_string().parse()?)
}

impl Setup<'_> {
    fn start_generators(&mut self) -> Result<()> {
        for source in &self.options.generators {
            self.monitor.begin("trying a generator");
            let generator = Generator::build(source, &self.breakdown)?;
            let name = generator.name();
            generator.note_ignored_seed(self.monitor)?;
            let mut objections = Vec::new();
            for seed in 1..=TRIAL_SEEDS {
                let text = generator.input(seed)?;
                match self
                    .validator
                    .as_ref()
                    .map(|validator| validator.objection(&text))
                    .transpose()?
                    .flatten()
                {
                    Some(objection) => objections.push(format!("For the seed {seed}, {objection}")),
                    None => self.generated.push(text),
                }
            }
            match &objections[..] {
                [] => {}
                [first, ..] if objections.len() == TRIAL_SEEDS as usize => {
                    bail!(
                        "the generator {name} printed no legal input in {TRIAL_SEEDS} tries. {first}"
                    )
                }
                [first, ..] => self
                    .monitor
                    .note(&format!("illegal inputs of the generator {name} are left out. {first}")),
            }
            self.generators.push(generator);
        }
        Ok(())
    }

    /// The tests and the generators' inputs.
    fn others(&self) -> impl Iterator<Item = &str> {
        self.tests.iter().map(|test| &test.text).chain(&self.generated).map(String::as_str)
    }

    /// A small legal input for trial runs.
    fn probe(&self, tree: Option<&Tree>) -> Result<String> {
        let stored = self
            .samples
            .first()
            .map(|sample| &*sample.text)
            .or(self.others().min_by_key(|text| text.len()));
        if let Some(text) = stored {
            return Ok(text.into());
        }
        // The smallest cases may prove nothing, so this is one of the shape `noise`.
        let tree = tree.ok_or_else(|| anyhow!(NEEDS_FORMAT))?.with_sides_up_to(TRIAL_SIDE);
        let shape = |attempt: u64| (shapes::NOISE + attempt as usize / 8) % shapes::LARGEST;
        let mut texts = (0..1000).map(|attempt| {
            tree.generate(shape(attempt), &mut Seeded::new(attempt))
                .map(|case| tree.write(&[&case]))
        });
        let mut broken = String::from("the validator's rules");
        let is_legal =
            |text: &String| self.validator.as_ref().is_none_or(|validator| validator.accepts(text));
        let legal = texts.find_map(|text| text.map_err(|rule| broken = rule).ok().filter(is_legal));
        legal.ok_or_else(|| {
            anyhow!("a rule rejects nearly every grid: 1,000 in a row broke {broken}")
        })
    }

    /// Samples are read as the description says, and then run as it writes them.
    fn with_description(&mut self, draft: Draft) -> Result<(Option<Described>, Option<Reference>)> {
        let format = GridFormat { tree: Some(draft.tree.clone()), takes_any_text: false };
        for sample in self
            .samples
            .iter_mut()
            .filter(|_| self.validator.is_none() && self.options.why_only_stored.is_none())
        {
            let pasted = || {
                Sample::pasted(&sample.name, sample.text.as_bytes())
                    .ok()
                    .and_then(|pasted| format.parse(&pasted.text())?.ok())
            };
            let cases = match format.parse(&sample.text) {
                Some(Err(error)) => pasted().ok_or_else(|| {
                    anyhow!(
                        "{}:{}:{}: {}",
                        sample.name,
                        error.line(),
                        error.column(),
                        error.cause()
                    )
                })?,
                cases => cases.and_then(Result::ok).unwrap_or_default(),
            };
            sample.text = draft.tree.write(&cases.iter().map(Vec::as_slice).collect::<Vec<_>>());
        }
        let reference =
            Reference::start(self.options, &self.probe(Some(&draft.tree))?, self.monitor)?;
        Ok((Some(Described { draft, regularities: Vec::new() }), reference))
    }

    fn with_guess(&mut self) -> Result<(Option<Described>, Option<Reference>)> {
        let Self { options, monitor, .. } = *self;
        // Without other inputs to fall back on, there is nothing to run unless the guess succeeds.
        let needs_guess = !options.has_own_inputs();
        let is_of_use = options.why_only_stored.is_none() && (self.wants_new || needs_guess);
        let mut examples = Examples::new(&self.samples, self.others(), self.validator.is_some());
        let mut guesses = match &examples {
            Ok(examples)
                if is_of_use && (!self.samples.is_empty() || self.others().next().is_some()) =>
            {
                examples.guess()
            }
            Ok(_) => Err(String::new()),
            Err(cause) if needs_guess => bail!("{cause}"),
            Err(cause) => Err(cause.clone()),
        };
        let probe = match &guesses {
            Ok(guesses) if self.validator.is_none() => guesses.ranked[0].text_of(0),
            _ => self.probe(None)?,
        };
        let mut reference = Reference::start(options, &probe, monitor)?;
        let ask = reference.as_ref().map(|reference| |input: &str| reference.output_on(input));
        let ask = ask.as_ref().map(|ask| ask as AskReference);
        if let (Ok(examples), None, true) = (&mut examples, &self.validator, is_of_use)
            && examples.remove_answers(ask, monitor)?
        {
            guesses = examples.guess();
        }
        let described = match (guesses, examples, &self.validator) {
            (Err(cause), ..) if needs_guess => bail!(cause),
            (Ok(guesses), _, Some(validator)) => describe::by_validator(
                guesses,
                &|text| Ok(validator.objection(text)?.is_none()),
                options,
                monitor,
            )?,
            (Ok(guesses), Ok(examples), None) => {
                let (guess, is_order_open) =
                    choose::by_reference(guesses, &examples.samples, ask, monitor)?;
                self.samples
                    .iter_mut()
                    .enumerate()
                    .for_each(|(index, sample)| sample.text = guess.text_of(index));
                // A reference that cannot answer the samples would teach nonsense.
                if let Some(reference) = &mut reference {
                    reference.outputs_on(&self.samples)?;
                }
                let ask =
                    reference.as_ref().map(|reference| |input: &str| reference.output_on(input));
                let ask = ask.as_ref().map(|ask| ask as AskReference);
                Some(describe::by_reference(guess, is_order_open, ask, options, monitor)?)
            }
            _ => None,
        };
        if described.is_none() && is_of_use {
            ensure!(
                options.rules.is_empty(),
                "--rule needs a description, and none could be guessed: give --format"
            );
            monitor.note("the format is not understood, so inputs are only run as they are. --format can describe it");
        }
        Ok((described, reference))
    }

    fn task(
        self,
        described: Option<Described>,
        mut reference: Option<Reference>,
    ) -> Result<GridTask> {
        let Self { options, monitor, .. } = self;
        let tree = described.as_ref().map(|described| described.draft.tree.clone());
        let probe_text = self.probe(tree.as_ref())?;
        let format = Arc::new(GridFormat { tree, takes_any_text: options.has_own_inputs() });
        let mut probe = format.boards_of(&probe_text);
        let outputs = Arc::new(Outputs::new(options, format.clone(), monitor)?);
        let samples: Vec<_> =
            self.samples.iter().map(|sample| format.boards_of(&sample.text)).collect();
        let mut problem = self.problem(described.as_ref(), &format)?;
        if let Some(reference) = &mut reference {
            reference.protocol = protocol(Arc::new(problem.clone()), format.clone());
            // A checker in the wrong style would make the reference look wrong.
            outputs.try_checker(&probe, reference)?;
            reference.try_out(&self.samples, &samples, &*outputs, options, monitor)?;
        }
        let mut sample_size = size_to_reach(&problem, &samples);
        if let (Some(described), Some(reference), true) =
            (&described, &reference, self.wants_new && !options.must_repeat)
            && let Some(side) = quick_side(&problem, reference, sample_size.as_mut(), monitor)?
        {
            let is_stated = options.format.is_some() || options.sides.most.is_some();
            problem.stated_tree = problem
                .careful
                .as_ref()
                .filter(|_| is_stated)
                .map(|careful| Arc::new(careful.strictest().clone()));
            let narrow = move |tree: &Tree| tree.with_sides_up_to(side);
            problem.careful = Some(Arc::new(Careful::new(
                &described.draft,
                described.regularities.clone(),
                narrow,
            )));
        }
        self.breakdown.check()?;

        let makes_inputs = self.wants_new && problem.makes_inputs();
        let mut stored: Vec<_> = self.samples.iter().chain(&self.tests).collect();
        let reference: SharedSubject<GridInput, String> = match (reference, options.needs) {
            (Some(reference), _) => Arc::new(reference),
            (None, Needs::New) => Arc::new(NoReference),
            (None, _) => {
                stored.retain(|stored| stored.answer.is_some());
                probe =
                    format.boards_of(&stored.first().ok_or_else(|| anyhow!(NEEDS_REFERENCE))?.text);
                Arc::new(NoAnswer)
            }
        };
        if !makes_inputs && options.needs != Needs::Neither {
            ensure!(
                options.needs != Needs::New,
                "no input can be made: give --validator, --generator or --format"
            );
            let cause =
                if self.wants_new { "no new one can be made" } else { "there is no --reference" };
            let cause = options.why_only_stored.as_deref().unwrap_or(cause);
            monitor.note(&format!("only the stored inputs are run, since {cause}"));
        }

        // A sample's answer has been compared with the reference's. Without other stored inputs, programs
        // are then compared with the reference alone.
        let answered = stored.iter().filter(|_| options.has_own_inputs());
        let answers = Arc::new(
            answered
                .filter_map(|stored| {
                    Some((
                        stored.text.clone(),
                        (stored.name.clone(), stored.answer.as_ref()?.text.clone()),
                    ))
                })
                .collect(),
        );
        let reach = format
            .tree
            .as_ref()
            .filter(|_| self.validator.is_some() && makes_inputs)
            .map(|tree| Arc::new(Reach::new(tree, &samples)));
        let description = described.map(|described| described.draft.description.to_string());
        let problem = Arc::new(problem);
        let advisor = GridAdvisor {
            reference: reference.name().into(),
            problem: problem.clone(),
            answers: Arc::clone(&answers),
            guess: description.clone().filter(|_| options.format.is_none()),
            reach: reach.clone(),
        };
        let (validator, breakdown) = (self.validator.clone(), self.breakdown.clone());
        let gate = Gate { format: format.clone(), validator, breakdown, answers, reach, reference };
        if options.reference.is_none() {
            outputs.try_checker(&probe, &gate)?;
        }
        let [c_limits, limits] = options.limits.unwrap_or([DEFAULT_LIMITS; 2]);
        let task = ProgramTask {
            protocol: protocol(problem.clone(), format.clone()),
            task: Task {
                name: "grid".into(),
                problem,
                most_cases: format.tree.as_ref().map_or(1, |tree| *tree.cases.count.end()),
                stored: numbered(&stored, &format),
                format,
                oracle: outputs.clone(),
                reference: Arc::new(gate),
                subjects: Vec::new(),
            },
            probe,
            sample_size,
            comparison: outputs.in_words(),
            conventions: CONVENTIONS,
            limits,
            c_limits,
            package_rules: options.package_rules.clone(),
            advisor: Box::new(advisor),
            makes_inputs,
            is_validated: !options.validators.is_empty(),
        };
        Ok(GridTask { task, description })
    }

    fn problem(
        &self,
        described: Option<&Described>,
        format: &Arc<GridFormat>,
    ) -> Result<GridProblem> {
        let texts = self.samples.iter().map(|sample| &*sample.text).chain(self.others());
        let small = texts.filter(|text| text.len() <= 4 * MOST_SEED_CELLS);
        let mut seeds: Vec<_> = small.flat_map(|text| format.boards_of(text)).collect();
        if seeds.is_empty() {
            seeds = format.boards_of(&self.probe(format.tree.as_ref())?);
        }
        let careful = described.map(|described| {
            Careful::new(&described.draft, described.regularities.clone(), Tree::clone)
        });
        let mut problem = GridProblem {
            format: format.clone(),
            careful: careful.map(Arc::new),
            validator: self.validator.clone(),
            generators: Arc::new(self.generators.clone()),
            // A grid of a set size does not keep the samples' regularities, so it needs a validator.
            is_thrifty: self.options.needs == Needs::StoredAndNew && self.validator.is_some(),
            ..GridProblem::of_seeds(seeds)
        };
        if let (Some(tree), Some(validator), true) = (&format.tree, &self.validator, self.wants_new)
        {
            let legal = legal_shapes(&tree.with_sides_up_to(TRIAL_SIDE), &|text| {
                Ok(validator.objection(text)?.is_none())
            })?;
            problem.are_illegal =
                (0..=shapes::LARGEST).map(|shape| !legal.contains(&shape)).collect();
            problem.trusts_shapes = *tree.cases.count.end() > 1
                && legal.len() == TRIES_PER_SHAPE * problem.are_illegal.len();
            if legal.is_empty() && self.options.format.is_some() {
                self.monitor.note("the validator rejects the grids that --format describes, so inputs are only changed samples");
            }
        }
        Ok(problem)
    }
}

/// Cases are numbered from 1 across all stored inputs.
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
