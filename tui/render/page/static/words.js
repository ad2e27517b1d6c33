// The page's own words, in its reader's language. They are listed in page_words.py.

/** @type {Record<string, string>} */
export const WORDS = JSON.parse(document.querySelector("meta[name=words]")?.getAttribute("content") ?? "{}");

/** @param {Record<string, string>} words */
export function useWords(words) {
  Object.assign(WORDS, words);
  document.documentElement.lang = WORDS.language;
}

/**
 * For words that have one part.
 * @param {string} words
 * @param {string | number} part
 */
export const filled = (words, part) => words.replace(/\{\w+\}/, () => String(part));
