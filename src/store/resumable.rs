//! Turns a saved series back into a session, and finds the one that a join code belongs to.

use anyhow::Context;

use super::record::{Against, Link, Played, SavedGame, Series, Snapshot, Unreadable};
use super::request::{Save, SeriesKey};
use crate::net::protocol::Endpoint;
use crate::rules::Disc;
use crate::session::{Adaptation, First, Player, Restored, Results, Session, Setup, Terms};

/// A saved series that can be continued: one from a file, or one that this run has saved.
#[derive(Clone, Debug)]
pub struct Resumable {
    pub snapshot: Snapshot,
    /// The file that it came from, as it was then.
    pub(super) origin: Option<SavedGame>,
    /// The key under which this run has saved it, if it has.
    pub(super) key: Option<SeriesKey>,
}

impl From<SavedGame> for Resumable {
    /// The series in a file.
    fn from(saved: SavedGame) -> Self {
        Self {
            snapshot: saved.snapshot.clone(),
            origin: Some(saved),
            key: None,
        }
    }
}

impl From<Save> for Resumable {
    /// The series that this run has just asked the store to keep.
    fn from(save: Save) -> Self {
        Self {
            snapshot: save.snapshot,
            origin: save.origin,
            key: Some(save.series),
        }
    }
}

impl Resumable {
    /// Where a network game was played; `None` for any other.
    pub fn endpoint(&self) -> anyhow::Result<Option<Endpoint>> {
        let Against::Remote { link } = &self.snapshot.played.against else {
            return Ok(None);
        };
        let link = link.as_ref().context("it has no address")?;
        let (role, address, code) = (link.role, link.address.parse()?, link.code.parse()?);
        Ok(Some(Endpoint {
            role,
            address,
            code,
        }))
    }

    /// Whether it comes from a file, and not from a game of this run.
    pub const fn is_from_file(&self) -> bool {
        self.key.is_none()
    }

    /// How many take-backs a network game has had.
    pub fn takebacks(&self) -> u32 {
        self.snapshot.played.link().map_or(0, |link| link.takebacks)
    }

    /// Whether it was played in the role and with the code of `endpoint`, and on the `terms` if any are named.
    pub fn belongs_to(&self, endpoint: &Endpoint, terms: Option<Terms>) -> bool {
        let played = &self.snapshot.played;
        let same = |link: &Link| {
            link.role == endpoint.role && link.code.parse().as_ref() == Ok(&endpoint.code)
        };
        played.link().is_some_and(same) && terms.is_none_or(|terms| terms == played.terms())
    }
}

/// The session that `snapshot` was taken of. Every move, the undone ones too, goes through the rules.
pub fn restore(Snapshot { played, series }: &Snapshot) -> Result<Session, Unreadable> {
    if played.against == Against::Person && played.seat != Disc::Red {
        return Err(Unreadable::damaged("the first of two players is Red"));
    }
    let redo: Result<Vec<_>, _> = series
        .redo
        .iter()
        .map(|it| it.read(played.game.shape()))
        .collect();
    let times = Vec::from_iter(series.times.iter().map(|&it| it.into()));
    let (wins, losses, ties) = (series.wins, series.losses, series.ties);
    let restored = Restored {
        seat: played.seat,
        round: series.round,
        earlier: Results { wins, losses, ties },
        moves: &played.game.moves()[played.given..],
        redo: &redo.map_err(Unreadable::damaged)?,
        resigned: played.resigned,
        assisted: played.assisted || played.link().is_some_and(|link| link.takebacks > 0),
        clocks: played.clocks,
        times: &times,
    };
    Session::restore(setup(played, series), &restored).map_err(Unreadable::damaged)
}

/// The settings that a saved series began with.
fn setup(played: &Played, series: &Series) -> Setup {
    let opponent = match played.against {
        Against::Person => Player::Person,
        Against::Computer { level } => Player::Computer(level),
        Against::Program { ref program } => Player::Program(program.clone()),
        Against::Remote { .. } => Player::Remote,
    };
    let adapting = series.adapting.unwrap_or_default();
    Setup {
        players: [Player::Person, opponent],
        names: played.names.clone(),
        start: played.game.opening(played.given),
        // A file does not say where its given moves came from.
        found: played.given,
        assisted: false,
        clock: played.terms().clock,
        first: series.human_first.map(First::from_answer),
        seed: series.seed,
        time: (!series.usual_time).then_some(series.think_seconds.0),
        adaptation: Adaptation {
            strength: played.strength.unwrap_or_default(),
            trend: adapting.trend,
            is_stored: adapting.stored,
        },
    }
}
