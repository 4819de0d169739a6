//! The `pupil` section: how often each of the coach's questions is right, and how the pupil that follows them plays.

use std::collections::{BTreeMap, HashSet};

use anyhow::{Context, Result};
use connect_four::engine::{Cancel, Engine, Level, Limits, Opponent, Solver};
use connect_four::question::{Question, Survey, pupil_move};
use connect_four::rules::{Disc, Game, Move, Shape};

use crate::games::{self, Played, Results};
use crate::{Options, review, verdict};

/// The games whose positions the questions are measured on, in a full run and in a quick one.
const GAMES: (usize, usize) = (1000, 4);
/// The openings that the pupil plays from both sides against each level, likewise.
const OPENINGS: (usize, usize) = (300, 2);
/// The levels that it meets, and the score that it should get in percent.
const TARGETS: [(Level, f64); 2] = [(Level::Medium, 80.0), (Level::Hard, 30.0)];

/// How one question did where it was the first to apply and the choice mattered.
#[derive(Default)]
struct Tally {
    applied: u32,
    kept: u32,
    /// How often the pupil would have kept the result there without this question.
    kept_without: u32,
}

/// Prints a row for each question, and one for each level.
pub fn run(options: &Options) -> Result<()> {
    let pick = |(full, quick)| if options.quick { quick } else { full };
    if options.wants("questions") {
        print_questions(&measure(pick(GAMES))?);
    }
    Results::print_heads();
    let openings = games::openings(Shape::STANDARD, pick(OPENINGS));
    for (level, target) in TARGETS {
        let (name, mut results) = (format!("pupil v {level}"), Results::default());
        for (seed, opening) in (0..).zip(&openings).filter(|_| options.wants(&name)) {
            for side in [Disc::Red, Disc::Yellow] {
                results.count(&play(opening, side, Opponent::new(level, seed))?, side);
            }
        }
        let met = verdict(results.score() >= target);
        results.print(&name, &format!("target {target}%: {met}"));
    }
    Ok(())
}

/// A game from `opening` in which the pupil has `side`.
fn play(opening: &Game, side: Disc, opponent: Opponent) -> Result<Played> {
    let (mut game, mut engine) = (opening.clone(), Engine::new());
    while game.outcome().is_none() {
        let played = match game.turn() == side {
            true => pupil_move(&game),
            false => engine
                .choose(&game, opponent, &Cancel::new())
                .map(|it| it.played()),
        };
        game.play(played.context("no move was found")?)?;
    }
    Ok(Played {
        game,
        times: Vec::new(),
    })
}

/// The tallies over the different positions of so many seeded `games` between the levels.
fn measure(games: usize) -> Result<BTreeMap<Question, Tally>> {
    let (mut solver, mut seen, mut tallies) = (Solver::new(), HashSet::new(), BTreeMap::new());
    for number in 0..games {
        let mut game = review::play(number)?;
        while game.undo().is_some() && seen.insert(game.grid().clone()) {
            let all = solver.analyse_weak(&game, &Limits::none())?;
            let best = all.iter().map(|it| it.1.sign()).max();
            let good = all.iter().filter(|it| Some(it.1.sign()) == best);
            count(&game, &Vec::from_iter(good.map(|it| it.0)), &mut tallies);
        }
    }
    Ok(tallies)
}

/// Counts `game`, in which the `good` moves keep the result, for the first question that applies.
///
/// A tactical question rules out only what is proven to lose, so the next one that applies is counted too.
/// A tie-break is counted wherever it has a tie to break that matters.
fn count(game: &Game, good: &[Move], tallies: &mut BTreeMap<Question, Tally>) {
    let mut survey = Survey::new(game);
    let (mut left, mut is_decided) = (Vec::from_iter(game.legal_moves()), false);
    for question in Question::ALL {
        let kept = left.iter().filter(|it| good.contains(it)).count();
        let Some(pointed) = survey.points_to(question, &left) else {
            continue;
        };
        if kept == 0 || kept == left.len() || is_decided && !question.is_tie_break() {
            left = pointed;
            continue;
        }
        let tally = tallies.entry(question).or_default();
        let mut keeps = |skipped| u32::from(good.contains(&choice(&mut survey, game, skipped)));
        tally.applied += 1;
        tally.kept += keeps(None);
        tally.kept_without += keeps(Some(question));
        is_decided |= !question.is_tactical();
        left = pointed;
    }
}

/// The pupil's move in `game`, with any `skipped` question left out.
fn choice(survey: &mut Survey, game: &Game, skipped: Option<Question>) -> Move {
    let mut all = Vec::from_iter(game.legal_moves());
    all.sort_by_key(|it| it.column().map(|it| it.number().abs_diff(4)));
    let asked = Question::ALL.into_iter().filter(|&it| Some(it) != skipped);
    asked.fold(all, |left, it| survey.points_to(it, &left).unwrap_or(left))[0]
}

/// Prints the `tallies`. Every question but the tie-breaks should be right two times in three.
fn print_questions(tallies: &BTreeMap<Question, Tally>) {
    println!("{:<40}applies  keeps  without it", "");
    for question in Question::ALL {
        let Some(tally) = tallies.get(&question) else {
            println!("{:<40}{:>7}", question.words(), 0);
            continue;
        };
        let [kept, without] = [tally.kept, tally.kept_without].map(|it| 100 * it / tally.applied);
        let met = match question {
            _ if question.is_tie_break() => "a rule of thumb",
            _ => verdict(3 * tally.kept >= 2 * tally.applied),
        };
        println!(
            "{:<40}{:>7}{kept:>6}%{without:>11}%  {met}",
            question.words(),
            tally.applied
        );
    }
}
