//! A hint: the first question that points only to moves that keep the result, and then the move.

use super::assessment::PERCENT;
use super::consequence::Consequence;
use super::tactics::{Win, natural_moves};
use super::timed_solver::TimedSolver;
use super::{Assessment, Comment, Evaluation, Question, Remark, Repertoire, Survey};
use crate::engine::Score;
use crate::rules::{Game, Move};

/// An unproven move counts as good if its chance is within this much of the best.
const MARGIN: i32 = 5 * PERCENT;
/// The solver's work for counting the wrong replies in a lost position, which takes about 0.1 s.
const TRAP_NODES: u64 = 500_000;
/// A hint has fewer words than this.
const MOST_WORDS: usize = 40;
/// What is said of the best move of a lost position, where no reply to any can go wrong.
const HOLDS_OUT: &str = "holds out longest";

/// What decides a hint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    Question(Question),
    /// The position is lost, and the move leaves the opponent the most ways to go wrong.
    Trap,
    /// Only the solver or the estimate.
    Search,
}

impl Basis {
    /// Its name as the idea of a hint, if it has one.
    pub const fn idea(self) -> Option<&'static str> {
        match self {
            Self::Question(question) => Some(question.idea()),
            Self::Trap => Some("resist"),
            Self::Search => None,
        }
    }
}

/// Advice for the side to move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    pub basis: Basis,
    /// The moves that it points to. The first is the one that it speaks of.
    pub moves: Vec<Move>,
    /// The first step: what to play, and why.
    pub remark: Remark,
    /// The second step: what that move is worth.
    pub comment: Comment,
    /// Whether each of the moves is proven to keep the result.
    pub is_proven: bool,
}

/// The search for one hint.
struct Hinter<'a> {
    solver: TimedSolver<'a>,
    survey: Survey,
    game: &'a Game,
    /// The estimates, once they have been needed.
    evaluation: Option<Evaluation>,
}

/// The hint, whose moves get at least `least` if any does; `None` if the game is over or the search was cancelled.
pub fn find<'a>(solver: TimedSolver<'a>, game: &'a Game, least: Option<Score>) -> Option<Hint> {
    game.outcome().is_none().then_some(())?;
    let mut hinter = Hinter {
        solver,
        survey: Survey::new(game),
        game,
        evaluation: None,
    };
    let hint = match hinter.certain(least).or_else(|| hinter.proven(least)) {
        Some(good) if good.is_empty() => hinter.lost(),
        Some(good) => hinter.among(&good, true),
        None => hinter.estimated(),
    };
    hint.filter(|_| !hinter.solver.cancel.is_cancelled())
}

