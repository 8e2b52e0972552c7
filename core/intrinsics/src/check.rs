//! Checks a module's declarations and calls.

use std::borrow::Cow;

use tdlab_ir::{FunctionType, Integer, Literal, Outline, Pointees, Shape, Type, Use, read_module};
use tdlab_source::{Diagnostic, FileId, IndexMap, Problems, Severity, Sources, Span, limits};

use crate::catalog::Intrinsics;
use crate::intrinsic::{Intrinsic, no_suffix};
use crate::mangle::Mangled;
use crate::matching::{Match, Mismatch};
use crate::pattern::{Pattern, Pointers};
use crate::signature::Place;
use crate::wording::{brief, count};

/// Further mismatches of one declaration that get a note.
const FURTHER_MISMATCHES: usize = 5;

impl Intrinsics<'_> {
    /// Every problem of an IR file, in order of position.
    pub fn check_module(self, sources: &Sources, file: FileId) -> Vec<Diagnostic> {
        let mut problems = Problems::new(sources, limits::IR_DIAGNOSTICS);
        let outline = read_module(sources, file, self.pointees(), &mut problems);
        let mut checker = Checker::new(self, &outline, problems);
        // Declarations usually follow their calls.
        let (declarations, calls): (Vec<_>, Vec<_>) = outline.uses.iter().partition(|usage| !usage.is_call);
        for usage in declarations.into_iter().chain(calls) {
            if !checker.problems.is_settled() {
                checker.check(usage);
            }
        }
        checker.problems.into_diagnostics()
    }
}

pub(crate) struct Checker<'a> {
    intrinsics: Intrinsics<'a>,
    outline: &'a Outline<'a>,
    problems: Problems<'a>,
    pub pointers: Pointers,
    /// Each declaration, with its intrinsic if it is a good one.
    declared: IndexMap<&'a str, (&'a Use<'a>, Option<&'a Intrinsic>)>,
    searches: usize,
}

