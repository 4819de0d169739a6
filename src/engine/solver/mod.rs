//! The exact solver, for both sets of rules. It picks the prover for a board, and gives it each question.

pub(super) mod bitboard;
mod general;
pub(super) mod memory;
pub(super) mod prover;
pub(super) mod score;

use std::cmp::Ordering;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::{fmt, io};

use super::book::{Book, OpeningStore};
use super::{Limits, pop_out};
use crate::rules::{Game, Move, MoveError, Playable, Shape};
use bitboard::weights::Weights;
use general::GeneralProver;
use memory::{CacheLines, Memory};
use prover::{Call, Goal, Progress, Prover};
use score::{Bounds, Score};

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
/// In Pop Out it uses one thread, and takes the game's repetitions and its limit into account. A draw
/// there may never be proven on a large board, so give each call a limit.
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
    /// How far the current call has come. Another thread may read a clone of it.
    pub(crate) progress: Progress,
    /// The prover for the latest shape, which owns the table.
    prover: Option<(Shape, Box<dyn Prover>)>,
}

impl Solver {
    /// The most threads that search.
    pub(crate) const MAX_THREADS: usize = 1024;

    /// A solver with every core, 256 MiB and the book. It has allocated no memory yet.
    pub fn new() -> Self {
        Self::on_threads(crate::util::pool::cores())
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
        self.start(shape, &Limits::none()).map(drop)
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

    /// What each of the [legal moves](Game::legal_moves) scores for the side that plays it.
    ///
    /// The moves share the limits. Reaching one is no error: it leaves some bounds apart.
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
    ) -> Result<Vec<(Move, Bounds)>, SolveError> {
        let moves = Vec::from_iter(game.legal_moves());
        self.narrow_moves(game, &moves, Goal::Exact, limits)
    }

    /// Like [`analyse`](Self::analyse), but it may leave a move once its [`Bounds::sign`] is proven.
    pub fn analyse_weak(
        &mut self,
        game: &Game,
        limits: &Limits,
    ) -> Result<Vec<(Move, Bounds)>, SolveError> {
        let moves = Vec::from_iter(game.legal_moves());
        self.narrow_moves(game, &moves, Goal::Sign, limits)
    }

    /// The positions that the latest call searched, on all threads.
    pub fn nodes(&self) -> u64 {
        self.progress.nodes()
    }

    /// Whether the side to move scores at least `target`, by one null-window search.
    pub(crate) fn reaches(
        &mut self,
        game: &Game,
        target: Score,
        limits: &Limits,
    ) -> Result<bool, SolveError> {
        let bounds = self.narrow(game, Goal::Reaches(target.value()), limits)?;
        bounds.reaches(target).ok_or(SolveError::Stopped(bounds))
    }

    /// Whether `played` gets the side to move at least `target`.
    pub(crate) fn move_reaches(
        &mut self,
        game: &Game,
        played: impl Playable,
        target: Score,
        limits: &Limits,
    ) -> Result<bool, SolveError> {
        self.all_reach(game, &[played.into()], target, limits)
    }

    /// Whether every one of `moves` gets at least `target`. They are tried in this order.
    pub(crate) fn all_reach(
        &mut self,
        game: &Game,
        moves: &[Move],
        target: Score,
        limits: &Limits,
    ) -> Result<bool, SolveError> {
        let all = self.narrow_moves(game, moves, Goal::Reaches(target.value()), limits)?;
        let first = |answer| all.iter().find(|pair| pair.1.reaches(target) == answer);
        match (first(Some(false)), first(None)) {
            (None, Some(&(_, bounds))) => Err(SolveError::Stopped(bounds)),
            (short, _) => Ok(short.is_none()),
        }
    }

    /// The bounds on a position's score once `goal` is met, or a limit is.
    pub(crate) fn narrow(
        &mut self,
        game: &Game,
        goal: Goal,
        limits: &Limits,
    ) -> Result<Bounds, SolveError> {
        unfinished(game)?;
        let (prover, call) = self.start(game.shape(), limits)?;
        Ok(prover.position(game, goal, &call))
    }

    /// The bounds on the score of each of `moves` once `goal` is met, or a limit is.
    pub(crate) fn narrow_moves(
        &mut self,
        game: &Game,
        moves: &[Move],
        goal: Goal,
        limits: &Limits,
    ) -> Result<Vec<(Move, Bounds)>, SolveError> {
        unfinished(game)?;
        moves.iter().try_for_each(|&played| game.check(played))?;
        let (prover, call) = self.start(game.shape(), limits)?;
        let asked = moves.iter().copied();
        Ok(asked.zip(prover.moves(game, moves, goal, &call)).collect())
    }

    /// Starts the clock and the node count, with a new table if the last was for another shape.
    fn start<'a>(
        &'a mut self,
        shape: Shape,
        limits: &'a Limits,
    ) -> Result<(&'a mut dyn Prover, Call<'a>), SolveError> {
        let budget = limits.start(self.progress.restart());
        let memory = self.memory;
        let refused = |cause| SolveError::Memory { memory, cause };
        // The filter drops the old table first, so that two are never held at once.
        let held = match self.prover.take().filter(|(held, _)| *held == shape) {
            Some(held) => held,
            None => (shape, self.new_prover(shape).map_err(refused)?),
        };
        let call = Call {
            threads: self.threads.get().min(Self::MAX_THREADS),
            budget,
            limited: limits.is_finite(),
            progress: &self.progress,
        };
        Ok((self.prover.insert(held).1.as_mut(), call))
    }

    /// The fastest prover that can hold `shape`, with an empty table.
    fn new_prover(&self, shape: Shape) -> io::Result<Box<dyn Prover>> {
        if shape.has_pops() {
            return pop_out::prover(shape, self.memory.bytes);
        }
        let lines = CacheLines::new(self.memory.bytes)?;
        let search = bitboard::prover(shape, lines, self.openings.clone(), &self.weights);
        let search = search.unwrap_or_else(|lines| Box::new(GeneralProver::new(shape, lines)));
        Ok(Box::new(search))
    }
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
