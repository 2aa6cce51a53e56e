//! Runs a format's writer for `Display`, or into a stream within limits.

use std::fmt;
use std::io::{self, BufWriter, Write};

use crate::error::{Error, Limit, Result};
use crate::limits::{Limits, Meter};

/// Writes a `T` in one format.
type Writer<T> = fn(&T, &mut dyn fmt::Write, &mut Meter) -> Result<(), Stop>;

/// Why a writer did not finish.
pub(crate) enum Stop {
    Limit(Limit),
    /// What it writes to has failed, and knows why.
    Output,
}

impl From<Limit> for Stop {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

impl From<fmt::Error> for Stop {
    fn from(_: fmt::Error) -> Self {
        Self::Output
    }
}

/// Prints with no limits, since `Display` cannot report one.
pub(crate) struct Unlimited<'a, T>(pub(crate) &'a T, pub(crate) Writer<T>);

impl<T> fmt::Display for Unlimited<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.1)(self.0, f, &mut Meter::unlimited()).map_err(|_| fmt::Error)
    }
}

pub(crate) fn write_within<T>(
    subject: &T,
    writer: Writer<T>,
    out: &mut dyn Write,
    limits: &Limits,
) -> Result<()> {
    let mut stream = Stream {
        out: BufWriter::new(out),
        status: Ok(()),
    };
    if let Err(Stop::Limit(limit)) = writer(subject, &mut stream, &mut Meter::start(limits)) {
        return Err(limit.into());
    }
    let status = stream.status.and_then(|()| stream.out.flush());
    status.map_err(Error::io)
}

struct Stream<'a> {
    out: BufWriter<&'a mut dyn Write>,
    status: io::Result<()>,
}

impl fmt::Write for Stream<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.out.write_all(text.as_bytes()).map_err(|error| {
            self.status = Err(error);
            fmt::Error
        })
    }
}
