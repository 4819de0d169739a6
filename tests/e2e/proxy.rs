//! A loopback proxy that cuts, delays and splits what passes through it, at seeded points.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::thread;
use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// Stands between a guest and a host until the tests end.
pub struct Proxy {
    pub port: u16,
    shared: Arc<Shared>,
}

#[derive(Default)]
struct Shared {
    cuts: AtomicUsize,
    /// Set by the first goodbye. Losing the answer to it would only make its sender linger.
    finished: AtomicBool,
}

impl Proxy {
    pub fn start(host_port: u16, seed: u64) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let port = listener.local_addr().unwrap().port();
        let shared = Arc::<Shared>::default();
        let proxy = Self {
            port,
            shared: Arc::clone(&shared),
        };
        let mut seeds = Xoshiro256PlusPlus::seed_from_u64(seed);
        thread::spawn(move || {
            for guest in listener.incoming().flatten() {
                let Ok(host) = TcpStream::connect(("127.0.0.1", host_port)) else {
                    return;
                };
                for (from, to) in [(&guest, &host), (&host, &guest)] {
                    let ends = [from, to].map(|end| end.try_clone().unwrap());
                    let (seed, shared) = (seeds.next_u64(), Arc::clone(&shared));
                    thread::spawn(move || carry(ends, seed, &shared));
                }
            }
        });
        proxy
    }

    pub fn cuts(&self) -> usize {
        self.shared.cuts.load(SeqCst)
    }
}

/// Passes bytes one way in small pieces, until a seeded number of them have gone.
fn carry([mut from, mut to]: [TcpStream; 2], seed: u64, shared: &Shared) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut below = |bound: u64| rng.next_u64() % bound;
    let (allowance, mut passed, mut buffer) = (below(1200) as usize, Vec::<u8>::new(), [0; 60]);
    to.set_nodelay(true).unwrap();
    while let Ok(count @ 1..) = from.read(&mut buffer[..=below(60) as usize]) {
        passed.extend(&buffer[..count]);
        if passed.len() > allowance && !shared.finished.load(SeqCst) {
            shared.cuts.fetch_add(1, SeqCst);
            // Half the time the sender is left to think that all is well.
            if below(2) == 0 {
                let _ = from.shutdown(Shutdown::Both);
            }
            let _ = to.shutdown(Shutdown::Both);
            return;
        }
        let text = String::from_utf8_lossy(&passed);
        let said_bye = (text.split_once("\"bye\"")).is_some_and(|(_, rest)| rest.contains('\n'));
        shared.finished.fetch_or(said_bye, SeqCst);
        thread::sleep(Duration::from_millis(below(20).saturating_sub(16) * 5));
        if to.write_all(&buffer[..count]).is_err() {
            break;
        }
    }
    let _ = to.shutdown(Shutdown::Write);
}
