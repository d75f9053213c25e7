// The licences of all that the page contains.
import { readdirSync, readFileSync } from "node:fs";

const DEBIAN_PACKAGES = [
  "libcadical-dev",
  "rapidjson-dev",
  "libutf8proc-dev",
  "nlohmann-json3-dev",
];
const OTHER_NOTICES = `Boost is under the Boost Software License 1.0, and Emscripten's runtime under the MIT licence.
Viz.js contains Graphviz (Eclipse Public License; source at graphviz.org) and Expat (MIT licence).`;

function readPackageLicence(name: string): string {
  const directory = `node_modules/${name}`;
  const file = readdirSync(directory).find((entry) => /licen[cs]e/i.test(entry));
  if (file !== undefined) return readFileSync(`${directory}/${file}`, "utf8");
  const manifest = readFileSync(`${directory}/package.json`, "utf8");
  return `Licence: ${(JSON.parse(manifest) as { license: string }).license}\n`;
}

export function collectLicences(modules: Iterable<string>): string {
  const packages = new Set(["@viz-js/viz"]); // only a worker imports it
  for (const id of modules) {
    const name = /node_modules\/((?:@[^/]+\/)?[^/]+)\//.exec(id)?.[1];
    if (name !== undefined) packages.add(name);
  }
  return [
    `== Tactus\n${readFileSync("../LICENSE", "utf8")}`,
    ...[...packages].sort().map((name) => `== ${name}\n${readPackageLicence(name)}`),
    ...DEBIAN_PACKAGES.map(
      (name) => `== ${name}\n${readFileSync(`/usr/share/doc/${name}/copyright`, "utf8")}`,
    ),
    OTHER_NOTICES,
  ].join("\n");
}
