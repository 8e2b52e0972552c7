//! Chooses the builtin that a call names.

use tdlab_source::{Diagnostic, Span};

use super::conversions::Typed;
use super::{Lowering, Lowers};
use crate::catalog::{ARM_PREFIX, Builtin, wrong_count};
use crate::search::prototype;
use crate::signature::Signature;
use crate::types::CType;

/// The overloads that an error lists.
const SHOWN: usize = 3;

type Overload<'a> = (&'a Builtin, &'a Signature);

impl<'a> Lowering<'a, '_, '_> {
    /// The builtins of this name on the file's target. There is at least one.
    pub(super) fn candidates(&self, name: &str, span: Span) -> Lowers<Vec<&'a Builtin>> {
        let (catalog, target) = (self.unit.description.catalog, self.unit.target_prefix);
        let is_here = |builtin: &&Builtin| builtin.target_prefix().is_none_or(|own| own.is_empty() || own == target);
        let candidates: Vec<_> = catalog.named(name).filter(is_here).collect();
        if !candidates.is_empty() {
            return Ok(candidates);
        }
        let message = match catalog.named(name).find_map(Builtin::target_prefix) {
            Some(own) => {
                format!("`{name}` belongs to `{own}`, but the file's first builtin chose the target `{target}`")
            }
            None if catalog.builtins.is_empty() => format!(
                "there is no builtin `{name}`: the records hold no `ClangBuiltin`, and none in the schema of `arm_mve.td`"
            ),
            None => format!("there is no builtin `{name}`"),
        };
        let similar = self.unit.suggest(|| catalog.similar(name)).filter(|_| catalog.named(name).next().is_none());
        Err(Diagnostic::error(span, message).with_suggestion(similar))
    }

    /// A full name converts its arguments as C does. A polymorphic one needs their types to match.
    pub(super) fn choose(
        &self,
        name: &str,
        span: Span,
        candidates: &[&'a Builtin],
        arguments: &[Typed],
    ) -> Lowers<Overload<'a>> {
        let (mut overloads, mut broken) = (Vec::new(), None);
        for &builtin in candidates {
            match builtin.signature(self.unit.description.records) {
                Ok(signature) => overloads.push((builtin, signature)),
                Err(error) => broken = broken.or(Some(error)),
            }
        }
        let is_full_name = matches!(candidates, [only] if only.name == name.strip_prefix(ARM_PREFIX).unwrap_or(name));
        let has_count = |(_, signature): &&Overload| signature.parameters.len() == arguments.len();
        let matching = |(_, signature): &Overload, test: fn(&CType, &CType) -> bool| {
            signature.parameters.iter().zip(arguments).filter(|(to, from)| test(&to.ty, &from.ty)).count()
        };
        let mut viable: Vec<_> = overloads.iter().filter(has_count).copied().collect();
        viable.retain(|overload| is_full_name || matching(overload, accepts) == arguments.len());
        if viable.len() > 1 {
            let exact: Vec<_> =
                viable.iter().filter(|&overload| matching(overload, is_exact) == arguments.len()).collect();
            if let [&only] = exact[..] {
                return Ok(only);
            }
        }
        let types = || arguments.iter().map(|argument| self.spell(&argument.ty)).collect::<Vec<_>>().join(", ");
        let (message, mut shown) = match (&viable[..], broken, overloads.first()) {
            (&[only], ..) => return Ok(only),
            ([], Some(error), _) => return Err(cannot_lower(name, span, error)),
            ([], _, Some((_, first)))
                if first.parameters.len() != arguments.len()
                    && overloads.iter().all(|(_, other)| other.parameters.len() == first.parameters.len()) =>
            {
                (wrong_count(name, first.parameters.len(), arguments.len()), overloads)
            }
            ([], ..) => (format!("no overload of `{name}` takes ({})", types()), overloads),
            _ => (format!("more than one builtin called `{name}` takes ({})", types()), viable),
        };
        let mut error = Diagnostic::error(span, message);
        for _ in 0..SHOWN.min(shown.len()) {
            let closest = (0..shown.len()).rev().max_by_key(|&at| matching(&shown[at], accepts)).unwrap_or_default();
            let (builtin, signature) = shown.remove(closest);
            let record = self.unit.description.records.record_by_id(builtin.record);
            error = error.with_note(record.outermost_span(), described_here(builtin, signature));
        }
        Err(error)
    }
}

fn is_exact(parameter: &CType, argument: &CType) -> bool {
    parameter == argument || parameter.pointee().zip(argument.pointee()).is_some_and(|(to, from)| to.ty == from.ty)
}

fn accepts(parameter: &CType, argument: &CType) -> bool {
    match (parameter, argument) {
        (CType::Number(_), CType::Number(_)) => true,
        (CType::Pointer(to), CType::Pointer(_)) if to.ty == CType::Void => true,
        _ => is_exact(parameter, argument),
    }
}

pub fn described_here(builtin: &Builtin, signature: &Signature) -> String {
    format!("`{}` is described here", prototype(&builtin.name, signature, builtin.target()))
}

/// Blames a call for an error in its builtin's description.
pub fn cannot_lower(name: &str, span: Span, cause: Diagnostic) -> Diagnostic {
    let error = Diagnostic::error(span, format!("cannot lower `{name}`: {}", cause.message));
    let mut error = error.with_note(cause.span, "the description says so here");
    error.notes.extend(cause.notes);
    error
}
