//! The screen that waits for the player's mistakes to be listed, and opens them as puzzles.

use crate::app::Command;
use crate::app::context::Context;
use crate::app::event::Input;
use crate::app::keys::{self, KeyHint};
use crate::app::mistake_list::MistakeList;
use crate::app::navigation::{Handler, Route, Transition};
use crate::app::popups::Section;
use crate::coach::puzzle::PuzzleRun;
use crate::store::request::StoreReply;

/// The wait, which lasts for as long as no mistake is known.
#[derive(Clone, Debug, Default)]
pub struct MistakesScreen {
    list: MistakeList,
    /// Whether the store has answered that there are none so far.
    pub has_none: bool,
    /// Whether the puzzles were opened, so that leaving them leaves this screen too.
    has_opened: bool,
}

impl Handler for MistakesScreen {
    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        match input {
            Input::Command(Command::Back | Command::Enter) => return Transition::Back,
            Input::Hover(_) | Input::Click(_) => {}
            _ => context.refuse(keys::STRAY),
        }
        Transition::Stay
    }

    fn help_section(&self) -> Section {
        Section::Puzzle
    }

    fn key_hints(&self) -> Vec<KeyHint> {
        use Command as C;
        vec![(C::Back, "back")]
    }

    fn advance(&mut self, context: &mut Context) -> Transition {
        if self.has_opened {
            return Transition::Back;
        }
        let Some(mistakes) = self.list.poll(context) else {
            return Transition::Stay;
        };
        let run = PuzzleRun::of_mistakes(mistakes, None, context.day, &context.progress);
        (self.has_none, self.has_opened) = (run.is_none(), run.is_some());
        run.map_or(Transition::Stay, |run| {
            Transition::Push(Route::Puzzles(Box::new(run)))
        })
    }

    fn receive_store(&mut self, reply: &StoreReply) {
        if !self.has_opened {
            self.list.receive(reply);
        }
    }
}
