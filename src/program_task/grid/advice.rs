//! Tells the reader of a finding which guesses it relies on.

use std::collections::HashMap;
use std::sync::Arc;

use super::text::description::Description;
use super::text::input::Text;
use super::text::problem::Texts;
use crate::engine::finding::Finding;
use crate::engine::problem::Problem;
use crate::engine::subject::FaultKind;
use crate::format::input::Refusal;
use crate::grid::cells::Grid;
use crate::program_task::task::Advisor;
use crate::subjects::program::runner::Runner;
use crate::wording::printable;

const WITHIN_THE_SAMPLES: &str = "no value, length or number of cases went beyond the guess, which \
    keeps to the sample's. If the statement allows more, widen the format (see --save-format)";

pub(super) struct GridAdvisor {
    pub reference: String,
    /// The description's text, if it is a guess.
    pub guess: Option<String>,
}

impl Advisor<Grid> for GridAdvisor {
    fn remarks(&self, runner: &Arc<Runner>, finding: &Finding<Grid>) -> Vec<String> {
        let mut remarks = vec![disagreement(runner, &self.reference, finding.fault.kind)];
        remarks.extend(self.guess.as_deref().map(reliance_on));
        remarks
    }

    fn warnings(&self, _: &Arc<Runner>) -> Vec<String> {
        Vec::from_iter(self.guess.is_some().then(|| WITHIN_THE_SAMPLES.into()))
    }
}

/// For a task whose inputs are text.
pub(super) struct TextAdvisor {
    pub reference: String,
    /// The file of each input that has a stored answer.
    pub names: HashMap<Text, String>,
    pub texts: Arc<Texts>,
    /// The text of a guessed description.
    pub guess: Option<String>,
}

impl Advisor<Text> for TextAdvisor {
    fn refusal(&self, input: &Text) -> Option<Refusal> {
        self.texts.broken_rule(input).map(Refusal::from)
    }

    /// Without a validator, only the description can vouch for an input that an earlier run saved.
    fn is_within_sides(&self, input: &Text) -> bool {
        let is_described = |own: &Description| own.read_valid(input).is_some();
        self.texts.validator.is_some() || self.texts.description.as_ref().is_some_and(is_described)
    }

    fn remarks(&self, runner: &Arc<Runner>, finding: &Finding<Text>) -> Vec<String> {
        let input = &finding.boards[0];
        if let Some(name) = self.names.get(input) {
            return vec![format!(
                "The input is {name}, and the expected output is its stored answer."
            )];
        }
        let was_shrunk = finding.original.as_ref().is_some_and(|first| *first != finding.boards);
        let legality = match &self.guess {
            _ if self.texts.validator.is_some() => Some("The validator accepts the input.".into()),
            Some(guess) if self.is_within_sides(input) => Some(reliance_on(guess)),
            Some(_) if was_shrunk => {
                Some("It was shrunk by a guess at its format, and no validator has seen it.".into())
            }
            _ => None,
        };
        let disagreement = disagreement(runner, &self.reference, finding.fault.kind);
        std::iter::once(disagreement).chain(legality).collect()
    }

    fn warnings(&self, _: &Arc<Runner>) -> Vec<String> {
        let has_only_a_guess = self.guess.is_some()
            && self.texts.validator.is_none()
            && self.texts.generators.is_empty();
        Vec::from_iter(has_only_a_guess.then(|| WITHIN_THE_SAMPLES.into()))
    }
}

fn reliance_on(guess: &str) -> String {
    // The first two lines only give the layout, and the rest are rules.
    let without_comment = |line| str::split(line, " // ").next().unwrap_or(line).trim_end();
    let rules = guess.lines().skip(2).map(|line| printable(without_comment(line), 100));
    format!("The input is valid if these guesses are right: {}.", Vec::from_iter(rules).join("; "))
}

fn disagreement(runner: &Runner, reference: &str, kind: FaultKind) -> String {
    let own = runner.name();
    let how = match kind {
        FaultKind::WrongAnswer | FaultKind::Format => {
            format!("{own}, and the reference {reference}")
        }
        _ => format!("{own} fails where the reference {reference} does not"),
    };
    format!("The two programs disagree: {how}.")
}
