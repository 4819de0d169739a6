//! Positions in every form, through each command that reads one.

use serde_json::{Value, json};

use crate::pipe::{Program, grids, run};

fn objects(output: &str) -> Vec<Value> {
    output
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
fn our_own_output_is_read_back_only_with_its_label_named() {
    let output = run("solve 5,5,6,6 --size 10x4", "").clean();
    let refused = run("solve --size 10x4", &output);
    assert_eq!((refused.code, refused.stdout.as_str()), (Some(1), ""));
    assert!(refused.stderr.contains("--labelled"), "{refused:?}");
    assert_eq!(run("solve --size 10x4 --labelled", &output).clean(), output);
}

#[test]
fn an_export_keeps_its_board_unless_an_option_names_one() {
    assert_eq!(
        run("solve", "# 9x7\n4455\n# 7x6\n4455").clean(),
        "4455 29\n4455 18\n"
    );
    assert_eq!(run("solve --size 7x6", "# 9x7\n4455").clean(), "4455 18\n");
    assert_eq!(run("move", "# 9x7\n919192\n").clean(), "9\n");
    let report = run("review", "# 4 x 3, Connect 3,,,\n11223").clean();
    assert!(report.contains("on 4x3 connect 3"), "{report}");
}

#[test]
fn stdin_may_have_any_encoding_and_line_end() {
    let text = "\u{feff}# list\r4,4,5,5\r4.0,4.0,5.0,5.0,3.0\r";
    let wide = Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    for bytes in [text.as_bytes(), &wide, b"# caf\xe9\r\nddee\r\n44553"] {
        assert_eq!(run("solve", bytes).clean(), "4455 18\n44553 -18\n");
    }
}

#[test]
fn line_modes_grid_is_read_as_an_argument_and_in_a_stream() {
    let shown = run("2 7 6 --moves ddee", "").clean();
    let grid = grids(&shown)[0];
    let answer = run("solve", grid).clean();
    assert!(answer.ends_with(" 18\n"), "{answer}");
    assert_eq!(Program::new(["solve", &shown]).feed("").clean(), answer);
    assert_eq!(
        Program::new(["2", "7", "6", "--moves", grid])
            .feed("")
            .clean(),
        shown
    );

    let numbered = run("move", format!(" 1 2 3 4 5 6 7\n{grid}"));
    assert_eq!(
        (numbered.code, numbered.stdout.lines().count()),
        (Some(1), 1)
    );
    assert!(numbered.stderr.contains("already read as moves"));
    let review = run("review", grid);
    assert!(review.code == Some(1) && review.stderr.contains("analyse"));
    let lettered = grid.replace('R', "O").replace('Y', "X");
    assert_eq!(run("solve --started O", lettered).clean(), answer);
}

#[test]
fn output_for_programs_counts_from_zero_too() {
    assert_eq!(run("move 010102 --zero-based", "").clean(), "0\n");
    assert_eq!(run("solve ddee --zero-based", "").clean(), "3344 18\n");
    let review = |arguments| {
        objects(&run(&format!("review --json --size 5x4 {arguments}"), "").clean()).remove(0)
    };
    let (from_zero, from_one) = (review("0101023 --zero-based"), review("1212134"));
    let last = &from_zero["moves"][6];
    assert_eq!(
        (&last["column"], &last["best_columns"]),
        (&json!(3), &json!([0]))
    );
    assert_eq!(last["explanation"]["line"], json!([0]));
    assert_eq!(last["explanation"]["cells"], json!([[0, 4]]));
    assert_eq!(last["reason"], from_one["moves"][6]["reason"]);
}

#[test]
fn solve_prints_json_with_null_for_what_has_no_score() {
    let solve =
        |arguments| objects(&run(&format!("solve --json {arguments}"), "").clean()).remove(0);
    assert_eq!(solve("4455"), json!({"moves": "4455", "score": 18}));
    assert_eq!(
        solve("1 --size 4x1 --connect 2 --analyse --weak"),
        json!({"moves": "1", "score": 0, "scores": [null, 0, -1, -1]})
    );
    assert_eq!(solve("- --size 9x7 --time 0.01")["score"], Value::Null);
    assert!(solve("- --size 4x4 --stats")["nodes"].as_u64() > Some(0));
}

#[test]
fn many_games_are_reviewed_in_order_and_a_bad_line_spoils_only_itself() {
    let games = ["1122334", "12", "3322114", "-", "121212", "5"];
    let alone = games.map(|game| run(&format!("review {game} --size 5x4 --json"), "").clean());
    let ended = run("review", format!("# 5x4\n9\n{}", games.join("\n")));
    assert_eq!((ended.code, ended.stdout), (Some(1), alone.concat()));
    assert!(ended.stderr.starts_with("line 2: move 1: column 9"));
}

#[test]
fn lines_that_could_be_one_game_are_one_unless_each_is_given() {
    let lengths = |option| {
        let output = run(&format!("review --size 4x4 {option}"), "1,2,3\n4,4\n").clean();
        Vec::from_iter(
            objects(&output)
                .iter()
                .map(|it| it["moves"].as_array().unwrap().len()),
        )
    };
    assert_eq!(lengths("--json"), [5]);
    assert_eq!(lengths("--each"), [3, 2]);
}

#[test]
fn a_closed_pipe_ends_a_review_of_many_games() {
    let mut program = Program::new(["review", "--size", "4x4"]).unread();
    assert_eq!(program.feed("1234\n".repeat(100_000)).clean(), "");
}
