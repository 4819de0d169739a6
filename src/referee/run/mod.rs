//! Plays the games of a match on several threads, and counts them in order.

mod kaggle;
mod process;
mod program_runner;
mod worker;

use std::collections::BTreeMap;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use super::schedule::Pairing;
use super::{Failure, Match, MatchGame, Schedule, Standings};
use crate::engine::Cancel;
pub use program_runner::ProgramRunner;
use worker::Worker;

/// What a worker sends back: the games whose results have become final.
type GameResult = Result<Vec<MatchGame>, Failure>;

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
    let ((pairings, queue), (sender, results)) = (mpsc::channel(), mpsc::channel());
    let (queue, mut standings) = (&Mutex::new(queue), Standings::default());
    let ended = thread::scope(|scope| {
        for sender in vec![sender; settings.jobs.get().min(settings.games as usize)] {
            let work = move || work(Worker::new(settings, cancel, on_change), queue, &sender);
            thread::Builder::new()
                .name("match".into())
                .spawn_scoped(scope, work)?;
        }
        let counted = count(settings, pairings, &results, &mut standings, on_game);
        counted.inspect_err(|_| cancel.cancel())
    });
    (standings, ended)
}

/// Plays the games in `queue` until that is closed, or one cannot be played.
fn work(mut worker: Worker, queue: &Mutex<Receiver<Pairing>>, results: &Sender<GameResult>) {
    loop {
        // No more games are handed out until those that are held back have been counted.
        let next = match worker.holds_results() {
            true => queue.try_lock().ok().and_then(|it| it.try_recv().ok()),
            false => queue.lock().ok().and_then(|it| it.recv().ok()),
        };
        let step = AssertUnwindSafe(|| match next {
            Some(pairing) => worker.play(pairing),
            None if worker.holds_results() => worker.confirm(),
            None => Err(Failure::Cancelled),
        });
        // After a panic the count must not wait for this game. The panic has printed its message.
        let played = panic::catch_unwind(step).unwrap_or(Err(Failure::Panicked));
        if played.is_err() {
            let _ = results.send(Ok(worker.confirm().unwrap_or_default()));
            return drop(results.send(played));
        }
        let _ = results.send(played);
    }
}

/// Hands out the games, and counts each once all before it are counted.
fn count(
    settings: &Match,
    pairings: Sender<Pairing>,
    results: &Receiver<GameResult>,
    standings: &mut Standings,
    mut on_game: impl FnMut(&MatchGame, &Standings) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let (mut schedule, mut waiting) = (Schedule::new(settings), BTreeMap::new());
    let mut pairings = Some(pairings);
    while standings.results.games() < settings.games {
        while let Some(queue) = &pairings
            && let Some(pairing) = schedule.next(standings.results.games(), &standings.rating)
        {
            queue.send(pairing)?;
        }
        match results.recv() {
            Ok(Ok(played)) => waiting.extend(played.into_iter().map(|it| (it.pairing.number, it))),
            // The other workers still have their last results to send.
            Ok(Err(Failure::Cancelled)) => pairings = None,
            Ok(Err(failure)) => return Err(failure.into()),
            Err(_) => break,
        }
        while let Some(played) = waiting.remove(&(standings.results.games() + 1)) {
            standings.count(&played);
            on_game(&played, standings)?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::num::NonZeroUsize;

    use super::*;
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

    #[test]
    fn a_kaggle_agent_is_never_started_for_pop_out() {
        let program = "kaggle:Cargo.toml".parse().unwrap();
        let refusal = ProgramRunner::check(&program, pop_out(7, 6, 4)).unwrap_err();
        assert!(refusal.to_string().contains("standard rules only"));
    }
}
