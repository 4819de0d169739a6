//! The settings screen: the theme, the animation and the mouse.

use super::context::Context;
use super::event::Input;
use super::keys::KeyHint;
use super::{Command, Screen, Step, Target};
use crate::store::record::ThemeName;

/// A line of the screen. The screen's whole state is the marked one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Look {
    #[default]
    Theme,
    Animation,
    Mouse,
}

impl Look {
    /// The lines from top to bottom.
    pub const ALL: &[Self] = &[Self::Theme, Self::Animation, Self::Mouse];

    /// The keys that work here.
    pub(super) const KEY_HINTS: &[KeyHint] = &[
        (Command::Back, "menu"),
        (Command::Right, "change"),
        (Command::Previous, "move"),
        (Command::Help, "help"),
        (Command::Quit, "quit"),
    ];

    /// Moves the mark, changes a value, or goes back to the menu.
    pub(super) fn handle(mut self, input: &Input, context: &mut Context) -> Screen {
        use Command as C;
        if let Input::Hover(Target::Entry(index) | Target::Arrow(index, _))
        | Input::Click(Target::Entry(index) | Target::Arrow(index, _)) = *input
        {
            self = Self::ALL.get(index).copied().unwrap_or_default();
        }
        match *input {
            Input::Command(C::Back) => return Screen::default(),
            Input::Command(C::Previous) => self = Step::Back.among(Self::ALL, self),
            Input::Command(C::Down | C::Next) => self = Step::Forward.among(Self::ALL, self),
            Input::Click(Target::Arrow(_, step)) => self.change(step, context),
            Input::Command(C::Left) => self.change(Step::Back, context),
            Input::Command(C::Right | C::Enter | C::Space) | Input::Click(_) => {
                self.change(Step::Forward, context);
            }
            Input::Hover(_) => {}
            _ => context.refuse("use the arrow keys; Esc leads to the menu"),
        }
        Screen::Looks(self)
    }

    /// Steps this line's value one way.
    fn change(self, step: Step, context: &mut Context) {
        let choices = &mut context.choices;
        match self {
            Self::Theme => choices.theme = step.among(ThemeName::ALL, choices.theme),
            Self::Animation => choices.animation = !choices.animation,
            Self::Mouse => choices.mouse = !choices.mouse,
        }
    }
}
