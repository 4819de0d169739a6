//! The statistics screen.

use crate::app::context::Context;
use crate::app::event::Input;
use crate::app::keys::{self, KeyHint};
use crate::app::navigation::{Handler, Transition};
use crate::app::{Command, selection};
use crate::store::record::Statistics;
use crate::store::request::{StoreReply, StoreRequest};

/// The figures, and the selected row.
#[derive(Clone, Debug, Default)]
pub struct StatsScreen {
    /// `None` until the store has counted.
    pub counted: Option<Statistics>,
    pub selected: usize,
}

impl StatsScreen {
    /// Opens the screen at once, and asks for its figures.
    pub(in crate::app) fn open(context: &mut Context) -> Self {
        context.send(StoreRequest::Count);
        Self::default()
    }
}

impl Handler for StatsScreen {
    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        use Command as C;
        let rows = self.counted.as_ref().map_or(0, |all| all.rows().len());
        let moved = selection::moved(&input, self.selected, rows);
        self.selected = moved.unwrap_or(self.selected);
        match input {
            Input::Command(C::Back | C::Enter | C::Space) => return Transition::Back,
            _ if moved.is_some() => {}
            Input::Hover(_) | Input::Click(_) => {}
            _ => context.refuse(keys::STRAY),
        }
        Transition::Stay
    }

    fn key_hints(&self) -> Vec<KeyHint> {
        use Command as C;
        vec![(C::Back, "back"), (C::Previous, "move")]
    }

    fn receive_store(&mut self, reply: &StoreReply) {
        if let StoreReply::Counted(counted) = reply {
            self.counted = Some(counted.clone());
        }
    }
}
