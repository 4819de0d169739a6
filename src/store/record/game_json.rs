//! A `GameRecord` as the files spell it, and the checks that it must pass to be read.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::Value;

use super::format::{Record, as_text, is_unknown_name};
use super::game::Series;
use super::game::{Against, GameId, GameRecord, Stamp, Time};
use crate::engine::{Level, Strength};
use crate::net::protocol::Role;
use crate::notation;
use crate::rules::{Disc, Outcome, Rules, Shape};
use crate::session::Name;
use crate::session::json::{self, JsonClocks};

impl Record for GameRecord {
    const FORMAT: u64 = 3;

    /// Looks at the kind of opponent, the level, the role, the rules and the result.
    fn has_unknown_name(json: &Value) -> bool {
        let against = &json["game"]["against"];
        let kinds = ["computer", "program", "person", "remote"];
        let role = &against["link"]["role"];
        is_unknown_name(&against["kind"], |kind| kinds.contains(&kind))
            || is_unknown_name(&against["level"], |level| level.parse::<Level>().is_ok())
            || is_unknown_name(&json["game"]["rules"], |rules| {
                rules.parse::<Rules>().is_ok()
            })
            || is_unknown_name(role, |_| Role::deserialize(role).is_ok())
            || is_unknown_name(&json["result"], |word| {
                ["red", "yellow", "tie"].contains(&word)
            })
    }
}

impl Serialize for GameRecord {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let Stamp {
            id,
            time,
            sequence,
            piped,
        } = self.stamp;
        let is_save = self.series.is_some();
        let outcome = self.outcome().filter(|_| !is_save);
        let result = outcome.map(|it| it.word().to_owned());
        let (game, series) = (WrittenGame::of(self), self.series.clone());
        Written {
            id,
            time,
            sequence,
            piped: is_save.then_some(piped),
            result,
            game,
            series,
        }
        .serialize(to)
    }
}

impl<'de> Deserialize<'de> for GameRecord {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Written::deserialize(from)?
            .read()
            .map_err(de::Error::custom)
    }
}

/// A saved game, which has a `series`, or a line of the history, which has a `result`.
#[derive(Serialize, Deserialize)]
struct Written {
    #[serde(with = "as_text")]
    id: GameId,
    time: Time,
    #[serde(skip_serializing_if = "Option::is_none")]
    sequence: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    piped: Option<bool>,
    /// Follows from the game; it is there for readers that do not know the rules.
    #[serde(skip_serializing_if = "Option::is_none")]
    result: Option<String>,
    game: WrittenGame,
    #[serde(skip_serializing_if = "Option::is_none")]
    series: Option<Series>,
}

impl Written {
    /// The record, unless the moves do not lead to the stated result.
    fn read(self) -> anyhow::Result<GameRecord> {
        let Self {
            id,
            time,
            sequence,
            piped,
            result,
            game,
            series,
        } = self;
        let stamp = Stamp {
            id,
            time,
            sequence,
            piped: piped == Some(true),
        };
        let record = game.read(stamp, series)?;
        let has_result =
            result.is_some() && record.outcome().map(Outcome::word) == result.as_deref();
        let is_consistent = record.series.is_some() || has_result;
        anyhow::ensure!(is_consistent, "the moves do not give the result");
        Ok(record)
    }
}

/// The board, the players and the moves.
#[derive(Serialize, Deserialize)]
struct WrittenGame {
    columns: usize,
    rows: usize,
    connect: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    rules: Option<String>,
    against: Against,
    #[serde(skip_serializing_if = "Option::is_none")]
    strength: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    names: Option<[Option<String>; 2]>,
    seat: Colour,
    moves: String,
    given: usize,
    resigned: Option<Colour>,
    assisted: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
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

impl WrittenGame {
    /// Spells the game out as its board and its move string.
    fn of(record: &GameRecord) -> Self {
        let shape = record.game.shape();
        let names = record.names.clone().map(|name| Some(name?.to_string()));
        Self {
            columns: shape.columns(),
            rows: shape.rows(),
            connect: shape.connect(),
            rules: json::rules_field(shape),
            against: record.against.clone(),
            strength: record.strength.map(Strength::step),
            names: names.iter().any(Option::is_some).then_some(names),
            seat: Colour::of(record.seat),
            moves: notation::format(&record.game),
            given: record.given,
            resigned: record.resigned.map(Colour::of),
            assisted: record.assisted,
            clock: record.clocks.map(Into::into),
        }
    }

    /// Refuses whatever play could not have led to.
    fn read(self, stamp: Stamp, series: Option<Series>) -> anyhow::Result<GameRecord> {
        let shape = Shape::new(self.columns, self.rows, self.connect)?;
        let game = notation::parse(&self.moves, json::with_rules_field(shape, self.rules)?)?;
        let clocks = self.clock.map(JsonClocks::read).transpose()?;
        let over = game.outcome().is_some();
        let fits = self.given <= game.ply() - usize::from(over);
        anyhow::ensure!(fits, "more moves are given than were played");
        let late = over && self.resigned.is_some();
        anyhow::ensure!(!late, "a resignation follows the end");
        let adapts = self.against
            == Against::Computer {
                level: Level::Adaptive,
            };
        let has_step = self.strength.is_some();
        anyhow::ensure!(
            adapts == has_step,
            "adaptive, and only adaptive, has a strength"
        );
        // A name that cannot be shown is not worth the loss of its game.
        let name = |text: Option<String>| Name::optional(&text?).ok()?;
        Ok(GameRecord {
            stamp,
            series,
            game,
            given: self.given,
            against: self.against,
            strength: self.strength.map(Strength::new).transpose()?,
            names: self.names.unwrap_or_default().map(name),
            seat: self.seat.disc(),
            resigned: self.resigned.map(Colour::disc),
            assisted: self.assisted,
            clocks,
        })
    }
}
