//! The one screen for a course of exercises: a lesson, puzzles, the search for a better move, or a plan.

use std::time::Duration;

use super::puzzles::MistakeList;
use crate::coach::{CoachReply, CoachRequest, Plan};
use crate::learn::{Attempt, Course, Detour, Phase, PlanTrial, Tone};
use crate::rules::{Game, Move};
use crate::store::{StoreReply, StoreRequest};
use crate::ui::board::{BoardInput, Gesture, LATE_KEYS, Scene};
use crate::ui::keys::{self, KeyRow, Keys};
use crate::ui::widgets::{Ink, Panel, Phrase, Rank, Room};
use crate::ui::{Context, Input, Route, Screen, Transition, View};

/// The time between one disc and the next that the learner does not drop, so that each can be seen.
const REPLY_PAUSE: Duration = Duration::from_millis(600);

/// The refusal of a move on a page that is only to be read.
const READ_ON: &str = "press Enter to go on";

/// What a key asks for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Intent {
    GoOn,
    Retry,
    Hint,
    Solution,
    Line,
    Plan,
    PlayOn,
    Threats,
    Detour(Detour),
    Choose,
    Back,
}

/// A course, paced so that each move can be seen.
pub struct ExerciseScreen {
    course: Box<dyn Course>,
    board: BoardInput,
    /// The position on the board, which may be one disc behind the course's.
    shown: Game,
    /// Brings a run of mistakes those of the games that are judged meanwhile.
    mistakes: MistakeList,
    shows_threats: bool,
    /// When the next disc that is not the learner's may fall.
    due: Duration,
    /// Whether such a disc is waiting.
    is_pending: bool,
    /// Until when an Enter is taken for a second press of the one that dropped.
    enter_from: Duration,
}

impl ExerciseScreen {
    /// Opens `course`, and makes any `first` move.
    pub fn open(course: Box<dyn Course>, first: Option<Move>, context: &mut Context) -> Self {
        let shown = course.page(&context.learner).game;
        let mut board = BoardInput::new(shown.shape(), context);
        board.leave_full_column(&shown);
        let mut screen = Self {
            course,
            board,
            shown,
            mistakes: MistakeList::default(),
            shows_threats: false,
            due: context.now + REPLY_PAUSE,
            is_pending: false,
            enter_from: context.now,
        };
        if let Some(played) = first {
            screen.play(played, context);
        }
        screen
    }

    /// The attempt that is on show, unless a page is only to be read.
    pub fn attempt(&self) -> Option<&Attempt> {
        self.course.attempt()
    }

    /// Whether Enter drops a disc.
    fn is_asking(&self) -> bool {
        self.attempt()
            .is_some_and(|it| matches!(it.phase, Phase::Asking | Phase::Replying | Phase::Judging))
    }

    /// The plan that goes with the move that was right, once the exercise is over.
    fn plan(&self) -> Option<Plan> {
        let plan = self.attempt().filter(|it| it.is_over())?.note()?.plan();
        plan.cloned()
    }

