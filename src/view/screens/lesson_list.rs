//! The list of lessons, each with how far it is done.

use ratatui::layout::{Constraint, Layout, Rect};

use crate::app::App;
use crate::app::screens::lesson_list::LessonList;
use crate::coach::lesson::Lesson;
use crate::view::painter::Painter;
use crate::view::widgets::{Entry, Phrase, dialog, key_hints, list};

/// The width inside the box.
const WIDTH: u16 = 36;

/// Draws the lessons in a box, over the count of those that are done.
pub fn draw(painter: &mut Painter, area: Rect, app: &App, screen: &LessonList) {
    let area = key_hints::draw_footer(painter, area, app);
    let [body, foot] = Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(area);
    let (all, progress) = (Lesson::all(), app.lessons());
    let size = (dialog::inner_width(body, WIDTH), all.len() as u16);
    let inside = dialog::draw_box(painter, body, "Lessons", size);
    let entry = |index: usize| {
        let (lesson, number) = (all.get(index)?, index + 1);
        let label = progress.label(lesson);
        Some(Entry::plain(format!(
            "{number:>2} {:<26}{label:>4}",
            lesson.title
        )))
    };
    list::draw(painter, inside, all.len(), entry, screen.selected());
    let tally = Phrase::notice(app).unwrap_or_else(|| Phrase::plain(progress.tally()));
    tally.draw_centred(painter, foot);
}
