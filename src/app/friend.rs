//! A series against a friend, which outlasts any one screen: its link, its news and its end.

use super::context::Context;
use super::event::Input;
use super::keys::KeyHint;
use super::{Command, Effect, Job, Screen, Table};
use crate::protocol::{Act, Order, Role, Signal};
use crate::session::remote::{News, Remote, Status};

/// The series, and the name of its link, so that a late signal from an older link is dropped.
#[derive(Clone, Debug)]
pub(super) struct Friend {
    pub remote: Remote,
    link: Job,
}

/// The wait for the two players to meet.
#[derive(Clone, Debug)]
pub struct Meeting {
    role: Role,
    /// The screen that asked for it; `None` where the command line did.
    back: Option<Box<Screen>>,
}

impl Meeting {
    /// The keys that work while waiting.
    pub(super) fn key_hints(&self) -> Vec<KeyHint> {
        use Command as C;
        let mut hints = Vec::from_iter((self.role == Role::Host).then_some((C::Copy, "copy")));
        hints.extend([(C::Back, "back"), (C::Help, "help"), (C::Quit, "quit")]);
        hints
    }

    /// Opens the link of `remote`, and waits. A failure leads `back`, or else ends the program.
    pub(super) fn open(remote: Remote, back: Option<Screen>, context: &mut Context) -> Screen {
        let (link, venue) = (context.new_job(), remote.venue().clone());
        let role = venue.role;
        context.effects.push(Effect::OpenLink { link, venue });
        context.friend = Some(Friend { remote, link });
        let back = back.map(Box::new);
        Screen::Meeting(Self { role, back })
    }

    /// Copies the guest's command, or gives up the wait.
    pub(super) fn handle(self, input: &Input, context: &mut Context) -> Screen {
        let command = context
            .friend
            .as_ref()
            .and_then(|it| it.remote.invitation());
        match (input, command) {
            (Input::Command(Command::Back), _) => return *self.back.unwrap_or_default(),
            (Input::Command(Command::Copy), Some(command)) => context.copy(command),
            (Input::Hover(_), _) => {}
            _ => context.refuse("the game starts once you are both here"),
        }
        Screen::Meeting(self)
    }

    /// Says why the players did not meet, on the screen before or else as the program's last word.
    fn fail(self, why: String, context: &mut Context) -> Screen {
        let Some(back) = self.back else {
            context.failure = Some(why);
            context.effects.push(Effect::Quit);
            return Screen::Meeting(self);
        };
        context.refuse(why);
        *back
    }
}

impl Context {
    /// Passes on what the link of this name reports.
    pub(super) fn hear(&mut self, link: Job, signal: Signal) {
        if let Some(friend) = self.friend.as_mut().filter(|friend| friend.link == link) {
            friend.remote.hear(signal);
        }
    }

    /// Does `act` in the series against the friend, or says why not.
    pub(super) fn act(&mut self, act: Act) {
        if let Some(Err(cause)) = self.friend.as_mut().map(|friend| friend.remote.act(act)) {
            self.refuse(cause);
        }
    }

    /// Turns the series' orders into effects, and says goodbye if the player has `left` it.
    pub(super) fn relay(&mut self, left: bool) {
        let Some(Friend { remote, .. }) = &mut self.friend else {
            return;
        };
        if left {
            remote.leave();
        }
        let orders = remote.take_orders().into_iter();
        let orders = orders.chain(left.then_some(Order::Close));
        self.effects.extend(orders.map(Effect::Link));
        self.friend.take_if(|_| left);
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
        // A second try from the review may have been thinking.
        context.effects.push(Effect::CancelSearch);
        let mut table = Table::new(session, context.choices.confirm);
        table.autosave = Some(context.saving.open_remote(remote));
        Self::Playing(table)
    }
}
