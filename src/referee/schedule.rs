//! What a match is to be: its players, its settings, and the games that make it up.

use std::collections::HashSet;
use std::fmt;
use std::num::NonZeroUsize;
use std::str::FromStr;
use std::time::Duration;

use super::Rating;
use crate::engine::{Level, Limits, Solver, Strength};
use crate::rules::{Disc, Game, Grid, Shape};
use crate::session::{Program, ProgramError};
use crate::util::rng::SeededRng;
use crate::util::text::printable;

/// What PLAYER stands for on the command line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Contestant {
    /// The step matters to `adaptive` alone, and is the default if there is none.
    Computer(Level, Option<Strength>),
    Program(Program),
}

impl Contestant {
    /// The step of `adaptive` that it is.
    pub const fn step(strength: Strength) -> Self {
        Self::Computer(Level::Adaptive, Some(strength))
    }

    /// Its name where there is little room.
    pub fn short_name(&self) -> String {
        match self {
            Self::Program(program) => program.short_name().to_owned(),
            Self::Computer(..) => self.to_string(),
        }
    }
}

/// Reads `hard`, `adaptive:12`, `cmd:COMMAND` or `kaggle:FILE.py`.
impl FromStr for Contestant {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        let (name, step) = text.split_once(':').unzip();
        match (name.unwrap_or(text).parse(), step, text.parse()) {
            (Ok(level), None, _) => Ok(Self::Computer(level, None)),
            (Ok(Level::Adaptive), Some(step), _) => Ok(Self::step(step.parse()?)),
            (Ok(level), Some(_), _) => anyhow::bail!("{level} has no steps: only adaptive does"),
            (_, _, Err(ProgramError::NoKind)) => {
                let levels = Vec::from_iter(Level::ALL.iter().map(|level| level.name())).join(", ");
                let tip = tip(text);
                anyhow::bail!("use {levels}, adaptive:N, cmd:COMMAND or kaggle:FILE.py{tip}")
            }
            (_, _, program) => Ok(Self::Program(program?)),
        }
    }
}

/// How to name the program that `text` seems to be; nothing if it seems to be none.
fn tip(text: &str) -> String {
    let (shown, python) = (printable(text, 200), Program::PYTHON);
    match (text.ends_with(".py"), text.contains(' ')) {
        (true, false) => format!(
            "\n\n  tip: for a Kaggle agent write kaggle:{shown}, and for a program that reads moves 'cmd:{python} {shown}'"
        ),
        _ if text.contains(['.', '/', '\\', ' ']) => {
            format!("\n\n  tip: for a program that reads moves write 'cmd:{shown}'")
        }
        _ => String::new(),
    }
}

/// Writes it as it is typed.
impl fmt::Display for Contestant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Computer(level, None) => level.fmt(f),
            Self::Computer(level, Some(step)) => write!(f, "{level}:{step}"),
            Self::Program(program) => program.fmt(f),
        }
    }
}

/// The pairs of games in one round of a rating. Their steps are chosen together, before any is played.
const ROUND_PAIRS: u32 = 5;
/// How many games of a match may be handed out ahead of the first whose result is not counted, for each job.
const AHEAD: u32 = 128;

/// The settings of a match.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Match {
    pub first: Contestant,
    /// `None` where the first player is to be rated against the steps of `adaptive`.
    pub second: Option<Contestant>,
    pub shape: Shape,
    pub games: u32,
    pub seed: u64,
    /// How long an outside program has for a move, if not its usual time.
    pub move_time: Option<Duration>,
    /// Whether games start from drawn openings, and not from the empty board.
    pub has_openings: bool,
    /// How many games are played at once.
    pub jobs: NonZeroUsize,
}

impl Match {
    /// The outside programs among the players.
    pub fn programs(&self) -> impl Iterator<Item = &Program> {
        self.named().filter_map(|player| match player {
            Contestant::Program(program) => Some(program),
            Contestant::Computer(..) => None,
        })
    }

    /// The players that the command named.
    pub fn named(&self) -> impl Iterator<Item = &Contestant> {
        [&self.first].into_iter().chain(&self.second)
    }
}

/// One game to be played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pairing {
    /// Its place in the match, from 1.
    pub number: u32,
    pub opening: Game,
    /// The first player's colour.
    pub seat: Disc,
    /// The step that the first player meets, in a rating.
    pub step: Option<Strength>,
    /// Decides among the moves that our own levels rate alike.
    pub seed: u64,
}

impl Pairing {
    /// Its place in the match, from 0.
    pub(super) const fn place(&self) -> usize {
        self.number as usize - 1
    }
}

/// Hands out the games in order. What they are never depends on how many are played at once.
pub struct Schedule<'a> {
    settings: &'a Match,
    openings: Openings,
    /// The game that was handed out last.
    last: Option<Pairing>,
    /// The steps for the rest of a rating's round.
    steps: Vec<Strength>,
}

impl<'a> Schedule<'a> {
    /// Before the first game.
    pub fn new(settings: &'a Match) -> Self {
        Self {
            settings,
            openings: Openings::new(settings.shape, settings.seed),
            last: None,
            steps: Vec::new(),
        }
    }

