//! The rule `rising time`: a field is greater in each record of a list than in the record before.
//! With `or equal`, it may also be the same. The repair sorts that field's values among the records.

use super::distinct::make_distinct;
use super::kind::{Kind, Target, Topic};
use super::samples::{Belief, Proposal, Samples};
use crate::engine::entropy::{Entropy, Seeded};
use crate::format::description::words::{LineError, Parsed, is};
use crate::input::tree::{Block, BlockRule, Role};
use crate::input::value::{Scope, Value};

pub(super) const RISING: Kind = Kind {
    keyword: "rising",
    form: "a field of some records or the name of a word, and perhaps `or equal`",
    topic: Topic::FirstWord,
    add,
    propose,
};

/// The rule is proposed if records in random order would be sorted with less than this probability.
const MOST_CHANCE: f64 = 0.05;
/// Below this probability, the proposal may count as evident.
const MOST_CHANCE_OF_AN_EVIDENT_RULE: f64 = 0.001;

#[derive(Debug)]
struct Rising {
    /// The list's slot in its block.
    list: usize,
    /// The field's slot in the list's records.
    slot: usize,
    is_strict: bool,
}

fn add(target: &mut Target, words: &[&str]) -> Parsed<()> {
    let (name, is_strict) = match *words {
        [name] => (name, true),
        [name, or, equal] if is(or, "or") && is(equal, "equal") => (name, false),
        _ => return Err(LineError::WrongForm),
    };
    let (path, slots) = target.list_and_fields(name)?;
    let record = &target.tree.block(&path.lists).list(path.slot).record;
    match slots[..] {
        [slot] if record.parts[slot].field().is_some() => {
            target.add_block_rule(&path.lists, Rising { list: path.slot, slot, is_strict })
        }
        _ => Err(LineError::WrongForm),
    }
}

impl Rising {
    /// The field's values in the records that have it.
    fn numbers(&self, block: &Block, values: &[Value]) -> Vec<i64> {
        let list = block.list(self.list);
        let records =
            list.records(&values[self.list]).filter(|record| list.record.has(self.slot, record));
        records.map(|record| list.record.field(self.slot).encode(&record[self.slot])).collect()
    }
}

impl BlockRule for Rising {
    fn holds(&self, block: &Block, values: &[Value], _: &Scope) -> bool {
        self.numbers(block, values)
            .is_sorted_by(|first, next| first < next || (first == next && !self.is_strict))
    }

    fn repair(&self, block: &Block, values: &mut [Value], scope: &Scope, _: &mut dyn Entropy) {
        let record = &block.list(self.list).record;
        let field = record.field(self.slot);
        let mut numbers = self.numbers(block, values);
        let mut records = values[self.list].take_list();
        if self.is_strict {
            let limits = field.limits(&records[..record.width()], &scope.inside(values, 1));
            make_distinct(&mut numbers, limits, &mut Seeded::new(0));
        }
        numbers.sort_unstable();
        // Where the limits leave too few values, the records that would repeat one are dropped.
        let mut is_kept = Vec::new();
        let mut next = 0;
        for values in records.chunks_mut(record.width()) {
            let has_field = record.has(self.slot, values);
            is_kept.push(
                !has_field || !self.is_strict || next == 0 || numbers[next - 1] < numbers[next],
            );
            if has_field {
                values[self.slot] = field.decode(numbers[next]);
                next += 1;
            }
        }
        values[self.list] = Value::List(records);
        block.keep_records(values, scope.depth, self.list, &is_kept);
    }
}

/// Suggests only a strict order, since a sample's edges or points are often sorted for readability.
fn propose(samples: &Samples) -> Vec<Proposal> {
    let mut proposals = Vec::new();
    for (_, record, lists) in samples.lists() {
        // A list of n records has n! orders, of which one is sorted. n is capped at 20.
        let orders = |records: &Vec<_>| {
            (1..=records.len().min(20)).map(|count| count as f64).product::<f64>()
        };
        let chance = 1.0 / lists.iter().map(orders).product::<f64>();
        if chance >= MOST_CHANCE || record.layouts.len() > 1 {
            continue;
        }
        let has_several_lists = lists.iter().filter(|records| records.len() > 1).count() > 1;
        let amounts = record.fields().filter(|(_, field)| {
            field.choices.is_none() && field.index().is_none() && field.role == Role::Plain
        });
        for (slot, _) in amounts {
            let is_evident =
                chance < MOST_CHANCE_OF_AN_EVIDENT_RULE && has_several_lists && record.width() > 1;
            let belief = if is_evident { Belief::Evident } else { Belief::Likely };
            let name = &record.parts[slot].name;
            proposals.push(Proposal::new(
                belief,
                format!("rising {name}"),
                format!("`{name}` in rising order"),
            ));
        }
    }
    proposals
}
