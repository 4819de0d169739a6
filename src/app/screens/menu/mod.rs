//! The menu: moves through its pages, changes the next game's choices, and opens the other screens.

mod pages;

use std::time::Duration;

use crate::app::context::Context;
use crate::app::event::Input;
use crate::app::keys::{self, KeyHint};
use crate::app::navigation::{Handler, Route, Transition};
use crate::app::{Command, Exit, Step, Target};
use crate::coach::Review;
use crate::coach::puzzle::PuzzleRun;
use crate::notation::reader::{self, Options, Order, Position, ReadError};
use crate::session::{Name, Setup};
pub use pages::{Item, Page};

/// How soon a second digit must follow the first to make one number with it.
const SECOND_DIGIT: Duration = Duration::from_secs(2);
/// The most characters of a typed clock.
const CLOCK_CHARS: usize = 11;

/// The page on show, its selected entry, and anything being typed into that.
#[derive(Clone, Debug, Default)]
pub struct Menu {
    page: Page,
    selected: Item,
    /// Whether there is a saved game to lead with.
    continues: bool,
    /// Whether there is a second person to name.
    two_players: bool,
    /// A first digit, and the time until which a second may follow it.
    first_digit: Option<(usize, Duration)>,
    /// The selected name or clock as it has been typed, with any space at its end.
    typed: Option<String>,
}

impl Menu {
    /// The page on show.
    pub const fn page(&self) -> Page {
        self.page
    }

    /// The entry that Enter acts on.
    pub const fn selected(&self) -> Item {
        self.selected
    }

    /// The entries on offer, from top to bottom.
    pub fn items(&self) -> Vec<Item> {
        let is_offered = |item: &Item| match item {
            Item::Continue => self.continues,
            Item::Name(1) => self.two_players,
            _ => true,
        };
        let all = self.page.items().iter().copied();
        all.filter(is_offered).collect()
    }

    /// The selected name or clock as it has been typed, once it has been changed.
    pub fn typed(&self) -> Option<&str> {
        self.typed.as_deref()
    }

    /// Moves the selection, which ends any typing.
    fn select(&mut self, item: Item) {
        self.typed.take_if(|_| item != self.selected);
        self.selected = item;
    }

    /// Selects the entry at `index` of the page, if there is one.
    fn select_at(&mut self, index: usize) {
        self.select(self.items().get(index).copied().unwrap_or(self.selected));
    }

    /// Enter on a value starts the game, so that no change needs a trip to Play.
    fn activate(&mut self, context: &mut Context) -> Transition {
        match self.selected {
            Item::Continue => {
                let route = context.resume_latest().map(Route::Series);
                return route.map_or(Transition::Stay, Transition::Replace);
            }
            Item::Open(page) => {
                self.page = page;
                self.select_at(0);
            }
            Item::Lessons => return Transition::Push(Route::Lessons),
            Item::Puzzles => {
                let run = PuzzleRun::new(context.day, &context.progress);
                return Transition::Push(Route::Puzzles(Box::new(run)));
            }
            Item::Mistakes => return Transition::Push(Route::Mistakes),
            Item::ChoosePuzzles => return Transition::Push(Route::PuzzleChoice),
            Item::Analyse => {
                return Transition::Push(Route::Analysis(
                    Options::for_paste(context.choices.shape()),
                    None,
                ));
            }
            Item::Overview => return Transition::Push(Route::Progress),
            Item::History => return Transition::Push(Route::History),
            Item::Statistics => return Transition::Push(Route::Stats),
            Item::Settings => return Transition::Push(Route::Settings),
            Item::Friend => return Transition::Push(Route::FriendMenu),
            Item::Classic => return Transition::Push(Route::ClassicMenu),
            Item::Help => return Transition::Help,
            Item::Quit => context.exit = Some(Exit::Chosen),
            Item::Clock if !self.has_clock_as_typed(context) => {}
            _ => return play(context),
        }
        Transition::Stay
    }

    /// Handles a key of the key table.
    fn command(&mut self, command: Command, context: &mut Context) -> Transition {
        use Command as C;
        let items = self.items();
        match (command, self.selected) {
            (C::Enter | C::Space, _) | (C::Right, Item::Open(_)) => return self.activate(context),
            (C::Copy, _) => return Transition::Push(Route::ClassicMenu),
            (C::Previous, item) => self.select(Step::Back.among(&items, item)),
            (C::Down | C::Next, item) => self.select(Step::Forward.among(&items, item)),
            (C::Back, _) if self.page != Page::Home => {
                self.select(Item::Open(self.page));
                self.page = Page::Home;
            }
            (C::Back, item) if item == items[0] => context.refuse("this is the menu: q quits"),
            (C::Home | C::Back, _) => self.select_at(0),
            (C::End, _) => self.select_at(items.len() - 1),
            (C::Left, _) => self.change(Step::Back, context),
            (C::Right, _) => self.change(Step::Forward, context),
            (C::Erase, Item::Name(player)) => self.type_name(player, None, context),
            (C::Erase, Item::Clock) => self.type_clock(None, context),
            _ => context.refuse(keys::STRAY),
        }
        Transition::Stay
    }

