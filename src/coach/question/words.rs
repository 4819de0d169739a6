//! The sentences of each question: what a move does, and what it allows. They speak to the side to move.

use std::cmp::{Ordering, Reverse};

use super::look::Look;
use super::on_top::OnTop;
use super::survey::{Idea, Worth, best_cell, made_threat, new_threats, reply_on_top, worth_above};
use super::{Question, Survey, count, forcing, on_top};
use crate::coach::tactics::{Win, cell_of};
use crate::coach::threat::{self, is_threat, parity};
use crate::coach::{Remark, move_name};
use crate::rules::{Cell, Disc, Game, Move};
use crate::util::text::{capitalised, counted, sentence};

/// A sentence with fewer words than this leaves room for what the better move does.
const SHORT: usize = 19;
/// The useful lines that make a cell worth a word.
const MANY_LINES: usize = 5;

/// A remark that is being written.
pub struct Wording<'a> {
    survey: &'a mut Survey,
    look: Look,
    opponent: Disc,
    /// Whether only cells to play in may be marked, as a newcomer would take any mark for advice.
    is_hint: bool,
    cells: Vec<Cell>,
}

impl<'a> Wording<'a> {
    /// A remark on the position of `survey`, which may point at any cell.
    pub fn new(survey: &'a mut Survey) -> Self {
        Self {
            look: Look::new(&survey.game),
            opponent: survey.game.turn().other(),
            survey,
            is_hint: false,
            cells: Vec::new(),
        }
    }

    /// What to play for `idea`, and why, as a hint.
    pub fn hint(mut self, idea: &Idea) -> Remark {
        self.is_hint = true;
        let (question, first) = (idea.question, idea.moves[0]);
        let sentences = match (question.rules_out(), idea.tie_break) {
            (false, None) => vec![self.merit(question, first)],
            (false, Some(last)) => {
                let (merit, more) = (self.merit(question, first), self.in_short(last, first));
                vec![merit, format!("it also {more}")]
            }
            (true, None) => vec![self.advice(&idea.moves), self.others(idea)],
            (true, Some(last)) => {
                let (others, name) = (self.others(idea), self.name(first));
                let more = self.in_short(last, first);
                vec![others, format!("{name} avoids that, and {more}")]
            }
        };
        self.finish(&sentences)
    }

    /// Why the first move of `idea` is right.
    pub fn praise(mut self, idea: &Idea) -> Remark {
        let first = idea.moves[0];
        let sentences = if idea.question.rules_out() {
            let (others, name) = (self.others(idea), self.name(first));
            vec![others, format!("{name} avoids that")]
        } else {
            vec![self.merit(idea.question, first)]
        };
        self.finish(&sentences)
    }

    /// What is wrong with `played` by `question`, beside a `better` move.
    pub fn blame(mut self, question: Question, played: Move, better: Move) -> Remark {
        let sentences = match question {
            Question::Win => vec![format!("you could have won {}", self.means(better))],
            Question::Block => vec![
                self.threat_words(),
                format!("you could have stopped that {}", self.means(better)),
            ],
            Question::BestCell | Question::OpenLines => {
                vec![self.comparison(question, played, better)]
            }
            _ if question.rules_out() => {
                let fault = format!("your move {}", self.fault(question, played));
                let (text, cells) = (fault.clone(), self.cells.clone());
                let is_short = Remark { text, cells }.words() < SHORT;
                vec![fault, self.remedy(better, is_short)]
            }
            Question::OnTop => vec![self.merit(question, better)],
            _ if question.is_tie_break() => vec![
                self.merit(question, better),
                "your move does less".to_owned(),
            ],
            _ => vec![
                "there is a stronger move".to_owned(),
                self.merit(question, better),
            ],
        };
        self.finish(&sentences)
    }

    /// What is wrong with `played` by `question`, with no word of a better move.
    pub fn warning(mut self, question: Question, played: Move) -> Remark {
        let words = match question {
            Question::Block => format!("{} can now win", self.opponent),
            _ if question.rules_out() => format!("your move {}", self.fault(question, played)),
            _ => format!("Ask yourself: {}", question.words()),
        };
        self.finish(&[words])
    }

