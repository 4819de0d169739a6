//! Who plays a game, what the screen calls them, and their score.

use super::phrase::Phrase;
use crate::engine::Level;
use crate::rules::Disc;
use crate::session::{Name, Names, Player, Results};
use crate::store::record::GameRecord;
use crate::util::text;

/// The two players of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cast {
    /// What the first player and the second are called.
    pub names: [String; 2],
    /// The first player's colour.
    pub seat: Disc,
    /// The person's colour, unless both sides or neither were played here.
    pub side: Option<Disc>,
    /// The level at which the computer plays, if it does.
    pub level: Option<Level>,
}

impl Cast {
    /// The person in this `seat` against `opponent`, under any `names` that they were given.
    pub fn new(names: &Names, seat: Disc, opponent: &Player) -> Self {
        let name = |player: usize| match (&names[player], opponent) {
            (_, Player::Person) => Name::or_numbered(names, player),
            (Some(name), _) => name.to_string(),
            _ if player == 0 => "You".to_owned(),
            (_, Player::Computer(Level::Adaptive) | Player::Classic(_)) => "Computer".to_owned(),
            (_, Player::Computer(level)) => text::capitalised(level.name()),
            (_, Player::Program(program)) => text::clipped(program.short_name(), Name::MAX_WIDTH),
            (_, Player::Remote) => "Friend".to_owned(),
        };
        Self {
            names: [name(0), name(1)],
            seat,
            side: (*opponent != Player::Person).then_some(seat),
            level: opponent.level(),
        }
    }

    /// The players of a stored game.
    pub fn of(record: &GameRecord) -> Self {
        Self::new(&record.names, record.seat, &record.against.player())
    }

    /// What the screen calls a `level` where it is chosen.
    pub const fn level_name(level: Level) -> &'static str {
        match level {
            Level::Adaptive => "matches you",
            _ => level.name(),
        }
    }

    /// Two players who are known only by these `names`. The first has this `seat`.
    pub const fn named(names: [String; 2], seat: Disc) -> Self {
        Self {
            names,
            seat,
            side: None,
            level: None,
        }
    }

    /// What the player of `side` is called.
    pub fn name(&self, side: Disc) -> &str {
        &self.names[usize::from(side != self.seat)]
    }

    /// The first player's `results` as a score: on one line if that fits in `width`, and else on a line each.
    ///
    /// `disc` draws a side's disc, and `clock` its clock if there is one.
    pub fn score(
        &self,
        results: Results,
        width: u16,
        disc: impl Fn(Disc) -> Phrase,
        clock: impl Fn(Disc) -> Option<Phrase>,
    ) -> Vec<Phrase> {
        let sides = [self.seat, self.seat.other()];
        let wins = [results.wins, results.losses];
        let tally = Phrase::bold(format!(" {} – {} ", wins[0], wins[1]));
        let [first, second] = self.names.each_ref().map(Phrase::plain);
        let line = Phrase::joined([disc(sides[0]), first, tally, second, disc(sides[1])], " ");
        if line.width() <= width && clock(self.seat).is_none() {
            return vec![line];
        }
        let row = |player: usize| {
            let count = [Phrase::bold(wins[player].to_string())].into_iter();
            let right = Phrase::joined(count.chain(clock(sides[player])), " ");
            let room = width.saturating_sub(3 + right.width()).into();
            let name = text::clipped(&self.names[player], room);
            Phrase::joined([disc(sides[player]), Phrase::plain(name)], " ")
                .spread(right, width.min(28))
        };
        vec![row(0), row(1)]
    }
}

/// Players who are known only by their colours.
impl Default for Cast {
    fn default() -> Self {
        let names = [Disc::Red, Disc::Yellow].map(|side| side.to_string());
        Self::named(names, Disc::Red)
    }
}