    /// Handles a click. One on the picture starts the game that it shows.
    fn click(&mut self, target: Target, context: &mut Context) -> Transition {
        if let Target::Entry(index) | Target::Arrow(index, _) = target {
            self.select_at(index);
        }
        match (target, self.selected) {
            (Target::Column(_), Item::Continue) => return self.activate(context),
            (Target::Column(_), _) => return play(context),
            (Target::Arrow(_, step), _) => self.change(step, context),
            (_, Item::Name(player)) => self.typed = Some(self.name_text(player, context)),
            (_, item) if item.has_arrows() => self.change(Step::Forward, context),
            _ => return self.activate(context),
        }
        Transition::Stay
    }

    /// Steps the selected value one way.
    fn change(&mut self, step: Step, context: &mut Context) {
        self.typed.take_if(|_| self.selected == Item::Clock);
        match (self.selected, self.selected.number(context.choices.shape())) {
            (Item::Play | Item::Opponent, _) => context.choices.step_opponent(step),
            (Item::Rules, _) => context.choices.step_rules(step),
            (Item::Clock, _) => context.choices.step_clock(step),
            (_, Some(number)) => self.set_number(step.within(number, 0, usize::MAX), context),
            (_, None) => context.refuse(keys::STRAY),
        }
    }

    /// Takes a digit as the selected number, or as its second digit.
    fn type_digit(&mut self, first_digit: Option<usize>, key: char, context: &mut Context) {
        let Some(digit) = key.to_digit(10).map(|digit| digit as usize) else {
            return context.refuse(keys::STRAY);
        };
        let is_side = self.selected.number(context.choices.shape()).is_some();
        let may_go_on = first_digit.is_none() && is_side;
        self.first_digit = may_go_on.then_some((digit, context.now + SECOND_DIGIT));
        self.set_number(first_digit.unwrap_or(0) * 10 + digit, context);
    }

    /// Gives the selected entry the number that `word` spells, or says why it cannot have it.
    fn set_number(&self, word: impl ToString, context: &mut Context) {
        let Some(key) = self.selected.setting() else {
            return context.refuse(keys::STRAY);
        };
        if let Err(cause) = context.choices.set(key, &word.to_string()) {
            context.refuse(cause);
        }
    }

    /// Adds `key` to the clock that is being typed, or with none, takes its last character away.
    fn type_clock(&mut self, key: Option<char>, context: &mut Context) {
        let mut typed = self.typed.clone().unwrap_or_default();
        match key {
            Some(key @ ('0'..='9' | '.' | ',' | '+')) if typed.len() < CLOCK_CHARS => {
                typed.push(key)
            }
            Some(_) => return context.refuse("type minutes+seconds, as in 3+2"),
            None => _ = typed.pop(),
        }
        // Text on its way to a clock, such as `3+`, leaves the last one in place.
        let _ = context.choices.set("clock", &typed);
        self.typed = Some(typed);
    }

    /// Whether any clock that was typed is the one chosen. If not, it says why.
    fn has_clock_as_typed(&self, context: &mut Context) -> bool {
        let typed = self.typed.as_ref();
        let set = typed.map_or(Ok(()), |typed| context.choices.set("clock", typed));
        context.check(set).is_some()
    }

    /// The text in the field of this player's name.
    fn name_text(&self, player: usize, context: &Context) -> String {
        let kept = || {
            context.choices.names()[player]
                .as_ref()
                .map(Name::to_string)
        };
        self.typed.clone().or_else(kept).unwrap_or_default()
    }

    /// Adds `key` to the player's name, or with none, takes its last character away.
    fn type_name(&mut self, player: usize, key: Option<char>, context: &mut Context) {
        let mut typed = self.name_text(player, context);
        match key {
            Some(' ') if typed.is_empty() || typed.ends_with(' ') => {
                return context.refuse(keys::STRAY);
            }
            Some(key) => typed.push(key),
            None if typed.is_empty() => return context.refuse("there is nothing to erase"),
            None => _ = typed.pop(),
        }
        self.set_name(player, typed, context);
    }

