//! The screen of the player's progress, with the suggestion that Enter starts.

use crate::app::Command;
use crate::app::context::Context;
use crate::app::event::Input;
use crate::app::keys::{self, KeyHint};
use crate::app::navigation::{Handler, Route, Transition};
use crate::app::refresh::Refresh;
use crate::coach::puzzle::PuzzleRun;
use crate::session::Player;
use crate::store::progress::{Progress, Suggestion};
use crate::store::request::{StoreReply, StoreRequest};

/// The figures, which follow the games as they are judged.
#[derive(Clone, Debug, Default)]
pub struct ProgressScreen {
    /// `None` until the store has answered.
    pub progress: Option<Box<Progress>>,
    refresh: Refresh,
}

impl ProgressScreen {
    /// Starts what is suggested. The figures are read again on the way back.
    fn follow(&mut self, suggestion: Suggestion, context: &mut Context) -> Transition {
        self.refresh.invalidate();
        let route = match suggestion {
            Suggestion::Puzzles => {
                let run = PuzzleRun::new(context.day, &context.progress);
                return Transition::Push(Route::Puzzles(Box::new(run)));
            }
            Suggestion::Mistakes(_) => return Transition::Push(Route::Mistakes),
            Suggestion::Lesson(lesson) => return Transition::Push(Route::Lesson(lesson)),
            Suggestion::Play => Route::NewSeries(context.choices.take_setup()),
            Suggestion::MoveUp(level) => {
                context.choices.set_opponent(Player::Computer(level));
                Route::NewSeries(context.choices.take_setup())
            }
        };
        Transition::Replace(route)
    }
}

impl Handler for ProgressScreen {
    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        use Command as C;
        match (input, self.progress.as_ref().map(|it| it.suggestion())) {
            (Input::Command(C::Back), _) => return Transition::Back,
            (Input::Command(C::Enter | C::Space), Some(next)) => return self.follow(next, context),
            (Input::Hover(_) | Input::Click(_), _) => {}
            _ => context.refuse(keys::STRAY),
        }
        Transition::Stay
    }

    fn key_hints(&self) -> Vec<KeyHint> {
        use Command as C;
        vec![(C::Enter, "start"), (C::Back, "back")]
    }

    /// Asks for the figures, at first and whenever they have changed.
    fn advance(&mut self, context: &mut Context) -> Transition {
        self.refresh
            .ask(StoreRequest::ReadProgress(context.day), context);
        Transition::Stay
    }

    fn receive_store(&mut self, reply: &StoreReply) {
        match reply {
            StoreReply::Judged => self.refresh.invalidate(),
            StoreReply::Progress(read) => {
                self.refresh.answered();
                self.progress = Some(read.clone());
            }
            _ => {}
        }
    }
}
