//! Plays and judges one game of a match after another, on one thread.

use std::time::Instant;

use super::{Children, ProgramRunner};
use crate::engine::{Cancel, Engine, Opponent};
use crate::referee::game::MoveTimes;
use crate::referee::judging::MatchJudge;
use crate::referee::schedule::Pairing;
use crate::referee::{Contestant, Failure, Match, MatchGame};
use crate::rules::Move;
use crate::util::cores;
use crate::util::rng::SeededRng;

/// An engine, a judge, and its own copy of each outside program.
pub struct Worker<'a> {
    settings: &'a Match,
    cancel: &'a Cancel,
    engine: Engine,
    judge: MatchJudge,
    runners: [ProgramRunner; 2],
}

impl<'a> Worker<'a> {
    /// A worker that has started no program yet. The workers of a match share out the cores.
    pub fn new(settings: &'a Match, cancel: &'a Cancel) -> Self {
        Self {
            settings,
            cancel,
            engine: Engine::with_threads(cores::share(settings.jobs)),
            judge: MatchJudge::default(),
            runners: [(); 2].map(|()| ProgramRunner::new(Children::default())),
        }
    }

    /// Plays a game to its end, shows `on_change` each position, and judges the players that were named.
    pub fn play(
        &mut self,
        pairing: Pairing,
        on_change: &impl Fn(&MatchGame),
    ) -> Result<MatchGame, Failure> {
        let mut played = MatchGame::new(pairing);
        self.runners.iter_mut().for_each(ProgramRunner::start_game);
        while played.outcome().is_none() {
            on_change(&played);
            self.take_turn(&mut played)?;
        }
        let (given, named) = (played.pairing.opening.ply(), self.settings.named().count());
        for (player, side) in played.seats().into_iter().enumerate().take(named) {
            let verdicts = self.judge.judge(&played.game, given, side, self.cancel);
            played.verdicts[player] = verdicts.ok_or(Failure::Cancelled)?;
        }
        // The result comes last, so that a game whose result has been shown is always counted.
        on_change(&played);
        Ok(played)
    }

    /// Makes the next move, or records the mover's forfeit.
    fn take_turn(&mut self, played: &mut MatchGame) -> Result<(), Failure> {
        let (player, started) = (played.player(played.game.turn()), Instant::now());
        match self.choose(player, played) {
            Ok(chosen) => {
                played.times[player].add(MoveTimes::of(started.elapsed()));
                // Both the engine and a program's runner give legal moves only.
                played.game.make(chosen).or(Err(Failure::Cancelled))?;
            }
            Err(Failure::Forfeit(forfeit)) => played.forfeit = Some(forfeit),
            Err(failure) => return Err(failure),
        }
        Ok(())
    }

    /// The move of this `player`.
    fn choose(&mut self, player: usize, played: &MatchGame) -> Result<Move, Failure> {
        let (settings, game) = (self.settings, &played.game);
        let step = played.pairing.step.map(Contestant::step);
        let both = [
            Some(&settings.first),
            settings.second.as_ref().or(step.as_ref()),
        ];
        match both[player].ok_or(Failure::Cancelled)? {
            Contestant::Program(program) => {
                self.runners[player].choose(program, game, settings.move_time, self.cancel)
            }
            &Contestant::Computer(level, step) => {
                let seed = SeededRng::keyed(played.pairing.seed, [player as u64]).bits();
                let opponent = Opponent::new(level, seed)
                    .with_strength(step.unwrap_or_default())
                    .with_time(settings.move_time.min(Opponent::DEFAULT_TIME));
                let choice = self.engine.choose(game, opponent, self.cancel);
                Ok(choice.ok_or(Failure::Cancelled)?.played())
            }
        }
    }
}
