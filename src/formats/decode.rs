//! From a file's bytes to its text.

use std::borrow::Cow;
use std::io::Read;
use std::ops::Deref;

use crate::error::{Error, ParseError, Result};
use crate::limits::{Charge, Limits, Meter};
use crate::store::List;

/// The text of a file in UTF-8, UTF-16 or UTF-32, without its byte-order mark.
///
/// A file with no mark is UTF-8, unless the zero bytes of its first character show a wider
/// encoding. Line ends are left as they are.
///
/// ```
/// use treeplay::formats::decode;
///
/// assert_eq!(decode(b"\xEF\xBB\xBF(a,b);")?, "(a,b);");
/// assert_eq!(decode(b"\xFF\xFEa\0;\0")?, "a;");
/// # Ok::<(), treeplay::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::Parse`] gives the line and column of the first bytes that are no character. Legacy
/// encodings such as Windows-1252 end there, because their bytes do not say which one is meant.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    Ok(match transcode(bytes, &mut Meter::unlimited())? {
        Some(utf8) => Cow::Owned(unmarked(checked(&utf8)?).to_owned()),
        None => Cow::Borrowed(unmarked(checked(bytes)?)),
    })
}

/// Reads `source` to its end and [`decode`]s it, within limits.
///
/// The time is checked between reads, so a source that blocks is waited for.
///
/// ```
/// use treeplay::Limits;
/// use treeplay::formats::{FileGame, read_within};
///
/// let limits = Limits::new().memory(1 << 20).shared();
/// let text = read_within(&mut &b"(a,b);"[..], &limits)?;
/// assert!(FileGame::from_newick_within(&text, &limits).is_ok());
/// assert!(read_within(&mut std::io::repeat(b' '), &limits).is_err());
/// # Ok::<(), treeplay::Error>(())
/// ```
///
/// # Errors
///
/// As for [`decode`], and [`Error::Limit`] or [`Error::Io`].
pub fn read_within(source: &mut dyn Read, limits: &Limits) -> Result<Text> {
    const PIECE: u64 = 1 << 16;
    let meter = &mut Meter::start(limits);
    let (mut bytes, mut piece) = (List::new(meter.budget()), Vec::new());
    while (source.take(PIECE).read_to_end(&mut piece)).map_err(Error::io)? > 0 {
        meter.advance(1 + PIECE / 64)?;
        bytes.extend_from_slice(&piece)?;
        // On a terminal, one more read would ask for the end of the input again.
        if piece.len() < PIECE as usize {
            break;
        }
        piece.clear();
    }
    bytes.shrink_to_fit();
    let mut bytes = transcode(&bytes, meter)?.unwrap_or(bytes).into_vec();
    bytes.shrink_to_fit();
    Ok(Text {
        _charge: meter.budget().charge(bytes.len())?,
        text: String::from_utf8(bytes).map_err(|it| not_utf8(it.as_bytes(), it.utf8_error()))?,
    })
}

/// What [`read_within`] has read. It is used as a `&str`, and counts against
/// [shared](Limits::shared) limits while it lives.
#[derive(Debug)]
pub struct Text {
    text: String,
    _charge: Charge,
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        unmarked(&self.text)
    }
}

fn unmarked(text: &str) -> &str {
    text.trim_start_matches('\u{feff}')
}

/// The bytes in UTF-8, if they are in a wider encoding.
fn transcode(bytes: &[u8], meter: &mut Meter) -> Result<Option<List<u8>>> {
    match bytes {
        [0xFF, 0xFE, 0, 0, ..] | [1..=0xFF, 0, 0, 0, ..] => utf32(bytes, u32::from_le_bytes, meter),
        [0, 0, 0xFE, 0xFF, ..] | [0, 0, 0, 1..=0xFF, ..] => utf32(bytes, u32::from_be_bytes, meter),
        [0xFF, 0xFE, ..] | [1..=0xFF, 0, ..] => utf16(bytes, u16::from_le_bytes, meter),
        [0xFE, 0xFF, ..] | [0, 1..=0xFF, ..] => utf16(bytes, u16::from_be_bytes, meter),
        _ => return Ok(None),
    }
    .map(Some)
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16, meter: &mut Meter) -> Result<List<u8>> {
    let (units, spare) = bytes.as_chunks();
    let letters = char::decode_utf16(units.iter().copied().map(unit));
    collect(letters.map(Result::ok), spare, "UTF-16", meter)
}

fn utf32(bytes: &[u8], unit: fn([u8; 4]) -> u32, meter: &mut Meter) -> Result<List<u8>> {
    let (units, spare) = bytes.as_chunks();
    let letters = units.iter().copied().map(unit).map(char::from_u32);
    collect(letters, spare, "UTF-32", meter)
}

fn collect(
    letters: impl Iterator<Item = Option<char>>,
    spare: &[u8],
    encoding: &str,
    meter: &mut Meter,
) -> Result<List<u8>> {
    let mut utf8 = List::new(meter.budget());
    for letter in letters.chain(spare.first().map(|_| None)) {
        meter.tick()?;
        let letter = letter.ok_or_else(|| not_encoded(&utf8, encoding))?;
        utf8.extend(letter.encode_utf8(&mut [0; 4]).bytes())?;
    }
    Ok(utf8)
}

fn checked(bytes: &[u8]) -> Result<&str> {
    str::from_utf8(bytes).map_err(|error| not_utf8(bytes, error))
}

fn not_utf8(bytes: &[u8], error: std::str::Utf8Error) -> Error {
    not_encoded(&bytes[..error.valid_up_to()], "UTF-8")
}

fn not_encoded(before: &[u8], encoding: &str) -> Error {
    let before = &String::from_utf8_lossy(before);
    let reason = format!("these bytes are not {encoding}; save the file as UTF-8 text");
    ParseError::at(before, before.len(), reason).into()
}
