//! Windows and macOS, through cpal.

use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{ErrorKind, InputCallbackInfo, OutputCallbackInfo};

use super::shared::Shared;
use crate::{capture::Capture, playback::Playback};

pub(crate) fn play(shared: &Arc<Shared<Playback>>) -> Result<(), String> {
    let device = cpal::default_host().default_output_device().ok_or("no output device")?;
    let config = device.default_output_config().map_err(describe)?.config();
    let (channels, rate) = (usize::from(config.channels).max(1), config.sample_rate);
    let (for_callback, mut frames) = (Arc::clone(shared), Vec::new());
    let fill = move |out: &mut [f32], info: &OutputCallbackInfo| {
        let time = info.timestamp();
        let delay = time.playback.saturating_duration_since(time.callback);
        frames.resize(out.len() / channels, [0.0; 2]);
        for_callback.state().fill(&mut frames, rate, Instant::now(), delay);
        out.fill(0.0);
        for (out, &[left, right]) in out.chunks_exact_mut(channels).zip(&frames) {
            match out {
                [mono] => *mono = (left + right) / 2.0,
                _ => out[..2].copy_from_slice(&[left, right]),
            }
        }
    };
    hold(shared, |on_error| device.build_output_stream(config, fill, on_error, None))
}

pub(crate) fn record(shared: &Arc<Shared<Capture>>) -> Result<(), String> {
    let device = cpal::default_host().default_input_device().ok_or("no input device")?;
    let config = device.default_input_config().map_err(describe)?.config();
    capture(shared, &device, config)
}

/// cpal records what a device plays when it has no input of its own.
pub(crate) fn overhear(shared: &Arc<Shared<Capture>>) -> Result<(), String> {
    let device = cpal::default_host().default_output_device().ok_or("no output device")?;
    if device.supports_input() {
        return Err("the output device has a microphone, which would be heard instead".into());
    }
    let config = device.default_output_config().map_err(describe)?.config();
    capture(shared, &device, config)
}

fn capture(
    shared: &Arc<Shared<Capture>>,
    device: &cpal::Device,
    config: cpal::StreamConfig,
) -> Result<(), String> {
    let (channels, rate) = (usize::from(config.channels).max(1), config.sample_rate);
    let for_callback = Arc::clone(shared);
    let deliver = move |samples: &[f32], _: &InputCallbackInfo| {
        // Channels past the first two are shared between left and right.
        let stereo = |frame: &[f32]| {
            let others = frame.iter().skip(2).sum::<f32>() / 2.0;
            [frame[0] + others, frame[1 % channels] + others]
        };
        for_callback.state().deliver(samples.chunks_exact(channels).map(stereo), rate);
    };
    hold(shared, |on_error| device.build_input_stream(config, deliver, on_error, None))
}

/// Keeps a stream running until it fails or is no longer wanted.
fn hold<T>(
    shared: &Shared<T>,
    build: impl FnOnce(Box<dyn FnMut(cpal::Error) + Send>) -> Result<cpal::Stream, cpal::Error>,
) -> Result<(), String> {
    let (report, failures) = mpsc::channel();
    let reporter = report.clone();
    let stream = build(Box::new(move |error| {
        use ErrorKind::{DeviceChanged, RealtimeDenied, Xrun};
        if !matches!(error.kind(), DeviceChanged | RealtimeDenied | Xrun) {
            reporter.send(error).ok();
        }
    }))
    .map_err(describe)?;
    stream.play().map_err(describe)?;
    while shared.is_wanted() {
        if let Ok(error) = failures.recv_timeout(Duration::from_millis(100)) {
            return Err(describe(error));
        }
    }
    Ok(())
}

fn describe(error: cpal::Error) -> String {
    error.to_string()
}
