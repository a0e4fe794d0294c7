//! The first step of `setup.rs`: reads the samples and tests that the options name, builds the
//! validator and the generators, and checks them against one another. The input format need not be
//! known yet.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, anyhow, bail};

use super::function::Function;
use super::generator::Generator;
use super::options::{CONVENTIONS, GridOptions, Needs};
use super::reference::Reference;
use super::stored::{self, Stored};
use super::tool_error::FirstToolError;
use super::validator::Validator;
use crate::canvas::shapes;
use crate::engine::entropy::Seeded;
use crate::engine::monitor::Monitor;
use crate::input::tree::Tree;
use crate::subjects::program::build::{Call, Conventions};

const NEEDS_FORMAT: &str = "the problem `grid` needs --sample FILE, with the sample input of the \
     statement, or --format FILE, with a description of the input";
/// Each generator is run on the seeds from 1 to this, to test it and to get examples of the format.
const TRIAL_SEEDS: u32 = 10;
/// Trial runs get grids of up to this side.
pub(super) const TRIAL_SIDE: usize = 30;

/// What the user has given, with the files read and the tools built.
pub(super) struct Given<'a> {
    pub options: &'a GridOptions,
    pub monitor: &'a dyn Monitor,
    pub tool_error: FirstToolError,
    pub validator: Option<Arc<Validator>>,
    /// It is missing if programs read standard input.
    pub function: Option<Function>,
    pub samples: Vec<Stored>,
    pub tests: Vec<Stored>,
    pub generators: Vec<Generator>,
    /// The legal inputs that the generators printed when they were tried.
    generated: Vec<String>,
    /// Whether the command will generate inputs. `check` does so only if a reference can answer them.
    pub wants_new: bool,
}

impl<'a> Given<'a> {
    /// `tree` is the parsed description of `--format`, if that was given.
    pub fn read(
        options: &'a GridOptions,
        tree: Option<&Tree>,
        monitor: &'a dyn Monitor,
    ) -> Result<Self> {
        let tool_error = FirstToolError::default();
        if !options.validators.is_empty() {
            monitor.begin("building the validator");
        }
        let validator = Validator::build(options, &tool_error)?.map(Arc::new);
        let mut samples = stored::samples(&options.samples, monitor)?;
        let mut tests = stored::tests(options, &tool_error, monitor)?;
        let first = samples.first().or(tests.first()).map(|stored| &*stored.text);
        let function = Function::of(options, tree, first)?;
        if let Some(function) = &function {
            samples = function.examples_in(samples, monitor)?;
            tests = function.examples_in(tests, monitor)?;
        }
        if let Some(validator) = &validator {
            samples.iter_mut().try_for_each(|sample| stored::make_legal(sample, validator))?;
        }
        let mut given = Self {
            tests: stored::usable_tests(tests, options, validator.as_deref(), monitor)?,
            generators: Vec::new(),
            generated: Vec::new(),
            wants_new: match options.needs {
                Needs::StoredAndNew => options.reference.is_some(),
                needs => needs == Needs::New,
            },
            options,
            monitor,
            tool_error,
            validator,
            function,
            samples,
        };
        if given.wants_new || (given.samples.is_empty() && given.tests.is_empty()) {
            given.start_generators()?;
        }
        Ok(given)
    }

    /// How programs are built and called: through `main`, or as a function.
    pub fn conventions(&self) -> Conventions {
        let call = match self.function {
            Some(_) => Call::Function { name: self.options.function.clone() },
            None => Call::Main,
        };
        Conventions { call, ..CONVENTIONS }
    }

    /// Builds each reference, and tries it on `probe`, a small legal input.
    pub fn start_references(&self, probe: &str) -> Result<Vec<Reference>> {
        let sources = self.options.reference.iter().chain(&self.options.more_references);
        let start = |source: &PathBuf| {
            Reference::start(source, self.conventions(), probe, self.options, self.monitor)
        };
        sources.map(start).collect()
    }

    fn objection(&self, text: &str) -> Result<Option<String>> {
        let Some(validator) = &self.validator else { return Ok(None) };
        Ok(validator.objection(text)?)
    }

    /// Builds and tries each generator. It is an error if the validator rejects all that one prints.
    fn start_generators(&mut self) -> Result<()> {
        for source in &self.options.generators {
            self.monitor.begin("trying a generator");
            let generator = Generator::build(source, &self.tool_error)?;
            let name = generator.name();
            generator.note_ignored_seed(self.monitor)?;
            let mut objections = Vec::new();
            for seed in 1..=TRIAL_SEEDS {
                let text = generator.input(seed)?;
                match self.objection(&text)? {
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
    pub fn others(&self) -> impl Iterator<Item = &str> {
        self.tests.iter().map(|test| &test.text).chain(&self.generated).map(String::as_str)
    }

    /// A small legal input for trial runs: the first sample, or else the shortest of the other
    /// inputs, or else one that is generated from `tree`.
    pub fn probe(&self, tree: Option<&Tree>) -> Result<String> {
        let stored = self
            .samples
            .first()
            .map(|sample| &*sample.text)
            .or(self.others().min_by_key(|text| text.len()));
        if let Some(text) = stored {
            return Ok(text.into());
        }
        // A trial on the smallest case may prove nothing, so this starts with the shape `noise`.
        // After every 8 failed attempts it moves on to the next shape, leaving out `largest`.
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
            anyhow!("no legal input was made in 1,000 attempts. One of them broke {broken}")
        })
    }
}
