//! Runs a *checker*: the user's program that judges an output, for a problem with several right
//! answers. `outputs.rs` calls it in place of comparing text.
//!
//! Judges differ in how they call a checker, and in how it replies: see [`CheckerStyle`]. With the
//! wrong style, it would accept or reject everything, so much of this file guards against that.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use anyhow::{Result, bail, ensure};

use super::checker_style::{CheckerStyle, Verdict, first_word, message};
use super::official::OfficialTests;
use super::options::GridOptions;
use crate::engine::subject::CannotTest;
use crate::program_task::confirm::{no_verdict, quoted};
use crate::subjects::program::runner::Runner;
use crate::subjects::program::tool::{Argument, ToolEnding, ToolRun};
use crate::wording::printable;

const TIME_LIMIT: Duration = Duration::from_secs(20);
/// An output that equals the reference's can only show a fault in the checker or the reference, and
/// a run of the checker is costly. So only this many such copies are checked at first, and after
/// that one in `COPIES_CHECKED_ONE_IN`.
const FIRST_COPIES_CHECKED: u64 = 50;
const COPIES_CHECKED_ONE_IN: u64 = 16;
/// Outputs for testing the checker itself. No problem accepts all three.
const NONSENSE: [&str; 3] = ["nonsense\n", "-987654321\n", ""];
/// Words by which a checker that prints its verdict rejects an output. A score of 0 does so too.
const REFUSALS: [&str; 7] = ["wa", "wrong", "incorrect", "false", "no", "fail", "rejected"];

pub(super) struct Checker {
    runner: Arc<Runner>,
    arguments: Vec<String>,
    style: CheckerStyle,
    /// Whether testlib's style is only our default. Anything unusual may then mean another style.
    is_style_assumed: bool,
    prefers_lower_scores: bool,
    official: Arc<OfficialTests>,
    /// How many outputs so far were identical to the reference's.
    copies: AtomicU64,
    time_limit: Duration,
}

impl Checker {
    pub fn build(options: &GridOptions) -> Result<Option<Self>> {
        let Some(source) = &options.checker else { return Ok(None) };
        Ok(Some(Self::new(source.build("checker")?, source.arguments.clone(), options)))
    }

    fn new(runner: Arc<Runner>, arguments: Vec<String>, options: &GridOptions) -> Self {
        Self {
            runner,
            arguments,
            style: options.checker_style.unwrap_or(CheckerStyle::Testlib),
            is_style_assumed: options.checker_style.is_none(),
            prefers_lower_scores: options.prefers_lower_scores,
            official: options.official.clone(),
            copies: AtomicU64::new(0),
            time_limit: TIME_LIMIT,
        }
    }

    pub fn name(&self) -> &str {
        self.runner.name()
    }

    /// Tests the checker during set-up, since in the wrong style it would blame every program or
    /// pass them all. It must accept the `right` output, and treat some nonsense differently.
    pub fn try_out(&self, input: &str, right: &str) -> Result<()> {
        // A Kattis package leaves no doubt about the style, and its answer file may not be a valid
        // output.
        if self.style == CheckerStyle::Kattis && self.official.has(input) {
            return Ok(());
        }
        let (name, convention) = (self.name(), self.style.in_words());
        let verdict_on = |given| self.verdict(&self.run(input, right, given)?, &convention);
        let verdict_on_right = match verdict_on(right)? {
            Verdict::Failed(cause) => bail!(cause),
            Verdict::Rejected(message) => bail!(
                "the checker {name} rejects the reference's own output. {convention}\n{message}"
            ),
            verdict => verdict,
        };
        let mut accepted = Vec::new();
        for nonsense in NONSENSE {
            match verdict_on(nonsense)? {
                Verdict::Failed(_) => {}
                same if same == Verdict::Accepted || same == verdict_on_right => {
                    accepted.push(nonsense.trim_end());
                }
                _ => return Ok(()),
            }
        }
        // Each piece of nonsense was accepted, or crashed the checker. If the style is known, one
        // crash counts as a rejection. If it is only assumed, all of them must have crashed it.
        let most = if self.is_style_assumed { 0 } else { NONSENSE.len() - 1 };
        ensure!(
            accepted.len() <= most,
            "the checker {name} accepts nonsense, such as the output `{}`. {convention}",
            accepted[0]
        );
        Ok(())
    }

    /// Why the given output is wrong, if it is. The text is empty if the checker does not say.
    pub fn objection(
        &self,
        input: &str,
        right: &str,
        given: &str,
    ) -> Result<Option<String>, CannotTest> {
        if right == given && !self.official.has(input) {
            let copy = self.copies.fetch_add(1, Relaxed);
            let is_due = copy < FIRST_COPIES_CHECKED || copy.is_multiple_of(COPIES_CHECKED_ONE_IN);
            let doubt = if is_due { self.doubt(input, right)? } else { None };
            return doubt.map_or(Ok(None), |doubt| Err(no_verdict(&doubt, input)));
        }
        let score = match self.judge(input, right, given)? {
            Verdict::Accepted => return Ok(None),
            Verdict::Failed(cause) => return Err(CannotTest(cause)),
            Verdict::Rejected(message) if message.is_empty() => return Ok(Some(message)),
            Verdict::Rejected(message) => return Ok(Some(format!("The checker says: {message}"))),
            Verdict::Scored(score) => score,
        };
        // The output got a score, which must be as good as the score of a right output.
        let model = self.official.model_output(input)?;
        let best = match self.judge(input, right, model.as_deref().unwrap_or(right))? {
            Verdict::Scored(best) if !self.is_worse(score, best) => return Ok(None),
            Verdict::Scored(best) => best.to_string(),
            Verdict::Accepted => "full marks".into(),
            Verdict::Rejected(message) | Verdict::Failed(message) => {
                return Err(no_verdict(&rejection(right, &message), input));
            }
        };
        Ok(Some(format!(
            "The checker gives this output a score of {score}, and the reference's gets {best}."
        )))
    }

