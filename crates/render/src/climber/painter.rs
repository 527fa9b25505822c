//! Follows a run, and brings frames up to date with it.

use climber_ik::Climber;
use raster::colour::Weight;
use raster::{Canvas, Damage, Frame, Image, Rect, Repainter, View};

use super::caption::Caption;
use super::looks::Looks;
use super::moment::Moment;
use super::scenery::Scenery;
use super::sketch::Sketch;
use super::still::Still;
use super::{original, sky, wildlife};
use crate::people::Silhouette;
use crate::{Drawable, Look, Painter, dissolve};

/// Draws the climber on the crag.
pub struct ClimberPainter {
    looks: Looks,
    seed: u64,
    now: Moment,
    /// The last moment of the shot before, while it dissolves.
    leaving: Option<Moment>,
    caption: Caption,
}

/// What a frame shows.
struct Memo {
    picture: Option<Picture>,
    /// The still of the shot that is leaving, with its scenery's number, and how much of it shows.
    still: Option<(u64, Still)>,
    lingering: Weight,
    repainter: Repainter,
}

/// One shot, ready to be painted.
struct Picture {
    scenery_number: u64,
    scenery: Scenery,
    top_row: Option<i32>,
    /// What is behind the crag, and what is in front of it.
    sketches: [Sketch; 2],
    silhouette: Silhouette,
}

impl Drawable for Climber {
    type Looks = Looks;
    type Painter = ClimberPainter;
}

impl Painter<Climber> for ClimberPainter {
    fn new(looks: &Looks, climber: &Climber, seed: u64, _view: View) -> Self {
        let state = climber.state();
        let (mut now, mut caption) = (Moment::at_foot(looks, seed, &state, 0), Caption::default());
        now.cameras.iter_mut().for_each(|camera| camera.jump_to(&state, now.site.height));
        caption.follow(&state);
        Self { looks: looks.clone(), seed, now, leaving: None, caption }
    }

    fn advance(&mut self, climber: &Climber) {
        let (state, number) = (&climber.state(), self.now.scenery_number + 1);
        if state.crag != self.now.crag || state.tick < self.now.tick {
            let next = Moment::at_foot(&self.looks, self.seed, state, number);
            self.leaving = Some(std::mem::replace(&mut self.now, next));
        } else if self.looks.look == Look::Modern && self.now.wants_wide_shot(state) {
            self.leaving = Some(self.now.clone());
            (self.now.is_wide, self.now.scenery_number) = (true, number);
        }
        self.leaving
            .take_if(|last| !(last.tick..last.tick + dissolve::TICKS).contains(&state.tick));
        self.now.advance(state, climber.events());
        self.caption.follow(state);
    }

    fn draw(&self, climber: &Climber, frame: &mut Frame) {
        let Self { looks, seed, now, caption, .. } = self;
        if looks.look == Look::Original {
            let Moment { site, scenery_number: site_number, cameras, .. } = now;
            let crag = original::Crag {
                looks,
                seed: *seed,
                site,
                site_number: *site_number,
                cameras,
                caption,
            };
            return crag.draw(&climber.state(), frame);
        }
        let fresh = |view| Memo {
            picture: None,
            still: None,
            lingering: Weight::NONE,
            repainter: Repainter::new(view),
        };
        frame.with_memo(fresh, |frame, memo| {
            self.keep_still(memo, frame);
            let Memo { picture, still, lingering, repainter } = memo;
            let picture = Picture::of(picture, now, looks, frame.view(), repainter.outdated());
            let mut canvas = repainter.repaint(frame, |image, area| {
                picture.paint(image, area);
                still.iter().for_each(|(_, still)| still.lay_over(image, area, *lingering));
            });
            caption.draw(picture.scenery.lens, picture.top_row.unwrap_or(0), &mut canvas);
        });
    }
}

impl ClimberPainter {
    /// Has the shot that is leaving painted once, and says so if its share has changed.
    fn keep_still(&self, memo: &mut Memo, frame: &mut Frame) {
        let view = frame.view();
        let number = self.leaving.as_ref().map(|last| last.scenery_number);
        memo.still.take_if(|still| Some(still.0) != number);
        let mut lingering = 0;
        if let Some(last) = &self.leaving {
            memo.still.get_or_insert_with(|| {
                let picture = Picture::of(
                    &mut memo.picture,
                    last,
                    &self.looks,
                    view,
                    memo.repainter.outdated(),
                );
                // The frame lends its pixels, since the next shot repaints them all.
                picture.paint(&mut frame.image, Rect::new(0, 0, view.width, view.height));
                (last.scenery_number, Still::of(&frame.image))
            });
            lingering = 256 - dissolve::weight(self.now.tick - last.tick).parts();
        }
        // A terminal dissolves in a few steps, since each costs it a screenful.
        let lingering =
            Weight::new(if view.is_coarse() { (lingering + 32) / 64 * 64 } else { lingering });
        if std::mem::replace(&mut memo.lingering, lingering) != lingering {
            memo.repainter.outdated().add_all();
        }
    }
}

impl Picture {
    /// Makes the one that is `kept` show a moment, and notes where that changes it.
    fn of<'a>(
        kept: &'a mut Option<Self>,
        moment: &Moment,
        looks: &Looks,
        view: View,
        changed: &mut Damage,
    ) -> &'a Self {
        let (site, lens) = (&moment.site, moment.lens(view));
        let (far, camera) = (sky::distant_lens(&lens), &moment.cameras[lens.shot]);
        // The old one goes first, so that two are never held at once.
        kept.take_if(|picture| picture.scenery_number != moment.scenery_number);
        let picture = kept.get_or_insert_with(|| Self {
            scenery_number: moment.scenery_number,
            scenery: Scenery::new(lens, site),
            top_row: None,
            sketches: [far, lens].map(|lens| Sketch::new(lens, site)),
            silhouette: Silhouette::default(),
        });
        let (top_row, ticks) = (lens.top_row(camera), moment.tick - moment.crag_began);
        if picture.top_row.replace(top_row) != Some(top_row) {
            picture.scenery.look(site, camera);
            changed.add_all();
        }
        picture.scenery.drift(ticks, changed);
        let [behind, in_front] = &mut picture.sketches;
        behind.begin(-(view.height as i32) / 2);
        wildlife::draw(behind, site, &far, ticks);
        in_front.begin(top_row);
        moment.sketch(looks, view, &mut picture.silhouette, in_front);
        picture.sketches.iter().for_each(|sketch| sketch.changes(changed));
        picture
    }

    fn paint(&self, image: &mut Image, area: Rect) {
        let [behind, in_front] = &self.sketches;
        self.scenery.paint(image, area, |image| behind.paint(&mut Canvas::new(image).within(area)));
        in_front.paint(&mut Canvas::new(image).within(area));
    }
}
