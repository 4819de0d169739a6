//! The `match` and `rate` commands, and the file that `match --out` writes, with a game on each line.

use std::fs::File;
use std::io::{self, Read, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, mpsc};
use std::thread;
use std::time::Duration;

use anyhow::Context;
use clap::Args;

use super::exit::BadArgument;
use super::options::BoardArgs;
use super::screen::{self, ScreenArgs};
use super::system;
use super::values::{self, by};
use crate::engine::Cancel;
use crate::notation::reader;
use crate::plain::waiting;
use crate::referee::{Contestant, Match, MatchGame, Standings, report, run};
use crate::session::{Program, Results};
use crate::ui::Start;
use crate::util::{pool, signals};

/// The most games of one match.
const MAX_GAMES: u32 = 10_000_000;
/// The most games that are played at once.
const MAX_JOBS: usize = 256;

/// Two players, and the form of the result.
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  connect_four match hard medium --games 40
  connect_four match adaptive:12 medium --watch
  connect_four match 'cmd:python3 bot.py' easy --out games.txt
  connect_four match kaggle:submission.py medium --json")]
pub struct MatchArgs {
    /// A level, adaptive:N, cmd:COMMAND or kaggle:FILE.py. The results are for this player
    #[arg(value_name = "PLAYER", value_parser = by(str::parse::<Contestant>))]
    first: Contestant,
    /// The other player
    #[arg(value_name = "PLAYER", value_parser = by(str::parse::<Contestant>))]
    second: Contestant,
    /// How many games to play; each opening is played twice, with the colours swapped
    #[arg(long, value_name = "N", default_value_t = 20)]
    #[arg(value_parser = by(games), allow_negative_numbers = true)]
    games: u32,
    #[command(flatten)]
    shared: SharedArgs,
    /// Write the games to this file, for 'review --file'
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Show the games on the full screen, one at a time
    #[arg(long, conflicts_with = "json")]
    watch: bool,
    #[command(flatten)]
    screen: ScreenArgs,
}

/// The player to rate.
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  connect_four rate 'cmd:python3 bot.py'
  connect_four rate kaggle:submission.py --games 200")]
pub struct RateArgs {
    /// A level, adaptive:N, cmd:COMMAND or kaggle:FILE.py
    #[arg(value_parser = by(str::parse::<Contestant>))]
    player: Contestant,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 100)]
    #[arg(value_parser = by(games), allow_negative_numbers = true)]
    games: u32,
    #[command(flatten)]
    shared: SharedArgs,
}

/// The options that both commands take.
#[derive(Clone, Copy, Debug, Args)]
struct SharedArgs {
    /// Decides the openings and our own levels' moves, so that a match can be repeated
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = by(|text| values::whole(text, 0..=u64::MAX)))]
    seed: Option<u64>,
    /// Start each pair of games from a drawn opening, or every game from the empty board [default: drawn, or none with a Kaggle agent]
    #[arg(long, value_name = "KIND", value_parser = values::either([("drawn", true), ("none", false)]))]
    openings: Option<bool>,
    /// How long a program may take for a move before it forfeits the game [default: 5, or Kaggle's limits for its agents]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true, value_parser = by(values::seconds))]
    move_time: Option<Duration>,
    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = by(|text| values::whole(text, 1..=MAX_JOBS)))]
    jobs: Option<usize>,
    /// Print one JSON object in place of the report
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    board: BoardArgs,
}

impl MatchArgs {
    /// Plays the match, and prints its result.
    pub fn run(self) -> anyhow::Result<()> {
        let shared = self.shared;
        let mut settings = shared.settings(self.first, Some(self.second), self.games)?;
        if self.watch && !system::has_full_screen() {
            anyhow::bail!("--watch needs a terminal; without it the match prints its result");
        }
        let out = self.out.map(|path| GamesFile::new(path, &settings));
        let (mut out, cancel) = (out.transpose()?, cancel_on_signal()?);
        let write = |played: &MatchGame| out.as_mut().map_or(Ok(()), |it| it.write(played));
        let ended = match self.watch {
            true => {
                settings.jobs = NonZeroUsize::MIN;
                watch(&settings, &cancel, write, self.screen)?
            }
            false => play(&settings, &cancel, write),
        };
        shared.print(&settings, ended)
    }
}

impl RateArgs {
    /// Plays the steps of `adaptive`, and prints where the player stands.
    pub fn run(self) -> anyhow::Result<()> {
        let settings = self.shared.settings(self.player, None, self.games)?;
        let ended = play(&settings, &cancel_on_signal()?, |_| Ok(()));
        if ended.0.has_only_crashed() {
            print_forfeits(&settings, &ended.0);
            let player = settings.first;
            anyhow::bail!("{player} cannot be rated: it ended in every game before its first move");
        }
        self.shared.print(&settings, ended)
    }
}

/// The standings of a match, and why it was ended, if that was a failure.
type Ended = (Standings, anyhow::Result<()>);

impl SharedArgs {
    /// The match that the options describe, provided that its programs can play on its board.
    fn settings(
        self,
        first: Contestant,
        second: Option<Contestant>,
        games: u32,
    ) -> anyhow::Result<Match> {
        let jobs = self.jobs.and_then(NonZeroUsize::new);
        let mut settings = Match {
            first,
            second,
            shape: self.board.shape()?,
            games,
            has_openings: true,
            // A short one is easier to type again.
            seed: self.seed.unwrap_or_else(|| system::seed() % 1_000_000),
            move_time: self.move_time,
            jobs: jobs.unwrap_or_else(pool::cores),
        };
        for program in settings.programs() {
            let refusal = |cause| BadArgument::invalid("<PLAYER>", &program.to_string(), cause);
            program.check(settings.shape).map_err(refusal)?;
        }
        // On Kaggle every game starts from the empty board, and agents rely on that.
        let has_agent = settings.programs().any(Program::is_kaggle);
        settings.has_openings = self.openings.unwrap_or(!has_agent);
        Ok(settings)
    }

