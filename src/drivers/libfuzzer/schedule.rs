//! Picks the next board of the pool for `mutator.rs` to mutate.
//!
//! libFuzzer picks inputs without regard to their cost, so a few large boards would take all the
//! time. Here each of several strategies gets a fixed *share* of the work, which it spends in
//! *turns* on one board at a time. Work is counted in cells and not by a clock, so that a run can
//! be repeated.
//!
//! A board is *deep* if a long line of mutants led to it, each kept by libFuzzer for reaching new
//! code. Such a board has probably got far through a solver's conditions.

use super::pool::{Member, MemberNumber, Pool};
use crate::engine::entropy::Entropy;

/// What an execution costs on any board, counted in cells.
const FIXED_COST: u64 = 1000;
/// One board is mutated until this much is spent, so a small one gets many tries and a large one few.
const COST_OF_A_TURN: u64 = 100 * FIXED_COST;
/// How many of the deepest boards compete for a turn.
const MOST_CONTENDERS: usize = 24;
/// It takes about this many mutants to meet one more of a solver's conditions on a cell. So a
/// board's chance of a turn halves once it has had this many, and hardly falls before that.
const MUTANTS_FOR_A_STEP: u64 = 150;

/// A strategy for choosing what to mutate. Each gets a fixed percentage of the work.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Share {
    /// The deepest boards below a size that is drawn anew for each turn. A small board gets deep
    /// quickly, but nobody knows how large a board must be to show a fault.
    DeepOfAnySize,
    /// The deepest of the largest boards. Only those can show a fault that needs a cell far from
    /// the first row and column.
    DeepAndLarge,
    /// The smallest boards, of which very many can be tried.
    Smallest,
    /// New boards from the problem's shapes, which small changes would seldom lead to.
    Generated,
    /// Children of two inputs that libFuzzer has picked. They are made outside the turns.
    Crossover,
}

impl Share {
    const WITH_TURNS: [Self; 4] =
        [Self::DeepOfAnySize, Self::DeepAndLarge, Self::Smallest, Self::Generated];

    fn percent(self) -> u64 {
        match self {
            Self::DeepOfAnySize => 40,
            Self::DeepAndLarge => 35,
            Self::Smallest => 20,
            Self::Generated => 2,
            Self::Crossover => 3,
        }
    }
}

/// A stretch of work on one board.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    pub share: Share,
    /// The member to mutate. Without one, boards are generated.
    pub parent: Option<MemberNumber>,
}

pub(super) struct Schedule {
    /// The cost so far, for each share.
    spent: [u64; Share::WITH_TURNS.len() + 1],
    turn: Turn,
    cost_left_in_turn: u64,
}

impl Schedule {
    pub fn new() -> Self {
        let turn = Turn { share: Share::Generated, parent: None };
        Self { spent: Default::default(), turn, cost_left_in_turn: 0 }
    }

    /// The present turn. When one is over, the next goes to the share that is furthest behind.
    pub fn turn<B>(&mut self, pool: &Pool<B>, entropy: &mut dyn Entropy) -> Turn {
        if self.cost_left_in_turn == 0 {
            let share = Share::WITH_TURNS.into_iter().min_by_key(|&share| self.progress(share));
            let share = share.expect("there are shares");
            self.turn = Turn { share, parent: parent_for(share, pool, entropy) };
            self.cost_left_in_turn = COST_OF_A_TURN;
        }
        self.turn
    }

    pub fn is_crossover_due(&self) -> bool {
        self.progress(Share::Crossover) <= self.progress(self.turn.share)
    }

    /// Counts one attempt at a board of this many cells.
    pub fn charge(&mut self, share: Share, cells: usize) {
        self.spent[share as usize] += cost(cells);
        if share == self.turn.share {
            self.cost_left_in_turn = self.cost_left_in_turn.saturating_sub(cost(cells));
        }
    }

    /// The work that a share has had, divided by its percentage. The lowest is the furthest behind.
    fn progress(&self, share: Share) -> u64 {
        self.spent[share as usize] / share.percent()
    }
}

fn cost(cells: usize) -> u64 {
    FIXED_COST + cells as u64
}

/// Picks the member to mutate in a turn of this share. With `None`, new boards are generated.
fn parent_for<B>(share: Share, pool: &Pool<B>, entropy: &mut dyn Entropy) -> Option<MemberNumber> {
    let most_cells = pool.deepest_first().map(|(_, member)| member.cells).max()?;
    match share {
        Share::DeepOfAnySize => {
            // The limit is the largest size, or a quarter of it, or a sixteenth, and so on.
            let quarterings = entropy.between(0, most_cells.max(1).ilog(4) as usize);
            let limit = most_cells >> (2 * quarterings);
            deep_member(pool, |cells| cells <= limit, entropy)
        }
        Share::DeepAndLarge => deep_member(pool, |cells| cells >= most_cells * 3 / 4, entropy),
        Share::Smallest => {
            least(pool.deepest_first().map(|(number, member)| (number, weighted_work(member))))
        }
        Share::Generated | Share::Crossover => None,
    }
}

