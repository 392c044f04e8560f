//! x^3 + x + 1 has no finite nimber root, but it has three below ω^3.
//!
//! Its roots lie in GF(8), and 3 divides the degree of no finite nimber field. The cube root of 2,
//! which is ω, makes GF(64) from GF(4): the ordinals ω^2 a + ω b + c with a, b and c below 4.

use anyhow::Result;
use nimfield::OrdinalNimber;

fn roots() -> Result<Vec<OrdinalNimber>> {
    let mut roots = Vec::new();
    for index in 0..64 {
        let (a, b, c) = (index / 16, index / 4 % 4, index % 4);
        let x: OrdinalNimber = format!("w^2*{a} + w*{b} + {c}").parse()?;
        if x.pow(3)? + &x == OrdinalNimber::from(1) {
            roots.push(x);
        }
    }
    Ok(roots)
}

fn main() -> Result<()> {
    println!("The roots of x^3 + x + 1:");
    for root in roots()? {
        println!("{root}");
    }
    Ok(())
}

#[test]
fn the_cubic_has_three_roots_between_omega_and_omega_cubed() -> Result<()> {
    let roots = roots()?;
    let [a, b, c] = &roots[..] else { panic!("the roots are {roots:?}") };
    assert!(OrdinalNimber::omega() <= *a && *c < "w^3".parse()?);
    assert!(roots.contains(&"w^2+w*3".parse()?));
    // Vieta's formulas. A cubic has no more roots, so none is finite.
    assert!((a + b + c).is_zero());
    assert_eq!(a.try_mul(b)?.try_mul(c)?, 1.into());
    Ok(())
}
