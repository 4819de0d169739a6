//! The exact moves of each level, playing both sides.

use connect_four::engine::{Cancel, Engine, Level, Opponent};
use connect_four::notation;
use connect_four::rules::{Game, Shape};

/// Checks the first `discs` moves that follow `opening`, for the seeds 1, 2 and so on.
fn check(level: Level, shape: Shape, opening: &str, discs: usize, expected: &[&str]) {
    let mut engine = Engine::new();
    let play = |seed| {
        let mut game: Game = notation::parse(opening, shape).unwrap();
        for _ in 0..discs {
            match engine.choose(&game, Opponent::new(level, seed), &Cancel::new()) {
                Some(choice) => game.play(choice.column()).unwrap(),
                None => break,
            };
        }
        notation::format(&game)
    };
    let played: Vec<String> = (1..=expected.len() as u64).map(play).collect();
    assert_eq!(played, expected, "{level} on {shape}");
}

fn shape(columns: usize, rows: usize, connect: usize) -> Shape {
    Shape::new(columns, rows, connect).unwrap()
}

#[test]
fn random() {
    check(
        Level::Random,
        Shape::STANDARD,
        "-",
        42,
        &[
            "662623474754622357713",
            "654236424176216632273427517463475",
            "1713447516527137527274134531262235344",
        ],
    );
    check(
        Level::Random,
        shape(12, 9, 5),
        "-",
        20,
        &[
            "10,8,3,11,1,6,8,6,11,2,1,9,1,12,12,5,7,2,10,11",
            "10,2,4,4,11,1,5,4,7,2,4,9,4,2,3,11,8,4,1,4",
        ],
    );
}

#[test]
fn easy() {
    check(
        Level::Easy,
        Shape::STANDARD,
        "-",
        42,
        &[
            "4435124533455344353511112227777776666",
            "4433526",
            "4455362",
        ],
    );
    check(Level::Easy, shape(5, 4, 3), "-", 20, &["33241", "33241"]);
    check(
        Level::Easy,
        shape(12, 9, 5),
        "-",
        30,
        &[
            "7,7,7,7,7,7,6,7,8,5,10,9,7,5,6,6,5,4,6,4,6,6,6,1,2,5,5,5,8,6",
            "7,7,7,7,7,7,8,7,9,10,5,6,6,9,9,9,9,8,8,8,6,6,8,6,10,10,10,6,10,8",
        ],
    );
}

#[test]
fn medium() {
    check(
        Level::Medium,
        Shape::STANDARD,
        "-",
        42,
        &[
            "424644446666555365222225571111171777733",
            "344444333343777711111771666666555252552222",
            "545455544472121221667333",
        ],
    );
    check(
        Level::Medium,
        shape(5, 4, 3),
        "-",
        20,
        &["324533454", "323345455"],
    );
    check(
        Level::Medium,
        shape(12, 9, 5),
        "-",
        30,
        &[
            "6,5,7,5,6,6,5,5,7,6,9,6,9,7,7,5,7,6,6,7,9,5,7,5,5,7,8,10,9,9",
            "4,6,5,6,2,1,7,4,5,6,4,6,6,6,4,4,9,7,8,11,7,8,9,8,6,8,6,8,8,8",
        ],
    );
}

#[test]
fn hard() {
    check(
        Level::Hard,
        Shape::STANDARD,
        "-",
        42,
        &[
            "437434344336463222221211177777655655",
            "437434344336463222222111177777655655",
        ],
    );
    check(
        Level::Hard,
        shape(5, 4, 3),
        "-",
        20,
        &["324533454", "323345455"],
    );
    check(
        Level::Hard,
        shape(12, 9, 5),
        "6,6,7,8",
        4,
        &["6,6,7,8,8,8,6,6"],
    );
}

#[test]
fn perfect() {
    check(
        Level::Perfect,
        Shape::STANDARD,
        "-",
        6,
        &["444446", "444442", "444446"],
    );
    check(
        Level::Perfect,
        Shape::STANDARD,
        "44444123333355",
        28,
        &[
            "444441233333552276777346555665676712111122",
            "444441233333552267555346766762777226511111",
            "444441233333552267555676636247775227611111",
        ],
    );
}
