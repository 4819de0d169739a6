//! The screen that shows a match: the board with its evaluation, the players and the score.

use ratatui::layout::Rect;

use crate::app::App;
use crate::app::screens::watch::WatchScreen;
use crate::referee::MatchGame;
use crate::rules::{Disc, Game, Outcome};
use crate::session::sentences;
use crate::util::text;
use crate::view::board::Scene;
use crate::view::board::layout::{self, TextAreas};
use crate::view::painter::Painter;
use crate::view::widgets::{Flow, Phrase, key_hints, score};

/// The panel's lines above the keys, which stay put as the games go on.
const WORDS_HEIGHT: u16 = 12;
/// The most columns of a player's name in the panel, and on the line above a board without one.
const NAME_WIDTHS: (usize, usize) = (16, 9);

/// Draws the game on show, with its words in a side panel where there is room.
pub fn draw(painter: &mut Painter, area: Rect, app: &App, watch: &WatchScreen) {
    let empty = Game::new(watch.settings().shape);
    let game = watch.current().map_or(&empty, |played| &played.game);
    let mut scene = Scene::in_play(game, watch.board(), app.now(), false);
    scene.evaluation = watch.evaluation();
    let event = Phrase::notice(app).or_else(|| Some(last_event(watch, watch.current()?)));
    match layout::draw_board(painter, area, app, scene, 0) {
        TextAreas::Beside { panel, foot, .. } => {
            draw_panel(painter, panel, app, watch);
            event.into_iter().for_each(|it| foot.draw(painter, it));
        }
        TextAreas::Stacked { top, foot, .. } => {
            Flow::new(scores(painter, watch, 0), top.width).draw_centred(painter, top);
            let words = [headline(painter, watch), progress(watch)]
                .into_iter()
                .chain(event);
            Flow::new(words, foot.width).draw_centred(painter, foot);
        }
    }
}

/// Draws the game's number, the score, whose turn it is and the keys.
fn draw_panel(painter: &mut Painter, area: Rect, app: &App, watch: &WatchScreen) {
    let shape = Phrase::plain(watch.settings().shape.to_string());
    let words = Flow::stack([Phrase::bold("MATCH"), shape, progress(watch)], area.width)
        .then_blank()
        .then(Flow::stack(
            scores(painter, watch, NAME_WIDTHS.0),
            area.width,
        ))
        .then_blank()
        .then(Flow::new([headline(painter, watch)], area.width));
    key_hints::draw_panel(painter, area, app, words, WORDS_HEIGHT);
}

/// What the player of `side` in `played` is called.
fn name(watch: &WatchScreen, played: &MatchGame, side: Disc) -> String {
    names(watch)[played.player(side)].clone()
}

/// What both players are called.
fn names(watch: &WatchScreen) -> [String; 2] {
    let both = [
        Some(&watch.settings().first),
        watch.settings().second.as_ref(),
    ];
    both.map(|player| {
        text::clipped(
            &player.map(|it| it.short_name()).unwrap_or_default(),
            NAME_WIDTHS.0,
        )
    })
}

/// Each player's disc, name and wins, and then the ties, with the names padded to `pad` columns.
fn scores(painter: &Painter, watch: &WatchScreen, pad: usize) -> Vec<Phrase> {
    let seats = watch
        .current()
        .map_or([Disc::Red, Disc::Yellow], MatchGame::seats);
    let (results, names) = (watch.results(), names(watch));
    let wins = [results.wins, results.losses];
    let player = |index: usize| {
        (
            painter.chip(seats[index], false),
            names[index].as_str(),
            wins[index],
        )
    };
    score::rows(
        [0, 1].map(player),
        results.ties,
        pad,
        pad.max(NAME_WIDTHS.1),
    )
}

/// The game's number, and the speed.
fn progress(watch: &WatchScreen) -> Phrase {
    let (number, games) = (
        watch.current().map_or(1, |it| it.pairing.number),
        watch.settings().games,
    );
    match watch.speed() {
        _ if watch.is_over() => Phrase::bold("The match is over"),
        Some(speed) => Phrase::plain(format!("Game {number} of {games}, {speed}")),
        None => Phrase::bold(format!("Game {number} of {games}, paused")),
    }
}

/// Whose turn it is, or the result.
fn headline(painter: &Painter, watch: &WatchScreen) -> Phrase {
    let (words, side) = match watch.current().map(|it| (it, it.outcome(), it.game.turn())) {
        None => ("Starting".to_owned(), None),
        Some((played, None, side)) => {
            (format!("{} to move", name(watch, played, side)), Some(side))
        }
        Some((played, Some(Outcome::Win(side)), _)) => {
            (format!("{} wins!", name(watch, played, side)), Some(side))
        }
        Some((_, Some(Outcome::Tie), _)) => ("It's a tie!".to_owned(), None),
    };
    Phrase::banner(painter, &words, side)
}

/// The last move, a forfeit, or that the game is at its opening.
fn last_event(watch: &WatchScreen, played: &MatchGame) -> Phrase {
    let (turn, own_moves) = (
        played.game.turn(),
        &played.game.moves()[played.pairing.opening.ply()..],
    );
    Phrase::plain(match (&played.forfeit, own_moves.last()) {
        (Some((loser, forfeit)), _) => {
            format!("{} forfeits: {forfeit}.", name(watch, played, *loser))
        }
        (None, Some(&last)) => sentences::played_by(&name(watch, played, turn.other()), last),
        (None, None) => "The game starts from this opening.".to_owned(),
    })
}
