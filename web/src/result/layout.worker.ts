// Turns DOT into SVG. The reply is empty if Graphviz fails.
import { instance } from "@viz-js/viz";

const loading = instance();

addEventListener("message", ({ data }: MessageEvent<string>) => {
  void loading
    .then((graphviz) => graphviz.renderString(data, { format: "svg" }))
    .catch(() => "")
    .then((document) => {
      postMessage(document.slice(Math.max(document.indexOf("<svg"), 0)));
    });
});
