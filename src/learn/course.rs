//! `Course`: a run of exercises, as the one screen and the one line mode see it; and the `Learner` whom it grades.

use super::{
    Attempt, CardProgress, CardResult, Day, LessonProgress, Phase, Puzzle, PuzzleProgress,
    PuzzleResult, SolvedExercise,
};
use crate::coach::plan::numbered::Numbered;
use crate::coach::{CoachReply, CoachRequest, Plan, Remark};
use crate::rules::Game;

/// Sets one exercise after another, and finds the words for each.
pub trait Course {
    /// The attempt that is on show, unless a page is only to be read.
    fn attempt(&self) -> Option<&Attempt>;

    /// That attempt, to be changed.
    fn attempt_mut(&mut self) -> Option<&mut Attempt>;

    /// What the coach must answer before the course can go on.
    fn request(&self) -> Option<CoachRequest> {
        self.attempt()?.request()
    }

    /// Takes the answer to [`Self::request`].
    fn receive(&mut self, reply: CoachReply) {
        if let Some(attempt) = self.attempt_mut() {
            attempt.receive(reply);
        }
    }

    /// What is on show.
    fn page(&self, learner: &Learner) -> Page;

    /// Whether [`Self::go_on`] has anywhere to go.
    fn has_more(&self, _learner: &Learner) -> bool {
        true
    }

    /// Leaves the page for what comes after it.
    fn go_on(&mut self, learner: &Learner);

    /// The grade that has just been earned. It is given once, to be added to `learner` and saved.
    fn take_grade(&mut self, _learner: &Learner) -> Option<Grade> {
        None
    }

    /// Where else the learner may go from here.
    fn detours(&self) -> &'static [Detour] {
        &[]
    }

    /// Takes one of those detours.
    fn take_detour(&mut self, _detour: Detour, _learner: &Learner) {}

    /// The list of the player's mistakes, if it sets them, so that a newer one can take its place.
    fn mistakes_mut(&mut self) -> Option<&mut Vec<Puzzle>> {
        None
    }
}

/// How one exercise went, as it is stored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Grade {
    Exercise(SolvedExercise),
    Puzzle(PuzzleResult),
    Card(CardResult),
}

/// All that follows from the player's grades. Adding them again, in order, rebuilds it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Learner {
    pub lessons: LessonProgress,
    pub puzzles: PuzzleProgress,
    pub cards: CardProgress,
    /// The date, which decides the puzzle of the day and what is due.
    pub today: Day,
}

impl Learner {
    /// Takes a grade into account.
    pub fn add(&mut self, grade: &Grade) {
        match grade {
            Grade::Exercise(solved) => self.lessons.add(solved.clone()),
            Grade::Card(result) => self.cards.add(*result),
            Grade::Puzzle(result) => self.puzzles.apply(*result),
        }
    }
}

/// A step aside that some courses offer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detour {
    /// Read the lesson's idea again.
    Idea,
    /// Go to the puzzle of the day.
    Daily,
    /// Carry a plan out, or play against it.
    OtherSide,
    /// Show every card of the repertoire, or only the new ones.
    Cards,
}

/// How a page's status is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Right,
    Wrong,
}

/// A board, and the words that go with it.
#[derive(Clone, Debug)]
pub struct Page {
    /// The course's name.
    pub title: String,
    /// Where in the course this is.
    pub heading: String,
    pub game: Game,
    /// The plan that is marked on the board, if one is.
    pub plan: Option<Plan>,
    /// The numbered board that is, if one is.
    pub numbers: Option<Numbered>,
    /// The task or the verdict.
    pub status: String,
    pub tone: Tone,
    pub remark: Remark,
    /// How the learner stands, in a few words each.
    pub facts: Vec<String>,
    /// What line mode prints above the grid, if anything.
    pub caption: Option<String>,
    /// What line mode prints under the status, in place of the facts.
    pub footnotes: Vec<String>,
    /// What line mode asks while no move is due.
    pub prompt: &'static str,
}

impl Page {
    /// The board of `game` under a `title` and a `heading`, with nothing said yet.
    pub(super) fn new(title: &str, heading: &str, game: &Game) -> Self {
        Self {
            title: title.to_owned(),
            heading: heading.to_owned(),
            game: game.clone(),
            plan: None,
            numbers: None,
            status: String::new(),
            tone: Tone::Plain,
            remark: Remark::default(),
            facts: Vec::new(),
            caption: None,
            footnotes: Vec::new(),
            prompt: "Type next to go on, or q to quit:",
        }
    }

    /// The page for `attempt`, with its task and whatever the coach has said of it.
    pub(super) fn of(attempt: &Attempt, title: &str, heading: &str) -> Self {
        let mut page = Self::new(title, heading, &attempt.game);
        (page.status, page.remark) = (attempt.task(), attempt.remark().unwrap_or_default());
        match &attempt.phase {
            Phase::Wrong(_) => {
                (page.tone, page.prompt) = (Tone::Wrong, "Type another column, retry or solution:")
            }
            Phase::Solved => page.tone = Tone::Right,
            _ => {}
        }
        page
    }
}
