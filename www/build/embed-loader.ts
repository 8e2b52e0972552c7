import type { Plugin } from "vite";

/**
 * Emits `embed.js`, the one file whose name never changes. It is valid both as a classic script and as a module, and
 * loads this build's element and style sheet.
 */
export function embedLoader(elementModule: string): Plugin {
  let element: string;
  return {
    name: "tdlab:embed-loader",
    enforce: "post",
    buildStart() {
      element = this.emitFile({ type: "chunk", id: elementModule, preserveSignature: "strict" });
    },
    generateBundle(_, bundle) {
      const styles = Object.keys(bundle).find((name) => name.endsWith(".css")) ?? this.error("no style sheet");
      const path = JSON.stringify(`./${this.getFileName(element)}`);
      // A classic script from another origin has no base URL for import(), and a module has no currentScript.
      const url = `document.currentScript ? new URL(${path}, document.currentScript.src).href : ${path}`;
      const source = `import(${url}).then((element) => element.define(${JSON.stringify(styles)}));\n`;
      this.emitFile({ type: "asset", fileName: "embed.js", source });
    },
  };
}
