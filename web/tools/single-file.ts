// A Vite plugin that inlines the script, the styles, the core and Graphviz into index.html, under a
// policy that lets no other script run and no request leave.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import type { Plugin } from "vite";
import { collectLicences } from "./licences.ts";

const MAX_PAGE_BYTES = 10_000_000;
// Those that the commands of src/render/typesetting.cpp select. Only their WOFF2 files are kept.
const USED_FONTS = /KaTeX_((AMS|Main|SansSerif)-Regular|(Main|Math)-Italic)\./;

function embedFile(id: string, content: string | Uint8Array): string {
  const base64 = gzipSync(content, { level: 9 }).toString("base64");
  return `<script id="${id}" type="application/gzip">${base64}</script>`;
}

function buildSecurityPolicy(script: string): string {
  const hash = createHash("sha256").update(script).digest("base64");
  return [
    "default-src 'none'",
    `script-src 'sha256-${hash}' 'wasm-unsafe-eval'`,
    "worker-src blob:",
    "style-src 'unsafe-inline'",
    "font-src data:",
    "img-src data:",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
}

export function createSingleFilePlugins(wasmFile: string): Plugin[] {
  const removeUnusedFonts: Plugin = {
    name: "remove-unused-fonts",
    enforce: "pre",
    transform: (code, id) =>
      id.endsWith("katex.css")
        ? code
            .replace(/@font-face \{[^}]*\}/g, (rule) => (USED_FONTS.test(rule) ? rule : ""))
            .replace(/, url\([^)]*\) format\("\w+"\)/g, "")
        : null,
  };
  const inlineAssets: Plugin = {
    name: "single-file",
    enforce: "post",
    generateBundle(_options, bundle) {
      let script = "";
      let style = "";
      let workers = "";
      for (const [name, output] of Object.entries(bundle)) {
        if (name === "index.html") continue;
        if (output.type === "chunk") script += output.code;
        else if (name.endsWith(".js")) workers += embedFile(`/${name}`, output.source);
        else style += output.source.toString();
        Reflect.deleteProperty(bundle, name);
      }
      // Either would change where the browser thinks the script ends.
      script = script.replace(/<(\/script|!--)/gi, "\\x3C$1");
      const page = bundle["index.html"];
      if (page?.type !== "asset") return this.error("there is no index.html");
      const head = `<meta http-equiv="Content-Security-Policy" content="${buildSecurityPolicy(script)}"><style>${style}</style>`;
      const tail = `${embedFile("core", readFileSync(wasmFile))}${workers}<script type="module">${script}</script>`;
      const notices = collectLicences(this.getModuleIds())
        .replace(/&/g, "&amp;")
        .replace(/</g, "&lt;");
      page.source = page.source
        .toString()
        .replace(/<script .*?<\/script>|<link rel="stylesheet".*?>/g, "")
        .replace("<!-- licences -->", () => notices)
        .replace("</body>", () => `${tail}</body>`)
        .replace("</head>", () => `${head}</head>`);
      if (Buffer.byteLength(page.source) > MAX_PAGE_BYTES)
        this.error("the page is larger than 10 MB");
    },
  };
  return [removeUnusedFonts, inlineAssets];
}
