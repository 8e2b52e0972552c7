//! LLVM IR against the intrinsics that the records define.

use std::cell::OnceCell;

use serde::Serialize;
use tdlab_intrinsics::{Catalog, Intrinsic, Intrinsics, MatchStep, MatchVerdict, OverloadChoice, Pointers};
use tdlab_ir::{Pointees, read_type};
use tdlab_records::Evaluation;
use tdlab_source::{Diagnostic, FileId, Host, Loaded, Location, Span, limits};

use crate::{Outcome, Workspace};

/// Why there is nothing to check against.
pub const NO_INTRINSICS: &str = "the records define no intrinsics; include \"llvm/IR/Intrinsics.td\"";

/// What is derived from one revision of the records, so that an edit to the IR does not derive it again.
#[derive(Default)]
pub(crate) struct IntrinsicCache {
    /// Of the main file, and of LLVM's intrinsics if they are evaluated apart from it.
    revisions: (u64, Option<u64>),
    catalog: OnceCell<Option<Catalog>>,
    definition_problems: OnceCell<Vec<Diagnostic>>,
}

/// How one declaration or call is matched.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "camelCase")]
pub struct IrMatch {
    pub name: String,
    pub location: Location,
    pub is_call: bool,
    pub intrinsic: Option<ListedIntrinsic>,
    pub verdict: MatchVerdict,
    pub steps: Vec<MatchStep>,
    /// The type bound to each overload.
    pub overloads: Vec<Option<String>>,
    /// The right declaration, if the type or the name is wrong and there is one.
    pub correction: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export))]
pub struct IntrinsicPage {
    pub total: usize,
    pub intrinsics: Vec<ListedIntrinsic>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export))]
pub struct ListedIntrinsic {
    /// Without suffixes.
    pub name: String,
    pub record: String,
    pub location: Location,
    /// The lists of results and parameters, unless the record is faulty.
    pub signature: Option<String>,
}

/// An intrinsic with its overloaded types chosen.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "camelCase")]
pub struct DeclaredIntrinsic {
    pub intrinsic: ListedIntrinsic,
    pub overloads: Vec<IntrinsicOverload>,
    /// What calls must keep to beyond the types.
    pub rules: Vec<String>,
    /// The records are of the schema that has typed pointers.
    pub has_pointees: bool,
    pub declaration: Option<String>,
    /// Why there is no declaration.
    pub problem: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export))]
pub struct IntrinsicOverload {
    /// The operand that binds it.
    pub operand: String,
    pub accepts: String,
    /// Types that suit it. The first is used when none is given.
    pub samples: Vec<String>,
}

impl Workspace {
    /// Checks the declarations of intrinsics in an IR file, and the calls to them, against the evaluated records.
    pub fn check_ir(&mut self, path: &str, host: &mut dyn Host) -> Outcome {
        let (file, loaded) = self.open_ir(path, host);
        let refusal = match (loaded, self.intrinsics()) {
            (Loaded::Found, Some(intrinsics)) => return self.outcome_of(&intrinsics.check_module(&self.sources, file)),
            (Loaded::Found, None) => NO_INTRINSICS.to_owned(),
            (Loaded::TooLarge, _) => format!("the file is larger than {} MiB, the limit", limits::FILE_BYTES >> 20),
            (Loaded::Missing | Loaded::Pending, _) => format!("there is no file `{path}`"),
        };
        self.outcome_of(&[Diagnostic::error(Span::new(file, 0..0), refusal)])
    }

    /// The match of the last declaration or call that starts on `line` or before it, or else of the first.
    pub fn explain_ir(&mut self, path: &str, line: u32, host: &mut dyn Host) -> Option<IrMatch> {
        let (file, _) = self.open_ir(path, host);
        let intrinsics = self.intrinsics()?;
        let found = intrinsics.explain(&self.sources, file, line)?;
        Some(IrMatch {
            name: found.name,
            location: self.sources.locate(found.span),
            is_call: found.is_call,
            intrinsic: found.base_name.and_then(|name| self.list_intrinsic(intrinsics, name)),
            verdict: found.verdict,
            steps: found.steps,
            overloads: found.overloads,
            correction: found.correction,
        })
    }

    /// Checks the definitions of all intrinsics.
    pub fn check_intrinsics(&mut self) -> Outcome {
        self.refresh_intrinsics();
        let refuse = |file| Diagnostic::error(Span::new(file, 0..0), NO_INTRINSICS);
        self.outcome_of(self.intrinsic_cache.definition_problems.get_or_init(|| match self.intrinsics() {
            Some(intrinsics) => intrinsics.check_definitions(),
            None => self.evaluation.opened_files().take(1).map(refuse).collect(),
        }))
    }

