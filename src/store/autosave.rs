//! Between a session and its saved form: when it is saved, what is kept, and how it is made again.

use anyhow::Context;

use super::record::{Adapting, Against, GameRecord, Link, Seconds, Series, Stamp, Unreadable};
use crate::engine::Opponent;
use crate::net::{Endpoint, Peer};
use crate::session::json::Millis;
use crate::session::{
    Adaptation, Change, ClockReading, First, Player, Program, Restored, Results, Session, Setup,
    Terms,
};

/// Identifies one series among those that this run of the program has opened.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct SeriesKey(pub u64);

/// A series that can be continued: one from a file, or one that this run asks the store to keep.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Save {
    pub record: GameRecord,
    /// The file that the game was resumed from, as it was then.
    pub(super) origin: Option<GameRecord>,
    /// The key under which this run has saved it, if it has.
    pub(super) key: Option<SeriesKey>,
}

impl From<GameRecord> for Save {
    /// The series in a file.
    fn from(record: GameRecord) -> Self {
        Self {
            origin: Some(record.clone()),
            record,
            key: None,
        }
    }
}

impl Save {
    /// A key that every state of one game has, and no other game.
    pub fn game_key(&self) -> (Option<SeriesKey>, u32) {
        (self.key, self.record.round())
    }

    /// Whether it comes from a file, and not from a game of this run.
    pub const fn is_from_file(&self) -> bool {
        self.key.is_none()
    }

    /// Where a network game was played; `None` for any other.
    pub fn endpoint(&self) -> anyhow::Result<Option<Endpoint>> {
        let Against::Remote { link } = &self.record.against else {
            return Ok(None);
        };
        let link = link.as_ref().context("it has no address")?;
        Ok(Some(Endpoint {
            role: link.role,
            address: link.address.as_deref().map(str::parse).transpose()?,
            code: link.code.parse()?,
            name: self.record.names[0].clone(),
        }))
    }

    /// Whether it was played in the role and with the code of `endpoint`, and on the `terms` if any are named.
    pub fn belongs_to(&self, endpoint: &Endpoint, terms: Option<Terms>) -> bool {
        let same = |link: &Link| {
            link.role == endpoint.role && link.code.parse().as_ref() == Ok(&endpoint.code)
        };
        self.record.link().is_some_and(same)
            && terms.is_none_or(|terms| terms == self.record.terms())
    }
}

/// What the store has been told of one series. It is saved after each change, once it has something to lose.
#[derive(Clone, Debug)]
pub struct Autosave {
    key: SeriesKey,
    /// The file that the current game was resumed from.
    origin: Option<GameRecord>,
    /// Whether the current game has been saved.
    saved: bool,
}

impl Autosave {
    /// For a new series.
    pub const fn new(key: SeriesKey) -> Self {
        Self {
            key,
            origin: None,
            saved: false,
        }
    }

    /// For a series that goes on in its own file. It takes `key` unless this run has saved it before.
    pub fn resuming(save: &Save, key: SeriesKey) -> Self {
        Self {
            key: save.key.unwrap_or(key),
            origin: save.origin.clone(),
            saved: true,
        }
    }

    /// What to keep of `session` after `change`, if there is anything.
    pub fn after(
        &mut self,
        change: Change,
        session: &Session,
        peer: Option<&Peer>,
    ) -> Option<Box<Save>> {
        if change == Change::NewGame {
            *self = Self::new(self.key);
        }
        (change != Change::Nothing).then_some(())?;
        self.saved |= !session.is_untouched();
        self.latest(session, peer)
    }

    /// The state of `session`, if its game has been saved.
    pub fn latest(&self, session: &Session, peer: Option<&Peer>) -> Option<Box<Save>> {
        let record = record_of(session, peer).filter(|_| self.saved)?;
        Some(Box::new(Save {
            record,
            origin: self.origin.clone(),
            key: Some(self.key),
        }))
    }
}

