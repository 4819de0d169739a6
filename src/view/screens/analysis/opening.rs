//! The table of the opening: for each column, its right replies and the results of the player's games.

use crate::app::screens::analysis::AnalysisScreen;
use crate::rules::Column;
use crate::view::widgets::{Flow, Phrase};

/// The name of each line.
const LABELS: [&str; 5] = ["Column", "Right replies", "You won", "You tied", "You lost"];
/// The characters that the names take.
const LABEL_WIDTH: usize = 13;

/// The lines that have something to say, for as many columns round the cursor as fit in `width`.
pub fn table(state: &AnalysisScreen, width: u16) -> Flow {
    let columns = state.tree().position().shape().each_column();
    let figures = Vec::from_iter(columns.map(|column| figures(state, column)));
    let largest = figures.iter().flatten().flatten().max().unwrap_or(&0);
    let cell = (largest.to_string().len() + 1).max(3);
    let room = usize::from(width).saturating_sub(LABEL_WIDTH) / cell;
    let first = state.board().cursor().index().saturating_sub(room / 2);
    let shown = figures
        .iter()
        .skip(first.min(figures.len().saturating_sub(room)))
        .take(room);
    let line = |index: usize| {
        let words = shown
            .clone()
            .map(|it| it[index].map_or("·".to_owned(), |n| n.to_string()));
        let cells = String::from_iter(words.map(|word| format!("{word:>cell$}")));
        let text = format!("{:LABEL_WIDTH$}{cells}", LABELS[index]);
        if index == 0 {
            Phrase::bold(text)
        } else {
            Phrase::plain(text)
        }
    };
    let used = Vec::from_iter(
        (0..LABELS.len()).filter(|&index| figures.iter().any(|it| it[index].is_some())),
    );
    match used.len() > 1 && room > 0 {
        true => Flow::stack(used.into_iter().map(line), width),
        false => Flow::default(),
    }
}

/// What each line has for `column`.
fn figures(state: &AnalysisScreen, column: Column) -> [Option<usize>; LABELS.len()] {
    let results = state.openings().after(state.tree().position(), column);
    [
        Some(column.number()),
        state.analysis().replies(column).map(|it| it.right),
        results.map(|it| it.wins as usize),
        results.map(|it| it.ties as usize),
        results.map(|it| it.losses as usize),
    ]
}
