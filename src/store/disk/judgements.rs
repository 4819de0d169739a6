//! The log of judgements: which of the latest games have one, and the judging of the others.

use std::io;

use super::home::{Home, Warnings};
use super::{file, lessons, log, results};
use crate::coach::puzzle::Day;
use crate::coach::{GameJudge, Mistake, Scorecard};
use crate::engine::Cancel;
use crate::store::progress::Progress;
use crate::store::record::{self, Finished, HistoryCursor, Judged, Statistics};

/// A line for each judged ending of a game.
const JUDGEMENTS: &str = "judgements.jsonl";
/// How many of the latest games are judged.
pub const JUDGED_GAMES: usize = 200;
/// How many lines back their judgements can lie, with room for repeats by other copies.
const LINES_READ: usize = 10 * JUDGED_GAMES;

/// The player's latest games under the standard rules, newest first, each with its judgement if it has one.
///
/// A game between two people at this keyboard is left out, since neither need be the player.
fn judged_games(home: &Home, warnings: &mut Warnings) -> Vec<(Finished, Option<Scorecard>)> {
    let (mut games, mut read) = (Vec::new(), 0);
    let take = |finished: Finished| {
        if !finished.played.game.shape().has_pops() && finished.played.side().is_some() {
            games.push((finished, None));
        }
        read += 1;
        games.len() < JUDGED_GAMES && read < LINES_READ
    };
    results::read_history(home, HistoryCursor::default(), take, warnings);
    let mut lines = 0;
    let attach = |judged: Judged| {
        if let Some((game, place @ None)) = games.iter_mut().find(|it| it.0.id == judged.id) {
            *place = judged.scorecard_of(&game.played.game);
        }
        lines += 1;
        lines < LINES_READ
    };
    log::read(home, JUDGEMENTS, None, attach, warnings);
    games
}

/// The mistakes in the games that have been judged, the latest first. A position may come twice.
pub fn mistakes(home: &Home, warnings: &mut Warnings) -> Vec<Mistake> {
    let games = judged_games(home, warnings).into_iter();
    let judgements = games.filter_map(|(_, judgement)| judgement);
    judgements.flat_map(|it| it.mistakes).collect()
}

/// How the player is getting on. It takes no longer with a long history.
pub fn progress(home: &Home, today: Day, warnings: &mut Warnings) -> Progress {
    let games = judged_games(home, warnings);
    let puzzles = results::puzzle_progress(home, warnings);
    Progress::new(
        &games,
        puzzles,
        lessons::lesson_progress(home, warnings),
        today,
    )
}

/// The statistics and the progress, with each fault in the files that they share told once.
pub fn statistics_and_progress(
    home: &Home,
    today: Day,
    warnings: &mut Warnings,
) -> (Statistics, Progress) {
    let mut more = Warnings::new();
    let both = (
        results::statistics(home, warnings),
        progress(home, today, &mut more),
    );
    let is_new = |text: &String| text.contains(JUDGEMENTS) || text.contains(lessons::LESSONS);
    warnings.extend(more.into_iter().filter(is_new));
    both
}

/// Judges those of the `latest` games that have no judgement, newest first, until cancelled.
///
/// `on_progress` is told how many are done, and of how many: at the start, and after each.
pub fn judge_games(
    home: &Home,
    latest: usize,
    judge: &mut GameJudge,
    cancel: &Cancel,
    mut on_progress: impl FnMut(usize, usize),
) -> Result<(), String> {
    // Whatever shows the games or their judgements reads them again, and gives these warnings.
    let mut games = judged_games(home, &mut Warnings::new());
    games.truncate(latest);
    games.retain(|(_, judgement)| judgement.is_none());
    on_progress(0, games.len());
    for ((finished, _), done) in games.iter().zip(1..) {
        let played = &finished.played;
        let Some(judgement) = played
            .side()
            .and_then(|side| judge.judge(&played.game, played.given, side, cancel))
        else {
            break;
        };
        add(home, &Judged::new(finished, &judgement))
            .map_err(|cause| format!("Cannot save the judgement of a game: {cause}."))?;
        on_progress(done, games.len());
    }
    Ok(())
}

/// Adds a line to the log.
fn add(home: &Home, judged: &Judged) -> io::Result<()> {
    let line = record::encode(judged)?;
    file::append(&home.data(JUDGEMENTS)?, &line, &home.lock()?)
}
