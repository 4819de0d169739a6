//! The menu: its three pages, beside a picture of the game that Enter would start.

use crate::coach::Review;
use crate::engine::{Level, Strength};
use crate::learn::{Learner, PuzzleRun, Trainer};
use crate::net::protocol::Role;
use crate::notation::reader::{self, Options, Order, Position, ReadError};
use crate::rules::Disc;
use crate::store::{GameRecord, Statistics, StoreReply, StoreRequest};
use crate::ui::board::Scene;
use crate::ui::keys::{self, KeyRow};
use crate::ui::widgets::{
    Cast, Edit, Field, Form, Ink, Panel, Phrase, Rank, Room, Value, big_text,
};
use crate::ui::{Context, Exit, Input, Route, Screen, Step, Transition, View};

/// One page of the menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Page {
    Home,
    TwoPlayers,
    Learn,
}

/// One entry of a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Item {
    Continue,
    Computer,
    Open(Page),
    Analyse,
    Progress,
    Options,
    Quit,
    Here,
    Name(usize),
    Friend(Role),
    Lessons,
    Repertoire,
    Puzzles,
    Mistakes,
    Help,
}

/// The entries of the home page. The first is there only while a game is unfinished.
const HOME: [Item; 8] = [
    Item::Continue,
    Item::Computer,
    Item::Open(Page::TwoPlayers),
    Item::Open(Page::Learn),
    Item::Analyse,
    Item::Progress,
    Item::Options,
    Item::Quit,
];

impl Item {
    /// What the entry is called.
    fn label(self) -> String {
        match self {
            Self::Computer => "Play the computer".to_owned(),
            Self::Open(Page::Learn) => "Learn".to_owned(),
            Self::Open(_) => "Two players".to_owned(),
            Self::Here => "Play here".to_owned(),
            Self::Name(player) => format!("Player {}", player + 1),
            Self::Friend(Role::Host) => "Invite a friend".to_owned(),
            Self::Friend(Role::Guest) => "Join a friend".to_owned(),
            Self::Repertoire => "Win as Red".to_owned(),
            Self::Mistakes => "Your mistakes".to_owned(),
            Self::Help => "How to play".to_owned(),
            named => format!("{named:?}"),
        }
    }
}

/// The page on show, and its selected entry.
pub struct Menu {
    page: Page,
    form: Form<Item>,
    /// The player's results, which tick the levels that have been beaten.
    results: Statistics,
}

impl Menu {
    /// The home page, on the unfinished game or else on the kind of game that was played last.
    pub fn open(context: &mut Context) -> Self {
        context.send(StoreRequest::Count);
        let has_none = context.unfinished().is_none();
        context.send(has_none.then_some(StoreRequest::ListUnfinished));
        let first = match (context.unfinished(), context.choices.settings.two_players) {
            (Some(_), _) => Item::Continue,
            (None, true) => Item::Open(Page::TwoPlayers),
            (None, false) => Item::Computer,
        };
        Self {
            page: Page::Home,
            form: Form::new(first),
            results: Statistics::default(),
        }
    }

    /// The entries of the page on show.
    fn fields(&self, context: &Context) -> Vec<Field<Item>> {
        use Item::*;
        let [invite, join] = [Role::Host, Role::Guest].map(Friend);
        let items: &[Item] = match self.page {
            Page::Home => &HOME[usize::from(context.unfinished().is_none())..],
            Page::TwoPlayers => &[Here, Name(0), Name(1), invite, join],
            Page::Learn => &[Lessons, Repertoire, Puzzles, Mistakes, Help],
        };
        items.iter().map(|&it| self.field(it, context)).collect()
    }

    /// The entry for `item`.
    fn field(&self, item: Item, context: &Context) -> Field<Item> {
        let Learner { lessons, cards, .. } = &context.learner;
        let about = match item {
            Item::Computer => return self.computer(context),
            Item::Continue => &context.unfinished().map(describe_saved).unwrap_or_default(),
            Item::Open(Page::Learn) => "Lessons, Win as Red, puzzles and your mistakes.",
            Item::Open(_) => "Here, or with a friend at another computer.",
            Item::Analyse => "A free board, with the coach beside you. You can paste a game here.",
            Item::Progress => "How you are doing, and your past games.",
            Item::Options => "The board, rules, clock and look, and the classic game.",
            Item::Quit => "Back to the shell.",
            Item::Here => "At this keyboard. You swap colours for each new game.",
            Item::Name(0) => "Type a name for whoever starts.",
            Item::Name(_) => "Type a name for the other player.",
            Item::Friend(Role::Host) => "Host a game for a friend at another computer.",
            Item::Friend(Role::Guest) => "Join a friend who is waiting at another computer.",
            Item::Lessons => &format!("Learn to win: {}.", lessons.tally()),
            Item::Repertoire => &format!("Beat the perfect computer. {}.", cards.tally()),
            Item::Puzzles => "Wins and defences, with a new one each day.",
            Item::Mistakes => "Errors from your own games, as puzzles.",
            Item::Help => "The rules, and what the marks mean.",
        };
        let value = match item {
            Item::Name(player) => Value::Text(context.choices.name(player)),
            _ => Value::Button(String::new()),
        };
        Field::new(item, item.label(), value, about)
    }

