//! Compares two outputs as an online judge without a checker does, for `outputs.rs`.
//!
//! The words (whatever stands between spaces and line ends) and the spacing are compared
//! separately, so that a report can say which of them differs. `right` is the expected output, and
//! `given` the program's.

use anyhow::{Context, Result, bail};

use super::decimals::{Gap, Tolerance};
use crate::format::output::significant_lines;
use crate::wording::printable;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Comparison {
    /// The tolerance for all numbers. If it is `None`, one is inferred: see [`super::decimals`].
    pub tolerance: Option<Tolerance>,
    pub ignores_case: bool,
    pub spacing: Spacing,
    /// Whether the problem is known to have only one right answer.
    pub has_one_answer: bool,
}

/// Which differences in the spaces and line ends between words count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Spacing {
    /// All but spaces at the ends of lines, and blank lines at the end.
    #[default]
    Lines,
    /// As [`Self::Lines`], but a line end may also stand for a space. This is testcase.ac's rule.
    LineEndsAreSpaces,
    Ignored,
    Exact,
}

impl Comparison {
    /// What Kattis's default output validator does with these arguments.
    pub(super) fn of_kattis(arguments: &[String]) -> Result<Self> {
        let mut tolerance = Tolerance::NONE;
        let mut ignores_case = true;
        let mut spacing = Spacing::Ignored;
        let mut words = arguments.iter();
        while let Some(word) = words.next() {
            let mut number = || {
                let number = words.next().and_then(|number| number.parse().ok());
                number
                    .filter(|&number: &f64| number >= 0.0)
                    .context(format!("{word} needs a number"))
            };
            match word.as_str() {
                "case_sensitive" => ignores_case = false,
                "space_change_sensitive" => spacing = Spacing::Exact,
                "float_absolute_tolerance" => tolerance.absolute = number()?,
                "float_relative_tolerance" => tolerance.relative = number()?,
                "float_tolerance" => tolerance = Tolerance::of(number()?),
                _ => bail!("the default output validator has no flag `{}`", printable(word, 60)),
            }
        }
        Ok(Self { tolerance: Some(tolerance), ignores_case, spacing, has_one_answer: true })
    }

    /// The widest gap between corresponding words. A missing or extra word is a `Wide` gap.
    pub(super) fn widest_gap(&self, right: &str, given: &str) -> Gap {
        let mut widest = Gap::None;
        let mut given_words = words(given);
        for right in words(right) {
            widest =
                widest.max(given_words.next().map_or(Gap::Wide, |given| self.gap(right, given)));
            if widest == Gap::Wide {
                break;
            }
        }
        if given_words.next().is_some() { Gap::Wide } else { widest }
    }

    fn gap(&self, right: &str, given: &str) -> Gap {
        if right == given || (self.ignores_case && right.eq_ignore_ascii_case(given)) {
            return Gap::None;
        }
        match self.tolerance {
            Some(tolerance) if tolerance.allows(right, given) => Gap::None,
            Some(_) => Gap::Wide,
            None => Gap::between(right, given),
        }
    }

    pub(super) fn is_spaced_alike(&self, right: &str, given: &str) -> bool {
        let by_lines = || {
            significant_lines(right).count() == significant_lines(given).count()
                && (significant_lines(right).zip(significant_lines(given)))
                    .all(|(right, given)| spaces(right).eq(spaces(given)))
        };
        // A program on Windows prints CR before each LF, which is no change.
        let with_line_ends = |end: &str| {
            let [right, given] =
                [right, given].map(|text| text.replace("\r\n", "\n").replace('\n', end));
            match self.spacing {
                Spacing::Exact => spaces(&right).eq(spaces(&given)),
                _ => spaces(right.trim_ascii_end()).eq(spaces(given.trim_ascii_end())),
            }
        };
        match self.spacing {
            _ if right == given => true,
            Spacing::Ignored => true,
            Spacing::Lines => by_lines(),
            Spacing::LineEndsAreSpaces => by_lines() || with_line_ends(" "),
            Spacing::Exact => with_line_ends("\n"),
        }
    }

    /// Whether the first line that differs could belong to another right answer, such as a second
    /// shortest path: it has the right line's form, and is more than one number.
    pub(super) fn may_be_other_answer(&self, right: &str, given: &str) -> bool {
        let mut lines = significant_lines(right).zip(significant_lines(given));
        let differing = lines.find(|(right, given)| self.widest_gap(right, given) == Gap::Wide);
        let Some((right, given)) = differing else { return false };
        // `#1` and `Case #1:` only name the case.
        let is_label = |word: &&str| {
            *word == "Case"
                || (word.starts_with('#') && word.contains(|digit: char| digit.is_ascii_digit()))
        };
        let [right, given] =
            [right, given].map(|line| words(line).skip_while(is_label).collect::<Vec<_>>());
        let has_same_form = match (&right[..], &given[..]) {
            ([right], [given]) => right.len() == given.len() && right.parse::<f64>().is_err(),
            _ => right.len() == given.len(),
        };
        has_same_form && !self.has_one_answer
    }

    /// Says where the first wrong word is, if a harmless difference such as `0.5` for `0.50` comes
    /// before it. A report marks the first difference in the text, which would then mislead.
    pub(super) fn later_difference(&self, right: &str, given: &str) -> Option<String> {
        let mut pairs = words(right).zip(words(given));
        let (wanted, found) = pairs.find(|(right, given)| self.gap(right, given) > Gap::Tiny)?;
        let offset = |word: &str, text: &str| word.as_ptr().addr() - text.as_ptr().addr();
        let before = &given[..offset(found, given)];
        if significant_lines(before).eq(significant_lines(&right[..offset(wanted, right)])) {
            return None;
        }
        let line = before.matches('\n').count() + 1;
        let column = before.chars().rev().take_while(|&letter| letter != '\n').count() + 1;
        let [wanted, found] = [wanted, found].map(|word| printable(word, 40));
        Some(format!(
            "The first wrong value is in line {line}, column {column}: expected `{wanted}`, found \
             `{found}`."
        ))
    }