    /// Why the position is lost, as far as the board shows it, and that `played` does `best` in it, as a hint.
    pub fn last_stand(mut self, played: Move, best: &str) -> Remark {
        self.is_hint = true;
        let (plight, name) = (self.plight(played), self.name(played));
        let cell = cell_of(self.game(), played).filter(|_| self.game().shape().has_parity());
        let done = cell.and_then(|cell| self.deed(cell));
        let deed = done.map(|it| format!(", and {it}")).unwrap_or_default();
        self.finish(&[plight, format!("{name} {best}{deed}")])
    }

    /// What shows on the board of the opponent's win, which even `played` cannot stop.
    fn plight(&mut self, played: Move) -> String {
        let (opponent, game) = (self.opponent, self.game().clone());
        let lead = format!("{opponent} wins with best play");
        let rating = self.survey.rating(Question::Defend, played);
        let is_forced = rating.is_some_and(|it| (2..isize::MAX).contains(&it));
        let mut threats = threat::cells(&game, opponent).into_iter();
        let threat = threats.find(|&it| {
            threat::falls_to(game.shape(), it) == opponent
                && !threat::is_useless(&game, it, opponent)
        });
        match threat.filter(|_| game.shape().has_parity() && count::now(&mut self.look).is_lt()) {
            _ if game.winning_cells(opponent).count() > 1 => format!(
                "{lead}, with two threats at once. Next time, stop the pair before it grows"
            ),
            _ if is_forced => format!("{lead}, by a line of threats"),
            Some(threat) => format!("{lead}, and has an {} for the fill", self.threat(threat)),
            None => lead,
        }
    }

    /// The plainest good that a drop into `cell` does, if it does any, as the rest of a sentence about it.
    fn deed(&mut self, cell: Cell) -> Option<String> {
        let (played, own) = (Move::Drop(cell.column), Worth::of(self.game(), cell));
        Some(match new_threats(&mut self.look, cell).first() {
            _ if is_threat(self.game(), cell, self.opponent) => "blocks a threat".to_owned(),
            Some(&threat) => format!("gives you an {}", self.threat(threat)),
            None if !own.their_pairs.is_empty() => self.in_short(Question::CutPair, played),
            None if own.lines >= MANY_LINES => self.in_short(Question::OpenLines, played),
            None => return None,
        })
    }

    /// The remark that is made of `sentences`.
    fn finish(self, sentences: &[String]) -> Remark {
        Remark {
            text: Vec::from_iter(sentences.iter().map(|it| sentence(it))).join(" "),
            cells: self.cells,
        }
    }

    /// The position.
    const fn game(&self) -> &Game {
        &self.look.game
    }

    /// Marks `cell`, and gives its name.
    fn mark(&mut self, cell: Cell) -> String {
        self.cells.push(cell);
        threat::name(cell)
    }

    /// The name of a move. A drop is its cell, which is marked.
    fn name(&mut self, played: Move) -> String {
        match (played, cell_of(self.game(), played)) {
            (Move::Drop(_), Some(cell)) => self.mark(cell),
            _ => move_name(played),
        }
    }

    /// How something is done by a move: at a cell, or by a pop.
    fn means(&mut self, played: Move) -> String {
        match played {
            Move::Drop(_) => format!("at {}", self.name(played)),
            _ => format!("by {}", self.name(played)),
        }
    }

    /// Where a `cell` is that is not to be played now: in a hint only its row.
    fn place(&mut self, cell: Cell) -> String {
        match self.is_hint {
            true => format!("in row {}", cell.row + 1),
            false => format!("at {}", self.mark(cell)),
        }
    }

    /// The threat in `cell`, as in "odd threat at A".
    fn threat(&mut self, cell: Cell) -> String {
        format!("{} threat {}", parity(cell), self.place(cell))
    }

    /// The opponent's `reply` and an "and", where that may be marked.
    fn reply(&mut self, reply: Cell) -> String {
        match self.is_hint {
            true => String::new(),
            false => format!("play {} and ", self.mark(reply)),
        }
    }

