//! The player's logs: finished games, their judgements, and what has been learned.

use std::io;

use super::home::{Home, Warnings};
use super::log::Log;
use crate::coach::{GameJudge, Mistake, Scorecard};
use crate::engine::Cancel;
use crate::learn::{CardResult, Day, Grade, Learner, PuzzleResult, SolvedExercise};
use crate::rules::Shape;
use crate::store::record::{GameRecord, Judged};
use crate::store::{HistoryCursor, HistoryPage, OpeningResults, Progress, Statistics};

/// A line for each ending of a game.
pub(super) const HISTORY: Log<GameRecord> = Log::named("history.jsonl");
/// A line for each judged ending.
const JUDGEMENTS: Log<Judged> = Log::named("judgements.jsonl");
/// A line for each attempt at a puzzle.
const PUZZLES: Log<PuzzleResult> = Log::named("puzzles.jsonl");
/// A line for each attempt at one of the player's mistakes, which may have the id of a built-in puzzle.
const PRACTICE: Log<PuzzleResult> = Log::named("practice.jsonl");
/// A line for each exercise of a lesson, from the first time that it was solved.
const LESSONS: Log<SolvedExercise> = Log::named("lessons.jsonl");
/// A line for each try at a card of the repertoire.
const CARDS: Log<CardResult> = Log::named("repertoire.jsonl");
/// How many games make a page.
const PAGE: usize = 200;
/// How many of the latest games are judged.
pub const JUDGED_GAMES: usize = 200;
/// How many lines back those games and their judgements can lie, with room for repeats by other copies.
const LINES_READ: usize = 10 * JUDGED_GAMES;

/// Adds a grade to its log.
pub fn add_grade(home: &Home, grade: &Grade) -> io::Result<()> {
    match grade {
        Grade::Exercise(solved) => LESSONS.append(home, solved, &home.lock()?),
        Grade::Card(result) => CARDS.append(home, result, &home.lock()?),
        Grade::Puzzle(result) => {
            let log = result.mistake_day.map_or(PUZZLES, |_| PRACTICE);
            log.append(home, result, &home.lock()?)
        }
    }
}

/// What the player has learned, from every grade so far.
pub fn learner(home: &Home, today: Day, warnings: &mut Warnings) -> Learner {
    let results = [PUZZLES, PRACTICE].map(|log| log.all(home, warnings));
    let puzzles = results.concat().into_iter().map(Grade::Puzzle);
    let exercises = LESSONS.all(home, warnings).into_iter().map(Grade::Exercise);
    let cards = CARDS.all(home, warnings).into_iter().map(Grade::Card);
    let mut learner = Learner {
        today,
        ..Learner::default()
    };
    for grade in puzzles.chain(exercises).chain(cards) {
        learner.add(&grade);
    }
    learner
}

/// The next games back from `cursor`.
pub fn history_page(home: &Home, cursor: HistoryCursor, warnings: &mut Warnings) -> HistoryPage {
    let mut games = Vec::new();
    let next = read_history(home, cursor, warnings, |game| {
        games.push(game);
        games.len() < PAGE
    });
    HistoryPage { games, next }
}

/// Counts the openings of the history's games on this board.
pub fn openings(home: &Home, shape: Shape, warnings: &mut Warnings) -> OpeningResults {
    let mut openings = OpeningResults::default();
    read_history(home, HistoryCursor::default(), warnings, |record| {
        if record.game.shape() == shape {
            openings.count(&record);
        }
        true
    });
    openings
}

/// Counts the results of the whole history.
pub fn statistics(home: &Home, warnings: &mut Warnings) -> Statistics {
    let mut statistics = Statistics::default();
    read_history(home, HistoryCursor::default(), warnings, |record| {
        statistics.count(&record);
        true
    });
    statistics
}

/// How the player is getting on.
pub fn progress(home: &Home, today: Day, warnings: &mut Warnings) -> Progress {
    let statistics = statistics(home, warnings);
    let games = latest_games(home, &mut Warnings::new());
    let cards = cards_of(home, &games, warnings);
    Progress::new(statistics, &cards, learner(home, today, warnings))
}

/// The mistakes in the games that have been judged, the latest first. A position may come twice.
pub fn mistakes(home: &Home, warnings: &mut Warnings) -> Vec<Mistake> {
    let cards = cards_of(home, &latest_games(home, warnings), warnings);
    let mistakes = cards.into_iter().flatten().flat_map(|card| card.mistakes);
    mistakes.collect()
}

/// Judges those of the `latest` games that have no scorecard, newest first, until cancelled.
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
    let games = latest_games(home, &mut Warnings::new());
    let cards = cards_of(home, &games, &mut Warnings::new());
    let pairs = games.iter().zip(cards).take(latest);
    let unjudged = Vec::from_iter(pairs.filter(|(_, card)| card.is_none()));
    on_progress(0, unjudged.len());
    for ((record, _), done) in unjudged.iter().zip(1..) {
        let Some(card) = judge.judge(&record.game, record.given, record.seat, cancel) else {
            break;
        };
        let save = |lock| JUDGEMENTS.append(home, &Judged::new(record, &card), &lock);
        let saved = home.lock().and_then(save);
        saved.map_err(|cause| format!("Cannot save the judgement of a game: {cause}."))?;
        on_progress(done, unjudged.len());
    }
    Ok(())
}

/// The latest games that count for accuracy, newest first.
///
/// A game between two people at this keyboard is left out, since neither need be the player.
fn latest_games(home: &Home, warnings: &mut Warnings) -> Vec<GameRecord> {
    let (mut games, mut read) = (Vec::new(), 0);
    read_history(home, HistoryCursor::default(), warnings, |record| {
        games.extend(Some(record).filter(|it| it.game.shape().has_parity() && it.side().is_some()));
        read += 1;
        games.len() < JUDGED_GAMES && read < LINES_READ
    });
    games
}

/// The scorecard of each of `games` that has been judged.
fn cards_of(home: &Home, games: &[GameRecord], warnings: &mut Warnings) -> Vec<Option<Scorecard>> {
    let (mut cards, mut read) = (vec![None; games.len()], 0);
    JUDGEMENTS.read_back(home, None, warnings, |judged| {
        let mut pairs = games.iter().zip(&mut cards);
        if let Some((record, place @ None)) = pairs.find(|it| it.0.stamp.id == judged.id) {
            *place = judged.scorecard_of(&record.game);
        }
        read += 1;
        read < LINES_READ
    });
    cards
}

/// Gives `take` each game back from a cursor while it wants more, and says where that ended.
fn read_history(
    home: &Home,
    HistoryCursor { unread, mut seen }: HistoryCursor,
    warnings: &mut Warnings,
    mut take: impl FnMut(GameRecord) -> bool,
) -> Option<HistoryCursor> {
    let unread = Some(HISTORY.read_back(home, unread, warnings, |record| {
        record.outcome().is_none() || !seen.insert(record.stamp.id) || take(record)
    }));
    (unread > Some(0)).then_some(HistoryCursor { unread, seen })
}
