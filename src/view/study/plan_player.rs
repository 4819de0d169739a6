//! A plan as the filled board, with its rule beside it.

use std::time::Duration;

use super::Page;
use crate::app::study::{PlanPlayer, Role};
use crate::rules::Outcome;
use crate::view::board::{Mark, Scene};

/// The page for `player` at the time `now`.
pub fn page(player: &PlanPlayer, now: Duration) -> Page<'_> {
    let (plan, game) = (player.plan(), player.game());
    let (side, goes_on) = (plan.side(), game.outcome().is_none());
    let mut scene = Scene::in_play(
        game,
        player.board(),
        now,
        goes_on && player.role() != Role::Look,
    );
    scene.has_row_numbers = true;
    if goes_on {
        scene.point_at(plan.line());
        scene.tint(plan.cells(), side);
    }
    let heading = match player.role() {
        Role::Look => format!("{side}'s plan"),
        Role::Beat => format!("Try to beat {side}'s plan"),
        Role::CarryOut => format!("Carry out {side}'s plan"),
    };
    Page {
        scene,
        is_playable: player.role() != Role::Look,
        heading,
        status: status(player),
        text: [plan.rule()]
            .into_iter()
            .chain(legend(player).filter(|_| goes_on))
            .collect(),
    }
}

/// What the marks on the board mean, if there are any.
fn legend(player: &PlanPlayer) -> Option<String> {
    let (plan, side) = (player.plan(), player.plan().side());
    let letter = Mark::future_label(side);
    let sure = format!("Cells marked {letter} can fall only to {side}.");
    let line = "The line that decides is picked out.".to_owned();
    let sentences = [
        (plan.cells().is_empty(), sure),
        (plan.line().is_empty(), line),
    ];
    let sentences = sentences.into_iter().filter(|it| !it.0).map(|it| it.1);
    sentences.reduce(|first, second| format!("{first} {second}"))
}

/// The result, or the player's side and the last reply.
fn status(player: &PlanPlayer) -> String {
    let game = player.game();
    let reply = game.moves()[player.plan().start().ply()..].last();
    match (game.outcome(), player.player(), reply) {
        (Some(Outcome::Win(winner)), you, _) if you == Some(winner) => "You win.".to_owned(),
        (Some(Outcome::Win(winner)), ..) => format!("{winner} wins."),
        (Some(Outcome::Tie), ..) => "The board is full.".to_owned(),
        (None, None, _) => format!("{} is to move.", game.turn()),
        (None, Some(you), None) => format!("You are {you}."),
        (None, Some(you), Some(column)) => {
            format!("You are {you}. {} played column {column}.", you.other())
        }
    }
}
