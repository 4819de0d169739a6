//! `Panel`: the words beside a board, as parts that give way by rank when there is too little room.

use super::phrase::{Ink, Phrase};
use crate::ui::{Context, keys};
use crate::util::text;

/// How much a part matters. The lowest is left out first, and of equals the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    /// It is left out rather than crowd the others.
    Extra,
    Detail,
    Main,
    /// What the player must see now.
    Urgent,
    /// What must never be left out, such as a command that is about to be run.
    Vital,
}

/// What a part of a panel has to work with.
#[derive(Clone, Copy, Debug)]
pub struct Room {
    pub width: u16,
    pub height: u16,
    /// Whether block characters can be shown.
    pub has_blocks: bool,
}

/// What a part holds.
enum Content<'a> {
    /// Phrases that share lines where they fit.
    Phrases(Vec<Phrase>),
    /// A paragraph, which can be cut short.
    Prose(String),
    /// At most so many lines, or as many more as are spare.
    Lines(u16, Box<dyn Fn(Room) -> Vec<Phrase> + 'a>),
}

/// One part of a panel.
struct Part<'a> {
    rank: Rank,
    /// Whether a blank line goes before it, where there is room.
    is_apart: bool,
    content: Content<'a>,
}

/// Parts from top to bottom.
pub struct Panel<'a> {
    parts: Vec<Part<'a>>,
    /// Whether the next part starts a new group.
    starts_group: bool,
}

impl<'a> Panel<'a> {
    /// An empty panel.
    pub const fn new() -> Self {
        Self {
            parts: Vec::new(),
            starts_group: true,
        }
    }

    /// A panel that starts with its `title`.
    pub fn titled(title: &str) -> Self {
        Self::new().phrases(Rank::Detail, [Phrase::bold(title)])
    }

    /// Adds phrases that share lines where they fit.
    pub fn phrases(self, rank: Rank, phrases: impl IntoIterator<Item = Phrase>) -> Self {
        let phrases = Vec::from_iter(phrases.into_iter().filter(|it| it.width() > 0));
        self.when(!phrases.is_empty(), |it| {
            it.part(rank, Content::Phrases(phrases))
        })
    }

    /// Adds a paragraph.
    pub fn prose(self, rank: Rank, words: impl Into<String>) -> Self {
        let words: String = words.into();
        self.when(!words.is_empty(), |it| it.part(rank, Content::Prose(words)))
    }

    /// Adds the lines that `make` sets for its room, which has `least` lines and any that are spare.
    pub fn lines(self, rank: Rank, least: u16, make: impl Fn(Room) -> Vec<Phrase> + 'a) -> Self {
        self.part(rank, Content::Lines(least, Box::new(make)))
    }

    /// Adds why the last input was refused, if it was.
    pub fn notice(self, context: &Context) -> Self {
        let notice = context.notice.iter().map(|it| Phrase::new(it, Ink::Bold));
        self.phrases(Rank::Urgent, notice)
    }

    /// Puts the next part straight under the last, with no blank line.
    pub const fn tight(mut self) -> Self {
        self.starts_group = false;
        self
    }

    /// Lets `more` add its parts, if they `apply` now.
    pub fn when(self, apply: bool, more: impl FnOnce(Self) -> Self) -> Self {
        if apply { more(self) } else { self }
    }

    /// Its paragraphs, whole.
    pub fn paragraphs(&self) -> Vec<String> {
        let words = |part: &Part| match &part.content {
            Content::Prose(words) => Some(words.clone()),
            _ => None,
        };
        self.parts.iter().filter_map(words).collect()
    }