    /// The entry that plays the computer, with its level and how that plays.
    fn computer(&self, context: &Context) -> Field<Item> {
        let (choices, level) = (&context.choices, context.choices.settings.level);
        let record = self.results.against(level, choices.shape());
        let is_beaten = record.is_some_and(|row| row.wins > 0);
        let mut name = Cast::level_name(level).to_owned() + if is_beaten { " ✓" } else { "" };
        let mut about = describe_level(level, choices.setup().adaptation.strength);
        if let Some(program) = &choices.program {
            name = program.short_name().to_owned();
            about = "The program that --opponent names.".to_owned();
        }
        let terms = match choices.terms() {
            terms if !terms.shape.has_lines() => " No line fits: every game is a tie.".to_owned(),
            terms if terms == Default::default() => String::new(),
            terms => format!(" On {terms}."),
        };
        let item = Item::Computer;
        Field::new(item, item.label(), Value::Choice(name), about + &terms)
    }

    /// Does what Enter does on the selected entry.
    fn accept(&mut self, context: &mut Context) -> Transition {
        match self.form.selected() {
            Item::Continue => return Transition::resume_latest(context),
            Item::Computer => return play(false, context),
            Item::Here | Item::Name(_) => return play(true, context),
            Item::Open(Page::Learn) => self.turn_to(Page::Learn, Item::Lessons),
            Item::Open(page) => self.turn_to(page, Item::Here),
            Item::Analyse => {
                let route = Route::Analysis(Options::for_paste(context.choices.shape()), None);
                return Transition::Push(route);
            }
            Item::Progress => return Transition::Push(Route::Progress),
            Item::Options => return Transition::Push(Route::Options),
            Item::Quit => context.exit = Some(Exit::Chosen),
            Item::Friend(role) => return Transition::Push(Route::Friend(role)),
            Item::Lessons => return Transition::Push(Route::Lessons),
            Item::Repertoire => return Transition::course(Trainer::new(&context.learner)),
            Item::Puzzles => return Transition::course(PuzzleRun::new(&context.learner)),
            Item::Mistakes => return Transition::Push(Route::Mistakes),
            Item::Help => return Transition::Help,
        }
        Transition::Stay
    }

    /// Goes back to the home page, or on that page, to its top.
    fn leave(&mut self, context: &mut Context) {
        match (self.page, self.fields(context)[0].id) {
            (Page::Home, top) if top == self.form.selected() => {
                context.refuse("this is the menu: q quits")
            }
            (Page::Home, top) => self.form.select(top),
            (page, _) => self.turn_to(Page::Home, Item::Open(page)),
        }
    }

    /// Shows `page`, with this entry `selected`.
    fn turn_to(&mut self, page: Page, selected: Item) {
        (self.page, self.form) = (page, Form::new(selected));
    }

    /// Takes a name on an entry that holds one, and a position on any entry.
    fn paste(&mut self, pasted: String, context: &mut Context) -> Transition {
        let read = reader::read(&pasted, &Options::for_paste(context.choices.shape()));
        // A name such as Ada could also be moves as letters.
        let is_name = pasted.chars().all(char::is_alphabetic)
            || read.is_err() && !pasted.starts_with(|it: char| it.is_ascii_digit());
        match (read, self.form.selected()) {
            (_, Item::Name(player)) if is_name => {
                self.form.keep_if(context.set_name(player, &pasted), pasted)
            }
            (Ok(position), _) if position.game.ply() == 0 => {
                context.refuse("that paste has no moves")
            }
            (Ok(position), Item::Analyse) => {
                return Transition::Push(Route::analysis_of(position.into()));
            }
            (Ok(position), _) => return self.play_from(position, context),
            (Err(cause), _) => context.refuse(cause.on_screen()),
        }
        Transition::Stay
    }

    /// Starts a series from a pasted position, or reviews it if it is a whole game.
    fn play_from(&self, position: Position, context: &mut Context) -> Transition {
        if position.game.outcome().is_none() {
            context.choices.settings.two_players = self.is_for_two();
            let mut setup = context.choices.take_setup();
            (setup.start, setup.found) = (position.game, position.given);
            Transition::Replace(Route::NewSeries(setup))
        } else if position.order == Order::Real {
            let review = Review::new(position.game, None, position.given);
            Transition::Push(Route::Review(Box::new(review), Cast::default()))
        } else {
            context.refuse(ReadError::NoOrder.on_screen());
            Transition::Stay
        }
    }

