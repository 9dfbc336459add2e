import { YardmasterError } from "../errors.js";

export function refuseNewerFormat(store: string, version: number, newestKnown: number): void {
  if (version <= newestKnown) return;
  throw new YardmasterError(
    "STORE_TOO_NEW",
    `The store ${store} has format ${version}, and this Yardmaster reads up to format ${newestKnown}.`,
    "Upgrade Yardmaster. The store was left as it is.",
  );
}
