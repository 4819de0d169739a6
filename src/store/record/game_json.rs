//! A `GameRecord` as the files spell it, and the checks that it must pass to be read.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::Value;

use super::format::{Record, as_text};
use super::game::{Against, GameId, GameRecord, Series, Stamp, Time};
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
        let (game, against) = (&json["game"], &json["game"]["against"]);
        let kinds = ["computer", "program", "person", "remote"];
        let results = ["red", "yellow", "tie"];
        let role = &against["link"]["role"];
        is_unknown_name(&against["kind"], |kind| kinds.contains(&kind))
            || is_unknown_name(&against["level"], |level| level.parse::<Level>().is_ok())
            || is_unknown_name(&game["rules"], |rules| rules.parse::<Rules>().is_ok())
            || is_unknown_name(role, |_| Role::deserialize(role).is_ok())
            || is_unknown_name(&json["result"], |word| results.contains(&word))
    }
}

/// Whether `json` is a name that `is_known` refuses.
fn is_unknown_name(json: &Value, is_known: impl Fn(&str) -> bool) -> bool {
    matches!(json, Value::String(name) if !name.is_empty() && !is_known(name))
}

impl Serialize for GameRecord {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let is_save = self.series.is_some();
        let outcome = self.outcome().filter(|_| !is_save);
        let written = Written {
            id: self.stamp.id,
            time: self.stamp.time,
            sequence: self.stamp.sequence,
            piped: is_save.then_some(self.stamp.piped),
            result: outcome.map(|it| it.word().to_owned()),
            game: WrittenGame::of(self),
            series: self.series.clone(),
        };
        written.serialize(to)
    }
}

impl<'de> Deserialize<'de> for GameRecord {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let written = Written::deserialize(from)?;
        written.read().map_err(de::Error::custom)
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
        let stamp = Stamp {
            id: self.id,
            time: self.time,
            sequence: self.sequence,
            piped: self.piped == Some(true),
        };
        let record = self.game.read(stamp, self.series)?;
        let gives = |result| record.outcome().map(Outcome::word) == Some(result);
        let is_consistent = record.series.is_some() || self.result.as_deref().is_some_and(gives);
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
#[derive(Serialize, Deserialize)]
#[serde(transparent)]
struct Colour(#[serde(with = "ColourName")] Disc);

/// The names of the two colours.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Disc", rename_all = "lowercase")]
enum ColourName {
    Red,
    Yellow,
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
            seat: Colour(record.seat),
            moves: notation::format(&record.game),
            given: record.given,
            resigned: record.resigned.map(Colour),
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
        let adapts = self.against.player().level() == Some(Level::Adaptive);
        let agrees = adapts == self.strength.is_some();
        anyhow::ensure!(agrees, "adaptive, and only adaptive, has a strength");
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
            seat: self.seat.0,
            resigned: self.resigned.map(|colour| colour.0),
            assisted: self.assisted,
            clocks,
        })
    }
}
