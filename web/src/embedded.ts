// Decodes a file that tools/single-file.ts has embedded in the page, gzipped and in Base64.
export function decodeEmbeddedFile(base64: string): Response {
  const compressed = new Response(Uint8Array.fromBase64(base64));
  return new Response(compressed.body?.pipeThrough(new DecompressionStream("gzip")));
}
