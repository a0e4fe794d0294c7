//! Guesses a description from the arguments of a function, as at LeetCode. It takes the place of
//! `structure/`, since JSON already shows how each argument is nested. What is left to guess is which
//! argument is the main grid, which numbers give its size, and which lists are records:
//!
//! ```text
//! m = 2, n = 3, board = ["ABA","ABB"]    becomes    arguments rows / columns / ["grid"]
//! ```

use serde_json::Value as Json;

use super::guess::{Guesses, of_description};
use super::sample::Sample;
use crate::format::arguments::examples::{Example, examples};
use crate::format::description::words::is_name;
use crate::input::check::MOST_FIELDS;
use crate::wording::printable;

/// A table with one of these in its name is a grid, even where it could be a list of records.
const GRID_NAMES: [&str; 6] = ["grid", "board", "map", "mat", "land", "maze"];
/// Usual names for a number that gives a side. `rows` and `columns` are reserved words in a
/// description, so parameters of those names have gained a `_`.
const SIZE_NAMES: [&str; 9] = ["n", "m", "h", "w", "rows_", "columns_", "cols", "height", "width"];
/// The placeholder for a list's length when no parameter gives it. `limits.rs` sets the real limits.
const ANY_LENGTH: &str = "0..9";

/// One parameter, with its value in each sample.
struct Parameter<'a> {
    name: String,
    values: Vec<&'a Json>,
}

/// Each sample has one argument on each line. `names` are those of the parameters, as far as they
/// are known.
pub(crate) fn guess(samples: &[Sample], names: &[String]) -> Result<Guesses, String> {
    let read = |sample: &Sample| examples(&sample.text()).ok()?.pop();
    let calls: Option<Vec<Example>> = samples.iter().map(read).collect();
    let calls = calls.ok_or(
        "an input cannot be read as the arguments of a function. It needs one JSON value on each \
         line, such as `[[1,2],[3,4]]`",
    )?;
    let count = calls[0].arguments.len();
    if let Some(other) = calls.iter().position(|call| call.arguments.len() != count) {
        let name = &samples[other].name;
        return Err(format!("{name}: the samples before it have another number of arguments"));
    }
    let parameter = |index: usize| Parameter {
        name: match names.get(index) {
            Some(name) if is_name(name) && name != "layers" => name.clone(),
            Some(name) if is_name(&format!("{name}_")) => format!("{name}_"),
            _ => format!("argument{}", index + 1),
        },
        values: calls.iter().map(|call| &call.arguments[index].value).collect(),
    };
    let parameters: Vec<_> = (0..count).map(parameter).collect();
    let guess = of_description(&description(&parameters)?, samples).ok_or_else(|| {
        format!(
            "{}: its arguments are not understood. A list may hold numbers, strings or lists, \
             and only one kind of them. `null` is not supported",
            samples[0].name
        )
    })?;
    Ok(Guesses { ranked: vec![guess], cut_short: None })
}

