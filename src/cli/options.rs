//! The options that several commands share: the board, the clock, how a position is read, and how the computer plays.

use std::io;
use std::process::ExitCode;
use std::time::Duration;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::exit::BadArgument;
use super::system;
use super::values::{self, by};
use crate::engine::{Level, Opponent, Strength};
use crate::notation::Numbering;
use crate::notation::reader::{self, Options, Order, Position, ReadError, Started};
use crate::rules::{Disc, Game, MoveError, Outcome, Rules, Shape, ShapeError};
use crate::session::{Adaptation, TimeControl};
use crate::util::input;

/// Columns and rows.
type Size = (usize, usize);

/// The board's size, winning length and rules.
#[derive(Clone, Copy, Debug, Default, Args)]
pub struct BoardArgs {
    /// The board's size, each side 1 to 99 [default: 7x6]
    #[arg(long, value_name = "COLUMNSxROWS")]
    #[arg(value_parser = by(size), allow_hyphen_values = true)]
    size: Option<Size>,
    /// How many discs in a row win, 2 or more [default: 4]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = by(connect), allow_negative_numbers = true)]
    connect: Option<usize>,
    /// The rules; in Pop Out a player may also take an own disc from the bottom row [default: standard]
    #[arg(long, value_name = "RULES", value_parser = values::listed(str::parse::<Rules>, Rules::ALL.map(Rules::word).into()))]
    rules: Option<Rules>,
}

impl BoardArgs {
    /// This winning length on a board whose size was given another way.
    pub const fn resized(mut self, size: Size) -> Self {
        self.size = Some(size);
        self
    }

    /// Whether any board option was given.
    pub const fn is_given(self) -> bool {
        self.size.is_some() || self.connect.is_some() || self.rules.is_some()
    }

    /// The board that the options describe.
    pub fn shape(self) -> Result<Shape, ShapeError> {
        self.shape_or(Shape::STANDARD)
    }

    /// The board that the options describe, with what was not given taken from `usual`.
    pub fn shape_or(self, usual: Shape) -> Result<Shape, ShapeError> {
        let (columns, rows) = self.size.unwrap_or((usual.columns(), usual.rows()));
        let shape = Shape::new(columns, rows, self.connect.unwrap_or(usual.connect()))?;
        Ok(shape.with_rules(self.rules.unwrap_or(usual.rules())))
    }

    /// The reader's options for this board. A header in the text fills in what was not given.
    pub fn options(self) -> Options {
        Options {
            size: self.size,
            connect: self.connect,
            rules: self.rules,
            ..Options::default()
        }
    }
}

/// Reads a number of columns or of rows.
pub fn side(text: &str) -> Result<usize, String> {
    values::whole(text, 1..=Shape::MAX_SIDE)
}

/// Reads `COLUMNSxROWS`.
fn size(text: &str) -> Result<Size, String> {
    let sides = text.split_once(['x', 'X', '×']);
    let (columns, rows) = sides.ok_or("write the columns, an x and the rows, as in 7x6")?;
    let named = |name, text| side(text).map_err(|fault| format!("{name}: {fault}"));
    Ok((named("COLUMNS", columns)?, named("ROWS", rows)?))
}

/// Reads a winning length, which may be longer than any line of the board.
fn connect(text: &str) -> Result<usize, String> {
    let least = Shape::MIN_CONNECT;
    let length = values::checked(text, &(least..=usize::MAX));
    length.map_err(|fault| format!("{fault}; use a whole number, {least} or more"))
}

/// Each side's time.
#[derive(Clone, Copy, Debug, Default, Args)]
pub struct ClockArgs {
    /// Each side's time, and what it gains with each move, such as 3+2
    #[arg(long, value_name = "MINUTES+SECONDS", allow_hyphen_values = true)]
    #[arg(value_parser = by(str::parse::<TimeControl>))]
    pub clock: Option<TimeControl>,
}

/// How positions are written.
#[derive(Clone, Copy, Debug, Default, Args)]
pub struct PositionArgs {
    /// Count columns from 0, in positions and in output for programs
    #[arg(long)]
    zero_based: bool,
    /// Who moved first in a grid of X and O
    #[arg(long, value_name = "x|o", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(["x", "o"]).map(started), hide_possible_values = true)]
    started: Option<Started>,
    /// Pass over the score or label that ends each line
    #[arg(long, alias = "labeled")]
    labelled: bool,
}

impl PositionArgs {
    /// How columns are numbered.
    pub const fn numbering(self) -> Numbering {
        match self.zero_based {
            true => Numbering::FromZero,
            false => Numbering::FromOne,
        }
    }

    /// What the reader needs to know of these options and of the `board` options.
    pub fn options(self, board: BoardArgs) -> Options {
        Options {
            numbering: self.numbering(),
            labelled: self.labelled,
            started: self.started,
            ..board.options()
        }
    }

