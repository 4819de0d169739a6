//! The search for one numbered board that wins from several positions.
//!
//! It alternates between the checker and a local search. When a board fails, the solver finds the first move that
//! gave the win away, and the line up to there becomes a constraint. The local search then changes one cell at a
//! time until no constraint is broken, and weighs those more that it keeps breaking.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::time::Instant;

use crate::coach::plan::numbered::{Numbered, STANDARD, column_of, open_cells, playout};
use crate::coach::plan::{Cells, CellsHash, Check, Playout, each};
use crate::coach::repertoire::{Key, key};
use crate::engine::{Forecast, Limits, Score, Solver};
use crate::rules::{Column, Game};
use crate::util::rng::SeededRng;

/// The most positions in a board's proof. It keeps the test of the whole repertoire short.
pub const PROOF_LIMIT: usize = 600_000;
/// The limits of the checks, each in a new order, that look for a failure before the whole proof is tried.
const PROBES: [usize; 5] = [40, 40, 150, 600, 3000];
/// The highest number that the search uses.
const HIGHEST: u8 = 9;
/// A step tries one in so many of the changes that it could make. More steps beat better ones.
const SAMPLING: usize = 3;
/// One step in so many may leave a broken line at an earlier turn. That undoes much of what was learned beneath it.
const DETOURS: usize = 32;

/// A turn at which the board's numbers decide, in the tree of the lines that have failed.
struct Decision {
    discs: (Cells, Cells),
    open: Cells,
    /// The open cells that give the win away.
    losing: Cells,
    /// The decisions that can come next, each after the move that leads to it.
    next: Vec<(Cells, usize)>,
    weight: u32,
}

/// A decision that the present board reaches. The list of them is in the order of a walk down the tree.
#[derive(Clone, Copy)]
struct Visit {
    decision: usize,
    picked: Cells,
    /// The place of the visit before it on its line.
    parent: Option<usize>,
    /// The place after all the visits beneath it.
    end: usize,
    /// The weight of the constraints that are broken at it or beneath it.
    broken: u32,
}

/// The positions to win, and the constraints that have been learned.
pub struct PlanSearch<'a> {
    oracle: &'a mut Oracle,
    rng: &'a mut SeededRng,
    /// Red is to move in each.
    starts: Vec<(Game, Playout)>,
    decisions: Vec<Decision>,
    /// The first decision of each start that has failed.
    roots: Vec<usize>,
}

impl<'a> PlanSearch<'a> {
    /// A search that has learned nothing yet about these `starts`.
    pub fn new(oracle: &'a mut Oracle, rng: &'a mut SeededRng, starts: &[Game]) -> Self {
        Self {
            oracle,
            rng,
            starts: starts.iter().map(|it| (it.clone(), playout(it))).collect(),
            decisions: Vec::new(),
            roots: Vec::new(),
        }
    }

    /// The first of these `plans` that wins.
    pub fn first_of(&mut self, plans: impl IntoIterator<Item = Numbered>) -> Option<Numbered> {
        let mut all = plans.into_iter();
        all.find(|plan| {
            !self.roots.iter().any(|&it| self.is_broken(it, plan)) && self.wins(plan) == Some(true)
        })
    }

    /// A board that wins, if one is found by the `deadline`. It starts from whichever of `plans` breaks the least.
    pub fn find(&mut self, plans: &[Numbered], deadline: Instant) -> Option<Numbered> {
        let sample = Vec::from_iter((0..200).filter_map(|_| self.rng.pick(plans)));
        let best = sample.into_iter().min_by_key(|plan| {
            let counts = self.roots.iter().map(|&it| self.broken(it, plan));
            counts.sum::<u32>()
        });
        let mut plan = best.unwrap_or_else(|| self.even_rows());
        let (mut visits, mut last) = (Vec::new(), 0);
        while Instant::now() < deadline {
            visits.clear();
            for &root in &self.roots {
                self.walk(root, None, &plan, &mut visits);
            }
            let is_broken =
                |&place: &usize| visits[place].broken > 0 && visits[place].end == place + 1;
            match Vec::from_iter((0..visits.len()).filter(is_broken)) {
                broken if !broken.is_empty() => last = self.mend(&mut plan, &visits, &broken, last),
                _ if self.wins(&plan)? => return Some(plan),
                _ => {}
            }
        }
        None
    }

    /// A board with low numbers on the even rows, which mostly answers on top.
    fn even_rows(&mut self) -> Numbered {
        let half = HIGHEST / 2;
        Numbered(std::array::from_fn(|bit| {
            1 + self.rng.below(half.into()) as u8 + if bit % 2 == 1 { 0 } else { half }
        }))
    }

