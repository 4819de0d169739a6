//! Results counted by opponent and board, and shown as sentences, a table or JSON; and those after each move of the opening.

use std::collections::{BTreeMap, HashMap};

use serde::Serialize;
use serde_json::{Value, json};

use super::record::{Against, GameRecord};
use crate::coach::OPENING_DISCS;
use crate::engine::Level;
use crate::rules::{Column, Disc, Game, Outcome, Shape};
use crate::session::json::rules_field;
use crate::session::{Name, Results};
use crate::util::text;

/// How many of the latest games at a level count for the advice to move up.
const RECENT: u32 = 7;
/// How many of those must be unassisted wins.
const WINS_TO_MOVE_UP: u32 = 5;

/// Who met on which board. Each pairing has a row of results.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Matchup {
    pub against: Against,
    /// The names of two people at one keyboard, in alphabetical order, where they gave any.
    pub names: Option<[String; 2]>,
    pub shape: Shape,
}

impl Matchup {
    /// The pairing of a finished game, and the side that its first player had.
    fn of(record: &GameRecord) -> (Self, Disc) {
        let has_name = record.names.iter().any(Option::is_some);
        let is_named = has_name && record.against == Against::Person;
        let mut names = [0, 1].map(|player| Name::or_numbered(&record.names, player));
        let mut side = record.seat;
        if is_named && !names.is_sorted() {
            names.reverse();
            side = side.other();
        }
        let matchup = Self {
            against: record.against.clone().without_link(),
            names: is_named.then_some(names),
            shape: record.game.shape(),
        };
        (matchup, side)
    }

    /// The opponent, or both people's names, as in `easy` or `Ann v Bo`.
    pub fn players(&self) -> String {
        let names = self.names.as_ref();
        names.map_or_else(|| self.against.to_string(), |names| names.join(" v "))
    }
}

/// The first player's results against one opponent on one board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Row {
    pub games: u32,
    /// From the empty board, and without the coach's help or an undo.
    pub wins: u32,
    pub assisted_wins: u32,
    pub ties: u32,
    pub losses: u32,
    /// Unassisted wins in a row, up to the latest game.
    pub streak: u32,
    pub best_streak: u32,
    /// The wins in a row that end with the oldest game counted so far.
    #[serde(skip)]
    run: u32,
    #[serde(skip)]
    recent_wins: u32,
}

impl Row {
    /// The heads of the columns that [`Self::figures`] fills.
    pub const HEADS: [&str; 6] = ["Wins", "Assisted", "Ties", "Losses", "Streak", "Best"];

    /// The counts, in the order of a table.
    pub const fn figures(&self) -> [u32; 6] {
        let (wins, assisted) = (self.wins, self.assisted_wins);
        let (now, best) = (self.streak, self.best_streak);
        [wins, assisted, self.ties, self.losses, now, best]
    }

    /// Counts, for `side`, a game that is older than all before it.
    fn count(&mut self, record: &GameRecord, side: Disc) {
        let wins = self.wins;
        match record.outcome() {
            Some(Outcome::Win(disc)) if disc != side => self.losses += 1,
            Some(Outcome::Win(_)) if record.assisted || record.given > 0 => self.assisted_wins += 1,
            Some(Outcome::Win(_)) => self.wins += 1,
            Some(Outcome::Tie) | None => self.ties += 1,
        }
        self.games += 1;
        self.run = if self.wins > wins { self.run + 1 } else { 0 };
        self.best_streak = self.best_streak.max(self.run);
        if self.run == self.games {
            self.streak = self.run;
        }
        if self.games <= RECENT {
            self.recent_wins = self.wins;
        }
    }
}

/// The whole history, in numbers.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Statistics {
    /// The results of each matchup.
    pub rows: BTreeMap<Matchup, Row>,
    /// The level and board of the latest game against the computer.
    latest: Option<(Level, Shape)>,
}

impl Statistics {
    /// Counts a finished game. Games must come newest first.
    pub fn count(&mut self, record: &GameRecord) {
        let (pairing, side) = Matchup::of(record);
        if let Against::Computer { level } = pairing.against {
            self.latest.get_or_insert((level, pairing.shape));
        }
        self.rows.entry(pairing).or_default().count(record, side);
    }

    /// The results against `level` on this board, if there are any.
    pub fn against(&self, level: Level, shape: Shape) -> Option<&Row> {
        self.rows.get(&Matchup {
            against: Against::Computer { level },
            names: None,
            shape,
        })
    }

    /// The level to try next, if the player has outgrown the one last played.
    pub fn next_level(&self) -> Option<Level> {
        let (level, shape) = self.latest?;
        let row = self.against(level, shape)?;
        level.next().filter(|_| row.recent_wins >= WINS_TO_MOVE_UP)
    }

