//! A guess at a quiet position's value, from its unfinished lines and its waiting threats.
//!
//! Nobody wants to play beneath a threat, so as the board fills, a threat's row decides who
//! runs out of safe moves. The *closer* is the side that would play the board's last disc,
//! and the *opener* is the other. A threat in one of the opener's rows is *odd*: it holds
//! back an odd number of cells, which passes the burden of moving to the other side. On 7×6
//! these are Victor Allis's odd and even threats, and Yellow is the closer.

use std::cmp::Ordering;

use super::board::Board;
use super::value::Value;
use super::windows::heir;
use crate::rules::Disc;

/// For the side whose threats would win if the board filled up with no new ones.
const ENDGAME: Value = 500;
/// For each column in which a side has a live threat in a row of its own.
const WELL_PLACED: Value = 100;
/// For two threats one above the other, which win as soon as the column reaches them.
const STACKED: Value = 600;
/// Bits 0, 2, 4 and so on.
const ALTERNATE: u128 = u128::MAX / 3;

/// The value for the side to move, by unfinished lines alone.
pub(super) fn by_lines(board: &Board) -> Value {
    for_mover(board, Disc::Red, board.lead())
}

/// What the waiting threats add to the value for the side to move.
pub(super) fn by_threats(board: &Board) -> Value {
    let opener = Disc::after(board.shape().cells());
    let mut census = Census::default();
    for column in 0..board.shape().columns() {
        let threats = [opener, opener.other()].map(|side| board.threats(side, column));
        if threats != [0, 0] {
            let lands_odd = heir(board.shape(), board.height(column)) == opener;
            census.add(threats, if lands_odd { ALTERNATE } else { !ALTERNATE });
        }
    }
    for_mover(board, opener, census.value())
}

/// Turns a value for `side` into one for the side to move.
fn for_mover(board: &Board, side: Disc, value: Value) -> Value {
    if board.turn() == side { value } else { -value }
}

/// How many columns hold each kind of threat.
#[derive(Default)]
struct Census {
    opener_odd: Value,
    closer_odd: Value,
    shared_odd: Value,
    closer_even: Value,
    /// The opener's stacked pairs less the closer's.
    stacked: Value,
}

impl Census {
    /// Counts one column, given each side's threats and the `odd` rows as bits from the bottom up.
    fn add(&mut self, [opener, closer]: [u128; 2], odd: u128) {
        // A threat is dead when the other side has one beneath it in a row of the other parity.
        let opener_odd = opener & odd & up_to_lowest(closer & !odd);
        let closer_odd = closer & odd & up_to_lowest(opener & !odd);
        let closer_even = closer & !odd & up_to_lowest(opener & odd);
        let lowest = up_to_lowest(opener_odd | closer_odd);
        match (opener_odd & lowest != 0, closer_odd & lowest != 0) {
            (true, true) => self.shared_odd += 1,
            (true, false) => self.opener_odd += 1,
            (false, true) => self.closer_odd += 1,
            (false, false) => {}
        }
        self.closer_even += Value::from(closer_even != 0);
        let stacked = |ours: u128, theirs| ours & ours >> 1 & up_to_lowest(theirs) >> 1 != 0;
        self.stacked += Value::from(stacked(opener, closer)) - Value::from(stacked(closer, opener));
    }

    /// 1 if these threats give the opener the endgame, -1 if the closer, and 0 if neither.
    fn endgame(&self) -> Value {
        let surplus = self.opener_odd - self.closer_odd;
        let closer_wins = match surplus.cmp(&0) {
            Ordering::Greater => return 1,
            Ordering::Equal if self.shared_odd % 2 == 1 => return 1,
            Ordering::Equal => self.shared_odd > 0,
            Ordering::Less => self.shared_odd - surplus >= 2,
        };
        -Value::from(closer_wins || self.closer_even > 0)
    }

    /// The whole count as a value for the opener.
    fn value(&self) -> Value {
        let well_placed = self.opener_odd + self.shared_odd - self.closer_even;
        ENDGAME * self.endgame() + WELL_PLACED * well_placed + STACKED * self.stacked
    }
}

/// Every bit up to and including the lowest that is set; all of them if none is.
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
        let mut census = Census::default();
        columns
            .iter()
            .for_each(|&threats| census.add(threats, ALTERNATE));
        census.endgame()
    }

    #[test]
    fn the_opener_needs_an_odd_threat() {
        assert_eq!(endgame(&[[ODD, 0]]), 1);
        assert_eq!(endgame(&[[EVEN, 0]]), 0);
        assert_eq!(endgame(&[[ODD, 0], [0, EVEN]]), 1);
        assert_eq!(endgame(&[[ODD, 0], [0, ODD]]), 0);
    }

    #[test]
    fn the_closer_needs_an_even_threat_or_two_odd_ones() {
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
