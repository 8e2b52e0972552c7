//! Ordered sets, written as dags of `add`, `sub`, `and`, `shl`, `trunc`, `rotl`, `rotr`, `decimate`, `interleave` and
//! `sequence`.

use std::hash::Hash;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use tdlab_records::{Class, Dag, Record, RecordId, Value, ValueKind};
use tdlab_source::{Diagnostic, IndexSet, limits};

/// What `--print-sets` prints: the elements of each record of the class `set`.
pub fn print_sets(set: Class) -> Result<Vec<u8>, Diagnostic> {
    struct Named<'a>(Class<'a>);

    impl<'a> Universe<'a> for Named<'a> {
        type Element = Record<'a>;

        fn meaning(sets: &mut Sets<'a, Self>, record: Record<'a>) -> Result<Vec<Record<'a>>, Diagnostic> {
            if record.is_a(sets.universe.0) { sets.of_field(record, "Elements") } else { Ok(vec![record]) }
        }
    }

    let mut sets = Sets::new(Named(set));
    let mut text = Vec::new();
    for record in set.instances() {
        text.extend([record.name_bytes(), b" = ["].concat());
        for element in sets.of_record(record)?.iter() {
            text.push(b' ');
            text.extend(element.name_bytes());
        }
        text.extend(b" ]\n");
        if text.len() > limits::PRINTED_RECORD_BYTES {
            return Err(record.error(format!("the sets print as more than {} bytes", limits::PRINTED_RECORD_BYTES)));
        }
    }
    Ok(text)
}

/// Says what a record stands for in a set.
pub(crate) trait Universe<'a>: Sized {
    type Element: Copy + Eq + Hash;

    /// Asked once for each record.
    fn meaning(sets: &mut Sets<'a, Self>, record: Record<'a>) -> Result<Vec<Self::Element>, Diagnostic>;
}

type Meaning<T> = Result<Rc<[T]>, Diagnostic>;

pub(crate) struct Sets<'a, U: Universe<'a>> {
    pub universe: U,
    known: FxHashMap<RecordId, Meaning<U::Element>>,
    depth: u32,
    steps: usize,
}

impl<'a, U: Universe<'a>> Sets<'a, U> {
    pub fn new(universe: U) -> Self {
        Sets { universe, known: FxHashMap::default(), depth: 0, steps: 0 }
    }

    pub fn of_record(&mut self, record: Record<'a>) -> Meaning<U::Element> {
        if let Some(known) = self.known.get(&record.id()) {
            return known.clone();
        }
        // As in LLVM, a set that is met inside itself is empty there.
        self.known.insert(record.id(), Ok(Rc::default()));
        let elements = U::meaning(self, record).map(Rc::from);
        self.known.insert(record.id(), elements.clone());
        elements
    }

    pub fn of_field(&mut self, owner: Record<'a>, field: &str) -> Result<Vec<U::Element>, Diagnostic> {
        self.of_value(owner, owner.require(field, "a set", Some)?)
    }

    /// Errors are placed at `owner`.
    pub fn of_value(&mut self, owner: Record<'a>, value: Value<'a>) -> Result<Vec<U::Element>, Diagnostic> {
        Ok(self.union(owner, [value])?.into_iter().collect())
    }

    fn union(
        &mut self,
        owner: Record<'a>,
        values: impl IntoIterator<Item = Value<'a>>,
    ) -> Result<IndexSet<U::Element>, Diagnostic> {
        if self.depth >= limits::SET_DEPTH {
            return Err(owner.error(format!("sets are nested more than {} deep here", limits::SET_DEPTH)));
        }
        let mut set = IndexSet::default();
        self.depth += 1;
        let outcome = values.into_iter().try_for_each(|value| self.add(owner, value, &mut set));
        self.depth -= 1;
        outcome.map(|()| set)
    }

    fn add(&mut self, owner: Record<'a>, value: Value<'a>, set: &mut IndexSet<U::Element>) -> Result<(), Diagnostic> {
        let elements = match value.kind() {
            ValueKind::Record(record) => self.of_record(record)?,
            ValueKind::List(list) => self.union(owner, list.iter())?.into_iter().collect(),
            ValueKind::Dag(dag) => self.apply(owner, dag)?.into(),
            _ => return Err(owner.error(format!("`{}` is not a set: write a record, a list or a dag", value.brief()))),
        };
        self.spend(owner, elements.len())?;
        set.extend(elements.iter());
        Ok(())
    }

    pub fn spend(&mut self, owner: Record, elements: usize) -> Result<(), Diagnostic> {
        self.steps = self.steps.saturating_add(elements + 1);
        if self.steps > limits::SET_STEPS {
            return Err(owner.error(format!("the sets take more than {} steps to evaluate", limits::SET_STEPS)));
        }
        Ok(())
    }

    fn apply(&mut self, owner: Record<'a>, dag: Dag<'a>) -> Result<Vec<U::Element>, Diagnostic> {
        let operator = dag.operator().as_record().map(Record::name).unwrap_or_default();
        let arguments: Vec<Value> = dag.arguments().map(|argument| argument.value).collect();
        let misuse = |usage: &str| owner.error(format!("`{operator}` takes {usage}, in `{}`", dag.as_value().brief()));
        match (&*operator, &arguments[..]) {
            ("add", _) => Ok(self.union(owner, arguments)?.into_iter().collect()),
            ("sub", [first, rest @ ..]) if !rest.is_empty() => self.filter(owner, *first, rest, false),
            ("sub", _) => Err(misuse("two sets or more")),
            ("and", &[first, second]) => self.filter(owner, first, &[second], true),
            ("and", _) => Err(misuse("two sets")),
            ("interleave", _) => {
                let sets = arguments.iter().map(|&set| self.of_value(owner, set));
                let sets = sets.collect::<Result<Vec<_>, _>>()?;
                let mut placed: Vec<_> = sets.into_iter().flat_map(|set| set.into_iter().enumerate()).collect();
                placed.sort_by_key(|&(place, _)| place);
                Ok(placed.into_iter().map(|(_, element)| element).collect())
            }
            ("sequence", _) => {
                let names = Sequence::new(&arguments).ok_or_else(|| {
                    misuse("a format such as \"R%u\", two bounds from 0 to 2^30 - 1 and perhaps a step that is not 0")
                })?;
                self.sequence(owner, &names)
            }
            ("shl" | "trunc" | "rotl" | "rotr" | "decimate", _) => {
                let (&[set, _], Some(count)) = (&arguments[..], arguments.get(1).and_then(|count| integer(*count)))
                else {
                    return Err(misuse("a set and an integer"));
                };
                rearrange(&operator, self.of_value(owner, set)?, count).map_err(misuse)
            }
            _ => Err(owner.error(format!("`{}` is not a set operator", dag.operator().brief()))),
        }
    }

    /// The elements of `first` that are, or are not, among `others`.
    fn filter(
        &mut self,
        owner: Record<'a>,
        first: Value<'a>,
        others: &[Value<'a>],
        is_among: bool,
    ) -> Result<Vec<U::Element>, Diagnostic> {
        let mut elements = self.of_value(owner, first)?;
        let others = self.union(owner, others.iter().copied())?;
        elements.retain(|element| others.contains(element) == is_among);
        Ok(elements)
    }

    fn sequence(&mut self, owner: Record<'a>, sequence: &Sequence) -> Result<Vec<U::Element>, Diagnostic> {
        let mut elements = Vec::new();
        for number in sequence.numbers() {
            let Some(name) = format_number(&sequence.format, number) else {
                let format = &sequence.format;
                return Err(owner.error(format!("the format \"{format}\" may hold one `%u`, `%d`, `%x` or `%o`")));
            };
            let missing = || owner.error(format!("the sequence \"{}\" needs a def `{name}`", sequence.format));
            let found = self.of_record(owner.database().record(&name).ok_or_else(missing)?)?;
            self.spend(owner, found.len() + name.len() / 16)?;
            elements.extend(found.iter());
        }
        Ok(elements)
    }
}

