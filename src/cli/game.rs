//! The ordinary game: the menu, or `PLAYERS COLUMNS ROWS`.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::time::Duration;

use clap::{Args, Subcommand};

use super::command::Command;
use super::exit::BadArgument;
use super::options::{self, BoardArgs, ClockArgs, OpponentArgs, PositionArgs};
use super::screen::ScreenArgs;
use super::values::by;
use super::{screen, system, values};
use crate::plain;
use crate::referee::Contestant;
use crate::referee::run::ProgramRunner;
use crate::rules::{Game, Shape};
use crate::runtime::warnings;
use crate::session::{Adaptation, First, Name, Names, Player, Program, Setup};
use crate::store::{Settings, disk};
use crate::ui::Start;
use crate::util::text::excerpt;

/// What a game's arguments look like, for the errors about their number.
const THREE_NUMBERS: &str = "a game takes PLAYERS COLUMNS ROWS, as in 'connect_four 2 7 6'";

/// The three numbers, and the game options.
#[derive(Debug, Args)]
pub struct GameArgs {
    /// 1 to play the computer, or 2 for two people
    #[arg(value_parser = by(players), allow_negative_numbers = true)]
    players: Option<u8>,
    /// The board's width, 1 to 99
    #[arg(value_parser = by(options::side), allow_negative_numbers = true, conflicts_with = "size")]
    columns: Option<usize>,
    /// The board's height, 1 to 99
    #[arg(value_parser = by(options::side), allow_negative_numbers = true)]
    rows: Option<usize>,
    /// Taken only to be refused in better words than clap's.
    #[arg(hide = true, allow_negative_numbers = true)]
    surplus: Vec<OsString>,
    #[command(flatten)]
    opponent: OpponentArgs,
    /// Play against an outside program, cmd:COMMAND or kaggle:FILE.py, or a level
    #[arg(long = "opponent", value_name = "PLAYER", value_parser = by(str::parse::<Contestant>))]
    #[arg(conflicts_with_all = ["level", "strength"])]
    contestant: Option<Contestant>,
    /// How long that program may take for a move before it forfeits the game [default: 5, or Kaggle's limits for its agents]
    #[arg(long, value_name = "SECONDS", requires = "contestant")]
    #[arg(allow_negative_numbers = true, value_parser = by(values::seconds))]
    move_time: Option<Duration>,
    /// Who moves first against the computer, in every game
    #[arg(long, value_name = "WHO", value_parser = values::either([("human", First::You), ("computer", First::Opponent)]))]
    first: Option<First>,
    /// What the players are called on the screen, such as Ann,Bo
    #[arg(long, value_name = "A,B", value_parser = by(names))]
    names: Option<Names>,
    /// Start each game from this position, such as 4453
    #[arg(long, value_parser = by(str::parse::<String>), allow_hyphen_values = true)]
    moves: Option<String>,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    clock: ClockArgs,
    /// Play line by line; automatic in a pipe, or when TERM is dumb
    #[arg(long)]
    plain: bool,
    /// On the full screen, make a typed column wait for Enter
    #[arg(long)]
    confirm: bool,
    #[command(flatten)]
    screen: ScreenArgs,
}

impl GameArgs {
    /// Plays a series of games, on the full screen where there is one.
    pub fn run(mut self) -> anyhow::Result<()> {
        if let Some(Contestant::Computer(level, step)) = self.contestant {
            self.opponent.set_level(level, step);
        }
        let mut setup = self.setup(&Settings::default())?;
        if let Some(program) = setup.opponent().program() {
            ProgramRunner::check(program, setup.start.shape())?;
        }
        if system::is_line_mode(self.plain) {
            if setup.strength().is_some() {
                setup.adaptation = self.opponent.adaptation(line_mode_adaptation);
            }
            return plain::converse(|console| plain::new_series(console, setup));
        }
        let mut launch = screen::remembered(self.players.map_or(Start::Menu, |_| Start::Game));
        launch.setup = match launch.start {
            Start::Menu => self.setup(&launch.settings)?,
            _ => setup,
        };
        launch.setup.adaptation = self.opponent.adaptation(|| launch.settings.adaptation);
        launch.confirm = self.confirm;
        self.screen.run(launch, None)
    }

