//! The kitty graphics protocol: a picture is sent once, and then placed by its number wherever it is wanted.

use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use ratatui::layout::Rect;

use super::image::Image;

/// Asks whether the terminal has the protocol, with one pixel that it does not keep.
pub const QUERY: &str = "\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\";

/// Takes every picture off the screen.
pub const DELETE_ALL: &str = "\x1b_Ga=d,d=A,q=2\x1b\\";

/// The most characters of a picture in one command.
const CHUNK: usize = 4096;

/// Enough colours for the shading to look smooth, in a third of the bytes of true colour.
const COLOURS: usize = 48;

/// Sends `image`, to be known by this `index`.
pub fn transmit(out: &mut impl Write, index: usize, image: &Image) -> io::Result<()> {
    let text = BASE64_STANDARD.encode(png(image)?);
    let mut keys = format!("a=t,f=100,i={},", index + 1);
    for (place, chunk) in text.as_bytes().chunks(CHUNK).enumerate() {
        let has_more = u8::from((place + 1) * CHUNK < text.len());
        let keys = std::mem::take(&mut keys);
        let payload = String::from_utf8_lossy(chunk);
        write!(out, "\x1b_G{keys}q=2,m={has_more};{payload}\x1b\\")?;
    }
    Ok(())
}

/// Shows the picture with this `index` over `area`, where the cursor must be.
pub fn place(out: &mut impl Write, index: usize, area: Rect) -> io::Result<()> {
    let (name, width, height) = (placement(index, area), area.width, area.height);
    write!(out, "\x1b_Ga=p,{name},c={width},r={height},C=1,q=2\x1b\\")
}

/// Takes it away from there.
pub fn remove(out: &mut impl Write, index: usize, area: Rect) -> io::Result<()> {
    write!(out, "\x1b_Ga=d,d=i,{},q=2\x1b\\", placement(index, area))
}

/// The keys that name the picture with this `index`, and `area` by a number that no other area of a frame has.
fn placement(index: usize, area: Rect) -> String {
    let number = (u32::from(area.y) << 16) + u32::from(area.x) + 1;
    format!("i={},p={number}", index + 1)
}

/// `image` as a PNG file.
fn png(image: &Image) -> io::Result<Vec<u8>> {
    let ((colours, places), mut file) = (image.indexed(COLOURS), Vec::new());
    let height = (places.len() / image.width) as u32;
    let mut encoder = png::Encoder::new(&mut file, image.width as u32, height);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_filter(png::Filter::NoFilter);
    let palette = colours.iter().flat_map(|it| [it[0], it[1], it[2]]);
    encoder.set_palette(Vec::from_iter(palette));
    encoder.set_trns(Vec::from_iter(colours.iter().map(|it| it[3])));
    encoder.write_header()?.write_image_data(&places)?;
    Ok(file)
}
