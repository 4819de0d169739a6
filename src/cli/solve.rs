//! The `solve` command.

use std::num::NonZeroUsize;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use clap::Args;

use super::board::BoardArgs;
use super::filter;
use super::values::{self, by};
use crate::engine::{Bounds, Limits, Memory, SolveError, Solver};
use crate::notation;
use crate::plain::progress::metered;
use crate::rules::Game;

/// Printed for a score that was not proven in time.
const UNKNOWN: &str = "?";
/// Printed for a full column.
const FULL: &str = "x";

/// The end of `solve --help`.
const EXAMPLES: &str = "\
The score is for the side to move: 0 is a draw, and the sooner the win, the higher the score.

Examples:
  connect_four solve 4455
  connect_four solve 44455554221 --analyse
  connect_four solve - --size 5x4 --weak
  connect_four solve --time 10 --stats < positions.txt";

/// A position, what to find out about it, and what the search may use.
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub struct SolveArgs {
    /// The columns played so far, or - for none. Without it, each line of stdin is a position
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
    board: BoardArgs,
}

impl SolveArgs {
    /// Prints the score of the position given, or of each one on stdin.
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let position = |moves| self.board.position("[MOVES]", moves);
        let game = self.moves.as_deref().map(position).transpose()?;
        let mut solver = self.solver()?;
        let Some(game) = game else {
            return filter::answer_lines(self.board.shape()?, |game| {
                self.answer(&mut solver, game)
            });
        };
        filter::print(&self.answer(&mut solver, &game)?)?;
        Ok(ExitCode::SUCCESS)
    }

    /// The solver that the options describe, with its memory reserved.
    fn solver(&self) -> anyhow::Result<Solver> {
        let memory = Memory::from_mib(self.memory)?;
        let mut solver = Solver::new().with_memory(memory).with_book(!self.no_book);
        if let Some(threads) = self.threads.and_then(NonZeroUsize::new) {
            solver = solver.with_threads(threads);
        }
        solver.prepare(self.board.shape()?)?;
        Ok(solver)
    }

    /// The line of output for one position.
    fn answer(&self, solver: &mut Solver, game: &Game) -> anyhow::Result<String> {
        let limits = (self.time).map_or_else(Limits::none, |time| Limits::none().with_time(time));
        let start = Instant::now();
        let scores = metered(&solver.progress(), || {
            if self.analyse {
                self.column_scores(solver, game, &limits)
            } else {
                self.score(solver, game, &limits)
            }
        })?;
        let mut line = format!("{} {scores}", notation::format(game));
        if self.stats {
            line += &format!(" {} {}", solver.nodes(), start.elapsed().as_micros());
        }
        Ok(line)
    }

    /// The position's own score.
    fn score(&self, solver: &mut Solver, game: &Game, limits: &Limits) -> anyhow::Result<String> {
        let found = if self.weak {
            solver.solve_weak(game, limits).map(|sign| sign as i32)
        } else {
            solver.solve(game, limits).map(|score| score.value())
        };
        match found {
            Err(SolveError::Stopped(_)) => Ok(UNKNOWN.to_owned()),
            found => Ok(found?.to_string()),
        }
    }

    /// A score for every column of the board, from left to right.
    fn column_scores(
        &self,
        solver: &mut Solver,
        game: &Game,
        limits: &Limits,
    ) -> anyhow::Result<String> {
        let columns = if self.weak {
            solver.analyse_weak(game, limits)?
        } else {
            solver.analyse(game, limits)?
        };
        let mut scores = vec![FULL.to_owned(); game.shape().columns()];
        for (column, bounds) in columns {
            let proven = self.proven(bounds);
            scores[column.index()] = proven.map_or_else(|| UNKNOWN.to_owned(), |n| n.to_string());
        }
        Ok(scores.join(" "))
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
