//! Showing frames as a texture, in step with the monitor.

use std::sync::Arc;

use host::Error;
use pixels::{Pixels, PixelsBuilder, ScalingMode, SurfaceTexture, wgpu};
use raster::Frame;
use winit::window::Window;

use super::Fit;

/// Uploads whole frames, which is all that `pixels` can do.
pub(crate) struct Gpu {
    pixels: Pixels<'static>,
    window_size: [u32; 2],
    frame_size: [u32; 2],
}

fn backends() -> wgpu::Backends {
    wgpu::Backends::from_env().unwrap_or(wgpu::Backends::PRIMARY)
}

/// The integrated GPU, where there are two.
fn low_power_adapter() -> wgpu::RequestAdapterOptions<'static, 'static> {
    let power_preference =
        wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::LowPower);
    wgpu::RequestAdapterOptions { power_preference, ..Default::default() }
}

/// Whether there is a GPU that is not the CPU in disguise.
pub(super) fn has_hardware() -> bool {
    // Merely asking loads every driver, and a software one takes tens of megabytes.
    let devices = ["/dev/dri", "/dev/nvidiactl", "/dev/dxg"];
    if cfg!(target_os = "linux") && !devices.iter().any(|path| std::path::Path::new(path).exists())
    {
        return false;
    }
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
        backends: backends(),
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    });
    pollster::block_on(instance.request_adapter(&low_power_adapter()))
        .is_ok_and(|adapter| adapter.get_info().device_type != wgpu::DeviceType::Cpu)
}

impl Gpu {
    pub(super) fn new(window: &Arc<Window>) -> Result<Self, Error> {
        let window_size = <[u32; 2]>::from(window.inner_size()).map(|side| side.max(1));
        let surface = SurfaceTexture::new(window_size[0], window_size[1], window.clone());
        let mut pixels = PixelsBuilder::new(1, 1, surface)
            .wgpu_backend(backends())
            .request_adapter_options(low_power_adapter())
            // The order in which a frame's pixels lie in memory.
            .texture_format(wgpu::TextureFormat::Bgra8UnormSrgb)
            .blend_state(wgpu::BlendState::REPLACE)
            .build()
            .map_err(failed)?;
        pixels.set_scaling_mode(ScalingMode::Fill);
        // By default these panic. The next frame fails instead, and the window does without a GPU.
        pixels.device().on_uncaptured_error(Arc::new(drop));
        Ok(Self { pixels, window_size, frame_size: [1, 1] })
    }

    pub(super) fn show(&mut self, frame: &Frame, fit: Fit, whole: bool) -> Result<(), Error> {
        if std::mem::replace(&mut self.window_size, fit.window) != fit.window {
            self.pixels.resize_surface(fit.window[0], fit.window[1]).map_err(failed)?;
        }
        let size = [frame.image.width(), frame.image.height()];
        let resized = std::mem::replace(&mut self.frame_size, size) != size;
        if resized {
            self.pixels.resize_buffer(size[0], size[1]).map_err(failed)?;
        }
        let texture = bytemuck::try_cast_slice_mut(self.pixels.frame_mut()).map_err(failed)?;
        let as_it_is = Fit { window: size, zoom: 1 };
        if whole || resized {
            as_it_is.copy_all(&frame.image, texture);
        } else {
            frame.damage.rects().for_each(|area| as_it_is.copy(&frame.image, area, texture));
        }
        self.pixels.render().map_err(failed)
    }
}

fn failed(error: impl std::fmt::Display) -> Error {
    Error::failure(format!("cannot draw with the GPU ({error}); --present cpu needs none"))
}
