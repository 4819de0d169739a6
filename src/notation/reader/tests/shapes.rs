//! Tables, JSON, missing cells and given moves, as spreadsheets and other programs write them.

use super::*;
use crate::notation::reader::Export;
use crate::testing::{game, pop_out, shape};

fn solved(text: &str, options: &Options) -> String {
    summary(streamed(text.as_bytes(), options))
}

#[test]
fn a_cell_without_a_value_is_refused_by_its_number() {
    for (text, part) in [
        ("4,4,#N/A,3", "cell 3 is a spreadsheet's error value, #N/A"),
        ("#REF!;4", "cell 1 is a spreadsheet's error value"),
        ("4\t4\t\"#DIV/0!\"", "cell 3 is a"),
        ("4,,5,3", "cell 2 is empty"),
        (";4;5", "cell 1 is empty"),
        ("4\t\t5", "cell 2 is empty"),
        ("d1,\"\",e1", "cell 2 is empty"),
        ("[4, , 5]", "cell 2 is empty"),
        ("4.45332E+11", "rounded"),
        ("4,NaN", "cell 2 is a"),
    ] {
        assert_refused(text, &Options::default(), part);
        assert_refused(&format!("{text},7"), &labelled(), part);
    }
    assert_eq!(
        solved(
            "4,4,,\n,,,\n#1 on the list\n5 #N/Apple",
            &Options::default()
        ),
        "1: 44 | 4: 5"
    );
    assert_eq!(solved("4,4,,#N/A", &labelled()), "1: 44");
    let error = crate::notation::parse("4\n4,,5", Shape::STANDARD).unwrap_err();
    assert_eq!(error.to_string(), "move 3: its cell is empty");
}

#[test]
fn a_table_is_read_by_its_column_of_moves_with_or_without_labels() {
    for text in [
        "id,moves\n1,4455",
        "\u{feff}\"ID\";\"Moves\";\"score\";;\r\n\"1\";\"4;4;5;5\";#N/A;;\r\n;;;;",
        "moves\n4,4,5,5",
        ",moves,note\n0,4455.0,\"two\nlines, #1\"",
        "moves\tscore\n=\"4455\"\t18",
        "moves score\n4455  18 # a, b",
        "moves\n4.455E+03",
        "moves\n4.000e+00 4.000e+00 5.000e+00 5.000e+00",
        "| id | moves |\n|---:|:--|\n| 7 | ddee |",
        "My openings,,\nsaved on Tuesday,,\n\nid,moves,\n1,4455,",
    ] {
        for options in [Options::default(), labelled()] {
            assert_eq!(outcome(text, &options).as_deref(), Ok("4455"), "{text}");
            assert!(
                solved(text, &options).split_once(": ").unwrap().1 == "4455",
                "{text}"
            );
        }
    }
    let faulty = "id,moves\n1,4,4\n2,\n3,#N/A\n4,-";
    assert_eq!(
        solved(faulty, &labelled()),
        "2: the row has more c | 3: the row's cell for | 4: cell 1 is a spread | 5: -"
    );
    assert_eq!(one_game("id,moves\n1,44\n2,55", &labelled()).unwrap(), None);
    assert_refused("id,moves", &Options::default(), "no rows");
}

#[test]
fn a_header_without_moves_is_refused_and_its_rows_are_not_read() {
    for text in [
        "id,game\n1,4455",
        "No.;position\n1;4455",
        "id game\n1 4455",
        ",game,score\n1,44,5",
    ] {
        for options in [
            labelled(),
            Options {
                labelled: true,
                ..on(shape(9, 7, 4))
            },
        ] {
            let [entry] = &streamed(text.as_bytes(), &options)[..] else {
                panic!("{text}")
            };
            assert!(
                entry
                    .position
                    .clone()
                    .unwrap_err()
                    .to_string()
                    .contains("as a header"),
                "{text}"
            );
            assert_refused(text, &options, "as a header");
        }
    }
    assert_eq!(
        solved("position\n44", &Options::default()),
        "1: \"position\" is not  | 2: 44"
    );
}

#[test]
fn a_table_with_a_column_for_each_cell_is_a_board() {
    let names = Vec::from_iter(
        "abcdefg"
            .chars()
            .flat_map(|c| (1..=6).map(move |row| format!("{c}{row}"))),
    );
    let text = format!("id,{},class\n9,{},win", names.join(","), uci(&game("44")));
    assert_eq!(solved(&text, &Options::default()), "2: 44");
    assert_refused(&text.replace("9,b", "9,"), &Options::default(), "cell 2 is");
    assert_eq!(
        outcome("a1,a2,b1,b2", &on(shape(2, 2, 4))).as_deref(),
        Ok("1122")
    );
}

