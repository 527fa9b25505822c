//! `idlewild watch`: starting the saver when nobody is there, and ending it when they are back.

mod announcements;
mod changes;
mod event;
mod idle;
mod inhibitors;
pub(crate) mod obstacles;
mod policy;
mod saver;
mod timing;
mod watcher;

use std::sync::mpsc;

use event::{Event, Events};
use host::{Error, SceneOptions, paths};
pub(crate) use inhibitors::unheard;
pub(crate) use policy::Obstacle;
pub(crate) use timing::Timing;
use watcher::Watcher;

use crate::desktop::{Desktop, blanking};
use crate::{instance, signals};

/// What a watcher claims on its display.
pub(crate) const JOB: &str = "watcher";

/// Watches until the desktop ends, or a signal comes.
pub(crate) fn run(options: &SceneOptions) -> Result<(), Error> {
    let desktop = Desktop::find();
    let timing = Timing::read(options, &desktop)?;
    let (sender, inbox) = mpsc::channel();
    let events = Events(sender);
    let clock = idle::connect(&desktop, &events)?;
    let _claim = instance::claim(JOB)?;

    let stop = events.clone();
    signals::on_stop(move || stop.send(Event::End))?;
    let mut children = signal_hook::iterator::Signals::new([signal_hook::consts::SIGCHLD])
        .map_err(|error| Error::failure(format!("cannot listen for signals: {error}")))?;
    events.feed(move |events| children.forever().for_each(|_| events.send(Event::Child)))?;
    let mut files = blanking::files(&desktop);
    files.extend(options.config.as_deref().map(paths::argument).or_else(paths::settings_file));
    changes::listen(files, &events)?;
    Watcher::new(options, desktop, clock, &timing, &events)?.run(&inbox)
}

/// What a watcher would get the idle time from, or why it could not.
pub(crate) fn clock_name(desktop: &Desktop) -> Result<&'static str, Error> {
    idle::connect(desktop, &Events(mpsc::channel().0)).map(|clock| clock.name())
}
