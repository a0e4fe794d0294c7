//! The rule `total cells 1000000`: a limit on rows times columns, or on a number, summed over all
//! the cases of one input. `engine/source.rs` keeps it by dropping the last cases of an input.

use super::kind::{Kind, Target, Topic, no_proposals};
use crate::engine::entropy::Entropy;
use crate::format::description::names::PartPath;
use crate::format::description::words::{LineError, Parsed, integer, is};
use crate::input::bounds::Quantity;
use crate::input::tree::{Block, BlockRule};
use crate::input::value::{Address, COLUMNS, GRID, ROWS, Scope, Value, size_of};

pub(super) const TOTAL: Kind = Kind {
    keyword: "total",
    form: "`cells` or a number of the `input` line, and the most that it adds up to, such as `cells 10^6`",
    topic: Topic::FirstWord,
    add,
    propose: no_proposals,
};

#[derive(Debug)]
struct Total {
    quantity: Quantity,
    most: i64,
}

fn add(target: &mut Target, words: &[&str]) -> Parsed<()> {
    let [name, most] = words else { return Err(LineError::WrongForm) };
    if target.grid.as_ref().is_some_and(|grid| !target.tree.part(grid).is_hidden) {
        return Err(LineError::Invalid(
            "`total` cannot follow `in`: it limits only the main grid's cells, or a number".into(),
        ));
    }
    let quantity = if is(name, "cells") {
        Quantity::Cells
    } else {
        let path = target.tree.find_field(name)?;
        if !path.lists.is_empty() {
            return Err(LineError::Invalid(
                "`total` takes `cells` or a number of the `input` line, not a record's field"
                    .into(),
            ));
        }
        Quantity::Number(path.address())
    };
    let most = integer(most).filter(|&most| most > 0).ok_or(LineError::WrongForm)?;
    if quantity == Quantity::Cells && target.tree.main_grid().is_some() {
        target.tree.grid_mut(&PartPath::in_case(GRID)).rules.most_cells = most as usize;
    }
    target.add_block_rule(&[], Total { quantity, most })
}

impl BlockRule for Total {
    fn holds(&self, _: &Block, case: &[Value], _: &Scope) -> bool {
        self.allows_together(&[case])
    }

    fn allows_together(&self, cases: &[&[Value]]) -> bool {
        let amounts = cases.iter().map(|case| self.quantity.plus(0).value(case, &Scope::of_case()));
        amounts.fold(0, i64::saturating_add) <= self.most
    }

    /// This is called when a single case is over the limit by itself, and cuts that case down.
    fn repair(&self, block: &Block, case: &mut [Value], _: &Scope, _: &mut dyn Entropy) {
        let most = self.most as usize;
        let (height, width) = size_of(case);
        let kept = match self.quantity {
            Quantity::Number(dimension) => vec![(dimension, most)],
            // A square stays square. Any other grid loses rows first, and then columns.
            _ => {
                let rows =
                    height.min(if height == width { most.isqrt() } else { (most / width).max(1) });
                let columns = if height == width { rows } else { width.min(most / rows) };
                vec![(Address::in_case(ROWS), rows), (Address::in_case(COLUMNS), columns)]
            }
        };
        for (dimension, amount) in kept {
            // Keep the first `amount` rows, columns or records. The 0 is the depth of a case.
            block.keep(case, 0, &[(dimension, std::slice::from_ref(&(0..amount)))]);
        }
    }
}
