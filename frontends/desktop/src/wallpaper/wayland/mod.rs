//! The wallpaper on a compositor that has the layer shell.

mod events;
mod kwin;
mod layer;
mod scale;
mod state;
mod sway;

use std::time::Instant;

use host::{Error, Launch};
use smithay_client_toolkit::reexports::calloop::{EventLoop, channel};
use smithay_client_toolkit::reexports::calloop_wayland_source::WaylandSource;
use wayland_client::globals::registry_queue_init;

use self::state::{News, State};
use crate::display::lost;
use crate::{desktop, signals};

/// Runs until a signal comes, or the compositor ends.
pub(super) fn run(launch: Launch, is_plasma: bool) -> Result<(), Error> {
    let connection = desktop::wayland::connect()?;
    let (globals, mut queue) = registry_queue_init(&connection).map_err(lost)?;
    let mut state = State::new(&connection, &globals, &queue.handle(), is_plasma, launch)?;
    // Every output is then known, and so is which comes first.
    queue.roundtrip(&mut state).map_err(lost)?;
    let mut event_loop = EventLoop::try_new().map_err(lost)?;
    WaylandSource::new(connection, queue).insert(event_loop.handle()).map_err(lost)?;

    let (sender, news) = channel::channel();
    let take = |event, _: &mut (), state: &mut State| {
        if let channel::Event::Msg(news) = event {
            state.take(news);
        }
    };
    event_loop.handle().insert_source(news, take).map_err(lost)?;
    let tell = move |news| drop(sender.send(news));
    let _script = is_plasma.then(|| kwin::follow(tell.clone()));
    sway::follow(tell.clone());
    signals::on_stop(move || tell(News::Stop))?;

    while !state.is_stopped {
        let due = state.run_due_work()?;
        let wait = due.map(|due| due.saturating_duration_since(Instant::now()));
        event_loop.dispatch(wait, &mut state).map_err(lost)?;
    }
    Ok(())
}
