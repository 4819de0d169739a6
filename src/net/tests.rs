//! Two ends joined by queues that the test delivers, holds back or cuts.

use std::collections::VecDeque;
use std::time::Duration;

use super::*;
use crate::net::protocol::{
    self, LinkCommand, LinkEvent, Message, PeerAction, Role, Stamp, StampedAction, State,
};
use crate::rules::{Disc, Ending, Move, Shape};
use crate::session::{
    Action, Change, ClockReading, First, Player, Refusal, Session, Setup, Terms, Turn,
};
use crate::testing::{column, endpoint, game, game_on, pop_out, shape};
use crate::util::rng::SeededRng;

const HOST: usize = 0;
const GUEST: usize = 1;

/// One player's session and end of the link.
struct End {
    session: Session,
    peer: Peer,
}

/// What an end is to answer.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Need {
    Column,
    Consent,
    Rematch,
}

impl End {
    fn new(role: Role, shape: Shape) -> Self {
        let session = Session::new(Setup::new(Player::Remote, shape, 0), First::You);
        Self {
            session,
            peer: Peer::new(endpoint(role), 0),
        }
    }

    fn act(&mut self, action: PeerAction) -> Result<(), PeerRefusal> {
        self.peer.act(&mut self.session, action)
    }

    fn hear(&mut self, event: LinkEvent) {
        self.peer.handle(&mut self.session, event);
    }

    /// Takes this time from the side to move, as the host does.
    fn spend(&mut self, millis: u64) {
        let (time, side) = (Duration::from_millis(millis), self.session.game().turn());
        match self.session.time_to_move() {
            Some(left) if left.0 <= time => self.peer.time_out(&mut self.session),
            _ => _ = self.session.apply(side, Action::Spend(time)),
        }
    }

    fn leave(&mut self) {
        self.peer.leave(&self.session);
    }

    fn state(&self) -> State {
        self.peer.agreement.state(&self.session)
    }

    fn need(&self) -> Option<Need> {
        match self.session.turn() {
            _ if self.peer.is_waiting() => None,
            _ if self.peer.is_asked_for_take_back() => Some(Need::Consent),
            Turn::Over(_) => Some(Need::Rematch),
            turn => (turn == Turn::Person).then_some(Need::Column),
        }
    }
}

struct Pair {
    ends: [End; 2],
    /// The lines on their way from each end.
    sent: [VecDeque<String>; 2],
}

impl Pair {
    fn new(shape: Shape) -> Self {
        let mut pair = Self {
            ends: [Role::Host, Role::Guest].map(|role| End::new(role, shape)),
            sent: Default::default(),
        };
        pair.cut().settle();
        pair
    }

    fn after(moves: &str) -> Self {
        Self::new(Shape::STANDARD).playing(moves)
    }

    fn timed(shape: Shape, clock: &str) -> Self {
        let (mut pair, clock) = (Self::new(shape), clock.parse().ok());
        let setup = Setup::remote(Terms { shape, clock });
        pair.ends[HOST].session = Session::new(setup, First::You);
        pair.ends[GUEST] = End::new(Role::Guest, shape);
        pair.cut().settle();
        pair
    }

    fn playing(mut self, moves: &str) -> Self {
        for (ply, column) in game(moves).columns().enumerate() {
            self.act(ply % 2, PeerAction::Move(Move::Drop(column)))
                .settle();
        }
        self
    }

    fn collect(&mut self) {
        for (end, sent) in self.ends.iter_mut().zip(&mut self.sent) {
            sent.extend(
                end.peer
                    .take_commands()
                    .into_iter()
                    .filter_map(|command| match command {
                        LinkCommand::Send(message) => Some(protocol::encode(&message)),
                        LinkCommand::Close => None,
                        LinkCommand::Reject(why) => panic!("an honest peer was blamed for {why}"),
                    }),
            );
        }
    }

    fn act(&mut self, end: usize, act: PeerAction) -> &mut Self {
        self.ends[end].act(act).unwrap();
        self
    }

