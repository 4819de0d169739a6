//! The classic game. Every expected column comes from glibc's own `srand` and `rand`.

use crate::pipe::{Program, after, computer_columns, dialogue, grids};

#[test]
fn it_greets_asks_for_mode_and_seed_and_shows_every_move() {
    let output = dialogue("classic", "TEST 1 1 1 1 1 y 4");
    let steps = [
        "Welcome",
        "You are O",
        "a mode",
        "a seed",
        " 1 2 3",
        "choose a column",
    ];
    assert!(
        steps.map(|step| output.find(step).unwrap()).is_sorted(),
        "{output}"
    );
    let grids = grids(&output);
    let discs: Vec<usize> = grids
        .iter()
        .map(|grid| grid.matches(['O', 'X']).count())
        .collect();
    assert_eq!(discs, [0, 1, 2, 3, 4, 5, 6, 7]);
    assert!(grids[7].ends_with(" O X X . X . ."));
    assert!(output.ends_with("\nYou win!\n"));
}

#[test]
fn a_seed_on_the_command_line_skips_the_questions() {
    let output = dialogue("classic --seed 42", "1 1 2 2");
    assert!(!output.contains("mode"));
    assert_eq!(computer_columns(&output), "6345");
    assert!(output.ends_with("\nComputer wins!\n"));
}

#[test]
fn the_computer_draws_again_at_a_full_column_and_a_full_board_ties() {
    let output = dialogue(
        "classic --seed 7",
        "7 5 6 5 5 3 5 4 6 6 4 7 7 3 4 3 1 3 2 1 1",
    );
    assert_eq!(computer_columns(&output), "664225451647732711322");
    assert!(output.ends_with("\nIt's a tie!\n"));
}

#[test]
fn refused_answers_spend_no_random_number() {
    let answers = "x t 0 -1 1.5 4294967296 4294967295 Cat 8 1 undo redo 1 1";
    let output = dialogue("classic", answers);
    assert_eq!(after("Error: ", &output).len(), 9);
    assert_eq!(computer_columns(&output), "623");
}

#[test]
fn play_mode_names_a_fresh_seed_that_repeats_its_game() {
    let [played, other] = [(); 2].map(|()| dialogue("classic", "p 1 2 3"));
    let seed = |output| after("The seed is ", output)[0].trim_end_matches('.');
    assert_ne!(seed(&played), seed(&other));
    let repeated = dialogue(&format!("classic --seed {}", seed(&played)), "1 2 3");
    assert_eq!(grids(&played), grids(&repeated));
}

#[test]
fn classic_and_move_write_no_file() {
    for arguments in ["classic --seed 1", "move"] {
        let mut program = Program::new(arguments.split(' '));
        program.feed("1\n1\n1\n1\n").clean();
        assert_eq!(program.home.path().read_dir().unwrap().count(), 0);
    }
}
