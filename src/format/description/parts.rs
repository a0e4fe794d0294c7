//! The first step of building a tree: it turns the `input` line, and the fields of each `records`
//! line, into blocks. The parts get their names, slots and layout here. `build.rs` then gives them
//! their values and limits.
//!
//! A *declaration* is a `grid`, `word` or `records` line. A *dimension* is a field for a side or a
//! length, such as `stamp.rows` or `#moves`. A list may have several *kinds* of record, each with
//! its own layout, as in `records queries Q "1" at value | "2" from to`.

use super::notation::split_notation;
use super::statement::{DescriptionError, Statement};
use super::words::{
    LineError, Parsed, ends, integer, is, is_name, letter_values, spaced_values, word_values,
};
use crate::canvas::rules::{MOST_CELLS, Rules};
use crate::canvas::spelling::Spelling;
use crate::canvas::values::Values;
use crate::input::bounds::{Bound, Quantity};
use crate::input::tree::{Block, Field, Framing, GridPart, Item, List, Node, Part, Style};
use crate::input::value::{COLUMNS, GRID, LAYERS, ROWS};
use crate::wording::printable;

/// The most kinds of record in one list, since `Part::kinds` is a `u64` with a bit for each.
const MOST_KINDS: usize = 64;

/// The words of a layout, indexed by the kind of record, then by line, then by place on the line.
type Kinds<'a> = Vec<Vec<Vec<&'a str>>>;

pub(super) struct Declarations<'a> {
    statements: &'a [Statement],
    /// The declarations that no layout has named yet.
    unplaced: Vec<&'a Statement>,
}

impl<'a> Declarations<'a> {
    /// Builds the block of a case from its `input` or `arguments` line.
    pub fn case(
        statements: &'a [Statement],
        input: &'a Statement,
    ) -> Result<Block, DescriptionError> {
        let mut all = Self { statements, unplaced: Vec::new() };
        for statement in statements.iter().filter(|statement| statement.is_declaration()) {
            statement.read(|words| match words.first() {
                Some(name) if all.declared(name).is_some() => {
                    Err(LineError::Invalid(format!("`{name}` is named twice")))
                }
                Some(name) if is_name(name) && words.len() > 2 => Ok(()),
                _ => Err(LineError::WrongForm),
            })?;
            all.unplaced.push(statement);
        }
        let mut case = Block::default();
        // Every case starts with the slots `ROWS`, `COLUMNS` and `LAYERS`, and then `GRID` if it has
        // cells.
        for name in ["rows", "columns", "#layers"] {
            case.parts.push(hidden(name, Node::Field(Field::number(Vec::new()))));
        }
        if all.has("cells") {
            case.parts.push(hidden("grid", grid()));
        }
        let case = all.fill(case, input, 0)?;
        let main = (all.has("cells") && !case.is_written(GRID)).then_some("grid");
        match main.or(all.unplaced.first().map(|statement| &*statement.words[0])) {
            Some(name) => Err(input.error(format!(
                "expected `{name}` once, but this line does not name it. Add it, with `/` before it"
            ))),
            None => Ok(case),
        }
    }

    fn has(&self, keyword: &str) -> bool {
        self.statements.iter().any(|statement| statement.keyword == keyword)
    }

