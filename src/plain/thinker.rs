//! The computer and the coach in line mode, where an answer is simply waited for.

use std::sync::mpsc;

use anyhow::Context;

use crate::coach::Coach;
use crate::engine::Choice;
use crate::runtime::Searcher;
use crate::session::Request;

/// Both are kept for a whole series, so that each can draw on its earlier work.
#[derive(Default)]
pub struct Thinker {
    searcher: Searcher,
    coach: Coach,
}

impl Thinker {
    /// Waits for the computer's move. It then ponders while the player types.
    pub fn choose(&mut self, request: Request) -> anyhow::Result<Choice> {
        let (reply, answer) = mpsc::channel();
        self.searcher
            .ask(request, move |choice| _ = reply.send(choice))?;
        answer.recv().context("the computer found no move")
    }

    /// The coach, with the pondering stopped to leave it the processor.
    pub fn coach(&mut self) -> &mut Coach {
        self.searcher.cancel();
        &mut self.coach
    }
}
