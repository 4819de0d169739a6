//! One puzzle and its rating, the lists that are built in, the puzzle of the day, and a choice among them.
//!
//! One scale says how hard a puzzle is and how well a player solves. Both are estimates.

use std::collections::HashSet;
use std::fmt;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use super::{PuzzleId, PuzzleMotif};
use crate::coach::Mistake;
use crate::coach::tactics::{is_quiet, is_safe, must_block};
use crate::learn::{Day, Exercise, Goal};
use crate::notation;
use crate::rules::{Column, Game, Outcome, Shape};

/// The generator's main list. The tests check that every line of both lists is read.
const MAIN_LIST: &str = include_str!("../../../assets/puzzles.txt");
/// The generator's list for the motifs that the main one lacks.
const MOTIF_LIST: &str = include_str!("../../../assets/motif_puzzles.txt");
/// Both lists, read when they are first wanted, and the length of the main one.
static ALL: LazyLock<(Vec<Puzzle>, usize)> = LazyLock::new(|| {
    let [main, added] = [MAIN_LIST, MOTIF_LIST].map(|list| {
        let lines = list.lines().filter_map(notation::content);
        Vec::from_iter(lines.filter_map(Puzzle::read))
    });
    let length = main.len();
    (main.into_iter().chain(added).collect(), length)
});

/// Where a puzzle comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A win, to be found as fast as the solution has it.
    Win,
    /// One move alone does not lose. Each other loses to `depth` discs or fewer.
    Defence { depth: usize },
    /// The player once `played` a move here that gave the result away.
    Mistake { played: Column },
}

/// An exercise that stands alone, with an id and a rating.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// The id under which a result is stored.
    pub id: PuzzleId,
    /// Where it comes from.
    pub kind: Kind,
    /// What the player is to do.
    pub exercise: Exercise,
    /// The ideas that the solution shows, the main one first. A mistake has none.
    pub motifs: Vec<PuzzleMotif>,
    /// An estimate of how hard it is. A mistake has none.
    pub rating: Option<PuzzleRating>,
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
        let goal = Goal::WinIn(solution.len().div_ceil(2));
        Some(Self {
            id: PuzzleId::of(start.grid()),
            kind: Kind::Win,
            exercise: Exercise {
                accepted: solution.get(..1)?.to_vec(),
                solution,
                ..Exercise::new(start, goal)
            },
            motifs: PuzzleMotif::of(&line)?,
            rating: Some(PuzzleRating::estimate(&line)),
        })
    }

    /// A puzzle with no motif, whose solution is the first of the accepted moves.
    fn unrated(kind: Kind, mut exercise: Exercise) -> Self {
        exercise.solution.extend(exercise.accepted.first());
        Self {
            id: PuzzleId::of(exercise.start.grid()),
            kind,
            exercise,
            motifs: Vec::new(),
            rating: None,
        }
    }

    /// The position in which `key` alone holds, and each other move loses within `depth` discs.
    pub fn defence(start: Game, key: Column, depth: usize) -> Self {
        let exercise = Exercise::keeping(start, false, &[key.into()]);
        Self {
            motifs: vec![PuzzleMotif::Defence],
            rating: Some(PuzzleRating::of_defence(&exercise.start, depth)),
            ..Self::unrated(Kind::Defence { depth }, exercise)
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
        let (played, accepted) = (mistake.played.column()?, &mistake.accepted);
        let exercise = Exercise::keeping(mistake.game.clone(), mistake.was_winning, accepted);
        (!accepted.is_empty()).then(|| Self::unrated(Kind::Mistake { played }, exercise))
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
        let defence = line.split_once(" holds ");
        let (moves, solution) = defence.map_or(line, |it| it.0).split_once(' ')?;
        let start = notation::parse(moves, Shape::STANDARD).ok()?;
        let whole = notation::parse(&format!("{moves}{solution}"), Shape::STANDARD).ok()?;
        let solution = Vec::from_iter(whole.columns().skip(start.ply()));
        let Some((_, depth)) = defence else {
            return Self::new(start, solution);
        };
        let key = *solution.first()?;
        Some(Self::defence(start, key, depth.parse().ok()?))
    }

    /// Its line of the list: the moves so far, the solution, and the depth of a defence.
    pub fn line(&self) -> String {
        let solution: String = self.solution().iter().map(Column::to_string).collect();
        let moves = notation::format(self.start());
        match self.kind {
            Kind::Defence { depth } => format!("{moves} {solution} holds {depth}"),
            _ => format!("{moves} {solution}"),
        }
    }

    /// The starting position, with the player to move.
    pub const fn start(&self) -> &Game {
        &self.exercise.start
    }

    /// Both sides' moves up to the winning disc; for any other goal, one right move.
    pub fn solution(&self) -> &[Column] {
        &self.exercise.solution
    }

    /// The N of "win in N": the player's own discs, the last one included. `None` for other goals.
    pub fn length(&self) -> Option<usize> {
        (self.kind == Kind::Win).then_some(self.solution().len().div_ceil(2))
    }
}

