import type { DocumentKind } from "../records.js";
import type { Ledger } from "./ledger.js";

/**
 * The paths that are new, changed or gone, given the signature of each file that is there.
 * Thousands of paths are slow to fetch, so it tries two cheaper answers first, and checks each by the totals.
 */
export function differences(
  ledger: Ledger,
  kind: DocumentKind,
  paths: readonly string[],
  signatures: readonly number[],
): string[] {
  const totals = ledger.totals(kind);
  let extraCount = paths.length - totals.count;
  let extraSum = signatures.reduce((sum, each) => sum + each, 0) - totals.sum;
  const isExplained = (): boolean => extraCount === 0 && extraSum === 0;
  if (isExplained()) return [];

  const familiar = ledger.signatures(kind);
  const edited: string[] = [];
  for (let index = 0; index < paths.length; index++) {
    const signature = signatures[index] as number;
    if (familiar.has(signature)) continue;
    const path = paths[index] as string;
    const former = ledger.at(path)?.signature;
    if (former === undefined) extraCount--;
    extraSum -= signature - (former ?? 0);
    edited.push(path);
  }
  if (isExplained()) return edited;

  // A file has gone, or has a signature that happens to be another's.
  const known = ledger.signaturesByPath(kind);
  const changed = paths.filter((path, index) => known.get(path) !== signatures[index]);
  for (const path of paths) known.delete(path);
  return changed.concat([...known.keys()]);
}
