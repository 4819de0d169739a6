//! The history screen: finished games on one tab, and unfinished ones on the other.

use crate::app::context::Context;
use crate::app::event::Input;
use crate::app::keys::KeyHint;
use crate::app::navigation::{Handler, Route, Transition};
use crate::app::popups::Section;
use crate::app::{Answer, Command, Target, selection};
use crate::coach::Review;
use crate::notation::reader::Export;
use crate::rules::{Ending, Game};
use crate::store::record::{Against, Finished, HistoryCursor, Played, SavedGame, Time};
use crate::store::request::{StoreReply, StoreRequest};

/// How near the end of the list the selection may come before the next page is asked for.
const READ_AHEAD: usize = 100;

/// Which games are listed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tab {
    #[default]
    Finished,
    Unfinished,
}

/// How far the finished games have been read.
#[derive(Clone, Debug)]
enum Reading {
    /// The page that starts with this many bytes unread is on its way.
    Awaited(Option<u64>),
    Paused(HistoryCursor),
    Done,
}

/// The games that have been read, newest first, and the selected one.
#[derive(Clone, Debug)]
pub struct HistoryScreen {
    tab: Tab,
    selected: usize,
    finished: Vec<Finished>,
    reading: Reading,
    /// Whether End was the last key, so that the selection follows the pages to the oldest game.
    wants_end: bool,
    /// `None` until the store has answered.
    unfinished: Option<Vec<SavedGame>>,
    /// The marked answer, while it asks whether to discard the selected game.
    discarding: Option<Answer>,
}

impl HistoryScreen {
    /// Opens the screen at once, and asks for its games.
    pub(in crate::app) fn open(context: &mut Context) -> Self {
        context.send(StoreRequest::ListFinished(HistoryCursor::default()));
        context.send(StoreRequest::ListUnfinished);
        Self {
            tab: Tab::default(),
            selected: 0,
            finished: Vec::new(),
            reading: Reading::Awaited(None),
            unfinished: None,
            wants_end: false,
            discarding: None,
        }
    }

    /// The tab on show.
    pub const fn tab(&self) -> Tab {
        self.tab
    }

    /// The selected game's place on it.
    pub const fn selected(&self) -> usize {
        self.selected
    }

    /// The marked answer, while it asks whether to discard the selected game.
    pub const fn discarding(&self) -> Option<Answer> {
        self.discarding
    }

    /// How many of its games have been read.
    pub fn count(&self) -> usize {
        match self.tab {
            Tab::Finished => self.finished.len(),
            Tab::Unfinished => self.unfinished.as_ref().map_or(0, Vec::len),
        }
    }

    /// Whether more of them are on their way.
    pub const fn is_loading(&self) -> bool {
        match self.tab {
            Tab::Finished => matches!(self.reading, Reading::Awaited(_)),
            Tab::Unfinished => self.unfinished.is_none(),
        }
    }

    /// The game at `index`, and when it was last played.
    pub fn entry(&self, index: usize) -> Option<(Time, &Played)> {
        match self.tab {
            Tab::Finished => self
                .finished
                .get(index)
                .map(|game| (game.time, &game.played)),
            Tab::Unfinished => self
                .saved(index)
                .map(|game| (game.time, &game.snapshot.played)),
        }
    }

    /// The unfinished game at `index`, while that tab is on show.
    fn saved(&self, index: usize) -> Option<&SavedGame> {
        let games = self.unfinished.as_ref()?;
        games.get(index).filter(|_| self.tab == Tab::Unfinished)
    }

    /// Shows the other tab, from its top.
    const fn change_tab(&mut self) {
        self.selected = 0;
        self.tab = match self.tab {
            Tab::Finished => Tab::Unfinished,
            Tab::Unfinished => Tab::Finished,
        };
    }

    /// Handles one input while it asks whether to discard a game.
    fn answer_discard(&mut self, mut marked: Answer, input: &Input, context: &mut Context) {
        let answer = marked.handle(input, context);
        self.discarding = answer.is_none().then_some(marked);
        if let (Some(Answer::Yes), Some(saved)) = (answer, self.saved(self.selected)) {
            context.discard(saved.clone());
            self.unfinished = None;
        }
    }

