//! Plays and judges one game of a match after another, on one thread.
//!
//! A program's extra line can come just after a game's end. Waiting for one each time would slow a fast
//! match down, so results are held back and one wait confirms several. If a line has come, nothing says
//! after which game, and they are played again with a wait after each.

use std::collections::BTreeSet;
use std::mem;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Mutex;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use super::ProgramRunner;
use crate::coach::GameJudge;
use crate::engine::{Cancel, Engine, Opponent};
use crate::referee::game::{Cause, MoveTimes};
use crate::referee::schedule::Pairing;
use crate::referee::{Contestant, Failure, Match, MatchGame};
use crate::rules::Move;
use crate::session::ProgramRequest;
use crate::util::pool::{self, Results};
use crate::util::rng::SeededRng;

/// The solver's work for one player's moves in a game on any board but the standard one.
const JUDGE_WORK: u64 = 1_500_000;
/// The longest that results are held back.
const HOLD: Duration = Duration::from_secs(1);

/// An engine, a judge, and its own copy of each outside program.
pub struct Worker<'a> {
    settings: &'a Match,
    cancel: &'a Cancel,
    engine: Engine,
    judge: GameJudge,
    runners: [ProgramRunner; 2],
    /// The finished games that an extra line could still change.
    held: Vec<MatchGame>,
    /// When the first of them began.
    held_since: Instant,
    /// Whether each game's result is confirmed before the next starts.
    is_careful: bool,
    on_change: Option<&'a (dyn Fn(&MatchGame) + Sync)>,
}

impl<'a> Worker<'a> {
    /// A worker that has started no program yet. The workers of a match share out the cores.
    pub fn new(
        settings: &'a Match,
        cancel: &'a Cancel,
        on_change: Option<&'a (dyn Fn(&MatchGame) + Sync)>,
    ) -> Self {
        Self {
            settings,
            cancel,
            engine: Engine::with_threads(pool::threads_each(settings.jobs)),
            judge: GameJudge::with_game_work(JUDGE_WORK),
            runners: Default::default(),
            held: Vec::new(),
            held_since: Instant::now(),
            is_careful: on_change.is_some() || settings.programs().next().is_none(),
            on_change,
        }
    }

    /// Plays the games in `queue` until that is closed or one cannot be played, and says why it stopped.
    ///
    /// Each game that it takes gets a result, which is `None` if the game was not finished.
    pub fn run(
        mut self,
        queue: &Mutex<Receiver<Pairing>>,
        results: &Results<Option<MatchGame>>,
    ) -> Failure {
        let mut owed = BTreeSet::new();
        loop {
            // No more games are handed out until those that are held back have been counted.
            let next = match self.held.is_empty() {
                true => queue.lock().ok().and_then(|it| it.recv().ok()),
                false => queue.try_lock().ok().and_then(|it| it.try_recv().ok()),
            };
            owed.extend(next.as_ref().map(Pairing::place));
            // After a panic the count must not wait for this game. The panic has printed its message.
            let step = panic::catch_unwind(AssertUnwindSafe(|| match next {
                Some(pairing) => self.play(pairing),
                None if self.held.is_empty() => Err(Failure::Cancelled),
                None => self.confirm(),
            }));
            let (finished, stop) = match step.unwrap_or(Err(Failure::Panicked)) {
                Ok(finished) => (finished, None),
                Err(failure) => (self.confirm().unwrap_or_default(), Some(failure)),
            };
            for played in finished {
                owed.remove(&played.pairing.place());
                let _ = results.send((played.pairing.place(), Some(played)));
            }
            if let Some(failure) = stop {
                owed.iter().for_each(|&it| _ = results.send((it, None)));
                return failure;
            }
        }
    }

    /// Plays and judges a game, and gives the results that are now final.
    fn play(&mut self, pairing: Pairing) -> Result<Vec<MatchGame>, Failure> {
        if self.held.is_empty() {
            self.held_since = Instant::now();
        }
        let mut played = MatchGame::new(pairing);
        while played.outcome().is_none() {
            self.on_change.inspect(|show| show(&played));
            self.take_turn(&mut played)?;
        }
        for player in 0..self.settings.named().count() {
            let judged = played.judge(player, &mut self.judge, self.cancel);
            judged.ok_or(Failure::Cancelled)?;
        }
        let is_due = played.forfeit.is_some() || self.held_since.elapsed() > HOLD;
        self.held.push(played);
        match is_due || self.is_careful {
            true => self.confirm(),
            false => Ok(Vec::new()),
        }
    }

    /// Waits for any late line, and gives the results that were held back.
    fn confirm(&mut self) -> Result<Vec<MatchGame>, Failure> {
        let mut held = mem::take(&mut self.held);
        let Some(last) = held.last_mut() else {
            return Ok(held);
        };
        for (runner, side) in self.runners.iter_mut().zip(last.seats()) {
            if let Err(Failure::Forfeit(forfeit)) = runner.settle() {
                last.forfeit.get_or_insert((side, forfeit));
            }
        }
        if let Some((side, ref forfeit)) = last.forfeit
            && matches!(forfeit.cause, Cause::ExtraLine(_))
        {
            // Some of its moves may have been extra lines, so none is held against it.
            last.scorecards[last.player(side)] = Default::default();
            self.is_careful = true;
            if held.len() > 1 {
                self.runners = Default::default();
                let again = held.into_iter().map(|it| self.play(it.pairing));
                return Ok(again.collect::<Result<Vec<_>, _>>()?.concat());
            }
        }
        // The result comes last, so that a game whose result has been shown is always counted.
        self.on_change.inspect(|show| held.iter().for_each(show));
        Ok(held)
    }

    /// Makes the next move, or records the mover's forfeit.
    fn take_turn(&mut self, played: &mut MatchGame) -> Result<(), Failure> {
        let (side, player) = (played.game.turn(), played.player(played.game.turn()));
        match self.choose(player, played) {
            Ok((chosen, time)) => {
                played.times[player].add(MoveTimes::of(time));
                // Both the engine and a program's runner give legal moves only.
                played.game.play(chosen).or(Err(Failure::Cancelled))?;
            }
            Err(Failure::Forfeit(forfeit)) => played.forfeit = Some((side, forfeit)),
            Err(failure) => return Err(failure),
        }
        Ok(())
    }

    /// The move of this `player`, and how long it took.
    fn choose(&mut self, player: usize, played: &MatchGame) -> Result<(Move, Duration), Failure> {
        let (settings, game) = (self.settings, &played.game);
        let step = played.pairing.step.map(Contestant::step);
        let second = settings.second.as_ref().or(step.as_ref());
        let both = [Some(&settings.first), second];
        match both[player].ok_or(Failure::Cancelled)? {
            Contestant::Program(program) => {
                let request =
                    ProgramRequest::new(program.clone(), game.clone(), settings.move_time);
                self.runners[player].choose(&request, self.cancel)
            }
            &Contestant::Computer(level, step) => {
                let seed = SeededRng::keyed(played.pairing.seed, [player as u64]).bits();
                let allowed = settings.move_time.unwrap_or(Duration::MAX);
                let time = allowed.min(Opponent::DEFAULT_TIME);
                let opponent = Opponent::new(level, seed).with_strength(step.unwrap_or_default());
                let (opponent, started) = (opponent.with_time(time), Instant::now());
                let choice = self.engine.choose(game, opponent, self.cancel);
                let played = choice.ok_or(Failure::Cancelled)?.played();
                Ok((played, started.elapsed()))
            }
        }
    }
}
