//! The `solve` command.

use std::fmt;
use std::num::NonZeroUsize;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use clap::Args;
use serde::Serialize;

use super::board::BoardArgs;
use super::filter;
use super::position::PositionArgs;
use super::values::{self, by};
use crate::engine::{Bounds, Limits, Memory, SolveError, Solver};
use crate::notation;
use crate::plain::progress::metered;
use crate::rules::{Game, Shape};

/// The end of `solve --help`.
const EXAMPLES: &str = "\
The score is for the side to move: 0 is a draw, and the sooner the win, the higher the score.

Examples:
  connect_four solve 4455
  connect_four solve 44455554221 --analyse
  connect_four solve - --size 5x4 --weak
  connect_four solve --labelled --weak --json < scored.txt
  connect_four solve --time 10 --stats < positions.txt";

/// A position, what to find out about it, and what the search may use.
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub struct SolveArgs {
    /// The columns played so far, - for none, or a position in another form. Without it, each line of stdin is a position
    #[arg(value_parser = by(str::parse::<String>), allow_negative_numbers = true)]
    moves: Option<String>,
    /// Print only 1 for a win, 0 for a draw or -1 for a loss, which is often quicker
    #[arg(long)]
    weak: bool,
    /// Print a score for each column, and x for a full one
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
    /// How many threads search [default: one for each core]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = by(|text| values::whole(text, 1..=Solver::MAX_THREADS)))]
    threads: Option<usize>,
    /// The most memory for the table, in mebibytes
    #[arg(long, value_name = "MIB", default_value_t = Memory::DEFAULT.mib())]
    #[arg(value_parser = by(|text| values::whole(text, 1..=Memory::MAX_MIB)))]
    #[arg(allow_negative_numbers = true)]
    memory: usize,
    /// Give up on a position after this long, and print ? for what is not proven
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
        let position = |moves| self.position.unfinished(self.board, "[MOVES]", moves);
        let game = self.moves.as_deref().map(position).transpose()?;
        let mut solver = self.solver(game.as_ref().map_or(self.board.shape()?, Game::shape))?;
        let Some(game) = game else {
            return filter::answer_lines(self.position.options(self.board), |game| {
                self.answer(&mut solver, game)
            });
        };
        filter::print(&self.answer(&mut solver, &game)?)?;
        Ok(ExitCode::SUCCESS)
    }

    /// The solver that the options describe, with its memory reserved for `shape`.
    fn solver(&self, shape: Shape) -> anyhow::Result<Solver> {
        let memory = Memory::from_mib(self.memory)?;
        let mut solver = Solver::new().with_memory(memory).with_book(!self.no_book);
        if let Some(threads) = self.threads.and_then(NonZeroUsize::new) {
            solver = solver.with_threads(threads);
        }
        solver.prepare(shape)?;
        Ok(solver)
    }

    /// The line of output for one position.
    fn answer(&self, solver: &mut Solver, game: &Game) -> anyhow::Result<String> {
        let limits = (self.time).map_or_else(Limits::none, |time| Limits::none().with_time(time));
        let start = Instant::now();
        let (score, scores) = metered(&solver.progress(), || match self.analyse {
            true => self
                .column_scores(solver, game, &limits)
                .map(|scores| (best(&scores), Some(scores))),
            false => self.score(solver, game, &limits).map(|score| (score, None)),
        })?;
        let answer = Answer {
            moves: notation::format_with(game, self.position.numbering()),
            score,
            scores,
            nodes: self.stats.then(|| solver.nodes()),
            microseconds: self.stats.then(|| start.elapsed().as_micros()),
        };
        Ok(match self.json {
            true => serde_json::to_string(&answer)?,
            false => answer.to_string(),
        })
    }

    /// The position's own score.
    fn score(
        &self,
        solver: &mut Solver,
        game: &Game,
        limits: &Limits,
    ) -> Result<Value, SolveError> {
        let found = if self.weak {
            solver.solve_weak(game, limits).map(|sign| sign as i32)
        } else {
            solver.solve(game, limits).map(|score| score.value())
        };
        match found {
            Err(SolveError::Stopped(_)) => Ok(Value::Unknown),
            found => found.map(Value::Proven),
        }
    }

    /// A score for every column of the board, from left to right.
    fn column_scores(
        &self,
        solver: &mut Solver,
        game: &Game,
        limits: &Limits,
    ) -> Result<Vec<Value>, SolveError> {
        let columns = if self.weak {
            solver.analyse_weak(game, limits)?
        } else {
            solver.analyse(game, limits)?
        };
        let mut scores = vec![Value::Full; game.shape().columns()];
        for (column, bounds) in columns {
            scores[column.index()] = self.proven(bounds).map_or(Value::Unknown, Value::Proven);
        }
        Ok(scores)
    }

    /// The number to print for a column, if its bounds are close enough to give one.
    fn proven(&self, bounds: Bounds) -> Option<i32> {
        if self.weak {
            bounds.sign().map(|sign| sign as i32)
        } else {
            bounds.exact().map(|score| score.value())
        }
    }
}

/// What is printed for a position or a column. In JSON, all but a proven score is null.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(untagged)]
enum Value {
    Full,
    Proven(i32),
    /// Not proven in time. It sorts last, since it may be better than any proven score.
    Unknown,
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Full => f.write_str("x"),
            Self::Proven(score) => score.fmt(f),
            Self::Unknown => f.write_str("?"),
        }
    }
}

/// A position's score, from those of its columns.
fn best(scores: &[Value]) -> Value {
    scores.iter().copied().max().unwrap_or(Value::Unknown)
}

/// The output for one position, as JSON or as a line of fields.
#[derive(Serialize)]
struct Answer {
    moves: String,
    score: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    scores: Option<Vec<Value>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    nodes: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    microseconds: Option<u128>,
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.moves)?;
        for value in self.scores.as_deref().unwrap_or(&[self.score]) {
            write!(f, " {value}")?;
        }
        match self.nodes.zip(self.microseconds) {
            Some((nodes, microseconds)) => write!(f, " {nodes} {microseconds}"),
            None => Ok(()),
        }
    }
}
