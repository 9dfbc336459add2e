/** The start of a value shows what it is, and judging no more of it keeps the cost fixed. */
const SAMPLE_LENGTH = 200;

/** A variable, template, mask, marker, path or address: it stands for a secret without being one. */
const STAND_IN =
  /^(?:\$[{(]|\$[A-Z_][A-Z\d_]*$|\$[a-zA-Z_:]+$|\$\d$|[{<[(]|%[\w(]+[%)]|%s\b|#\{|[~.]{0,2}\/[a-z_.-]+(?:\/|$)|[A-Z]:\\|[a-z]+:\/\/|[A-Z]+(?:_[A-Z]+\d?)+$)|\$\{|\{\{|\*{3}|x{4}|X{4}|\.{3}|…|•|\[REDACTED/;

const PLACEHOLDER =
  /^(?:your|insert|enter|replace|change)[-_ ]|^your|[-_]here$|^(?:example|placeholder|redacted|dummy|changeme)|^(?:my|the|new|old|current|confirm|db)?[-_]?(?:pass(?:word|wd|phrase)?|pwd?|secret|token|(?:api)?[-_]?key)$/i;

/** Words that describe a secret's field: its type, its state or how it is hashed. */
const DESCRIPTION =
  /^(?:true|false|null|none|undefined|empty|unset|string|text|value|required|optional|missing|hidden|enabled|disabled|todo|test|stdin|prompt|bcrypt|scrypt|argon2\w*|pbkdf2\S*|(?:sha|aes|hs|rs|utf|base|u?int)-?\d+\w*|\d+-[a-z]+)$/i;

export function isPlaceholder(value: string): boolean {
  const sample = value.slice(0, SAMPLE_LENGTH);
  return STAND_IN.test(sample) || PLACEHOLDER.test(sample) || DESCRIPTION.test(sample);
}

/** Whether an unquoted value is an expression, such as `config.oauth2.key`, `load(1)` or `Vec<u8>`. */
export function isCode(value: string): boolean {
  return /^[&*!@]?[a-z_$][\w$]*(?:(?:\??\.|::|->)[a-z_$][\w$]*)*(?:[([<]|(?:\??\.|::|->)[a-z_]+(?:\d+[a-z_]{4,}|\d?)!?$)/i.test(
    value.slice(0, SAMPLE_LENGTH),
  );
}

/** Whether a value was made by a generator rather than put together from words. */
export function looksGenerated(value: string): boolean {
  const sample = value.slice(0, SAMPLE_LENGTH);
  const count = (pattern: RegExp): number => sample.match(pattern)?.length ?? 0;
  if (sample.length < 10 || /\s|^\d{4}-\d\d-\d\d/.test(sample)) return false;
  return (
    count(/[a-z](?=\d)|\d(?=[a-z])/gi) >= 3 ||
    (/[a-z\d]{16}/i.test(sample) && count(/\d/g) >= 4) ||
    (sample.length >= 20 && count(/[a-z][A-Z]/g) * 6 >= sample.length) ||
    /[a-z]{24}|[A-Z]{24}/.test(sample)
  );
}

/** Whether a value mixes letters with digits or symbols as chosen passwords do, and names do not. */
export function looksChosen(value: string): boolean {
  const sample = value.slice(0, SAMPLE_LENGTH);
  const isName = /^[a-z]+(?:[-_./:][a-z]*\d{0,2}|[A-Z][a-z]+\d?)+$/;
  return (
    /^[!-~]{6,}$/.test(sample) &&
    /[a-z]/i.test(sample) &&
    /\d|\w[!@#$%^&*]+\w/.test(sample) &&
    !isName.test(sample)
  );
}
