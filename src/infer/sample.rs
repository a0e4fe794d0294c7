//! Cleans up a sample input and splits it into lines and tokens, as the first step of a guess. Users
//! paste samples from web pages, so titles such as `Sample Input 1`, code fences, `//` comments and
//! answers such as `#1 17` are removed.

use super::headings::{Heading, headings};
use crate::canvas::rules::MOST_CELLS;
use crate::format::line::Line;
use crate::format::lines::Lines;
use crate::wording::{printable, with_commas};

const MOST_LINES: usize = 5000;

#[derive(Clone, Debug)]
pub(crate) struct Sample {
    pub name: String,
    pub(super) lines: Vec<SampleLine>,
    pub(super) ends_with_blank_line: bool,
    /// The first line of the answers that were skipped, if there were any.
    pub first_answer_line: Option<usize>,
}

/// A line that is not blank. Its `number` is its place in the user's file, from 1.
#[derive(Clone, Debug)]
pub(super) struct SampleLine {
    pub number: usize,
    pub text: String,
    pub tokens: Vec<String>,
    pub follows_blank_line: bool,
}

/// What commas, semicolons and double quotes are taken for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Punctuation {
    /// They stand between values, as a spreadsheet writes them.
    Separators,
    Cells,
}

impl Punctuation {
    pub fn tokens(self, line: &str) -> impl Iterator<Item = &str> {
        let is_separator = match self {
            Self::Separators => Line::is_filler,
            Self::Cells => Line::is_space,
        };
        line.split(is_separator).filter(|token| !token.is_empty())
    }
}

/// One way to split the samples into tokens. `1,0,1` may be three numbers or a row of five cells, so
/// the search for a layout tries each reading.
pub(crate) struct Reading {
    pub samples: Vec<Sample>,
    pub punctuation: Punctuation,
    /// The penalty that a layout starts with under this reading. No two readings have the same, so
    /// `guess.rs` also uses it to tell them apart.
    pub price: usize,
}

impl Reading {
    /// Every reading worth trying. Commas may be separators or cells, and blank lines may belong to
    /// the format or come from pasting.
    pub fn all_of(samples: &[Sample]) -> Vec<Self> {
        let lines = || samples.iter().flat_map(|sample| &sample.lines);
        let reading = |punctuation, price| {
            let split = samples.iter().map(|sample| sample.clone().with_punctuation(punctuation));
            Self { samples: split.collect(), punctuation, price }
        };
        let mut readings = vec![reading(Punctuation::Separators, 0)];
        if lines().any(|line| line.text.contains([',', ';', '"'])) {
            readings.push(reading(Punctuation::Cells, 1));
        }
        readings.retain(|reading| reading.samples.iter().all(|sample| !sample.lines.is_empty()));
        if lines().any(|line| line.follows_blank_line) {
            let without_blank_lines = |reading: &Self| Self {
                samples: reading.samples.iter().cloned().map(Sample::without_blank_lines).collect(),
                price: reading.price + 2,
                ..*reading
            };
            readings.extend(readings.iter().map(without_blank_lines).collect::<Vec<_>>());
        }
        readings
    }
}

impl Sample {
    /// Reads a sample that was pasted from a statement, and drops what is not input. An error is a
    /// message that starts with `name`.
    pub fn pasted(name: &str, bytes: &[u8]) -> Result<Self, String> {
        let mut sample = Self::exact(name, bytes)?;
        let mut lines = Vec::new();
        let mut follows_heading = false;
        let texts: Vec<_> = sample.lines.iter().map(|line| line.text.as_str()).collect();
        let headings = headings(&texts).map_err(|index| {
            let SampleLine { number, text, .. } = &sample.lines[index];
            format!(
                "{name}: line {number}, `{}`, may be a title or data. If it is data, add the title \
                 `Input` as the first line. If it is a title, delete it, and any output below it",
                printable(text.trim(), 40)
            )
        })?;
        for (mut line, heading) in std::mem::take(&mut sample.lines).into_iter().zip(headings) {
            match heading {
                Some(Heading::Output) => {
                    sample.ends_with_blank_line = false;
                    break;
                }
                Some(Heading::Other) => follows_heading = true,
                None => {
                    // At the start of a line, `//` may be two cells.
                    let data = line.text.trim_start();
                    if let Some(comment) = data.find(" //").or(data.find("\t//")) {
                        line.text.truncate(line.text.len() - data.len() + comment);
                    }
                    line.follows_blank_line &= !std::mem::take(&mut follows_heading);
                    lines.push(line);
                }
            }
        }
        sample.lines = lines;
        sample.ends_with_blank_line &= !follows_heading;
        // Some editors and web pages put a blank line after every line.
        if sample.lines.len() > 2 && sample.lines[1..].iter().all(|line| line.follows_blank_line) {
            sample = sample.without_blank_lines();
        }
        sample = sample.with_punctuation(Punctuation::Cells);
        // Last lines that are labelled `#1`, `#2` and so on are answers, as SWEA prints them.
        let answers = sample.lines.iter().rev().take_while(|line| answer_number(line).is_some());
        let numbers: Vec<_> = answers.filter_map(answer_number).collect();
        if numbers.len() < sample.lines.len()
            && numbers.iter().copied().eq((1..=numbers.len()).rev())
        {
            sample = sample.without_answers(numbers.len());
        }
        if sample.lines.is_empty() { Err(format!("{name}: it is empty")) } else { Ok(sample) }
    }

