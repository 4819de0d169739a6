//! The history screen: a list of games, and the selected one's board beside it.

use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::layout::{Flex, Layout, Rect};

use super::menu;
use crate::app::screens::history::{HistoryScreen, Tab};
use crate::app::{App, Command};
use crate::rules::{Disc, Ending, Outcome};
use crate::session::{Name, Names};
use crate::store::record::{Against, Played, Time};
use crate::util::text;
use crate::view::board::{Board, Scene};
use crate::view::painter::Painter;
use crate::view::widgets::{Entry, Flow, Phrase, key_hints, list};

/// The least width of the list where there is room, which lets it show the board too.
const WIDTH: u16 = 52;
/// The characters of a row before its board.
const BOARD_COLUMN: u16 = 46;

/// Draws the two tabs, the games of one, and a line on the selected game.
pub fn draw(painter: &mut Painter, area: Rect, app: &App, history: &HistoryScreen) {
    let area = key_hints::draw_footer(painter, area, app);
    let gap = u16::from(area.height > 15);
    let about = foot_lines(painter, app, history, area.width);
    let heights = [Length(1), Fill(1), Length(about.height().max(1))];
    let [top, body, foot] = Layout::vertical(heights).spacing(gap).areas(area);
    let tabs = [Tab::Finished, Tab::Unfinished].map(|tab| tab_label(painter, tab, history));
    Flow::new(tabs, area.width).draw_centred(painter, top);
    about.draw_centred(painter, foot);
    let Some((_, played)) = history.entry(history.selected()) else {
        let middle = body.centered_vertically(Length(1));
        return Phrase::plain(empty_message(history)).draw_centred(painter, middle);
    };
    draw_games(painter, body, history, played);
}

/// The question about discarding a game, or a notice, or else a line on the selected game.
fn foot_lines(painter: &Painter, app: &App, history: &HistoryScreen, width: u16) -> Flow {
    if let Some(marked) = history.discarding() {
        let question = Phrase::bold("Discard this game?");
        let question = [question]
            .into_iter()
            .chain(Phrase::buttons(painter, marked));
        return Flow::new(Phrase::notice(app), width).then(Flow::new(question, width));
    }
    let selected = history.entry(history.selected());
    let about = selected.map(|(_, played)| Phrase::plain(describe(played)));
    Flow::new(Phrase::notice(app).or(about), width)
}

/// Draws the list, and the board of the `selected` game beside it where that fits.
fn draw_games(painter: &mut Painter, area: Rect, history: &HistoryScreen, selected: &Played) {
    // The room for the picture is the same for every game, so that the list stays put.
    let games = (0..history.count()).filter_map(|index| history.entry(index));
    let longest = games
        .map(|(_, played)| board_cell(played).len() as u16)
        .max();
    let width = WIDTH.max(BOARD_COLUMN + longest.unwrap_or(0));
    let widths = [Length(width), Max(WIDTH)];
    let [left, right] = Layout::horizontal(widths).flex(Flex::Center).areas(area);
    let scene = Scene::still(&selected.game);
    let board = Board::whole(painter, scene, (right.width, right.height));
    if let Some(board) = board.map(Board::without_cursor) {
        let height = board.height();
        board.draw(painter, Rect { height, ..right });
    }
    let entry = |index| Some(entry(history.entry(index)?, left.width));
    list::draw(painter, left, history.count(), entry, history.selected());
}

/// A tab's name, in brackets if it is on show, and otherwise to be clicked.
fn tab_label(painter: &Painter, tab: Tab, history: &HistoryScreen) -> Phrase {
    match tab == history.tab() {
        true => Phrase::styled(format!("[ {tab:?} ]"), painter.selected()),
        false => Phrase::bold(format!("  {tab:?}  ")).clickable(Command::Right),
    }
}

/// The message for an empty list.
const fn empty_message(history: &HistoryScreen) -> &'static str {
    match history.tab() {
        _ if history.is_loading() => "Reading...",
        Tab::Finished => "No finished games yet.",
        Tab::Unfinished => "No unfinished games.",
    }
}

/// One game's line: when, its result or length, against whom and, where it fits, on what.
fn entry((time, played): (Time, &Played), width: u16) -> Entry {
    let (result, against) = (cell(&result(played), 10), cell(&opponent(played), 11));
    let board = board_cell(played);
    Entry::plain(match width {
        WIDTH.. => format!("{}  {result}  {against}  {board}", time.format("%F %R")),
        _ => format!("{}  {result}  {against}", time.format("%F")),
    })
}

/// The board's size or else its other rules, and whether the clock decided.
fn board_cell(played: &Played) -> String {
    let board = menu::short_board(played.game.shape());
    match played.ending() {
        Some(Ending::Timeout(_)) => format!("{board}, on time"),
        _ => board,
    }
}

/// `words` in exactly `width` columns.
fn cell(words: &str, width: usize) -> String {
    text::padded(&text::clipped(words, width), width)
}

/// The name that the player of `side` was given, if any.
fn name(played: &Played, side: Disc) -> Option<String> {
    let name = played.names[usize::from(side != played.seat)].as_ref();
    name.map(Name::to_string)
}

/// Both people if either has a name, and otherwise the kind of opponent.
fn opponent(played: &Played) -> String {
    if played.against != Against::Person || played.names == Names::default() {
        return played.opponent();
    }
    let [red, yellow] = [Disc::Red, Disc::Yellow]
        .map(|side| name(played, side).unwrap_or_else(|| side.to_string()));
    let red = text::clipped(
        &red,
        9_usize.saturating_sub(text::display_width(&yellow)).max(4),
    );
    format!("{red}, {yellow}")
}

/// The result as the player sees it, or how far the game has come.
fn result(played: &Played) -> String {
    match played.outcome() {
        None => moves(played),
        Some(Outcome::Tie) => "Tied".to_owned(),
        Some(Outcome::Win(disc)) if played.against == Against::Person => {
            let winner = name(played, disc).unwrap_or_else(|| disc.to_string());
            format!("{} won", text::clipped(&winner, 6))
        }
        Some(Outcome::Win(disc)) if disc == played.seat => "Won".to_owned(),
        Some(Outcome::Win(_)) => "Lost".to_owned(),
    }
}

/// The count of moves, with its noun.
fn moves(played: &Played) -> String {
    match played.game.ply() {
        1 => "1 move".to_owned(),
        count => format!("{count} moves"),
    }
}

/// What the selected game's line has no room for.
fn describe(played: &Played) -> String {
    let named = |side| Some(format!("{} as {side}", name(played, side)?));
    let mut parts = Vec::from_iter(
        [played.seat, played.seat.other()]
            .into_iter()
            .filter_map(named),
    );
    let shows_seat = !parts.is_empty() || played.against == Against::Person;
    parts.extend([played.terms().to_string(), moves(played)]);
    if !shows_seat {
        parts.push(format!("as {}", played.seat));
    }
    parts.extend(cause(played).map(str::to_owned));
    parts.extend(played.assisted.then(|| "assisted".to_owned()));
    parts.join(", ")
}

/// Why a game ended, where its board does not show it.
fn cause(played: &Played) -> Option<&'static str> {
    let is_program = matches!(played.against, Against::Program { .. });
    match played.ending()? {
        Ending::Resignation(loser) if is_program && loser != played.seat => Some("forfeited"),
        Ending::Resignation(_) => Some("resigned"),
        Ending::Timeout(_) => Some("on time"),
        Ending::Repetition => Some("by repetition"),
        Ending::MoveLimit => Some("at the move limit"),
        Ending::Line(_) | Ending::FullBoard => None,
    }
}
