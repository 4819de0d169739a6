//! The words and the bars of the progress screen: its overview, a line for a game, and a line of results.

use crate::coach::ErrorKind;
use crate::rules::{Ending, Outcome};
use crate::session::Names;
use crate::store::progress_report::{self, Section};
use crate::store::record::{Against, GameRecord};
use crate::store::{Matchup, Progress, Row};
use crate::ui::widgets::{Cast, Ink, Phrase, list};
use crate::util::text::{self, Chart};

/// The least width at which the overview has two columns.
const TWO_COLUMNS: u16 = 66;

/// The characters across a bar of results.
const BAR_WIDTH: u64 = 20;

/// What a bar of results is made of: wins, wins with help, ties and losses. They differ without colour.
const SHADES: [(&str, Ink); 4] = [
    ("█", Ink::Good),
    ("▓", Ink::Good),
    ("▒", Ink::Dim),
    ("░", Ink::Bad),
];

/// The overview, for a page of this `width` and `height`: the games on the left, and the learning on the right.
pub fn overview(progress: &Progress, width: u16, height: u16) -> Vec<Phrase> {
    let (is_wide, half) = (width >= TWO_COLUMNS, width / 2 + 2);
    let bars = usize::from(height.saturating_sub(13) / 4).min(6);
    let chart = Chart {
        width: usize::from(half).saturating_sub(3),
        height: if is_wide { bars } else { 0 },
        marks: ['│', '▄', '█'],
    };
    let section = |(heading, lines): Section| {
        std::iter::once(Phrase::bold(heading)).chain(lines.into_iter().map(Phrase::plain))
    };
    let mut left = Vec::from_iter(section(progress_report::accuracy(progress, chart)));
    let width = usize::from(width.saturating_sub(half));
    let beside = Chart { width, ..chart };
    let mut right = Vec::from_iter(section(progress_report::rating(progress, beside)));
    right.extend(learning(progress));
    left.extend(errors(progress, half).filter(|_| is_wide && !progress.recent.is_empty()));
    let mut lines = vec![Phrase::bold("Your progress")];
    lines.extend((height > 22).then(Phrase::default));
    lines.extend(match is_wide {
        true => Phrase::side_by_side(left, half, right),
        false => [left, right].concat(),
    });
    lines
}

/// A line for each kind of practice, for any games that wait to be judged, and for the best win.
fn learning(progress: &Progress) -> impl Iterator<Item = Phrase> {
    let learner = &progress.learner;
    let cards = text::counted(learner.cards.known(), "card");
    let waiting = text::counted(progress.unjudged, "game");
    let lines = [
        Some(learner.lessons.tally()),
        Some(format!("Puzzles: {}", learner.puzzles.tally())),
        (!learner.cards.is_empty()).then(|| format!("Win as Red: {cards} known")),
        (progress.unjudged > 0).then(|| format!("{waiting} still to judge")),
    ];
    let best = progress.statistics.best_win().map(|level| {
        Phrase::plain("Best win: ").then(Phrase::new(format!("{level} ✓"), Ink::Good))
    });
    lines.into_iter().flatten().map(Phrase::plain).chain(best)
}

/// The count of each kind of error, with a bar, in at most `width`.
fn errors(progress: &Progress, width: u16) -> impl Iterator<Item = Phrase> {
    let (total, room) = (progress.total(), u32::from(width.saturating_sub(24)));
    let counts = ErrorKind::ALL.into_iter().map(|kind| total.count(kind));
    let most = counts.fold(room.max(1), u32::max);
    ErrorKind::ALL.into_iter().map(move |kind| {
        let (name, count) = (text::capitalised(kind.plural()), total.count(kind));
        let bar = "▄".repeat((count * room).div_ceil(most) as usize);
        Phrase::plain(format!("{name:<16}{count:>4} ")).then(Phrase::new(bar, Ink::Bad))
    })
}

