//! The promised form of each message, and the parser under seeded fuzzing.

use super::*;
use crate::rules::{Game, Move};
use crate::session::json::JsonMove;
use crate::testing::{column, game, shape};
use crate::util::rng::SeededRng;
use crate::util::text::printable;

/// The example lines of the manual, which are the promise.
fn documented() -> Vec<&'static str> {
    let lines = include_str!("../../../docs/reference/protocol.md").lines();
    lines.filter(|line| line.starts_with("{\"type\"")).collect()
}

/// The longest line that an encrypted frame holds.
const MAX_LINE: usize = u16::MAX as usize - 16;

fn state_line(from: &str, to: &str) -> String {
    let line = documented()[2];
    assert!(line.contains(from), "{from}");
    line.replace(from, to)
}

#[test]
fn every_line_in_the_manual_reads_and_writes_back_the_same() {
    assert_eq!(documented().len(), 15);
    for line in documented() {
        assert_eq!(encode(&decode(line).unwrap()), format!("{line}\n"));
    }
}

#[test]
fn the_fields_mean_what_the_manual_says() {
    let Ok(Message::State(state)) = decode(documented()[2]) else {
        panic!("no state");
    };
    assert_eq!((state.number, &state.game), (2, &game("4453")));
    assert_eq!(state.offer, Some(Offer::TakeBack(Role::Host)));
    let (game, takebacks, ply) = (2, 0, 4);
    let at = Stamp {
        game,
        takebacks,
        ply,
    };
    let act = PeerAction::Move(Move::Drop(column(6)));
    assert_eq!(
        decode(documented()[4]),
        Ok(Message::StampedAction(StampedAction { at, act }))
    );
}

#[test]
fn a_full_board_of_the_largest_size_fits_in_a_line() {
    let mut game = Game::new(shape(99, 99, usize::MAX));
    for index in 0..99 * 99 {
        game.play(column(index / 99 + 1)).unwrap();
    }
    let message = Message::State(Box::new(State {
        number: u32::MAX,
        takebacks: u32::MAX,
        game,
        resigned: None,
        offer: Some(Offer::Rematch(Role::Guest)),
        score: Wins::default(),
        clocks: None,
    }));
    assert!(encode(&message).len() <= MAX_LINE);
    assert_eq!(decode(&encode(&message)), Ok(message));
}

#[test]
fn another_version_is_named_whatever_else_it_sends() {
    let line = r#"{"type":"greeting","version":3,"key":[]}"#;
    assert_eq!(decode(line), Err(Fault::Version(3)));
}

