//! The main menu.

use super::context::Context;
use super::event::Input;
use super::keys::KeyHint;
use super::who_goes_first::Series;
use super::{
    Choices, ClassicMenu, Command, Effect, FriendMenu, History, Look, Puzzles, Screen, Stats, Step,
    Target,
};
use crate::engine::Level;
use crate::rules::Shape;
use crate::session::Setup;
use crate::{notation, text};

/// One line of the menu: something to do, or a value to change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Item {
    /// On offer only while there is a saved game.
    Continue,
    #[default]
    Play,
    Players,
    Level,
    Columns,
    Rows,
    Connect,
    Friend,
    Puzzles,
    History,
    Statistics,
    Settings,
    Classic,
    Rules,
    Quit,
}

impl Item {
    /// The menu from top to bottom.
    const ALL: &[Self] = &[
        Self::Continue,
        Self::Play,
        Self::Players,
        Self::Level,
        Self::Columns,
        Self::Rows,
        Self::Connect,
        Self::Friend,
        Self::Puzzles,
        Self::History,
        Self::Statistics,
        Self::Settings,
        Self::Classic,
        Self::Rules,
        Self::Quit,
    ];

    /// The number that this line holds, if it is one of the board's.
    pub const fn number(self, shape: Shape) -> Option<usize> {
        match self {
            Self::Columns => Some(shape.columns()),
            Self::Rows => Some(shape.rows()),
            Self::Connect => Some(shape.connect()),
            _ => None,
        }
    }

    /// Whether this line's value can be typed.
    const fn takes_number(self) -> bool {
        matches!(self, Self::Players) || self.number(Shape::STANDARD).is_some()
    }

    /// Whether this line holds a value, rather than leading somewhere.
    const fn is_setting(self) -> bool {
        matches!(self, Self::Level) || self.takes_number()
    }
}

/// The marked line, and any number being typed into it.
#[derive(Clone, Debug, Default)]
pub struct Menu {
    selected: Item,
    /// Whether there is a saved game to lead with.
    continues: bool,
    /// A first digit, which a second may follow.
    first_digit: Option<usize>,
}

impl Menu {
    /// The line that Enter acts on.
    pub const fn selected(&self) -> Item {
        self.selected
    }

