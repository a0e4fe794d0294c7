//! A checker: a program that judges an output, where several are right.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail, ensure};

use super::checker_style::CheckerStyle;
use super::options::GridOptions;
use crate::engine::subject::CannotTest;
use crate::subjects::program::runner::Runner;
use crate::subjects::program::tool::{self, Argument, ToolEnding, ToolRun};
use crate::wording::printable;

const TIME_LIMIT: Duration = Duration::from_secs(20);
const TESTLIB_POINTS_STATUS: i32 = 7;
/// No problem accepts all of these outputs.
const NONSENSE: [&str; 3] = ["nonsense\n", "-987654321\n", ""];
/// How a checker that prints its verdict says no. So does a score of 0.
const REFUSALS: [&str; 7] = ["wa", "wrong", "incorrect", "false", "no", "fail", "rejected"];

pub(super) struct Checker {
    runner: Arc<Runner>,
    arguments: Vec<String>,
    /// Without one, it is called as testlib's is, and only exit status 1 or 2 rejects.
    pub style: Option<CheckerStyle>,
    prefers_lower_scores: bool,
    time_limit: Duration,
}

#[derive(Debug, PartialEq)]
pub(super) enum Verdict {
    Accepted,
    /// Only the score of a right output tells whether this one is enough.
    Scored(f64),
    /// With the checker's message, which may be empty.
    Rejected(String),
    /// It ended, but gave no verdict that its style allows. The message says how.
    Failed(String),
}

impl Checker {
    pub fn build(options: &GridOptions) -> Result<Option<Self>> {
        let Some(source) = &options.checker else { return Ok(None) };
        Ok(Some(Self {
            runner: source.build().map_err(|error| anyhow::anyhow!("the checker: {error}"))?,
            arguments: source.arguments.clone(),
            style: options.checker_style,
            prefers_lower_scores: options.prefers_lower_scores,
            time_limit: TIME_LIMIT,
        }))
    }

    /// Scores are printed with few digits, so a difference in the last ones does not count.
    pub fn is_worse(&self, score: f64, other: f64) -> bool {
        let loss = if self.prefers_lower_scores { score - other } else { other - score };
        loss > 1e-6 * other.abs().max(1.0)
    }

    pub fn name(&self) -> &str {
        self.runner.name()
    }

    /// A checker that is called in the wrong style would blame every program, or pass them all.
    pub fn try_out(&self, input: &str, right: &str) -> Result<()> {
        let name = self.runner.name();
        let verdict_on = |given| self.verdict(&self.run(input, right, given, None)?);
        let verdict_on_right = verdict_on(right)?;
        match &verdict_on_right {
            Verdict::Accepted | Verdict::Scored(_) => {}
            Verdict::Failed(cause) => bail!("{cause}"),
            Verdict::Rejected(message) => bail!(
                "the checker {name} rejects the reference's own output. {}\n{message}",
                self.convention()
            ),
        }
        let mut accepted = 0;
        for nonsense in NONSENSE {
            match verdict_on(nonsense)? {
                Verdict::Accepted => accepted += 1,
                Verdict::Scored(score) if Verdict::Scored(score) == verdict_on_right => {
                    accepted += 1
                }
                Verdict::Scored(_) | Verdict::Rejected(_) => return Ok(()),
                Verdict::Failed(_) => {}
            }
        }
        // It may crash on what it cannot read. If its style is only assumed, that does not show
        // that it ever rejects in this style.
        let most = if self.style.is_some() { NONSENSE.len() - 1 } else { 0 };
        ensure!(accepted <= most, "the checker {name} accepts nonsense. {}", self.convention());
        Ok(())
    }

    /// `arguments` take the place of its usual ones.
    pub fn judge(
        &self,
        input: &str,
        right: &str,
        given: &str,
        arguments: Option<&[String]>,
    ) -> Result<Verdict, CannotTest> {
        let run = self.run(input, right, given, arguments)?;
        let verdict = self.verdict(&run)?;
        // A checker that prints its verdict gets through the trial if all nonsense crashes it.
        let word = first_word(&run);
        let is_refusal = word.parse() == Ok(0.0)
            || REFUSALS.contains(&&*word.trim_end_matches([':', '.', ',', '!']).to_lowercase());
        if verdict == Verdict::Accepted && self.style.is_none() && is_refusal {
            return Ok(Verdict::Failed(format!(
                "the checker {} exited with status 0, which accepts, but printed `{}`. {}",
                self.name(),
                printable(word, 40),
                self.convention()
            )));
        }
        Ok(verdict)
    }

    /// It is `None` if the exit status gives no verdict in the checker's style.
    fn is_accepted(&self, run: &ToolRun) -> Option<bool> {
        use CheckerStyle::{Kattis, Oj, Testlib};
        match (self.style, run.ending) {
            (None | Some(Testlib | Oj), ToolEnding::Exited(0))
            | (Some(Kattis), ToolEnding::Exited(42)) => Some(true),
            (None, ToolEnding::Exited(1 | 2))
            | (Some(Testlib), ToolEnding::Exited(1 | 2 | 4 | 8))
            | (Some(Kattis), ToolEnding::Exited(43))
            | (Some(Oj), _) => Some(false),
            _ => None,
        }
    }

