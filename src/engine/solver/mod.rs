//! The exact solver. It narrows a score's bounds by null-window searches, which a prover runs.

pub(super) mod bitboard;
mod general;
pub(super) mod memory;
pub(super) mod progress;
mod prover;
pub(super) mod score;
mod target;

use std::cmp::Ordering;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::{fmt, io};

use super::book::{Book, OpeningStore};
use super::limits::Limits;
use crate::rules::{Column, Game, MoveError, Shape};
use bitboard::weights::Weights;
use general::GeneralProver;
use memory::{CacheLines, Memory};
use progress::Progress;
use prover::{Driver, Prover, Query};
use score::{Bounds, Score};
use target::Goal;

/// Why the solver gave no answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// A limit was reached, with this much proven. The table keeps the work for another try.
    #[error("the search stopped with the score in the range {0}")]
    Stopped(Bounds),
    /// The game is over, so there is no move to score.
    #[error(transparent)]
    Move(#[from] MoveError),
    /// The system refused the table's memory.
    #[error("cannot reserve {memory} for the solver's table")]
    #[non_exhaustive]
    Memory {
        /// The size asked for.
        memory: Memory,
        /// The system's answer.
        #[source]
        cause: io::Error,
    },
}

/// Finds exact scores, on any board. Keep one for many positions, so that it can reuse its table.
///
/// ```
/// use connect_four::engine::{Forecast, Limits, Solver};
/// use connect_four::{notation, rules::Shape};
///
/// let game = notation::parse("4455", Shape::STANDARD)?;
/// let score = Solver::new().solve(&game, &Limits::none())?;
/// assert_eq!(score.value(), 18);
/// assert_eq!(score.forecast(&game), Forecast::Win(2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solver {
    threads: NonZeroUsize,
    memory: Memory,
    /// The book, unless it is switched off or replaced.
    openings: Option<Arc<dyn OpeningStore>>,
    weights: Box<Weights>,
    progress: Progress,
    /// The prover for the latest shape, which owns the table.
    prover: Option<(Shape, Box<dyn Prover>)>,
}

impl Solver {
    /// The most threads that search.
    pub(crate) const MAX_THREADS: usize = 1024;

    /// A solver with every core, 256 MiB and the book. It has allocated no memory yet.
    pub fn new() -> Self {
        Self::on_threads(crate::util::cores::count())
    }

    /// Like [`new`](Self::new), without the time that it takes to count the cores.
    pub(crate) fn on_threads(threads: NonZeroUsize) -> Self {
        Self {
            threads,
            memory: Memory::DEFAULT,
            openings: Some(Arc::new(Book::BUILT_IN)),
            weights: Box::new(Weights::BUILT_IN),
            progress: Progress::default(),
            prover: None,
        }
    }

    /// Searches on this many threads, or on 1,024 if that is fewer. The scores are the same on any number.
    #[must_use]
    pub const fn with_threads(mut self, threads: NonZeroUsize) -> Self {
        self.threads = threads;
        self
    }

    /// Starts an empty table that may grow to this size.
    #[must_use]
    pub fn with_memory(mut self, memory: Memory) -> Self {
        (self.memory, self.prover) = (memory, None);
        self
    }

    /// Whether an opening book may answer in place of a search. The scores are the same either way.
    #[must_use]
    pub fn with_book(mut self, book: bool) -> Self {
        self.openings = book.then(|| Arc::new(Book::BUILT_IN) as Arc<dyn OpeningStore>);
        self.prover = None;
        self
    }

    /// Reads and records openings in `openings` instead of the book.
    #[must_use]
    pub(crate) fn with_openings(mut self, openings: Arc<dyn OpeningStore>) -> Self {
        (self.openings, self.prover) = (Some(openings), None);
        self
    }

    /// Orders moves by `weights` instead of the built-in ones.
    #[must_use]
    pub(crate) fn with_weights(mut self, weights: Weights) -> Self {
        (*self.weights, self.prover) = (weights, None);
        self
    }

    /// Reserves the table for `shape` now, so that a lack of memory shows before the first search.
    pub(crate) fn prepare(&mut self, shape: Shape) -> Result<(), SolveError> {
        self.driver(shape, &Limits::none()).map(drop)
    }

    /// The exact score of an unfinished game, for the side to move.
    pub fn solve(&mut self, game: &Game, limits: &Limits) -> Result<Score, SolveError> {
        let bounds = self.narrow(game, Goal::Exact, limits)?;
        bounds.exact().ok_or(SolveError::Stopped(bounds))
    }

    /// How the score compares with a draw, which is often quicker to find: `Greater` is a win.
    pub fn solve_weak(&mut self, game: &Game, limits: &Limits) -> Result<Ordering, SolveError> {
        let bounds = self.narrow(game, Goal::Sign, limits)?;
        bounds.sign().ok_or(SolveError::Stopped(bounds))
    }

