//! Which bugs are beetles. A colony lists its bugs in no lasting order, so a beetle keeps to
//! whichever is nearest to where its own last was.

use glam::Vec2;
use pixel_bugs::{Event, State};
use raster::colour::{Weight, from_tone};
use raster::two_d::{Coat, Disc, Glow};
use raster::{Canvas, Rect, View};
use sim_kit::math;

use super::signs::{DUST_GROWTH, Signs};
use super::walker::{Sighting, Walker, draw_shadow};
use crate::bugs::divided_picture::{Placement, place_of};
use crate::bugs::looks::Looks;

/// Bugs beyond this many are only coloured cells.
const MOST_SIGHTINGS: usize = 4096;
/// Dust grows into beetles until there are the first number; babies and eaters, the second. Where
/// colour shows what a bug has inherited, all may, up to the third.
const BEETLES: [usize; 3] = [16, 30, 160];
/// Scouts go far from the rest, so there is room for this many more of them.
const SCOUTS: usize = 12;
/// A beetle's length, as a share of the side of a square with the picture's area.
const LENGTH: f32 = 0.027;
/// A bug that is further than this many cells from where it was has gone round the edge.
const FURTHEST_HOP: f32 = 16.0;

pub(in crate::bugs) struct Herd {
    sightings: Vec<Sighting>,
    walkers: Vec<Walker>,
    signs: Signs,
    /// How many times their length beetles are drawn. While they are few, they are large.
    closeness: f32,
}

impl Herd {
    pub(in crate::bugs) fn new(state: &State<'_>) -> Self {
        let (sightings, walkers) =
            (Vec::with_capacity(MOST_SIGHTINGS), Vec::with_capacity(BEETLES[2]));
        let mut herd =
            Self { sightings, walkers, signs: Signs::new(), closeness: closeness(state) };
        herd.look(state);
        (0..herd.sightings.len().min(BEETLES[0])).for_each(|slot| herd.adopt(slot, 1.0));
        herd
    }

    fn look(&mut self, state: &State<'_>) {
        self.sightings.clear();
        self.sightings.extend(state.bugs().take(MOST_SIGHTINGS).map(Sighting::of));
    }

    fn length(&self, state: &State<'_>) -> f32 {
        LENGTH * self.closeness * place_of(state.size).element_product().sqrt()
    }

    fn adopt(&mut self, slot: usize, growth: f32) {
        self.sightings[slot].has_beetle = true;
        self.walkers.push(Walker::new(self.sightings[slot], slot, growth));
    }

    pub(in crate::bugs) fn advance(&mut self, state: &State<'_>, events: &[Event], looks: &Looks) {
        self.signs.advance();
        self.closeness += 0.003 * (closeness(state) - self.closeness);
        self.look(state);
        if looks.show_dead && events.iter().any(|event| matches!(event, Event::Cull { .. })) {
            let middle = self.walkers.iter().map(|it| it.at).sum::<Vec2>()
                / self.walkers.len().max(1) as f32;
            self.signs.note_cull(middle, middle.max(place_of(state.size) - middle).length());
        }
        self.bury(state, looks);
        self.follow();
        self.recruit(state, looks);
        let length = self.length(state);
        for index in 0..self.walkers.len() {
            let at = self.walkers[index].at;
            let near = self
                .walkers
                .iter()
                .map(|other| at - other.at)
                .filter(|away| away.length_squared() < length * length);
            let aside: Vec2 = near.map(|away| away.normalize_or_zero() * length - away).sum();
            self.walkers[index].advance(2.5 * aside, length);
        }
    }

    fn bury(&mut self, state: &State<'_>, looks: &Looks) {
        for (slot, at) in state.deaths().take(MOST_SIGHTINGS).map(place_of).enumerate() {
            let own = self.walkers.iter().position(|it| it.bug.at.distance_squared(at) < 2.5);
            let dust = Sighting { at, is_scout: false, turns: None, has_beetle: false };
            let dead = own.map_or_else(
                || Walker::new(dust, slot, DUST_GROWTH),
                |own| self.walkers.swap_remove(own),
            );
            if looks.show_dead {
                self.signs.note_death(dead, own.is_none());
            }
        }
    }

