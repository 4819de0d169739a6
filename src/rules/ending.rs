//! Every way in which a game can end, on the board or off it.

use super::{Disc, Game, Outcome};

/// Why a game is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// This side made a line.
    Line(Disc),
    FullBoard,
    /// This side gave up.
    Resignation(Disc),
}

impl Ending {
    /// How `game` ended, given the side that `resigned`, if one did. `None` while it goes on.
    pub fn of(game: &Game, resigned: Option<Disc>) -> Option<Self> {
        let on_board = game.outcome().map(|outcome| match outcome {
            Outcome::Win(disc) => Self::Line(disc),
            Outcome::Tie => Self::FullBoard,
        });
        resigned.map(Self::Resignation).or(on_board)
    }

    /// The side that won; `None` for a tie.
    pub const fn winner(self) -> Option<Disc> {
        match self {
            Self::Line(disc) => Some(disc),
            Self::FullBoard => None,
            Self::Resignation(loser) => Some(loser.other()),
        }
    }

    /// The result, whatever brought it about.
    pub fn outcome(self) -> Outcome {
        self.winner().map_or(Outcome::Tie, Outcome::Win)
    }
}
