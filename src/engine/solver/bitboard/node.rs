//! A position as the search holds it, and what can be said of it without searching.

use super::lanes::{Lanes, Word};
use super::layout::Layout;
use super::windows::{ANY_SHAPE, Windows};
use crate::rules::Game;

/// The discs on a board.
#[derive(Clone, Copy, Debug)]
pub struct BitPosition<W> {
    /// The discs of the side to move.
    pub mover: W,
    pub occupied: W,
    /// How many cells are free.
    pub free: i32,
}

impl<W: Word> BitPosition<W> {
    /// The position once the mover has played in `cell`.
    #[inline(always)]
    pub fn after(self, cell: W) -> Self {
        Self {
            mover: self.opponent(),
            occupied: self.occupied | cell,
            free: self.free - 1,
        }
    }

    /// The discs of the side that is not to move.
    #[inline(always)]
    pub fn opponent(self) -> W {
        self.mover ^ self.occupied
    }

    /// The position mirrored from left to right.
    pub fn mirror(self, layout: &Layout<W>) -> Self {
        Self {
            mover: layout.mirror(self.mover),
            occupied: layout.mirror(self.occupied),
            ..self
        }
    }
}

/// A position in which the side to move cannot win at once, and need not lose at once.
#[derive(Clone, Copy, Debug)]
pub struct Node<W> {
    pub position: BitPosition<W>,
    /// The free cells in which the other side would win.
    pub opponent_threats: W,
    /// The moves after which the other side cannot win at once.
    pub safe: W,
    /// The cell of the move that led here; none at the root.
    pub last: W,
}

impl<W: Word> Node<W> {
    /// The node for an unfinished game; `Err` holds the score where it takes no search.
    pub fn of_game(layout: &Layout<W>, game: &Game) -> Result<Self, i32> {
        let mover = layout.mask(|cell| game.grid().get(cell) == Some(game.turn()));
        let occupied = layout.mask(|cell| game.grid().get(cell).is_some());
        let free = (game.shape().cells() - game.ply()) as i32;
        let position = BitPosition {
            mover,
            occupied,
            free,
        };
        let playable = layout.playable(occupied);
        if threats(layout, mover, position.opponent()) & playable != W::ZERO {
            return Err(win_score(free));
        }
        let opponent_threats = threats(layout, position.opponent(), mover) & !occupied;
        let safe = safe_moves(layout, playable, opponent_threats);
        if safe == W::ZERO {
            return Err(-win_score(free - 1));
        }
        Ok(Self {
            position,
            opponent_threats,
            safe,
            last: W::ZERO,
        })
    }

    /// How many cells are free.
    #[inline(always)]
    pub const fn free(&self) -> i32 {
        self.position.free
    }

    /// The least that it can score: a safe move puts a loss off by a turn.
    #[inline(always)]
    pub fn min_score(&self) -> i32 {
        -win_score(self.free() - 3)
    }

    /// How many more discs the side that needs a win has for it: the mover if `target` is a win,
    /// and else the other side.
    #[inline(always)]
    pub const fn horizon(&self, target: i32) -> i32 {
        match target > 0 {
            true => (self.free() + 1) / 2 + 1 - target,
            false => self.free() / 2 + target,
        }
    }

    /// Whether it has more than one safe move.
    #[inline(always)]
    pub fn has_choice(&self) -> bool {
        self.safe.first() != self.safe
    }

    /// The cell of each safe move.
    #[inline(always)]
    pub fn moves(&self) -> impl Iterator<Item = W> + use<W> {
        let mut rest = self.safe;
        std::iter::from_fn(move || (rest != W::ZERO).then(|| take_lowest(&mut rest)))
    }
}

/// Takes the lowest of `cells` out of them; none if there are none.
#[inline(always)]
pub fn take_lowest<W: Word>(cells: &mut W) -> W {
    // `x & (x - 1)` clears the lowest set bit.
    let rest = *cells & cells.minus(W::ONE);
    std::mem::replace(cells, rest) ^ rest
}

/// The score of a win by a disc played while `free` cells are free; 0 if none are.
#[inline(always)]
pub fn win_score(free: i32) -> i32 {
    (free + 1).max(0) / 2
}

/// The moves that neither leave one of `opponent_threats` open nor play directly beneath one.
///
/// ```text
///   .  t  .      .  .  .      t  a threat of the opponent's; s  a safe move
///   s  .  s      .  t  .      A playable threat must be blocked, and two cannot be:
///   beneath      forced       then `forced & (forced - 1)` is not 0.
/// ```
#[inline(always)]
pub fn safe_moves<L: Lanes>(layout: &Layout<L::Word>, playable: L, opponent_threats: L) -> L {
    let forced = playable & opponent_threats;
    let second_forced = forced & forced.minus(L::splat(Word::ONE));
    let candidates = forced.where_none(second_forced) | playable.where_none(forced);
    candidates & !layout.below(opponent_threats)
}

/// The cells of the windows that `discs` lack one of, and that `blockers` leave open.
fn threats<W: Word>(layout: &Layout<W>, discs: W, blockers: W) -> W {
    (0..4).fold(W::ZERO, |cells, direction| {
        let windows = Windows::<W, ANY_SHAPE>::new(layout, direction);
        cells | windows.cells_of(windows.lacking(discs, windows.without(blockers)).one)
    })
}
