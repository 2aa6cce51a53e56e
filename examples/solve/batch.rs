//! The lines of `--batch`.

use std::io::{self, BufRead};
use std::path::Path;

use treeplay::{Error, Limits};

use crate::common::{self, Result};

/// Calls `answer` on each line that is not blank. An error names the file and the line.
pub fn for_each_line(
    path: &Path,
    limits: &Limits,
    answer: &mut dyn FnMut(&str) -> Result,
) -> Result {
    let mut number = 0;
    let mut answer_all = |text: &str| -> Result {
        for line in text.lines().flat_map(|line| line.split('\r')) {
            number += 1;
            if line.trim().is_empty() {
                continue;
            }
            answer(line).map_err(|error| {
                let place = format!("{}: line {number}", path.display());
                match error.downcast_ref() {
                    Some(Error::Parse(fault)) => {
                        format!("{place}, column {}: {}", fault.column(), fault.reason()).into()
                    }
                    None if error.is::<io::Error>() => error,
                    _ => format!("{place}: {error}").into(),
                }
            })?;
        }
        Ok(())
    };
    if path == Path::new("-") {
        // Answer as the lines come, for a program that waits for each answer.
        let mut stdin = io::stdin().lock();
        while let Some(line) = whole_utf8_line(stdin.fill_buf()?) {
            stdin.consume(line.len());
            answer_all(&line)?;
        }
    }
    answer_all(&common::read_text(path, limits)?)
}

/// The first line of `bytes`, if it is complete and cannot be part of a text in UTF-16.
fn whole_utf8_line(bytes: &[u8]) -> Option<String> {
    let end = bytes.iter().position(|&byte| byte == b'\n')?;
    let line = str::from_utf8(&bytes[..=end]).ok()?;
    (!bytes.contains(&0)).then(|| line.to_owned())
}
