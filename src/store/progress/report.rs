//! The player's progress as lines of text, and as JSON.

use serde_json::{Value, json};

use super::Progress;
use crate::coach::lesson::Lesson;
use crate::coach::{ErrorKind, Tally};
use crate::util::text::{self, Chart};

/// The most bars in the chart of the puzzle rating.
const RATING_BARS: usize = 30;
/// The chart of the rating starts and ends on multiples of this.
const RATING_STEP: u32 = 50;
/// The characters of a line of errors that are not its bar.
const ERROR_MARGIN: usize = 37;

/// How much room the report takes.
#[derive(Clone, Copy, Debug)]
pub struct Form {
    /// The size of each chart, whose width is the report's too.
    pub chart: Chart,
    /// Whether each kind of error has a line and a bar.
    pub lists_errors: bool,
}

/// A heading, and the lines under it.
pub type Section = (String, Vec<String>);

/// The sections of the report, in order.
pub fn sections(progress: &Progress, form: Form) -> Vec<Section> {
    let errors = (!progress.recent.is_empty()).then(|| errors(&progress.total(), form));
    let all = [
        Some(accuracy(progress, form.chart)),
        errors,
        Some(rating(progress, form.chart)),
        Some((progress.lessons.tally(), Vec::new())),
    ];
    all.into_iter().flatten().collect()
}

/// The report as `stats` prints it, in ASCII.
pub fn to_text(progress: &Progress) -> String {
    let chart = Chart {
        width: 68,
        height: 4,
        marks: ['|', '.', '#'],
    };
    let form = Form {
        chart,
        lists_errors: true,
    };
    let paragraph = |(heading, lines): Section| [vec![heading], lines].concat().join("\n");
    let mut parts = Vec::from_iter(sections(progress, form).into_iter().map(paragraph));
    if let count @ 1.. = progress.unjudged() {
        let games = games(count);
        parts.push(format!(
            "Not judged yet: {games}. Run: connect_four stats --judge"
        ));
    }
    let next = progress.suggestion();
    parts.push(format!("{next} Run: {}", next.command()));
    parts.join("\n\n")
}

/// Adds the fields for `progress` to the object of `stats --json`.
pub fn add_json(progress: &Progress, stats: &mut Value) {
    let (total, next) = (progress.total(), progress.suggestion());
    let each = Vec::from_iter(progress.recent.iter().map(Tally::accuracy));
    stats["accuracy"] = json!({"overall": total.accuracy(), "games": each});
    stats["errors"] = json!({});
    for kind in ErrorKind::ALL {
        stats["errors"][kind.name()] = total.count(kind).into();
    }
    stats["lessons"] = json!({"done": progress.lessons.done(), "total": Lesson::all().len()});
    stats["unjudged"] = progress.unjudged().into();
    stats["puzzles"]["ratings"] = ratings(progress).into();
    stats["suggestion"] =
        json!({"kind": next.name(), "text": next.to_string(), "command": next.command()});
}

/// The accuracy of the latest games together, and a bar for each that has one.
fn accuracy(progress: &Progress, chart: Chart) -> Section {
    let percent = |tally: &Tally| Some((100.0 * tally.accuracy()?).round() as u32);
    let heading = match (percent(&progress.total()), progress.recent.len()) {
        (_, 0) => "Accuracy: no game is judged yet".to_owned(),
        (None, _) => "Accuracy: not measured yet".to_owned(),
        (Some(share), 1) => format!("Accuracy: {share}% in your last game"),
        (Some(share), count) => format!("Accuracy: {share}% in your last {count} games"),
    };
    let each = Vec::from_iter(progress.recent.iter().filter_map(percent));
    (heading, chart.lines(&each, 0..=100, "%"))
}

/// The count of each kind of error.
fn errors(total: &Tally, form: Form) -> Section {
    let counts = ErrorKind::ALL.map(|kind| (kind, total.count(kind) as usize));
    let (all, width) = (total.errors.values().sum::<u32>(), form.chart.width);
    if !form.lists_errors {
        let each = counts.map(|(kind, count)| format!("{} {count}", kind.label()));
        let mut lines = text::wrap(&format!("Errors: {}", each.join(", ")), width);
        return (lines.remove(0), lines);
    }
    let room = width.saturating_sub(ERROR_MARGIN);
    let most = counts.iter().map(|it| it.1).fold(room.max(1), usize::max);
    let line = |(kind, count): (ErrorKind, usize)| {
        let bar = form.chart.marks[2].to_string();
        let bar = bar.repeat((count * room).div_ceil(most));
        let name = format!("{} ({})", kind.label(), kind.reach());
        format!("  {name:<30}{count:>4} {bar}")
            .trim_end()
            .to_owned()
    };
    (format!("Errors: {all}"), counts.map(line).into())
}

/// The puzzle rating now, and evenly spaced values of it from the first to the latest.
fn rating(progress: &Progress, chart: Chart) -> Section {
    let all = ratings(progress);
    let bars = all.len().min(RATING_BARS);
    let spaced = Vec::from_iter((1..=bars).map(|bar| all[bar * all.len() / bars - 1]));
    let ends = spaced.iter().min().zip(spaced.iter().max());
    let Some((least, most)) = ends.filter(|_| bars > 1) else {
        return ("Puzzle rating: none yet".to_owned(), Vec::new());
    };
    let scale = least - least % RATING_STEP..=(most + 1).next_multiple_of(RATING_STEP);
    let heading = format!("Puzzle rating: {}", progress.puzzles.rating());
    (heading, chart.lines(&spaced, scale, ""))
}

/// The puzzle rating at the start, and after each puzzle that was tried, oldest first.
fn ratings(progress: &Progress) -> Vec<u32> {
    let all = progress.puzzles.ratings().iter();
    all.map(|rating| rating.0.into()).collect()
}

/// As in `1 game` or `2 games`.
pub fn games(count: usize) -> String {
    format!("{count} game{}", if count == 1 { "" } else { "s" })
}
