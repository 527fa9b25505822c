//! Which bugs are fireflies. A colony lists its bugs in no lasting order, so a firefly keeps to
//! whichever is nearest to where its own last was.

use glam::Vec2;
use pixel_bugs::{Event, State};
use raster::colour::{Weight, from_tone};
use raster::curves::sine;
use raster::noise::speckle;
use raster::two_d::{Coat, Disc, Glow};
use raster::{Canvas, Rect, View};
use sim_kit::math;

use super::gust::Gust;
use super::signs::{DUST_GROWTH, Signs};
use super::walker::{Sighting, Walker, draw_halo};
use crate::bugs::divided_picture::{Placement, cell_of, place_of};
use crate::bugs::looks::Looks;
use crate::bugs::sheet::Wear;

/// Bugs beyond this many are only coloured cells.
const MOST_SIGHTINGS: usize = 4096;
/// Dust grows into fireflies until there are the first number; babies and eaters, the second. Where
/// colour shows what a bug has inherited, all may, up to the third.
const FIREFLIES: [usize; 3] = [14, 22, 160];
/// Scouts go far from the rest, so there is room for this many more of them.
const SCOUTS: usize = 7;
/// A firefly's length, as a share of the side of a square with the picture's area.
const LENGTH: f32 = 0.02;
/// A bug that is further than this many cells from where it was has gone round the edge.
const FURTHEST_HOP: f32 = 16.0;

pub(in crate::bugs) struct Herd {
    sightings: Vec<Sighting>,
    walkers: Vec<Walker>,
    signs: Signs,
    /// How many times their length fireflies are drawn. While they are few, they are large.
    closeness: f32,
}

impl Herd {
    pub(in crate::bugs) fn new(state: &State<'_>) -> Self {
        let (sightings, walkers) =
            (Vec::with_capacity(MOST_SIGHTINGS), Vec::with_capacity(FIREFLIES[2]));
        let mut herd =
            Self { sightings, walkers, signs: Signs::new(), closeness: closeness(state) };
        herd.look(state);
        (0..herd.sightings.len().min(FIREFLIES[0])).for_each(|slot| herd.adopt(slot, 1.0));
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
        self.sightings[slot].is_followed = true;
        self.walkers.push(Walker::new(self.sightings[slot], slot, growth));
    }