    /// Whether `plan` wins from every start; `None` if the proof is too long. A failure is learned.
    fn wins(&mut self, plan: &Numbered) -> Option<bool> {
        for limit in PROBES.into_iter().chain([PROOF_LIMIT]) {
            self.rng.shuffle(&mut self.starts);
            let order = self.rng.bits() | 1;
            let mut check = Check::new(&STANDARD, limit, order, |it: &Playout| plan.step(it));
            let Some(start) = self.starts.iter().position(|it| !check.wins_by_rule(it.1)) else {
                return Some(true);
            };
            if check.visited() < limit {
                self.learn(start, &check.failure);
                return Some(false);
            }
        }
        None
    }

    /// Adds the `failure` from the start at `index`, up to its first move that gave the win away.
    fn learn(&mut self, index: usize, failure: &[(Playout, Cells)]) {
        let (mut game, mut before) = self.starts[index].clone();
        let mut from = None;
        for &(position, cell) in failure.iter().rev() {
            let reply = position.opponent.discs ^ before.opponent.discs;
            each(reply).for_each(|it| _ = game.play(column_of(it)));
            if position.blocks() == 0 {
                let decision = self.decision(from, &position, &game);
                if cell & !self.decisions[decision].losing == 0 {
                    return;
                }
                from = Some((decision, cell));
            }
            (before, _) = (position, game.play(column_of(cell)));
        }
    }

    /// The decision for `position`, that of `game`, which comes `from` a decision and its move, or is a root. It is added if it is new.
    fn decision(&mut self, from: Option<(usize, Cells)>, position: &Playout, game: &Game) -> usize {
        let siblings = match from {
            Some((parent, cell)) => self.following(parent, cell).collect(),
            None => self.roots.clone(),
        };
        let is_same = |&it: &usize| self.decisions[it].discs == position.discs();
        if let Some(found) = siblings.into_iter().find(is_same) {
            return found;
        }
        let index = self.decisions.len();
        match from {
            Some((parent, cell)) => self.decisions[parent].next.push((cell, index)),
            None => self.roots.push(index),
        }
        let open = open_cells(position);
        let losing = each(open).filter(|&it| !self.oracle.wins(game, column_of(it)));
        self.decisions.push(Decision {
            discs: position.discs(),
            open,
            losing: losing.sum(),
            next: Vec::new(),
            weight: 1,
        });
        index
    }

    /// The decisions that come after `cell` is played at `decision`.
    fn following(&self, decision: usize, cell: Cells) -> impl Iterator<Item = usize> {
        let next = self.decisions[decision].next.iter();
        next.filter(move |it| it.0 == cell).map(|it| it.1)
    }

    /// The move of `plan` at `decision`, unless it has none or it is known to lose.
    fn sound_move(&self, decision: usize, plan: &Numbered) -> Option<Cells> {
        let Decision { open, losing, .. } = self.decisions[decision];
        Some(plan.pick(open)).filter(|&it| it & !losing != 0)
    }

    /// Whether `plan` breaks any constraint from `decision` on.
    fn is_broken(&self, decision: usize, plan: &Numbered) -> bool {
        let picked = self.sound_move(decision, plan);
        let breaks = |next| self.is_broken(next, plan);
        picked.is_none_or(|cell| self.following(decision, cell).any(breaks))
    }

    /// The weight of the constraints that it breaks.
    fn broken(&self, decision: usize, plan: &Numbered) -> u32 {
        let beneath = |next| self.broken(next, plan);
        match self.sound_move(decision, plan) {
            Some(cell) => self.following(decision, cell).map(beneath).sum(),
            None => self.decisions[decision].weight,
        }
    }

    /// Adds a visit for each decision that `plan` reaches, and gives the weight of the constraints that it breaks.
    fn walk(
        &self,
        decision: usize,
        parent: Option<usize>,
        plan: &Numbered,
        visits: &mut Vec<Visit>,
    ) -> u32 {
        let (place, picked) = (visits.len(), plan.pick(self.decisions[decision].open));
        visits.push(Visit {
            decision,
            picked,
            parent,
            end: 0,
            broken: 0,
        });
        let beneath = |next| self.walk(next, Some(place), plan, visits);
        let broken = match self.sound_move(decision, plan) {
            Some(cell) => self.following(decision, cell).map(beneath).sum(),
            None => self.decisions[decision].weight,
        };
        (visits[place].end, visits[place].broken) = (visits.len(), broken);
        broken
    }

