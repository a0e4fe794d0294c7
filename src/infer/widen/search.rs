//! Searches for the greatest or least number that the validator accepts. Each question runs the
//! validator, so few are asked: a statement's limits are mostly round numbers, and those are tried
//! first.

use crate::infer::Asked;

/// A validator is not asked about longer lists, since each question would take seconds.
pub(super) const MOST_AMOUNT: i64 = 200_000;

/// The sides and lengths that are tried on the way up.
#[rustfmt::skip]
pub(super) const ROUND_AMOUNTS: [i64; 17] = [
    3, 5, 10, 20, 30, 50, 100, 200, 300, 500, 1000, 2000, 5000, 10_000, 50_000, 100_000,
    MOST_AMOUNT,
];

/// Finds the greatest legal number, starting from `legal`, which is known to be one. It climbs the
/// rising `steps` until one is illegal, and then bisects. Gives `None` if no step is illegal.
pub(super) fn greatest(
    mut legal: i64,
    steps: impl IntoIterator<Item = i64>,
    mut is_legal: impl FnMut(i64) -> Asked<bool>,
) -> Asked<Option<i64>> {
    for mut illegal in steps {
        if illegal <= legal || is_legal(illegal)? {
            legal = legal.max(illegal);
            continue;
        }
        // The last legal number is the likeliest limit, so try one more than it first. Then bisect,
        // with the middle rounded down to a multiple of `unit`. After a round number is accepted, try
        // one more than it again.
        let mut next = legal + 1;
        while next < illegal {
            let is_accepted = is_legal(next)?;
            *if is_accepted { &mut legal } else { &mut illegal } = next;
            let unit = 10i64.pow((illegal.abs_diff(legal) / 2).max(1).ilog10());
            let is_round = is_accepted && legal % unit.max(10) == 0;
            let middle = legal.midpoint(illegal).div_euclid(unit) * unit;
            next = if is_round { legal + 1 } else { middle.max(legal + 1) };
        }
        return Ok(Some(legal));
    }
    Ok(None)
}

/// Finds the greatest legal number from `seen` up, or with a `sign` of -1 the least from `seen` down.
/// Gives `None` if there is no limit in that direction.
pub(super) fn limit(
    seen: i64,
    sign: i64,
    mut is_legal: impl FnMut(i64) -> Asked<bool>,
) -> Asked<Option<i64>> {
    let start = seen.saturating_mul(sign);
    let powers = (0..=18).map(|power| 10i64.pow(power));
    let steps = [start.saturating_add(1), -1, 0].into_iter().chain(powers).chain([i64::MAX]);
    Ok(greatest(start, steps, |number| is_legal(sign * number))?.map(|end| sign * end))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// It also asserts that the limit is found.
    fn questions_to_find(most: i64) -> usize {
        let mut questions = 0;
        let found = limit(3, 1, |number| {
            questions += 1;
            Ok(number <= most)
        });
        assert_eq!(found.unwrap(), Some(most));
        questions
    }

    #[test]
    fn a_limit_is_found_exactly_and_a_round_one_quickly() {
        for most in (3..1200).chain([998_244_352, i64::MAX - 1]) {
            questions_to_find(most);
        }
        assert!(questions_to_find(100) <= 5 && questions_to_find(2_000_000_000) <= 18);
        assert_eq!(limit(3, -1, |number| Ok(number >= -57)).unwrap(), Some(-57));
        assert_eq!(limit(3, 1, |_| Ok(true)).unwrap(), None);
    }
}