    /// As much of it as fits in `room`. Under a board it `is_packed`, so that short parts share a line.
    pub fn set(&self, room: Room, is_packed: bool) -> Vec<Phrase> {
        let (mut parts, height) = (Vec::from_iter(&self.parts), usize::from(room.height));
        while let Some(lowest) = (0..parts.len()).min_by_key(|&index| parts[index].rank) {
            let needed = |is_spaced| set(&parts, room, (is_spaced, is_packed), None).len();
            let is_spaced = !is_packed && needed(true) <= height;
            let spare = height as isize - needed(is_spaced) as isize;
            let Part { rank, content, .. } = parts[lowest];
            let keeps_a_line = |words: &str| wrap(words, room.width).len() as isize + spare > 0;
            let can_cut = *rank > Rank::Detail
                && matches!(content, Content::Prose(words) if keeps_a_line(words));
            let is_crowded = !is_spaced && *rank == Rank::Extra;
            if (spare >= 0 || can_cut) && !is_crowded || parts.len() == 1 {
                return set(&parts, room, (is_spaced, is_packed), Some((lowest, spare)));
            }
            parts.remove(lowest);
        }
        Vec::new()
    }

    /// Adds a part.
    fn part(mut self, rank: Rank, content: Content<'a>) -> Self {
        self.parts.push(Part {
            rank,
            is_apart: std::mem::replace(&mut self.starts_group, true),
            content,
        });
        self
    }
}

/// The lines of `parts`. Given the lowest of them and the spare lines, it shares those out, or cuts that part by as many.
fn set(
    parts: &[&Part],
    room: Room,
    (is_spaced, is_packed): (bool, bool),
    fit: Option<(usize, isize)>,
) -> Vec<Phrase> {
    let (mut lines, mut shares_line, mut spare) = (Vec::new(), false, fit.map_or(0, |it| it.1));
    for (index, part) in parts.iter().enumerate() {
        let is_phrases = matches!(part.content, Content::Phrases(_));
        let mut own = Vec::from_iter(lines.pop_if(|_| shares_line && is_phrases));
        match &part.content {
            Content::Phrases(phrases) => {
                Phrase::flow(&mut own, phrases.iter().cloned(), room.width)
            }
            Content::Prose(words) if spare < 0 && fit.is_some_and(|it| it.0 == index) => {
                own = cut(words, room.width, spare.unsigned_abs())
            }
            Content::Prose(words) => own = wrap(words, room.width),
            Content::Lines(least, make) => {
                let within = |height: u16| make(Room { height, ..room });
                let needed = within(*least).len() as isize;
                let least = if spare < 0 { 1 } else { *least as isize };
                own = within((needed + spare.max(0)).max(least).min(room.height as isize) as u16);
                spare -= (own.len() as isize - needed).max(0);
            }
        }
        shares_line = is_packed && own.len() == 1 && is_phrases;
        let has_gap = is_spaced && part.is_apart && !lines.is_empty() && !own.is_empty();
        lines.extend(has_gap.then(Phrase::default));
        lines.extend(own);
    }
    lines
}

/// `words` in lines of `width`.
fn wrap(words: &str, width: u16) -> Vec<Phrase> {
    let lines = text::wrap(words, width.into());
    lines.iter().map(|line| Phrase::lettered(line)).collect()
}

/// `words` in `fewer` lines than they need: their first sentences or else words, and the key that shows the rest.
fn cut(words: &str, width: u16, fewer: usize) -> Vec<Phrase> {
    let height = wrap(words, width).len().saturating_sub(fewer).max(1);
    let starts = || words.rmatch_indices(' ').map(|(end, _)| &words[..end]);
    let sentences = starts().filter(|it| it.ends_with('.')).map(str::to_owned);
    let broken = starts().map(|it| format!("{}...", it.trim_end_matches(['.', ',', ':'])));
    let key = keys::FULL_TEXT.keys[0];
    let with_key = |start| wrap(&format!("{start} ({key}: more)"), width);
    let mut forms = sentences.chain(broken).map(with_key);
    let fitting = forms.find(|lines| lines.len() <= height);
    fitting.unwrap_or_else(|| wrap(words, width).into_iter().take(height).collect())
}
