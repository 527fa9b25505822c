//! The arm that carries the camera, and where it points for each viewpoint.

use core::f32::consts::{FRAC_PI_2, PI};

use glam::Vec3;
use sim_kit::math;

use crate::View;
use crate::heading::facing;
use crate::hero::HeroState;
use crate::rock::Rock;

/// A viewpoint is clear if a ball of this radius can travel to it from the hero.
pub(super) const ROOM: f32 = 0.25;
/// The furthest that the camera looks down, in radians.
pub(super) const STEEPEST: f32 = 1.45;

/// An arm from the hero to the camera, which looks back along it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Boom {
    /// The heading that the camera faces.
    pub(super) yaw: f32,
    /// How far it looks down.
    pub(super) pitch: f32,
    pub(super) length: f32,
}

impl Boom {
    pub(super) fn gaze(&self) -> Vec3 {
        let (sin, cos) = math::sin_cos(self.pitch);
        (facing(self.yaw) * cos).with_y(-sin)
    }

    /// Its end, as far out as the rock allows, and the share of its length that that is.
    pub(super) fn stretched(&self, anchor: Vec3, rock: &Rock) -> (Vec3, f32) {
        let arm = -self.gaze() * self.length;
        let extension = rock.sweep(anchor, anchor + arm, ROOM).map_or(1.0, |hit| hit.share);
        (anchor + arm * extension, extension)
    }
}

impl View {
    pub(super) const ALL: [Self; 6] =
        [Self::Back, Self::Front, Self::Left, Self::Right, Self::Top, Self::Eye];

    pub(super) fn boom(self, heading: f32) -> Boom {
        let (turn, pitch, length) = match self {
            Self::Back => (0.0, 0.2, 3.3),
            Self::Front => (PI, 0.08, 3.0),
            Self::Left => (-FRAC_PI_2, 0.1, 2.6),
            Self::Right => (FRAC_PI_2, 0.1, 2.6),
            Self::Top => (0.0, 1.3, 2.4),
            Self::Eye => (0.0, 0.05, 0.0),
        };
        Boom { yaw: heading + turn, pitch, length }
    }

    pub(super) fn is_clear(self, hero: &HeroState, rock: &Rock) -> bool {
        let (boom, anchor) = (self.boom(hero.heading), hero.anchor());
        rock.sweep(anchor, anchor - boom.gaze() * boom.length, ROOM).is_none()
    }

    pub(super) fn best(hero: &HeroState, rock: &Rock) -> Self {
        Self::ALL.into_iter().find(|view| view.is_clear(hero, rock)).unwrap_or(Self::Eye)
    }
}
