//! What a report shows of a failed run. Nothing that the program wrote reaches a terminal raw.

use super::Runner;
use super::inputs::Input;
use super::judge::{Trial, significant_lines};
use super::process::Ending;
use crate::harness::finding::{Finding, Kind};
use crate::problem::Problem;
use crate::text::printable;

const MOST_OUTPUT_LINES: usize = 8;
const MOST_ERROR_LINES: usize = 8;
/// Of the program's output in JSON.
const MOST_ACTUAL_BYTES: usize = 4096;

pub(super) fn finding<P: Problem>(
    runner: &Runner,
    input: &Input<P>,
    trial: &Trial<P>,
    kind: Kind,
) -> Finding<P> {
    let answers = input.answers();
    let expected = P::write_output(&answers);
    let stdout = &trial.run.stdout;
    let actual =
        String::from_utf8_lossy(&stdout[..stdout.len().min(MOST_ACTUAL_BYTES)]).into_owned();
    let wrong = trial
        .values
        .iter()
        .flatten()
        .zip(&answers)
        .enumerate()
        .find(|(_, (value, right))| value != right);
    let is_printed = |cases| {
        let right = P::write_output(&answers[..cases]);
        significant_lines(&actual).take(right.lines().count()).eq(right.lines())
    };
    let printed = (1..answers.len()).take_while(|&cases| is_printed(cases)).count();
    let focus = wrong.map_or(printed, |(case, _)| case);

    let mut evidence = side_by_side(&expected, &actual);
    evidence.extend(how_it_ended(runner, trial, kind).map(|sentence| sentence + "\n"));
    evidence += &error_output(&runner.program.in_users_terms(&trial.run.stderr));
    Finding {
        kind,
        origin: input.origins[focus],
        original: None,
        boards: input.boards.clone(),
        focus,
        claim: wrong.map(|(_, (&value, _))| value),
        answers: Some(answers),
        expected,
        actual,
        evidence,
        cut_short: false,
    }
}

/// The lines around the first difference, each difference flagged.
fn side_by_side(expected: &str, actual: &str) -> String {
    let (left, right) =
        (Vec::from_iter(significant_lines(expected)), Vec::from_iter(significant_lines(actual)));
    let count = left.len().max(right.len());
    let first_difference = (0..count).find(|&line| left.get(line) != right.get(line)).unwrap_or(0);
    let start = first_difference.saturating_sub(MOST_OUTPUT_LINES / 2);

    let mut table = format!("  {:12}  actual\n", "expected");
    for line in (start..count).take(MOST_OUTPUT_LINES) {
        let flag = if left.get(line) == right.get(line) { ' ' } else { '!' };
        let shown = right.get(line).map_or("(nothing)".into(), |text| printable(text, 80));
        table += format!("{flag} {:12}  {shown}", left.get(line).unwrap_or(&"")).trim_end();
        table.push('\n');
    }
    if count > start + MOST_OUTPUT_LINES {
        table += "  …\n";
    }
    table
}

fn how_it_ended<P: Problem>(runner: &Runner, trial: &Trial<P>, kind: Kind) -> Option<String> {
    let megabytes = |bytes: u64| bytes as f64 / f64::from(1 << 20);
    Some(match (kind, trial.run.ending) {
        (Kind::WrongAnswer, _) => return None,
        (Kind::Format, _) if trial.values.is_some() => {
            "The values can be read, but the judge compares the text.".into()
        }
        (Kind::Format, _) if trial.run.stdout.is_empty() => {
            "It printed nothing. Is there an answer on every path, and is the output flushed?"
                .into()
        }
        (Kind::Format, _) => "The output does not have one answer for each case.".into(),
        (Kind::UndefinedBehaviour, _) => {
            "A sanitizer stopped it. Without one, it may pass by luck.".into()
        }
        (Kind::StackOverflow, _) => {
            "It ran out of stack, by deep recursion or a large local array (see --stack-limit)."
                .into()
        }
        (Kind::MemoryLimit, _) => format!(
            "It needed over {} MB (see --memory-limit).",
            megabytes(runner.limits.memory_bytes)
        ),
        (_, Ending::OutOfTime(limit)) => {
            format!("It was stopped after {limit:?} (see --time-limit).")
        }
        (Kind::OutputLimit, _) => {
            format!(
                "It printed over {} MB (see --output-limit).",
                megabytes(runner.limits.output_bytes as u64)
            )
        }
        (_, Ending::Signalled(signal)) => {
            let name = signal_hook::low_level::signal_name(signal).unwrap_or("unknown");
            format!("It was killed by signal {signal} ({name}).")
        }
        (_, Ending::Exited(status @ 1..)) => {
            format!("It exited with status {status}, and only 0 is a success.")
        }
        _ => return None,
    })
}

/// The head. Python puts the cause last, so the end of a traceback is shown too.
fn error_output(stderr: &str) -> String {
    let mut lines: Vec<&str> =
        stderr.lines().filter(|line| !line.trim_matches(['=', ' ']).is_empty()).collect();
    if lines.is_empty() {
        return String::new();
    }
    if lines.len() > MOST_ERROR_LINES {
        let tail = if stderr.contains("Traceback (most recent call last)") { 4 } else { 0 };
        lines.splice(MOST_ERROR_LINES - tail..lines.len() - tail, ["…"]);
    }
    let quoted = lines.iter().map(|line| format!("  | {}\n", printable(line, 200)));
    format!("Its error output:\n{}", quoted.collect::<String>())
}
