//! Facts about a set of cells, looked up a byte of cells at a time.

#[derive(Clone)]
pub(super) struct ByteTable<T> {
    entries: Box<[[T; 256]; 4]>,
    /// Whether the board has cells beyond the first two bytes.
    is_wide: bool,
}

impl<T: Copy> ByteTable<T> {
    /// `entry` gets the cells of one byte where they lie on the board, and the mask of that byte.
    pub(super) fn new(cell_count: u32, entry: impl Fn(u32, u32) -> T) -> Self {
        let board = (1 << cell_count) - 1;
        let of_byte = |shift: u32| {
            let mask = 0xff << shift & board;
            std::array::from_fn(|byte| entry((byte as u32) << shift & mask, mask))
        };
        Self {
            entries: Box::new([0, 8, 16, 24].map(of_byte)),
            is_wide: cell_count > 16,
        }
    }

    #[inline(always)]
    pub(super) fn get(&self, cells: u32, byte: usize) -> T {
        self.entries[byte][byte_of(cells, byte)]
    }

    /// Joins the entries for the bytes of `cells`, from the lowest up.
    #[inline(always)]
    pub(super) fn reduce(&self, cells: u32, join: impl Fn(T, T) -> T) -> T {
        self.reduce_with(|byte| self.get(cells, byte), join)
    }

    /// Joins what is given for each byte of the board, from the lowest up.
    #[inline(always)]
    pub(super) fn reduce_with<U>(&self, of: impl Fn(usize) -> U, join: impl Fn(U, U) -> U) -> U {
        let low = join(of(0), of(1));
        if self.is_wide {
            join(join(low, of(2)), of(3))
        } else {
            low
        }
    }
}

#[inline(always)]
pub(super) fn byte_of(cells: u32, byte: usize) -> usize {
    usize::from((cells >> (8 * byte)) as u8)
}
