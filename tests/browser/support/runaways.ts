const nested = (open: string, inner: string, close: string) => open.repeat(5000) + inner + close.repeat(5000);

/** Sources that go deeper than the core's limits, which must hold on a browser's small stack. */
export const RUNAWAYS = {
  "a class that recurses without end": "class R<int n> { int V = !add(R<!add(n, 1)>.V, 1); }\ndef A : R<0>;",
  "recursion through !foreach and !foldl":
    "class R<int n> { int V = !foldl(0, !foreach(x, [n], R<!add(x, 1)>.V), a, b, !add(a, b)); }\ndef A : R<0>;",
  "nested operators": `def A { int V = ${nested("!add(1, ", "1", ")")}; }`,
  "nested dags": `def op; def A { dag D = ${nested("(op ", "1", ")")}; }`,
  "nested statements": nested("foreach i = [1] in {", "def A;", "}"),
};
