//! Capturing an output through wlr-screencopy, or else ext-image-copy-capture.

mod buffer;
mod events;
#[cfg(test)]
mod tests;

use std::time::{Duration, Instant};

use raster::Image;
use smithay_client_toolkit::output::OutputState;
use smithay_client_toolkit::reexports::calloop::EventLoop;
use smithay_client_toolkit::reexports::calloop_wayland_source::WaylandSource;
use smithay_client_toolkit::registry::RegistryState;
use smithay_client_toolkit::shm::raw::RawPool;
use smithay_client_toolkit::shm::Shm;
use wayland_client::globals::{GlobalList, registry_queue_init};
use wayland_client::protocol::wl_buffer::WlBuffer;
use wayland_client::protocol::wl_output::WlOutput;
use wayland_client::{Connection, QueueHandle};
use wayland_protocols::ext::image_capture_source::v1::client::ext_output_image_capture_source_manager_v1::ExtOutputImageCaptureSourceManagerV1 as Sources;
use wayland_protocols::ext::image_copy_capture::v1::client::ext_image_copy_capture_manager_v1::{
    ExtImageCopyCaptureManagerV1 as Copier, Options,
};
use wayland_protocols_wlr::screencopy::v1::client::zwlr_screencopy_manager_v1::ZwlrScreencopyManagerV1 as Screencopy;

use self::events::{Answers, Listener};

/// An output that is asleep may never be copied.
const PATIENCE: Duration = Duration::from_secs(1);

/// What the output of this name shows.
pub(crate) fn picture(output: &str) -> Option<Image> {
    picture_from(crate::desktop::wayland::connect().ok()?, output, PATIENCE)
}

fn picture_from(connection: Connection, name: &str, patience: Duration) -> Option<Image> {
    let (globals, mut queue) = registry_queue_init(&connection).ok()?;
    let handle = queue.handle();
    let mut listener = Listener {
        registry: RegistryState::new(&globals),
        outputs: OutputState::new(&globals, &handle),
        shm: Shm::bind(&globals, &handle).ok()?,
        answers: Answers::default(),
    };
    queue.roundtrip(&mut listener).ok()?;
    let (output, info) = (listener.outputs.outputs())
        .filter_map(|output| Some((output.clone(), listener.outputs.info(&output)?)))
        .find(|(_, info)| info.name.as_deref() == Some(name))?;
    let event_loop = EventLoop::try_new().ok()?;
    WaylandSource::new(connection, queue).insert(event_loop.handle()).ok()?;
    let deadline = Instant::now() + patience;
    let mut capture = Capture { event_loop, handle, listener, deadline };
    let mut pool = match globals.bind(&capture.handle, 1..=1, ()) {
        Ok(screencopy) => capture.through_wlr(&screencopy, &output)?,
        Err(_) => capture.through_ext(&globals, &output)?,
    };
    capture.wait_until(|answers| answers.is_copied)?;
    let Answers { shape, transform, is_upside_down, .. } = capture.listener.answers;
    Some(shape?.upright(pool.mmap(), transform.unwrap_or(info.transform), is_upside_down))
}

/// One capture. What it makes goes with its connection.
struct Capture {
    event_loop: EventLoop<'static, Listener>,
    handle: QueueHandle<Listener>,
    listener: Listener,
    deadline: Instant,
}

impl Capture {
    /// Asks for a copy, and returns the memory that it will be in.
    fn through_wlr(&mut self, screencopy: &Screencopy, output: &WlOutput) -> Option<RawPool> {
        let frame = screencopy.capture_output(0, output, &self.handle, ());
        let (pool, buffer) = self.buffer()?;
        frame.copy(&buffer);
        Some(pool)
    }

    /// Likewise.
    fn through_ext(&mut self, globals: &GlobalList, output: &WlOutput) -> Option<RawPool> {
        let sources: Sources = globals.bind(&self.handle, 1..=1, ()).ok()?;
        let copier: Copier = globals.bind(&self.handle, 1..=1, ()).ok()?;
        let source = sources.create_source(output, &self.handle, ());
        let session = copier.create_session(&source, Options::empty(), &self.handle, ());
        let (pool, buffer) = self.buffer()?;
        let [width, height] = self.listener.answers.shape?.size;
        let frame = session.create_frame(&self.handle, ());
        frame.attach_buffer(&buffer);
        frame.damage_buffer(0, 0, width as i32, height as i32);
        frame.capture();
        Some(pool)
    }

    /// A buffer of the shape that the compositor wants. It is in memory that no file names.
    fn buffer(&mut self) -> Option<(RawPool, WlBuffer)> {
        self.wait_until(|answers| answers.shape.is_some())?;
        let shape = self.listener.answers.shape?;
        let mut pool = RawPool::new(shape.bytes(), &self.listener.shm).ok()?;
        let ([width, height], stride) = (shape.size.map(|side| side as i32), shape.stride as i32);
        let buffer = pool.create_buffer(0, width, height, stride, shape.format, (), &self.handle);
        Some((pool, buffer))
    }

    fn wait_until(&mut self, is_there: impl Fn(&Answers) -> bool) -> Option<()> {
        while !self.listener.answers.has_failed {
            if is_there(&self.listener.answers) {
                return Some(());
            }
            let left = self.deadline.checked_duration_since(Instant::now())?;
            self.event_loop.dispatch(left, &mut self.listener).ok()?;
        }
        None
    }
}
