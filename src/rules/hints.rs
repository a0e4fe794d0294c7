//! `wall #` and `weight . 5` are written like rules, but forbid nothing. They guide the generator:
//! `wall` names the value that mazes are built of, and `weight` makes a value more frequent.

use super::kind::{Kind, Target, Topic, no_proposals};
use crate::format::description::words::{LineError, Parsed, integer};
use crate::wording::with_commas;

pub(super) const WALL: Kind = Kind {
    keyword: "wall",
    form: "a value",
    topic: Topic::Whole,
    add: add_wall,
    propose: no_proposals,
};

pub(super) const WEIGHT: Kind = Kind {
    keyword: "weight",
    form: "a value and how many times likelier it is, such as `. 5`",
    topic: Topic::Words,
    add: add_weight,
    propose: no_proposals,
};

const MOST_WEIGHT: i64 = 1_000_000_000;

fn add_wall(target: &mut Target, words: &[&str]) -> Parsed<()> {
    let [value] = words else { return Err(LineError::WrongForm) };
    target.rules()?.wall = Some(target.level(value)?);
    Ok(())
}

/// A later weight for a value replaces an earlier one.
fn add_weight(target: &mut Target, words: &[&str]) -> Parsed<()> {
    let [values @ .., weight] = words else { return Err(LineError::WrongForm) };
    let (levels, weight) = (target.levels(values)?, integer(weight).ok_or(LineError::WrongForm)?);
    if !(1..=MOST_WEIGHT).contains(&weight) {
        return Err(LineError::Invalid(format!(
            "a weight is 1 to {}",
            with_commas(MOST_WEIGHT as u64)
        )));
    }
    let weights = &mut target.rules()?.weights;
    weights.retain(|(level, _)| !levels.contains(level));
    weights.extend(levels.into_iter().map(|level| (level, weight as usize)));
    Ok(())
}
