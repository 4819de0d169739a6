//! The output of `puzzle --list`, as a table or as JSON.

use serde::Serialize;

use crate::coach::puzzle::Puzzle;
use crate::notation;

/// One puzzle, in the published form.
#[derive(Serialize)]
struct Row {
    id: String,
    moves: String,
    solution: Vec<usize>,
    rating: u16,
    theme: String,
}

/// A JSON array of every puzzle, solutions included.
pub fn json() -> serde_json::Result<String> {
    let row = |puzzle: &Puzzle| Row {
        id: puzzle.id().to_string(),
        moves: notation::format(puzzle.start()),
        solution: puzzle.solution().iter().map(|it| it.number()).collect(),
        rating: puzzle.rating().0,
        theme: puzzle.theme().to_string(),
    };
    serde_json::to_string(&easiest_first().map(row).collect::<Vec<_>>())
}

/// A heading and a line for each puzzle, which gives no solution away.
pub fn table() -> String {
    let lines = easiest_first().map(|puzzle| {
        let (id, length, theme) = (puzzle.id(), puzzle.length(), puzzle.theme());
        let (rating, moves) = (
            puzzle.rating().to_string(),
            notation::format(puzzle.start()),
        );
        format!("\n{id}  win in {length}  {rating:<10}  {theme:<15}  {moves}")
    });
    let heading = "id        task      rating      theme            moves";
    heading.to_owned() + &lines.collect::<String>()
}

/// The puzzles by rating, and then by id.
fn easiest_first() -> impl Iterator<Item = &'static Puzzle> {
    let mut all: Vec<_> = Puzzle::all().iter().collect();
    all.sort_by_key(|puzzle| puzzle.rating());
    all.into_iter()
}
