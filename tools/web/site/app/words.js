// Words, as a shell reads and writes them.

/** @param {string[]} words */
export const joinWords = (words) =>
  words.map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)).join(' ');

const GROUPED = /"((?:\\.|[^"\\])*)"|'([^']*)'|\\(['" ])/g;
const WORD = new RegExp(`(?:${GROUPED.source}|\\S)+`, 'g');

/** Quotes group. No other sign is special, as `$` and `;` are to a shell, and nor is a quote that is never closed. @param {string} text */
export const splitWords = (text) =>
  (text.match(WORD) ?? []).map((word) =>
    word.replace(GROUPED, (_, double, single, escaped) => double?.replace(/\\(["\\])/g, '$1') ?? single ?? escaped),
  );
