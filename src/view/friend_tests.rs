//! Snapshots of the screens of network play.

use super::tests::{BARE, COLOUR, picture, render};
use crate::app::driver::Driver;
use crate::app::friend_tests::{End, form, pair};
use crate::net::protocol::LinkEvent;

fn screens() -> Vec<(&'static str, Driver)> {
    let guest = |script, signal: Option<LinkEvent>| {
        let [_, mut guest] = pair(script);
        signal.map(|signal| guest.hear(signal));
        guest.0.wait(200).wait(400);
        guest.0
    };
    let mut joining = form();
    joining.keys("→\n192.168.1.5:7644\n4821");
    vec![
        ("host_form", form()),
        ("join_form", joining),
        ("waiting", End::waiting_host().0),
        ("friends_turn", guest("4 4", None)),
        ("take_back", guest("4u", None)),
        ("link_lost", guest("4", Some(LinkEvent::Down(None)))),
        ("rematch", guest("1 2 1 2 1 2 1y", None)),
    ]
}

#[test]
fn each_screen_matches_its_snapshot() {
    for (name, mut game) in screens() {
        let pictures = [(BARE, (80, 24)), (COLOUR, (40, 12))]
            .map(|(capabilities, size)| picture(&mut game, capabilities, size));
        assert!(pictures[0].is_ascii(), "{name}");
        insta::assert_snapshot!(name, pictures.join("\n"));
    }
}

#[test]
fn every_window_that_is_large_enough_shows_something() {
    for (name, mut game) in screens() {
        for size in [16, 17, 25, 39, 70]
            .into_iter()
            .flat_map(|w| (6..=13).map(move |h| (w, h)))
        {
            let cells = render(&mut game, COLOUR, size).0.content;
            assert!(
                cells.iter().any(|cell| cell.symbol() != " "),
                "{name} {size:?}"
            );
        }
    }
}
