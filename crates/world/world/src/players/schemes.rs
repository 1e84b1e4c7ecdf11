//! What players may see of a scheme, and how they learn more.

use super::knowledge::Known;
use crate::model::*;

/// Leaves in a known scheme only what players have learnt.
pub(super) fn amend(_known: &Known, scheme: &mut Scheme) {
    scheme.steps.clear();
}
