//! Classes as a graph, laid out in columns with each class to the right of its parents.

use serde::Serialize;
use tdlab_records::{Class, Record};
use tdlab_source::{IndexSet, Location};

use super::listing::RecordFilter;
use super::names::BadRequest;
use crate::Workspace;

const MOST_NODES: usize = 150;

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export))]
pub struct ClassGraph {
    pub nodes: Vec<ClassNode>,
    /// How many more classes belong in the graph.
    pub omitted: usize,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "camelCase")]
pub struct ClassNode {
    pub name: String,
    pub location: Location,
    /// One of the user's own files defines it.
    pub is_own: bool,
    /// How many records derive from it.
    pub records: usize,
    /// Indices into the nodes.
    pub parents: Vec<usize>,
    pub column: usize,
    pub row: usize,
}

impl Workspace {
    /// The class `focus` with its ancestors and children. Without one, the classes that the user defines or uses.
    pub fn class_graph(&self, focus: &str) -> Result<ClassGraph, BadRequest> {
        let db = self.database();
        let is_own = |class: &Class| self.sources.file(class.span().file).is_own();
        let classes = if focus.trim().is_empty() {
            let listing = self.listing(&RecordFilter::default())?;
            with_ancestors(
                db.all_classes().filter(is_own).chain(listing.records(db).flat_map(Record::parents)).collect(),
            )
        } else {
            let focus = self.class_named(focus.trim())?;
            let mut classes = with_ancestors([focus].into_iter().collect());
            classes.extend(db.all_classes().filter(|class| class.parents().contains(&focus)));
            classes
        };
        let shown = |class: Class| classes.iter().take(MOST_NODES).position(|node| node.id() == class.id());
        let node = |class: Class| ClassNode {
            name: class.name().into_owned(),
            location: self.sources.locate(class.span()),
            is_own: is_own(&class),
            records: class.instances_in_definition_order().len(),
            parents: class.parents().into_iter().filter_map(shown).collect(),
            column: 0,
            row: 0,
        };
        let mut nodes: Vec<ClassNode> = classes.iter().copied().take(MOST_NODES).map(node).collect();
        assign_columns(&mut nodes);
        assign_rows(&mut nodes);
        Ok(ClassGraph { omitted: classes.len() - nodes.len(), nodes })
    }
}

fn with_ancestors(mut classes: IndexSet<Class>) -> IndexSet<Class> {
    let mut next = 0;
    while let Some(class) = classes.get_index(next) {
        classes.extend(class.parents());
        next += 1;
    }
    classes
}

/// No path is longer than the number of nodes.
fn assign_columns(nodes: &mut [ClassNode]) {
    for index in (0..nodes.len()).cycle().take(nodes.len() * nodes.len()) {
        nodes[index].column = nodes[index].parents.iter().map(|&parent| nodes[parent].column + 1).max().unwrap_or(0);
    }
}

/// Lays out the tree that joins each class to one parent in the column before, so that those edges never cross.
fn assign_rows(nodes: &mut [ClassNode]) {
    let tree_parent = |node: &ClassNode| node.parents.iter().copied().find(|&at| nodes[at].column + 1 == node.column);
    let tree: Vec<Option<usize>> = nodes.iter().map(tree_parent).collect();
    let children = |parent| tree.iter().enumerate().rev().filter(move |&(_, &of)| of == parent).map(|(index, _)| index);
    let (mut pending, mut row): (Vec<usize>, _) = (children(None).collect(), 0);
    while let Some(index) = pending.pop() {
        nodes[index].row = row;
        row += usize::from(children(Some(index)).next().is_none());
        pending.extend(children(Some(index)));
    }
}
