//! The player's progress as lines of text, and as JSON.

use serde_json::{Value, json};

use super::progress::Progress;
use crate::coach::{ErrorKind, Tally};
use crate::learn::{Lesson, Puzzle};
use crate::util::text::{self, Chart};

/// The format of `stats --json`.
const JSON_FORMAT: u64 = 1;
/// The most bars in the chart of the puzzle rating.
const RATING_BARS: usize = 30;
/// The chart of the rating starts and ends on multiples of this.
const RATING_STEP: u32 = 50;
/// The characters of a line of errors that are not its bar.
const ERROR_MARGIN: usize = 37;

/// A heading, and the lines under it.
pub type Section = (String, Vec<String>);

/// The report as `stats` prints it, in ASCII.
pub fn to_text(progress: &Progress) -> String {
    let chart = Chart {
        width: 68,
        height: 4,
        marks: ['|', '.', '#'],
    };
    let (learner, next) = (&progress.learner, progress.suggestion());
    let puzzles = &learner.puzzles;
    let mut table = progress.statistics.lines();
    table.push(match puzzles.counts() {
        (_, 0) => "Puzzles: none tried yet.".to_owned(),
        _ => format!("Puzzles: {}, rating {}.", puzzles.tally(), puzzles.rating()),
    });
    table.extend(progress.statistics.advice());
    let mut sections = vec![accuracy(progress, chart)];
    sections.extend(errors(progress, chart));
    sections.push(rating(progress, chart));
    let paragraph = |(heading, lines): Section| [vec![heading], lines].concat().join("\n");
    let mut parts = vec![table.join("\n")];
    parts.extend(sections.into_iter().map(paragraph));
    parts.push(learner.lessons.tally());
    let cards = || format!("Win as Red: {}.", learner.cards.tally());
    parts.extend((!learner.cards.is_empty()).then(cards));
    let unjudged = text::counted(progress.unjudged, "game");
    let waiting = || format!("Not judged yet: {unjudged}. Run: connect_four stats --judge");
    parts.extend((progress.unjudged > 0).then(waiting));
    parts.push(format!("{next} Run: {}", next.command()));
    parts.join("\n\n")
}

/// The object of `stats --json`.
pub fn to_json(progress: &Progress) -> Value {
    let total = progress.total();
    let (next, puzzles) = (progress.suggestion(), &progress.learner.puzzles);
    let (mut stats, (solved, tried)) = (progress.statistics.to_json(), puzzles.counts());
    let each = Vec::from_iter(progress.recent.iter().map(Tally::accuracy));
    stats["format"] = JSON_FORMAT.into();
    stats["accuracy"] = json!({"overall": total.accuracy(), "games": each});
    stats["errors"] = Value::from_iter(ErrorKind::ALL.map(|kind| (kind.name(), total.count(kind))));
    let done = progress.learner.lessons.done();
    stats["lessons"] = json!({"done": done, "total": Lesson::all().len()});
    stats["cards_known"] = progress.learner.cards.known().into();
    stats["unjudged"] = progress.unjudged.into();
    stats["puzzles"] = json!({"solved": solved, "tried": tried, "total": Puzzle::all().len(), "rating": puzzles.rating().0, "ratings": ratings(progress)});
    stats["suggestion"] =
        json!({"kind": next.name(), "text": next.to_string(), "command": next.command()});
    stats
}

/// The accuracy of the latest games together, and a bar for each that has one.
pub fn accuracy(progress: &Progress, chart: Chart) -> Section {
    let percent = |tally: &Tally| Some((100.0 * tally.accuracy()?).round() as u32);
    let heading = match (percent(&progress.total()), progress.recent.len()) {
        (_, 0) => "Accuracy: no game against the computer is judged yet".to_owned(),
        (None, _) => "Accuracy: not measured yet".to_owned(),
        (Some(share), 1) => format!("Accuracy: {share}% in your last game"),
        (Some(share), count) => format!("Accuracy: {share}% in your last {count} games"),
    };
    let each = Vec::from_iter(progress.recent.iter().filter_map(percent));
    (heading, chart.lines(&each, 0..=100, "%"))
}

/// The count of each kind of error with its bar, once a game has been judged.
pub fn errors(progress: &Progress, chart: Chart) -> Option<Section> {
    let (total, room) = (progress.total(), chart.width.saturating_sub(ERROR_MARGIN));
    let counts = ErrorKind::ALL.map(|kind| (kind, total.count(kind) as usize));
    let most = counts.iter().map(|it| it.1).fold(room.max(1), usize::max);
    let line = |(kind, count): (ErrorKind, usize)| {
        let bar = String::from(chart.marks[2]).repeat((count * room).div_ceil(most));
        let name = format!("{} ({})", kind.plural(), kind.reach());
        let line = format!("  {name:<30}{count:>4} {bar}");
        line.trim_end().to_owned()
    };
    let heading = format!("Errors: {}", total.errors.values().sum::<u32>());
    (!progress.recent.is_empty()).then(|| (heading, counts.map(line).into()))
}

/// The puzzle rating now, and evenly spaced values of it from the first to the latest.
pub fn rating(progress: &Progress, chart: Chart) -> Section {
    let all = ratings(progress);
    let bars = all.len().min(RATING_BARS);
    let spaced = Vec::from_iter((1..=bars).map(|bar| all[bar * all.len() / bars - 1]));
    let ends = spaced.iter().min().zip(spaced.iter().max());
    let Some((least, most)) = ends.filter(|_| bars > 1) else {
        return ("Puzzle rating: none yet".to_owned(), Vec::new());
    };
    let scale = least - least % RATING_STEP..=(most + 1).next_multiple_of(RATING_STEP);
    let heading = format!("Puzzle rating: {}", progress.learner.puzzles.rating());
    (heading, chart.lines(&spaced, scale, ""))
}

/// The puzzle rating at the start, and after each puzzle that was tried, oldest first.
fn ratings(progress: &Progress) -> Vec<u32> {
    let all = progress.learner.puzzles.ratings.iter();
    all.map(|rating| rating.0.into()).collect()
}
