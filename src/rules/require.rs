//! The rule `require K <= rows`: one more limit on a number. It has no `holds` or `repair`, because
//! it only adds a range to the field, which is kept like those of the field's `number` line.

use super::kind::{Kind, Target, Topic};
use super::samples::{Belief, Proposal, Samples, span};
use crate::format::description::names::PartPath;
use crate::format::description::words::{LineError, Parsed, integer};
use crate::input::bounds::{Bound, Limits};
use crate::input::tree::{Field, Role};
use crate::input::value::{COLUMNS, LAYERS, ROWS, Value};
use crate::wording::printable;

pub(super) const REQUIRE: Kind = Kind {
    keyword: "require",
    form: "a number's name, one of `<`, `<=`, `=`, `>=` and `>`, and a limit, with spaces between them, such as `K <= rows`",
    topic: Topic::Words,
    add,
    propose,
};

fn add(target: &mut Target, words: &[&str]) -> Parsed<()> {
    let &[name, sign, limit] = words else { return Err(LineError::WrongForm) };
    let tree = &mut *target.tree;
    let path = tree.find_field(if name == "layers" && tree.case.slot_of(name).is_none() {
        "#layers"
    } else {
        name
    })?;
    // A limit can only name an earlier number, so `rows <= columns` is read as `columns >= rows`.
    if let Ok(later) = tree.find_field(limit)
        && (later.lists.len(), later.slot) > (path.lists.len(), path.slot)
    {
        let flip = |sign| {
            if sign == '<' {
                '>'
            } else if sign == '>' {
                '<'
            } else {
                sign
            }
        };
        return add(target, &[limit, &sign.chars().map(flip).collect::<String>(), name]);
    }
    let field = tree.block(&path.lists).field(path.slot);
    if field.choices.is_some() || tree.block(&path.lists).named_point(path.slot).is_some() {
        return Err(LineError::Invalid(format!(
            "`{}` is a letter or a point, and takes no limits",
            printable(name, 40)
        )));
    }
    let constant =
        field.spelling.read(limit).or_else(|| field.spelling.read(&integer(limit)?.to_string()));
    let bound = constant
        .map_or_else(|| tree.bound(limit, &path), |constant| Ok(Bound::constant(constant)))?;
    let moved = |by| Bound { offset: bound.offset.saturating_add(by), ..bound };
    let (least, most) = match sign {
        "<" => (Bound::NO_LEAST, moved(-1)),
        "<=" => (Bound::NO_LEAST, bound),
        "=" | "==" => (bound, bound),
        ">=" => (bound, Bound::NO_MOST),
        ">" => (moved(1), Bound::NO_MOST),
        _ => return Err(LineError::WrongForm),
    };
    tree.field_mut(&path).ranges.push(Limits { least, most });
    Ok(())
}

/// Suggests two sorts of limit: each number's least and greatest value in the samples, and an order
/// between a field and one of the two before it, such as `require to >= from`.
fn propose(samples: &Samples) -> Vec<Proposal> {
    let tree = samples.tree;
    let mut proposals = Vec::new();
    for path in tree.paths() {
        let block = tree.block(&path.lists);
        let numbers = samples.numbers(&path);
        let Some(field @ Field { choices: None, .. }) = block.parts[path.slot].field() else {
            continue;
        };
        // A square's columns follow from its rows, and need no limits of their own.
        let is_implied = path == PartPath::in_case(COLUMNS)
            && !block.is_written(COLUMNS)
            && block.is_written(ROWS)
            && field.ranges.iter().any(|range| range.only_value().is_some());
        if numbers.is_empty() || is_implied {
            continue;
        }
        let name =
            if path == PartPath::in_case(LAYERS) { "layers" } else { &block.parts[path.slot].name };
        let mut propose = |belief, sign: &str, limit: &str, in_words: &str| {
            let meaning = match name.strip_prefix('#') {
                Some(list) => format!("a length of {in_words} {limit} for `{list}`"),
                None if field.role == Role::MainSide => format!("{in_words} {limit} {name}"),
                None => format!("`{name}` {in_words} {limit}"),
            };
            proposals.push(Proposal::new(
                belief,
                format!("require {name} {sign} {limit}"),
                meaning,
            ));
        };
        let (least, most) = span(numbers.iter().copied()).into_inner();
        let (allowed_least, allowed_most) = field.constant_limits();
        let is_point =
            block.points.iter().any(|point| [point.row, point.column].contains(&path.slot));
        let is_side = path.lists.is_empty() && path.slot < LAYERS;
        // Many problems forbid a side of 1, so suggest that if no sample has one.
        if is_side && allowed_least < 2 && least >= 2 {
            propose(Belief::Likely, ">=", "2", "at least");
        }
        let is_covered = is_side && least == 2;
        if least > allowed_least && !is_point && field.index().is_none() && !is_covered {
            propose(Belief::Incidental, ">=", &field.spelling.text(least), "at least");
        }
        if most < allowed_most && allowed_most < i64::MAX {
            propose(Belief::Incidental, "<=", &field.spelling.text(most), "at most");
        }
        for earlier in path.slot.saturating_sub(2)..path.slot {
            let is_alike = block.parts[earlier].field().is_some_and(|other| {
                other.choices.is_none()
                    && other.spelling == field.spelling
                    && [other.role, field.role] == [Role::Plain; 2]
            });
            let pairs = samples
                .records(&path.lists)
                .into_iter()
                .map(|values| (&values[earlier], &values[path.slot]));
            let is_both = |(first, second): &(&Value, &Value)| {
                **first != Value::Unset && **second != Value::Unset
            };
            // The least amount by which this field exceeds the earlier one in any sample.
            let gap = pairs
                .filter(is_both)
                .map(|(first, second)| second.number().saturating_sub(first.number()))
                .min();
            let is_one_point = block.points.iter().any(|point| {
                [point.row, point.column].contains(&earlier)
                    && [point.row, point.column].contains(&path.slot)
            });
            // Two points that are always in order are the corners of a rectangle.
            let is_corner = block.points.windows(2).any(|pair| {
                let sides = [(pair[0].row, pair[1].row), (pair[0].column, pair[1].column)];
                let is_ordered = |values: &&[Value]| {
                    sides.iter().all(|&(low, high)| values[low].number() <= values[high].number())
                };
                sides.contains(&(earlier, path.slot))
                    && samples.records(&path.lists).iter().all(is_ordered)
            });
            let has_same_kinds = block.parts[earlier].kinds == block.parts[path.slot].kinds;
            if !is_alike || !has_same_kinds || is_one_point {
                continue;
            }
            let Some(gap @ 0..) = gap else { continue };
            let other = &block.parts[earlier].name;
            if is_corner {
                propose(Belief::Evident, ">=", other, "at least");
            } else if gap == 0 {
                propose(Belief::Incidental, ">=", other, "at least");
            }
            if gap > 0 {
                propose(Belief::Incidental, ">", other, "above");
            }
        }
    }
    proposals
}
