//! The `puzzle` command.

use anyhow::Context;
use clap::Args;
use serde::Serialize;

use super::exit::BadArgument;
use super::screen::{self, ScreenArgs};
use super::{system, values};
use crate::learn::{Filter, Kind, Learner, Puzzle, PuzzleId, PuzzleMotif, PuzzleRun};
use crate::plain::waiting;
use crate::rules::Column;
use crate::runtime::warnings;
use crate::store::disk;
use crate::ui::Start;
use crate::{notation, plain};

/// Which puzzles, whether to play them or to list them, and in which form.
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  connect_four puzzle
  connect_four puzzle --motif double-threat --length 3
  connect_four puzzle --motif defence --plain
  connect_four puzzle --mine
  connect_four puzzle --list --json")]
pub struct PuzzleArgs {
    /// Only puzzles that show this idea
    #[arg(long, value_name = "NAME", value_parser = values::listed(str::parse::<PuzzleMotif>, PuzzleMotif::ALL.map(PuzzleMotif::name).to_vec()))]
    motif: Option<PuzzleMotif>,
    /// Only wins in N of your discs, from 2 to 7
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = values::by(|text| values::whole(text, Puzzle::LENGTHS)))]
    length: Option<usize>,
    /// Start with the puzzle that has this id, or list it alone
    #[arg(long, value_name = "ID", value_parser = values::by(PuzzleId::read))]
    id: Option<PuzzleId>,
    /// The mistakes in your own finished games
    #[arg(long, conflicts_with_all = ["motif", "length"])]
    mine: bool,
    /// Play line by line; automatic in a pipe, or when TERM is dumb
    #[arg(long, conflicts_with_all = ["list", "json"])]
    plain: bool,
    /// Print the puzzles, easiest first, instead of playing
    #[arg(long)]
    list: bool,
    /// With --list, print JSON, which holds the solutions too
    #[arg(long, requires = "list")]
    json: bool,
    #[command(flatten)]
    screen: ScreenArgs,
}

impl PuzzleArgs {
    /// Prints the list, or sets puzzles, on the full screen where there is one.
    pub fn run(self) -> anyhow::Result<()> {
        if self.list && self.mine {
            system::print(self.list_mistakes()?)
        } else if self.list {
            system::print(self.list_built_in()?)
        } else if system::is_line_mode(self.plain) {
            let mut learner = screen::learner();
            let mut run = self.choose(&learner)?;
            plain::converse(|console| plain::take_course(console, &mut run, &mut learner))
        } else {
            let mut launch = screen::remembered(Start::Mistakes);
            // On the full screen, mistakes need not wait until every game is judged.
            if !self.mine || self.id.is_some() {
                launch.start = Start::Puzzles(Box::new(self.choose(&launch.learner)?));
            }
            self.screen.run(launch, None)
        }
    }

    /// What the options ask of a puzzle.
    const fn filter(&self) -> Filter {
        Filter {
            motif: self.motif,
            length: self.length,
            id: self.id,
        }
    }

    /// The run that the options ask for.
    fn choose(&self, learner: &Learner) -> anyhow::Result<PuzzleRun> {
        if self.mine {
            let run = PuzzleRun::of_mistakes(self.mistakes()?, self.id, learner);
            return run.context("no mistake was found in your finished games: play one first");
        }
        let run = PuzzleRun::chosen(self.filter(), learner);
        Ok(run.ok_or_else(|| BadArgument(self.filter().refusal()))?)
    }

    /// The player's mistakes, once every game is judged. One of them must have any id that is given.
    fn mistakes(&self) -> anyhow::Result<Vec<Puzzle>> {
        waiting::judge_latest(disk::JUDGED_GAMES);
        let all = Puzzle::of_mistakes(&warnings::read_and_warn(disk::mistakes));
        match self.id.filter(|&id| all.iter().all(|it| it.id != id)) {
            Some(id) => Err(BadArgument(format!("none of your mistakes has the id {id}")).into()),
            None => Ok(all),
        }
    }

    /// The list of the player's mistakes, and when each is due.
    fn list_mistakes(&self) -> anyhow::Result<String> {
        let (all, learner) = (self.mistakes()?, screen::learner());
        let chosen = all.iter().filter(|it| self.filter().allows(it));
        let wait = |it: &Puzzle| learner.puzzles.schedule.wait(it.id, learner.today);
        let rows = Vec::from_iter(chosen.filter_map(|it| MistakeRow::new(it, wait(it))));
        Ok(match self.json {
            true => serde_json::to_string(&rows)?,
            false => MistakeRow::table(&rows),
        })
    }

