//! The `puzzle` command.

use std::process::ExitCode;

use anyhow::Context;
use clap::Args;

use super::exit::BadArgument;
use super::puzzle_list::MistakeRow;
use super::screen::ScreenArgs;
use super::{filter, puzzle_list, values};
use super::{launch, system};
use crate::learn::Learner;
use crate::learn::puzzle::{Filter, Puzzle, PuzzleId, PuzzleMotif, PuzzleRun};
use crate::plain::{self, judging};
use crate::runtime::warnings;
use crate::store::disk;
use crate::ui::Start;

/// The end of `puzzle --help`.
const EXAMPLES: &str = "\
Examples:
  connect_four puzzle
  connect_four puzzle --motif double-threat --length 3
  connect_four puzzle --motif defence --plain
  connect_four puzzle --mine
  connect_four puzzle --list --json";

/// Which puzzles, whether to play them or to list them, and in which form.
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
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
    pub fn run(self) -> anyhow::Result<ExitCode> {
        if self.list && self.mine {
            self.print_mistakes()?;
        } else if self.list {
            self.print_list()?;
        } else if system::is_line_mode(self.plain) {
            let mut learner = launch::learner();
            let mut run = self.choose(&learner)?;
            plain::converse(|console| plain::take_course(console, &mut run, &mut learner))?;
        } else {
            let mut launch = launch::remembered(Start::Mistakes);
            // On the full screen, mistakes need not wait until every game is judged.
            if !self.mine || self.id.is_some() {
                launch.start = Start::Puzzles(Box::new(self.choose(&launch.learner)?));
            }
            self.screen.run(launch)?;
        }
        Ok(ExitCode::SUCCESS)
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
        judging::judge_latest(disk::JUDGED_GAMES);
        let all = Puzzle::of_mistakes(&warnings::read_and_warn(disk::mistakes));
        match self.id.filter(|&id| all.iter().all(|it| it.id() != id)) {
            Some(id) => Err(BadArgument(format!("none of your mistakes has the id {id}")).into()),
            None => Ok(all),
        }
    }

    /// Prints the player's mistakes, and when each is due.
    fn print_mistakes(&self) -> anyhow::Result<()> {
        let (all, learner) = (self.mistakes()?, launch::learner());
        let chosen = all.iter().filter(|it| self.filter().allows(it));
        let row = |it: &Puzzle| {
            MistakeRow::new(it, learner.puzzles.schedule().wait(it.id(), learner.today))
        };
        let rows: Vec<MistakeRow> = chosen.filter_map(row).collect();
        filter::print(&match self.json {
            true => serde_json::to_string(&rows)?,
            false => MistakeRow::table(&rows),
        })?;
        Ok(())
    }

    /// Prints the chosen puzzles. Scripts expect wins, so a defence is listed only when it is asked for.
    fn print_list(&self) -> anyhow::Result<()> {
        let by_id = Filter {
            id: self.id,
            ..Filter::default()
        };
        if by_id.puzzles().next().is_none() {
            return Err(BadArgument(by_id.refusal()).into());
        }
        let any_goal = self.motif.is_some() || (self.id.is_some() && !self.json);
        let puzzles = self.filter().puzzles();
        let mut puzzles: Vec<_> = puzzles
            .filter(|it| any_goal || it.length().is_some())
            .collect();
        puzzles.sort_by_key(|puzzle| (puzzle.rating(), puzzle.id()));
        filter::print(&match self.json {
            true => puzzle_list::json(&puzzles)?,
            false => puzzle_list::table(&puzzles),
        })?;
        Ok(())
    }
}
