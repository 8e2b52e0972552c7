//! What the user says of the subtarget. Whatever is left out is unknown, not false.

use rustc_hash::{FxHashMap, FxHashSet};
use tdlab_records::{Database, RecordId};
use tdlab_source::nearest;

use crate::target::{Mode, Target, definitions, instances};

#[derive(Debug, Clone, Copy, Default)]
pub struct Options<'a> {
    /// The `Predicate` records that hold.
    pub predicates: Option<&'a [String]>,
    /// Those that do not. Without this list, they are all the others if `predicates` is given.
    pub absent_predicates: Option<&'a [String]>,
    pub hw_mode: Option<&'a str>,
    pub pointer_bits: Option<u32>,
    pub pointers_as_scalars: bool,
    /// The `target datalayout` of the input, which also tells pointers' widths.
    pub data_layout: Option<&'a str>,
}

#[derive(Debug, Default)]
pub struct Configuration {
    holding: FxHashSet<RecordId>,
    /// `None` stands for all that do not hold.
    absent: Option<FxHashSet<RecordId>>,
    pub mode: Option<Mode>,
    pointer_bits: Option<u32>,
    /// For the address spaces that have a width of their own.
    other_pointer_bits: FxHashMap<u32, u32>,
    pub pointers_as_scalars: bool,
    /// What is wrong with the options. Those concerned count as not given.
    pub complaints: Vec<String>,
}

impl Configuration {
    pub fn new(db: &Database, target: &Target, options: Options) -> Configuration {
        let mut this = Configuration { pointers_as_scalars: options.pointers_as_scalars, ..Configuration::default() };
        this.holding = this.predicates(db, options.predicates.unwrap_or_default());
        if options.predicates.is_none() || options.absent_predicates.is_some() {
            this.absent = Some(this.predicates(db, options.absent_predicates.unwrap_or_default()));
        }
        if let Some(name) = options.hw_mode {
            this.mode = target.modes.named(name);
            if this.mode.is_none() {
                let known: Vec<&str> = target.modes.all().map(|mode| target.modes.name(mode)).collect();
                this.complaints.push(format!("there is no hardware mode `{name}`; there are: {}", known.join(", ")));
            }
        }
        this.read_pointer_types(db);
        options.data_layout.into_iter().for_each(|layout| this.read_data_layout(layout));
        match options.pointer_bits {
            Some(0) => this.complaints.push("a pointer cannot be 0 bits wide".to_owned()),
            given => this.pointer_bits = given.or(this.pointer_bits),
        }
        this
    }

    fn predicates(&mut self, db: &Database, names: &[String]) -> FxHashSet<RecordId> {
        let find = |name: &String| {
            let found = db.record(name).filter(|record| record.is("Predicate"));
            if found.is_none() {
                let all = instances(db, "Predicate");
                let near = nearest(name.as_bytes(), all.iter().map(|record| record.name_bytes()));
                let advice = near.map(|near| format!("; did you mean `{near}`?")).unwrap_or_default();
                self.complaints.push(format!("there is no `Predicate` record `{name}`{advice}"));
            }
            found.map(|record| record.id())
        };
        names.iter().filter(|name| !name.is_empty()).filter_map(find).collect()
    }

    /// A target whose address spaces differ in width says so in its `PtrValueType` records.
    fn read_pointer_types(&mut self, db: &Database) {
        let mut widths = FxHashMap::<u32, Option<u32>>::default();
        for record in definitions(db, "PtrValueType") {
            let read = |field| record.int(field).ok().and_then(|number| u32::try_from(number).ok());
            if let (Some(space @ 1..), bits) = (read("AddrSpace"), read("Size")) {
                widths.entry(space).and_modify(|known| *known = known.filter(|_| *known == bits)).or_insert(bits);
            }
        }
        self.other_pointer_bits = widths.into_iter().filter_map(|(space, bits)| Some((space, bits?))).collect();
    }

    fn read_data_layout(&mut self, layout: &str) {
        self.pointer_bits = Some(64);
        for entry in layout.split('-').filter_map(|entry| entry.strip_prefix('p')) {
            let mut numbers = entry.split(':').map(|number| if number.is_empty() { Ok(0) } else { number.parse() });
            match (numbers.next(), numbers.next()) {
                (Some(Ok(0)), Some(Ok(bits))) => self.pointer_bits = Some(bits),
                (Some(Ok(space)), Some(Ok(bits))) => drop(self.other_pointer_bits.insert(space, bits)),
                _ => {}
            }
        }
    }

    pub fn holds(&self, predicate: RecordId) -> Option<bool> {
        let holds = self.holding.contains(&predicate);
        (holds || self.absent.as_ref().is_none_or(|absent| absent.contains(&predicate))).then_some(holds)
    }

    pub fn pointer_bits(&self, address_space: u32) -> Option<u32> {
        self.other_pointer_bits.get(&address_space).copied().or(self.pointer_bits)
    }
}
