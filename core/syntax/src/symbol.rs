//! Interned text. Names and string values share one table, so finding a record by a computed name is an array index.

use std::borrow::Cow;

use tdlab_source::Interner;

/// A sequence of bytes, not always UTF-8: `!substr` can cut a character in half.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Symbol(pub u32);

impl Symbol {
    pub const EMPTY: Symbol = Symbol(0);
    pub const NAME: Symbol = Symbol(1);
    pub const APPEND: Symbol = Symbol(2);
    pub const PREPEND: Symbol = Symbol(3);
    const PREDEFINED: [&str; 4] = ["", "NAME", "append", "prepend"];

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Debug)]
pub struct Symbols(Interner<u8>);

impl Default for Symbols {
    fn default() -> Symbols {
        let mut symbols = Symbols(Interner::default());
        for text in Symbol::PREDEFINED {
            symbols.intern(text.as_bytes());
        }
        symbols
    }
}

impl Symbols {
    #[inline(never)]
    pub fn intern(&mut self, bytes: &[u8]) -> Symbol {
        Symbol(self.0.intern(bytes))
    }

    pub fn find(&self, bytes: &[u8]) -> Option<Symbol> {
        self.0.find(bytes).map(Symbol)
    }

    #[inline]
    pub fn bytes(&self, symbol: Symbol) -> &[u8] {
        self.0.get(symbol.0)
    }

    #[inline(never)]
    pub fn text(&self, symbol: Symbol) -> Cow<'_, str> {
        String::from_utf8_lossy(self.bytes(symbol))
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn memory(&self) -> usize {
        self.0.bytes()
    }

    pub fn expect_large_input(&mut self) {
        self.0.make_room(1 << 16, 1 << 23);
    }

    pub fn truncate(&mut self, count: usize) {
        self.0.truncate(count);
    }
}
