//! Sixels: a picture is painted over the characters, six lines of pixels at a time, and wiped with them.

use std::io::{self, Write};

use ratatui::layout::Rect;

use super::image::{Image, Pixel};

/// The colours of a VT340, which every terminal with sixels has at least.
const COLOURS: usize = 16;

/// `image` as one command. What is mostly clear is left as it is.
pub fn encode(image: &Image) -> String {
    let clear_or_opaque = |&[red, green, blue, alpha]: &Pixel| match alpha {
        ..128 => [0; 4],
        _ => [red, green, blue, 255],
    };
    let pixels = image.pixels.iter().map(clear_or_opaque).collect();
    let (colours, places) = Image { pixels, ..*image }.indexed(COLOURS);
    let painted = || colours.iter().zip(0_u8..).filter(|it| it.0[3] > 0);
    let percent = |part: u8| (u32::from(part) * 100 + 127) / 255;
    let palette = String::from_iter(painted().map(|(it, index)| {
        let [red, green, blue, _] = it.map(percent);
        format!("#{index};2;{red};{green};{blue}")
    }));
    let band = |band: &[u8]| {
        let present = painted().filter(|it| band.contains(&it.1));
        Vec::from_iter(present.map(|it| pass(band, image.width, it.1))).join("$")
    };
    let bands = Vec::from_iter(places.chunks(6 * image.width).map(band)).join("-");
    let (width, height) = (image.width, places.len() / image.width);
    format!("\x1bP0;1q\"1;1;{width};{height}{palette}{bands}\x1b\\")
}

/// Wipes whatever is painted over `area`.
pub fn erase(out: &mut impl Write, area: Rect) -> io::Result<()> {
    area.rows()
        .try_for_each(|row| write!(out, "\x1b[{};{}H\x1b[{}X", row.y + 1, row.x + 1, row.width))
}

/// The pixels of one `colour` in a `band` of up to six lines of this `width`.
fn pass(band: &[u8], width: usize, colour: u8) -> String {
    let sixel = |x: usize| {
        let column = band.iter().skip(x).step_by(width).rev();
        column.fold(0, |bits, &it| bits << 1 | u8::from(it == colour))
    };
    let all = Vec::from_iter((0..width).map(|x| char::from(b'?' + sixel(x))));
    let run = |run: &[char]| match run.len() {
        ..=3 => String::from_iter(run),
        length => format!("!{length}{}", run[0]),
    };
    let last_set = all.iter().rposition(|&it| it != '?');
    let end = last_set.map_or(0, |last| last + 1);
    let runs = String::from_iter(all[..end].chunk_by(PartialEq::eq).map(run));
    format!("#{colour}{runs}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_colour_has_a_pass_in_each_band_and_what_is_clear_has_none() {
        let (red, blue, clear) = ([255, 0, 0, 255], [0, 0, 255, 255], [9, 9, 9, 100]);
        let pixels = [
            [red; 5].repeat(5),
            vec![blue, clear, clear, clear, red],
            vec![clear, blue, blue, clear, clear],
        ]
        .concat();
        let expected = "\x1bP0;1q\"1;1;5;7#0;2;100;0;0#2;2;0;0;100#0!4^~$#2_-#2?@@\x1b\\";
        assert_eq!(encode(&Image { width: 5, pixels }), expected);
    }
}
