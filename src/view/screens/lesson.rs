//! The lesson screen: the board, and beside it the idea, the task or the coach's answer.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use crate::app::App;
use crate::app::screens::lesson::LessonScreen;
use crate::coach::lesson::{Lesson, Phase, Slide};
use crate::rules::Game;
use crate::view::board::layout::{self, MARGIN, inset};
use crate::view::board::{Board, Scene};
use crate::view::painter::Painter;
use crate::view::study::{Page, line_viewer};
use crate::view::widgets::{Flow, Phrase, key_hints, prose};

/// The most characters across the words, with the space before them.
const PANEL_WIDTH: u16 = 34;
/// The lines that the words may take beside a lower board.
const PANEL_HEIGHT: u16 = 23;
/// The characters across the smallest board that shows every column.
const BOARD_WIDTH: u16 = 17;
/// In a narrower window the words go under the board.
const LEAST_WIDTH: u16 = 36;
/// From this many lines up, the words have the lesson's title over them.
const TITLED_HEIGHT: u16 = 16;

/// Draws the lesson.
pub fn draw(painter: &mut Painter, area: Rect, app: &App, screen: &LessonScreen) {
    let area = key_hints::draw_footer(painter, area, app);
    let slide = screen.run().slide(app.lessons());
    let position = screen.viewer().map(|viewer| viewer.position());
    let page = page(&slide, position.as_ref(), screen, app);
    let panel = draw_board(painter, area, page.scene.clone());
    let urgent = Phrase::notice(app).or_else(|| Phrase::typed_column(screen.board().typed()));
    let top = top(screen.run().lesson(), &page, urgent, panel);
    prose::paragraphs(top, &page.text, (panel.width, panel.height)).draw(painter, panel);
}

/// All that the page on show says.
pub fn coach_text(app: &App, screen: &LessonScreen) -> Vec<String> {
    let slide = screen.run().slide(app.lessons());
    let position = screen.viewer().map(|viewer| viewer.position());
    page(&slide, position.as_ref(), screen, app).into_words()
}

/// What is on show: the `position` of a line that is being stepped through, or else `slide`.
fn page<'a>(
    slide: &'a Slide,
    position: Option<&'a Game>,
    screen: &LessonScreen,
    app: &App,
) -> Page<'a> {
    let mut page = match screen.viewer().zip(position) {
        // The viewer's own text would name the right move.
        Some((viewer, position)) => Page {
            text: vec![slide.text.clone()],
            ..line_viewer::page(viewer, position, "What could follow")
        },
        None => slide_page(slide, screen, app),
    };
    if screen.shows_threats() {
        page.scene.mark_threats();
        page.text
            .push(Scene::threat_legend(page.scene.game).to_owned());
    }
    page
}

/// The page for `slide`.
fn slide_page<'a>(slide: &'a Slide, screen: &LessonScreen, app: &App) -> Page<'a> {
    let is_playable = screen.run().phase() == Some(&Phase::Asking);
    let mut scene = Scene::in_play(&slide.game, screen.board(), app.now(), is_playable);
    scene.point_at(&slide.cells);
    if let Some(moves) = slide.line_from {
        scene.number_moves_after(moves);
    }
    Page {
        scene,
        is_playable,
        heading: slide.heading.clone(),
        status: slide.status.clone(),
        text: vec![slide.text.clone()],
    }
}

/// Draws the board, and returns the room for the words.
fn draw_board(painter: &mut Painter, area: Rect, scene: Scene) -> Rect {
    if area.width < LEAST_WIDTH {
        let [above, below] = Layout::vertical([Fill(1), Length(area.height * 2 / 5)]).areas(area);
        Board::fit(painter, scene, (above.width, above.height)).draw(painter, above);
        return below;
    }
    let room = (area.width - MARGIN)
        .saturating_sub(PANEL_WIDTH)
        .max(BOARD_WIDTH);
    let board = Board::fit(painter, scene, (room, area.height));
    inset(layout::draw_with_panel(
        painter,
        area,
        &board,
        (PANEL_WIDTH + 1, PANEL_HEIGHT),
    ))
}

/// The title and the heading as far as `panel` has room, and whatever is `urgent` or else the status.
fn top(lesson: &Lesson, page: &Page, urgent: Option<Phrase>, panel: Rect) -> Flow {
    let line = |phrase| Flow::new([phrase], panel.width);
    let title = line(Phrase::bold(format!(
        "{}. {}",
        lesson.number(),
        lesson.title
    )));
    let status = (!page.status.is_empty()).then(|| Phrase::bold(&page.status));
    let heading = line(Phrase::plain(&page.heading));
    match (urgent.or(status).map(line), panel.height >= TITLED_HEIGHT) {
        (Some(status), true) => title.then(heading).then_blank().then(status),
        (None, true) => title.then(heading),
        (Some(status), false) if page.is_playable => heading.then(status),
        (Some(status), false) => status,
        (None, false) => title,
    }
}
