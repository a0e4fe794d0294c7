//! [`Grid`], the input that a user's solver is given: its data, constructors, cell access and
//! printing. Its other public methods are in `helpers.rs` and `extra_types.rs`.

use std::fmt::{self, Debug, Display, Formatter};
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::canvas::Canvas;
use crate::canvas::spelling::{Spelling, letter};
use crate::engine::picture::Point;
use crate::input::tree::Tree;

/// A rectangle of letters or of numbers, and the [extras](Self::extra) that come with it. Rows and
/// columns count from 0.
///
/// If it has [layers](Self::layers), the methods that read or change cells mean the first layer.
#[derive(Clone)]
pub struct Grid {
    pub(super) height: usize,
    pub(super) width: usize,
    /// The cells are stored layer by layer, and row by row. A letter is stored as its code point.
    pub(crate) cells: Vec<i64>,
    pub(super) spelling: Spelling,
    /// Each extra is paired with its name. A search copies a grid often, and the copies share them.
    pub(super) extras: Arc<[(String, Extra)]>,
    /// The tree of the [`Grids`](crate::Grids) that made it. It says which extras, such as points,
    /// change when the grid is turned.
    pub(super) tree: Option<Arc<Tree>>,
}

/// The value of an *extra*: a named part of the input besides the main grid, such as a budget or a
/// start.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Extra {
    Scalar(Scalar),
    Point(Point),
    Word(String),
    Grid(Box<Grid>),
    Records(Vec<Vec<Scalar>>),
    /// Records with a grid or several lists inside. Each is held as a grid with extras of its own.
    Grids(Vec<Grid>),
}

/// A number, or a letter as its code point.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Scalar {
    pub(crate) value: i64,
    pub(crate) is_letter: bool,
}

impl Grid {
    /// Makes a grid of letters.
    ///
    /// # Panics
    ///
    /// If the rows differ in length.
    #[track_caller]
    pub fn from_rows<R: AsRef<str>>(rows: impl IntoIterator<Item = R>) -> Self {
        let cells = |row: R| row.as_ref().chars().map(|letter| letter as i64).collect();
        Self::new(rows.into_iter().map(cells).collect(), Spelling::Letter)
    }

    /// Makes a grid of numbers.
    ///
    /// # Panics
    ///
    /// If the rows differ in length.
    #[track_caller]
    pub fn from_numbers<R: AsRef<[i64]>>(rows: impl IntoIterator<Item = R>) -> Self {
        Self::new(rows.into_iter().map(|row| row.as_ref().to_vec()).collect(), Spelling::INTEGER)
    }

    /// Makes one grid of these layers. Their extras are dropped.
    ///
    /// # Panics
    ///
    /// If there is no layer, or they differ in size or in the kind of their cells.
    #[track_caller]
    pub fn from_layers(layers: impl IntoIterator<Item = Self>) -> Self {
        let mut layers = layers.into_iter();
        let first = layers.next().expect("a grid needs at least one layer");
        let mut grid = Self::from_values(first.size(), first.cells, first.spelling);
        for layer in layers {
            let is_alike = layer.size() == grid.size() && layer.has_letters() == grid.has_letters();
            assert!(is_alike, "a grid's layers must have one size, and one kind of cell");
            grid.cells.extend(layer.cells);
        }
        grid
    }

    #[track_caller]
    fn new(rows: Vec<Vec<i64>>, spelling: Spelling) -> Self {
        let (height, width) = (rows.len(), rows.first().map_or(0, Vec::len));
        assert!(rows.iter().all(|row| row.len() == width), "a grid's rows must be equally long");
        Self::from_values((height, width), rows.concat(), spelling)
    }

    /// The number of rows.
    #[inline]
    pub fn height(&self) -> usize {
        self.height
    }

    /// The number of columns.
    #[inline]
    pub fn width(&self) -> usize {
        self.width
    }

    /// The letter in a cell, or the digit in a grid of numbers.
    ///
    /// # Panics
    ///
    /// If the cell is outside the grid, or holds a number that is no digit.
    #[inline]
    #[track_caller]
    pub fn at(&self, row: usize, column: usize) -> char {
        match (self.has_letters(), self.cell(row, column)) {
            (true, code) => letter(code),
            (false, digit @ 0..10) => char::from(b'0' + digit as u8),
            (false, number) => {
                panic!("the cell holds {number}, which is not a digit. Read it with `Grid::number`")
            }
        }
    }

    /// The number in a cell, or the value of the digit in a grid of letters. A decimal such as 2.5
    /// is given as 25, and a word as its place among the description's words.
    ///
    /// # Panics
    ///
    /// If the cell is outside the grid, or holds a letter that is no digit.
    #[inline]
    #[track_caller]
    pub fn number(&self, row: usize, column: usize) -> i64 {
        match (self.has_letters(), self.cell(row, column)) {
            (false, number) => number,
            (true, code @ 48..58) => code - 48, // The code points of '0' to '9'.
            (true, code) => panic!(
                "the cell holds {:?}, which is not a number. Read it with `Grid::at`",
                letter(code)
            ),
        }
    }

