//! Which cards the player knows, when each returns, and which to teach next.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::coach::repertoire::{Card, Repertoire};
use crate::learn::puzzle::PuzzleId;
use crate::learn::schedule::{Day, Schedule};
use crate::util::text::counted;

/// With this many cards due, no new one is sought out.
const BACKLOG: usize = 3;

/// Each card's id, in the order of teaching.
static IDS: LazyLock<Vec<PuzzleId>> = LazyLock::new(|| {
    let cards = Repertoire::built_in().cards.iter();
    cards.map(|card| PuzzleId::of(card.game().grid())).collect()
});

/// For each card on which sample games end, how many do, and the cards on the way to it.
static WAYS: LazyLock<Vec<(u32, Vec<usize>)>> = LazyLock::new(|| {
    let all = Repertoire::built_in();
    let way = |card: &Card| (card.games, all.cards_in(&card.game()));
    let ways = all.cards.iter().filter(|it| it.games > 0).map(way);
    ways.collect()
});

/// One try at a card. It names the position, so it still counts when the repertoire changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CardResult {
    pub id: PuzzleId,
    /// Whether it was played from memory. A card that was on show was not.
    pub solved: bool,
    pub day: Day,
}

impl CardResult {
    /// A try at the card with this `index`.
    pub(super) fn new(index: usize, solved: bool, day: Day) -> Self {
        let id = IDS[index];
        Self { id, solved, day }
    }
}

/// The player's tries at the cards. Those at positions that have no card count for nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CardProgress(Schedule);

impl CardProgress {
    /// Adds a try.
    pub fn add(&mut self, result: CardResult) {
        self.0.apply(result.id, result.solved, result.day);
    }

    /// Whether no card has been met.
    pub fn is_empty(&self) -> bool {
        self.0 == Schedule::default()
    }

    /// Whether the card with this `index` has never been met.
    pub(super) fn is_new(&self, index: usize) -> bool {
        !self.0.has_tried(IDS[index])
    }

    /// How many cards were right when they were last asked for.
    pub fn known(&self) -> usize {
        match self.is_empty() {
            true => 0,
            false => IDS.iter().filter(|&&id| self.0.is_known(id)).count(),
        }
    }

    /// As in `You know 40 cards, enough for 7 games in 10`.
    pub fn tally(&self) -> String {
        let known = self.known();
        if known == 0 {
            return "You know no cards yet".to_owned();
        }
        let knows = |way: &&(u32, Vec<usize>)| way.1.iter().all(|&it| self.0.is_known(IDS[it]));
        let won: u32 = WAYS.iter().filter(knows).map(|it| it.0).sum();
        let all: u32 = WAYS.iter().map(|it| it.0).sum();
        let tally = format!("You know {}", counted(known, "card"));
        match (10 * won / all.max(1)) as usize {
            0 => tally,
            tenths => format!("{tally}, enough for {} in 10", counted(tenths, "game")),
        }
    }

    /// The cards that have been met and are due `today`, in the order of teaching.
    pub(super) fn due(&self, today: Day) -> Vec<usize> {
        let is_due = |&index: &usize| !self.is_new(index) && self.0.wait(IDS[index], today) == 0;
        (0..IDS.len()).filter(is_due).collect()
    }

    /// The card to steer towards: the deepest that is due if several are, or else the first that is new.
    pub(super) fn next(&self, today: Day) -> Option<&'static Card> {
        let (cards, due) = (&Repertoire::built_in().cards, self.due(today));
        let deepest = due.iter().max_by_key(|&&it| cards[it].moves.len()).copied();
        let new = (0..cards.len()).find(|&it| self.is_new(it));
        let backlogged = deepest.filter(|_| due.len() >= BACKLOG);
        cards.get(backlogged.or(new).or(deepest)?)
    }
}