/// Writes the description, with placeholders such as `0 1` and `0..9` for the values and the limits.
fn description(parameters: &[Parameter]) -> Result<String, String> {
    let main = (0..parameters.len()).find(|&index| is_main_grid(parameters, index));
    let mut arguments: Vec<_> = parameters.iter().map(|_| None).collect();
    let mut lines = Vec::new();
    if let Some(main) = main {
        let grid = &parameters[main];
        let (notation, style) = grid.notation("grid");
        arguments[main] = Some(notation);
        lines.extend([format!("cells {style} 0 1"), "size 0..9".into()]);
        lines.extend((grid.sides().len() == 3).then(|| "layers 1..9".into()));
        match sides_of(parameters, main) {
            [Some(side), None] | [None, Some(side)] if grid.is_square() => {
                arguments[side] = Some("side".into());
            }
            [rows, columns] => {
                rows.into_iter().for_each(|index| arguments[index] = Some("rows".into()));
                columns.into_iter().for_each(|index| arguments[index] = Some("columns".into()));
                // Squares cannot show which of the two numbers is the rows.
                lines.extend((rows.is_some() && grid.is_square()).then(|| "square".into()));
            }
        }
    } else if has_only_the_size(parameters) {
        arguments[..2].clone_from_slice(&[Some("rows".into()), Some("columns".into())]);
        lines.push("size 0..9".into());
    }
    for (index, parameter) in parameters.iter().enumerate() {
        if arguments[index].is_some() {
            continue;
        }
        let lengths = parameter.lengths();
        // An earlier plain number that equals this list's length in every sample gives that length.
        let is_plain_number =
            |&number: &usize| arguments[number].as_ref() == Some(&parameters[number].name);
        let counter =
            (0..index).filter(is_plain_number).find(|&number| parameters[number].equals(&lengths));
        let length = counter.map_or(ANY_LENGTH, |number| &parameters[number].name);
        let (argument, declarations) =
            parameter.declared(main.map(|main| &parameters[main]), length)?;
        arguments[index] = Some(argument);
        lines.extend(declarations);
    }
    let arguments: Vec<_> = arguments.into_iter().flatten().collect();
    Ok(format!("arguments {}\n{}", arguments.join(" / "), lines.join("\n")))
}

/// Whether the first two numbers are the size of a grid that is not passed, and points follow.
fn has_only_the_size(parameters: &[Parameter]) -> bool {
    let [rows, columns, rest @ ..] = parameters else { return false };
    let counts_a_list = |number: &Parameter| rest.iter().any(|list| number.equals(&list.lengths()));
    [rows, columns].iter().all(|side| side.is_named_as_size() && side.values[0].is_u64())
        && rest.iter().any(|list| list.fields().is_some())
        && !(counts_a_list(columns) && rows.values.len() > 1)
}

/// Whether this parameter can be the main grid. A table is taken for a list of points or edges
/// instead if it follows a number, or is a list of over two pairs, unless its name or a stated size
/// says otherwise.
fn is_main_grid(parameters: &[Parameter], index: usize) -> bool {
    let table = &parameters[index];
    let follows_number = parameters[..index].iter().any(|earlier| earlier.values[0].is_i64());
    let is_sized = || match sides_of(parameters, index) {
        [Some(_), Some(_)] => true,
        [rows, _] => rows.is_some() && table.is_square(),
    };
    let is_named_so = GRID_NAMES.iter().any(|name| table.name.to_lowercase().contains(name));
    let are_pairs = table.fields() == Some(2) && table.lengths().iter().any(|&length| length > 2);
    let may_be_records = table.fields().is_some() && (follows_number || are_pairs);
    table.sides().len() >= 2 && (is_named_so || !may_be_records || is_sized())
}

/// The indices of the parameters that give the rows and the columns of the parameter at index `grid`.
fn sides_of(parameters: &[Parameter], grid: usize) -> [Option<usize>; 2] {
    let sides = parameters[grid].sides();
    // After the grid, a number such as a budget often equals a side by chance.
    let may_be_size = |&index: &usize| index < grid || parameters[index].is_named_as_size();
    let equal_to = |side: usize| {
        let side = &sides[sides.len() - 2 + side];
        (0..parameters.len())
            .filter(may_be_size)
            .filter(move |&index| parameters[index].equals(side))
    };
    let rows = equal_to(0).next();
    [rows, equal_to(1).find(|&index| Some(index) != rows)]
}

