//! What `check` prints for people: a full report for one program, or a table for several.

use anyhow::Result;

use super::result::{ProgramResult, Usage};
use crate::cli::arguments::Check;
use crate::cli::console;
use crate::cli::findings::SavedFinding;
use crate::cli::status::Status;
use crate::engine::sizes::Sizes;
use crate::wording::{pluralized, time_in_words, with_commas, wrapped_list};

pub(super) fn print(arguments: &Check, results: &[ProgramResult], is_table: bool) -> Result<()> {
    let seconds = console::STARTED.elapsed().as_secs_f64();
    let details = format!("({seconds:.1} s, seed {})", arguments.run.boards.seed);
    let most_boards = results.iter().map(|result| result.coverage.boards).max().unwrap_or(0);
    let boards = pluralized(most_boards as usize, "board");
    let passed = results.iter().filter(|result| result.status() == Status::NothingFound).count();
    let conclusion = |verdict: &str, details: &str| {
        console::conclusion(arguments.problem.name(), passed == results.len(), verdict, details)
    };
    let mut text = String::new();
    if is_table {
        for result in results.iter().filter(|result| !result.failures.is_empty()) {
            text += &format!("== {}\n\n{}", result.name, findings(result));
        }
        let heading = ["program", "verdict", "smallest input", "slowest", "peak memory"];
        text += &console::table(heading, results.iter().map(row));
        let programs = pluralized(results.len(), "program");
        text += "\n";
        text += &conclusion(&format!("{passed} of {programs} passed the same {boards}"), &details);
        let passes = results.iter().filter(|result| result.status() == Status::NothingFound);
        // They all had the same boards, until the search for each one's slowest.
        text.extend(passes.take(1).map(what_was_compared));
        return console::print(&text);
    }
    let result = &results[0];
    let verdict = format!("{} {}", result.name, verdict(result));
    match result.status() {
        Status::NothingFound => {
            text += &conclusion(&format!("{verdict} {boards}"), &details);
            text += &what_passed(result);
        }
        Status::Found => {
            text += &findings(result);
            text += &conclusion(&verdict, &format!("in {boards} {details}"));
            if arguments.input.is_empty() {
                text += &what_was_not_tried(result);
            }
        }
        Status::Incomplete if result.is_tested_too_little => {
            text += &conclusion(&verdict, &format!("on {boards} {details}"));
            text += &what_passed(result);
        }
        // Standard error has the cause.
        Status::Incomplete => {}
    }
    console::print(&text)
}

fn verdict(result: &ProgramResult) -> String {
    if !result.failures.is_empty() {
        let mut kinds = Vec::new();
        for kind in result.failures.iter().map(|failure| failure.report.kind.in_words()) {
            if !kinds.contains(&kind) {
                kinds.push(kind);
            }
        }
        format!("failed: {}", kinds.join(", "))
    } else if result.does_not_compile {
        "does not compile".into()
    } else if result.is_tested_too_little {
        "was tested too little".into()
    } else if result.error.is_some() {
        "could not be tested".into()
    } else if result.passing_timeouts > 0 {
        let timeouts = pluralized(result.passing_timeouts as usize, "timeout");
        format!("is sometimes too slow ({timeouts} that did not come again), but passed")
    } else {
        "passed".into()
    }
}

fn findings(result: &ProgramResult) -> String {
    let mut text: String = result.failures.iter().map(SavedFinding::to_string).collect();
    if !result.likely_cause.mistakes.is_empty() {
        let boards = pluralized(result.likely_cause.boards, "board");
        text += &format!("Likely cause: on all {boards}, it answers as this known mistake does.\n");
        for (name, about) in &result.likely_cause.mistakes {
            text += &format!("  {name}: {about}\n");
        }
        text += "\n";
    }
    text
}

