//! What the link keeps from a listener and from a peer. The peer here is written from the manual alone.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::os::unix::fs::PermissionsExt;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use base64::prelude::*;
use serde_json::{Value, json};
use spake2::{Ed25519Group, Identity, Password, Spake2};
use tempfile::TempDir;

use crate::network::{Player, play, results};
use crate::relay::Relay;

/// One end of a connection.
struct Peer {
    socket: BufReader<TcpStream>,
    cipher: snow::TransportState,
}

fn write_frame(socket: &BufReader<TcpStream>, write: impl FnOnce(&mut [u8]) -> usize) -> Vec<u8> {
    let mut buffer = [0; 999];
    let length = write(&mut buffer);
    let frame = [&(length as u16).to_be_bytes(), &buffer[..length]].concat();
    socket.get_ref().write_all(&frame).unwrap();
    frame
}

fn read_frame(socket: &mut BufReader<TcpStream>) -> Option<Vec<u8>> {
    let mut length = [0; 2];
    socket.read_exact(&mut length).ok()?;
    let mut frame = vec![0; u16::from_be_bytes(length).into()];
    socket.read_exact(&mut frame).ok().map(|()| frame)
}

fn dial(port: u16) -> TcpStream {
    let socket = TcpStream::connect(("127.0.0.1", port)).unwrap();
    socket
        .set_read_timeout(Some(Duration::from_secs(30)))
        .unwrap();
    socket
}

impl Peer {
    /// `None` if the other side has another code.
    fn open(socket: TcpStream, is_host: bool, code: &str, name: &str) -> Option<Self> {
        let start = [Spake2::<Ed25519Group>::start_a, Spake2::start_b][usize::from(is_host)];
        let sides =
            ["connect_four guest", "connect_four host"].map(|it| Identity::new(it.as_bytes()));
        let (secret, key) = start(&Password::new(code), &sides[0], &sides[1]);
        let own = json!({"type": "hello", "version": 2, "key": BASE64_STANDARD.encode(key), "token": "t"});
        let (mut socket, mut lines) = (BufReader::new(socket), [format!("{own}\n"), String::new()]);
        socket.get_ref().write_all(lines[0].as_bytes()).unwrap();
        socket.read_line(&mut lines[1]).unwrap();
        let theirs: Value = serde_json::from_str(&lines[1]).unwrap();
        let key = secret
            .finish(&BASE64_STANDARD.decode(theirs["key"].as_str()?).unwrap())
            .unwrap();
        lines.rotate_left(is_host.into());
        let (prologue, noise) = (
            lines.concat(),
            "Noise_NNpsk0_25519_ChaChaPoly_SHA256".parse().unwrap(),
        );
        let builder = snow::Builder::new(noise)
            .prologue(prologue.as_bytes())
            .unwrap()
            .psk(0, key.first_chunk()?)
            .unwrap();
        let mut noise = if is_host {
            builder.build_initiator()
        } else {
            builder.build_responder()
        }
        .unwrap();
        while !noise.is_handshake_finished() {
            match noise.is_my_turn() {
                true => drop(write_frame(&socket, |to| {
                    noise.write_message(name.as_bytes(), to).unwrap()
                })),
                false => drop(
                    noise
                        .read_message(&read_frame(&mut socket)?, &mut [0; 999])
                        .ok()?,
                ),
            }
        }
        Some(Self {
            socket,
            cipher: noise.into_transport_mode().unwrap(),
        })
    }

    fn send(&mut self, line: &str) -> Vec<u8> {
        write_frame(&self.socket, |to| {
            self.cipher.write_message(line.as_bytes(), to).unwrap()
        })
    }

    /// All that comes before the connection ends.
    fn rest(mut self) -> String {
        let mut lines = String::new();
        while let Some(frame) = read_frame(&mut self.socket) {
            let mut line = [0; 999];
            let length = self.cipher.read_message(&frame, &mut line).unwrap();
            lines += str::from_utf8(&line[..length]).unwrap();
        }
        lines
    }
}

