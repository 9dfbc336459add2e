// What the apps share with the core beyond the public library.

export { summaryOf } from "./documents/summary.js";
export { KNOWLEDGE_TYPES } from "./documents/working-copy/layout.js";
export { asYardmasterError, systemCode } from "./errors.js";
export { badInput, MAX_TEXT_BYTES, textTooLarge } from "./input/limits.js";
export { mention } from "./input/listing.js";
export { didYouMean } from "./input/near-misses.js";
export { shellWord } from "./input/shell-word.js";
export { DAY, HOUR, MINUTE, SECOND } from "./input/time.js";
export { searchKinds } from "./search/kinds.js";
export { redactSecrets } from "./secrets/redact.js";
export { TASK_STATUSES } from "./tasks/types.js";
