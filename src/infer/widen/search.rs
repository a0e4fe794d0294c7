//! Finds a limit with few questions.

use super::Asked;

/// The greatest legal number from `legal` up, unless even the last of the rising `steps` is legal.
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
        // The limit is most often the round number just reached.
        let mut next = legal + 1;
        while next < illegal {
            *if is_legal(next)? { &mut legal } else { &mut illegal } = next;
            next = legal.midpoint(illegal).max(legal + 1);
        }
        return Ok(Some(legal));
    }
    Ok(None)
}

/// The end of the legal numbers above `seen`, or with a `sign` of -1 below it. Gives nothing if there is none.
pub(super) fn limit(
    seen: i64,
    sign: i64,
    mut is_legal: impl FnMut(i64) -> Asked<bool>,
) -> Asked<Option<i64>> {
    let start = seen.saturating_mul(sign);
    let steps = [start.saturating_add(1), -1, 0]
        .into_iter()
        .chain((0..=18).map(|power| 10i64.pow(power)))
        .chain([i64::MAX]);
    Ok(greatest(start, steps, |number| is_legal(sign * number))?.map(|end| sign * end))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_limit_is_found_exactly_and_a_round_one_quickly() {
        for (limit, most_tries) in [(3, 2), (4, 5), (100, 4), (57, 10), (999, 15)] {
            let mut tries = 0;
            let is_legal = |number| {
                tries += 1;
                Ok(number <= limit)
            };
            assert_eq!(greatest(3, [1, 10, 100, 1000], is_legal).unwrap(), Some(limit));
            assert!(tries <= most_tries, "{tries} tries for {limit}");
        }
        assert_eq!(greatest(3, [10, 100], |_| Ok(true)).unwrap(), None);
    }
}
