//! Real key and mouse sequences, joined, split and delayed in seeded ways.

use crossterm::event::{Event as Input, KeyCode, MouseButton, MouseEventKind};

use super::decoder::Decoder;
use super::translate::translate;
use crate::util::rng::SeededRng;

/// What terminals send, and what it means; "" for nothing.
const SEQUENCES: &[(&str, &str)] = &[
    ("\x1b[A", "App(Key(Up))"),
    ("\x1bOB", "App(Key(Down))"),
    ("\x1b[1;2C", "App(Key(Right))"),
    ("\x1b[1~", "App(Key(Home))"),
    ("\x1b[8~", "App(Key(End))"),
    ("\x1b[27;2;52~", "App(Key(Char('4')))"),
    ("\x1b[52;2u", "App(Key(Char('4')))"),
    ("\x1b[27;5;99~", "App(Interrupt)"),
    ("\x1b[<35;41;12M", "Hover(40, 11)"),
    ("\x1b[<0;41;12M", "Click(40, 11)"),
    ("\x1b[32;41;12M", "Click(40, 11)"),
    ("\x1b[MC14", "Hover(16, 19)"),
    (
        "\x1b[200~44\r\x1b[B\x1b[201~",
        r#"App(Paste("44\r\u{1b}[B"))"#,
    ),
    ("\x1b[<0;41;12m", ""),
    ("\x1b[<65;41;12M", ""),
    ("\x1b[<0;0;99999999999M", ""),
    ("\x1b[M#44", ""),
    ("\x1b[E", ""),
    ("\x1b[1;5B", ""),
    ("\x1b[27;3;52~", ""),
    ("\x1b[15;2~", ""),
    ("\x1bO2P", ""),
    ("\x1bOt", "App(Key(Char('4')))"),
    ("\x1bOM", "App(Key(Enter))"),
    ("\x1bOX", "App(Key(Char('=')))"),
    ("\x1b[6~", "App(Key(PageDown))"),
    ("\x1b[23$", ""),
    ("\x1b[12;40R", ""),
    ("\x1b[?62;4;22c", ""),
    ("\x1b[?2026;2$y", ""),
    ("\x1b]11;rgb:1414/2323/4545\x07", ""),
    ("\x1b[[B", ""),
    ("\x1bP>|XTerm(379)\x1b\\", ""),
];

/// The messages for `reads`, where an empty read stands for a pause, and `LONG` for a long one.
fn messages<T: AsRef<[u8]>>(reads: &[T]) -> Vec<String> {
    let mut decoder = Decoder::default();
    let inputs = reads.iter().flat_map(|read| match read.as_ref() {
        [] => decoder.pause(),
        b"LONG" => [decoder.pause(), decoder.long_pause()].concat(),
        bytes => decoder.feed(bytes),
    });
    let messages = inputs.filter_map(translate);
    messages.map(|message| format!("{message:?}")).collect()
}

