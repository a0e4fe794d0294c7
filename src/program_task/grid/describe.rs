//! Finds the description that inputs are made from, for `setup.rs`. It comes from `--format`
//! ([`as_stated`]), or is guessed from the samples ([`by_guessing`]). Both also start the
//! references, because a guess is tested by running the reference on the inputs that it allows.

use std::path::PathBuf;

use anyhow::{Result, anyhow, bail, ensure};

use super::function::Function;
use super::given::Given;
use super::input::GridFormat;
use super::known::description_text;
use super::learn::{self, Described};
use super::options::GridOptions;
use super::overrides::{check_rules_read_samples, with_rules, with_sides};
use super::reference::Reference;
use crate::engine::monitor::Monitor;
use crate::grid::model::Grids;
use crate::infer::draft::Draft;
use crate::infer::guess::{Guesses, guess};
use crate::infer::sample::Sample;
use crate::infer::{AskReference, arguments, choose, pasting};
use crate::wording::printable_path;

/// A test or a generator's input helps the guess only up to this size, and only so many of them do.
const MOST_EXAMPLE_BYTES: usize = 40_000;
const MOST_EXAMPLES: usize = 30;
/// With a validator fewer will do: they need only show the layout, as the validator gives the limits.
const MOST_VALIDATED_EXAMPLES: usize = 5;

/// The description and the started references. The description is `None` if none could be guessed,
/// or none is needed. Inputs are then run as raw text.
type Started = (Option<Described>, Vec<Reference>);

/// The description of `--format`, with `--min-side`, `--max-side` and `--rule` applied.
pub(super) fn stated(options: &GridOptions, monitor: &dyn Monitor) -> Result<Option<Draft>> {
    let Some(file) = &options.format else { return Ok(None) };
    let named = |cause: &dyn std::fmt::Display| anyhow!("{}: {cause}", printable_path(file));
    let text = description_text(file, monitor)?;
    let draft = text.parse().and_then(Draft::new).map_err(|error| named(&error))?;
    draft.tree.check().map_err(|cause| named(&cause))?;
    Ok(Some(with_rules(with_sides(draft, options, false)?, &[], options)?))
}

/// Guesses a format from the samples alone. That is enough for `show`, which only reads inputs.
pub(crate) fn guessed_format(samples: &[PathBuf], monitor: &dyn Monitor) -> Result<Grids> {
    let options = GridOptions { samples: samples.into(), ..GridOptions::default() };
    let given = Given::read(&options, None, monitor)?;
    let guesses = Examples::new(&given).and_then(|examples| examples.guess());
    Ok(guesses.map_err(|cause| anyhow!(cause))?.ranked[0].draft.description.to_string().parse()?)
}

/// Uses the description of `--format`. Unless a validator or a package vouches for the samples,
/// each must fit the description, and is rewritten with its spacing.
pub(super) fn as_stated(given: &mut Given, draft: Draft) -> Result<Started> {
    let format = GridFormat { tree: Some(draft.tree.clone()), takes_any_text: false };
    if given.validator.is_none() && given.options.why_only_stored.is_none() {
        for sample in &mut given.samples {
            let cases = format.parse(&sample.text).or_else(|error| {
                let pasted = Sample::pasted(&sample.name, sample.text.as_bytes()).ok();
                pasted.and_then(|pasted| format.parse(&pasted.text()).ok()).ok_or_else(|| {
                    anyhow!(
                        "{}:{}:{}: {}",
                        sample.name,
                        error.line(),
                        error.column(),
                        error.cause()
                    )
                })
            })?;
            sample.text = draft.tree.write(&cases);
        }
    }
    let references = given.start_references(&given.probe(Some(&draft.tree))?)?;
    Ok((Some(Described { draft, regularities: Vec::new() }), references))
}

/// Guesses the description, and refines it with the validator or else with the reference.
pub(super) fn by_guessing(given: &mut Given) -> Result<Started> {
    let Given { options, monitor, .. } = *given;
    let probe = given.probe(None)?;
    if options.why_only_stored.is_some() || (options.has_tools_or_tests() && !given.wants_new) {
        return Ok((None, given.start_references(&probe)?));
    }
    let (described, references) = match given.validator.clone() {
        Some(validator) => {
            let references = given.start_references(&probe)?;
            match Examples::new(given).and_then(|examples| examples.guess()) {
                Ok(guesses) => {
                    (learn::by_validator(guesses, &validator, options, monitor)?, references)
                }
                Err(_) => (None, references),
            }
        }
        None => without_validator(given, probe)?,
    };
    if let Some(described) = &described {
        check_rules_read_samples(&described.draft, &given.samples, options)?;
    } else {
        ensure!(
            options.rules.is_empty(),
            "--rule needs a description, and none could be guessed: give --format"
        );
        monitor.note(
            "the format is not understood, so inputs are run as they are. A failing input is \
             shrunk only if there is a validator, and only by whole lines. To describe the \
             format, give --format FILE",
        );
    }
    Ok((described, references))
}

