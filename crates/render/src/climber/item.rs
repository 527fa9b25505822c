//! What everything in front of the scenery is made of: strokes, shadows, lamplight and text.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use glam::Vec2;
use raster::two_d::{Coat, Disc, Haze, Limb, Lit, Shape, Streak};
use raster::{Canvas, Colour, Rect, text};

use super::lamp::Lamp;

/// A figure's shadow has fourteen.
const MOST_SHADOW_PARTS: usize = 16;

/// One entry of a display list.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Item {
    Stroke(Stroke),
    /// A part of the one shadow that its group makes.
    Shadow(Stroke),
    /// A part of a person: from one centre and radius to another.
    Taper([(Vec2, f32); 2], Colour),
    Lamp(Lamp),
    Text(Text),
}

/// A line of ASCII, from its top left corner in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Text {
    pub at: [f32; 2],
    pub size: f32,
    pub colour: Colour,
    pub line: &'static str,
}

/// A painted limb, in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Stroke {
    pub limb: Limb,
    pub colour: Colour,
    pub opacity: f32,
    pub finish: Finish,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Finish {
    Flat,
    Hazy,
    Lit { to_light: Vec2, shade: Colour },
}

impl Item {
    /// Every pixel that it can touch.
    pub(super) fn bounds(&self) -> Rect {
        match *self {
            Self::Stroke(Stroke { limb, .. }) | Self::Shadow(Stroke { limb, .. }) => limb.bounds(),
            Self::Taper([(from, first), (to, last)], _) => {
                let (low, high) = ((from - first).min(to - last), (from + first).max(to + last));
                Rect::around(low.x - 1.0, low.y - 1.0, high.x + 1.0, high.y + 1.0)
            }
            Self::Lamp(lamp) => lamp.bounds(),
            Self::Text(Text { at: [left, top], size, line, .. }) => {
                Rect::around(left, top, left + line.len() as f32 * size * text::ADVANCE, top + size)
            }
        }
    }
}

/// Paints one group of a display list.
pub(super) fn paint(group: &[Item], canvas: &mut Canvas<'_>) {
    let clip = canvas.clip();
    let heights = [clip.top as f32, clip.bottom as f32];
    for item in group {
        match item {
            // Frames are repainted in low runs of tiles, which most of a group's strokes miss.
            Item::Stroke(stroke) if reaches(&stroke.limb, heights) => stroke.paint(canvas),
            Item::Shadow(first) => return paint_shadow(first, group, canvas),
            Item::Text(text) if item.bounds().overlaps(clip) => {
                canvas.text(text.at, text.size, text.colour, text.line);
            }
            Item::Taper(ends, colour) if is_level_with(ends, heights) => {
                let [from, to] = ends.map(|(centre, radius)| Disc { centre, radius });
                canvas.draw(Streak::new(from, to), Coat::paint(*colour, 1.0));
            }
            Item::Lamp(lamp) => lamp.shine(canvas),
            Item::Stroke(_) | Item::Taper(..) | Item::Text(_) => {}
        }
    }
}

/// Each pixel of a shadow asks all of its parts, so those that miss the canvas are left out first.
fn paint_shadow(first: &Stroke, group: &[Item], canvas: &mut Canvas<'_>) {
    let heights = [canvas.clip().top as f32, canvas.clip().bottom as f32];
    let (mut parts, mut count) = ([first; MOST_SHADOW_PARTS], 0);
    for item in group {
        match item {
            Item::Shadow(part) if reaches(&part.limb, heights) => {
                parts[count] = part;
                count += 1;
            }
            _ => {}
        }
    }
    canvas.draw(Shadow(&parts[..count]), Coat::paint(first.colour, 1.0));
}

impl Stroke {
    fn paint(&self, canvas: &mut Canvas<'_>) {
        let (limb, coat) = (self.limb, Coat::paint(self.colour, self.opacity));
        match self.finish {
            Finish::Flat => canvas.draw(limb, coat),
            Finish::Hazy => canvas.draw(Haze(limb), coat),
            Finish::Lit { to_light, shade } => canvas.draw(Lit::new(limb, to_light, shade), coat),
        }
    }
}

/// The parts of a shadow as one shape, which is no darker where they overlap.
#[derive(Clone, Copy)]
struct Shadow<'a>(&'a [&'a Stroke]);

impl Shape for Shadow<'_> {
    fn heights(&self) -> [f32; 2] {
        extent(self.0.iter().map(|part| part.limb.heights()))
    }

    fn span(&self, heights: [f32; 2]) -> [f32; 2] {
        let level = self.0.iter().filter(|part| reaches(&part.limb, heights));
        extent(level.map(|part| part.limb.span(heights)))
    }

    #[inline(always)]
    fn coverage<S: Simd>(&self, x: f32x8<S>, y: f32) -> f32x8<S> {
        let mut darkest = f32x8::splat(x.simd, 0.0);
        for Stroke { limb, opacity, .. } in self.0 {
            if reaches(limb, [y, y]) {
                darkest = darkest.max(limb.coverage(x, y).min(1.0) * *opacity);
            }
        }
        darkest
    }
}

#[inline(always)]
fn reaches(limb: &Limb, [top, bottom]: [f32; 2]) -> bool {
    limb.heights()[0] <= bottom && top <= limb.heights()[1]
}

fn is_level_with(ends: &[(Vec2, f32); 2], [top, bottom]: [f32; 2]) -> bool {
    ends.iter().any(|(at, radius)| at.y - radius - 1.0 <= bottom)
        && ends.iter().any(|(at, radius)| at.y + radius + 1.0 >= top)
}

/// The least stretch that holds all of these.
fn extent(stretches: impl Iterator<Item = [f32; 2]>) -> [f32; 2] {
    stretches.fold([f32::MAX, f32::MIN], |[low, high], [from, to]| [low.min(from), high.max(to)])
}

#[cfg(test)]
mod tests {
    use raster::Image;
    use raster::colour::hex;

    use super::*;

    #[test]
    fn a_shadow_is_the_darkest_of_its_strokes() {
        let stroke = |from: [f32; 2], to: [f32; 2], opacity| {
            let limb = Limb::new([from.into(), to.into()], [4.0; 5], [4.0; 2], 3.0);
            Stroke { limb, colour: hex(0xff), opacity, finish: Finish::Flat }
        };
        let strokes =
            [stroke([5.0, 3.0], [40.0, 45.0], 0.4), stroke([45.0, 20.0], [9.0, 31.0], 0.3)];
        let [mut shadow, mut first, mut second] = [(); 3].map(|()| Image::new(50, 50));
        paint(&strokes.map(Item::Shadow), &mut Canvas::new(&mut shadow));
        strokes[0].paint(&mut Canvas::new(&mut first));
        strokes[1].paint(&mut Canvas::new(&mut second));
        let darkest =
            |x, y| first.row(y as usize)[x as usize].max(second.row(y as usize)[x as usize]);
        assert_eq!(shadow, Image::from_fn(50, 50, darkest));
    }
}