    /// Checks the reference's own output. If the checker does not accept it, no program can be
    /// judged on this input, and the message says why.
    pub fn doubt(&self, input: &str, right: &str) -> Result<Option<String>, CannotTest> {
        // A Kattis package's answer file is only for its checker to read, and may not be a valid
        // output.
        if self.official.has(input) {
            return Ok(None);
        }
        Ok(match self.judge(input, right, right)? {
            Verdict::Accepted | Verdict::Scored(_) => None,
            Verdict::Rejected(message) | Verdict::Failed(message) => {
                Some(rejection(right, &message))
            }
        })
    }

    /// Scores are printed with few digits, so a difference in the last ones does not count.
    fn is_worse(&self, score: f64, other: f64) -> bool {
        let loss = if self.prefers_lower_scores { score - other } else { other - score };
        loss > 1e-6 * other.abs().max(1.0)
    }

    /// Runs the checker on `given`, and watches for signs that the assumed style is wrong.
    fn judge(&self, input: &str, right: &str, given: &str) -> Result<Verdict, CannotTest> {
        let run = self.run(input, right, given)?;
        // Explain the styles only if this one was assumed, since otherwise it is hardly the cause.
        let advice = if self.is_style_assumed { self.style.in_words() } else { String::new() };
        let verdict = self.verdict(&run, &advice)?;
        // A checker that prints `WA` and exits with 0 gets through `try_out` if all nonsense
        // crashes it.
        let word = first_word(&run);
        let is_refusal = word.parse() == Ok(0.0)
            || REFUSALS.contains(&&*word.trim_end_matches([':', '.', ',', '!']).to_lowercase());
        if verdict == Verdict::Accepted && self.is_style_assumed && is_refusal {
            return Ok(Verdict::Failed(format!(
                "the checker {} exited with status 0, which accepts, but printed `{}`. {advice}",
                self.name(),
                printable(word, 40)
            )));
        }
        Ok(verdict)
    }

    /// Interprets a finished run. `advice` is added to the message if the run gave no verdict.
    fn verdict(&self, run: &ToolRun, advice: &str) -> Result<Verdict, CannotTest> {
        let (name, ending) = (self.name(), run.ending);
        let verdict = match ending {
            ToolEnding::Timeout(_) | ToolEnding::OverLimit(_) => {
                return Err(CannotTest(format!("the checker {name} {ending}")));
            }
            // These reject only in testlib's style, so they count only if that style was named.
            ToolEnding::Exited(4 | 8) if self.is_style_assumed => None,
            _ => self.style.verdict(run)?,
        };
        if let Some(verdict) = verdict {
            return Ok(verdict);
        }
        let cause = format!("the checker {name} gave no verdict: it {ending}. {advice}");
        Ok(Verdict::Failed(format!("{}\n{}", cause.trim_end(), message(run)?).trim_end().into()))
    }

    fn run(&self, input: &str, right: &str, given: &str) -> Result<ToolRun, CannotTest> {
        let (files, stdin) = self.style.call(input, right, given);
        let words = self.official.arguments_for(input).unwrap_or(&self.arguments);
        let arguments: Vec<_> =
            files.into_iter().chain(words.iter().map(|word| Argument::Word(word))).collect();
        let accepts = |run: &ToolRun| self.style.accepts(run);
        Ok(self.runner.run_tool_confirmed(&arguments, stdin, self.time_limit, accepts)?)
    }
}

fn rejection(right: &str, message: &str) -> String {
    let says = if message.is_empty() { String::new() } else { format!(" ({message})") };
    format!(
        "the checker rejects the reference's own output, {}{says}. One of the two is wrong or the \
         input is invalid",
        quoted(right)
    )
}

#[cfg(all(test, unix))]
pub(super) mod tests {
    use super::*;
    use crate::subjects::program::limits::Limits;

    pub fn checker(script: &str, style: Option<CheckerStyle>) -> Checker {
        let command = ["sh", "-c", script, "checker"].map(Into::into).into();
        let runner = Runner::of_command(command, Limits::DEFAULT).unwrap().into();
        let options = GridOptions { checker_style: style, ..GridOptions::default() };
        Checker {
            time_limit: Duration::from_secs(600),
            ..Checker::new(runner, Vec::new(), &options)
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
            assert_eq!(checker.judge("", "ab\n", "abc\n").unwrap(), Verdict::Accepted);
            assert_eq!(checker.judge("", "ab\n", "a\n").unwrap(), Verdict::Rejected("why".into()));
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
    fn a_checker_of_a_known_style_that_crashes_later_is_not_told_to_change_its_style() {
        let crashing = checker("echo impossible >&2; exit 70", Some(CheckerStyle::Kattis));
        let doubt = crashing.doubt("", "1\n").unwrap().unwrap();
        assert!(doubt.contains("impossible") && !doubt.contains("--checker-style"), "{doubt}");
    }

    #[test]
    fn a_checker_that_hangs_is_named_in_every_style() {
        let time_limit = Duration::from_millis(20);
        let hanging = Checker { time_limit, ..checker("exec sleep 60", Some(CheckerStyle::Oj)) };
        let error = hanging.judge("", "", "").unwrap_err().0;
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
        let verdict = |script: &str, style| checker(script, style).judge("", "1", "2").unwrap();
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
        assert_eq!(checker.judge("", "1", "2").unwrap(), Verdict::Rejected("strict".into()));
    }
}
