//! One scale for how hard a puzzle is and how well a player solves. Both are estimates.

use std::fmt;

use crate::coach::tactics::{is_quiet, is_safe, must_block};
use crate::rules::Game;

/// Where a puzzle's rating starts. This and the weights below are guesses, not fitted to results.
const BASE: usize = 300;
/// For each disc that the player must drop.
const PER_DISC: usize = 130;
/// For each of the player's moves that neither blocks nor threatens.
const PER_QUIET_MOVE: usize = 120;
/// For each first move that does not lose at once.
const PER_CANDIDATE: usize = 20;
/// For each of those that also makes a threat, and so looks like the answer.
const PER_THREAT: usize = 30;
/// For a win on diagonals alone.
const DIAGONAL: usize = 70;
/// The most points that one result can move a player's rating.
const K_FACTOR: f64 = 60.0;
/// A player this far above a puzzle is expected to solve it ten times for each miss.
const ELO_SCALE: f64 = 400.0;

/// Points on an Elo scale.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PuzzleRating(pub u16);

impl PuzzleRating {
    /// A new player's, among the shortest puzzles.
    pub(super) const INITIAL: Self = Self(800);

    /// The rating of a `line` of positions, from a puzzle's start to its win.
    pub(super) fn estimate(line: &[Game]) -> Self {
        let (turns, _) = line.as_chunks::<2>();
        let quiet = turns.iter().filter(|[from, to]| is_quiet(from, to)).count();
        let choice = line.first().map_or(0, choice_points);
        let diagonal = usize::from(line.last().is_some_and(Game::is_won_on_diagonals));
        let points = BASE + PER_DISC * turns.len() + PER_QUIET_MOVE * quiet;
        Self((points + choice + DIAGONAL * diagonal) as u16)
    }

    /// The rating of a defence, whose wrong moves lose within `depth` discs of the other side.
    pub(super) fn of_defence(start: &Game, depth: usize) -> Self {
        Self((BASE + PER_DISC * depth + PER_QUIET_MOVE + choice_points(start)) as u16)
    }

    /// A player's rating after a first try at a puzzle of the rating `puzzle`.
    pub(super) fn after(self, puzzle: Self, solved: bool) -> Self {
        let (own, puzzle) = (f64::from(self.0), f64::from(puzzle.0));
        let expected = 1.0 / (1.0 + 10_f64.powf((puzzle - own) / ELO_SCALE));
        Self((own + K_FACTOR * (f64::from(solved) - expected)).round() as u16)
    }
}

/// The points for the first moves that the player has to choose among.
fn choice_points(start: &Game) -> usize {
    let safe = start.open_columns().filter(|&it| is_safe(start, it));
    let positions = safe.filter_map(|column| start.after(column).ok());
    let points = |next| PER_CANDIDATE + PER_THREAT * usize::from(must_block(&next));
    positions.map(points).sum()
}

/// Writes `about 1200`, so that every screen shows it as an estimate.
impl fmt::Display for PuzzleRating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "about {}", self.0)
    }
}