    /// Prints the results, unless the match failed before it had any.
    fn print(self, settings: &Match, (standings, ended): Ended) -> anyhow::Result<()> {
        match self.json {
            _ if ended.is_err() && standings.results.games() == 0 => {}
            true => {
                print_forfeits(settings, &standings);
                system::print(report::json(settings, &standings))?;
            }
            false => system::print(report::text(settings, &standings))?,
        }
        ended
    }
}

/// Prints each kept forfeit on stderr. If that is closed, it must not cost the result.
fn print_forfeits(settings: &Match, standings: &Standings) {
    for line in report::forfeits(settings, standings) {
        let _ = writeln!(io::stderr(), "{line}");
    }
}

/// Plays the match with a line of progress, and gives `write` each game.
fn play(
    settings: &Match,
    cancel: &Cancel,
    mut write: impl FnMut(&MatchGame) -> anyhow::Result<()>,
) -> Ended {
    let results = Mutex::new(Results::default());
    let line = |_| {
        let so_far = results.lock().map(|it| *it).unwrap_or_default();
        let (done, all) = (so_far.games(), settings.games);
        format!("{done} of {all} games: {so_far}; Ctrl-C ends it")
    };
    let on_game = |played: &MatchGame, standings: &Standings| {
        let _ = results.lock().map(|mut it| *it = standings.results);
        write(played)
    };
    waiting::showing(line, || run::play(settings, cancel, None, on_game))
}

/// Plays the match as fast as the full screen takes its positions, until that is closed.
fn watch(
    settings: &Match,
    cancel: &Cancel,
    mut write: impl FnMut(&MatchGame) -> anyhow::Result<()> + Send,
    screen: ScreenArgs,
) -> anyhow::Result<Ended> {
    let (sender, positions) = mpsc::sync_channel(0);
    let referee = move || {
        let show = |played: &MatchGame| {
            if sender.send(played.clone()).is_err() {
                cancel.cancel();
            }
        };
        run::play(settings, cancel, Some(&show), |played, _| write(played))
    };
    thread::scope(|scope| {
        let referee = thread::Builder::new().spawn_scoped(scope, referee)?;
        let launch = screen::remembered(Start::Watch(Box::new(settings.clone())));
        let shown = screen.run(launch, Some(positions));
        cancel.cancel();
        let joined = referee.join().ok();
        let ended = joined.context("the match stopped after an internal error")?;
        shown.map(|()| ended)
    })
}

/// A flag that a signal to end raises, so that the programs are stopped and the results printed.
fn cancel_on_signal() -> io::Result<Cancel> {
    let cancel = Cancel::new();
    for signal in signals::terminating() {
        signal_hook::flag::register(signal, cancel.flag())?;
    }
    Ok(cancel)
}

/// Reads a number of games.
fn games(text: &str) -> Result<u32, String> {
    values::whole(text, 1..=MAX_GAMES)
}

/// What the second line of the file of `--out` starts with.
const PLAYERS: &str = "# Players: ";

/// The file of `--out`. It is emptied only once there is a game for it.
struct GamesFile {
    path: PathBuf,
    file: File,
    /// The comments that are yet to be written at its top.
    heading: Option<String>,
}

impl GamesFile {
    /// Opens the file now, so that a bad path is known before any game is played.
    fn new(path: PathBuf, settings: &Match) -> anyhow::Result<Self> {
        let opened = File::options().append(true).create(true).open(&path);
        let file = opened.with_context(|| cannot_write(&path))?;
        let is_free = is_free(&path, &file).with_context(|| cannot_write(&path))?;
        let refusal = "it holds something other than the games of a match, which would be lost";
        anyhow::ensure!(is_free, "{}: {refusal}", cannot_write(&path));
        let names = Vec::from_iter(settings.named().map(ToString::to_string)).join(" and ");
        let players = format!("{PLAYERS}{names}, with seed {}", settings.seed);
        let heading = Some(format!("{}\n{players}\n", reader::header(settings.shape)));
        Ok(Self {
            path,
            file,
            heading,
        })
    }

    /// Adds a game.
    fn write(&mut self, played: &MatchGame) -> anyhow::Result<()> {
        let written = self.write_line(&report::game_line(played));
        written.with_context(|| cannot_write(&self.path))
    }

    /// Writes `line`. Before the first, it empties the file and writes the heading.
    fn write_line(&mut self, line: &str) -> io::Result<()> {
        if let Some(heading) = self.heading.take() {
            if self.file.metadata()?.is_file() {
                self.file = File::create(&self.path)?;
            }
            self.file.write_all(heading.as_bytes())?;
        }
        self.file.write_all(format!("{line}\n").as_bytes())
    }
}

/// Whether `file`, at `path`, may be replaced: it is empty or no ordinary file, or starts as a match's does.
fn is_free(path: &Path, file: &File) -> io::Result<bool> {
    let mut start = Vec::new();
    if file.metadata()?.is_file() {
        File::open(path)?.take(4096).read_to_end(&mut start)?;
    }
    let text = String::from_utf8_lossy(&start);
    let is_ours = matches!(Vec::from_iter(text.lines())[..], [board, players, ..]
        if board.trim_start_matches("# ").starts_with(|c: char| c.is_ascii_digit())
            && players.starts_with(PLAYERS) && players.contains(", with seed "));
    Ok(start.is_empty() || is_ours)
}

/// How a message about the file at `path` starts.
fn cannot_write(path: &Path) -> String {
    format!("cannot write '{}'", path.display())
}
