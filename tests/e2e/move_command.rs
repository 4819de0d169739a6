//! The `move` command, on an argument and as a filter.

use std::io::{BufRead, BufReader, Write};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use connect_four::engine::Level;

use crate::pipe::{Program, computer_columns, dialogue, run};

#[test]
fn it_prints_the_column_alone() {
    assert_eq!(run("move - --size 1x1", "").clean(), "1\n");
    let one_free = "move 1,2,3,4,5,6,7,8,9,10,12 --size 12x1";
    assert_eq!(run(one_free, "").clean(), "11\n");
}

#[test]
fn it_agrees_with_the_first_game_of_the_same_seed() {
    let levels = Level::ALL.iter().map(|level| level.name());
    for level in levels.chain(["adaptive", "adaptive --strength 14"]) {
        let options = format!("--level {level} --seed 11");
        let game = dialogue(&format!("1 5 4 --first human {options}"), "4 1");
        let columns = computer_columns(&game);
        let positions = format!("4\n4{}1\n", &columns[..1]);
        let answers = run(&format!("move --size 5x4 {options}"), positions).clean();
        assert_eq!(answers.replace('\n', ""), columns, "{level}");
    }
}

#[test]
fn a_bad_line_is_reported_and_the_others_are_answered() {
    let mut input = b"\xef\xbb\xbf12\r\n\n# note\n4\n123\n\xff\n".to_vec();
    input.extend(std::iter::repeat_n(b'1', 1 << 20));
    input.extend(b"\n 3, 1 ");
    let ended = run("move --size 3x1", input);
    assert_eq!((ended.code, ended.stdout.as_str()), (Some(1), "3\n2\n"));
    let expected = "\
line 4: move 1: column 4 is off the board: choose 1 to 3
line 5: the game is already over
line 6: the line is not UTF-8 text: save it as plain text or CSV, in UTF-8 or in UTF-16 with a byte-order mark
line 7: the line is longer than 65536 bytes
";
    assert_eq!(ended.stderr, expected);
}

#[test]
fn no_positions_get_no_answers() {
    assert_eq!(run("move", "\n# none\n").clean(), "");
}

#[test]
fn each_answer_comes_before_the_next_line_is_read() {
    let mut program = Program::new(["move", "--size", "3x1"]);
    let mut child = program.start();
    let mut stdin = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    let (sender, received) = mpsc::channel();
    thread::spawn(move || answers.try_for_each(|answer| sender.send(answer.unwrap())));
    for (position, column) in [("12", "3"), ("23", "1")] {
        writeln!(stdin, "{position}").unwrap();
        assert_eq!(
            received.recv_timeout(Duration::from_secs(30)).unwrap(),
            column
        );
    }
    drop(stdin);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_step_out_of_range_or_for_another_level_is_refused() {
    for (options, cause) in [
        ("--strength 21", "1 to 20"),
        ("--level hard --strength 3", "hard has no steps"),
    ] {
        let ended = run(&format!("move - {options}"), "");
        assert_eq!(ended.code, Some(2));
        assert!(ended.stderr.contains(cause), "{}", ended.stderr);
    }
}

#[test]
fn in_pop_out_it_prints_a_pop_or_the_tie() {
    let answer = |arguments| {
        run(
            &format!("move --rules popout --level perfect {arguments}"),
            "",
        )
        .clean()
    };
    assert_eq!(answer("21311224 --size 4x3 --connect 3"), "p2\n");
    assert_eq!(
        answer("10200113 --size 4x3 --connect 3 --zero-based"),
        "p1\n"
    );
    assert_eq!(answer("3413431223412214 --size 4x4"), "=\n");
}