/// Six of `all`, joined and cut at random, with a pause after some cuts that `may_pause` allows.
fn cut<'a>(
    seed: u64,
    all: &[(&str, &'a str)],
    may_pause: fn(u8) -> bool,
) -> (Vec<Vec<u8>>, Vec<&'a str>) {
    let mut rng = SeededRng::new(seed);
    let chosen = [(); 6].map(|()| all[rng.bits() as usize % all.len()]);
    let mut reads = vec![Vec::new()];
    for byte in chosen.iter().flat_map(|(bytes, _)| bytes.bytes()) {
        reads.last_mut().unwrap().push(byte);
        match rng.bits() % 4 {
            0 if may_pause(byte) => reads.extend([Vec::new(), Vec::new()]),
            1 => reads.push(Vec::new()),
            _ => {}
        }
    }
    let meanings = chosen.into_iter().map(|(_, meaning)| meaning);
    (reads, meanings.filter(|text| !text.is_empty()).collect())
}

#[test]
fn sequences_mean_the_same_wherever_they_are_split_or_delayed_past_their_esc() {
    let all = [SEQUENCES, &[("é", "App(Key(Char('é')))"), ("\x1b4", "")]].concat();
    for seed in 0..3000 {
        let (reads, meanings) = cut(seed, &all, |byte| byte != 0x1b);
        assert_eq!(messages(&reads), meanings, "seed {seed}");
    }
}

#[test]
fn no_delay_and_no_esc_key_makes_a_sequence_drop_a_disc() {
    let drops = |text: &str| {
        let digit = ('0'..='9').any(|digit| text.contains(&format!("Char('{digit}')")));
        digit
            || ["Click", "Down", "Enter", "' '"]
                .iter()
                .any(|part| text.contains(part))
    };
    let mut all = [SEQUENCES, &[("\x1b", ""); 5]].concat();
    all.retain(|(_, meaning)| !drops(meaning));
    for seed in 0..3000 {
        let found = messages(&cut(seed, &all, |_| true).0);
        assert!(!found.iter().any(|text| drops(text)), "{seed}: {found:?}");
    }
}

#[test]
fn q_and_ctrl_c_work_after_any_part_of_any_sequence() {
    for (bytes, _) in SEQUENCES {
        for start in (0..=bytes.len()).map(|end| &bytes[..end]) {
            let last = |reads: &[&str]| messages(reads).pop().unwrap_or_default();
            assert_eq!(last(&[start, "\x03"]), "App(Interrupt)", "{start:?}");
            assert_eq!(
                last(&[start, "", "q", ""]),
                "App(Key(Char('q')))",
                "{start:?}"
            );
        }
    }
}

#[test]
fn a_sequence_straight_after_the_esc_key_is_dropped_and_later_keys_are_not() {
    let esc = "App(Key(Esc))";
    assert_eq!(messages(&["\x1b\x1b[<35;41;12M", ""]), [esc]);
    assert_eq!(messages(&["\x1b", "", "[<0;41;12M", ""]), [esc]);
    assert_eq!(messages(&["\x1b", "", "\x1b[A"]), [esc, "App(Key(Up))"]);
    assert_eq!(messages(&["\x1b", "", "4"]), [esc, "App(Key(Char('4')))"]);
    for bracket in ["[", "]"] {
        let key = &format!("App(Key(Char('{bracket}')))");
        assert_eq!(
            messages(&["\x1b", "", bracket, "", bracket]),
            [esc, key, key]
        );
    }
}

#[test]
fn a_right_click_is_told_from_a_left_click_and_from_up() {
    let inputs = Decoder::default().feed(b"\x1b[<2;5;5M\x1b[A");
    let right = MouseEventKind::Down(MouseButton::Right);
    assert!(matches!(inputs[0], Input::Mouse(mouse) if mouse.kind == right));
    assert_eq!(inputs[1], Input::Key(KeyCode::Up.into()));
}

#[test]
fn endless_input_is_bounded_and_not_misread() {
    let digits = "4".repeat(2 << 20);
    assert_eq!(messages(&["\x1b[", &digits, "B"]), [""; 0]);
    let paste = messages(&["\x1b[200~", &digits, "\x1b[201~"]).concat();
    assert!(paste.contains('\u{fffd}') && paste.len() < digits.len());
}

/// The messages for `keys`, each of which a person types a while after the last.
fn typed(keys: &[&str]) -> String {
    let reads = Vec::from_iter(keys.iter().flat_map(|key| [*key, "LONG"]));
    messages(&reads)
        .concat()
        .replace("App(Key(", "")
        .replace([')', '\''], "")
        .replace("Char(", " ")
}

#[test]
fn keys_after_what_only_looks_like_the_start_of_a_sequence_are_typed() {
    assert_eq!(typed(&["\x1b", "[", "1", "2", "3"]), "Esc [ 1 2 3");
    assert_eq!(typed(&["\x1b", "]", "44", "i"]), "Esc ] 4 4 i");
    for alt in ["\x1b]", "\x1b[", "\x1bO", "\x1bP", "\x1b_"] {
        assert_eq!(typed(&[alt, "4", "5"]), " 4 5", "{alt:?}");
        assert_eq!(typed(&[alt, "u", "5"]), " u 5", "{alt:?}");
    }
}

#[test]
fn one_long_pause_in_a_sequence_drops_no_disc() {
    for (bytes, meaning) in SEQUENCES.iter().filter(|it| !it.1.contains("'4'")) {
        for at in 1..bytes.len() {
            let found = typed(&[&bytes[..at], &bytes[at..]]);
            let has_digit = ('0'..='9').any(|digit| found.contains(&format!(" {digit}")));
            assert!(
                !has_digit || meaning.contains(", "),
                "{bytes:?} at {at}: {found}"
            );
        }
    }
}

#[test]
fn a_key_with_an_esc_for_alt_means_nothing() {
    for key in [
        "\x1b\x1b[C",
        "\x1b\x1bOD",
        "\x1b\x1b[5~",
        "\x1b\x1b[1;2A",
        "\x1b\x1bOM",
    ] {
        assert_eq!(typed(&[key, "4"]), " 4", "{key:?}");
    }
    assert_eq!(typed(&["\x1b\x1b"]), "EscEsc");
    assert_eq!(typed(&["\x1bOq"]), " 1");
}
