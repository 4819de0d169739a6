//! Runs a Kaggle ConnectX agent through a small Python program, which sends the agent's prints to stderr.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use serde_json::{Value, json};

use crate::rules::{Cell, Disc, Game};
use crate::session::Program;

/// The program that loads the agent and calls it.
const HOST: &str = include_str!("../../../assets/kaggle_host.py");

/// What that program answers if the agent's file fails to load.
pub const CANNOT_LOAD: &str = "cannot load";

/// The time for a move on Kaggle. Any more comes out of the agent's overage.
pub const ACT_TIMEOUT: Duration = Duration::from_secs(2);

/// The overage that Kaggle gives an agent for a whole game.
pub const BANK: Duration = Duration::from_secs(60);

/// The command that runs the agent in the file at `path`, provided that the file is source code.
pub fn command(path: &str) -> io::Result<Command> {
    if Path::new(path).is_dir() {
        return Err(io::Error::other("it is a folder: name its main.py"));
    }
    let mut start = Vec::new();
    File::open(path)?.take(1024).read_to_end(&mut start)?;
    if start.contains(&0) {
        let cause =
            "it is not Python source in UTF-8: if it is an archive, unpack it and name its main.py";
        return Err(io::Error::other(cause));
    }
    let mut command = Command::new(Program::PYTHON);
    command.args(["-u", "-c", HOST, path]);
    Ok(command)
}

/// The line that asks the agent at `path` for its move in `game` within `limit`, with the fields that Kaggle gives.
pub fn question(path: &str, game: &Game, limit: Duration, is_new_game: bool) -> String {
    let shape = game.shape();
    let mark = |disc| 1 + u8::from(disc == Disc::Yellow);
    let row = |row| shape.each_column().map(move |column| Cell { column, row });
    let cells = (0..shape.rows()).rev().flat_map(row);
    let board = Vec::from_iter(cells.map(|cell| game.grid().get(cell).map_or(0, mark)));
    let timeout = limit.min(ACT_TIMEOUT);
    let question = json!({
        "new_game": is_new_game,
        "observation": {
            "board": board, "mark": mark(game.turn()), "step": game.ply(),
            "remainingOverageTime": seconds(limit - timeout),
        },
        "configuration": {
            "columns": shape.columns(), "rows": shape.rows(), "inarow": shape.connect(),
            "actTimeout": seconds(timeout), "timeout": seconds(timeout), "agentTimeout": seconds(BANK),
            "episodeSteps": 1000, "runTimeout": 1200, "__raw_path__": path,
        },
    });
    question.to_string()
}

/// A time as Kaggle gives it: an integer, unless it has a fraction.
fn seconds(time: Duration) -> Value {
    match time.subsec_nanos() {
        0 => time.as_secs().into(),
        _ => time.as_secs_f64().into(),
    }
}
