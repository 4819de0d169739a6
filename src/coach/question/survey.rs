//! `Survey`: how each question rates the moves of one position.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use super::look::Look;
use super::{Question, count, forcing, on_top};
use crate::coach::tactics::{self, can_win, must_block, open_lines};
use crate::coach::threat::{self, above, falls_to, is_threat};
use crate::rules::{Cell, Game, Move};

/// By how many lines the cell above must beat a move's own to be too good to give away.
const MUCH_BETTER: usize = 3;

/// A question that points only to good moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Idea {
    pub question: Question,
    /// The moves that it points to. Its words are about the first.
    pub moves: Vec<Move>,
    /// The later question that it takes to choose these among the moves that it points to, if it takes one.
    pub(super) tie_break: Option<Question>,
    /// The moves that it was asked of.
    pub(super) among: Vec<Move>,
}

/// A position, and the ratings that have been worked out so far.
pub struct Survey {
    /// The position. It must not change, as the ratings are of it.
    pub(in crate::coach) game: Game,
    /// A higher rating is better. A move that a question is not asked of has none.
    ratings: BTreeMap<Question, BTreeMap<Move, isize>>,
}

impl Survey {
    /// Nothing asked yet of `game`.
    pub fn new(game: &Game) -> Self {
        Self {
            game: game.clone(),
            ratings: BTreeMap::new(),
        }
    }

    /// Those of the moves that are `left` that `question` rates highest; `None` if it does not tell them apart.
    pub fn points_to(&mut self, question: Question, left: &[Move]) -> Option<Vec<Move>> {
        (left.len() > 1).then_some(())?;
        let best = left.iter().map(|&it| self.rating(question, it)).max()?;
        let is_best = |played: &Move| self.rating(question, *played) == best;
        let pointed = Vec::from_iter(left.iter().copied().filter(is_best));
        (pointed.len() < left.len()).then_some(pointed)
    }

    /// The moves that are left, the most natural first, when each question up to the `last` has narrowed them.
    pub fn passing(&mut self, last: Question) -> Vec<Move> {
        let all = tactics::natural_moves(&self.game);
        let asked = Question::ALL.into_iter().filter(|&it| it <= last);
        self.narrowed(all, asked)
    }

    /// The one of `moves` that the pupil would choose.
    pub fn favourite(&mut self, moves: &[Move]) -> Option<Move> {
        let left = self.narrowed(moves.to_vec(), Question::ALL);
        left.first().copied()
    }

    /// Those of `moves` that are left once each of the `questions` has pointed among them.
    pub fn narrowed(
        &mut self,
        moves: Vec<Move>,
        questions: impl IntoIterator<Item = Question>,
    ) -> Vec<Move> {
        questions.into_iter().fold(moves, |left, question| {
            self.points_to(question, &left).unwrap_or(left)
        })
    }

    /// How `question` rates `played`, if it is asked of that move and can be answered.
    pub(super) fn rating(&mut self, question: Question, played: Move) -> Option<isize> {
        let entry = self.ratings.entry(question);
        let all = entry.or_insert_with(|| ratings(question, &self.game));
        all.get(&played).copied()
    }
}

/// The pupil's move in `game`: each question narrows what the earlier ones left. `None` if the game is over.
pub fn pupil_move(game: &Game) -> Option<Move> {
    Survey::new(game).favourite(&tactics::natural_moves(game))
}

/// The ratings of `question` in `game`; none if they would take too long.
fn ratings(question: Question, game: &Game) -> BTreeMap<Move, isize> {
    let mut look = Look::new(game);
    let mut all = BTreeMap::new();
    if question.is_tactical() {
        let moves = game.legal_moves();
        all.extend(moves.map(|it| (it, tactical(question, &mut look, it))));
    } else if game.shape().has_parity() && !can_win(game, game.turn()) {
        for cell in look.safe_cells() {
            let rating = strategic(question, &mut look, cell);
            all.extend(rating.map(|it| (Move::Drop(cell.column), it)));
        }
    }
    // The first questions need no search, so they are answered on any board.
    all.retain(|_, _| question <= Question::Beneath || !look.is_spent());
    all
}

/// The rating of `played` by a `question` about wins that need no plan.
fn tactical(question: Question, look: &mut Look, played: Move) -> isize {
    let is_safe = |look: &Look| tactics::is_safe(&look.game, played);
    match question {
        Question::Win => look.game.is_winning_move(played).into(),
        Question::Block => (must_block(&look.game) && is_safe(look)).into(),
        Question::Beneath => is_safe(look).into(),
        Question::Force => forcing::length(look, played).map_or(isize::MIN, |it| -(it as isize)),
        _ if !is_safe(look) => 0,
        _ => match look.after(played, forcing::shortest).flatten() {
            Some((length, _)) => length as isize,
            None => isize::MAX,
        },
    }
}

/// The rating of a safe drop into `cell` by any later `question`.
fn strategic(question: Question, look: &mut Look, cell: Cell) -> Option<isize> {
    Some(match question {
        Question::OnTop => look.after_drop(cell, on_top::find)?.is_some().into(),
        Question::StopOnTop => look.after_drop(cell, reply_on_top)?.is_none().into(),
        Question::KeepThreat => spoilt_threat(&look.game, cell).is_none().into(),
        Question::MakeThreat => made_threat(look, cell).map_or(isize::MIN, |it| it.1 as isize),
        Question::StopThreat => look.after_drop(cell, count::after_reply)?.0 as isize,
        Question::StartThreat => look.after_drop(cell, is_threat_coming)?.into(),
        Question::CellAbove => {
            let theirs = worth_above(look, cell).map(|it| it.1.lines);
            (theirs < Some(Worth::of(&look.game, cell).lines + MUCH_BETTER)).into()
        }
        Question::CutPair => Worth::of(&look.game, cell).their_pairs.len() as isize,
        Question::PairAbove => {
            let has_no_pair = |it: Worth| it.own_pairs.is_empty() && it.their_pairs.is_empty();
            let opened = worth_above(look, cell);
            opened.is_none_or(|it| has_no_pair(it.1)).into()
        }
        Question::BestCell => {
            let left = look.after_drop(cell, best_cell)?.map_or(0, |it| it.1);
            Worth::of(&look.game, cell).lines as isize - left as isize
        }
        _ => Worth::of(&look.game, cell).lines as isize,
    })
}

