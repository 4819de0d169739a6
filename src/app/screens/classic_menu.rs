//! The way into the classic game: test mode with a seed, or play mode.

use crate::app::context::Context;
use crate::app::event::Input;
use crate::app::keys::KeyHint;
use crate::app::navigation::{Handler, Route, Transition};
use crate::app::{Command, Step, Target};
use crate::session::Setup;
use crate::util::classic_rng::ClassicSeed;
use crate::util::text;

/// The most characters that the seed field holds: the longest seed, and room to go wrong.
const FIELD_CHARS: usize = 12;

/// Where the classic game's seed comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ClassicMode {
    /// The clock.
    #[default]
    Play,
    /// The seed field.
    Test,
}

impl ClassicMode {
    /// Both modes, from top to bottom.
    pub const ALL: &[Self] = &[Self::Play, Self::Test];
}

/// The selected mode, and the seed typed so far.
#[derive(Clone, Debug, Default)]
pub struct ClassicMenu {
    mode: ClassicMode,
    seed: String,
}

impl ClassicMenu {
    /// The mode that Enter starts.
    pub const fn mode(&self) -> ClassicMode {
        self.mode
    }

    /// The text of the seed field, which has the keyboard in test mode alone.
    pub fn seed(&self) -> Option<&str> {
        (self.mode == ClassicMode::Test).then_some(&self.seed)
    }

    /// Puts `typed` in the seed field, unless it is too long to be a seed.
    fn edit(&mut self, typed: &str, context: &mut Context) {
        self.mode = ClassicMode::Test;
        match typed.parse::<ClassicSeed>() {
            Err(cause) if typed.chars().count() > FIELD_CHARS => context.refuse(cause),
            _ => self.seed = text::printable(typed, FIELD_CHARS),
        }
    }

    /// Starts the game, or stays and says what is wrong with the seed.
    fn start(&mut self, context: &mut Context) -> Transition {
        let clock = || Ok(ClassicSeed::from_clock(context.clock()));
        match self.seed().map_or_else(clock, str::parse) {
            Ok(seed) => return Transition::Replace(Route::NewSeries(Setup::classic(seed))),
            Err(_) if self.seed.is_empty() => context.refuse("type a seed first, such as 1"),
            Err(cause) => context.refuse(cause),
        }
        Transition::Stay
    }
}

impl Handler for ClassicMenu {
    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        use Command as C;
        if let Input::Hover(Target::Entry(index)) | Input::Click(Target::Entry(index)) = input {
            self.mode = ClassicMode::ALL.get(index).copied().unwrap_or_default();
        }
        match input {
            Input::Command(C::Enter | C::Space) | Input::Click(_) => return self.start(context),
            Input::Command(C::Back) => return Transition::Back,
            Input::Command(C::Previous | C::Next | C::Down | C::Left | C::Right) => {
                self.mode = Step::Forward.among(ClassicMode::ALL, self.mode);
            }
            Input::Command(C::Erase) if self.seed().is_some_and(|it| !it.is_empty()) => {
                _ = self.seed.pop()
            }
            Input::Char(key) if self.seed().is_some() || key.is_ascii_digit() => {
                self.edit(&format!("{}{key}", self.seed), context);
            }
            // These are the keys `t` and `p`, the first letters of the modes.
            Input::Command(C::Threats) => self.mode = ClassicMode::Test,
            Input::Command(C::Plan) => return self.start(context),
            Input::Paste(pasted) => self.edit(pasted.trim(), context),
            Input::Hover(_) => {}
            Input::Char(_) | Input::Command(_) => context.refuse("choose a mode, then press Enter"),
        }
        Transition::Stay
    }

    fn key_hints(&self) -> Vec<KeyHint> {
        use Command as C;
        vec![
            (C::Enter, "start"),
            (C::Back, "back"),
            (C::Previous, "mode"),
        ]
    }

    fn takes_text(&self) -> bool {
        self.seed().is_some()
    }
}
