//! The `model` section: the moves of `perfect` where it has no proof, beside those of a release.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use connect_four::engine::{Cancel, Engine, Level, Opponent};
use connect_four::notation;
use connect_four::rules::{Column, Disc, Game, Shape};

use crate::games::{self, Played, Results};
use crate::{Options, positions, verdict};

/// A set whose lines hold the moves, and then 1, 0 or -1 for the result of each column.
const CHOICES: &str = "8x7-choices";
/// The time for each of its moves, which is too short for a proof.
const CHOICE_TIME: Duration = Duration::from_millis(1);
/// The least share of those moves that should keep the result, in percent.
const LEAST_KEPT: f64 = 97.0;
/// The columns, rows and winning length of each board on which a match is played.
const BOARDS: [(usize, usize, usize); 2] = [(9, 7, 4), (10, 8, 5)];
/// The time for each move of a match.
const MATCH_TIME: Duration = Duration::from_millis(200);
/// The least that this build should score in a match, in percent.
const LEAST_SCORE: f64 = 65.0;
/// Both players' seed.
const SEED: u64 = 1;

/// Prints the results that each build keeps, and then a match on each board.
pub fn run(options: &Options) -> Result<()> {
    match &options.positions {
        Some(folder) => choices(options, folder)?,
        None => println!("{CHOICES} needs --positions"),
    }
    let Some(release) = &options.release else {
        println!("the matches need --release");
        return Ok(());
    };
    Results::print_heads();
    for (columns, rows, connect) in BOARDS {
        let shape = Shape::new(columns, rows, connect)?;
        if options.wants(&match_name(shape)) {
            play_match(release, shape, if options.quick { 4 } else { 30 })?;
        }
    }
    Ok(())
}

/// Prints how many of each build's moves keep the result.
fn choices(options: &Options, folder: &Path) -> Result<()> {
    let (shape, path) = (
        positions::shape_of(CHOICES)?,
        folder.join(format!("{CHOICES}.txt")),
    );
    let text = fs::read_to_string(&path).with_context(|| format!("cannot read {path:?}"))?;
    let lines: Vec<&str> = text
        .lines()
        .filter(|line| !line.trim().is_empty())
        .collect();
    ensure!(!lines.is_empty(), "{path:?} has no position");
    let row = |name: String, mut player: Player| -> Result<Option<f64>> {
        if !options.wants(&name) {
            return Ok(None);
        }
        let mut kept = 0;
        for line in &lines {
            let keeps = keeps(&mut player, shape, line);
            kept += u32::from(keeps.with_context(|| format!("{path:?}: {line:?}"))?);
        }
        let share = f64::from(100 * kept) / lines.len() as f64;
        println!("{name} keeps {kept} of {}, {share:.1}%", lines.len());
        Ok(Some(share))
    };
    if let Some(share) = row(
        format!("{CHOICES}: this build"),
        Player::this_build(CHOICE_TIME),
    )? {
        println!("  target {LEAST_KEPT}%: {}", verdict(share >= LEAST_KEPT));
    }
    if let Some(release) = &options.release {
        row(
            format!("{CHOICES}: the release"),
            Player::release(release, shape, CHOICE_TIME)?,
        )?;
    }
    Ok(())
}

/// Whether the move of `player` has the best of the results on this `line`.
fn keeps(player: &mut Player, shape: Shape, line: &str) -> Result<bool> {
    let mut fields = line.split_whitespace();
    let game = notation::parse(fields.next().unwrap_or_default(), shape)?;
    let results: Vec<Option<i32>> = fields.map(|field| field.parse().ok()).collect();
    let is_given = |column: Column| matches!(results.get(column.index()), Some(Some(_)));
    ensure!(game.open_columns().all(is_given), "a column has no result");
    Ok(results.get(player.choose(&game)?.index()) == results.iter().max())
}

/// The name of the row for the match on `shape`.
fn match_name(shape: Shape) -> String {
    format!("{shape}: perfect v the release")
}

/// Plays each opening twice, with the colours swapped, and prints how this build did.
fn play_match(release: &Path, shape: Shape, openings: usize) -> Result<()> {
    let mut results = Results::default();
    for opening in games::openings(shape, openings) {
        for side in [Disc::Red, Disc::Yellow] {
            let mut game = opening.clone();
            let mut players = [
                Player::release(release, shape, MATCH_TIME)?,
                Player::this_build(MATCH_TIME),
            ];
            while game.outcome().is_none() {
                game.play(players[usize::from(game.turn() == side)].choose(&game)?)?;
            }
            let times = Vec::new();
            results.count(&Played { game, times }, side);
        }
    }
    let met = verdict(results.score() >= LEAST_SCORE);
    results.print(&match_name(shape), met);
    Ok(())
}

/// The `perfect` level of one build. Each keeps its table from move to move.
enum Player {
    ThisBuild(Box<Engine>, Opponent),
    /// A running `connect_four move`, and its answers.
    Release(Child, BufReader<ChildStdout>),
}

impl Player {
    /// This build, with this `time` for a move.
    fn this_build(time: Duration) -> Self {
        Self::ThisBuild(
            Box::default(),
            Opponent::new(Level::Perfect, SEED).with_time(time),
        )
    }

    /// Starts the binary at `path`, with this `time` for a move.
    fn release(path: &Path, shape: Shape, time: Duration) -> Result<Self> {
        let mut child = Command::new(path)
            .args(["move", "--level", "perfect", "--seed", &SEED.to_string()])
            .args(["--time", &time.as_secs_f64().to_string()])
            .args(["--size", &format!("{}x{}", shape.columns(), shape.rows())])
            .args(["--connect", &shape.connect().to_string()])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .with_context(|| format!("cannot start {path:?}"))?;
        let answers = BufReader::new(child.stdout.take().context("it has no output")?);
        Ok(Self::Release(child, answers))
    }

    /// Its move in an unfinished `game`.
    fn choose(&mut self, game: &Game) -> Result<Column> {
        match self {
            Self::ThisBuild(engine, opponent) => {
                let choice = engine.choose(game, *opponent, &Cancel::new());
                Ok(choice.context("the engine found no move")?.column())
            }
            Self::Release(child, answers) => {
                let (input, mut answer) = (child.stdin.as_mut(), String::new());
                writeln!(
                    input.context("it has no input")?,
                    "{}",
                    notation::format(game)
                )?;
                answers.read_line(&mut answer)?;
                let number = answer.trim().parse();
                Ok(Column::new(number.with_context(|| {
                    format!("the release answered {answer:?}")
                })?)?)
            }
        }
    }
}

/// Waiting closes the release's input, which ends it.
impl Drop for Player {
    fn drop(&mut self) {
        if let Self::Release(child, _) = self {
            let _ = child.wait();
        }
    }
}
