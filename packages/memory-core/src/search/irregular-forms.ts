/** English words whose other forms no stemmer can reach. Forms with a second meaning, such as "left", are not here. */
const FORMS = `become:became begin:began,begun break:broke,broken bring:brought build:built buy:bought catch:caught
  child:children choose:chose,chosen come:came draw:drew,drawn drive:drove,driven eat:ate,eaten feel:felt find:found
  fly:flew,flown forget:forgot,forgotten freeze:froze,frozen get:got,gotten give:gave,given go:went,gone,goes
  grow:grew,grown hang:hung hear:heard hide:hid,hidden hold:held index:indices keep:kept know:knew,known lose:lost
  make:made mean:meant meet:met pay:paid rebuild:rebuilt rewrite:rewrote,rewritten run:ran say:said see:saw,seen
  sell:sold send:sent show:shown sing:sang,sung sleep:slept speak:spoke,spoken spend:spent take:took,taken
  teach:taught tell:told think:thought throw:threw,thrown understand:understood win:won write:wrote,written`;

let plainWords: Map<string, string> | undefined;

/** "buy" for "bought", and any regular word as it is. */
export function plainForm(word: string): string {
  plainWords ??= readForms();
  return plainWords.get(word) ?? word;
}

function readForms(): Map<string, string> {
  return new Map(
    FORMS.split(/\s+/).flatMap((entry) => {
      const [plain = "", ...forms] = entry.split(/[:,]/);
      return forms.map((form) => [form, plain] as const);
    }),
  );
}
