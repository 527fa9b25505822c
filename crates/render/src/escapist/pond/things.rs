//! What lies in a pond. Stones, pads and blades are all there is: a flower is rings of blades.

use glam::Vec2;
use raster::colour::{Tone, mix_tones};
use raster::curves::{hump, off_whole, positive, sine, square, unit};
use sim_kit::math::ease;

#[derive(Clone, Copy)]
pub(super) enum Form {
    /// `lumps` bend its outline, and `vein` is how white a band across it is.
    Stone { lumps: Vec2, vein: f32 },
    /// A lily pad, with a notch of this width along its axis. `veins` is how well those show.
    Pad { notch: f32, veins: f32 },
    /// A leaf or a petal, from its foot to its tip. `bend` is how far its middle bows out, in half
    /// widths, and at a `belly` above 0 it is widest toward the tip.
    Blade { bend: f32, belly: f32 },
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Layer {
    /// Under the runners.
    Sunken,
    /// Over them.
    Afloat,
    /// Only a thing's shadow, of this strength.
    Shadow(f32),
}

/// Measured in units of the pond.
#[derive(Clone, Copy)]
pub(super) struct Thing {
    pub(super) form: Form,
    pub(super) layer: Layer,
    pub(super) centre: Vec2,
    /// The direction of its length.
    pub(super) axis: Vec2,
    /// Half of its length and of its width.
    pub(super) half: Vec2,
    /// At its heart or foot, and at its rim or tip.
    pub(super) colours: [Tone; 2],
    /// The width of its soft edge.
    pub(super) blur: f32,
}

/// A thing at one place.
pub(super) struct Spot {
    /// How far the place is inside the outline, in units.
    pub(super) inside: f32,
    pub(super) colour: Tone,
    /// Which way the surface falls, and how steeply: along the axis, and across it.
    pub(super) slope: Vec2,
}

impl Thing {
    /// A blade over the water, which reaches from `foot` by `along`.
    pub(super) fn blade(
        foot: Vec2,
        along: Vec2,
        half_width: f32,
        bend: f32,
        belly: f32,
        colours: [Tone; 2],
    ) -> Self {
        Self {
            form: Form::Blade { bend, belly },
            layer: Layer::Afloat,
            centre: foot + along / 2.0,
            axis: along.normalize(),
            half: Vec2::new(along.length() / 2.0, half_width),
            colours,
            blur: 0.0,
        }
    }

    /// Its shadow, which falls `offset` away.
    pub(super) fn shadow(&self, offset: Vec2, blur: f32, strength: f32) -> Self {
        Self { layer: Layer::Shadow(strength), centre: self.centre + offset, blur, ..*self }
    }

    /// Half of the sides of a box that holds it, along its axis and across.
    pub(super) fn reach(&self) -> Vec2 {
        let sharp = match self.form {
            Form::Stone { .. } => self.half * 1.15,
            Form::Pad { .. } => self.half * 1.05,
            Form::Blade { bend, .. } => self.half * Vec2::new(1.0, 1.15 + bend.abs()),
        };
        sharp + self.blur * 0.6
    }

    /// The same for an upright box, in pixels, of which there are `scale` to a unit.
    #[inline(always)]
    pub(super) fn extent(&self, scale: f32) -> Vec2 {
        let (reach, axis) = (self.reach() * scale + 1.0, self.axis.abs());
        Vec2::new(reach.dot(axis), reach.x * axis.y + reach.y * axis.x)
    }

    /// Here and below, `at` is in halves of the length and width, and `grain` is noise around 0.
    #[inline(always)]
    pub(super) fn on_stone(&self, at: Vec2, grain: f32, lumps: Vec2, vein: f32) -> Spot {
        let (Vec2 { x, y }, squared) = (at, at.length_squared());
        let lumpy = x * y * (lumps.x * y + lumps.y * x) / (0.4 + squared);
        let out = positive(squared + lumpy).sqrt();
        let band =
            hump(square(x + lumps.y * y * 2.0 + 0.2 * y * y - lumps.x + grain * 0.1) * 160.0);
        let colour = mix_tones(self.colours[0], self.colours[1], unit(0.5 + grain * 1.1 + 0.3 * x));
        let rim = unit(out * out);
        Spot {
            inside: (1.0 - out) * self.half.y,
            colour: mix_tones(colour, Tone::splat(0.95), band * vein) * (1.0 - 0.38 * rim * rim),
            slope: at * (0.4 + 0.55 * rim) + grain * 0.16,
        }
    }

    #[inline(always)]
    pub(super) fn on_pad(&self, at: Vec2, grain: f32, notch: f32, veins: f32) -> Spot {
        let distance = (at.length_squared() + 1e-6).sqrt();
        let outward = at / distance;
        // Near enough the angle from the notch, in turns.
        let eighths = outward.x / (outward.x.abs() + outward.y.abs() + 1e-6);
        let angle =
            (0.25 - 0.125 * (eighths + outward.x * (0.55 + 0.45 * outward.x.abs()))).copysign(at.y);
        let ruffle = sine(angle * 7.0 + notch * 40.0) + 0.6 * sine(angle * 12.0 + notch * 90.0);
        let to_rim = 1.0 + 0.007 * ruffle - distance;
        let to_notch = at.y.abs() - (at.x - 0.06) * notch * (1.0 + at.x * at.x);
        let to_notch = to_notch + positive(0.06 - at.x);
        // The nearer of the two edges, with the corner between them rounded.
        let to_edge =
            0.5 * (to_rim + to_notch - (square(to_rim - to_notch) + 0.004 * distance).sqrt());

        // Each vein forks on its way out.
        let between = off_whole(angle * 15.0 + 0.05 * sine(distance * 1.3 + angle * 3.0));
        let from_vein = (between.abs() - positive(distance - 0.55) * 0.6).abs() * distance;
        let vein = hump(from_vein * from_vein * 420.0) * (1.0 - 0.6 * distance);
        let rim = hump(to_edge * to_edge * 260.0);
        let [heart, edge] = self.colours;
        let colour =
            mix_tones(heart, edge, unit(distance * distance * 0.55 + grain * 0.3 + rim * 0.6));
        let pale = 0.42 * veins * vein + 0.3 * hump(distance * distance * 40.0);
        let quilt = outward.perp() * sine(between) * (-0.09 * veins * distance);
        let curl = distance * distance * distance * (ruffle * 0.16 - 0.1) - 0.55 * rim + 0.12;
        Spot {
            inside: to_edge * self.half.y,
            colour: colour + Tone::new(0.4, 0.45, 0.25) * pale,
            slope: outward * curl + quilt,
        }
    }

    #[inline(always)]
    pub(super) fn on_blade(&self, at: Vec2, grain: f32, bend: f32, belly: f32) -> Spot {
        let bow = 1.0 - at.x * at.x;
        let (width, across) = (bow * (1.0 + belly * at.x.clamp(-1.0, 1.0)), at.y - bend * bow);
        let side = (across / (positive(width) + 0.05)).clamp(-1.0, 1.0);
        let colour =
            mix_tones(self.colours[0], self.colours[1], ease(0.5 + 0.55 * at.x + 0.15 * grain));
        let fold = (side * 5.0).clamp(-1.0, 1.0);
        Spot {
            inside: (width - across.abs()) * self.half.y - positive(-bow) * self.half.x,
            colour: colour * (0.92 + 0.16 * side * side),
            slope: Vec2::new(0.25 * at.x, -0.3 * side - 0.14 * fold),
        }
    }
}
