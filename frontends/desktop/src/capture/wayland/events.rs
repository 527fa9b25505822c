//! What a compositor says during a capture.

use smithay_client_toolkit::output::{OutputHandler, OutputState};
use smithay_client_toolkit::registry::{ProvidesRegistryState, RegistryState};
use smithay_client_toolkit::shm::{Shm, ShmHandler};
use smithay_client_toolkit::{delegate_output, delegate_registry, delegate_shm, registry_handlers};
use wayland_client::protocol::wl_buffer::WlBuffer;
use wayland_client::protocol::wl_output::{Transform, WlOutput};
use wayland_client::protocol::wl_shm::Format;
use wayland_client::{Connection, Dispatch, QueueHandle, WEnum, delegate_noop};
use wayland_protocols::ext::image_capture_source::v1::client::{
    ext_image_capture_source_v1 as source, ext_output_image_capture_source_manager_v1 as sources,
};
use wayland_protocols::ext::image_copy_capture::v1::client::{
    ext_image_copy_capture_frame_v1 as frame, ext_image_copy_capture_manager_v1 as copier,
    ext_image_copy_capture_session_v1 as session,
};
use wayland_protocols_wlr::screencopy::v1::client::{
    zwlr_screencopy_frame_v1 as wlr_frame, zwlr_screencopy_manager_v1 as screencopy,
};

use super::buffer::Shape;

pub(super) struct Listener {
    pub registry: RegistryState,
    pub outputs: OutputState,
    pub shm: Shm,
    pub answers: Answers,
}

#[derive(Default)]
pub(super) struct Answers {
    /// The buffer to make, once all about it has been said.
    pub shape: Option<Shape>,
    /// How the copy is turned, if that is not simply as its output is.
    pub transform: Option<Transform>,
    pub is_upside_down: bool,
    pub is_copied: bool,
    pub has_failed: bool,
    size: [u32; 2],
    formats: Vec<Format>,
}

impl Answers {
    /// Keeps the first shape: the buffer is made for that, and is read by it.
    fn settle(&mut self, shape: Option<Shape>) {
        self.shape = self.shape.or(shape);
        self.has_failed |= self.shape.is_none();
    }
}

impl Dispatch<wlr_frame::ZwlrScreencopyFrameV1, ()> for Listener {
    fn event(
        Self { answers, .. }: &mut Self,
        _: &wlr_frame::ZwlrScreencopyFrameV1,
        event: wlr_frame::Event,
        _: &(),
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        match event {
            wlr_frame::Event::Buffer { format, width, height, stride } => {
                let format = format.into_result().ok();
                answers.settle(format.and_then(|it| Shape::new(it, [width, height], Some(stride))));
            }
            wlr_frame::Event::Flags { flags: WEnum::Value(flags) } => {
                answers.is_upside_down = flags.contains(wlr_frame::Flags::YInvert);
            }
            wlr_frame::Event::Ready { .. } => answers.is_copied = true,
            wlr_frame::Event::Failed => answers.has_failed = true,
            _ => {}
        }
    }
}

impl Dispatch<session::ExtImageCopyCaptureSessionV1, ()> for Listener {
    fn event(
        Self { answers, .. }: &mut Self,
        _: &session::ExtImageCopyCaptureSessionV1,
        event: session::Event,
        _: &(),
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        match event {
            session::Event::BufferSize { width, height } => answers.size = [width, height],
            session::Event::ShmFormat { format } => answers.formats.extend(format.into_result()),
            session::Event::Done => answers
                .settle(answers.formats.iter().find_map(|&it| Shape::new(it, answers.size, None))),
            session::Event::Stopped => answers.has_failed = true,
            _ => {}
        }
    }
}

impl Dispatch<frame::ExtImageCopyCaptureFrameV1, ()> for Listener {
    fn event(
        Self { answers, .. }: &mut Self,
        _: &frame::ExtImageCopyCaptureFrameV1,
        event: frame::Event,
        _: &(),
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        match event {
            frame::Event::Transform { transform } => {
                answers.transform = transform.into_result().ok();
            }
            frame::Event::Ready => answers.is_copied = true,
            frame::Event::Failed { .. } => answers.has_failed = true,
            _ => {}
        }
    }
}

impl OutputHandler for Listener {
    fn output_state(&mut self) -> &mut OutputState {
        &mut self.outputs
    }

    fn new_output(&mut self, _: &Connection, _: &QueueHandle<Self>, _: WlOutput) {}

    fn update_output(&mut self, _: &Connection, _: &QueueHandle<Self>, _: WlOutput) {}

    fn output_destroyed(&mut self, _: &Connection, _: &QueueHandle<Self>, _: WlOutput) {}
}

impl ShmHandler for Listener {
    fn shm_state(&mut self) -> &mut Shm {
        &mut self.shm
    }
}

impl ProvidesRegistryState for Listener {
    fn registry(&mut self) -> &mut RegistryState {
        &mut self.registry
    }

    registry_handlers![OutputState];
}

delegate_registry!(Listener);
delegate_output!(Listener);
delegate_shm!(Listener);
delegate_noop!(Listener: ignore WlBuffer);
delegate_noop!(Listener: screencopy::ZwlrScreencopyManagerV1);
delegate_noop!(Listener: sources::ExtOutputImageCaptureSourceManagerV1);
delegate_noop!(Listener: source::ExtImageCaptureSourceV1);
delegate_noop!(Listener: copier::ExtImageCopyCaptureManagerV1);
