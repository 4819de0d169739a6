//! Reads the terminal on a thread of its own, and keeps only the input that means something.

#[cfg(any(test, not(unix)))]
mod console;
#[cfg(unix)]
mod decoder;
#[cfg(unix)]
mod sequence;
#[cfg(test)]
#[cfg(unix)]
mod tests;
mod translate;

use std::sync::mpsc::Sender;
use std::time::Duration;
use std::{io, thread};

use super::message::Message;
use translate::translate;

/// Starts the thread. It cannot be woken from a read, so it is left to end with the process.
pub fn listen(sender: Sender<Message>) -> io::Result<()> {
    let forward = move || {
        let Err(error) = read(|message| drop(sender.send(message)));
        let _ = sender.send(Message::Unreadable(error));
    };
    let thread = thread::Builder::new().name("input".into());
    thread.spawn(forward).map(drop)
}

/// Gives each input to `deliver`, until reading fails or the terminal hangs up.
#[cfg(unix)]
fn read(deliver: impl Fn(Message)) -> io::Result<std::convert::Infallible> {
    use std::sync::mpsc::RecvTimeoutError::{Disconnected, Timeout};

    /// The silence after which an Esc is taken for the key.
    const PAUSE: Duration = Duration::from_millis(50);
    /// The further silence that no terminal leaves within a sequence twice.
    const LONG_PAUSE: Duration = Duration::from_millis(200);

    let reads = read_bytes()?;
    let (mut decoder, mut wait) = (decoder::Decoder::default(), Duration::MAX);
    loop {
        let (inputs, next) = match reads.recv_timeout(wait) {
            Ok(bytes) => (decoder.feed(&bytes?), PAUSE),
            Err(Timeout) if wait == PAUSE => (decoder.pause(), LONG_PAUSE),
            Err(Timeout) => (decoder.long_pause(), Duration::MAX),
            Err(Disconnected) => return Err(io::ErrorKind::UnexpectedEof.into()),
        };
        let answers = decoder.answers.drain(..).map(Message::Answer);
        let inputs = inputs.into_iter().filter_map(translate);
        answers.chain(inputs).for_each(&deliver);
        wait = next;
    }
}

/// Reads the terminal on a further thread, since on macOS `poll` cannot wait on one with a time limit.
#[cfg(unix)]
fn read_bytes() -> io::Result<std::sync::mpsc::Receiver<io::Result<Vec<u8>>>> {
    use std::io::BufRead;

    let (sender, reads) = std::sync::mpsc::sync_channel(16);
    let forward = move || {
        let mut stdin = io::stdin().lock();
        loop {
            let bytes = match stdin.fill_buf() {
                Ok([]) => return,
                Err(cause) if cause.kind() == io::ErrorKind::Interrupted => continue,
                // An earlier program has left the terminal in non-blocking mode.
                Err(cause) if cause.kind() == io::ErrorKind::WouldBlock => {
                    thread::sleep(Duration::from_millis(10));
                    continue;
                }
                read => read.map(<[u8]>::to_vec),
            };
            stdin.consume(bytes.as_ref().map_or(0, Vec::len));
            if sender.send(bytes).is_err() {
                return;
            }
        }
    };
    let thread = thread::Builder::new().name("terminal".into());
    thread.spawn(forward).map(|_| reads)
}

/// Gives each input to `deliver`, until reading fails.
#[cfg(not(unix))]
fn read(deliver: impl Fn(Message)) -> io::Result<std::convert::Infallible> {
    use crossterm::event::{self, Event as Input, poll};

    /// Keys that follow each other this closely were not typed.
    const BURST_GAP: Duration = Duration::from_millis(5);

    loop {
        let mut burst = vec![event::read()?];
        // A moving mouse may never pause, so only a key can lengthen a burst.
        while matches!(burst.last(), Some(Input::Key(_))) && poll(BURST_GAP)? {
            burst.push(event::read()?);
        }
        let inputs = console::interpret(burst).into_iter();
        inputs.filter_map(translate).for_each(&deliver);
    }
}
