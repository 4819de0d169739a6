//! Unix only: which signals the program was started to ignore, as by `nohup`.

use std::fs;

/// Those of `signals` that may be caught. Where the system does not list the ignored ones, all may.
pub fn not_ignored(signals: &[i32]) -> Vec<i32> {
    let status = fs::read("/proc/self/status").unwrap_or_default();
    let status = String::from_utf8_lossy(&status);
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let mask = mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok());
    let is_heeded = |signal: &i32| mask.is_none_or(|mask| mask >> (signal - 1) & 1 == 0);
    signals.iter().copied().filter(is_heeded).collect()
}
