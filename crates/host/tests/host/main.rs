//! Files in, files out, and the golden runs.

mod golden;
