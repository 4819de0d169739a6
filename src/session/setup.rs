//! What is decided before a series starts: the players and their names, the board and who goes first.

use std::fmt;
use std::time::Duration;

use super::{Adaptation, ClockReading, Program, TimeControl};
use crate::engine::{Level, Strength};
use crate::rules::{Disc, Game, Shape};
use crate::util::classic_rng::ClassicSeed;
use crate::util::text;

/// Who plays one side.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Player {
    /// Someone at this keyboard.
    Person,
    Computer(Level),
    /// The classic game's `X`, which draws its columns from a seeded generator.
    Classic(ClassicSeed),
    /// An outside program.
    Program(Program),
    /// Someone at another terminal.
    Remote,
}

impl Player {
    /// The engine's strength, if it is the engine.
    pub const fn level(&self) -> Option<Level> {
        match self {
            Self::Computer(level) => Some(*level),
            _ => None,
        }
    }

    /// How to start it, if it is an outside program.
    pub const fn program(&self) -> Option<&Program> {
        match self {
            Self::Program(program) => Some(program),
            _ => None,
        }
    }
}

/// The answer to "who goes first": which player takes the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum First {
    You,
    Opponent,
}

impl First {
    /// What a yes or a no to "Do you want to go first?" means.
    pub const fn from_answer(yes: bool) -> Self {
        if yes { Self::You } else { Self::Opponent }
    }
}

/// What the host of a network game decides: the board with its rules, and the clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Terms {
    pub shape: Shape,
    pub clock: Option<TimeControl>,
}

impl Terms {
    /// Those that `game` is played on, with these `clocks`.
    pub fn of(game: &Game, clocks: Option<ClockReading>) -> Self {
        Self {
            shape: game.shape(),
            clock: clocks.map(|it| it.control),
        }
    }
}

/// Writes `7x6`, or `7x6 Pop Out, 3+2`.
impl fmt::Display for Terms {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.shape.fmt(f)?;
        self.clock.map_or(Ok(()), |clock| write!(f, ", {clock}"))
    }
}

/// The settings of a series. Only the step of `adaptive` changes from game to game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    /// The person whose results are counted, and then the opponent.
    pub players: [Player; 2],
    /// What the screen calls them, in the same order.
    pub names: Names,
    /// The position that each game starts from, and so the board's shape.
    pub start: Game,
    /// How many moves of `start` are only one way to reach it, so that a review leaves them out.
    pub found: usize,
    /// Whether each game is assisted from its start, as a second try at a position is.
    pub assisted: bool,
    /// Each side's time for a game, if it is limited.
    pub clock: Option<TimeControl>,
    /// Who goes first in every game, if that was answered ahead of time.
    pub first: Option<First>,
    /// Decides the computer's choices among equal moves.
    pub seed: u64,
    /// How long `perfect` may think where it has no proof, or an outside program for any move, if not as usual.
    pub time: Option<Duration>,
    /// The step for the current game, if the opponent is `adaptive`.
    pub adaptation: Adaptation,
}

impl Setup {
    /// A person against `opponent` from the empty board, with nothing answered ahead of time.
    pub fn new(opponent: Player, shape: Shape, seed: u64) -> Self {
        Self {
            players: [Player::Person, opponent],
            names: Names::default(),
            start: Game::new(shape),
            found: 0,
            assisted: false,
            clock: None,
            first: None,
            seed,
            time: None,
            adaptation: Adaptation::default(),
        }
    }

    /// A person who has this `side` against `level`, from a position that was analysed or reviewed.
    pub fn playing_on(start: Game, level: Level, side: Disc, seed: u64) -> Self {
        let usual = Self::new(Player::Computer(level), start.shape(), seed);
        Self {
            first: Some(First::from_answer(side == start.turn())),
            // The position may have come from a drawn board.
            found: start.ply(),
            assisted: true,
            start,
            ..usual
        }
    }

    /// A person against a friend at another terminal.
    pub fn remote(Terms { shape, clock }: Terms) -> Self {
        Self {
            clock,
            ..Self::new(Player::Remote, shape, 0)
        }
    }

