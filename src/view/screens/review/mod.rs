//! The review screen: the board beside the key moments or the list of moves, and the coach's words.

mod chart;
mod commentary;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use crate::app::screens::review::{ReviewScreen, Study};
use crate::app::{App, Target};
use crate::coach::Note;
use crate::rules::Disc;
use crate::view::board::Board;
use crate::view::board::layout::{self, MARGIN, inset};
use crate::view::painter::Painter;
use crate::view::study::Page;
use crate::view::widgets::{Entry, Flow, Phrase, key_hints, list, prose};

/// The least and the most characters across the side panel.
const PANEL_WIDTH: (u16, u16) = (15, 34);
/// From this size up, the words go in the panel. In less, they go under the board.
const LARGE_WINDOW: (u16, u16) = (70, 22);
/// The least lines for the words in the panel, so that the list seldom changes its height.
const WORDS_HEIGHT: u16 = 9;
/// The lines that a study's status keeps, so that the text under it stays put.
const STATUS_HEIGHT: u16 = 2;

/// Draws the review.
pub fn draw(painter: &mut Painter, area: Rect, app: &App, state: &ReviewScreen) {
    let area = key_hints::draw_footer(painter, area, app);
    let position = state.position();
    let mut page = commentary::page(state, &position, app.now());
    let urgent = Phrase::notice(app).or_else(|| Phrase::typed_column(typed(state)));
    if area.width >= LARGE_WINDOW.0 && area.height + 1 >= LARGE_WINDOW.1 {
        let panel = draw_board(painter, area, &page, PANEL_WIDTH.1);
        return draw_panel(painter, panel, state, &page, urgent);
    }
    let lines = (area.height * 2 / 5)
        .saturating_sub(page.is_playable.into())
        .max(1);
    let [body, foot] = Layout::vertical([Fill(1), Length(lines)]).areas(area);
    let panel = draw_board(painter, body, &page, PANEL_WIDTH.0);
    // The legend comes last, where so few lines would lose it.
    page.text.rotate_right(state.shows_threats().into());
    match state.study() {
        Some(_) if panel.is_empty() => page.text.insert(0, page.status.clone()),
        Some(_) => heading(&page, None, inset(panel)).draw(painter, inset(panel)),
        None if state.is_summary() => draw_key_moments(painter, panel, state),
        None => draw_moves(painter, panel, state),
    }
    let lead = Flow::new(urgent, foot.width);
    prose::paragraphs(lead, &page.text, (foot.width, foot.height)).draw_centred(painter, foot);
}

/// The column number that waits for Enter.
fn typed(state: &ReviewScreen) -> &str {
    match state.study() {
        Some(Study::Quiz(quiz)) => quiz.board().typed(),
        Some(Study::Plan(player)) => player.board().typed(),
        Some(Study::Line(_)) | None => "",
    }
}

/// All that the page on show says.
pub fn coach_text(app: &App, state: &ReviewScreen) -> Vec<String> {
    commentary::page(state, &state.position(), app.now()).into_words()
}

/// Draws the board, and returns a panel at `least` this wide; or of no width, in too narrow an `area`.
fn draw_board(painter: &mut Painter, area: Rect, page: &Page, least: u16) -> Rect {
    let width = area.width.saturating_sub(MARGIN);
    let has_panel = width >= 2 * least;
    let room = width - if has_panel { least } else { 0 };
    let fit = |height| Board::fit(painter, page.scene.clone(), (room, height));
    let board = match page.is_playable {
        true => fit(area.height),
        false if area.height + 1 >= LARGE_WINDOW.1 => fit(area.height),
        false => fit(area.height + 1).without_cursor(),
    };
    let panel = if has_panel { PANEL_WIDTH.1 + 1 } else { 0 };
    layout::draw_with_panel(painter, area, &board, (panel, LARGE_WINDOW.1 + 1))
}

/// The page's heading, and under it whatever is `urgent` or else the status.
fn heading(page: &Page, urgent: Option<Phrase>, area: Rect) -> Flow {
    let lines = page
        .heading
        .split_inclusive(". ")
        .map(|it| Phrase::bold(it.trim_end()));
    let status = (!page.status.is_empty()).then(|| Phrase::plain(&page.status));
    let status = Flow::new(urgent.or(status), area.width);
    let flow = Flow::stack(lines, area.width);
    // In a low panel the status matters more than the heading.
    match flow.height() + status.height() <= area.height {
        true => flow.then(status),
        false => status,
    }
}