/// The score by which `Share::Smallest` picks a board: the lowest wins. It is the work that the
/// board would have had after one more turn, times the fourth power of its size, so small boards
/// get nearly all turns. Adding 40 cells makes the very smallest alike, or 1x1 would get every
/// turn.
fn weighted_work<B>(member: &Member<B>) -> f64 {
    let work = member.mutants * cost(member.cells) + COST_OF_A_TURN;
    work as f64 * (member.cells as f64 + 40.0).powi(4)
}

/// Draws one of the deepest members whose number of cells fits. Its chance falls with its rank, and with
/// the mutants that it has had, so that a dead end does not keep all the turns.
fn deep_member<B>(
    pool: &Pool<B>,
    fits: impl Fn(usize) -> bool,
    entropy: &mut dyn Entropy,
) -> Option<MemberNumber> {
    let fitting = pool.deepest_first().filter(|(_, member)| fits(member.cells));
    let mut total = 0;
    let mut drawn = None;
    for (rank, (number, member)) in (1..).zip(fitting.take(MOST_CONTENDERS)) {
        let weight = (u64::from(u32::MAX) / (rank * (member.mutants + MUTANTS_FOR_A_STEP))).max(1);
        total += weight as usize;
        // A weighted draw in one pass: each member replaces the choice so far with the probability
        // `weight / total`.
        if entropy.below(total) < weight as usize {
            drawn = Some(number);
        }
    }
    drawn
}

fn least(scores: impl Iterator<Item = (MemberNumber, f64)>) -> Option<MemberNumber> {
    scores.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(number, _)| number)
}

#[cfg(test)]
mod tests {
    use super::super::pool::TextHash;
    use super::*;
    use crate::engine::entropy::Seeded;

    /// Seeds of these sizes, numbered in order.
    fn pool_of(sizes: &[usize]) -> Pool<()> {
        let mut pool = Pool::new();
        for (index, &cells) in sizes.iter().enumerate() {
            pool.add(TextHash::of(&index.to_le_bytes()), || vec![((), cells)]);
        }
        pool
    }

    /// How many of 1,000 turns of the share each member gets.
    fn turns(share: Share, pool: &Pool<()>) -> Vec<usize> {
        let mut rng = Seeded::new(1);
        let drawn: Vec<_> = (0..1000).filter_map(|_| parent_for(share, pool, &mut rng)).collect();
        pool.numbers()
            .map(|number| drawn.iter().filter(|&&parent| parent == number).count())
            .collect()
    }

    #[test]
    fn each_share_gets_its_part_of_the_cost_whatever_its_boards_cost() {
        let (pool, mut rng) = (pool_of(&[1, 400, 90_000]), Seeded::new(1));
        let mut schedule = Schedule::new();
        for _ in 0..100_000 {
            if schedule.is_crossover_due() {
                schedule.charge(Share::Crossover, 90_000);
            }
            let Turn { share, parent } = schedule.turn(&pool, &mut rng);
            schedule.charge(share, parent.map_or(0, |parent| pool.get(parent).unwrap().cells));
        }
        let total = schedule.spent.iter().sum::<u64>();
        assert_eq!(
            schedule.spent.map(|spent| (100 * spent + total / 2) / total),
            [40, 35, 20, 2, 3]
        );
    }

    #[test]
    fn each_share_picks_boards_of_its_sizes() {
        let pool = pool_of(&[1, 400, 60_000, 90_000]);
        assert_eq!(turns(Share::Smallest, &pool), [1000, 0, 0, 0]);
        assert_eq!(turns(Share::DeepAndLarge, &pool), [0, 0, 0, 1000]);
        assert_eq!(turns(Share::Generated, &pool), [0; 4]);
        let any = turns(Share::DeepOfAnySize, &pool);
        assert!(any.iter().all(|&turns| turns > 0) && any[0] + any[1] > 800, "{any:?}");
    }

    #[test]
    fn a_deep_board_is_preferred_until_it_proves_a_dead_end() {
        let mut pool = pool_of(&[9, 9, 9]);
        let child = TextHash::of(b"child");
        pool.remember(child, pool.origin_below(0));
        pool.add(child, || vec![((), 9)]);
        let fresh = turns(Share::DeepAndLarge, &pool);
        assert!(fresh[3] > 2 * fresh[1].max(fresh[2]), "{fresh:?}");
        pool.get_mut(3).unwrap().mutants = 100 * MUTANTS_FOR_A_STEP;
        assert!(turns(Share::DeepAndLarge, &pool)[3] < 30);
    }
}
