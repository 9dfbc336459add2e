// No i, l, o or u: ids get read aloud and retyped.
const ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz";

/**
 * Random characters, five bits each. They tell records and grants apart and guard no secret, so
 * `Math.random` will do, and it spares every command the time that loading `node:crypto` takes.
 */
export function randomWord(length: number): string {
  return Array.from({ length }, () => ALPHABET[Math.floor(Math.random() * ALPHABET.length)]).join("");
}

/** A short digest (FNV-1a) that keeps names made from different texts apart. */
export function shortHash(text: string | Buffer): string {
  let hash = 0x811c9dc5;
  const bytes = typeof text === "string" ? Buffer.from(text) : text;
  for (let at = 0; at < bytes.length; at++) hash = Math.imul(hash ^ (bytes[at] as number), 0x01000193);
  return (hash >>> 0).toString(16).padStart(8, "0");
}