    /// Continues the selected game, or if it is finished, reviews it.
    fn open_game(&mut self, context: &mut Context) -> Transition {
        if let Some(saved) = self.saved(self.selected) {
            context.latest = Some(saved.clone().into());
            return context
                .resume_latest()
                .map(Route::Series)
                .map_or(Transition::Stay, Transition::Replace);
        }
        let review = self
            .entry(self.selected)
            .map(|(_, played)| review_of(played));
        review.map_or(Transition::Stay, Transition::Push)
    }
}

/// The review of a finished game. A file does not say whether its given moves were really played.
fn review_of(played: &Played) -> Route {
    let loser = played.ending().and_then(Ending::loser_off_board);
    Route::Review {
        review: Review::new(played.game.clone(), loser).after(played.given),
        level: match played.against {
            Against::Computer { level } => Some(level),
            _ => None,
        },
        side: played.side(),
    }
}

impl Handler for HistoryScreen {
    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        use Command as C;
        if let Some(marked) = self.discarding {
            self.answer_discard(marked, &input, context);
            return Transition::Stay;
        }
        let moved = selection::moved(&input, self.selected, self.count());
        self.selected = moved.unwrap_or(self.selected);
        if !matches!(input, Input::Hover(_)) {
            self.wants_end = input == Input::Command(C::End) && self.tab == Tab::Finished;
        }
        match input {
            Input::Command(C::Back) => return Transition::Back,
            Input::Command(C::Left | C::Right) => self.change_tab(),
            Input::Hover(_) => {}
            _ if self.count() == 0 => context.refuse("there is no game here to choose"),
            Input::Command(C::Enter | C::Space) | Input::Click(Target::Entry(_)) => {
                return self.open_game(context);
            }
            _ if moved.is_some() => {}
            Input::Command(C::Resign) => match self.tab {
                Tab::Unfinished => self.discarding = Some(Answer::No),
                Tab::Finished => context.refuse("a finished game cannot be discarded"),
            },
            Input::Click(_) => {}
            _ => context.refuse("choose a game, then press Enter"),
        }
        Transition::Stay
    }

    fn help_section(&self) -> Section {
        Section::History
    }

    fn key_hints(&self) -> Vec<KeyHint> {
        use Command as C;
        if self.discarding.is_some() {
            return Answer::KEY_HINTS.to_vec();
        }
        let (open, other) = match self.tab {
            Tab::Finished => ("review", "unfinished"),
            Tab::Unfinished => ("continue", "finished"),
        };
        let mut hints = vec![(C::Back, "back"), (C::Enter, open)];
        if self.saved(self.selected).is_some() {
            hints.insert(1, (C::Resign, "discard"));
        }
        hints.extend([
            (C::Analyse, "analyse"),
            (C::Moves, "moves"),
            (C::Right, other),
        ]);
        hints
    }

    /// Asks for the next page as the selection nears the end of those that were read.
    fn advance(&mut self, context: &mut Context) -> Transition {
        if self.wants_end {
            self.selected = self.finished.len().saturating_sub(1);
        }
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
            (StoreReply::Unfinished(games), _) => {
                let open = games.iter().filter(|saved| saved.snapshot.is_under_way());
                self.unfinished
                    .get_or_insert_with(|| open.cloned().collect());
                self.selected = self.selected.min(self.count().saturating_sub(1));
            }
            (StoreReply::Finished(start, page), Reading::Awaited(awaited)) if start == awaited => {
                self.finished.extend_from_slice(&page.games);
                self.reading = page.next.clone().map_or(Reading::Done, Reading::Paused);
            }
            _ => {}
        }
    }

    fn analysable(&self) -> Option<Game> {
        Some(self.export()?.game)
    }

    fn export(&self) -> Option<Export> {
        Some(self.entry(self.selected)?.1.export())
    }
}