/// One game's line in this `width`: when, its result or length, and against whom.
pub fn game(record: &GameRecord, width: u16) -> Phrase {
    let cast = Cast::of(record);
    let won = |side| format!("{} won", text::clipped(cast.name(side), 8));
    let (result, ink) = match (record.outcome(), cast.side) {
        (None, _) => (text::counted(record.game.ply(), "move"), Ink::Plain),
        (Some(Outcome::Tie), _) => ("Tied".to_owned(), Ink::Plain),
        (Some(Outcome::Win(side)), None) => (won(side), Ink::Plain),
        (Some(Outcome::Win(side)), Some(own)) if side == own => ("Won".to_owned(), Ink::Good),
        (Some(Outcome::Win(_)), Some(_)) => ("Lost".to_owned(), Ink::Bad),
    };
    let players = match cast.side {
        Some(_) => cast.names[1].clone(),
        None if record.names == Names::default() => "Two players".to_owned(),
        None => cast.names.join(", "),
    };
    let form = if width >= 50 { "%F %R" } else { "%F" };
    let when = record.stamp.time.format(form).to_string();
    let room = usize::from(width).saturating_sub(when.len() + 18);
    let outcome = Phrase::new(result, ink).padded(12);
    let against = Phrase::plain(text::clipped(&players, room.max(4)));
    Phrase::joined([Phrase::dim(when), outcome, against], "  ")
}

/// What that line has no room for.
pub fn describe_game(record: &GameRecord) -> String {
    let cast = Cast::of(record);
    let other = cast.side.is_none().then_some(cast.seat.other());
    let seats = std::iter::once(cast.seat).chain(other);
    let mut parts = Vec::from_iter(seats.map(|side| format!("{} as {side}", cast.name(side))));
    let length = text::counted(record.game.ply(), "move");
    parts.extend([record.terms().to_string(), length]);
    let help = record.assisted.then_some("with help");
    parts.extend(cause(record).into_iter().chain(help).map(str::to_owned));
    parts.join(", ")
}

/// Why a game ended, where its board does not show it.
fn cause(record: &GameRecord) -> Option<&'static str> {
    let is_program = matches!(record.against, Against::Program { .. });
    match record.ending()? {
        Ending::Resignation(loser) if is_program && loser != record.seat => Some("forfeited"),
        Ending::Resignation(_) => Some("resigned"),
        Ending::Timeout(_) => Some("on time"),
        Ending::Repetition => Some("by repetition"),
        Ending::MoveLimit => Some("at the move limit"),
        Ending::Line(_) | Ending::FullBoard => None,
    }
}

/// The line at `index` of the results: the players, the board, a bar and the counts.
pub fn result((pairing, row): (&Matchup, &Row), index: usize, is_selected: bool) -> Phrase {
    let players = pairing.players().replace("adaptive", "matches you");
    let name = text::clipped(&format!("{}, {}", players, pairing.shape), 26);
    let (mut so_far, games) = (0, u64::from(row.games.max(1)));
    let end = |count: u64| (count * BAR_WIDTH + games / 2) / games;
    let parts = row.figures().into_iter().zip(SHADES);
    let bar = parts.map(|(count, (shade, ink))| {
        so_far += u64::from(count);
        let part = shade.repeat((end(so_far) - end(so_far - u64::from(count))) as usize);
        Phrase::new(part, ink)
    });
    let words = format!("{} won, {} lost", row.wins + row.assisted_wins, row.losses);
    let counts = Phrase::plain(words);
    // The selection's colours would invert the shades, and make losses look like wins.
    let entry = list::row(Phrase::plain(name), index, is_selected, 29);
    Phrase::joined([entry, Phrase::joined(bar, ""), counts], " ")
}

/// The figures that a line of results has no room for.
pub fn describe_result((pairing, row): (&Matchup, &Row)) -> String {
    let player = pairing.names.as_ref().map_or("You", |names| &names[0]);
    let [_, helped, ties, _, streak, best] = row.figures();
    format!(
        "{player} won {helped} of those with help, and tied {ties}. Streak {streak}, best {best}."
    )
}
