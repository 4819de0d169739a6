//! The outside programs that are running, so that a signal handler can end them.

use std::collections::BTreeSet;
use std::io;
use std::process::{Child, Command};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Their process ids. On Unix each leads a process group, which holds whatever it starts in turn.
#[derive(Clone, Debug, Default)]
pub struct Children(Arc<Mutex<BTreeSet<u32>>>);

impl Children {
    /// Starts `command`. In a group of its own, it does not get the terminal's Ctrl-C, and so forfeit.
    pub(super) fn spawn(&self, command: &mut Command) -> io::Result<Child> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        let mut ids = self.ids();
        command.spawn().inspect(|child| _ = ids.insert(child.id()))
    }

    /// Ends `child` and its group. It must not have been waited for, or its id could be another's.
    pub(super) fn kill(&self, child: &mut Child) {
        if self.ids().remove(&child.id()) {
            #[cfg(unix)]
            kill_group(child.id());
            let _ = child.kill();
        }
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
