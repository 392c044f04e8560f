//! Dense polynomials.