    /// A page of the intrinsics whose names hold every word of `query`. `None` if the records define none.
    pub fn search_intrinsics(&mut self, query: &str, start: usize, count: usize) -> Option<IntrinsicPage> {
        self.refresh_intrinsics();
        let intrinsics = self.intrinsics()?;
        let names = intrinsics.search(query);
        let listed = names.iter().skip(start).take(count).filter_map(|name| self.list_intrinsic(intrinsics, name));
        Some(IntrinsicPage { total: names.len(), intrinsics: listed.collect() })
    }

    /// The declaration of the intrinsic with this base name. An overloaded type that is blank or left out gets a sample.
    /// Where the records have typed pointers those are used, unless `opaque_pointers` is set.
    pub fn declare_intrinsic(
        &mut self,
        name: &str,
        types: &[String],
        opaque_pointers: bool,
    ) -> Option<DeclaredIntrinsic> {
        self.refresh_intrinsics();
        let intrinsics = self.intrinsics()?;
        let has_pointees = intrinsics.pointees() == Pointees::Kept;
        let pointers = if has_pointees && !opaque_pointers { Pointers::Typed } else { Pointers::Opaque };
        let intrinsic = intrinsics.named(name)?;
        let pointees = if pointers == Pointers::Typed { Pointees::Kept } else { Pointees::Dropped };
        let read = |text: &String| (!text.trim().is_empty()).then(|| read_type(text, pointees));
        let given: Vec<_> = types.iter().map(read).collect();
        let chosen: Vec<_> = given.iter().map(|ty| ty.clone()?.ok()).collect();
        let choices = intrinsic.map(|intrinsic| intrinsic.overload_choices(&chosen, pointers)).unwrap_or_default();
        let instance = intrinsic.map_err(|fault| fault.message.clone()).and_then(|intrinsic| {
            let type_of = |index: usize| {
                let sample = || choices.get(index)?.samples.first().cloned().map(Ok);
                let ty = given.get(index).cloned().flatten().or_else(sample).unwrap_or(Err("choose a type".to_owned()));
                ty.map_err(|fault| format!("overload {index}: {fault}"))
            };
            let types = (0..choices.len().max(given.len())).map(type_of).collect::<Result<Vec<_>, _>>()?;
            intrinsic.instantiate_with(&types, pointers)
        });
        Some(DeclaredIntrinsic {
            intrinsic: self.list_intrinsic(intrinsics, name)?,
            overloads: choices.into_iter().map(IntrinsicOverload::from).collect(),
            rules: intrinsic.map(Intrinsic::rules).unwrap_or_default(),
            has_pointees,
            declaration: instance.as_ref().ok().map(|instance| instance.declaration()),
            problem: instance.err(),
        })
    }

    fn open_ir(&mut self, path: &str, host: &mut dyn Host) -> (FileId, Loaded) {
        // While a file is pending there are no intrinsics, and the caller says so.
        let _ = self.evaluate_intrinsics_file(host);
        self.refresh_intrinsics();
        self.sources.load(path, host)
    }

    fn refresh_intrinsics(&mut self) {
        let revisions = (self.evaluation.revision(), self.intrinsics_file().map(Evaluation::revision));
        if self.intrinsic_cache.revisions != revisions {
            self.intrinsic_cache = IntrinsicCache { revisions, ..IntrinsicCache::default() };
        }
    }

    /// The cache must have been refreshed.
    fn intrinsics(&self) -> Option<Intrinsics<'_>> {
        let database = self.intrinsics_file().unwrap_or(&self.evaluation).database();
        self.intrinsic_cache
            .catalog
            .get_or_init(|| Catalog::new(database))
            .as_ref()
            .map(|catalog| catalog.with(database))
    }

    fn list_intrinsic(&self, intrinsics: Intrinsics, name: &str) -> Option<ListedIntrinsic> {
        let record = intrinsics.record_named(name)?;
        Some(ListedIntrinsic {
            name: name.to_owned(),
            record: record.name().into_owned(),
            location: self.sources.locate(record.span()),
            signature: intrinsics.named(name)?.ok().map(Intrinsic::summary),
        })
    }
}

impl From<OverloadChoice> for IntrinsicOverload {
    fn from(OverloadChoice { operand, accepts, samples }: OverloadChoice) -> IntrinsicOverload {
        IntrinsicOverload { operand, accepts, samples: samples.iter().map(ToString::to_string).collect() }
    }
}
