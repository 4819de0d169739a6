//! A learner's way through one lesson: its idea, each exercise, and its end.

use std::cmp::Ordering;

use super::{Lesson, SolvedExercise};
use crate::coach::{CoachReply, CoachRequest, Note, Question, Remark};
use crate::engine::Score;
use crate::learn::{Attempt, Course, Detour, Exercise, Grade, Learner, Page, Phase, Tone};
use crate::rules::{Game, Outcome};
use crate::util::rng::SeededRng;

/// The questions that the drill mixes. Those that decide the most games come twice.
const DRILLED: [Question; 12] = [
    Question::Force,
    Question::Defend,
    Question::OnTop,
    Question::StopOnTop,
    Question::KeepThreat,
    Question::MakeThreat,
    Question::MakeThreat,
    Question::StopThreat,
    Question::StopThreat,
    Question::StartThreat,
    Question::CellAbove,
    Question::BestCell,
];

/// A lesson, and the part of it that the learner is at.
#[derive(Clone, Debug)]
pub struct LessonRun {
    lesson: &'static Lesson,
    /// The exercise that is open, or that comes after the idea.
    index: usize,
    /// `None` after the last exercise, and while the drill waits for its next.
    attempt: Option<Attempt>,
    /// Whether the idea is on show in place of that.
    shows_idea: bool,
    /// Decides the drill's positions. It changes with the day, and with each one that is solved.
    seed: u64,
}

impl LessonRun {
    /// Opens on the idea, which leads to the first exercise that is not solved.
    pub fn new(lesson: &'static Lesson, learner: &Learner) -> Self {
        let index = learner.lessons.first_unsolved(lesson).unwrap_or(0);
        Self {
            lesson,
            index,
            attempt: lesson.exercises.get(index).cloned().map(Attempt::new),
            shows_idea: true,
            seed: learner.today.0 << 32 | learner.lessons.drilled() as u64,
        }
    }

    /// The next lesson that is not done, or else an earlier one, or else the drill.
    fn upcoming(&self, learner: &Learner) -> Option<&'static Lesson> {
        let mut later = Lesson::all().iter().skip(self.lesson.number());
        let next = later.find(|lesson| !learner.lessons.is_done(lesson));
        next.or_else(|| learner.lessons.next_lesson().or(Lesson::drill()))
    }

    /// How the lesson and the syllabus stand, and what comes next.
    fn end_page(&self, title: &str, learner: &Learner) -> Page {
        let mut page = Page::new(title, "The end", &self.lesson.example);
        let solved = learner.lessons.solved(self.lesson);
        let all = self.lesson.exercises.len();
        if solved == all {
            (page.status, page.tone) = ("Lesson done!".to_owned(), Tone::Right);
        } else {
            page.status = format!("You solved {solved} of {all}. The others will wait for you.");
        }
        let upcoming = self.upcoming(learner);
        let next = upcoming.map_or(String::new(), |next| format!("Next: {}.", next.title));
        page.remark = Remark::plain(format!("{}.", learner.lessons.tally())).then(&next);
        page
    }

    /// The page for `attempt`, in a teacher's words.
    fn exercise_page(&self, title: &str, attempt: &Attempt) -> Page {
        let heading = match self.lesson.exercises.len() {
            0 => format!("Position {}", self.index + 1),
            all => format!("Exercise {} of {all}", self.index + 1),
        };
        let mut page = Page::of(attempt, title, &heading);
        match &attempt.phase {
            Phase::Wrong(note) => page.status = correction(note),
            Phase::Solved => page.status = praise(&attempt.game).to_owned(),
            _ => {}
        }
        page.remark = self.remark(attempt);
        page
    }

    /// What is said beside `attempt`: the lesson's own words, or the coach's if they have been taught.
    fn remark(&self, attempt: &Attempt) -> Remark {
        let (exercise, question) = (&attempt.exercise, attempt.question());
        let is_taught = question.is_none_or(|it| self.lesson.has_taught(it));
        let coached = attempt.remark().filter(|_| is_taught).unwrap_or_default();
        let own_tip = Some(&exercise.tip).filter(|it| !it.words.is_empty());
        let tip = own_tip.unwrap_or(&self.lesson.tip).remark();
        let has_tip = attempt.moves_made() <= 1 && !tip.text.is_empty();
        match (&attempt.phase, attempt.answer()) {
            (_, Some(answer)) if !is_taught => Remark::to_play(&attempt.game, answer),
            (Phase::Solved, _) if !exercise.why.words.is_empty() => exercise.why.remark(),
            // The wrong move may have filled a cell that the tip speaks of, so only plain words follow the coach's.
            (Phase::Wrong(_), _) if has_tip && tip.cells.is_empty() => coached.then(&tip.text),
            (Phase::Asking, None) if has_tip && attempt.first_try == Some(false) => tip,
            (Phase::Asking | Phase::Replying, None)
                if attempt.moves_made() > 0 && !attempt.is_hinted() =>
            {
                Remark::plain(exchange(attempt))
            }
            _ => coached,
        }
    }

    /// The request for the drill's next position, while that is awaited.
    fn next_position(&self) -> Option<CoachRequest> {
        let seed = SeededRng::keyed(self.seed, [self.index as u64]).bits();
        let question = DRILLED[seed as usize % DRILLED.len()];
        let is_awaited = self.lesson.is_drill() && self.attempt.is_none();
        is_awaited.then_some(CoachRequest::Drill(question, seed))
    }
}

