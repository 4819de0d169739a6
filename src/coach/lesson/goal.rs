//! What an exercise asks for.

use serde::Deserialize;

use crate::engine::Score;
use crate::rules::{Disc, Game};

/// The task of the side to move. A number counts the winner's own discs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Goal {
    /// Play on to a win with at most this many discs.
    WinIn(usize),
    /// One move, after which the other side cannot win with this many discs.
    SafeFor(usize),
    /// One move that keeps a win.
    KeepWin,
    /// One move that does not lose.
    AvoidLoss,
    /// Play on to a win, however long it takes.
    PlayToWin,
    /// Play on to the end without losing.
    PlayToDraw,
}

impl Goal {
    /// The least score of a move that meets it, in an exercise that begins at `start`.
    pub fn least_score(self, start: &Game) -> Score {
        match self {
            Self::WinIn(discs) => Score::win_within(start, discs),
            Self::SafeFor(discs) => {
                let next = start.open_columns().find_map(|it| start.after(it).ok());
                next.map_or(Score::DRAW, |it| {
                    Score::win_within(&it, discs).opposing_target()
                })
            }
            Self::KeepWin | Self::PlayToWin => Score::DRAW.opposing_target(),
            Self::AvoidLoss | Self::PlayToDraw => Score::DRAW,
        }
    }

    /// Whether the game goes on after the first move, against perfect play.
    pub const fn is_played_out(self) -> bool {
        matches!(self, Self::WinIn(_) | Self::PlayToWin | Self::PlayToDraw)
    }

    /// The task in words, for a learner who plays `side`.
    pub fn words(self, side: Disc) -> String {
        let other = side.other();
        let task = match self {
            Self::WinIn(1) => "Win with one move.".to_owned(),
            Self::WinIn(discs) => format!("Win in {discs} moves."),
            Self::SafeFor(1) => format!("Do not let {other} win next move."),
            Self::SafeFor(discs) => format!("Stop {other} from winning in {discs} moves."),
            Self::KeepWin => "Find a move that leads to a win.".to_owned(),
            Self::AvoidLoss => "Find a move that does not lose.".to_owned(),
            Self::PlayToWin => "Play to the end, and win.".to_owned(),
            Self::PlayToDraw => "Play to the end, and do not lose.".to_owned(),
        };
        format!("You are {side}. {task}")
    }
}
