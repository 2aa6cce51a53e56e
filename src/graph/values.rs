//! The value of each node of a graph.

use crate::store::List;
use crate::value::{Score, Value};

#[derive(Debug)]
pub(super) enum Values {
    Whole(List<Value>),
    /// Each is its score times `span`, moved towards zero by its plies, which are fewer than that.
    Bytes {
        codes: List<i8>,
        span: i32,
    },
}

impl Values {
    pub(super) fn len(&self) -> usize {
        match self {
            Self::Whole(values) => values.len(),
            Self::Bytes { codes, .. } => codes.len(),
        }
    }

    pub(super) fn get(&self, node: usize) -> Value {
        match self {
            Self::Whole(values) => values[node],
            Self::Bytes { codes, span } => {
                let code = i32::from(codes[node]);
                let stake = (code.abs() + span - 1) / span;
                let plies = (stake * span).abs_diff(code.abs());
                Value::new(Score::new(stake * code.signum()), plies)
            }
        }
    }
}
