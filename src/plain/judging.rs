//! Judges finished games before a command that needs them, and shows how far that has got.

use std::sync::{Mutex, PoisonError};

use super::progress;
use crate::coach::GameJudge;
use crate::engine::Cancel;
use crate::runtime::warnings;
use crate::store::disk::{self, Home};

/// Judges those of the `latest` games that are still unjudged. A failure is only a warning.
pub fn judge_latest(latest: usize) {
    let line = Mutex::new(String::new());
    let line = || line.lock().unwrap_or_else(PoisonError::into_inner);
    let note = |done, all| *line() = format!("Judging your games: {done} of {all} done");
    let (home, cancel) = (Home::locate(), Cancel::new());
    let judge = || disk::judge_games(&home, latest, &mut GameJudge::default(), &cancel, note);
    if let Err(warning) = progress::showing(|_| line().clone(), judge) {
        warnings::print(&warning);
    }
}
