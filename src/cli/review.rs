//! The `analyse` and `review` commands, which put a position or a game before the coach.

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use anyhow::Context;
use clap::Args;

use super::exit::BadArgument;
use super::options::{BoardArgs, PositionArgs};
use super::screen::ScreenArgs;
use super::system;
use super::values::by;
use crate::coach::{Coach, Review};
use crate::engine::{Cancel, Memory};
use crate::notation::Numbering;
use crate::notation::reader::file::{self, Games};
use crate::notation::reader::{self, Boards, Entry, Options, Position, ReadError};
use crate::plain::{self, report, waiting};
use crate::rules::Game;
use crate::runtime::warnings::read_and_warn;
use crate::store::disk;
use crate::ui::Start;
use crate::util::pool;

/// The position to start from, and where to show it.
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  connect_four analyse
  connect_four analyse 4453
  connect_four analyse 17171 --json
  connect_four analyse --file game.txt --plain")]
pub struct AnalyseArgs {
    /// The position to start from [default: where you left off]
    #[arg(value_parser = by(str::parse::<String>), allow_negative_numbers = true)]
    position: Option<String>,
    /// Read the position from this file
    #[arg(long, value_name = "PATH", conflicts_with = "position")]
    file: Option<PathBuf>,
    /// Go line by line; automatic in a pipe, or when TERM is dumb
    #[arg(long)]
    plain: bool,
    /// Print the coach's first hint for the position as JSON, and exit
    #[arg(long, conflicts_with = "plain")]
    json: bool,
    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    reading: PositionArgs,
    #[command(flatten)]
    screen: ScreenArgs,
}

impl AnalyseArgs {
    /// Opens the analysis board, on the full screen where there is one.
    pub fn run(self) -> anyhow::Result<()> {
        let given = self.reading.options(self.board);
        let start = self.start(&given)?;
        let named = self.board.shape()?;
        let shape = start.as_ref().map_or(named, |it| it.game.shape());
        if self.json {
            let game = start.map_or(Game::new(shape), |it| it.game);
            let hint = Coach::default().hint(&game, None, &Cancel::new());
            let json = plain::report::hint_json(&game, hint.as_ref(), given.numbering);
            return system::print(json);
        }
        let options = Options {
            numbering: given.numbering,
            labelled: given.labelled,
            started: given.started,
            ..Options::for_paste(shape)
        };
        if system::is_line_mode(self.plain) {
            let tree = read_and_warn(|home, to| disk::read_tree(home, shape, to));
            let openings = read_and_warn(|home, to| disk::openings(home, shape, to));
            plain::converse(|console| {
                plain::analyse(console, tree, start, openings, options, system::seed())
            })
        } else {
            self.screen.open(Start::Analysis(options, start))
        }
    }

    /// The position in the argument or the file, if either is given.
    fn start(&self, options: &Options) -> anyhow::Result<Option<Position>> {
        let position = match (&self.position, &self.file) {
            (Some(text), _) => reader::read(text, options)
                .map_err(|cause| BadArgument::invalid("[POSITION]", text, cause))?,
            (None, Some(path)) => read_file(path, options)
                .with_context(|| format!("cannot analyse '{}'", path.display()))?,
            (None, None) => return Ok(None),
        };
        Ok(Some(position))
    }
}

/// The one position in the file at `path`.
fn read_file(path: &Path, options: &Options) -> anyhow::Result<Position> {
    match file::games(BufReader::new(File::open(path)?), options, false)? {
        Games::One(position) => Ok(position),
        Games::Many(_) => Err(ReadError::Many.into()),
    }
}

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