    fn declared(&self, name: &str) -> Option<&'a Statement> {
        self.unplaced.iter().copied().find(|statement| statement.words[0] == name)
    }

    /// Adds the parts that `line` names to the block, and lays them out. The names start at word
    /// `first` of the line. Fields get the first slots, then lists, then grids.
    fn fill(
        &mut self,
        mut block: Block,
        line: &'a Statement,
        first: usize,
    ) -> Result<Block, DescriptionError> {
        let is_case = line.keyword != "records";
        let mut kinds = line.read(|words| split(&words[first..], is_case))?;
        if self.has("arguments") {
            let [lines] = &mut kinds[..] else {
                return Err(line.error("the records of a function's argument cannot use `|`"));
            };
            for words in lines {
                let (names, notation) = line.read(|_| split_notation(words))?;
                *words = names;
                block.notations.push(notation);
            }
        }
        let names = || kinds.iter().flatten().flatten().copied();
        let mut declared: Vec<&Statement> = Vec::new();
        for statement in names().filter_map(|name| self.declared(name)) {
            if declared.iter().all(|earlier| earlier.words[0] != statement.words[0]) {
                declared.push(statement);
            }
        }
        // Each declaration is placed once. If a record uses the same name again, that is a plain
        // field.
        self.unplaced.retain(|statement| !names().any(|name| name == statement.words[0]));
        if kinds.len() > 1 {
            block.parts.push(Part::new(
                "kind",
                Node::Field(Field::one_of(line.read(|_| kinds_of(&kinds))?)),
            ));
        }

        // Limits may only name earlier fields. So a dimension whose limits are not constants goes
        // into `late`, and gets its slot after the other fields.
        let dimensions: Vec<_> =
            declared.iter().flat_map(|statement| dimensions_of(statement)).collect();
        let mut late = Vec::new();
        for name in names() {
            let dimension = dimensions.iter().find(|(known, _)| known == name);
            if block.slot_of(name).is_some()
                || declared.iter().any(|statement| statement.words[0] == name)
            {
                continue;
            } else if dimension
                .is_some_and(|(_, range)| ends(range).iter().all(|end| integer(end).is_some()))
            {
                block.parts.push(hidden(name, Node::Field(Field::number(Vec::new()))));
            } else if dimension.is_some() {
                late.push(name);
            } else if is_name(name) && !(is_case && is(name, "layers") && self.has("layers")) {
                // A point with one name is two fields of that name: its row and its column.
                let count = if is_case && self.is_named_point(name) { 2 } else { 1 };
                block
                    .parts
                    .extend(vec![Part::new(name, Node::Field(Field::number(Vec::new()))); count]);
            }
        }
        for (name, range) in &dimensions {
            // A dimension that the input does not state needs a field only if it has a range.
            let is_needed = late.contains(&name.as_str()) || ends(range)[0] != *range;
            if is_needed && block.slot_of(name).is_none() {
                block.parts.push(hidden(name, Node::Field(Field::number(Vec::new()))));
            }
        }
        declared.sort_by_key(|statement| statement.keyword == "grid");
        for statement in declared {
            block.parts.push(Part::new(&statement.words[0], self.node(statement)?));
        }
        line.read(|_| self.lay_out(&mut block, &kinds, is_case))?;
        Ok(block)
    }

    /// Whether `name` is a whole point, as in `point start from 1`. In `point r c from 1`, which
    /// names the coordinates separately, the third word after the keyword is `from`.
    fn is_named_point(&self, name: &str) -> bool {
        self.statements.iter().any(|statement| {
            statement.keyword == "point"
                && statement.words.get(2).is_some_and(|word| !is(word, "from"))
                && statement.words[0] == name
        })
    }

    /// The grid or the list for a declaration, with placeholders for its size and its values.
    fn node(&mut self, statement: &'a Statement) -> Result<Node, DescriptionError> {
        let list = |record, word| {
            Node::List(List {
                length: Bound::constant(0),
                record,
                word,
                framing: Framing::default(),
            })
        };
        Ok(match statement.keyword {
            "grid" => grid(),
            "word" => {
                let letter = Part::new(&statement.words[0], Node::Field(Field::number(Vec::new())));
                let layouts = vec![vec![vec![Item::Part(0)]]];
                list(
                    Block { parts: vec![letter], layouts, ..Block::default() },
                    Some(Style::Spaced),
                )
            }
            _ => list(self.fill(Block::default(), statement, 2)?, None),
        })
    }

    /// Builds the block's layout for each kind of record, and notes which kinds have each part.
    fn lay_out(&self, block: &mut Block, kinds: &Kinds, is_case: bool) -> Parsed<()> {
        if kinds.len() > 1 {
            block.parts[1..].iter_mut().for_each(|part| part.kinds = 0);
        }
        for (kind, lines) in kinds.iter().enumerate() {
            let mut layout: Vec<Vec<Item>> = Vec::new();
            for words in lines {
                let mut line = Vec::new();
                for &word in words.iter().filter(|&&word| word != "\"\"") {
                    let is_kind = kinds.len() > 1 && layout.is_empty() && line.is_empty();
                    for item in if is_kind {
                        vec![Item::Part(0)]
                    } else {
                        self.items(block, word, is_case)?
                    } {
                        if let Item::Part(slot) = item {
                            let part = &mut block.parts[slot];
                            if layout.iter().flatten().chain(&line).any(|earlier| *earlier == item)
                            {
                                let fault = if part.is_hidden {
                                    "must come once"
                                } else {
                                    "is named twice"
                                };
                                return Err(LineError::Invalid(format!("`{word}` {fault}")));
                            } else if part.is_multiline() && words.len() > 1 {
                                return Err(LineError::Invalid(format!(
                                    "`{word}` needs lines of its own, with `/` before it"
                                )));
                            }
                            part.kinds |= 1 << kind;
                        }
                        line.push(item);
                    }
                }
                layout.push(line);
            }
            block.layouts.push(layout);
        }
        // A dimension that is not written belongs to every kind.
        block
            .parts
            .iter_mut()
            .filter(|part| part.kinds == 0)
            .for_each(|part| part.kinds = u64::MAX);
        Ok(())
    }

    /// The items that one word of a layout stands for. There are two for a point with one name.
    fn items(&self, block: &Block, word: &str, is_case: bool) -> Parsed<Vec<Item>> {
        let built_in = [
            ("rows", Item::Part(ROWS)),
            ("side", Item::Part(ROWS)),
            ("columns", Item::Part(COLUMNS)),
            ("case", Item::CaseNumber),
            ("listed", Item::ListedCount),
        ];
        let layers = self.has("layers").then_some(("layers", Item::Part(LAYERS)));
        let main = self.has("cells").then_some(("grid", Item::Part(GRID)));
        let mut built_in = built_in.into_iter().chain(layers).chain(main);
        if let Some((_, item)) = built_in.find(|(name, _)| is_case && is(word, name)) {
            return Ok(vec![item]);
        } else if let Some(text) = literal(word) {
            return Ok(vec![Item::Literal(text.into())]);
        }
        let slots = (0..block.width()).filter(|&slot| block.parts[slot].name == word);
        let items: Vec<_> = slots.map(Item::Part).collect();
        match items[..] {
            [] if word.starts_with('#') => Err(LineError::Invalid(format!(
                "`#` means \"the length of\", but no `word` or `records` line has the name `{}`",
                printable(&word[1..], 40)
            ))),
            [] if is_case && is(word, "grid") => {
                Err(LineError::Invalid("a line that starts with `cells` is missing".into()))
            }
            [] => Err(LineError::WrongForm),
            _ => Ok(items),
        }
    }
}

