//! The `repertoire` command.

use clap::Args;
use serde_json::{Value, json};

use super::screen::{self, ScreenArgs};
use super::system;
use crate::coach::repertoire::{Card, Repertoire};
use crate::learn::Trainer;
use crate::plain;
use crate::rules::Column;
use crate::ui::Start;

/// The version of the JSON.
const FORMAT: u8 = 1;

/// Whether to train or to list, and in which form.
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  connect_four repertoire
  connect_four repertoire --plain
  connect_four repertoire --list --json")]
pub struct RepertoireArgs {
    /// Train line by line; automatic in a pipe, or when TERM is dumb
    #[arg(long, conflicts_with_all = ["list", "json"])]
    plain: bool,
    /// Print the cards, in the order in which they are taught
    #[arg(long)]
    list: bool,
    /// With --list, print JSON
    #[arg(long, requires = "list")]
    json: bool,
    #[command(flatten)]
    screen: ScreenArgs,
}

impl RepertoireArgs {
    /// Prints the cards, or trains, on the full screen where there is one.
    pub fn run(self) -> anyhow::Result<()> {
        if self.json {
            system::print(to_json(Repertoire::built_in()))
        } else if self.list {
            system::print(table(Repertoire::built_in()))
        } else if system::is_line_mode(self.plain) {
            let mut learner = screen::learner();
            let mut trainer = Trainer::new(&learner);
            plain::converse(|console| plain::take_course(console, &mut trainer, &mut learner))
        } else {
            self.screen.open(Start::Repertoire)
        }
    }
}

/// All of `repertoire`, in the published form.
fn to_json(repertoire: &Repertoire) -> Value {
    let card = |card: &Card| {
        json!({
            "moves": card.moves,
            "column": card.column.map(Column::number),
            "plan": card.plan.map(|it| it.0),
            "mirrored": card.plan.is_some_and(|it| it.1),
        })
    };
    let plans = Vec::from_iter(repertoire.plans.iter().map(|it| it.rows()));
    json!({"format": FORMAT, "cards": Value::from_iter(repertoire.cards.iter().map(card)), "plans": plans})
}

/// A line for each card: its moves, its column, and its plan's rows from the top.
fn table(repertoire: &Repertoire) -> String {
    let line = |card: &Card| {
        let [moves, column] = card.fields();
        let plan = match card.plan {
            Some((place, is_turned)) => repertoire.plans[place].turned(is_turned).to_string(),
            None => "-".to_owned(),
        };
        format!("\n{moves:<30} {column:<6} {plan}")
    };
    let lines = String::from_iter(repertoire.cards.iter().map(line));
    format!("{:<30} column plan{lines}", "moves")
}