    fn follow(&mut self) {
        let sightings = &mut self.sightings;
        self.walkers.retain_mut(|walker| {
            let hop = |slot: usize| {
                let seen = sightings
                    .get(slot)
                    .filter(|it| !it.has_beetle && it.is_scout == walker.bug.is_scout);
                seen.map_or(f32::MAX, |it| it.at.distance_squared(walker.bug.at))
            };
            // Most keep their places in the list.
            let nearest =
                || (0..sightings.len()).min_by_key(|&slot| hop(slot).to_bits()).unwrap_or(0);
            let slot = if hop(walker.slot) < 40.0 { walker.slot } else { nearest() };
            let is_found = hop(slot) < FURTHEST_HOP * FURTHEST_HOP;
            if is_found {
                sightings[slot].has_beetle = true;
                (walker.slot, walker.bug) = (slot, sightings[slot]);
            }
            is_found
        });
    }

    fn recruit(&mut self, state: &State<'_>, looks: &Looks) {
        let inherits = self.sightings.first().is_some_and(|it| it.turns.is_some());
        let [of_dust, of_babies] =
            if inherits { [BEETLES[2]; 2] } else { [BEETLES[0], BEETLES[1]] };
        let length = self.length(state);
        let has_room = |walkers: &[Walker], at: Vec2| {
            walkers.iter().filter(|it| it.at.distance(at) < 1.5 * length).count() < 2
        };
        for at in state.births().take(4).map(place_of) {
            let baby = self
                .sightings
                .iter()
                .rposition(|it| !it.has_beetle && it.at.distance_squared(at) < 9.0);
            let baby = baby.filter(|_| {
                self.walkers.len() < of_babies.max(BEETLES[1] + 4) && has_room(&self.walkers, at)
            });
            baby.into_iter().for_each(|slot| self.adopt(slot, 0.4));
            if looks.show_babies && (baby.is_some() || state.tick.is_multiple_of(16)) {
                self.signs.note_birth(at);
            }
        }
        // Those that are eating come first, or holes would seem to grow by themselves.
        let bite = state.bites().and_then(Iterator::last).map(place_of);
        let eater = bite.and_then(|at| self.sightings.iter().position(|it| it.at == at));
        // A stride that is prime to most counts comes to every bug in turn.
        let any = (state.tick.wrapping_mul(4099) % self.sightings.len().max(1) as u64) as usize;
        for (slot, most) in eater.map(|slot| (slot, of_babies)).into_iter().chain([(any, of_dust)])
        {
            let Some(&bug) = self.sightings.get(slot).filter(|it| !it.has_beetle) else { continue };
            let most = if bug.is_scout { of_babies.max(BEETLES[1] + SCOUTS) } else { most };
            if self.walkers.len() < most && has_room(&self.walkers, bug.at) {
                self.adopt(slot, 0.3);
            }
        }
    }

    pub(in crate::bugs) fn draw(
        &self,
        state: &State<'_>,
        looks: &Looks,
        (placement, view): (Placement, View),
        opacity: f32,
        canvas: &mut Canvas<'_>,
    ) {
        let length = (self.length(state) * placement.cell).max(5.0);
        self.signs.draw(placement, length, opacity, canvas);
        if !looks.show_bugs {
            return;
        }
        let dust = self.sightings.iter().copied().filter(|it| !it.has_beetle);
        for bug in dust.chain(state.bugs().skip(MOST_SIGHTINGS).map(Sighting::of)) {
            let (centre, colour) = (placement.pixel(bug.at), from_tone(bug.shell() + 0.12));
            if state.population as usize > MOST_SIGHTINGS {
                let (side, corner) =
                    ((placement.cell + 0.5).max(1.0) as u32, centre - 0.5 * placement.cell + 0.5);
                canvas.tint(
                    Rect::new(corner.x as i32, corner.y as i32, side, side),
                    colour,
                    Weight::of(0.7 * opacity),
                );
            } else if !view.is_coarse() {
                let radius = 0.06 * length / self.closeness + 0.6;
                canvas.draw(Glow(Disc { centre, radius }), Coat::paint(colour, 0.5 * opacity));
            }
        }
        for walker in &self.walkers {
            let beetle = walker.beetle(placement, length);
            if !view.is_coarse() {
                draw_shadow(&beetle, opacity, canvas);
            }
            canvas.draw(beetle, Coat::paint(from_tone(beetle.shell), opacity));
        }
    }
}

fn closeness(state: &State<'_>) -> f32 {
    let usual = if state.bugs().next().is_some_and(|bug| bug.turns.is_some()) { 0.75 } else { 1.0 };
    usual + 0.6 * math::ease(1.0 - state.population as f32 / 60.0)
}
