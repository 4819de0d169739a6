//! The part of a terminal that keeps and places pictures, by the kitty protocol.

use std::collections::{BTreeMap, HashMap};
use std::io::Cursor;
use std::rc::Rc;

use anyhow::{Context, Result};
use base64::prelude::{BASE64_STANDARD, Engine};

/// A picture's width, and the red, green, blue and opacity of each pixel.
pub type Image = Rc<(usize, Vec<u8>)>;

/// The pictures that the game has sent, and where they are on show.
#[derive(Default)]
pub struct Graphics {
    /// How many bytes of the game's output have been read.
    read: usize,
    /// The number of the picture that is arriving, and its text so far.
    arriving: (String, String),
    images: HashMap<String, Image>,
    /// By the picture's number and the placement's: its column and row, and its pixels.
    pub placed: BTreeMap<(String, String), ((usize, usize), Image)>,
}

impl Graphics {
    /// Carries out the commands in what is new of `output`, which ends with a whole frame.
    pub fn follow(&mut self, output: &[u8]) -> Result<()> {
        let new =
            String::from_utf8_lossy(&output[std::mem::replace(&mut self.read, output.len())..]);
        for piece in new.split("\x1b\\") {
            if let Some((before, command)) = piece.rsplit_once("\x1b_G") {
                self.carry_out(before, command)
                    .with_context(|| format!("cannot follow {command:.40}"))?;
            }
        }
        Ok(())
    }

    /// Carries out one `command`. What came `before` a placement ends with the move of the cursor.
    fn carry_out(&mut self, before: &str, command: &str) -> Option<()> {
        let (keys, data) = command.split_once(';').unwrap_or((command, ""));
        let key = |name: &str| {
            keys.split(',')
                .find_map(|it| it.strip_prefix(name))
                .unwrap_or_default()
                .to_owned()
        };
        match (key("a=").as_str(), key("d=").as_str()) {
            ("t", _) => self.arriving = (key("i="), data.to_owned()),
            ("", _) => self.arriving.1 += data,
            ("p", _) => {
                let (row, column) = before
                    .rsplit_once("\x1b[")?
                    .1
                    .strip_suffix('H')?
                    .split_once(';')?;
                let place = (
                    column.parse::<usize>().ok()? - 1,
                    row.parse::<usize>().ok()? - 1,
                );
                self.placed.insert(
                    (key("i="), key("p=")),
                    (place, Rc::clone(self.images.get(&key("i="))?)),
                );
            }
            ("d", "i") => _ = self.placed.remove(&(key("i="), key("p=")))?,
            ("d", _) => self.placed.clear(),
            _ => {}
        }
        if key("m=") == "0" {
            self.images
                .insert(self.arriving.0.clone(), decode(&self.arriving.1).ok()?);
        }
        Some(())
    }
}

/// The pixels of a PNG file in base 64.
fn decode(text: &str) -> Result<Image> {
    let mut decoder = png::Decoder::new(Cursor::new(BASE64_STANDARD.decode(text)?));
    decoder.set_transformations(png::Transformations::ALPHA);
    let mut reader = decoder.read_info()?;
    let mut pixels = vec![
        0;
        reader
            .output_buffer_size()
            .context("the picture is too large")?
    ];
    let width = reader.next_frame(&mut pixels)?.width;
    Ok(Rc::new((width.try_into()?, pixels)))
}