#[test]
fn unknown_fields_and_reasons_are_let_pass() {
    assert_eq!(decode("{\"type\":\"ping\",\"x\":[1]}\r"), Ok(Message::Ping));
    let error = decode(r#"{"type":"error","reason":"new","text":""}"#);
    let (reason, text) = (Reason::Protocol, String::new());
    assert_eq!(error, Ok(Message::Error { reason, text }));
}

#[test]
fn a_state_that_breaks_the_rules_is_refused_with_its_cause() {
    for (from, to, cause) in [
        ("4,4,5,3", "4,4,4,4,4,4,4", "move 7: column 4 is full"),
        ("4,4,5,3", "8", "off the board"),
        ("4,4,5,3", "0", "no column 0"),
        ("4,4,5,3", "1,2,1,2,1,2,1,2", "already over"),
        ("4,4,5,3", "1,2,1,2,1,2,1", "offer does not fit"),
        ("\"rows\":6", "\"rows\":100", "1 to 99 rows"),
        ("\"game\":2", "\"game\":0", "numbered from 1"),
        ("\"rows\":6,", "", "missing field `rows`"),
    ] {
        let fault = decode(&state_line(from, to)).unwrap_err().to_string();
        assert!(fault.contains(cause), "{fault}");
    }
}

#[test]
fn text_from_a_peer_is_cut_and_cleaned() {
    let long = format!(r"\u001b[2J{}", "x".repeat(9000));
    let line = format!(r#"{{"type":"error","reason":"code","text":"{long}"}}"#);
    let Ok(Message::Error { text, .. }) = decode(&line) else {
        panic!("no error");
    };
    assert!(text.starts_with("?[2Jxx") && text.len() < 200, "{text}");
    let fault = decode(&format!(r#"{{"type":"{long}"}}"#)).unwrap_err();
    assert!(fault.to_string().contains("?[2Jxx") && fault.to_string().len() < 200);
}

/// One random edit: a byte changed, a stretch cut or doubled, or an awkward token put in.
fn mutate(bytes: &mut Vec<u8>, rng: &mut SeededRng) {
    let tokens = r#"0 7 99 -1 1e999 0.5 4294967296 18446744073709551616 null true [] {} [[[[ " , :
        \u001b \u202e \ud800 "host" "type":"bye", "version":3,"#;
    let tokens: Vec<&str> = tokens.split_whitespace().collect();
    let start = rng.below(bytes.len() + 1);
    let end = (start + rng.below(4).pow(2)).min(bytes.len());
    let patch = match rng.below(4) {
        0 => vec![rng.bits() as u8],
        1 => Vec::new(),
        2 => bytes[start..end].repeat(2),
        _ => rng.pick(&tokens).unwrap().into(),
    };
    bytes.splice(start..end, patch);
}

#[test]
fn fuzzed_lines_are_refused_safely_or_read_to_a_message_that_survives_a_round_trip() {
    let (mut rng, lines) = (SeededRng::new(7), documented());
    let (mut read, mut refused) = (0, 0);
    for _ in 0..60_000 {
        let mut bytes = Vec::from(rng.pick(&lines).unwrap());
        (0..=rng.below(3)).for_each(|_| mutate(&mut bytes, &mut rng));
        match decode(&String::from_utf8_lossy(&bytes)) {
            Ok(message) => {
                read += 1;
                assert_eq!(decode(&encode(&message)), Ok(message));
            }
            Err(fault) => {
                refused += 1;
                assert_eq!(printable(&fault.to_string(), 200), fault.to_string());
            }
        }
    }
    assert!(read > 3000 && refused > 3000, "{read} {refused}");
}

#[test]
fn deep_nesting_is_refused_without_overflowing_the_stack() {
    let deep = "[".repeat(30_000) + &"]".repeat(30_000);
    assert!(decode(&format!(r#"{{"type":"ping","x":{deep}}}"#)).is_err());
}

#[test]
fn a_code_is_matched_as_it_would_be_heard() {
    let code = |text: &str| text.parse::<Code>();
    for bits in [0, 1 << 31, u32::MAX] {
        let (words, mut kept) = (Code::words(bits).to_string(), Vec::new());
        mnemonic::decode(&words, &mut kept).unwrap();
        assert_eq!(
            (words.split('-').count(), kept),
            (3, bits.to_le_bytes().into())
        );
    }
    assert_eq!(code("Ab-12"), code(" a b12"));
    assert_ne!(code("ab12"), code("ab123"));
    assert_ne!(code(&"a".repeat(64)), code(&"a".repeat(63)));
    for bad in ["", "--", "a\x1b", &"a".repeat(65)] {
        assert!(code(bad).is_err(), "{bad}");
    }
}

#[test]
fn addresses_are_read_as_people_write_them() {
    let read = |text: &str| text.parse::<Address>().map(|address| address.to_string());
    assert_eq!(read(" den.local:9").unwrap(), "den.local:9");
    assert_eq!(read("127.0.0.1").unwrap(), "127.0.0.1:7644");
    assert_eq!(read("[::1]:80").unwrap(), "[::1]:80");
    assert_eq!(read("::1").unwrap(), "[::1]:7644");
    for bad in [
        "", ":80", "a:", "a:0", "a:65536", "a b:1", "\x1b:1", "a://b:1",
    ] {
        assert!(read(bad).is_err(), "{bad}");
    }
}

#[test]
fn the_invitation_can_be_pasted_into_a_shell() {
    let invite = |address: &str, code: &str| {
        let endpoint = Endpoint {
            code: code.parse().unwrap(),
            ..crate::testing::endpoint(Role::Host)
        };
        endpoint.invitation(&address.parse().unwrap())
    };
    assert_eq!(invite("a:1", "1-2"), "connect_four join a:1 --code 1-2");
    let words = shlex::split(&invite("[::1]:1", "-it's $x")).unwrap();
    assert_eq!(
        words,
        ["connect_four", "join", "[::1]:1", "--code=-it's $x"]
    );
}

#[test]
fn every_invitation_reads_back() {
    for code in ["pin", "my code", "-x", "it's", "join me --code 7"] {
        let endpoint = Endpoint {
            code: code.parse().unwrap(),
            ..crate::testing::endpoint(Role::Host)
        };
        let command = endpoint.invitation(&"[::1]:7".parse().unwrap());
        let read = Endpoint::read_invitation(&format!("$ {command}"));
        assert_eq!(read, Some(("[::1]:7".to_owned(), code.to_owned())));
    }
}

#[test]
fn the_longest_game_of_pop_out_fits_in_a_line() {
    let shape = crate::testing::pop_out(99, 99, usize::MAX);
    let longest = |played| {
        serde_json::to_string(&JsonMove::from(played))
            .unwrap()
            .len()
            + 1
    };
    let (drop, pop) = (
        longest(Move::Drop(column(99))),
        longest(Move::Pop(column(99))),
    );
    // No game has more pops than drops.
    assert!(shape.max_moves().div_ceil(2) * (drop + pop) + 500 <= MAX_LINE);
}
