//! The two short courses that a review opens: the search for a better move, and a plan to try.

use super::{Attempt, Course, Detour, Exercise, Goal, Learner, Page, Phase, Tone};
use crate::coach::{Plan, Remark, move_name};
use crate::rules::{Game, Move, Outcome};
use crate::util::text::sentence;

/// One position in which an error was made.
pub struct Quiz(Attempt);

impl Quiz {
    /// Asks for a better move in `game` than `played`.
    pub fn new(game: Game, played: Move) -> Self {
        Self(Attempt::new(Exercise::new(game, Goal::Improve(played))))
    }
}

impl Course for Quiz {
    fn attempt(&self) -> Option<&Attempt> {
        Some(&self.0)
    }

    fn attempt_mut(&mut self) -> Option<&mut Attempt> {
        Some(&mut self.0)
    }

    fn page(&self, _: &Learner) -> Page {
        let heading = format!("Move {}", self.0.exercise.start.ply() + 1);
        let mut page = Page::of(&self.0, "Find the better move", &heading);
        match (&self.0.phase, self.0.game.moves().last()) {
            (Phase::Wrong(note), _) => {
                page.status = format!("Not that one. {}", sentence(&note.played.brief()))
            }
            (Phase::Solved, Some(&played)) => {
                page.status = format!("Yes, {} is right!", move_name(played))
            }
            _ => {}
        }
        page
    }

    fn has_more(&self, _: &Learner) -> bool {
        false
    }

    fn go_on(&mut self, _: &Learner) {}
}

/// A plan, which the learner first looks at, and then carries out or tries to beat.
pub struct PlanTrial {
    plan: Plan,
    /// `None` while the learner only looks.
    attempt: Option<Attempt>,
}

impl PlanTrial {
    /// Opens on the filled board.
    pub const fn new(plan: Plan) -> Self {
        Self {
            plan,
            attempt: None,
        }
    }

    /// Starts again from the plan's position, with this `goal`.
    fn begin(&mut self, goal: Goal) {
        let exercise = Exercise {
            plan: Some(self.plan.clone()),
            ..Exercise::new(self.plan.start.clone(), goal)
        };
        self.attempt = Some(Attempt::new(exercise));
    }
}

impl Course for PlanTrial {
    fn attempt(&self) -> Option<&Attempt> {
        self.attempt.as_ref()
    }

    fn attempt_mut(&mut self) -> Option<&mut Attempt> {
        self.attempt.as_mut()
    }

    fn page(&self, _: &Learner) -> Page {
        let (side, start) = (self.plan.side, &self.plan.start);
        let title = format!("{side}'s plan");
        let mut page = match &self.attempt {
            Some(attempt) => Page::of(attempt, &title, ""),
            None => Page {
                status: format!("It wins whatever {} does.", side.other()),
                ..Page::new(&title, "", start)
            },
        };
        if let Some(attempt) = &self.attempt
            && let Some(Outcome::Win(winner)) = attempt.game.outcome()
        {
            match winner == attempt.exercise.side() {
                true => page.status = "You win.".to_owned(),
                false => (page.status, page.tone) = (format!("{winner} wins."), Tone::Plain),
            }
        }
        if page.game.outcome().is_none() {
            let has_discs = !self.plan.cells.is_empty();
            let discs = has_discs.then(|| format!("The small discs can fall only to {side}."));
            page.facts.extend(discs);
            page.plan = Some(self.plan.clone());
        }
        if page.remark.text.is_empty() {
            page.remark = Remark::plain(self.plan.rule());
        }
        page
    }

    fn has_more(&self, _: &Learner) -> bool {
        self.attempt.is_none()
    }

    fn go_on(&mut self, _: &Learner) {
        self.begin(Goal::BeatPlan);
    }

    fn detours(&self) -> &'static [Detour] {
        &[Detour::OtherSide]
    }

    fn take_detour(&mut self, _: Detour, _: &Learner) {
        match self.attempt().map(|it| it.exercise.goal) {
            Some(Goal::FollowPlan) => self.begin(Goal::BeatPlan),
            _ => self.begin(Goal::FollowPlan),
        }
    }
}
