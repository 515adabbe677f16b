// The command behind the Layout tab.
import { textSources } from './work.js';

/** Options that change a layout, or that say where classes are and how to compile them. */
const OF_USE = /^(--(like|header|encoding|source|class-path)=|--enable-preview$|-XX:)/;
const OF_USE_WITH_NEXT_WORD = /^(-cp|-classpath|--class-path|--source)$/;
/** In Java or in assembly, which puts the modifiers and the package after the keyword. */
const DECLARATION = /\b(?:class|record|enum|interface)\s+(?:(?:public|final|abstract)\s+)*(?:\S+\/)?([\p{L}\d_]+)/gu;

/**
 * The file that declares the class of `Node`, `Tree.Node` or `Node[3]`.
 * @type {(files: import('./work.js').Work['files'], typed: string) => string | undefined}
 */
function sourceOf(files, typed) {
  const name = typed.startsWith('java.') ? undefined : /([^.$/[]+)(\[.*)?$/.exec(typed)?.[1];
  return textSources(files).find(({ text }) => [...text.matchAll(DECLARATION)].some(([, declared]) => declared === name))?.name;
}

/**
 * @param {import('./work.js').Work} work
 * @param {string[]} classPath
 * @param {string} typed a class, or nothing for those of the program
 */
export function layoutWords({ files, program, options }, classPath, typed) {
  const useful = options.filter((word, at) => OF_USE.test(word) || [word, options[at - 1]].some((each) => OF_USE_WITH_NEXT_WORD.test(each)));
  const source = typed ? sourceOf(files, typed) : program;
  return ['layout', ...useful, ...classPath, ...[source ?? '', typed].filter(Boolean)];
}
