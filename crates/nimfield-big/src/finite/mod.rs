//! Finite nimbers of any size.
