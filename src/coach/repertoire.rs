//! The repertoire: cards with which Red wins 7×6 against every reply, and the file that holds them.
//!
//! At each turn Red plays a forcing win if there is one. Otherwise the position's card, if it has one, brings its plan
//! or none into force, and gives the move if it has a column. Otherwise Red blocks, or follows the plan in force.

use std::collections::HashMap;
use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use super::plan::numbered::{Numbered, forcing_win, mirrored, playout};
use super::plan::{Cells, CellsHash, Playout};
use crate::notation;
use crate::rules::{Column, Disc, Game, Shape};

/// The file as it is shipped. The tests check that it is read, and that it wins.
pub const SOURCE: &str = include_str!("../../assets/repertoire.txt");
/// The repertoire, read when it is first wanted.
static BUILT_IN: LazyLock<Repertoire> = LazyLock::new(|| SOURCE.parse().unwrap_or_default());

/// What the file starts with.
const HEADER: &str = "\
# Red's win on 7x6, made by: cargo run --release --example repertoire
# A line is a plan, with its top row first, or a card: the moves, the column, the plan's place with an m if it is
# mirrored, and how many sample games end on this card. A dash is none. The cards are in the order of teaching.";

/// Red's and Yellow's discs, the same for a position and its mirror image.
pub type Key = (Cells, Cells);

/// The key of `position`, and whether that is of its mirror image.
pub fn key(position: &Playout) -> (Key, bool) {
    let (red, yellow) = position.discs();
    ((red, yellow), false).min(((mirrored(red), mirrored(yellow)), true))
}

/// What to do in one position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Card {
    /// One way to reach the position, as a move string.
    pub moves: String,
    pub column: Option<Column>,
    /// A place among the plans, and whether that plan is turned left to right.
    pub plan: Option<(usize, bool)>,
    /// In how many of the sample games against the levels this is the last card.
    pub games: u32,
}

impl Card {
    /// Its moves and its column as text, each `-` for none.
    pub fn fields(&self) -> [String; 2] {
        let moves = Some(self.moves.clone()).filter(|it| !it.is_empty());
        [moves, self.column.map(|it| it.to_string())].map(|it| it.unwrap_or("-".to_owned()))
    }

    /// The position.
    pub fn game(&self) -> Game {
        notation::parse(&self.moves, Shape::STANDARD).unwrap_or_else(|_| Game::new(Shape::STANDARD))
    }
}

/// A card as it applies to one position, which may be the mirror image of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lookup {
    /// Its place in the order of teaching.
    pub index: usize,
    pub column: Option<Column>,
    pub plan: Option<Numbered>,
}

/// The cards in the order of teaching, and their plans.
#[derive(Clone, Debug, Default)]
pub struct Repertoire {
    /// Every card.
    pub cards: Vec<Card>,
    /// Every plan.
    pub plans: Vec<Numbered>,
    /// Each card's place, and whether its key is of its mirror image.
    places: HashMap<Key, (usize, bool), CellsHash>,
}