/// The useful lines through one cell, as the side to move sees them.
///
/// A line is useful to a side if it runs across or on a slant, and holds no disc of the opponent's. Lines
/// straight up are left out, as one disc always stops them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Worth {
    /// How many there are, of either side.
    pub lines: usize,
    /// The discs in each of the mover's that holds two or more.
    pub own_pairs: Vec<Vec<Cell>>,
    /// The discs in each of the opponent's that holds two or more.
    pub their_pairs: Vec<Vec<Cell>>,
}

impl Worth {
    /// The useful lines through `cell` in `game`.
    pub fn of(game: &Game, cell: Cell) -> Self {
        let (grid, mover) = (game.grid(), game.turn());
        let [mut own, mut theirs] = [mover, mover.other()].map(|side| {
            let mut lines = Vec::from_iter(open_lines(grid, cell, side).map(Vec::from_iter));
            lines.retain(|line| line.iter().any(|it| it.column != cell.column));
            for line in &mut lines {
                line.retain(|&it| grid.get(it).is_some());
            }
            lines
        });
        // An empty line is in both lists.
        let lines = own.len() + theirs.iter().filter(|discs| !discs.is_empty()).count();
        own.retain(|discs| discs.len() > 1);
        theirs.retain(|discs| discs.len() > 1);
        Self {
            lines,
            own_pairs: own,
            their_pairs: theirs,
        }
    }
}

/// The cell that a drop into `cell` opens, if there is one, and its lines as the opponent then sees them.
pub fn worth_above(look: &mut Look, cell: Cell) -> Option<(Cell, Worth)> {
    let top = above(&look.game, cell)?;
    look.after_drop(cell, |next| (top, Worth::of(&next.game, top)))
}

/// The safe cell of the side to move that is on the most useful lines, and how many.
pub fn best_cell(look: &mut Look) -> Option<(Cell, usize)> {
    let safe = look.safe_cells();
    look.spend(safe.len() * look.game.shape().connect().pow(2))?;
    let rated = |cell| (cell, Worth::of(&look.game, cell).lines);
    safe.into_iter().map(rated).max_by_key(|it| it.1)
}

/// A reply after which the side to move wins by answering on top, and that win.
pub fn reply_on_top(look: &mut Look) -> Option<(Cell, on_top::OnTop)> {
    let mut replies = look.safe_cells().into_iter();
    replies.find_map(|reply| Some((reply, look.after_drop(reply, on_top::find)??)))
}

/// The mover's threat straight above `cell`, if it is on the mover's rows.
fn spoilt_threat(game: &Game, cell: Cell) -> Option<Cell> {
    let mover = game.turn();
    above(game, cell)
        .filter(|&top| is_threat(game, top, mover) && falls_to(game.shape(), top) == mover)
}

/// The threats that a drop into `cell` makes, but for any that can be blocked at once or would come too late.
pub fn new_threats(look: &mut Look, cell: Cell) -> Vec<Cell> {
    let (shape, mover) = (look.game.shape(), look.game.turn());
    let before = threat::cells(&look.game, mover);
    look.spend(3 * shape.cells());
    let made = |next: &mut Look| {
        let is_playable = |cell: Cell| next.game.grid().landing(cell.column) == Some(cell);
        let theirs = threat::cells(&next.game, mover.other());
        let spoils = |low: Cell, high: Cell| {
            let is_lasting = falls_to(shape, low) != mover && !is_playable(low);
            low.column == high.column
                && (low.row + 1 == high.row || low.row < high.row && is_lasting)
        };
        let mut all = threat::cells(&next.game, mover);
        all.retain(|&it| {
            !before.contains(&it) && !is_playable(it) && !theirs.iter().any(|&low| spoils(low, it))
        });
        all
    };
    look.after_drop(cell, made).unwrap_or_default()
}

/// A threat that a drop into `cell` makes, if the count is then better whatever the reply; and that count.
pub fn made_threat(look: &mut Look, cell: Cell) -> Option<(Cell, Ordering)> {
    let (shape, mover) = (look.game.shape(), look.game.turn());
    let made = new_threats(look, cell).into_iter();
    let threat = made.min_by_key(|&it| falls_to(shape, it) != mover)?;
    let counts = |next: &mut Look| count::now(next).reverse().min(count::after_reply(next).0);
    let count = look.after_drop(cell, counts)?;
    (count > count::now(look)).then_some((threat, count))
}

/// Whether the side that has just made a quiet move can make a threat on its own rows after every safe reply.
fn is_threat_coming(look: &mut Look) -> bool {
    let (shape, side, replies) = (look.game.shape(), look.waiting(), look.safe_cells());
    let can_make = |next: &mut Look| {
        let cells = next.safe_cells().into_iter();
        let mut made = cells.flat_map(|it| new_threats(next, it));
        made.any(|threat| falls_to(shape, threat) == side)
    };
    let is_quiet = !must_block(&look.game) && !replies.is_empty();
    is_quiet && (replies.into_iter()).all(|reply| look.after_drop(reply, can_make) == Some(true))
}
