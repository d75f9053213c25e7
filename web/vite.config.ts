import { resolve } from "node:path";
import { defineConfig } from "vite";
import { createSingleFilePlugins } from "./tools/single-file.ts";

const core = resolve("../build/web/web/core");

export default defineConfig({
  plugins: [createSingleFilePlugins(`${core}/core.wasm`)],
  resolve: { alias: { "tactus-core": `${core}/core.cjs` } },
  logLevel: "warn",
  build: {
    outDir: "../dist",
    emptyOutDir: true,
    target: "es2022",
    modulePreload: false,
    assetsInlineLimit: () => true,
    chunkSizeWarningLimit: 8000,
    reportCompressedSize: false,
  },
});