impl Repertoire {
    /// The one that is shipped.
    pub fn built_in() -> &'static Self {
        &BUILT_IN
    }

    /// The repertoire of these `cards` and `plans`.
    pub fn new(cards: Vec<Card>, plans: Vec<Numbered>) -> Self {
        let place = |(index, card): (usize, &Card)| {
            let (key, is_mirrored) = key(&playout(&card.game()));
            (key, (index, is_mirrored))
        };
        let places = cards.iter().enumerate().map(place).collect();
        Self {
            cards,
            plans,
            places,
        }
    }

    /// The card of `position`, if it has one.
    pub fn lookup(&self, position: &Playout) -> Option<Lookup> {
        let (key, is_mirrored) = key(position);
        let &(index, was_mirrored) = self.places.get(&key)?;
        let (card, is_turned) = (&self.cards[index], is_mirrored != was_mirrored);
        let plan = |(place, flip): (usize, bool)| self.plans[place].turned(flip != is_turned);
        Some(Lookup {
            index,
            column: card.column.map(|it| Shape::STANDARD.turned(it, is_turned)),
            plan: card.plan.map(plan),
        })
    }

    /// What the repertoire does in `game`, if Red has followed it so far and is to move.
    pub fn advice(&self, game: &Game) -> Option<Advice> {
        let (ply, advice) = self.first_unplayed(game)?;
        (ply == game.ply()).then_some(advice)
    }

    /// The move of the card of `game`, if it is on the standard board and has one, however it was reached.
    pub fn card_move(&self, game: &Game) -> Option<Column> {
        let position =
            (game.shape() == Shape::STANDARD && game.outcome().is_none()).then(|| playout(game))?;
        let card = self.lookup(&position)?;
        card.column.or_else(|| card.plan?.column(&position))
    }

    /// The places of the cards that come up in `game`.
    pub fn cards_in(&self, game: &Game) -> Vec<usize> {
        let cards = self.turns(game).filter_map(|(_, advice)| advice.card);
        cards.map(|card| card.index).collect()
    }

    /// The number of moves before the first at which Red left it, and what it does there.
    pub fn departure(&self, game: &Game) -> Option<(usize, Advice)> {
        self.first_unplayed(game).filter(|it| it.0 < game.ply())
    }

    /// The first of Red's turns whose move `game` does not have: another was played, or none yet.
    fn first_unplayed(&self, game: &Game) -> Option<(usize, Advice)> {
        let mut turns = self.turns(game);
        turns.find(|(ply, it)| game.moves().get(*ply) != Some(&it.column.into()))
    }

    /// What it does at each of Red's turns in `game`, after so many moves, until it has no move.
    fn turns(&self, game: &Game) -> impl Iterator<Item = (usize, Advice)> {
        let is_standard = game.shape() == Shape::STANDARD;
        let plies = (0..game.ply() + usize::from(game.outcome().is_none()))
            .filter(move |&it| is_standard && Disc::after(it) == Disc::Red);
        let mut plan = None;
        plies.map_while(move |ply| {
            let position = playout(&game.opening(ply));
            let card = self.lookup(&position);
            let card = card.filter(|_| forcing_win(&position).is_none());
            plan = card.map_or(plan, |it| it.plan);
            let by_rule = plan.unwrap_or(Numbered::BLANK).column(&position);
            let column = card.and_then(|it| it.column).or(by_rule)?;
            Some((ply, Advice { column, card, plan }))
        })
    }
}

/// What the repertoire does at one turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Advice {
    pub column: Column,
    /// The position's card, if it has one and there is no forcing win.
    pub card: Option<Lookup>,
    /// The plan in force.
    pub plan: Option<Numbered>,
}

impl Advice {
    /// Why the rule plays its cell, which has this `name`, in `game`, where no card gives a column.
    pub fn words(self, game: &Game, name: &str) -> String {
        let position = playout(game);
        let placed = self.plan.zip(game.grid().landing(self.column));
        let number = placed.map_or(0, |(plan, cell)| plan.number(cell));
        match forcing_win(&position) {
            Some(cell) if cell & position.own.threats != 0 => format!("win at {name}"),
            Some(_) => format!("{name} wins by force"),
            None if position.blocks() != 0 => format!("block at {name}"),
            None => format!(
                "play {name}: its {number} is the lowest number that only one open cell shows"
            ),
        }
    }
}

/// Writes the file.
impl fmt::Display for Repertoire {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{HEADER}")?;
        (self.plans.iter()).try_for_each(|plan| writeln!(f, "{plan}"))?;
        self.cards.iter().try_for_each(|card| {
            let [moves, column] = card.fields();
            let plan = card.plan.map_or("-".to_owned(), |(place, is_turned)| {
                format!("{place}{}", if is_turned { "m" } else { "" })
            });
            writeln!(f, "{moves} {column} {plan} {}", card.games)
        })
    }
}

impl FromStr for Repertoire {
    type Err = anyhow::Error;

    /// Reads the file.
    fn from_str(text: &str) -> anyhow::Result<Self> {
        let (mut cards, mut plans) = (Vec::new(), Vec::new());
        for line in text.lines().filter(|it| !it.starts_with('#')) {
            let read = match line.contains('/') {
                true => Numbered::read(line).map(|plan| plans.push(plan)),
                false => read_card(line, plans.len()).map(|card| cards.push(card)),
            };
            read.ok_or_else(|| anyhow::anyhow!("\"{line}\" is neither a plan nor a card"))?;
        }
        Ok(Self::new(cards, plans))
    }
}

/// The card on `line`, after so many `plans`.
fn read_card(line: &str, plans: usize) -> Option<Card> {
    let [moves, column, plan, games] = Vec::from_iter(line.split(' '))[..] else {
        return None;
    };
    let read = plan.trim_end_matches('m').parse().ok();
    let place = read.filter(|&it| it < plans);
    let column = column.parse().ok().and_then(|it| Column::new(it).ok());
    notation::parse(moves, Shape::STANDARD).ok()?;
    Some(Card {
        moves: moves.trim_matches('-').to_owned(),
        column,
        plan: place.map(|it| (it, plan.ends_with('m'))),
        games: games.parse().ok()?,
    })
}