/// Guesses with the reference's help. The samples are replaced by the text that the guess writes
/// for them, which lacks any title or answer that was pasted along. `probe` is a small legal input.
fn without_validator(given: &mut Given, probe: String) -> Result<Started> {
    let Given { options, monitor, .. } = *given;
    // Without other inputs to fall back on, there is nothing to run unless the guess succeeds.
    let mut examples = match Examples::new(given) {
        Ok(examples) => examples,
        Err(cause) if !options.has_tools_or_tests() => bail!(cause),
        Err(_) => return Ok((None, given.start_references(&probe)?)),
    };
    let mut guesses = examples.guess();
    let probe = guesses.as_ref().map_or(probe, |guesses| guesses.ranked[0].text_of(0));
    let references = given.start_references(&probe)?;
    let ask = references.first().map(|reference| |input: &str| reference.output_on(input));
    let ask = ask.as_ref().map(|ask| ask as AskReference);
    // A function's samples are JSON, whose layout is certain, so the reference need not help to
    // read them.
    let is_plain_text = given.function.is_none();
    if is_plain_text && examples.remove_answers(ask, monitor)? {
        guesses = examples.guess();
    }
    let (guess, is_order_open) = match guesses {
        Ok(guesses) if is_plain_text => {
            choose::by_reference(guesses, &examples.samples, ask, monitor)?
        }
        Ok(mut guesses) => (guesses.ranked.remove(0), false),
        Err(cause) if !options.has_tools_or_tests() => bail!(cause),
        Err(_) => return Ok((None, references)),
    };
    for (index, sample) in given.samples.iter_mut().enumerate() {
        sample.text = guess.text_of(index);
    }
    // A reference that cannot answer the samples would teach nonsense.
    if let Some(reference) = references.first() {
        reference.outputs_on(&given.samples)?;
    }
    let described = learn::by_reference(guess, is_order_open, ask, options, monitor)?;
    Ok((Some(described), references))
}

/// The samples and some other inputs, as the guesser reads them.
struct Examples<'a> {
    samples: Vec<Sample>,
    /// The shortest of the tests and of the generators' inputs.
    others: Vec<Sample>,
    /// Whether a validator has accepted them, so that they hold nothing but the input.
    are_known_legal: bool,
    function: Option<&'a Function>,
}

impl<'a> Examples<'a> {
    fn new(given: &'a Given) -> Result<Self, String> {
        let (function, are_known_legal) = (given.function.as_ref(), given.validator.is_some());
        let read =
            if are_known_legal || function.is_some() { Sample::exact } else { Sample::pasted };
        let samples = given.samples.iter().map(|sample| read(&sample.name, sample.text.as_bytes()));
        let mut others: Vec<_> =
            given.others().filter(|text| text.len() <= MOST_EXAMPLE_BYTES).collect();
        others.sort_by_key(|text| text.len());
        others.truncate(if are_known_legal { MOST_VALIDATED_EXAMPLES } else { MOST_EXAMPLES });
        let others =
            others.into_iter().flat_map(|text| Sample::exact("another input", text.as_bytes()));
        let samples = samples.collect::<Result<_, _>>()?;
        Ok(Self { samples, others: others.collect(), are_known_legal, function })
    }

    /// Guesses from all examples, or from the samples alone if no format fits the others too.
    fn guess(&self) -> Result<Guesses, String> {
        let guess_from = |samples: &[Sample]| match self.function {
            Some(function) => arguments::guess(samples, &function.parameters),
            None => guess(samples, self.are_known_legal),
        };
        let all = [&self.samples[..], &self.others].concat();
        if all.is_empty() {
            return Err("every input is too large to guess the format from".into());
        }
        match guess_from(&all) {
            Err(_) if !self.samples.is_empty() && !self.others.is_empty() => {
                guess_from(&self.samples)
            }
            guesses => guesses,
        }
    }

    /// Removes an answer that was pasted below a sample, and notes it. Returns whether the
    /// reference found one that `Sample::pasted` had missed, so that the guess must be made again.
    fn remove_answers(
        &mut self,
        reference: Option<AskReference>,
        monitor: &dyn Monitor,
    ) -> Result<bool> {
        let mut has_changed = false;
        for sample in &mut self.samples {
            let why = match (sample.first_answer_line, reference) {
                (None, Some(reference)) => {
                    *sample = pasting::without_answer(sample.clone(), reference)?;
                    has_changed |= sample.first_answer_line.is_some();
                    "it is the reference's answer"
                }
                _ => "it looks like the answer",
            };
            if let Some(line) = sample.first_answer_line {
                monitor.note(&format!(
                    "{}:{line}: skipped the rest, since {why}, and not a part of the input",
                    sample.name
                ));
            }
        }
        Ok(has_changed)
    }
}
