//! The computer's turn: the question for the engine or an outside program, or the classic game's random column.

use std::time::Duration;

use super::{Player, Program, Session};
use crate::engine::{Choice, Level, Opponent};
use crate::rules::{Column, Game, Move};
use crate::util::classic_rng::{ClassicRng, ClassicSeed};
use crate::util::rng::SeededRng;

/// How the computer's move is to be had.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ComputerTurn {
    /// The classic generator has drawn it.
    Drawn(Choice),
    /// The engine must be asked, which may take a while.
    Search(SearchRequest),
    /// An outside program must be asked.
    Ask(ProgramRequest),
}

/// Everything that is needed to ask an outside program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProgramRequest {
    pub program: Program,
    pub game: Game,
    /// Its time for the move, if not the usual one.
    pub move_time: Option<Duration>,
    /// What is left on its clock, after which a move is of no use.
    pub clock: Duration,
}

impl ProgramRequest {
    /// The request for a move of `program` in `game`, with no clock.
    pub const fn new(program: Program, game: Game, move_time: Option<Duration>) -> Self {
        Self {
            program,
            game,
            move_time,
            clock: Duration::MAX,
        }
    }
}

/// Everything that the engine needs, owned, so that it can go to another thread.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SearchRequest {
    pub game: Game,
    pub opponent: Opponent,
}

impl ComputerTurn {
    /// The computer's next move in `session`, if it is to move.
    pub fn of(session: &Session) -> Option<Self> {
        let (game, time) = (session.game(), session.setup().time);
        Some(match session.player(game.turn()).clone() {
            _ if session.is_over() => return None,
            Player::Person | Player::Remote => return None,
            Player::Computer(level) => Self::Search(SearchRequest {
                game: game.clone(),
                opponent: opponent(session, level),
            }),
            Player::Classic(seed) => Self::Drawn(Choice::new(classic(session, seed)?, false)),
            Player::Program(program) => Self::Ask(ProgramRequest::new(program, game.clone(), time)),
        })
    }
}

/// The engine's settings for its next move at this `level`, with the time on its clock.
fn opponent(session: &Session, level: Level) -> Opponent {
    let opponent = Opponent::new(level, game_seed(session))
        .with_time(session.setup().time.unwrap_or(Opponent::DEFAULT_TIME))
        .with_strength(session.setup().adaptation.strength);
    session.clocks().map_or(opponent, |reading| {
        let left = reading.of(session.game().turn());
        opponent.with_clock(left.0, reading.control.increment)
    })
}

/// The first game uses the seed as given, so that it agrees with the `move` command.
fn game_seed(session: &Session) -> u64 {
    match session.round() {
        0 => session.setup().seed,
        round => SeededRng::keyed(session.setup().seed, [round.into()]).bits(),
    }
}

/// Draws `rand() % 7` until the column has room, after repeating the draws of the earlier turns.
fn classic(session: &Session, seed: ClassicSeed) -> Option<Move> {
    let (game, mut rng) = (session.game(), ClassicRng::new(seed));
    let columns = game.shape().columns();
    let mut draw = |discs| {
        let position = game.opening(discs);
        std::iter::repeat_with(|| Column::at(rng.rand() as usize % columns))
            .find(|&column| position.grid().landing(column).is_some())
    };
    let turns = session.setup().start.ply() + 1..=game.ply();
    let column = turns.step_by(2).fold(None, |_, discs| draw(discs));
    column.map(Move::Drop)
}
