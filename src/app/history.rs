//! The history screen: finished games on one shelf, and unfinished ones on the other.

use super::context::Context;
use super::event::Input;
use super::keys::KeyHint;
use super::{Command, Screen, Target, mark};
use crate::store::record::{Finished, HistoryCursor, Played, SavedGame, Time};
use crate::store::request::{StoreReply, StoreRequest};

/// How near the end of the list the mark may come before the next page is asked for.
const READ_AHEAD: usize = 100;

/// Which games are listed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shelf {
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

/// The games that have been read, newest first, and the marked one.
#[derive(Clone, Debug)]
pub struct History {
    shelf: Shelf,
    selected: usize,
    finished: Vec<Finished>,
    reading: Reading,
    /// `None` until the store has answered.
    unfinished: Option<Vec<SavedGame>>,
}

impl History {
    /// Opens the screen at once, and asks for its games.
    pub(super) fn open(context: &mut Context) -> Screen {
        context.send(StoreRequest::ListFinished(HistoryCursor::default()));
        context.send(StoreRequest::ListUnfinished);
        Screen::History(Self {
            shelf: Shelf::default(),
            selected: 0,
            finished: Vec::new(),
            reading: Reading::Awaited(None),
            unfinished: None,
        })
    }

    /// The shelf on show.
    pub const fn shelf(&self) -> Shelf {
        self.shelf
    }

    /// The marked game's place on it.
    pub const fn selected(&self) -> usize {
        self.selected
    }

    /// How many of its games have been read.
    pub fn count(&self) -> usize {
        match self.shelf {
            Shelf::Finished => self.finished.len(),
            Shelf::Unfinished => self.unfinished.as_ref().map_or(0, Vec::len),
        }
    }

    /// Whether more of them are on their way.
    pub const fn is_loading(&self) -> bool {
        match self.shelf {
            Shelf::Finished => matches!(self.reading, Reading::Awaited(_)),
            Shelf::Unfinished => self.unfinished.is_none(),
        }
    }

    /// The game at `index`, and when it was last played.
    pub fn game(&self, index: usize) -> Option<(Time, &Played)> {
        match self.shelf {
            Shelf::Finished => self
                .finished
                .get(index)
                .map(|game| (game.time, &game.played)),
            Shelf::Unfinished => self
                .saved(index)
                .map(|game| (game.time, &game.snapshot.played)),
        }
    }

    /// Takes in games that the store has read, unless they were for an earlier visit.
    pub(super) fn receive(&mut self, reply: StoreReply) {
        match (reply, &self.reading) {
            (StoreReply::Unfinished(mut games), _) => {
                games.retain(|saved| saved.snapshot.is_under_way());
                self.unfinished.get_or_insert(games);
            }
            (StoreReply::Finished(start, page), Reading::Awaited(awaited)) if start == *awaited => {
                self.finished.extend(page.games);
                self.reading = page.next.map_or(Reading::Done, Reading::Paused);
            }
            _ => {}
        }
    }

    /// Moves the mark, changes the shelf, or opens a game.
    pub(super) fn handle(mut self, input: &Input, context: &mut Context) -> Screen {
        use Command as C;
        let moved = mark::moved(input, self.selected, self.count());
        self.selected = moved.unwrap_or(self.selected);
        match *input {
            Input::Command(C::Back) => return Screen::default(),
            Input::Command(C::Enter | C::Space) | Input::Click(Target::Entry(_)) => {
                return self.open_game(context);
            }
            _ if moved.is_some() => {}
            Input::Command(C::Left | C::Right) => self.change_shelf(),
            Input::Hover(_) | Input::Click(_) => {}
            _ => context.refuse("choose a game, then press Enter"),
        }
        self.read_on(context);
        Screen::History(self)
    }

    /// The keys that matter on this shelf.
    pub(super) fn key_hints(&self) -> Vec<KeyHint> {
        use Command as C;
        let (open, other) = match self.shelf {
            Shelf::Finished => ("review", "unfinished"),
            Shelf::Unfinished => ("continue", "finished"),
        };
        let mut hints = vec![(C::Enter, open), (C::Back, "menu"), (C::Moves, "moves")];
        hints.extend([(C::Right, other), (C::Help, "help"), (C::Quit, "quit")]);
        hints
    }

    /// The unfinished game at `index`, while that shelf is on show.
    fn saved(&self, index: usize) -> Option<&SavedGame> {
        let games = self.unfinished.as_ref()?;
        games.get(index).filter(|_| self.shelf == Shelf::Unfinished)
    }

    /// Shows the other shelf, from its top.
    const fn change_shelf(&mut self) {
        self.selected = 0;
        self.shelf = match self.shelf {
            Shelf::Finished => Shelf::Unfinished,
            Shelf::Unfinished => Shelf::Finished,
        };
    }

    /// Asks for the next page as the mark nears the end of those that were read.
    fn read_on(&mut self, context: &mut Context) {
        if let Reading::Paused(bookmark) = &mut self.reading
            && self.selected + READ_AHEAD >= self.finished.len()
        {
            let start = bookmark.unread;
            context.send(StoreRequest::ListFinished(std::mem::take(bookmark)));
            self.reading = Reading::Awaited(start);
        }
    }

    /// Continues the marked game, or if it is finished, reviews it.
    fn open_game(self, context: &mut Context) -> Screen {
        if let Some(saved) = self.saved(self.selected) {
            match context.saving.take_up(saved.clone()) {
                Ok(()) => return Screen::resume(Some(Screen::default()), context),
                Err(fault) => context.refuse(format!("that game {fault}")),
            }
        } else if let Some((_, played)) = self.game(self.selected) {
            return Screen::review(played.game.clone(), played.resigned, Screen::History(self));
        }
        Screen::History(self)
    }
}