    /// The list of the chosen puzzles. Scripts expect wins, so a defence is listed only when it is asked for.
    fn list_built_in(&self) -> anyhow::Result<String> {
        let by_id = Filter {
            id: self.id,
            ..Filter::default()
        };
        let is_known = by_id.puzzles().next().is_some();
        anyhow::ensure!(is_known, BadArgument(by_id.refusal()));
        let any_goal = self.motif.is_some() || (self.id.is_some() && !self.json);
        let mut puzzles = Vec::from_iter(self.filter().puzzles());
        puzzles.retain(|it| any_goal || it.length().is_some());
        puzzles.sort_by_key(|puzzle| (puzzle.rating, puzzle.id));
        Ok(match self.json {
            true => json(&puzzles)?,
            false => table(&puzzles),
        })
    }
}

/// One built-in puzzle, in the published form.
#[derive(Serialize)]
struct Row {
    id: String,
    moves: String,
    #[serde(flatten)]
    answer: Answer,
    rating: Option<u16>,
    theme: String,
}

/// The line of a win, or the right first moves of any other puzzle.
#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Answer {
    Solution(Vec<usize>),
    Accepted(Vec<usize>),
}

/// One of the player's mistakes, in the published form.
#[derive(Serialize)]
struct MistakeRow {
    id: String,
    moves: String,
    accepted: Vec<usize>,
    played: usize,
    columns: usize,
    rows: usize,
    connect: usize,
    due_in_days: u64,
}

impl MistakeRow {
    /// The row of a puzzle that is due in so many days; `None` unless it is a mistake.
    fn new(puzzle: &Puzzle, due_in_days: u64) -> Option<Self> {
        let Kind::Mistake { played } = puzzle.kind else {
            return None;
        };
        let shape = puzzle.start().shape();
        Some(Self {
            id: puzzle.id.to_string(),
            moves: notation::format(puzzle.start()),
            accepted: numbers(&puzzle.exercise.accepted),
            played: played.number(),
            columns: shape.columns(),
            rows: shape.rows(),
            connect: shape.connect(),
            due_in_days,
        })
    }

    /// A heading and a line for each of `rows`, which gives no answer away.
    fn table(rows: &[Self]) -> String {
        let lines = rows.iter().map(|row| {
            let due = match row.due_in_days {
                0 => "today".to_owned(),
                1 => "tomorrow".to_owned(),
                days => format!("in {days} days"),
            };
            let board = format!("{}x{} connect {}", row.columns, row.rows, row.connect);
            let (id, played, moves) = (&row.id, row.played, &row.moves);
            format!("\n{id}  {due:<11}  {board:<15}  {played:<6}  {moves}")
        });
        let heading = "id        due          board            played  moves";
        heading.to_owned() + &lines.collect::<String>()
    }
}

/// A JSON array of built-in `puzzles`, solutions included.
fn json(puzzles: &[&Puzzle]) -> serde_json::Result<String> {
    let row = |puzzle: &&Puzzle| Row {
        id: puzzle.id.to_string(),
        moves: notation::format(puzzle.start()),
        answer: match puzzle.length() {
            Some(_) => Answer::Solution(numbers(puzzle.solution())),
            None => Answer::Accepted(numbers(&puzzle.exercise.accepted)),
        },
        rating: puzzle.rating.map(|it| it.0),
        theme: theme(puzzle),
    };
    serde_json::to_string(&puzzles.iter().map(row).collect::<Vec<_>>())
}

/// A heading and a line for each of the built-in `puzzles`, which gives no solution away.
fn table(puzzles: &[&Puzzle]) -> String {
    let lines = puzzles.iter().map(|puzzle| {
        let (id, theme, moves) = (puzzle.id, theme(puzzle), notation::format(puzzle.start()));
        let win = puzzle.length().map(|it| format!("win in {it}"));
        let task = win.as_deref().unwrap_or("defend");
        let rating = puzzle.rating.map(|it| it.to_string()).unwrap_or_default();
        format!("\n{id}  {task:<8}  {rating:<10}  {theme:<15}  {moves}")
    });
    let heading = "id        task      rating      theme            moves";
    heading.to_owned() + &lines.collect::<String>()
}

/// The main motif, which the lists call the theme.
fn theme(puzzle: &Puzzle) -> String {
    let first = puzzle.motifs.first().map(ToString::to_string);
    first.unwrap_or_default()
}

/// The numbers of `columns`.
fn numbers(columns: &[Column]) -> Vec<usize> {
    columns.iter().map(|it| it.number()).collect()
}
