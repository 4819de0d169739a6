//! `Exercise`: a position, what the learner is to do in it, as much of the answer as is known, and its texts.

use serde::{Deserialize, Deserializer, de};

use crate::coach::{Note, Plan, Remark, Repertoire, move_name, tactics, threat};
use crate::engine::Score;
use crate::notation;
use crate::rules::{Cell, Column, Disc, Game, Move, Outcome, Shape};

/// A position and a task. The lessons' file gives them in this form.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Exercise {
    #[serde(rename = "moves", deserialize_with = "position")]
    pub start: Game,
    pub goal: Goal,
    /// Every first move that meets the goal, from left to right; none where only the coach can tell.
    #[serde(deserialize_with = "columns")]
    pub accepted: Vec<Column>,
    /// Both sides' moves as they are shown to a learner who gives up; none where the coach names a move.
    #[serde(skip)]
    pub solution: Vec<Column>,
    /// Both sides' moves from the start that the other side keeps to, before it plays perfectly.
    #[serde(skip)]
    pub steering: Vec<Column>,
    /// The plan to follow or to beat.
    #[serde(skip)]
    pub plan: Option<Plan>,
    /// What to look for, where the lesson's own tip will not do.
    #[serde(default)]
    pub tip: Text,
    /// Shown after the right move, in place of the coach's reason.
    #[serde(default)]
    pub why: Text,
}

impl Exercise {
    /// An exercise whose answer is left to the coach.
    pub fn new(start: Game, goal: Goal) -> Self {
        Self {
            start,
            goal,
            accepted: Vec::new(),
            solution: Vec::new(),
            steering: Vec::new(),
            plan: None,
            tip: Text::default(),
            why: Text::default(),
        }
    }

    /// One of the `accepted` moves is to keep the win if `start` `is_won`, and else the draw.
    pub(super) fn keeping(start: Game, is_won: bool, accepted: &[Move]) -> Self {
        let goal = match is_won {
            true => Goal::KeepWin,
            false => Goal::AvoidLoss,
        };
        Self {
            accepted: accepted.iter().filter_map(|it| it.column()).collect(),
            ..Self::new(start, goal)
        }
    }

    /// The side that the learner plays.
    pub fn side(&self) -> Disc {
        match (&self.plan, self.goal) {
            (Some(plan), Goal::BeatPlan) => plan.side.other(),
            (Some(plan), _) => plan.side,
            (None, _) => self.start.turn(),
        }
    }

    /// Whether `played` is right in `game`, if that is known without the coach.
    pub(super) fn knows(&self, game: &Game, played: Move) -> Option<bool> {
        let wins = game.after(played).ok()?.outcome() == Some(Outcome::Win(game.turn()));
        if wins || self.plan.is_some() || self.next_known(game) == Some(played) {
            return Some(true);
        }
        let is_listed = *game == self.start && !self.accepted.is_empty();
        is_listed.then(|| self.accepted.iter().any(|&column| played == column.into()))
    }

    /// Whether the move of `note` meets the goal.
    pub(super) fn is_met_by(&self, note: &Note) -> bool {
        match self.goal {
            Goal::Repertoire => false,
            Goal::Improve(played) => !note.is_error() && note.played.subject != played,
            goal => {
                let least = goal.least_score(&self.start);
                note.played.assessment.reaches(least) == Some(true)
            }
        }
    }

    /// The least score of a move that a hint may point to, where keeping the result is not the goal.
    pub(super) fn hint_score(&self) -> Option<Score> {
        matches!(self.goal, Goal::WinIn(_) | Goal::SafeFor(_))
            .then(|| self.goal.least_score(&self.start))
    }

    /// Whether the coach is to say why the right move is right, as the exercise does not.
    pub(super) fn needs_reason(&self) -> bool {
        self.why.words.is_empty()
            && self.plan.is_none()
            && !(self.goal.is_played_out() && self.solution.is_empty())
    }

    /// The next move of the solution or the plan in `game`, or against a plan one that does not lose at once.
    pub(super) fn next_known(&self, game: &Game) -> Option<Move> {
        if self.goal == Goal::Repertoire {
            let steered = self.steering.get(game.ply()).copied();
            let advised = || Some(Repertoire::built_in().advice(game)?.column);
            return steered.or_else(advised).map(Move::Drop);
        }
        let Some(plan) = &self.plan else {
            let next = self.solution.get(game.ply() - self.start.ply());
            return next.map(|&column| column.into());
        };
        let (allowed, columns) = (plan.allowed(game), tactics::natural_order(game));
        let fits = |column: &Column| {
            allowed.contains(column) || allowed.is_empty() && tactics::is_safe(game, *column)
        };
        let fitting = columns.iter().copied().find(fits);
        fitting.or(columns.first().copied()).map(Move::Drop)
    }
}

