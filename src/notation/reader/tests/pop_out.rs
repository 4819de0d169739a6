//! The reader under the rules of Pop Out.

use crate::notation::format;
use crate::notation::reader::{Options, Started, read};
use crate::rules::Rules;

fn options() -> Options {
    Options {
        rules: Some(Rules::PopOut),
        ..Options::default()
    }
}

fn moves(text: &str, options: Options) -> String {
    read(text, &options).map_or_else(|cause| cause.to_string(), |it| format(&it.game))
}

#[test]
fn a_value_is_passed_over_only_when_lines_are_labelled() {
    for text in [
        "44p4 W3",
        "44p4 L11",
        "4 4 p4 draw",
        "4,4,p4,W3",
        "44p4 -1",
        "44p4 1",
        "44p4 ?",
    ] {
        assert_eq!(
            moves(
                text,
                Options {
                    labelled: true,
                    ..options()
                }
            ),
            "44p4"
        );
        assert!(moves(text, options()).contains("--labelled"), "{text}");
    }
    assert_eq!(moves("4,4 p4", options()), "44p4");
}

#[test]
fn a_slip_is_named() {
    for (text, message) in [
        ("4 4 p 4", "move 3: \"p\" is not a pop"),
        ("4,4,p 4", "move 3: \"p\" is not a pop"),
        ("p 3", "move 1: \"p\" is not a pop"),
        ("44p", "move 3: \"p\" is not a pop"),
        ("4 4 pop4", "move 3: \"pop4\" is not a pop"),
        ("4 4p4 5", "move 2: \"4p4\" mixes"),
        ("ddec", "move 1: \"d\" is not a column"),
        ("# 12x6\n4,4p4", "move 2: \"4p4\" is more than one move"),
    ] {
        let found = moves(text, options());
        assert!(found.starts_with(message), "{text}: {found}");
    }
}

#[test]
fn the_rules_of_a_header_hold_until_the_next() {
    let mut text = String::new();
    for (comment, pop_out) in [
        ("# 7x6 connect 4 popout", true),
        ("# a remark", true),
        ("# 7x6 connect 4", false),
        ("# Pop Out", true),
        ("# connect 5", true),
        ("# rules: standard", false),
        ("# 5x4 popout", true),
        ("# 5x4 standard", false),
    ] {
        text += &format!("{comment}\n44\n");
        let last = super::streamed(text.as_bytes(), &Options::default())
            .pop()
            .unwrap();
        let game = last.position.unwrap().game;
        assert_eq!(game.shape().has_pops(), pop_out, "{comment}");
    }
    assert_eq!(
        moves("# 7x6 connect 4\n# popout\n44p4", Options::default()),
        "44p4"
    );
}

#[test]
fn a_board_is_read_only_where_drops_reach_it_and_the_first_player_is_known() {
    let small = Options {
        size: Some((3, 2)),
        ..options()
    };
    assert_eq!(moves("[0,0,0,1,2,0]", small), "12");
    assert_eq!(moves(". . .\nR . .", small), "1");
    for text in ["[0,0,0,0,2,2]", ". . .\nY . ."] {
        assert!(
            moves(text, small).ends_with("give the moves instead"),
            "{text}"
        );
    }
    assert!(moves(". . .\nX . .", small).contains("--started"));
    assert_eq!(
        moves(
            ". . .\nX . .",
            Options {
                started: Some(Started::X),
                ..small
            }
        ),
        "1"
    );
}
