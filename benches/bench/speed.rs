//! The `speed` section: our solver beside the `connect-four-ai` crate, and against its targets.

use anyhow::Result;
use std::num::NonZeroUsize;

use crate::positions::{self, Case};
use crate::worker::{self, Measurement, SolverKind};
use crate::{Options, latency, verdict};

/// What a row is held to.
#[derive(Clone, Copy, Debug)]
enum Target {
    /// This many times the peer's speed.
    Peer(f64),
    /// At most `nodes` million on one thread, and `gain` times that speed on two.
    Threads { nodes: f64, gain: f64 },
    /// At most this many million nodes, at no less than half of our rate on 7×6.
    Nodes(f64),
}

/// One piece of work.
#[derive(Clone, Copy, Debug)]
struct Row {
    /// The published set, or the size and `-empty`.
    name: &'static str,
    count: usize,
    /// The discs in each seeded position that stands in for the set; 0 for the empty board.
    discs: usize,
    mib: usize,
    /// Whether both solvers use their books.
    book: bool,
    target: Target,
}

/// The node limits are the counts of Christophe Steininger's `c4`, with a table of the same size.
#[rustfmt::skip]
const ROWS: &[Row] = &[
    Row { name: "7x6-middle-medium", count: 500, discs: 18, mib: 256, book: false, target: Target::Peer(4.5) },
    Row { name: "7x6-begin-medium", count: 200, discs: 12, mib: 256, book: false, target: Target::Peer(3.0) },
    Row { name: "7x6-begin-hard", count: 20, discs: 6, mib: 256, book: false, target: Target::Peer(6.0) },
    Row { name: "7x6-empty", count: 1, discs: 0, mib: 256, book: false, target: Target::Threads { nodes: 95.0, gain: 1.7 } },
    Row { name: "9x5-opening", count: 100, discs: 12, mib: 256, book: false, target: Target::Nodes(385.0) },
    Row { name: "10x6-middle", count: 50, discs: 28, mib: 1024, book: false, target: Target::Nodes(94.0) },
    Row { name: "7x6-begin-medium", count: 500, discs: 12, mib: 256, book: true, target: Target::Peer(3.0) },
    Row { name: "7x6-begin-hard", count: 500, discs: 6, mib: 256, book: true, target: Target::Peer(3.0) },
];

/// The published score of the empty 7×6 board.
const EMPTY_SCORE: i32 = 1;

impl Row {
    /// The name to print, and for `--row` to match.
    fn title(&self) -> String {
        let kind = if self.book { "with books" } else { "no book" };
        format!("{}, {kind}", self.name)
    }
}

/// `--quick` takes one position in this many, and leaves out the empty board.
const QUICK_SHARE: usize = 20;

/// The rows run so far.
struct SpeedRun<'a> {
    options: &'a Options,
    /// Our millions of nodes and our seconds on 7×6, on one thread.
    standard: (f64, f64),
}

/// Prints each wanted row, and then the short waits.
pub fn run(options: &Options) -> Result<()> {
    if options.positions.is_none() {
        println!("Seeded positions stand in for the published sets; see --positions.");
    }
    println!("{:<32}   seconds   M nodes  M nodes/s  peak MiB", "");
    let standard = (0.0, 0.0);
    let mut speed_run = SpeedRun { options, standard };
    for row in ROWS.iter().filter(|row| options.wants(&row.title())) {
        if !(options.quick && row.discs == 0) {
            speed_run.run(row)?;
        }
    }
    latency::run(options)
}

impl SpeedRun<'_> {
    /// Measures one row, and holds it to its target.
    fn run(&mut self, row: &Row) -> Result<()> {
        let mut cases = self.cases(row)?;
        println!("{}, {} to solve", row.title(), cases.len());
        let ours = ours(row, &cases, NonZeroUsize::MIN)?;
        let millions = ours.nodes as f64 / 1e6;
        if row.name.starts_with("7x6") && !row.book {
            self.standard = (self.standard.0 + millions, self.standard.1 + ours.seconds);
        }
        match row.target {
            Target::Peer(_) if self.options.no_peer => {}
            Target::Peer(least) => {
                let peer = worker::measure(SolverKind::Peer, row.book, &cases)?;
                print("connect-four-ai", &peer);
                positions::set_expected(&mut cases, &peer.scores)?;
                positions::verify(&cases, &ours.scores)?;
                self.ratio(row, "the crate's speed", peer.seconds / ours.seconds, least);
            }
            Target::Threads { nodes, gain } => {
                let two = self::ours(row, &cases, NonZeroUsize::MIN.saturating_add(1))?;
                self.nodes(row, millions, nodes);
                self.ratio(row, "one thread's speed", ours.seconds / two.seconds, gain);
            }
            Target::Nodes(most) => {
                self.nodes(row, millions, most);
                self.rate(row, &ours);
            }
        }
        Ok(())
    }

    /// The positions of a row.
    fn cases(&self, row: &Row) -> Result<Vec<Case>> {
        let share = if self.options.quick { QUICK_SHARE } else { 1 };
        let (shape, count) = (positions::shape_of(row.name)?, row.count.div_ceil(share));
        let mut cases = match &self.options.positions {
            Some(folder) if row.discs > 0 => positions::read(folder, row.name, count)?,
            _ => positions::seeded(shape, row.discs, count),
        };
        if row.discs == 0 {
            cases[0].score = Some(EMPTY_SCORE);
        }
        Ok(cases)
    }

    /// Compares a row's node rate with ours on the 7×6 rows of this run.
    fn rate(&self, row: &Row, ours: &Measurement) {
        let (millions, seconds) = self.standard;
        if millions > 0.0 {
            let ratio = ours.rate() / (millions / seconds);
            self.ratio(row, "our 7x6 node rate", ratio, 0.5);
        } else {
            println!("  node rate not judged: no 7x6 row was run");
        }
    }

    /// Prints a ratio that should be at least `least`.
    fn ratio(&self, row: &Row, of: &str, ratio: f64, least: f64) {
        let verdict = self.judge(row, ratio >= least);
        println!("  {ratio:.2}x {of}, target {least}x: {verdict}");
    }

    /// Prints a count of millions of nodes that should be at most `most`.
    fn nodes(&self, row: &Row, millions: f64, most: f64) {
        let verdict = self.judge(row, millions <= most);
        println!("  {millions:.1} M nodes, target {most} M: {verdict}");
    }

    /// The verdict on a target, which holds only for the whole of the published work.
    fn judge(&self, row: &Row, met: bool) -> &'static str {
        let published = self.options.positions.is_some() || row.discs == 0;
        if published && !self.options.quick {
            verdict(met)
        } else {
            "not judged on these positions"
        }
    }
}

/// Measures and prints our solver on a row, and fails on a wrong score.
fn ours(row: &Row, cases: &[Case], threads: NonZeroUsize) -> Result<Measurement> {
    let mib = row.mib;
    let measurement = worker::measure(SolverKind::Us { threads, mib }, row.book, cases)?;
    print(&format!("connect_four --threads {threads}"), &measurement);
    positions::verify(cases, &measurement.scores)?;
    Ok(measurement)
}

/// Prints one line of the table.
pub fn print(who: &str, measurement: &Measurement) {
    let (seconds, millions, rate) = (
        measurement.seconds,
        measurement.nodes as f64 / 1e6,
        measurement.rate(),
    );
    let peak = (measurement.peak_mib).map_or_else(|| "?".to_owned(), |mib| mib.to_string());
    println!("  {who:<30}{seconds:>10.3}{millions:>10.3}{rate:>11.2}{peak:>10}");
}
