//! Ways to look at the records. Each is computed when asked for, and in bounded pieces.

mod changes;
mod comparison;
mod encodings;
mod fields;
mod hierarchy;
mod listing;
mod names;
mod preview;
mod statements;
mod stories;
mod table;

pub use changes::{EarlierFile, RecordChange, RecordChanges};
pub use comparison::{ComparedField, RecordComparison};
pub use encodings::{Encoding, EncodingPage, EncodingRun, EncodingRunKind};
pub use fields::{DescribedField, DescribedRecord, ValuePart, ValuePartKind};
pub use hierarchy::{ClassGraph, ClassNode};
pub(crate) use listing::LastListing;
pub use listing::{ListedRecord, RecordFilter, RecordPage};
pub use names::BadRequest;
pub use preview::DumpPreview;
pub use statements::MadeRecords;
pub use stories::{FieldStory, StoryStep, StoryWrite};
pub use table::{ClassTable, TableRequest, TableRow};