    /// Whether the selected entry is about two players.
    fn is_for_two(&self) -> bool {
        self.page == Page::TwoPlayers || self.form.selected() == Item::Open(Page::TwoPlayers)
    }
}

impl Screen for Menu {
    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        let edit = self.form.handle(input, &self.fields(context), context);
        match (edit, self.form.selected()) {
            (Some(Edit::Accept), _) | (Some(Edit::ClickBoard), Item::Continue) => {
                return self.accept(context);
            }
            (Some(Edit::ClickBoard), _) => return play(self.is_for_two(), context),
            (Some(Edit::Paste(pasted)), _) => return self.paste(pasted, context),
            (Some(Edit::Step(step)), _) => step_level(step, context),
            (Some(Edit::Type(typed)), Item::Name(player)) => {
                self.form.keep_if(context.set_name(player, &typed), typed)
            }
            (Some(Edit::Type(_)), _) => context.refuse(keys::STRAY),
            (Some(Edit::Leave), _) => self.leave(context),
            (None, _) => {}
        }
        Transition::Stay
    }

    fn keys(&self, context: &Context) -> Vec<KeyRow> {
        let plays = matches!(
            self.form.selected(),
            Item::Continue | Item::Computer | Item::Here | Item::Name(_)
        );
        let accept = if plays { "play" } else { "choose" };
        let leave = (self.page != Page::Home).then_some("back");
        self.form.rows(&self.fields(context), accept, leave)
    }

    fn view<'a>(&'a self, context: &'a Context) -> View<'a> {
        let is_continue = self.form.selected() == Item::Continue;
        let scene = match context.unfinished() {
            Some(saved) if is_continue => Scene::picture(&saved.game),
            _ => Scene::picture(&context.choices.picture()),
        };
        let heading = match self.page {
            Page::Home => "",
            Page::TwoPlayers => "Two players",
            Page::Learn => "Learn",
        };
        let has_logo = context.window.1 >= 22 && context.window.0 >= 76;
        let panel = Panel::new()
            .lines(Rank::Detail, if has_logo { 4 } else { 1 }, move |room| {
                logo(room, has_logo)
            })
            .phrases(Rank::Main, [Phrase::bold(heading)]);
        let form = self.form.add_to(panel, self.fields(context), context);
        View::new(scene, form)
    }

    /// The game to continue may have been discarded meanwhile.
    fn advance(&mut self, context: &mut Context) -> Transition {
        if self.form.selected() == Item::Continue && context.unfinished().is_none() {
            self.form.select(Item::Computer);
        }
        Transition::Stay
    }

    fn receive_store(&mut self, reply: &StoreReply) {
        if let StoreReply::Counted(results) = reply {
            self.results = results.clone();
        }
    }

    fn takes_text(&self, _: &Context) -> bool {
        matches!(self.form.selected(), Item::Name(_))
    }
}

/// The name of the game, with its second word in large letters if it `is_large`.
fn logo(room: Room, is_large: bool) -> Vec<Phrase> {
    if !(is_large && room.has_blocks) {
        return vec![Phrase::bold("CONNECT FOUR")];
    }
    let four = big_text::lines("FOUR", room, |at| Ink::Disc(Disc::after(at)));
    [vec![Phrase::bold("C O N N E C T")], four].concat()
}

/// Chooses the next level one way, going round at the ends.
fn step_level(step: Step, context: &mut Context) {
    let levels = Vec::from_iter(Level::named());
    let level = step.among(&levels, context.choices.settings.level);
    context.choices.choose_level(level);
}

/// Starts a series with the menu's choices, between `two_players` or against the computer.
fn play(two_players: bool, context: &mut Context) -> Transition {
    context.choices.settings.two_players = two_players;
    Transition::new_series(context)
}

/// Who a saved game is between, and the move that it is at.
fn describe_saved(saved: &GameRecord) -> String {
    let [first, second] = Cast::of(saved).names;
    let place = match saved.is_under_way() {
        true => format!("at move {}", saved.game.ply() + 1),
        false => "after a game".to_owned(),
    };
    format!("{first} against {second} on {}, {place}.", saved.terms())
}

/// What a player can expect of a level. `adaptive` is at this `strength`.
fn describe_level(level: Level, strength: Strength) -> String {
    let words = match level {
        Level::Random => "Drops its discs anywhere.",
        Level::Beginner => "Builds lines, but overlooks a lot.",
        Level::Easy => "Takes a win, but misses threats.",
        Level::Medium => "Always blocks, and plans a little.",
        Level::Hard => "Looks far ahead, and sets traps.",
        Level::Perfect => "Solves the game. On 7x6 it never errs.",
        Level::Adaptive => {
            &format!("Stronger if you win, weaker if you lose. Now at step {strength} of 20.")
        }
    };
    words.to_owned()
}
