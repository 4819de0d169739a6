//! One puzzle, the lists that are built in, and the puzzle of the day.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use super::{PuzzleId, PuzzleMotif, Rating};
use crate::coach::Mistake;
use crate::notation;
use crate::rules::{Column, Game, Outcome, Shape};

/// The generator's main list. The tests check that every line of both lists is read.
const MAIN_LIST: &str = include_str!("../../../assets/puzzles.txt");
/// The generator's list for the motifs that the main one lacks.
const MOTIF_LIST: &str = include_str!("../../../assets/motif_puzzles.txt");
/// Both lists, read when they are first wanted, and the length of the main one.
static ALL: LazyLock<(Vec<Puzzle>, usize)> = LazyLock::new(|| {
    let read = |list: &'static str| {
        list.lines()
            .filter_map(notation::content)
            .filter_map(Puzzle::read)
    };
    let mut all: Vec<Puzzle> = read(MAIN_LIST).collect();
    let main = all.len();
    all.extend(read(MOTIF_LIST));
    (all, main)
});

/// A date, as the days since 1 January 1970 in UTC.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Day(pub u64);

/// What the player is to do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Win as fast as the solution does.
    Win,
    /// Play the one move that does not lose. Each other loses to `depth` discs or fewer.
    Defend { depth: usize },
    /// Play any of the moves that keep the result, where the player once `played` another.
    Improve {
        played: Column,
        accepted: Vec<Column>,
        /// Whether the result to keep is a win. Otherwise it is a draw.
        is_won: bool,
    },
}

/// A position, and what the side to move is to do in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    id: PuzzleId,
    start: Game,
    goal: Goal,
    solution: Vec<Column>,
    motifs: Vec<PuzzleMotif>,
    rating: Option<Rating>,
}

impl Puzzle {
    /// From "win in 2" to "win in 7".
    pub const LENGTHS: RangeInclusive<usize> = 2..=7;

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
            goal: Goal::Win,
            motifs: PuzzleMotif::of(&line)?,
            rating: Some(Rating::estimate(&line)),
            start,
            solution,
        })
    }

    /// The position in which `key` alone holds, and each other move loses within `depth` discs.
    pub fn defence(start: Game, key: Column, depth: usize) -> Self {
        Self {
            id: PuzzleId::of(start.grid()),
            goal: Goal::Defend { depth },
            solution: vec![key],
            motifs: vec![PuzzleMotif::Defence],
            rating: Some(Rating::of_defence(&start, depth)),
            start,
        }
    }

    /// A puzzle for each position of `mistakes`. Those that needed the least foresight come first.
    pub fn of_mistakes(mistakes: &[Mistake]) -> Vec<Self> {
        let (mut sorted, mut ids) = (Vec::from_iter(mistakes), HashSet::new());
        sorted.sort_by_key(|mistake| mistake.depth);
        let puzzles = sorted.into_iter().filter_map(Self::of_mistake);
        puzzles.filter(|puzzle| ids.insert(puzzle.id)).collect()
    }

    /// The position before `mistake`; `None` if no move is accepted there.
    fn of_mistake(mistake: &Mistake) -> Option<Self> {
        Some(Self {
            id: PuzzleId::of(mistake.game.grid()),
            start: mistake.game.clone(),
            goal: Goal::Improve {
                played: mistake.played.column()?,
                accepted: mistake
                    .accepted
                    .iter()
                    .filter_map(|it| it.column())
                    .collect(),
                is_won: mistake.was_winning,
            },
            solution: vec![mistake.accepted.first()?.column()?],
            motifs: Vec::new(),
            rating: None,
        })
    }

    /// Every built-in puzzle.
    pub fn all() -> &'static [Self] {
        &ALL.0
    }

    /// The wins that were found by length alone, in the order of their ids.
    pub fn main_list() -> &'static [Self] {
        &ALL.0[..ALL.1]
    }

    /// The puzzle for a date. None of the main list repeats until all the others have been used.
    pub fn of_the_day(day: Day) -> &'static Self {
        &ALL.0[(day.0 % ALL.1 as u64) as usize]
    }

    /// Reads what [`Self::line`] writes.
    pub(super) fn read(line: &str) -> Option<Self> {
        let (line, depth) = line
            .split_once(" holds ")
            .map_or((line, None), |(line, depth)| (line, Some(depth)));
        let (moves, solution) = line.split_once(' ')?;
        let start = notation::parse(moves, Shape::STANDARD).ok()?;
        let whole = notation::parse(&format!("{moves}{solution}"), Shape::STANDARD).ok()?;
        let solution = Vec::from_iter(whole.columns().skip(start.ply()));
        match depth {
            Some(depth) => Some(Self::defence(
                start,
                *solution.first()?,
                depth.parse().ok()?,
            )),
            None => Self::new(start, solution),
        }
    }

    /// Its line of the list: the moves so far, the solution, and the depth of a defence.
    pub fn line(&self) -> String {
        let solution: String = self.solution.iter().map(Column::to_string).collect();
        let moves = notation::format(&self.start);
        match self.goal {
            Goal::Defend { depth } => format!("{moves} {solution} holds {depth}"),
            _ => format!("{moves} {solution}"),
        }
    }

    /// The id under which a result is stored.
    pub const fn id(&self) -> PuzzleId {
        self.id
    }

    /// The starting position, with the player to move.
    pub const fn start(&self) -> &Game {
        &self.start
    }

    /// Both sides' moves up to the winning disc; for any other goal, one right move.
    pub fn solution(&self) -> &[Column] {
        &self.solution
    }

    /// What the player is to do.
    pub const fn goal(&self) -> &Goal {
        &self.goal
    }

    /// The right first moves.
    pub fn accepted(&self) -> &[Column] {
        match &self.goal {
            Goal::Improve { accepted, .. } => accepted,
            _ => &self.solution[..1],
        }
    }

    /// The N of "win in N": the player's own discs, the last one included. `None` for other goals.
    pub fn length(&self) -> Option<usize> {
        (self.goal == Goal::Win).then_some(self.solution.len().div_ceil(2))
    }

    /// The ideas that the solution shows, the main one first. A mistake has none.
    pub fn motifs(&self) -> &[PuzzleMotif] {
        &self.motifs
    }

    /// An estimate of how hard it is. A mistake has none.
    pub const fn rating(&self) -> Option<Rating> {
        self.rating
    }
}
