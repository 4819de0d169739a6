//! The settings screen: the theme, the animation, the mouse and the characters.

use crate::app::context::Context;
use crate::app::event::Input;
use crate::app::keys::{self, KeyHint};
use crate::app::navigation::{Handler, Transition};
use crate::app::{Command, Step, Target};
use crate::store::record::ThemeName;

/// The screen's whole state: which line is selected.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SettingsScreen {
    #[default]
    Theme,
    Animation,
    Mouse,
    Characters,
}

impl SettingsScreen {
    /// The lines from top to bottom.
    pub const ALL: &[Self] = &[Self::Theme, Self::Animation, Self::Mouse, Self::Characters];

    /// Steps this line's value one way.
    fn change(self, step: Step, context: &mut Context) {
        let choices = &mut context.choices;
        match self {
            Self::Theme => choices.theme = step.among(ThemeName::ALL, choices.theme),
            Self::Animation => choices.animation = !choices.animation,
            Self::Mouse => choices.mouse = !choices.mouse,
            Self::Characters => choices.ascii = !choices.ascii,
        }
    }
}

impl Handler for SettingsScreen {
    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        use Command as C;
        if let Input::Hover(Target::Entry(index) | Target::Arrow(index, _))
        | Input::Click(Target::Entry(index) | Target::Arrow(index, _)) = input
        {
            *self = Self::ALL.get(index).copied().unwrap_or_default();
        }
        match input {
            Input::Command(C::Back) => return Transition::Back,
            Input::Command(C::Previous) => *self = Step::Back.among(Self::ALL, *self),
            Input::Command(C::Down | C::Next) => *self = Step::Forward.among(Self::ALL, *self),
            Input::Click(Target::Arrow(_, step)) => self.change(step, context),
            Input::Command(C::Left) => self.change(Step::Back, context),
            Input::Command(C::Right | C::Enter | C::Space) | Input::Click(_) => {
                self.change(Step::Forward, context);
            }
            Input::Hover(_) => {}
            _ => context.refuse(keys::STRAY),
        }
        Transition::Stay
    }

    fn key_hints(&self) -> Vec<KeyHint> {
        use Command as C;
        vec![
            (C::Back, "back"),
            (C::Right, "change"),
            (C::Previous, "move"),
        ]
    }
}
