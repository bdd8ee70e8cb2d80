//! The meaning of each method that the proved kernels use. `tests/` checks every one of them.

use super::super::{Ordering, Packing, Plain, Vector};
use super::{Model, Number};

/// Methods that treat each lane alone. `$a` and `$b` agree with the lanes in their low bits.
macro_rules! each_lane {
    ($($name:ident($bits:literal; $a:ident $(, $b:ident)? $(; $count:ident)?) = $rule:expr;)*) => {$(
        fn $name(self $(, $b: Self)? $(, $count: u32)?) -> Self {
            Self::build($bits, |i| {
                let $a = self.lane($bits, i);
                $(let $b = $b.lane($bits, i);)?
                $rule
            })
        }
    )*};
}

macro_rules! sums {
    ($($name:ident = $rule:ident($bits:literal);)*) => {$(
        #[track_caller]
        fn $name(self, other: Self) -> Self {
            Self::sums($bits, |i| self.lane($bits, i).$rule(other.lane($bits, i)))
        }
    )*};
}

macro_rules! unmodelled {
    ($($name:ident$(<$generic:ident>)?($($type:ty),*) -> $result:ty;)*) => {$(
        fn $name$(<$generic>)?(self $(, _: $type)*) -> $result {
            unimplemented!(concat!("the model has no meaning for ", stringify!($name)))
        }
    )*};
}

fn least<N: Number>(a: N, b: N, bits: u32) -> N {
    let (a, b) = (a.unsigned(bits), b.unsigned(bits));
    // The floor is -1 if a is less, and otherwise 0.
    b.minus(a.minus(b).times(a.minus(b).floor(bits)))
}

impl<N: Number, const BYTES: usize> Model<N, BYTES> {
    #[track_caller]
    fn mul_round(self, other: Self, bits: u32) -> Self {
        let half = N::exact(1 << (bits - 2));
        let rounded = self.each(other, bits, |a, b| {
            let product = a.signed(bits).times(b.signed(bits));
            product.plus(half).floor(bits - 1)
        });
        // Here x86 wraps, and Arm saturates.
        rounded.expect_lanes_in(bits, -1 << (bits - 1)..1 << (bits - 1));
        rounded
    }

    fn unpack(lane_bits: u32, bytes: &[u8], bits: usize, index: usize) -> Self {
        let first = index * 8 * BYTES / lane_bits as usize;
        Self::build(lane_bits, |i| N::field(bytes, bits, first + i))
    }

    #[track_caller]
    fn pack(self, lane_bits: u32, bytes: &mut [u8], bits: usize, index: usize) {
        self.expect_lanes_in(lane_bits, 0..1 << bits);
        let lanes = 8 * BYTES / lane_bits as usize;
        for i in 0..lanes {
            (self.lane(lane_bits, i)).write_field(bytes, bits, index * lanes + i);
        }
    }
}

impl<N: Number, const BYTES: usize> Vector for Model<N, BYTES> {
    const BYTES: usize = BYTES;
    const REGISTERS: usize = BYTES / 2;

    fn load<T: Plain>(values: &[T], index: usize) -> Self {
        let lanes = 8 * BYTES / N::width::<T>() as usize;
        Self::build(N::width::<T>(), |i| N::read(&values[index * lanes + i]))
    }

    fn store<T: Plain>(self, values: &mut [T], index: usize) {
        let lanes = 8 * BYTES / N::width::<T>() as usize;
        for i in 0..lanes {
            (self.lane(N::width::<T>(), i)).write(&mut values[index * lanes + i]);
        }
    }

    fn splat16(value: i16) -> Self {
        Self::build(16, |_| N::exact(value.into()))
    }

    fn splat32(value: i32) -> Self {
        Self::build(32, |_| N::exact(value.into()))
    }

    fn splat64(value: u64) -> Self {
        Self::build(64, |_| N::exact(value.into()))
    }

    fn opaque(self) -> Self {
        self
    }

    fn and(self, other: Self) -> Self {
        self.bitwise(other, N::and)
    }

    fn or(self, other: Self) -> Self {
        self.bitwise(other, N::or)
    }

    fn xor(self, other: Self) -> Self {
        self.bitwise(other, N::xor)
    }

    fn any(self) -> bool {
        let lane = |i| {
            self.lane(16, i)
                .known()
                .expect("a proof cannot branch on an unknown")
        };
        (0..Self::LANES16).any(|i| lane(i) != 0)
    }

    sums! {
        add16 = plus(16);
        sub16 = minus(16);
        add32 = plus(32);
        sub32 = minus(32);
        add64 = plus(64);
        sub64 = minus(64);
    }

    each_lane! {
        min_unsigned16(16; a, b) = least(a, b, 16);
        mul_low16(16; a, b) = a.times(b);
        mul_high16(16; a, b) = a.signed(16).times(b.signed(16)).floor(16);
        shift_left16(16; a; count) = a.shifted(count);
        shift_right_unsigned16(16; a; count) = a.unsigned(16).floor(count);
        min_unsigned32(32; a, b) = least(a, b, 32);
        mul_low32(32; a, b) = a.times(b);
        shift_left64(64; a; count) = a.shifted(count);
        shift_right_unsigned64(64; a; count) = a.unsigned(64).floor(count);
    }

