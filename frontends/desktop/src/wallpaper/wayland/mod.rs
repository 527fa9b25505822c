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
use wayland_client::Connection;
use wayland_client::globals::{GlobalList, registry_queue_init};

use self::state::{News, State};
use crate::signals;

/// Whether a compositor lets a program lie behind the windows.
pub(super) fn has_layers(connection: &Connection) -> bool {
    registry_queue_init::<State>(connection).is_ok_and(|it| offers(&it.0, "zwlr_layer_shell_v1"))
}

fn offers(globals: &GlobalList, interface: &str) -> bool {
    globals.contents().with_list(|list| list.iter().any(|global| global.interface == interface))
}

/// Runs until a signal comes, or the compositor ends.
pub(super) fn run(connection: Connection, launch: Launch) -> Result<(), Error> {
    let (globals, mut queue) = registry_queue_init(&connection).map_err(lost)?;
    let is_plasma = offers(&globals, "org_kde_plasma_shell");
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

fn lost(cause: impl std::fmt::Display) -> Error {
    Error::failure(format!("lost the display: {cause}"))
}
