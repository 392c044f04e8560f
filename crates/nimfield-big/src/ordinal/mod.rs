//! Transfinite nimbers.