    /// The next game, once enough results are `counted` in `rating`; `None` until then, and after the last.
    pub(super) fn next(&mut self, counted: u32, rating: &Rating) -> Option<Pairing> {
        let given = self.last.as_ref().map_or(0, |it| it.number);
        let starts_round = self.settings.second.is_none() && given.is_multiple_of(2 * ROUND_PAIRS);
        let most = AHEAD * self.settings.jobs.get() as u32;
        let ahead = if starts_round { 1 } else { most };
        if given == self.settings.games || given - counted >= ahead {
            return None;
        }
        if starts_round {
            let chance = |pair| (f64::from(pair) + 0.5) / f64::from(ROUND_PAIRS);
            self.steps = Vec::from_iter((0..ROUND_PAIRS).map(|it| rating.step_at(chance(it))));
        }
        self.last = Some(self.pairing(given + 1));
        self.last.clone()
    }

    /// The game of this `number`: the last one again with the colours swapped, or else a new opening.
    fn pairing(&mut self, number: u32) -> Pairing {
        let seed = SeededRng::keyed(self.settings.seed, [u64::from(number - 1)]).bits();
        match self.last.take().filter(|it| it.seat == Disc::Red) {
            Some(first) => Pairing {
                number,
                seat: Disc::Yellow,
                seed,
                ..first
            },
            None => Pairing {
                number,
                opening: match self.settings.has_openings {
                    true => self.openings.draw(),
                    false => Game::new(self.settings.shape),
                },
                seat: Disc::Red,
                step: self.steps.pop(),
                seed,
            },
        }
    }
}

/// The moves of the first openings on the standard board. Few shorter ones are draws.
const STANDARD_MOVES: usize = 4;
/// The moves of the first openings on any other board.
const OTHER_MOVES: usize = 2;
/// The most moves of any opening, which is as far as the book reaches.
const MOST_MOVES: usize = 8;
/// After this many unusable openings in a row, longer ones are tried.
const TRIES: usize = 200;
/// How many openings are remembered so that none comes twice.
const REMEMBERED: usize = 1000;

/// An endless series of openings, which depends only on the board and the seed.
pub struct Openings {
    shape: Shape,
    rng: SeededRng,
    moves: usize,
    seen: HashSet<Grid>,
    solver: Solver,
}

impl Openings {
    /// The series for this board and `seed`.
    pub fn new(shape: Shape, seed: u64) -> Self {
        Self {
            shape,
            rng: SeededRng::new(seed),
            moves: match shape {
                Shape::STANDARD => STANDARD_MOVES,
                _ => OTHER_MOVES,
            },
            seen: HashSet::new(),
            solver: Solver::new().with_threads(NonZeroUsize::MIN),
        }
    }

    /// The next opening. A board too small for new ones gets old ones, and at worst the empty board.
    pub fn draw(&mut self) -> Game {
        let first_try = self.moves;
        loop {
            if let Some(game) = (0..TRIES).find_map(|_| self.candidate()) {
                return game;
            }
            if self.moves < MOST_MOVES {
                self.moves += 1;
            } else if self.seen.is_empty() {
                return Game::new(self.shape);
            } else {
                self.moves = first_try.min(OTHER_MOVES);
                self.seen.clear();
            }
        }
    }

    /// Some random drops, if they make a new opening with no win in one, and on 7x6 a proven draw.
    fn candidate(&mut self) -> Option<Game> {
        let mut game = Game::new(self.shape);
        for _ in 0..self.moves {
            let column = self.rng.pick(&Vec::from_iter(game.open_columns()))?;
            game.play(column).ok()?;
        }
        let is_open = game.outcome().is_none() && game.winning_cells(game.turn()).next().is_none();
        (is_open && !self.seen.contains(game.grid())).then_some(())?;
        if self.shape == Shape::STANDARD {
            let value = self.solver.solve_weak(&game, &Limits::none());
            value.ok().filter(|value| value.is_eq())?;
        }
        if self.seen.len() == REMEMBERED {
            self.seen.clear();
        }
        self.seen.insert(game.grid().clone());
        Some(game)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{pop_out, shape};

    #[test]
    fn standard_openings_are_distinct_draws_and_follow_the_seed() {
        let draw = |seed| {
            let mut openings = Openings::new(Shape::STANDARD, seed);
            Vec::from_iter((0..20).map(|_| openings.draw()))
        };
        let (games, mut solver) = (draw(1), Solver::new());
        for game in &games {
            assert_eq!(solver.solve(game, &Limits::none()).unwrap().value(), 0);
        }
        assert_eq!(
            HashSet::<_>::from_iter(games.iter().map(Game::grid)).len(),
            20
        );
        assert!(games == draw(1) && games != draw(2));
    }

    #[test]
    fn the_smallest_boards_never_run_out() {
        for shape in [
            shape(1, 1, 2),
            shape(2, 2, 2),
            shape(1, 9, 4),
            pop_out(3, 2, 3),
        ] {
            let mut openings = Openings::new(shape, 1);
            assert!((0..40).all(|_| openings.draw().outcome().is_none()));
        }
    }
}
