//! The oracle for solutions that are functions, as at LeetCode. Their return values arrive as JSON,
//! and are compared as values and not as text, since one language writes `2` where another writes
//! `2.0`.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use serde_json::{Number, Value as Json};

use super::decimals::Tolerance;
use super::options::GridOptions;
use crate::engine::finding::{Excuse, ShownAnswer};
use crate::engine::oracle::{Oracle, RightAnswers, WrongCase};
use crate::engine::subject::CannotTest;

/// A judge cannot compare floating-point answers exactly. LeetCode allows them an error of 1e-5.
const FOR_FRACTIONS: Tolerance = Tolerance { absolute: 1e-5, relative: 1e-9 };
const ORDER_ADVICE: &str =
    "Only the order of the list differs. If the statement allows any order, add --any-order.";

pub(super) struct Returned {
    tolerance: Tolerance,
    ignores_case: bool,
    /// Set by `--any-order`, or when the reference gives a sample's answer in another order.
    allows_any_order: AtomicBool,
    /// False during set-up, when only the reference is judged, against the samples' answers.
    is_set_up: AtomicBool,
}

impl Returned {
    pub fn new(options: &GridOptions) -> Self {
        Self {
            tolerance: options.comparison.tolerance.unwrap_or(FOR_FRACTIONS),
            ignores_case: options.comparison.ignores_case,
            allows_any_order: options.allows_any_order.into(),
            is_set_up: false.into(),
        }
    }

    /// The end of a sentence that starts with "compared".
    pub fn in_words(&self) -> String {
        let order =
            if self.allows_any_order.load(Relaxed) { ", with a list in any order" } else { "" };
        format!("as returned values{order}")
    }

    fn are_equal(&self, right: &Json, given: &Json) -> bool {
        match (right, given) {
            (Json::Array(right), Json::Array(given)) => {
                right.len() == given.len()
                    && right.iter().zip(given).all(|(right, given)| self.are_equal(right, given))
            }
            (Json::Number(right), Json::Number(given)) => match whole(right).zip(whole(given)) {
                Some((right, given)) => right == given,
                None => {
                    right == given || self.tolerance.allows(&right.to_string(), &given.to_string())
                }
            },
            (Json::String(right), Json::String(given)) if self.ignores_case => {
                right.eq_ignore_ascii_case(given)
            }
            _ => right == given,
        }
    }

    /// Whether each item of one list equals an item of its own in the other.
    fn have_equal_items(&self, right: &[Json], given: &[Json]) -> bool {
        // Sorting alone cannot pair the items, since those within the tolerance may sort either way.
        // It does bring each near its partner, which keeps the search short.
        let [mut right, mut given] = [right, given].map(|items| {
            let mut items: Vec<_> = items.iter().collect();
            items.sort_by_cached_key(|item| SortKey::of(item));
            VecDeque::from(items)
        });
        while let (Some(&first_right), Some(&first_given)) = (right.front(), given.front()) {
            // The lesser of the two goes first. An item with no partner then ends the search at once,
            // and is not passed over again and again.
            let pair = if SortKey::of(first_right) <= SortKey::of(first_given) {
                given.iter().position(|item| self.are_equal(first_right, item)).map(|at| (0, at))
            } else {
                right.iter().position(|item| self.are_equal(item, first_given)).map(|at| (at, 0))
            };
            let Some((in_right, in_given)) = pair else { return false };
            right.remove(in_right);
            given.remove(in_given);
        }
        right.is_empty() && given.is_empty()
    }

    /// Whether two JSON texts hold equal values. With `any_order`, the order of the outermost lists
    /// does not count.
    fn are_alike(&self, right: &str, given: &str, any_order: bool) -> bool {
        // `NaN` and `Infinity` are not valid JSON, so they can only match as text.
        right.trim() == given.trim()
            || match (serde_json::from_str(right), serde_json::from_str(given)) {
                (Ok(Json::Array(right)), Ok(Json::Array(given))) if any_order => {
                    self.have_equal_items(&right, &given)
                }
                (Ok(right), Ok(given)) => self.are_equal(&right, &given),
                _ => false,
            }
    }
}

/// Orders values without regard to their spelling, so that `1` stands with `1.0`, and `a` with `A`.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum SortKey {
    Billionths(i128),
    Text(String),
    List(Vec<SortKey>),
}