    /// The strongest fixed level that has been beaten without help on the standard board.
    pub fn best_win(&self) -> Option<Level> {
        let wins = |level| self.against(level, Shape::STANDARD).map(|row| row.wins);
        Level::ALL.iter().copied().rfind(|&it| wins(it) > Some(0))
    }

    /// The advice to move up, if it is due.
    pub fn advice(&self) -> Option<String> {
        let (next, (level, _)) = self.next_level().zip(self.latest)?;
        Some(format!("You have outgrown {level}: try {next}."))
    }

    /// The table, and the sentences under it.
    pub fn lines(&self) -> Vec<String> {
        if self.rows.is_empty() {
            return vec!["No finished games yet.".to_owned()];
        }
        let name_room = |it: &Matchup| text::display_width(&it.players()) + 1;
        let names = self.rows.keys().map(name_room);
        let boards = self.rows.iter().map(|row| row.0.shape.to_string().len());
        let (name_width, width) = (names.fold(12, usize::max), boards.fold(14, usize::max));
        let line = |players: &str, board: &str, figures: [String; 6]| {
            let figures = figures.map(|figure| format!("{figure:>9}")).concat();
            let players = text::padded(players, name_width);
            format!("{players}{board:<width$}{figures}")
        };
        let mut lines = vec![line("Opponent", "Board", Row::HEADS.map(str::to_owned))];
        lines.extend(self.rows.iter().map(|(it, row)| {
            let figures = row.figures().map(|it| it.to_string());
            line(&it.players(), &it.shape.to_string(), figures)
        }));
        lines.push("\nAssisted wins had a given start, the coach's help or an undo.".to_owned());
        if self.rows.keys().any(|it| it.against == Against::Person) {
            lines.push("Two players: the results are the first player's.".to_owned());
        }
        lines
    }

    /// The fields that `stats --json` has for them.
    pub fn to_json(&self) -> Value {
        let result = |(matchup, row): (&Matchup, &Row)| {
            let (mut json, shape) = (json!(row), matchup.shape);
            let fields = [
                ("against", json!(matchup.against)),
                ("names", json!(matchup.names)),
                ("rules", json!(rules_field(shape))),
                ("columns", json!(shape.columns())),
                ("rows", json!(shape.rows())),
                ("connect", json!(shape.connect())),
            ];
            for (key, value) in fields.into_iter().filter(|it| !it.1.is_null()) {
                json[key] = value;
            }
            json
        };
        json!({
            "games": self.rows.values().map(|row| row.games).sum::<u32>(),
            "results": Vec::from_iter(self.rows.iter().map(result)),
            "suggested_level": self.next_level().map(Level::name),
        })
    }
}

/// A position, whatever the order of its moves: each disc's column and whether it is Yellow's, from the bottom.
type Discs = Vec<(Column, bool)>;

/// The results on one board, by position and the column that was played there.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct OpeningResults(HashMap<(Discs, Column), Results>);

impl OpeningResults {
    /// Counts a finished game. The moves of a given starting position are left out.
    pub fn count(&mut self, record: &GameRecord) {
        let moves = drops(&record.game).unwrap_or_default();
        // Between two people here, the results are Red's.
        let side = record.side().unwrap_or(Disc::Red);
        for ply in record.given..moves.len().min(OPENING_DISCS) {
            let results = self.0.entry((position(&moves[..ply]), moves[ply]));
            results.or_default().count(record.outcome(), side);
        }
    }

    /// The results of the games in which `column` was played in the position of `game`, if there are any.
    pub fn after(&self, game: &Game, column: Column) -> Option<Results> {
        let moves = drops(game).filter(|moves| moves.len() < OPENING_DISCS)?;
        self.0.get(&(position(&moves), column)).copied()
    }
}

/// The columns played. Games of Pop Out have no table of openings.
fn drops(game: &Game) -> Option<Vec<Column>> {
    game.shape().has_parity().then(|| game.columns().collect())
}

/// The position that `moves` lead to.
fn position(moves: &[Column]) -> Discs {
    let sides = [false, true].into_iter().cycle();
    let mut discs = Vec::from_iter(moves.iter().copied().zip(sides));
    discs.sort_by_key(|&(column, _)| column);
    discs
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Level;
    use crate::store::record::tests::played;
    use crate::testing::{column, game};

    #[test]
    fn games_count_for_the_player_in_any_order_of_moves() {
        let mut openings = OpeningResults::default();
        for (moves, result, given) in [("12321212", 'l', 0), ("32125252", 'w', 4)] {
            let game = game(moves);
            openings.count(&GameRecord {
                game,
                given,
                ..played(Level::Easy, result)
            });
        }
        let after = |moves, next| {
            openings
                .after(&game(moves), column(next))
                .map(|it| it.to_string())
        };
        assert_eq!(after("321", 2).unwrap(), "1 won, 0 tied, 0 lost");
        assert_eq!(after("1232", 5).unwrap(), "0 won, 0 tied, 1 lost");
        assert_eq!((after("-", 3), after("213", 2)), (None, None));
    }
}