    /// Its keys. Enter is the obvious next step, wherever there is no disc to drop.
    fn table(&self, context: &Context) -> Keys<Intent> {
        let (attempt, has_more) = (self.attempt(), self.course.has_more(&context.learner));
        let has = |detour| self.course.detours().contains(&detour);
        let costs_try = has(Detour::Daily) && attempt.is_some_and(|it| it.first_try.is_none());
        let hint = if costs_try { "hint (a miss)" } else { "hint" };
        let next = match has(Detour::OtherSide) {
            _ if !has_more => "done",
            true => "try to beat it",
            false => "next",
        };
        let is_wrong = attempt.is_some_and(|it| matches!(it.phase, Phase::Wrong(_)));
        let is_over = attempt.is_none_or(Attempt::is_over);
        let has_plan = self.plan().is_some();
        let has_line = attempt.and_then(Attempt::line).is_some();
        let allows_threats = is_over || !has(Detour::Daily);
        Keys::new()
            .when(is_wrong, |it| {
                it.key(keys::ENTER, Intent::Retry)
                    .help("take that move back")
                    .shown("try again")
            })
            .when(is_over, |it| it.key(keys::ENTER, Intent::GoOn).shown(next))
            .when(has(Detour::OtherSide), |it| {
                it.key(keys::PLAN, Intent::Detour(Detour::OtherSide))
                    .help("carry the plan out, or play against it")
                    .shown("swap sides")
            })
            .when(has(Detour::Cards) && attempt.is_some(), |it| {
                it.key(keys::PLAN, Intent::Detour(Detour::Cards))
                    .help("show every card and plan, or only the new ones")
                    .shown_if(!is_over, "cards")
            })
            .when(attempt.is_some(), |it| {
                it.key(keys::HINT, Intent::Hint)
                    .shown_if(!is_over && !has(Detour::OtherSide), hint)
                    .key(keys::SOLUTION, Intent::Solution)
                    .shown_if(!is_over && !has(Detour::Daily) || is_wrong, "solution")
            })
            .when(has_plan, |it| it.offer(keys::PLAN, Intent::Plan))
            .when(has_line, |it| it.offer(keys::LINE_ON, Intent::Line))
            .when(has(Detour::Daily), |it| {
                it.key(keys::GO_TO, Intent::Choose)
                    .help("choose puzzles, or the puzzle of the day")
                    .shown_if(!is_over, "puzzles")
            })
            .when(attempt.is_some(), |it| {
                it.key(keys::RESTART, Intent::Retry)
                    .and(keys::UNDO, Intent::Retry)
            })
            .when(has_more, |it| it.key(keys::NEXT, Intent::GoOn))
            .when(has(Detour::Idea), |it| {
                it.key(keys::LESSON, Intent::Detour(Detour::Idea))
                    .help("read the idea again")
            })
            .when(is_over && attempt.is_some(), |it| {
                it.key(keys::PLAY_ON, Intent::PlayOn)
                    .help("play this position out against the computer")
                    .shown_if(has(Detour::Daily), "play it out")
            })
            .when(allows_threats, |it| it.key(keys::THREATS, Intent::Threats))
            .offer(keys::BACK, Intent::Back)
    }

    /// Makes the learner's move, or says why not.
    fn play(&mut self, played: Move, context: &mut Context) {
        let Some(attempt) = self.course.attempt_mut() else {
            return context.refuse(READ_ON);
        };
        if context.check(attempt.play(played)).is_some() {
            self.shown = attempt.game.clone();
            self.board.let_fall(&self.shown, context);
            (self.due, self.enter_from) = (context.now + REPLY_PAUSE, context.now + LATE_KEYS);
        }
    }

    /// Does what a key asks for.
    fn follow(&mut self, intent: Intent, context: &mut Context) -> Transition {
        let awaits_verdict = self.attempt().is_some_and(Attempt::awaits_verdict);
        let has_more = self.course.has_more(&context.learner);
        match (intent, self.course.attempt_mut()) {
            (Intent::Back, _) => return Transition::Back,
            _ if awaits_verdict => context.refuse("wait for the verdict on that move"),
            (Intent::Retry, Some(attempt)) => attempt.retry(),
            (Intent::Hint, Some(attempt)) => _ = context.check(attempt.ask_for_hint()),
            (Intent::Solution, Some(attempt)) => attempt.reveal(),
            (Intent::Threats, _) => self.shows_threats ^= true,
            (Intent::Detour(detour), _) => self.course.take_detour(detour, &context.learner),
            (Intent::GoOn, _) if !has_more => return Transition::Back,
            (Intent::GoOn, _) => self.course.go_on(&context.learner),
            _ => {
                let route = self.route(intent, context);
                return route.map_or(Transition::Stay, Transition::Push);
            }
        }
        self.board
            .suggest(self.course.attempt().and_then(Attempt::answer), &self.shown);
        self.due = context.now + REPLY_PAUSE;
        Transition::Stay
    }

    /// The screen that `intent` opens over this one.
    fn route(&self, intent: Intent, context: &Context) -> Option<Route> {
        Some(match intent {
            Intent::Line => Route::Line(Box::new(self.attempt()?.line()?.clone())),
            Intent::Plan => Route::course(PlanTrial::new(self.plan()?)),
            Intent::PlayOn => {
                let exercise = &self.attempt()?.exercise;
                let (start, level) = (exercise.start.clone(), context.choices.settings.level);
                Route::SecondTry(context.second_try(start, level, exercise.side()))
            }
            _ => Route::PuzzleChoice,
        })
    }

    /// Brings the board up to the course's position. One disc more falls once it is due; any other change is at once.
    fn catch_up(&mut self, context: &Context) {
        let game = self.course.page(&context.learner).game;
        let is_next = game.ply() > 0 && game.opening(game.ply() - 1) == self.shown;
        self.is_pending =
            self.attempt().is_some_and(Attempt::has_step) || is_next && context.now < self.due;
        if is_next && context.now >= self.due {
            self.board.let_fall(&game, context);
            (self.shown, self.due) = (game, context.now + REPLY_PAUSE);
        } else if !is_next && game != self.shown {
            if game.shape() != self.shown.shape() {
                self.board = BoardInput::new(game.shape(), context);
            }
            self.board.show(&game);
            self.board.leave_full_column(&game);
            self.shown = game;
        }
    }
}