    /// The end of a sentence that starts with "compared".
    pub(super) fn in_words(&self) -> String {
        let spacing = match self.spacing {
            Spacing::Lines => "as text, apart from spaces at the ends of lines",
            Spacing::LineEndsAreSpaces => "as text, where a line end may stand for a space",
            Spacing::Ignored => "word by word",
            Spacing::Exact => "as text, with every space",
        };
        let case = if self.ignores_case { ", in any letter case" } else { "" };
        let numbers = match self.tolerance {
            None | Some(Tolerance::NONE) => String::new(),
            Some(Tolerance { absolute, relative }) => {
                format!(", and numbers within {:e}", absolute.max(relative))
            }
        };
        format!("{spacing}{case}{numbers}")
    }

    /// How many lines at the start match, apart from gaps of up to `allowed`.
    pub(super) fn lines_alike(&self, right: &str, given: &str, allowed: Gap) -> usize {
        let pairs = significant_lines(right).zip(significant_lines(given));
        pairs.take_while(|(right, given)| self.widest_gap(right, given) <= allowed).count()
    }
}

/// What C's `isspace` takes for a space. To a judge, a no-break or a wide space is part of a word.
fn is_space(character: char) -> bool {
    matches!(character, ' ' | '\t'..='\r')
}

fn words(output: &str) -> impl Iterator<Item = &str> {
    output.split(is_space).filter(|word| !word.is_empty())
}

/// The runs of whitespace in an output. The first is the one before the first word, and may be empty.
fn spaces(output: &str) -> impl Iterator<Item = &str> {
    let mut spaces = output.split(|character| !is_space(character));
    let first = spaces.next();
    first.into_iter().chain(spaces.filter(|space| !space.is_empty()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn within(absolute: f64, relative: f64) -> Comparison {
        Comparison { tolerance: Some(Tolerance { absolute, relative }), ..Comparison::default() }
    }

    #[test]
    fn options_decide_which_words_are_alike() {
        let plain = Comparison::default();
        let any_case = Comparison { ignores_case: true, ..plain };
        for (comparison, right, given, is_alike) in [
            (plain, "1 2\n", "1\r\n2", true),
            (plain, "1 2", "1", false),
            (plain, "1", "1 1", false),
            (plain, "a", "A", false),
            (plain, "1 2", "1\u{a0}2", false),
            (plain, "a\u{3000}", "a", false),
            (within(0.0, 0.0), "0.50", "0.5", false),
            (within(0.1, 0.1), "0.3", "0.4", true),
            (within(0.1, 0.1), "0.3", "0.41", false),
            (within(0.1, 0.1), "100", "1.09e2", true),
            (within(0.1, 0.0), "100", "109", false),
            (within(0.0, 0.1), "0.1", "0.15", false),
            (within(0.1, 0.1), "inf", "1", false),
            (within(0.1, 0.1), "1", "nan", false),
            (any_case, "YES", "yes", true),
            (any_case, "YES", "no", false),
            (within(1.0, 0.0), "0", "1.000000002", false),
            (within(0.0, 0.1), "0", "0.0", true),
        ] {
            let gap = comparison.widest_gap(right, given);
            assert_eq!(gap == Gap::None, is_alike, "{right} and {given}");
        }
    }

    #[test]
    fn each_rule_of_spacing_forgives_more_than_the_last() {
        let rules = [Spacing::Exact, Spacing::Lines, Spacing::LineEndsAreSpaces, Spacing::Ignored];
        for (given, first_to_forgive) in [
            (" 1 2\r\n3\r\n", 0),
            (" 1 2 \n3\n\n", 1),
            (" 1 2\n3", 1),
            (" 1 2 3 ", 2),
            ("1 2\n3\n", 3),
            (" 1  2\n3\n", 3),
            (" 1 2\n\n3\n", 3),
            ("\n 1 2\n3\n", 3),
        ] {
            for (index, spacing) in rules.into_iter().enumerate() {
                let comparison = Comparison { spacing, ..Comparison::default() };
                let is_alike = comparison.is_spaced_alike(" 1 2\n3\n", given);
                assert_eq!(is_alike, index >= first_to_forgive, "{given:?} under {spacing:?}");
            }
        }
    }

    #[test]
    fn only_a_line_of_the_right_form_may_be_another_answer() {
        for (right, given, may_be) in [
            ("YES\n2\nRD\n", "YES\n2\nDR\n", true),
            ("1 3\n", "2 2\n", true),
            ("YES\n2\nRD\n", "YES\n4\nRRLD\n", false),
            ("YES\n", "NO\n", false),
            ("#1 5\n", "#1 6\n", false),
            ("Case #1: 5\n", "Case #1: 6\n", false),
            ("1 3\n", "1\n", false),
        ] {
            assert_eq!(Comparison::default().may_be_other_answer(right, given), may_be, "{given}");
        }
    }

    #[test]
    fn a_difference_is_placed_only_if_a_harmless_one_comes_before_it() {
        let place = |right, given| Comparison::default().later_difference(right, given);
        assert_eq!(place("1 2\n3 4\n", "1 2\n3 5\n"), None);
        let said = place("0.50\n3 4\n", "0.5\n3 5\n").unwrap();
        assert!(said.ends_with("line 2, column 3: expected `4`, found `5`."), "{said}");
    }
}
