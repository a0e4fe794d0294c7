//! The rules of a description: lines such as `border #` or `unique edges`. A rule's file has:
//!
//! - a `Kind` with its keyword, and `add`, which parses its line and adds the rule to the tree;
//! - `holds` and `repair`, which check an input and change it to keep the rule. They implement
//!   `CellRule` for a rule about one grid, or `BlockRule` for one about a case or a record;
//! - perhaps `propose`, which suggests the rule to `infer/` when the user's samples seem to keep it.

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

/// Every kind of rule. They are repaired in this order, so a rule comes after those whose repairs
/// could break it again.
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
