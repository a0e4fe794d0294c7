//! What `check` prints for people: a full report for one program, or a table for several.

use anyhow::Result;

use super::result::{ProgramResult, Usage};
use crate::cli::arguments::Check;
use crate::cli::console;
use crate::cli::findings::SavedFinding;
use crate::cli::status::Status;
use crate::engine::sizes::{BoardSize, Sizes};
use crate::engine::subject::FaultKind;
use crate::wording::{pluralized, time_in_words, with_commas, wrapped_list};

pub(super) fn print(arguments: &Check, results: &[ProgramResult], is_table: bool) -> Result<()> {
    let seconds = console::STARTED.elapsed().as_secs_f64();
    let time_and_seed = format!("({seconds:.1} s, seed {})", arguments.run.boards.seed);
    let most_boards = results.iter().map(|result| result.coverage.boards).max().unwrap_or(0);
    let boards = pluralized(most_boards as usize, "board");
    let passed = results.iter().filter(|result| result.status() == Status::NothingFound).count();
    let conclusion = |verdict: &str, details: &str| {
        console::conclusion(arguments.problem.name(), passed == results.len(), verdict, details)
    };
    let details_of = |result| if arguments.run.verbose { in_detail(result) } else { String::new() };
    let mut text = String::new();
    if is_table {
        for result in results.iter().filter(|result| !result.failures.is_empty()) {
            text += &format!("== {}\n\n{}", result.name, findings(result));
        }
        let heading = ["program", "verdict", "smallest input", "slowest", "peak memory"];
        text += &console::table(heading, results.iter().map(row));
        let programs = pluralized(results.len(), "program");
        text += "\n";
        text += &conclusion(
            &format!("{passed} of {programs} passed the same {boards}"),
            &time_and_seed,
        );
        let passes = results.iter().filter(|result| result.status() == Status::NothingFound);
        // Describe the boards only once, since all the programs that passed shared them.
        text.extend(passes.take(1).map(|result| what_was_tested(result) + &details_of(result)));
        return console::print(&text);
    }
    let result = &results[0];
    let verdict = format!("{} {}", result.name, verdict(result));
    match result.status() {
        Status::NothingFound => {
            text += &conclusion(&format!("{verdict} {boards}"), &time_and_seed);
            text += &pass_summary(result);
            text += &details_of(result);
        }
        Status::Found => {
            text += &findings(result);
            // Count the boards of the later searches too, as "Found on board N" does.
            let boards = pluralized((most_boards + result.counts.further) as usize, "board");
            // A search that ended with an error has no count of its boards.
            let ran = if most_boards == 0 { String::new() } else { format!("It ran on {boards} ") };
            text += &conclusion(&format!("{verdict}."), &format!("{ran}{time_and_seed}"));
            // These explain why "Found on board N" may be far above the count of boards.
            text += &left_out(result);
            if arguments.input.is_empty() {
                text += &what_was_not_tried(result, arguments.run.verbose);
            }
        }
        Status::Incomplete if result.is_tested_too_little => {
            text += &conclusion(&verdict, &format!("on {boards} {time_and_seed}"));
            text += &pass_summary(result);
            text += &details_of(result);
        }
        // The error has already been printed to standard error.
        Status::Incomplete => {}
    }
    console::print(&text)
}

/// The words that follow a program's name, such as `failed: wrong answer`.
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
    } else if result.transient_timeouts > 0 {
        let timeouts = pluralized(result.transient_timeouts as usize, "timeout");
        format!(
            "passed, but had {timeouts} that did not happen again. The machine may be busy, or the \
             program close to the time limit"
        )
    } else {
        "passed".into()
    }
}

