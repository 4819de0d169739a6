//! Replays conversations that were recorded between two copies of release 0.1.0, against today's
//! host and today's guest. A line may gain fields, but may not lose or change one.
//!
//! Each line of a recording is one step, and pings are left out:
//!
//! | Step | Meaning |
//! |---|---|
//! | `guest joins CODE` | the guest starts; the host's code is always `pin` |
//! | `SIDE types WORD` | a line of input |
//! | `SIDE sends LINE` | a line that reached the other side |
//! | `SIDE loses LINE` | a line that was sent and did not arrive |
//! | `link breaks` | the connection is closed at both ends |
//! | `SIDE exits CODE` | the program has ended by itself |

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::time::{Duration, Instant};
use std::{fs, thread};

use serde_json::Value;

use crate::network::Player;

/// Far longer than anything should take.
const LIMIT: Duration = Duration::from_secs(30);

/// The program under test, and the test's end of its connection.
struct Replay {
    program: Player,
    connect: Box<dyn Fn() -> TcpStream>,
    connection: Option<BufReader<TcpStream>>,
    /// The token in the program's first `hello`, which stands in for the recorded one.
    token: Option<Value>,
}

impl Replay {
    fn start(side: &str, code: &str) -> Self {
        let (program, connect): (_, Box<dyn Fn() -> TcpStream>) = if side == "host" {
            let (host, port) = Player::host("");
            let dial = move || TcpStream::connect(("127.0.0.1", port)).unwrap();
            (host, Box::new(dial))
        } else {
            let listener = TcpListener::bind("127.0.0.1:0").unwrap();
            let address = listener.local_addr().unwrap();
            let guest = Player::start(&format!("join {address} --code {code}"));
            (guest, Box::new(move || accept(&listener)))
        };
        Self {
            program,
            connect,
            connection: None,
            token: None,
        }
    }

    fn connection(&mut self) -> &mut BufReader<TcpStream> {
        self.connection.get_or_insert_with(|| {
            let socket = (self.connect)();
            socket.set_read_timeout(Some(LIMIT)).unwrap();
            BufReader::new(socket)
        })
    }

    fn send(&mut self, line: &str) {
        let socket = self.connection().get_mut();
        socket.write_all(format!("{line}\n").as_bytes()).unwrap();
    }

    /// Checks the program's next line, other than a ping, against the `recorded` one.
    fn expect(&mut self, recorded: &str, place: &str) {
        // Pings come once a second, so counting them bounds the wait.
        let lines = self.connection().lines().map_while(Result::ok);
        let lines = lines.take(LIMIT.as_secs() as usize);
        let mut messages = lines.map(|line| serde_json::from_str::<Value>(&line).unwrap());
        let sent = messages.find(|message| message["type"] != "ping");
        let sent = sent.unwrap_or_else(|| panic!("{place}: nothing was sent"));
        let mut recorded: Value = serde_json::from_str(recorded).unwrap();
        if let Some(token) = recorded.get_mut("token") {
            assert!(sent["token"].is_string(), "{place}: got {sent}");
            *token = self.token.get_or_insert(sent["token"].clone()).clone();
        }
        assert!(includes(&sent, &recorded), "{place}: got {sent}");
    }
}

/// The next connection, which must come within the limit.
fn accept(listener: &TcpListener) -> TcpStream {
    listener.set_nonblocking(true).unwrap();
    let started = Instant::now();
    while started.elapsed() < LIMIT {
        if let Ok((socket, _)) = listener.accept() {
            socket.set_nonblocking(false).unwrap();
            return socket;
        }
        thread::sleep(Duration::from_millis(5));
    }
    panic!("the guest did not connect");
}

/// Whether `sent` has every field of `recorded`, at any depth, with the same value.
fn includes(sent: &Value, recorded: &Value) -> bool {
    match recorded.as_object() {
        Some(fields) => (fields.iter())
            .all(|(name, value)| sent.get(name).is_some_and(|it| includes(it, value))),
        None => sent == recorded,
    }
}

/// Runs the program as `side`, and plays the other side from the recording at `path`.
fn replay(side: &str, path: &Path) {
    let text = fs::read_to_string(path).unwrap();
    let mut steps = (1..).zip(text.lines()).filter(|it| !it.1.starts_with('#'));
    let code = steps.next().unwrap().1.strip_prefix("guest joins ");
    let mut replay = Replay::start(side, code.unwrap());
    for (number, step) in steps {
        let place = format!("{}:{number}, as {side}", path.display());
        let mut words = step.splitn(3, ' ');
        let [who, verb, rest] = [(); 3].map(|()| words.next().unwrap_or_default());
        match (verb, who == side) {
            ("types", true) => drop(replay.program.answer(rest)),
            ("sends" | "loses", true) => replay.expect(rest, &place),
            ("sends", false) => replay.send(rest),
            ("breaks", _) => replay.connection = None,
            ("exits", true) => assert_eq!(replay.program.end().code, rest.parse().ok(), "{place}"),
            ("types" | "loses" | "exits", false) => {}
            _ => panic!("{place}: not a step"),
        }
    }
}

fn replay_all(side: &str) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats/protocol-1");
    let paths = Vec::from_iter(folder.read_dir().unwrap().map(|it| it.unwrap().path()));
    assert_eq!(paths.len(), 8);
    thread::scope(|scope| {
        for path in &paths {
            scope.spawn(move || replay(side, path));
        }
    });
}

#[test]
fn the_host_answers_the_released_guest_as_the_released_host_did() {
    replay_all("host");
}

#[test]
fn the_guest_answers_the_released_host_as_the_released_guest_did() {
    replay_all("guest");
}