    /// The unfinished game that `text`, the value of the argument `name`, leads to.
    pub fn unfinished(
        self,
        board: BoardArgs,
        name: &str,
        text: &str,
    ) -> Result<Position, BadArgument> {
        let game = unfinished(reader::read(text, &self.options(board)));
        game.map_err(|cause| BadArgument::invalid(name, text, cause))
    }

    /// The unfinished game in the argument `[MOVES]`, if that was given.
    pub fn given(self, board: BoardArgs, moves: Option<&str>) -> Result<Option<Game>, BadArgument> {
        let read = |moves| Ok(self.unfinished(board, "[MOVES]", moves)?.game);
        moves.map(read).transpose()
    }

    /// Prints an answer for the `given` game, or else for each on stdin. Any bad line makes the exit code a failure.
    pub fn answer_each(
        self,
        board: BoardArgs,
        given: Option<Game>,
        mut answer: impl FnMut(&Game) -> anyhow::Result<String>,
    ) -> anyhow::Result<ExitCode> {
        let mut code = ExitCode::SUCCESS;
        if let Some(game) = given {
            return system::print(answer(&game)?).map(|()| code);
        }
        for entry in reader::entries(input::text_lines(io::stdin().lock()), self.options(board)) {
            let entry = entry?;
            match unfinished(entry.position) {
                Ok(position) => system::print(answer(&position.game)?)?,
                Err(cause) => code = system::refuse(entry.line, cause),
            }
        }
        Ok(code)
    }
}

/// Why some text is not a position with a move still to make.
#[derive(Debug, thiserror::Error)]
enum BadPosition {
    #[error(transparent)]
    Unread(#[from] ReadError),
    #[error("{}", MoveError::GameOver)]
    Finished,
    #[error("{over}: {0} has won on this board", over = MoveError::GameOver)]
    WonBoard(Disc),
}

/// The game that was `read`, provided that it is not over yet.
fn unfinished(read: Result<Position, ReadError>) -> Result<Position, BadPosition> {
    let position = read?;
    match (position.game.outcome(), position.order) {
        (None, _) => Ok(position),
        (Some(Outcome::Win(side)), Order::Found) => Err(BadPosition::WonBoard(side)),
        (Some(_), _) => Err(BadPosition::Finished),
    }
}

/// The side that `--started` names, once clap has checked the value.
fn started(value: String) -> Started {
    match value.eq_ignore_ascii_case("x") {
        true => Started::X,
        false => Started::O,
    }
}

/// The computer's level, step, seed and time.
#[derive(Clone, Copy, Debug, Args)]
pub struct OpponentArgs {
    /// The computer's strength [default: medium]
    #[arg(long, value_parser = values::one_of(&Vec::from_iter(Level::named())))]
    level: Option<Level>,
    /// The step, 1 to 20, at which adaptive starts; the stored step is then left alone
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = by(str::parse::<Strength>))]
    strength: Option<Strength>,
    /// Make the computer repeatable: the same seed and moves give the same game
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = by(|text| values::whole(text, 0..=u64::MAX)))]
    seed: Option<u64>,
    /// How long perfect may think where it has no proof [default: 2]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true, value_parser = by(values::seconds))]
    time: Option<Duration>,
}

impl OpponentArgs {
    /// Takes a level and a step that were given another way.
    pub const fn set_level(&mut self, level: Level, strength: Option<Strength>) {
        (self.level, self.strength) = (Some(level), strength);
    }

    /// The level that was given. A step alone means `adaptive`, and no other level takes one.
    pub fn level(self) -> Result<Option<Level>, BadArgument> {
        match (self.level, self.strength) {
            (level, None) => Ok(level),
            (None | Some(Level::Adaptive), Some(_)) => Ok(Some(Level::Adaptive)),
            (Some(level), Some(step)) => Err(BadArgument(format!(
                "'--strength {step}' is a step of adaptive, and the level {level} has no steps"
            ))),
        }
    }

    /// The step that was given, or else the default.
    pub fn strength(self) -> Strength {
        self.strength.unwrap_or_default()
    }

    /// Where `adaptive` starts: at the `stored` step, unless a step or a seed was given.
    pub fn adaptation(self, stored: impl FnOnce() -> Adaptation) -> Adaptation {
        match (self.strength, self.seed) {
            (None, None) => stored(),
            _ => Adaptation::starting_at(self.strength()),
        }
    }

    /// The time that was given, or else the default.
    pub fn time(self) -> Duration {
        self.time.unwrap_or(Opponent::DEFAULT_TIME)
    }

    /// The seed that was given, or else a fresh one at each call.
    pub fn seed(self) -> u64 {
        self.seed.unwrap_or_else(system::seed)
    }
}
