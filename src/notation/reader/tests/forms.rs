//! Moves in each form, headers, labels, streams and files.

use std::io;

use super::*;
use crate::notation::reader::Order;
use crate::testing::{game, shape};

#[test]
fn every_form_of_moves_reads_the_same() {
    for text in [
        "[4, 4, 5, 3]",
        "(4, 4, 5, 3)",
        "\"4453\" # the opening\r",
        "\"4\",\"4\",\"5\",\"3\"\n",
        "\u{feff}# café\r\n\r\n4453 \r\n",
        "```text\n4453\n```",
        "sep=;\n4;4;5;3",
        "4\n4\n5\n3\n\x1a",
        "4,4 5,3",
        "4.0,4.0,5.0,3.00",
        "4453.0",
        "[4. 4. 5. 3.]",
        "4453,,,",
        "1. 4 4 2. 5 3",
        "1) 4 4\n2) 5 3",
        "1. 4 2. 4 3. 5 4. 3",
        "1.d1 d2 2.e1 c1",
        "d1 d2 e1 c1",
        "D1,D2,E1,C1",
        "d1d2e1c1",
        "ddec",
        "d-d-e-c",
        "https://connect4.gamesolver.org/?pos=4453",
        "<http://a.example/en/?x=1&pos=4%2C4%2c5,3&y=2#top>",
        "a.example/#pos=4453 # a comment",
    ] {
        let position = read(text, &Options::default()).map(|it| (it.game, it.order));
        assert_eq!(position, Ok((game("4453"), Order::Real)), "{text:?}");
    }
}

#[test]
fn a_faulty_or_ambiguous_text_names_its_cause() {
    for (text, part) in [
        ("3042", "--zero-based"),
        ("3,0.0", "--zero-based"),
        ("4.5,4", "\"4.5\" is not a column"),
        ("1.5", "not a column"),
        ("4 4 2. 5 3", "\"2.\" is not a column"),
        ("1. 4 4 3. 5 3", "see \"3. 5 3\""),
        ("1. 4 4 2. 5 3. 3 3", "see \"2. 5\""),
        ("1. 4 4 2. 5 3 1-0", "see \"2. 5 3 1"),
        (
            "d1 d3",
            "move 2: \"d3\" names the wrong row: the disc lands in row 2",
        ),
        ("ddh", "move 3: \"h\" is not a column: choose a to g"),
        ("dd ec", "mixes"),
        ("d1 d2 5", "\"5\" is not a column"),
        ("https://a.example/", "no moves in pos="),
        ("https://a.example/?pos=44 2", "--labelled"),
    ] {
        assert_refused(text, &Options::default(), part);
    }
}

#[test]
fn columns_count_from_zero_on_request_but_not_in_letters_or_links() {
    for text in [
        "3342",
        "3 3 4 2",
        "1. 3 3 2. 4 2",
        "ddec",
        "a.example/?pos=4453",
    ] {
        assert_eq!(outcome(text, &zero_based()).as_deref(), Ok("4453"));
    }
    assert_refused("7", &zero_based(), "choose 0 to 6");
    assert_refused("0000000", &zero_based(), "column 0 is full");
    assert_refused(
        "03",
        &Options {
            size: Some((12, 6)),
            ..zero_based()
        },
        "put commas",
    );
}

#[test]
fn a_label_is_never_played() {
    for text in [
        "4453 -2",
        "4453 2",
        "4453,2",
        "4453\t?",
        "4,4,5,3 2",
        "4, 4, 5, 3\t2",
        "4,4,5,3 -2 # lost",
        "[4, 4, 5, 3] 2",
        "(4,4,5,3) 2",
        "\"4,4,5,3\" 2",
        "4,4,5,3 2,,",
        "ddec 2",
        "d1,d2,e1,c1 win",
    ] {
        assert_refused(text, &Options::default(), "--labelled");
        assert_eq!(outcome(text, &labelled()).as_deref(), Ok("4453"), "{text}");
    }
    assert_eq!(outcome("- 1", &labelled()).as_deref(), Ok("-"));
    assert_refused("4453", &labelled(), "one field");
    let wide = on(shape(12, 6, 4));
    assert_eq!(outcome("10 4", &wide).as_deref(), Ok("10,4"));
    assert_refused("10,4 2", &wide, "--labelled");
}

