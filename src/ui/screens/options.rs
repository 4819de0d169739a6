//! The options: the next game's board, rules, clock and names, and the settings of the screen.

use crate::rules::{Rules, Shape};
use crate::session::TimeControl;
use crate::store::record::ThemeName;
use crate::ui::board::Scene;
use crate::ui::context::Context;
use crate::ui::event::{Input, Step};
use crate::ui::keys::{self, KeyRow};
use crate::ui::screen::{Route, Screen, Transition, View};
use crate::ui::widgets::{Edit, Field, Form, Panel, Value};

/// The most characters of a typed clock.
const CLOCK_CHARS: usize = 11;

/// One line of the options.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Item {
    /// One of the board's numbers, under its key in the settings file.
    Number(&'static str),
    Rules,
    Clock,
    Name(usize),
    Classic,
    Theme,
    Animation,
    Mouse,
    Discs,
}

/// The selected option. The values themselves are the context's choices.
pub struct OptionsScreen {
    form: Form<Item>,
}

impl OptionsScreen {
    /// Opens on the first option.
    pub const fn new() -> Self {
        Self {
            form: Form::new(Item::Number("columns")),
        }
    }

    /// Steps the selected value one way.
    fn step(&self, step: Step, context: &mut Context) {
        let settings = &mut context.choices.settings;
        let clocks = Vec::from_iter([None].into_iter().chain(TimeControl::PRESETS.map(Some)));
        match self.form.selected() {
            Item::Number(key) => {
                let set = settings.set(
                    key,
                    &step
                        .within(number(key, settings.shape), 0, usize::MAX)
                        .to_string(),
                );
                context.check(set);
            }
            Item::Rules => {
                settings.shape = settings
                    .shape
                    .with_rules(step.among(&Rules::ALL, settings.shape.rules()))
            }
            // A clock that was typed counts as none.
            Item::Clock => {
                settings.clock = step.among(
                    &clocks,
                    settings.clock.filter(|it| clocks.contains(&Some(*it))),
                )
            }
            Item::Theme => settings.theme = step.among(ThemeName::ALL, settings.theme),
            Item::Animation => settings.animation ^= true,
            Item::Mouse => settings.mouse ^= true,
            Item::Discs => {
                (settings.blocks, settings.ascii) = step.among(
                    &[(false, false), (true, false), (false, true)],
                    (settings.blocks && !settings.ascii, settings.ascii),
                )
            }
            Item::Name(_) | Item::Classic => {}
        }
    }

    /// Takes `typed` for the selected value, or says why not. A number that is refused is started afresh.
    fn enter(&mut self, typed: String, context: &mut Context) {
        let is_clock = typed.len() <= CLOCK_CHARS
            && typed
                .chars()
                .all(|it| it.is_ascii_digit() || ".,+".contains(it));
        match self.form.selected() {
            Item::Number(_) if typed.is_empty() => self.form.keep(None),
            Item::Number(key) => {
                let set = context.choices.settings.set(key, &typed);
                self.form.keep(context.check(set).map(|()| typed));
            }
            Item::Clock if is_clock => {
                // Text on its way to a clock, such as `3+`, leaves the last one in place.
                let _ = context.choices.settings.set("clock", &typed);
                self.form.keep(typed);
            }
            Item::Clock => context.refuse("type minutes+seconds, as in 3+2"),
            Item::Name(player) => self.form.keep_if(context.set_name(player, &typed), typed),
            _ => context.refuse(keys::STRAY),
        }
    }

    /// Whether any clock that was typed is the one chosen. If not, it says why.
    fn has_clock_as_typed(&self, context: &mut Context) -> bool {
        let typed = self
            .form
            .typed()
            .filter(|it| self.form.selected() == Item::Clock && !it.is_empty());
        let set = typed.map_or(Ok(()), |typed| context.choices.settings.set("clock", typed));
        context.check(set).is_some()
    }
}