#[test]
fn a_listener_learns_no_code_name_or_move_and_cannot_replay_the_guest() {
    let mut host = Player::start("host --port 0 --code tiger-lemon-piano --name Annabel");
    let port = host.wait_for("Listening")[23..]
        .split(',')
        .next()
        .unwrap()
        .parse()
        .unwrap();
    let relay = Relay::start(port, 0, 0);
    let mut guest = Player::start(&format!(
        "join 127.0.0.1:{} --code TigerLemonPiano --name Boris",
        relay.port
    ));
    host.answer("4 4")
        .wait_for("You are Red (R). Boris is Yellow");
    guest.answer("3 q").wait_for("Annabel played column 4.");
    guest.end().clean();
    let [sent, heard] = relay.hold()[0].clone();
    for bytes in [&sent, &heard] {
        let text = String::from_utf8_lossy(bytes).to_lowercase();
        assert!(text.starts_with(r#"{"type":"hello","version":2,"key":""#));
        for secret in ["tiger", "lemon", "annabel", "boris", "moves", "column"] {
            assert!(!text.contains(secret), "{secret}");
        }
    }
    let mut host = host.restart(&format!(
        "host --port {port} --code tiger-lemon-piano --name Annabel"
    ));
    host.wait_for("goes on");
    let mut replayed = dial(port);
    replayed.write_all(&sent).unwrap();
    let _ = replayed.read_to_end(&mut Vec::new());
    let mut guest = Player::start(&format!(
        "join 127.0.0.1:{port} --code tiger-lemon-piano --name Cleo!"
    ));
    assert!(host.wait_for("You are Red").contains("Cleo is Yellow"));
    guest.answer("resign").wait_for("Score: You 0, Annabel 1");
    host.wait_for("The game goes to Annabel.");
    host.wait_for("Score: You 1, Cleo 0");
}

#[test]
fn a_guest_that_cheats_or_talks_nonsense_is_told_why_and_the_game_is_kept() {
    let (mut host, port) = Player::host("");
    let early = r#"{"type":"move","game":1,"takebacks":0,"ply":0,"column":7}"#;
    for (line, cause) in [(early, "a move out of turn"), ("{]", "a malformed message")] {
        let mut cheat = Peer::open(dial(port), false, "pin", "").unwrap();
        cheat.send(line);
        host.wait_for(&format!("The guest sent {cause}"));
        assert!(
            cheat
                .rest()
                .contains(&format!(r#""reason":"protocol","text":"{cause}"#))
        );
    }
    let [_, guest] = play(host, port, ["1 1 1 1", "2 2 2"]);
    assert_eq!(results(&guest), ["Red wins!"]);
}

#[test]
fn a_whole_frame_that_is_repeated_ends_the_link() {
    let (mut host, port) = Player::host("");
    let mut guest = Peer::open(dial(port), false, "pin", "").unwrap();
    let frame = guest.send(r#"{"type":"ping"}"#);
    guest.socket.get_ref().write_all(&frame).unwrap();
    guest.send(r#"{"type":"resign","game":1,"takebacks":0,"ply":0}"#);
    host.wait_for("The link is lost");
    assert!(!guest.rest().contains(r#""resigned":"guest""#));
}

#[test]
fn the_guest_gets_in_during_ten_wrong_codes_a_second() {
    let (mut host, port) = Player::host("");
    let guess = || {
        thread::sleep(Duration::from_millis(100));
        thread::spawn(move || Peer::open(dial(port), false, "pun", "").is_none())
    };
    let mut guesses = Vec::from_iter((0..15).map(|_| guess()));
    let mut guest = Player::guest(port);
    guesses.extend((0..15).map(|_| guess()));
    host.answer("4");
    guest.wait_for("Friend played column 4.");
    assert!(guesses.into_iter().all(|it| it.join().unwrap()));
}

#[test]
fn a_peers_words_and_name_never_reach_the_terminal_as_control_codes() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut guest = Player::guest(listener.local_addr().unwrap().port());
    let mut host = Peer::open(listener.accept().unwrap().0, true, "pin", "").unwrap();
    host.send(r#"{"type":"error","reason":"protocol","text":"\u001b[2Jhello"}"#);
    let ended = guest.end();
    assert!(ended.code == Some(1) && ended.stderr.contains("\"?[2Jhello\""));
    for name in ["\x1b[2JEve", &"e".repeat(500)] {
        let (mut host, port) = Player::host("");
        let _guest = Peer::open(dial(port), false, "pin", name).unwrap();
        assert!(
            host.wait_for("You are Red")
                .contains("Your friend is Yellow")
        );
    }
}

#[test]
fn a_game_that_the_release_saved_goes_on_and_is_then_for_its_owner_alone() {
    let homes = ["host", "guest"].map(|role| {
        let (home, name) = (
            TempDir::new().unwrap(),
            format!("tests/formats/1/network-{role}.json"),
        );
        let sample = fs::read_to_string(name).unwrap();
        let id = serde_json::from_str::<Value>(&sample).unwrap()["id"]
            .as_str()
            .unwrap()
            .to_owned();
        let path = home.path().join(format!("games/{id}.json"));
        fs::create_dir(home.path().join("games")).unwrap();
        fs::write(&path, sample).unwrap();
        fs::set_permissions(&path, fs::Permissions::from_mode(0o644)).unwrap();
        fs::write(
            home.path().join("settings.toml"),
            format!("name = \"Our {role}\"\n"),
        )
        .unwrap();
        (Arc::new(home), path)
    });
    let mut host = Player::start_in(
        Arc::clone(&homes[0].0),
        "host --port 0 --code 4821-0937-5512",
    );
    let command = host.wait_for("connect_four join");
    let mut guest = Player::start_in(
        Arc::clone(&homes[1].0),
        command.split_once("connect_four").unwrap().1,
    );
    guest.answer("5");
    host.answer("q").wait_for("Our guest played column 5.");
    guest.end().clean();
    host.end().clean();
    for (_, path) in &homes {
        assert!(fs::read_to_string(path).unwrap().contains("\"4345\""));
        assert_eq!(
            fs::metadata(path).unwrap().permissions().mode() & 0o777,
            0o600
        );
    }
}
