//! Two apps that play each other, with their link's commands carried by hand.

use super::driver::Driver;
use super::*;
use crate::net::protocol::{Endpoint, LinkCommand, LinkEvent, Message, Role};
use crate::store::record::{self, GameRecord};
use crate::store::{SeriesKey, StoreReply, StoreRequest};
use crate::testing::endpoint;

/// An app and the name of its link.
pub struct End(pub Driver, SeriesKey);

/// The form, with the random code filled in.
pub fn form() -> Driver {
    form_from(Driver::menu())
}

/// The form for joining a friend.
pub fn guest_form() -> Driver {
    Driver::chosen("Two players/Join a friend")
}

/// The form for hosting, from this menu.
fn form_from(mut app: Driver) -> Driver {
    app.choose("Two players/Invite a friend");
    assert!(app.tasks.contains(&Task::DrawCode));
    app.send(Event::Code(endpoint(Role::Host).code));
    app
}

impl End {
    /// The app that comes of typing `keys` into the form, and where it wants to meet.
    fn open(keys: &str) -> (Self, Endpoint) {
        Self::open_in(form(), keys)
    }

    fn open_in(mut app: Driver, keys: &str) -> (Self, Endpoint) {
        let mut effects = app.keys(keys).tasks.iter();
        let opened = effects.find_map(|effect| match effect {
            Task::OpenLink(key, endpoint) => Some((*key, endpoint.clone())),
            _ => None,
        });
        let (link, endpoint) = opened.unwrap();
        (Self(app, link), endpoint)
    }

    pub fn waiting_host() -> Self {
        let (mut host, Endpoint { address, .. }) = Self::open("\n");
        let (bound, public) = (address.unwrap(), "192.168.1.5".parse().unwrap());
        host.hear(LinkEvent::Listening { bound, public });
        host
    }

    pub fn hear(&mut self, event: LinkEvent) -> &mut Driver {
        let key = self.1;
        self.0.send(Event::Link(key, event))
    }

    fn commands(&mut self) -> Vec<LinkCommand> {
        let effects = std::mem::take(&mut self.0.tasks).into_iter();
        let commands = effects.filter_map(|effect| match effect {
            Task::Link(command) => Some(command),
            _ => None,
        });
        commands.collect()
    }
}

/// A host and its guest after `script`, whose words are keys for the one and the other by turns.
pub fn pair(script: &str) -> [End; 2] {
    let mut ends = [End::waiting_host(), End::open_in(guest_form(), "pin\n").0];
    ends.iter_mut()
        .for_each(|end| _ = end.hear(LinkEvent::Up(None)));
    play(&mut ends, &format!("  {script}"));
    ends
}

/// The same, for a host that has typed this `clock` in the menu.
pub fn pair_with_clock(clock: &str, script: &str) -> [End; 2] {
    let mut menu = Driver::menu();
    menu.select("Options/Clock").keys(clock).keys("\n");
    let host = End::open_in(form_from(menu), "\n").0;
    let mut ends = [host, End::open_in(guest_form(), "pin\n").0];
    ends.iter_mut()
        .for_each(|end| _ = end.hear(LinkEvent::Up(None)));
    play(&mut ends, &format!("  {script}"));
    ends
}

pub fn play(ends: &mut [End; 2], script: &str) {
    for (turn, keys) in script.split(' ').enumerate() {
        ends[turn % 2].0.keys(keys);
        for from in [0, 1, 0] {
            for command in ends[from].commands() {
                if let LinkCommand::Send(message) = command {
                    ends[1 - from].hear(LinkEvent::Heard(message));
                }
            }
        }
    }
}

fn controller(app: &Driver) -> &Controller {
    &app.app.on_show::<GameScreen>().unwrap().controller
}

fn moves(ends: &[End; 2]) -> [String; 2] {
    ends.each_ref().map(|end| end.0.moves())
}

#[test]
fn the_form_hosts_for_the_network_unless_it_is_kept_to_this_machine() {
    assert_eq!(End::open("\n").1, endpoint(Role::Host));
    let (_, narrow) = End::open("↓↓→↓⌫⌫⌫⌫0\n");
    assert_eq!(narrow.address.unwrap().to_string(), "127.0.0.1:0");
    assert!(form().keys("↓↓↓x\n").notice().starts_with("A port is"));
}

