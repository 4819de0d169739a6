//! A second try at a reviewed game, and the way back from it.

use super::Table;
use crate::app::context::Context;
use crate::app::keys::KeyHint;
use crate::app::{Command, Screen};
use crate::rules::Game;
use crate::session::{First, Mode, Session, Setup};

impl Table {
    /// A game from `start` against the level of the reviewed game, or else the menu's.
    pub(in crate::app) fn retry(start: Game, review: Screen, context: &Context) -> Screen {
        let setup = Setup {
            mode: Mode::Computer(review.level().unwrap_or(context.choices.level())),
            start,
            first: Some(First::Human),
            seed: context.clock(),
            ..context.choices.setup().clone()
        };
        Self::open_retry(setup, Box::new(review), context)
    }

    /// Sets out a second try. It is never saved, or it would take the place of its original.
    pub(super) fn open_retry(setup: Setup, review: Box<Screen>, context: &Context) -> Screen {
        let mut table = Self::new(Session::retry(setup), None, context);
        table.origin = Some(review);
        Screen::Playing(table)
    }

    /// The review that this game is a second try from.
    pub(in crate::app) fn origin_mut(&mut self) -> Option<&mut Screen> {
        self.origin.as_deref_mut()
    }

    /// Whether this is a second try at some other game, to which it leads back.
    pub const fn is_retry(&self) -> bool {
        self.origin.is_some()
    }

    /// The hint for the key that leaves this table.
    pub(super) const fn back_hint(&self) -> KeyHint {
        (Command::Back, if self.is_retry() { "back" } else { "menu" })
    }

    /// Where leaving this table leads: to the review that it came of, or else to the menu.
    pub(super) fn leave(self) -> Screen {
        self.origin.map_or_else(Screen::default, |review| *review)
    }
}
