//! Rings, samplers and trapdoors, on numpy.

#[macro_use]
mod element;

mod argument;
mod arithmetic;
mod arrays;
mod broadcast;
mod classes;
mod coefficients;
mod comparison;
mod estimate;
mod fork;
mod gadget;
mod indexing;
mod integers;
mod matrix;
mod ntru_trapdoor;
mod ntt_poly;
mod poly;
mod polynomial;
mod preimages;
mod public_row;
mod ring;
mod rng;
mod shapes;
mod shared_rng;
mod trapdoor;
mod work;

use pyo3::prelude::*;

/// What `__reduce__` returns: a function that rebuilds the object, and its arguments.
type Recipe<'py, Arguments> = PyResult<(Bound<'py, PyAny>, Arguments)>;

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    #[cfg(unix)]
    fork::start_counting()?;
    module.add_class::<rng::Rng>()?;
    module.add_class::<classes::Ring>()?;
    module.add_class::<classes::Poly>()?;
    module.add_class::<classes::NttPoly>()?;
    module.add_class::<classes::Matrix>()?;
    module.add_function(wrap_pyfunction!(matrix::block, module)?)?;
    module.add_class::<gadget::Gadget>()?;
    module.add_class::<public_row::PublicRow>()?;
    module.add_class::<trapdoor::Trapdoor>()?;
    module.add_class::<trapdoor::Perturbation>()?;
    module.add_class::<preimages::Preimages>()?;
    module.add_class::<ntru_trapdoor::NtruTrapdoor>()?;
    module.add_class::<estimate::Estimate>()?;
    module.add_function(wrap_pyfunction!(ring::ntt_primes, module)?)
}
