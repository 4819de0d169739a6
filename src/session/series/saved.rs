//! A session as the files hold it, and back.

use super::{Session, Tally};
use crate::rules::{Column, Disc, Game};
use crate::session::{First, Mode, Setup};
use crate::store::record::{Against, Played, Seconds, Series, Snapshot, Unreadable};

impl Session {
    /// The form to save; `None` for the classic game, which is never saved.
    pub fn snapshot(&self) -> Option<Snapshot> {
        let against = match self.setup.mode {
            Mode::TwoPlayers => Against::Person,
            Mode::Computer(level) => Against::Computer { level },
            Mode::Remote => Against::Remote {
                link: self.link.clone(),
            },
            Mode::Classic(_) => return None,
        };
        let played = Played {
            game: self.game.clone(),
            given: self.setup.start.moves().len(),
            against,
            seat: self.seat,
            resigned: self.resigned,
            assisted: self.is_assisted(),
        };
        let series = self.series();
        Some(Snapshot { played, series })
    }

    /// The session that `snapshot` was taken of. What could be redone goes through the rules too.
    pub fn restore(snapshot: &Snapshot) -> Result<Self, Unreadable> {
        let Snapshot { played, series } = snapshot;
        if played.against == Against::Person && played.seat != Disc::Red {
            return Err(Unreadable::damaged("the first of two players is Red"));
        }
        let (wins, losses, ties) = (series.wins, series.losses, series.ties);
        Ok(Self {
            game: played.game.clone(),
            seat: played.seat,
            undone: undone(&played.game, &series.redo).map_err(Unreadable::damaged)?,
            resigned: played.resigned,
            assisted: played.assisted,
            earlier: Tally { wins, losses, ties },
            round: series.round,
            link: match &played.against {
                Against::Remote { link } => link.clone(),
                _ => None,
            },
            ..Self::new(setup(played, series), First::Human)
        })
    }

    /// All that is saved besides the game in hand.
    fn series(&self) -> Series {
        Series {
            redo: self
                .undone
                .iter()
                .rev()
                .map(|column| column.number())
                .collect(),
            seed: self.setup.seed,
            round: self.round,
            wins: self.earlier.wins,
            losses: self.earlier.losses,
            ties: self.earlier.ties,
            human_first: self.setup.first.map(|first| first == First::Human),
            think_seconds: Seconds(self.setup.time),
        }
    }
}

/// The settings that a saved series began with.
fn setup(played: &Played, series: &Series) -> Setup {
    let start = played.game.opening(played.given);
    let first = |human| if human { First::Human } else { First::Computer };
    Setup {
        mode: match played.against {
            Against::Person => Mode::TwoPlayers,
            Against::Computer { level } => Mode::Computer(level),
            Against::Remote { .. } => Mode::Remote,
        },
        start,
        first: series.human_first.map(first),
        seed: series.seed,
        time: series.think_seconds.0,
    }
}

/// The columns of `redo` as a session stacks them, once they have been played on a copy of `game`.
fn undone(game: &Game, redo: &[usize]) -> anyhow::Result<Vec<Column>> {
    let mut ahead = game.clone();
    for &number in redo {
        ahead.play(Column::new(number)?)?;
    }
    Ok(ahead
        .moves()
        .iter()
        .rev()
        .take(redo.len())
        .copied()
        .collect())
}
