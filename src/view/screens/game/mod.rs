//! The game screen: the board as large as it fits, and the text round it.

mod clocks;
mod panel;
mod program;
mod status;
mod waiting;
mod who_goes_first;

use ratatui::layout::Rect;

use crate::app::App;
use crate::app::screens::game::{GameScreen, HintStep, Phase};
use crate::coach::tactics;
use crate::session::Turn;
use crate::view::board::Scene;
use crate::view::board::layout::{self, TextAreas};
use crate::view::painter::Painter;
use crate::view::widgets::{Flow, Phrase};
pub use status::coach_text;

/// Draws the current phase of the series.
pub fn draw(painter: &mut Painter, area: Rect, app: &App, screen: &GameScreen) {
    let setup = screen.session().setup();
    match screen.phase() {
        Phase::Waiting => waiting::draw(painter, area, app, screen.controller()),
        Phase::WhoGoesFirst(selected) => who_goes_first::draw(painter, area, app, setup, selected),
        Phase::Playing | Phase::GameOver(_) | Phase::ReplayPrompt(_) => {
            draw_game(painter, area, app, screen);
            if let Some(forfeit) = screen.forfeit() {
                program::draw_forfeit(painter, area, forfeit);
            }
        }
        Phase::RunProgram(selected) => {
            if let Some(to_run) = setup.opponent().program() {
                program::draw_question(painter, area, app, to_run, selected);
            }
        }
    }
}

/// Draws the game, with its text in a side panel where there is room.
fn draw_game(painter: &mut Painter, area: Rect, app: &App, screen: &GameScreen) {
    // The legend of the threats must not push the threats themselves out of view.
    let share = if screen.hint().is_some() { 3 } else { 6 };
    let room = (area.width, area.height / share);
    let urgent = status::coach(screen, room).or_else(|| status::link_problem(screen));
    let hint_lines = Flow::new(urgent, area.width).height();
    match layout::draw_board(painter, area, app, scene(app, screen), hint_lines) {
        TextAreas::Beside {
            panel,
            large_panel,
            foot,
        } => {
            panel::draw(painter, [panel, large_panel], app, screen);
            if let Some(last_event) = Phrase::notice(app).or_else(|| status::last_event(screen)) {
                foot.draw(painter, last_event);
            }
        }
        TextAreas::Stacked {
            top,
            cursor_line,
            foot,
        } => {
            score_line(painter, screen, top.width).draw_centred(painter, top);
            let mut headline = status::headline(painter, screen);
            if let Some(result) = headline.take_if(|_| screen.session().is_over()) {
                result.draw_centred(painter, cursor_line);
            }
            status_lines(painter, foot, app, screen, headline).draw_centred(painter, foot);
        }
    }
}

/// The score on one line, with the link's state before the ties, which a narrow window loses first.
///
/// Clocks come before it, and take its place where both do not fit, until the game is over.
fn score_line(painter: &Painter, screen: &GameScreen, width: u16) -> Flow {
    // Each side takes 8 columns besides its name, and "Computer" is never cut.
    let most = usize::from(width / 2)
        .saturating_sub(8)
        .max("Computer".len());
    let mut scores = panel::scores(painter, screen, 0, most);
    if let Some(peer) = screen.controller().peer() {
        scores.insert(2, Phrase::plain(status::link_state(peer)));
    }
    let clocks = Vec::from_iter(clocks::of(painter, screen.session()).into_iter().flatten());
    let both = Flow::new([clocks.clone(), scores.clone()].concat(), width);
    match both.height() {
        1 => both,
        _ if clocks.is_empty() || screen.session().is_over() => Flow::new(scores, width),
        _ => Flow::new(clocks, width),
    }
}

/// What the board shows of the game, with the hint's cells, the evaluation and the threats.
fn scene<'a>(app: &App, screen: &'a GameScreen) -> Scene<'a> {
    let session = screen.session();
    let to_move = session.turn() == Turn::Person;
    let mut scene = Scene::in_play(session.game(), screen.board(), app.now(), to_move);
    scene.classic = session.is_classic();
    scene.evaluation = screen.evaluation().filter(|_| !session.is_over());
    match screen.hint() {
        Some(HintStep::Idea(hint)) => scene.point_at(&hint.cells),
        Some(HintStep::Column(hint)) => {
            scene.point_at(&hint.comment.cells);
            scene.point_at(tactics::cell_of(session.game(), hint.comment.subject).as_slice());
        }
        Some(HintStep::Awaited) | None => {}
    }
    if screen.shows_threats() {
        scene.mark_threats();
    }
    scene
}

/// As much of the status as fits in `area`; what the player must see now is the last to be left out.
fn status_lines(
    painter: &Painter,
    area: Rect,
    app: &App,
    screen: &GameScreen,
    headline: Option<Phrase>,
) -> Flow {
    let notice = Phrase::notice(app);
    let (request, buttons) = status::request(painter, screen, (area.width, area.height));
    let asking = !buttons.is_empty();
    let urgent = asking || !screen.board().typed().is_empty() || screen.hint().is_some();
    let urgent = urgent || screen.shows_threats() || status::link_problem(screen).is_some();
    let event_rank = match (&notice, status::link_problem(screen)) {
        (Some(_), _) => 5,
        (_, Some(_)) if asking => 3,
        _ => 1,
    };
    let parts = [
        (
            event_rank,
            Vec::from_iter(notice.or_else(|| status::last_event(screen))),
        ),
        (2, Vec::from_iter(headline)),
        (if urgent { 4 } else { 0 }, Vec::from_iter(request)),
        (3, buttons),
    ];
    fitted(parts, if asking { 2 } else { 0 }, area)
}

/// The `parts` that fit in `area`, the lowest rank left out first. The last few stay `together`.
fn fitted(mut parts: [(u8, Vec<Phrase>); 4], together: usize, area: Rect) -> Flow {
    let flow = |parts: &[(u8, Vec<Phrase>)]| {
        Flow::new(parts.iter().flat_map(|part| part.1.clone()), area.width)
    };
    loop {
        let (above, below) = parts.split_at(parts.len() - together);
        let forms = [flow(above).then(flow(below)), flow(&parts)];
        if let Some(form) = forms.into_iter().find(|form| form.height() <= area.height) {
            return form;
        }
        let mut shown = Vec::from_iter(parts.iter_mut().filter(|part| !part.1.is_empty()));
        shown.sort_by_key(|part| part.0);
        match &mut shown[..] {
            [least, _, ..] => least.1.clear(),
            _ => return flow(&parts),
        }
    }
}