/// What a puzzle must have. The default lets every puzzle through.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Filter {
    pub motif: Option<PuzzleMotif>,
    /// The N of "win in N".
    pub length: Option<usize>,
    pub id: Option<PuzzleId>,
}

impl Filter {
    /// Whether `puzzle` has all that is asked for.
    pub fn allows(self, puzzle: &Puzzle) -> bool {
        self.motif.is_none_or(|it| puzzle.motifs.contains(&it))
            && self.length.is_none_or(|it| puzzle.length() == Some(it))
            && self.id.is_none_or(|it| puzzle.id == it)
    }

    /// The built-in puzzles that it lets through.
    pub fn puzzles(self) -> impl Iterator<Item = &'static Puzzle> {
        Puzzle::all().iter().filter(move |it| self.allows(it))
    }

    /// Says that no puzzle has what is asked for.
    pub fn refusal(self) -> String {
        let motif = self.motif.map(|motif| format!("has the motif {motif}"));
        let length = self.length.map(|length| format!("is a win in {length}"));
        let wanted = [self.id.map(|id| format!("has the id {id}")), motif, length];
        let wanted: Vec<String> = wanted.into_iter().flatten().collect();
        format!("no puzzle {}", wanted.join(" and "))
    }
}

/// Where a puzzle's rating starts. This and the weights below are guesses, not fitted to results.
const BASE: usize = 300;
/// For each disc that the player must drop.
const PER_DISC: usize = 130;
/// For each of the player's moves that neither blocks nor threatens.
const PER_QUIET_MOVE: usize = 120;
/// For each first move that does not lose at once.
const PER_CANDIDATE: usize = 20;
/// For each of those that also makes a threat, and so looks like the answer.
const PER_THREAT: usize = 30;
/// For a win on diagonals alone.
const DIAGONAL: usize = 70;
/// The most points that one result can move a player's rating.
const K_FACTOR: f64 = 60.0;
/// A player this far above a puzzle is expected to solve it ten times for each miss.
const ELO_SCALE: f64 = 400.0;

/// Points on an Elo scale.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PuzzleRating(pub u16);

impl PuzzleRating {
    /// A new player's, among the shortest puzzles.
    pub(super) const INITIAL: Self = Self(800);

    /// The rating of a `line` of positions, from a puzzle's start to its win.
    pub(super) fn estimate(line: &[Game]) -> Self {
        let (turns, _) = line.as_chunks::<2>();
        let quiet = turns.iter().filter(|[from, to]| is_quiet(from, to)).count();
        let choice = line.first().map_or(0, choice_points);
        let diagonal = usize::from(line.last().is_some_and(Game::is_won_on_diagonals));
        let points = BASE + PER_DISC * turns.len() + PER_QUIET_MOVE * quiet;
        Self((points + choice + DIAGONAL * diagonal) as u16)
    }

    /// The rating of a defence, whose wrong moves lose within `depth` discs of the other side.
    pub(super) fn of_defence(start: &Game, depth: usize) -> Self {
        Self((BASE + PER_DISC * depth + PER_QUIET_MOVE + choice_points(start)) as u16)
    }

    /// A player's rating after a first try at a puzzle of the rating `puzzle`.
    pub(super) fn after(self, puzzle: Self, solved: bool) -> Self {
        let (own, puzzle) = (f64::from(self.0), f64::from(puzzle.0));
        let expected = 1.0 / (1.0 + 10_f64.powf((puzzle - own) / ELO_SCALE));
        Self((own + K_FACTOR * (f64::from(solved) - expected)).round() as u16)
    }
}

/// The points for the first moves that the player has to choose among.
fn choice_points(start: &Game) -> usize {
    let safe = start.open_columns().filter(|&it| is_safe(start, it));
    let positions = safe.filter_map(|column| start.after(column).ok());
    let points = |next| PER_CANDIDATE + PER_THREAT * usize::from(must_block(&next));
    positions.map(points).sum()
}

/// Writes `about 1200`, so that every screen shows it as an estimate.
impl fmt::Display for PuzzleRating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "about {}", self.0)
    }
}
