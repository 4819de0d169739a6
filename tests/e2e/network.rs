//! `host` and `join` in line mode: real binaries, on loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use tempfile::TempDir;

use crate::pipe::{Ended, Program, after, grids, run};
use crate::relay::Relay;

/// Far longer than anything should take.
const LIMIT: Duration = Duration::from_secs(30);

/// Whether the players have a home folder each, or share one as on one machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Homes {
    Two,
    One,
}

pub const HOMES: [Homes; 2] = [Homes::Two, Homes::One];

/// A running program whose stdin stays open until it is ended.
pub struct Player {
    pub home: Arc<TempDir>,
    child: Child,
    lines: Receiver<String>,
    seen: String,
}

impl Player {
    pub fn start(arguments: &str) -> Self {
        Self::start_in(Arc::new(TempDir::new().unwrap()), arguments)
    }

    pub fn start_in(home: Arc<TempDir>, arguments: &str) -> Self {
        let mut program = Program::new(arguments.split_whitespace());
        program.command.env("CONNECT_FOUR_HOME", home.path());
        let mut child = program.start();
        let stdout = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || stdout.lines().try_for_each(|it| sender.send(it.unwrap())));
        let seen = String::new();
        Self {
            home,
            child,
            lines,
            seen,
        }
    }

    /// A host with the code `pin`, and its port.
    pub fn host(options: &str) -> (Self, u16) {
        let mut host = Self::start(&format!("host --port 0 --code pin {options}"));
        let line = host.wait_for("Listening on ");
        let port = line.strip_prefix("Listening on 127.0.0.1:").unwrap();
        (
            host,
            port.strip_suffix(", code pin").unwrap().parse().unwrap(),
        )
    }

    pub fn guest(port: u16) -> Self {
        Self::start(&format!("join 127.0.0.1:{port} --code pin"))
    }

    /// A guest for this host, with the host's home folder or one of its own.
    pub fn guest_in(&self, homes: Homes, port: u16) -> Self {
        let join = format!("join 127.0.0.1:{port} --code pin");
        match homes {
            Homes::Two => Self::start(&join),
            Homes::One => Self::start_in(Arc::clone(&self.home), &join),
        }
    }

    /// Types each word on a line.
    pub fn answer(&mut self, answers: &str) -> &mut Self {
        let lines = answers.replace(' ', "\n") + "\n";
        let stdin = self.child.stdin.as_mut().unwrap();
        stdin.write_all(lines.as_bytes()).unwrap();
        self
    }

    /// The next line that holds `text`.
    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> String {
        while let Ok(line) = self.lines.recv_timeout(LIMIT) {
            self.seen += &format!("{line}\n");
            if line.contains(text) {
                return line;
            }
        }
        panic!("no {text:?} in:\n{}", self.seen);
    }

    fn close_input(&mut self) {
        self.child.stdin = None;
    }

    /// Waits for the program to end by itself.
    #[track_caller]
    pub fn end(&mut self) -> Ended {
        let rest = std::iter::from_fn(|| self.lines.recv_timeout(LIMIT).ok());
        let stdout = rest.fold(self.seen.clone(), |seen, line| seen + &line + "\n");
        let closed = self.lines.try_recv() == Err(mpsc::TryRecvError::Disconnected);
        assert!(closed, "still running after:\n{stdout}");
        let (mut stderr, mut pipe) = (String::new(), self.child.stderr.take().unwrap());
        pipe.read_to_string(&mut stderr).unwrap();
        let code = self.child.wait().unwrap().code();
        Ended {
            code,
            stdout,
            stderr,
        }
    }

    /// Kills the program, and starts `arguments` with the same home folder.
    pub fn restart(mut self, arguments: &str) -> Self {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
        Self::start_in(Arc::clone(&self.home), arguments)
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Both outputs of two scripts that play each other to the end of their input.
pub fn play(host: Player, port: u16, scripts: [&str; 2]) -> [String; 2] {
    play_in(Homes::Two, host, port, scripts)
}

fn play_in(homes: Homes, mut host: Player, port: u16, scripts: [&str; 2]) -> [String; 2] {
    let mut guest = host.guest_in(homes, port);
    host.answer(scripts[0]).close_input();
    guest.answer(scripts[1]).close_input();
    [host.end().clean(), guest.end().clean()]
}

pub fn results(output: &str) -> Vec<&str> {
    output.lines().filter(|line| line.ends_with('!')).collect()
}

/// The error of a run that must fail.
#[track_caller]
fn failure(arguments: &str) -> String {
    let ended = run(arguments, "");
    assert_eq!(ended.code, Some(1), "{ended:?}");
    ended.stderr
}

/// A win for the host, a win for the guest after two take-back requests, and a resignation.
const SERIES: [&str; 2] = [
    "1 1 1 1 y 5 n 5 y undo 6 6 6 y 4",
    "2 2 2 y 3 undo 3 undo 3 y 3 3 3 y resign",
];

#[test]
fn two_scripts_play_a_series() {
    HOMES.into_iter().for_each(play_a_series);
}

fn play_a_series(homes: Homes) {
    let (host, port) = Player::host("");
    let [host, guest] = play_in(
        homes,
        host,
        port,
        ["1 1 1 1 y 5 5 5 n", "2 2 2 y 3 3 3 3 y"],
    );
    assert_eq!(grids(&host), grids(&guest));
    assert_eq!(grids(&host).len(), 16);
    assert_eq!(results(&host), ["Red wins!"; 2]);
    assert_eq!(results(&guest), ["Red wins!"; 2]);
    let scores = ["You 0, Friend 1, ties 0.", "You 1, Friend 1, ties 0."];
    assert_eq!(after("Score: ", &guest), scores);
    assert_eq!(after("Red, choose a column (1-7):", &host).len(), 4);
    assert_eq!(after("Yellow, choose a column (1-7):", &host).len(), 3);
    assert!(guest.ends_with("Your friend has left.\n"), "{guest}");
}

#[test]
fn the_guest_gets_the_hosts_board_and_refused_answers_cost_no_turn() {
    let (host, port) = Player::host("--size 2x1 --connect 2");
    let [host, guest] = play(host, port, ["undo cat 1", "1 3 redo 2"]);
    assert_eq!(
        (
            after("Error: ", &host).len(),
            after("Error: ", &guest).len()
        ),
        (2, 3)
    );
    assert_eq!(grids(&guest).last(), Some(&" R Y"));
    assert_eq!([results(&host), results(&guest)], [["It's a tie!"]; 2]);
}

#[test]
fn both_boards_agree_through_a_relay_that_cuts_changes_drops_and_replays() {
    let series = |seed| {
        let (host, port) = Player::host("");
        let relay = Relay::start(port, seed, 8);
        let [host, guest] = play_in(HOMES[seed as usize % 2], host, relay.port, SERIES);
        assert!(relay.connections() > 8, "seed {seed}");
        assert_eq!(grids(&host).last(), grids(&guest).last(), "seed {seed}");
        for output in [&host, &guest] {
            assert_eq!(results(output), ["Red wins!"; 3], "seed {seed}: {output}");
            assert!(!output.contains("Error:"), "seed {seed}: {output}");
        }
        let heard = |output| {
            after("Friend played column ", output)
                .concat()
                .replace('.', "")
        };
        // The first move is not announced if it is on the board when the players meet.
        assert_eq!(heard(&host), "222333333");
        assert!(
            ["1111556664", "111556664"].contains(&&*heard(&guest)),
            "seed {seed}: {guest}"
        );
        assert_eq!(after("Score: ", &host)[2], "You 2, Friend 1, ties 0.");
    };
    thread::scope(|scope| (0..6).for_each(|seed| drop(scope.spawn(move || series(seed)))));
}

#[test]
fn the_printed_command_joins_and_a_goodbye_ends_a_side_that_is_at_its_prompt() {
    let mut host = Player::start("host --port 0");
    let line = host.wait_for("connect_four join 127.0.0.1:");
    let mut guest = Player::start(line.split_once("connect_four").unwrap().1);
    host.answer("resign").wait_for("Play again?");
    guest.answer("n");
    assert!(host.end().clean().ends_with("Your friend has left.\n"));
    assert!(
        guest
            .end()
            .clean()
            .contains("Friend resigned.\nYellow wins!")
    );
}

#[test]
fn a_restarted_guest_gets_the_game_as_it_stood() {
    HOMES.into_iter().for_each(restart_the_guest);
}

fn restart_the_guest(homes: Homes) {
    let (mut host, port) = Player::host("");
    let mut guest = host.guest_in(homes, port);
    host.answer("1 1 1 1 n");
    guest.answer("2").wait_for("Friend played");
    guest.wait_for("Friend played");
    let mut guest = guest.restart(&format!("join 127.0.0.1:{port} --code PIN"));
    let guest = guest.answer("2 2").end().clean();
    assert!(grids(&guest)[0].ends_with(" R . . . . . .\n R Y . . . . ."));
    let host = host.end().clean();
    assert!(host.contains("The link is lost") && results(&host) == ["Red wins!"]);
}

#[test]
fn a_killed_host_goes_on_from_its_save_and_the_guest_finds_it_again() {
    let again = "host --code pin --port PORT";
    for (homes, command) in [
        (Homes::Two, "resume"),
        (Homes::Two, again),
        (Homes::One, again),
    ] {
        let (mut host, port) = Player::host("");
        let mut guest = host.guest_in(homes, port);
        host.answer("7 undo 1 1");
        guest.answer("7 y 2").wait_for("Friend played column 1");
        guest.wait_for("Friend played column 1");
        let mut host = host.restart(&command.replace("PORT", &port.to_string()));
        host.answer("1 1 n");
        let guest = guest.answer("2 2").end().clean();
        assert_eq!(grids(&guest).last(), grids(&host.end().clean()).last());
        assert_eq!(
            after("Friend played column ", &guest).concat(),
            "7.1.1.1.1."
        );
    }
}

#[test]
fn another_game_with_the_same_code_leaves_a_guests_save_whole() {
    for board in ["--size 5x4", ""] {
        let (mut host, port) = Player::host("");
        let mut guest = Player::guest(port);
        host.answer("7 7");
        guest.answer("6").wait_for("Friend played");
        guest.answer("q").end().clean();
        let (mut other, port) = Player::host(board);
        let mut guest = guest.restart(&format!("join 127.0.0.1:{port} --code pin"));
        other.answer("1");
        guest.answer("q").end().clean();
        let games = guest.home.path().join("games").read_dir().unwrap();
        assert_eq!(games.count(), 2, "{board}");
    }
}

#[test]
fn a_host_that_names_another_board_starts_a_new_game() {
    for (board, resumes) in [("", true), ("--size 9x7", true), ("--size 7x6", false)] {
        let (mut host, port) = Player::host("--size 9x7");
        host.answer("9");
        Player::guest(port).wait_for("Friend played");
        let mut host = host.restart(&format!("host --port 0 --code pin {board}"));
        host.wait_for("Your friend joins with");
        assert_eq!(host.seen.contains("goes on"), resumes, "{board}");
    }
}

#[test]
fn the_coach_is_off_until_the_game_ends() {
    let (host, port) = Player::host("--size 3x2 --connect 2");
    let [host, _] = play(host, port, ["1 hint eval review 2 review", "3 y"]);
    let refusals = ["the coach waits until this game is over."; 3];
    assert_eq!(after("Error: ", &host), refusals);
    assert!(
        host.split_once("Play again?")
            .unwrap()
            .1
            .contains("Accuracy")
    );
}

#[test]
fn each_failure_to_meet_says_what_to_try() {
    let (_host, port) = Player::host("");
    let join = |port, code| failure(&format!("join 127.0.0.1:{port} --code {code}"));
    assert!(join(port, "pun").contains("wrong code: check it"));
    assert!(failure(&format!("host --port {port}")).contains("in use: try another port"));
    // The near end of a connection holds its port, so no other test's host can be listening there.
    let held = TcpStream::connect(("127.0.0.1", port)).unwrap();
    assert!(
        join(held.local_addr().unwrap().port(), "pin").contains("refused the connection: check")
    );
}

#[test]
fn bad_arguments_are_refused_before_any_socket_is_opened() {
    for (arguments, cause) in [
        ("host --port 65536", "too large"),
        ("host --port -1", "negative"),
        ("host --listen a/b", "not a machine's name"),
        ("host --code=---", "a letter or a digit"),
        ("join 127.0.0.1:x --code a", "the port after the colon"),
        ("join 127.0.0.1:1", "--code"),
        (
            "join 127.0.0.1:1 --code a --name Seventeen-letters",
            "too long",
        ),
    ] {
        let ended = run(arguments, "");
        assert!(
            ended.code == Some(2) && ended.stderr.contains(cause),
            "{ended:?}"
        );
    }
}
