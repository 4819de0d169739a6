//! The `frame` section: the time to the first frame, the bytes of a move, and what an idle game costs.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use crate::pty::{KITTY_ANSWERS, Program, Pty, SIXEL_ANSWERS};
use crate::release::OURS;
use crate::storage::median;
use crate::{Options, verdict};

/// How many launches each median is taken from.
const LAUNCHES: usize = 101;

/// The windows that are measured.
const WINDOWS: [(u16, u16); 3] = [(80, 24), (120, 36), (200, 56)];

/// The columns that are played, each of which falls the whole way.
const MOVES: &str = "4352617";

/// The most bytes that a move may take as pictures.
const PICTURE_BYTES: usize = 200_000;

/// A screen that stays the same this long has come to rest.
const REST: Duration = Duration::from_millis(300);

/// Measures this build, beside the release if one is given.
pub fn run(options: &Options) -> Result<()> {
    first_frame(options)?;
    println!(
        "\n{:<10}{:>10}{:>10}{:>10}{:>10}  (the most bytes for a move with its fall)",
        "", "blocks", "release", "kitty", "sixel"
    );
    WINDOWS
        .into_iter()
        .try_for_each(|window| bytes_row(options, window))?;
    let mut pty = start(OURS.as_ref(), WINDOWS[0], KITTY_ANSWERS)?;
    let before = processor_time(&pty);
    ensure!(
        !pty.next_frame(Duration::from_secs(2)),
        "an idle game drew a frame"
    );
    if let Some(used) = processor_time(&pty)
        .zip(before)
        .map(|(after, before)| after - before)
    {
        println!(
            "\nidle for 2 s: {used:?} of processor time  {}",
            verdict(used.is_zero())
        );
    }
    Ok(())
}

/// Prints the time from launch to the menu, in a terminal that never answers. The two builds take turns.
fn first_frame(options: &Options) -> Result<()> {
    let builds = Vec::from_iter(
        [Path::new(OURS)]
            .into_iter()
            .chain(options.release.as_deref()),
    );
    let mut times = vec![Vec::new(); builds.len()];
    for launch in 0..builds.len() * if options.quick { 5 } else { LAUNCHES } {
        let (program, began) = (
            Program::new(builds[launch % builds.len()], [""; 0]),
            Instant::now(),
        );
        let mut pty = program.start()?;
        pty.wait_for_first_frame()?;
        times[launch % builds.len()].push(began.elapsed());
    }
    match Vec::from_iter(times.into_iter().map(median))[..] {
        [ours, release] => println!(
            "first frame: {ours:.2?}, release {release:.2?}, ratio {:.2}  {}",
            ours.div_duration_f64(release),
            verdict(ours <= release)
        ),
        ref ours => println!("first frame: {:.2?}", ours[0]),
    }
    Ok(())
}

/// Prints the bytes of a move in one `window`, in each way of drawing.
fn bytes_row(options: &Options, window: (u16, u16)) -> Result<()> {
    let [blocks, kitty, sixel] = ["", KITTY_ANSWERS, SIXEL_ANSWERS]
        .map(|answers| bytes_of_move(OURS.as_ref(), window, answers));
    let (blocks, kitty, sixel) = (blocks?, kitty?, sixel?);
    let release = options
        .release
        .as_deref()
        .map(|it| bytes_of_move(it, window, ""))
        .transpose()?;
    let is_met = kitty.max(sixel) < PICTURE_BYTES && release.is_none_or(|it| blocks <= it);
    let (name, release) = (
        format!("{}x{}", window.0, window.1),
        release.map_or("-".to_owned(), |it| it.to_string()),
    );
    println!(
        "{name:<10}{blocks:>10}{release:>10}{kitty:>10}{sixel:>10}  {}",
        verdict(is_met)
    );
    Ok(())
}

/// The most bytes that one of [`MOVES`] makes `binary` send.
fn bytes_of_move(binary: &Path, window: (u16, u16), answers: &str) -> Result<usize> {
    let (mut pty, mut most) = (start(binary, window, answers)?, 0);
    for column in MOVES.chars() {
        let before = pty.bytes().len();
        pty.send(&column.to_string())?;
        while pty.next_frame(REST) {}
        most = most.max(pty.bytes().len() - before);
    }
    Ok(most)
}

/// A game between two players at rest, in a terminal that gives these `answers`.
fn start(binary: &Path, (width, height): (u16, u16), answers: &str) -> Result<Pty> {
    let mut pty = Program::new(binary, ["2", "7", "6"])
        .size(width, height)
        .start()
        .with_context(|| format!("cannot run {binary:?}"))?;
    pty.wait_for_first_frame()?;
    pty.send(answers)?;
    while pty.next_frame(REST) {}
    Ok(pty)
}

/// How long the program's threads have run so far, on a system that tells.
fn processor_time(pty: &Pty) -> Option<Duration> {
    let threads = fs::read_dir(format!("/proc/{}/task", pty.process_id()?)).ok()?;
    let nanoseconds = |thread: fs::DirEntry| {
        fs::read_to_string(thread.path().join("schedstat"))
            .ok()?
            .split(' ')
            .next()?
            .parse::<u64>()
            .ok()
    };
    threads
        .flatten()
        .map(nanoseconds)
        .sum::<Option<u64>>()
        .map(Duration::from_nanos)
}