    /// Delivers one line from `end`, if there is one.
    fn deliver(&mut self, end: usize) -> bool {
        self.collect();
        let line = self.sent[end].pop_front();
        let message = line.map(|line| protocol::decode(&line).unwrap());
        let heard = message.map(|it| self.ends[1 - end].hear(LinkEvent::Heard(it)));
        heard.is_some()
    }

    fn settle(&mut self) -> &mut Self {
        while self.deliver(HOST) || self.deliver(GUEST) {}
        self
    }

    /// Loses all that is on its way, and connects again.
    fn cut(&mut self) -> &mut Self {
        self.collect();
        self.sent = Default::default();
        for end in &mut self.ends {
            end.hear(LinkEvent::Down(None));
            end.hear(LinkEvent::Up(None));
        }
        self
    }

    /// The moves, once it is checked that both ends have the same series.
    fn agreed(&self) -> String {
        assert_eq!(self.ends[HOST].state(), self.ends[GUEST].state());
        crate::notation::format(self.ends[HOST].session.game())
    }

    fn needs(&self) -> [Option<Need>; 2] {
        [HOST, GUEST].map(|end| self.ends[end].need())
    }

    /// Why `end` hangs up on `message`, once it is checked that its series is unchanged.
    fn blame(&mut self, end: usize, message: Message) -> String {
        let before = self.ends[end].state();
        self.ends[end].hear(LinkEvent::Heard(message));
        assert_eq!(self.ends[end].state(), before);
        assert!(matches!(
            self.ends[end].peer.take_commands()[..],
            [LinkCommand::Reject(_)]
        ));
        self.ends[end].peer.status.sentence()
    }
}

fn drop_in(number: usize) -> PeerAction {
    PeerAction::Move(Move::Drop(column(number)))
}

#[test]
fn colours_swap_at_a_rematch_and_the_score_follows_the_person() {
    let mut pair = Pair::after("1212121");
    assert_eq!(pair.needs(), [Some(Need::Rematch); 2]);
    pair.act(GUEST, PeerAction::Rematch).settle();
    assert_eq!(pair.needs(), [Some(Need::Rematch), None]);
    pair.act(HOST, PeerAction::Rematch).settle();
    assert_eq!(pair.needs(), [None, Some(Need::Column)]);
    pair.act(GUEST, PeerAction::Resign).settle();
    let [host, guest] = [HOST, GUEST].map(|end| &pair.ends[end].session);
    assert_eq!(guest.turn(), Turn::Over(Ending::Resignation(Disc::Red)));
    assert_eq!(host.score().to_string(), "You 2, Friend 0, ties 0");
    assert_eq!(guest.score().to_string(), "You 0, Friend 2, ties 0");
}

#[test]
fn a_take_back_needs_consent_and_cannot_be_pressed() {
    let mut pair = Pair::after("123");
    assert_eq!(
        pair.ends[GUEST].act(PeerAction::Accept),
        Err(PeerRefusal::NotAsked)
    );
    pair.act(GUEST, PeerAction::TakeBack).settle();
    assert_eq!(pair.needs(), [Some(Need::Consent), None]);
    pair.act(HOST, PeerAction::Decline).settle();
    assert_eq!(
        pair.ends[GUEST].act(PeerAction::TakeBack),
        Err(PeerRefusal::Declined)
    );
    pair.act(HOST, PeerAction::TakeBack).settle();
    assert_eq!(pair.act(GUEST, PeerAction::Accept).settle().agreed(), "12");
    pair.act(HOST, PeerAction::TakeBack).settle();
    assert_eq!(pair.act(GUEST, PeerAction::Accept).settle().agreed(), "-");
    let refusal = pair.ends[HOST].act(PeerAction::TakeBack);
    assert_eq!(refusal, Err(Refusal::NothingToUndo.into()));
}

#[test]
fn a_move_is_played_once_whether_it_or_its_answer_was_lost() {
    let mut pair = Pair::after("1");
    assert_eq!(pair.act(GUEST, drop_in(2)).cut().settle().agreed(), "12");
    pair.act(HOST, drop_in(3)).settle();
    pair.act(GUEST, drop_in(4)).deliver(GUEST);
    assert_eq!(pair.act(HOST, drop_in(5)).cut().settle().agreed(), "12345");
}

