// What the visitor is working on, and the command line that it comes to.

/**
 * @typedef {object} Work
 * @property {Record<string, string | Uint8Array>} files by name. Text is a string
 * @property {string} program one of the files
 * @property {string[]} options markvm's
 * @property {string[]} args the program's
 * @property {string} stdin
 */

/** @param {string} name */
export const isAssembly = (name) => /\.j$/i.test(name);
/** @param {string} name */
export const isJar = (name) => /\.jar$/i.test(name);
/** @param {string} name */
export const isSource = (name) => /\.(java|j)$/i.test(name);
/** @param {string} name */
export const isRunnable = (name) => /\.(java|j|class|jar)$/i.test(name);
/** One that could pass for an option, a path or a list is not. @param {string} name */
export const isFileName = (name) => /^[^-@./:\\\0][^/:\\\0]{0,200}$/.test(name) && name !== '__proto__';

/** For what comes from a link or from storage. @type {(value: any) => value is Work} */
export function isWork(value) {
  const { files, program, options, args, stdin } = Object(value);
  /** @param {unknown} list */
  const areWords = (list) => Array.isArray(list) && list.every((word) => typeof word === 'string');
  const areFiles = Object.entries(Object(files)).every(([name, text]) => isFileName(name) && typeof text === 'string');
  const hasFiles = typeof files === 'object' && files !== null && areFiles;
  return hasFiles && areWords([program, stdin]) && isFileName(program) && areWords(options) && areWords(args);
}

/** Parts text, which a link can hold, from jars and the like. @param {Work} work */
export function splitFiles(work) {
  const entries = Object.entries(work.files);
  return {
    text: { ...work, files: Object.fromEntries(entries.filter(([, contents]) => typeof contents === 'string')) },
    binaries: Object.fromEntries(entries.filter(([, contents]) => typeof contents !== 'string')),
  };
}

/** The last of two wins, as in markvm. @type {(options: string[], name: string) => string} */
export const optionValue = (options, name) =>
  options.findLast((word) => word.startsWith(`--${name}=`))?.slice(name.length + 3) ?? '';

/** An empty value takes the option away. @type {(options: string[], name: string, value: string) => string[]} */
export const withOption = (options, name, value) => [
  ...options.filter((word) => !word.startsWith(`--${name}=`)),
  ...(value ? [`--${name}=${value}`] : []),
];

/** @param {string[]} options */
export const isRepeatable = (options) => options.some((word) => /^--(races|schedule|seed)\b/.test(word));

/** The sources that the editor can show. @type {(files: Work['files']) => {name: string, text: string}[]} */
export const textSources = (files) =>
  Object.entries(files).flatMap(([name, text]) => (isSource(name) && typeof text === 'string' ? { name, text } : []));

/** What would surprise the author of this program, once it has run. @param {Work} work */
export function caveatFor({ files, options, stdin }) {
  const sources = textSources(files).map(({ text }) => text).join('\n');
  if (stdin === '' && /\bSystem\.in\b|\breadln\(/.test(sources)) return 'It had no input; give that under “More options”.';
  const usesChance = /Random\b|\b(random|shuffle|nanoTime|currentTimeMillis|now|Date)\(/.test(sources);
  return usesChance && optionValue(options, 'seed') ? 'The seed fixes random numbers and the clock; clear it for real ones.' : '';
}

/** Every jar is on the class path, unless the options give one. @type {(work: Work, courseJars: string[]) => string[]} */
export function classPathWords({ files, program, options }, courseJars) {
  const jars = new Set([...Object.keys(files).filter(isJar), ...(isAssembly(program) ? [] : courseJars)]);
  jars.delete(program);
  const isGiven = options.some((word) => /^(-cp|-classpath|--class-path)\b/.test(word));
  return isGiven || jars.size === 0 ? [] : ['-cp', [...jars].join(':')];
}

/**
 * The ending that a program's text asks for, so that pasting assembly over Java just works.
 * @type {(name: string, text: string) => string}
 */
export function fittingName(name, text) {
  const hasDirectives = /^[ \t]*\.(class|interface|super|method)[ \t]+\w/m.test(text);
  if (hasDirectives) return name.replace(/\.java$/i, '.j');
  return /(\);|\{)[ \t]*$/m.test(text) ? name.replace(/\.j$/i, '.java') : name;
}
