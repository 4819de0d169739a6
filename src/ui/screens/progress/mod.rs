//! Progress: one overview with what to do next, and under it the finished games, the unfinished and the results.

mod rows;

use crate::coach::Review;
use crate::learn::{LessonRun, PuzzleRun};
use crate::notation::reader::Export;
use crate::rules::{Ending, Game};
use crate::store::record::GameRecord;
use crate::store::{HistoryCursor, Matchup, Progress, Row, StoreReply, StoreRequest, Suggestion};
use crate::ui::keys::{self, KeyRow, Keys};
use crate::ui::widgets::{Answer, Buttons, Cast, Panel, Phrase, Rank, Room, list};
use crate::ui::{Context, Input, Refresh, Route, Screen, Step, Target, Transition, View, board};

/// How near the end of the list the selection may come before the next page is asked for.
const READ_AHEAD: usize = 100;

/// The most characters across the list, beside which the selected game is shown.
const LIST_WIDTH: u16 = 56;

/// What is listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Tab {
    Finished,
    Unfinished,
    Results,
}

/// The tabs from left to right.
const TABS: [Tab; 3] = [Tab::Finished, Tab::Unfinished, Tab::Results];

/// How far the finished games have been read.
enum Reading {
    /// The page that starts with this many bytes unread is on its way.
    Awaited(Option<u64>),
    Paused(HistoryCursor),
    Done,
}

/// What a key asks for.
#[derive(Clone, Copy)]
enum Intent {
    Move(isize),
    Tab(Step),
    Open,
    Discard,
    Back,
}

/// The figures and the games that have been read, newest first.
pub struct ProgressScreen {
    /// `None` until the store has answered. It follows the games as they are judged.
    progress: Option<Box<Progress>>,
    refresh: Refresh,
    tab: Tab,
    /// The selected line: 0 for the suggestion, and from 1 on the list.
    selected: usize,
    finished: Vec<GameRecord>,
    reading: Reading,
    /// Whether End was the last key, so that the selection follows the pages to the oldest game.
    wants_end: bool,
    /// `None` until the store has answered.
    unfinished: Option<Vec<GameRecord>>,
    /// The question whether to discard the selected game, while it is open.
    discarding: Option<Buttons<Answer>>,
}

impl ProgressScreen {
    /// Opens the screen at once, and asks for its games.
    pub fn open(context: &mut Context) -> Self {
        context.send(StoreRequest::ListFinished(HistoryCursor::default()));
        context.send(StoreRequest::ListUnfinished);
        Self {
            progress: None,
            refresh: Refresh::default(),
            tab: Tab::Finished,
            selected: 0,
            finished: Vec::new(),
            reading: Reading::Awaited(None),
            wants_end: false,
            unfinished: None,
            discarding: None,
        }
    }

    /// The games of the tab on show.
    fn games(&self) -> &[GameRecord] {
        match self.tab {
            Tab::Finished => &self.finished,
            Tab::Unfinished => self.unfinished.as_deref().unwrap_or_default(),
            Tab::Results => &[],
        }
    }

    /// The line at `index` of the results, if they are on show.
    fn result(&self, index: usize) -> Option<(&Matchup, &Row)> {
        let progress = self.progress.as_ref().filter(|_| self.tab == Tab::Results);
        progress?.statistics.rows.iter().nth(index)
    }

    /// How many lines the tab on show has.
    fn count(&self) -> usize {
        let counted = self.progress.as_ref().filter(|_| self.tab == Tab::Results);
        counted.map_or(self.games().len(), |it| it.statistics.rows.len())
    }

    /// The selected game.
    fn game(&self) -> Option<&GameRecord> {
        self.games().get(self.selected.checked_sub(1)?)
    }

    /// Its keys.
    fn table(&self) -> Keys<Intent> {
        let open = match self.tab {
            _ if self.selected == 0 => "start",
            Tab::Finished => "review",
            Tab::Unfinished | Tab::Results => "continue",
        };
        let table = Keys::new()
            .when(self.selected == 0 || self.game().is_some(), |it| {
                it.key(keys::ENTER, Intent::Open)
                    .help("start what is suggested, or open the selected game")
                    .shown(open)
            })
            .when(self.tab == Tab::Unfinished && self.game().is_some(), |it| {
                it.key(keys::DELETE, Intent::Discard)
                    .help("discard this game")
                    .shown("discard")
            });
        list::with_keys(table, Intent::Move)
            .key(keys::LEFT, Intent::Tab(Step::Back))
            .help("to the finished games, the unfinished or the results")
            .and(keys::RIGHT, Intent::Tab(Step::Forward))
            .shown("other lists")
            .offer(keys::BACK, Intent::Back)
    }