    /// The series that the arguments describe, with `usual` values where they are silent.
    fn setup(&self, usual: &Settings) -> anyhow::Result<Setup> {
        let board = self.board()?;
        let (start, found) = match &self.moves {
            // Moves mean the same whatever board was last played on.
            Some(moves) => {
                let position = self.position.unfinished(board, "--moves <MOVES>", moves)?;
                (position.game, position.given)
            }
            None => (Game::new(board.shape_or(usual.shape)?), 0),
        };
        let level = self.opponent.level()?;
        let names_computer = level.is_some() || self.first.is_some();
        let opponent = match (self.players, self.program(start.shape())?) {
            (Some(2), _) => Player::Person,
            (_, Some(program)) => Player::Program(program),
            (None, _) if usual.two_players && !names_computer => Player::Person,
            _ => Player::Computer(level.unwrap_or(usual.level)),
        };
        Ok(Setup {
            names: (self.names.clone()).unwrap_or_else(|| usual.names_against(&opponent)),
            start,
            found,
            clock: self.clock.clock.or(usual.clock),
            first: self.first,
            seed: self.opponent.seed(),
            time: match opponent {
                Player::Program(_) => self.move_time,
                _ => Some(self.opponent.time()),
            },
            assisted: false,
            players: [Player::Person, opponent],
            adaptation: Adaptation::default(),
        })
    }

    /// The outside program that was named, provided that it has a side to play on this board.
    fn program(&self, shape: Shape) -> Result<Option<Program>, BadArgument> {
        let Some(Contestant::Program(program)) = &self.contestant else {
            return Ok(None);
        };
        let cause = match (self.players, program.check(shape)) {
            (Some(2), _) => "a game against a program has 1 player".to_owned(),
            (_, Err(cause)) => cause.to_string(),
            _ => return Ok(Some(program.clone())),
        };
        let refusal = BadArgument::invalid("--opponent <PLAYER>", &program.to_string(), cause);
        Err(refusal)
    }

    /// The board, provided that there are all three numbers or none.
    fn board(&self) -> Result<BoardArgs, BadArgument> {
        let missing = |name| format!("{name} is missing (1 to {})", Shape::MAX_SIDE);
        let fault = match (self.players, self.columns, self.rows, self.surplus.first()) {
            (None, ..) => return Ok(self.board),
            (_, Some(columns), Some(rows), None) => return Ok(self.board.resized((columns, rows))),
            (_, None, ..) => missing("COLUMNS"),
            (.., None) => missing("ROWS"),
            (.., Some(extra)) => {
                let extra = excerpt(&extra.to_string_lossy());
                format!("unexpected fourth argument '{extra}'")
            }
        };
        Err(BadArgument(format!("{fault}: {THREE_NUMBERS}")))
    }
}

/// The stored step for a person at a terminal. A pipe starts at the default, and stores nothing.
fn line_mode_adaptation() -> Adaptation {
    match io::stdin().is_terminal() {
        true => warnings::read_and_warn(disk::read_settings).adaptation,
        false => Adaptation::default(),
    }
}

/// Reads one name, or two with a comma between them. A blank one leaves that player unnamed.
fn names(text: &str) -> Result<Names, String> {
    let (first, second) = text.split_once(',').unwrap_or((text, ""));
    if second.contains(',') {
        return Err("give two names with one comma between them".to_owned());
    }
    let name = |typed| Name::optional(typed).map_err(|cause| cause.to_string());
    Ok([name(first)?, name(second)?])
}

/// The most letters that may be wrong in a word that is taken for a command.
const MAX_TYPOS: usize = 2;

/// Reads how many people play, and for a word, suggests the command that it resembles.
fn players(text: &str) -> Result<u8, String> {
    values::checked(text, &(1..=2)).map_err(|fault| match command_tip(text) {
        Some(tip) => format!("{fault}; use 1 or 2\n\n  tip: {tip}"),
        None => format!("{fault}; use 1 or 2"),
    })
}

/// Advice for a word that is a command, or nearly one.
fn command_tip(word: &str) -> Option<String> {
    let mut cli = Command::augment_subcommands(clap::Command::new("connect_four"));
    cli.build();
    let lower = word.to_lowercase();
    let names = cli.get_subcommands().map(clap::Command::get_name);
    let distances = names.map(|name| (strsim::osa_distance(&lower, name), name));
    let (typos, name) = distances.min()?;
    (typos <= MAX_TYPOS).then(|| match name == word {
        true => format!("'{name}' is a command, so it goes before any option"),
        false => format!("did you mean the command '{name}'?"),
    })
}