    /// Gives the player the name that is `typed`, or says why it cannot be one.
    fn set_name(&mut self, player: usize, typed: String, context: &mut Context) {
        if let Some(name) = context.check(Name::optional(&typed)) {
            context.choices.set_name(player, name);
            self.typed = Some(typed);
        }
    }

    /// Takes a short number or a name on an entry that holds one, and a position on any entry.
    fn paste(&mut self, pasted: &str, context: &mut Context) -> Transition {
        let shape = context.choices.shape();
        let is_number = self.selected.number(shape).is_some() && pasted.len() <= 2;
        let read = reader::read(pasted, &Options::for_paste(shape));
        // A name such as Ada could also be moves as letters.
        let is_name = pasted.chars().all(char::is_alphabetic)
            || read.is_err() && !pasted.starts_with(|c: char| c.is_ascii_digit());
        match (read, self.selected) {
            _ if is_number => self.set_number(pasted, context),
            (_, Item::Clock) if pasted.contains('+') => {
                let set = context.choices.set("clock", pasted);
                context.check(set);
                self.typed = None;
            }
            (Ok(Position { game, .. }), _) if game.ply() == 0 => {
                context.refuse("that paste has no moves")
            }
            (_, Item::Name(player)) if is_name => self.set_name(player, pasted.to_owned(), context),
            (Ok(position), Item::Analyse) => {
                return Transition::Push(Route::analysis_of(position.into()));
            }
            (Ok(position), _) => return play_from(position, context),
            (Err(cause), _) => context.refuse(cause.on_screen()),
        }
        Transition::Stay
    }
}

/// Starts a series with the menu's choices.
fn play(context: &mut Context) -> Transition {
    let fits = context
        .choices
        .program()
        .map(|it| it.check(context.choices.shape()));
    if context.check(fits.unwrap_or(Ok(()))).is_none() {
        return Transition::Stay;
    }
    Transition::Replace(Route::NewSeries(context.choices.take_setup()))
}

/// Starts a series from a pasted position, or reviews it if it is a whole game.
fn play_from(Position { game, order, given }: Position, context: &mut Context) -> Transition {
    match (game.outcome(), order) {
        (None, _) => Transition::Replace(Route::NewSeries(Setup {
            start: game,
            found: given,
            ..context.choices.take_setup()
        })),
        (Some(_), Order::Real) => Transition::Push(Route::Review {
            review: Review::new(game, None).after(given),
            level: None,
            side: None,
        }),
        (Some(_), Order::Found) => {
            context.refuse(ReadError::NoOrder.on_screen());
            Transition::Stay
        }
    }
}

impl Handler for Menu {
    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        let first_digit = self.first_digit.take();
        let first_digit =
            first_digit.and_then(|(digit, until)| (context.now < until).then_some(digit));
        match (input, self.selected) {
            (Input::Command(command), _) => return self.command(command, context),
            (Input::Click(target), _) => return self.click(target, context),
            (Input::Paste(pasted), _) => return self.paste(pasted.trim(), context),
            (Input::Char(key), Item::Name(player)) => self.type_name(player, Some(key), context),
            (Input::Char(key), Item::Clock) => self.type_clock(Some(key), context),
            (Input::Char(key), _) => self.type_digit(first_digit, key, context),
            // A nudged mouse must not turn the rest of a name into commands.
            (Input::Hover(_), _) if self.typed.is_some() => {}
            (Input::Hover(Target::Entry(index) | Target::Arrow(index, _)), _) => {
                self.select_at(index);
            }
            (Input::Hover(_), _) => {}
        }
        Transition::Stay
    }

    fn key_hints(&self) -> Vec<KeyHint> {
        use Command as C;
        let is_home = self.page == Page::Home;
        let mut hints = Vec::from_iter((!is_home).then_some((C::Back, "back")));
        hints.extend(match self.selected {
            Item::Continue | Item::Name(_) => vec![(C::Enter, "play")],
            Item::Play => vec![(C::Enter, "play"), (C::Right, "opponent")],
            item if item.has_arrows() => vec![(C::Enter, "play"), (C::Right, "change")],
            _ => vec![(C::Enter, "choose")],
        });
        hints.push((C::Previous, "move"));
        hints.extend(is_home.then_some((C::Copy, "classic")));
        hints
    }

    /// Follows the choices and the saved game. The home page leads with one that has just appeared.
    fn advance(&mut self, context: &mut Context) -> Transition {
        let leads = !self.continues && context.latest.is_some() && self.page == Page::Home;
        self.continues = context.latest.is_some();
        self.two_players = context.choices.two_players();
        if leads || !self.items().contains(&self.selected) {
            self.select_at(0);
        }
        Transition::Stay
    }

    fn takes_text(&self) -> bool {
        matches!(self.selected, Item::Name(_))
    }
}
