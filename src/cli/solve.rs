//! The `solve` command.

use std::num::NonZeroUsize;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use clap::Args;

use super::board::BoardArgs;
use super::filter;
use super::position::PositionArgs;
use super::solve_answer::{Answer, Field, Findings};
use super::values::{self, by};
use crate::engine::{Bounds, Limits, Memory, SolveError, Solver, pop_out};
use crate::notation;
use crate::plain::progress::{metered, showing};
use crate::rules::{Game, Shape};

/// The end of `solve --help`.
const EXAMPLES: &str = "\
The score is for the side to move: 0 is a draw, and the sooner the win, the higher the score.
In Pop Out it is W11, L3 or draw, where the number counts the winner's own moves.

Examples:
  connect_four solve 4455
  connect_four solve 44455554221 --analyse
  connect_four solve - --size 5x4 --weak
  connect_four solve 44p4 --rules popout
  connect_four solve --labelled --weak --json < scored.txt
  connect_four solve --time 10 --stats < positions.txt";

/// The time for a position of Pop Out, unless one is given: a proof may never come.
const POP_OUT_TIME: Duration = Duration::from_secs(10);

/// A solver for each set of rules, since a header in the input can change them.
struct Solvers {
    standard: Solver,
    pop_out: pop_out::Solver,
}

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
        let position = |moves| self.position.unfinished(self.board, "[MOVES]", moves);
        let game = self
            .moves
            .as_deref()
            .map(position)
            .transpose()?
            .map(|it| it.game);
        let mut solvers = self.solvers(game.as_ref().map_or(self.board.shape()?, Game::shape))?;
        let Some(game) = game else {
            return filter::answer_lines(self.position.options(self.board), |game| {
                self.answer(&mut solvers, game)
            });
        };
        filter::print(&self.answer(&mut solvers, &game)?)?;
        Ok(ExitCode::SUCCESS)
    }

    /// The solvers that the options describe, with memory reserved for `shape`.
    fn solvers(&self, shape: Shape) -> anyhow::Result<Solvers> {
        let memory = Memory::from_mib(self.memory)?;
        let mut standard = Solver::new().with_memory(memory).with_book(!self.no_book);
        if let Some(threads) = self.threads.and_then(NonZeroUsize::new) {
            standard = standard.with_threads(threads);
        }
        let mut pop_out = pop_out::Solver::new().with_memory(memory);
        match shape.is_pop_out() {
            true => pop_out.prepare(shape)?,
            false => standard.prepare(shape)?,
        }
        Ok(Solvers { standard, pop_out })
    }

    /// The line of output for one position.
    fn answer(&self, solvers: &mut Solvers, game: &Game) -> anyhow::Result<String> {
        let start = Instant::now();
        let (findings, nodes) = match game.shape().is_pop_out() {
            true => (
                self.pop_out(&mut solvers.pop_out, game)?,
                solvers.pop_out.nodes(),
            ),
            false => (
                self.standard(&mut solvers.standard, game)?,
                solvers.standard.nodes(),
            ),
        };
        let answer = Answer {
            moves: notation::format_with(game, self.position.numbering()),
            findings,
            nodes: self.stats.then_some(nodes),
            microseconds: self.stats.then(|| start.elapsed().as_micros()),
        };
        Ok(match self.json {
            true => serde_json::to_string(&answer)?,
            false => answer.to_string(),
        })
    }

    /// Solves a position of Pop Out.
    fn pop_out(&self, solver: &mut pop_out::Solver, game: &Game) -> Result<Findings, SolveError> {
        solver.prepare(game.shape())?;
        let time = self.time.unwrap_or(POP_OUT_TIME);
        let limits = Limits::none().with_time(time);
        let describe = |elapsed: Duration| format!("searching, {elapsed:.0?} of {time:?}");
        Ok(showing(describe, || match self.analyse {
            true => {
                let moves = solver.bounds(game, &limits);
                Findings::pop_out(
                    game,
                    pop_out::Bounds::of_best(&moves),
                    Some(&moves),
                    self.weak,
                )
            }
            false => Findings::pop_out(game, solver.solve(game, &limits), None, self.weak),
        }))
    }

    /// Solves a position under the standard rules.
    fn standard(&self, solver: &mut Solver, game: &Game) -> Result<Findings, SolveError> {
        let limits = (self.time).map_or_else(Limits::none, |time| Limits::none().with_time(time));
        metered(&solver.progress(), || match self.analyse {
            true => self
                .column_scores(solver, game, &limits)
                .map(|scores| Findings::standard(best(&scores), Some(scores))),
            false => self
                .score(solver, game, &limits)
                .map(|score| Findings::standard(score, None)),
        })
    }

    /// The position's own score.
    fn score(
        &self,
        solver: &mut Solver,
        game: &Game,
        limits: &Limits,
    ) -> Result<Field<i32>, SolveError> {
        let found = if self.weak {
            solver.solve_weak(game, limits).map(|sign| sign as i32)
        } else {
            solver.solve(game, limits).map(|score| score.value())
        };
        match found {
            Err(SolveError::Stopped(_)) => Ok(Field::Unknown),
            found => found.map(Field::Proven),
        }
    }

    /// A score for every column of the board, from left to right.
    fn column_scores(
        &self,
        solver: &mut Solver,
        game: &Game,
        limits: &Limits,
    ) -> Result<Vec<Field<i32>>, SolveError> {
        let columns = if self.weak {
            solver.analyse_weak(game, limits)?
        } else {
            solver.analyse(game, limits)?
        };
        let mut scores = vec![Field::Illegal; game.shape().columns()];
        for (column, bounds) in columns {
            scores[column.index()] = Field::of(self.proven(bounds));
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

/// A position's score, from those of its columns.
fn best(scores: &[Field<i32>]) -> Field<i32> {
    scores.iter().copied().max().unwrap_or(Field::Unknown)
}