    /// The board and the clock.
    pub const fn terms(&self) -> Terms {
        Terms {
            shape: self.start.shape(),
            clock: self.clock,
        }
    }

    /// The classic game: the standard board, and the person first.
    pub fn classic(seed: ClassicSeed) -> Self {
        Self::new(Player::Classic(seed), Shape::STANDARD, 0)
    }

    /// The second player.
    pub const fn opponent(&self) -> &Player {
        &self.players[1]
    }

    /// The opponent's step, if it is `adaptive`.
    pub fn strength(&self) -> Option<Strength> {
        (self.opponent().level() == Some(Level::Adaptive)).then_some(self.adaptation.strength)
    }

    /// Who goes first, or `None` where the player must be asked before each game.
    pub const fn settled_first(&self) -> Option<First> {
        match self.opponent() {
            Player::Computer(_) | Player::Program(_) => self.first,
            Player::Person | Player::Classic(_) | Player::Remote => Some(First::You),
        }
    }
}

/// The most characters of a name, with its combining marks.
const MAX_NAME_CHARS: usize = 64;
/// The joiner and the non-joiner, which Persian and the scripts of India need.
const JOINERS: [char; 2] = ['\u{200c}', '\u{200d}'];

/// A short name in any script, safe to print.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name(String);

/// The names of the first player and of the opponent, where they have been given any.
pub type Names = [Option<Name>; 2];

/// Why some text cannot be a name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadName {
    #[error("the name \"{0}\" is too long: it may be {max} letters wide", max = Name::MAX_WIDTH)]
    TooLong(String),
    #[error("the name \"{0}\" has a character that cannot be shown")]
    Unprintable(String),
}

impl Name {
    /// The most terminal columns that a name takes.
    pub const MAX_WIDTH: usize = 16;

    /// The name that `typed` spells without the space round it; none if it is blank.
    pub fn optional(typed: &str) -> Result<Option<Self>, BadName> {
        let name = typed.trim();
        if name.chars().nth(MAX_NAME_CHARS).is_some() || text::display_width(name) > Self::MAX_WIDTH
        {
            return Err(BadName::TooLong(text::excerpt(name)));
        }
        let letters = name.replace(JOINERS, "");
        let is_unseen = !name.is_empty() && text::display_width(name) == 0;
        if is_unseen || text::printable(&letters, MAX_NAME_CHARS) != letters {
            return Err(BadName::Unprintable(text::excerpt(name)));
        }
        Ok((!name.is_empty()).then(|| Self(name.to_owned())))
    }

    /// What the first or the second of two people is called: by their name, or else `Player 1` or `Player 2`.
    pub fn or_numbered(names: &Names, player: usize) -> String {
        let name = names[player].as_ref();
        name.map_or_else(|| format!("Player {}", player + 1), Self::to_string)
    }

    /// Its text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_script_is_a_name() {
        for name in [
            "Zoë O'Neil",
            "四目並べ四目並べ",
            "علی\u{200c}رضا",
            "लक्ष्मी",
            "🔴",
        ] {
            let read = Name::optional(&format!(" {name} ")).unwrap();
            assert_eq!(read.unwrap().as_str(), name);
        }
        assert_eq!(Name::optional("  "), Ok(None));
    }

    #[test]
    fn a_name_is_bounded_by_its_width_and_by_its_characters() {
        assert!(Name::optional(&"a".repeat(16)).is_ok());
        let marks = format!("a{}", "\u{301}".repeat(64));
        for name in ["a".repeat(17), "四".repeat(9), marks] {
            assert!(matches!(Name::optional(&name), Err(BadName::TooLong(_))));
        }
    }

    #[test]
    fn control_codes_are_refused_and_not_repeated() {
        for name in ["a\x1b[2J", "a\nb", "a\u{9b}b", "a\u{202e}b", "\u{200d}"] {
            let refusal = Name::optional(name).unwrap_err().to_string();
            assert!(refusal.is_ascii() && !refusal.contains(char::is_control));
        }
    }
}
