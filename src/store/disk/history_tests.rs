//! Judgements of the history, on real folders.

use std::fs;

use tempfile::TempDir;

use super::history::statistics;
use super::*;
use crate::coach::GameJudge;
use crate::engine::Cancel;
use crate::store::record::tests::HISTORY;
use crate::testing::{column, game};

const SAMPLE: &str = include_str!("../../../tests/formats/1/judgements.jsonl");

/// A folder whose history is `lines`, and its home.
fn with_history(lines: &str) -> (TempDir, Home) {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("history.jsonl"), lines).unwrap();
    let home = Home::at(folder.path());
    (folder, home)
}

/// The sample's first game, which Red won, under this `id` and with the person in this `seat`.
fn line(id: usize, seat: &str) -> String {
    let line = HISTORY.split_inclusive('\n').next().unwrap();
    line.replace("00000000000000b1", &format!("{id:016x}"))
        .replace(r#""seat":"red""#, &format!(r#""seat":"{seat}""#))
}

/// Judges the `latest` games, and returns how many that was.
fn judge(home: &Home, latest: usize) -> usize {
    let (mut judge, mut count) = (GameJudge::default(), 0);
    judge_games(home, latest, &mut judge, &Cancel::new(), |done, _| {
        count = done
    })
    .unwrap();
    count
}

#[test]
fn games_are_judged_once_newest_first_and_again_after_another_ending() {
    let history = line(1, "red") + &line(2, "yellow");
    let (folder, home) = with_history(&history);
    assert_eq!(judge(&home, 1), 1);
    let found = mistakes(&home, &mut Warnings::new());
    assert!(!found.is_empty());
    assert!(found.iter().all(|it| it.played == column(2).into()));
    assert_eq!((judge(&home, 9), judge(&home, 9)), (1, 0));
    let again = history + &line(1, "red").replace("1212121", "7676767");
    fs::write(folder.path().join("history.jsonl"), again).unwrap();
    assert_eq!((judge(&home, 9), judge(&home, 9)), (1, 0));
}

#[test]
fn the_sample_judgement_is_read_and_one_that_does_not_fit_is_not() {
    let (folder, home) = with_history(HISTORY);
    let read = |text: &str| {
        fs::write(folder.path().join("judgements.jsonl"), text).unwrap();
        mistakes(&home, &mut Warnings::new())
    };
    let first = read(SAMPLE).pop().unwrap();
    assert_eq!((&first.game, first.played), (&game(""), column(1).into()));
    assert_eq!(first.accepted, [column(4).into()]);
    assert_eq!((first.depth, first.was_winning), (20, true));
    for (right, wrong) in [("[4]", "[8]"), ("[4]", "[]"), (r#""ply":1"#, r#""ply":9"#)] {
        assert_eq!(read(&SAMPLE.replace(right, wrong)), []);
    }
}

#[test]
fn only_the_latest_ending_of_a_game_counts_and_an_old_index_is_ignored() {
    let (folder, home) =
        with_history(&(line(1, "red") + &line(2, "red") + "damaged\n" + &line(1, "yellow")));
    fs::write(folder.path().join("history-index.json"), r#"{"format":1}"#).unwrap();
    let mut warnings = Warnings::new();
    let counted = statistics(&home, &mut warnings);
    let (_, row) = counted.rows.iter().next().unwrap();
    assert_eq!((row.games, row.losses, warnings.len()), (2, 1, 1));
}

#[test]
fn games_between_two_people_here_count_for_nobody_even_if_they_were_judged() {
    let (folder, home) = with_history(&line(1, "yellow"));
    assert_eq!(judge(&home, 9), 1);
    assert!(!mistakes(&home, &mut Warnings::new()).is_empty());
    let mut shared: serde_json::Value = line(1, "red").parse().unwrap();
    shared["game"]["against"] = serde_json::json!({"kind": "person"});
    let other = shared.to_string().replace("0001", "0002");
    fs::write(
        folder.path().join("history.jsonl"),
        format!("{shared}\n{other}\n"),
    )
    .unwrap();
    assert_eq!(
        (judge(&home, 9), mistakes(&home, &mut Warnings::new())),
        (0, Vec::new())
    );
    assert_eq!(
        statistics(&home, &mut Warnings::new()).to_json()["games"],
        2
    );
}
