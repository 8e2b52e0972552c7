import type { Plugin } from "vite";

const POLICY = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self'",
  "img-src 'self' data:",
  "connect-src 'self'",
  "worker-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

const SHADOW_ROOTS_ONLY = "!root.head && root.adoptedStyleSheets";

/** Gives each page a policy that allows nothing inline and nothing from another origin. */
export function contentSecurityPolicy(): Plugin {
  return {
    name: "tdlab:content-security-policy",
    transformIndexHtml: () => [
      { tag: "meta", attrs: { "http-equiv": "Content-Security-Policy", content: POLICY }, injectTo: "head-prepend" },
    ],
    // CodeMirror styles a shadow root with a constructed sheet, which the policy allows, and a document with a
    // <style> element, which it does not. This makes it use the first for both.
    transform: {
      filter: { id: /style-mod\.js$/ },
      handler(code) {
        if (!code.includes(SHADOW_ROOTS_ONLY)) this.error("style-mod has changed how it mounts styles");
        return code.replace(SHADOW_ROOTS_ONLY, "root.adoptedStyleSheets");
      },
    },
  };
}
