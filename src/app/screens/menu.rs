//! The main menu.

use std::time::Duration;

use crate::app::context::Context;
use crate::app::event::Input;
use crate::app::keys::KeyHint;
use crate::app::navigation::{Handler, Route, Transition};
use crate::app::{Command, Exit, Step, Target};
use crate::engine::Level;
use crate::notation;
use crate::rules::Shape;
use crate::session::Setup;

/// How soon a second digit must follow the first to make one number with it.
const SECOND_DIGIT: Duration = Duration::from_secs(2);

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

    /// The key of the settings file that this line stands for, if its value can be typed.
    const fn setting(self) -> Option<&'static str> {
        Some(match self {
            Self::Players => "players",
            Self::Columns => "columns",
            Self::Rows => "rows",
            Self::Connect => "connect",
            _ => return None,
        })
    }

    /// Whether this line holds a value, rather than leading somewhere.
    const fn is_setting(self) -> bool {
        matches!(self, Self::Level) || self.setting().is_some()
    }
}

/// The selected line, and any number being typed into it.
#[derive(Clone, Debug, Default)]
pub struct Menu {
    selected: Item,
    /// Whether there is a saved game to lead with.
    continues: bool,
    /// A first digit, and the time until which a second may follow it.
    first_digit: Option<(usize, Duration)>,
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

    /// Enter on a value starts the game, so that no change needs a trip back to the top.
    fn activate(&mut self, context: &mut Context) -> Transition {
        Transition::Replace(match self.selected {
            Item::Continue => {
                return context
                    .resume_latest()
                    .map(Route::Series)
                    .map_or(Transition::Stay, Transition::Replace);
            }
            Item::Puzzles => Route::Puzzles,
            Item::History => Route::History,
            Item::Statistics => Route::Stats,
            Item::Settings => Route::Settings,
            Item::Friend => Route::FriendMenu,
            Item::Classic => Route::ClassicMenu,
            Item::Rules => return Transition::Help,
            Item::Quit => {
                context.exit = Some(Exit::Chosen);
                return Transition::Stay;
            }
            _ => Route::NewSeries(context.choices.take_setup()),
        })
    }

    /// Starts the game that the picture shows, for a player who tries to play on the picture.
    fn play_pictured(&mut self, context: &mut Context) -> Transition {
        match self.selected {
            Item::Continue => self.activate(context),
            _ => Transition::Replace(Route::NewSeries(context.choices.take_setup())),
        }
    }

    /// Handles the arrow keys.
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

    /// Steps the selected value one way.
    fn change(&self, step: Step, context: &mut Context) {
        let choices = &mut context.choices;
        match (self.selected, self.selected.number(choices.shape())) {
            (Item::Players, _) => choices.toggle_players(),
            (Item::Level, _) => choices.set_level(step.among(Level::ALL, choices.level())),
            (_, Some(number)) => self.set_number(step.within(number, 0, usize::MAX), context),
            (_, None) => {}
        }
    }

    /// Takes a digit as the selected number, or as its second digit.
    fn type_digit(&mut self, first_digit: Option<usize>, key: char, context: &mut Context) {
        let Some(digit) = key.to_digit(10).map(|digit| digit as usize) else {
            return context.refuse(STRAY_KEY);
        };
        let may_go_on = first_digit.is_none() && self.selected != Item::Players;
        self.first_digit = may_go_on.then_some((digit, context.now + SECOND_DIGIT));
        self.set_number(first_digit.unwrap_or(0) * 10 + digit, context);
    }

    /// Starts a game from a pasted move string, or reviews it if it is a whole game.
    fn play_from(&mut self, pasted: &str, context: &mut Context) -> Transition {
        match notation::parse(pasted, context.choices.shape()) {
            Ok(game) if game.outcome().is_some() => Transition::Push(Route::Review {
                side: None,
                game,
                resigned: None,
                level: None,
            }),
            Ok(start) => {
                let setup = context.choices.take_setup();
                Transition::Replace(Route::NewSeries(Setup { start, ..setup }))
            }
            Err(cause) => {
                context.refuse(cause);
                Transition::Stay
            }
        }
    }

    /// Gives the selected line the number that `word` spells, or says why it cannot have it.
    fn set_number(&self, word: impl ToString, context: &mut Context) {
        let Some(key) = self.selected.setting() else {
            return context.refuse(STRAY_KEY);
        };
        if let Err(cause) = context.choices.set_number(key, &word.to_string()) {
            context.refuse(cause);
        }
    }
}

/// The answer to a key that means nothing in the menu.
const STRAY_KEY: &str = "use the arrow keys, then press Enter";

impl Handler for Menu {
    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        let first_digit = self.first_digit.take();
        let first_digit =
            first_digit.and_then(|(digit, until)| (context.now < until).then_some(digit));
        if let Input::Hover(Target::Entry(index) | Target::Arrow(index, _))
        | Input::Click(Target::Entry(index) | Target::Arrow(index, _)) = input
        {
            self.selected = self.items().get(index).copied().unwrap_or_default();
        }
        match input {
            Input::Command(Command::Enter | Command::Space) => return self.activate(context),
            Input::Command(command) => self.command(command, context),
            Input::Click(Target::Column(_)) => return self.play_pictured(context),
            Input::Click(Target::Arrow(_, step)) => self.change(step, context),
            Input::Click(_) if self.selected.is_setting() => self.change(Step::Forward, context),
            Input::Click(Target::Entry(_)) => return self.activate(context),
            Input::Char(key) => self.type_digit(first_digit, key, context),
            Input::Paste(pasted) if self.selected.setting().is_some() => {
                self.set_number(pasted, context)
            }
            Input::Paste(pasted) => return self.play_from(&pasted, context),
            Input::Hover(_) | Input::Click(_) => {}
        }
        Transition::Stay
    }

    fn key_hints(&self) -> Vec<KeyHint> {
        let mut hints = match self.selected {
            Item::Continue | Item::Play => vec![(Command::Enter, "play")],
            item if item.is_setting() => vec![(Command::Right, "change"), (Command::Enter, "play")],
            _ => vec![(Command::Enter, "choose")],
        };
        hints.push((Command::Previous, "move"));
        hints.extend([(Command::Help, "help"), (Command::Quit, "quit")]);
        hints
    }

    /// Leads with the saved game, if there is one.
    fn advance(&mut self, context: &mut Context) -> Transition {
        if !self.continues && context.latest.is_some() {
            (self.continues, self.selected) = (true, Item::Continue);
        }
        Transition::Stay
    }
}
