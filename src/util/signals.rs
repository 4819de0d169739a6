//! The signals that the program catches. One that it was started to ignore, as by `nohup`, stays ignored.

use std::fs;

use signal_hook::consts;

/// The signals that ask the program to end, of those that may be caught.
pub fn terminating() -> Vec<i32> {
    not_ignored(&[
        #[cfg(unix)]
        consts::SIGHUP,
        consts::SIGINT,
        #[cfg(unix)]
        consts::SIGQUIT,
        consts::SIGTERM,
    ])
}

/// Those of `signals` that may be caught. Where the system does not list the ignored ones, all may.
pub fn not_ignored(signals: &[i32]) -> Vec<i32> {
    let status = fs::read("/proc/self/status").unwrap_or_default();
    let status = String::from_utf8_lossy(&status);
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let mask = mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok());
    let may_catch = |signal: &i32| mask.is_none_or(|mask| mask >> (signal - 1) & 1 == 0);
    signals.iter().copied().filter(may_catch).collect()
}
