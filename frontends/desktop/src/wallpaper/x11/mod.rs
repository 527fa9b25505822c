//! The wallpaper on X11, and through Xwayland on GNOME.

mod manager;
mod mutter;
mod stack;
mod window;

use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use host::{Error, Launch};
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{ChangeWindowAttributesAux, ConnectionExt, EventMask, Visibility};

use self::manager::{Atoms, Manner};
use self::mutter::Probe;
use self::window::Backdrop;
use super::cover;
use super::show::Show;
use crate::display::lost;
use crate::pace::POLL_INTERVAL;
use crate::saver::layout::{self, Monitor};
use crate::signals;
use crate::x11::X11;

/// Changes are looked into together, so that dragging a window costs little.
const SETTLING: Duration = Duration::from_millis(150);

enum News {
    Event(Event),
    Stop,
    Lost,
}

/// Runs on an X server that has the screen to itself.
pub(super) fn run(launch: Launch) -> Result<(), Error> {
    Wallpaper::new(X11::connect()?, launch, false)?.run()
}

/// Runs under a compositor with no layer shell, if that keeps an X11 window at the back.
pub(super) fn run_under_xwayland(launch: Launch) -> Result<(), Error> {
    let refusal = |why| {
        Error::failure(format!(
            "this desktop cannot have a moving wallpaper: it has no layer shell, and {why}"
        ))
    };
    let x11 = X11::connect().map_err(|_| refusal("no Xwayland"))?;
    let mut wallpaper = Wallpaper::new(x11, launch, true)?;
    // Xwayland may have been started for us just now, and its window manager comes after it.
    for _ in 0..20 {
        if wallpaper.manner() != Manner::Unmanaged {
            return wallpaper.run();
        }
        std::thread::sleep(SETTLING);
    }
    Err(refusal("it would not keep an X11 window at the back"))
}

struct Wallpaper {
    x11: Arc<X11>,
    atoms: Atoms,
    show: Show<Backdrop>,
    is_xwayland: bool,
    /// When the monitors and the windows are to be looked at again.
    survey_at: Option<Instant>,
    next_poll: Instant,
}

impl Wallpaper {
    fn new(x11: X11, launch: Launch, is_xwayland: bool) -> Result<Self, Error> {
        let mask = EventMask::STRUCTURE_NOTIFY
            | EventMask::SUBSTRUCTURE_NOTIFY
            | EventMask::PROPERTY_CHANGE;
        let interest = ChangeWindowAttributesAux::new().event_mask(mask);
        x11.connection.change_window_attributes(x11.root, &interest).map_err(lost)?;
        let atoms = Atoms::new(&x11.connection).map_err(lost)?.reply().map_err(lost)?;
        let (x11, show) = (Arc::new(x11), Show::new(launch));
        let now = Instant::now();
        Ok(Self { x11, atoms, show, is_xwayland, survey_at: Some(now), next_poll: now })
    }

    fn run(mut self) -> Result<(), Error> {
        let (sender, news) = mpsc::channel();
        let (stopper, x11) = (sender.clone(), self.x11.clone());
        signals::on_stop(move || drop(stopper.send(News::Stop)))?;
        std::thread::spawn(move || {
            while let Ok(event) = x11.connection.wait_for_event() {
                sender.send(News::Event(event)).ok()?;
            }
            sender.send(News::Lost).ok()
        });
        loop {
            let now = Instant::now();
            if self.survey_at.take_if(|time| now >= *time).is_some() {
                self.survey()?;
            }
            if now >= self.next_poll {
                let is_asleep = !self.is_xwayland && self.x11.is_asleep();
                self.show.surfaces().for_each(|backdrop| backdrop.poll(is_asleep));
                self.x11.connection.flush().map_err(lost)?;
                self.next_poll = now + POLL_INTERVAL;
            }
            let times = [self.show.draw(Instant::now())?, self.survey_at];
            let due = times.into_iter().flatten().fold(self.next_poll, Instant::min);
            let first = news.recv_timeout(due.saturating_duration_since(Instant::now()));
            for item in first.into_iter().chain(news.try_iter()) {
                match item {
                    News::Event(event) => self.observe(&event),
                    News::Stop => return Ok(()),
                    News::Lost => return Err(lost("the X server has gone")),
                }
            }
        }
    }

    fn manner(&mut self) -> Manner {
        let ours: Vec<_> = self.show.surfaces().map(|backdrop| backdrop.window).collect();
        Manner::now(&self.x11, &self.atoms, &ours)
    }

    /// Follows the monitors and the window manager, and finds what is covered.
    fn survey(&mut self) -> Result<(), Error> {
        let (manner, x11, atoms) = (self.manner(), &self.x11, &self.atoms);
        // There an unmanaged window would be on top, so none is made while the manager is away.
        if self.is_xwayland && manner == Manner::Unmanaged {
            return Ok(());
        }
        let monitor = |(area, is_primary)| Monitor { area, is_primary, handle: None };
        let monitors = layout::arrange(x11.monitors().into_iter().map(monitor).collect(), true);
        let area = |it: &Monitor| match self.is_xwayland {
            true => mutter::work_area(x11, atoms, it.area),
            false => it.area,
        };
        let is_probed =
            self.is_xwayland && manager::supports(x11, atoms, atoms._NET_WM_FRAME_DRAWN);
        self.show.arrange(
            &Vec::from_iter(monitors.iter().map(area)),
            |backdrop, &area| (backdrop.area, backdrop.manner) == (area, manner),
            |&area| Backdrop::open(x11, atoms, area, manner, is_probed),
        )?;
        let ours: Vec<_> = self.show.surfaces().map(|backdrop| backdrop.window).collect();
        let stack = stack::Stack::read(x11, &ours).unwrap_or_default();
        for backdrop in self.show.surfaces() {
            backdrop.is_covered = cover::is_hidden(backdrop.area, &stack.above(backdrop.window));
        }
        Ok(())
    }

    fn observe(&mut self, event: &Event) {
        for sheet in &mut self.show.sheets {
            let backdrop = &mut sheet.surface;
            match event {
                Event::Expose(it) if it.window == backdrop.window => sheet.expose(),
                Event::VisibilityNotify(it) if it.window == backdrop.window => {
                    backdrop.is_obscured = it.state == Visibility::FULLY_OBSCURED;
                }
                Event::MapNotify(it) if it.window == backdrop.window => backdrop.note_mapped(),
                Event::UnmapNotify(it) if it.window == backdrop.window => {
                    backdrop.is_mapped = false
                }
                Event::ClientMessage(it) if it.window == backdrop.window => {
                    backdrop.probe.iter_mut().for_each(|probe| probe.hear(&self.atoms, it));
                    if backdrop.probe.as_ref().is_some_and(Probe::is_in_doubt) {
                        self.next_poll = self.next_poll.min(Instant::now() + mutter::AGAIN);
                    }
                }
                _ => {}
            }
        }
        let matters = match event {
            Event::PropertyNotify(it) => self.atoms.tells_of_the_manager(it.atom),
            Event::Expose(_) | Event::VisibilityNotify(_) | Event::ClientMessage(_) => false,
            Event::Error(_) | Event::CreateNotify(_) => false,
            _ => true,
        };
        if matters {
            self.survey_at.get_or_insert(Instant::now() + SETTLING);
        }
    }
}
