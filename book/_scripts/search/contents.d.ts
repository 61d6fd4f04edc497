// What book/_sphinx/search.py writes to search-contents.js.

export interface Section {
  page: string;
  /** Empty for the opening of a page. The full name, for an entry of the `lib` reference. */
  id: string;
  chapter: string;
  title: string;
  text: string;
  code: string;
}

export interface Term {
  name: string;
  /** With its variants in brackets. Empty if it awaits translation. */
  chinese: string;
  also: string[];
  definition: string;
  address: string;
}

export interface Contents {
  isChinese: boolean;
  sections: Section[];
  terms: Term[];
  /** From book/_locale/zh_CN/search.toml. */
  wording: { fillers: string[]; whole: string[]; same: Record<string, string[]> };
  /** Each traditional character has its simplified form at the same position. */
  characters: { traditional: string; simplified: string };
}

declare global {
  var bookContents: Contents;
  /** Sphinx's Porter stemmer. */
  var Stemmer: new () => { stemWord(word: string): string };
}
