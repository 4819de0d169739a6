//! The screen on which puzzles are chosen.

use ratatui::layout::{Constraint, Layout, Rect};

use crate::app::App;
use crate::app::screens::puzzle_choice::{Field, PuzzleChoice};
use crate::coach::puzzle::PuzzleMotif;
use crate::view::painter::Painter;
use crate::view::widgets::{Entry, Flow, Phrase, dialog, key_hints, list};

/// The width inside the box.
const WIDTH: u16 = 36;

/// Draws the choices, and what they come to.
pub fn draw(painter: &mut Painter, area: Rect, app: &App, choice: &PuzzleChoice) {
    let area = key_hints::draw_footer(painter, area, app);
    let width = dialog::inner_width(area, WIDTH);
    let inside = dialog::draw_box(painter, area, "Choose puzzles", (width, 7));
    let heights = [Constraint::Length(3), Constraint::Fill(1)];
    let [top, foot] = Layout::vertical(heights).areas(inside);
    list::draw_items(painter, top, Field::ALL, choice.selected, |it| {
        entry(it, choice)
    });

    let lines = match (Phrase::notice(app), choice.selected) {
        (Some(notice), _) => vec![notice],
        (_, Field::Id) => vec![Phrase::plain("Type the id from a puzzle's title.")],
        _ => {
            let count = format!("{} puzzles.", choice.filter.puzzles().count());
            let about = choice.filter.motif.map(describe);
            let about = about.unwrap_or("The motif is hidden until the end.");
            vec![Phrase::plain(about), Phrase::plain(count)]
        }
    };
    let about = lines.into_iter().map(|line| Flow::new([line], width));
    (about.fold(Flow::default().then_blank(), Flow::then)).draw_centred(painter, foot);
}

/// The words of one line.
fn entry(field: Field, choice: &PuzzleChoice) -> Entry {
    let value = match field {
        // The longest name does not fit between the arrows.
        Field::Motif if choice.filter.motif == Some(PuzzleMotif::StackedThreats) => {
            Some("stacked".to_owned())
        }
        Field::Motif => choice.filter.motif.map(|motif| motif.to_string()),
        Field::Length => choice.filter.length.map(|discs| format!("win in {discs}")),
        Field::Id => {
            let cursor = if choice.selected == field { "_" } else { "" };
            return Entry::plain(format!("{:20}{}{cursor}", "Or an id", choice.typed));
        }
    };
    Entry {
        label: format!("{field:?}"),
        value: Some(value.unwrap_or_else(|| "any".to_owned())),
    }
}

/// What the puzzles of a motif ask for.
const fn describe(motif: PuzzleMotif) -> &'static str {
    match motif {
        PuzzleMotif::DoubleThreat => "Threaten to win in two columns at once.",
        PuzzleMotif::StackedThreats => "Stack two threats: a block of the lower opens the upper.",
        PuzzleMotif::ForcingLine => "Threaten to win with every move.",
        PuzzleMotif::QuietMove => "Start with a move that neither blocks nor threatens.",
        PuzzleMotif::Zugzwang => "Leave the other side no safe move.",
        PuzzleMotif::OddThreat => "Win by a threat in row 3 or 5, once the safe moves run out.",
        PuzzleMotif::EvenThreat => "Win by a threat in row 2, 4 or 6, once the safe moves run out.",
        PuzzleMotif::Defence => "Find the one move that does not lose.",
    }
}
