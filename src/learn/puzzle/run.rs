//! A run of puzzles: the current attempt, the words for how it stands, and the choice of the next puzzle.

use std::collections::{BTreeMap, VecDeque};

use super::{Filter, Kind, Puzzle, PuzzleId, PuzzleResult};
use crate::coach::Note;
use crate::engine::{Forecast, Score};
use crate::learn::exercise::any_of;
use crate::learn::{Attempt, Course, Detour, Goal, Grade, Learner, Page, Phase};
use crate::rules::Shape;

/// How many other mistakes are set, if so many are due, before one that was failed returns.
const GAP: usize = 3;

/// A run of attempts on one day.
#[derive(Clone, Debug)]
pub struct PuzzleRun {
    pub(super) puzzle: Puzzle,
    attempt: Attempt,
    /// Which built-in puzzles are set.
    filter: Filter,
    /// The player's mistakes. If there are any, they are set instead.
    mistakes: Vec<Puzzle>,
    /// How often each puzzle has been left, so that a skipped one does not come straight back.
    visits: BTreeMap<PuzzleId, u32>,
    /// The last few puzzles that were left, the oldest first.
    recent: VecDeque<PuzzleId>,
}

impl PuzzleRun {
    /// Opens on the puzzle of the day, unless the player has tried it already.
    pub fn new(learner: &Learner) -> Self {
        let mut run = Self::at(Puzzle::of_the_day(learner.today));
        if learner.puzzles.has_tried(run.puzzle.id) {
            run.go_on(learner);
        }
        run
    }

    /// A run of all the built-in puzzles, at the start of `puzzle`.
    pub fn at(puzzle: &Puzzle) -> Self {
        Self {
            attempt: Attempt::new(puzzle.exercise.clone()),
            puzzle: puzzle.clone(),
            filter: Filter::default(),
            mistakes: Vec::new(),
            visits: BTreeMap::new(),
            recent: VecDeque::new(),
        }
    }

    /// A run of the puzzles that `filter` allows, if there are any. An id chooses only the first.
    pub fn chosen(filter: Filter, learner: &Learner) -> Option<Self> {
        if filter == Filter::default() {
            return Some(Self::new(learner));
        }
        let first = learner.puzzles.next(filter, &BTreeMap::new())?;
        Some(Self {
            filter: Filter { id: None, ..filter },
            ..Self::at(first)
        })
    }

    /// A run of the player's `mistakes`, from the one with the id `first` if that is given.
    pub fn of_mistakes(
        mistakes: Vec<Puzzle>,
        first: Option<PuzzleId>,
        learner: &Learner,
    ) -> Option<Self> {
        let is_first = |it: &&Puzzle| first.is_none_or(|id| it.id == id);
        let mut run = Self::at(mistakes.iter().find(is_first)?);
        run.mistakes = mistakes;
        if first.is_none() {
            run.set(run.next_mistake(learner)?.clone());
        }
        Some(run)
    }

    /// Starts on `puzzle`.
    fn set(&mut self, puzzle: Puzzle) {
        (self.attempt, self.puzzle) = (Attempt::new(puzzle.exercise.clone()), puzzle);
    }

    /// A mistake that is due and was not just set: one that returns, or else the first new one.
    fn next_mistake(&self, learner: &Learner) -> Option<&Puzzle> {
        let schedule = &learner.puzzles.schedule;
        self.mistakes.iter().min_by_key(|puzzle| {
            let id = puzzle.id;
            let wait = schedule.wait(id, learner.today);
            let recency = self.recent.iter().rposition(|&it| it == id);
            let is_current = self.recent.back() == Some(&id);
            let (visits, is_new) = (self.visits.get(&id), !schedule.has_tried(id));
            (is_current, wait > 0, recency, visits, is_new, wait)
        })
    }

    /// Whether the current puzzle is one of the player's mistakes.
    const fn is_mistake(&self) -> bool {
        matches!(self.puzzle.kind, Kind::Mistake { .. })
    }

    /// Whether the current puzzle can no longer count as solved.
    fn was_seen(&self, learner: &Learner) -> bool {
        !self.is_mistake() && learner.puzzles.has_seen(self.puzzle.id)
    }

    /// The motifs that may be told: all of them at the end, and until then only a chosen one.
    pub(super) fn motifs(&self) -> Option<String> {
        let may_tell = |&&motif: &&_| self.attempt.is_over() || self.filter.motif == Some(motif);
        let told = self.puzzle.motifs.iter().filter(may_tell);
        let names = Vec::from_iter(told.map(ToString::to_string));
        (!names.is_empty()).then(|| names.join(", "))
    }

