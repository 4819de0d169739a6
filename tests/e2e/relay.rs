//! A loopback relay that records, delays and splits what passes through it, and spoils it at seeded points.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;
use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// For each connection, all that the guest sent and all that the host did.
pub type Recording = Vec<[Vec<u8>; 2]>;

/// Stands between a guest and a host until the tests end.
pub struct Relay {
    pub port: u16,
    recording: Arc<Mutex<Recording>>,
}

impl Relay {
    /// A relay that spoils so many connections, and then lets the rest be.
    pub fn start(host_port: u16, seed: u64, spoilt: usize) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let (port, recording) = (
            listener.local_addr().unwrap().port(),
            Arc::<Mutex<Recording>>::default(),
        );
        let (shared, mut rng) = (
            Arc::clone(&recording),
            Xoshiro256PlusPlus::seed_from_u64(seed),
        );
        thread::spawn(move || {
            for (index, guest) in listener.incoming().flatten().enumerate() {
                let Ok(host) = TcpStream::connect(("127.0.0.1", host_port)) else {
                    return;
                };
                shared.lock().unwrap().push(Default::default());
                // The host says more, so its fault can come later. The first connection's comes after the first line.
                let (spoilt_way, at) = match rng.next_u64() as usize % 900 {
                    at if index == 0 => (1, 100 + at / 2),
                    at @ ..200 => (0, at),
                    at => (1, at - 200),
                };
                for (way, (from, to)) in [(&guest, &host), (&host, &guest)].into_iter().enumerate()
                {
                    let ends = [from, to].map(|end| end.try_clone().unwrap());
                    let fault = (index < spoilt && way == spoilt_way).then_some((at, index % 4));
                    let (seed, shared) = (rng.next_u64(), Arc::clone(&shared));
                    let record =
                        move |bytes: &[u8]| shared.lock().unwrap()[index][way].extend(bytes);
                    thread::spawn(move || carry(ends, seed, fault, record));
                }
            }
        });
        Self { port, recording }
    }

    /// Nothing passes while this is held.
    pub fn hold(&self) -> MutexGuard<'_, Recording> {
        self.recording.lock().unwrap()
    }

    pub fn connections(&self) -> usize {
        self.hold().len()
    }
}

/// Passes bytes one way in small pieces. A `fault` is the place of a byte, and what becomes of it.
fn carry(
    [mut from, mut to]: [TcpStream; 2],
    seed: u64,
    fault: Option<(usize, usize)>,
    record: impl Fn(&[u8]),
) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut below = |bound: u64| rng.next_u64() % bound;
    let (mut passed, mut buffer) = (0, [0; 60]);
    to.set_nodelay(true).unwrap();
    while let Ok(count @ 1..) = from.read(&mut buffer[..=below(60) as usize]) {
        let mut piece = buffer[..count].to_vec();
        record(&piece);
        match fault.filter(|it| (passed..passed + count).contains(&it.0)) {
            Some((at, 0)) => piece[at - passed] ^= 1 << below(8),
            Some((at, 1)) => drop(piece.remove(at - passed)),
            Some((_, 2)) => piece.extend_from_within(..),
            // The sender is left to think that all is well.
            Some(_) => return drop(to.shutdown(Shutdown::Both)),
            None => {}
        }
        passed += count;
        thread::sleep(Duration::from_millis(below(20).saturating_sub(16) * 5));
        if to.write_all(&piece).is_err() {
            break;
        }
    }
    let _ = to.shutdown(Shutdown::Write);
}