fn integer(value: Value) -> Option<i64> {
    if let ValueKind::Int(number) = value.kind() { Some(number) } else { None }
}

/// The error says what the operator takes.
fn rearrange<T>(operator: &str, mut elements: Vec<T>, count: i64) -> Result<Vec<T>, &'static str> {
    let length = elements.len();
    let turn = count.rem_euclid(length.max(1) as i64) as usize;
    let clamped = count.clamp(0, length as i64) as usize;
    match operator {
        "rotl" => elements.rotate_left(turn),
        "rotr" => elements.rotate_right(turn),
        "decimate" if count > 0 => elements = elements.into_iter().step_by(clamped.max(1)).collect(),
        "decimate" => return Err("a stride of 1 or more"),
        _ if count < 0 => return Err("a count of 0 or more"),
        "shl" => drop(elements.drain(..clamped)),
        _ => elements.truncate(clamped),
    }
    Ok(elements)
}

struct Sequence {
    format: String,
    from: i64,
    to: i64,
    step: i64,
}

impl Sequence {
    fn new(arguments: &[Value]) -> Option<Sequence> {
        let bound = |value: &Value| integer(*value).filter(|number| (0..1 << 30).contains(number));
        let (format, from, to, step) = match arguments {
            [format, from, to] => (format, bound(from)?, bound(to)?, 1),
            [format, from, to, step] => (format, bound(from)?, bound(to)?, integer(*step).filter(|&step| step != 0)?),
            _ => return None,
        };
        let step = if from <= to { step } else { step.saturating_neg() };
        Some(Sequence { format: format.as_str()?.into_owned(), from, to, step })
    }

    fn numbers(&self) -> impl Iterator<Item = i64> {
        std::iter::successors(Some(self.from), |number| number.checked_add(self.step))
            .take_while(|&number| if self.step > 0 { number <= self.to } else { number >= self.to })
    }
}

/// As much of `printf` as can spell a name.
fn format_number(format: &str, number: i64) -> Option<String> {
    let Some((before, rest)) = format.split_once('%') else { return Some(format.to_owned()) };
    let (width, rest) = rest.split_at(rest.find(|letter: char| !letter.is_ascii_digit())?);
    let (conversion, after) = rest.split_at_checked(1).filter(|(_, after)| !after.contains('%'))?;
    let digits = match conversion {
        "u" | "d" | "i" => number.to_string(),
        "x" => format!("{number:x}"),
        "X" => format!("{number:X}"),
        "o" => format!("{number:o}"),
        _ => return None,
    };
    let least: u8 = if width.is_empty() { 0 } else { width.parse().ok()? };
    let padding =
        if width.starts_with('0') { "0" } else { " " }.repeat(usize::from(least).saturating_sub(digits.len()));
    Some([before, &padding, &digits, after].concat())
}
