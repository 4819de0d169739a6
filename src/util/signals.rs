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

/// Calls `on_signal` on a thread of its own with the first signal that asks the program to end.
pub fn on_terminating(on_signal: impl FnOnce(i32) + Send + 'static) -> std::io::Result<()> {
    #[cfg(unix)]
    let mut signals = signal_hook::iterator::Signals::new(terminating())?;
    #[cfg(unix)]
    let mut wait = move || signals.forever().next();
    #[cfg(not(unix))]
    let wait = polled()?;
    let thread = std::thread::Builder::new().name("signals".into());
    thread.spawn(move || wait().map(on_signal)).map(drop)
}

/// The wait for such a signal, where a handler can only set a flag.
#[cfg(not(unix))]
fn polled() -> std::io::Result<impl Fn() -> Option<i32>> {
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
    let caught = std::sync::Arc::new(AtomicUsize::new(0));
    for signal in terminating() {
        signal_hook::flag::register_usize(signal, caught.clone(), signal as usize)?;
    }
    let look = move || {
        std::thread::sleep(std::time::Duration::from_millis(100));
        caught.load(Relaxed) as i32
    };
    Ok(move || std::iter::repeat_with(&look).find(|&signal| signal != 0))
}

/// Ends the program as `signal` would have, had it not been caught.
pub fn die_by(signal: i32) {
    let _ = signal_hook::low_level::emulate_default_handler(signal);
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