impl SortKey {
    fn of(value: &Json) -> Self {
        match value {
            Json::Number(number) => {
                Self::Billionths((number.as_f64().unwrap_or(0.0) * 1e9) as i128)
            }
            Json::Array(items) => Self::List(items.iter().map(Self::of).collect()),
            other => Self::Text(other.to_string().to_ascii_lowercase()),
        }
    }
}

/// The number as an integer, if it is one, as `3` and `3.0` are. From about 9e15 (2^53) an `f64`
/// cannot hold every integer, so a float that large does not count as whole.
fn whole(number: &Number) -> Option<i128> {
    let float = number.as_f64().filter(|float| float.fract() == 0.0 && float.abs() < 9e15);
    number.as_i128().or(float.map(|float| float as i128))
}

impl<B> Oracle<B, String> for Returned {
    fn first_wrong(
        &self,
        _: &[B],
        right: &[String],
        given: &[String],
    ) -> Result<Option<WrongCase>, CannotTest> {
        let (right, given) = (&right[0], &given[0]);
        if self.are_alike(right, given, false) {
            return Ok(None);
        }
        let is_reordered = self.are_alike(right, given, true);
        // If the reference gives a sample's answer in another order, the judge must allow any order.
        self.allows_any_order.fetch_or(is_reordered && !self.is_set_up.load(Relaxed), Relaxed);
        let is_wrong = !(is_reordered && self.allows_any_order.load(Relaxed));
        Ok(is_wrong
            .then(|| WrongCase { index: 0, reason: is_reordered.then(|| ORDER_ADVICE.into()) }))
    }

    fn excuse(&self, right: &[String], given: &[String]) -> Option<Excuse> {
        self.are_alike(&right[0], &given[0], true).then_some(Excuse::OtherAnswer)
    }

    /// No examples are needed here. The call only marks the end of set-up.
    fn learn_from(&self, _: RightAnswers<String>) {
        self.is_set_up.store(true, Relaxed);
    }

    fn show(&self, answers: &[String], _: usize) -> ShownAnswer {
        ShownAnswer {
            in_words: answers[0].clone(),
            output: Some(answers[0].clone()),
            claimed_point: None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn passes(oracle: &Returned, right: &str, given: &str) -> bool {
        oracle.first_wrong(&[()], &[right.into()], &[given.into()]).unwrap().is_none()
    }

    fn set_up(oracle: &Returned) {
        Oracle::<(), String>::learn_from(oracle, Box::new(Vec::new));
    }

    #[test]
    fn numbers_are_compared_by_value_and_only_fractions_may_be_off() {
        let oracle = Returned::new(&GridOptions::default());
        set_up(&oracle);
        for (right, given, is_right) in [
            ("[2,[1e+21]]", "[2.0,[1.0E21]]", true),
            ("0.33333", "0.3333333", true),
            ("0.5", "0.501", false),
            ("1000000", "1000000.5", false),
            ("9007199254740993", "9007199254740992", false),
            ("[1,2]", "[1,2,3]", false),
            ("[1,2]", "[2,1]", false),
            ("1", "\"1\"", false),
            ("0", "null", false),
            ("1.5", "NaN", false),
        ] {
            assert_eq!(passes(&oracle, right, given), is_right, "{right} and {given}");
        }
    }

    #[test]
    fn a_reference_that_reorders_a_samples_answer_lets_others_reorder_the_outer_list() {
        let oracle = Returned::new(&GridOptions::default());
        assert!(passes(&oracle, "[1,2]", "[2,1]"));
        set_up(&oracle);
        assert!(passes(&oracle, "[[0,1],[2,3]]", "[[2,3],[0,1]]"));
        assert!(!passes(&oracle, "[[0,1],[2,3]]", "[[1,0],[2,3]]"));
    }

    #[test]
    fn in_any_order_the_items_are_still_compared_by_value() {
        let mut options = GridOptions { allows_any_order: true, ..GridOptions::default() };
        options.comparison.ignores_case = true;
        let oracle = Returned::new(&options);
        for (right, given, is_right) in [
            ("[[1.0],[1.5]]", "[[1.5],[1]]", true),
            (r#"["a","B"]"#, r#"["b","A"]"#, true),
            ("[[0.5,7],[0.500001,5]]", "[[0.5,5],[0.500001,7]]", true),
            ("[9.999999,20]", "[20,10.000001]", true),
            ("[1,1,2]", "[1,2,2]", false),
            ("[1,2]", "[2,1,1]", false),
            ("[1,2]", "[3,2,1]", false),
        ] {
            assert_eq!(passes(&oracle, right, given), is_right, "{right} and {given}");
        }
    }
}
