//! The link on real loopback sockets, with short times.

use std::io::{BufRead, BufReader, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use super::connection::Timing;
use super::*;
use crate::net::protocol::FEATURES;
use crate::net::protocol::{Address, Message};

const QUICK: Timing = Timing {
    heartbeat: Duration::from_millis(50),
    silence: Duration::from_millis(900),
    round: Duration::from_millis(20),
};
/// Far longer than anything should take.
const LIMIT: Duration = Duration::from_secs(20);

struct End {
    link: Link,
    events: Receiver<LinkEvent>,
}

impl End {
    fn open(role: Role, port: u16, code: &str, timing: Timing) -> Self {
        let address = Address::new(Address::LOOPBACK, port).unwrap();
        let config = Config {
            timing,
            ..Config::STANDARD
        };
        Self::at(role, address, code, config)
    }

    fn at(role: Role, address: Address, code: &str, config: Config) -> Self {
        let (sender, events) = mpsc::channel();
        let code = code.parse().unwrap();
        let endpoint = Endpoint {
            role,
            address,
            code,
        };
        let report = Box::new(move |it| drop(sender.send(it)));
        let link = Link::start(Shared::new(endpoint, config, report)).unwrap();
        Self { link, events }
    }

    fn host(timing: Timing) -> (Self, u16) {
        let host = Self::open(Role::Host, 0, "open", timing);
        let LinkEvent::Listening { bound, .. } = host.next() else {
            panic!("not listening");
        };
        (host, bound.port())
    }

    /// A guest that this host has let in and answered.
    fn admit(&self, port: u16) -> Self {
        let guest = Self::open(Role::Guest, port, "open", QUICK);
        assert_eq!(self.next(), LinkEvent::Up);
        self.say_bye();
        assert_eq!([guest.next(), guest.next()], [LinkEvent::Up, BYE]);
        guest
    }

    fn say_bye(&self) {
        let bye = Message::Bye { finished: None };
        self.link.execute(LinkCommand::Send(bye));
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

const BYE: LinkEvent = LinkEvent::Heard(Message::Bye { finished: None });

/// A bare connection that has sent `text`.
fn raw(port: u16, text: &str) -> TcpStream {
    let mut socket = TcpStream::connect((Address::LOOPBACK, port)).unwrap();
    socket.set_read_timeout(Some(LIMIT)).unwrap();
    socket.write_all(text.as_bytes()).unwrap();
    socket
}

fn hello(code: &str, token: &str) -> String {
    format!("{{\"type\":\"hello\",\"version\":1,\"code\":\"{code}\",\"token\":\"{token}\"}}\n")
}

/// All that comes before the connection ends, but for pings.
fn rest(socket: &TcpStream) -> String {
    let lines = BufReader::new(socket).lines().map_while(Result::ok);
    lines.filter(|line| !line.contains("ping")).collect()
}

#[test]
fn the_stated_times_keep_the_promise_of_ten_seconds() {
    let Timing {
        heartbeat, silence, ..
    } = Timing::STANDARD;
    assert!(silence < Duration::from_secs(10) && heartbeat * 3 < silence);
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
    let (host, port) = End::host(Timing {
        silence: LIMIT * 2,
        ..QUICK
    });
    let silent: Vec<TcpStream> = (0..100).map(|_| raw(port, "")).collect();
    let _guest = host.admit(port);
    for mut dropped in &silent[..100 - host::MAX_CALLERS] {
        assert_eq!(io::Read::read(&mut dropped, &mut [0]).unwrap(), 0);
    }
}

#[test]
fn a_trickle_of_bytes_does_not_outlast_the_deadline() {
    let (_host, port) = End::host(QUICK);
    let (mut socket, started) = (raw(port, "{"), Instant::now());
    while socket.write_all(b" ").is_ok() {
        assert!(started.elapsed() < LIMIT);
        thread::sleep(QUICK.heartbeat);
    }
}

#[test]
fn guesses_in_parallel_are_checked_one_at_a_time() {
    let (host, port) = End::host(QUICK);
    let started = Instant::now();
    let guesses = [0; 30].map(|_| raw(port, &hello("guess", "t")));
    for guess in &guesses {
        assert!(rest(guess).contains(r#""reason":"code""#));
    }
    assert!(started.elapsed() >= QUICK.round * 29);
    assert!(host.events.try_recv().is_err());
}

#[test]
fn a_burst_of_guesses_does_not_lock_the_guest_out() {
    let (host, port) = End::host(QUICK);
    let _guesses = [0; 100].map(|_| raw(port, &hello("guess", "t")));
    host.admit(port);
}

#[test]
fn strangers_are_told_why_and_the_game_hears_nothing_of_them() {
    let (host, port) = End::host(QUICK);
    let guest = host.admit(port);
    let join = |code| End::open(Role::Guest, port, code, QUICK).failure();
    assert!(join("shut").starts_with("wrong code"));
    assert!(join("open").contains("already has two players"));
    let newer = hello("open", "t").replace(":1,", ":2,");
    assert!(rest(&raw(port, &newer)).contains(r#""reason":"version""#));
    assert!(rest(&raw(port, "GET / HTTP/1.1\r\n")).contains("not a JSON object"));
    assert!(rest(&raw(port, "{\"type\":\"bye\"}\n")).contains("hello must come first"));
    guest.say_bye();
    assert_eq!(host.next(), BYE);
}

#[test]
fn a_first_line_may_come_in_pieces_but_may_not_be_long() {
    let (host, port) = End::host(QUICK);
    let padded = |length: usize| format!("{:>length$}", hello("open", "t"));
    assert!(rest(&raw(port, &padded(4097))).contains("longer than 4096 bytes"));
    let line = padded(4096);
    let mut socket = raw(port, &line[..4090]);
    thread::sleep(QUICK.round * 3);
    socket.write_all(&line.as_bytes()[4090..]).unwrap();
    assert_eq!(host.next(), LinkEvent::Up);
}

#[test]
fn a_guest_is_admitted_only_if_it_understands_what_the_game_needs() {
    let open = |role, port, features, needs| {
        let config = Config {
            features,
            needs,
            ..Config::STANDARD
        };
        End::at(
            role,
            Address::new(Address::LOOPBACK, port).unwrap(),
            "open",
            config,
        )
    };
    let host = open(Role::Host, 0, &[], FEATURES);
    let LinkEvent::Listening { bound, .. } = host.next() else {
        panic!("not listening");
    };
    assert!(rest(&raw(bound.port(), &hello("shut", "t"))).contains("wrong code"));
    assert!(rest(&raw(bound.port(), &hello("open", "t"))).contains("a game with a clock,"));
    let refusal = open(Role::Guest, bound.port(), &FEATURES[..1], &[]).failure();
    assert!(refusal.ends_with("the rules of Pop Out, which needs a newer connect_four to join\""));
    assert!(host.events.try_recv().is_err());
    let _newer = open(Role::Guest, bound.port(), FEATURES, &[]);
    assert_eq!(host.next(), LinkEvent::Up);
}

#[test]
fn a_guest_that_comes_back_replaces_its_own_connection_at_once() {
    let (host, port) = End::host(Timing::STANDARD);
    let old = raw(port, &hello("open", "same"));
    assert_eq!(host.next(), LinkEvent::Up);
    let _new = raw(port, &hello("open", "same"));
    assert_eq!((host.next(), rest(&old)), (LinkEvent::Up, String::new()));
}

#[test]
fn a_restarted_guest_gets_in_once_the_old_link_is_found_silent() {
    let (host, port) = End::host(QUICK);
    let _frozen = raw(port, &hello("open", "old"));
    assert_eq!(host.next(), LinkEvent::Up);
    let _restarted = End::open(Role::Guest, port, "open", QUICK);
    assert_eq!(
        [host.next(), host.next()],
        [LinkEvent::Down(None), LinkEvent::Up]
    );
}

#[test]
fn a_bad_line_ends_its_connection_with_the_cause_but_half_a_line_is_only_a_loss() {
    let (host, port) = End::host(QUICK);
    for (line, cause) in [("{]\n", "malformed"), (&" ".repeat(70_000), "65536 bytes")] {
        let socket = raw(port, &(hello("open", "t") + line));
        assert_eq!(host.next(), LinkEvent::Up);
        assert!(host.failure().contains(cause) && rest(&socket).contains(cause));
    }
    drop(raw(port, &(hello("open", "t") + "{\"type\":")));
    assert_eq!(
        [host.next(), host.next()],
        [LinkEvent::Up, LinkEvent::Down(None)]
    );
}

#[test]
fn a_guest_notices_a_silent_host_and_dials_again_with_the_same_token() {
    let listener = TcpListener::bind((Address::LOOPBACK, 0)).unwrap();
    let port = listener.local_addr().unwrap().port();
    let guest = End::open(Role::Guest, port, "open", QUICK);
    let answer = |reply: &str| {
        let (mut socket, mut line) = (listener.accept().unwrap().0, String::new());
        BufReader::new(&socket).read_line(&mut line).unwrap();
        socket.write_all(reply.as_bytes()).unwrap();
        (socket, line)
    };
    let (_silent, first) = answer("{\"type\":\"bye\"}\n");
    let events = [guest.next(), guest.next(), guest.next()];
    assert_eq!(events, [LinkEvent::Up, BYE, LinkEvent::Down(None)]);
    let (_newer, second) = answer("{\"type\":\"state\",\"version\":2}\n");
    assert_eq!(first, second);
    assert!(guest.failure().contains("another version"));
}

#[test]
fn a_peer_that_never_reads_cannot_hold_up_the_sender() {
    let (host, port) = End::host(Timing {
        silence: LIMIT * 2,
        ..QUICK
    });
    let _deaf = raw(port, &hello("open", "t"));
    assert_eq!(host.next(), LinkEvent::Up);
    let (reason, text) = (crate::net::protocol::Reason::Protocol, "x".repeat(60_000));
    let long = LinkCommand::Send(Message::Error { reason, text });
    (0..1000).for_each(|_| host.link.execute(long.clone()));
    assert_eq!(host.next(), LinkEvent::Down(None));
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
fn an_unknown_host_and_a_mute_one_each_get_their_advice() {
    let address = Address::new("nowhere.invalid", 1).unwrap();
    let config = Config {
        resolver: |_| Err(io::ErrorKind::NotFound.into()),
        ..Config::STANDARD
    };
    let unknown = End::at(Role::Guest, address, "x", config);
    let advice = "unknown host 'nowhere.invalid': check the spelling, or try its IP address";
    assert_eq!(unknown.failure(), advice);
    let mute = TcpListener::bind((Address::LOOPBACK, 0)).unwrap();
    let guest = End::open(Role::Guest, mute.local_addr().unwrap().port(), "x", QUICK);
    assert!(guest.failure().contains("does not answer: check"));
}

#[test]
fn a_host_on_every_address_invites_to_one_that_others_can_reach() {
    let own = ["127.0.0.1", "169.254.0.9", "fe80::1", "192.168.1.5", "::1"];
    let public = |bound: &str| {
        let bound: SocketAddr = bound.parse().unwrap();
        resolve::public(bound, || own.map(|ip| ip.parse().unwrap()).into()).to_string()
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
