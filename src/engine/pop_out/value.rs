//! What a position or a move of Pop Out is worth, and the range that a search has narrowed it to.

use std::cmp::Ordering;
use std::fmt;

use crate::rules::Move;

/// The result of best play, for one side. The number counts the winner's own moves.
///
/// Values compare from the quickest loss up to the quickest win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Value {
    Win(u16),
    /// `Loss(0)` is a pop that makes a line for the opponent alone.
    Loss(u16),
    Draw,
}

impl Value {
    /// How it compares with a draw.
    pub(crate) fn sign(self) -> Ordering {
        self.cmp(&Self::Draw)
    }

    /// Itself, or a draw if the game reaches its limit within `moves_left` before it is decided.
    pub(super) fn within(self, moves_left: usize) -> Self {
        match self {
            Self::Win(moves) if 2 * usize::from(moves) - 1 > moves_left => Self::Draw,
            Self::Loss(moves) if 2 * usize::from(moves) > moves_left => Self::Draw,
            value => value,
        }
    }

    /// A number that rises with the value.
    fn rank(self) -> i32 {
        match self {
            Self::Win(moves) => i32::MAX - i32::from(moves),
            Self::Loss(moves) => i32::MIN + i32::from(moves),
            Self::Draw => 0,
        }
    }
}

impl Ord for Value {
    fn cmp(&self, other: &Self) -> Ordering {
        self.rank().cmp(&other.rank())
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Writes `W11`, `L3` or `draw`.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Win(moves) => f.pad(&format!("W{moves}")),
            Self::Loss(moves) => f.pad(&format!("L{moves}")),
            Self::Draw => f.pad("draw"),
        }
    }
}

/// What is proven of a value: `Loss(6)` to `Win(7)` means no loss within 5 moves and no win within 6.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bounds {
    /// The worst that it can be.
    pub lower: Value,
    /// The best that it can be.
    pub upper: Value,
}

impl Bounds {
    /// The bounds of a proven value.
    pub(super) const fn at(value: Value) -> Self {
        Self {
            lower: value,
            upper: value,
        }
    }

    /// The value of a position, if the bounds of its `moves` prove it.
    pub(crate) fn of_best(moves: &[(Move, Self)]) -> Option<Value> {
        let upper = moves.iter().map(|(_, it)| it.upper).max()?;
        moves
            .iter()
            .any(|(_, it)| it.lower == upper)
            .then_some(upper)
    }

    /// The value, if it is proven.
    pub(crate) fn exact(self) -> Option<Value> {
        (self.lower == self.upper).then_some(self.lower)
    }
}