    /// Starts what is suggested, continues the selected game, or if that is finished, reviews it.
    fn open_selected(&mut self, context: &mut Context) -> Transition {
        let suggested = self.progress.as_ref().filter(|_| self.selected == 0);
        match (self.game(), suggested) {
            (Some(saved), _) if self.tab == Tab::Unfinished => {
                context.latest = Some(saved.clone().into());
                Transition::resume_latest(context)
            }
            (Some(record), _) => {
                let loser = record.ending().and_then(Ending::loser_off_board);
                let review = Review::new(record.game.clone(), loser, record.given);
                Transition::Push(Route::Review(Box::new(review), Cast::of(record)))
            }
            (None, Some(progress)) => {
                self.refresh.invalidate();
                follow(progress.suggestion(), context)
            }
            (None, None) => Transition::Stay,
        }
    }

    /// The name of each tab, in brackets if it is on show.
    fn tabs(&self) -> [Phrase; 3] {
        TABS.map(|tab| match tab == self.tab {
            true => Phrase::bold(format!("[ {tab:?} ]")),
            false => Phrase::dim(format!("  {tab:?}  "))
                .clickable(Target::Arrow(tab as usize, Step::Forward)),
        })
    }

    /// The lines of the tab that `room` holds, beside the board of the selected game or else the first.
    fn list(&self, room: Room) -> Vec<Phrase> {
        let (width, selected) = (room.width.min(LIST_WIDTH), self.selected.checked_sub(1));
        let line = |index: usize| {
            let is_selected = Some(index) == selected;
            match (self.games().get(index), self.result(index)) {
                (Some(it), _) => list::row(rows::game(it, width), index + 1, is_selected, width),
                (_, Some(it)) => rows::result(it, index + 1, is_selected),
                (None, None) => Phrase::default(),
            }
        };
        let lines = match self.count() {
            0 => vec![Phrase::dim(self.empty_message())],
            count => list::window(room, count, selected.unwrap_or(0), line),
        };
        let beside = (room.width.saturating_sub(width + 2), room.height);
        let shown = self.game().or(self.games().first());
        let picture = shown.map(|it| board::thumbnail(&it.game, beside));
        Phrase::side_by_side(lines, width + 2, picture.unwrap_or_default())
    }

    /// The message for an empty list.
    const fn empty_message(&self) -> &'static str {
        match (self.tab, &self.reading, &self.unfinished) {
            (Tab::Finished, Reading::Awaited(_), _) | (Tab::Unfinished, _, None) => "  Reading...",
            (Tab::Unfinished, ..) => "  No unfinished games.",
            (Tab::Finished | Tab::Results, ..) => "  No finished games yet.",
        }
    }

    /// What the selected line has no room for.
    fn about(&self) -> String {
        let result = self.selected.checked_sub(1).and_then(|it| self.result(it));
        let game = self.game().map(rows::describe_game);
        game.unwrap_or_else(|| result.map_or(" ".to_owned(), rows::describe_result))
    }
}

