//! Finished functions, as the text of a module.

use std::fmt::{self, Write};

use tdlab_source::IndexMap;

use super::Function;
use crate::Name;

#[derive(Debug)]
pub struct Module<Origin> {
    listing: Listing<Origin>,
    callees: IndexMap<String, (String, Origin)>,
}

#[derive(Debug)]
pub struct Listing<Origin> {
    pub text: String,
    /// One for each line of `text`. A declaration has the origin of the first call.
    pub origins: Vec<Option<Origin>>,
}

impl<Origin: Copy> Module<Origin> {
    /// `target` is a triple and its data layout.
    pub fn new(target: Option<(&str, &str)>) -> Self {
        let mut listing = Listing { text: String::new(), origins: Vec::new() };
        if let Some((triple, layout)) = target {
            listing.line(format_args!("target datalayout = \"{layout}\""), None);
            listing.line(format_args!("target triple = \"{triple}\""), None);
        }
        Module { listing, callees: IndexMap::default() }
    }

    /// `function` must end with its `ret`.
    pub fn define(&mut self, function: Function<Origin>) {
        let Function { name, result, parameters, head_origin, allocas, body, callees, origin, .. } = function;
        let (listing, parameters) = (&mut self.listing, with_commas(&parameters));
        listing.paragraph();
        listing.line(format_args!("define {result} @{}({parameters}) {{", Name(&name)), Some(head_origin));
        listing.line(format_args!("entry:"), Some(head_origin));
        for (text, origin) in allocas.iter().chain(&body) {
            listing.line(format_args!("{text}"), Some(*origin));
        }
        listing.line(format_args!("}}"), Some(origin));
        for (name, declaration) in callees {
            self.callees.entry(name).or_insert(declaration);
        }
    }

    pub fn finish(mut self) -> Listing<Origin> {
        if !self.callees.is_empty() {
            self.listing.paragraph();
        }
        for (text, origin) in self.callees.values() {
            self.listing.line(format_args!("{text}"), Some(*origin));
        }
        self.listing
    }
}

impl<Origin> Listing<Origin> {
    fn line(&mut self, text: fmt::Arguments, origin: Option<Origin>) {
        let _ = writeln!(self.text, "{text}");
        self.origins.push(origin);
    }

    fn paragraph(&mut self) {
        if !self.text.is_empty() {
            self.line(format_args!(""), None);
        }
    }
}

pub(super) fn with_commas<T: fmt::Display>(items: &[T]) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        items.iter().enumerate().try_for_each(|(index, item)| write!(f, "{}{item}", if index == 0 { "" } else { ", " }))
    })
}
