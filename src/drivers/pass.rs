//! What a search prints when no solver has failed. If the user asks for coverage, that is a summary
//! of the boards that were tried: their sizes, shapes and answers. A warning is added if nearly all
//! answers were the same, since such a pass shows little.

use std::io::{self, Write};

use super::settings;
use super::suite_core::SuiteCore;
use crate::engine::coverage::Coverage;
use crate::engine::problem::Board;
use crate::engine::source::Mix;
use crate::wording::{pluralized, printable, with_commas, wrapped_list};

const MOST_LISTED_ANSWERS: usize = 5;
const MOST_LISTED_RULES: usize = 3;

pub(super) fn is_coverage_wanted<B>(suite: &SuiteCore<B>) -> bool {
    suite.shows_coverage || settings::number("GRIDFUZZ_COVERAGE").is_some_and(|flag| flag > 0)
}

/// Prints the summary, if it is wanted, and any warning. It writes straight to the standard error
/// stream, since `cargo test` hides `eprintln!` in a test that passes.
pub(super) fn describe<B: Board>(
    suite: &SuiteCore<B>,
    coverage: &Coverage,
    mix: &Mix<B>,
    seed: u64,
) {
    let mut text = String::new();
    if is_coverage_wanted(suite) {
        text += &coverage_summary(suite, coverage, mix, seed);
    }
    if suite.oracle.can_answers_differ
        && let Some((answer, times)) = coverage.answers.nearly_always()
    {
        text += &format!(
            "gridfuzz: warning: in the suite `{}`, {} of {} answers are the same: {answer}. So a \
             pass shows little. Change the values or the rules so that other answers occur.\n",
            suite.name,
            with_commas(times),
            with_commas(coverage.answers.total()),
        );
    }
    let _ = io::stderr().write_all(text.as_bytes());
}

fn coverage_summary<B: Board>(
    suite: &SuiteCore<B>,
    coverage: &Coverage,
    mix: &Mix<B>,
    seed: u64,
) -> String {
    let counted = |what: &str, count: u64| format!("{what} ({})", with_commas(count));
    let count = pluralized(coverage.boards as usize, "board");
    let mut text = format!("gridfuzz: `{}` passed on {count}, seed {seed}.\n", suite.name);

    let sizes = coverage.sizes.counts.iter();
    let size = |(&cells, &count)| counted(&format!("up to {}", pluralized(cells, "cell")), count);
    text += &wrapped_list("sizes", sizes.map(size));
    text += &coverage.to_string();

    let answers = coverage.answers.commonest().into_iter().take(MOST_LISTED_ANSWERS);
    let distinct = format!(
        "{} distinct among {}",
        with_commas(coverage.answers.distinct() as u64),
        with_commas(coverage.answers.total())
    );
    let answers = answers.map(|(answer, count)| counted(answer, count));
    text += &wrapped_list("answers", std::iter::once(distinct).chain(answers));

    let mut rules = coverage.rejected.iter().collect::<Vec<_>>();
    rules.sort_by_key(|&(_, &count)| std::cmp::Reverse(count));
    let rejected = pluralized(coverage.rejected.values().sum::<u64>() as usize, "board");
    let rules = rules.into_iter().take(MOST_LISTED_RULES);
    let rules = rules.map(|(rule, &count)| counted(&printable(rule, 80), count));
    text += &wrapped_list("rejected", std::iter::once(rejected).chain(rules));

    for relation in &suite.oracle.relations {
        let uses = pluralized(relation.uses(&*suite.problem, mix) as usize, "board");
        text += &format!("  {} was tried on {uses}.\n", relation.title);
    }
    if suite.solvers.len() == 1 && !suite.oracle.judges_one_solver() {
        text += "  With one solver and no property, only a panic, a hang or an overflow could fail it.\n";
    }
    text
}