    /// That the `better` move had to be taken first, if the opponent was just said to play there; or else that it was
    /// better, and if there `is_room`, what it does.
    fn remedy(&mut self, better: Move, is_room: bool) -> String {
        let cell = cell_of(self.game(), better).filter(|_| self.game().shape().has_parity());
        let is_contested = cell.is_some() && self.cells.first().copied() == cell;
        let name = self.name(better);
        let told = cell.filter(|_| is_room && !is_contested);
        match told.and_then(|it| self.deed(it)) {
            _ if is_contested => format!("take {name} first"),
            Some(deed) => format!("{name} was better, and {deed}"),
            None => format!("{name} was better"),
        }
    }

    /// Tells the player to make one of the first two `moves`.
    fn advice(&mut self, moves: &[Move]) -> String {
        let names = Vec::from_iter(moves.iter().take(2).map(|&it| self.name(it))).join(" or ");
        match moves[0] {
            Move::Drop(_) => format!("play {names}"),
            _ => format!("try {names}"),
        }
    }

    /// What goes wrong with the moves that `idea` rules out: with all of them, or else with the most tempting.
    fn others(&mut self, idea: &Idea) -> String {
        let pointed = self.survey.points_to(idea.question, &idea.among);
        let passed = pointed.unwrap_or_default();
        let mut failed = idea.among.clone();
        failed.retain(|it| !passed.contains(it));
        failed.sort_by_cached_key(|&it| Reverse(self.survey.rating(Question::OpenLines, it)));
        let marked = self.cells.len();
        let faults = Vec::from_iter(failed.iter().map(|&it| self.fault(idea.question, it)));
        self.cells.truncate(marked);
        let is_usual =
            passed.len() <= 2 && failed.len() > 1 && faults.iter().all(|it| *it == faults[0]);
        let is_all = idea.among.len() == self.game().legal_moves().count();
        let subject = match is_usual && idea.tie_break.is_none() && self.is_hint {
            true if is_all => "any other move".to_owned(),
            true => "any other safe move".to_owned(),
            false => move_name(failed[0]),
        };
        format!("{subject} {}", self.fault(idea.question, failed[0]))
    }

    /// What `played` does that `question` asks for, as one or two sentences.
    fn merit(&mut self, question: Question, played: Move) -> String {
        let (name, cell) = (self.name(played), cell_of(self.game(), played));
        match (question, cell) {
            (Question::Win, _) => format!("you can win now: {name} completes your line"),
            (Question::Block, _) if self.game().shape().has_pops() => {
                format!("{}. {} stops that", self.threat_words(), capitalised(&name))
            }
            (Question::Block, _) => format!("block at {name}: {}", self.threat_words()),
            (Question::Force, _) | (_, None) => format!("{name} {}", self.forcing_win(played)),
            (Question::OnTop, Some(cell)) => self.on_top(&name, cell),
            (Question::MakeThreat, Some(cell)) => self.made_threat(&name, cell),
            (Question::StartThreat, _) => format!(
                "{name} prepares a threat on your {} rows. Whatever {} replies, you can then make one",
                self.own_rows(),
                self.opponent
            ),
            (Question::BestCell, Some(cell)) => self.best_trade(&name, cell),
            (_, Some(cell)) => {
                let rule = match question {
                    Question::CutPair => "cut pairs before they become threats",
                    _ => "take the cell that the most lines need",
                };
                let done = self.in_short(question, Move::Drop(cell.column));
                let threat = new_threats(&mut self.look, cell).pop();
                let gain = threat.map(|it| format!(", and gives you an {}", self.threat(it)));
                let gain = gain.unwrap_or_default();
                format!("as a rule of thumb, {rule}: {name} {done}{gain}")
            }
        }
    }

    /// Why `cell`, which has this `name`, takes the most for what it leaves.
    fn best_trade(&mut self, name: &str, cell: Cell) -> String {
        let (opponent, own) = (self.opponent, Worth::of(self.game(), cell).lines);
        let others = self.look.safe_cells().into_iter().filter(|&it| it != cell);
        let rated = others.map(|it| (Worth::of(self.game(), it).lines, it));
        let (rival, taken) = (rated.max(), counted(own, "useful line"));
        let left = self.left(cell).map_or(0, |it| it.1);
        let trade =
            format!("{name} is on {taken}, and leaves {opponent} no cell on more than {left}");
        match rival.map(|(lines, it)| (lines, it.column, self.left(it).map_or(0, |it| it.1))) {
            Some((lines, ..)) if lines < own => format!(
                "take the cell that the most lines need, before {opponent} does: {name} is on {taken}, and the next best on {lines}"
            ),
            Some((_, column, opened)) if opened > left => {
                format!("{trade}. Column {column} would leave one on {opened}")
            }
            _ => trade,
        }
    }

