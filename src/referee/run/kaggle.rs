//! Runs a Kaggle ConnectX agent, through a small Python program that is built in.

use std::fs::File;
use std::io;
use std::process::Command;
use std::time::Duration;

use serde_json::json;

use crate::rules::{Cell, Disc, Game};

/// The program that loads the agent and calls it.
const HOST: &str = include_str!("../../../assets/kaggle_host.py");
/// What that program answers if the agent's file fails to load.
pub const CANNOT_LOAD: &str = "cannot load";
/// Why no agent can be run without the interpreter.
pub const NO_PYTHON: &str = "a Kaggle agent needs python3, which is not on the PATH";
/// The time for a move on Kaggle. An agent is told of any more as its overage.
const ACT_TIMEOUT: Duration = Duration::from_secs(2);

/// The command that runs the agent in the file at `path`, provided that the file can be opened.
pub fn command(path: &str) -> io::Result<Command> {
    File::open(path)?;
    let mut command = Command::new("python3");
    command.args(["-u", "-c", HOST, path]);
    Ok(command)
}

/// The line that asks the agent at `path` for its move in `game`, with the fields that Kaggle gives.
pub fn question(path: &str, game: &Game, move_time: Duration, is_new_game: bool) -> String {
    let shape = game.shape();
    let mark = |disc| 1 + u8::from(disc == Disc::Yellow);
    let row = |row| shape.each_column().map(move |column| Cell { column, row });
    let cells = (0..shape.rows()).rev().flat_map(row);
    let board = Vec::from_iter(cells.map(|cell| game.grid().get(cell).map_or(0, mark)));
    let timeout = move_time.min(ACT_TIMEOUT).as_secs_f64();
    let overage = move_time.as_secs_f64() - timeout;
    let question = json!({
        "new_game": is_new_game,
        "observation": {
            "board": board, "mark": mark(game.turn()), "step": game.ply(),
            "remainingOverageTime": overage,
        },
        "configuration": {
            "columns": shape.columns(), "rows": shape.rows(), "inarow": shape.connect(),
            "actTimeout": timeout, "timeout": timeout, "agentTimeout": 60,
            "episodeSteps": 1000, "runTimeout": 1200, "__raw_path__": path,
        },
    });
    question.to_string()
}
