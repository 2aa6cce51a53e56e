//! The size of a rectangular board.

/// The size of a board, with both sides named so that they cannot be swapped by mistake.
///
/// Every game on a grid takes one in its constructor `with_size`.
///
/// ```
/// use treeplay::games::{BoardSize, Chomp, ConnectFour, Cram, Domineering, LineGame};
///
/// let size = BoardSize { rows: 6, columns: 7 };
/// assert_eq!(ConnectFour::with_size(size)?.columns(), 7);
/// assert_eq!(LineGame::with_size(size, 4)?.lines().len(), 69);
/// assert_eq!(Cram::with_size(size)?, Cram::new(6, 7)?);
/// assert_eq!(Chomp::with_size(size)?, Chomp::new(6, 7)?);
/// assert_eq!(Domineering::with_size(size)?, Domineering::new(6, 7)?);
/// # Ok::<(), treeplay::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct BoardSize {
    /// The height of the board.
    pub rows: usize,
    /// The width of the board.
    pub columns: usize,
}
