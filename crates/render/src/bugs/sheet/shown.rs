//! What a frame keeps of the sheet and the night, from one draw to the next.

use pixel_bugs::State;
use raster::{Canvas, Frame, Image, Quality, Repainter};

use super::holes::Holes;
use super::stage::Stage;
use super::wear::Wear;
use crate::bugs::divided_picture::Placement;
use crate::bugs::night;
use crate::landscape::{Backdrop, Overhead};

/// A sheet as it is at one tick.
#[derive(Clone, Copy)]
pub(in crate::bugs) struct Sheet<'a> {
    /// It has the size of the frame.
    pub(in crate::bugs) picture: &'a Image,
    pub(in crate::bugs) placement: Placement,
    pub(in crate::bugs) wear: &'a Wear,
    pub(in crate::bugs) stage: Stage,
    /// The run's seed, and the round whose night is behind it.
    pub(in crate::bugs) seed: u64,
    pub(in crate::bugs) round: u32,
}

#[derive(Default)]
pub(in crate::bugs) struct Shown {
    holes: Option<Holes>,
    night: Option<Backdrop>,
    stage: Option<Stage>,
}

impl Shown {
    /// For another picture, before the same night.
    pub(in crate::bugs) fn without_picture(self) -> Self {
        Self { night: self.night, ..Self::default() }
    }

    /// Brings the background up to date, given the cells that have changed, if those are known.
    pub(in crate::bugs) fn repaint<'a>(
        &mut self,
        (sheet, state): (&Sheet<'_>, &State<'_>),
        changed: Option<impl Iterator<Item = [u32; 2]>>,
        repainter: &'a mut Repainter,
        frame: &'a mut Frame,
    ) -> Canvas<'a> {
        let (Sheet { picture, placement, wear, stage, seed, round }, view) = (*sheet, frame.view());
        if state.tick == 0 {
            // Nothing has been eaten, so the first frame need not wait for the night.
            self.stage.take().inspect(|_| repainter.outdated().add_all());
            self.holes = None;
            return repainter.repaint(frame, |image, area| image.copy_from(picture, area));
        }
        let is_other_night = self.night.take_if(|it| it.number != u64::from(round)).is_some();
        if self.stage.replace(stage) != Some(stage) || is_other_night {
            repainter.outdated().add_all();
        }
        let night = self.night.get_or_insert_with(|| night::paint(seed, round, view));
        let changed = changed.filter(|_| self.holes.is_some());
        let holes = self.holes.get_or_insert_with(|| Holes::new(placement, wear, view));
        holes.renew(changed, (state, wear), repainter.outdated());
        let (layers, grade) = ((picture, &*holes, &night.image), stage.grade(wear.is_endless));
        let mut canvas = repainter.repaint(frame, |image, area| grade.show(layers, image, area));
        // Where colour shows a bug's kind, lanterns would be taken for bugs.
        let share = stage.clearness();
        if share > 0.0 && view.quality > Quality::Low && !wear.is_endless {
            Overhead { scenery: &night.scenery, seed, tick: state.tick, share }.draw(&mut canvas);
        }
        canvas
    }
}
