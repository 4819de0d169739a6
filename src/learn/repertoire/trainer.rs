//! The trainer: game after game as Red from the empty board, in which new cards are shown and the others asked for.

use std::collections::{BTreeSet, VecDeque};

use super::CardResult;
use crate::coach::repertoire::{Advice, Repertoire};
use crate::coach::{CoachReply, CoachRequest, Note, Remark};
use crate::engine::Score;
use crate::learn::{Attempt, Course, Detour, Exercise, Goal, Grade, Learner, Page, Phase, Tone};
use crate::rules::{Game, Shape};
use crate::util::text::counted;

/// The course's name.
const TITLE: &str = "Win as Red";
/// What the first page says.
const INTRODUCTION: &str = "Red can win against every reply. You learn how from cards: each is a move to remember, or a plan to follow. \
    New ones are shown, and asked for later. The test is to beat perfect in an ordinary game, with no help.";
/// What the page on reading a plan says, beside one.
const READING: &str = "A plan numbers the cells. Win by force or block if you can. Otherwise play the lowest number that you can reach. \
    Equal numbers are a pair, and cancel: if Yellow takes one, the other counts. Never play under Yellow's threat.";
/// How the marks of a plan are read.
const LEGEND: &str =
    "Red marks are cells to take, rings are pairs, and yellow marks are cells to leave.";

/// One game of the trainer, and any pages that come before it.
#[derive(Clone, Debug)]
pub struct Trainer {
    attempt: Attempt,
    /// How many of the two pages to read are still to come.
    pages: usize,
    /// Whether every card is on show, and not only the new ones.
    shows_all: bool,
    /// The cards that have been on show or gone wrong in this game.
    helped: BTreeSet<usize>,
    /// The cards that have been graded in this game.
    graded: BTreeSet<usize>,
    grades: VecDeque<CardResult>,
    /// The coach's note on the move that is on show.
    note: Option<Box<Note>>,
}

impl Trainer {
    /// Opens on the next game, or for a newcomer on the pages before it.
    pub fn new(learner: &Learner) -> Self {
        // The first game is not steered, so that it is a win over perfect play.
        let next = learner.cards.next(learner.today);
        let target = next.filter(|_| !learner.cards.is_empty());
        Self {
            pages: if learner.cards.is_empty() { 2 } else { 0 },
            ..Self::towards(&target.map_or(Game::new(Shape::STANDARD), |it| it.game()))
        }
    }

    /// A game in which Yellow makes the moves of `target`, which follows the repertoire, and then plays perfectly.
    pub fn towards(target: &Game) -> Self {
        let exercise = Exercise {
            steering: target.columns().collect(),
            ..Exercise::new(Game::new(Shape::STANDARD), Goal::Repertoire)
        };
        Self {
            attempt: Attempt::new(exercise),
            pages: 0,
            shows_all: false,
            helped: BTreeSet::new(),
            graded: BTreeSet::new(),
            grades: VecDeque::new(),
            note: None,
        }
    }

    /// The latest card of the game, if there is one.
    fn card(&self) -> Option<usize> {
        let position = self.attempt.position();
        let game = position.unwrap_or_else(|_| self.attempt.game.clone());
        Repertoire::built_in().cards_in(&game).pop()
    }

    /// What the repertoire does now, if that is on show.
    fn shown(&self) -> Option<Advice> {
        let is_shown = self.shows_all || self.card().is_some_and(|it| self.helped.contains(&it));
        let is_asking = self.attempt.phase == Phase::Asking;
        let advice = Repertoire::built_in().advice(&self.attempt.game);
        advice.filter(|_| is_shown && is_asking)
    }

    /// The coach's note on the move that is on show, if it has come.
    fn current_note(&self) -> Option<&Note> {
        let ply = self.attempt.game.ply() + 1;
        self.note.as_deref().filter(|it| it.ply == ply)
    }

    /// Notes whether the latest card has needed help, and grades those that are behind.
    fn follow(&mut self, learner: &Learner) {
        let card = self.card();
        let has_lost = matches!(&self.attempt.phase, Phase::Wrong(note) if !still_wins(note));
        let is_helped = has_lost || self.attempt.is_hinted() || self.shows_all;
        self.helped
            .extend(card.filter(|&it| is_helped || learner.cards.is_new(it)));
        let mut behind = Repertoire::built_in().cards_in(&self.attempt.game);
        behind.retain(|&it| Some(it) != card || self.attempt.is_over());
        for index in behind.into_iter().filter(|&it| self.graded.insert(it)) {
            // Looking at every card is no failure of one that is known.
            let counts = !self.shows_all || learner.cards.is_new(index);
            let result = CardResult::new(index, !self.helped.contains(&index), learner.today);
            self.grades.extend(counts.then_some(result));
        }
        // Nobody remembers every number, so with its plan hidden any win will do.
        let position = self.attempt.position().ok();
        let advice = position.and_then(|it| Repertoire::built_in().advice(&it));
        if advice.is_some_and(|it| it.card.is_none() && it.plan.is_some())
            && card.is_some_and(|it| !self.helped.contains(&it))
        {
            self.attempt.exercise.goal = Goal::PlayToWin;
        }
    }

