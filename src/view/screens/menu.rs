//! The menu: the title, the entries of a page, and a picture of the chosen board.

use ratatui::layout::{Constraint, Flex, Layout, Rect};

use crate::app::screens::menu::{Item, Menu, Page};
use crate::app::{App, Choices};
use crate::engine::Level;
use crate::notation;
use crate::rules::{Disc, Game, Shape};
use crate::session::{Name, with_step};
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

/// Draws the game to continue, a given position, or else an example on the chosen board.
fn draw_picture(painter: &mut Painter, area: Rect, app: &App, menu: &Menu) {
    let shape = app.choices().shape();
    let example = notation::parse(EXAMPLE, shape).unwrap_or_else(|_| Game::new(shape));
    let saved = app.saved().filter(|_| menu.selected() == Item::Continue);
    let start = app.choices().start();
    let next = if start.ply() == 0 { &example } else { start };
    let scene = Scene::still(saved.map_or(next, |it| &it.snapshot.played.game));
    Board::fit(painter, scene, (area.width, area.height)).draw(painter, area);
}

/// Draws the title and the page under it. In a tall window the title stays put from page to page.
fn draw_entries(painter: &mut Painter, area: Rect, choices: &Choices, menu: &Menu) {
    let (items, is_home) = (menu.items(), menu.page() == Page::Home);
    let full = TITLE_HEIGHT + 2 + Page::NewGame.items().len() as u16;
    let (title, heading, height) = match area.height >= full && area.width == WIDTH {
        true if painter.pixels().is_some() => (TITLE_HEIGHT, 2, full),
        true => (1, 2, full + 1 - TITLE_HEIGHT),
        false => (
            u16::from(is_home),
            u16::from(!is_home),
            items.len() as u16 + 1,
        ),
    };
    let area = area.centered_vertically(Constraint::Length(height));
    let [title, heading] = [title, heading].map(Constraint::Length);
    let [top, middle, rest] = Layout::vertical([title, heading, Constraint::Fill(1)]).areas(area);
    draw_title(painter, top);
    if let Some(line) = middle.rows().next_back().filter(|_| !is_home) {
        Phrase::bold(menu.page().title()).draw_centred(painter, line);
    }
    let entry = |item| entry(item, choices, menu);
    list::draw_items(painter, rest, &items, menu.selected(), entry);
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

/// The words of one entry.
fn entry(item: Item, choices: &Choices, menu: &Menu) -> Entry {
    let label = match item {
        Item::Name(player) => format!("{:12}{}", item.label(), name_field(player, choices, menu)),
        Item::Play if menu.page() == Page::Home => {
            let board = short_board(choices.shape());
            format!("{:10}{board}, {}", item.label(), opponent(choices))
        }
        _ => item.label().to_owned(),
    };
    let value = match item {
        Item::Opponent => Some(opponent(choices)),
        Item::Rules => Some(choices.shape().rules().to_string()),
        Item::Clock => Some(clock_field(choices, menu)),
        _ => item.number(choices.shape()).map(|it| it.to_string()),
    };
    Entry { label, value }
}

/// `7x6`, or under the other rules, their name.
pub fn short_board(shape: Shape) -> String {
    match shape.has_pops() {
        true => shape.rules().to_string(),
        false => format!("{}x{}", shape.columns(), shape.rows()),
    }
}

/// The chosen opponent, in a word or two.
fn opponent(choices: &Choices) -> String {
    match choices.program() {
        Some(program) => program.short_name().to_owned(),
        None if choices.two_players() => "two players".to_owned(),
        None => with_step(choices.level(), choices.strength()),
    }
}

/// The clock as it is being typed, or else the chosen one.
fn clock_field(choices: &Choices, menu: &Menu) -> String {
    let typed = menu.typed().filter(|_| menu.selected() == Item::Clock);
    match (typed, choices.terms().clock) {
        (Some(typed), _) => format!("{typed}_"),
        (None, Some(clock)) => clock.to_string(),
        (None, None) => "none".to_owned(),
    }
}

/// A player's name, with a cursor while it has the keyboard.
fn name_field(player: usize, choices: &Choices, menu: &Menu) -> String {
    let name = choices.names()[player].as_ref().map(Name::as_str);
    match menu.selected() == Item::Name(player) {
        true => format!("{}_", menu.typed().or(name).unwrap_or_default()),
        false => name.unwrap_or("-").to_owned(),
    }
}

/// A sentence on the selected entry.
fn describe(item: Item, app: &App) -> String {
    let choices = app.choices();
    let has_lines = choices.shape().has_lines();
    let fixed = match item {
        Item::Play | Item::Columns | Item::Rows | Item::Connect if !has_lines => {
            "No line fits: every game is a tie."
        }
        Item::Continue => return app.saved().map(describe_saved).unwrap_or_default(),
        Item::Play => return describe_play(choices),
        Item::Open(Page::Home) => "The first page of the menu.",
        Item::Open(Page::NewGame) => "The opponent, board, rules and clock.",
        Item::Open(Page::Learn) => "Lessons, puzzles and your mistakes.",
        Item::Open(Page::Progress) => "Your past games and your results.",
        Item::Analyse => "A free board. Type or paste a game.",
        Item::Settings => "The theme, animation and mouse.",
        Item::Quit => "Back to the shell.",
        Item::Opponent if choices.two_players() => "Two people at one keyboard.",
        Item::Opponent if choices.program().is_some() => "The program that --opponent names.",
        Item::Opponent => describe_level(choices.level()),
        Item::Columns => "The board's width, from 1 to 99.",
        Item::Rows => "The board's height, from 1 to 99.",
        Item::Connect => "How many discs in a line win.",
        Item::Rules if choices.shape().has_pops() => "You may also pop your own bottom disc.",
        Item::Rules => "Drop discs. Pop Out also takes them out.",
        Item::Clock => "Minutes + seconds a move. Or type: 2+1",
        Item::Name(0) if choices.two_players() => "Type a name for Red.",
        Item::Name(0) => "Type a name for yourself.",
        Item::Name(_) => "Type a name for Yellow.",
        Item::Friend => "Host or join a game over a network.",
        Item::Classic => "O against X, repeatable by its seed.",
        Item::Lessons => return format!("Learn to win: {}.", app.lessons().tally()),
        Item::Puzzles => "Wins and defences. A new one daily.",
        Item::Mistakes => "Errors from your games, as puzzles.",
        Item::ChoosePuzzles => "Puzzles by motif, length or id.",
        Item::Help => "The rules, and every key.",
        Item::Overview => "Your accuracy, and what to do next.",
        Item::History => "Past games, and unfinished ones.",
        Item::Statistics => "Your results, level by level.",
    };
    fixed.to_owned()
}

/// The aim of the next game, after the names of its players if both have one.
fn describe_play(choices: &Choices) -> String {
    let connect = choices.shape().connect();
    let aim = match choices.names() {
        [Some(first), Some(second)] => {
            format!("{first} against {second}: line up {connect} to win.")
        }
        _ => format!("Line up {connect} of your discs to win."),
    };
    match choices.terms().clock {
        Some(clock) => format!("{aim} Clock {clock}."),
        None => aim,
    }
}

/// The move that a saved game is at, or the score of its series once it is over.
fn describe_saved(saved: &Resumable) -> String {
    let played = &saved.snapshot.played;
    if played.outcome().is_some()
        && let Ok(session) = resumable::restore(&saved.snapshot)
    {
        return format!("Your series: {}.", session.named_score());
    }
    let (terms, next) = (played.terms(), played.game.ply() + 1);
    format!("{terms}, {}, at move {next}.", played.opponent())
}

/// What a player can expect of a level.
const fn describe_level(level: Level) -> &'static str {
    match level {
        Level::Random => "Drops its discs anywhere.",
        Level::Beginner => "Builds lines, but overlooks a lot.",
        Level::Easy => "Takes a win, but misses threats.",
        Level::Medium => "Always blocks, and plans a little.",
        Level::Hard => "Looks far ahead, and sets traps.",
        Level::Perfect => "Solves the game. On 7x6 it never errs.",
        Level::Adaptive => "Stronger if you win, weaker if you lose.",
    }
}
