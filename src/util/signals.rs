//! The signals that the program catches. One that it was started to ignore, as by `nohup`, stays ignored.

use std::{fs, io, thread};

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

/// Calls `act` with each of the `signals` that comes, on a thread that ends with the process.
pub fn on_each(signals: Vec<i32>, act: impl FnMut(i32) + Send + 'static) -> io::Result<()> {
    #[cfg(unix)]
    let mut signals = signal_hook::iterator::Signals::new(signals)?;
    #[cfg(unix)]
    let watch = move || signals.forever().for_each(act);
    #[cfg(not(unix))]
    let signals = polled(signals)?;
    #[cfg(not(unix))]
    let watch = move || signals.for_each(act);
    let thread = thread::Builder::new().name("signals".into());
    thread.spawn(watch).map(drop)
}

/// The `signals` as they come, where a handler can only set a flag.
#[cfg(not(unix))]
fn polled(signals: Vec<i32>) -> io::Result<impl Iterator<Item = i32>> {
    use std::sync::atomic::AtomicUsize;
    use std::sync::atomic::Ordering::Relaxed;
    let caught = std::sync::Arc::new(AtomicUsize::new(0));
    for signal in signals {
        signal_hook::flag::register_usize(signal, caught.clone(), signal as usize)?;
    }
    let look = move || {
        thread::sleep(std::time::Duration::from_millis(100));
        caught.swap(0, Relaxed) as i32
    };
    Ok(std::iter::repeat_with(look).filter(|&signal| signal != 0))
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