#[test]
fn a_guest_needs_only_the_code_and_both_names_stand_in_the_score_the_result_and_the_save() {
    let ((host, ann), (guest, bo)) = (
        End::open("↓Ann\n"),
        End::open_in(guest_form(), "tiger lemon piano↓Bo\n"),
    );
    assert_eq!((&bo.address, &bo.code), (&None, &ann.code));
    let mut ends = [host, guest];
    ends[0].hear(LinkEvent::Up(bo.name.clone()));
    ends[1].hear(LinkEvent::Up(ann.name.clone()));
    play(&mut ends, "  4 xy");
    for (end, names) in ends
        .iter_mut()
        .zip([[&ann.name, &bo.name], [&bo.name, &ann.name]])
    {
        let words = end.0.settle().words();
        assert!(
            words.contains("Ann wins!") && words.contains("Bo resigned."),
            "{words}"
        );
        let saved = end.0.app.context.latest.as_ref().unwrap();
        assert_eq!(saved.record.names.each_ref(), names);
    }
}

#[test]
fn the_form_takes_q_as_a_letter_and_a_pasted_command_whole() {
    let (guest, typed) = End::open_in(guest_form(), "q?↓↓quay:9\n");
    assert!(!guest.0.has_quit() && typed.role == Role::Guest);
    assert_eq!(
        typed.invitation(typed.address.as_ref().unwrap()),
        "connect_four join quay:9 --code 'q?'"
    );
    let mut app = form();
    app.send(Event::Paste(
        typed.invitation(typed.address.as_ref().unwrap()),
    ));
    assert_eq!(controller(app.keys("\n")).peer().unwrap().endpoint, typed);
}

#[test]
fn a_failure_to_meet_leads_back_to_the_form_with_its_advice() {
    let mut host = End::waiting_host();
    let app = host.hear(LinkEvent::Failed("try this".into()));
    assert!(app.words().starts_with("Invite a friend") && !app.has_quit());
    assert_eq!(app.notice(), "Try this.");
}

#[test]
fn a_friends_disc_falls_and_a_drop_out_of_turn_is_refused() {
    let mut ends = pair("4");
    let guest = &ends[1].0;
    assert_eq!(guest.scene().fallen, Some(0.0));
    assert_eq!(ends[0].0.keys("5").notice(), "It is not your turn.");
    play(&mut ends, " 3");
    assert_eq!(moves(&ends), ["43", "43"]);
}

#[test]
fn a_take_back_is_a_question_that_a_hasty_enter_does_not_answer() {
    let mut ends = pair("4u \n");
    assert_eq!(moves(&ends), ["4", "4"]);
    ends[1].0.wait(400);
    play(&mut ends, " \n 5u ⎋");
    assert_eq!(moves(&ends), ["5", "5"]);
    assert!(ends[0].0.notice().contains("declined"));
}

#[test]
fn the_coach_waits_for_the_end_and_a_rematch_ends_the_review() {
    let mut ends = pair("4 4");
    for key in ["i", "e", "v"] {
        assert!(
            ends[0].0.keys(key).notice().contains("coach waits"),
            "{key}"
        );
    }
    play(&mut ends, "xy yv");
    assert!(ends[1].0.shows::<ReviewScreen>());
    play(&mut ends, "y 2");
    assert_eq!(moves(&ends), ["2", "2"]);
    let score = ends[1].0.session().score();
    assert_eq!(score.to_string(), "You 1, Friend 0, ties 0");
}

#[test]
fn the_host_saves_a_move_before_it_sends_it_and_continue_listens_again() {
    let [mut host, _] = pair("");
    let effects = &host.0.app.update(Event::Key(Key::Char('4')), host.0.now)[..];
    assert!(
        matches!(
            effects,
            [Effect::Run(Task::Store(_)), Effect::Run(Task::Link(_))]
        ),
        "{effects:?}"
    );
    let app = host.0.keys("⎋y").wait(600).keys("\n");
    assert!(app.phase() == "Waiting");
    assert_eq!(
        controller(app).peer().unwrap().endpoint,
        endpoint(Role::Host)
    );
    assert_eq!(controller(app).session().game().ply(), 1);
}

