//! The way into the classic game: its greeting, and play mode or test mode with a seed.

use crate::rules::{Game, Shape};
use crate::session::Setup;
use crate::ui::board::Scene;
use crate::ui::keys::KeyRow;
use crate::ui::widgets::{Edit, Field, Form, Panel, Rank, Value};
use crate::ui::{Context, Input, Key, Route, Screen, Transition, View};
use crate::util::classic_rng::ClassicSeed;
use crate::util::text;

/// The most characters that the seed's field holds: the longest seed, and room to go wrong.
const FIELD_CHARS: usize = 12;

/// The greeting and the instructions.
const GREETING: &str = "Welcome! You are O and move first; the computer is X. Line up four to win.";

/// Where the game's seed comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Mode {
    /// The clock.
    #[default]
    Play,
    /// What is typed.
    Test,
}

/// The selected mode, and the seed typed so far.
#[derive(Default)]
pub struct ClassicScreen {
    form: Form<Mode>,
    seed: String,
}

impl ClassicScreen {
    /// The two modes.
    fn fields(&self) -> [Field<Mode>; 2] {
        let about =
            "Type a whole number as the seed. The same seed and columns give the same game.";
        let seed = Value::Text(self.seed.clone());
        [
            Field::button(Mode::Play, "Play mode", "A new game each time."),
            Field::new(Mode::Test, "Test mode", seed, about),
        ]
    }

    /// Puts `typed` in the seed's field, unless it is too long to be a seed.
    fn enter(&mut self, typed: &str, context: &mut Context) {
        self.form = Form::new(Mode::Test);
        match typed.parse::<ClassicSeed>() {
            Err(cause) if typed.chars().count() > FIELD_CHARS => context.refuse(cause),
            _ => self.seed = text::printable(typed, FIELD_CHARS),
        }
    }

    /// Starts the game, or stays and says what is wrong with the seed.
    fn start(&self, context: &mut Context) -> Transition {
        let seed = match self.form.selected() {
            Mode::Play => Ok(ClassicSeed::from_clock(context.clock())),
            Mode::Test => self.seed.parse(),
        };
        match seed {
            Ok(seed) => return Transition::Replace(Route::NewSeries(Setup::classic(seed))),
            Err(_) if self.seed.is_empty() => context.refuse("type a seed first, such as 1"),
            Err(cause) => context.refuse(cause),
        }
        Transition::Stay
    }
}

impl Screen for ClassicScreen {
    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        if matches!(input, Input::Key(Key::Char('0'..='9'))) {
            self.form.select(Mode::Test);
        }
        match self.form.handle(input, &self.fields(), context) {
            Some(Edit::Accept | Edit::ClickBoard) => return self.start(context),
            Some(Edit::Leave) => return Transition::Back,
            Some(Edit::Type(typed) | Edit::Paste(typed)) => self.enter(&typed, context),
            Some(Edit::Step(_)) | None => {}
        }
        Transition::Stay
    }

    fn keys(&self, _: &Context) -> Vec<KeyRow> {
        self.form.rows(&self.fields(), "start", Some("back"))
    }

    fn view<'a>(&'a self, context: &'a Context) -> View<'a> {
        let panel = Panel::titled("Classic game").prose(Rank::Main, GREETING);
        let form = self.form.add_to(panel, self.fields().into(), context);
        View::new(Scene::still(&Game::new(Shape::STANDARD)), form)
    }

    fn takes_text(&self, _: &Context) -> bool {
        self.form.selected() == Mode::Test
    }
}
