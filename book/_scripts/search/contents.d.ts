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
  chinese: string;
  also: string[];
  definition: string;
  address: string;
}

declare global {
  var bookContents: { sections: Section[]; terms: Term[] };
  /** Sphinx's Porter stemmer. */
  var Stemmer: new () => { stemWord(word: string): string };
}
