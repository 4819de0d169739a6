//! Both sides' clocks.

use ratatui::style::Style;
use ratatui::text::Span;

use crate::session::Session;
use crate::view::painter::Painter;
use crate::view::widgets::Phrase;

/// Each side's disc and time, if the game has clocks.
///
/// The clock of the side to move has brackets, and one in its last ten seconds a `!` and reversed
/// colours, so that neither needs colour. Each keeps its width, so that nothing jumps.
pub fn of(painter: &Painter, session: &Session) -> Option<[Phrase; 2]> {
    let reading = session.clocks()?;
    let running = session.time_to_move().map(|_| session.game().turn());
    Some(session.seats().map(|side| {
        let left = reading.of(side);
        let (words, style) = match left.is_low() {
            true => (format!("{left}!"), Style::new().bold().reversed()),
            false => (left.to_string(), Style::new()),
        };
        let time = match running == Some(side) {
            true => Span::styled(format!("[{words}]"), style.bold()),
            false => Span::styled(format!(" {words} "), style),
        };
        let padding = " ".repeat("[0:00.0!]".len().saturating_sub(time.width()));
        Phrase::spans(vec![painter.chip(side, false), time, padding.into()])
    }))
}