    /// What each legal column, from left to right, scores for the side that plays it.
    ///
    /// The columns share the limits. Reaching one is no error: it leaves some bounds apart.
    ///
    /// ```
    /// use connect_four::engine::{Limits, Solver};
    /// use connect_four::{notation, rules::Shape};
    ///
    /// let game = notation::parse("1", Shape::new(4, 1, 2)?)?;
    /// let columns = Solver::new().analyse(&game, &Limits::none())?;
    /// let scores = columns.iter().map(|(_, bounds)| Some(bounds.exact()?.value()));
    /// assert_eq!(scores.collect::<Vec<_>>(), [Some(0), Some(-1), Some(-1)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn analyse(
        &mut self,
        game: &Game,
        limits: &Limits,
    ) -> Result<Vec<(Column, Bounds)>, SolveError> {
        self.narrow_columns(game, Goal::Exact, limits)
    }

    /// Like [`analyse`](Self::analyse), but it leaves a column once its [`Bounds::sign`] is proven.
    pub fn analyse_weak(
        &mut self,
        game: &Game,
        limits: &Limits,
    ) -> Result<Vec<(Column, Bounds)>, SolveError> {
        self.narrow_columns(game, Goal::Sign, limits)
    }

    /// The positions that the latest call searched, on all threads.
    pub fn nodes(&self) -> u64 {
        self.progress.nodes()
    }

    /// A handle through which another thread can follow this solver's calls.
    pub(crate) fn progress(&self) -> Progress {
        self.progress.clone()
    }

    /// Whether the side to move scores at least `target`, by one null-window search.
    pub(crate) fn reaches(
        &mut self,
        game: &Game,
        target: Score,
        limits: &Limits,
    ) -> Result<bool, SolveError> {
        let bounds = self.narrow(game, Goal::Reaches(target.value()), limits)?;
        if bounds.lower() < target && target <= bounds.upper() {
            return Err(SolveError::Stopped(bounds));
        }
        Ok(bounds.lower() >= target)
    }

    /// Whether playing `column` gets the side to move at least `target`.
    pub(crate) fn column_reaches(
        &mut self,
        game: &Game,
        column: Column,
        target: Score,
        limits: &Limits,
    ) -> Result<bool, SolveError> {
        let next = game.after(column)?;
        if next.outcome().is_some() {
            return Ok(-Bounds::of(&next).upper() >= target);
        }
        Ok(!self.reaches(&next, target.opposing_target(), limits)?)
    }

    /// The bounds on a position's score once `goal` is met, or a limit is.
    fn narrow(&mut self, game: &Game, goal: Goal, limits: &Limits) -> Result<Bounds, SolveError> {
        unfinished(game)?;
        let mut driver = self.driver(game.shape(), limits)?;
        Ok(driver.narrow(&mut Query::position(game), goal))
    }

    /// The bounds on each legal column's score once `goal` is met, or a limit is.
    fn narrow_columns(
        &mut self,
        game: &Game,
        goal: Goal,
        limits: &Limits,
    ) -> Result<Vec<(Column, Bounds)>, SolveError> {
        unfinished(game)?;
        let mut driver = self.driver(game.shape(), limits)?;
        let ask = |column| Query::column(game, column);
        let mut queries: Vec<_> = game.legal_moves().map(ask).collect::<Result<_, _>>()?;
        driver.narrow_all(&mut queries, goal);
        let answers = queries.iter().map(Query::answer);
        Ok(game.legal_moves().zip(answers).collect())
    }

    /// Starts the clock and the node count, with a new table if the last was for another shape.
    fn driver<'a>(
        &'a mut self,
        shape: Shape,
        limits: &'a Limits,
    ) -> Result<Driver<'a>, SolveError> {
        let budget = limits.start(self.progress.restart());
        // The filter drops the old table first, so that two are never held at once.
        let kept = self.prover.take().filter(|(held, _)| *held == shape);
        let held = match kept {
            Some(held) => held,
            None => (
                shape,
                new_prover(shape, self.memory, self.openings.clone(), &self.weights)?,
            ),
        };
        Ok(Driver {
            prover: self.prover.insert(held).1.as_mut(),
            threads: self.threads.get().min(Self::MAX_THREADS),
            budget,
            limited: limits.is_finite(),
            progress: &self.progress,
        })
    }
}

/// The fastest prover that can hold `shape`, with an empty table.
fn new_prover(
    shape: Shape,
    memory: Memory,
    openings: Option<Arc<dyn OpeningStore>>,
    weights: &Weights,
) -> Result<Box<dyn Prover>, SolveError> {
    let lines =
        CacheLines::new(memory.bytes).map_err(|cause| SolveError::Memory { memory, cause })?;
    Ok(bitboard::prover(shape, lines, openings, weights)
        .unwrap_or_else(|lines| Box::new(GeneralProver::new(shape, lines))))
}

/// Refuses a game that has no move left to score.
fn unfinished(game: &Game) -> Result<(), MoveError> {
    game.outcome().map_or(Ok(()), |_| Err(MoveError::GameOver))
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("threads", &self.threads)
            .field("memory", &self.memory)
            .field("book", &self.openings.is_some())
            .finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests;
