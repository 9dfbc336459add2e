const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const MONTH =
  "(jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)";
const DAY = "(\\d\\d?)(?:st|nd|rd|th)?";
const YEAR = /(?:19|20)\d\d/;
const IN_WORDS = `\\b(?:${DAY} (?:of )?)?${MONTH}\\.?(?: ${DAY})?,? ?(\\d{4})\\b`;
const IN_FIGURES = /\b(\d{4})[-/年](\d\d?)(?:[-/月](\d\d?)(?!\d)|月)/g;

/** A term for the month and one for the day of each date in the text, the same however it is spelt. */
export function dateTerms(text: string): string[] {
  if (!YEAR.test(text)) return [];
  return [
    ...[...text.matchAll(IN_FIGURES)].flatMap(([, year, month, day]) => termsOf(year, Number(month), day)),
    ...[...text.matchAll(new RegExp(IN_WORDS, "gi"))].flatMap(([, dayBefore, month = "", dayAfter, year]) =>
      termsOf(year, MONTHS.indexOf(month.slice(0, 3).toLowerCase()) + 1, dayBefore ?? dayAfter),
    ),
  ];
}

function termsOf(year: string | undefined, month: number, day: string | undefined): string[] {
  return day === undefined ? [`${year}_${month}`] : [`${year}_${month}`, `${year}_${month}_${Number(day)}`];
}
