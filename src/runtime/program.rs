//! Asks the outside program that a person is playing for its moves.

use std::io;

use super::worker::Worker;
use crate::engine::Cancel;
use crate::referee::Failure;
use crate::referee::run::ProgramRunner;
use crate::rules::Move;
use crate::session::ProgramRequest;

/// What to do with the program's answer. It is dropped unused if the question is cancelled.
pub type Reply = Box<dyn FnOnce(Result<Move, Failure>) + Send>;

/// A worker that keeps the program running between its moves, and ends it when it is dropped.
pub fn start() -> io::Result<Worker<(ProgramRequest, Reply)>> {
    let ask =
        |runner: &mut ProgramRunner, (request, reply): (ProgramRequest, Reply), cancel: &Cancel| {
            let chosen = runner.choose(&request, cancel);
            match chosen.and_then(|(played, _)| runner.settle().map(|()| played)) {
                Err(Failure::Cancelled) => {}
                answer => reply(answer),
            }
        };
    Worker::start("program", ProgramRunner::default, ask)
}
