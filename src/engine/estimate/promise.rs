//! The scale on which unfinished lines are valued.

use super::value::Value;
use super::windows::Window;
use crate::rules::{Disc, Shape};

/// What a window is worth to a side that has it to itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Promise {
    /// Indexed by the discs held. Any `u8` fits, which spares the bounds checks.
    by_discs: [Value; 257],
    /// The discs in a window that lacks just one.
    nearly: u8,
}

impl Promise {
    /// A scale that rises gently along a long line, and steeply over its last few discs.
    pub fn new(shape: Shape) -> Self {
        let connect = shape.connect().min(Shape::MAX_SIDE + 1);
        let mut by_discs = [0; 257];
        for (held, promise) in by_discs.iter_mut().enumerate().take(connect + 1).skip(1) {
            let closeness = [40, 40, 10, 2].get(connect - held).unwrap_or(&0);
            *promise = (1 + held * held / connect + closeness) as Value;
        }
        let nearly = (connect - 1) as u8;
        Self { by_discs, nearly }
    }

    /// What `side` gains by one more disc in `window`: its own line grows, or the other's dies.
    pub fn gain(&self, window: &Window, side: Disc) -> Value {
        let (us, them) = (side as usize, side.other() as usize);
        let (ours, theirs) = (usize::from(window.held[us]), usize::from(window.held[them]));
        let built = (self.by_discs[ours + 1] - self.by_discs[ours]) * Value::from(window.worth[us]);
        let spoilt = self.by_discs[theirs] * Value::from(window.worth[them]);
        built * Value::from(theirs == 0) + spoilt * Value::from(ours == 0)
    }

    /// Whether one more disc of `side` would fill `window`.
    pub fn is_threat(&self, window: &Window, side: Disc) -> bool {
        window.held[side as usize] == self.nearly && window.held[side.other() as usize] == 0
    }
}
