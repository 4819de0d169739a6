//! The static evaluation of a quiet position, from its unfinished lines and its threats.
//!
//! Nobody wants to play beneath a threat, so as the board fills, a threat's row decides who is in
//! zugzwang. The *last mover* is the side that would play the board's last disc. A threat in one
//! of the other side's rows is *odd*: it holds back an odd number of cells, which changes who runs
//! out of safe moves. On 7×6 these are Victor Allis's odd and even threats, and Yellow moves last.

use std::cmp::Ordering;

use crate::engine::board::Board;
use crate::engine::board::windows::{Window, row_owner};
use crate::rules::{Disc, Shape};

/// How good a position is for one side: higher is better, and 0 is level.
pub(crate) type Value = i32;

/// Above every value that a position can have.
pub const INFINITY: Value = 1 << 30;
/// The bonus for the side whose threats would win if the board filled up with no new ones.
const ENDGAME: Value = 500;
/// The bonus for each column in which a side has a live threat in a row of its own.
const WELL_PLACED: Value = 100;
/// The bonus for two threats one above the other, which win as soon as the column reaches them.
const STACKED: Value = 600;
/// Bits 0, 2, 4 and so on.
const ALTERNATE: u128 = u128::MAX / 3;

/// The value of winning with the board's `disc`th disc, so that sooner is better.
pub const fn win_value(disc: usize) -> Value {
    INFINITY - disc as Value
}

/// Whether `value` stands for a win or a loss that the search saw, rather than for an evaluation.
pub const fn is_decisive(value: Value) -> bool {
    value.abs() > INFINITY / 2
}

/// The value of a window to a side that has it to itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct WindowValues {
    /// Indexed by the discs in it. Any `u8` fits, which avoids bounds checks.
    by_discs: [Value; 257],
}

impl WindowValues {
    /// A scale that rises gently along a long line, and steeply over its last few discs.
    pub fn new(shape: Shape) -> Self {
        let connect = shape.connect().min(Shape::MAX_SIDE + 1);
        let mut by_discs = [0; 257];
        for (discs, value) in by_discs.iter_mut().enumerate().take(connect + 1).skip(1) {
            let closeness = [40, 40, 10, 2].get(connect - discs).unwrap_or(&0);
            *value = (1 + discs * discs / connect + closeness) as Value;
        }
        Self { by_discs }
    }

    /// What `side` gains by one more disc in `window`: its own line grows, or the other's is blocked.
    pub fn gain(&self, window: &Window, side: Disc) -> Value {
        let (us, them) = (side as usize, side.other() as usize);
        let ours = usize::from(window.discs[us]);
        let theirs = usize::from(window.discs[them]);
        let built =
            (self.by_discs[ours + 1] - self.by_discs[ours]) * Value::from(window.weight[us]);
        let blocked = self.by_discs[theirs] * Value::from(window.weight[them]);
        built * Value::from(theirs == 0) + blocked * Value::from(ours == 0)
    }
}

/// What the threats add to the value for the side to move.
pub(super) fn by_threats(board: &Board) -> Value {
    let other = Disc::after(board.shape().cells());
    let mut counts = ThreatCounts::default();
    for column in 0..board.shape().columns() {
        let threats = [other, other.other()].map(|side| board.threats(side, column));
        if threats != [0, 0] {
            let lands_odd = row_owner(board.shape(), board.height(column)) == other;
            counts.add(threats, if lands_odd { ALTERNATE } else { !ALTERNATE });
        }
    }
    // The whole count, as a value for the side that does not move last.
    let well_placed = counts.other_odd + counts.shared_odd - counts.last_mover_even;
    let value = ENDGAME * counts.endgame() + WELL_PLACED * well_placed + STACKED * counts.stacked;
    if board.turn() == other { value } else { -value }
}

/// How many columns hold each kind of threat.
#[derive(Default)]
struct ThreatCounts {
    other_odd: Value,
    last_mover_odd: Value,
    shared_odd: Value,
    last_mover_even: Value,
    /// The other side's stacked pairs less the last mover's.
    stacked: Value,
}

impl ThreatCounts {
    /// Counts one column, given each side's threats and the `odd` rows as bits from the bottom up.
    fn add(&mut self, [other, last_mover]: [u128; 2], odd: u128) {
        // A threat is dead when the opponent has one beneath it in a row of the other parity.
        let other_odd = other & odd & up_to_lowest(last_mover & !odd);
        let last_mover_odd = last_mover & odd & up_to_lowest(other & !odd);
        let last_mover_even = last_mover & !odd & up_to_lowest(other & odd);
        let lowest = up_to_lowest(other_odd | last_mover_odd);
        match (other_odd & lowest != 0, last_mover_odd & lowest != 0) {
            (true, true) => self.shared_odd += 1,
            (true, false) => self.other_odd += 1,
            (false, true) => self.last_mover_odd += 1,
            (false, false) => {}
        }
        self.last_mover_even += Value::from(last_mover_even != 0);
        // `ours & ours >> 1` is the lower cell of each stacked pair: `01100 & 00110 = 00100`.
        let stacked = |ours: u128, theirs| ours & ours >> 1 & up_to_lowest(theirs) >> 1 != 0;
        self.stacked +=
            Value::from(stacked(other, last_mover)) - Value::from(stacked(last_mover, other));
    }

    /// 1 if these threats give the other side the endgame, -1 if the last mover, and 0 if neither.
    fn endgame(&self) -> Value {
        let surplus = self.other_odd - self.last_mover_odd;
        let last_mover_wins = match surplus.cmp(&0) {
            Ordering::Greater => return 1,
            Ordering::Equal if self.shared_odd % 2 == 1 => return 1,
            Ordering::Equal => self.shared_odd > 0,
            Ordering::Less => self.shared_odd - surplus >= 2,
        };
        -Value::from(last_mover_wins || self.last_mover_even > 0)
    }
}

/// Every bit up to and including the lowest that is set; all of them if none is: `10100 ^ 10011 = 00111`.
const fn up_to_lowest(bits: u128) -> u128 {
    bits ^ bits.wrapping_sub(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    const ODD: u128 = 1 << 2;
    const EVEN: u128 = 1 << 3;
    const LOW_EVEN: u128 = 1 << 1;

    fn endgame(columns: &[[u128; 2]]) -> Value {
        let mut counts = ThreatCounts::default();
        columns
            .iter()
            .for_each(|&threats| counts.add(threats, ALTERNATE));
        counts.endgame()
    }

    #[test]
    fn the_other_side_needs_an_odd_threat() {
        assert_eq!(endgame(&[[ODD, 0]]), 1);
        assert_eq!(endgame(&[[EVEN, 0]]), 0);
        assert_eq!(endgame(&[[ODD, 0], [0, EVEN]]), 1);
        assert_eq!(endgame(&[[ODD, 0], [0, ODD]]), 0);
    }

    #[test]
    fn the_last_mover_needs_an_even_threat_or_two_odd_ones() {
        assert_eq!(endgame(&[[0, EVEN]]), -1);
        assert_eq!(endgame(&[[0, ODD]]), 0);
        assert_eq!(endgame(&[[0, ODD], [0, ODD]]), -1);
    }

    #[test]
    fn the_lower_threat_rules_its_column() {
        assert_eq!(endgame(&[[ODD, LOW_EVEN]]), -1);
        assert_eq!(endgame(&[[ODD, EVEN]]), 1);
    }
}