impl Parameter<'_> {
    /// The values at a depth: the arguments themselves at 0, the items of their lists at 1, and so on.
    fn items(&self, depth: usize) -> Vec<&Json> {
        (0..depth).fold(self.values.clone(), |lists, _| {
            lists.into_iter().filter_map(Json::as_array).flatten().collect()
        })
    }

    /// How deeply its lists are nested: 0 for `5`, and 2 for `[[1,2]]`.
    fn brackets(&self) -> usize {
        (0..).take_while(|&depth| self.items(depth).iter().any(|item| item.is_array())).count()
    }

    /// The innermost values, if they are strings.
    fn strings(&self) -> Vec<&str> {
        self.items(self.brackets()).into_iter().filter_map(Json::as_str).collect()
    }

    /// Its length at each depth, indexed by depth and then by sample. One sample `["ab","cd","ef"]`
    /// gives `[[3], [2]]`. It stops at a depth where the lengths within a sample differ. A string
    /// counts as a list of letters, unless it is a one-letter cell, as in `[["a","b"]]`.
    fn sides(&self) -> Vec<Vec<usize>> {
        let brackets = self.brackets();
        let strings = self.strings();
        let is_packed = match brackets {
            0 | 1 => !strings.is_empty(),
            _ => strings.iter().any(|string| string.chars().count() > 1),
        };
        let side = |depth: usize| {
            let in_sample = |value| {
                let sample = Parameter { name: String::new(), values: vec![value] };
                common_length(sample.items(depth).into_iter().map(length))
            };
            self.values.iter().copied().map(in_sample).collect()
        };
        (0..brackets + usize::from(is_packed)).map_while(side).collect()
    }

    /// Its length in each sample, if it is a list or a string.
    fn lengths(&self) -> Vec<usize> {
        self.sides().into_iter().next().unwrap_or_default()
    }

    fn is_named_as_size(&self) -> bool {
        SIZE_NAMES.contains(&&*self.name.to_lowercase())
    }

    fn is_square(&self) -> bool {
        matches!(&self.sides()[..], [.., rows, columns] if rows == columns)
    }

    /// Whether it is these numbers, one in each sample.
    fn equals(&self, numbers: &[usize]) -> bool {
        self.values
            .iter()
            .map(|value| value.as_u64())
            .eq(numbers.iter().map(|&number| Some(number as u64)))
    }

    /// How many fields its items have, if they could be records: `[1,2]` or `"E 2"`.
    fn fields(&self) -> Option<usize> {
        let count = |item: &Json| match item {
            Json::String(text) if !text.split(' ').any(str::is_empty) => text.split(' ').count(),
            Json::Array(fields) if self.brackets() == 2 => fields.len(),
            _ => 0,
        };
        common_length(self.items(1).into_iter().map(count))
            .filter(|count| (2..=MOST_FIELDS).contains(count))
    }

    /// Wraps `names` in this parameter's brackets and quotes, as in `["grid"]`. Also gives the style
    /// of its values, `packed` or `spaced`.
    fn notation(&self, names: &str) -> (String, &'static str) {
        let style = if self.sides().len() > self.brackets() { "packed" } else { "spaced" };
        (self.wrapped(names, self.brackets()), style)
    }

    fn wrapped(&self, names: &str, brackets: usize) -> String {
        let quote = if self.strings().is_empty() { "" } else { "\"" };
        format!("{}{quote}{names}{quote}{}", "[".repeat(brackets), "]".repeat(brackets))
    }

    /// Gives this parameter's entry on the `arguments` line, and the lines that declare its parts.
    /// `main` is the main grid, and `length` is what to write as the length if this is a list.
    fn declared(&self, main: Option<&Self>, length: &str) -> Result<(String, Vec<String>), String> {
        let Self { name, .. } = self;
        let (brackets, sides, strings) = (self.brackets(), self.sides(), self.strings());
        let numbered = |count: usize, joint: &str| {
            (1..=count).map(|number| format!("{name}{number}")).collect::<Vec<_>>().join(joint)
        };
        let (notation, style) = self.notation(name);
        let is_size_of_main = main.is_some_and(|main| main.sides() == sides);
        let is_pair = sides.len() == 1 && sides[0].iter().all(|&length| length == 2);
        // Words such as "left" are a few choices, and other strings are free text.
        let are_choices = strings.iter().all(|string| string.chars().count() == 1)
            || (1..strings.len()).any(|index| strings[..index].contains(&strings[index]));
        // One square table may be records by chance, but hardly one in each of several samples.
        let may_be_second_grid =
            brackets == 2 && self.is_square() && self.values.len() > 1 && length == ANY_LENGTH;
        let records = |record: String| format!("records {name} {length} {record}");
        Ok(match (brackets, self.fields()) {
            _ if self.items(brackets).is_empty() => {
                let name = printable(name, 40);
                return Err(format!(
                    "`{name}` is empty in every sample, so add a sample in which it is not"
                ));
            }
            // A number.
            (0, _) if strings.is_empty() => (notation, Vec::new()),
            // Two numbers beside a grid, such as a point.
            (1, _) if strings.is_empty() && is_pair && main.is_some() => {
                (self.wrapped(&numbered(2, ","), 1), Vec::new())
            }
            // A string, and then a flat list of numbers or of choices.
            (0, _) => (notation, vec![format!("word {name} {length} packed a")]),
            (1, None) if strings.is_empty() || (are_choices && !is_size_of_main) => {
                (notation, vec![format!("word {name} {length} spaced 0 1")])
            }
            // A second grid of the main grid's size. Strings such as "E 2" are left for the next arm,
            // as records, even if they happen to have that size.
            (2, _) | (1, None) if is_size_of_main && sides.len() == 2 => {
                (notation, vec![format!("grid {name} {style} 0 1")])
            }
            (_, Some(count)) if !may_be_second_grid => {
                let joint = if brackets == 1 { " " } else { "," };
                (
                    format!("[{name}]"),
                    vec![records(self.wrapped(&numbered(count, joint), brackets - 1))],
                )
            }
            (2, _) if sides.len() == 2 => {
                (notation, vec![format!("grid {name} 0..9 by 0..9 {style} 0 1")])
            }
            _ => {
                // What is left is a list of strings or of uneven lists. Each item is a record of one
                // word.
                let is_triangle = self
                    .values
                    .iter()
                    .filter_map(|value| value.as_array())
                    .all(|rows| rows.iter().map(self::length).eq(1..=rows.len()));
                let row_length = if is_triangle { "position" } else { "0..9" };
                let style = if brackets == 1 { "packed" } else { "spaced" };
                let row = format!("{name}_item");
                let word = format!("word {row} {row_length} {style} 0 1");
                (format!("[{name}]"), vec![records(self.wrapped(&row, brackets - 1)), word])
            }
        })
    }
}

