//! Plays the games of a match on several threads, and counts them in order.

mod kaggle;
mod process;
mod program_runner;
mod worker;

use std::sync::mpsc::{self, Sender};
use std::sync::{Mutex, OnceLock};
use std::thread;

use super::schedule::Pairing;
use super::{Failure, Match, MatchGame, Schedule, Standings};
use crate::engine::Cancel;
use crate::util::pool::{self, InOrder};
pub use program_runner::ProgramRunner;
use worker::Worker;

/// Plays the match until it is over or `cancel` is raised. No program is left running.
///
/// `on_change` sees each position, on a worker's thread. `on_game` gets each finished game in order,
/// with the standings that include it. An error of its own, or a program that cannot be started,
/// ends the match.
pub fn play(
    settings: &Match,
    cancel: &Cancel,
    on_change: Option<&(dyn Fn(&MatchGame) + Sync)>,
    on_game: impl FnMut(&MatchGame, &Standings) -> anyhow::Result<()>,
) -> (Standings, anyhow::Result<()>) {
    let (pairings, queue) = mpsc::channel();
    let queue = &Mutex::new(queue);
    let (failure, mut standings) = (&OnceLock::new(), Standings::default());
    let worker = |_| {
        move |results| {
            let stop = Worker::new(settings, cancel, on_change).run(queue, &results);
            if stop != Failure::Cancelled && failure.set(stop).is_ok() {
                cancel.cancel();
            }
        }
    };
    let counted = thread::scope(|scope| {
        let workers = (0..settings.jobs.get().min(settings.games as usize)).map(worker);
        let results = pool::in_order(scope, workers)?;
        count(settings, pairings, results, &mut standings, on_game).inspect_err(|_| cancel.cancel())
    });
    let result = failure.get().map_or(counted, |it| Err(it.clone().into()));
    (standings, result)
}

/// Hands out the games, and counts each in turn, up to the first that was not finished.
fn count(
    settings: &Match,
    pairings: Sender<Pairing>,
    mut results: InOrder<Option<MatchGame>>,
    standings: &mut Standings,
    mut on_game: impl FnMut(&MatchGame, &Standings) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let mut schedule = Schedule::new(settings);
    while standings.results.games() < settings.games {
        while let Some(pairing) = schedule.next(standings.results.games(), &standings.rating) {
            pairings.send(pairing)?;
        }
        let Some(played) = results.next().flatten() else {
            break;
        };
        standings.count(&played);
        on_game(&played, standings)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::num::NonZeroUsize;

    use super::*;
    use crate::engine::{Limits, Solver};
    use crate::testing::{pop_out, shape};

    fn settings(first: &str) -> Match {
        Match {
            first: first.parse().unwrap(),
            second: "random".parse().ok(),
            shape: shape(4, 4, 3),
            games: 1,
            seed: 1,
            move_time: None,
            has_openings: true,
            jobs: NonZeroUsize::MIN,
        }
    }

    #[test]
    fn a_game_is_counted_though_the_match_is_stopped_as_its_result_is_shown() {
        let cancel = Cancel::new();
        let stop = |played: &MatchGame| {
            if played.outcome().is_some() {
                cancel.cancel();
            }
        };
        let (standings, ended) = play(&settings("random"), &cancel, Some(&stop), |_, _| Ok(()));
        assert!(ended.is_ok() && standings.results.games() == 1);
    }

    /// The paragraph on the first player, who is Red in these `games` on 7x6.
    fn report(games: &[&str]) -> String {
        let settings = Match {
            shape: crate::rules::Shape::STANDARD,
            games: games.len() as u32,
            has_openings: false,
            ..settings("easy")
        };
        let (mut standings, mut judge) = (Standings::default(), crate::coach::GameJudge::default());
        for moves in games {
            let mut played =
                MatchGame::new(Schedule::new(&settings).next(0, &standings.rating).unwrap());
            played.game = crate::testing::game(moves);
            played.judge(0, &mut judge, &Cancel::new()).unwrap();
            standings.count(&played);
        }
        let accuracy = &crate::referee::report::json(&settings, &standings)["accuracy"][0];
        format!(
            "{accuracy}\n{}",
            crate::referee::report::text(&settings, &standings)
        )
    }

    #[test]
    fn accuracy_counts_the_moves_that_could_give_a_result_away_and_the_plainest_errors_are_listed()
    {
        let games = ["12121232", "41415171"];
        let (mut solver, mut kept, mut choices) = (Solver::new(), 0, 0);
        for (game, ply) in games
            .iter()
            .flat_map(|it| [0, 2, 4, 6].map(|ply| (crate::testing::game(it), ply)))
        {
            let all = solver
                .analyse_weak(&game.opening(ply), &Limits::none())
                .unwrap();
            let best = all.iter().map(|it| it.1.sign()).max().unwrap();
            choices += u32::from(all.iter().any(|it| it.1.sign() < best));
            kept += u32::from(
                all.iter().any(|it| it.1.sign() < best)
                    && all
                        .iter()
                        .any(|it| it.0 == game.moves()[ply] && it.1.sign() == best),
            );
        }
        let text = report(&games);
        assert!(text.starts_with(&format!("{}\n", f64::from(kept) / f64::from(choices))));
        assert!(0 < kept && text.contains(&format!("({kept} of {choices} proven moves")));
        let errors = Vec::from_iter(
            text.lines()
                .skip_while(|it| !it.contains("Plainest"))
                .skip(1)
                .take(6)
                .map(str::trim),
        );
        assert_eq!(
            errors,
            [
                "Move 7: playing 3 missed a win in 1 with 1.",
                "connect_four review 1212123",
                "Move 7: playing 7 let the opponent win in 1, which 1 would have prevented.",
                "connect_four review 4141517",
                "Move 1: playing 1 gave away a win, which 4 would have kept.",
                "connect_four review 1"
            ]
        );
    }

    #[test]
    fn a_kaggle_agent_is_never_started_for_pop_out() {
        let program = "kaggle:Cargo.toml".parse().unwrap();
        let refusal = ProgramRunner::check(&program, pop_out(7, 6, 4)).unwrap_err();
        assert!(refusal.to_string().contains("standard rules only"));
    }
}
