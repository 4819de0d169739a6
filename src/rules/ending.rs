//! Every way in which a game can end, on the board or off it.

use super::{Disc, Game, Move, Outcome};

/// Why a game is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// This side has a line.
    Line(Disc),
    /// In Pop Out, the side to move took the tie or had no pop.
    FullBoard,
    /// A position of Pop Out stood for the third time.
    Repetition,
    /// A game of Pop Out reached its greatest length.
    MoveLimit,
    /// This side gave up.
    Resignation(Disc),
    /// This side's time ran out.
    Timeout(Disc),
}

impl Ending {
    /// How `game` ended, given the side that `resigned`, if one did. `None` while it goes on.
    pub fn of(game: &Game, resigned: Option<Disc>) -> Option<Self> {
        let is_at_limit = game.shape().has_pops() && game.ply() == game.shape().max_moves();
        let on_board = game.outcome().map(|outcome| match outcome {
            Outcome::Win(disc) => Self::Line(disc),
            Outcome::Tie if game.moves().last() == Some(&Move::Tie) => Self::FullBoard,
            Outcome::Tie if game.is_repetition() => Self::Repetition,
            Outcome::Tie if is_at_limit => Self::MoveLimit,
            Outcome::Tie => Self::FullBoard,
        });
        resigned.map(Self::Resignation).or(on_board)
    }

    /// The side that won; `None` for a tie.
    pub const fn winner(self) -> Option<Disc> {
        match self {
            Self::Line(disc) => Some(disc),
            Self::FullBoard | Self::Repetition | Self::MoveLimit => None,
            Self::Resignation(loser) | Self::Timeout(loser) => Some(loser.other()),
        }
    }

    /// The side that lost while the game on the board went on, if one did.
    pub const fn loser_off_board(self) -> Option<Disc> {
        match self {
            Self::Resignation(loser) | Self::Timeout(loser) => Some(loser),
            _ => None,
        }
    }

    /// The result, whatever brought it about.
    pub fn outcome(self) -> Outcome {
        self.winner().map_or(Outcome::Tie, Outcome::Win)
    }
}
