//! What a scene is made of. Colours are red, green and blue, with 1 for full strength.

use glam::Vec3;

use super::Texture;

/// A corner of a triangle. A pixel's colour is `texture * (tint * light + glow)`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Vertex {
    /// Where it is.
    pub position: Vec3,
    /// The way that the surface faces. It is made unit here, but not again between vertices.
    pub normal: Vec3,
    /// Where it lies in the texture, which repeats every 1.
    pub texture_point: [f32; 2],
    /// How much of the lights' light it returns.
    pub tint: Vec3,
    /// The light that it has without them.
    pub glow: Vec3,
}

/// Triangles whose fronts wind anticlockwise.
#[derive(Clone, Debug, Default)]
pub struct Mesh {
    /// The corners.
    pub vertices: Vec<Vertex>,
    /// Three indices into `vertices` for each triangle.
    pub triangles: Vec<[u32; 3]>,
}

/// Which sides of a triangle show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sides {
    /// Only the front.
    Front,
    /// The back too, lit as if its normals were turned round.
    Both,
}

/// How a whole mesh is drawn.
#[derive(Clone, Copy, Debug)]
pub struct Finish {
    /// Its texture.
    pub texture: Texture,
    /// Which sides show.
    pub sides: Sides,
    /// Multiplies each vertex's tint.
    pub tint: Vec3,
    /// Multiplies each vertex's glow.
    pub glow: Vec3,
}

impl From<Texture> for Finish {
    fn from(texture: Texture) -> Self {
        Self { texture, sides: Sides::Front, tint: Vec3::ONE, glow: Vec3::ONE }
    }
}

/// Where a scene is seen from. The picture's up leans toward +y.
#[derive(Clone, Copy, Debug)]
pub struct Eye {
    /// Where it is.
    pub position: Vec3,
    /// The unit vector that it looks along.
    pub gaze: Vec3,
    /// The pixels that one unit covers at a distance of one.
    pub focal_length: f32,
}

/// What lies between the eye and the scene.
#[derive(Clone, Copy, Debug, Default)]
pub struct Air {
    /// The distance at which fog hides everything.
    pub far: f32,
    /// The colour of the fog, and so of empty space.
    pub fog: Vec3,
    /// What the far fog gains toward the horizon.
    pub horizon: Vec3,
    /// How far light creeps round to surfaces that face away from it: 0 is not at all.
    pub wrap: f32,
    /// How gently bright colours level off: from 0, which cuts them at 1, to 0.25, which is white at 2.
    pub shoulder: f32,
    /// Whether edges are smoothed, and reflections ripple.
    pub is_soft: bool,
    /// Where the ripples are in their cycle, in radians.
    pub ripple_phase: f32,
}

/// A point of light. At distance `d` it gives `colour / (1 + falloff * d²)`, faded out at `range`.
#[derive(Clone, Copy, Debug)]
pub struct PointLight {
    /// Where it is.
    pub position: Vec3,
    /// Its colour close up.
    pub colour: Vec3,
    /// How quickly it weakens.
    pub falloff: f32,
    /// Where it ends.
    pub range: f32,
}

/// A rod with round ends, which is not seen, and shades the first light that was added.
#[derive(Clone, Copy, Debug)]
pub struct Shadow {
    /// The middles of its ends.
    pub ends: [Vec3; 2],
    /// Its radius.
    pub radius: f32,
}

/// A glow in the air that faces the eye, and that nearer surfaces hide.
#[derive(Clone, Copy, Debug)]
pub struct Halo {
    /// Its middle.
    pub centre: Vec3,
    /// Half its width and half its height.
    pub radii: [f32; 2],
    /// What it adds in the middle.
    pub colour: Vec3,
}

/// A streak of light in the air, which fades toward its sides and its ends.
#[derive(Clone, Copy, Debug)]
pub struct Beam {
    /// Its ends.
    pub ends: [Vec3; 2],
    /// Half its width at each.
    pub radii: [f32; 2],
    /// What it adds in the middle.
    pub colour: Vec3,
}