impl Screen for ExerciseScreen {
    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        let is_late = context.now < self.enter_from && BoardInput::is_move(&input);
        let table = Keys::new().when(self.board.prompt().is_empty(), |_| self.table(context));
        let is_stray = input.key().is_some_and(|key| table.intent(key).is_none());
        if is_stray && self.attempt().is_none() {
            context.refuse(READ_ON);
            return Transition::Stay;
        }
        match self.board.handle(&input, &self.shown, &table, context) {
            Some(Gesture::Intent(intent)) if !is_late => return self.follow(intent, context),
            Some(Gesture::Play(played)) if !is_late || self.is_asking() => {
                self.play(played, context)
            }
            _ => {}
        }
        Transition::Stay
    }

    fn keys(&self, context: &Context) -> Vec<KeyRow> {
        match self.is_asking() {
            true => BoardInput::rows(&self.shown, self.table(context)),
            false => self.table(context).rows,
        }
    }

    fn view<'a>(&'a self, context: &'a Context) -> View<'a> {
        let page = self.course.page(&context.learner);
        let to_move = self.attempt().map(|it| &it.phase) == Some(&Phase::Asking);
        let mut scene = Scene::in_play(&self.shown, &self.board, context.now, to_move);
        page.plan.iter().for_each(|plan| scene.mark_plan(plan));
        if let Some(board) = page.numbers.filter(|_| page.game == self.shown) {
            scene.mark_numbers(&board, &page.game);
        }
        let words = scene.point_at(&page.remark);
        let threats = scene.mark_threats(self.shows_threats);
        let ink = match page.tone {
            Tone::Plain => Ink::Bold,
            Tone::Right => Ink::Good,
            Tone::Wrong => Ink::Bad,
        };
        let panel = Panel::titled(&page.title)
            .tight()
            .phrases(Rank::Detail, [Phrase::dim(page.heading)])
            .phrases(Rank::Urgent, [Phrase::new(page.status, ink)])
            .phrases(Rank::Urgent, [Phrase::bold(self.board.prompt())])
            .notice(context)
            .prose(Rank::Main, words)
            .prose(Rank::Detail, threats);
        let facts = move |room: Room| {
            let facts = page.facts.iter().map(Phrase::dim);
            facts.flat_map(|it| it.wrapped(room.width)).collect()
        };
        View::new(scene, panel.lines(Rank::Extra, 0, facts))
    }

    fn help_section(&self) -> &'static str {
        match self.course.detours().contains(&Detour::Cards) {
            true => "Win as Red",
            false => "Lessons and puzzles",
        }
    }

    /// Saves a grade, renews the list of mistakes, and plays the other side's disc once it is due.
    fn advance(&mut self, context: &mut Context) -> Transition {
        if let Some(all) = self.course.mistakes_mut()
            && let Some(newer) = self.mistakes.poll(context).filter(|it| !it.is_empty())
        {
            *all = newer;
        }
        let open = self.course.attempt_mut();
        if let Some(attempt) = open.filter(|it| it.has_step() && self.due <= context.now) {
            attempt.step();
            context.notice = None;
        }
        while let Some(grade) = self.course.take_grade(&context.learner) {
            context.learner.add(&grade);
            context.send(StoreRequest::Grade(grade));
        }
        self.catch_up(context);
        Transition::Stay
    }

    fn wake_at(&self, now: Duration) -> Option<Duration> {
        let due = self.is_pending.then_some(self.due);
        self.board.next_frame(now).or(due)
    }

    fn coach_request(&self) -> Option<CoachRequest> {
        self.course.request()
    }

    fn receive_coach(&mut self, reply: CoachReply) {
        self.course.receive(reply);
        self.board
            .suggest(self.course.attempt().and_then(Attempt::answer), &self.shown);
    }

    fn receive_store(&mut self, reply: &StoreReply) {
        self.mistakes.receive(reply);
    }

    /// A puzzle's position stays here until its first try has ended.
    fn analysable(&self) -> Option<Game> {
        let is_secret = self.course.detours().contains(&Detour::Daily) && self.is_asking();
        (!is_secret).then(|| self.shown.clone())
    }

    fn board_input(&mut self) -> Option<&mut BoardInput> {
        Some(&mut self.board)
    }
}