/// The saved form of `session`; `None` for the classic game, which is never saved.
pub fn record_of(session: &Session, peer: Option<&Peer>) -> Option<GameRecord> {
    let setup = session.setup();
    Some(GameRecord {
        stamp: Stamp::default(),
        game: session.game().clone(),
        given: setup.start.ply(),
        against: against(setup.opponent(), peer)?,
        strength: setup.strength(),
        names: setup.names.clone(),
        seat: session.seats()[0],
        resigned: session.resigned(),
        assisted: session.is_assisted(),
        clocks: session.clocks().map(as_written),
        series: Some(series(session)),
    })
}

/// The saved form of an `opponent`, with what a network game needs to reach its `peer` again.
fn against(opponent: &Player, peer: Option<&Peer>) -> Option<Against> {
    let link = |peer: &Peer| Link {
        role: peer.endpoint.role,
        code: peer.endpoint.code.to_string(),
        address: peer.endpoint.address.as_ref().map(ToString::to_string),
        takebacks: peer.takebacks(),
    };
    Some(match opponent.clone() {
        Player::Person => Against::Person,
        Player::Computer(level) => Against::Computer { level },
        Player::Program(program) => Against::Program { program },
        Player::Remote => Against::Remote {
            link: peer.map(link),
        },
        Player::Classic(_) => return None,
    })
}

/// The clocks as a file keeps them. A save that read back otherwise would look like another copy's.
fn as_written(mut reading: ClockReading) -> ClockReading {
    reading.red = Millis::from(reading.red).into();
    reading.yellow = Millis::from(reading.yellow).into();
    reading
}

/// All that is saved besides the current game.
fn series(session: &Session) -> Series {
    let (setup, Results { wins, losses, ties }) = (session.setup(), session.earlier());
    let times = session.clock().map(|clock| &clock.after);
    Series {
        times: times.into_iter().flatten().map(|&it| it.into()).collect(),
        redo: session.redo_moves().map(Into::into).collect(),
        seed: setup.seed,
        round: session.round(),
        wins,
        losses,
        ties,
        human_first: setup.first.map(|first| first == First::You),
        think_seconds: Seconds(setup.time.unwrap_or(match setup.opponent() {
            Player::Program(_) => Program::MOVE_TIME,
            _ => Opponent::DEFAULT_TIME,
        })),
        usual_time: setup.time.is_none(),
        adapting: setup.strength().map(|_| Adapting {
            trend: setup.adaptation.trend,
            stored: setup.adaptation.is_stored,
        }),
    }
}

/// The session that `record` was taken of. Every move, the undone ones too, goes through the rules.
pub fn restore(record: &GameRecord) -> Result<Session, Unreadable> {
    let missing = || Unreadable::damaged("it has no series");
    let series = record.series.as_ref().ok_or_else(missing)?;
    let shape = record.game.shape();
    let redo: Result<Vec<_>, _> = series.redo.iter().map(|it| it.read(shape)).collect();
    let times = Vec::from_iter(series.times.iter().map(|&it| it.into()));
    let (wins, losses, ties) = (series.wins, series.losses, series.ties);
    let restored = Restored {
        seat: record.seat,
        round: series.round,
        earlier: Results { wins, losses, ties },
        moves: &record.game.moves()[record.given..],
        redo: &redo.map_err(Unreadable::damaged)?,
        resigned: record.resigned,
        assisted: record.assisted || record.link().is_some_and(|link| link.takebacks > 0),
        clocks: record.clocks,
        times: &times,
    };
    Session::restore(setup(record, series), &restored).map_err(Unreadable::damaged)
}

/// The settings that a saved series began with.
fn setup(record: &GameRecord, series: &Series) -> Setup {
    let adapting = series.adapting.unwrap_or_default();
    Setup {
        players: [Player::Person, record.against.player()],
        names: record.names.clone(),
        start: record.game.opening(record.given),
        // A file does not say where its given moves came from.
        found: record.given,
        assisted: false,
        clock: record.terms().clock,
        first: series.human_first.map(First::from_answer),
        seed: series.seed,
        time: (!series.usual_time).then_some(series.think_seconds.0),
        adaptation: Adaptation {
            strength: record.strength.unwrap_or_default(),
            trend: adapting.trend,
            is_stored: adapting.stored,
        },
    }
}