impl Screen for OptionsScreen {
    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        match (
            self.form.handle(input, &fields(context), context),
            self.form.selected(),
        ) {
            (Some(Edit::Accept), Item::Classic) => return Transition::Push(Route::Classic),
            (Some(Edit::Accept | Edit::Leave), _) if !self.has_clock_as_typed(context) => {
                self.form.keep(None)
            }
            (Some(Edit::Leave), _)
            | (Some(Edit::Accept), Item::Number(_) | Item::Clock | Item::Name(_)) => {
                return Transition::Back;
            }
            (Some(Edit::Accept), _) => self.step(Step::Forward, context),
            (Some(Edit::Step(step)), _) => self.step(step, context),
            (Some(Edit::Type(typed) | Edit::Paste(typed)), _) => self.enter(typed, context),
            (Some(Edit::ClickBoard) | None, _) => {}
        }
        Transition::Stay
    }

    fn keys(&self, context: &Context) -> Vec<KeyRow> {
        let accept = match self.form.selected() {
            Item::Number(_) | Item::Clock | Item::Name(_) => "done",
            Item::Classic => "choose",
            _ => "next",
        };
        self.form.rows(&fields(context), accept, Some("back"))
    }

    fn view<'a>(&'a self, context: &'a Context) -> View<'a> {
        View::new(
            Scene::picture(&context.choices.picture()),
            self.form
                .add_to(Panel::titled("Options"), fields(context), context),
        )
    }

    fn takes_text(&self, _: &Context) -> bool {
        matches!(self.form.selected(), Item::Name(_))
    }
}

/// The number of `shape` that has this `key` in the settings file.
fn number(key: &str, shape: Shape) -> usize {
    match key {
        "columns" => shape.columns(),
        "rows" => shape.rows(),
        _ => shape.connect(),
    }
}

/// Every option, with its value.
fn fields(context: &Context) -> Vec<Field<Item>> {
    let (settings, shape) = (&context.choices.settings, context.choices.shape());
    let side = |key, label, about| {
        Field::new(
            Item::Number(key),
            label,
            Value::Figures(number(key, shape).to_string()),
            if shape.has_lines() {
                about
            } else {
                "No line fits: every game is a tie."
            },
        )
    };
    let name = |player, label, about| {
        Field::new(
            Item::Name(player),
            label,
            Value::Text(context.choices.name(player)),
            about,
        )
    };
    let choice = |item, label, value: &str, about| {
        Field::new(item, label, Value::Choice(value.to_owned()), about)
    };
    let switch = |is_on| if is_on { "on" } else { "off" };
    let discs = if settings.ascii {
        "letters"
    } else if settings.blocks {
        "blocks"
    } else {
        "best"
    };
    vec![
        side("columns", "Columns", "The board's width, from 1 to 99."),
        side("rows", "Rows", "The board's height, from 1 to 99."),
        side("connect", "Connect", "How many discs in a line win."),
        choice(
            Item::Rules,
            "Rules",
            &shape.rules().to_string(),
            "In Pop Out you may also take your own disc out of the bottom row.",
        ),
        Field::new(
            Item::Clock,
            "Clock",
            Value::Figures(
                settings
                    .clock
                    .map_or("none".to_owned(), |it| it.to_string()),
            ),
            "Minutes + seconds a move. You can type one, as in 2+1.",
        ),
        name(0, "Player 1", "Type a name for yourself."),
        name(
            1,
            "Player 2",
            "Type a name for the other player at this keyboard.",
        ),
        Field::button(
            Item::Classic,
            "Classic game",
            "O against X, in a game that can be repeated exactly.",
        ),
        choice(
            Item::Theme,
            "Theme",
            settings.theme.name(),
            "In colour-blind, Yellow's discs are diamonds.",
        ),
        choice(
            Item::Animation,
            "Animation",
            switch(settings.animation),
            "Whether discs are seen to fall.",
        ),
        choice(
            Item::Mouse,
            "Mouse",
            switch(settings.mouse),
            "Turn it off to select text with the mouse.",
        ),
        choice(
            Item::Discs,
            "Discs",
            discs,
            "If the board looks broken, try blocks, or else letters.",
        ),
    ]
}