/// The task of the side to move. A number counts the winner's own discs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Goal {
    /// Play on to a win with at most this many discs.
    WinIn(usize),
    /// One move, after which the other side cannot win with this many discs.
    SafeFor(usize),
    /// One move that keeps a win.
    KeepWin,
    /// One move that does not lose.
    AvoidLoss,
    /// Play on to a win, however long it takes.
    PlayToWin,
    /// Play on to the end without losing.
    PlayToDraw,
    /// One move that is no error, other than this one.
    #[serde(skip)]
    Improve(Move),
    /// Play to the end as the plan says.
    #[serde(skip)]
    FollowPlan,
    /// Play to the end against the plan.
    #[serde(skip)]
    BeatPlan,
    /// Play to the end as the repertoire says.
    #[serde(skip)]
    Repertoire,
}

impl Goal {
    /// The least score of a move that meets it, in an exercise that begins at `start`.
    pub fn least_score(self, start: &Game) -> Score {
        match self {
            Self::WinIn(discs) => Score::win_within(start, discs),
            Self::SafeFor(discs) => {
                let next = start.open_columns().find_map(|it| start.after(it).ok());
                let target = next.map(|it| Score::win_within(&it, discs).opposing_target());
                target.unwrap_or(Score::DRAW)
            }
            Self::KeepWin | Self::PlayToWin | Self::Repertoire => Score::WIN,
            Self::FollowPlan | Self::BeatPlan => Score::WIN,
            Self::AvoidLoss | Self::PlayToDraw | Self::Improve(_) => Score::DRAW,
        }
    }

    /// Whether the game goes on after the first move, against perfect play.
    pub const fn is_played_out(self) -> bool {
        !matches!(
            self,
            Self::SafeFor(_) | Self::KeepWin | Self::AvoidLoss | Self::Improve(_)
        )
    }

    /// The task in words, for a learner who plays `side`.
    pub fn words(self, side: Disc) -> String {
        let other = side.other();
        let task = match self {
            Self::WinIn(1) => "Win with one move.".to_owned(),
            Self::WinIn(discs) => format!("Win in {discs} moves."),
            Self::SafeFor(1) => format!("Do not let {other} win next move."),
            Self::SafeFor(discs) => format!("Stop {other} from winning in {discs} moves."),
            Self::KeepWin => "Find a move that leads to a win.".to_owned(),
            Self::AvoidLoss => "Find a move that does not lose.".to_owned(),
            Self::PlayToWin | Self::Repertoire => "Play to the end, and win.".to_owned(),
            Self::PlayToDraw => "Play to the end, and do not lose.".to_owned(),
            Self::Improve(played) => format!("Find a better move than {}.", move_name(played)),
            Self::FollowPlan => "Follow the plan, and win.".to_owned(),
            Self::BeatPlan => "Try to beat the plan.".to_owned(),
        };
        format!("You are {side}. {task}")
    }
}

/// The `columns` as a choice, as in `3 or 5`.
pub(super) fn any_of(columns: &[Column]) -> String {
    Vec::from_iter(columns.iter().map(Column::to_string)).join(" or ")
}

/// Reads a move string of the standard board.
pub(super) fn position<'de, D: Deserializer<'de>>(from: D) -> Result<Game, D::Error> {
    notation::parse(&String::deserialize(from)?, Shape::STANDARD).map_err(de::Error::custom)
}

/// Reads a list of column numbers.
fn columns<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Column>, D::Error> {
    let columns = Vec::deserialize(from)?.into_iter().map(Column::new);
    columns.collect::<Result<_, _>>().map_err(de::Error::custom)
}

/// Words in which each `{CLAIM COLUMN,ROW}` has become the name of that cell.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Text {
    pub words: String,
    /// Each cell with its claim, such as `Red odd`, which the tests check against the board.
    pub(super) claims: Vec<(Cell, String)>,
}

impl Text {
    /// Its words, with the cells that it points at.
    pub fn remark(&self) -> Remark {
        Remark {
            text: self.words.clone(),
            cells: self.claims.iter().map(|(cell, _)| *cell).collect(),
        }
    }

    /// Adds a `piece` that starts just after a `{`. `None` unless it names a cell and closes.
    fn add(&mut self, piece: &str) -> Option<()> {
        let (inside, rest) = piece.split_once('}')?;
        let (claim, place) = inside.rsplit_once(' ')?;
        let (column, row) = place.split_once(',')?;
        let cell = Cell {
            column: Column::new(column.parse().ok()?).ok()?,
            row: row.parse::<usize>().ok()?.checked_sub(1)?,
        };
        self.words.extend([threat::name(cell).as_str(), rest]);
        self.claims.push((cell, claim.to_owned()));
        Some(())
    }
}

impl TryFrom<String> for Text {
    type Error = String;

    /// Reads the form that the course is written in.
    fn try_from(source: String) -> Result<Self, String> {
        let mut pieces = source.split('{');
        let mut text = Self {
            words: pieces.next().unwrap_or_default().to_owned(),
            claims: Vec::new(),
        };
        let read = pieces.try_for_each(|piece| text.add(piece));
        read.map(|()| text)
            .ok_or_else(|| format!("a cell is miswritten in: {source}"))
    }
}