    /// What the run means in the checker's style.
    fn verdict(&self, run: &ToolRun) -> Result<Verdict, CannotTest> {
        let name = self.runner.name();
        if let ToolEnding::Timeout(_) | ToolEnding::OverLimit(_) = run.ending {
            return Err(CannotTest(format!("the checker {name} {}", run.ending)));
        }
        if let Some(verdict) = self.score(run)? {
            return Ok(verdict);
        }
        let is_accepted = self.is_accepted(run);
        if is_accepted == Some(true) {
            return Ok(Verdict::Accepted);
        }
        let mut message = String::new();
        if self.style == Some(CheckerStyle::Kattis) {
            let take = |file| run.take_file(file).map(|text| tool::message(&text, ""));
            message = take("feedback/judgemessage.txt")?;
            if message.is_empty() {
                message = take("feedback/teammessage.txt")?;
            }
        }
        if message.is_empty() {
            message = run.message();
        }
        if is_accepted == Some(false) {
            return Ok(Verdict::Rejected(message));
        }
        let (ending, convention) = (run.ending, self.convention());
        let cause = format!("the checker {name} gave no verdict: it {ending}. {convention}");
        Ok(Verdict::Failed(format!("{cause}\n{message}").trim_end().into()))
    }

    /// The verdict, if the run gives it as a score.
    fn score(&self, run: &ToolRun) -> Result<Option<Verdict>, CannotTest> {
        let number = |word: &str| word.trim().parse().ok().filter(|score: &f64| score.is_finite());
        let of_share = |share| match share {
            1.0 => Some(Verdict::Accepted),
            0.0 if self.style == Some(CheckerStyle::Cms) => Some(Verdict::Rejected(run.message())),
            // On a scale up to 100, a score of 1 would pass for full marks.
            _ => (0.0..1.0).contains(&share).then_some(Verdict::Scored(share)),
        };
        Ok(match (self.style, run.ending) {
            (Some(CheckerStyle::Cms), ToolEnding::Exited(0)) => {
                number(first_word(run)).and_then(of_share)
            }
            (Some(CheckerStyle::Kattis), ToolEnding::Exited(42)) => {
                let share = number(&run.take_file("feedback/score_multiplier.txt")?);
                let score = number(&run.take_file("feedback/score.txt")?);
                share.and_then(of_share).or(score.map(Verdict::Scored))
            }
            // The exit status of testlib's `_pc(0)` is 0, so only its message tells it from `_ok`.
            (None | Some(CheckerStyle::Testlib | CheckerStyle::Oj), ToolEnding::Exited(status)) => {
                let score = |line: &str| match line.strip_prefix("partially correct (") {
                    Some(rest) => number(rest.split_once(')')?.0),
                    None if status == TESTLIB_POINTS_STATUS => {
                        number(line.strip_prefix("points ")?.split(' ').next()?)
                    }
                    None => None,
                };
                run.stderr.lines().find_map(score).map(Verdict::Scored)
            }
            _ => None,
        })
    }

    fn run(
        &self,
        input: &str,
        right: &str,
        given: &str,
        more: Option<&[String]>,
    ) -> Result<ToolRun, CannotTest> {
        let input = Argument::File { name: "input.txt", contents: input };
        let answer = Argument::File { name: "answer.txt", contents: right };
        let output = Argument::File { name: "output.txt", contents: given };
        let (mut arguments, stdin) = match self.style {
            Some(CheckerStyle::Kattis) => {
                (vec![input, answer, Argument::Folder { name: "feedback" }], given)
            }
            Some(CheckerStyle::Cms) => (vec![input, answer, output], ""),
            _ => (vec![input, output, answer], ""),
        };
        arguments.extend(more.unwrap_or(&self.arguments).iter().map(|word| Argument::Word(word)));
        let accepts = |run: &ToolRun| match self.style {
            Some(CheckerStyle::Cms) => first_word(run).parse() == Ok(1.0),
            _ => self.is_accepted(run) == Some(true),
        };
        Ok(self.runner.run_tool_confirmed(&arguments, stdin, self.time_limit, accepts)?)
    }

    fn convention(&self) -> String {
        let how = match self.style {
            None | Some(CheckerStyle::Testlib | CheckerStyle::Oj) => {
                "INPUT ACTUAL EXPECTED, and must exit with 0 to accept and 1 to reject"
            }
            Some(CheckerStyle::Kattis) => {
                "INPUT EXPECTED FEEDBACK_FOLDER < ACTUAL, and must exit with 42 to accept and 43 to reject"
            }
            Some(CheckerStyle::Cms) => "INPUT EXPECTED ACTUAL, and must print a score from 0 to 1",
        };
        format!("It is called with {how}. --checker-style chooses testlib, oj, kattis or cms.")
    }
}