fn findings(result: &ProgramResult) -> String {
    let mut text: String = result.failures.iter().map(SavedFinding::to_string).collect();
    if !result.likely_cause.mistakes.is_empty() {
        let boards = pluralized(result.likely_cause.boards, "board");
        text += &format!(
            "Likely cause: on all {boards} compared, it answers as this known mistake does.\n"
        );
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

/// After a failure, warns that the check was not complete. Speed is tested last, so it has been
/// tested only if the later searches began, or if the failure is itself a timeout.
fn what_was_not_tried(result: &ProgramResult, is_verbose: bool) -> String {
    let is_too_slow =
        result.failures.iter().any(|failure| failure.report.kind == FaultKind::Timeout);
    let what = match (result.counts.further > 0 || is_too_slow, result.was_cut_short) {
        (true, _) => "The check stopped at this failure",
        (false, true) => "The check stopped early, and has not tested its speed",
        (false, false) => "Its speed is not tested yet",
    };
    let mut text = format!("  {what}. Check again after a fix.\n");
    if is_verbose && !result.not_tried.is_empty() {
        text += &wrapped_list("untried", result.not_tried.iter());
    }
    text
}

fn pass_summary(result: &ProgramResult) -> String {
    what_was_tested(result) + &result.usage.as_ref().map(time_and_memory).unwrap_or_default()
}

/// What a reader needs to judge how much a pass is worth.
fn what_was_tested(result: &ProgramResult) -> String {
    let ProgramResult { basis, tried, leniency, .. } = result;
    let mut text = String::new();
    if let Sizes { smallest: Some(smallest), largest: Some(largest), .. } = &basis.sizes {
        text += &if smallest.cells == largest.cells {
            format!("  sizes    all the same ({})\n", pluralized(smallest.cells, "cell"))
        } else {
            format!("  sizes    from {} up to {}\n", bracketed(smallest), bracketed(largest))
        };
    }
    if !tried.is_empty() {
        text += &wrapped_list("tried", tried.iter());
    }
    text += &left_out(result);
    if let Some(leniency) = leniency {
        text += &format!("  accepted {leniency}, where the text differed\n");
    }
    text
}

fn left_out(result: &ProgramResult) -> String {
    let left_out = &result.basis.left_out;
    if left_out.count == 0 {
        return String::new();
    }
    let inputs = pluralized(left_out.count as usize, "input");
    let reason = left_out.first_reason.as_deref().unwrap_or("no reason is known");
    format!(
        "  left out {inputs} that the reference could not answer reliably. The first time, {reason}\n"
    )
}

/// What `--verbose` adds to a pass.
fn in_detail(result: &ProgramResult) -> String {
    let ProgramResult { counts, basis, comparison, coverage, .. } = result;
    let how = if result.is_warm { "in a reused process" } else { "each in a new process" };
    let mut text = format!("  inputs   {}, {how}", with_commas(counts.run));
    for (count, what) in [
        (counts.sanitized, "also under sanitizers"),
        (counts.further, "more in search of the slowest or of rare answers"),
    ] {
        if count > 0 {
            text += &format!("; {} {what}", with_commas(count));
        }
    }
    text.push('\n');
    if !counts.stored.is_empty() {
        let stored =
            |&(origin, count): &(&str, u64)| pluralized(count as usize, &format!("{origin} input"));
        text += &wrapped_list("first", counts.stored.iter().map(stored));
    }
    let (distinct, counted) = (basis.answers.distinct_inputs() as u64, basis.answers.total());
    if distinct < counted {
        let [distinct, counted] = [distinct, counted].map(with_commas);
        text += &format!("  distinct {distinct} of the first {counted} inputs\n");
    }
    if let Some(&(answer, times)) = basis.answers.commonest().first() {
        let [distinct, all] = [basis.answers.distinct() as u64, counted].map(with_commas);
        let times = pluralized(times as usize, "time");
        text += &format!(
            "  answers  {distinct} distinct among {all}; the commonest is `{answer}` ({times})\n"
        );
    }
    text.extend(comparison.iter().map(|how| format!("  compared {how}\n")));
    format!("{text}{coverage}")
}

fn time_and_memory(usage: &Usage) -> String {
    let Usage { slowest_input, time_limit, memory_limit, .. } = usage;
    let time = time_in_words(usage.seconds);
    let whose =
        if usage.is_time_limit_stated { "" } else { " (set your judge's with --time-limit)" };
    let memory = match usage.peak_megabytes {
        Some(peak) => format!("{peak:.1} MB at most"),
        None => "not measured, since the runs were too short".into(),
    };
    format!(
        "  slowest  {time}, on {slowest_input}; the limit is {time_limit} s{whose}\n  \
         memory   {memory}; the limit is {memory_limit:.0} MB\n"
    )
}

/// `2x2, 4 mines` as `2x2 (4 mines)`, so that two of them can stand in one sentence.
fn bracketed(size: &BoardSize) -> String {
    match size.in_words.split_once(", ") {
        Some((first, rest)) => format!("{first} ({rest})"),
        None => size.in_words.clone(),
    }
}
