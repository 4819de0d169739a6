//! The classic game in line mode: a greeting, a seed, and one game of `O` against `X`.

use super::console::{Console, Query, Stop};
use super::game;
use super::words::Word;
use crate::session::{First, Session, Setup};
use crate::ui::Controller;
use crate::util::classic_rng::ClassicSeed;

/// The greeting and the instructions.
const WELCOME: &str = "\
Welcome to Connect Four!

You are O and move first. The computer is X.
On your turn, type a column from 1 to 7. Your disc falls to its lowest free cell.
The first to get four in a row, across, down or diagonally, is the winner.
Type help for the other answers, or q to quit.";

/// Plays one game. Without a `seed` it asks for the mode; `clock` is read for play mode.
pub fn classic(
    console: &mut Console,
    seed: Option<ClassicSeed>,
    clock: impl FnOnce() -> u64,
) -> Result<(), Stop> {
    console.paragraph(WELCOME)?;
    let seed = match seed {
        Some(seed) => seed,
        None if wants_test_mode(console)? => ask_seed(console)?,
        None => ClassicSeed::from_clock(clock()),
    };
    console.say(format_args!("The seed is {seed}."))?;
    let session = Session::new(Setup::classic(seed), First::You);
    game::play(console, Controller::new(session, None))
}

/// Asks for the mode; the other one is play mode.
fn wants_test_mode(console: &mut Console) -> Result<bool, Stop> {
    let question = Query {
        prompt: "Choose a mode, test or play (t/p):",
        number: None,
        words: &[Word::Test, Word::Play],
    };
    console.ask(&question, |answer| match answer.word {
        Some(Word::Test) => Ok(true),
        Some(Word::Play) => Ok(false),
        _ => Err(answer.is_not("a mode: type t for test or p for play")),
    })
}

/// Asks for test mode's seed until it gets a valid one.
fn ask_seed(console: &mut Console) -> Result<ClassicSeed, Stop> {
    let question = Query {
        prompt: &format!("Enter a seed (1-{}):", u32::MAX),
        number: Some("the same seed and columns give the same game"),
        words: &[],
    };
    console.ask(&question, |answer| Ok(answer.text.parse()?))
}
