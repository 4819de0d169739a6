//! A series against a friend, which outlasts any one screen: its link, its news and its end.

use super::context::Context;
use super::{Job, Screen, Table, Task};
use crate::net::protocol::{LinkCommand, LinkEvent, PeerAction};
use crate::session::remote::{News, Remote, Status};
use crate::store::request::StoreRequest;

/// The series, and the name of its link, so that a late signal from an older link is dropped.
#[derive(Clone, Debug)]
pub(super) struct Friend {
    pub remote: Remote,
    link: Job,
}

impl Context {
    /// Makes `remote` the series in hand, and listens or dials for it.
    pub(super) fn open_link(&mut self, remote: Remote) {
        let (link, endpoint) = (self.new_job(), remote.endpoint().clone());
        self.start(Task::OpenLink { link, endpoint });
        self.friend = Some(Friend { remote, link });
    }

    /// Passes on what the link of this name reports.
    pub(super) fn hear(&mut self, link: Job, signal: LinkEvent) {
        if let Some(friend) = self.friend.as_mut().filter(|friend| friend.link == link) {
            friend.remote.hear(signal);
        }
    }

    /// Does `act` in the series against the friend, or says why not.
    pub(super) fn act(&mut self, act: PeerAction) {
        if let Some(Err(cause)) = self.friend.as_mut().map(|friend| friend.remote.act(act)) {
            self.refuse(cause);
        }
    }

    /// Hands the series' orders to the link.
    pub(super) fn relay(&mut self) {
        let orders = self.friend.as_mut().map(|it| it.remote.take_orders());
        for order in orders.into_iter().flatten() {
            self.start(Task::Link(order));
        }
    }

    /// Says goodbye and closes the link. A series whose game is over is not offered again.
    pub(super) fn part(&mut self) {
        let Some(Friend { remote, .. }) = &mut self.friend else {
            return;
        };
        remote.leave();
        let ended = remote.ends_on_leaving().then(|| remote.session());
        if let Some(request) = ended.and_then(|session| self.saving.close(session)) {
            self.send(request);
            // For the menu, which may now have an older game to continue.
            self.send(self.exit.is_none().then_some(StoreRequest::ListUnfinished));
        }
        self.relay();
        self.start(Task::Link(LinkCommand::Close));
        self.friend = None;
    }
}

impl Screen {
    /// The screen that follows from whatever has happened in the series against a friend.
    pub(super) fn follow_friend(self, context: &mut Context) -> Self {
        let news = context.friend.as_mut().map(|it| it.remote.take_news());
        let tell = |screen: Self, news| screen.tell(news, context);
        let mut screen = news.into_iter().flatten().fold(self, tell);
        if let (Self::Playing(table), Some(friend)) = (&mut screen, &context.friend)
            && table.session().is_remote()
        {
            table.mirror(&friend.remote, context);
        }
        screen
    }

    /// Whether the player has come away from any series against a friend.
    pub(super) const fn is_menu(&self) -> bool {
        matches!(self, Self::Menu(_) | Self::FriendMenu(_))
    }

    /// Acts on one piece of news. A new game takes the place of any screen, a review too.
    fn tell(self, news: News, context: &mut Context) -> Self {
        match (self, news) {
            (_, News::Game) => Self::new_game(context),
            (Self::Meeting(wait), News::Link(Status::Failed(why))) => wait.fail(why, context),
            (Self::Meeting(wait), News::Link(left @ Status::Left)) => {
                wait.fail(left.sentence(), context)
            }
            (screen, news) => {
                context.notice = news.remark().map(str::to_owned);
                screen
            }
        }
    }

    /// Sets out the game that the series has in hand.
    fn new_game(context: &mut Context) -> Self {
        let Some(Friend { remote, .. }) = &context.friend else {
            return Self::default();
        };
        let session = remote.session().clone();
        context.notice = Some(format!("You are {}.", session.seats()[0]));
        let autosave = context.saving.open_remote(remote);
        Self::Playing(Table::new(session, Some(autosave), context))
    }
}
