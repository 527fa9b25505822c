//! One of the files that have been joined end to end, as a file of its own.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use symphonia::core::io::MediaSource;

/// How many bytes it takes to tell that another file starts.
const SIGNATURE_BYTES: usize = 16;

/// Whether a file starts with these bytes.
pub(super) type Starts = fn(&[u8]) -> bool;

/// The bytes from `start` to where the next file is seen to start, as they are read.
#[derive(Clone)]
pub(super) struct Part {
    file: Arc<File>,
    start: u64,
    length: u64,
    position: u64,
    starts: Option<Starts>,
    /// How far it has been searched, and its length once the end has been seen.
    searched: Arc<AtomicU64>,
    end: Arc<AtomicU64>,
    /// Bytes to be read in place of those at its start.
    header: Vec<u8>,
}

impl Part {
    pub(super) fn new(file: Arc<File>, start: u64, starts: Option<Starts>) -> io::Result<Self> {
        let length = file.metadata()?.len().saturating_sub(start);
        let (searched, end) = (Arc::default(), Arc::new(AtomicU64::new(length)));
        let mut part =
            Self { file, start, length, position: 0, starts, searched, end, header: Vec::new() };
        part.pass_off_rf64_as_wav()?;
        Ok(part)
    }

    /// RF64 is WAV with its lengths stated elsewhere, and the decoder takes WAV of unknown length.
    fn pass_off_rf64_as_wav(&mut self) -> io::Result<()> {
        let head = self.peek(0, 4096)?;
        let data = head.windows(8).position(|it| it == b"data\xff\xff\xff\xff");
        if let (Some(b"RF64" | b"BW64"), Some(size)) = (head.get(..4), head.get(28..36)) {
            self.header = b"RIFF\xff\xff\xff\xff".into();
            let size = size.try_into().map(u64::from_le_bytes).ok().filter(|&size| size > 0);
            let end = data.zip(size).map(|(data, size)| size.saturating_add(data as u64 + 8));
            self.end.fetch_min(end.unwrap_or(u64::MAX), Ordering::Relaxed);
        }
        Ok(())
    }

    fn peek(&self, position: u64, count: usize) -> io::Result<Vec<u8>> {
        let (mut file, mut bytes) = (&*self.file, Vec::with_capacity(count));
        file.seek(SeekFrom::Start(self.start.saturating_add(position)))?;
        file.take(count as u64).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    /// The part that follows, if there is one.
    pub(super) fn next(&self) -> io::Result<Option<Self>> {
        if self.starts.is_none() {
            return Ok(None);
        }
        // The decoder may have stopped short of the end.
        let mut rest = Self { position: self.searched.load(Ordering::Relaxed), ..self.clone() };
        io::copy(&mut rest, &mut io::sink())?;
        let end = self.end.load(Ordering::Relaxed);
        (end < self.length)
            .then(|| Self::new(self.file.clone(), self.start + end, self.starts))
            .transpose()
    }

    pub(super) fn first(&self) -> io::Result<Self> {
        Self::new(self.file.clone(), 0, self.starts)
    }
}

impl Read for Part {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut bytes = self.peek(self.position, buffer.len() + SIGNATURE_BYTES - 1)?;
        if let Some(starts) = self.starts {
            let mut places = (self.position..).zip(bytes.windows(SIGNATURE_BYTES));
            let next = places.find(|(at, bytes)| *at > 0 && starts(bytes));
            self.end.fetch_min(next.map_or(u64::MAX, |next| next.0), Ordering::Relaxed);
        }
        let header = self.header.iter().skip(self.position.try_into().unwrap_or(usize::MAX));
        bytes.iter_mut().zip(header).for_each(|(byte, &other)| *byte = other);
        let left = self.end.load(Ordering::Relaxed).saturating_sub(self.position);
        let count = left.min(bytes.len().min(buffer.len()) as u64);
        buffer[..count as usize].copy_from_slice(&bytes[..count as usize]);
        self.position += count;
        self.searched.fetch_max(self.position, Ordering::Relaxed);
        Ok(count as usize)
    }
}

impl Seek for Part {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::Current(by) => self.position.checked_add_signed(by),
            SeekFrom::End(by) => self.length.checked_add_signed(by),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}

impl MediaSource for Part {
    fn is_seekable(&self) -> bool {
        true
    }

    fn byte_len(&self) -> Option<u64> {
        Some(self.length)
    }
}
