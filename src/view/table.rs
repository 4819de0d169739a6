//! The screens of a game: the board as large as it fits, and the words round it.

use ratatui::layout::Rect;

use super::board::Scene;
use super::phrase::Flow;
use super::stage::{self, Stage};
use super::{Painter, Phrase, coaching, friend, panel, status};
use crate::app::{App, Table};
use crate::session::Turn;

/// Draws the game, with its words in a side panel where there is room.
pub fn draw(painter: &mut Painter, area: Rect, app: &App, table: &Table) {
    let urgent = coaching::hint(table).or_else(|| friend::trouble(app, table));
    let hint_lines = Flow::new(urgent, area.width).height();
    match stage::set(painter, area, app, scene(app, table), hint_lines) {
        Stage::Beside { panel, foot } => {
            panel::draw(painter, panel, app, table);
            if let Some(news) = status::notice(app).or_else(|| status::news(table)) {
                foot.draw(painter, news);
            }
        }
        Stage::Stacked { top, foot } => {
            let mut scores = panel::scores(painter, table, 0);
            // Before the ties, which are then what a narrow window loses.
            scores.splice(
                2..2,
                table
                    .session()
                    .is_remote()
                    .then(|| Phrase::plain(friend::link_word(app))),
            );
            Flow::new(scores, top.width).draw_centred(painter, top);
            status_lines_for(painter, foot, app, table).draw_centred(painter, foot);
        }
    }
}

/// What the board shows of this table.
fn scene<'a>(app: &App, table: &'a Table) -> Scene<'a> {
    let session = table.session();
    let to_move = session.turn() == Turn::Human;
    let mut scene = Scene::in_play(session.game(), table.hand(), app.now(), to_move);
    scene.classic = table.session().is_classic();
    coaching::annotate(&mut scene, table);
    scene
}

/// As much of the status as fits in `area`; what the player must see now goes last.
fn status_lines_for(painter: &Painter, area: Rect, app: &App, table: &Table) -> Flow {
    let notice = status::notice(app);
    let headline = status::headline(painter, app, table);
    let (request, buttons) = status::request(painter, app, table);
    let urgent = !buttons.is_empty() || !table.hand().typed().is_empty() || table.hint().is_some();
    let urgent = urgent || friend::trouble(app, table).is_some();
    let over = table.session().is_over();
    // Each part with its rank: the lowest is the first to be left out.
    let mut parts: Vec<(u8, Vec<Phrase>)> = vec![
        (
            if notice.is_some() { 6 } else { 2 },
            Vec::from_iter(notice.or_else(|| status::news(table))),
        ),
        (if over { 5 } else { 3 }, Vec::from_iter(headline)),
        (if urgent { 4 } else { 0 }, Vec::from_iter(request)),
        (if over { 1 } else { 3 }, buttons),
    ];
    loop {
        let flow = Flow::new(parts.iter().flat_map(|part| part.1.clone()), area.width);
        match (0..parts.len()).min_by_key(|&index| parts[index].0) {
            Some(least) if flow.height() > area.height && parts.len() > 1 => {
                _ = parts.remove(least)
            }
            _ => return flow,
        }
    }
}
