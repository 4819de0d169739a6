//! The `move` and `solve` commands, which answer each position with one line.

use std::fmt;
use std::num::NonZeroUsize;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::Context;
use clap::Args;
use serde::Serialize;

use super::options::{BoardArgs, OpponentArgs, PositionArgs};
use super::values::{self, by};
use crate::engine::{
    Bounds, Cancel, Engine, Goal, Limits, Memory, Opponent, Score, SolveError, Solver,
};
use crate::notation;
use crate::plain::waiting::metered;
use crate::rules::{Game, Move, Shape};

/// A position, and who is to answer it.
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  connect_four move 4453 --level hard
  connect_four move 10,4,12 --size 12x9 --connect 5
  connect_four move 44p4 --rules popout
  connect_four move --seed 1 < positions.txt")]
pub struct MoveArgs {
    /// The columns played so far, - for none, or a position in another form. Without it, each line of stdin is a position
    #[arg(value_parser = by(str::parse::<String>), allow_negative_numbers = true)]
    moves: Option<String>,
    #[command(flatten)]
    opponent: OpponentArgs,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    board: BoardArgs,
}

impl MoveArgs {
    /// Prints a move for the position given, or for each one on stdin.
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let mut engine = Engine::new();
        let level = self.opponent.level()?.unwrap_or_default();
        let given = self.position.given(self.board, self.moves.as_deref())?;
        self.position.answer_each(self.board, given, |game| {
            let opponent = Opponent::new(level, self.opponent.seed())
                .with_time(self.opponent.time())
                .with_strength(self.opponent.strength());
            let choice = engine.choose(game, opponent, &Cancel::new());
            let played = choice.context("the computer found no move")?.played();
            Ok(self.position.numbering().write(played))
        })
    }
}

/// The time for a position of Pop Out, unless one is given: a proof may never come.
const POP_OUT_TIME: Duration = Duration::from_secs(10);

/// A position, what to find out about it, and what the search may use.
#[derive(Debug, Args)]
#[command(after_help = "\
The score is for the side to move: 0 is a draw, and the sooner the win, the higher the score.
In Pop Out it is W11, L3 or draw, where the number counts the winner's own moves.

Examples:
  connect_four solve 4455
  connect_four solve 44455554221 --analyse
  connect_four solve - --size 5x4 --weak
  connect_four solve 44p4 --rules popout
  connect_four solve --labelled --weak --json < scored.txt
  connect_four solve --time 10 --stats < positions.txt")]
pub struct SolveArgs {
    /// The columns played so far, - for none, or a position in another form. Without it, each line of stdin is a position
    #[arg(value_parser = by(str::parse::<String>), allow_negative_numbers = true)]
    moves: Option<String>,
    /// Print only 1 for a win, 0 for a draw or -1 for a loss, which is often quicker
    #[arg(long)]
    weak: bool,
    /// Print a score for each column, and x for a full one. In Pop Out, for each drop and then each pop
    #[arg(long, visible_alias = "analyze")]
    analyse: bool,
    /// Search even where the opening book has the answer
    #[arg(long)]
    no_book: bool,
    /// Append the nodes searched and the microseconds taken
    #[arg(long)]
    stats: bool,
    /// Print a JSON object for each position
    #[arg(long)]
    json: bool,
    /// How many threads search; Pop Out uses one [default: one for each core]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = by(|text| values::whole(text, 1..=Solver::MAX_THREADS)))]
    threads: Option<usize>,
    /// The most memory for the table, in mebibytes
    #[arg(long, value_name = "MIB", default_value_t = Memory::DEFAULT.mib())]
    #[arg(value_parser = by(|text| values::whole(text, 1..=Memory::MAX_MIB)))]
    #[arg(allow_negative_numbers = true)]
    memory: usize,
    /// Give up on a position after this long, and print ? for what is not proven [default: none, or 10 in Pop Out]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    #[arg(value_parser = by(values::seconds))]
    time: Option<Duration>,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    board: BoardArgs,
}