#[test]
fn json_is_an_episode_or_has_a_board() {
    let played = crate::testing::game_on(shape(5, 4, 3), "33421");
    let step = |ply| {
        format!(
            r#"[{{"action":9,"observation":{{"board":{}}}}},{{}}]"#,
            kaggle(&played.opening(ply))
        )
    };
    let steps = Vec::from_iter((0..=6).map(step)).join(",");
    let episode = format!(
        r##"{{"name":"#1 [a","configuration":{{"columns":5,"rows":4,"inarow":3}},"steps":[{steps}]}}"##
    );
    let pretty = format!("{:#}", episode.parse::<serde_json::Value>().unwrap());
    let board = format!(r#"{{"mark": 1, "board": {}}}"#, kaggle(&game("44")));
    for text in [&episode, &pretty] {
        assert_eq!(
            one_game(text, &Options::default()).unwrap(),
            Some(played.clone())
        );
        let entries = solved(&format!("{text}\n{board}"), &Options::default());
        assert!(
            entries.starts_with("1: 33421 | ") && entries.ends_with(": 44"),
            "{entries}"
        );
    }
    assert_eq!(
        one_game(format!("{episode}\n{episode}"), &Options::default()).unwrap(),
        None
    );
    for (text, part) in [
        (r#"{"moves": "44"}"#, "this JSON is neither"),
        (r#"[{"a": 1}]"#, "this JSON is neither"),
        ("{}", "this JSON is neither"),
        ("{'board': [0]}", "not valid JSON"),
        (r#"{"board": [0, 3]}"#, "not a list of 0, 1 and 2"),
        (r#"{"board": [0, 1]}"#, "2 cells"),
        (&episode.replace(&step(2), &step(0)), "step 2"),
    ] {
        assert_refused(text, &Options::default(), part);
    }
}

#[test]
fn boards_of_digits_squares_and_codes_are_read_whole_and_in_a_stream() {
    let played = game("44534");
    let wrapped = |marks, gap, [open, close]: [&str; 2], between: &str| {
        let each = rows(&played, marks)
            .into_iter()
            .map(|row| format!("{open}{}{close}", row.join(gap)));
        Vec::from_iter(each).join(between)
    };
    let digits = ["0", "1", "2"];
    for text in [
        wrapped(digits, " | ", ["| ", " |"], "\n+---+---+\n"),
        drawn(&played, digits, " "),
        drawn(&played, digits, ","),
        format!("[{}]", wrapped(digits, " ", ["[", "]"], "\n ")),
        format!("[{}]", wrapped(["0.", "1.", "2."], " ", ["[", "]"], "\n ")),
        format!(
            "array([{}], dtype=int8)",
            wrapped(digits, ", ", ["[", "]"], ",\n       ")
        ),
        format!(
            "[{}]",
            wrapped(["'.'", "'X'", "'O'"], ", ", ["[", "]"], ",\n ")
        ),
        drawn(&played, ["🟦", "🟥", "🟨"], ""),
        drawn(&played, ["⬜", "🟥", "🟦"], ""),
        ":one::two::three::four::five::six::seven:\n".to_owned()
            + &drawn(
                &played,
                [":white_circle:", ":red_circle:", ":large_yellow_circle:"],
                "",
            ),
        drawn(
            &played,
            [":black_large_square:", ":red_square:", ":yellow_square:"],
            " ",
        ),
    ] {
        let [entry] = &streamed(text.as_bytes(), &Options::default())[..] else {
            panic!("{text}")
        };
        for position in [entry.position.clone(), read(&text, &Options::default())] {
            assert_eq!(
                position.map(|it| it.game.grid().clone()).as_ref(),
                Ok(played.grid()),
                "{text}"
            );
        }
    }
}

#[test]
fn an_export_keeps_its_given_moves() {
    for (board, heading) in [
        (Shape::STANDARD, "# 7x6 connect 4 given 2"),
        (pop_out(9, 7, 5), "# 9x7 connect 5 popout given 2"),
    ] {
        let export = Export {
            game: crate::testing::game_on(board, "4453"),
            given: 2,
        };
        assert_eq!(export.to_string(), format!("{heading}\n4453\n"));
        assert_eq!(
            read(&export.to_string(), &Options::default()).map(Export::from),
            Ok(export)
        );
    }
    let entries = streamed(
        b"# 7x6 connect 4 given 1\n44\n# 7x6\n55",
        &Options::default(),
    );
    assert_eq!(
        Vec::from_iter(entries.into_iter().map(|it| it.position.unwrap().given)),
        [1, 0]
    );
    assert_refused("# 7x6 connect 4 given 3\n44", &Options::default(), "only 2");
}

#[test]
fn games_on_lines_have_no_limit_in_all() {
    let text = "4455 # a game of a long match\n".repeat(50_000);
    let Ok(Games::Many(entries)) = file::games(text.as_bytes(), &Options::default(), false) else {
        panic!()
    };
    assert_eq!(
        entries.flatten().filter(|it| it.position.is_ok()).count(),
        50_000
    );
}

#[test]
fn utf_16_without_its_mark_is_refused() {
    assert_refused("4\0 \0", &Options::default(), "byte-order mark");
}
