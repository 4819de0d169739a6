//! One puzzle, the list that is built in, and the puzzle of the day.

use std::sync::LazyLock;

use super::{PuzzleId, Rating, Theme};
use crate::notation;
use crate::rules::{Column, Game, Outcome, Shape};

/// The generator's output. The tests check that every line of it is read.
const LIST: &str = include_str!("../../../assets/puzzles.txt");
/// The list, read when it is first wanted.
static ALL: LazyLock<Vec<Puzzle>> = LazyLock::new(|| {
    let lines = LIST.lines().filter_map(notation::content);
    lines.filter_map(Puzzle::read).collect()
});

/// A date, as the days since 1 January 1970 in UTC.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Day(pub u64);

/// A position, and the line by which the side to move wins it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    id: PuzzleId,
    start: Game,
    solution: Vec<Column>,
    theme: Theme,
    rating: Rating,
}

impl Puzzle {
    /// `None` unless `solution` is legal, has a reply in it, and wins for the side to move.
    pub fn new(start: Game, solution: Vec<Column>) -> Option<Self> {
        let mut line = vec![start.clone()];
        for &column in &solution {
            line.push(line.last()?.after(column).ok()?);
        }
        if line.last()?.outcome() != Some(Outcome::Win(start.turn())) {
            return None;
        }
        Some(Self {
            id: PuzzleId::of(start.grid()),
            theme: Theme::of(&line)?,
            rating: Rating::estimate(&line),
            start,
            solution,
        })
    }

    /// Every built-in puzzle, in the order of their ids.
    pub fn all() -> &'static [Self] {
        &ALL
    }

    /// The puzzle for a date. None repeats until all the others have been used.
    pub fn of_the_day(day: Day) -> &'static Self {
        &ALL[(day.0 % ALL.len() as u64) as usize]
    }

    /// Reads what [`Self::line`] writes.
    pub(super) fn read(line: &str) -> Option<Self> {
        let (moves, solution) = line.split_once(' ')?;
        let start = notation::parse(moves, Shape::STANDARD).ok()?;
        let whole = notation::parse(&format!("{moves}{solution}"), Shape::STANDARD).ok()?;
        let solution = whole.moves().get(start.moves().len()..)?.to_vec();
        Self::new(start, solution)
    }

    /// Its line of the list: the moves so far, a space, and the solution.
    pub fn line(&self) -> String {
        let solution: String = self.solution.iter().map(Column::to_string).collect();
        format!("{} {solution}", notation::format(&self.start))
    }

    /// The id under which a result is stored.
    pub const fn id(&self) -> PuzzleId {
        self.id
    }

    /// The starting position, with the player to move.
    pub const fn start(&self) -> &Game {
        &self.start
    }

    /// Both sides' moves, ending on the winning disc.
    pub fn solution(&self) -> &[Column] {
        &self.solution
    }

    /// The N of "win in N": the player's own discs, the last one included.
    pub const fn length(&self) -> usize {
        self.solution.len().div_ceil(2)
    }

    /// The idea that the solution shows.
    pub const fn theme(&self) -> Theme {
        self.theme
    }

    /// An estimate of how hard it is.
    pub const fn rating(&self) -> Rating {
        self.rating
    }
}
