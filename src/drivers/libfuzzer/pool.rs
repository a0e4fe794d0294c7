//! The *pool*: our own copy of the boards that libFuzzer has kept because they reached new code.
//! `mutator.rs` fills it, and `schedule.rs` picks from it the board to mutate next.
//!
//! libFuzzer never says that it has kept an input. It only hands the text back later, to have it
//! mutated. So the pool remembers the hash and the parent of each recent mutant (a board made by
//! changing another), and recognises the text when it comes back.

use std::collections::HashMap;
use std::hash::BuildHasher;

use crate::engine::entropy::Entropy;

/// Beyond this many, a new board takes the place of the oldest. Only its hash stays, in `known`.
const MOST_MEMBERS: usize = 2000;
/// How many mutants' origins are remembered. libFuzzer hands back a kept one long before it is forgotten.
const REMEMBERED_MUTANTS: usize = 1 << 16;

/// A board in the pool.
pub(super) struct Member<B> {
    pub board: B,
    pub cells: usize,
    /// A score from its ancestry: roughly, how many kept mutants lead from a seed to this board. A deep
    /// board has probably come a long way through a solver's conditions.
    pub depth: u16,
    /// How many mutants were made of it.
    pub mutants: u64,
}

/// Members are numbered in the order in which they came. A number is never used again.
pub(super) type MemberNumber = usize;

/// Where a mutant came from. A seed, or a newly generated board, has no parent and a depth of 0.
#[derive(Clone, Copy, Default)]
pub(super) struct Origin {
    parent: Option<MemberNumber>,
    depth: u16,
}

/// The hash of an input's text, which is stored in place of the long text itself.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct TextHash(u64);

impl TextHash {
    /// Every mutant is hashed, so this takes a quicker hash than the standard library's.
    pub fn of(text: &[u8]) -> Self {
        Self(foldhash::quality::FixedState::default().hash_one(text))
    }

    fn slot(self) -> usize {
        self.0 as usize % REMEMBERED_MUTANTS
    }
}

pub(super) struct Pool<B> {
    /// A member's place is its number modulo [`MOST_MEMBERS`].
    members: Vec<Member<B>>,
    /// The number that the next member will get.
    next_number: MemberNumber,
    /// The members' numbers, sorted by falling depth.
    deepest_first: Vec<MemberNumber>,
    /// Every text that was ever added, with its member's number, or `None` if it held no board.
    known: HashMap<TextHash, Option<MemberNumber>>,
    /// A hash table of recent mutants, indexed by `TextHash::slot`. A collision drops the older
    /// one.
    origins: Vec<(TextHash, Origin)>,
}

impl<B> Pool<B> {
    pub fn new() -> Self {
        Self {
            members: Vec::new(),
            next_number: 0,
            deepest_first: Vec::new(),
            known: HashMap::new(),
            origins: vec![Default::default(); REMEMBERED_MUTANTS],
        }
    }

    /// Notes where a mutant came from, in case libFuzzer keeps it.
    pub fn remember(&mut self, text: TextHash, origin: Origin) {
        self.origins[text.slot()] = (text, origin);
    }

    /// Takes in a text that libFuzzer has kept, and gives the number of its last board. Only if the
    /// text is new does it call `read`, which gives the text's boards, each with its number of cells.
    pub fn add(
        &mut self,
        text: TextHash,
        read: impl FnOnce() -> Vec<(B, usize)>,
    ) -> Option<MemberNumber> {
        if let Some(&number) = self.known.get(&text) {
            return number;
        }
        let (mutant, origin) = self.origins[text.slot()];
        let origin = if mutant == text { origin } else { Origin::default() };
        let mut number = None;
        for (board, cells) in read() {
            number = Some(self.insert(board, cells, origin));
        }
        self.known.insert(text, number);
        number
    }

