//! The remarks that a report of `check grid` adds to its verdict.
//!
//! After a failure, they say where the expected output came from and how sure it is that the input
//! is legal. After a pass, they say which limits were only guessed and which ranges were tried.

use std::sync::Arc;

use super::gate::StoredAnswers;
use super::input::GridInput;
use super::problem::GridProblem;
use super::reach::Reach;
use super::references::Disputes;
use crate::engine::finding::Finding;
use crate::engine::problem::Problem;
use crate::engine::subject::FaultKind;
use crate::format::input::{InputFormat, Refusal};
use crate::infer::guess::replaces;
use crate::program_task::task::Advisor;
use crate::subjects::program::runner::Runner;
use crate::wording::printable;

const LARGER_STACKS: &str = "That was with the usual stack of 8 MB, or 1 MB for Java. Baekjoon and \
    Kattis give far more: for those, add --stack-limit 256.";
/// The keywords of the lines in a description that limit values and lengths.
const LIMITING_LINES: [&str; 6] = ["cases", "cells", "grid", "word", "records", "number"];
const RELIES_ON_THE_GUESS: &str = "The input fits the guessed format. If the statement does not \
    allow it, the program may be right: add a --rule, more samples, or an `assert` in the reference.";

pub(super) struct GridAdvisor {
    /// The reference's name.
    pub reference: String,
    pub problem: Arc<GridProblem>,
    pub answers: Arc<StoredAnswers>,
    /// The description's text, if it is a guess.
    pub guess: Option<String>,
    /// The lines of `--rule`.
    pub rules: Vec<String>,
    pub reach: Option<Arc<Reach>>,
    pub disputes: Arc<Disputes>,
}

impl GridAdvisor {
    /// A warning that lists the ranges which were only guessed from the samples, since a mistake
    /// may lie beyond them. The letters of a grid or a word are left out, because a sample usually
    /// shows them all. Of a single letter, it shows only one.
    fn guessed_limits(&self) -> Option<String> {
        let is_guessed_limit = |line: &&str| {
            let keyword = line.split(' ').next().unwrap_or_default();
            let is_range = LIMITING_LINES.contains(&keyword) && line.contains("..");
            (is_range || ["letter", "choice"].contains(&keyword))
                && !self.rules.iter().any(|rule| replaces(rule, line))
        };
        let lines = self.guess.as_ref()?.lines().filter(is_guessed_limit);
        let quoted: Vec<_> = lines.map(|line| format!("`{}`", printable(line, 80))).collect();
        (!quoted.is_empty()).then(|| {
            format!(
                "it was tested only within these limits, which come from the sample: {}. If the \
                 statement allows more, pass that line with the statement's values as \
                 --rule \"LINE\"",
                quoted.join(", ")
            )
        })
    }

    /// Says why a shrunk input is not smaller still. A reader would otherwise take what it shares
    /// with the samples for a part of the mistake.
    fn kept_by_shrinking(&self, finding: &Finding<GridInput>) -> Option<String> {
        let ([board], Some(_)) = (&finding.boards[..], &finding.original) else { return None };
        let kept = self.problem.careful.as_ref()?.kept_by_shrinking(board.case()?);
        (!kept.is_empty()).then(|| {
            format!(
                "Shrinking kept what every sample has, which the mistake may not need: {}.",
                printable(&kept.join("; "), 300)
            )
        })
    }
}

impl Advisor<GridInput> for GridAdvisor {
    fn refusal(&self, board: &GridInput) -> Option<Refusal> {
        let text = self.problem.format.write(std::slice::from_ref(board));
        self.problem.validator.as_ref()?.objection(&text).ok()?.map(Refusal::from)
    }

    /// Whether an input that an earlier run saved is still legal. Only raw text needs a test here,
    /// and only without a validator: its cases must then keep the description's rules.
    fn is_within_limits(&self, board: &GridInput) -> bool {
        let GridInput::Verbatim(text) = board else { return true };
        let is_valid = |case| self.problem.broken_rule(&GridInput::Case(case)).is_none();
        self.problem.validator.is_some()
            || self.problem.format.parse(text).is_ok_and(|cases| cases.into_iter().all(is_valid))
    }

    fn remarks(&self, runner: &Arc<Runner>, finding: &Finding<GridInput>) -> Vec<String> {
        let problem = &self.problem;
        if let Some(answer) = self.answers.get(&problem.format.write(&finding.boards)) {
            return vec![format!(
                "The input is {}, and the expected output is its stored answer.",
                answer.input_name
            )];
        }
        // An input from the user's own file runs even if it breaks a rule.
        let broken = finding.boards.iter().find_map(|board| problem.broken_rule(board));
        let is_described = finding.boards.iter().all(|board| board.case().is_some());
        let legality = match broken {
            _ if problem.validator.is_some() => Some("The validator accepts the input.".into()),
            Some(rule) => Some(format!(
                "The input breaks {rule}. If the statement has that rule, the program may be right."
            )),
            None => (self.guess.is_some() && is_described).then(|| RELIES_ON_THE_GUESS.into()),
        };
        let overflowed_default_stack =
            finding.fault.kind == FaultKind::StackOverflow && runner.limits.stack_bytes.is_none();
        std::iter::once(disagreement(runner, &self.reference, finding.fault.kind))
            .chain(legality)
            .chain(self.kept_by_shrinking(finding))
            .chain(overflowed_default_stack.then(|| LARGER_STACKS.into()))
            .collect()
    }

    fn warnings(&self, _: &Arc<Runner>) -> Vec<String> {
        let is_unchecked = self.problem.validator.is_none() && self.problem.generators.is_empty();
        let guessed = if is_unchecked { self.guessed_limits() } else { None };
        guessed.into_iter().chain(self.disputes.in_words()).collect()
    }

    fn tried(&self) -> Vec<String> {
        self.reach.as_ref().map(|reach| reach.in_words()).unwrap_or_default()
    }

    fn shortfall(&self) -> Option<String> {
        self.reach.as_ref()?.shortfall()
    }
}

/// The sentence that says which program did what on the failing input.
fn disagreement(runner: &Runner, reference: &str, kind: FaultKind) -> String {
    let name = runner.name();
    match kind {
        FaultKind::WrongAnswer | FaultKind::Format => {
            format!("`expected` is from the reference {reference}, and `actual` from {name}.")
        }
        _ => format!("{name} fails on this input, and the reference {reference} does not."),
    }
}