#[test]
fn a_comment_names_the_board_in_a_text_and_in_a_stream() {
    for (comment, board) in [
        ("# 9x7 connect 5", "9x7 connect 5"),
        ("# 9x7 Connect 5", "9x7 connect 5"),
        ("# 9 x 7, connect 5", "9x7 connect 5"),
        ("# 9x7/5", "9x7 connect 5"),
        ("# 9x7 connect 5,,,,", "9x7 connect 5"),
        ("\"# 9 x 7, connect 5\";;", "9x7 connect 5"),
        ("#Connect-Five on a 9X7 board", "9x7 connect 5"),
        ("# 9x7 / connect 5, Tuesday", "9x7 connect 5"),
        ("# Connect 5\n# size: 9x7", "9x7 connect 5"),
        ("# list\r# 9x7\r# connect 5", "9x7 connect 5"),
        ("\u{feff} # 9×7", "9x7"),
        ("# 9x7 game 2", "9x7"),
        ("# 0x5", "7x6"),
        ("# 6x5 is small", "7x6"),
    ] {
        let text = format!("{comment}\n44");
        let streamed = streamed(text.as_bytes(), &Options::default()).remove(0);
        for position in [read(&text, &Options::default()), streamed.position] {
            assert_eq!(
                position.unwrap().game.shape().to_string(),
                board,
                "{comment}"
            );
        }
    }
    assert_refused("# 100x7 connect 5\n44", &Options::default(), "not 100");
    assert_refused("44p4", &Options::default(), "use --rules popout");
    assert_refused(
        "# 7x6\n4\n# 9x7\n4",
        &Options::default(),
        "more than one board",
    );
}

#[test]
fn an_option_outranks_a_header_and_a_header_the_usual_board() {
    let board = |text, options| read(text, &options).unwrap().game.shape().to_string();
    let sized = Options {
        size: Some((8, 8)),
        ..Options::default()
    };
    assert_eq!(board("# 6x5 connect 3\n44", sized), "8x8 connect 3");
    let paste = Options::for_paste(shape(9, 7, 5));
    assert_eq!(board("44", paste), "9x7 connect 5");
    assert_eq!(board("# 6x5\n44", paste), "6x5");
    assert_eq!(board("a.example/?pos=44", paste), "7x6");
}

#[test]
fn a_stream_gives_a_position_for_each_line_or_grid() {
    for (input, expected) in [
        (&b"1,1\r2,2\r"[..], "1: 11 | 2: 22"),
        (b"# list\r1122\r", "2: 1122"),
        (b"1\r\n\r\n2\n\r3", "1: 1 | 3: 2 | 5: 3"),
        (
            b"# caf\xe9\n1 2 # \xe9\n\xe9",
            "2: 12 | 3: the line is not UT",
        ),
        (b"...\n.R.\n+---+\n. . .\nR Y .\n3", "1: 2 | 4: 12 | 6: 3"),
        (
            b"...\n3\n...",
            "1: the grid is 3x1, b | 2: 3 | 3: the grid is 3x1, b",
        ),
        (b"1 2 3\n+---+\n...\nR..", "1: 123 | 3: the column numbers"),
        (
            b"1 2 3\n\n...\nR..\n1 2 3",
            "1: 123 | 3: 1 | 5: these may be moves",
        ),
        (
            b"[1,\n2]\n[]\n[1\n2\n3]",
            "1: 12 | 3: - | 4: a bracket or a quo | 5: 2 | 6: a bracket is close",
        ),
    ] {
        assert_eq!(summary(streamed(input, &on(shape(3, 2, 4)))), expected);
    }
}

#[test]
fn the_lines_of_a_file_are_one_game_where_they_can_be() {
    let options = Options::default();
    let one = |text| {
        one_game(text, &options)
            .map(|it| it.map(|it| format(&it)))
            .map_err(|it| it.to_string())
    };
    assert_eq!(one("4,4,5\n3,3,2"), Ok(Some("445332".into())));
    for many in [
        "4453\n1122",
        "44\n55",
        "ddec\n4453\n9",
        "# 7x6\n4\n# 9x7\n9",
        "4453 2\n44",
    ] {
        assert_eq!(one(many), Ok(None), "{many}");
    }
    for faulty in [
        "4\n4\n9",
        "4 4\n5 9",
        "1. 4 4\n2. 5 9",
        "448",
        "1 2 3 4 5 6 7\n. . . R . . .",
    ] {
        assert!(one(faulty).is_err(), "{faulty}");
    }
    let each = streamed(b"44\r\n,,,\r\n# 9x7\r\n9\r\n.........", &options);
    assert_eq!(summary(each), "1: 44 | 4: 9 | 5: the grid is 9x1, b");
}

#[test]
fn an_empty_or_endless_file_is_refused() {
    let message = |source: Box<dyn io::Read + Send>| {
        let games = file::games(io::BufReader::new(source), &Options::default(), false);
        games.err().unwrap().to_string()
    };
    assert!(message(Box::new(&b"# nothing\n"[..])).contains("no moves"));
    assert!(message(Box::new(io::repeat(b'\n'))).contains("1 MiB"));
    assert!(message(Box::new(io::repeat(0))).contains("65536 bytes"));
    assert_eq!(
        one_game(b"# caf\xe9\n4", &Options::default()).unwrap(),
        Some(game("4"))
    );
}
