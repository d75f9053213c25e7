// Decodes a file that the user opens.
const MAX_FILE_BYTES = 64 << 20;

export class RefusedFileError extends Error {}

export interface FileText {
  text: string;
  isUtf8: boolean;
}

export const BINARY_AIGER_ADVICE =
  "is binary AIGER; use the ASCII format (.aag), or give it to the command.";

// An editor changes its bytes 13 to 10, and so its gates.
export function isBinaryAiger(text: string): boolean {
  return /^\s*aig\s+\d/.test(text);
}

function decodeUtf8(bytes: Uint8Array): string | undefined {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

// The command allows any bytes in a comment. Here, those that are not UTF-8 are read as Latin-1:
// U+FFFD for all of them would make different names equal. Throws `RefusedFileError`.
export async function readFileText(file: File): Promise<FileText> {
  if (file.size > MAX_FILE_BYTES)
    throw new RefusedFileError(`${file.name} is larger than 64 MiB; give it to the command.`);
  const buffer = await file.arrayBuffer().catch(() => {
    throw new RefusedFileError(`${file.name} cannot be read.`);
  });
  const bytes = new Uint8Array(buffer);
  if (isBinaryAiger(new TextDecoder().decode(bytes.subarray(0, 16))))
    throw new RefusedFileError(`${file.name} ${BINARY_AIGER_ADVICE}`);
  // UTF-16 and most binary files have zero bytes.
  if (bytes.includes(0))
    throw new RefusedFileError(
      `${file.name} is UTF-16, compressed or binary; save it as UTF-8 text.`,
    );
  const utf8 = decodeUtf8(bytes);
  if (utf8 !== undefined) return { text: utf8, isUtf8: true };
  const text = new TextDecoder("latin1")
    .decode(bytes)
    .replace(
      /[\x80-\uFFFF]+/g,
      (run, offset: number) => decodeUtf8(bytes.subarray(offset, offset + run.length)) ?? run,
    );
  return { text, isUtf8: false };
}
