//! The running executable's functions and data pointers, at their addresses in the file.

use std::collections::BTreeMap;
use std::ops::Range;

use anyhow::{Context, Result};
use object::{Object, ObjectSection, ObjectSymbol, RelocationTarget, SymbolKind};

pub struct Function {
    pub name: String,
    pub code: Vec<u8>,
}

pub struct Executable {
    pub functions: BTreeMap<u64, Function>,
    /// Where the data holds a pointer into the executable, and what it points to.
    pub pointers: BTreeMap<u64, u64>,
    /// Where an instruction holds part of an address, and that address.
    #[cfg(target_arch = "aarch64")]
    pub references: BTreeMap<u64, u64>,
    /// The extents of named statics.
    pub statics: Vec<Range<u64>>,
    /// The global offset table, whose slots have nothing to do with their neighbours.
    pub offset_table: Range<u64>,
    load_address: u64,
}

unsafe extern "C" {
    /// The linker puts this at the ELF header: address 0 of a position-independent executable.
    safe static __ehdr_start: u8;
}

impl Executable {
    pub fn current() -> Result<Self> {
        let path = std::env::current_exe().context("cannot find this executable")?;
        let bytes =
            std::fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
        let file = object::File::parse(bytes.as_slice())?;

        let mut functions = BTreeMap::new();
        let mut statics = Vec::new();
        for symbol in file.symbols().filter(|symbol| symbol.size() > 0) {
            let (start, len) = (symbol.address(), symbol.size());
            match (symbol.kind(), symbol.section_index()) {
                (SymbolKind::Text, Some(index)) => {
                    let name = format!("{:#}", rustc_demangle::demangle(symbol.name()?));
                    let code = file.section_by_index(index)?.data_range(start, len)?;
                    let code = code.with_context(|| format!("{name} lies outside its section"))?;
                    functions.insert(
                        start,
                        Function {
                            name,
                            code: code.to_vec(),
                        },
                    );
                }
                (SymbolKind::Data, _) => statics.push(start..start + len),
                _ => {}
            }
        }
        let pointers = file
            .dynamic_relocations()
            .context("expected a position-independent executable")?
            .filter(|(_, relocation)| relocation.target() == RelocationTarget::Absolute)
            .map(|(place, relocation)| (place, relocation.addend() as u64))
            .collect();
        let got = file
            .section_by_name(".got")
            .context("expected a .got section")?;
        let offset_table = got.address()..got.address() + got.size();
        let load_address = (&raw const __ehdr_start).addr() as u64;
        Ok(Self {
            functions,
            pointers,
            #[cfg(target_arch = "aarch64")]
            references: references(&file)?,
            statics,
            offset_table,
            load_address,
        })
    }

    /// Turns an address in this process into one in the file.
    pub fn file_address(&self, loaded: u64) -> u64 {
        loaded.wrapping_sub(self.load_address)
    }

    /// The function that holds `address`, with its start.
    pub fn function_at(&self, address: u64) -> Option<(u64, &Function)> {
        let (&start, function) = self.functions.range(..=address).next_back()?;
        (address - start < function.code.len() as u64).then_some((start, function))
    }

    /// Names the place of an instruction; `addr2line -i` takes the address further.
    pub fn describe(&self, address: u64) -> String {
        match self.function_at(address) {
            Some((_, function)) => format!("{} at {address:#x}", function.name),
            None => "a system library".into(),
        }
    }
}

/// Reads the relocations of the code, which the linker keeps when given `--emit-relocs`.
#[cfg(target_arch = "aarch64")]
fn references(file: &object::File) -> Result<BTreeMap<u64, u64>> {
    let text = file
        .section_by_name(".text")
        .context("expected a .text section")?;
    let mut references = BTreeMap::new();
    for (place, relocation) in text.relocations() {
        let RelocationTarget::Symbol(index) = relocation.target() else {
            continue;
        };
        let symbol = file.symbol_by_index(index)?;
        if !symbol.is_undefined() && symbol.kind() != SymbolKind::Tls {
            references.insert(
                place,
                symbol.address().wrapping_add_signed(relocation.addend()),
            );
        }
    }
    Ok(references)
}
