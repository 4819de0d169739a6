//! The statistics as sentences, as a table and as JSON.

use std::fmt::Display;

use super::{Row, Statistics};
use crate::coach::puzzle::Puzzle;
use crate::engine::Level;
use crate::rules::Shape;
use crate::store::record::Against;
use crate::store::record::format::FORMAT;

impl Statistics {
    /// The sentences that go under the table.
    pub fn notes(&self) -> Vec<String> {
        let none = self.rows.is_empty().then_some("No finished games yet.");
        let shared = self.rows().any(|row| *row.0 == Against::Person);
        let red = shared.then_some("Two players: the results are Red's.");
        let advice = self.next_level().zip(self.latest);
        let advice =
            advice.map(|(next, (level, _))| format!("You have outgrown {level}: try {next}."));
        let fixed = none.into_iter().chain(red).map(str::to_owned);
        let (tally, rating) = (self.puzzles.tally(), self.puzzles.rating());
        let puzzles = match self.puzzles.counts() {
            (_, 0) => "Puzzles: none tried yet.".to_owned(),
            _ => format!("Puzzles: {tally}, rating {rating}."),
        };
        fixed.chain([puzzles]).chain(advice).collect()
    }

    /// The table, and the sentences under it.
    pub fn to_text(&self) -> String {
        let line = |against: &dyn Display, board: &str, figures: [String; 6]| {
            let figures = figures.map(|figure| format!("{figure:>9}")).concat();
            format!("{against:<12}{board:<14}{figures}")
        };
        let mut lines = Vec::new();
        for (against, shape, row) in self.rows() {
            let figures = row.figures().map(|figure| figure.to_string());
            lines.push(line(against, &shape.to_string(), figures));
        }
        if !lines.is_empty() {
            lines.insert(0, line(&"Opponent", "Board", Row::HEADS.map(str::to_owned)));
            lines.push(
                "\nAssisted wins had a given start, a hint, the evaluation or an undo.".to_owned(),
            );
        }
        lines.extend(self.notes());
        lines.join("\n")
    }

    /// The statistics as `stats --json` prints them.
    pub fn to_json(&self) -> serde_json::Value {
        let result = |(against, shape, row): (&Against, Shape, Row)| {
            let mut json = serde_json::json!(row);
            json["against"] = serde_json::json!(against);
            json["columns"] = shape.columns().into();
            json["rows"] = shape.rows().into();
            json["connect"] = shape.connect().into();
            json
        };
        let (solved, tried) = self.puzzles.counts();
        serde_json::json!({
            "puzzles": {
                "solved": solved,
                "tried": tried,
                "total": Puzzle::all().len(),
                "rating": self.puzzles.rating().0,
            },
            "format": FORMAT,
            "games": self.rows.values().map(|row| row.games).sum::<u32>(),
            "results": self.rows().map(result).collect::<Vec<_>>(),
            "suggested_level": self.next_level().map(Level::name),
        })
    }
}
