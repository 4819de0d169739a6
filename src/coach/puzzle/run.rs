//! A run of puzzles: the current attempt, and the choice of the next puzzle.

use std::collections::{BTreeMap, VecDeque};

use super::{Attempt, Day, Filter, Goal, Puzzle, PuzzleId, PuzzleProgress, PuzzleResult};

/// How many other mistakes are set, if so many are due, before one that was failed returns.
const GAP: usize = 3;

/// A run of attempts on one day.
#[derive(Clone, Debug)]
pub struct PuzzleRun {
    pub attempt: Attempt,
    day: Day,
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
    pub fn new(day: Day, progress: &PuzzleProgress) -> Self {
        let mut run = Self::on(Puzzle::of_the_day(day), day);
        if progress.has_tried(run.attempt.puzzle().id()) {
            run.set_next(progress);
        }
        run
    }

    /// A run of the puzzles that `filter` allows, if there are any. An id chooses only the first.
    pub fn chosen(filter: Filter, day: Day, progress: &PuzzleProgress) -> Option<Self> {
        if filter == Filter::default() {
            return Some(Self::new(day, progress));
        }
        let first = progress.next(filter, &BTreeMap::new())?;
        let filter = Filter { id: None, ..filter };
        Some(Self {
            filter,
            ..Self::on(first, day)
        })
    }

    /// A run of the player's `mistakes`, from the one with the id `first` if that is given.
    pub fn of_mistakes(
        mistakes: Vec<Puzzle>,
        first: Option<PuzzleId>,
        day: Day,
        progress: &PuzzleProgress,
    ) -> Option<Self> {
        let is_first = |it: &&Puzzle| first.is_none_or(|id| it.id() == id);
        let mut run = Self::on(mistakes.iter().find(is_first)?, day);
        run.mistakes = mistakes;
        if first.is_none() {
            run.attempt = Attempt::new(run.next_mistake(progress)?);
        }
        Some(run)
    }

    /// A run of all the built-in puzzles, at the start of `puzzle`.
    fn on(puzzle: &Puzzle, day: Day) -> Self {
        Self {
            attempt: Attempt::new(puzzle),
            day,
            filter: Filter::default(),
            mistakes: Vec::new(),
            visits: BTreeMap::new(),
            recent: VecDeque::new(),
        }
    }

    /// Whether it sets the player's mistakes.
    pub const fn has_mistakes(&self) -> bool {
        !self.mistakes.is_empty()
    }

    /// Takes a newer list of them, unless that is empty.
    pub fn renew_mistakes(&mut self, mistakes: Vec<Puzzle>) {
        if !mistakes.is_empty() {
            self.mistakes = mistakes;
        }
    }

    /// Counts a result that has just come about, and gives it, once, to be saved.
    pub fn settle(&mut self, progress: &mut PuzzleProgress) -> Option<PuzzleResult> {
        let mut result = self.attempt.take_result()?;
        result.mistake_day = self.is_mistake().then_some(self.day);
        result.solved &= !self.was_seen(progress);
        progress.apply(result);
        Some(result)
    }

    /// Goes on to the puzzle that suits the player best.
    pub fn set_next(&mut self, progress: &PuzzleProgress) {
        let id = self.attempt.puzzle().id();
        let returns_soon = self.is_mistake() && self.attempt.has_failed();
        if !returns_soon {
            *self.visits.entry(id).or_default() += 1;
        }
        self.recent.push_back(id);
        self.recent.drain(..self.recent.len().saturating_sub(GAP));
        let built_in = || progress.next(self.filter, &self.visits);
        if let Some(next) = self.next_mistake(progress).or_else(built_in) {
            self.attempt = Attempt::new(next);
        }
    }

    /// A mistake that is due and was not just set: one that returns, or else the first new one.
    fn next_mistake(&self, progress: &PuzzleProgress) -> Option<&Puzzle> {
        let schedule = progress.schedule();
        self.mistakes.iter().min_by_key(|puzzle| {
            let id = puzzle.id();
            let wait = schedule.wait(id, self.day);
            let recency = self.recent.iter().rposition(|&it| it == id);
            let is_current = self.recent.back() == Some(&id);
            let (visits, is_new) = (self.visits.get(&id), !schedule.has_tried(id));
            (is_current, wait > 0, recency, visits, is_new, wait)
        })
    }

    /// Goes to the puzzle of the day. If it is the current one, it keeps its first try.
    pub fn set_daily(&mut self) {
        if self.is_daily() {
            self.attempt.retry();
        } else {
            self.attempt = Attempt::new(Puzzle::of_the_day(self.day));
        }
    }

    /// Whether the current puzzle is the day's.
    pub fn is_daily(&self) -> bool {
        self.attempt.puzzle() == Puzzle::of_the_day(self.day)
    }

    /// Whether the current puzzle is one of the player's mistakes.
    const fn is_mistake(&self) -> bool {
        matches!(self.attempt.puzzle().goal(), Goal::Improve { .. })
    }

    /// Whether the current puzzle can no longer count as solved.
    fn was_seen(&self, progress: &PuzzleProgress) -> bool {
        !self.is_mistake() && progress.has_seen(self.attempt.puzzle().id())
    }

    /// What to call the current puzzle.
    pub fn title(&self) -> String {
        let id = self.attempt.puzzle().id();
        match (self.is_daily(), self.is_mistake()) {
            (true, _) => "Puzzle of the day".to_owned(),
            (_, true) => format!("Your mistake {id}"),
            _ => format!("Puzzle {id}"),
        }
    }

    /// The motifs that may be told: all of them at the end, and until then only a chosen one.
    pub fn motifs(&self) -> Option<String> {
        let may_tell = |&&motif: &&_| self.attempt.is_over() || self.filter.motif == Some(motif);
        let motifs = self.attempt.puzzle().motifs().iter().filter(may_tell);
        let names: Vec<String> = motifs.map(ToString::to_string).collect();
        (!names.is_empty()).then(|| names.join(", "))
    }

    /// The attempt's state in words, given what counts for this player.
    pub fn report(&self, progress: &PuzzleProgress) -> String {
        match self.attempt.is_solved() && self.was_seen(progress) {
            true => "Right, but it does not count as solved: you had seen the solution.".to_owned(),
            false => self.attempt.report(),
        }
    }

    /// How the player stands, in two parts: the rating and the tally, or what is due.
    pub fn standing(&self, progress: &PuzzleProgress) -> [String; 2] {
        if !self.is_mistake() {
            let rating = format!("Your rating: {}", progress.rating());
            return [rating, progress.tally()];
        }
        let (schedule, id) = (progress.schedule(), self.attempt.puzzle().id());
        let when = match schedule.wait(id, self.day) {
            0 if self.attempt.has_failed() => "It returns soon".to_owned(),
            0 => "It is due today".to_owned(),
            1 => "It returns tomorrow".to_owned(),
            days => format!("It returns in {days} days"),
        };
        let due = schedule.count_due(&self.mistakes, self.day);
        [when, format!("{due} of {} due", self.mistakes.len())]
    }
}
