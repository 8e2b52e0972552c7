//! Lowering C that calls builtins, and finding builtins.

use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;

use serde::Serialize;
use tdlab_builtins::{Call, Catalog, Description, Evaluated, INTRINSICS_FILE, Listed, Origin, is_arm_schema};
use tdlab_records::{Evaluation, Progress, Record};
use tdlab_source::{Change, Diagnostic, Host, IndexSet, Loaded, Location, Problems, Sources, limits};

use crate::{Outcome, Workspace};

/// What lowering keeps between calls.
#[derive(Default)]
pub(crate) struct Builtins {
    /// With the revision of the records that it lists.
    catalog: RefCell<Option<(u64, Rc<Catalog>)>>,
    /// Apart from the main file, since Arm's schema and LLVM both define a class `Intrinsic`.
    intrinsics: Option<Evaluation>,
    /// Their file was there when it was last looked for.
    has_intrinsics: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export))]
pub struct Lowering {
    #[serde(flatten)]
    pub outcome: Outcome,
    /// A module of the functions that have no error.
    pub ir: String,
    /// What made each line of `ir`.
    pub lines: Vec<Option<LoweredLine>>,
    /// In order of evaluation.
    pub calls: Vec<LoweredCall>,
    pub intrinsics: Vec<RecordPlace>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export))]
pub struct LoweredLine {
    /// Of the C, from 1.
    pub line: u32,
    /// An index into `calls`.
    pub call: Option<usize>,
    /// An index into `intrinsics`, if the line calls or declares one.
    pub intrinsic: Option<usize>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export))]
pub struct LoweredCall {
    /// As it was called.
    pub name: String,
    pub location: Location,
    /// The full name that `name` resolved to.
    pub builtin: String,
    pub record: RecordPlace,
    /// The result's C type.
    pub result: String,
    pub evaluated: Evaluated,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export))]
pub struct RecordPlace {
    pub name: String,
    pub location: Location,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export))]
pub struct BuiltinPage {
    pub total: usize,
    pub builtins: Vec<ListedBuiltin>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "camelCase")]
pub struct ListedBuiltin {
    pub name: String,
    pub polymorphic_name: Option<String>,
    pub record: RecordPlace,
    /// A prototype or a `#define`, unless there is a `problem`.
    pub declaration: Option<String>,
    /// Why it cannot be called.
    pub problem: Option<String>,
    /// What each immediate must be.
    pub immediates: Vec<String>,
    /// A C function that calls it.
    pub example: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum LoweringError {
    /// The host answered [`Lookup::Pending`](crate::Lookup::Pending) for this path. Lower again once it has the file.
    NeedsFile(String),
    Missing(String),
    TooLarge(String),
}

impl fmt::Display for LoweringError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            LoweringError::NeedsFile(path) => write!(f, "`{path}` has not arrived yet"),
            LoweringError::Missing(path) => write!(f, "there is no file `{path}`"),
            LoweringError::TooLarge(path) => {
                write!(f, "`{path}` is larger than {} MiB, which is tdlab's limit for C", limits::C_FILE_BYTES >> 20)
            }
        }
    }
}

impl std::error::Error for LoweringError {}

