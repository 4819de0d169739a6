//! What the menu holds: its pages, and the entries of each.

use crate::rules::Shape;

/// The home menu, or one of the menus that it leads to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Page {
    #[default]
    Home,
    NewGame,
    Learn,
    Progress,
}

/// One entry of the menu: something to do, or a value to change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Item {
    /// On offer only while there is a saved game.
    Continue,
    #[default]
    Play,
    Open(Page),
    Analyse,
    Settings,
    Quit,
    Opponent,
    Columns,
    Rows,
    Connect,
    Rules,
    Clock,
    /// The name of the first player, 0, or of the second person, 1.
    Name(usize),
    Friend,
    Classic,
    Lessons,
    Puzzles,
    ChoosePuzzles,
    Mistakes,
    Help,
    Overview,
    History,
    Statistics,
}

impl Page {
    /// Every entry that the page can have, from top to bottom.
    pub const fn items(self) -> &'static [Item] {
        use Item as I;
        match self {
            Self::Home => &[
                I::Continue,
                I::Play,
                I::Open(Self::NewGame),
                I::Open(Self::Learn),
                I::Analyse,
                I::Open(Self::Progress),
                I::Settings,
                I::Quit,
            ],
            Self::NewGame => &[
                I::Opponent,
                I::Columns,
                I::Rows,
                I::Connect,
                I::Rules,
                I::Clock,
                I::Name(0),
                I::Name(1),
                I::Play,
                I::Friend,
                I::Classic,
            ],
            Self::Learn => &[
                I::Lessons,
                I::Puzzles,
                I::ChoosePuzzles,
                I::Mistakes,
                I::Help,
            ],
            Self::Progress => &[I::Overview, I::History, I::Statistics],
        }
    }

    /// Its heading, and the label of the entry that leads to it.
    pub const fn title(self) -> &'static str {
        match self {
            Self::Home => "Menu",
            Self::NewGame => "New game",
            Self::Learn => "Learn",
            Self::Progress => "Progress",
        }
    }
}

impl Item {
    /// What the entry is called.
    pub const fn label(self) -> &'static str {
        match self {
            Self::Continue => "Continue",
            Self::Play => "Play",
            Self::Open(page) => page.title(),
            Self::Analyse => "Analyse",
            Self::Settings => "Settings",
            Self::Quit => "Quit",
            Self::Opponent => "Opponent",
            Self::Columns => "Columns",
            Self::Rows => "Rows",
            Self::Connect => "Connect",
            Self::Rules => "Rules",
            Self::Clock => "Clock",
            Self::Name(0) => "Your name",
            Self::Name(_) => "Their name",
            Self::Friend => "Play a friend",
            Self::Classic => "Classic game",
            Self::Lessons => "Lessons",
            Self::Puzzles => "Puzzles",
            Self::ChoosePuzzles => "Choose puzzles",
            Self::Mistakes => "Your mistakes",
            Self::Help => "How to play",
            Self::Overview => "Overview",
            Self::History => "History",
            Self::Statistics => "Statistics",
        }
    }

    /// The number that this entry holds, if it is one of the board's.
    pub const fn number(self, shape: Shape) -> Option<usize> {
        match self {
            Self::Columns => Some(shape.columns()),
            Self::Rows => Some(shape.rows()),
            Self::Connect => Some(shape.connect()),
            _ => None,
        }
    }

    /// The key of the settings file that a number typed on this entry sets.
    pub(super) const fn setting(self) -> Option<&'static str> {
        Some(match self {
            Self::Play | Self::Opponent => "players",
            Self::Columns => "columns",
            Self::Rows => "rows",
            Self::Connect => "connect",
            _ => return None,
        })
    }

    /// Whether this entry shows a value between two arrows.
    pub(super) const fn has_arrows(self) -> bool {
        use Item as I;
        matches!(
            self,
            I::Opponent | I::Columns | I::Rows | I::Connect | I::Rules | I::Clock
        )
    }
}
