// markvm in a browser: all that a page needs. Each run is a fresh VM in workers of its own, which see nothing but the
// files that they are given. The page must be cross-origin isolated: see missingFeatures.
import { BUILD, loadEngine, loadJdk } from './downloads.js';
import { readDiagnostics } from './diagnostics.js';
import { keepJavacWarm } from './javac.js';
import { keepSpareProcess } from './process.js';
import { runToEnd } from './run.js';

/** @typedef {import('./downloads.js').Progress} Progress */
/** @typedef {import('./diagnostics.js').Diagnostic} Diagnostic */
/** @typedef {import('./run.js').Run} Run */
/** @typedef {import('./run.js').Result} Result */

/** Of markvm, and of the JDK that the site was built with, such as "25.0.1". Links are the same only on the same JDK. */
export const versions = { markvm: BUILD.markvmVersion, jdk: BUILD.jdkVersion };

/**
 * What this browser or this page lacks, in words for the visitor. Empty if markvm can run.
 * @returns {string[]}
 */
export function missingFeatures() {
  /** A module with one function, whose code is given. @param {number[]} code */
  const accepts = (code) => {
    const head = [0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0];
    return WebAssembly.validate(new Uint8Array([...head, 10, code.length + 4, 1, code.length + 2, 0, ...code, 11]));
  };
  if (typeof WebAssembly === 'undefined') return ['WebAssembly'];
  const features = {
    "WebAssembly's tail calls": accepts([0x12, 0]),
    "WebAssembly's exceptions": accepts([0x06, 0x40, 0x19, 0x0b]),
    'DecompressionStream, to unpack downloads': typeof DecompressionStream !== 'undefined',
    'memory that threads can share (the page must be cross-origin isolated)': globalThis.crossOriginIsolated,
    SharedArrayBuffer: !globalThis.crossOriginIsolated || typeof SharedArrayBuffer !== 'undefined',
  };
  return Object.entries(features).flatMap(([name, isPresent]) => (isPresent ? [] : [name]));
}

/**
 * Downloads the VM, once, and with `jdk` the class library too, and gets a VM ready for the next run. `run` and `compile`
 * download what they need by themselves, so this only saves time. After a failure it may be called again.
 * @param {{jdk?: boolean, onProgress?: (progress: Progress) => void}} [options]
 * @returns {Promise<void>}
 */
export async function load({ jdk = false, onProgress } = {}) {
  await Promise.all([loadEngine(onProgress), jdk && loadJdk(onProgress)]);
  if (jdk) keepJavacWarm();
  keepSpareProcess();
}

/**
 * Runs one command line: a program with any options, or a subcommand such as decode, layout, explore or compare.
 * It rejects only if `signal` aborts it, or if a download fails. Several may run at once.
 *
 *     const { status, files } = await run({
 *       words: ['--trace', '--record=run.jsonl', 'Main.java'],
 *       files: { 'Main.java': source },
 *       onStdout: show,
 *       onStderr: show,
 *     });
 *
 * @param {Run} job
 * @returns {Promise<Result>}
 */
export function run(job) {
  return runToEnd(job);
}

/**
 * @typedef {object} Compiled
 * @property {string | undefined} mainClass such as "a/b/Main"; undefined if it did not compile
 * @property {Record<string, Uint8Array>} classes by path, such as "a/b/Main.class"; none for assembly
 * @property {Diagnostic[]} diagnostics
 * @property {string} messages all that the command would have printed
 */

/**
 * Compiles a program as `run` would, but does not run it. `run` takes sources, so this is for showing errors; a run of
 * the same files afterwards does not compile them again.
 * @param {object} job
 * @param {Run['files']} job.files
 * @param {string} [job.program] by default, the first of the files that ends in .java or .j
 * @param {string[]} [job.options] markvm's, such as -cp and --encoding
 * @param {AbortSignal} [job.signal]
 * @param {Run['onProgress']} [job.onProgress]
 * @returns {Promise<Compiled>}
 */
export async function compile({ files = {}, program, options = [], signal, onProgress }) {
  program ??= Object.keys(files).find((name) => /\.(java|j)$/.test(name));
  if (program === undefined) throw new TypeError('there is no .java or .j file to compile');
  let printed = '';
  let messages = '';
  const result = await runToEnd(
    {
      words: [...options, program],
      files,
      environment: { MARKVM_COMPILE_ONLY: '1' },
      onStdout: (text) => (printed += text),
      onStderr: (text) => (messages += text),
      signal,
      onProgress,
    },
    '/cache/',
  );
  const [mainClass, folder] = result.status === 0 ? printed.split('\n') : [];
  const start = `${folder}/`.slice('/cache/'.length);
  const classes = Object.entries(result.files)
    .filter(([path]) => path.startsWith(start) && path.endsWith('.class'))
    .map(([path, bytes]) => [path.slice(start.length), bytes]);
  return { mainClass, classes: Object.fromEntries(classes), diagnostics: readDiagnostics(messages), messages };
}

export { readDiagnostics };