fn length(item: &Json) -> usize {
    match item {
        Json::Array(items) => items.len(),
        Json::String(text) => text.chars().count(),
        _ => 0,
    }
}

/// Gives the length if all are equal, and `None` if they differ. With no lengths at all, it is 0.
fn common_length(mut lengths: impl Iterator<Item = usize>) -> Option<usize> {
    let first = lengths.next().unwrap_or(0);
    lengths.all(|length| length == first).then_some(first)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The lines of the guess that lay the arguments out.
    fn layout(text: &str) -> Result<String, String> {
        lines(text, &["arguments", "records", "grid", "word", "square", "layers"])
    }

    fn lines(text: &str, keywords: &[&str]) -> Result<String, String> {
        let examples = examples(text).unwrap();
        let names: Vec<_> =
            examples[0].arguments.iter().flat_map(|argument| argument.name.clone()).collect();
        let sample =
            |example: &Example| Sample::exact("sample", example.text().as_bytes()).unwrap();
        let guess =
            guess(&examples.iter().map(sample).collect::<Vec<_>>(), &names)?.ranked.remove(0);
        for (index, example) in examples.iter().enumerate() {
            assert_eq!(guess.text_of(index), example.text());
        }
        let description = guess.draft.description.to_string();
        let is_layout = |line: &&str| keywords.iter().any(|start| line.starts_with(start));
        Ok(description.lines().filter(is_layout).collect::<Vec<_>>().join("; "))
    }

    #[test]
    fn each_kind_of_argument_gets_its_notation() {
        for (text, expected) in [
            ("land = [[1,7,3],[2,2,8]], k = 2", "arguments [[grid]] / k"),
            (r#"grid = [["1","0"],["0","0"]]"#, r#"arguments [["grid"]]"#),
            (r#"m = 2, n = 3, board = ["AB ","A\\\""]"#, r#"arguments rows / columns / ["grid"]"#),
            (r#"w = 3, h = 2, board = ["ABA","ABB"]"#, r#"arguments columns / rows / ["grid"]"#),
            ("m = 2, n = 2, p = [[1,0],[0,0]]", "arguments rows / columns / [[grid]]; square"),
            ("n = 2, links = [[1,0],[0,1]]", "arguments side / [[grid]]"),
            (
                "grid = [[true,false]], at = [0,1], all = true",
                "arguments [[grid]] / [at1,at2] / all",
            ),
            (r#"rooms = [["PO","OO"],["XO","OP"]]"#, r#"arguments [["grid"]]; layers 1..2"#),
            ("a = [[1,0,0]], b = [[0,0,1]]", "arguments [[grid]] / [[b]]; grid b spaced 0 1"),
            (
                r#"park = ["SO","OO"], routes = ["E 2","S 1","E 1"] park = ["S"], routes = ["E 1","S 1","E 1"]"#,
                r#"arguments ["grid"] / [routes]; records routes 1..3 "routes1 routes2""#,
            ),
            (
                "rows = 4, columns = 5, holes = [[2,2]]",
                "arguments rows / columns / [holes]; records holes 1..1 [holes1,holes2]",
            ),
            (
                "stops = [[3,2],[6,4],[4,7]], rows = 9",
                "arguments [stops] / rows_; records stops 1..3 [stops1,stops2]",
            ),
            (
                r#"park = ["SOO","OOO"], routes = ["E 2","S 1"]"#,
                r#"arguments ["grid"] / [routes]; records routes 1..2 "routes1 routes2""#,
            ),
            (
                r#"grid = [["a","b"]], word = "aba""#,
                r#"arguments [["grid"]] / "word"; word word 1..3 packed a b"#,
            ),
            (
                r#"keys = ["up","up","left"], sizes = [1,90,3]"#,
                r#"arguments ["keys"] / [sizes]; word keys 1..3 words up left; word sizes 1..3 spaced 1..90"#,
            ),
            (
                r#"grid = [["a","b"]], words = ["ab","b"]"#,
                r#"arguments [["grid"]] / [words]; records words 1..2 "words_item"; word words_item 1..2 packed b a"#,
            ),
            (
                "t = [[7],[3,80]]",
                "arguments [t]; records t 1..2 [t_item]; word t_item position spaced 1..80",
            ),
        ] {
            assert_eq!(layout(text).as_deref(), Ok(expected), "{text}");
        }
    }

    #[test]
    fn the_fields_of_records_get_their_meaning() {
        for (text, expected) in [
            ("m = 4, n = 6, walls = [[0,0],[2,5]]", "point walls1 walls2 from 0"),
            (
                "board = [[5,5,5],[5,5,5],[5,5,5]], hits = [[2,0,0,1,2,9],[1,1,1,2,1,7]]",
                "point hits2 hits3 from 0; point hits4 hits5 from 0",
            ),
        ] {
            assert_eq!(lines(text, &["point"]).as_deref(), Ok(expected), "{text}");
        }
        let limits = lines("n = 4, spans = [[0,2],[2,3]]", &["number spans"]);
        assert_eq!(limits.unwrap(), "number spans1 0..n-1; number spans2 1..n-1");
    }

    #[test]
    fn arguments_that_no_tree_holds_are_refused_with_the_cause() {
        for (text, cause) in [
            ("grid = [[1]], holes = []", "`holes` is empty in every sample"),
            (r#"mixed = [1,"a"]"#, "only one kind"),
            ("tree = [1,null]", "only one kind"),
            ("a = 1, b = 2\na = 1", "another number of arguments"),
        ] {
            assert!(layout(text).unwrap_err().contains(cause), "{text}");
        }
    }
}