/// The name and the limits of each dimension that a grid or a list may have of its own.
pub(super) fn dimensions_of(statement: &Statement) -> Vec<(String, &str)> {
    match (statement.keyword, &statement.words[..]) {
        ("grid", [name, rows, by, columns, ..]) if is(by, "by") => {
            vec![(format!("{name}.rows"), rows), (format!("{name}.columns"), columns)]
        }
        ("word" | "records", [name, length, ..]) => vec![(format!("#{name}"), length)],
        _ => Vec::new(),
    }
}

/// Splits a layout into kinds of record at `|`, and into lines at `/`. A case has only one kind.
fn split<'a>(words: &[&'a str], is_case: bool) -> Parsed<Kinds<'a>> {
    let mut kinds: Kinds = Vec::new();
    for words in words.split(|&word| word == "|") {
        let mut lines = vec![Vec::new()];
        for &word in words {
            let pieces: Vec<_> =
                if literal(word).is_some() { vec![word] } else { word.split('/').collect() };
            for (index, piece) in pieces.into_iter().enumerate() {
                if index > 0 {
                    lines.push(Vec::new());
                }
                if !piece.is_empty()
                    && let Some(line) = lines.last_mut()
                {
                    line.push(piece);
                }
            }
        }
        if lines.iter().any(Vec::is_empty) || lines.iter().flatten().all(|&word| word == "\"\"") {
            return Err(LineError::WrongForm);
        }
        kinds.push(lines);
    }
    if is_case && kinds.len() > 1 {
        Err(LineError::WrongForm)
    } else if kinds.len() > MOST_KINDS {
        Err(LineError::Invalid(format!("a list may have at most {MOST_KINDS} kinds of record")))
    } else {
        Ok(kinds)
    }
}

/// The first word of each kind of record, which tells it from the others.
fn kinds_of(kinds: &Kinds) -> Parsed<Values> {
    let firsts: Option<Vec<_>> =
        kinds.iter().map(|lines| literal(lines[0][0]).filter(|word| !word.is_empty())).collect();
    let firsts = firsts.ok_or(String::from(
        "each kind of record starts with a word in quotes, as in `\"1\" r c | \"2\" r`",
    ))?;
    let is_plain_number =
        |word: &&str| word.parse::<i64>().is_ok_and(|number| number.to_string() == **word);
    Ok(if firsts.iter().all(is_plain_number) {
        spaced_values(&firsts)?
    } else if firsts.iter().all(|word| Spelling::Letter.read(word).is_some()) {
        letter_values(&firsts).or_else(|_| word_values(&firsts))?
    } else {
        word_values(&firsts)?
    })
}

/// The text inside the quotes of a word such as `"END"`, which the input has literally.
fn literal(word: &str) -> Option<&str> {
    word.strip_prefix('"')?.strip_suffix('"')
}

fn hidden(name: &str, node: Node) -> Part {
    Part { is_hidden: true, ..Part::new(name, node) }
}

/// A grid of the main grid's size. Its values and its style are placeholders.
fn grid() -> Node {
    Node::Grid(Box::new(GridPart {
        rows: Quantity::ROWS.plus(0),
        columns: Quantity::COLUMNS.plus(0),
        layers: None,
        rules: Rules::new(Values::integers(0..=1), 1..=MOST_CELLS, false),
        greatest: None,
        style: Style::Spaced,
        has_blank_lines_between_layers: false,
    }))
}
