//! The round board: turns a scene into a sprite for each hole, each edge of the frame, and the held disc.

use ratatui::layout::Rect;
use ratatui::style::Color;

use super::scene::{Hole, Scene};
use super::sprite::{Figure, Label, Part, Point, Sprite};
use super::{Geometry, classic_letter};
use crate::coach::Threat;
use crate::rules::{Cell, Column, Disc};
use crate::ui::theme::Palette;

/// A disc's diameter, as a share of its cell's side.
const DIAMETER: f32 = 0.84;

/// A scene, with all that decides how it looks.
struct Artist<'a> {
    scene: &'a Scene,
    geometry: &'a Geometry,
    palette: Palette,
    /// A character's height over its width.
    aspect: f32,
    /// Whether the sprites will be real pixels, which can show finer lines than blocks.
    is_smooth: bool,
    /// The size of a cell.
    pitch: Point,
    /// The centre of a hole in its cell.
    centre: Point,
    /// The radius of a hole.
    radius: f32,
}

/// Every sprite of the board, each with its area. No two overlap.
pub fn tiles(
    scene: &Scene,
    geometry: &Geometry,
    palette: Palette,
    aspect: f32,
    is_smooth: bool,
) -> Vec<(Rect, Sprite)> {
    let size = geometry.cell;
    let pitch = (f32::from(size.width), f32::from(size.height) * aspect);
    let centre = (f32::from((size.width - 1) / 2) + 0.5, pitch.1 / 2.0);
    let radius = (DIAMETER * pitch.0.min(pitch.1) / 2.0).min(centre.0);
    let artist = Artist {
        scene,
        geometry,
        palette,
        aspect,
        is_smooth,
        pitch,
        centre,
        radius,
    };
    let hole = |cell| (geometry.area(cell), artist.hole(cell));
    let mut tiles = Vec::from_iter(geometry.cells().map(hole));
    tiles.extend(geometry.each_column().map(|column| artist.number(column)));
    tiles.extend(artist.edges().map(|area| (area, artist.frame(area))));
    tiles.extend(artist.held_disc());
    tiles
}

