//! What a saved game and a line of the history share: the board, the players and the moves.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::format::{as_text, is_unknown_name};
use crate::engine::{Level, Strength};
use crate::net::protocol::Role;
use crate::notation::{self, reader::Export};
use crate::rules::{Disc, Ending, Game, Outcome, Rules, Shape};
use crate::session::json::{self, JsonClocks};
use crate::session::{ClockReading, Name, Names, Program, Terms, ending, with_step};

/// The opponent of the first player.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Against {
    Computer {
        #[serde(with = "as_text")]
        level: Level,
    },
    /// An outside program.
    Program {
        #[serde(with = "as_text")]
        program: Program,
    },
    /// A second person at the same keyboard.
    Person,
    /// A person at another terminal.
    Remote {
        /// How to reconnect. The history leaves it out.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        link: Option<Link>,
    },
}

impl Against {
    /// The same opponent, without what only an unfinished game needs.
    pub(super) fn without_link(self) -> Self {
        match self {
            Self::Remote { .. } => Self::Remote { link: None },
            other => other,
        }
    }
}

/// Writes a level's or a program's name, `two players` or `network`.
impl fmt::Display for Against {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Computer { level } => level.name(),
            Self::Program { program } => program.short_name(),
            Self::Person => "two players",
            Self::Remote { .. } => "network",
        })
    }
}

/// What is needed to resume a network game. Its text comes from a file, and is unchecked.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Link {
    pub role: Role,
    pub code: String,
    /// Where the host listens, as `HOST:PORT`.
    pub address: String,
    /// How many take-backs the game has had, which both ends must agree on.
    #[serde(default)]
    pub takebacks: u32,
}

/// One game, finished or not. Reading one plays its moves through the rules.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Written", into = "Written")]
pub struct Played {
    pub game: Game,
    /// How many of the moves were the starting position.
    pub given: usize,
    pub against: Against,
    /// The step at which `adaptive` played. No other opponent has one.
    pub strength: Option<Strength>,
    pub names: Names,
    /// The colour of the person at this keyboard; Red where there are two.
    pub seat: Disc,
    pub resigned: Option<Disc>,
    /// Whether the coach or an undo was used.
    pub assisted: bool,
    pub clocks: Option<ClockReading>,
}

impl Played {
    /// Why the game is over, if it is.
    pub fn ending(&self) -> Option<Ending> {
        ending(&self.game, self.resigned, self.clocks)
    }

    /// Its result, on the board or off it.
    pub fn outcome(&self) -> Option<Outcome> {
        self.ending().map(Ending::outcome)
    }

    /// The game with its starting position, to be written to a file.
    pub fn export(&self) -> Export {
        Export {
            game: self.game.clone(),
            given: self.given,
        }
    }

    /// The board and the clock.
    pub fn terms(&self) -> Terms {
        Terms::of(&self.game, self.clocks)
    }

    /// The side of the person at this keyboard, unless both sides were played here.
    pub fn side(&self) -> Option<Disc> {
        (self.against != Against::Person).then_some(self.seat)
    }

    /// The opponent in a word or two, such as `easy` or `adaptive 12`.
    pub fn opponent(&self) -> String {
        with_step(&self.against, self.strength)
    }

    /// The lowest format whose readers know its opponent, its rules and its clocks.
    pub(super) const fn format(&self) -> u64 {
        match self.against {
            _ if self.clocks.is_some() || self.game.shape().has_pops() => 2,
            Against::Computer {
                level: Level::Beginner | Level::Adaptive,
            }
            | Against::Program { .. } => 2,
            _ => 1,
        }
    }

    /// How to reconnect, if this is a network game.
    pub const fn link(&self) -> Option<&Link> {
        match &self.against {
            Against::Remote { link } => link.as_ref(),
            _ => None,
        }
    }

    /// Whether the JSON of a game names a kind of opponent, a level, a role or rules that this release lacks.
    pub(super) fn has_unknown_name(game: &serde_json::Value) -> bool {
        let (against, kinds) = (
            &game["against"],
            ["computer", "program", "person", "remote"],
        );
        let role = &against["link"]["role"];
        is_unknown_name(&against["kind"], |kind| kinds.contains(&kind))
            || is_unknown_name(&against["level"], |level| level.parse::<Level>().is_ok())
            || is_unknown_name(&game["rules"], |rules| rules.parse::<Rules>().is_ok())
            || is_unknown_name(role, |_| Role::deserialize(role).is_ok())
    }
}

/// A [`Played`] as the files spell it.
#[derive(Serialize, Deserialize)]
struct Written {
    columns: usize,
    rows: usize,
    connect: usize,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rules: Option<String>,
    against: Against,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    strength: Option<u8>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    names: Option<[Option<String>; 2]>,
    seat: Colour,
    moves: String,
    given: usize,
    resigned: Option<Colour>,
    assisted: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    clock: Option<JsonClocks>,
}

/// A [`Disc`] as the files spell it.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Colour {
    Red,
    Yellow,
}

impl Colour {
    /// The name of `disc`.
    const fn of(disc: Disc) -> Self {
        match disc {
            Disc::Red => Self::Red,
            Disc::Yellow => Self::Yellow,
        }
    }

    /// The disc that this names.
    const fn disc(self) -> Disc {
        match self {
            Self::Red => Disc::Red,
            Self::Yellow => Disc::Yellow,
        }
    }
}

impl From<Played> for Written {
    /// Spells the game out as its board and its move string.
    fn from(played: Played) -> Self {
        let shape = played.game.shape();
        let names = played.names.map(|name| Some(name?.to_string()));
        Self {
            columns: shape.columns(),
            rows: shape.rows(),
            connect: shape.connect(),
            rules: json::rules_field(shape),
            against: played.against,
            strength: played.strength.map(Strength::step),
            names: names.iter().any(Option::is_some).then_some(names),
            seat: Colour::of(played.seat),
            moves: notation::format(&played.game),
            given: played.given,
            resigned: played.resigned.map(Colour::of),
            assisted: played.assisted,
            clock: played.clocks.map(Into::into),
        }
    }
}

impl TryFrom<Written> for Played {
    type Error = anyhow::Error;

    /// Refuses whatever play could not have led to.
    fn try_from(written: Written) -> anyhow::Result<Self> {
        let shape = Shape::new(written.columns, written.rows, written.connect)?;
        let game = notation::parse(
            &written.moves,
            json::with_rules_field(shape, written.rules)?,
        )?;
        let clocks = written.clock.map(JsonClocks::read).transpose()?;
        let over = game.outcome().is_some();
        let fits = written.given <= game.ply() - usize::from(over);
        anyhow::ensure!(fits, "more moves are given than were played");
        let late = over && written.resigned.is_some();
        anyhow::ensure!(!late, "a resignation follows the end");
        let adapts = written.against
            == Against::Computer {
                level: Level::Adaptive,
            };
        let has_step = written.strength.is_some();
        anyhow::ensure!(
            adapts == has_step,
            "adaptive, and only adaptive, has a strength"
        );
        // A name that cannot be shown is not worth the loss of its game.
        let name = |text: Option<String>| Name::optional(&text?).ok()?;
        Ok(Self {
            game,
            given: written.given,
            against: written.against,
            strength: written.strength.map(Strength::new).transpose()?,
            names: written.names.unwrap_or_default().map(name),
            seat: written.seat.disc(),
            resigned: written.resigned.map(Colour::disc),
            assisted: written.assisted,
            clocks,
        })
    }
}
