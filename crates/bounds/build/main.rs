//! Copies the kernels' source for the prover. With `source.rs`, this is every way in which a copy differs.
//!
//! A copy leaves out what is not proved, and holds unknowns where the original holds numbers. The
//! only changes of logic are the planted errors, which are off in a proof, the ladders' loops, and
//! the verdicts that functions return. Those are replaced only at a function's end, where no branch can use them.

mod source;

use source::Source;

fn main() {
    // The model serves as every back end at once.
    for name in ["has_sse", "has_neon", "has_vectors"] {
        println!("cargo::rustc-check-cfg=cfg({name})");
        println!("cargo::rustc-cfg={name}");
    }
    for name in ["modular.rs", "montgomery16.rs", "simd/layers.rs"] {
        Source::read(name).write();
    }
    Source::read("family.rs")
        .from("macro_rules! unroll")
        .without(&["pub const fn names_f64"])
        // The form that ships, whatever this crate's profile.
        .with("debug_assertions", "false")
        .write();
    Source::read("bits.rs")
        .without(&["pub fn pack", "pub fn unpack"])
        .write();
    Source::read("simd/mod.rs")
        .from("pub trait Vector")
        .without(&["fn span", "pub fn align_frame"])
        .write();
    ml_kem();
    ml_dsa();
    x25519();
}

fn ml_kem() {
    Source::read("q3329/mod.rs")
        .from("use core::ops")
        .without(&["macro_rules! plain_data", "plain_data!", "family!"])
        .without(&[
            "impl NttPoly",
            "impl Default",
            "impl Factor",
            "pub const UNIFORM",
        ])
        .with("[i16; 256]", "[I16; 256]")
        .with("[0; 256]", "[I16::ZERO; 256]")
        .with("*a += b", "*a += *b")
        .with("*a -= b", "*a -= *b")
        .write();
    Source::read("q3329/constants.rs").write();
    Source::read("q3329/vector.rs")
        .with(", UNIFORM_STREAM_LEN}", "}")
        .with(
            "\n    !signs.shift_right_unsigned16(15).any()\n}",
            "\n    let _ = signs; true\n}",
        )
        .without(&["pub fn sample_uniform"])
        .opened()
        .write();
    Source::read("q3329/vector_ntt.rs")
        .with("[i16; 256]", "[super::I16; 256]")
        .with(
            "if len == 8 ||",
            "if len == 8 && !DroppedReduction.is_planted() ||",
        )
        .write();
    Source::read("q3329/portable.rs")
        .without(&["use super::{", "use crate", "pub fn sample_uniform"])
        .with("opaque(Q as usize) as i16", "Q")
        .with("constants.value[i]", "constants.value[i].into()")
        .with("constants.over_q[i]", "constants.over_q[i].into()")
        .with("[0i32; ", "[i32::ZERO; ")
        .with("fold(0, ", "fold(i16::ZERO, ")
        .with("(Q - 1 - x)) >= 0\n}", "(Q - 1 - *x)).verdict()\n}")
        .with(
            "LEN == 8 ||",
            "LEN == 8 && !DroppedReduction.is_planted() ||",
        )
        .on_unknowns()
        .opened()
        .write();
}

fn ml_dsa() {
    Source::read("q8380417/mod.rs")
        .from("pub const Q:")
        .without(&["family!", "impl NttPoly", "impl Default"])
        .without(&[
            "impl Poly",
            "impl Product",
            "pub const UNIFORM",
            "pub const BOUNDED",
        ])
        .with("[i32; 256]", "[I32; 256]")
        .write();
    Source::read("q8380417/constants.rs").write();
    Source::read("q8380417/vector.rs")
        .with("BOUNDED_STREAM_LEN, NttPoly", "NttPoly")
        .with(", UNIFORM_STREAM_LEN}", "}")
        .without(&["use super::lanewise", "use crate::kernel::ct", "pub use"])
        .without(&["pub fn sample_uniform", "pub fn sample_bounded"])
        .write();
    let transforms = Source::read("q8380417/vector_ntt.rs").with(
        "&table[len.ilog2() as usize]",
        "&super::with_planted_twiddle(table[len.ilog2() as usize])",
    );
    for (name, has_sse) in [("x86", true), ("neon", false)] {
        (transforms.clone())
            .with("has_sse", &has_sse.to_string())
            .with("has_neon", &(!has_sse).to_string())
            .write_as(&format!("q8380417/{name}/vector_ntt.rs"));
    }
    Source::read("q8380417/portable.rs")
        .from("fn times")
        .with("constants.value[i]", "constants.value[i].into()")
        .with("constants.ratio[i]", "i32::from(constants.ratio[i])")
        .with("map_or(0, ", "map_or(i64::ZERO, ")
        .on_unknowns()
        .with("fn times", "pub fn times")
        .write();
    Source::read("q8380417/lanewise.rs")
        .without(&[
            "use super",
            "pub fn store_bounded",
            "pub fn half_byte_limit",
        ])
        .without(&["pub fn place_ball", "const COUNTING"])
        .with("PAIR_SHIFT: u32", "PAIR_SHIFT: usize")
        .with("const fn new", "fn new")
        .with("(1u32 << 25)", "u32::from(1u32 << 25)")
        .with("margins = 0", "margins = i32::ZERO")
        .with("\n    margins >= 0\n}", "\n    margins.verdict()\n}")
        .on_unknowns()
        .write();
}