#[test]
fn leaving_says_goodbye_but_an_interrupt_does_not() {
    for keys in ["q", "⎋y"] {
        let [mut host, _] = pair("4");
        host.0.keys(keys);
        assert_eq!(
            host.commands(),
            [
                LinkCommand::Send(Message::Bye { finished: 0 }),
                LinkCommand::Close
            ]
        );
    }
    let [mut host, _] = pair("4");
    assert!(host.0.send(Event::Interrupt).has_quit() && host.commands().is_empty());
}

#[test]
fn leaving_after_a_game_ends_the_series() {
    let [mut host, _] = pair("4 4 xy ");
    host.0.keys("⎋");
    let goodbye = LinkEvent::Heard(Message::Bye { finished: 1 });
    assert!(host.hear(goodbye).app.context.latest.is_none());
    assert!(
        host.0
            .requests
            .iter()
            .any(|it| matches!(it, StoreRequest::Close(_)))
    );
    let older = vec![record::decode(record::tests::GAME.as_bytes()).unwrap()];
    let menu = host.0.send(Event::Stored(StoreReply::Unfinished(older)));
    assert_eq!(menu.choose("Continue").moves(), "55461");
}

#[test]
fn a_result_that_the_guest_has_not_heard_is_kept_for_it() {
    for gone in [
        LinkEvent::Down(None),
        LinkEvent::Heard(Message::Bye { finished: 0 }),
    ] {
        let [mut host, _] = pair("1 2 1 2 1 2");
        assert!(is_kept(host.hear(gone).keys("1⎋")));
    }
}

fn is_kept(host: &Driver) -> bool {
    let closed = host
        .requests
        .iter()
        .any(|request| matches!(request, StoreRequest::Close(_)));
    !closed
        && host
            .app
            .context
            .latest
            .as_ref()
            .unwrap()
            .record
            .outcome()
            .is_some()
}

#[test]
fn a_result_is_kept_however_the_host_leaves_a_guest_that_does_not_answer() {
    for keys in ["n", "q", "⎋"] {
        let [mut host, _] = pair("1 2 1 2 1 2");
        assert!(
            is_kept(host.0.keys("1").settle().keys(keys).settle()),
            "{keys}"
        );
        assert_eq!(host.0.has_quit(), keys == "q");
    }
}

#[test]
fn two_requests_for_a_take_back_that_cross_decline_nothing() {
    let mut ends = pair("4 3 2 2");
    ends[1].0.keys("u");
    play(&mut ends, "u");
    assert!(ends.iter().all(|end| !end.0.notice().contains("declined")));
    assert_eq!(controller(&ends[1].0).prompt(), Some(Prompt::TakeBack));
}

#[test]
fn a_game_with_a_take_back_is_assisted_for_both() {
    let ends = pair("4u y");
    assert_eq!(moves(&ends), ["-", "-"]);
    assert!(
        ends.iter()
            .all(|end| controller(&end.0).session().is_assisted())
    );
}

#[test]
fn the_form_resumes_a_game_with_its_code_that_is_not_the_latest() {
    let [mut host, _] = pair("4 3");
    let Some(StoreRequest::Save(save)) = host.0.requests.pop() else {
        panic!("nothing was saved");
    };
    let (sample, saved): (GameRecord, _) = (
        record::decode(record::tests::GAME.as_bytes()).unwrap(),
        save.record,
    );
    for (columns, discs) in [("7", 2), ("9", 0)] {
        let mut app = Driver::menu();
        app.select("Options/Columns")
            .keys(columns)
            .keys("⎋")
            .choose("Two players/Invite a friend")
            .send(Event::Code(endpoint(Role::Host).code));
        app.send(Event::Stored(StoreReply::Unfinished(vec![
            sample.clone(),
            saved.clone(),
        ])));
        assert_eq!(controller(app.keys("\n")).session().game().ply(), discs);
    }
}

#[test]
fn no_other_game_is_offered_once_the_friend_has_left() {
    let mut ends = pair("");
    let offers = |end: &End| {
        end.0
            .app
            .view()
            .choices
            .iter()
            .flat_map(|it| it.pieces())
            .any(|it| it.text.contains("Play again?"))
    };
    play(&mut ends, "xy ");
    ends[0].0.wait(1000);
    assert!(offers(&ends[0]));
    play(&mut ends, " q");
    assert!(!offers(&ends[0]));
}
