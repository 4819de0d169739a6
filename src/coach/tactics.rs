//! What can be seen of a position without a search.

use crate::rules::{Column, Game};

/// Whether the side to move faces a line that could be completed at once.
pub fn must_block(game: &Game) -> bool {
    game.winning_cells(game.turn().other()).next().is_some()
}

/// Whether the move between two positions neither answers a threat nor makes one.
pub fn is_quiet(before: &Game, after: &Game) -> bool {
    after.outcome().is_none() && !must_block(before) && !must_block(after)
}

/// Whether `column` is legal, and leaves the other side no win at once.
pub fn is_safe(game: &Game, column: Column) -> bool {
    game.after(column)
        .is_ok_and(|next| next.winning_cells(next.turn()).next().is_none())
}

/// The legal moves as a person would try them: blocks first, and then from the centre out.
pub fn natural_order(game: &Game) -> Vec<Column> {
    let blocks = |column| {
        game.winning_cells(game.turn().other())
            .any(|cell| cell.column == column)
    };
    let centre = game.shape().centre().index();
    let mut columns: Vec<Column> = game.legal_moves().collect();
    columns.sort_by_cached_key(|&column| (!blocks(column), column.index().abs_diff(centre)));
    columns
}
