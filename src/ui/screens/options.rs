//! The options: the next game's board, rules, clock and names, and the settings of the screen.

use crate::rules::{Rules, Shape};
use crate::session::TimeControl;
use crate::store::record::ThemeName;
use crate::ui::board::Scene;
use crate::ui::keys::{self, KeyRow};
use crate::ui::widgets::{Edit, Field, Form, Panel, Value};
use crate::ui::{Choices, Context, Input, Route, Screen, Step, Transition, View};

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

/// The options from top to bottom, with their labels.
const ITEMS: [(Item, &str); 12] = [
    (Item::Number("columns"), "Columns"),
    (Item::Number("rows"), "Rows"),
    (Item::Number("connect"), "Connect"),
    (Item::Rules, "Rules"),
    (Item::Clock, "Clock"),
    (Item::Name(0), "Player 1"),
    (Item::Name(1), "Player 2"),
    (Item::Classic, "Classic game"),
    (Item::Theme, "Theme"),
    (Item::Animation, "Animation"),
    (Item::Mouse, "Mouse"),
    (Item::Discs, "Discs"),
];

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
                let next = step.within(number(key, settings.shape), 0, usize::MAX);
                let set = settings.set(key, &next.to_string());
                context.check(set);
            }
            Item::Rules => {
                let rules = step.among(&Rules::ALL, settings.shape.rules());
                settings.shape = settings.shape.with_rules(rules)
            }
            // A clock that was typed counts as none.
            Item::Clock => {
                let preset = settings.clock.filter(|it| clocks.contains(&Some(*it)));
                settings.clock = step.among(&clocks, preset)
            }
            Item::Theme => settings.theme = step.among(ThemeName::ALL, settings.theme),
            Item::Animation => settings.animation ^= true,
            Item::Mouse => settings.mouse ^= true,
            Item::Discs => {
                let looks = [(false, false), (true, false), (false, true)];
                let look = (settings.blocks && !settings.ascii, settings.ascii);
                (settings.blocks, settings.ascii) = step.among(&looks, look)
            }
            Item::Name(_) | Item::Classic => {}
        }
    }

    /// Takes `typed` for the selected value, or says why not. A number that is refused is started afresh.
    fn enter(&mut self, typed: String, context: &mut Context) {
        let is_of_clock = |it: char| it.is_ascii_digit() || ".,+".contains(it);
        let is_clock = typed.len() <= CLOCK_CHARS && typed.chars().all(is_of_clock);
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
        let text = self.form.typed.as_deref();
        let typed = text.filter(|it| self.form.selected() == Item::Clock && !it.is_empty());
        let set = typed.map_or(Ok(()), |typed| context.choices.settings.set("clock", typed));
        context.check(set).is_some()
    }
}

impl Screen for OptionsScreen {
    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        let edit = self.form.handle(input, &fields(context), context);
        match (edit, self.form.selected()) {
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
        let scene = Scene::picture(&context.choices.picture());
        let title = Panel::titled("Options");
        View::new(scene, self.form.add_to(title, fields(context), context))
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
    let field = |&(item, label): &(Item, &str)| {
        let about = about(item, context.choices.shape());
        Field::new(item, label, value(item, &context.choices), about)
    };
    ITEMS.iter().map(field).collect()
}

/// What is chosen for `item`.
fn value(item: Item, choices: &Choices) -> Value {
    let settings = &choices.settings;
    let clock = settings.clock.map(|it| it.to_string());
    let switch = |is_on| if is_on { "on" } else { "off" };
    let choice = match item {
        Item::Number(key) => return Value::Figures(number(key, settings.shape).to_string()),
        Item::Clock => return Value::Figures(clock.unwrap_or_else(|| "none".to_owned())),
        Item::Name(player) => return Value::Text(choices.name(player)),
        Item::Classic => return Value::Button(String::new()),
        Item::Rules => &settings.shape.rules().to_string(),
        Item::Theme => settings.theme.name(),
        Item::Animation => switch(settings.animation),
        Item::Mouse => switch(settings.mouse),
        Item::Discs if settings.ascii => "letters",
        Item::Discs if settings.blocks => "blocks",
        Item::Discs => "best",
    };
    Value::Choice(choice.to_owned())
}

/// A sentence on `item`, while the board has this `shape`.
fn about(item: Item, shape: Shape) -> &'static str {
    match item {
        Item::Number(_) if !shape.has_lines() => "No line fits: every game is a tie.",
        Item::Number("columns") => "The board's width, from 1 to 99.",
        Item::Number("rows") => "The board's height, from 1 to 99.",
        Item::Number(_) => "How many discs in a line win.",
        Item::Rules => "In Pop Out you may also take your own disc out of the bottom row.",
        Item::Clock => "Minutes + seconds a move. You can type one, as in 2+1.",
        Item::Name(0) => "Type a name for yourself.",
        Item::Name(_) => "Type a name for the other player at this keyboard.",
        Item::Classic => "O against X, in a game that can be repeated exactly.",
        Item::Theme => "In colour-blind, Yellow's discs are diamonds.",
        Item::Animation => "Whether discs are seen to fall.",
        Item::Mouse => "Turn it off to select text with the mouse.",
        Item::Discs => "If the board looks broken, try blocks, or else letters.",
    }
}
