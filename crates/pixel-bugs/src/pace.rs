//! The automatic speed.
//!
//! No constant speed makes a good round: a swarm eats most of a picture in seconds, then takes
//! minutes over the crumbs. So after an opening burst, the speed is steered to keep the eaten
//! share of the picture on a schedule.

use sim_kit::{StateHasher, TICKS_PER_SECOND, math};

const SCHEDULE_TICKS: f32 = 230.0 * TICKS_PER_SECOND as f32;
/// The speed is chosen to be back on schedule this many ticks ahead.
const LOOK_AHEAD: f32 = 4.0 * TICKS_PER_SECOND as f32;
const BURST_SPEED: f32 = 2.0;
const SLOWEST: f32 = 0.01;
const FASTEST: f32 = 12.0;

/// How a round stands, in cells.
pub(crate) struct Progress {
    pub(crate) age: u32,
    pub(crate) eaten: usize,
    pub(crate) coloured: usize,
    pub(crate) population: usize,
}

#[derive(Clone)]
pub(crate) struct Pace {
    /// The population that ends the opening burst; 0 once it is over.
    burst_until: usize,
    /// Recent bites and moves, as sums that fade.
    bites: f32,
    moves: f32,
}

impl Pace {
    pub(crate) fn new(max_bugs: usize) -> Self {
        Self { burst_until: (max_bugs / 10).clamp(24, 100).min(max_bugs), bites: 1.0, moves: 1.0 }
    }

    pub(crate) fn speed(&mut self, progress: &Progress) -> f32 {
        let (eaten, coloured) = (progress.eaten as f32, progress.coloured as f32);
        if progress.population >= self.burst_until || eaten > 0.1 * coloured {
            self.burst_until = 0;
        }
        if self.burst_until > 0 {
            return BURST_SPEED;
        }
        // Slow at first, while the swarm has little edge to eat along.
        let time = (progress.age as f32 + LOOK_AHEAD) / SCHEDULE_TICKS;
        let due = coloured * time * math::sqrt(math::sqrt(time));
        // Ahead of schedule it slows down, but never seems to stop.
        let bites_a_tick = ((due - eaten) / LOOK_AHEAD).max(0.3 * coloured / SCHEDULE_TICKS);
        let bites_a_move = (self.bites / self.moves).max(1e-4);
        (bites_a_tick / (bites_a_move * progress.population as f32)).clamp(SLOWEST, FASTEST)
    }

    /// Learns from a tick how many moves a bite takes.
    pub(crate) fn observe(&mut self, bites: usize, moves: u64) {
        if moves > 0 {
            self.bites = self.bites * 0.98 + bites as f32 + 1e-3;
            self.moves = self.moves * 0.98 + moves as f32;
        }
    }

    pub(crate) fn hash(&self, hasher: &mut StateHasher) {
        hasher.unsigned(self.burst_until as u64);
        hasher.floats(&[self.bites, self.moves]);
    }
}
