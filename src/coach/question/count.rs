//! The count of the fill: who wins if the board just fills, and neither side makes another threat.
//!
//! The count plays out a small game on the threats alone. So it needs no rules for odd, even, shared or
//! useless threats, and holds on a board of any size.

use std::cmp::Ordering;
use std::collections::HashMap;

use super::look::Look;
use crate::coach::tactics::{can_win, must_block};
use crate::coach::threat;
use crate::rules::Cell;

/// The most threats in a row that the opponent is expected to make before a quiet reply.
const THEIR_FORCING: usize = 2;
/// The most threats in a row with which the mover may then mend the count.
const OWN_FORCING: usize = 3;

/// The threats in one column, of the side to move and of the other. Bit 0 is the playable cell.
type Threats = [u128; 2];

/// The count for the side to move: `Greater` if it wins.
pub fn now(look: &mut Look) -> Ordering {
    let (game, mut columns) = (&look.game, Vec::new());
    let mut spare = game.shape().cells() - game.ply();
    let all = [game.turn(), look.waiting()].map(|side| threat::cells(game, side));
    for Cell { column, row } in game.landings() {
        let bits = |cells: &Vec<Cell>| -> u128 {
            let own = cells.iter().filter(|it| it.column == column);
            own.map(|it| 1 << (it.row - row)).sum()
        };
        let (threats, empty) = (all.each_ref().map(bits), game.shape().rows() - row);
        if threats != [0, 0] {
            columns.push(Stack { threats, empty });
            spare -= empty;
        }
    }
    look.spend(look.game.shape().cells());
    Fill::new(columns, spare).result(look, &mut HashMap::new())
}

/// The count for the side that has just moved, after the opponent's best reply; and that reply, with any forcing moves and blocks before it.
pub fn after_reply(look: &mut Look) -> (Ordering, Vec<Cell>) {
    worst_reply(look, THEIR_FORCING)
}

/// The same, where the opponent may first make so many `threats` that have to be blocked.
fn worst_reply(look: &mut Look, threats: usize) -> (Ordering, Vec<Cell>) {
    if look.game.outcome().is_some() {
        return (Ordering::Equal, Vec::new());
    }
    let replies = look.safe_cells().into_iter().filter_map(|reply| {
        let (count, mut line) = look.after_drop(reply, |next| facing(next, threats))?;
        line.insert(0, reply);
        Some((count, line))
    });
    let worst = replies.min_by_key(|(count, line)| (*count, line.len()));
    worst.unwrap_or((Ordering::Greater, Vec::new()))
}

/// The count for the side to move, and the moves that follow if it must block one of so many `threats`.
fn facing(look: &mut Look, threats: usize) -> (Ordering, Vec<Cell>) {
    match look.safe_cells().pop().filter(|_| must_block(&look.game)) {
        Some(_) if threats == 0 => (now(look), Vec::new()),
        Some(block) => {
            let after = look.after_drop(block, |next| worst_reply(next, threats - 1));
            let (count, line) = after.unwrap_or((Ordering::Equal, Vec::new()));
            (count, [vec![block], line].concat())
        }
        None => (with_forcing(look, OWN_FORCING), Vec::new()),
    }
}

/// The count for the side to move, which may first make so many `threats` that have to be blocked.
fn with_forcing(look: &mut Look, threats: usize) -> Ordering {
    if can_win(&look.game, look.game.turn()) {
        return Ordering::Greater;
    }
    let safe = look.safe_cells();
    if let ([block], true) = (&safe[..], must_block(&look.game)) {
        let after = look.after_drop(*block, |next| with_forcing(next, threats));
        return after.map_or(Ordering::Equal, Ordering::reverse);
    }
    let standing = now(look);
    let forcing = |next: &mut Look| match next.safe_cells().pop() {
        _ if !must_block(&next.game) => None,
        Some(block) => next.after_drop(block, |next| with_forcing(next, threats - 1)),
        None => Some(Ordering::Greater),
    };
    let tried = safe.into_iter().filter(|_| threats > 0 && standing.is_le());
    let counts = tried.filter_map(|cell| look.after_drop(cell, forcing).flatten());
    counts.fold(standing, Ordering::max)
}

/// The empty part of a column that holds a threat.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Stack {
    threats: Threats,
    empty: usize,
}

impl Stack {
    /// Itself with so many `cells` filled.
    fn filled(self, cells: usize) -> Self {
        Self {
            threats: self.threats.map(|bits| bits >> cells),
            empty: self.empty - cells,
        }
    }

    /// How many cells can be filled before one that is a threat or straight beneath one.
    fn spare(self) -> usize {
        match self.threats[0] | self.threats[1] {
            0 => self.empty,
            all => all.trailing_zeros().saturating_sub(1) as usize,
        }
    }
}

/// A position of the small game. Spare moves come in pairs that cancel, so only an odd one is kept.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Fill {
    stacks: Vec<Stack>,
    has_spare: bool,
}

impl Fill {
    /// The position with these `stacks`, and so many `spare` moves beside them.
    fn new(mut stacks: Vec<Stack>, mut spare: usize) -> Self {
        for stack in &mut stacks {
            spare += stack.spare();
            *stack = stack.filled(stack.spare());
        }
        stacks.retain(|stack| stack.empty > 0);
        Self {
            stacks,
            has_spare: spare % 2 == 1,
        }
    }

    /// The position for the other side, after a move in the stack at `index`, or else the spare move.
    fn after(&self, index: Option<usize>) -> Self {
        let turned = |(place, stack): (usize, &Stack)| {
            let threats = [stack.threats[1], stack.threats[0]];
            Stack { threats, ..*stack }.filled(usize::from(index == Some(place)))
        };
        let stacks = self.stacks.iter().enumerate().map(turned).collect();
        Self::new(stacks, usize::from(self.has_spare && index.is_some()))
    }

    /// The result for the side to move.
    fn result(self, look: &mut Look, known: &mut HashMap<Self, Ordering>) -> Ordering {
        if self.stacks.is_empty() || look.spend(self.stacks.len()).is_none() {
            return Ordering::Equal;
        }
        if self.stacks.iter().any(|it| it.threats[0] & 1 != 0) {
            return Ordering::Greater;
        }
        if let Some(&result) = known.get(&self) {
            return result;
        }
        let spare = self.has_spare.then_some(None);
        let moves = (0..self.stacks.len()).map(Some).chain(spare);
        let results = moves.map(|it| self.after(it).result(look, known).reverse());
        let best = results.max().unwrap_or(Ordering::Equal);
        known.insert(self, best);
        best
    }
}
