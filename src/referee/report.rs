//! The results of a match or a rating, for people and as JSON.

use std::time::Duration;

use serde_json::{Value, json};

use super::standings::PlayerRecord;
use super::{Match, MatchGame, Standings, stderr_lines};
use crate::coach::Mistake;
use crate::notation;
use crate::rules::{Game, Move, Outcome, Shape};

/// The format of the JSON of `match` and `rate`.
const JSON_FORMAT: u64 = 1;
/// The most better moves that are named for an error.
const SHOWN_MOVES: usize = 3;

/// Who played what, the result, and then a paragraph on each player that was named.
pub fn text(settings: &Match, standings: &Standings) -> String {
    let (first, second) = (&settings.first, settings.second.as_ref());
    let second = second.map_or("the steps of adaptive".to_owned(), ToString::to_string);
    let (shape, seed) = (settings.shape, settings.seed);
    let heading = format!("{first} against {second}, on {shape} with seed {seed}");
    let (mut lines, played, games) = (vec![heading], standings.results.games(), settings.games);
    lines.extend((played < games).then(|| format!("Stopped after {played} of {games} games.")));
    if played > 0 {
        lines.extend(summary(settings, standings));
        for (player, record) in settings.named().zip(&standings.players) {
            lines.extend([String::new(), player.to_string()]);
            lines.extend(paragraph(record).iter().map(|line| format!("  {line}")));
        }
    }
    lines.join("\n")
}

/// One object, with the fields of `match --json` or of `rate --json`.
pub fn json(settings: &Match, standings: &Standings) -> Value {
    let (results, [first, second]) = (standings.results, &standings.players);
    let mut json = match &settings.second {
        Some(opponent) => json!({
            "players": [settings.first.to_string(), opponent.to_string()],
            "forfeits": [first.forfeits, second.forfeits],
            "elo": standings.elo(),
            "accuracy": [first.tally.accuracy(), second.tally.accuracy()],
        }),
        None => json!({
            "player": settings.first.to_string(),
            "strength": standings.rating.estimate(),
            "words": standings.rating.estimate().words(),
            "accuracy": first.tally.accuracy(),
            "forfeits": first.forfeits,
        }),
    };
    json["format"] = JSON_FORMAT.into();
    json["seed"] = settings.seed.to_string().into();
    json["games"] = results.games().into();
    json["distinct_games"] = standings.distinct_games().into();
    json["wins"] = results.wins.into();
    json["ties"] = results.ties.into();
    json["losses"] = results.losses.into();
    if let Some(rules) = settings.shape.rules().unusual_word() {
        json["rules"] = rules.into();
    }
    json
}

/// Each kept forfeit under its player's name, for stderr where stdout has the JSON.
pub fn forfeits(settings: &Match, standings: &Standings) -> Vec<String> {
    let mut lines = Vec::new();
    for (player, record) in settings.named().zip(&standings.players) {
        lines.extend((record.forfeits > 0).then(|| player.to_string()));
        lines.extend(forfeit_lines(record).iter().map(|line| format!("  {line}")));
    }
    lines
}

/// A game as a line that `review --file` reads, with its result in a comment.
pub fn game_line(played: &MatchGame) -> String {
    let result = match (played.outcome(), &played.forfeit) {
        (Some(Outcome::Win(side)), Some(_)) => format!("{side} won by a forfeit"),
        (Some(Outcome::Win(side)), None) => format!("{side} won"),
        _ => "a tie".to_owned(),
    };
    let (number, seat) = (played.pairing.number, played.pairing.seat);
    let moves = notation::format(&played.game);
    format!("{moves} # game {number}: the first player is {seat}; {result}")
}