fn row(result: &ProgramResult) -> [String; 5] {
    let usage = result.usage.as_ref();
    let smallest = result.failures.first().map(|failure| failure.report.size.clone());
    let slowest = usage.map(|usage| time_in_words(usage.seconds));
    let memory = usage.and_then(|usage| usage.peak_megabytes).map(|peak| format!("{peak:.0} MB"));
    [Some(result.name.clone()), Some(verdict(result)), smallest, slowest, memory]
        .map(Option::unwrap_or_default)
}

fn what_was_not_tried(result: &ProgramResult) -> String {
    let what = match (result.counts.climbed > 0, result.was_cut_short) {
        (true, _) => "any input after this one",
        (false, true) => "later boards, and the search for a slowest input",
        (false, false) => "the search for a slowest input",
    };
    let mut text = format!("  Not tried: {what}. Check again after a fix.\n");
    if !result.not_tried.is_empty() {
        text += &wrapped_list("untried", result.not_tried.iter());
    }
    text
}

fn what_passed(result: &ProgramResult) -> String {
    let how = match result.is_warm {
        true => "in a warm process with fresh state",
        false => "each in a new process",
    };
    let counts = &result.counts;
    let mut text = format!("  inputs   {}, {how}", with_commas(counts.run));
    for (count, what) in [
        (counts.sanitized, "also under sanitizers"),
        (counts.climbed, "more in search of the slowest"),
    ] {
        if count > 0 {
            text += &format!("; {} {what}", with_commas(count));
        }
    }
    let usage = result.usage.as_ref().map(time_and_memory).unwrap_or_default();
    format!("{text}\n{}{usage}{}", what_was_compared(result), result.coverage)
}

/// What a pass rests on.
fn what_was_compared(
    ProgramResult { counts, basis, tried, comparison, .. }: &ProgramResult,
) -> String {
    let mut text = String::new();
    if !counts.stored.is_empty() {
        let stored =
            |&(origin, count): &(&str, u64)| pluralized(count as usize, &format!("{origin} input"));
        text += &wrapped_list("first", counts.stored.iter().map(stored));
    }
    if basis.left_out.count > 0 {
        let inputs = pluralized(basis.left_out.count as usize, "input");
        let reason = basis.left_out.first_reason.as_deref().unwrap_or("no reason is known");
        text += &format!("  left out {inputs} that the reference failed on; at first, {reason}\n");
    }
    if let Sizes { smallest: Some(smallest), largest: Some(largest), .. } = &basis.sizes {
        text += &match smallest.cells == largest.cells {
            true => format!("  sizes    all as large as the first ({})\n", smallest.in_words),
            false => format!("  sizes    {}; up to {}\n", smallest.in_words, largest.in_words),
        };
    }
    if !tried.is_empty() {
        text += &wrapped_list("tried", tried.iter());
    }
    let (distinct, counted) = (basis.answers.distinct_inputs() as u64, basis.answers.total());
    if distinct < counted {
        let [distinct, counted] = [distinct, counted].map(with_commas);
        text += &format!("  distinct {distinct} of the first {counted} inputs\n");
    }
    if let Some(&(answer, times)) = basis.answers.commonest().first() {
        let [distinct, all, times] =
            [basis.answers.distinct() as u64, basis.answers.total(), times].map(with_commas);
        text += &format!(
            "  answers  {distinct} distinct among {all}; the commonest is `{answer}` ({times})\n"
        );
    }
    text.extend(comparison.iter().map(|how| format!("  compared {how}\n")));
    text
}

fn time_and_memory(usage: &Usage) -> String {
    let Usage { slowest_input, time_limit, memory_limit, .. } = usage;
    let time = time_in_words(usage.seconds);
    let whose = if usage.is_time_limit_stated { "" } else { " (our limit, not the judge's)" };
    let memory = match usage.peak_megabytes {
        Some(peak) => format!("{peak:.1} MB of {memory_limit:.0} MB at its peak"),
        None => format!("no peak was seen in runs this short; the limit is {memory_limit:.0} MB"),
    };
    format!("  slowest  {time} of {time_limit} s{whose}, on {slowest_input}\n  memory   {memory}\n")
}
