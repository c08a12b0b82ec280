//! The symbols that tell the date and time.

use chrono::{DateTime, Datelike, Local, Timelike, Utc};

use crate::Options;

fn now(options: &Options) -> DateTime<Utc> {
    DateTime::from_timestamp(options.timestamp, 0).unwrap_or_default()
}

pub fn numbers(options: &Options) -> [(&'static str, i32); 6] {
    let now = now(options);
    [
        ("__UTC_YEAR__", now.year()),
        ("__UTC_MONTH__", now.month() as i32),
        ("__UTC_DAY__", now.day() as i32),
        ("__UTC_HOUR__", now.hour() as i32),
        ("__UTC_MINUTE__", now.minute() as i32),
        ("__UTC_SECOND__", now.second() as i32),
    ]
}

/// The time in quotes, as `strftime` would give it.
pub fn quoted(options: &Options, pattern: &str, local: bool) -> String {
    let now = now(options);
    let now = if local && options.local_time { now.with_timezone(&Local).fixed_offset() } else { now.into() };
    format!("\"{}\"", now.format(pattern))
}
