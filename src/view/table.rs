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
        Stage::Stacked { top, hand, foot } => {
            score_line(painter, app, table, top.width).draw_centred(painter, top);
            let mut headline = status::headline(painter, app, table);
            if let Some(result) = headline.take_if(|_| table.session().is_over()) {
                result.draw_centred(painter, hand);
            }
            status_lines(painter, foot, app, table, headline).draw_centred(painter, foot);
        }
    }
}

/// The score on one line, with the link's state before the ties, which a narrow window loses first.
fn score_line(painter: &Painter, app: &App, table: &Table, width: u16) -> Flow {
    let mut scores = panel::scores(painter, table, 0);
    if table.session().is_remote() {
        scores.insert(2, Phrase::plain(friend::link_word(app)));
    }
    Flow::new(scores, width)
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
fn status_lines(
    painter: &Painter,
    area: Rect,
    app: &App,
    table: &Table,
    headline: Option<Phrase>,
) -> Flow {
    let notice = status::notice(app);
    let (request, buttons) = status::request(painter, app, table);
    let asking = !buttons.is_empty();
    let urgent = asking || !table.hand().typed().is_empty() || table.hint().is_some();
    let urgent = urgent || friend::trouble(app, table).is_some();
    let news_rank = if notice.is_some() { 5 } else { 1 };
    let parts = [
        (
            news_rank,
            Vec::from_iter(notice.or_else(|| status::news(table))),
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
