//! The analysis board: the position under each column's worth, beside the moves and the coach's words.

mod dialog;
mod moves;
mod opening;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use crate::app::App;
use crate::app::screens::analysis::AnalysisScreen;
use crate::coach::{Note, Threat};
use crate::view::board::layout::{self, MARGIN, inset};
use crate::view::board::{Board, Scene};
use crate::view::painter::Painter;
use crate::view::widgets::{Flow, Phrase, key_hints, prose};

/// The characters across the side panel: with the moves alone, with the words too, and at most.
const PANEL_WIDTH: [u16; 3] = [8, 34, 48];
/// From this size up, the words go in the panel. In less, they go under the board.
const LARGE_AREA: (u16, u16) = (66, 17);
/// The lines that the panel takes if it can, however low the board is.
const PANEL_HEIGHT: u16 = 30;

/// Draws the screen.
pub fn draw(painter: &mut Painter, area: Rect, app: &App, state: &AnalysisScreen) {
    let area = key_hints::draw_footer(painter, area, app);
    let urgent = Phrase::notice(app).filter(|_| state.dialog().is_none());
    let urgent = urgent.or_else(|| Phrase::typed_column(state.board().typed()));
    if area.width >= LARGE_AREA.0 && area.height >= LARGE_AREA.1 {
        let panel = draw_board(painter, area, scene(app, state), PANEL_WIDTH[1]);
        draw_panel(painter, inset(panel), state, urgent);
    } else if state.is_reading() {
        let lead = Flow::new(urgent, area.width);
        let lead = lead.then(opening::table(state, area.width));
        prose::paragraphs(lead, &coach_text(state), (area.width, area.height)).draw(painter, area);
    } else {
        draw_small(painter, area, scene(app, state), state, urgent);
    }
    if let Some(open) = state.dialog() {
        dialog::draw(painter, area, app, open);
    }
}

/// All that the coach says of the position and of the cursor's column.
pub fn coach_text(state: &AnalysisScreen) -> Vec<String> {
    let mut text = words(state);
    text.extend(state.analysis().best_line(usize::MAX));
    text
}

/// The position with its evaluation and threats, and the cells that the explanation speaks of.
fn scene<'a>(app: &App, state: &'a AnalysisScreen) -> Scene<'a> {
    let (game, analysis) = (state.tree().position(), state.analysis());
    let is_open = game.outcome().is_none();
    let mut scene = Scene::in_play(game, state.board(), app.now(), is_open);
    scene.evaluation = Some(analysis.evaluation());
    scene.has_row_numbers = true;
    if state.shows_threats() && is_open {
        scene.mark_threats();
    }
    for played in state
        .moves_at_cursor()
        .into_iter()
        .filter(|_| state.is_reading())
    {
        match analysis.note(played) {
            Some(Note {
                explanation: Some(it),
                ..
            }) => scene.point_at(&it.pattern.cells),
            Some(note) if game.shape().has_pops() => scene.point_at(&note.played.cells),
            _ => {}
        }
    }
    scene
}

/// Draws the board, and returns a panel at `least` this wide; or of no width, in too narrow an `area`.
fn draw_board(painter: &mut Painter, area: Rect, scene: Scene, least: u16) -> Rect {
    let width = area.width.saturating_sub(MARGIN);
    let (least, most) = if width >= least + 24 {
        (least, PANEL_WIDTH[2])
    } else {
        (0, 0)
    };
    let board = Board::fit(painter, scene, (width - least, area.height));
    layout::draw_with_panel(painter, area, &board, (most, PANEL_HEIGHT))
}

/// Draws the board beside the moves, over a line or more of the coach's words.
fn draw_small(
    painter: &mut Painter,
    area: Rect,
    scene: Scene,
    state: &AnalysisScreen,
    urgent: Option<Phrase>,
) {
    let lines = area.height.saturating_sub(10).clamp(1, 6);
    let lead = Flow::new(urgent, area.width);
    let heights = [Fill(1), Length(lines.max(lead.height().min(2)))];
    let [body, foot] = Layout::vertical(heights).areas(area);
    let panel = draw_board(painter, body, scene, PANEL_WIDTH[0]);
    let turn = Flow::new(
        [Phrase::bold(state.analysis().turn())],
        inset(panel).width.max(1),
    );
    let [top, list] = Layout::vertical([Length(turn.height()), Fill(1)]).areas(panel);
    turn.draw(painter, inset(top));
    moves::draw(painter, list, state.tree());
    prose::paragraphs(lead, &words(state), (foot.width, foot.height)).draw_centred(painter, foot);
}

/// Draws the status, the moves, the best line and the opening's table, and the words in what is left.
fn draw_panel(painter: &mut Painter, area: Rect, state: &AnalysisScreen, urgent: Option<Phrase>) {
    let (analysis, width) = (state.analysis(), area.width);
    let place = if state.tree().is_on_main_line() {
        "Analysis"
    } else {
        "Variation"
    };
    let title = Phrase::bold(format!("{place}: {}", analysis.turn()));
    let status = urgent.or(analysis.progress().map(Phrase::plain));
    let top = Flow::stack([title, status.unwrap_or(Phrase::plain(""))], width);
    let list_height = if state.is_reading() {
        0
    } else {
        area.height / 5 + 1
    };
    let [head, list, foot] =
        Layout::vertical([Length(top.height().max(2)), Length(list_height), Fill(1)]).areas(area);
    top.draw(painter, head);
    moves::draw(painter, list, state.tree());
    let shown = if state.is_reading() {
        usize::MAX
    } else {
        usize::from(width / 2).saturating_sub(7)
    };
    let mut lead = Flow::new(analysis.best_line(shown).map(Phrase::plain), width);
    if !state.is_reading() {
        lead = Flow::default()
            .then_blank()
            .then(lead)
            .then(opening::table(state, width));
    }
    prose::paragraphs(lead, &words(state), (width, foot.height)).draw(painter, foot);
}

/// The explanation for each move under the cursor, and then the threats.
fn words(state: &AnalysisScreen) -> Vec<String> {
    let (game, column) = (state.tree().position(), state.board().cursor());
    if game.outcome().is_some() {
        return vec![format!("{} Press [ to step back.", state.analysis().turn())];
    }
    let moves = state.moves_at_cursor();
    let mut words = Vec::from_iter(
        moves
            .iter()
            .filter_map(|&it| state.analysis().explanation(it)),
    );
    if moves.is_empty() {
        words.push(format!("Column {column} is full."));
    } else if words.is_empty() {
        words.push(format!("Looking at column {column}."));
    }
    if state.shows_threats() && !Threat::all(game).is_empty() {
        words.push(Scene::threat_legend(game).to_owned());
    }
    words
}
