//! Sets of positions: published ones from a folder, or seeded ones of our own.

use std::fs;
use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use connect_four::notation;
use connect_four::rules::{Column, Game, Shape};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// An unfinished game, and its score if that is published.
#[derive(Clone, Debug)]
pub struct Case {
    pub game: Game,
    pub score: Option<i32>,
}

/// The board that a name such as `7x6-end-easy` starts with.
pub fn shape_of(name: &str) -> Result<Shape> {
    let size = name.split('-').next().and_then(|size| size.split_once('x'));
    let sides = size.and_then(|(columns, rows)| columns.parse().ok().zip(rows.parse().ok()));
    let (columns, rows) = sides.with_context(|| format!("{name:?} does not start with a size"))?;
    Ok(Shape::new(columns, rows, Shape::STANDARD.connect())?)
}

/// The names of the sets for the standard rules in `folder`, in order.
pub fn names(folder: &Path) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder).with_context(|| format!("cannot list {folder:?}"))? {
        let file = entry?.file_name();
        names.extend(
            file.to_string_lossy()
                .strip_suffix(".txt")
                .filter(|name| !name.starts_with("popout-"))
                .map(String::from),
        );
    }
    ensure!(!names.is_empty(), "{folder:?} has no .txt file");
    names.sort();
    Ok(names)
}

/// The first `count` positions of the set called `name`.
pub fn read(folder: &Path, name: &str, count: usize) -> Result<Vec<Case>> {
    let (shape, path) = (shape_of(name)?, folder.join(format!("{name}.txt")));
    let text = fs::read_to_string(&path).with_context(|| format!("cannot read {path:?}"))?;
    let lines = (1..).zip(text.lines().map(str::trim));
    let lines = lines.filter(|(_, line)| !line.is_empty()).take(count);
    lines
        .map(|(number, line)| case(line, shape).with_context(|| format!("{path:?}, line {number}")))
        .collect()
}

/// Reads `<moves> <score>`.
fn case(line: &str, shape: Shape) -> Result<Case> {
    let (moves, score) = line.rsplit_once(' ').context("there is no score")?;
    Ok(Case {
        game: notation::parse(moves, shape)?,
        score: Some(score.parse()?),
    })
}

/// `count` random games of `discs` moves, the same in every run, in which no win is ever on offer.
pub fn seeded(shape: Shape, discs: usize, count: usize) -> Vec<Case> {
    drawn(shape, discs..=discs, count, discs as u64)
}

/// `count` such games from any `seed`, with each number of `discs` in turn.
pub fn drawn(shape: Shape, discs: RangeInclusive<usize>, count: usize, seed: u64) -> Vec<Case> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let games = discs
        .cycle()
        .filter_map(|discs| quiet_game(shape, discs, &mut random));
    let cases = games.map(|game| Case { game, score: None });
    cases.take(count).collect()
}

/// One such game; `None` if it ran into a position with no quiet move.
fn quiet_game(shape: Shape, discs: usize, random: &mut impl Rng) -> Option<Game> {
    let mut game = Game::new(shape);
    for _ in 0..discs {
        let mut quiet: Vec<Game> = children(&game).filter(is_quiet).collect();
        let pick = (random.next_u32() as usize).checked_rem(quiet.len())?;
        game = quiet.swap_remove(pick);
    }
    Some(game)
}

/// Whether the game goes on, and will after any next move.
fn is_quiet(game: &Game) -> bool {
    game.outcome().is_none() && children(game).all(|child| child.outcome().is_none())
}

/// The game after each legal move.
fn children(game: &Game) -> impl Iterator<Item = Game> {
    game.open_columns().filter_map(|column: Column| {
        let mut child = game.clone();
        child.play(column).ok().map(|_| child)
    })
}

/// Fails unless there is a score for each case, and it is the published one where there is one.
pub fn verify(cases: &[Case], scores: &[i32]) -> Result<()> {
    ensure!(cases.len() == scores.len(), "some scores are missing");
    for (Case { game, score }, &found) in cases.iter().zip(scores) {
        let (expected, shape, moves) =
            (score.unwrap_or(found), game.shape(), notation::format(game));
        ensure!(
            found == expected,
            "{moves} on {shape} scored {found}, not {expected}"
        );
    }
    Ok(())
}

/// Takes another solver's `scores` as the truth about `cases`, once they match any that are published.
pub fn set_expected(cases: &mut [Case], scores: &[i32]) -> Result<()> {
    verify(cases, scores).context("the peer is at fault")?;
    for (case, &score) in cases.iter_mut().zip(scores) {
        case.score = Some(score);
    }
    Ok(())
}