impl<'a> Checker<'a> {
    pub fn new(intrinsics: Intrinsics<'a>, outline: &'a Outline<'a>, problems: Problems<'a>) -> Checker<'a> {
        let is_typed = intrinsics.pointees() == Pointees::Kept && !outline.has_opaque_pointers;
        let pointers = if is_typed { Pointers::Typed } else { Pointers::Opaque };
        Checker { intrinsics, outline, problems, pointers, declared: IndexMap::default(), searches: 0 }
    }

    pub fn check(&mut self, usage: &'a Use<'a>) {
        match (usage.is_call, self.declared.get(&*usage.name).copied(), &usage.shape) {
            (false, None, _) => {
                let intrinsic = self.check_type_and_name(usage);
                self.declared.insert(&usage.name, (usage, intrinsic));
            }
            (false, Some((first, _)), _) => {
                let error = Diagnostic::error(usage.name_span, format!("`{}` is declared twice", brief(&usage.name)));
                self.problems.add(error.with_note(first.name_span, "the first declaration is here"));
            }
            (true, None, Some(shape)) => {
                if let Some(intrinsic) = self.check_type_and_name(usage) {
                    self.check_immediates(intrinsic, shape);
                }
            }
            (true, Some((Use { shape: Some(declared), name_span, .. }, Some(intrinsic))), Some(shape)) => {
                if shape.ty == declared.ty {
                    self.check_immediates(intrinsic, shape);
                } else {
                    self.problems.add(differs_from_declaration(usage, shape, declared, *name_span));
                }
            }
            (true, ..) => {}
        }
    }

    /// LLVM of the typed-pointer age takes any struct with the right members for a list of results.
    pub fn matched_type(&self, intrinsic: &Intrinsic, ty: &'a FunctionType) -> Cow<'a, FunctionType> {
        let members = match &ty.result {
            _ if !intrinsic.signature.has_pointees || intrinsic.signature.results.len() < 2 => None,
            Type::Struct { members, is_packed: true } => Some(members),
            named => {
                self.outline.structs.get(named).filter(|members| members.len() == intrinsic.signature.results.len())
            }
        };
        let with_members =
            |members: &Vec<Type>| FunctionType { result: Type::structure(members.clone()), ..ty.clone() };
        members.map(with_members).map_or(Cow::Borrowed(ty), Cow::Owned)
    }

    /// Gives the intrinsic if the type suits it.
    fn check_type_and_name(&mut self, usage: &'a Use<'a>) -> Option<&'a Intrinsic> {
        let shape = usage.shape.as_ref()?;
        let intrinsic = self.find(usage).map_err(|problem| self.problems.add(problem)).ok()?;
        let ty = self.matched_type(intrinsic, &shape.ty);
        let found = Match::new(&intrinsic.signature, &ty);
        if let Some((&first, others)) = found.mismatches().split_first() {
            self.problems.add(self.mismatch_error(usage, shape, intrinsic, &found, first, others));
            return None;
        }
        let warning = match Mangled::new(&intrinsic.name, found.bindings.types.iter().flatten().copied()) {
            Ok(name) if name.is(&usage.name) => return Some(intrinsic),
            Ok(name) => format!(
                "for these types the name is `{}{}`; LLVM renames the function",
                name.text.replace(char::is_control, "\u{fffd}"),
                if name.takes_number { ".<number>" } else { "" }
            ),
            Err(ty) => no_suffix(ty),
        };
        self.problems.add(Diagnostic::warning(usage.name_span, warning));
        Some(intrinsic)
    }

    fn find(&mut self, usage: &Use) -> Result<&'a Intrinsic, Diagnostic> {
        let entry = self.intrinsics.lookup(&usage.name).ok_or_else(|| self.unknown_name(usage))?;
        self.intrinsics.decode(entry).map_err(|fault| {
            let message = format!("`{}` cannot be checked, because its definition is faulty", brief(&usage.name));
            Diagnostic::error(usage.name_span, message).with_note(fault.span, &*fault.message)
        })
    }

    fn unknown_name(&mut self, usage: &Use) -> Diagnostic {
        let name = brief(&usage.name);
        let (severity, mut message) = match usage.is_call {
            true => (Severity::Error, format!("`{name}` is not declared, and is no intrinsic of these records")),
            false => (Severity::Warning, format!("`{name}` is no intrinsic of these records, so it is not checked")),
        };
        self.searches += 1;
        let similar =
            if self.searches > limits::SUGGESTIONS { Vec::new() } else { self.intrinsics.similar_names(&usage.name) };
        if !similar.is_empty() {
            message += &format!("; did you mean `{}`?", similar.join("` or `"));
        }
        let problem = Diagnostic::new(severity, usage.name_span, message);
        match self.intrinsics.stems(&usage.name).last().map(|entry| self.intrinsics.decode(entry)) {
            Some(Ok(stem)) if stem.overload_count() == 0 => {
                problem.with_note(stem.span, format!("`{}` is not overloaded, so it takes no suffix", stem.name))
            }
            Some(Ok(stem)) => problem.with_note(
                stem.span,
                format!(
                    "LLVM never tries `{}` for this name, because another intrinsic's starts more like it",
                    stem.name
                ),
            ),
            _ => problem,
        }
    }

    fn mismatch_error(
        &self,
        usage: &Use,
        shape: &Shape,
        intrinsic: &Intrinsic,
        found: &Match,
        first: Mismatch,
        others: &[Mismatch],
    ) -> Diagnostic {
        let signature = &intrinsic.signature;
        let span_of = |place: Option<Place>| match place {
            Some(Place::Parameter(index)) => shape.operands[index].span,
            Some(Place::Result | Place::Member(_)) => shape.result_span,
            None => usage.name_span,
        };
        let describe = |mismatch| found.describe(mismatch, &intrinsic.name, self.pointers);
        let mut error = Diagnostic::error(span_of(first.place()), describe(first));
        let record = &intrinsic.record_name;
        if let Mismatch::Operand { place, pattern, .. } = first {
            for slot in pattern.layers().filter_map(Pattern::source) {
                if let Ok(ty) = found.bindings.get(slot) {
                    let message = format!("{} binds overload {slot} to `{}`", signature.binder(slot), brief(ty));
                    error = error.with_note(span_of(Some(signature.slots[slot].place)), message);
                }
            }
            error = error
                .with_note(intrinsic.span, format!("`{record}` defines {place} as `{}`", signature.spelling(pattern)));
        } else {
            error =
                error.with_note(intrinsic.span, format!("`{record}` is defined as `{}`", brief(intrinsic.summary())));
        }
        for &other in others.iter().take(FURTHER_MISMATCHES) {
            error = error.with_note(span_of(other.place()), format!("also, {}", describe(other)));
        }
        match intrinsic.correction(found, &usage.name, self.pointers) {
            Some(instance) => {
                error.with_note(usage.name_span, format!("this would match: `{}`", instance.declaration()))
            }
            None => error,
        }
    }

    fn check_immediates(&mut self, intrinsic: &Intrinsic, call: &Shape) {
        for immediate in &intrinsic.immediates {
            let index = immediate.parameter;
            let (Some(ty), Some(operand)) = (call.ty.parameters.get(index), call.operands.get(index)) else { break };
            let (fault, rule) = match (operand.literal, ty, immediate.range) {
                (None, ..) => {
                    ("must be an integer or floating-point literal".to_owned(), format!("ImmArg<ArgIndex<{index}>>"))
                }
                (Some(Literal::Int(Integer(value))), &Type::Int(bits), Some((lower, upper))) => {
                    let Some(fault) = intrinsic.range_fault(index, value, bits) else { continue };
                    (fault, format!("Range<ArgIndex<{index}>, {lower}, {upper}>"))
                }
                _ => continue,
            };
            let error =
                Diagnostic::error(operand.span, format!("argument {} of `{}` {fault}", index + 1, intrinsic.name));
            self.problems.add(error.with_note(intrinsic.span, format!("`{}` has `{rule}`", intrinsic.record_name)));
        }
    }
}

fn differs_from_declaration(usage: &Use, call: &Shape, declared: &Shape, declaration: Span) -> Diagnostic {
    let (name, given, wanted) = (brief(&usage.name), &call.ty, &declared.ty);
    let differing = given.parameters.iter().zip(&wanted.parameters).position(|(given, wanted)| given != wanted);
    let (span, message) = if given.result != wanted.result {
        let (given, wanted) = (brief(&given.result), brief(&wanted.result));
        (call.result_span, format!("the call's result is `{given}`, but `{name}` is declared to return `{wanted}`"))
    } else if wanted.is_vararg && !given.is_vararg {
        let message =
            format!("`{name}` takes variable arguments, so a call must spell out its type: `{}`", brief(wanted));
        (call.result_span, message)
    } else if given.parameters.len() != wanted.parameters.len() {
        let (given, wanted) = (given.parameters.len(), count(wanted.parameters.len(), "parameter"));
        (usage.name_span, format!("`{name}` is declared with {wanted}, but the call has {given}"))
    } else if let Some(index) = differing {
        let (given, wanted) = (brief(&given.parameters[index]), brief(&wanted.parameters[index]));
        (
            call.operands[index].span,
            format!("argument {} of `{name}` is `{given}`, but is declared `{wanted}`", index + 1),
        )
    } else {
        (call.result_span, format!("the call's type ends in `...`, but `{name}` is declared without it"))
    };
    Diagnostic::error(span, message).with_note(declaration, "the declaration is here")
}
