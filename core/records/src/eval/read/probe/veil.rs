//! Hides the records that came later, so that `!exists`, `!cast` and `!instances` see what they saw at the time.

use tdlab_source::Span;

use crate::eval::Evaluator;
use crate::eval::outline::Moment;
use crate::store::{RecordId, Standing, Term};

pub(super) struct Veil {
    /// When the statement being read began.
    pub moment: Moment,
    /// The records of the evaluation itself, as opposed to class values that the probe adds.
    pub end: usize,
    /// The standing of each veiled record, the last record first.
    standings: Vec<Standing>,
    /// Where in the outline the statement is.
    statement: usize,
}

impl Veil {
    pub fn new(evaluator: &Evaluator) -> Veil {
        Veil { moment: evaluator.moment(), end: evaluator.db.records.len(), standings: Vec::new(), statement: 0 }
    }

    pub fn restart(&mut self) {
        self.statement = 0;
    }

    /// Goes on to the statement with this keyword, or to the next one if it was never evaluated.
    pub fn go_to(&mut self, evaluator: &mut Evaluator, keyword: Span) {
        let rest = &evaluator.outline.statements[self.statement..];
        let found = rest.iter().position(|(span, _)| span.file == keyword.file && span.start >= keyword.start);
        self.moment = found.map_or(Moment { records: self.end as u32, ..evaluator.moment() }, |index| rest[index].1);
        self.statement += found.unwrap_or(rest.len());
        self.show_only(evaluator, self.moment.records as usize);
    }

    pub fn shown(&self) -> usize {
        self.end - self.standings.len()
    }

    pub fn lift(&mut self, evaluator: &mut Evaluator) {
        self.show_only(evaluator, self.end);
    }

    /// Leaves the first `count` records in view.
    pub fn show_only(&mut self, evaluator: &mut Evaluator, count: usize) {
        let (db, veiled) = (&mut evaluator.db, self.end - count);
        while self.standings.len() < veiled {
            let record = &mut db.records[self.shown() - 1];
            let (name, standing) = (record.name, std::mem::replace(&mut record.standing, Standing::Hidden));
            self.standings.push(standing);
            if standing != Standing::Hidden {
                db.set_global(name, Term::ABSENT);
            }
        }
        for (index, standing) in (self.shown()..).zip(self.standings.drain(veiled..).rev()) {
            db.records[index].standing = standing;
            if standing != Standing::Hidden {
                db.set_global(db.records[index].name, Term::record(RecordId(index as u32)));
            }
        }
    }
}
