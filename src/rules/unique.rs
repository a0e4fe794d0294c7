//! The rule `unique edges`: no two records of a list are equal. `unique r,c` compares only those
//! fields, and `unique guards walls` compares the records of several lists with one another.
//!
//! The fields that are compared are a record's *key*. The repair replaces a record whose key is
//! taken: first at random, then by trying every key if there are few. If that fails, it drops the
//! record.

use std::collections::HashSet;

use super::distinct::make_distinct;
use super::kind::{Kind, Target, Topic};
use super::samples::{Belief, Proposal, Samples};
use crate::engine::entropy::Entropy;
use crate::format::description::words::{LineError, Parsed};
use crate::input::generate::Scale;
use crate::input::tree::{Block, BlockRule, List, Role};
use crate::input::value::{Scope, Value};

pub(super) const UNIQUE: Kind = Kind {
    keyword: "unique",
    form: "the names of some lists, or fields of theirs, such as `edges`, `r,c` or `guards walls`",
    topic: Topic::Words,
    add,
    propose,
};

/// How many random replacements are tried for a record whose key is taken.
const MOST_ATTEMPTS: usize = 8;
/// After this many records in a row are dropped, few keys can be free, so random tries stop.
const MOST_DROPPED_IN_A_ROW: usize = 32;
/// Random tries seldom find the last free keys. So if there are at most this many possible keys for
/// each record of the list, they are all tried in turn.
const MOST_KEYS_FOR_A_RECORD: usize = 4;
/// The rule is proposed only if some sample has this many records. Fewer often differ by chance.
const LEAST_RECORDS: usize = 3;

type Seen = HashSet<Vec<Value>, foldhash::fast::FixedState>;

#[derive(Debug)]
struct Unique(Vec<Key>);

/// The fields of a list's records that must differ.
#[derive(Debug)]
struct Key {
    list: usize,
    slots: Vec<usize>,
}

fn add(target: &mut Target, words: &[&str]) -> Parsed<()> {
    let lists: Vec<_> =
        words.iter().map(|name| target.list_and_fields(name)).collect::<Parsed<_>>()?;
    let (first, fields) = lists.first().cloned().ok_or(LineError::WrongForm)?;
    if lists.iter().any(|(path, slots)| path.lists != first.lists || slots.len() != fields.len()) {
        return Err(LineError::Invalid(
            "the records of these lists must have the same number of fields".into(),
        ));
    } else if lists[1..].iter().any(|(path, _)| *path == first) {
        return Err(LineError::Invalid(
            "put commas between the fields of one list, as in `unique r,c`".into(),
        ));
    }
    let keys = lists.into_iter().map(|(path, slots)| Key { list: path.slot, slots });
    target.add_block_rule(&first.lists, Unique(keys.collect()))
}

impl Key {
    fn of(&self, record: &[Value]) -> Vec<Value> {
        self.slots.iter().map(|&slot| record[slot].clone()).collect()
    }

    /// If the key is a single field, this makes its values distinct in one pass, without random
    /// tries.
    fn spread(&self, list: &List, records: &mut [Value], scope: &Scope, entropy: &mut dyn Entropy) {
        let width = list.record.width();
        let [slot] = self.slots[..] else { return };
        let Some(field) =
            list.record.parts[slot].field().filter(|_| list.record.layouts.len() == 1)
        else {
            return;
        };
        let Some(first) = records.get(..width) else { return };
        let limits = field.limits(first, scope);
        let mut numbers: Vec<_> =
            records.chunks(width).map(|record| field.encode(&record[slot])).collect();
        make_distinct(&mut numbers, limits, entropy);
        records
            .chunks_mut(width)
            .zip(numbers)
            .for_each(|(record, number)| record[slot] = field.decode(number));
    }

    /// Sets each field of the key. `choose` gets the number of allowed values, and returns an index.
    fn set(
        &self,
        block: &Block,
        record: &mut [Value],
        scope: &Scope,
        mut choose: impl FnMut(usize) -> usize,
    ) {
        block.set_fields(record, scope, |slot, value, (least, most)| {
            if !self.slots.contains(&slot) || block.field(slot).role != Role::Plain {
                return value;
            }
            let count = (most.abs_diff(least) as usize).saturating_add(1);
            least.saturating_add_unsigned(choose(count) as u64)
        });
    }

    /// Numbers all possible keys for a record such as `like`, and shuffles the numbers. The result
    /// is empty if there are far more keys than records.
    fn shuffled_keys(
        &self,
        block: &Block,
        like: &[Value],
        scope: &Scope,
        rng: &mut dyn Entropy,
    ) -> Vec<usize> {
        let mut keys = 1usize;
        self.set(block, &mut like.to_vec(), scope, |count| {
            keys = keys.saturating_mul(count);
            0
        });
        let is_crowded = keys <= scope.count * MOST_KEYS_FOR_A_RECORD;
        let mut numbers: Vec<_> = (0..if is_crowded { keys } else { 0 }).collect();
        rng.shuffle(&mut numbers);
        numbers
    }

