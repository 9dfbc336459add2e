const ENGLISH = `a about after again all also am an and any anything are as at be because been before being both but
  by can cant could did didnt do does doesnt doing dont during each for from had has have having he her here hers him
  his how i if im in into is isnt it its just kind me might more most much must my no nor not of on once only or other
  our ours please shall she should so some something such tell than that the their theirs them then there these they
  this those through to too until us very was wasnt we were what when where whether which while who whom whose why
  will with would you your yours`;

/** Question words of Chinese, Japanese and Korean, and the Korean particles that seldom end a noun. */
const EAST_ASIAN =
  /为什么|[為为]何|什[么麼]|怎[么麼][样樣]?|如何|哪[里裡些个個]?|多少|我[们們]|[吗嗎呢]|ですか|ますか|でしょうか|어떻게|무엇|(?<=[가-힣])[을를은는](?![가-힣])/g;

export function englishStopWords(): Set<string> {
  return new Set(ENGLISH.split(/\s+/));
}

export function withoutEastAsianStopWords(text: string): string {
  return text.replace(EAST_ASIAN, " ");
}
