//! The scores pass the general sampler in each of its cases, and fail each planted mistake.

use reference::trapdoor::module::Mistake::{self, *};
use reference::trapdoor::module::{Dense, Module};
use reference::trapdoor::{Draws, Form, Sampler, Scores, column_scores};
use testdata::Random;

const Q: i64 = 3329;
const SAMPLER: Sampler = Sampler {
    q: Q,
    base: 8,
    form: Form::Real,
    mistake: None,
};

#[derive(Clone, Copy, Debug)]
enum Case {
    Plain,
    TaggedAndExtended,
    Delegated,
}

fn judge(n: usize, rank: usize, case: Case, mistake: Option<Mistake>) -> Scores {
    let (mut values, mut words) = (Random::new(3), Random::new(4));
    let draws = &mut Draws(&mut || words.word());
    let columns = rank * SAMPLER.k();
    let binomial = |_| i64::from(values.below(16u8).count_ones()) - 2;
    let t = Vec::from_iter((0..2 * rank * columns * n).map(binomial));
    let mut uniform = |entries: usize| Vec::from_iter((0..entries * n).map(|_| values.below(Q)));
    let mut matrix = |columns: usize| Dense::new(&uniform(rank * columns), rank, n);
    let mut module = Module::new(SAMPLER, matrix(2 * rank), &t, n);
    module.mistake = mistake;
    match case {
        Case::Plain => {}
        Case::TaggedAndExtended => {
            (module.tag, module.extension) = (Some(matrix(rank)), Some(matrix(3)))
        }
        Case::Delegated => {
            module = module.delegate(&Vec::from_iter((0..columns).map(|_| uniform(rank))), draws)
        }
    }

    let (root, mut wrong) = (module.root(), 0);
    let sample = |_| {
        let u = [(); 2].map(|()| uniform(rank));
        let x = module.preimages(&u, &root, draws);
        wrong += x
            .iter()
            .zip(&u)
            .filter(|&(x, u)| module.apply(x) != *u)
            .count();
        x.try_into().unwrap()
    };
    let mut scores = column_scores(
        &Vec::from_iter((0..2000).map(sample)),
        &module.secret,
        module.sigma,
    );
    scores
        .0
        .push(("wrong images", if wrong == 0 { 0.0 } else { f64::INFINITY }));
    scores
}

#[test]
fn each_correct_case_passes() {
    for (n, rank) in [(4, 2), (1, 6)] {
        for case in [Case::Plain, Case::TaggedAndExtended, Case::Delegated] {
            let scores = judge(n, rank, case, None);
            assert!(scores.pass(), "{n}, {rank}, {case:?}: {scores:?}");
        }
    }
}

#[test]
fn each_mistake_fails() {
    for (case, mistake) in [
        (Case::Plain, NoTermBetweenTopAndLow),
        (Case::Plain, NoTermBetweenPairs),
        (Case::Plain, DiagonalCovariance),
        (Case::TaggedAndExtended, TagLeftOut),
        (Case::TaggedAndExtended, TagNotInverted),
        (Case::Delegated, ParentsWidth),
        (Case::Plain, SharedPerturbation),
    ] {
        for (n, rank) in [(4, 2), (1, 6)] {
            let scores = judge(n, rank, case, Some(mistake));
            println!("{mistake:?}: {scores:.1?}");
            assert!(scores.fail());
        }
    }
}
