//! The history screen: a list of games, and the marked one's board beside it.

use ratatui::layout::{Constraint, Flex, Layout, Rect};
use ratatui::style::Style;

use super::board::{Board, Scene};
use super::list::{self, Entry};
use super::phrase::Flow;
use super::{Painter, Phrase, key_hints, status};
use crate::app::{App, Command, History, Shelf};
use crate::rules::Outcome;
use crate::store::record::{Against, Played, Time};

/// The width of the list where there is room, which lets it show the board's size too.
const WIDTH: u16 = 52;

/// Draws the two shelves' names, the games of one, and a line on the marked game.
pub fn draw(painter: &mut Painter, area: Rect, app: &App, history: &History) {
    let area = key_hints::draw_footer(painter, area, app);
    let gap = u16::from(area.height > 15);
    let heights = [
        Constraint::Length(1),
        Constraint::Fill(1),
        Constraint::Length(1),
    ];
    let [top, body, foot] = Layout::vertical(heights).spacing(gap).areas(area);
    let tabs = [Shelf::Finished, Shelf::Unfinished].map(|shelf| tab(painter, shelf, history));
    Flow::new(tabs, area.width).draw_centred(painter, top);
    let Some((_, played)) = history.game(history.selected()) else {
        let middle = body.centered_vertically(Constraint::Length(1));
        return Phrase::plain(nothing(history)).draw_centred(painter, middle);
    };
    let about = status::notice(app).unwrap_or_else(|| Phrase::plain(describe(played)));
    about.draw_centred(painter, foot);
    draw_games(painter, body, history, played);
}

/// Draws the list, and the board of the `marked` game beside it where that fits.
fn draw_games(painter: &mut Painter, area: Rect, history: &History, marked: &Played) {
    // The room for the picture is the same for every game, so that the list stays put.
    let widths = [Constraint::Length(WIDTH), Constraint::Max(WIDTH)];
    let [left, right] = Layout::horizontal(widths).flex(Flex::Center).areas(area);
    let scene = Scene::still(&marked.game);
    let board = Board::whole(painter, scene, (right.width, right.height));
    if let Some(board) = board.map(Board::without_hand) {
        let height = board.height();
        board.draw(painter, Rect { height, ..right });
    }
    let entry = |index| Some(entry(history.game(index)?, left.width));
    list::draw_from(painter, left, history.count(), entry, history.selected());
}

/// A shelf's name, in brackets if it is on show, and otherwise to be clicked.
fn tab(painter: &Painter, shelf: Shelf, history: &History) -> Phrase {
    match shelf == history.shelf() {
        true => Phrase::styled(format!("[ {shelf:?} ]"), painter.selected()),
        false => {
            Phrase::styled(format!("  {shelf:?}  "), Style::new().bold()).clickable(Command::Right)
        }
    }
}

/// What stands in place of an empty list.
const fn nothing(history: &History) -> &'static str {
    match history.shelf() {
        _ if history.is_loading() => "Reading...",
        Shelf::Finished => "No finished games yet.",
        Shelf::Unfinished => "No unfinished games.",
    }
}

/// One game's line: when, how it stands, against whom and, where it fits, on what.
fn entry((time, played): (Time, &Played), width: u16) -> Entry {
    let (standing, against) = (standing(played), &played.against);
    let shape = played.game.shape();
    let label = match width {
        WIDTH.. => {
            let (time, columns, rows) = (time.format("%F %R"), shape.columns(), shape.rows());
            format!("{time}  {standing:<10}  {against:<11}  {columns}x{rows}")
        }
        _ => format!("{}  {standing:<10}  {against}", time.format("%F")),
    };
    Entry { label, value: None }
}

/// The result as the player sees it, or how far the game has come.
fn standing(played: &Played) -> String {
    match played.outcome() {
        None => moves(played),
        Some(Outcome::Tie) => "Tied".to_owned(),
        Some(Outcome::Win(disc)) if played.against == Against::Person => format!("{disc} won"),
        Some(Outcome::Win(disc)) if disc == played.seat => "Won".to_owned(),
        Some(Outcome::Win(_)) => "Lost".to_owned(),
    }
}

/// The count of moves, with its noun.
fn moves(played: &Played) -> String {
    match played.game.moves().len() {
        1 => "1 move".to_owned(),
        count => format!("{count} moves"),
    }
}

/// What the marked game's line has no room for.
fn describe(played: &Played) -> String {
    let mut parts = vec![played.game.shape().to_string(), moves(played)];
    if played.against != Against::Person {
        parts.push(format!("as {}", played.seat));
    }
    parts.extend(played.resigned.map(|_| "resigned".to_owned()));
    parts.extend(played.assisted.then(|| "assisted".to_owned()));
    parts.join(", ")
}