impl Workspace {
    /// Lowers a C file with the builtins that have been evaluated. An edit to the C evaluates no record again.
    pub fn lower(&mut self, path: &str, host: &mut dyn Host) -> Result<Lowering, LoweringError> {
        let file = match self.sources.load(path, host) {
            (file, Loaded::Found) => file,
            (_, Loaded::Missing) => return Err(LoweringError::Missing(path.to_owned())),
            (_, Loaded::TooLarge) => return Err(LoweringError::TooLarge(path.to_owned())),
            (_, Loaded::Pending) => return Err(LoweringError::NeedsFile(path.to_owned())),
        };
        self.evaluate_intrinsics_file(host)?;
        let (catalog, records) = (self.catalog(), self.database());
        let second = self.intrinsics_file();
        let intrinsics = if is_arm_schema(records) { second.map(Evaluation::database) } else { Some(records) };
        let lowered =
            tdlab_builtins::lower(&self.sources, file, Description { catalog: &catalog, records, intrinsics });
        // Lowering keeps to the limit on their number.
        let mut problems = Problems::new(&self.sources, usize::MAX);
        let errors = second.into_iter().flat_map(Evaluation::diagnostics).filter(Diagnostic::is_error);
        errors.chain(lowered.diagnostics).for_each(|problem| problems.add(problem));

        let mut called = IndexSet::default();
        let mut link = |Origin { span, call, intrinsic }| LoweredLine {
            line: self.sources.file(file).line(span.start as usize),
            call,
            intrinsic: intrinsic.map(|record| called.insert_full(record).0),
        };
        let lines = lowered.module.origins.into_iter().map(|origin| origin.map(&mut link)).collect();
        let locate = |Call { span, name, builtin, record, result, evaluated }| {
            let (location, record) = (self.sources.locate(span), self.record_place(records.record_by_id(record)));
            LoweredCall { name, location, builtin, record, result, evaluated }
        };
        Ok(Lowering {
            outcome: self.outcome_of(&problems.into_diagnostics()),
            ir: lowered.module.text,
            lines,
            calls: lowered.calls.into_iter().map(locate).collect(),
            intrinsics: called.iter().filter_map(|&id| Some(self.record_place(intrinsics?.record_by_id(id)))).collect(),
        })
    }

    /// The first `count` builtins with each word of `query` in their names.
    pub fn find_builtins(&self, query: &str, count: usize) -> BuiltinPage {
        let (total, found) = self.catalog().search(self.database(), query, count);
        let list = |Listed { name, polymorphic_name, record, declaration, immediates, example }| {
            let record = self.record_place(self.database().record_by_id(record));
            let (problem, declaration) = (declaration.clone().err(), declaration.ok());
            ListedBuiltin { name, polymorphic_name, record, declaration, problem, immediates, example }
        };
        BuiltinPage { total, builtins: found.into_iter().map(list).collect() }
    }

    /// If the main file is in Arm's schema, finds LLVM's intrinsics as an `include` would and evaluates them.
    /// The methods on intrinsics then read those; each that has a host calls this itself.
    pub fn evaluate_intrinsics_file(&mut self, host: &mut dyn Host) -> Result<(), LoweringError> {
        let Workspace { builtins, evaluation, sources, .. } = self;
        builtins.has_intrinsics = false;
        if !is_arm_schema(evaluation.database()) {
            return Ok(());
        }
        let options = evaluation.options();
        for path in tdlab_syntax::include_candidates(INTRINSICS_FILE, &options.include_dirs) {
            match sources.load(&path, host).1 {
                Loaded::Missing => continue,
                Loaded::Pending => return Err(LoweringError::NeedsFile(path)),
                Loaded::Found | Loaded::TooLarge => builtins.has_intrinsics = true,
            }
            let intrinsics = builtins.intrinsics.get_or_insert_with(|| Evaluation::new(&path, options.clone()));
            if intrinsics.main_path() != path {
                intrinsics.restart(&path);
            }
            return match intrinsics.run(sources, host) {
                Progress::NeedsFile(path) => Err(LoweringError::NeedsFile(path)),
                Progress::Done | Progress::More => Ok(()),
            };
        }
        Ok(())
    }

    /// That evaluation, if it is wanted and up to date.
    pub(crate) fn intrinsics_file(&self) -> Option<&Evaluation> {
        let is_wanted = self.builtins.has_intrinsics && is_arm_schema(self.database());
        self.builtins.intrinsics.as_ref().filter(|evaluation| is_wanted && evaluation.is_done())
    }

    fn catalog(&self) -> Rc<Catalog> {
        let (mut cached, revision) = (self.builtins.catalog.borrow_mut(), self.evaluation.revision());
        cached.take_if(|(made_at, _)| *made_at != revision);
        Rc::clone(&cached.get_or_insert_with(|| (revision, Rc::new(Catalog::new(self.database())))).1)
    }

    fn record_place(&self, record: Record) -> RecordPlace {
        RecordPlace { name: record.name().into_owned(), location: self.sources.locate(record.outermost_span()) }
    }
}

impl Builtins {
    pub(crate) fn invalidate(&mut self, changes: &[Change], sources: &Sources) {
        if let Some(evaluation) = &mut self.intrinsics {
            evaluation.invalidate(changes, sources);
        }
    }
}
