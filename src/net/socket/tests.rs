//! The link on real loopback sockets, with short times. Nothing is announced.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use super::connection::{Connection, Timing};
use super::handshake::{FirstLine, Handshake};
use super::stream::{Stream, Unit};
use super::*;
use crate::net::protocol::{Address, Message, Reason};

const QUICK: Timing = Timing {
    heartbeat: Duration::from_millis(50),
    silence: Duration::from_millis(900),
    search: Duration::from_millis(1500),
    round: Duration::from_millis(20),
};
/// Far longer than anything should take.
const LIMIT: Duration = Duration::from_secs(20);
const PATIENT: Timing = Timing {
    silence: LIMIT.saturating_mul(2),
    search: LIMIT,
    ..QUICK
};
const UP: LinkEvent = LinkEvent::Up(None);
const BYE: LinkEvent = LinkEvent::Heard(Message::Bye { finished: 0 });

fn endpoint(role: Role, port: u16, code: &str) -> Endpoint {
    let address = Address::new(Address::LOOPBACK, port).ok();
    Endpoint {
        role,
        address,
        code: code.parse().unwrap(),
        name: None,
    }
}

struct End {
    link: Link,
    events: Receiver<LinkEvent>,
}

impl End {
    fn open(role: Role, port: u16, code: &str, timing: Timing) -> Self {
        Self::at(
            endpoint(role, port, code),
            Config {
                timing,
                ..Config::standard()
            },
        )
    }

    fn at(endpoint: Endpoint, config: Config) -> Self {
        let (sender, events) = mpsc::channel();
        let report = Box::new(move |it| drop(sender.send(it)));
        let link = Link::start(Shared::new(endpoint, config, report)).unwrap();
        Self { link, events }
    }

    fn host(timing: Timing) -> (Self, u16) {
        Self::host_with("open", timing)
    }

    fn host_with(code: &str, timing: Timing) -> (Self, u16) {
        let host = Self::open(Role::Host, 0, code, timing);
        let LinkEvent::Listening { bound, .. } = host.next() else {
            panic!("not listening");
        };
        (host, bound.port())
    }

    /// A guest with no address, to whom the loopback `ports` seem to be announced.
    fn searching(ports: Arc<Mutex<Vec<u16>>>, timing: Timing) -> Self {
        let find = Box::new(move |_: Option<&Address>| {
            let (ports, socket) = (Arc::clone(&ports), |&port: &u16| {
                ([127_u8, 0, 0, 1], port).into()
            });
            Ok(Box::new(move || ports.lock().unwrap().iter().map(socket).collect()) as _)
        });
        Self::at(
            Endpoint {
                address: None,
                ..endpoint(Role::Guest, 0, "open")
            },
            Config { timing, find },
        )
    }

    /// A guest that this host has let in and answered.
    fn admit(&self, port: u16) -> Self {
        let guest = Self::open(
            Role::Guest,
            port,
            "open",
            Timing {
                silence: LIMIT,
                ..QUICK
            },
        );
        self.greet(&guest);
        guest
    }

    fn greet(&self, guest: &Self) {
        assert_eq!(self.next(), UP);
        self.say_bye();
        assert_eq!([guest.next(), guest.next()], [UP, BYE]);
    }

    fn say_bye(&self) {
        self.link
            .execute(LinkCommand::Send(Message::Bye { finished: 0 }));
    }

    fn next(&self) -> LinkEvent {
        self.events.recv_timeout(LIMIT).unwrap()
    }

    fn failure(&self) -> String {
        match self.next() {
            LinkEvent::Failed(why) | LinkEvent::Down(Some(why)) => why,
            other => panic!("{other:?}"),
        }
    }
}

fn listener() -> (TcpListener, u16) {
    let listener = TcpListener::bind((Address::LOOPBACK, 0)).unwrap();
    let port = listener.local_addr().unwrap().port();
    (listener, port)
}

fn stream(socket: TcpStream) -> Stream {
    Stream::new(socket, LIMIT).unwrap()
}

/// Both ends of a bare connection.
pub fn streams() -> (Stream, Stream) {
    let (listener, port) = listener();
    (stream(raw(port, "")), stream(listener.accept().unwrap().0))
}

/// A bare connection that has sent `text`.
fn raw(port: u16, text: &str) -> TcpStream {
    let mut socket = TcpStream::connect((Address::LOOPBACK, port)).unwrap();
    socket.set_read_timeout(Some(LIMIT)).unwrap();
    socket.write_all(text.as_bytes()).unwrap();
    socket
}

