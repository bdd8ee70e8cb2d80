//! Asks for a passphrase at the terminal, with no echo.

#[cfg(unix)]
mod line;
#[cfg(unix)]
mod unix;

#[cfg(unix)]
pub use unix::Terminal;

/// A console that gives characters, not bytes.
#[cfg(not(unix))]
pub struct Terminal;

#[cfg(not(unix))]
impl Terminal {
    pub fn open() -> anyhow::Result<Self> {
        Ok(Self)
    }

    pub fn ask(&mut self, prompt: &str) -> anyhow::Result<quincunx::SecretBytes> {
        let typed = zeroize::Zeroizing::new(rpassword::prompt_password(prompt)?);
        Ok(typed.as_bytes().into())
    }
}
