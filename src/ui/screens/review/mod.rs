//! The review: the error that mattered most, the other key moments, and every move with its verdict.

mod chart;

use crate::coach::{CoachReply, CoachRequest, Note, Plan, Review};
use crate::learn::{Lesson, LessonRun, PlanTrial, Quiz, Trainer};
use crate::notation::reader::Export;
use crate::rules::{Column, Disc, Game, Move};
use crate::ui::board::Scene;
use crate::ui::keys::{self, KeyRow, Keys};
use crate::ui::widgets::{Cast, Ink, Panel, Phrase, Rank, Room, list};
use crate::ui::{Context, Input, Key, Route, Screen, Target, Transition, View};

/// What is said of a move that the review leaves out.
const GIVEN: &str =
    "This move is part of the position that the game started from. It is not judged.";

/// What a key asks for.
#[derive(Clone, Copy)]
enum Intent {
    Step(isize),
    NextMoment,
    /// Look for a better move, starting with this one if any.
    Try(Option<Move>),
    Line,
    Plan,
    Lesson,
    Drill,
    PlayOn,
    Threats,
    Back,
}

/// A review, and the part of it that is on show.
pub struct ReviewScreen {
    review: Review,
    cast: Cast,
    /// The number of the move on show, 0 for the empty board; `None` for the summary.
    ply: Option<usize>,
    shows_threats: bool,
}

impl ReviewScreen {
    /// Opens the `review` of a game between this `cast` on its summary.
    pub const fn new(review: Review, cast: Cast) -> Self {
        Self {
            review,
            cast,
            ply: None,
            shows_threats: false,
        }
    }

    /// The key moments, once the review is finished.
    fn key_moments(&self) -> Vec<&Note> {
        let moments = || self.review.key_moments(self.cast.side);
        self.review.is_finished.then(moments).unwrap_or_default()
    }

    /// The verdict on the move on show; on the summary, the error that it speaks of.
    fn note(&self) -> Option<&Note> {
        match self.ply {
            Some(ply) => self.review.note(ply),
            None => self.key_moments().first().copied(),
        }
    }

    /// How many moves are on the board. The summary shows the position in which its error was made.
    fn shown(&self) -> usize {
        let before_error = self.note().map(|it| it.ply - 1);
        let end = self.review.game.ply();
        self.ply.or(before_error).unwrap_or(end)
    }

    /// The verdict on the move on show, but not on the summary, which gives no answer away.
    fn told(&self) -> Option<&Note> {
        self.ply.and(self.note())
    }

    /// The plan that goes with the move on show.
    fn plan(&self) -> Option<&Plan> {
        self.told()?.plan()
    }

    /// The number of the move at which Red left the repertoire and the win, unless the player had Yellow.
    fn departure(&self) -> Option<usize> {
        let is_red = self.cast.side != Some(Disc::Yellow) && self.review.is_finished;
        is_red.then(|| Some(self.review.departure()?.0))?
    }

    /// Its keys.
    fn table(&self) -> Keys<Intent> {
        let has_line = self.told().is_some_and(|it| it.line.is_some());
        let has_plan = self.plan().is_some();
        let has_lesson = self.told().and_then(Lesson::for_error).is_some();
        let next = self.ply.map_or("why", |_| "next moment");
        Keys::new()
            .when(self.note().is_some_and(Note::is_error), |it| {
                it.key(keys::ENTER, Intent::Try(None))
                    .help("find a better move; a digit tries one at once")
                    .shown("try again")
            })
            .key(keys::NEXT, Intent::NextMoment)
            .help("to the next key moment")
            .shown_if(!self.key_moments().is_empty(), next)
            .when(self.departure().is_some(), |it| {
                it.key(keys::DRILL, Intent::Drill)
                    .shown_if(self.ply.is_none(), "train")
            })
            .offer(keys::LEFT, Intent::Step(-1))
            .and(keys::RIGHT, Intent::Step(1))
            .also(keys::UP, Intent::Step(-1))
            .also(keys::DOWN, Intent::Step(1))
            .key(keys::FIRST, Intent::Step(isize::MIN))
            .and(keys::LAST, Intent::Step(isize::MAX))
            .when(has_plan, |it| it.offer(keys::PLAN, Intent::Plan))
            .when(has_line, |it| {
                it.offer(keys::LINE_ON, Intent::Line)
                    .also(keys::ENTER, Intent::Line)
            })
            .when(has_lesson, |it| it.offer(keys::LESSON, Intent::Lesson))
            .offer(keys::PLAY_ON, Intent::PlayOn)
            .help("play the computer from before this move")
            .key(keys::THREATS, Intent::Threats)
            .offer(keys::BACK, Intent::Back)
            .also(keys::REVIEW, Intent::Back)
    }