impl Course for LessonRun {
    fn attempt(&self) -> Option<&Attempt> {
        self.attempt.as_ref().filter(|_| !self.shows_idea)
    }

    fn attempt_mut(&mut self) -> Option<&mut Attempt> {
        self.attempt.as_mut().filter(|_| !self.shows_idea)
    }

    fn page(&self, learner: &Learner) -> Page {
        let title = match self.lesson.is_drill() {
            true => self.lesson.title.clone(),
            false => format!("Lesson {}: {}", self.lesson.number(), self.lesson.title),
        };
        let example = |heading| Page::new(&title, heading, &self.lesson.example);
        let mut page = match self.attempt() {
            Some(attempt) => self.exercise_page(&title, attempt),
            None if self.shows_idea => Page {
                remark: self.lesson.idea.remark(),
                ..example("The idea")
            },
            None if self.lesson.is_drill() => example("Finding a position"),
            None => self.end_page(&title, learner),
        };
        page.caption = Some(format!("{}. {}.", page.title, page.heading));
        page
    }

    fn request(&self) -> Option<CoachRequest> {
        self.next_position().or_else(|| self.attempt()?.request())
    }

    fn receive(&mut self, reply: CoachReply) {
        match (reply, self.attempt.as_mut()) {
            (CoachReply::Drill(drill), None) => {
                let exercise = Exercise::keeping(drill.game, drill.is_won, &drill.accepted);
                self.attempt = Some(Attempt::new(exercise));
            }
            (reply, Some(attempt)) => attempt.receive(reply),
            (_, None) => {}
        }
    }

    fn go_on(&mut self, learner: &Learner) {
        if self.shows_idea {
            self.shows_idea = false;
        } else if self.attempt.is_some() || self.lesson.is_drill() {
            self.index += 1;
            let exercise = self.lesson.exercises.get(self.index).cloned();
            self.attempt = exercise.map(Attempt::new);
        } else if let Some(lesson) = self.upcoming(learner) {
            *self = Self::new(lesson, learner);
        }
    }

    /// An exercise counts once it has been played right, with or without help.
    fn take_grade(&mut self, learner: &Learner) -> Option<Grade> {
        let attempt = self.attempt().filter(|it| it.phase == Phase::Solved)?;
        let solved = SolvedExercise::new(self.lesson, &attempt.exercise);
        (!learner.lessons.has(self.lesson, &attempt.exercise)).then_some(Grade::Exercise(solved))
    }

    fn detours(&self) -> &'static [Detour] {
        &[Detour::Idea]
    }

    fn take_detour(&mut self, _: Detour, _: &Learner) {
        self.shows_idea = true;
    }
}

/// The verdict on the wrong move of `note`: how the game then ends, with best play.
fn correction(note: &Note) -> String {
    let result = match note.scores.map(|(score, _)| score.cmp(&Score::DRAW)) {
        Some(Ordering::Greater) => "wins too, but more slowly",
        Some(Ordering::Equal) => "leads only to a tie",
        Some(Ordering::Less) => "loses",
        None => "does not meet the goal",
    };
    format!("Not that one. Column {} {result}.", note.played.subject)
}

/// The verdict on an exercise that was solved with `game`.
const fn praise(game: &Game) -> &'static str {
    match game.outcome() {
        Some(Outcome::Win(_)) => "Yes! Four in a row.",
        Some(Outcome::Tie) => "Yes! The board is full, and you did not lose.",
        None => "Yes, that is right!",
    }
}

/// That the learner's last move was right, and the answer to it once that is made.
fn exchange(attempt: &Attempt) -> String {
    let (last, other) = (attempt.game.moves().last(), attempt.game.turn().other());
    match last.filter(|_| attempt.phase == Phase::Asking) {
        Some(reply) => format!("Good move. {other} answered in column {reply}."),
        None => "Good move.".to_owned(),
    }
}