impl SolveArgs {
    /// Prints the score of the position given, or of each one on stdin.
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let given = self.position.given(self.board, self.moves.as_deref())?;
        let mut solver = self.solver(given.as_ref().map_or(self.board.shape()?, Game::shape))?;
        let answer = |game: &Game| self.answer(&mut solver, game);
        self.position.answer_each(self.board, given, answer)
    }

    /// The solver that the options describe, with memory reserved for `shape`.
    fn solver(&self, shape: Shape) -> anyhow::Result<Solver> {
        let solver = Solver::new()
            .with_memory(Memory::from_mib(self.memory)?)
            .with_book(!self.no_book);
        let threads = self.threads.and_then(NonZeroUsize::new);
        let mut solver = threads.into_iter().fold(solver, Solver::with_threads);
        solver.prepare(shape)?;
        Ok(solver)
    }

    /// The line of output for one position.
    fn answer(&self, solver: &mut Solver, game: &Game) -> anyhow::Result<String> {
        let (start, has_pops) = (Instant::now(), game.shape().has_pops());
        let time = self.time.or(has_pops.then_some(POP_OUT_TIME));
        let limits = time.into_iter().fold(Limits::none(), Limits::with_time);
        let progress = solver.progress.clone();
        let found = metered(&progress, || self.search(solver, game, &limits))?;
        let numbers = found.map(|bounds| match self.weak {
            true => bounds.sign().map(|sign| sign as i32),
            false => bounds.exact().map(Score::value).filter(|_| !has_pops),
        });
        let forecasts = found.map(|bounds| Some(bounds.exact()?.forecast(game).to_string()));
        let moves = notation::format_with(game, self.position.numbering());
        let (nodes, micros) = (solver.nodes(), start.elapsed().as_micros());
        if self.json {
            // Under the standard rules it has neither their name nor the forecasts.
            let rules = game.shape().rules().unusual_word();
            return Ok(serde_json::to_string(&Json {
                moves,
                score: numbers.position,
                scores: numbers.moves,
                rules,
                value: rules.and(Some(forecasts.position)),
                values: rules.and(forecasts.moves),
                nodes: self.stats.then_some(nodes),
                microseconds: self.stats.then_some(micros),
            })?);
        }
        let stats = self.stats.then(|| format!(" {nodes} {micros}"));
        let stats = stats.unwrap_or_default();
        Ok(match has_pops && !self.weak {
            true => format!("{moves}{forecasts}{stats}"),
            false => format!("{moves}{numbers}{stats}"),
        })
    }

    /// What is proven of the position within `limits`, and under `--analyse` of each move.
    fn search(
        &self,
        solver: &mut Solver,
        game: &Game,
        limits: &Limits,
    ) -> Result<Findings<Bounds>, SolveError> {
        // A line of Pop Out's JSON has the value beside its sign.
        let is_weak = self.weak && !(self.json && game.shape().has_pops());
        let goal = if is_weak { Goal::Sign } else { Goal::Exact };
        if !self.analyse {
            return Ok(Findings {
                position: Field::Proven(solver.narrow(game, goal, limits)?),
                moves: None,
            });
        }
        let all = solver.narrow_moves(game, &Vec::from_iter(game.legal_moves()), goal, limits)?;
        let field = |played| match all.iter().find(|pair| pair.0 == played) {
            Some(&(_, bounds)) => Field::Proven(bounds),
            None => Field::Illegal,
        };
        let columns = game.shape().each_column();
        let poppable = columns.clone().filter(|_| game.shape().has_pops());
        let pops = poppable.map(Move::Pop);
        Ok(Findings {
            position: Bounds::of_best(&all).map_or(Field::Unknown, Field::Proven),
            moves: Some(columns.map(Move::Drop).chain(pops).map(field).collect()),
        })
    }
}

/// What is printed for a position or a move. In JSON, all but a proven value is null.
#[derive(Clone, Copy, Serialize)]
#[serde(untagged)]
enum Field<T> {
    Illegal,
    Proven(T),
    /// Not proven in time.
    Unknown,
}

/// The field of a position, and under `--analyse` that of each drop and then each pop.
struct Findings<T> {
    position: Field<T>,
    moves: Option<Vec<Field<T>>>,
}

impl Findings<Bounds> {
    /// What `read` makes of each field's bounds, where they are close enough for it.
    fn map<T>(&self, read: impl Fn(Bounds) -> Option<T>) -> Findings<T> {
        let convert = |field: &Field<Bounds>| match *field {
            Field::Illegal => Field::Illegal,
            Field::Proven(bounds) => read(bounds).map_or(Field::Unknown, Field::Proven),
            Field::Unknown => Field::Unknown,
        };
        let moves = self.moves.as_ref();
        Findings {
            position: convert(&self.position),
            moves: moves.map(|all| all.iter().map(convert).collect()),
        }
    }
}

/// Writes the field of each move if there are such, and else that of the position, each after a space.
impl<T: fmt::Display> fmt::Display for Findings<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let position = std::slice::from_ref(&self.position);
        let fields = self.moves.as_deref().unwrap_or(position);
        fields.iter().try_for_each(|field| match field {
            Field::Illegal => f.write_str(" x"),
            Field::Proven(value) => write!(f, " {value}"),
            Field::Unknown => f.write_str(" ?"),
        })
    }
}

/// The object that `--json` prints for one position.
#[derive(Serialize)]
struct Json {
    moves: String,
    score: Field<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    scores: Option<Vec<Field<i32>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rules: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<Field<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    values: Option<Vec<Field<String>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    nodes: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    microseconds: Option<u128>,
}