    /// One of the pages before the first game.
    fn reading_page(&self) -> Page {
        let all = Repertoire::built_in();
        let first = all.cards.iter().find(|it| it.column.is_none());
        let planned = first.map(|it| it.game());
        match planned.filter(|_| self.pages == 1) {
            Some(game) => Page {
                numbers: all.advice(&game).and_then(|it| it.plan),
                remark: Remark::plain(READING),
                facts: vec![LEGEND.to_owned()],
                ..Page::new(TITLE, "How to read a plan", &game)
            },
            None => Page {
                remark: Remark::plain(INTRODUCTION),
                ..Page::new(TITLE, "The idea", &Game::new(Shape::STANDARD))
            },
        }
    }

    /// Puts `advice` on `page`: a move to remember with its reason, or a plan and its move.
    fn show(&self, page: &mut Page, advice: Advice) {
        let (game, played) = (&self.attempt.game, advice.column.into());
        if advice.card.is_some_and(|it| it.column.is_some()) {
            let reason = self.current_note().and_then(|it| it.reason.as_ref());
            page.status = format!("Remember this move: column {played}.");
            page.remark = match reason.filter(|it| it.question.is_some()) {
                Some(reason) => reason.remark.clone(),
                None => Remark::about(game, played, |name| format!("play {name}")),
            };
            return;
        }
        page.remark = Remark::about(game, played, |name| advice.words(game, &name));
        if let Some(plan) = advice.plan {
            (page.status, page.numbers) = ("Follow the plan.".to_owned(), Some(plan));
            page.facts.insert(0, LEGEND.to_owned());
        }
    }

    /// What is asked for while nothing is on show.
    fn task(&self) -> &'static str {
        match Repertoire::built_in().advice(&self.attempt.game) {
            Some(Advice { card: Some(_), .. }) => "You have seen this position. What do you play?",
            Some(Advice { plan: None, .. }) => "Your move.",
            _ => "Now win it without the plan.",
        }
    }

    /// The words on a game that has been won.
    fn victory(&self) -> &'static str {
        let is_free = self.attempt.exercise.steering.is_empty();
        match (is_free, self.helped.is_empty()) {
            (true, false) => "You beat perfect play, with the cards on show!",
            (_, true) => "You win, all from memory!",
            (false, false) => "You win!",
        }
    }
}

impl Course for Trainer {
    fn attempt(&self) -> Option<&Attempt> {
        Some(&self.attempt).filter(|_| self.pages == 0)
    }

    fn attempt_mut(&mut self) -> Option<&mut Attempt> {
        Some(&mut self.attempt).filter(|_| self.pages == 0)
    }

    fn request(&self) -> Option<CoachRequest> {
        let game = &self.attempt()?.game;
        let unexplained = self.shown().filter(|_| self.current_note().is_none());
        let shown = unexplained.filter(|it| it.card.is_some_and(|it| it.column.is_some()));
        let reason = shown.map(|it| CoachRequest::Judge(game.clone(), it.column.into()));
        self.attempt.request().or(reason)
    }

    fn receive(&mut self, reply: CoachReply) {
        match reply {
            CoachReply::Note(note) if self.attempt.request().is_none() => self.note = Some(note),
            reply => self.attempt.receive(reply),
        }
    }

    fn page(&self, learner: &Learner) -> Page {
        if self.pages > 0 {
            return self.reading_page();
        }
        let due = learner.cards.due(learner.today).len();
        let heading = format!("{} to learn by heart", counted(due, "card"));
        let mut page = Page::of(&self.attempt, TITLE, if due > 0 { &heading } else { "" });
        page.facts.push(format!("{}.", learner.cards.tally()));
        match (&self.attempt.phase, self.shown()) {
            (_, Some(advice)) => self.show(&mut page, advice),
            (Phase::Asking, None) => page.status = self.task().to_owned(),
            (Phase::Wrong(note), _) if still_wins(note) => {
                let played = note.played.subject;
                page.status = format!("Column {played} wins too, but the card has another move.");
                (page.tone, page.remark) = (Tone::Plain, Remark::default());
            }
            (Phase::Wrong(note), _) => {
                page.status = format!("Column {} gives the win away.", note.played.subject)
            }
            (Phase::Solved, _) => {
                (page.status, page.footnotes) = (self.victory().to_owned(), page.facts.clone());
            }
            _ => page.status = String::new(),
        }
        page
    }

    fn go_on(&mut self, learner: &Learner) {
        if self.pages > 0 {
            self.pages -= 1;
        } else {
            *self = Self {
                pages: 0,
                shows_all: self.shows_all,
                ..Self::new(learner)
            };
        }
    }

    fn take_grade(&mut self, learner: &Learner) -> Option<Grade> {
        if self.pages == 0 {
            self.follow(learner);
        }
        self.grades.pop_front().map(Grade::Card)
    }

    fn detours(&self) -> &'static [Detour] {
        &[Detour::Idea, Detour::Cards]
    }

    fn take_detour(&mut self, detour: Detour, _: &Learner) {
        match detour {
            Detour::Cards => self.shows_all ^= true,
            _ => self.pages = 2,
        }
    }
}

/// Whether the move of `note` is proven to keep the win.
fn still_wins(note: &Note) -> bool {
    note.played.assessment.reaches(Score::WIN) == Some(true)
}
