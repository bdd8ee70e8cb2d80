//! The shuffles that move a set of lanes to the front of a register.

/// For each set of eight lanes, its members in order.
pub static LANE_ORDERS: [[u8; 8]; 256] = table!(set => {
    let (mut order, mut rest, mut kept) = ([0; 8], set, 0);
    while rest != 0 {
        order[kept] = rest.trailing_zeros() as u8;
        rest &= rest - 1;
        kept += 1;
    }
    order
});

/// The same as byte shuffles, for 16-bit lanes.
pub static BYTE_ORDERS: [[u8; 16]; 256] =
    table!(set => table!(i => 2 * LANE_ORDERS[set][i / 2] + i as u8 % 2));