    /// What `played` does by a `question` that breaks ties, as the rest of a sentence about it.
    fn in_short(&mut self, question: Question, played: Move) -> String {
        let Some(own) = cell_of(self.game(), played).map(|it| Worth::of(self.game(), it)) else {
            return String::new();
        };
        match question {
            Question::CutPair => {
                self.cells.extend(own.their_pairs.concat());
                let lines = counted(own.their_pairs.len(), "useful line");
                format!("cuts {lines} in which {} has a pair", self.opponent)
            }
            Question::PairAbove => "opens no cell that a pair needs".to_owned(),
            _ => format!("is on {}", counted(own.lines, "useful line")),
        }
    }

    /// What `played` allows that `question` warns of, as the rest of a sentence about it.
    fn fault(&mut self, question: Question, played: Move) -> String {
        match (question, cell_of(self.game(), played)) {
            (Question::Beneath, _) | (_, None) => self.allowed_win(played),
            (Question::Defend, _) => self.allowed_forcing_win(played),
            (Question::StopOnTop, Some(cell)) => self.allowed_on_top(cell),
            (Question::StopThreat, Some(cell)) => self.allowed_count(cell),
            (_, Some(cell)) => self.opened(question, cell),
        }
    }

    /// What the opponent gains in the cell above `cell`, by one of the questions about that.
    fn opened(&mut self, question: Question, cell: Cell) -> String {
        let (opponent, own) = (self.opponent, Worth::of(self.game(), cell).lines);
        let Some((top, theirs)) = worth_above(&mut self.look, cell) else {
            return String::new();
        };
        if is_threat(self.game(), top, opponent.other()) {
            let threat = self.threat(top);
            return format!("spoils your {threat}: {opponent} just blocks it");
        }
        let top = match self.is_hint {
            true => "the cell above".to_owned(),
            false => self.mark(top),
        };
        let lines = theirs.lines;
        let more = format!("is on {lines} useful lines, for a cell on only {own}");
        let (pair, gain) = match theirs.own_pairs.first() {
            _ if question == Question::CellAbove => (None, more),
            Some(pair) => (Some(pair), format!("adds to a pair of {opponent}'s")),
            None => (theirs.their_pairs.first(), "cuts a pair of yours".into()),
        };
        let shown = pair.filter(|_| !self.is_hint).into_iter().flatten();
        self.cells.extend(shown.filter(|&&it| it != cell));
        format!("hands {opponent} {top}, which {gain}")
    }