#[test]
fn a_move_from_before_a_take_back_is_not_played_after_it() {
    let mut pair = Pair::after("1");
    pair.act(GUEST, drop_in(2)).collect();
    let old = pair.sent[GUEST][0].clone();
    pair.settle().act(GUEST, PeerAction::TakeBack).settle();
    pair.act(HOST, PeerAction::Accept).settle().sent[GUEST].push_back(old);
    assert_eq!(pair.settle().agreed(), "1");
}

#[test]
fn a_resignation_stands_though_it_crosses_a_move_and_a_cut() {
    let mut pair = Pair::after("12");
    pair.act(GUEST, PeerAction::Resign).act(HOST, drop_in(3));
    assert_eq!(pair.cut().settle().agreed(), "123");
    assert_eq!(pair.ends[HOST].session.resigned(), Some(Disc::Yellow));
}

#[test]
fn a_goodbye_follows_the_last_move_across_a_cut_and_is_answered() {
    let mut pair = Pair::after("121212");
    pair.act(HOST, drop_in(1)).ends[HOST].leave();
    assert_eq!(pair.cut().settle().agreed(), "1212121");
    assert!(pair.ends.iter().all(|end| end.peer.status == Status::Left));
}

#[test]
fn either_end_can_be_restarted() {
    let mut pair = Pair::after("123");
    pair.ends[GUEST] = End::new(Role::Guest, shape(2, 2, 2));
    assert_eq!(pair.cut().settle().agreed(), "123");
    pair.act(HOST, PeerAction::TakeBack).settle();
    pair.ends[HOST].peer = Peer::new(endpoint(Role::Host), 0);
    pair.act(GUEST, drop_in(4));
    assert_eq!(pair.cut().settle().agreed(), "1234");
}

#[test]
fn the_host_hangs_up_on_a_guest_that_breaks_the_rules() {
    for (moves, ply, number, cause) in [
        ("12", 2, 3, "a move out of turn"),
        ("1111112", 7, 1, "column 1 is full"),
        ("1", 1, 8, "off the board"),
        ("1", 3, 2, "has not reached"),
        ("1212121", 7, 2, "already over"),
    ] {
        let (game, takebacks, act) = (1, 0, drop_in(number));
        let at = Stamp {
            game,
            takebacks,
            ply,
        };
        let said =
            Pair::after(moves).blame(HOST, Message::StampedAction(StampedAction { at, act }));
        assert!(said.contains(cause) && said.ends_with("is kept."), "{said}");
    }
    let mut pair = Pair::after("1");
    let state = Message::State(Box::new(pair.ends[HOST].state()));
    assert!(pair.blame(HOST, state).contains("not for this side"));
}

#[test]
fn the_guest_hangs_up_on_a_host_that_rewrites_the_series() {
    let forgeries: [fn(&mut State); 9] = [
        |state| state.game = game("133"),
        |state| state.game = game("1"),
        |state| state.game = game("1234"),
        |state| (state.game, state.takebacks) = (game("12"), 1),
        |state| state.resigned = Some(Role::Guest),
        |state| state.offer = Some(protocol::Offer::TakeBack(Role::Guest)),
        |state| state.score.host = 1,
        |state| (state.game, state.number) = (game(""), 2),
        |state| state.game = crate::testing::game_on(shape(7, 6, 3), "123"),
    ];
    for forge in forgeries {
        let mut pair = Pair::after("123");
        let mut state = pair.ends[HOST].state();
        forge(&mut state);
        let said = pair.blame(GUEST, Message::State(Box::new(state)));
        assert!(said.contains("does not follow"), "{said}");
    }
}

fn random_act(rng: &mut SeededRng) -> PeerAction {
    let rare = [
        PeerAction::TakeBack,
        PeerAction::Accept,
        PeerAction::Decline,
        PeerAction::Rematch,
    ];
    match rng.below(40) {
        0 => PeerAction::Resign,
        1..20 => rng.pick(&rare).unwrap(),
        _ => drop_in(1 + rng.below(4)),
    }
}

