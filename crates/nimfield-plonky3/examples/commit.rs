//! Commits to a table with `p3-binary-pcs`, opens it and verifies the proof: once on Plonky3's own
//! transform, and once on nimfield's. Both give the same commitment.

use std::time::{Duration, Instant};

use nimfield_plonky3::NimfieldNtt;
use p3_binary_dft::{AdditiveNtt, PolyBasisNtt};
use p3_binary_field::{BinaryChallenger, BinaryField128, TowerLevel};
use p3_binary_pcs::{BinaryPcs, BinaryPcsConfig, BinaryPcsParams};
use p3_challenger::HashChallenger;
use p3_commit::{Mmcs, MultilinearPcs};
use p3_keccak::Keccak256Hash;
use p3_matrix::dense::RowMajorMatrix;
use p3_merkle_tree::MerkleTreeMmcs;
use p3_sumcheck::layout::{Layout, SuffixProver, Table};
use p3_sumcheck::{OpeningBatch, OpeningProtocol, TableShape, TableSpec};
use p3_symmetric::{CompressionFunctionFromHasher, SerializingHasher};

type F = BinaryField128;
type Tree = MerkleTreeMmcs<
    F,
    u8,
    SerializingHasher<Keccak256Hash>,
    CompressionFunctionFromHasher<Keccak256Hash, 2, 32>,
    2,
    32,
>;

/// The commitment to a table of 2^`variables` values, and how long it took to make.
fn commit_open_and_verify(
    variables: usize,
    ntt: impl AdditiveNtt<F> + Sync,
) -> (<Tree as Mmcs<F>>::Commitment, Duration) {
    let tree = || {
        Tree::new(
            SerializingHasher::new(Keccak256Hash),
            CompressionFunctionFromHasher::new(Keccak256Hash),
            0,
        )
    };
    let transcript = || {
        BinaryChallenger::<F, _>::new(HashChallenger::<u8, _, 32>::new(Vec::new(), Keccak256Hash))
    };
    let parameters = BinaryPcsParams { log_inv_rate: 2, pow_bits: 0, security_level: 100 };
    let config = BinaryPcsConfig::try_new::<F, F>(variables, parameters).expect("sound parameters");
    let scheme =
        BinaryPcs::<F, F, _, _, _>::with_ntt(config, tree(), tree(), ntt).expect("one field");

    let values = (0..1_u128 << variables).map(|i| F::from_repr(i.wrapping_mul(u128::MAX / 7 + 2)));
    let table = Table::new(RowMajorMatrix::new(values.collect(), 1 << variables));
    let witness = SuffixProver::<F, F>::new_witness(vec![table], 0);
    let (mut prover, start) = (transcript(), Instant::now());
    let (commitment, data) = scheme.commit(witness, &mut prover).expect("a table of that size");
    let time = start.elapsed();

    let first_column = vec![OpeningBatch::new(vec![0], Vec::new())];
    let protocol =
        OpeningProtocol::new(vec![TableSpec::new(TableShape::new(variables, 1), first_column)]);
    let proof = scheme.try_open(data, &protocol, &mut prover).expect("a column that exists");
    scheme.verify(&commitment, &proof, &mut transcript(), protocol).expect("an honest proof");
    (commitment, time)
}

fn main() {
    let (theirs, their_time) = commit_open_and_verify(18, PolyBasisNtt);
    let (ours, our_time) = commit_open_and_verify(18, NimfieldNtt);
    println!("Both proofs verify. The commitments are the same: {}.", ours == theirs);
    println!(
        "Committing took {their_time:.0?} on Plonky3's transform, and {our_time:.0?} on nimfield's."
    );
}

#[test]
fn the_commitment_is_that_of_plonky3s_own_transform() {
    assert_eq!(commit_open_and_verify(9, NimfieldNtt).0, commit_open_and_verify(9, PolyBasisNtt).0);
}
