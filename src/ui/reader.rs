//! A text that is read in place of the screen: the help, all of the coach's words, or a game's moves.

use super::keys::{self, KeyRow, Keys};
use super::widgets::{Panel, Phrase, Rank, Room, list};
use super::{Context, Input, View};
use crate::coach::Question;
use crate::notation::reader::Export;
use crate::notation::{self};
use crate::store::StoreRequest;
use crate::util::text;

/// Sections that start with `# `, each with a paragraph on a line.
const HELP: &str = include_str!("../../assets/help.txt");
/// The width of the column of key names.
const KEY_WIDTH: usize = 16;
/// The lines above the text: its title, and a notice or a blank.
const TITLE_LINES: u16 = 2;

/// What a key asks for.
#[derive(Clone, Copy)]
pub enum Intent {
    Scroll(isize),
    Page(isize),
    Copy,
    Write,
    Close,
}

/// Words in bold, such as a heading or a key, and plain words beside them. Either may be empty.
type Paragraph = (String, String);

/// The open text, and how far it is scrolled.
pub struct Reader {
    title: String,
    paragraphs: Vec<Paragraph>,
    /// The game whose moves these are.
    export: Option<Export>,
    scroll: usize,
}

impl Reader {
    /// The keys in `rows`, and then every section of the help, led by the one that is `first`.
    pub fn help(first: &str, rows: &[KeyRow]) -> Self {
        let names = |row: &KeyRow| {
            let keys = row.shortcuts.iter().flat_map(|it| it.keys);
            let mut names = Vec::from_iter(keys.map(|key| key.to_string()));
            names.retain(|name| name != "Y" && name != "N" && name != "Q");
            names.join(" ")
        };
        let mut paragraphs =
            Vec::from_iter(rows.iter().map(|row| (names(row), row.help.to_owned())));
        let numbered = (1..).zip(Question::ALL);
        let questions = numbered.map(|(number, it)| format!("{number}. {}", it.words()));
        let help = HELP.replace("{questions}", &Vec::from_iter(questions).join("\n"));
        let sections = help.split("# ").map(str::trim_end);
        let mut sections = Vec::from_iter(sections.filter_map(|it| it.split_once('\n')));
        sections.sort_by_key(|section| section.0 != first);
        for (heading, body) in sections {
            paragraphs.extend([Paragraph::default(), (heading.to_owned(), String::new())]);
            paragraphs.extend(body.lines().map(|line| (String::new(), line.to_owned())));
        }
        Self::new("How to play", paragraphs)
    }

    /// A text that is scrolled to its top.
    fn new(title: &str, paragraphs: Vec<Paragraph>) -> Self {
        Self {
            title: title.to_owned(),
            paragraphs,
            export: None,
            scroll: 0,
        }
    }

    /// All of a panel's `prose`.
    pub fn full_text(prose: Vec<String>) -> Self {
        let spaced = |words| [(String::new(), words), Paragraph::default()];
        let paragraphs = prose.into_iter().flat_map(spaced).collect();
        Self::new("The whole text", paragraphs)
    }

    /// The move string of a game, to be copied or saved.
    pub fn moves(export: Export) -> Self {
        let advice = "Paste them into the menu to play on from here.".to_owned();
        let prose = vec![notation::format(&export.game), advice];
        Self {
            title: format!("Moves on {}", export.game.shape()),
            export: Some(export),
            ..Self::full_text(prose)
        }
    }

    /// Its keys. Any other closes it too.
    pub fn keys(&self) -> Keys<Intent> {
        Keys::new()
            .when(self.export.is_some(), |it| {
                it.offer(keys::COPY, Intent::Copy)
                    .offer(keys::WRITE, Intent::Write)
            })
            .key(keys::UP, Intent::Scroll(-1))
            .and(keys::DOWN, Intent::Scroll(1))
            .shown("scroll")
            .also(keys::NEXT, Intent::Scroll(1))
            .also(keys::PAGE_UP, Intent::Page(-1))
            .also(keys::PAGE_DOWN, Intent::Page(1))
            .also(keys::FIRST, Intent::Scroll(isize::MIN))
            .also(keys::LAST, Intent::Scroll(isize::MAX))
            .offer(keys::BACK, Intent::Close)
    }

    /// Handles one input; `None` once it is closed.
    pub fn handle(mut self, input: &Input, context: &mut Context) -> Option<Self> {
        let &Input::Key(key) = input else {
            return (!matches!(input, Input::Paste(_))).then_some(self);
        };
        let area = context.page;
        let page = usize::from(area.height.saturating_sub(TITLE_LINES).max(1));
        let last = self.lines(area.width).len().saturating_sub(page);
        let scrolled = |lines: isize| self.scroll.min(last).saturating_add_signed(lines).min(last);
        match (self.keys().intent(key)?, &self.export) {
            (Intent::Scroll(lines), _) => self.scroll = scrolled(lines),
            (Intent::Page(pages), _) => self.scroll = scrolled(pages * (page as isize - 2).max(1)),
            (Intent::Copy, Some(export)) => context.copy(notation::format(&export.game)),
            (Intent::Write, Some(export)) => context.send(StoreRequest::Export(export.clone())),
            _ => return None,
        }
        Some(self)
    }

    /// Its title, and the lines that are scrolled into view.
    pub fn view<'a>(&'a self, context: &Context) -> View<'a> {
        let panel = Panel::titled(&self.title).notice(context);
        View::page(panel.lines(Rank::Main, 1, |room| self.window(room)))
    }

    /// The lines that `room` holds, with an arrow in place of the last if there are more.
    fn window(&self, room: Room) -> Vec<Phrase> {
        let (all, height) = (self.lines(room.width), usize::from(room.height));
        let first = self.scroll.min(all.len().saturating_sub(height));
        let has_more = first + height < all.len() && height > 2;
        let more = has_more.then(|| list::more("▼", keys::PAGE_DOWN));
        let rest = all.into_iter().skip(first);
        let shown = height - usize::from(has_more);
        rest.take(shown).chain(more).collect()
    }

    /// The whole text, set to `width`.
    fn lines(&self, width: u16) -> Vec<Phrase> {
        let mut lines = Vec::new();
        for (lead, words) in &self.paragraphs {
            let has_both = !lead.is_empty() && !words.is_empty();
            let column = KEY_WIDTH.min(usize::from(width) / 3);
            let indent = if has_both { column } else { 0 };
            let stands_alone = !lead.is_empty() && text::display_width(lead) >= indent;
            lines.extend(stands_alone.then(|| Phrase::bold(lead)));
            let mut lead = if stands_alone { "" } else { lead };
            let wrapped = text::wrap(words, usize::from(width) - indent);
            for line in wrapped.iter().filter(|it| !(stands_alone && it.is_empty())) {
                let start = Phrase::bold(text::padded(std::mem::take(&mut lead), indent));
                lines.push(start.then(Phrase::lettered(line)));
            }
        }
        lines
    }
}
