//! The rules of a description, each in a file of its own. A file says how its rule is read, whether
//! it holds, how it is repaired, and when samples suggest it.

mod adjacent;
mod border;
mod cell;
mod connected;
mod corner;
mod count;
mod count_limits;
mod diagonal;
mod different;
mod disconnected;
mod distinct;
mod distinct_rows;
mod each;
mod hints;
pub(crate) mod kind;
mod pairs;
mod parity;
mod path;
mod require;
mod rising;
pub(crate) mod samples;
mod symmetric;
mod total;
mod unique;
mod zone;

use self::kind::Kind;

/// Rules are repaired in this order, so each comes after those whose repair could undo its own.
pub(crate) const KINDS: &[Kind] = &[
    require::REQUIRE,
    parity::ODD,
    parity::EVEN,
    hints::WALL,
    hints::WEIGHT,
    symmetric::SYMMETRIC,
    zone::ONLY,
    zone::NEVER,
    border::BORDER,
    corner::CORNER,
    cell::CELL,
    diagonal::DIAGONAL,
    distinct::DISTINCT,
    distinct::PERMUTATION,
    distinct_rows::DISTINCT_ROWS,
    count::COUNT,
    pairs::PAIRS,
    each::EACH,
    adjacent::ADJACENT,
    total::TOTAL,
    different::DIFFERENT,
    unique::UNIQUE,
    rising::RISING,
    connected::CONNECTED,
    disconnected::DISCONNECTED,
    path::PATH,
];
