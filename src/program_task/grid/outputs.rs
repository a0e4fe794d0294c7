//! The oracle for the problem `grid`: decides whether a program's output matches the reference's.
//!
//! If there is a checker, it alone decides. Otherwise the texts are compared by `comparison.rs`,
//! and `allowance.rs` may forgive small differences in decimal numbers.

use std::sync::Arc;

use anyhow::Result;

use super::allowance::Allowance;
use super::checker::Checker;
use super::comparison::Comparison;
use super::decimals::Gap;
use super::official::OfficialTests;
use super::options::GridOptions;
use crate::engine::finding::{Excuse, ShownAnswer};
use crate::engine::monitor::Monitor;
use crate::engine::oracle::{Oracle, RightAnswers, WrongCase};
use crate::engine::problem::Board;
use crate::engine::source::given;
use crate::engine::subject::{CannotTest, Purpose, Request, Subject};
use crate::format::input::InputFormat;
use crate::format::output::significant_lines;

const LACKS_CHECKER: &str = "an output differs from the expected one, but the problem has several \
    right answers and its folder has no checker (give --checker or --tolerance)";

/// Each answer is the whole output for an input.
pub(super) struct Outputs<B> {
    pub format: Arc<dyn InputFormat<B>>,
    comparison: Comparison,
    checker: Option<Checker>,
    /// Whether the problem needs a checker and has none, so that a differing output proves nothing.
    lacks_checker: bool,
    official: Arc<OfficialTests>,
    allowance: Allowance,
}

impl<B: Board> Outputs<B> {
    pub fn new(
        options: &GridOptions,
        format: Arc<dyn InputFormat<B>>,
        monitor: &dyn Monitor,
    ) -> Result<Self> {
        if options.checker.is_some() {
            monitor.begin("building the checker");
        }
        Ok(Self {
            format,
            comparison: options.comparison,
            checker: Checker::build(options)?,
            lacks_checker: options.lacks_checker,
            official: options.official.clone(),
            allowance: Allowance::default(),
        })
    }

    /// The end of a sentence that starts with "compared".
    pub fn in_words(&self) -> String {
        match &self.checker {
            Some(checker) => format!("by the checker {}", checker.name()),
            None => self.comparison.in_words(),
        }
    }

    /// Fails unless the checker, if there is one, can tell a right output from nonsense. The right
    /// output for `cases` comes from `known`.
    pub fn try_checker(&self, cases: &[B], known: &dyn Subject<B, String>) -> Result<()> {
        let Some(checker) = &self.checker else { return Ok(()) };
        let input = given([cases.to_vec()], "probe").remove(0);
        match known.run(&input, Request::to(Purpose::Confirm))?.comparable_answers() {
            Some([right]) => checker.try_out(&self.format.write(cases), right),
            _ => Ok(()),
        }
    }

    /// A test of a Kattis package may have its own flags for comparing, such as a tolerance.
    fn comparison_for(&self, cases: &[B]) -> Comparison {
        if !self.official.has_own_arguments() {
            return self.comparison;
        }
        let arguments = self.official.arguments_for(&self.format.write(cases));
        arguments.and_then(|words| Comparison::of_kattis(words).ok()).unwrap_or(self.comparison)
    }

    fn allows(&self, gap: Gap, right: &str, given: &str) -> bool {
        self.allowance.allows(gap, [right, given], self.lacks_checker)
    }
}

/// Names the flag that would accept an output which is wrong only in this way.
fn advice(excuse: Excuse) -> &'static str {
    match excuse {
        Excuse::Spacing => {
            "Only the spaces or line ends differ. If your judge ignores them, add --ignore-spacing."
        }
        Excuse::Rounding => {
            "The numbers are close, but their text differs. If the statement allows an error, add \
             it, as in --tolerance 1e-6."
        }
        Excuse::OtherAnswer => {
            "If the statement allows several right answers, this may be one. Then give a program \
             that judges them, with --checker."
        }
    }
}

