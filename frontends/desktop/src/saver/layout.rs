//! Which monitor shows what.

use raster::Rect;
use stage::Monitors;
use winit::monitor::MonitorHandle;

/// A place for one window.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Monitor {
    /// Where it is on the desktop, in pixels. On Wayland this is only a guess.
    pub area: Rect,
    pub is_primary: bool,
    /// winit's name for it, if winit knows it.
    pub handle: Option<MonitorHandle>,
}

/// The monitors to cover, the primary one first. With `overlap`, areas are exact, and one that
/// merely repeats part of another is left out.
pub(crate) fn arrange(mut monitors: Vec<Monitor>, overlap: bool) -> Vec<Monitor> {
    let pixels = |area: Rect| u64::from(area.width()) * u64::from(area.height());
    monitors.retain(|monitor| !monitor.area.is_empty());
    monitors.sort_by_key(|monitor| std::cmp::Reverse(pixels(monitor.area)));
    let mut kept: Vec<Monitor> = Vec::new();
    for monitor in monitors {
        let holds = |larger: &&mut Monitor| larger.area.intersect(monitor.area) == monitor.area;
        match kept.iter_mut().find(holds).filter(|_| overlap) {
            Some(larger) => larger.is_primary |= monitor.is_primary,
            None => kept.push(monitor),
        }
    }
    kept.sort_by_key(|monitor| (!monitor.is_primary, monitor.area.left, monitor.area.top));
    kept
}

/// The seed of what the monitor at this place in the list shows, or `None` for black.
pub(crate) fn seed_for(place: usize, sharing: Monitors, seed: u64) -> Option<u64> {
    match sharing {
        Monitors::Primary if place > 0 => None,
        Monitors::Each => Some(seed.wrapping_add(place as u64)),
        _ => Some(seed),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn monitor(left: i32, width: u32, height: u32, is_primary: bool) -> Monitor {
        Monitor { area: Rect::new(left, 0, width, height), is_primary, handle: None }
    }

    #[test]
    fn each_monitor_gets_a_window_of_its_own_and_the_primary_comes_first() {
        let upright = monitor(-1080, 1080, 1920, false);
        let [primary, dense] = [monitor(0, 1920, 1080, true), monitor(1920, 3840, 2160, false)];
        let arranged = arrange(vec![dense.clone(), upright.clone(), primary.clone()], true);
        assert_eq!(arranged, [primary, upright, dense]);
    }

    #[test]
    fn a_projector_that_repeats_a_monitor_shares_its_window() {
        let both = vec![monitor(0, 1024, 768, true), monitor(0, 1920, 1080, false)];
        assert_eq!(arrange(both.clone(), true), [monitor(0, 1920, 1080, true)]);
        assert_eq!(arrange(both.clone(), false), both);
    }

    #[test]
    fn unplugging_the_primary_hands_its_scene_to_what_is_left() {
        let left = arrange(vec![monitor(0, 0, 0, true), monitor(1920, 800, 600, false)], true);
        assert_eq!(left, [monitor(1920, 800, 600, false)]);
        assert_eq!(seed_for(0, Monitors::Primary, 7), Some(7));
        assert_eq!(arrange(Vec::new(), true), []);
    }

    #[test]
    fn the_monitors_setting_decides_the_seeds_and_what_is_black() {
        let seeds = |sharing| [0, 1, 2].map(|place| seed_for(place, sharing, u64::MAX));
        assert_eq!(seeds(Monitors::Each), [Some(u64::MAX), Some(0), Some(1)]);
        assert_eq!(seeds(Monitors::Mirror), [Some(u64::MAX); 3]);
        assert_eq!(seeds(Monitors::Primary), [Some(u64::MAX), None, None]);
    }
}
