//! The side panel, and the line of scores that replaces it in a narrow window.

use ratatui::layout::Rect;

use super::{clocks, status};
use crate::app::App;
use crate::app::screens::game::GameScreen;
use crate::session::{Name, Player, with_step};
use crate::util::text;
use crate::view::painter::Painter;
use crate::view::widgets::{Flow, Phrase, key_hints, score};

/// The lines kept for the headline and a question, so that nothing below them jumps.
const REQUEST_HEIGHT: u16 = 5;

/// Draws the game's settings, the score, what is asked now, and the keys.
///
/// Where the coach's words would not fit in `usual`, they take `large`, and the score gives way.
pub fn draw(painter: &mut Painter, [usual, large]: [Rect; 2], app: &App, screen: &GameScreen) {
    let (mut area, mut top) = (usual, heading(painter, screen, usual.width));
    let mut middle = request(painter, screen, usual);
    if top.height() + middle.height() + key_hints::LIST_HEIGHT > usual.height {
        (area, top, middle) = (large, Flow::default(), request(painter, screen, large));
    }
    let lines = top.height() + REQUEST_HEIGHT.max(middle.height());
    key_hints::draw_panel(painter, area, app, top.then(middle), lines);
}

/// Any clocks, the headline, and under it the open question or the coach's words, for a panel in `area`.
fn request(painter: &Painter, screen: &GameScreen, area: Rect) -> Flow {
    let line = |phrase: Option<Phrase>| Flow::new(phrase, area.width);
    let clocks = clocks::of(painter, screen.session()).map(|it| Flow::new(it, area.width));
    let clocks = clocks.map(Flow::then_blank).unwrap_or_default();
    let headline = clocks
        .then(line(status::headline(painter, screen)))
        .then_blank();
    let lines = area
        .height
        .saturating_sub(headline.height() + key_hints::LIST_HEIGHT);
    let (request, buttons) = status::request(painter, screen, (area.width, lines));
    let words = headline
        .then(line(request))
        .then(Flow::new(buttons, area.width));
    match words.height() + key_hints::LIST_HEIGHT < area.height {
        true => words.then_blank(),
        false => words,
    }
}

/// The title, the settings and the score, with a blank line under them.
fn heading(painter: &Painter, screen: &GameScreen, width: u16) -> Flow {
    let title = match screen.is_retry() {
        true => "SECOND TRY",
        false => "CONNECT FOUR",
    };
    let title = Phrase::bold(title);
    let players = screen.session().named_score().players;
    let pad = players
        .iter()
        .map(|(name, _)| text::display_width(name))
        .fold(12, usize::max);
    Flow::new([title], width)
        .then(settings(screen, width))
        .then_blank()
        .then(Flow::stack(
            scores(painter, screen, pad, Name::MAX_WIDTH),
            width,
        ))
        .then_blank()
}

/// Each side's disc, name and wins, and then the ties, with each name from `pad` to `most` columns wide.
pub fn scores(painter: &Painter, screen: &GameScreen, pad: usize, most: usize) -> Vec<Phrase> {
    let session = screen.session();
    let (named, seats) = (session.named_score(), session.seats());
    let player = |index: usize| {
        let (name, wins) = named.players[index];
        (painter.chip(seats[index], session.is_classic()), name, wins)
    };
    score::rows([0, 1].map(player), named.ties, pad, most)
}

/// The board and the opponent, on one line of `width` or else on a line each.
fn settings(screen: &GameScreen, width: u16) -> Flow {
    let setup = screen.session().setup();
    let opponent = match (screen.controller().peer(), setup.opponent()) {
        (Some(peer), _) => format!("friend {}", status::link_state(peer)),
        (_, Player::Computer(level)) => with_step(level, setup.strength()),
        (_, Player::Program(program)) => text::excerpt(program.short_name()),
        (_, Player::Classic(seed)) => {
            return Flow::new([Phrase::plain(format!("classic, seed {seed}"))], width);
        }
        (_, Player::Person | Player::Remote) => "two players".to_owned(),
    };
    let both = Phrase::plain(format!("{}, {opponent}", setup.terms()));
    match both.width() <= width {
        true => Flow::new([both], width),
        false => Flow::stack(
            [setup.terms().to_string(), opponent].map(Phrase::plain),
            width,
        ),
    }
}