impl Artist<'_> {
    /// The first of two things in real pixels, and the second in blocks.
    fn smooth_or<T>(&self, smooth: T, blocks: T) -> T {
        if self.is_smooth { smooth } else { blocks }
    }

    /// The outline of a disc of this `side`, or a circle.
    fn figure(&self, side: Option<Disc>, centre: Point, radius: f32) -> Figure {
        match side.is_some_and(|it| self.palette.is_diamond(it)) {
            true => Figure::Diamond(centre, radius),
            false => Figure::Circle(centre, radius),
        }
    }

    /// The parts of the frame to the left of the cells, to their right, and under them.
    fn edges(&self) -> [Rect; 3] {
        let (frame, columns) = (self.geometry.frame(), &self.geometry.columns);
        let left = self.geometry.strip(Column::at(columns.start)).x;
        let right = self.geometry.strip(Column::at(columns.end - 1)).right();
        [
            Rect::new(frame.x, frame.y, left - frame.x, frame.height),
            Rect::new(right, frame.y, frame.right() - right, frame.height),
            Rect::new(left, frame.bottom() - 1, right - left, 1),
        ]
    }

    /// The part of the frame in `area`. Its last line is half high, which leaves a margin under it.
    fn frame(&self, area: Rect) -> Sprite {
        let (frame, mut sprite) = (self.geometry.frame(), Sprite::default());
        let place = |x: u16, y: f32| {
            let down = (y - f32::from(area.y)) * self.aspect;
            (f32::from(x) - f32::from(area.x), down)
        };
        let low = place(frame.x, frame.y.into());
        let high = place(frame.right(), f32::from(frame.bottom()) - 0.5);
        // In blocks only its bottom edge passes through any character, and the others are quicker to draw far away.
        let far = Figure::Slab((-9.0, -9.0), (999.0, high.1), 0.0);
        let slab = self.smooth_or(Figure::Slab(low, high, 1.6), far);
        sprite.paint(slab, Part::Inside, self.palette.frame);
        let lowered = Figure::Slab((low.0, low.1 + 0.15), (high.0 + 9.0, high.1 + 9.0), 1.6);
        sprite.shade(lowered, Part::Outside, 0.25, 0.1);
        let corner = (high.0 - 0.1, high.1 - 0.3);
        let raised = Figure::Slab((low.0 - 9.0, low.1 - 9.0), corner, 1.6);
        sprite.shade(raised, Part::Outside, -0.35, 0.15);
        self.overhang(&mut sprite, area);
        sprite
    }

    /// The top of the frame over `column`, with its number. That of the cursor's column is in the mover's colour.
    fn number(&self, column: Column) -> (Rect, Sprite) {
        let area = self.geometry.slice(column, self.geometry.frame().y, 1);
        let (mut sprite, text) = (self.frame(area), column.to_string());
        let centre @ (x, y) = (self.centre.0, self.smooth_or(0.58, 0.5) * self.aspect);
        let mut colour = self.palette.light;
        if let Some((_, side)) = self.scene.cursor.filter(|it| it.0 == column) {
            let rise = self.smooth_or(0.38, 0.5) * self.aspect;
            let rounding = self.smooth_or(rise, 0.0);
            let tag = Figure::Slab((x - 1.5, y - rise), (x + 1.5, y + rise), rounding);
            sprite.paint(tag, Part::Inside, self.palette.disc(side));
            colour = self.palette.hole;
        }
        sprite.label = Some(Label {
            text,
            centre,
            height: self.aspect,
            colour,
        });
        (area, sprite)
    }

    /// The disc over the cursor's column, as large as the lines there allow.
    fn held_disc(&self) -> Option<(Rect, Sprite)> {
        let (column, side) = self.scene.cursor?;
        let lines = self.geometry.top_lines - u16::from(self.scene.evaluation.is_some());
        let height = lines.min(self.geometry.cell.height);
        let top = self.geometry.origin.y + lines - height;
        let area = self.geometry.slice(column, top, height);
        let (mut sprite, room) = (Sprite::default(), f32::from(height) * self.aspect);
        let centre = (self.centre.0, room / 2.0);
        let radius = self.radius.min(0.46 * room);
        let colour = if self.palette.is_coarse {
            self.palette.ink(side)
        } else {
            self.palette.disc(side)
        };
        self.disc(&mut sprite, side, centre, radius, colour);
        (height > 0).then_some((area, sprite))
    }

    /// One hole: what lies or falls in it, its rings, the frame round it, and any line or label over it.
    fn hole(&self, cell: Cell) -> Sprite {
        let (hole, mut sprite) = (self.scene.hole(cell), Sprite::default());
        let (centre, radius) = (self.centre, self.radius);
        let everywhere = Figure::Slab((-9.0, -9.0), (99.0, 99.0), 0.0);
        sprite.paint(everywhere, Part::Inside, self.palette.hole);
        self.filling(&mut sprite, &hole);
        for (height, side) in self.scene.falling(cell.column, self.geometry.rows.end) {
            // Sixteenths of a cell are fine enough, and bound the pictures that there can be.
            let below = (16.0 * (cell.row as f32 - height)).round() / 16.0;
            if below.abs() < DIAMETER {
                let place = (centre.0, centre.1 + below * self.pitch.1);
                self.disc(&mut sprite, side, place, radius, self.palette.disc(side));
            }
        }
        // Blocks have no third colour for what is between a diamond and its hole, so the frame closes round it.
        let closes = !self.is_smooth && !hole.mark.is_ringed;
        let outline = self.figure(hole.disc.filter(|_| closes), centre, radius);
        let lowered = Figure::Circle((centre.0, centre.1 + 0.1 * radius), 1.04 * radius);
        sprite.shade(lowered, Part::Outside, -0.45, 0.14 * radius);
        sprite.paint(outline, Part::Outside, self.palette.frame);
        // The lower lip of the hole catches the light.
        let lip = Figure::Circle((centre.0, centre.1 + 0.035 * radius), 1.05 * radius);
        sprite.shade(lip, Part::Rim(0.05 * radius), 0.2, 0.03 * radius);
        self.rings(&mut sprite, &hole, centre);
        self.overhang(&mut sprite, self.geometry.area(cell));
        if hole.mark.labels.is_empty() || !self.is_smooth {
            self.winning_lines(&mut sprite, cell);
        }
        self.label(&mut sprite, &hole);
        sprite
    }

    /// Adds a disc of this `side`, with its raised rim and its gleam.
    fn disc(&self, sprite: &mut Sprite, side: Disc, centre: Point, radius: f32, colour: Color) {
        let figure = |down: f32, share: f32| {
            let lowered = (centre.0, centre.1 + down * radius);
            self.figure(Some(side), lowered, share * radius)
        };
        sprite.paint(figure(0.0, 1.0), Part::Inside, colour);
        let rim = Part::Rim(0.07 * radius);
        sprite.shade(figure(0.0, 0.72), rim, -0.2, 0.02 * radius);
        sprite.shade(figure(0.03, 0.65), Part::Inside, 0.08, 0.03 * radius);
    }

    /// Adds the disc that lies in `hole`, or the small one that is to be imagined there.
    fn filling(&self, sprite: &mut Sprite, hole: &Hole) {
        let (centre, radius) = (self.centre, self.radius);
        match (hole.disc, self.small_disc(hole)) {
            (Some(side), _) if hole.is_glinting => {
                self.disc(sprite, side, centre, radius, self.palette.light)
            }
            (disc, Some((side, colour))) if self.is_smooth || self.geometry.cell.height > 3 => {
                let share = if disc.is_some() { 0.7 } else { 0.45 };
                let figure = self.figure(Some(side), centre, share * radius);
                sprite.paint(figure, Part::Inside, colour)
            }
            (Some(side), None) if hole.is_winning == Some(false) => {
                self.disc(sprite, side, centre, radius, self.palette.dim(side))
            }
            (Some(side), None) => self.disc(sprite, side, centre, radius, self.palette.disc(side)),
            _ => {}
        }
    }

    /// The side and colour of a disc that is drawn small: one to be imagined, or a dim one where dimness would hardly show.
    fn small_disc(&self, hole: &Hole) -> Option<(Disc, Color)> {
        let is_dim = hole.is_winning == Some(false) && hole.mark.labels.is_empty();
        match hole.disc {
            Some(side) => {
                (is_dim && self.palette.is_coarse).then(|| (side, self.palette.dim(side)))
            }
            None => hole.mark.future.map(|side| (side, self.palette.disc(side))),
        }
    }

    /// Adds the coach's ring, or those of the threats, or else the one where a disc would land.
    ///
    /// Blocks have no third colour for a ring inside a hole, so there it goes round the hole.
    fn rings(&self, sprite: &mut Sprite, hole: &Hole, centre: Point) {
        let (radius, mark, half) = (self.radius, &hole.mark, self.pitch.1 / 2.0);
        let width = self.smooth_or(0.2 * radius, (half + 0.15 - radius).max(0.9));
        let outer = self.smooth_or(1.01 * radius, half + 0.1);
        let mut ring = |side, part, ink| sprite.paint(self.figure(side, centre, outer), part, ink);
        let colour = |threat: &Threat| match threat.is_useless {
            true => self.palette.dim(threat.side),
            false => self.palette.disc(threat.side),
        };
        let [rim, thin] = [width, self.smooth_or(0.6 * width, width)].map(Part::Rim);
        match (&mark.threats[..], hole.landing) {
            _ if self.is_cramped() => {}
            _ if mark.is_ringed => ring(None, rim, self.palette.coach),
            _ if hole.disc.is_some() => {}
            ([one], _) => ring(Some(one.side), rim, colour(one)),
            ([first, second, ..], _) => {
                ring(None, rim, colour(first));
                ring(None, Part::RimFrom(width, centre.0), colour(second));
            }
            ([], Some(side)) => ring(Some(side), thin, self.palette.disc(side)),
            ([], None) => {}
        }
    }

    /// Adds what reaches into `area` of the rings of the cells to its right. In blocks, an even cell's ring does.
    fn overhang(&self, sprite: &mut Sprite, area: Rect) {
        for cell in self.geometry.cells().filter(|_| !self.is_smooth) {
            let place = self.geometry.area(cell);
            if place.x == area.right() && (area.y..area.bottom()).contains(&place.y) {
                let down = self.centre.1 + f32::from(place.y - area.y) * self.aspect;
                let centre = (self.centre.0 + f32::from(area.width), down);
                self.rings(sprite, &self.scene.hole(cell), centre);
            }
        }
    }

    /// Adds as much of each winning line as passes over `cell`.
    fn winning_lines(&self, sprite: &mut Sprite, cell: Cell) {
        let (centre, pitch) = (self.centre, self.pitch);
        let offset = |other: &Cell| {
            let across = other.column.index() as f32 - cell.column.index() as f32;
            (across, cell.row as f32 - other.row as f32)
        };
        let place =
            |(across, down): Point| (centre.0 + across * pitch.0, centre.1 + down * pitch.1);
        for pair in self.scene.lines.iter().flat_map(|line| line.windows(2)) {
            let (from, to) = (offset(&pair[0]), offset(&pair[1]));
            if from.0 * to.0 == 0.0 && from.1 * to.1 == 0.0 {
                // A thin white line would be ragged in blocks, so there the discs grow together.
                let side = self.scene.game.grid().get(pair[0]);
                let own = side.map_or(self.palette.light, |side| self.palette.disc(side));
                let (share, colour) = self.smooth_or((0.13, self.palette.light), (0.42, own));
                let bar = Figure::Bar(place(from), place(to), share * self.radius);
                sprite.paint(bar, Part::Inside, colour);
            }
        }
    }

    /// Whether the cells are too small for rings, so that their labels must do.
    const fn is_cramped(&self) -> bool {
        !self.is_smooth && self.geometry.cell.height < 3
    }

    /// What is written on `hole`, and in which colour.
    fn words(&self, hole: &Hole) -> Option<(String, Color)> {
        let (mark, palette) = (&hole.mark, &self.palette);
        let threat = mark.threats.iter().min_by_key(|it| it.is_useless);
        let colour = match (hole.disc, threat) {
            (Some(_), _) if hole.is_winning == Some(false) => palette.light,
            (Some(_), _) => palette.hole,
            _ if mark.is_ringed => palette.coach,
            (_, Some(threat)) if threat.is_useless => palette.dim(threat.side),
            // These blocks have no room for a small disc beside the words.
            (_, None) if !self.is_smooth && self.geometry.cell.height <= 3 => {
                mark.future.map_or(palette.light, |it| palette.disc(it))
            }
            (_, Some(threat)) if self.is_cramped() => palette.disc(threat.side),
            _ => palette.light,
        };
        let lettered = hole.disc.filter(|_| self.scene.is_classic);
        let classic = lettered.map(|side| classic_letter(side).to_string());
        let label = mark.label((2.0 * self.radius - 1.0) as u16);
        let written = label.map(str::to_owned).or(classic);
        let sign = || self.sign(hole, colour).map(|it| (it.0.to_string(), it.1));
        written.map(|text| (text, colour)).or_else(sign)
    }

    /// The character that stands in for a figure of `hole` which is too small for blocks. A mark has this `colour`.
    fn sign(&self, hole: &Hole, colour: Color) -> Option<(char, Color)> {
        let height = self.geometry.cell.height;
        match (self.small_disc(hole), hole.landing) {
            _ if self.is_smooth => None,
            (Some(_), _) if height > 3 => None,
            (Some((side, colour)), _) if self.palette.is_diamond(side) => Some(('◆', colour)),
            (Some((_, colour)), _) => Some(('●', colour)),
            _ if self.is_cramped() && hole.mark.is_ringed => Some(('○', colour)),
            (_, Some(side)) => self.is_cramped().then(|| ('○', self.palette.disc(side))),
            _ => (hole.is_last && height % 2 == 1).then_some(('●', colour)),
        }
    }

    /// Adds the label of `hole`, or else the dot of the last move.
    fn label(&self, sprite: &mut Sprite, hole: &Hole) {
        let (centre, radius) = (self.centre, self.radius);
        let Some((text, colour)) = self.words(hole) else {
            let dot = Figure::Circle(centre, (0.17 * radius).max(self.smooth_or(0.0, 0.6)));
            if hole.is_last {
                sprite.paint(dot, Part::Inside, self.palette.hole);
            }
            return;
        };
        let height = radius * (3.0 / text.len() as f32).min(1.3);
        sprite.label = Some(Label {
            text,
            centre,
            height,
            colour,
        });
    }
}
