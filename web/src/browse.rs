//! Ways to look at the records.

use wasm_bindgen::prelude::*;

use crate::{Workspace, from_js, js_error, to_js};

#[wasm_bindgen]
impl Workspace {
    /// A page of the records that pass a filter: first those of the files given to `setFile`, in order of definition.
    #[wasm_bindgen(js_name = listRecords, unchecked_return_type = "RecordPage")]
    pub fn list_records(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Partial<RecordFilter>")] filter: JsValue,
        start: usize,
        count: usize,
    ) -> Result<JsValue, JsError> {
        to_js(&self.core.list_records(&from_js(filter)?, start, count)?)
    }

    /// One record's classes and fields.
    #[wasm_bindgen(js_name = describeRecord, unchecked_return_type = "DescribedRecord")]
    pub fn describe_record(&self, name: &str, most_fields: Option<usize>) -> Result<JsValue, JsError> {
        to_js(&self.core.describe_record(name, most_fields.unwrap_or(usize::MAX))?)
    }

    /// Where the value of a field came from.
    #[wasm_bindgen(js_name = explainField, unchecked_return_type = "FieldStory")]
    pub fn explain_field(&self, record: &str, field: &str) -> Result<JsValue, JsError> {
        to_js(&self.core.explain_field(record, field)?)
    }

    /// What `--explain` prints for `RECORD` or `RECORD.FIELD`.
    pub fn explain(&self, subject: &str) -> Result<String, JsError> {
        let mut text = Vec::new();
        self.core.explain(subject, &mut text).map_err(js_error)?;
        Ok(String::from_utf8_lossy(&text).into_owned())
    }

    /// The records that the statement at a position made, and their rows under a filter.
    #[wasm_bindgen(js_name = recordsMadeAt, unchecked_return_type = "MadeRecords | null")]
    pub fn records_made_at(
        &self,
        path: &str,
        line: u32,
        column: u32,
        #[wasm_bindgen(unchecked_param_type = "Partial<RecordFilter>")] filter: JsValue,
    ) -> Result<JsValue, JsError> {
        let filter: Option<_> = from_js(filter)?;
        to_js(&self.core.records_made_at(path, line, column, &filter.unwrap_or_default()))
    }

    /// A page of the table of a class's records.
    #[wasm_bindgen(js_name = classTable, unchecked_return_type = "ClassTable")]
    pub fn class_table(
        &self,
        #[wasm_bindgen(
            unchecked_param_type = "Partial<Omit<TableRequest, 'filter'>> & { filter?: Partial<RecordFilter> }"
        )]
        request: JsValue,
        start: usize,
        count: usize,
    ) -> Result<JsValue, JsError> {
        to_js(&self.core.class_table(&from_js(request)?, start, count)?)
    }

    /// A page of the encodings in one `bits` field of the records that pass a filter.
    #[wasm_bindgen(unchecked_return_type = "EncodingPage")]
    pub fn encodings(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Partial<RecordFilter>")] filter: JsValue,
        field: &str,
        start: usize,
        count: usize,
    ) -> Result<JsValue, JsError> {
        to_js(&self.core.encodings(&from_js(filter)?, field, start, count)?)
    }

    /// A class with its ancestors and children, or for `""` the classes that your files define or use.
    #[wasm_bindgen(js_name = classGraph, unchecked_return_type = "ClassGraph")]
    pub fn class_graph(&self, focus: &str) -> Result<JsValue, JsError> {
        to_js(&self.core.class_graph(focus)?)
    }

    /// The fields in which two records differ, or all their fields.
    #[wasm_bindgen(js_name = compareRecords, unchecked_return_type = "RecordComparison")]
    pub fn compare_records(&self, left: &str, right: &str, keeps_equal: bool) -> Result<JsValue, JsError> {
        to_js(&self.core.compare_records(left, right, keeps_equal)?)
    }

    /// How the records of the last evaluation differ from those of these earlier texts of its files.
    #[wasm_bindgen(js_name = changesSince, unchecked_return_type = "RecordChanges")]
    pub fn changes_since(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "EarlierFile[]")] earlier: JsValue,
    ) -> Result<JsValue, JsValue> {
        let earlier = from_js(earlier)?;
        let changes = self.read_file.serve(|host| self.core.changes_since(earlier, host))?;
        Ok(to_js(&changes)?)
    }

    /// The start of what `printRecords` or `dumpJson` gives.
    #[wasm_bindgen(js_name = previewDump, unchecked_return_type = "DumpPreview")]
    pub fn preview_dump(&self, as_json: bool) -> Result<JsValue, JsError> {
        to_js(&self.core.preview_dump(as_json)?)
    }

    /// A few names of classes that hold `part`.
    #[wasm_bindgen(js_name = suggestClasses)]
    pub fn suggest_classes(&self, part: &str) -> Vec<String> {
        self.core.suggest_classes(part)
    }

    /// A few names of records that hold `part`.
    #[wasm_bindgen(js_name = suggestRecords)]
    pub fn suggest_records(&self, part: &str) -> Vec<String> {
        self.core.suggest_records(part)
    }
}