/// A well-formed first line, of no code in particular.
pub fn hello(token: &str) -> String {
    let key = "QVhmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZm";
    format!("{{\"type\":\"hello\",\"version\":2,\"key\":\"{key}\",\"token\":\"{token}\"}}\n")
}

/// A guest's end with the right code, which does only what the test does.
fn call(stream: Stream, token: &str) -> Connection {
    let guest = endpoint(Role::Guest, 0, "open");
    let proved = Handshake::call(stream, &guest, token, PATIENT)
        .unwrap()
        .unwrap();
    proved.prove(&guest).unwrap().finish(PATIENT).unwrap()
}

/// The same for a host.
fn answer(mut stream: Stream) -> Connection {
    let line = FirstLine::read(stream.wait(Unit::Line, LIMIT).unwrap()).unwrap();
    let mut answered = Handshake::answer(stream, &endpoint(Role::Host, 0, "open"), &line).unwrap();
    let proof = answered.stream.wait(Unit::Proof, LIMIT).unwrap();
    answered.check(&proof).unwrap().finish(PATIENT).unwrap()
}

/// A host's end, for the guest with this `token`.
pub fn connection(token: &str) -> Connection {
    let (guest, host) = streams();
    thread::scope(|scope| {
        scope.spawn(|| call(guest, token));
        answer(host)
    })
}

/// All that comes before the connection ends.
fn rest(mut socket: &TcpStream) -> String {
    let mut bytes = Vec::new();
    let _ = socket.read_to_end(&mut bytes);
    String::from_utf8_lossy(&bytes).into()
}

#[test]
fn the_stated_times_keep_their_promises() {
    let Timing {
        heartbeat,
        silence,
        search,
        round,
    } = Timing::STANDARD;
    assert!(silence < Duration::from_secs(10) && heartbeat * 3 < silence);
    assert!(search < Duration::from_secs(5));
    let half_of_the_codes = round * (1 << 31);
    assert!(half_of_the_codes.as_secs() > 366 * 24 * 3600);
}

#[test]
fn heartbeats_keep_a_quiet_link_up_and_are_not_reported() {
    let (host, port) = End::host(QUICK);
    let guest = host.admit(port);
    assert!(host.events.recv_timeout(QUICK.silence * 2).is_err());
    assert!(guest.events.try_recv().is_err());
    guest.say_bye();
    drop(guest);
    assert_eq!([host.next(), host.next()], [BYE, LinkEvent::Down(None)]);
}

#[test]
fn a_hundred_silent_connections_keep_nobody_out_and_are_not_kept() {
    let (host, port) = End::host(PATIENT);
    let silent: Vec<TcpStream> = (0..100).map(|_| raw(port, "")).collect();
    let _guest = host.admit(port);
    for mut dropped in &silent[..100 - host::MAX_CALLERS] {
        assert_eq!(dropped.read(&mut [0]).unwrap(), 0);
    }
}

#[test]
fn a_trickle_of_bytes_does_not_outlast_the_deadline() {
    let (_host, port) = End::host(QUICK);
    for start in ["{".to_owned(), hello("t") + "\x0f\x00"] {
        let (mut socket, started) = (raw(port, &start), Instant::now());
        while socket.write_all(b" ").is_ok() {
            assert!(started.elapsed() < LIMIT);
            thread::sleep(QUICK.heartbeat);
        }
    }
}

