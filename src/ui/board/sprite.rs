//! `Sprite`: a small drawing in layers, which blocks and real pixels are both made from.
//!
//! Lengths are in character widths, from the top left corner of the sprite's characters.

use ratatui::style::Color;

/// A place: across, and down.
pub type Point = (f32, f32);

/// A plane figure.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Figure {
    /// Its centre and its radius.
    Circle(Point, f32),
    /// Its centre, and the radius of the circle that it stands in for.
    Diamond(Point, f32),
    /// A stroke between two points, and half its width.
    Bar(Point, Point, f32),
    /// A rectangle between two corners, rounded with this radius.
    Slab(Point, Point, f32),
}

/// The part of the plane that a layer covers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    Inside,
    Outside,
    /// A band of this width, just inside the figure's edge.
    Rim(f32),
    /// The part of such a band that is to the right of some place.
    RimFrom(f32, f32),
}

/// One figure in one colour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layer {
    pub figure: Figure,
    pub part: Part,
    pub colour: Color,
    /// How strong it is and how far its edge is blurred, if it is only light or shade. Blocks leave those out.
    pub shading: Option<(f32, f32)>,
}

/// A few characters at a place, over all the layers.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub text: String,
    pub centre: Point,
    /// How tall its line is in pixels' terms. Blocks use the terminal's own characters.
    pub height: f32,
    pub colour: Color,
}

/// Layers from the bottom up. Where there is none, the terminal's own background shows.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sprite {
    pub layers: Vec<Layer>,
    pub label: Option<Label>,
}

impl Figure {
    /// How far `point` is outside it. Inside, that is below zero.
    fn distance(self, (x, y): Point) -> f32 {
        match self {
            Self::Circle(centre, radius) => length(x - centre.0, y - centre.1) - radius,
            Self::Diamond(centre, radius) => {
                let steps = (x - centre.0).abs() + (y - centre.1).abs();
                (steps - 1.12 * radius) * std::f32::consts::FRAC_1_SQRT_2
            }
            Self::Bar(from, to, radius) => {
                let (along, off) = ((to.0 - from.0, to.1 - from.1), (x - from.0, y - from.1));
                let dot = |a: Point, b: Point| a.0 * b.0 + a.1 * b.1;
                let share = (dot(off, along) / dot(along, along)).clamp(0.0, 1.0);
                length(off.0 - share * along.0, off.1 - share * along.1) - radius
            }
            Self::Slab(low, high, radius) => {
                let across = (low.0 - x).max(x - high.0) + radius;
                let down = (low.1 - y).max(y - high.1) + radius;
                length(across.max(0.0), down.max(0.0)) + across.max(down).min(0.0) - radius
            }
        }
    }
}

/// The length of a step so far `across` and `down`. `hypot` takes several times as long.
fn length(across: f32, down: f32) -> f32 {
    (across * across + down * down).sqrt()
}

impl Layer {
    /// How far `point` is from being covered. Where it is covered, that is below zero.
    pub fn distance(&self, point: Point) -> f32 {
        let edge = self.figure.distance(point);
        match self.part {
            Part::Inside => edge,
            Part::Outside => -edge,
            Part::Rim(width) => edge.max(-edge - width),
            Part::RimFrom(width, left) => edge.max(-edge - width).max(left - point.0),
        }
    }
}

impl Sprite {
    /// Covers this `part` of `figure` with `colour`.
    pub(super) fn paint(&mut self, figure: Figure, part: Part, colour: Color) {
        self.layers.push(Layer {
            figure,
            part,
            colour,
            shading: None,
        });
    }

    /// Lightens that part by a `strength` up to 1, or darkens it by one down to -1, with this much `blur`.
    pub(super) fn shade(&mut self, figure: Figure, part: Part, strength: f32, blur: f32) {
        let level = if strength > 0.0 { 255 } else { 0 };
        let colour = Color::Rgb(level, level, level);
        self.layers.push(Layer {
            figure,
            part,
            colour,
            shading: Some((strength.abs(), blur)),
        });
    }
}