    /// Changes a cell of `plan`, other than the `last`, so that it leaves one of the `broken` lines, and gives that cell.
    ///
    /// Where no change breaks less weight than before, every broken line gains weight instead.
    fn mend(
        &mut self,
        plan: &mut Numbered,
        visits: &[Visit],
        broken: &[usize],
        last: Cells,
    ) -> Cells {
        let is_detour = self.rng.below(DETOURS) == 0;
        let turns = if is_detour { usize::MAX } else { 1 };
        let places = std::iter::successors(self.rng.pick(broken), |&it| visits[it].parent);
        let pick = |it: usize| (self.decisions[visits[it].decision].open, visits[it].picked);
        let line = Vec::from_iter(places.take(turns).map(pick));
        let (change, _, cell, changed) = self.best_change(plan, visits, &line, last);
        if change >= 0 {
            for &it in broken.iter() {
                self.decisions[visits[it].decision].weight += 1;
            }
        }
        if change > 0 {
            return 0;
        }
        *plan = changed;
        cell
    }

    /// Of a sample of the changes that alter a pick of `line`: the least added weight, a tie-break, the cell and the board.
    fn best_change(
        &mut self,
        plan: &Numbered,
        visits: &[Visit],
        line: &[(Cells, Cells)],
        last: Cells,
    ) -> (i64, u64, Cells, Numbered) {
        let mut best = (i64::MAX, 0, 0, *plan);
        for cell in each(line.iter().fold(0, |all, it| all | it.0) & !last) {
            let affected = self.affected(visits, cell);
            for number in 0..=HIGHEST {
                let mut changed = *plan;
                changed.0[cell.trailing_zeros() as usize] = number;
                let is_altered = |&(open, picked): &(Cells, Cells)| {
                    open & cell != 0 && changed.pick(open) != picked
                };
                if self.rng.below(SAMPLING) == 0 && line.iter().any(is_altered) {
                    let change = self.change(visits, &affected, &changed);
                    best = best.min((change, self.rng.bits(), cell, changed));
                }
            }
        }
        best
    }

    /// The places of the `visits` at which `cell` is open.
    fn affected(&self, visits: &[Visit], cell: Cells) -> Vec<usize> {
        let (mut place, mut found) = (0, Vec::new());
        while let Some(visit) = visits.get(place) {
            let Decision { discs, open, .. } = self.decisions[visit.decision];
            found.extend((open & cell != 0).then_some(place));
            let is_free = (discs.0 | discs.1) & cell == 0;
            place = if is_free { place + 1 } else { visit.end };
        }
        found
    }

    /// How much more weight a `changed` board breaks, given the only visits that can be `affected`.
    fn change(&self, visits: &[Visit], affected: &[usize], changed: &Numbered) -> i64 {
        let (mut total, mut done) = (0, 0);
        for &place in affected {
            let visit = visits[place];
            if place >= done && changed.pick(self.decisions[visit.decision].open) != visit.picked {
                total += i64::from(self.broken(visit.decision, changed)) - i64::from(visit.broken);
                done = visit.end;
            }
        }
        total
    }
}

/// The most answers that are remembered.
const REMEMBERED: usize = 4_000_000;

/// The solver, and whether Red wins each position that it was asked about.
pub struct Oracle {
    solver: Solver,
    known: HashMap<Key, bool, CellsHash>,
}

impl Oracle {
    /// An oracle on one thread.
    pub fn new() -> Self {
        Self {
            solver: Solver::new().with_threads(NonZeroUsize::MIN),
            known: HashMap::default(),
        }
    }

    /// Whether `column` keeps the win of Red, who is to move in `game` and has no win at once.
    pub fn wins(&mut self, game: &Game, column: Column) -> bool {
        let Ok(next) = game.after(column) else {
            return false;
        };
        if self.known.len() > REMEMBERED {
            self.known.clear();
        }
        let known = self.known.entry(key(&playout(&next)).0);
        *known.or_insert_with(|| {
            let limits = Limits::none();
            let wins = self.solver.move_reaches(game, column, Score::WIN, &limits);
            wins.unwrap_or(false)
        })
    }

    /// The columns that keep Red's win in `game`, from the centre out.
    pub fn winning(&mut self, game: &Game) -> Vec<Column> {
        let mut columns = crate::coach::tactics::natural_order(game);
        columns.retain(|&column| self.wins(game, column));
        columns
    }

    /// With how many discs the side to move wins `game`, or else loses it.
    pub fn length(&mut self, game: &Game) -> usize {
        let score = self.solver.solve(game, &Limits::none());
        match score.map(|it| it.forecast(game)) {
            Ok(Forecast::Win(discs) | Forecast::Loss(discs)) => discs,
            _ => game.shape().cells(),
        }
    }
}