    /// The lines on offer, from top to bottom.
    pub fn items(&self) -> &'static [Item] {
        &Item::ALL[usize::from(!self.continues)..]
    }

    /// Leads with the saved game, if there is one.
    pub(super) fn advance(mut self, context: &Context) -> Self {
        if !self.continues && context.saving.latest().is_some() {
            (self.continues, self.selected) = (true, Item::Continue);
        }
        self
    }

    /// Moves the mark, changes a value, or leaves for another screen.
    pub(super) fn handle(mut self, input: Input, context: &mut Context) -> Screen {
        let first_digit = self.first_digit.take();
        if let Input::Hover(Target::Entry(index) | Target::Arrow(index, _))
        | Input::Click(Target::Entry(index) | Target::Arrow(index, _)) = input
        {
            self.selected = self.items().get(index).copied().unwrap_or_default();
        }
        match input {
            Input::Command(Command::Enter | Command::Space) => return self.activate(context),
            Input::Command(command) => self.command(command, context),
            Input::Click(Target::Arrow(_, step)) => self.change(step, context),
            Input::Click(_) if self.selected.is_setting() => self.change(Step::Forward, context),
            Input::Click(Target::Entry(_)) => return self.activate(context),
            Input::Char(key) => self.type_digit(first_digit, key, context),
            Input::Paste(pasted) if self.selected.takes_number() => {
                self.enter_number(&pasted, context)
            }
            Input::Paste(pasted) => return self.play_from(&pasted, context),
            Input::Hover(_) | Input::Click(_) => {}
        }
        Screen::Menu(self)
    }

    /// Whether `input` picks the line that shows the rules.
    pub(super) fn opens_help(&self, input: &Input) -> bool {
        match *input {
            Input::Command(Command::Enter | Command::Space) => self.selected == Item::Rules,
            Input::Click(Target::Entry(index)) => self.items().get(index) == Some(&Item::Rules),
            _ => false,
        }
    }

    /// The keys that matter on the marked line.
    pub(super) fn key_hints(&self) -> Vec<KeyHint> {
        let mut hints = match self.selected {
            Item::Continue | Item::Play => vec![(Command::Enter, "play")],
            item if item.is_setting() => vec![(Command::Right, "change"), (Command::Enter, "play")],
            _ => vec![(Command::Enter, "choose")],
        };
        hints.push((Command::Previous, "move"));
        hints.extend([(Command::Help, "help"), (Command::Quit, "quit")]);
        hints
    }

    /// Enter on a value starts the game, so that no change needs a trip back to the top.
    fn activate(self, context: &mut Context) -> Screen {
        match self.selected {
            Item::Continue => context.resume(),
            Item::Puzzles => Puzzles::open(context),
            Item::History => History::open(context),
            Item::Statistics => Stats::open(context),
            Item::Settings => Screen::Looks(Look::default()),
            Item::Friend => FriendMenu::open(context),
            Item::Classic => Screen::ClassicMenu(ClassicMenu::default()),
            Item::Quit => {
                context.effects.push(Effect::Quit);
                Screen::Menu(self)
            }
            _ => Screen::new_series(context),
        }
    }

    /// Serves the arrow keys.
    fn command(&mut self, command: Command, context: &mut Context) {
        match command {
            Command::Previous => self.selected = Step::Back.among(self.items(), self.selected),
            Command::Down | Command::Next => {
                self.selected = Step::Forward.among(self.items(), self.selected);
            }
            Command::Home | Command::Back => self.selected = self.items()[0],
            Command::End => self.selected = Item::Quit,
            Command::Left => self.change(Step::Back, context),
            Command::Right => self.change(Step::Forward, context),
            _ => context.refuse(STRAY_KEY),
        }
    }

    /// Steps the marked value one way.
    fn change(&self, step: Step, context: &mut Context) {
        let choices = &mut context.choices;
        match (self.selected, self.selected.number(choices.shape())) {
            (Item::Players, _) => choices.toggle_players(),
            (Item::Level, _) => choices.set_level(step.among(Level::ALL, choices.level())),
            (_, Some(number)) => self.set_number(step.within(number, 0, usize::MAX), context),
            (_, None) => {}
        }
    }

    /// Takes a digit as the marked number, or as its second digit.
    fn type_digit(&mut self, first_digit: Option<usize>, key: char, context: &mut Context) {
        let Some(digit) = key.to_digit(10).map(|digit| digit as usize) else {
            return context.refuse(STRAY_KEY);
        };
        self.first_digit = first_digit.is_none().then_some(digit);
        self.set_number(first_digit.unwrap_or(0) * 10 + digit, context);
    }

    /// Starts a game from a pasted move string, or reviews it if it is a whole game.
    fn play_from(self, pasted: &str, context: &mut Context) -> Screen {
        match notation::parse(pasted, context.choices.shape()) {
            Ok(game) if game.outcome().is_some() => Screen::review(game, None, Screen::Menu(self)),
            Ok(start) => {
                let setup = context.choices.take_setup();
                Series::New(Setup { start, ..setup }).open(context)
            }
            Err(cause) => {
                context.refuse(cause);
                Screen::Menu(self)
            }
        }
    }

    /// Takes pasted text as the marked number.
    fn enter_number(&self, pasted: &str, context: &mut Context) {
        match pasted.trim().parse() {
            Ok(number) => self.set_number(number, context),
            Err(_) => context.refuse(format!("\"{}\" is not a number", text::excerpt(pasted))),
        }
    }

    /// Gives the marked line this number, or says why it cannot have it.
    fn set_number(&self, number: usize, context: &mut Context) {
        if let Err(cause) = set_number(self.selected, number, &mut context.choices) {
            context.refuse(cause);
        }
    }
}

/// The answer to a key that means nothing in the menu.
const STRAY_KEY: &str = "use the arrow keys, then press Enter";

/// Changes the value on one line of the menu, through the checks of its type.
fn set_number(item: Item, number: usize, choices: &mut Choices) -> Result<(), String> {
    let old = choices.shape();
    let shape = match (item, number) {
        (Item::Columns, _) => Shape::new(number, old.rows(), old.connect()),
        (Item::Rows, _) => Shape::new(old.columns(), number, old.connect()),
        (Item::Connect, _) => Shape::new(old.columns(), old.rows(), number),
        (Item::Players, 1 | 2) => {
            if choices.two_players() != (number == 2) {
                choices.toggle_players();
            }
            return Ok(());
        }
        (Item::Players, _) => return Err(format!("there are 1 or 2 players, not {number}")),
        _ => return Err(STRAY_KEY.to_owned()),
    };
    choices.set_shape(shape.map_err(|error| error.to_string())?);
    Ok(())
}