#[test]
fn guesses_in_parallel_are_answered_one_at_a_time_and_once_each() {
    let (host, port) = End::host(PATIENT);
    let started = Instant::now();
    let guesses = [0; 30].map(|_| raw(port, &(hello("t") + "\0\x01x" + &hello("t"))));
    for guess in &guesses {
        assert_eq!(rest(guess).matches(r#""version":2,"key""#).count(), 1);
    }
    assert!(started.elapsed() >= QUICK.round * 29);
    assert!(host.events.try_recv().is_err());
}

#[test]
fn a_burst_of_guesses_does_not_lock_the_guest_out() {
    let (host, port) = End::host(PATIENT);
    let _guesses = [0; 100].map(|_| raw(port, &hello("t")));
    host.admit(port);
}

#[test]
fn strangers_are_told_why_and_the_game_hears_nothing_of_them() {
    let (host, port) = End::host(QUICK);
    let guest = host.admit(port);
    let join = |code| End::open(Role::Guest, port, code, PATIENT).failure();
    assert!(join("shut").starts_with("wrong code"));
    assert!(join("O-pen").contains("already has two players"));
    let older = "{\"type\":\"hello\",\"version\":1,\"code\":\"open\",\"token\":\"t\"}\n";
    assert!(rest(&raw(port, older)).contains(r#""version":2,"reason":"version""#));
    assert!(rest(&raw(port, "GET / HTTP/1.1\r\n")).contains("not a JSON object"));
    assert!(rest(&raw(port, "{\"type\":\"ping\"}\n")).contains("hello must come first"));
    guest.say_bye();
    assert_eq!(host.next(), BYE);
}

#[test]
fn a_first_line_may_come_in_pieces_but_may_not_be_long() {
    let (_host, port) = End::host(PATIENT);
    let padded = |length: usize| format!("{:>length$}", hello("t"));
    assert!(rest(&raw(port, &padded(4097))).contains("longer than 4096 bytes"));
    let line = padded(4096);
    let mut socket = raw(port, &line[..4090]);
    thread::sleep(QUICK.round * 3);
    socket.write_all(&line.as_bytes()[4090..]).unwrap();
    assert!(FirstLine::read(stream(socket).wait(Unit::Line, LIMIT).unwrap()).is_ok());
}

#[test]
fn a_guest_that_comes_back_replaces_its_own_connection_at_once() {
    let (host, port) = End::host(PATIENT);
    let mut old = call(stream(raw(port, "")), "same");
    assert_eq!(host.next(), UP);
    let _new = call(stream(raw(port, "")), "same");
    assert_eq!(host.next(), UP);
    while old.receive().is_ok() {}
}

#[test]
fn a_restarted_guest_gets_in_once_the_old_link_is_found_silent() {
    let (host, port) = End::host(QUICK);
    let _frozen = call(stream(raw(port, "")), "old");
    assert_eq!(host.next(), UP);
    let _restarted = End::open(Role::Guest, port, "open", QUICK);
    assert_eq!([host.next(), host.next()], [LinkEvent::Down(None), UP]);
}

#[test]
fn a_forged_frame_and_half_a_frame_are_only_a_loss() {
    let (host, port) = End::host(PATIENT);
    let forged = call(stream(raw(port, "")), "t");
    assert_eq!(host.next(), UP);
    forged
        .stream
        .write(b"\0\x1b{\"type\":\"bye\",\"finished\":0}")
        .unwrap();
    assert_eq!(host.next(), LinkEvent::Down(None));
    let half = call(stream(raw(port, "")), "t");
    assert_eq!(host.next(), UP);
    half.stream.write(b"\0\x1b{").unwrap();
    drop(half);
    assert_eq!(host.next(), LinkEvent::Down(None));
}

#[test]
fn a_guest_notices_a_silent_host_and_believes_no_refusal_once_it_has_met() {
    let (listener, port) = listener();
    let guest = End::open(Role::Guest, port, "open", QUICK);
    let greet = || {
        let connection = answer(stream(listener.accept().unwrap().0));
        connection.send(&Message::Bye { finished: 0 });
        assert_eq!(
            [guest.next(), guest.next(), guest.next()],
            [UP, BYE, LinkEvent::Down(None)]
        );
        connection.token
    };
    let first = greet();
    for _ in 0..4 {
        stream(listener.accept().unwrap().0).refuse(&Message::error(Reason::Version, ""));
    }
    assert_eq!(first, greet());
}

#[test]
fn each_side_is_told_who_must_update() {
    for (line, advice) in [
        (
            r#"{"type":"error","reason":"version","text":"version 1 is spoken"}"#,
            "ask your friend to update",
        ),
        (r#"{"type":"greeting","version":3}"#, "update yours"),
    ] {
        let (listener, port) = listener();
        let guest = End::open(Role::Guest, port, "open", PATIENT);
        let mut socket = listener.accept().unwrap().0;
        writeln!(socket, "{line}").unwrap();
        drop(listener);
        assert!(guest.failure().contains(advice));
    }
}

#[test]
fn one_spoilt_answer_is_not_believed() {
    for spoilt in [
        hello("").replace(":2,", ":3,"),
        hello("") + "\0\x01x",
        "?\n".to_owned(),
    ] {
        let (listener, port) = listener();
        let guest = End::open(Role::Guest, port, "open", PATIENT);
        let mut first = listener.accept().unwrap().0;
        first.write_all(spoilt.as_bytes()).unwrap();
        answer(stream(listener.accept().unwrap().0)).send(&Message::Bye { finished: 0 });
        assert_eq!([guest.next(), guest.next()], [UP, BYE]);
    }
}

#[test]
fn a_peer_that_never_reads_cannot_hold_up_the_sender() {
    let (host, port) = End::host(PATIENT);
    let _deaf = call(stream(raw(port, "")), "t");
    assert_eq!(host.next(), UP);
    let long = LinkCommand::Send(Message::error(Reason::Protocol, "x".repeat(60_000)));
    (0..1000).for_each(|_| host.link.execute(long.clone()));
    assert_eq!(host.next(), LinkEvent::Down(None));
}

#[test]
fn a_guest_with_no_address_finds_its_host_among_others_and_again_on_another_port() {
    let ((_mute, mute), (stranger, other)) = (listener(), End::host_with("shut", PATIENT));
    let (host, port) = End::host(PATIENT);
    let ports = Arc::new(Mutex::new(vec![mute, other, port]));
    let guest = End::searching(Arc::clone(&ports), PATIENT);
    host.greet(&guest);
    drop(host);
    assert_eq!(guest.next(), LinkEvent::Down(None));
    let (host, port) = End::host(PATIENT);
    ports.lock().unwrap().push(port);
    host.greet(&guest);
    assert!(stranger.events.try_recv().is_err());
}

#[test]
fn a_search_that_fails_says_whether_it_found_other_games() {
    let (_stranger, other) = End::host_with("shut", PATIENT);
    let search = |ports| End::searching(Arc::new(Mutex::new(ports)), QUICK).failure();
    assert!(search(vec![]).starts_with("no game was found on this network: have"));
    assert!(search(vec![other]).starts_with("no game on this network has that code"));
}

#[test]
fn a_guest_calls_false_hosts_one_in_a_round_and_no_more_at_once_than_a_host_keeps() {
    let hosts = Vec::from_iter((0..100).map(|_| listener()));
    let (ports, started) = (hosts.iter().map(|it| it.1).collect(), Instant::now());
    let _guest = End::searching(Arc::new(Mutex::new(ports)), PATIENT);
    let (called, spared) = hosts.split_at(host::MAX_CALLERS);
    let _calls = Vec::from_iter(called.iter().map(|it| it.0.accept().unwrap()));
    assert!(started.elapsed() >= QUICK.round * 63);
    thread::sleep(QUICK.round * 5);
    for (listener, _) in spared {
        listener.set_nonblocking(true).unwrap();
        assert!(listener.accept().is_err());
    }
}

#[test]
fn a_host_on_loopback_is_not_announced() {
    for bound in ["127.0.0.1:7", "[::1]:7", "[::ffff:127.0.0.1]:7"] {
        assert!(discovery::announce(bound.parse().unwrap()).is_none());
    }
}

#[test]
fn an_unknown_host_and_a_mute_one_each_get_their_advice() {
    let unknown = discovery::named(&Address::new("nowhere.invalid", 1).unwrap(), |_| {
        Err(io::ErrorKind::NotFound.into())
    });
    let advice = "unknown host 'nowhere.invalid': check the spelling, or try its IP address";
    assert_eq!(unknown.err().unwrap(), advice);
    let (_mute, port) = listener();
    assert!(
        End::open(Role::Guest, port, "x", QUICK)
            .failure()
            .contains("does not answer: check")
    );
}

#[test]
fn a_closed_link_gives_its_port_back() {
    let (host, port) = End::host(QUICK);
    assert!((End::open(Role::Host, port, "x", QUICK).failure()).contains("in use: try"));
    drop(host);
    // A child process that another test is starting can hold the socket for a moment.
    let started = Instant::now();
    while TcpListener::bind((Address::LOOPBACK, port)).is_err() {
        assert!(started.elapsed() < LIMIT);
        thread::sleep(QUICK.heartbeat);
    }
}

#[test]
fn a_host_on_every_address_invites_to_one_that_others_can_reach() {
    let own = ["127.0.0.1", "169.254.0.9", "fe80::1", "192.168.1.5", "::1"];
    let public = |bound: &str| {
        let bound: SocketAddr = bound.parse().unwrap();
        discovery::public(bound, || own.map(|ip| ip.parse().unwrap()).into()).to_string()
    };
    assert_eq!(public("0.0.0.0:7"), "192.168.1.5:7");
    assert_eq!(public("127.0.0.1:7"), "127.0.0.1:7");
    #[cfg(unix)]
    assert_eq!(public("[::]:7"), "192.168.1.5:7");
}

#[test]
fn random_codes_differ() {
    assert_ne!(random_code().unwrap(), random_code().unwrap());
}