    fn insert(
        &mut self,
        board: B,
        cells: usize,
        Origin { parent, mut depth }: Origin,
    ) -> MemberNumber {
        match parent.and_then(|parent| self.get_mut(parent)) {
            // Many mutants are kept only because they leave the solver's conditions earlier than the
            // parent does. The parent is raised to the child's depth, so that no such child outranks it.
            Some(parent) if parent.cells == cells => parent.depth = parent.depth.max(depth),
            // A board of another size may have been kept only because its text is shorter.
            Some(_) => depth /= 2,
            None => {}
        }
        let member = Member { board, cells, depth, mutants: 0 };
        let number = self.next_number;
        self.next_number += 1;
        match number.checked_sub(MOST_MEMBERS) {
            Some(oldest) => {
                self.members[number % MOST_MEMBERS] = member;
                self.deepest_first.retain(|&number| number != oldest);
            }
            None => self.members.push(member),
        }
        // The sort is stable, so the newer of two equally deep boards comes first.
        self.deepest_first.insert(0, number);
        let depth_of = |&number: &MemberNumber| self.members[number % MOST_MEMBERS].depth;
        self.deepest_first.sort_by_key(|number| std::cmp::Reverse(depth_of(number)));
        number
    }

    /// The member with this number, unless a newer one has taken its place.
    pub fn get(&self, number: MemberNumber) -> Option<&Member<B>> {
        self.numbers().contains(&number).then(|| &self.members[number % MOST_MEMBERS])
    }

    pub fn get_mut(&mut self, number: MemberNumber) -> Option<&mut Member<B>> {
        self.numbers().contains(&number).then(|| &mut self.members[number % MOST_MEMBERS])
    }

    pub fn any(&self, entropy: &mut dyn Entropy) -> Option<&Member<B>> {
        self.members.get(entropy.below(self.members.len()))
    }

    /// The numbers of the present members.
    pub fn numbers(&self) -> std::ops::Range<MemberNumber> {
        self.next_number - self.members.len()..self.next_number
    }

    pub fn deepest_first(&self) -> impl Iterator<Item = (MemberNumber, &Member<B>)> {
        self.deepest_first.iter().map(|&number| (number, &self.members[number % MOST_MEMBERS]))
    }

    /// The origin of a mutant of this member.
    pub fn origin_below(&self, parent: MemberNumber) -> Origin {
        let depth = self.get(parent).map_or(0, |parent| parent.depth.saturating_add(1));
        Origin { parent: Some(parent), depth }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Adds a board that is its own name, as a mutant of `parent` if it has one.
    fn add(
        pool: &mut Pool<usize>,
        name: usize,
        cells: usize,
        parent: Option<MemberNumber>,
    ) -> MemberNumber {
        let text = TextHash::of(&name.to_le_bytes());
        if let Some(parent) = parent {
            pool.remember(text, pool.origin_below(parent));
        }
        pool.add(text, || vec![(name, cells)]).unwrap()
    }

    fn depths(pool: &Pool<usize>) -> Vec<(usize, u16)> {
        pool.deepest_first().map(|(_, member)| (member.board, member.depth)).collect()
    }

    #[test]
    fn a_line_of_mutants_deepens_and_a_change_of_size_halves_the_depth() {
        let mut pool = Pool::new();
        let seed = add(&mut pool, 0, 9, None);
        let last = (1..=3).fold(seed, |parent, name| add(&mut pool, name, 9, Some(parent)));
        add(&mut pool, 4, 4, Some(last));
        add(&mut pool, 5, 9, None);
        assert_eq!(depths(&pool), [(3, 3), (2, 3), (4, 2), (1, 2), (0, 1), (5, 0)]);
    }

    #[test]
    fn a_text_is_read_once_even_if_it_is_no_board() {
        let mut pool = Pool::new();
        for (text, boards, number) in [(b"a", vec![(7, 1)], Some(0)), (b"b", vec![], None)] {
            assert_eq!(pool.add(TextHash::of(text), || boards), number);
            assert_eq!(pool.add(TextHash::of(text), || panic!("read again")), number);
        }
    }

    #[test]
    fn a_full_pool_drops_its_oldest_board() {
        let mut pool = Pool::new();
        (0..MOST_MEMBERS + 2).for_each(|name| _ = add(&mut pool, name, 1, None));
        let board = |number| pool.get(number).map(|member| member.board);
        assert_eq!([1, 2, MOST_MEMBERS + 1].map(board), [None, Some(2), Some(MOST_MEMBERS + 1)]);
        assert!(pool.deepest_first().map(|(number, _)| number).eq(pool.numbers().rev()));
    }
}
