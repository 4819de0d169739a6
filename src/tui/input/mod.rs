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

use std::io;
use std::sync::mpsc::Sender;
use std::thread;
use std::time::Duration;

use crossterm::event::Event as Input;

use super::message::Message;
use translate::translate;

/// Starts the thread. It cannot be woken from a read, so it is left to end with the process.
pub fn listen(sender: Sender<Message>) -> io::Result<()> {
    let forward = move || {
        let Err(error) = read(|input| {
            if let Some(message) = translate(input) {
                let _ = sender.send(message);
            }
        });
        let _ = sender.send(Message::Unreadable(error));
    };
    let thread = thread::Builder::new().name("input".into());
    thread.spawn(forward).map(drop)
}

/// Gives each input to `deliver`, until reading fails.
#[cfg(unix)]
fn read(deliver: impl Fn(Input)) -> io::Result<std::convert::Infallible> {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    use rustix::io::retry_on_intr;

    /// The silence after which an Esc is taken for the key.
    const PAUSE: Duration = Duration::from_millis(50);

    let pause = Timespec::try_from(PAUSE).map_err(io::Error::other)?;
    let (stdin, mut buffer) = (io::stdin(), [0; 4096]);
    let (mut decoder, mut limit) = (decoder::Decoder::default(), None);
    loop {
        let mut watched = [PollFd::new(&stdin, PollFlags::IN)];
        if retry_on_intr(|| poll(&mut watched, limit))? == 0 {
            decoder.pause().into_iter().for_each(&deliver);
            limit = None;
            continue;
        }
        match retry_on_intr(|| rustix::io::read(&stdin, &mut buffer))? {
            0 => return Err(io::ErrorKind::UnexpectedEof.into()),
            count => decoder
                .feed(&buffer[..count])
                .into_iter()
                .for_each(&deliver),
        }
        limit = Some(&pause);
    }
}

/// Gives each input to `deliver`, until reading fails.
#[cfg(not(unix))]
fn read(deliver: impl Fn(Input)) -> io::Result<std::convert::Infallible> {
    use crossterm::event::{self, poll};

    /// Keys that follow each other this closely were not typed.
    const BURST_GAP: Duration = Duration::from_millis(5);

    loop {
        let mut burst = vec![event::read()?];
        // A moving mouse may never pause, so only a key can lengthen a burst.
        while matches!(burst.last(), Some(Input::Key(_))) && poll(BURST_GAP)? {
            burst.push(event::read()?);
        }
        console::interpret(burst).into_iter().for_each(&deliver);
    }
}
