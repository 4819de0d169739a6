//! The `review` command.

use std::fs::File;
use std::io::{BufRead, BufReader, IsTerminal};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::{io, thread};

use anyhow::Context;
use clap::Args;

use super::board::BoardArgs;
use super::exit::BadArgument;
use super::position::PositionArgs;
use super::system;
use super::values::by;
use crate::coach::{Coach, Review};
use crate::engine::{Cancel, Memory};
use crate::notation::Numbering;
use crate::notation::reader::file::{self, Games};
use crate::notation::reader::{self, Boards, Entry, Options, Position};
use crate::plain::{report, waiting};
use crate::util::pool;

/// A game, and the form of its review.
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  connect_four review 4455667
  connect_four review --file game.txt --json
  connect_four review --file games.txt --each
  connect_four review 3322114 --size 5x4")]
pub struct ReviewArgs {
    /// The columns played, in a whole game or part of one. Without it or --file, stdin holds them
    #[arg(value_parser = by(str::parse::<String>), allow_negative_numbers = true)]
    moves: Option<String>,
    /// Read the moves from this file
    #[arg(long, value_name = "PATH", conflicts_with = "moves")]
    file: Option<PathBuf>,
    /// Print one JSON object in place of the report
    #[arg(long)]
    json: bool,
    /// Take each line as a game, even if together they could be one, and print JSON for each
    #[arg(long)]
    each: bool,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    board: BoardArgs,
}

impl ReviewArgs {
    /// Prints the review of the game given, or of each of many.
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let options = Options {
            boards: Boards::Refuse,
            ..self.position.options(self.board)
        };
        let position = match self.games(&options)? {
            Games::One(position) => position,
            Games::Many(entries) => return review_each(entries, options.numbering),
        };
        let review = Review::new(position.game, None, position.given);
        let review = waiting::review(&mut Coach::default(), review, &Cancel::new())?;
        system::print(match self.json {
            true => report::json(&review, options.numbering)?,
            false => report::text(&review, [None; 2]),
        })?;
        Ok(ExitCode::SUCCESS)
    }

    /// The games in the argument, the file or stdin.
    fn games(&self, options: &Options) -> anyhow::Result<Games<'_>> {
        let failure = || match &self.file {
            Some(path) => format!("cannot review '{}'", path.display()),
            None => "cannot review stdin".to_owned(),
        };
        let source: Box<dyn BufRead + Send> = match (&self.moves, &self.file) {
            (Some(moves), _) if self.each => Box::new(moves.as_bytes()),
            (Some(moves), _) => {
                let refusal = |cause| BadArgument::invalid("[MOVES]", moves, cause);
                return Ok(Games::One(reader::read(moves, options).map_err(refusal)?));
            }
            (None, Some(path)) => Box::new(BufReader::new(File::open(path).with_context(failure)?)),
            (None, None) if io::stdin().is_terminal() => {
                let advice = "give a game: MOVES, as in 'connect_four review 4453', or --file PATH";
                return Err(BadArgument(advice.to_owned()).into());
            }
            (None, None) => Box::new(BufReader::new(io::stdin())),
        };
        file::games(source, options, self.each).with_context(failure)
    }
}

/// The memory that the workers' tables share, in mebibytes. None gets more than a solver's usual.
const TOTAL_MIB: usize = 1024;

/// An entry's line in the text, and its JSON or why it has none.
type Reviewed = io::Result<(u64, anyhow::Result<String>)>;

/// Prints a line of JSON for each of `entries`. Any bad line makes the exit code a failure.
fn review_each(
    mut entries: impl Iterator<Item = io::Result<Entry>> + Send,
    numbering: Numbering,
) -> anyhow::Result<ExitCode> {
    let first = Vec::from_iter(entries.by_ref().take(pool::cores().get()));
    let coaches = coaches(first.len())?;
    // The entries that no worker has taken yet, each with its place in the output.
    let entries = Mutex::new(first.into_iter().chain(entries).enumerate());
    let next = || entries.lock().ok()?.next();
    let (done, cancel) = (AtomicUsize::new(0), Cancel::new());
    let json = |coach: &mut Coach, entry: Entry| {
        let Position { game, given, .. } = entry.position?;
        let review = coach.review(Review::new(game, None, given), &cancel, |_| {});
        let review = review.context("the review stopped before its end")?;
        Ok(report::json(&review, numbering)?)
    };
    let work = |mut coach: Coach, reviews: pool::Results<Reviewed>| {
        while let Some((place, entry)) = next() {
            let reviewed = entry.map(|it| (it.line, json(&mut coach, it)));
            done.fetch_add(1, Relaxed);
            if reviews.send((place, reviewed)).is_err() {
                return;
            }
        }
    };
    let worker = |coach| move |reviews| work(coach, reviews);
    let line = |_| format!("reviewed {} games; Ctrl-C quits", done.load(Relaxed));
    thread::scope(|scope| {
        let reviews = pool::in_order(scope, coaches.into_iter().map(worker))?;
        let code = waiting::showing(line, || print(reviews));
        cancel.cancel();
        code
    })
}

/// A coach for each core, or for each of fewer `games`, which then share out the cores.
fn coaches(games: usize) -> anyhow::Result<Vec<Coach>> {
    let workers = NonZeroUsize::new(games).map_or(NonZeroUsize::MIN, |it| it.min(pool::cores()));
    let threads = pool::threads_each(workers);
    let memory = Memory::from_mib((TOTAL_MIB / workers).clamp(1, Memory::DEFAULT.mib()))?;
    let coach = |_| Coach::with_resources(threads, memory);
    Ok((0..workers.get()).map(coach).collect())
}

/// Prints each review, or why there is none.
fn print(reviews: impl Iterator<Item = Reviewed>) -> anyhow::Result<ExitCode> {
    let mut code = ExitCode::SUCCESS;
    for reviewed in reviews {
        match reviewed? {
            (_, Ok(json)) => waiting::paused(|| system::print(&json))?,
            (line, Err(cause)) => code = waiting::paused(|| system::refuse(line, cause)),
        }
    }
    Ok(code)
}