    /// The rows as text: letters side by side, or numbers with a space between them.
    pub fn to_rows(&self) -> Vec<String> {
        let text = |row: usize| {
            let mut text = String::new();
            let cells = &self.cells[row * self.width..][..self.width];
            self.spelling.write_row(cells, self.has_letters(), &mut text);
            text
        };
        (0..self.height).map(text).collect()
    }

    /// Each cell's [`number`](Self::number), row by row.
    #[track_caller]
    pub fn to_numbers(&self) -> Vec<Vec<i64>> {
        let numbers = |row| (0..self.width).map(|column| self.number(row, column)).collect();
        (0..self.height).map(numbers).collect()
    }

    /// Each layer as a grid of its own, with no extras. A flat grid gives one layer.
    pub fn layers(&self) -> Vec<Self> {
        let layer =
            |layer: Canvas<i64>| Self::from_values(self.size(), layer.cells, self.spelling.clone());
        self.canvas().layers(self.depth()).map(layer).collect()
    }

    /// `cells` are layer by layer and row by row.
    pub(super) fn from_values(
        (height, width): (usize, usize),
        cells: Vec<i64>,
        spelling: Spelling,
    ) -> Self {
        Self { height, width, cells, spelling, extras: Arc::default(), tree: None }
    }

    /// All the layers, one below the other.
    pub(crate) fn canvas(&self) -> Canvas<i64> {
        Canvas { height: self.height * self.depth(), width: self.width, cells: self.cells.clone() }
    }

    pub(crate) fn size(&self) -> (usize, usize) {
        (self.height, self.width)
    }

    /// The number of layers.
    pub(crate) fn depth(&self) -> usize {
        self.cells.len().checked_div(self.height * self.width).unwrap_or(1)
    }

    pub(super) fn find_extra(&self, wanted: &str) -> Option<&Extra> {
        self.extras.iter().find(|(name, _)| name == wanted).map(|(_, extra)| extra)
    }

    /// Counts the cells of all layers and second grids, plus the lengths of the lists.
    pub(super) fn value_count(&self) -> usize {
        let count = |(_, extra): &(String, Extra)| match extra {
            Extra::Scalar(_) | Extra::Point(_) => 0,
            Extra::Word(word) => word.chars().count(),
            Extra::Grid(grid) => grid.cells.len(),
            Extra::Records(records) => records.len(),
            Extra::Grids(records) => records.iter().map(|record| 1 + record.value_count()).sum(),
        };
        self.cells.len() + self.extras.iter().map(count).sum::<usize>()
    }

    #[inline]
    pub(super) fn has_letters(&self) -> bool {
        matches!(self.spelling, Spelling::Letter)
    }

    /// What equality and hashing compare. They ignore how numbers are written, and which tree made
    /// the grid.
    fn identity(&self) -> impl Eq + Hash {
        (self.size(), &self.cells, self.has_letters(), &self.extras)
    }

    #[inline]
    #[track_caller]
    fn cell(&self, row: usize, column: usize) -> i64 {
        self.cells[self.index(row, column)]
    }

    #[inline]
    #[track_caller]
    pub(super) fn index(&self, row: usize, column: usize) -> usize {
        let Self { height, width, .. } = *self;
        assert!(
            row < height && column < width,
            "({row}, {column}) is outside the {height}x{width} grid"
        );
        row * width + column
    }
}

impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Grid {}

impl Hash for Grid {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.identity().hash(hasher);
    }
}

impl Scalar {
    pub(crate) fn number(value: i64) -> Self {
        Self { value, is_letter: false }
    }

    /// Writes the scalars on one line, separated by spaces.
    pub(crate) fn line(scalars: &[Self]) -> String {
        scalars.iter().map(Self::to_string).collect::<Vec<_>>().join(" ")
    }
}

impl Display for Scalar {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self.is_letter {
            true => write!(f, "{}", letter(self.value)),
            false => write!(f, "{}", self.value),
        }
    }
}

/// The rows, a line each, with an empty line between two layers.
impl Display for Grid {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        if self.depth() == 1 {
            return self.to_rows().iter().try_for_each(|row| writeln!(f, "{row}"));
        }
        f.write_str(&self.layers().iter().map(Self::to_string).collect::<Vec<_>>().join("\n"))
    }
}

/// As [`Display`], from a new line, and then the extras.
impl Debug for Grid {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "\n{self}")?;
        self.extras.iter().try_for_each(|(name, extra)| match extra {
            Extra::Scalar(scalar) => writeln!(f, "{name} = {scalar}"),
            Extra::Point(point) => writeln!(f, "{name} = {point:?}"),
            Extra::Word(word) => writeln!(f, "{name} = {word:?}"),
            Extra::Grid(grid) => write!(f, "{name} ={grid:?}"),
            Extra::Grids(records) => (0..)
                .zip(records)
                .try_for_each(|(index, record)| write!(f, "{name}[{index}] ={record:?}")),
            Extra::Records(records) => {
                let lines: Vec<_> = records.iter().map(|record| Scalar::line(record)).collect();
                writeln!(f, "{name} = [{}]", lines.join(", "))
            }
        })
    }
}