/// Draws a title, and then the summary, the list of moves with the words, or a study's words.
fn draw_panel(
    painter: &mut Painter,
    area: Rect,
    state: &ReviewScreen,
    page: &Page,
    urgent: Option<Phrase>,
) {
    let [title, body] = Layout::vertical([Length(1), Fill(1)])
        .spacing(1)
        .areas(inset(area));
    Phrase::bold(commentary::title(state.review())).draw(painter, inset(title));
    let inner = inset(body);
    let mut top = heading(page, urgent, inner);
    while state.study().is_some() && top.height() <= STATUS_HEIGHT {
        top = top.then_blank();
    }
    let is_waiting = state.is_summary() && !state.review().is_finished();
    let text = &page.text[usize::from(is_waiting)..];
    let words = prose::paragraphs(top, text, (inner.width, inner.height));
    if state.study().is_some() {
        words.draw(painter, inner);
    } else if state.is_summary() && !is_waiting {
        let heights = [Length(chart::HEIGHT), Length(words.height()), Fill(1)];
        let [above, between, below] = Layout::vertical(heights).spacing(1).areas(body);
        chart::draw(painter, above, state);
        words.draw(painter, inset(between));
        draw_key_moments(painter, below, state);
    } else {
        let heights = [Fill(1), Length(words.height().max(WORDS_HEIGHT))];
        let [moves, foot] = Layout::vertical(heights).spacing(1).areas(body);
        draw_moves(painter, moves, state);
        words.draw(painter, inset(foot));
    }
}

/// Draws the key moments, each of which opens on a click; or where there are none, the moves.
fn draw_key_moments(painter: &mut Painter, area: Rect, state: &ReviewScreen) {
    let moments = state.key_moments();
    if moments.is_empty() {
        return draw_list(painter, area, state);
    }
    let area = inset(area);
    let mut rows = area.rows();
    if let Some(row) = rows.next() {
        Phrase::bold("Key moments").draw(painter, row);
    }
    let fits = |note: &&Note| commentary::name(note).len() <= area.width.into();
    let all_fit = moments.iter().all(fits);
    for ((index, note), place) in moments.into_iter().enumerate().zip(rows) {
        let words = match all_fit {
            true => commentary::name(note),
            false => row(state, note.ply, area.width),
        };
        Phrase::plain(words).draw(painter, place);
        painter.target(place, Target::Moment(index));
    }
}

/// Draws the chart over the list of moves, or the list alone where there is not room for both.
fn draw_moves(painter: &mut Painter, area: Rect, state: &ReviewScreen) {
    let chart_height = if area.height >= 2 * chart::HEIGHT {
        chart::HEIGHT
    } else {
        0
    };
    let heights = [Length(chart_height), Fill(1)];
    let [above, below] = Layout::vertical(heights).areas(area);
    if !above.is_empty() {
        chart::draw(painter, above, state);
    }
    draw_list(painter, below, state);
}

/// Draws the list of moves, with the one on show selected.
fn draw_list(painter: &mut Painter, area: Rect, state: &ReviewScreen) {
    let count = state.review().game().ply();
    let entry = |index| Some(Entry::plain(row(state, index + 1, area.width)));
    list::draw(painter, area, count, entry, state.ply().saturating_sub(1));
}

/// One move of the list: its number, side, move and verdict, shortened in a narrow panel.
fn row(state: &ReviewScreen, ply: usize, width: u16) -> String {
    let (review, side) = (state.review(), Disc::after(ply - 1));
    let played = review.game().moves()[ply - 1];
    let pending = if ply <= review.given() {
        "given"
    } else {
        "..."
    };
    let verdict = review
        .note(ply)
        .map_or_else(|| pending.to_owned(), Note::label);
    match width {
        30.. => format!("{ply:>3} {side:<6} {played:>2} {verdict}"),
        ..24 if verdict.len() > 7 => format!("{ply:>2} {side:.1}{played} {verdict:.6}"),
        _ => format!("{ply:>2} {side:.1}{played} {verdict}"),
    }
}