fn first_word(run: &ToolRun) -> &str {
    run.stdout.split_whitespace().next().unwrap_or_default()
}

#[cfg(all(test, unix))]
pub(super) mod tests {
    use super::*;
    use crate::subjects::program::limits::Limits;

    pub fn checker(script: &str, style: Option<CheckerStyle>) -> Checker {
        let command = ["sh", "-c", script, "checker"].map(Into::into).into();
        let runner = Runner::of_command(command, Limits::DEFAULT).unwrap().into();
        Checker {
            runner,
            arguments: Vec::new(),
            style,
            prefers_lower_scores: false,
            time_limit: Duration::from_secs(600),
        }
    }

    #[test]
    fn each_style_has_its_own_arguments_and_verdicts() {
        use CheckerStyle::{Cms, Kattis, Oj, Testlib};
        // Each accepts an output that holds the right one, so the order of the two matters.
        for (style, script) in [
            (None, r#"grep -qf "$3" "$2" || { echo why; exit 1; }"#),
            (Some(Testlib), r#"grep -qf "$3" "$2" || { echo why >&2; exit 8; }"#),
            (Some(Oj), r#"grep -qf "$3" "$2" || { echo why >&2; kill -ABRT $$; }"#),
            (Some(Kattis), r#"grep -qf "$2" && exit 42; echo why >"$3"judgemessage.txt; exit 43"#),
            (Some(Cms), r#"grep -qf "$2" "$3" && echo 1.0 || { echo 0; echo why >&2; }"#),
        ] {
            let checker = checker(script, style);
            checker.try_out("", "ab\n").unwrap();
            assert_eq!(checker.judge("", "ab\n", "abc\n", None).unwrap(), Verdict::Accepted);
            assert_eq!(
                checker.judge("", "ab\n", "a\n", None).unwrap(),
                Verdict::Rejected("why".into())
            );
        }
    }

    #[test]
    fn a_checker_in_another_style_is_not_trusted() {
        for (script, style, cause) in [
            ("echo WA", None, "accepts nonsense"),
            ("exit 42", None, "exited with status 42"),
            ("exit 3", Some(CheckerStyle::Testlib), "exited with status 3"),
            ("exit 0", Some(CheckerStyle::Kattis), "exited with status 0"),
            ("echo OK", Some(CheckerStyle::Cms), "must print a score"),
            ("echo 100", Some(CheckerStyle::Cms), "must print a score"),
            ("exit 0", Some(CheckerStyle::Testlib), "accepts nonsense"),
            (r#"grep -q '[0-9]' "$2" || exit 70"#, None, "accepts nonsense"),
            ("exit 1", None, "rejects the reference's own output"),
        ] {
            let error = checker(script, style).try_out("", "1\n").unwrap_err().to_string();
            assert!(error.contains(cause) && error.contains("--checker-style"), "{error}");
        }
    }

    #[test]
    fn a_checker_that_hangs_is_named_in_every_style() {
        let time_limit = Duration::from_millis(20);
        let hanging = Checker { time_limit, ..checker("exec sleep 60", Some(CheckerStyle::Oj)) };
        let error = hanging.judge("", "", "", None).unwrap_err().0;
        assert!(error.starts_with("the checker ") && error.contains("did not end"), "{error}");
    }

    #[test]
    fn a_checker_may_crash_on_nonsense_or_accept_some_of_it() {
        for (script, style) in [
            (r#"cmp -s "$2" "$3" || exit 70"#, None),
            (r#"grep -q '[0-9]' "$2" || exit 70"#, Some(CheckerStyle::Testlib)),
            (r#"test -s "$2""#, None),
        ] {
            checker(script, style).try_out("", "1\n").unwrap();
        }
    }

    #[test]
    fn a_printed_refusal_is_no_acceptance_unless_the_style_was_chosen() {
        let verdict =
            |script: &str, style| checker(script, style).judge("", "1", "2", None).unwrap();
        for said in ["WA", "Wrong answer", "wrong: 2", "False", "0", "0.0"] {
            let script = format!("echo {said}");
            let Verdict::Failed(cause) = verdict(&script, None) else { panic!("{said}") };
            assert!(cause.contains("--checker-style"), "{cause}");
            assert_eq!(verdict(&script, Some(CheckerStyle::Testlib)), Verdict::Accepted);
            assert_eq!(verdict(&(script + "; exit 1"), None), Verdict::Rejected(said.into()));
        }
        for script in ["true", "echo ok", "echo 1", "echo nothing wrong"] {
            assert_eq!(verdict(script, None), Verdict::Accepted, "{script}");
        }
    }

    #[test]
    fn a_kattis_checker_gets_its_flags_and_may_write_only_to_the_team() {
        let script = r#"echo "$4" >"$3"teammessage.txt; exit 43"#;
        let arguments = vec!["strict".into()];
        let checker = Checker { arguments, ..checker(script, Some(CheckerStyle::Kattis)) };
        assert_eq!(checker.judge("", "1", "2", None).unwrap(), Verdict::Rejected("strict".into()));
    }
}
