//! What can be seen of a position without a search.

use crate::rules::{Cell, Column, Game, Move};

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
    let mut columns: Vec<Column> = game.open_columns().collect();
    columns.sort_by_cached_key(|&column| (!blocks(column), column.index().abs_diff(centre)));
    columns
}

/// The same for moves of every kind: the drops, then any pops from the centre out, and then the tie.
pub fn natural_moves(game: &Game) -> Vec<Move> {
    let centre = game.shape().centre().index();
    let distance = |column: Column| column.index().abs_diff(centre);
    let mut others = Vec::from_iter(game.legal_moves().filter(|it| !matches!(it, Move::Drop(_))));
    others.sort_by_key(|it| it.column().map_or(usize::MAX, distance));
    let drops = natural_order(game).into_iter().map(Move::Drop);
    drops.chain(others).collect()
}

/// The legal moves that go with a cursor over `column`: its drop, its pop, and the tie.
pub fn moves_at(game: &Game, column: Column) -> Vec<Move> {
    let is_there = |it: &Move| it.column().is_none_or(|it| it == column);
    game.legal_moves().filter(is_there).collect()
}

/// The cell that a drop fills, or whose disc a pop takes.
pub fn cell_of(game: &Game, played: Move) -> Option<Cell> {
    match played {
        Move::Drop(column) => game.grid().landing(column),
        Move::Pop(column) => Some(Cell { column, row: 0 }),
        Move::Tie => None,
    }
}