    /// What `input` asks for. A column, typed or clicked, is a try at a better move.
    fn intent(&self, input: &Input, context: &mut Context) -> Option<Intent> {
        let can_try = self.note().is_some_and(Note::is_error);
        let has_digits = self.review.game.shape().columns() <= 9;
        let tried = match *input {
            Input::Key(Key::Char(digit @ '1'..='9')) if can_try && has_digits => {
                Column::at(digit as usize - '1' as usize)
            }
            Input::Click(Target::Column(column)) if can_try => column,
            _ => return self.table().press(input, context),
        };
        Some(Intent::Try(Some(Move::Drop(tried))))
    }

    /// Goes on to the next key moment, and after the last to the summary; or says why there is none.
    fn next_moment(&mut self, context: &mut Context) {
        let moments = Vec::from_iter(self.key_moments().iter().map(|it| it.ply));
        match self.ply {
            _ if !self.review.is_finished => context.refuse("the review is not finished yet"),
            _ if moments.is_empty() => context.refuse("this review has no key moment"),
            None => self.ply = self.note().map(|it| it.ply),
            Some(ply) => {
                let place = moments.iter().position(|&it| it == ply);
                self.ply = moments.get(place.map_or(0, |it| it + 1)).copied();
            }
        }
    }

    /// The screen that `intent` opens over this one.
    fn route(&self, intent: Intent, context: &Context) -> Option<Route> {
        let ply = self.note().map_or(self.shown(), |it| it.ply);
        let before = self.review.game.opening(ply.saturating_sub(1));
        let (learner, side) = (&context.learner, before.turn());
        let level = self.cast.level.unwrap_or(context.choices.settings.level);
        Some(match intent {
            Intent::Try(first) => {
                let quiz = Quiz::new(before, self.note()?.played.subject);
                Route::Course(Box::new(quiz), first)
            }
            Intent::Line => Route::Line(Box::new(self.note()?.line.clone()?)),
            Intent::Plan => Route::course(PlanTrial::new(self.plan()?.clone())),
            Intent::Drill => Route::course(Trainer::towards(
                &self.review.game.opening(self.departure()? - 1),
            )),
            Intent::Lesson => {
                Route::course(LessonRun::new(Lesson::for_error(self.note()?)?, learner))
            }
            _ => Route::SecondTry(context.second_try(before, level, side)),
        })
    }

    /// `panel` with the sentence that the review opens on, and each side's accuracy.
    fn summary<'a>(&'a self, panel: Panel<'a>) -> Panel<'a> {
        let review = &self.review;
        if !review.is_finished {
            let total = review.game.ply() - review.given;
            let words = format!("Reviewing: {} of {} moves", review.notes().count(), total);
            return panel.prose(Rank::Main, words);
        }
        let accuracy = |side| {
            let name = self.cast.name(side);
            let percent = 100.0 * review.accuracy(side)?;
            Some(Phrase::disc(side).then(Phrase::plain(format!(" {} {:.0}%", name, percent))))
        };
        let sides = [self.cast.seat, self.cast.seat.other()].into_iter();
        let accuracy = Vec::from_iter(sides.filter_map(accuracy));
        let headline = Phrase::bold(review.headline(self.cast.side, |side| self.cast.name(side)));
        let departure = self.departure().and(review.departure_sentence());
        panel
            .phrases(Rank::Urgent, [headline])
            .prose(Rank::Main, departure.unwrap_or_default())
            .when(!accuracy.is_empty(), |it| {
                it.phrases(Rank::Detail, [Phrase::dim("Accuracy")])
                    .tight()
                    .phrases(Rank::Detail, accuracy)
            })
            .when(!self.key_moments().is_empty(), |it| {
                it.lines(Rank::Detail, 3, |room| self.moment_list(room))
            })
    }

    /// The key moments under their heading, each of which opens on a click.
    fn moment_list(&self, room: Room) -> Vec<Phrase> {
        let mut lines = vec![Phrase::dim("Key moments")];
        for note in self.key_moments() {
            let fault = note.cause().map_or(note.label(), |it| it.fault().into());
            let words = Phrase::plain(format!("Move {}: {fault}", note.ply));
            let wrapped = words.wrapped(room.width.saturating_sub(2));
            let own = Phrase::side_by_side(vec![Phrase::disc(note.player())], 2, wrapped);
            let target = Target::Entry(note.ply - 1);
            // Half of a moment would say something else.
            if lines.len() + own.len() > room.height.into() {
                break;
            }
            lines.extend(own.into_iter().map(|it| it.clickable(target)));
        }
        lines
    }