fn x25519() {
    for name in ["x25519/comb_table.rs", "x25519/radix51.rs"] {
        Source::read(name).write();
    }
    Source::read("x25519/mod.rs")
        .from("pub const LEN")
        .without(&[
            "family!",
            "pub const STACK",
            "pub fn public_key(",
            "pub fn public_keys",
        ])
        .without(&[
            "pub fn shared_secret(",
            "pub fn shared_secrets",
            "pub fn public_key_and",
        ])
        .write();
    Source::read("x25519/divide.rs")
        .from("#[derive(Clone, Copy)]\npub struct Ratio")
        .until("    pub(super) fn encode", "}")
        .write();
    Source::read("x25519/comb.rs").opened().write();
    Source::read("x25519/field.rs")
        .with(
            "pub trait Field: Copy {",
            "pub trait Field: Copy { fn at_loop_head(&mut self) {}",
        )
        .write();

    // Induction stands in for 255 steps: see `Checked::at_loop_head`.
    let (steps, few) = ("for t in (0..255).rev() {", "for t in [254, 253, 252] {");
    Source::read("x25519/ladder.rs")
        .with(
            steps,
            &format!(
                "{few} for x in [&mut x_2, &mut z_2, &mut x_3, &mut z_3] {{ x.at_loop_head() }}"
            ),
        )
        .write();
    Source::read("x25519/quad_ladder.rs")
        .without(&[
            "use crate::kernel::simd",
            "use core::arch",
            "macro_rules! quads",
        ])
        .without(&["impl<const TERNARY", "impl Quads"])
        .with(steps, &format!("{few} state.at_loop_head();"))
        .with(
            "&right.carry()",
            "&if MissingCarry.is_planted() { right } else { right.carry() }",
        )
        .opened()
        .write();

    Source::read("x25519/ifma.rs")
        .without(&["use crate", "use core::arch", "macro_rules! multiply52"])
        .without(&["multiply52!(", "multiply52!("])
        .write();
    Source::read("x25519/radix25.rs")
        .with(
            "unroll!(chain in 2 {",
            "if step < 5 || !ShortCarry.is_planted() { unroll!(chain in 2 {",
        )
        .with(
            "plus(excess);\n            });",
            "plus(excess);\n            }); }",
        )
        .write();
    let word = Source::read("x25519/word.rs");
    (word.clone())
        .without(&["macro_rules! compiled", "compiled!"])
        .with("Avx2, Avx512, HalfAvx512, Vector, align_frame", "Vector")
        .write();
    word.from("impl Word for u64")
        .until("/// A vector whose", "")
        .with("for u64", "for U64")
        .with("        value\n", "        value.into()\n")
        .with("lanes[index]", "lanes[index].into()")
        .with("lanes[0] = self", "self.0.write(&mut lanes[0])")
        .with("opaque_word(self)", "self")
        .write_as("x25519/scalar/word.rs");
    Source::read("x25519/radix51.rs")
        .from("    pub const fn from_words")
        .until("    /// decodeUCoordinate", "}")
        .with("pub const fn", "impl Radix51 { pub fn")
        .write_as("x25519/scalar/from_words.rs");
    Source::read("x25519/radix51.rs")
        .without(&[
            "use super::Bytes",
            "pub fn words",
            "impl Radix51",
            "fn after",
        ])
        .with("(1 << 51) - 1", "Int::exact((1 << 51) - 1)")
        .with("const fn wide", "fn wide")
        .with("sum: 0,", "sum: Int::ZERO,")
        .with("(i: usize) -> u64", "(i: usize) -> core::primitive::u64")
        .with(
            "debug_assert!(self.0.iter().all(|limb| limb >> 54 == 0));",
            "",
        )
        .on_unknowns()
        .write_as("x25519/scalar/radix51.rs");
}