    pub(in crate::bugs) fn advance(
        &mut self,
        (state, wear): (&State<'_>, &Wear),
        events: &[Event],
        looks: &Looks,
    ) {
        self.signs.advance();
        self.closeness += 0.003 * (closeness(state) - self.closeness);
        self.look(state);
        if looks.show_dead && events.iter().any(|event| matches!(event, Event::Cull { .. })) {
            self.signs.note_cull(Gust::new(place_of(state.size), state.tick));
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
            let jaws = at + self.walkers[index].heading * 0.5 * length;
            let has_footing = [at, jaws].iter().any(|&place| wear.shows(state, cell_of(place)));
            self.walkers[index].advance(2.5 * aside, length, has_footing);
            self.walkers[index].dimness = self.signs.dimness(at);
        }
    }

    fn bury(&mut self, state: &State<'_>, looks: &Looks) {
        for (slot, at) in state.deaths().take(MOST_SIGHTINGS).map(place_of).enumerate() {
            let own = self.walkers.iter().position(|it| it.bug.at.distance_squared(at) < 2.5);
            let dust = Sighting { at, is_scout: false, turns: None, is_followed: false };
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
                    .filter(|it| !it.is_followed && it.is_scout == walker.bug.is_scout);
                seen.map_or(f32::MAX, |it| it.at.distance_squared(walker.bug.at))
            };
            // Most keep their places in the list.
            let nearest =
                || (0..sightings.len()).min_by_key(|&slot| hop(slot).to_bits()).unwrap_or(0);
            let slot = if hop(walker.slot) < 40.0 { walker.slot } else { nearest() };
            let is_found = hop(slot) < FURTHEST_HOP * FURTHEST_HOP;
            if is_found {
                sightings[slot].is_followed = true;
                (walker.slot, walker.bug) = (slot, sightings[slot]);
            }
            is_found
        });
    }

    fn recruit(&mut self, state: &State<'_>, looks: &Looks) {
        let inherits = self.sightings.first().is_some_and(|it| it.turns.is_some());
        let [of_dust, of_babies] =
            if inherits { [FIREFLIES[2]; 2] } else { [FIREFLIES[0], FIREFLIES[1]] };
        let length = self.length(state);
        let has_room = |walkers: &[Walker], at: Vec2| {
            walkers.iter().filter(|it| it.at.distance(at) < 1.5 * length).count() < 2
        };
        for at in state.births().take(4).map(place_of) {
            let baby = self
                .sightings
                .iter()
                .rposition(|it| !it.is_followed && it.at.distance_squared(at) < 9.0);
            let baby = baby.filter(|_| {
                self.walkers.len() < of_babies.max(FIREFLIES[1] + 4) && has_room(&self.walkers, at)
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
            let Some(&bug) = self.sightings.get(slot).filter(|it| !it.is_followed) else {
                continue;
            };
            let most = if bug.is_scout { of_babies.max(FIREFLIES[1] + SCOUTS) } else { most };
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
        let length = (self.length(state) * placement.cell).max(4.5);
        self.signs.draw(placement, length, opacity, canvas);
        if !looks.show_bugs {
            return;
        }
        let bugs = self
            .sightings
            .iter()
            .copied()
            .chain(state.bugs().skip(MOST_SIGHTINGS).map(Sighting::of));
        for (slot, bug) in bugs.enumerate().filter(|it| !it.1.is_followed) {
            let (centre, colour) = (placement.pixel(bug.at), from_tone(bug.lamp() + 0.12));
            if state.population as usize > MOST_SIGHTINGS {
                let (side, corner) =
                    ((placement.cell + 0.5).max(1.0) as u32, centre - 0.5 * placement.cell + 0.5);
                canvas.tint(
                    Rect::new(corner.x as i32, corner.y as i32, side, side),
                    colour,
                    Weight::of(0.7 * opacity),
                );
            } else if !view.is_coarse() {
                // Each flashes in its own time, somewhere in its cell.
                let flash = sine((state.tick % 300) as f32 / 300.0 + 0.618 * slot as f32) + 0.2;
                let aside = Vec2::new(speckle(slot as i32, 0), speckle(slot as i32, 1));
                let radius = (0.1 + 0.07 * flash) * length / self.closeness + 0.6;
                let mote = Glow(Disc { centre: centre + aside * placement.cell, radius });
                let strength = flash * (1.0 - self.signs.dimness(bug.at)) * opacity;
                if strength > 0.0 {
                    canvas.draw(mote, Coat::paint(colour, strength));
                }
            }
        }
        let fireflies = || self.walkers.iter().map(|it| (it, it.firefly(placement, length)));
        if view.is_coarse() {
            // There is room for their lights alone.
            return fireflies().for_each(|(_, it)| {
                let light = Disc { centre: it.centre, radius: 0.25 * it.size + 0.7 };
                canvas.draw(light, Coat::paint(from_tone(it.lamp), opacity));
            });
        }
        for (walker, firefly) in fireflies() {
            walker.draw_tail(placement, length, opacity, canvas);
            draw_halo(&firefly, opacity, canvas);
        }
        fireflies().for_each(|(_, it)| canvas.draw(it, Coat::paint(from_tone(it.lamp), opacity)));
    }
}

fn closeness(state: &State<'_>) -> f32 {
    let usual = if state.bugs().next().is_some_and(|bug| bug.turns.is_some()) { 0.75 } else { 1.0 };
    usual + 0.6 * math::ease(1.0 - state.population as f32 / 60.0)
}