    /// A sample of which every line is data.
    pub fn exact(name: &str, bytes: &[u8]) -> Result<Self, String> {
        let mut source = Lines::new(bytes);
        let mut lines = Vec::<SampleLine>::new();
        let has_text = |line: &Line| !line.text().chars().all(Line::is_space);
        while let Some(line) =
            source.next_such_that(has_text).map_err(|error| format!("{name}: {error}"))?
        {
            if lines.len() == MOST_LINES {
                return Err(format!("{name}: expected a sample of at most {MOST_LINES} lines"));
            }
            let follows_blank_line = lines.last().is_some_and(|last| last.number + 1 < line.number);
            lines.push(SampleLine {
                number: line.number,
                text: line.text().into(),
                tokens: Vec::new(),
                follows_blank_line,
            });
        }
        let letters = lines.iter().flat_map(|line| line.text.chars());
        if letters.filter(|letter| !letter.is_whitespace()).count() > MOST_CELLS {
            let most = with_commas(MOST_CELLS as u64);
            return Err(format!("{name}: expected a sample of at most {most} cells"));
        }
        let last = lines.last().ok_or_else(|| format!("{name}: it is empty"))?;
        let ends_with_blank_line = source.line_number() > last.number;
        let sample =
            Self { name: name.into(), lines, ends_with_blank_line, first_answer_line: None };
        Ok(sample.with_punctuation(Punctuation::Cells))
    }

    /// Splits the lines into tokens. A line of only separators is a spreadsheet's empty row, and is
    /// dropped.
    fn with_punctuation(mut self, punctuation: Punctuation) -> Self {
        for line in &mut self.lines {
            line.tokens = punctuation.tokens(&line.text).map(String::from).collect();
        }
        self.lines.retain(|line| !line.tokens.is_empty());
        self
    }

    fn without_blank_lines(mut self) -> Self {
        self.lines.iter_mut().for_each(|line| line.follows_blank_line = false);
        self.ends_with_blank_line = false;
        self
    }

    /// Removes the last `count` lines, and records that they were answers.
    pub(super) fn without_answers(mut self, count: usize) -> Self {
        if count > 0 {
            let answers = self.lines.split_off(self.lines.len() - count);
            self.first_answer_line = Some(answers[0].number);
            self.ends_with_blank_line = false;
        }
        self
    }

    /// The number of its last line of data.
    pub(super) fn last_line(&self) -> usize {
        self.lines.last().map_or(0, |line| line.number)
    }

    /// The data, padded with blank lines so that a read error gives the line number in the user's
    /// file.
    pub(super) fn numbered_text(&self) -> String {
        let mut text = String::new();
        let mut number = 1;
        for line in &self.lines {
            text.extend(std::iter::repeat_n('\n', line.number - number));
            text += &line.text;
            number = line.number;
        }
        text + "\n"
    }

    /// The data as a judge would send it.
    pub fn text(&self) -> String {
        let line = |line: &SampleLine| {
            ["\n".repeat(line.follows_blank_line.into()), line.text.clone(), "\n".into()]
        };
        self.lines.iter().flat_map(line).collect()
    }

    /// The first line with a `...` that stands for data that was left out.
    pub(super) fn line_with_ellipsis(&self) -> Option<usize> {
        let is_ellipsis = |token: &String| {
            token.contains('…')
                || ((3..=6).contains(&token.len()) && token.bytes().all(|byte| byte == b'.'))
        };
        // `...` may also be a row of empty cells. It is taken for that if another line has a token
        // that is no number, and that contains a dot or is as long as this line's first token.
        let is_row = |line: &SampleLine| {
            self.lines.iter().filter(|other| other.number != line.number).any(|other| {
                let are_cells =
                    |token: &String| token.contains('.') || token.len() == line.tokens[0].len();
                other.tokens.iter().any(|token| token.parse::<f64>().is_err() && are_cells(token))
            })
        };
        // It may also be the whole grid, if the first line states that size, as `1 3` does.
        let is_whole_grid = |line: &SampleLine| {
            let [row] = &line.tokens[..] else { return false };
            let size = ["1".to_owned(), row.len().to_string()];
            size.iter().all(|side| self.lines[0].tokens.contains(side))
        };
        let has_gap = |line: &&SampleLine| {
            line.tokens.iter().any(is_ellipsis)
                && (line.text.contains('…') || !(is_row(line) || is_whole_grid(line)))
        };
        self.lines.iter().find(has_gap).map(|line| line.number)
    }
}

/// The `3` of an answer such as `#3 17`.
fn answer_number(line: &SampleLine) -> Option<usize> {
    let [label, _, ..] = &line.tokens[..] else { return None };
    label.strip_prefix('#')?.parse().ok()
}
