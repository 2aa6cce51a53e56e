//! How much room a text takes, with no font at hand.

use unicode_width::UnicodeWidthStr;

/// The most columns of a name that is shown. Its tooltip has the rest.
const MOST_COLUMNS: i64 = 28;

/// The sizes of text in the style sheet, in pixels.
pub(super) const NORMAL: i64 = 12;
pub(super) const SMALL: i64 = 10;

/// The even number of pixels that `text` takes at most. A monospaced letter is about 0.6 em wide.
pub(super) fn width(text: &str, font_size: i64) -> i64 {
    (columns(text) * font_size * 31 + 99) / 100 * 2
}

pub(super) fn shortened(name: &str) -> String {
    if columns(name) <= MOST_COLUMNS {
        return name.to_owned();
    }
    let overflows = |&(start, letter): &(usize, char)| {
        columns(&name[..start + letter.len_utf8()]) > MOST_COLUMNS
    };
    let end = name
        .char_indices()
        .find(overflows)
        .map_or(0, |(end, _)| end);
    format!("{}…", &name[..end])
}

/// The columns of a text in a monospaced font. An ellipsis may come from a wider one.
fn columns(text: &str) -> i64 {
    (text.width() + text.matches('…').count()) as i64
}