    /// The moves round the one on show.
    fn move_list(&self, room: Room) -> Vec<Phrase> {
        let line = |index: usize| {
            let is_shown = Some(index + 1) == self.ply;
            list::row(self.row(index + 1), index, is_shown, room.width.min(30))
        };
        let selected = self.shown().saturating_sub(1);
        list::window(room, self.review.game.ply(), selected, line)
    }

    /// One move in a list: its number, its side, the move and its verdict.
    fn row(&self, ply: usize) -> Phrase {
        let (note, played) = (self.review.note(ply), self.review.game.moves()[ply - 1]);
        let verdict = match note {
            Some(note) if note.is_error() => Phrase::new(note.label(), Ink::Bad),
            Some(note) => Phrase::plain(note.label()),
            None if ply <= self.review.given => Phrase::plain("given"),
            None => Phrase::plain("..."),
        };
        let number = Phrase::plain(format!("{ply:>2}"));
        let disc = Phrase::disc(Disc::after(ply - 1));
        let column = Phrase::plain(played.to_string());
        Phrase::joined([number, disc, column, verdict], " ")
    }

    /// `panel` with the verdict on the move at `ply` and its reason, whose cells are marked on `scene`.
    fn verdict<'a>(&'a self, panel: Panel<'a>, ply: usize, scene: &mut Scene) -> Panel<'a> {
        let Some(note) = self.note() else {
            let is_given = (1..=self.review.given).contains(&ply);
            return panel.when(is_given, |it| it.prose(Rank::Main, GIVEN));
        };
        let words = Phrase::bold(format!(" Move {ply}, {}:", self.cast.name(note.player())));
        let heading = Phrase::disc(note.player()).then(words);
        let (ink, remark) = match note.is_error() {
            true => (Ink::Bad, note.remark()),
            false => (Ink::Bold, note.account()),
        };
        let cause = note.cause();
        let ask = cause.map(|it| format!("Next time ask: {}", it.words()));
        let key = keys::LESSON.keys[0];
        let lesson = Lesson::for_error(note).map(|it| format!("Lesson ({key}): {}.", it.title));
        panel
            .phrases(Rank::Urgent, [heading, Phrase::new(note.label(), ink)])
            .tight()
            .prose(Rank::Main, scene.point_at(&remark))
            .prose(Rank::Detail, ask.unwrap_or_default())
            .prose(Rank::Detail, lesson.unwrap_or_default())
    }
}

impl Screen for ReviewScreen {
    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        let last = self.review.game.ply();
        match (self.intent(&input, context), input) {
            (Some(Intent::Step(steps)), _) => {
                self.ply = Some(self.shown().saturating_add_signed(steps).min(last))
            }
            (Some(Intent::NextMoment), _) => self.next_moment(context),
            (Some(Intent::Threats), _) => self.shows_threats ^= true,
            (Some(Intent::Back), _) => return Transition::Back,
            (Some(intent), _) => {
                let route = self.route(intent, context);
                return route.map_or(Transition::Stay, Transition::Push);
            }
            (None, Input::Click(Target::Entry(index))) => self.ply = Some(last.min(index + 1)),
            (None, _) => {}
        }
        Transition::Stay
    }

    fn keys(&self, _: &Context) -> Vec<KeyRow> {
        self.table().rows
    }

    fn view<'a>(&'a self, context: &'a Context) -> View<'a> {
        let mut scene = Scene::still(&self.review.game.opening(self.shown()));
        let threats = scene.mark_threats(self.shows_threats);
        // The summary has room for a taller chart than a move's reason leaves.
        let taken = if self.ply.is_none() { 10 } else { 16 };
        let half = (context.window.1.saturating_sub(taken) / 4).clamp(1, 5);
        let panel = Panel::titled("Review: who was winning")
            .tight()
            .lines(Rank::Detail, 2 * half + 1, move |room| {
                chart::lines(&self.review, self.shown(), room.width, half)
            })
            .notice(context);
        let panel = match self.ply {
            None => self.summary(panel).prose(Rank::Detail, threats),
            Some(ply) => self
                .verdict(panel, ply, &mut scene)
                .prose(Rank::Detail, threats)
                .lines(Rank::Extra, 3, |room| self.move_list(room)),
        };
        View::new(scene, panel)
    }

    fn help_section(&self) -> &'static str {
        "A review"
    }

    fn coach_request(&self) -> Option<CoachRequest> {
        (!self.review.is_finished).then(|| self.review.request())
    }

    fn receive_coach(&mut self, reply: CoachReply) {
        self.review.receive(reply);
    }

    fn export(&self) -> Option<Export> {
        Some(Export {
            game: self.review.game.clone(),
            given: self.review.given,
        })
    }

    fn analysable(&self) -> Option<Game> {
        Some(self.review.game.opening(self.shown()))
    }
}
