//! The wait for a friend before the first network game.

use ratatui::layout::Rect;

use crate::app::{App, Controller};
use crate::net::protocol::Role;
use crate::view::painter::Painter;
use crate::view::widgets::{Flow, Phrase, dialog, key_hints};

/// The width inside the waiting screen's box, which holds the usual command on one line.
const WIDTH: u16 = 64;

/// Draws the wait before the first game: for a host, with the command that its guest must run.
pub fn draw(painter: &mut Painter, area: Rect, app: &App, controller: &Controller) {
    let area = key_hints::draw_footer(painter, area, app);
    let width = dialog::inner_width(area, WIDTH);
    let paragraphs = (sentences(controller).into_iter().chain(Phrase::notice(app)))
        .map(|phrase| Flow::new([phrase], width))
        .collect::<Vec<_>>();
    let spaced_height: u16 = paragraphs.iter().map(|flow| flow.height() + 1).sum();
    let join = |above: Flow, below| match spaced_height < area.height {
        true => above.then_blank().then(below),
        false => above.then(below),
    };
    let flow = paragraphs.into_iter().reduce(join).unwrap_or_default();
    let size = (width, flow.height());
    let inside = dialog::draw_box(painter, area, "Waiting for your friend", size);
    flow.draw(painter, inside);
}

/// The paragraphs of the waiting screen.
fn sentences(controller: &Controller) -> Vec<Phrase> {
    let Some(peer) = controller.peer() else {
        return Vec::new();
    };
    let (endpoint, shape) = (peer.endpoint(), controller.session().game().shape());
    let Some(command) = peer.invitation() else {
        return vec![Phrase::plain(match endpoint.role {
            Role::Host => format!("Opening {}...", endpoint.address),
            Role::Guest => format!("Calling {}...", endpoint.address),
        })];
    };
    vec![
        Phrase::plain(match controller.is_resuming() {
            true => "To resume the game, your friend runs:".to_owned(),
            false => format!("To play on {shape}, your friend runs:"),
        }),
        Phrase::bold(command),
        Phrase::plain(match endpoint.address.is_loopback() {
            true => {
                "Only this machine, or an SSH tunnel to it, can join. The menu, or --listen 0.0.0.0, lets others in."
            }
            false => "Other machines can join. The link is not encrypted.",
        }),
    ]
}
