//! What is read from a string: a natural number, and an algorithm's name.
#![no_main]

use std::sync::LazyLock;

use quincunx::Algorithm;
use quincunx::ring::Natural;
use quincunx_fuzz::input;

static SAMPLES: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let numbers = [
        u64::MAX.to_string(),
        u128::MAX.to_string(),
        "9".repeat(1300),
    ];
    let names = Algorithm::ALL.iter().map(Algorithm::to_string);
    names.chain(numbers).map(String::into_bytes).collect()
});

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let bytes = input(data, &SAMPLES);
    let text = String::from_utf8_lossy(&bytes);

    let is_decimal = (1..=1300).contains(&bytes.len()) && bytes.iter().all(u8::is_ascii_digit);
    let number = text.parse::<Natural>();
    assert_eq!(number.is_ok(), is_decimal);
    if let Ok(number) = number {
        assert_eq!(number.to_u128(), text.parse().ok());
        assert_eq!(format!("{number:0width$}", width = text.len()), text);
    }

    let lower = text.to_ascii_lowercase();
    let named = Algorithm::ALL.iter().find(|known| known.name() == lower);
    assert_eq!(text.parse::<Algorithm>().ok().as_ref(), named);
});
