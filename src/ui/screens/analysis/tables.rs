//! The analysis board's two tables: the moves with their variations, and the figures of the opening.

use crate::coach::Analysis;
use crate::rules::{Column, Disc};
use crate::session::Tree;
use crate::store::OpeningResults;
use crate::ui::event::Target;
use crate::ui::widgets::{Ink, Phrase, Room};

/// The name of each line of the opening's table.
const LABELS: [&str; 5] = ["Column", "Good replies", "You won", "You tied", "You lost"];

/// The characters that the names take.
const LABEL_WIDTH: usize = 12;

/// At `most` so many moves of the line, round the position on show. The work does not grow with the tree.
pub fn moves(tree: &Tree, room: Room, most: u16) -> Vec<Phrase> {
    let (height, length) = (usize::from(room.height.min(most)), tree.line_length());
    let centred = tree.ply().saturating_sub(height / 2 + 1);
    let first = centred.min(length.saturating_sub(height));
    let line = |ply: usize| {
        let taken = tree.variations(ply).take_while(|it| !it.1).count();
        let pointer = if ply + 1 == tree.ply() { '▶' } else { ' ' };
        let label = Phrase::plain(format!("{}{:>3} ", pointer, ply + 1))
            .then(Phrase::disc(Disc::after(ply)))
            .then(Phrase::plain(" "));
        let rest = variations(tree, ply, taken, room.width.saturating_sub(label.width()));
        label.then(rest).clickable(Target::Variation(ply, taken))
    };
    (first..length).take(height).map(line).collect()
}

/// The moves that were tried at `ply`, with the `taken` one in brackets, and a plus if `width` leaves any out.
fn variations(tree: &Tree, ply: usize, taken: usize, width: u16) -> Phrase {
    let shape = tree.position().shape();
    let each = shape.columns().to_string().len() as u16 + 2 + u16::from(shape.has_pops());
    let room = usize::from(width.saturating_sub(1) / each).max(1);
    let all = tree.variations(ply).enumerate();
    let first = (taken + 1).saturating_sub(room);
    let shown = all.skip(first).take(room).map(|(index, (played, _))| {
        let is_current = ply + 1 == tree.ply();
        let words = match index == taken {
            true if is_current => Phrase::new(format!("[{played}]"), Ink::Selected),
            true => Phrase::bold(format!("[{played}]")),
            false => Phrase::plain(format!(" {played} ")),
        };
        words.clickable(Target::Variation(ply, index))
    });
    let has_more = tree.variations(ply).count() > room;
    Phrase::joined(shown, "").then(Phrase::plain(if has_more { "+" } else { "" }))
}

/// The lines of the opening's table that have something to say, for as many columns round the cursor as fit.
pub fn opening(
    analysis: &Analysis,
    openings: &OpeningResults,
    cursor: Column,
    room: Room,
) -> Vec<Phrase> {
    let columns = analysis.game.shape().each_column();
    let figures = Vec::from_iter(columns.map(|column| figures(analysis, openings, column)));
    let largest = figures.iter().flatten().flatten().max().unwrap_or(&0);
    let cell = largest.to_string().len() + 1;
    let count = usize::from(room.width).saturating_sub(LABEL_WIDTH) / cell;
    let centred = cursor.index().saturating_sub(count / 2);
    let first = centred.min(figures.len().saturating_sub(count));
    let line = |index: usize| {
        let in_view = figures.iter().skip(first).take(count);
        let words =
            in_view.map(|it| it[index].map_or("·".to_owned(), |figure| figure.to_string()));
        let cells = String::from_iter(words.map(|word| format!("{word:>cell$}")));
        let words = format!("{:LABEL_WIDTH$}{cells}", LABELS[index]);
        Phrase::new(words, if index == 0 { Ink::Dim } else { Ink::Plain })
    };
    let is_used = |&index: &usize| figures.iter().any(|it| it[index].is_some());
    let lines = Vec::from_iter((0..LABELS.len()).filter(is_used).map(line));
    let is_worth_showing = lines.len() > 1 && count > 0;
    if is_worth_showing { lines } else { Vec::new() }
}

/// What each line has for `column`.
fn figures(
    analysis: &Analysis,
    openings: &OpeningResults,
    column: Column,
) -> [Option<usize>; LABELS.len()] {
    let results = openings.after(&analysis.game, column);
    [
        Some(column.number()),
        analysis.replies(column).map(|it| it.right),
        results.map(|it| it.wins as usize),
        results.map(|it| it.ties as usize),
        results.map(|it| it.losses as usize),
    ]
}
