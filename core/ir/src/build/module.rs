//! Finished functions, as the text of a module.

use tdlab_source::IndexMap;

use super::{Function, Listing};
use crate::spelling::{Name, with_commas};

#[derive(Debug)]
pub struct Module<Origin> {
    listing: Listing<Origin>,
    callees: IndexMap<String, (String, Origin)>,
}

impl<Origin: Copy> Module<Origin> {
    /// `target` is a triple and its data layout.
    pub fn new(target: Option<(&str, &str)>) -> Self {
        let mut listing = Listing::new();
        if let Some((triple, layout)) = target {
            listing.push(format_args!("target datalayout = \"{layout}\""), None);
            listing.push(format_args!("target triple = \"{triple}\""), None);
        }
        Module { listing, callees: IndexMap::default() }
    }

    /// `function` must end with its `ret`.
    pub fn define(&mut self, function: Function<Origin>) {
        let Function { name, result, parameters, head_origin, allocas, body, callees, origin, .. } = function;
        let (listing, parameters) = (&mut self.listing, with_commas(&parameters));
        listing.start_paragraph();
        listing.push(format_args!("define {result} @{}({parameters}) {{", Name(&name)), Some(head_origin));
        listing.push(format_args!("entry:"), Some(head_origin));
        listing.append(allocas);
        listing.append(body);
        listing.push(format_args!("}}"), Some(origin));
        for (name, declaration) in callees {
            self.callees.entry(name).or_insert(declaration);
        }
    }

    pub fn finish(mut self) -> Listing<Origin> {
        if !self.callees.is_empty() {
            self.listing.start_paragraph();
        }
        for (text, origin) in self.callees.values() {
            self.listing.push(format_args!("{text}"), Some(*origin));
        }
        self.listing
    }
}