impl<B: Board> Oracle<B, String> for Outputs<B> {
    fn first_wrong(
        &self,
        cases: &[B],
        right_outputs: &[String],
        given_outputs: &[String],
    ) -> Result<Option<WrongCase>, CannotTest> {
        let (right, given) = (&*right_outputs[0], &*given_outputs[0]);
        let comparison = self.comparison_for(cases);
        let reason = if let Some(checker) = &self.checker {
            let Some(objection) = checker.objection(&self.format.write(cases), right, given)?
            else {
                return Ok(None);
            };
            (!objection.is_empty()).then_some(objection)
        } else if self.allows(comparison.widest_gap(right, given), right, given)
            && comparison.is_spaced_alike(right, given)
        {
            return Ok(None);
        } else {
            let advice =
                self.excuse(right_outputs, given_outputs).map(|excuse| advice(excuse).into());
            let place = comparison.later_difference(right, given);
            place.into_iter().chain(advice).reduce(|place, advice| format!("{place}\n{advice}"))
        };
        // If the output has one line for each case, the first wrong line shows which case is wrong.
        let mut index = 0;
        if significant_lines(right).count() == cases.len() {
            let allowed = self.allowance.forgiven();
            index = comparison.lines_alike(right, given, allowed).min(cases.len() - 1);
        }
        Ok(Some(WrongCase { index, reason }))
    }

    fn excuse(&self, right: &[String], given: &[String]) -> Option<Excuse> {
        if self.checker.is_some() {
            return None;
        }
        let (right, given) = (&*right[0], &*given[0]);
        match self.comparison.widest_gap(right, given) {
            Gap::Wide => {
                self.comparison.may_be_other_answer(right, given).then_some(Excuse::OtherAnswer)
            }
            gap if !self.allows(gap, right, given) => Some(Excuse::Rounding),
            _ => (!self.comparison.is_spaced_alike(right, given)).then_some(Excuse::Spacing),
        }
    }

    fn learn_from(&self, examples: RightAnswers<String>) {
        self.allowance.learn_from(examples);
    }

