//! Finds the nested lists of a tree or of a case, for code that has to visit them all, such as
//! shrinking and guessing formats.
//!
//! In a tree, a nested block is named by the *slots* of the lists that lead to it. In a case, a
//! list inside records occurs once in each record, so it is named by a *path* of indices into
//! values.

use super::tree::{Block, Node, Part, Tree};
use super::value::Value;

/// A place in a case that holds values: the case itself, or one list with all its records.
pub(crate) struct Site<'a> {
    pub block: &'a Block,
    /// The index of each list on the way from the case down to here, among the values that hold it.
    /// It is empty for the case, and its length is the depth of the records.
    pub path: Vec<usize>,
    pub values: &'a [Value],
}

impl Tree {
    /// Lists the case, and then every list in it. Nested lists are looked for only in the first
    /// `most_records` records of each list.
    pub fn sites<'a>(&'a self, case: &'a [Value], most_records: usize) -> Vec<Site<'a>> {
        let mut sites = vec![Site { block: &self.case, path: Vec::new(), values: case }];
        let mut next = 0;
        while let Some(&Site { block, values, .. }) = sites.get(next) {
            let parts = block.parts.iter().cycle().zip(values).enumerate();
            for (index, (part, value)) in parts.take(most_records.saturating_mul(block.width())) {
                if let (Some(list), Value::List(values)) = (part.list(), value) {
                    let path = [&sites[next].path[..], &[index]].concat();
                    sites.push(Site { block: &list.record, path, values });
                }
            }
            next += 1;
        }
        sites
    }

    /// The block and the values at the path of a [`Site`].
    pub fn locate<'a>(&self, case: &'a mut [Value], path: &[usize]) -> (&Block, &'a mut [Value]) {
        path.iter().fold((&self.case, case), |(block, values), &index| {
            let Value::List(records) = &mut values[index] else {
                panic!("a path leads through lists")
            };
            (&block.list(index % block.width()).record, records)
        })
    }

    /// Lists every block of the tree, each with the slots of the lists that lead to it.
    pub fn blocks(&self) -> Vec<(Vec<usize>, &Block)> {
        let mut blocks = vec![(Vec::new(), &self.case)];
        let mut next = 0;
        while let Some((slots, block)) = blocks.get(next).cloned() {
            for (slot, part) in block.parts.iter().enumerate() {
                if let Some(list) = part.list() {
                    blocks.push(([&slots[..], &[slot]].concat(), &list.record));
                }
            }
            next += 1;
        }
        blocks
    }

    /// The block that the lists in these slots lead to.
    pub fn block(&self, slots: &[usize]) -> &Block {
        slots.iter().fold(&self.case, |block, &slot| &block.list(slot).record)
    }

    pub fn block_mut(&mut self, slots: &[usize]) -> &mut Block {
        slots.iter().fold(&mut self.case, |block, &slot| match &mut block.parts[slot].node {
            Node::List(list) => &mut list.record,
            _ => panic!("the slots lead through lists"),
        })
    }

    /// All of a case's records of the block that these slots lead to, in order.
    pub fn records<'a>(&self, case: &'a [Value], slots: &[usize]) -> Vec<&'a [Value]> {
        (0..slots.len()).fold(vec![case], |outer, depth| {
            let list = self.block(&slots[..depth]).list(slots[depth]);
            outer.into_iter().flat_map(|values| list.records(&values[slots[depth]])).collect()
        })
    }
}

/// The cells of all grids plus the records of all lists, which is about what a case costs to test.
pub(crate) fn cells_in(block: &Block, values: &[Value]) -> usize {
    let cells = |(part, value): (&Part, &Value)| match (part.list(), value) {
        (Some(list), _) if list.word.is_some() => value.list().len(),
        (Some(list), _) => {
            list.records(value).map(|record| 1 + cells_in(&list.record, record)).sum()
        }
        (None, value) => value.grid().map_or(0, |grid| grid.cells.len()),
    };
    block.parts.iter().zip(values).map(cells).sum()
}
