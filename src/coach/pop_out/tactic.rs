//! What a move of Pop Out does at once, as the discs on the board show.

use super::win::{Span, Win};
use crate::rules::{Cell, Disc, Ending, Game, Move};

/// Something true of one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tactic {
    Wins(Win),
    /// It is a pop that makes a line for each side, and so wins.
    WinsBoth(Win),
    /// It is a pop that makes this line for the opponent, and none for the mover.
    Loses(Span),
    /// It brings about a position for the third time.
    Repeats,
    /// It is the last move that a game may have.
    ReachesLimit,
    /// It fills the board, and the opponent has no pop.
    LeavesNoMove,
    /// It leaves the opponent this win.
    Allows(Win),
    /// It is a drop that takes this win from the opponent, and leaves none.
    Blocks(Win),
    /// It is a pop that does so.
    Defends(Win),
    /// It gives the mover, who had none, this win by a pop.
    Threatens(Win),
    /// It gives the mover, who had none, these two wins.
    Forks([Win; 2]),
}

impl Tactic {
    /// What `played` does in `game`, for better or worse, if it does anything.
    pub fn of(game: &Game, played: Move) -> Option<Self> {
        let (next, column) = (game.after(played).ok()?, played.column()?);
        let (mover, opponent) = (game.turn(), game.turn().other());
        let opponent_line = || Span::after_pop(game.grid(), column, opponent);
        match Ending::of(&next, None) {
            None => Self::of_open(game, played, &next),
            Some(Ending::Line(side)) if side == opponent => opponent_line().map(Self::Loses),
            Some(Ending::Line(_)) => {
                let win = (Win::all(game, mover).into_iter()).find(|it| it.played() == played)?;
                Some(match win.is_pop && opponent_line().is_some() {
                    true => Self::WinsBoth(win),
                    false => Self::Wins(win),
                })
            }
            Some(Ending::Repetition) => Some(Self::Repeats),
            Some(Ending::MoveLimit) => Some(Self::ReachesLimit),
            Some(_) => Some(Self::LeavesNoMove),
        }
    }

    /// The same for a move after which the game goes on, at `next`.
    fn of_open(game: &Game, played: Move, next: &Game) -> Option<Self> {
        let (mover, opponent) = (game.turn(), game.turn().other());
        if let Some(win) = Win::first(next, opponent) {
            return Some(Self::Allows(win));
        }
        match (
            Win::first(game, opponent),
            played,
            &Win::all(next, mover)[..],
        ) {
            (Some(win), Move::Pop(_), _) => Some(Self::Defends(win)),
            (Some(win), ..) => Some(Self::Blocks(win)),
            // Threats made in place of a win earn no credit, and may have been there before.
            _ if Win::first(game, mover).is_some() => None,
            (.., &[first, second, ..]) => Some(Self::Forks([first, second])),
            (.., &[win]) if win.is_pop => Some(Self::Threatens(win)),
            _ => None,
        }
    }

    /// The cells that it speaks of.
    pub fn cells(self) -> Vec<Cell> {
        match self {
            Self::Wins(win)
            | Self::WinsBoth(win)
            | Self::Allows(win)
            | Self::Blocks(win)
            | Self::Defends(win)
            | Self::Threatens(win) => win.line.cells(),
            Self::Loses(line) => line.cells(),
            Self::Forks(wins) => wins.iter().flat_map(|win| win.line.cells()).collect(),
            Self::Repeats | Self::ReachesLimit | Self::LeavesNoMove => Vec::new(),
        }
    }

    /// What follows the move's name in a sentence. `result` gives its worth, as in `and wins in 3`.
    pub fn predicate(self, opponent: Disc, result: &str) -> String {
        let falls = "the falling discs make a line";
        match self {
            Self::Wins(win) if win.is_pop => format!("wins now: {falls} {}", win.line),
            Self::Wins(_) => "wins now".to_owned(),
            Self::WinsBoth(win) => format!(
                "wins now: {falls} {}. {opponent} gets a line too, but the side that pops wins",
                win.line
            ),
            Self::Loses(line) => format!("loses at once: {falls} for {opponent} {line}"),
            Self::Repeats => "ties the game: the position stands for the third time".to_owned(),
            Self::ReachesLimit => "ties the game: no game may have more moves".to_owned(),
            Self::LeavesNoMove => {
                format!("ties the game: the board is full, and {opponent} has no pop")
            }
            Self::Allows(win) => format!("lets {opponent} win {}", win.in_full()),
            Self::Blocks(_) => format!("blocks {opponent}'s line, {result}"),
            Self::Defends(win) => format!("stops {opponent} from winning {win}, {result}"),
            Self::Threatens(win) => format!("threatens to win {win}, {result}"),
            Self::Forks([first, second]) => {
                format!("threatens to win {first} or {second}, {result}")
            }
        }
    }
}