    /// `seen` has the keys of the records before these.
    fn repair(
        &self,
        seen: &mut Seen,
        block: &Block,
        values: &mut [Value],
        scope: &Scope,
        entropy: &mut dyn Entropy,
    ) {
        let list = block.list(self.list);
        let width = list.record.width();
        let mut records = values[self.list].take_list();
        let mut inner = scope.inside(values, records.len() / width);
        self.spread(list, &mut records, &inner, entropy);
        let rng = &mut entropy.fork();
        let mut is_kept = Vec::new();
        let mut dropped_in_a_row = 0;
        let mut untried = None;
        for record in records.chunks_mut(width) {
            let mut is_new = seen.insert(self.of(record));
            let mut is_legal_and_new = |record: &mut [Value], rng: &mut dyn Entropy| {
                list.record.fit(record, &inner, None, rng).is_ok() && seen.insert(self.of(record))
            };
            for attempt in 0..MOST_ATTEMPTS {
                if is_new || dropped_in_a_row >= MOST_DROPPED_IN_A_ROW {
                    break;
                }
                list.choose_record(record, &inner, Scale::Within(3), rng);
                if attempt > 0 {
                    // The usual choice favours a few values, which a long list has used up.
                    self.set(&list.record, record, &inner, |count| rng.below(count));
                }
                is_new = is_legal_and_new(record, rng);
            }
            while !is_new
                && let Some(mut number) = untried
                    .get_or_insert_with(|| self.shuffled_keys(&list.record, record, &inner, rng))
                    .pop()
            {
                // Decode the number into one index for each field, like the digits of a mixed radix.
                self.set(&list.record, record, &inner, |count| {
                    let place = number % count;
                    number /= count;
                    place
                });
                is_new = is_legal_and_new(record, rng);
            }
            dropped_in_a_row = if is_new { 0 } else { dropped_in_a_row + 1 };
            is_kept.push(is_new);
            inner.position += 1;
        }
        values[self.list] = Value::List(records);
        block.keep_records(values, scope.depth, self.list, &is_kept);
    }
}

impl BlockRule for Unique {
    fn holds(&self, block: &Block, values: &[Value], _: &Scope) -> bool {
        let mut seen = Seen::default();
        self.0.iter().all(|key| {
            let mut records = block.list(key.list).records(&values[key.list]);
            records.all(|record| seen.insert(key.of(record)))
        })
    }

    fn repair(
        &self,
        block: &Block,
        values: &mut [Value],
        scope: &Scope,
        entropy: &mut dyn Entropy,
    ) {
        let mut seen = Seen::default();
        for key in &self.0 {
            key.repair(&mut seen, block, values, scope, entropy);
        }
    }
}

/// Suggests the rule for lists, since statements often promise that no point or edge comes twice.
fn propose(samples: &Samples) -> Vec<Proposal> {
    let mut proposals = Vec::new();
    for (path, record, lists) in samples.lists() {
        let name = &samples.tree.part(&path).name;
        if lists.iter().all(|records| records.len() < LEAST_RECORDS) || record.layouts.len() > 1 {
            continue;
        }
        let indices: Vec<_> =
            record.fields().filter(|(_, field)| field.index().is_some()).collect();
        let names: Vec<_> =
            indices.iter().map(|&(slot, _)| record.parts[slot].name.as_str()).collect();
        let belief =
            if names.len() == record.width() { Belief::Likely } else { Belief::Incidental };
        proposals.push(Proposal::new(
            belief,
            format!("unique {name}"),
            format!("no item of `{name}` twice"),
        ));
        if (1..=2).contains(&names.len()) && names.len() < record.width() {
            let meaning = format!("no two records with the same `{}`", names.join(" "));
            proposals.push(Proposal::new(
                Belief::Incidental,
                format!("unique {}", names.join(",")),
                meaning,
            ));
        }
    }
    // Things of two kinds, such as guards and walls, seldom share a cell.
    let lists = samples.lists().into_iter();
    let of_points = lists.filter(|(_, record, _)| record.width() == 2 && record.points.len() == 1);
    let names: Vec<_> = of_points.map(|(path, ..)| &*samples.tree.part(&path).name).collect();
    if names.len() > 1 {
        let meaning = format!("no cell twice in `{}`", names.join("` and `"));
        proposals.push(Proposal::new(
            Belief::Likely,
            format!("unique {}", names.join(" ")),
            meaning,
        ));
    }
    proposals
}