    fn mul_even32(self, other: Self) -> Self {
        let even = |x: Self, i| x.lane(32, 2 * i).signed(32);
        Self::build(64, |i| even(self, i).times(even(other, i)))
    }

    fn mul_even_unsigned32(self, other: Self) -> Self {
        let even = |x: Self, i| x.lane(32, 2 * i).unsigned(32);
        Self::build(64, |i| even(self, i).times(even(other, i)))
    }

    #[track_caller]
    fn mul_round16(self, other: Self) -> Self {
        self.mul_round(other, 16)
    }

    #[cfg(has_neon)]
    #[track_caller]
    fn mul_round32(self, other: Self) -> Self {
        self.mul_round(other, 32)
    }

    #[track_caller]
    fn mul_add_pairs16(self, other: Self) -> Self {
        let product = |i| (self.lane(16, i).signed(16)).times(other.lane(16, i).signed(16));
        Self::sums(32, |i| product(2 * i).plus(product(2 * i + 1)))
    }

    #[track_caller]
    fn count_low_bits16(self) -> Self {
        self.expect_lanes_in(16, 0..16);
        Self::build(16, |i| {
            let bits = (0..4).map(|bit| self.lane(16, i).floor(bit).unsigned(1));
            bits.fold(N::exact(0), N::plus)
        })
    }

    fn swap_halves32(self) -> Self {
        self.shuffle(self, 2, |i| i ^ 1)
    }

    fn odd32(self) -> Self {
        self.shuffle(self, 4, |i| i | 1)
    }

    fn high_halves32(self, odd: Self) -> Self {
        self.shuffle(odd, 4, |i| i % 2 * Self::LANES32 + (i | 1))
    }

    #[track_caller]
    fn narrow32(self, other: Self) -> Self {
        self.expect_lanes_in(32, 0..1 << 16);
        other.expect_lanes_in(32, 0..1 << 16);
        self.shuffle(other, 2, |i| 2 * i)
    }

    fn transpose(self, other: Self, bytes: usize) -> (Self, Self) {
        let take = |odd| self.shuffle(other, bytes, |i| i % 2 * BYTES / bytes + (i & !1) + odd);
        (take(0), take(1))
    }

    fn zip32(self, other: Self) -> (Self, Self) {
        let take = |first| self.shuffle(other, 4, |i| i % 2 * Self::LANES32 + first + i / 2);
        (take(0), take(Self::LANES32 / 2))
    }

    fn unzip32(self, other: Self) -> (Self, Self) {
        let take = |odd| self.shuffle(other, 4, |i| 2 * i + odd);
        (take(0), take(1))
    }

    unmodelled! {
        first64() -> u64;
        xor3(Self, Self) -> Self;
        xor_and_not(Self, Self) -> Self;
        mul_high_reused16(Self) -> Self;
        mul_high_unsigned16(Self) -> Self;
        window16(Self, usize) -> Self;
        pick_bytes(Self) -> Self;
        choose(Self, Self) -> Self;
        shift_left32(u32) -> Self;
        shift_right_unsigned32(u32) -> Self;
        reduce_once64(Self) -> Self;
        increment_if_less64(Self, Self) -> Self;
        rotate_left64(u32) -> Self;
        shift_right_each64(Self) -> Self;
        count_bits8() -> Self;
        count_bits64() -> Self;
        add_real(Self) -> Self;
        sub_real(Self) -> Self;
        mul_real(Self) -> Self;
    }
}

impl<N: Number, const BYTES: usize> Ordering for Model<N, BYTES> {
    fn swap_lanes32(self, pattern: usize) -> Self {
        self.shuffle(self, 4, |i| i ^ pattern)
    }

    fn spread_bits8(_: u64) -> Self {
        unimplemented!("the model has no meaning for spread_bits8")
    }

    unmodelled! {
        order_unsigned32(Self) -> (Self, Self);
        order64(Self) -> (Self, Self);
        blend_lanes32(Self, usize) -> Self;
        where_equal32(Self, Self) -> Self;
        total64() -> u64;
    }
}

impl<N: Number, const BYTES: usize> Packing for Model<N, BYTES> {
    fn unpack16<const D: usize>(bytes: &[u8], index: usize) -> Self {
        Self::unpack(16, bytes, D, index)
    }

    #[track_caller]
    fn pack16<const D: usize>(self, bytes: &mut [u8], index: usize) {
        self.pack(16, bytes, D, index);
    }

    fn unpack32<const D: usize>(bytes: &[u8], index: usize) -> Self {
        Self::unpack(32, bytes, D, index)
    }

    #[track_caller]
    fn pack32<const HALF: usize>(self, bytes: &mut [u8], index: usize) {
        self.pack(32, bytes, 2 * HALF, index);
    }

    unmodelled! {
        below16(Self) -> u32;
        compact16<T>(u32, &mut [T]) -> ();
        below32(Self) -> u32;
        compact32<T>(u32, &mut [T]) -> ();
    }
}