impl Screen for ProgressScreen {
    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        if let Some(buttons) = &mut self.discarding {
            let answer = buttons.answer(&input, context);
            self.discarding.take_if(|_| answer.is_some());
            if let (Some(Answer::Yes), Some(saved)) = (answer, self.game()) {
                context.discard(saved.clone());
                self.unfinished = None;
            }
            return Transition::Stay;
        }
        let intent = self.table().press(&input, context);
        self.wants_end = intent.map_or(self.wants_end, |it| {
            matches!(it, Intent::Move(isize::MAX)) && self.tab == Tab::Finished
        });
        match (intent, input) {
            (Some(Intent::Back), _) => return Transition::Back,
            (Some(Intent::Open), _) => return self.open_selected(context),
            (Some(Intent::Move(steps)), _) => {
                self.selected = list::moved(self.selected, steps, self.count() + 1)
            }
            (Some(Intent::Tab(step)), _) => {
                (self.tab, self.selected) = (step.among(&TABS, self.tab), 1)
            }
            (Some(Intent::Discard), _) => self.discarding = Some(Buttons::yes_or_no(Answer::No)),
            (_, Input::Click(Target::Arrow(index, _))) => {
                (self.tab, self.selected) = (TABS[index % TABS.len()], 1)
            }
            (_, Input::Click(Target::Entry(index))) => {
                self.selected = index;
                return self.open_selected(context);
            }
            _ => {}
        }
        Transition::Stay
    }

    fn keys(&self, _: &Context) -> Vec<KeyRow> {
        let question = self.discarding.as_ref();
        question.map_or_else(|| self.table().rows, Buttons::rows_with_back)
    }

    fn view<'a>(&'a self, context: &'a Context) -> View<'a> {
        let mut panel = Panel::new().phrases(Rank::Detail, [Phrase::bold("Counting...")]);
        if let Some(progress) = &self.progress {
            let next = move |room: Room| {
                let words = Phrase::plain(progress.suggestion().to_string());
                let lines = words.wrapped(room.width.saturating_sub(2));
                list::entry(lines, 0, self.selected == 0, room.width)
            };
            panel = Panel::new()
                .lines(Rank::Detail, 1, |room| {
                    rows::overview(progress, room.width, context.page.height)
                })
                .lines(Rank::Main, 2, next);
        }
        let tabs = panel.phrases(Rank::Main, self.tabs()).tight();
        let panel = tabs.lines(Rank::Urgent, 3, |room| self.list(room)).tight();
        View::page(match (&self.discarding, &context.notice) {
            (Some(buttons), _) => buttons.add_to(panel, "Discard this game?").notice(context),
            (None, Some(_)) => panel.notice(context),
            (None, None) => panel.phrases(Rank::Main, [Phrase::dim(self.about())]),
        })
    }

    /// Asks for the figures whenever they have changed, and for the next page as the selection nears the end.
    fn advance(&mut self, context: &mut Context) -> Transition {
        self.refresh
            .ask(StoreRequest::ReadProgress(context.learner.today), context);
        self.selected = match self.wants_end {
            true => self.count(),
            false => self.selected.min(self.count().max(1)),
        };
        if let Reading::Paused(cursor) = &mut self.reading
            && self.selected + READ_AHEAD >= self.finished.len()
        {
            let start = cursor.unread;
            context.send(StoreRequest::ListFinished(std::mem::take(cursor)));
            self.reading = Reading::Awaited(start);
        }
        Transition::Stay
    }

    /// A page that was asked for on an earlier visit is dropped.
    fn receive_store(&mut self, reply: &StoreReply) {
        match (reply, &self.reading) {
            (StoreReply::Judged, _) => self.refresh.invalidate(),
            (StoreReply::Progress(read), _) if self.refresh.answered() => {
                self.progress = Some(read.clone())
            }
            (StoreReply::Unfinished(games), _) => {
                let open = games.iter().filter(|it| it.is_under_way()).cloned();
                self.unfinished = Some(open.collect())
            }
            (StoreReply::Finished(start, page), Reading::Awaited(awaited)) if start == awaited => {
                self.finished.extend_from_slice(&page.games);
                self.reading = page.next.clone().map_or(Reading::Done, Reading::Paused);
            }
            _ => {}
        }
    }

    fn analysable(&self) -> Option<Game> {
        Some(self.game()?.game.clone())
    }

    fn export(&self) -> Option<Export> {
        Some(self.game()?.export())
    }
}

/// Starts what is suggested.
fn follow(suggestion: Suggestion, context: &mut Context) -> Transition {
    match suggestion {
        Suggestion::Puzzles => return Transition::course(PuzzleRun::new(&context.learner)),
        Suggestion::Mistakes(_) => return Transition::Push(Route::Mistakes),
        Suggestion::Lesson(it) => return Transition::course(LessonRun::new(it, &context.learner)),
        Suggestion::MoveUp(level) => context.choices.choose_level(level),
        Suggestion::Play => context.choices.settings.two_players = false,
    }
    Transition::new_series(context)
}
