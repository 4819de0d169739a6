//! Whole games in line mode.

use crate::pipe::{after, computer_columns, dialogue, grids, run};

const RED_WINS: &str = "1 2 1 2 1 2 1";

fn spaced(moves: &str) -> String {
    moves.chars().flat_map(|digit| [digit, ' ']).collect()
}

#[test]
fn a_short_game_reads_exactly_so() {
    let expected = "\
Get 2 in a row. Type help for the other answers, or q to quit.

 1 2 3
 . . .

Red, choose a column (1-3):

 1 2 3
 . R .

Yellow, choose a column (1-3):
Error: column 2 is full.
Yellow, choose a column (1-3):

 1 2 3
 Y R .

Red, choose a column (1-3):

 1 2 3
 Y R R

Red wins!
Score: Red 1, Yellow 0, ties 0.
Play again? (y/n)
";
    assert_eq!(dialogue("2 3 1 --connect 2", "2 2 1 3 n 1"), expected);
}

#[test]
fn the_series_goes_on_until_the_answer_is_no() {
    let last_disc = spaced("557353756357262164721166463253473447421112");
    let tie = spaced("245622534663746752634115751745124637233171");
    let answers = format!("{RED_WINS} maybe YES {last_disc} y {tie} No {RED_WINS}");
    let output = dialogue("2 7 6", &answers);
    let results: Vec<&str> = output.lines().filter(|line| line.ends_with('!')).collect();
    assert_eq!(results, ["Red wins!", "Yellow wins!", "It's a tie!"]);
    assert_eq!(after("Score: ", &output)[2], "Red 1, Yellow 1, ties 1.");
    assert_eq!(after("Error: ", &output).len(), 1);
}

#[test]
fn a_refused_answer_names_its_cause_and_the_same_player_moves() {
    let mut input = b"Cat\n-4\n0\n142\n4.5\n\n\xff\xfe\n\x1b[2J\nundo\nredo\n".to_vec();
    input.extend(std::iter::repeat_n(b'4', 1 << 20));
    input.extend(b"\n4\n");
    let output = run("2 7 6", input).clean();
    let causes = [
        "\"Cat\" is not a column",
        "column -4 is off the board",
        "column 0 is off the board",
        "column 142 is off the board",
        "\"4.5\" is not a column",
        "the line is empty",
        "the line is not UTF-8",
        "\"?[2J\" is not a column",
        "there is nothing to undo",
        "there is nothing to redo",
        "the line is longer than",
    ];
    let errors = after("Error: ", &output);
    assert_eq!(errors.len(), causes.len(), "{output}");
    for (error, cause) in errors.iter().zip(causes) {
        assert!(error.starts_with(cause), "{error}");
    }
    assert_eq!(after("Red, choose", &output).len(), causes.len() + 1);
    assert!(grids(&output)[1].ends_with(" . . . R . . ."));
}

#[test]
fn a_byte_order_mark_padding_and_crlf_are_accepted() {
    let output = run("2 7 6", "\u{feff}4\r\n  5 \r\n").clean();
    assert_eq!(output, dialogue("2 7 6", "4 5"));
}

#[test]
fn a_quit_or_the_end_of_input_ends_any_question() {
    for (arguments, answers) in [("1 7 6", ""), ("2 7 6", "4"), ("2 7 6", RED_WINS)] {
        let quit = dialogue(arguments, &format!("{answers} Q y 4"));
        assert_eq!(quit, dialogue(arguments, answers));
    }
}

#[test]
fn one_player_is_asked_before_each_game_who_goes_first() {
    let output = dialogue("1 9 7 --seed 1", "y resign y n");
    assert!(output.starts_with("Do you want to go first?"));
    assert_eq!(after("Do you want to go first?", &output).len(), 2);
    let (first, second) = output.split_once("Play again?").unwrap();
    assert!(first.contains("Red, choose a column (1-9):\nYou resigned.\nComputer wins!\n"));
    assert_eq!(computer_columns(second).len(), 1);
    assert!(second.ends_with("Yellow, choose a column (1-9):\n"));
}

#[test]
fn first_answers_for_every_game() {
    let output = dialogue("1 1 1 --first computer", "y");
    assert!(!output.contains("go first"));
    assert_eq!(after("Score: ", &output)[1], "You 0, Computer 0, ties 2.");
}

#[test]
fn either_side_can_win_from_a_given_position() {
    let human = dialogue("1 7 6 --moves 121212", "y 1");
    assert!(human.contains("You win!\nScore: You 1, Computer 0"));
    let computer = dialogue("1 3 1 --connect 2 --moves 21", "n");
    assert!(computer.contains("Computer wins!\nScore: You 0, Computer 1"));
}

#[test]
fn undo_and_redo_move_a_whole_turn() {
    let output = dialogue("1 7 6 --first human", "4 UNDO redo");
    let grids = grids(&output);
    assert_eq!(grids[3..], [grids[0], grids[2]]);
}

#[test]
fn undo_after_the_game_takes_the_point_back() {
    let output = dialogue("2 7 6", &format!("{RED_WINS} undo 7 2"));
    let scores = ["Red 1, Yellow 0, ties 0.", "Red 0, Yellow 1, ties 0."];
    assert_eq!(after("Score: ", &output), scores);
}

#[test]
fn help_lists_what_the_question_takes() {
    let output = dialogue("1 7 6", "help y help");
    let (question, turn) = output.split_once("Red, choose").unwrap();
    assert!(question.contains("y, yes") && !question.contains("resign"));
    assert!(turn.contains("resign") && turn.contains("q, quit") && !turn.contains("y, yes"));
    assert!(!output.contains("Error:"));
}

#[test]
fn no_numbers_start_the_default_game_with_the_options_given() {
    let options = "--seed 5 --level random --first computer --connect 5";
    let numbered = dialogue(&format!("1 7 6 {options}"), "1 2 3");
    assert_eq!(dialogue(options, "1 2 3"), numbered);
    assert!(dialogue("--size 12x3", "y").contains("(1-12):"));
}

#[test]
fn a_seed_repeats_a_game_and_without_one_games_differ() {
    let columns = |seed| {
        let arguments = format!("1 99 2 --level random --first computer {seed}");
        computer_columns(&dialogue(&arguments, "1 20 40 60 80 99"))
    };
    assert_eq!(columns("--seed 9"), columns("--seed 9"));
    assert_ne!(columns("--seed 9"), columns("--seed 10"));
    assert_ne!(columns(""), columns(""));
}

#[test]
fn the_largest_board_is_playable() {
    let output = dialogue("2 99 99", "99 10 99 10 99 10 99");
    assert!(output.contains("Red wins!"));
    assert_eq!(grids(&output)[0].matches('.').count(), 99 * 99);
}

#[test]
fn perfect_says_whether_its_move_is_proven() {
    let small = dialogue("1 4 4 --level perfect --first computer", "");
    assert!(small.contains("Proven best."), "{small}");
    let large = dialogue("1 15 15 --level perfect --first computer --time 0.05", "");
    assert!(large.contains("An estimate."), "{large}");
}
