//! The values of `--checker-style`. A checker is a program that judges an output, and each judging
//! system has its own convention for the checker's arguments and for how it gives its verdict.
//! `checker.rs` uses this file to make the call and to read the result.

use crate::engine::subject::CannotTest;
use crate::subjects::program::tool::{self, Argument, ToolEnding, ToolRun};

/// The exit status with which a testlib checker awards points.
const TESTLIB_POINTS_STATUS: i32 = 7;

/// How a checker is called, and how it gives its verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum CheckerStyle {
    /// INPUT ACTUAL EXPECTED; exit status 0 accepts, and 1, 2, 4 or 8 rejects; points are compared
    Testlib,
    /// INPUT ACTUAL EXPECTED; exit status 0 accepts, and anything else rejects
    Oj,
    /// INPUT EXPECTED FEEDBACK_FOLDER < ACTUAL; exit status 42 accepts, and 43 rejects
    Kattis,
    /// INPUT EXPECTED ACTUAL; it prints a score, and 1 accepts
    Cms,
}

#[derive(Debug, PartialEq)]
pub(super) enum Verdict {
    Accepted,
    /// The checker gave points. Whether they are enough depends on the score of a right output.
    Scored(f64),
    /// With the checker's message, which may be empty.
    Rejected(String),
    /// It ended, but gave no verdict that its style allows. The message says how.
    Failed(String),
}

impl CheckerStyle {
    /// The arguments and the standard input of a run.
    pub(super) fn call<'a>(
        self,
        input: &'a str,
        right: &'a str,
        given: &'a str,
    ) -> ([Argument<'a>; 3], &'a str) {
        let input = Argument::File { name: "input.txt", contents: input };
        let answer = Argument::File { name: "answer.txt", contents: right };
        let output = Argument::File { name: "output.txt", contents: given };
        match self {
            Self::Testlib | Self::Oj => ([input, output, answer], ""),
            Self::Kattis => ([input, answer, Argument::Folder { name: "feedback" }], given),
            Self::Cms => ([input, answer, output], ""),
        }
    }

    pub(super) fn in_words(self) -> String {
        let how = match self {
            Self::Testlib | Self::Oj => {
                "INPUT ACTUAL EXPECTED, and must exit with 0 to accept and 1 to reject"
            }
            Self::Kattis => {
                "INPUT EXPECTED FEEDBACK_FOLDER < ACTUAL, and must exit with 42 to accept and 43 to reject"
            }
            Self::Cms => "INPUT EXPECTED ACTUAL, and must print a score from 0 to 1",
        };
        format!("It is called with {how}. --checker-style chooses testlib, oj, kattis or cms.")
    }

    /// Whether the run accepts the output, perhaps with a score.
    pub(super) fn accepts(self, run: &ToolRun) -> bool {
        match self {
            Self::Testlib | Self::Oj => run.ending == ToolEnding::Exited(0),
            Self::Kattis => run.ending == ToolEnding::Exited(42),
            Self::Cms => run.ending == ToolEnding::Exited(0) && printed_score(run) == Some(1.0),
        }
    }

    /// What a run means in this style, or `None` if the style has no such ending.
    pub(super) fn verdict(self, run: &ToolRun) -> Result<Option<Verdict>, CannotTest> {
        use ToolEnding::Exited;
        Ok(match (self, run.ending) {
            (Self::Testlib | Self::Oj, Exited(status))
                if let Some(score) = testlib_score(&run.stderr, status) =>
            {
                Some(Verdict::Scored(score))
            }
            (Self::Kattis, Exited(42)) => {
                let share = number(&run.take_file("feedback/score_multiplier.txt")?);
                let score = number(&run.take_file("feedback/score.txt")?);
                share.and_then(of_share).or(score.map(Verdict::Scored)).or(Some(Verdict::Accepted))
            }
            _ if self.accepts(run) => Some(Verdict::Accepted),
            (Self::Cms, Exited(0)) if printed_score(run) != Some(0.0) => {
                printed_score(run).and_then(of_share)
            }
            (Self::Testlib, Exited(1 | 2 | 4 | 8))
            | (Self::Oj, _)
            | (Self::Kattis, Exited(43))
            | (Self::Cms, Exited(0)) => Some(Verdict::Rejected(message(run)?)),
            _ => None,
        })
    }
}

/// The checker's explanation: from a Kattis checker's feedback files, or else from what it printed.
pub(super) fn message(run: &ToolRun) -> Result<String, CannotTest> {
    for file in ["feedback/judgemessage.txt", "feedback/teammessage.txt"] {
        let message = tool::message(&run.take_file(file)?, "");
        if !message.is_empty() {
            return Ok(message);
        }
    }
    Ok(run.message())
}

pub(super) fn first_word(run: &ToolRun) -> &str {
    run.stdout.split_whitespace().next().unwrap_or_default()
}

fn printed_score(run: &ToolRun) -> Option<f64> {
    number(first_word(run))
}

/// Reads the score from a testlib message, `partially correct (5) ...` or `points 5 ...`. The first
/// counts with any exit status, since a partial score of 0 exits with 0, just as acceptance does.
fn testlib_score(stderr: &str, status: i32) -> Option<f64> {
    stderr.lines().find_map(|line| match line.strip_prefix("partially correct (") {
        Some(rest) => number(rest.split_once(')')?.0),
        None if status == TESTLIB_POINTS_STATUS => {
            number(line.strip_prefix("points ")?.split(' ').next()?)
        }
        None => None,
    })
}

/// The verdict for a fraction of full marks. A value above 1 gives none: the checker may then count
/// up to 100, and its score of 1 would be mistaken for full marks.
fn of_share(share: f64) -> Option<Verdict> {
    if share == 1.0 {
        return Some(Verdict::Accepted);
    }
    (0.0..1.0).contains(&share).then_some(Verdict::Scored(share))
}

fn number(word: &str) -> Option<f64> {
    word.trim().parse().ok().filter(|score: &f64| score.is_finite())
}