    fn leniency(&self) -> Option<&'static str> {
        match self.allowance.forgiven() {
            Gap::None => None,
            Gap::Spelling => Some("decimal numbers by their value"),
            _ => Some("decimal numbers within 1e-6"),
        }
    }

    fn doubt(&self, cases: &[B], right: &[String]) -> Result<Option<String>, CannotTest> {
        match &self.checker {
            Some(checker) => checker.doubt(&self.format.write(cases), &right[0]),
            None => Ok(self.lacks_checker.then(|| LACKS_CHECKER.into())),
        }
    }

    fn show(&self, outputs: &[String], _: usize) -> ShownAnswer {
        ShownAnswer {
            in_words: outputs[0].clone(),
            output: Some(outputs[0].clone()),
            claimed_point: None,
        }
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::super::checker::tests::checker;
    use super::super::checker_style::CheckerStyle;
    use super::*;
    use crate::engine::monitor::Silent;
    use crate::format::error::ReadError;
    use crate::format::input::Receiver;
    use crate::format::lines::Lines;

    struct Numbers;

    impl InputFormat<usize> for Numbers {
        fn read(&self, _: &mut Lines, _: Receiver<usize>) -> Result<(), ReadError> {
            unreachable!("outputs are judged without reading an input")
        }

        fn write(&self, cases: &[usize]) -> String {
            format!("{cases:?}\n")
        }
    }

    fn during_set_up(checker: Option<Checker>) -> Outputs<usize> {
        let plain = Outputs::new(&GridOptions::default(), Arc::new(Numbers), &Silent).unwrap();
        Outputs { checker, ..plain }
    }

    fn outputs(checker: Option<Checker>, examples: &'static [&str]) -> Outputs<usize> {
        let outputs = during_set_up(checker);
        outputs.learn_from(Box::new(|| examples.iter().map(|&output| output.into()).collect()));
        outputs
    }

    fn judged(
        outputs: &Outputs<usize>,
        cases: usize,
        right: &str,
        given: &str,
    ) -> Result<Option<WrongCase>, CannotTest> {
        outputs.first_wrong(&vec![1; cases], &[right.into()], &[given.into()])
    }

    #[test]
    fn a_checker_alone_decides() {
        for given in ["7", "0.5", " 0.50", "0.50\n"] {
            for (script, passes) in [("exit 0", true), ("exit 1", false)] {
                let outputs = outputs(Some(checker(script, None)), &[]);
                assert_eq!(
                    judged(&outputs, 1, "0.50", given).unwrap().is_none(),
                    passes,
                    "{given}"
                );
            }
        }
    }

    #[test]
    fn a_checker_is_quoted_and_one_without_a_verdict_blames_no_one() {
        let by = |script, given| judged(&outputs(Some(checker(script, None)), &[]), 1, "1", given);
        let reason = |script| by(script, "2").unwrap().unwrap().reason;
        assert_eq!(reason("exit 1"), None);
        assert_eq!(reason("echo odd; exit 1").unwrap(), "The checker says: odd");
        assert!(by("exit 70", "2").is_err());
        assert!(by("exit 1", "1").unwrap_err().0.contains("the reference's own output"));
    }

    #[test]
    fn a_score_below_the_references_is_wrong() {
        use CheckerStyle::{Cms, Kattis, Testlib};
        // In each, an output is its own score.
        for (style, script) in [
            (Testlib, r#"echo "points $(cat "$2") fine" >&2; exit 7"#),
            (Testlib, r#"echo "partially correct ($(cat "$2")) so" >&2; exit "$(cat "$2")""#),
            (Kattis, r#"cat >"$3"score.txt; exit 42"#),
            (Cms, r#"echo "0.$(cat "$3")""#),
        ] {
            let outputs = outputs(Some(checker(script, Some(style))), &[]);
            for (given, passes) in [("0", false), ("4", false), ("5\n", true), ("6", true)] {
                let wrong = judged(&outputs, 1, "5", given).unwrap();
                assert_eq!(wrong.is_none(), passes, "{given} by {script}");
            }
        }
    }

    #[test]
    fn the_references_other_outputs_decide_whether_numbers_may_differ() {
        let passes =
            |examples, given| judged(&outputs(None, examples), 1, "0.5", given).unwrap().is_none();
        for (examples, by_value, within) in [
            (&["1.5"][..], false, false),
            (&["1.5", "0.25"], true, false),
            (&["0.3333333333333333"], true, true),
        ] {
            assert_eq!(passes(examples, "0.50"), by_value, "{examples:?}");
            assert_eq!(passes(examples, "0.5000001"), within, "{examples:?}");
        }
    }

    #[test]
    fn a_reference_that_spells_a_samples_answer_its_own_way_shows_that_others_may() {
        let outputs = during_set_up(None);
        assert!(judged(&outputs, 1, "161728.35", "161728.40").unwrap().is_some());
        assert!(judged(&outputs, 1, "0.5", "0.50").unwrap().is_none());
        outputs.learn_from(Box::new(Vec::new));
        assert!(judged(&outputs, 1, "1.50", "1.5").unwrap().is_none());
        assert_eq!(outputs.leniency(), Some("decimal numbers by their value"));
    }

    #[test]
    fn the_wrong_case_is_known_if_each_case_has_one_line() {
        for (cases, given, index) in [
            (3, "9\n2\n3\n", 0),
            (3, "1\n2\n9\n", 2),
            (3, "1\n", 1),
            (3, "1\n2\n3\n4\n", 2),
            (2, "1\n9\n3\n", 0),
        ] {
            let wrong = judged(&outputs(None, &[]), cases, "1\n2\n3\n", given).unwrap().unwrap();
            assert_eq!(wrong.index, index, "{given}");
        }
    }
}
