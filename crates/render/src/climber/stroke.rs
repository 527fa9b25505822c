//! Rounded strokes: the one shape that everything in front of the scenery is made of.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use glam::Vec2;

use crate::raster2d::{self, Coat, Haze, Limb, Lit, Shape};
use crate::{Image, Rect};

/// A painted limb, in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Stroke {
    pub limb: Limb,
    pub colour: u32,
    pub opacity: f32,
    pub finish: Finish,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Finish {
    Flat,
    Hazy,
    Lit { to_light: Vec2, shade: u32 },
}

impl Stroke {
    pub(super) fn paint(&self, image: &mut Image, clip: Rect) {
        let (limb, coat) = (self.limb, Coat::paint(self.colour, self.opacity));
        match self.finish {
            Finish::Flat => raster2d::draw_within(image, clip, limb, coat, drop),
            Finish::Hazy => raster2d::draw_within(image, clip, Haze(limb), coat, drop),
            Finish::Lit { to_light, shade } => {
                raster2d::draw_within(image, clip, Lit::new(limb, to_light, shade), coat, drop);
            }
        }
    }
}

/// Strokes as one shape, which is no darker where they overlap. It has the first one's colour.
#[derive(Clone, Copy)]
pub(super) struct Shadow<'a>(pub &'a [Stroke]);

impl Shadow<'_> {
    pub(super) fn paint(self, image: &mut Image, clip: Rect) {
        if let Some(first) = self.0.first() {
            raster2d::draw_within(image, clip, self, Coat::paint(first.colour, 1.0), drop);
        }
    }
}

impl Shape for Shadow<'_> {
    fn heights(&self) -> [f32; 2] {
        extent(self.0.iter().map(|stroke| stroke.limb.heights()))
    }

    fn span(&self, heights: [f32; 2]) -> [f32; 2] {
        let level = self.0.iter().filter(|stroke| reaches(&stroke.limb, heights));
        extent(level.map(|stroke| stroke.limb.span(heights)))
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

/// The least stretch that holds all of these.
fn extent(stretches: impl Iterator<Item = [f32; 2]>) -> [f32; 2] {
    stretches.fold([f32::MAX, f32::MIN], |[low, high], [from, to]| [low.min(from), high.max(to)])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shadow_is_the_darkest_of_its_strokes() {
        let stroke = |from: [f32; 2], to: [f32; 2], opacity| {
            let limb = Limb::new([from.into(), to.into()], [4.0; 5], [4.0; 2], 3.0);
            Stroke { limb, colour: 0xff, opacity, finish: Finish::Flat }
        };
        let strokes =
            [stroke([5.0, 3.0], [40.0, 45.0], 0.4), stroke([45.0, 20.0], [9.0, 31.0], 0.3)];
        let [mut shadow, mut first, mut second] = [(); 3].map(|()| Image::new(50, 50));
        let whole = shadow.bounds();
        Shadow(&strokes).paint(&mut shadow, whole);
        strokes[0].paint(&mut first, whole);
        strokes[1].paint(&mut second, whole);
        let darkest =
            |x, y| first.row(y as usize)[x as usize].max(second.row(y as usize)[x as usize]);
        assert_eq!(shadow, Image::from_fn(50, 50, darkest));
    }
}
