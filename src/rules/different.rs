//! The rule `different start goal`: two fields, or two points, of a case or a record are not equal.
//! Commas join fields into a group, so `different r1,c1 r2,c2` holds if either coordinate differs.

use super::kind::{Kind, Target, Topic};
use super::samples::{Belief, Proposal, Samples};
use crate::engine::entropy::Entropy;
use crate::format::description::words::{LineError, Parsed};
use crate::input::tree::{Block, BlockRule};
use crate::input::value::{Scope, Value};

pub(super) const DIFFERENT: Kind = Kind {
    keyword: "different",
    form: "two fields or two points, such as `u v`, `start goal` or `r1,c1 r2,c2`",
    topic: Topic::Words,
    add,
    propose,
};

/// How many random values a repair tries, once changing each field by 1 has failed.
const MOST_ATTEMPTS: usize = 12;

/// The slots of the fields in each of the two groups.
#[derive(Debug)]
struct Different([Vec<usize>; 2]);

fn add(target: &mut Target, words: &[&str]) -> Parsed<()> {
    let [first, second] = words else { return Err(LineError::WrongForm) };
    let ((lists, first), (other_lists, second)) = (target.fields(first)?, target.fields(second)?);
    if lists != other_lists {
        return Err(LineError::Invalid(
            "these are in different lists. To keep lists apart, name both, as in `unique guards walls`".into(),
        ));
    } else if first.len() != second.len() || first == second {
        return Err(LineError::WrongForm);
    }
    target.add_block_rule(&lists, Different([first, second]))
}

impl BlockRule for Different {
    fn holds(&self, block: &Block, values: &[Value], _: &Scope) -> bool {
        let [first, second] = &self.0;
        first
            .iter()
            .zip(second)
            .any(|(&one, &other)| !block.has(one, values) || values[one] != values[other])
    }

    /// Tries adding or subtracting 1 before random values, so that a shrunk input keeps small
    /// numbers.
    fn repair(
        &self,
        block: &Block,
        values: &mut [Value],
        scope: &Scope,
        entropy: &mut dyn Entropy,
    ) {
        let slots: Vec<_> = self.0.iter().flatten().rev().copied().collect();
        let steps = slots.iter().flat_map(|&slot| [(slot, Some(1)), (slot, Some(-1))]);
        let anywhere = slots.iter().cycle().take(MOST_ATTEMPTS).map(|&slot| (slot, None));
        for (changed, step) in steps.chain(anywhere) {
            block.set_fields(values, scope, |slot, value, limits| match step {
                _ if slot != changed => value,
                Some(step) => value.saturating_add(step),
                None => block.field(slot).any_value(limits, entropy),
            });
            if self.holds(block, values, scope) {
                return;
            }
        }
    }
}

/// Suggests the rule for a block with two points, such as a start and a goal, or with two indices
/// into the same range, such as the ends of an edge.
fn propose(samples: &Samples) -> Vec<Proposal> {
    let mut proposals = Vec::new();
    for (_, block) in samples.tree.blocks() {
        let name = |slot: usize| block.parts[slot].name.as_str();
        let mut propose = |first: String, second: String| {
            let meaning = format!("`{first}` different from `{second}`");
            proposals.push(Proposal::new(
                Belief::Likely,
                format!("different {first} {second}"),
                meaning,
            ));
        };
        if let [first, second] = &block.points[..] {
            let [first, second] =
                [first, second].map(|at| format!("{},{}", name(at.row), name(at.column)));
            propose(first, second);
        }
        let indices: Vec<_> =
            block.fields().filter_map(|(slot, field)| Some((slot, field.index()?))).collect();
        if let ([(first, range), (second, other_range)], []) = (&indices[..], &block.points[..])
            && range == other_range
        {
            propose(name(*first).into(), name(*second).into());
        }
    }
    proposals
}
