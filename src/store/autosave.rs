//! Decides when a session is saved: after each change that it reports, once it has something to lose.

use super::record::{Adapting, Against, Link, Played, SavedGame, Seconds, Series, Snapshot};
use super::request::{Save, SeriesKey, StoreRequest};
use super::resumable::Resumable;
use crate::engine::Opponent;
use crate::net::Peer;
use crate::session::json::Millis;
use crate::session::{Change, Clock, ClockReading, First, Player, Program, Results, Session};

/// What the store has been told of one series.
#[derive(Clone, Debug)]
pub struct Autosave {
    key: SeriesKey,
    /// The file that the current game was resumed from.
    origin: Option<SavedGame>,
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
    pub fn resuming(series: &Resumable, key: SeriesKey) -> Self {
        Self {
            key: series.key.unwrap_or(key),
            origin: series.origin.clone(),
            saved: true,
        }
    }

    /// The request that saves `session` after `change`, if there is anything to save.
    pub fn after(
        &mut self,
        change: Change,
        session: &Session,
        peer: Option<&Peer>,
    ) -> Option<StoreRequest> {
        if change == Change::NewGame {
            *self = Self::new(self.key);
        }
        if change == Change::Nothing || !self.saved && session.is_untouched() {
            return None;
        }
        self.saved = true;
        self.save(session, peer).map(StoreRequest::Save)
    }

    /// The request that ends the series, if its last game was saved.
    pub fn close(&self, session: &Session, peer: Option<&Peer>) -> Option<StoreRequest> {
        self.save(session, peer)
            .filter(|_| self.saved)
            .map(StoreRequest::Close)
    }

    /// The current state, as the store takes it.
    fn save(&self, session: &Session, peer: Option<&Peer>) -> Option<Box<Save>> {
        Some(Box::new(Save {
            series: self.key,
            origin: self.origin.clone(),
            snapshot: snapshot(session, peer)?,
        }))
    }
}

/// The saved form of `session`; `None` for the classic game, which is never saved.
pub fn snapshot(session: &Session, peer: Option<&Peer>) -> Option<Snapshot> {
    let against = match *session.setup().opponent() {
        Player::Person => Against::Person,
        Player::Computer(level) => Against::Computer { level },
        Player::Program(ref program) => Against::Program {
            program: program.clone(),
        },
        Player::Remote => Against::Remote {
            link: peer.map(link),
        },
        Player::Classic(_) => return None,
    };
    let played = Played {
        game: session.game().clone(),
        given: session.setup().start.ply(),
        against,
        strength: session.setup().strength(),
        names: session.setup().names.clone(),
        seat: session.seats()[0],
        resigned: session.resigned(),
        assisted: session.is_assisted(),
        clocks: session.clocks().map(as_written),
    };
    Some(Snapshot {
        played,
        series: series(session),
    })
}

/// The clocks as a file keeps them. A save that read back otherwise would look like another copy's.
fn as_written(reading: ClockReading) -> ClockReading {
    let [red, yellow] = [reading.red, reading.yellow].map(|time| Millis::from(time).into());
    ClockReading {
        red,
        yellow,
        ..reading
    }
}

/// All that is saved besides the current game.
fn series(session: &Session) -> Series {
    let (setup, Results { wins, losses, ties }) = (session.setup(), session.earlier());
    let times = session.clock().map(Clock::after_each_move);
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

/// What a saved network game needs to reach the other side again.
fn link(peer: &Peer) -> Link {
    let endpoint = peer.endpoint();
    Link {
        role: endpoint.role,
        code: endpoint.code.to_string(),
        address: endpoint.address.to_string(),
        takebacks: peer.takebacks(),
    }
}
