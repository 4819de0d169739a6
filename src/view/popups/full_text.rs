//! All of the coach's words, in a box with pages.

use ratatui::layout::Rect;

use crate::app::App;
use crate::app::popups::FullText;
use crate::util::text;
use crate::view::painter::Painter;
use crate::view::screens;
use crate::view::widgets::{Flow, Phrase, dialog, key_hints};

/// The most characters across the words.
const WIDTH: u16 = 60;

/// Draws the page on show, with its number if there are more.
pub fn draw(painter: &mut Painter, area: Rect, app: &App, open: FullText) {
    let area = key_hints::draw_footer(painter, area, app);
    let width = dialog::inner_width(area, WIDTH);
    let paragraphs = screens::coach_text(app);
    let paragraphs = paragraphs.iter().filter(|it| !it.is_empty());
    let lines = Vec::from_iter(paragraphs.flat_map(|it| text::wrap(it, width.into())));
    let height = lines.len().min(area.height.saturating_sub(2).into()).max(1);
    let pages = lines.len().div_ceil(height);
    let page = open.page(pages);
    let title = match pages {
        ..2 => "The coach".to_owned(),
        _ => format!("The coach, page {} of {pages}", page + 1),
    };
    let inside = dialog::draw_box(painter, area, &title, (width, height as u16));
    let shown = lines.into_iter().skip(page * height).map(Phrase::plain);
    Flow::stack(shown, width).draw(painter, inside);
}
