//! The score of a series or a match: a row for each player, and one for the ties.

use ratatui::style::Stylize;
use ratatui::text::Span;

use super::Phrase;
use crate::util::text;

/// Each player's disc, name and wins, and then the `ties`, with each name from `pad` to `most` columns wide.
pub fn rows(
    players: [(Span<'static>, &str, u32); 2],
    ties: u32,
    pad: usize,
    most: usize,
) -> Vec<Phrase> {
    let row = |(chip, name, count): (Span<'static>, &str, u32)| {
        let name = format!(" {} ", text::padded(&text::clipped(name, most), pad)).into();
        Phrase::spans(vec![chip, name, count.to_string().bold()])
    };
    let no_chip = if pad > 0 { "   " } else { "" };
    players
        .into_iter()
        .chain([(no_chip.into(), "Ties", ties)])
        .map(row)
        .collect()
}