    /// How the player stands, in two parts: the rating and the tally, or what is due.
    fn standing(&self, learner: &Learner) -> [String; 2] {
        let (progress, schedule) = (&learner.puzzles, &learner.puzzles.schedule);
        if !self.is_mistake() {
            let rating = format!("Your rating: {}", progress.rating());
            return [rating, progress.tally()];
        }
        let when = match schedule.wait(self.puzzle.id, learner.today) {
            0 if self.attempt.first_try == Some(false) => "It returns soon".to_owned(),
            0 => "It is due today".to_owned(),
            1 => "It returns tomorrow".to_owned(),
            days => format!("It returns in {days} days"),
        };
        let due = schedule.count_due(self.mistakes.iter().map(|it| it.id), learner.today);
        [when, format!("{due} of {} due", self.mistakes.len())]
    }

    /// Adds the puzzle's particulars and how the player stands to `page`, as facts and as line mode says them.
    fn add_particulars(&self, page: &mut Page, is_daily: bool, learner: &Learner) {
        let mut caption = match is_daily {
            true => format!("{}: {}.", page.title, page.heading),
            false => format!("{} {}: {}.", page.title, self.puzzle.id, page.heading),
        };
        if let Some(motifs) = self.motifs() {
            caption += &format!(" Idea: {motifs}.");
            page.facts.push(format!("Idea: {motifs}"));
            if self.attempt.is_over() {
                page.footnotes.push(format!("Idea: {motifs}."));
            }
        }
        if let Some(rating) = self.puzzle.rating {
            caption += &format!(" Rated {rating}.");
            page.facts.push(format!("Difficulty: {rating}"));
        }
        page.caption = (self.attempt.moves_made() == 0).then_some(caption);
        let [standing, tally] = self.standing(learner);
        if self.attempt.phase != Phase::Asking {
            page.footnotes.push(format!("{standing}, with {tally}."));
        }
        page.facts.extend([standing, tally]);
        page.prompt = match &self.attempt.phase {
            Phase::Wrong(_) if self.attempt.first_try.is_none() => {
                "Type another column in its place, or solution or next:"
            }
            Phase::Wrong(_) => "Type retry, solution or next:",
            _ => "Type next for another puzzle, or q to quit:",
        };
    }
}

impl Course for PuzzleRun {
    fn attempt(&self) -> Option<&Attempt> {
        Some(&self.attempt)
    }

    fn attempt_mut(&mut self) -> Option<&mut Attempt> {
        Some(&mut self.attempt)
    }

    fn page(&self, learner: &Learner) -> Page {
        let is_daily = self.puzzle == *Puzzle::of_the_day(learner.today);
        let title = match self.is_mistake() {
            _ if is_daily => "Puzzle of the day",
            true => "Your mistake",
            false => "Puzzle",
        };
        let mut page = Page::of(&self.attempt, title, &goal(&self.puzzle));
        page.status = status(&self.puzzle, &self.attempt);
        match &self.attempt.phase {
            Phase::Solved if self.was_seen(learner) => {
                page.status =
                    "Right, but it does not count as solved: you had seen the solution.".to_owned()
            }
            // The reply shows the fault of a move that no longer wins.
            Phase::Wrong(note) if note.played.assessment.reaches(Score::WIN) == Some(false) => {
                if let Some(reply) = note.reply {
                    let _ = page.game.play(reply);
                }
            }
            _ => {}
        }
        self.add_particulars(&mut page, is_daily, learner);
        page
    }

    /// Goes on to the puzzle that suits the player best.
    fn go_on(&mut self, learner: &Learner) {
        let returns_soon = self.is_mistake() && self.attempt.first_try == Some(false);
        if !returns_soon {
            *self.visits.entry(self.puzzle.id).or_default() += 1;
        }
        self.recent.push_back(self.puzzle.id);
        self.recent.drain(..self.recent.len().saturating_sub(GAP));
        let next_puzzle = || learner.puzzles.next(self.filter, &self.visits);
        if let Some(next) = self.next_mistake(learner).or_else(next_puzzle) {
            self.set(next.clone());
        }
    }

    fn take_grade(&mut self, learner: &Learner) -> Option<Grade> {
        let first_try = self.attempt.take_result()?;
        Some(Grade::Puzzle(PuzzleResult {
            id: self.puzzle.id,
            solved: first_try.solved && !self.was_seen(learner),
            seen: first_try.seen,
            mistake_day: self.is_mistake().then_some(learner.today),
        }))
    }