    /// The word for the rows that fall to the mover.
    fn own_rows(&self) -> &'static str {
        let (shape, column) = (self.game().shape(), self.game().shape().centre());
        let is_theirs = threat::falls_to(shape, Cell { column, row: 0 }) == self.opponent;
        if is_theirs { "even" } else { "odd" }
    }

    /// The opponent's best cell after a drop into `cell`, and its lines.
    fn left(&mut self, cell: Cell) -> Option<(Cell, usize)> {
        self.look.after_drop(cell, best_cell).flatten()
    }

    /// The win that the opponent threatens.
    fn threat_words(&self) -> String {
        let opponent = self.opponent;
        match Win::first(self.game(), opponent) {
            Some(win) if !self.game().shape().has_pops() => {
                let direction = win.line.direction();
                format!("{opponent} is one disc from a line {direction}")
            }
            Some(win) => format!("{opponent} threatens to win {win}"),
            None => String::new(),
        }
    }

    /// How `played` loses at once.
    fn allowed_win(&mut self, played: Move) -> String {
        let (opponent, next) = (self.opponent, self.game().after(played).ok());
        match next.and_then(|it| Win::first(&it, opponent)) {
            Some(win) if !win.is_pop && win.played() == played => match self.is_hint {
                true => format!("lets {opponent} win on top of it"),
                false => format!("lets {opponent} win on top of it, {}", self.place(win.cell)),
            },
            Some(win) => format!("lets {opponent} win {win}"),
            None => format!("makes a line for {opponent}"),
        }
    }

    /// How `first` wins by force for the mover.
    fn forcing_win(&mut self, first: Move) -> String {
        let opponent = self.opponent;
        match forcing_kind(&mut self.look, first) {
            Forcing::Double => format!("makes two threats at once. {opponent} can block only one"),
            Forcing::Stacked => {
                format!("makes {opponent} block, and then you win on top of that block")
            }
            Forcing::Line(moves) => format!(
                "starts a win in {moves}: each of your moves makes a threat that {opponent} must answer"
            ),
        }
    }

    /// How the opponent wins by force after `played`.
    fn allowed_forcing_win(&mut self, played: Move) -> String {
        let found = self.look.after(played, |next| {
            let first = forcing::shortest(next)?.1;
            let cell = cell_of(&next.game, first).filter(|_| !next.game.shape().has_pops());
            Some((cell, forcing_kind(next, first)))
        });
        let Some((cell, kind)) = found.flatten() else {
            return self.allowed_win(played);
        };
        let reply = cell.map(|it| self.reply(it)).unwrap_or_default();
        let deed = match kind {
            Forcing::Double => "make two threats at once",
            Forcing::Stacked => "make you block beneath a second threat",
            Forcing::Line(moves) => &format!("win in {moves}, with a threat at every move"),
        };
        format!("lets {} {reply}{deed}", self.opponent)
    }

    /// How a drop into `cell`, which has this `name`, wins by answering on top.
    fn on_top(&mut self, name: &str, cell: Cell) -> String {
        let Some(win) = self.look.after_drop(cell, on_top::find).flatten() else {
            return String::new();
        };
        let (opponent, line) = (self.opponent, self.line_of(&win));
        let rule = format!(
            "play {name}, then answer on top of {opponent} every time. That wins: your cells hold {line}"
        );
        let outside = win.odd_column.map(|it| format!(" outside column {it}"));
        let except = outside.unwrap_or_default();
        match win.loose.map(parity) {
            Some(row) => format!(
                "{rule}. If {opponent} takes an {row} cell that is playable now{except}, take another"
            ),
            None => rule,
        }
    }

    /// How the opponent wins by answering on top after a drop into `cell`.
    fn allowed_on_top(&mut self, cell: Cell) -> String {
        let Some((reply, win)) = self.look.after_drop(cell, reply_on_top).flatten() else {
            return String::new();
        };
        let (opponent, reply, line) = (self.opponent, self.reply(reply), self.line_of(&win));
        format!(
            "lets {opponent} {reply}win by answering on top of you: the cells on top hold {line}"
        )
    }

    /// The line of `win`, by the way that it runs. Its discs are marked.
    fn line_of(&mut self, win: &OnTop) -> String {
        let is_disc = |cell: &&Cell| self.look.game.grid().get(**cell).is_some();
        self.cells.extend(win.line.iter().filter(is_disc));
        match win.line[..] {
            [first, second, ..] if first.row == second.row => {
                format!("a line in row {}", first.row + 1)
            }
            [first, second, ..] if first.column == second.column => "a line straight up".to_owned(),
            _ => "a line on a slant".to_owned(),
        }
    }

    /// The threat that a drop into `cell`, which has this `name`, makes, and what that does to the count.
    fn made_threat(&mut self, name: &str, cell: Cell) -> String {
        let opponent = self.opponent;
        let (threat, count) = made_threat(&mut self.look, cell).unwrap_or((cell, Ordering::Equal));
        let theirs = threat::cells(self.game(), opponent).into_iter();
        let above_it = theirs.filter(|it| it.column == threat.column && it.row >= threat.row);
        let beside = match above_it.min() {
            Some(theirs) if theirs == threat => format!(", which {opponent} shares"),
            Some(_) => format!(", beneath {opponent}'s"),
            None => String::new(),
        };
        let result = match count {
            Ordering::Greater => "you win".to_owned(),
            _ => format!("{opponent} no longer wins"),
        };
        let threat = self.threat(threat);
        format!("{name} makes an {threat}{beside}. If the board then just fills, {result}")
    }

    /// What the opponent's best reply to a drop into `cell` does to the count.
    fn allowed_count(&mut self, cell: Cell) -> String {
        let opponent = self.opponent;
        let replied = self.look.after_drop(cell, count::after_reply);
        let (count, line) = replied.unwrap_or((Ordering::Equal, Vec::new()));
        let mut end = self.game().clone();
        for filled in [cell].iter().chain(&line) {
            _ = end.play(filled.column);
        }
        let result = match count {
            Ordering::Less => format!("{opponent} wins"),
            _ => "you do not win".to_owned(),
        };
        let threat = self.threat_after(&end, &line);
        let lead = threat.unwrap_or("gains you no threat that decides the game".to_owned());
        format!("{lead}. If the board then just fills, {result}")
    }

    /// The opponent's threat that matters most at the `end` of a `line` of replies, and how it comes about, if there is one.
    fn threat_after(&mut self, end: &Game, line: &[Cell]) -> Option<String> {
        let (opponent, game) = (self.opponent, self.game().clone());
        let threats = threat::cells(end, opponent).into_iter();
        let is_old = |cell: Cell| is_threat(&game, cell, opponent);
        let rank = |&it: &Cell| (is_old(it), threat::falls_to(game.shape(), it) != opponent);
        let useful = threats.filter(|&it| !threat::is_useless(end, it, opponent));
        let threat = useful.min_by_key(rank)?;
        let after = |at: usize| end.opening(end.ply() + at + 1 - line.len());
        let maker = (0..line.len()).find(|&at| is_threat(&after(at), threat, opponent));
        let lead = match maker {
            _ if is_old(threat) => format!("does too little against {opponent}'s"),
            Some(0) => format!("lets {opponent} {}make an", self.reply(line[0])),
            Some(at) => {
                let (first, then) = (self.reply(line[0]), self.reply(line[at]));
                format!("lets {opponent} {first}force a block, then {then}make an")
            }
            None => return None,
        };
        Some(format!("{lead} {}", self.threat(threat)))
    }

    /// The lines of `played` beside those of a `better` move, by one of the last two questions.
    fn comparison(&mut self, question: Question, played: Move, better: Move) -> String {
        let opponent = self.opponent;
        let cells = [played, better].map(|it| cell_of(self.game(), it));
        let [Some(cell), Some(other)] = cells else {
            return String::new();
        };
        let [own, best] = [cell, other].map(|it| Worth::of(self.game(), it).lines);
        let own = format!("your cell is on {}", counted(own, "useful line"));
        match self.left(cell).filter(|_| question == Question::BestCell) {
            Some((reply, lines)) if reply == other => format!(
                "{own}. You left {opponent} {}, which is on {lines}. Take such a cell first",
                self.mark(other)
            ),
            Some((reply, lines)) => {
                let (reply, name) = (self.mark(reply), self.mark(other));
                let left = self.left(other).map_or(0, |it| it.1);
                format!(
                    "{own}, and leaves {opponent} {reply}, which is on {lines}. {} is on {best}, and leaves at most {left}",
                    capitalised(&name)
                )
            }
            None => format!(
                "{own}, and {} is on {best}. As a rule of thumb, take the cell on more lines",
                self.mark(other)
            ),
        }
    }
}

/// The shape of a forcing win.
enum Forcing {
    /// Two drops threaten to win at once.
    Double,
    /// One does, and the cell above it wins too.
    Stacked,
    /// Any other, of so many moves.
    Line(usize),
}

/// The shape of the forcing win that starts with `first`.
fn forcing_kind(look: &mut Look, first: Move) -> Forcing {
    let (side, length) = (look.game.turn(), forcing::length(look, first).unwrap_or(0));
    match look.after(first, |next| next.game.winning_cells(side).count()) {
        _ if length != 2 || look.game.shape().has_pops() => Forcing::Line(length),
        Some(1) => Forcing::Stacked,
        _ => Forcing::Double,
    }
}
