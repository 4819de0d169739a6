//! The end of a line of Pop Out: the threats that cannot be met, and the drop or pop that wins.

use crate::coach::Remark;
use crate::coach::tactics::Win;
use crate::rules::{Disc, Game, Move};

/// After how many of the last `moves` of `end` the threats stand, and the words for them; `None` unless it ends in a win.
pub fn describe(end: &Game, moves: &[Move]) -> Option<(usize, Remark)> {
    let (side, last) = (end.turn().other(), moves.len() - 1);
    let at = |played: usize| end.opening(end.ply() - moves.len() + played);
    let win = Win::by(&at(last), side, moves[last])?;
    let shown_at = if last < 2 { last } else { last - 1 };
    let threats = Win::all(&at(shown_at), side);
    let remark = Remark {
        text: text(moves, side, &threats, win),
        cells: threats.iter().flat_map(|it| it.line.cells()).collect(),
    };
    Some((shown_at, remark))
}

/// How `side` wins these `moves`: the `threats` that stand before the loser's last move, and the `win` itself.
fn text(moves: &[Move], side: Disc, threats: &[Win], win: Win) -> String {
    let (loser, win) = (side.other(), win.in_full());
    let reply = match moves {
        [_, .., Move::Drop(column), _] => format!("plays column {column}"),
        [_, .., Move::Pop(column), _] => format!("pops column {column}"),
        _ => return format!("{side} can win {win}."),
    };
    let stands = match threats {
        [] => format!("every move of {loser} loses"),
        [only] => format!("{side} threatens to win {only}, and {loser} has no defence"),
        [first, second, ..] => {
            format!("{side} threatens to win {first} or {second}, and {loser} has no defence")
        }
    };
    let lead = match moves.len() - 2 {
        1 => "After it,".to_owned(),
        moves => format!("In best play, by move {moves} of the line"),
    };
    format!("{lead} {stands}. If {loser} then {reply}, {side} wins {win}.")
}
