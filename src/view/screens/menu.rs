//! The main menu: the title, the entries, and a picture of the chosen board.

use ratatui::layout::{Constraint, Flex, Layout, Rect};

use crate::app::screens::menu::{Item, Menu};
use crate::app::{App, Choices};
use crate::engine::Level;
use crate::notation;
use crate::rules::{Disc, Game, Shape};
use crate::store::resumable::{self, Resumable};
use crate::view::board::{Board, Scene};
use crate::view::painter::Painter;
use crate::view::widgets::{Canvas, Entry, Flow, Phrase, key_hints, list};

/// The title in pixels: `R` and `Y` on the frame's colour.
const TITLE: &str = include_str!("../../../assets/title.txt");
/// The width of the title, and so of the list under it.
const WIDTH: u16 = 34;
/// The characters between the list and the picture.
const GUTTER: u16 = 2;
/// The lines that the title in pixels takes.
const TITLE_HEIGHT: u16 = 4;
/// A short game that shows a newcomer what winning looks like.
const EXAMPLE: &str = "34456556266";

/// Draws the menu, with the picture beside it where there is room.
pub fn draw(painter: &mut Painter, area: Rect, app: &App, menu: &Menu) {
    let area = key_hints::draw_footer(painter, area, app);
    let about = Phrase::plain(describe(menu.selected(), app));
    let about = Flow::new([Phrase::notice(app).unwrap_or(about)], area.width);
    let lines = about.height().clamp(1, 2);
    let [body, foot] =
        Layout::vertical([Constraint::Fill(1), Constraint::Length(lines)]).areas(area);
    about.draw_centred(painter, foot);

    let widths = [Some(WIDTH), picture_width(painter, body)];
    let layout = Layout::horizontal(widths.into_iter().flatten());
    let parts = layout.flex(Flex::Center).spacing(GUTTER).split(body);
    draw_entries(painter, parts[0], app.choices(), menu);
    if let Some(&beside) = parts.get(1) {
        draw_picture(painter, beside, app, menu);
    }
}

/// The room for the picture, if there is any. It is the same for every board, so the list stays put.
fn picture_width(painter: &Painter, area: Rect) -> Option<u16> {
    let usual = Game::new(Shape::STANDARD);
    let spare = area.width.saturating_sub(WIDTH + GUTTER);
    let board = Board::whole(painter, Scene::still(&usual), (spare, area.height))?;
    Some(board.width().max(WIDTH).min(spare))
}

/// Draws the game to continue, or else an example on the chosen board.
fn draw_picture(painter: &mut Painter, area: Rect, app: &App, menu: &Menu) {
    let shape = app.choices().shape();
    let example = notation::parse(EXAMPLE, shape).unwrap_or_else(|_| Game::new(shape));
    let saved = app.saved().filter(|_| menu.selected() == Item::Continue);
    let scene = Scene::still(saved.map_or(&example, |it| &it.snapshot.played.game));
    Board::fit(painter, scene, (area.width, area.height)).draw(painter, area);
}

/// Draws the title and the list under it, in the middle of `area`'s height.
fn draw_entries(painter: &mut Painter, area: Rect, choices: &Choices, menu: &Menu) {
    let count = menu.items().len() as u16;
    let is_large = area.height > count + TITLE_HEIGHT && area.width == WIDTH;
    let title = if is_large && painter.pixels().is_some() {
        TITLE_HEIGHT
    } else {
        1
    };
    let gap = u16::from(is_large);
    let area = area.centered_vertically(Constraint::Length(title + gap + count));
    let layout = Layout::vertical([Constraint::Length(title), Constraint::Fill(1)]);
    let [top, rest] = layout.spacing(gap).areas(area);
    draw_title(painter, top);
    let entry = |item| entry(item, choices);
    list::draw_items(painter, rest, menu.items(), menu.selected(), entry);
}

/// Draws the name of the game, in pixels if `area` is tall enough.
fn draw_title(painter: &mut Painter, area: Rect) {
    let Some(palette) = painter.pixels().filter(|_| area.height == TITLE_HEIGHT) else {
        return Phrase::bold("CONNECT FOUR").draw_centred(painter, area);
    };
    let colour = |x: i32, y: i32| {
        Some(
            match TITLE.lines().nth(y as usize)?.as_bytes().get(x as usize)? {
                b'R' => palette.disc(Disc::Red),
                b'Y' => palette.disc(Disc::Yellow),
                _ => palette.frame,
            },
        )
    };
    painter.widget(Canvas(colour), area);
}

/// The words of one line of the menu.
fn entry(item: Item, choices: &Choices) -> Entry {
    let label = match item {
        Item::Friend => "Play a friend".to_owned(),
        Item::Classic => "Classic game".to_owned(),
        Item::Rules => "How to play".to_owned(),
        named => format!("{named:?}"),
    };
    let value = match item {
        Item::Players if choices.two_players() => Some("2".to_owned()),
        Item::Players => Some("1".to_owned()),
        Item::Level if choices.two_players() => Some("-".to_owned()),
        Item::Level => Some(choices.level().to_string()),
        _ => item
            .number(choices.shape())
            .map(|number| number.to_string()),
    };
    Entry { label, value }
}

/// A sentence on the selected line.
fn describe(item: Item, app: &App) -> String {
    let choices = app.choices();
    let shape = choices.shape();
    let fixed = match item {
        Item::Play | Item::Columns | Item::Rows | Item::Connect if !shape.has_lines() => {
            "No line fits: every game is a tie."
        }
        Item::Play => return format!("Line up {} of your discs to win.", shape.connect()),
        Item::Players | Item::Level if choices.two_players() => "Two people at one keyboard.",
        Item::Players => "You against the computer.",
        Item::Level => describe_level(choices.level()),
        Item::Columns => "The board's width, from 1 to 99.",
        Item::Rows => "The board's height, from 1 to 99.",
        Item::Connect => "How many discs in a line win.",
        Item::Continue => return app.saved().map(describe_saved).unwrap_or_default(),
        Item::History => "Past games, and unfinished ones.",
        Item::Statistics => "Your results, level by level.",
        Item::Settings => "The theme, animation and mouse.",
        Item::Puzzles => "Find the fastest win. A new one daily.",
        Item::Friend => "Host or join a game over a network.",
        Item::Classic => "O against X, repeatable by its seed.",
        Item::Rules => "The rules, and every key.",
        Item::Quit => "Back to the shell.",
    };
    fixed.to_owned()
}

/// The move that a saved game is at, or the score of its series once it is over.
fn describe_saved(saved: &Resumable) -> String {
    let played = &saved.snapshot.played;
    if played.outcome().is_some()
        && let Ok(session) = resumable::restore(&saved.snapshot)
    {
        return format!("Your series: {}.", session.score());
    }
    let (shape, next) = (played.game.shape(), played.game.moves().len() + 1);
    format!("{shape}, {}, at move {next}.", played.against)
}

/// What a player can expect of a level.
const fn describe_level(level: Level) -> &'static str {
    match level {
        Level::Random => "Drops its discs anywhere.",
        Level::Easy => "Takes a win, but misses threats.",
        Level::Medium => "Always blocks, and plans a little.",
        Level::Hard => "Looks far ahead, and sets traps.",
        Level::Perfect => "Solves the game. On 7x6 it never errs.",
    }
}
