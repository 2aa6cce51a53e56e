//! How cells and boards are written on one line.

use crate::Picture;

/// A letter for the column and a number for the row. Both are given from 0 at the top left.
pub(super) fn cell_name(row: u32, column: u32) -> String {
    format!("{}{}", char::from(b'a' + column as u8), row + 1)
}

/// The rows of a picture with `/` between them, and `.` for a blank.
pub(super) fn board_name(picture: &Picture) -> String {
    let text = picture.to_string();
    let rows = text.lines().map(|row| row.chars().step_by(2).collect());
    rows.collect::<Vec<String>>().join("/").replace(' ', ".")
}
