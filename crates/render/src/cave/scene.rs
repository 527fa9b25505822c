//! A picture that is being gathered. What stands near water is added twice.

use glam::{Affine3, Vec3};
use raster::three_d::{Beam, Finish, Halo, Mesh, Rasterizer, Textures};

use super::palette::Palette;
use super::space::{Ball, shift};
use super::waterline::Water;
use crate::Look;

/// The share of each colour that water gives back.
const REFLECTANCE: Vec3 = Vec3::new(0.6, 0.72, 0.8);

pub(super) struct Scene<'a> {
    pub(super) raster: &'a mut Rasterizer,
    pub(super) look: Look,
    pub(super) palette: Palette,
    pub(super) eye: Vec3,
    pub(super) tick: u64,
    /// From 0 in a narrow tunnel to 1 in caverns.
    pub(super) roominess: f32,
    /// The waters that may be in sight.
    pub(super) waters: &'a [Water],
}

impl Scene<'_> {
    /// The finish of what has no light of its own.
    pub(super) fn matte(&self) -> Finish {
        Finish { glow: self.palette.ambient, ..Textures::WHITE.into() }
    }

    fn mirror_near(&self, place: Vec3) -> Option<Affine3> {
        let water = self.waters.iter().find(|water| water.reflects(place, self.eye))?;
        Some(shift(Vec3::Y * (2.0 * water.height)) * Affine3::from_scale(Vec3::new(1.0, -1.0, 1.0)))
    }

    /// Whether any of a ball, or of its reflection, could be in the picture.
    pub(super) fn may_show(&self, Ball { centre, radius }: Ball) -> bool {
        let shows = |centre| self.raster.may_show(centre, radius);
        shows(centre)
            || self.mirror_near(centre).is_some_and(|it| shows(it.transform_point3(centre)))
    }

    /// Adds a mesh that is within a ball, once it is in its place.
    pub(super) fn mesh(&mut self, mesh: &Mesh, place: Affine3, ball: Ball, finish: Finish) {
        if self.raster.may_show(ball.centre, ball.radius) {
            self.raster.add_mesh(mesh, &place, finish);
        }
        if let Some(mirror) = self.mirror_near(ball.centre)
            && self.raster.may_show(mirror.transform_point3(ball.centre), ball.radius)
        {
            let (tint, glow) = (finish.tint * REFLECTANCE, finish.glow * REFLECTANCE);
            self.raster.add_mesh(mesh, &(mirror * place), Finish { tint, glow, ..finish });
        }
    }

    pub(super) fn halo(&mut self, centre: Vec3, radius: f32, colour: Vec3) {
        self.raster.add_halo(&Halo { centre, radii: [radius; 2], colour });
        if let Some(mirror) = self.mirror_near(centre) {
            // Ripples draw a light out downward.
            let (centre, radii) = (mirror.transform_point3(centre), [0.9 * radius, 1.3 * radius]);
            self.raster.add_halo(&Halo { centre, radii, colour: colour * 0.6 });
        }
    }

    pub(super) fn beam(&mut self, ends: [Vec3; 2], radii: [f32; 2], colour: Vec3) {
        self.raster.add_beam(&Beam { ends, radii, colour });
        if let Some(mirror) = self.mirror_near(ends[0]) {
            let ends = ends.map(|end| mirror.transform_point3(end));
            self.raster.add_beam(&Beam { ends, radii, colour: colour * 0.55 });
        }
    }

    fn lying(&self, centre: Vec3, radius: f32, colour: Vec3) -> Halo {
        Halo {
            centre,
            radii: [radius, radius * (self.eye - centre).normalize_or_zero().y.abs()],
            colour,
        }
    }

    pub(super) fn level_halo(&mut self, centre: Vec3, radius: f32, colour: Vec3) {
        self.raster.add_halo(&self.lying(centre, radius, colour));
    }

    /// A ring of light that lies level.
    pub(super) fn ring(&mut self, centre: Vec3, radius: f32, colour: Vec3) {
        self.raster.add_ring(&self.lying(centre, radius, colour));
    }

    /// The height of the water over a place, if it is under any.
    pub(super) fn water_over(&self, place: Vec3) -> Option<f32> {
        self.waters.iter().find(|water| water.covers(place)).map(|water| water.height)
    }

    /// The glow of a light on the water under it, if there is any.
    pub(super) fn sheen(&mut self, light: Vec3, radius: f32, colour: Vec3) {
        if let Some(water) = self.waters.iter().find(|water| water.reflects(light, light)) {
            self.level_halo(light.with_y(water.height), radius, colour * water.nearness(light));
        }
    }

    /// A ripple, which spreads and fades as its `age` goes from 0 to 1, if there is water here.
    pub(super) fn ripple(&mut self, place: Vec3, age: f32, size: f32) {
        if let Some(water) = self.water_over(place) {
            let strength = 0.3 * (1.0 - age) * (1.0 - age) * (8.0 * age).min(1.0);
            let radius = size * (0.15 + age * (1.5 - 0.65 * age));
            self.ring(place.with_y(water), radius, self.palette.haze() * strength);
        }
    }
}
