//! The penalty points that the layout search (see `mod.rs`) charges for each way to explain a
//! sample's lines. The less likely a choice is, the more it costs, and the layout with the lowest
//! total wins. The usual input, `rows columns` above a grid of that size, costs nothing.

/// A number that gives no side and no length. Every other price is relative to this one.
pub const UNEXPLAINED_NUMBER: usize = 4;
/// Every grid or list but the main grid.
pub const PART: usize = 6;
/// An input with no grid, and no list of a stated length.
pub const GRIDLESS: usize = 10;
/// Cases that run to the end of the input, with no count before them and no closing line such as
/// `0 0`.
pub const CASES_TO_THE_END: usize = 5;
/// Cases that each start with their number.
pub const NUMBERED_CASES: usize = 2;

/// A side or a length that is given by a number that already gives another.
pub const REUSED_NUMBER: usize = 1;
/// A side or a length such as `N-1`.
pub const OFFSET: usize = 6;
/// A side or a length such as `2*N`.
pub const MULTIPLE: usize = 8;
/// A side or a length that no number gives, and that is the same in every case.
pub const FIXED_EXTENT: usize = 8;
/// A side or a length that no number gives, and that varies from case to case.
pub const OPEN_EXTENT: usize = 9;
/// A stated side or length that is never above 1, or never above 2. It often fits by chance.
pub const ALWAYS_ONE: usize = 5;
pub const AT_MOST_TWO: usize = 1;

/// A letter, a name such as `north`, and moves such as `RRDR`, where a number was expected.
pub const LETTER: usize = 1;
pub const NAME: usize = 3;
pub const MOVES: usize = 5;

/// The numbers for the rows and the columns are not next to each other.
pub const SIDES_APART: usize = 5;
/// Spaces are cells, as in a picture.
pub const SPACES_AS_CELLS: usize = 3;
/// A further grid has a size of its own. Below a grid, such lines are more often records.
pub const GRID_OF_ANOTHER_SIZE: usize = 3;
/// A grid has layers, or is given as a list of coordinates.
pub const UNUSUAL_GRID: usize = 7;

/// A list so short that it is more likely separate numbers, such as the row and the column of a
/// point.
pub const SHORT_LIST: usize = 3;
/// Records that come before the main grid. So if either of two parts could be the grid, the first
/// wins.
pub const RECORDS_FIRST: usize = 1;
/// Records are as wide as some number says, and so are more likely a grid.
pub const RECORDS_OF_STATED_WIDTH: usize = 2;
/// Long numbers of one length, one on each line, which are more likely the rows of a grid of digits.
pub const ROWS_OF_DIGITS: usize = 4;
/// A record's field that holds free text, such as names, and a field that mixes such text with
/// numbers.
pub const TEXT_FIELD: usize = 4;
pub const MIXED_FIELD: usize = 12;
/// Lines whose lengths follow from their position, as in a triangle, or from their first number.
pub const EXPLAINED_LENGTHS: usize = 2;
/// Lines whose lengths nothing explains.
pub const RAGGED_LINES: usize = 10;
