//! What a move does at once, as the discs on the board show, and the words for it.

use super::tactics::{Span, Win};
use super::threat::{self, above};
use crate::rules::{Cell, Disc, Ending, Game, Move};

/// Something true of one move. A *threat* is an empty cell that would complete a side's line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Consequence {
    Wins(Win),
    /// It is a pop that makes a line for each side, and so wins.
    WinsBoth(Win),
    /// It is a pop that makes this line for the opponent, and none for the mover.
    Loses(Span),
    /// It ties a game that pops could keep going, in this way.
    Ties(Ending),
    /// It is a drop that takes this win from the opponent.
    Blocks(Win),
    /// It is a pop that does so, and leaves none.
    Defends(Win),
    /// It is a drop that opens the cell above it, where the opponent has this win.
    Opens(Win),
    /// It leaves the opponent this win in any other way.
    Allows(Win),
    /// It gives the mover, who had none, this win by a pop.
    Threatens(Win),
    /// It gives the mover, who had none, these two wins.
    Forks([Win; 2]),
    /// It gives the mover a threat in this cell and in the one above, as was not so before.
    Stacks(Cell),
    /// It draws, and every other move loses.
    OnlyDraw,
    /// It loses, and no other move loses later.
    HoldsOut,
}

impl Consequence {
    /// What `played` does in `game`, for better or worse, if it does anything.
    pub fn of(game: &Game, played: Move) -> Option<Self> {
        let (next, column) = (game.after(played).ok()?, played.column()?);
        let (mover, opponent) = (game.turn(), game.turn().other());
        let opponent_line = || Span::after_pop(game.grid(), column, opponent);
        match Ending::of(&next, None) {
            Some(Ending::Line(side)) if side == opponent => opponent_line().map(Self::Loses),
            Some(Ending::Line(_)) => Some(match Win::by(game, mover, played)? {
                win if win.is_pop && opponent_line().is_some() => Self::WinsBoth(win),
                win => Self::Wins(win),
            }),
            Some(tie) if game.shape().has_pops() => Some(Self::Ties(tie)),
            _ => Self::in_defence(game, played, &next).or_else(|| Self::in_attack(game, &next)),
        }
    }

    /// What `played`, which leads to `next`, does about the opponent's wins.
    fn in_defence(game: &Game, played: Move, next: &Game) -> Option<Self> {
        let (opponent, is_drop) = (next.turn(), matches!(played, Move::Drop(_)));
        if is_drop && let Some(win) = Win::by(game, opponent, played) {
            return Some(Self::Blocks(win));
        }
        match Win::first(next, opponent) {
            Some(win) if is_drop && win.played() == played => Some(Self::Opens(win)),
            Some(win) => Some(Self::Allows(win)),
            None if is_drop => Win::first(game, opponent).map(Self::Blocks),
            None => Win::first(game, opponent).map(Self::Defends),
        }
    }

    /// What the move from `game` to `next` threatens.
    fn in_attack(game: &Game, next: &Game) -> Option<Self> {
        match Win::all(next, game.turn())[..] {
            // Threats made in place of a win earn no credit, and may have been there before.
            _ if Win::first(game, game.turn()).is_some() => None,
            [first, second, ..] => Some(Self::Forks([first, second])),
            [win] if win.is_pop => Some(Self::Threatens(win)),
            _ if game.shape().has_parity() => stack(game, next).map(Self::Stacks),
            _ => None,
        }
    }

    /// The cells that it speaks of, given the `game` before the move.
    pub fn cells(self, game: &Game) -> Vec<Cell> {
        match self {
            Self::Wins(win)
            | Self::WinsBoth(win)
            | Self::Blocks(win)
            | Self::Defends(win)
            | Self::Opens(win)
            | Self::Allows(win)
            | Self::Threatens(win) => win.line.cells(),
            Self::Loses(line) => line.cells(),
            Self::Forks(wins) => wins.map(|win| win.cell).into(),
            Self::Stacks(cell) => [cell].into_iter().chain(above(game, cell)).collect(),
            Self::Ties(_) | Self::OnlyDraw | Self::HoldsOut => Vec::new(),
        }
    }

    /// What follows the move's name in a sentence, given its `result`, as in `wins in 3`, and the word that leads to that.
    pub fn predicate(self, opponent: Disc, and: &str, result: &str) -> String {
        let falls = "the falling discs make a line";
        let tie = |why: &str| format!("ties the game: {why}");
        match self {
            Self::Wins(win) if win.is_pop => format!("wins now: {falls} {}", win.line),
            Self::Wins(_) => "wins now".to_owned(),
            Self::WinsBoth(win) => format!(
                "wins now: {falls} {}. {opponent} gets a line too, but the side that pops wins",
                win.line
            ),
            Self::Loses(line) => format!("loses at once: {falls} for {opponent} {line}"),
            Self::Ties(Ending::Repetition) => tie("the position stands for the third time"),
            Self::Ties(Ending::MoveLimit) => tie("no game may have more moves"),
            Self::Ties(_) => tie(&format!("the board is full, and {opponent} has no pop")),
            Self::Blocks(_) => format!("blocks {opponent}'s line, {and} {result}"),
            Self::Defends(win) => format!("stops {opponent} from winning {win}, {and} {result}"),
            Self::Opens(_) => format!("lets {opponent} win on top of it"),
            Self::Allows(win) => format!("lets {opponent} win {}", win.in_full()),
            Self::Threatens(win) => format!("threatens to win {win}, {and} {result}"),
            Self::Forks([first, second]) if first.is_pop || second.is_pop => {
                format!("threatens to win {first} or {second}, {and} {result}")
            }
            Self::Forks(_) => format!("makes two threats at once, {and} {result}"),
            Self::Stacks(Cell { column, .. }) => {
                format!("stacks two threats in column {column}, {and} {result}")
            }
            Self::OnlyDraw => "is the only move that holds the tie".to_owned(),
            Self::HoldsOut => format!("holds out longest, but {result}"),
        }
    }
}

/// The lower of a pair of threats, one on the other, that the move from `game` to `next` made.
fn stack(game: &Game, next: &Game) -> Option<Cell> {
    let side = game.turn();
    let was_threat = |&cell: &Cell| game.grid().completes_line(cell, side);
    let is_new =
        |pair: &&[Cell]| above(game, pair[0]) == Some(pair[1]) && !pair.iter().all(was_threat);
    Some(threat::cells(next, side).windows(2).find(is_new)?[0])
}