impl Hinter<'_> {
    /// The moves that need no solver: a win, the only defence, or a forcing win if no `least` score is asked for.
    fn certain(&mut self, least: Option<Score>) -> Option<Vec<Move>> {
        let all = natural_moves(self.game);
        let mut asked = |question| self.survey.points_to(question, &all);
        asked(Question::Win)
            .or_else(|| asked(Question::Block).filter(|it| it.len() == 1))
            .or_else(|| asked(Question::Force).filter(|_| least.is_none()))
    }

    /// The moves that get `least`, or else a win, or else a draw; none if all lose. `None` if that is not proven in time.
    fn proven(&mut self, least: Option<Score>) -> Option<Vec<Move>> {
        let time = self.solver.time_left() / 4 * 3;
        let mut solver = self.solver.limited_to(time);
        for target in least.into_iter().chain([Score::WIN, Score::DRAW]) {
            if solver.reaches(self.game, target)? {
                return Some(solver.best(self.game, target)?.moves);
            }
        }
        Some(Vec::new())
    }

    /// The hint among the moves that come out best from estimates, and whatever can be proven of single moves.
    fn estimated(&mut self) -> Option<Hint> {
        let mut good = natural_moves(self.game);
        let evaluation = self.evaluation()?;
        let best = evaluation.best()?.1;
        let is_won = !best.is_estimate() && best.points() > 0;
        let is_good = |it: Assessment| match is_won || !it.is_estimate() {
            true => !it.is_estimate() && it.points() >= best.points(),
            false => it.points() >= best.points() - MARGIN,
        };
        good.retain(|&it| evaluation.of(it).is_some_and(is_good));
        self.among(&good, is_won)
    }

    /// The hint of the first question that points only to `good` moves, or else the best of them.
    fn among(&mut self, good: &[Move], is_proven: bool) -> Option<Hint> {
        let Some(idea) = self.survey.idea(good, None) else {
            return self.by_search(good, is_proven);
        };
        let comment = self.comment(idea.moves[0])?;
        let mut remark = self.survey.hint(&idea).hedged(!is_proven);
        if comment.assessment.reaches(Score::DRAW) == Some(false) {
            let still = format!("Still, {} wins with best play.", self.game.turn().other());
            remark = remark.then(&still);
        }
        Some(Hint {
            basis: Basis::Question(idea.question),
            moves: idea.moves,
            remark,
            comment,
            is_proven,
        })
    }

    /// The hint of the best moves, which are among the `good` ones, where no question finds them.
    fn by_search(&mut self, good: &[Move], is_proven: bool) -> Option<Hint> {
        let mut moves = match &self.evaluation {
            Some(evaluation) => vec![evaluation.best()?.0],
            None => self.best().unwrap_or_else(|| good.to_vec()),
        };
        let planned = Repertoire::built_in().card_move(self.game).map(Move::Drop);
        let card = planned.filter(|it| good.contains(it));
        moves.sort_by_key(|&it| Some(it) != card);
        let comment = self.comment(*moves.first()?)?;
        let mut remark = comment.too_deep(self.game).hedged(!is_proven);
        if let Some(card) = card {
            let more = Remark::about(self.game, card, |name| {
                format!("the repertoire of Win as Red plays {name}")
            });
            remark = remark.then(&more.text);
            remark.cells.extend(more.cells);
        }
        Some(Hint {
            basis: Basis::Search,
            remark,
            moves,
            comment,
            is_proven,
        })
    }

    /// The hint in a lost position: the move with the most wrong replies, or else one that holds out longest.
    fn lost(&mut self) -> Option<Hint> {
        let (basis, mut moves, words) = if let Some(moves) = self.traps() {
            (Basis::Trap, moves, "leaves the most ways to go wrong")
        } else if let Some(moves) = self.best() {
            (Basis::Search, moves, HOLDS_OUT)
        } else {
            let moves = self.survey.passing(Question::Defend);
            (Basis::Search, moves, "is worth a try")
        };
        let blocks = |it: &Move| Win::by(self.game, self.game.turn().other(), *it).is_some();
        let block = moves.iter().copied().find(blocks);
        let first = block.or_else(|| self.survey.favourite(&moves))?;
        let asked = match basis {
            Basis::Trap => self.asked_in_defeat(&moves),
            _ => None,
        };
        let first = asked.as_ref().map_or(first, |it| it.0);
        moves.sort_by_key(|&it| it != first);
        let mut comment = self.comment(first)?;
        let holds_out = (words == HOLDS_OUT).then_some(Consequence::HoldsOut);
        comment.consequence = comment.consequence.or(holds_out);
        Some(Hint {
            basis,
            remark: asked.map_or_else(|| self.survey.last_stand(first, words), |it| it.1),
            moves,
            comment,
            is_proven: true,
        })
    }

    /// One of the `traps` of a lost position and the words for it, if a question points to it and they are short enough.
    fn asked_in_defeat(&mut self, traps: &[Move]) -> Option<(Move, Remark)> {
        let idea = self.survey.idea(traps, None)?;
        let (mut remark, opponent) = (self.survey.hint(&idea), self.game.turn().other());
        let warning = format!("{opponent} wins with best play, so make it hard. ");
        remark.text.insert_str(0, &warning);
        (remark.words() < MOST_WORDS).then_some((idea.moves[0], remark))
    }

    /// The safe moves after which the most replies give up the opponent's win, if any reply does.
    fn traps(&mut self) -> Option<Vec<Move>> {
        let time = self.solver.time_left() / 2;
        let (mut solver, mut all) = (self.solver.limited_to(time), Vec::new());
        solver.nodes = Some(TRAP_NODES);
        for played in self.survey.passing(Question::Defend) {
            let (next, mut wrong) = (self.game.after(played).ok()?, 0);
            // Nobody is expected to overlook a win at once, for either side.
            for reply in Survey::new(&next).passing(Question::Beneath) {
                wrong += usize::from(!solver.move_reaches(&next, reply, Score::WIN)?);
            }
            all.push((played, wrong));
        }
        let most = all.iter().map(|it| it.1).max().filter(|&it| it > 0)?;
        all.retain(|it| it.1 == most);
        Some(all.into_iter().map(|it| it.0).collect())
    }

    /// Every move that gets the position's own score, if that is proven in time.
    fn best(&mut self) -> Option<Vec<Move>> {
        let score = self.solver.assessment(self.game)?.score()?;
        Some(self.solver.best(self.game, score)?.moves)
    }

    /// What `played` does and is worth: proven if there is time, and else estimated.
    fn comment(&mut self, played: Move) -> Option<Comment> {
        let next = self.game.after(played).ok()?;
        let assessment = (self.evaluation.as_ref().and_then(|it| it.of(played)))
            .or_else(|| Some(-self.solver.assessment(&next)?))
            .or_else(|| self.evaluation()?.of(played))?;
        Some(Comment::tactical(self.game, played, assessment))
    }

    /// Every move's proof or estimate; `None` if cancelled.
    fn evaluation(&mut self) -> Option<&Evaluation> {
        let mut evaluation = Evaluation::default();
        evaluation.add_proofs(self.solver.moves(self.game));
        evaluation.estimate(self.game, self.solver.cancel)?;
        Some(self.evaluation.insert(evaluation))
    }
}
