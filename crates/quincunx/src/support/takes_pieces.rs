//! What the types that take a message in pieces have in common.

/// Lets `std::io::copy` feed each type through its `update` method, and prints only its name.
macro_rules! takes_pieces {
    ($($name:ident $(<'_, $S:ident>)?),*) => {$(
        #[cfg(feature = "std")]
        impl$(<$S: SignatureScheme>)? std::io::Write for $name$(<'_, $S>)? {
            fn write(&mut self, piece: &[u8]) -> std::io::Result<usize> {
                self.update(piece);
                Ok(piece.len())
            }

            fn flush(&mut self) -> std::io::Result<()> {
                Ok(())
            }
        }

        debug_by_name!($name$(<'_, $S: SignatureScheme>)?);
    )*};
}
