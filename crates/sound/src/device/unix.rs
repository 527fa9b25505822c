//! Linux and the BSDs, through a sound server or ALSA.

use std::sync::Arc;

use super::{alsa, pulse::Server, shared::Shared};
use crate::{capture::Capture, playback::Playback};

pub(crate) fn play(shared: &Arc<Shared<Playback>>) -> Result<(), String> {
    serve(shared, Server::play, alsa::play)
}

pub(crate) fn record(shared: &Arc<Shared<Capture>>) -> Result<(), String> {
    serve(shared, Server::record, alsa::record)
}

/// ALSA is not tried, since all that it can record is a microphone or a line-in.
pub(crate) fn overhear(shared: &Arc<Shared<Capture>>) -> Result<(), String> {
    let server =
        Server::connect().map_err(|why| format!("it takes PulseAudio or PipeWire: {why}"))?;
    server.overhear(shared).map_err(|why| format!("PulseAudio: {why}"))
}

/// Uses ALSA only when no sound server answers, since a server owns the card.
fn serve<T>(
    shared: &Shared<T>,
    with_server: fn(Server, &Shared<T>) -> Result<(), String>,
    with_alsa: fn(&Shared<T>) -> Result<(), String>,
) -> Result<(), String> {
    match Server::connect() {
        Ok(server) => with_server(server, shared).map_err(|why| format!("PulseAudio: {why}")),
        Err(server) => {
            with_alsa(shared).map_err(|why| format!("PulseAudio: {server}; ALSA: {why}"))
        }
    }
}