/// The score, and the Elo difference or the strength.
fn summary(settings: &Match, standings: &Standings) -> Vec<String> {
    let (results, name) = (standings.results, settings.first.short_name());
    let (points, games) = (results.points(), results.games());
    let mut lines = vec![format!("Score of {name}: {points} of {games} ({results})")];
    let distinct = standings.distinct_games();
    if !settings.has_openings || distinct < games as usize {
        lines.push(format!("Different games: {distinct} of {games}. One that repeats counts once towards the interval."));
    }
    if settings.second.is_some() {
        lines.push(format!("Elo difference: {}", standings.elo()));
        return lines;
    }
    let step = standings.rating.estimate();
    let interval = format!("95% interval: {:.1} to {:.1}", step.low, step.high);
    let strength = format!("Strength: step {:.1} of 20 ({interval})", step.estimate);
    lines.push(strength);
    lines.push(match step.is_rough() {
        true => format!("{name} may be {}, but more games would tell.", step.words()),
        false => format!("{name} is {}.", step.words()),
    });
    let doubt = "The steps and the levels are measured on 7x6, so here this is a rough guide.";
    lines.extend((settings.shape != Shape::STANDARD).then(|| doubt.to_owned()));
    lines
}

/// A player's accuracy, times, errors and forfeits.
fn paragraph(record: &PlayerRecord) -> Vec<String> {
    let (kept, choices) = (record.tally.kept, record.tally.choices);
    let mut lines = vec![match record.tally.accuracy() {
        Some(share) => format!(
            "Accuracy: {:.0}% ({kept} of {choices} proven moves where the choice mattered)",
            100.0 * share
        ),
        None => "Accuracy: no move was proven to matter".to_owned(),
    }];
    let longest = time(record.times.longest);
    let times = |mean| format!("Time for a move: mean {}, longest {longest}", time(mean));
    lines.extend(record.times.mean().map(times));
    lines.extend((!record.errors.is_empty()).then(|| "Plainest errors:".to_owned()));
    for error in &record.errors {
        lines.push(format!("  {}", describe(error)));
        let after = error.game.after(error.played);
        lines.extend(after.map(|game| format!("    {}", review_command(&game))));
    }
    lines.extend(forfeit_lines(record));
    lines
}

/// The count of a player's forfeits, and the first of each kind.
fn forfeit_lines(record: &PlayerRecord) -> Vec<String> {
    let mut lines =
        Vec::from_iter((record.forfeits > 0).then(|| format!("Forfeits: {}", record.forfeits)));
    for played in &record.forfeited {
        let (number, moves) = (played.pairing.number, notation::format(&played.game));
        if let Some((_, forfeit)) = &played.forfeit {
            lines.push(format!("  Game {number}, in position {moves}: {forfeit}."));
            lines.extend(stderr_lines(&forfeit.stderr).map(|line| format!("    {line}")));
        }
    }
    lines
}

/// What an error gave away, and what would have kept it.
fn describe(error: &Mistake) -> String {
    let (ply, depth) = (error.game.ply() + 1, error.depth);
    let name = |played: &Move| match played {
        Move::Drop(_) | Move::Pop(_) => played.to_string(),
        Move::Tie => "the tie".to_owned(),
    };
    let better = Vec::from_iter(error.accepted.iter().take(SHOWN_MOVES).map(name)).join(" or ");
    let played = name(&error.played);
    let effect = match (depth, error.was_winning) {
        (1, true) => format!("missed a win in 1 with {better}"),
        (1, false) => format!("let the opponent win in 1, which {better} would have prevented"),
        (_, true) => format!("gave away a win, which {better} would have kept"),
        (_, false) => format!("allowed a win in {depth}, where {better} would have tied"),
    };
    format!("Move {ply}: playing {played} {effect}.")
}

/// The command that reviews `game`.
fn review_command(game: &Game) -> String {
    let (shape, usual) = (game.shape(), Shape::STANDARD);
    let size = |it: Shape| format!("{}x{}", it.columns(), it.rows());
    let word = shape.rules().unusual_word();
    let options = [
        (size(shape) != size(usual)).then(|| format!(" --size {}", size(shape))),
        (shape.connect() != usual.connect()).then(|| format!(" --connect {}", shape.connect())),
        word.map(|rules| format!(" --rules {rules}")),
    ];
    let options: String = options.into_iter().flatten().collect();
    format!("connect_four review {}{options}", notation::format(game))
}

/// A length of time, in the unit that suits it.
fn time(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds @ 1.0.. => format!("{seconds:.2} s"),
        seconds @ 0.01.. => format!("{:.0} ms", 1000.0 * seconds),
        seconds @ 0.0001.. => format!("{:.1} ms", 1000.0 * seconds),
        _ => "under 0.1 ms".to_owned(),
    }
}