/// The moves that an end was told of, and `None` for each new game.
fn story(end: &mut End) -> Vec<Option<(Role, PeerAction)>> {
    let told = end
        .peer
        .take_events()
        .into_iter()
        .filter_map(|event| match event {
            PeerEvent::Applied(by, action, Change::Played(_)) => Some(Some((by, action))),
            PeerEvent::Applied(.., Change::NewGame) => Some(None),
            _ => None,
        });
    told.collect()
}

#[test]
fn whatever_crosses_or_is_cut_both_ends_see_the_same_moves_and_one_can_go_on() {
    for seed in 0..60 {
        let (mut rng, mut pair) = (SeededRng::new(seed), Pair::new(shape(4, 3, 3)));
        for _ in 0..1500 {
            let end = rng.below(2);
            match rng.below(12) {
                0 => _ = pair.cut(),
                1..6 => _ = pair.deliver(end),
                _ => _ = pair.ends[end].act(random_act(&mut rng)),
            }
        }
        pair.settle().agreed();
        assert_ne!(pair.needs(), [None; 2], "seed {seed}");
        let [host, guest] = pair.ends.each_mut().map(story);
        assert!(host.len() > 20 && host == guest, "seed {seed}");
    }
}

#[test]
fn pops_a_take_back_and_a_repetition_reach_both_ends() {
    let shape = pop_out(7, 6, 4);
    let mut pair = Pair::new(shape);
    let game = game_on(shape, "12p1p212p1p2");
    for (ply, &played) in game.moves().iter().enumerate() {
        if ply == 7 {
            pair.act(HOST, PeerAction::TakeBack).settle();
            pair.act(GUEST, PeerAction::Accept).settle();
            assert_eq!(pair.agreed(), "12p1p212");
            pair.act(HOST, PeerAction::Move(game.moves()[6])).settle();
        }
        pair.act(ply % 2, PeerAction::Move(played)).cut().settle();
    }
    assert_eq!(pair.agreed(), "12p1p212p1p2");
    assert_eq!(pair.ends[GUEST].session.ending(), Some(Ending::Repetition));
}

#[test]
fn a_guest_refuses_a_loss_on_time_in_a_game_without_clocks() {
    let mut pair = Pair::after("4455");
    let clocks = Some(ClockReading {
        control: "1+0".parse().unwrap(),
        red: Duration::ZERO,
        yellow: Duration::from_secs(60),
    });
    let state = State {
        clocks,
        ..pair.ends[HOST].state()
    };
    assert!(
        pair.blame(GUEST, Message::State(Box::new(state)))
            .contains("does not follow")
    );
}

#[test]
fn a_move_that_comes_with_impossible_clocks_is_not_played() {
    for (red, yellow) in [(0, 60), (61, 60), (60, u64::MAX)] {
        let mut pair = Pair::timed(Shape::STANDARD, "1+0").playing("44");
        let mut state = pair.act(HOST, drop_in(5)).ends[HOST].state();
        state.clocks = state.clocks.map(|it| ClockReading {
            red: Duration::from_secs(red),
            yellow: Duration::from_secs(yellow),
            ..it
        });
        let said = pair.blame(GUEST, Message::State(Box::new(state)));
        assert!(said.contains("does not follow"), "{said}");
    }
}

#[test]
fn whatever_crosses_a_loss_on_time_neither_end_is_blamed() {
    let mut timeouts = 0;
    for seed in 0..30 {
        let (mut rng, mut pair) = (SeededRng::new(seed), Pair::timed(shape(4, 3, 3), "0.1+1"));
        for _ in 0..1500 {
            let end = rng.below(2);
            match rng.below(14) {
                0 => _ = pair.cut(),
                1..6 => _ = pair.deliver(end),
                6 => pair.ends[HOST].spend(rng.below(3000) as u64),
                _ => _ = pair.ends[end].act(random_act(&mut rng)),
            }
        }
        pair.cut().settle().agreed();
        let events = pair.ends.each_mut().map(|end| end.peer.take_events());
        let [host, guest] =
            events.map(|all| all.iter().filter(|it| **it == PeerEvent::TimedOut).count());
        assert_eq!(host, guest, "seed {seed}");
        timeouts += host;
    }
    assert!(timeouts > 20, "{timeouts}");
}
