//! The `frame` section: what a frame of round discs costs the real program, beside a frame of letters.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use crate::Options;
use crate::pty::Program;
use crate::storage::median;

/// How many frames each median is taken from.
const FRAMES: usize = 501;
/// The windows that are measured.
const WINDOWS: [(u16, u16); 2] = [(80, 24), (120, 40)];
/// The right and left arrow keys.
const KEYS: [&str; 2] = ["\x1b[C", "\x1b[D"];

/// Times a move of the cursor in each window, with discs and with letters.
pub fn run(options: &Options) -> Result<()> {
    let frames = if options.quick { FRAMES / 20 } else { FRAMES };
    println!(
        "{:<10}{:>10}{:>10}  (medians of {frames})",
        "", "letters", "discs"
    );
    for window in WINDOWS {
        let name = format!("{}x{}", window.0, window.1);
        if options.wants(&name) {
            let letters = time(window, "none", frames)?;
            let discs = time(window, "default", frames)?;
            let ratio = discs.div_duration_f64(letters);
            println!("{name:<10}{letters:>10.1?}{discs:>10.1?}  ratio {ratio:.2}");
        }
    }
    Ok(())
}

/// The median time from an arrow key to its frame, in the middle of a game.
fn time((width, height): (u16, u16), theme: &str, frames: usize) -> Result<Duration> {
    let arguments = ["2", "7", "6", "--moves", "4453343552", "--theme", theme];
    let program = Program::new(env!("CARGO_BIN_EXE_connect_four"), arguments);
    let mut pty = program.size(width, height).start()?;
    pty.wait_for_first_frame()?;
    let times = KEYS.iter().cycle().take(frames).map(|key| {
        let start = Instant::now();
        pty.send(key)?;
        ensure!(pty.next_frame(Duration::from_secs(10)), "no frame came");
        Ok(start.elapsed())
    });
    Ok(median(times.collect::<Result<_>>()?))
}
