//! Writes and reads minesweeper's output. It has a line for each case, with a label that differs
//! from judge to judge: `#1 4` at SWEA, and `Case #1: 4` at Kick Start.

use crate::format::output::{OutputFormat, integers};

/// The text before the number of a case, and the text between that number and the answer.
pub(crate) struct Labelled(pub &'static str, pub &'static str);

pub(crate) const SWEA: Labelled = Labelled("#", " ");

impl OutputFormat<i64> for Labelled {
    fn write(&self, answers: &[i64]) -> String {
        let Self(before, after) = self;
        (1..)
            .zip(answers)
            .map(|(case, answer)| format!("{before}{case}{after}{answer}\n"))
            .collect()
    }

    /// Finds the answers even in badly formatted output, so that a wrong format can be told from a
    /// wrong value. It needs one line for each case, and takes the last number of each. It tries
    /// the lines with the right labels, then the lines with a `#`, then all lines with a number.
    fn read(&self, output: &str, cases: usize) -> Option<Vec<i64>> {
        let Self(before, after) = self;
        let mut by_label = vec![Vec::new(); cases];
        for line in output.lines() {
            let label = line.strip_prefix(before).and_then(|line| line.split_once(after));
            let case = label.and_then(|(case, _)| case.parse::<usize>().ok()?.checked_sub(1));
            if let Some(answers) = case.and_then(|case| by_label.get_mut(case)) {
                answers.extend(answer_in(line));
            }
        }
        let answers = |is_answer: fn(&&str) -> bool| {
            let answers: Vec<_> = output.lines().filter(is_answer).filter_map(answer_in).collect();
            (answers.len() == cases).then_some(answers)
        };
        let by_label = by_label.iter().all(|answers| answers.len() == 1).then(|| by_label.concat());
        by_label.or_else(|| answers(|line| line.contains('#'))).or_else(|| answers(|_| true))
    }
}

/// The last integer on the line, not counting a case number after `#`. A line with a `.` has none,
/// or `2.5` would be read as the answer 5.
fn answer_in(line: &str) -> Option<i64> {
    // Skip the digits after `#`. So `#12` has no answer: either the case number and the answer have
    // run together, or one of them is missing.
    let after_label = line.split_once('#').map_or(line, |(_, after_hash)| {
        after_hash.trim_start_matches(|digit: char| digit.is_ascii_digit())
    });
    if line.contains('.') { None } else { integers(after_label).pop() }
}
