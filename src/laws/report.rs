//! What a check has covered.

/// What a check that found no fault has covered.
///
/// ```
/// use treeplay::games::ConnectFour;
/// use treeplay::laws;
///
/// let report = laws::sample(&ConnectFour::new(7, 6)?, 1, 0)?;
/// assert!(report.positions() > 1000);
/// assert_eq!(report.hints(), ["bounds", "canonical", "key", "shortlist"]);
/// # Ok::<(), treeplay::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Report {
    pub(super) positions: u64,
    #[cfg_attr(feature = "serde", serde(deserialize_with = "known_hints"))]
    hints: Vec<Hint>,
}

impl Report {
    /// The positions in which every law was tested. Lines of a [`sample`](super::sample) may count the same one.
    pub fn positions(&self) -> u64 {
        self.positions
    }

    /// The hints for speed that gave an answer somewhere and so were tested, by name, sorted.
    pub fn hints(&self) -> &[&'static str] {
        &self.hints
    }

    pub(super) fn note(&mut self, hint: &'static str) {
        if let Err(place) = self.hints.binary_search(&hint) {
            self.hints.insert(place, hint);
        }
    }
}

type Hint = &'static str;

#[cfg(feature = "serde")]
fn known_hints<'de, D: serde::Deserializer<'de>>(source: D) -> Result<Vec<Hint>, D::Error> {
    const HINTS: &[Hint] = &["bounds", "canonical", "key", "nimber", "shortlist", "split"];
    let known = |name: String| match HINTS.iter().find(|&&hint| hint == name) {
        Some(&hint) => Ok(hint),
        None => Err(serde::de::Error::unknown_variant(&name, HINTS)),
    };
    let names: Vec<String> = serde::Deserialize::deserialize(source)?;
    names.into_iter().map(known).collect()
}
