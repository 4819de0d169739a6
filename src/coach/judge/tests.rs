//! The judge, against the exact scores of every column and against the review.

use std::time::Duration;

use super::*;
use crate::coach::{Coach, Review};
use crate::engine::{Cancel, Forecast, Limits, Score, Solver};
use crate::rules::Disc;
use crate::testing::{column, game, random_game, shape};
use crate::util::rng::SeededRng;

/// The mistake that `played` is in `game`, by the exact score of every column.
fn reference(solver: &mut Solver, game: Game, played: Move) -> Option<Mistake> {
    let all = solver.analyse(&game, &Limits::none()).unwrap();
    let all: Vec<(Move, Score)> = all.iter().map(|it| (it.0, it.1.lower())).collect();
    let best = all.iter().map(|it| it.1).max()?;
    let score = all.iter().find(|it| it.0 == played)?.1;
    let keeps = |score: Score| score.value().signum() == best.value().signum();
    let length = |score: Score| match score.forecast(&game) {
        Forecast::Win(discs) | Forecast::Loss(discs) => discs,
        Forecast::Draw => usize::MAX,
    };
    (!keeps(score)).then(|| Mistake {
        played,
        accepted: all.iter().filter(|it| keeps(it.1)).map(|it| it.0).collect(),
        depth: length(best).min(length(score)),
        was_winning: best > Score::DRAW,
        game: game.clone(),
    })
}

#[test]
fn a_judgement_agrees_with_exact_scores_and_with_the_review() {
    let (mut rng, cancel) = (SeededRng::new(3), Cancel::new());
    let (mut judge, mut coach, mut solver) =
        (GameJudge::default(), Coach::default(), Solver::new());
    // A loaded machine must not cut a proof short.
    coach.time_override = Some(Duration::MAX);
    let mut found = 0;
    for side in [Disc::Red, Disc::Yellow].repeat(20) {
        let game = random_game(shape(5, 4, 4), 19, &mut rng);
        let Scorecard { tally, mistakes } = judge.judge(&game, 0, side, &cancel).unwrap();
        let own = (0..game.ply()).filter(|&ply| Disc::after(ply) == side);
        let exact = |ply| reference(&mut solver, game.opening(ply), game.moves()[ply]);
        assert_eq!(mistakes, own.rev().filter_map(exact).collect::<Vec<_>>());
        found += mistakes.len();

        let review = coach
            .review(Review::new(game.clone(), None, 0), &cancel, |_| {})
            .unwrap();
        assert_eq!(tally.accuracy(), review.accuracy(side));
        let errors = || (review.notes()).filter(|note| note.player() == side && note.is_error());
        assert_eq!(tally.errors.values().sum::<u32>(), errors().count() as u32);
        for kind in [ErrorKind::MissedWin, ErrorKind::MissedDefence] {
            let count = errors().filter(|it| it.oversight() == Some(kind)).count();
            assert_eq!(tally.count(kind), count as u32);
        }
    }
    assert!(found > 20, "only {found} mistakes were compared");
}

#[test]
fn given_moves_are_not_judged() {
    let (game, mut judge) = (game("1212123"), GameJudge::default());
    let judged = judge.judge(&game, 6, Disc::Red, &Cancel::new()).unwrap();
    let [mistake] = &judged.mistakes[..] else {
        panic!("{judged:?}")
    };
    assert_eq!((mistake.played, mistake.depth), (column(3).into(), 1));
    assert_eq!(judged.tally.errors, [(ErrorKind::MissedWin, 1)].into());
    let unplayed = judge.judge(&game, 7, Disc::Red, &Cancel::new());
    assert_eq!(unplayed, Some(Scorecard::default()));
}

#[test]
fn a_cancelled_judge_gives_nothing() {
    let cancel = Cancel::new();
    cancel.cancel();
    assert_eq!(
        GameJudge::default().judge(&game("44"), 0, Disc::Red, &cancel),
        None
    );
}
