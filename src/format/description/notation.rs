//! Parses and checks the brackets and quotes of an `arguments` line, such as
//! `arguments [["grid"]] / k / [r,c]`. They are each argument's *notation*: its form as JSON.

use super::words::{LineError, Parsed};
use crate::canvas::spelling::Spelling;
use crate::canvas::values::Values;
use crate::input::tree::{Block, Framing, Item, Node, Notation, Part, Tree};

/// Splits one argument or record into its names and its notation. `[r,c]` gives `r` and `c`, with one
/// bracket and no quotes.
pub(super) fn split_notation<'a>(words: &[&'a str]) -> Parsed<(Vec<&'a str>, Notation)> {
    let text = words.join(" ");
    let brackets = text.len() - text.trim_start_matches('[').len();
    let inner =
        text[brackets..].strip_suffix(&"]".repeat(brackets)).ok_or(LineError::WrongForm)?.trim();
    let is_quoted = inner.contains('"');
    let names = words.iter().flat_map(|word| word.split(['[', ']', '"', ',']));
    let names: Vec<_> = names.filter(|name| !name.is_empty()).collect();
    // There is one pair of quotes around all the names, or one pair around each.
    let are_all_quoted = inner.starts_with('"')
        && inner.ends_with('"')
        && [2, 2 * names.len()].contains(&inner.matches('"').count());
    if inner.contains(['[', ']']) || (is_quoted && !are_all_quoted) {
        return Err(LineError::Invalid(
            r#"put brackets only around a whole argument or record, and quote all of its fields or none, as in `[r,c]`, `["r","c"]` or `"r c"`"#.into(),
        ));
    }
    if names.is_empty() {
        Err(LineError::WrongForm)
    } else {
        Ok((names, Notation { brackets, is_quoted }))
    }
}

/// Checks that every case can be written as JSON in the tree's notations, and be read back.
pub(super) fn check_notations(tree: &Tree) -> Result<(), String> {
    // The JSON reader needs the feature `infer`. The message names `cli`, which turns that on.
    if !cfg!(feature = "infer") {
        return Err("`arguments` needs the feature `cli`".into());
    } else if tree.cases.is_counted
        || *tree.cases.count.end() > 1
        || tree.cases.framing != Framing::default()
    {
        return Err("a function is called on one case, so `arguments` goes with `cases one`".into());
    }
    check_block(&tree.case)
}

/// In a case, each line of the layout is one argument. A record has a single line. JSON has no way to
/// tell kinds of record apart, so there is only one layout.
fn check_block(block: &Block) -> Result<(), String> {
    for (line, &notation) in block.layouts[0].iter().zip(&block.notations) {
        let part = |item: &Item| match item {
            &Item::Part(slot) => Ok(&block.parts[slot]),
            _ => Err("`case` and `listed` cannot be arguments"),
        };
        let parts = line.iter().map(part).collect::<Result<Vec<_>, _>>()?;
        parts.iter().try_for_each(|part| check_part(part, &parts, notation))?;
    }
    Ok(())
}

/// Checks that a part has the brackets and quotes that its type needs. `argument` has all the parts
/// that share the notation, as `r` and `c` do in `[r,c]`.
fn check_part(part: &Part, argument: &[&Part], notation: Notation) -> Result<(), String> {
    let Notation { brackets, is_quoted } = notation;
    let (name, is_alone) = (&part.name, argument.len() == 1);
    // A value needs no brackets, a list one pair, a grid two, and a stack of grids three.
    let (brackets_needed, spelling, values) = match &part.node {
        Node::Field(field) => {
            (usize::from(!is_alone || brackets > 0), &field.spelling, field.choices.as_ref())
        }
        _ if !is_alone => return Err(format!("`{name}` must be an argument of its own")),
        Node::Grid(grid) => {
            let values = &grid.rules.values;
            (if grid.layers.is_some() { 3 } else { 2 }, &values.spelling, Some(values))
        }
        Node::List(list) if list.word.is_some() => {
            (1, &list.letter().spelling, list.letter().choices.as_ref())
        }
        // Records have a notation of their own, which is checked like the arguments'.
        Node::List(list) if brackets == 1 && !is_quoted && list.record.notations.len() == 1 => {
            return check_block(&list.record);
        }
        Node::List(_) => {
            return Err(format!(
                "records are written `[{name}]`, and each is one value, such as `[r,c]`"
            ));
        }
    };
    // A string may stand for the innermost list. It has spaces between the fields of a record, as in
    // `"E 2"`, and none between cells or letters, as in `"UDLR"`.
    let is_one_string = is_quoted && brackets + 1 == brackets_needed;
    let are_characters = |values| each_is(values, |text| text.chars().count() == 1);
    if brackets != brackets_needed && !is_one_string {
        let [open, close] = ["[", "]"].map(|bracket| bracket.repeat(brackets_needed));
        let names: Vec<_> = argument.iter().map(|part| part.name.as_str()).collect();
        Err(format!("expected `{open}{}{close}`, with or without quotes", names.join(",")))
    } else if is_one_string && is_alone && !values.is_some_and(are_characters) {
        Err(format!("`{name}` is written in strings, so its values must be single characters"))
    } else if !is_quoted && matches!(spelling, Spelling::Number { digits: 2.., .. }) {
        Err(format!(
            "`{name}` is written without quotes, so its numbers cannot start with an extra 0. Write `0..99`, not `00..99`"
        ))
    } else if !is_quoted && !values.is_none_or(needs_no_quotes) {
        Err(format!(
            "`{name}` is written without quotes, so its values must be numbers, `true` or `false`"
        ))
    } else {
        Ok(())
    }
}

fn needs_no_quotes(values: &Values) -> bool {
    // JSON has no `01` and no `+1`.
    let is_json = |text: &str| {
        text.parse::<bool>().is_ok()
            || text.parse::<i64>().is_ok_and(|number| number.to_string() == text)
    };
    values.spelling.is_number() || each_is(values, is_json)
}

/// Whether every value passes. Of a range of letters or numbers, only the ends are tested.
fn each_is(values: &Values, test: fn(&str) -> bool) -> bool {
    if let Spelling::Words(words) = &values.spelling {
        return words.iter().all(|word| test(word));
    }
    let mut ends = values.ranges().iter().flat_map(|range| [*range.start(), *range.end()]);
    ends.all(|end| test(&values.spelling.text(end)))
}