    fn detours(&self) -> &'static [Detour] {
        &[Detour::Daily]
    }

    /// If the puzzle of the day is the current one, it keeps its first try.
    fn take_detour(&mut self, _: Detour, learner: &Learner) {
        match Puzzle::of_the_day(learner.today) {
            daily if *daily == self.puzzle => self.attempt.retry(),
            daily => self.set(daily.clone()),
        }
    }

    fn mistakes_mut(&mut self) -> Option<&mut Vec<Puzzle>> {
        Some(&mut self.mistakes).filter(|all| !all.is_empty())
    }
}

/// The task, as in `Red to win in 3`.
fn goal(puzzle: &Puzzle) -> String {
    let side = puzzle.start().turn();
    match (puzzle.length(), puzzle.kind) {
        (Some(discs), _) => format!("{side} to win in {discs}"),
        (_, Kind::Defence { .. }) => format!("{side} to defend"),
        _ => format!("{side} to move"),
    }
}

/// The state of `attempt` at `puzzle`.
pub(super) fn status(puzzle: &Puzzle, attempt: &Attempt) -> String {
    match &attempt.phase {
        Phase::Asking => task(puzzle, attempt),
        Phase::Replying => "Correct.".to_owned(),
        Phase::Judging => "That is not the answer. Working out why...".to_owned(),
        Phase::Wrong(note) => refutation(attempt, note),
        Phase::Solved if attempt.first_try == Some(true) => "Solved without a slip!".to_owned(),
        Phase::Solved => "Solved.".to_owned(),
        Phase::Showing | Phase::Shown => solution(puzzle),
    }
}

/// What the player is to find now, after any defence.
fn task(puzzle: &Puzzle, attempt: &Attempt) -> String {
    let (game, left) = (&attempt.game, attempt.discs_left().unwrap_or(0));
    let other = game.turn().other();
    match (puzzle.kind, game.moves().last()) {
        (Kind::Defence { .. }, _) => "Find the one move that does not lose.".to_owned(),
        (Kind::Mistake { played }, _) => {
            let result = match attempt.exercise.goal {
                Goal::KeepWin => "leads to a win",
                _ => "does not lose",
            };
            let task = format!("You played column {played}. Find a move that {result}.");
            match game.shape().connect() {
                connect if connect == Shape::STANDARD.connect() => task,
                connect => format!("Connect {connect}. {task}"),
            }
        }
        (Kind::Win, Some(reply)) if attempt.moves_made() > 0 => {
            format!("Correct. {other} answers in column {reply}. Now win in {left}.")
        }
        (Kind::Win, _) => format!("Find the one move that wins in {left}."),
    }
}

/// Why the move of `note` is wrong, and no more than was proven.
fn refutation(attempt: &Attempt, note: &Note) -> String {
    let (own, left) = (note.played.assessment, attempt.discs_left());
    let forecast = own.forecast(&attempt.game.opening(note.ply - 1));
    let lets = |reply| format!("lets {} play column {reply} and", note.player().other());
    let verdict = match (forecast, note.reply.map(lets), left) {
        (Some(Forecast::Win(discs)), _, Some(left)) => {
            format!("wins, but more slowly: in {discs}, not {left}")
        }
        (Some(Forecast::Loss(1)), Some(lets), _) => format!("{lets} win at once"),
        (Some(Forecast::Loss(discs)), Some(lets), _) => format!("{lets} win in {discs}"),
        (Some(Forecast::Draw), Some(lets), _) => format!("{lets} hold a tie"),
        (.., Some(left)) => format!("does not win in {left}"),
        (.., None) => "does not keep the result".to_owned(),
    };
    let verdict = format!("Column {} {verdict}.", note.played.subject);
    match left.is_some() && own.reaches(Score::WIN) != Some(false) {
        true => verdict + " Try again at no cost.",
        false => verdict,
    }
}

/// The whole solution, with the defender's moves in brackets.
fn solution(puzzle: &Puzzle) -> String {
    if puzzle.kind != Kind::Win {
        return format!("Solution: column {}.", any_of(&puzzle.exercise.accepted));
    }
    let numbered = puzzle.solution().iter().enumerate();
    let moves = numbered.map(|(index, column)| match index % 2 {
        0 => format!(" {column}"),
        _ => format!(" ({column})"),
    });
    format!("Solution, replies in brackets:{}", String::from_iter(moves))
}
