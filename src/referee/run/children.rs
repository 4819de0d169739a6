//! The outside programs that are running, so that a signal handler can end them.

use std::collections::BTreeSet;
use std::io;
use std::process::{Child, Command, ExitStatus};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Their process ids. On Unix each leads a process group, which holds whatever it starts in turn.
#[derive(Clone, Debug, Default)]
pub struct Children(Arc<Mutex<BTreeSet<u32>>>);

impl Children {
    /// Starts `command`. Its own group keeps the terminal's Ctrl-C from it, which would count as a crash.
    pub(super) fn spawn(&self, command: &mut Command) -> io::Result<Child> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        let mut ids = self.ids();
        command.spawn().inspect(|child| _ = ids.insert(child.id()))
    }

    /// Ends `child` and its group, and only then waits for it, since that frees its id for another process.
    pub(super) fn kill(&self, child: &mut Child) -> Option<ExitStatus> {
        if self.ids().remove(&child.id()) {
            #[cfg(unix)]
            kill_group(child.id());
            let _ = child.kill();
        }
        child.wait().ok()
    }

    /// Ends them all, and lets no other start until `then` has run.
    #[cfg(unix)]
    pub fn kill_all(&self, then: impl FnOnce()) {
        let ids = self.ids();
        ids.iter().copied().for_each(kill_group);
        then();
    }

    /// The ids. A panic elsewhere leaves them as valid as before.
    fn ids(&self) -> MutexGuard<'_, BTreeSet<u32>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Ends the process group that `id` leads.
#[cfg(unix)]
fn kill_group(id: u32) {
    use rustix::process::{Pid, Signal, kill_process_group};
    if let Some(group) = Pid::from_raw(id as i32) {
        // The group may be gone already.
        let _ = kill_process_group(group, Signal::KILL);
    }
}
