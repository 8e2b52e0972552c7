//! Named things: finding the one that a name means, listing those that could stand somewhere, and showing them.

use tdlab_source::{IndexMap, Span};
use tdlab_syntax::Symbol;
use tdlab_syntax::tree::Identifier;

use super::{Choices, Description, NameKind, Named, Probe, Slot, Target, Wanted};
use crate::eval::read::arguments::Owner;
use crate::store::{ClassId, Event, History, Layout, Lineage, Name, RecordId, Tag, Term, Type};

const MOST_CHOICES: usize = 200;
const MOST_DEFAULT_BYTES: usize = 40;

#[derive(Debug, Clone, Copy)]
pub(super) struct Entity {
    pub kind: NameKind,
    pub symbol: Symbol,
    pub ty: Type,
    /// The name in its definition.
    pub span: Option<Span>,
}

impl Entity {
    pub fn new(kind: NameKind, symbol: Symbol, ty: Type, span: Option<Span>) -> Entity {
        Entity { kind, symbol, ty, span }
    }
}

impl Probe<'_> {
    pub(super) fn describe(&mut self, target: Target) -> Option<Description> {
        self.veil.lift(self.evaluator);
        let mut description = Description { span: target.span, operator: target.operator, ..Description::default() };
        let (entity, mut term) = (self.resolve(&target), target.term);
        match (entity, &target.slot) {
            (None, Slot::RecordName) => self.describe_record_name(&mut description),
            (Some(Entity { kind: NameKind::Def, symbol, .. }), _) => {
                self.describe_def(self.evaluator.db.record_named(symbol)?, &mut description);
                term = None;
            }
            (Some(entity), _) => {
                description.named = Some(self.named(entity));
                description.definitions.extend(entity.span);
                if entity.kind == NameKind::Variable {
                    term = term.or(self.evaluator.db.global(entity.symbol));
                }
            }
            (None, _) if target.name.is_some() => return None,
            (None, _) => {}
        }
        if let Some(term) = term.filter(|&term| term != Term::ERROR) {
            description.ty = Some(self.evaluator.db.show_type(self.evaluator.db.type_of(term)));
            let records = self.add_values(term, &mut description);
            if entity.is_none() {
                description.definitions = records.into_iter().flat_map(|id| self.places_of(id)).collect();
            }
        }
        Some(description).filter(|found| *found != Description { span: target.span, ..Description::default() })
    }

    pub(super) fn describe_def(&self, id: RecordId, description: &mut Description) {
        description.named = Some(self.named(self.def(id)));
        description.definitions = self.places_of(id);
    }

    fn places_of(&self, id: RecordId) -> Vec<Span> {
        let db = &self.evaluator.db;
        let record = &db.records[id.index()];
        let mut places = vec![db.span(record.site), db.outermost_span(record)];
        places.dedup();
        places
    }

    fn resolve(&self, target: &Target) -> Option<Entity> {
        let name = match target.slot {
            Slot::Declaration(entity) => return Some(entity),
            _ => target.name?,
        };
        let db = &self.evaluator.db;
        let class = || db.class_named(name).map(|class| self.owner(Owner::Class(class)));
        let variable = || self.variables().find(|variable| variable.symbol == name);
        let alias = || self.aliases().find(|alias| alias.symbol == name);
        let parent = |slot| self.parent_named(name, slot).map(|owner| self.owner(owner));
        match &target.slot {
            Slot::GlobalName => variable().or_else(alias),
            Slot::Among(entities) => entities.iter().copied().find(|entity| entity.symbol == name),
            Slot::AnyField => self.outer_field(name),
            Slot::Type => alias().or_else(class),
            slot @ Slot::Parent { .. } => parent(slot),
            _ => (target.term.and_then(|term| self.local_or_field(name, term)))
                .or_else(|| db.record_named(name).map(|id| self.def(id)))
                .or_else(variable)
                .or_else(|| parent(&Slot::Parent { classes: true, multiclasses: true }))
                .or_else(alias),
        }
    }

    /// Which of those with this name the evaluator took, given what it read the name as.
    pub(super) fn local_or_field(&self, name: Symbol, term: Term) -> Option<Entity> {
        let field = self.fields.iter().copied().find(|field| field.symbol == name);
        let mut locals = self.locals.iter().rev().filter(|(local, _)| local.symbol == name);
        let is_field = term.is(Tag::Variable) && self.evaluator.db.name_of_variable(term) == name;
        let local = locals.clone().find(|(_, value)| *value == term).or(locals.next()).map(|(local, _)| *local);
        if is_field { field.or(local) } else { local.or(field) }
    }

    pub(super) fn choices(&self, slot: Slot, rank: &dyn Fn(&[u8]) -> Option<u8>) -> Choices {
        let (db, moment) = (&self.evaluator.db, self.veil.moment);
        let classes = (0..moment.classes).map(|index| self.owner(Owner::Class(ClassId(index))));
        let multiclasses = (0..moment.multiclasses as usize).map(|index| self.owner(Owner::Multiclass(index)));
        let (wanted, expected) = match slot {
            Slot::Value(expected, _) => (Wanted::Value, expected),
            Slot::Type => (Wanted::Type, Type::NONE),
            _ => (Wanted::Name, Type::NONE),
        };
        let mut best: Vec<((u8, bool), Entity)> = Vec::new();
        let mut offer = |entities: &mut dyn Iterator<Item = Entity>| {
            let fits = |ty| {
                expected == Type::NONE
                    || ![ty, expected].contains(&Type::UNKNOWN) && ty != Type::NONE && db.converts(ty, expected)
            };
            best.extend(entities.filter_map(|it| Some(((rank(db.symbols.bytes(it.symbol))?, !fits(it.ty)), it))));
        };
        // Among equals, the nearest and newest come first.
        match slot {
            Slot::Value(_, owner) => {
                offer(&mut self.locals.iter().rev().map(|(local, _)| *local).chain(self.fields.iter().copied()));
                let arguments = owner.map(|owner| self.arguments_of(owner)).unwrap_or_default();
                offer(&mut arguments.into_iter().map(|argument| Entity { kind: NameKind::Label, ..argument }));
                offer(&mut self.variables().take(moment.variables as usize));
                let is_named = |id: &RecordId| !db.records[id.index()].is_anonymous;
                offer(&mut db.sound_records().rev().filter(is_named).map(|id| self.def(id)));
                offer(&mut classes.rev());
            }
            Slot::Type => offer(&mut self.aliases().chain(classes.rev())),
            Slot::Parent { classes: takes_classes, multiclasses: takes_multiclasses } => {
                offer(&mut multiclasses.rev().filter(|_| takes_multiclasses));
                offer(&mut classes.rev().filter(|_| takes_classes));
            }
            Slot::Among(entities) => offer(&mut entities.into_iter()),
            Slot::AnyField => offer(&mut (0..moment.classes).rev().flat_map(|index| self.own_fields(ClassId(index)))),
            // A name may be pasted together from variables.
            Slot::RecordName => offer(&mut self.locals.iter().rev().map(|(local, _)| *local)),
            Slot::Declaration(_) | Slot::GlobalName => {}
        }
        best.sort_by_key(|&((rank, misfits), _)| (misfits, rank));
        let mut distinct = IndexMap::default();
        for (_, entity) in best {
            let namespace = matches!(entity.kind, NameKind::Class | NameKind::Multiclass | NameKind::Label);
            distinct.entry((entity.symbol, namespace.then_some(entity.kind as u8))).or_insert(entity);
            if distinct.len() > MOST_CHOICES {
                break;
            }
        }
        let names = distinct.values().take(MOST_CHOICES).map(|&entity| self.named(entity)).collect();
        Choices { wanted, names, has_more: distinct.len() > MOST_CHOICES }
    }

    fn def(&self, id: RecordId) -> Entity {
        let record = &self.evaluator.db.records[id.index()];
        Entity::new(NameKind::Def, record.name, record.ty, Some(self.evaluator.db.span(record.site)))
    }

    fn owner(&self, owner: Owner) -> Entity {
        let (db, multiclasses) = (&self.evaluator.db, &self.evaluator.multiclasses);
        match owner {
            Owner::Class(class) => {
                let (symbol, data) = (db.classes.keys()[class.index()], db.class_data(class));
                Entity::new(NameKind::Class, symbol, data.ty, Some(db.span(data.body.site)))
            }
            Owner::Multiclass(index) => Entity::new(
                NameKind::Multiclass,
                multiclasses.keys()[index],
                Type::NONE,
                Some(multiclasses[index].span),
            ),
        }
    }

    fn variables(&self) -> impl Iterator<Item = Entity> {
        let db = &self.evaluator.db;
        self.evaluator.outline.variables.iter().map(|&Identifier { symbol, span }| {
            let ty = db.global(symbol).map_or(Type::UNKNOWN, |value| db.type_of(value));
            Entity::new(NameKind::Variable, symbol, ty, Some(span))
        })
    }

    fn aliases(&self) -> impl Iterator<Item = Entity> {
        self.evaluator.outline.aliases.iter().filter_map(|&Identifier { symbol, span }| {
            Some(Entity::new(NameKind::Type, symbol, *self.evaluator.aliases.get(&symbol)?, Some(span)))
        })
    }

    pub(super) fn arguments_of(&self, owner: Owner) -> Vec<Entity> {
        let parameters = self.evaluator.parameters(owner).iter();
        parameters.map(|it| Entity::new(NameKind::Argument, it.name, it.ty, Some(it.span))).collect()
    }

    /// A known record has its own fields, and any other those of its classes.
    pub(super) fn fields_of(&self, record: Term) -> Vec<Entity> {
        let db = &self.evaluator.db;
        match record.as_record().map(|id| &db.records[id.index()]) {
            Some(record) => self.fields_in(record.layout, record.history),
            None => {
                let classes = db.types.classes(db.type_of(record)).into_iter().flatten();
                classes.flat_map(|class| self.class_fields(class)).collect()
            }
        }
    }

    pub(super) fn class_fields(&self, class: ClassId) -> Vec<Entity> {
        let body = &self.evaluator.db.class_data(class).body;
        self.fields_in(body.layout, body.history)
    }

    /// Each field with its first declaration.
    fn fields_in(&self, layout: Layout, history: History) -> Vec<Entity> {
        let db = &self.evaluator.db;
        let parents = db.histories.oldest_first(history).into_iter().filter_map(|event| match event {
            Event::Inherit { class, .. } => Some(class),
            _ => None,
        });
        let classes = parents.flat_map(|parent| db.class_data(parent).ancestors.iter().copied().chain([parent]));
        let mut places = IndexMap::default();
        for history in classes.map(|class| db.class_data(class).body.history).chain([history]) {
            for (name, span) in self.declarations(history) {
                places.entry(name).or_insert(span);
            }
        }
        let entity = |field: crate::store::Field| {
            Entity::new(NameKind::Field, db.names.symbol(field.name), field.ty, places.get(&field.name).copied())
        };
        db.layouts.fields(layout).map(entity).collect()
    }

    fn declarations(&self, history: History) -> impl Iterator<Item = (Name, Span)> {
        let db = &self.evaluator.db;
        db.histories.oldest_first(history).into_iter().filter_map(|event| {
            let Event::Declare { field, span, .. } = event else { return None };
            Some((field, Span { end: span.start + db.symbols.bytes(db.names.symbol(field)).len() as u32, ..span }))
        })
    }

    /// Those that the class itself declares.
    fn own_fields(&self, class: ClassId) -> impl Iterator<Item = Entity> {
        let db = &self.evaluator.db;
        let body = &db.class_data(class).body;
        self.declarations(body.history).filter_map(|(name, span)| {
            let ty = db.layouts.ty(body.layout, db.slot(body.layout, name)?);
            Some(Entity::new(NameKind::Field, db.names.symbol(name), ty, Some(span)))
        })
    }

    /// The field that an outer `let` sets: that of its first record, or else of the nearest class that has one.
    pub(super) fn outer_field(&self, symbol: Symbol) -> Option<Entity> {
        let db = &self.evaluator.db;
        let name = db.names.find(symbol)?;
        let has_field = |class: &ClassId| db.slot(db.class_data(*class).body.layout, name).is_some();
        let fields = match self.records_from_here().next() {
            Some(id) => self.fields_of(Term::record(id)),
            None => self.class_fields((0..self.veil.moment.classes).map(ClassId).rfind(has_field)?),
        };
        fields.into_iter().find(|field| field.symbol == symbol)
    }

    fn named(&self, entity: Entity) -> Named {
        let (db, multiclasses) = (&self.evaluator.db, &self.evaluator.multiclasses);
        let (name, ty) = (db.symbols.text(entity.symbol).into_owned(), db.show_type(entity.ty));
        let signature = match entity.kind {
            NameKind::Class => {
                let rest = db.class_named(entity.symbol).map(|class| {
                    self.parameter_list(Owner::Class(class)) + &self.parent_list(db.class_data(class).body.lineage)
                });
                format!("class {name}{}", rest.unwrap_or_default())
            }
            NameKind::Multiclass => {
                let rest =
                    multiclasses.get_index_of(&entity.symbol).map(|it| self.parameter_list(Owner::Multiclass(it)));
                format!("multiclass {name}{}", rest.unwrap_or_default())
            }
            NameKind::Def => {
                let rest = db.record_named(entity.symbol).map(|id| self.parent_list(db.records[id.index()].lineage));
                format!("def {name}{}", rest.unwrap_or_default())
            }
            NameKind::Type => format!("deftype {name} = {ty}"),
            _ => format!("{ty} {name}"),
        };
        Named { kind: entity.kind, name, signature, definition: entity.span }
    }

    fn parameter_list(&self, owner: Owner) -> String {
        let db = &self.evaluator.db;
        let separator = if matches!(owner, Owner::Class(_)) { ":" } else { "::" };
        let qualifier = format!("{}{separator}", db.symbols.text(self.owner(owner).symbol));
        let shown = self.evaluator.parameters(owner).iter().map(|parameter| {
            let declaration = format!("{} {}", db.show_type(parameter.ty), db.symbols.text(parameter.name));
            let default = db.show_at_most(parameter.default, MOST_DEFAULT_BYTES).replace(&qualifier, "");
            if parameter.is_optional {
                format!("{declaration} = {default}").replace(['\n', '\r'], " ")
            } else {
                declaration
            }
        });
        let list = shown.collect::<Vec<_>>().join(", ");
        if list.is_empty() { list } else { format!("<{list}>") }
    }

    fn parent_list(&self, lineage: Lineage) -> String {
        let db = &self.evaluator.db;
        let names: Vec<_> = db.parents(lineage).into_iter().map(|it| db.class_text(it)).collect();
        if names.is_empty() { String::new() } else { format!(" : {}", names.join(", ")) }
    }
}
