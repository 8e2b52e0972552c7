import type { Project } from "../project/project.ts";
import { siteUrl } from "../site.ts";

/** The `<pre>` is for readers without JavaScript. */
export function elementSnippet(project: Project, fragment: string): string {
  const script = markup("script", { type: "module", src: siteUrl("embed.js") });
  const source = project.files.find(({ path }) => path === project.main)?.text ?? "";
  return `${script}\n${markup("td-playground", { state: fragment }, markup("pre", {}, escapeText(source)))}`;
}

export function iframeSnippet(fragment: string): string {
  const src = siteUrl(`embed.html#${fragment}`);
  return markup("iframe", { src, title: "TableGen playground", width: "100%", height: "480", loading: "lazy" });
}

function markup(tag: string, attributes: Record<string, string>, inner = ""): string {
  const pairs = Object.entries(attributes).map(
    ([name, value]) => ` ${name}="${escapeText(value).replaceAll('"', "&quot;")}"`,
  );
  return `<${tag}${pairs.join("")}>${inner}</${tag}>`;
}

const escapeText = (text: string) => Object.assign(document.createElement("p"), { textContent: text }).innerHTML;
