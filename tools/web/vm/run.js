// Sees one run through: serves what its VM asks for, and ends it if it passes a limit.
import { Children } from './children.js';
import { loadEngine, loadJdk } from './downloads.js';
import { keepJavacWarm, runJavac } from './javac.js';
import { Process, keepSpareProcess, takeProcess } from './process.js';

/**
 * @typedef {object} Run
 * @property {string[]} words what follows `markvm` on a command line
 * @property {Record<string, string | Uint8Array>} [files] by path, from the current folder
 * @property {string | Uint8Array} [stdin]
 * @property {Record<string, string>} [environment]
 * @property {(text: string) => void} [onStdout] it and onStderr are called in the order of writing
 * @property {(text: string) => void} [onStderr] the trace comes here, and so do the messages about limits
 * @property {import('./downloads.js').OnProgress} [onProgress] for the downloads that it turns out to need
 * @property {AbortSignal} [signal] ends it at once, and the promise rejects with the signal's reason
 * @property {AbortSignal} [interrupt] is Ctrl-C: it ends within a second or two, with its record or report complete
 * @property {number} [seconds] it is interrupted after so long, not counting downloads; 60 by default, or Infinity
 * @property {number} [outputBytes] likewise, after so much on stdout and stderr together; 4 MB by default
 * @property {(count: number) => void} [onChildEnd] as `explore` or `compare` finishes each run
 * @property {{entries: import('./files.js').Entry[], onChannel: (text: string) => void}} [asChild] for children.js alone
 */

/**
 * @typedef {object} Result
 * @property {number} status
 * @property {Record<string, Uint8Array>} files those under the current folder that it made or changed
 * @property {'interrupt' | 'time' | 'output' | 'crash'} [stoppedBy] if it did not end by itself
 */

const GRACE_MILLIS = 2000;
const STATUS_CRASHED = 134;
const STATUS_KILLED = 137;

/** @param {string | Uint8Array} contents */
const bytesOf = (contents) => (typeof contents === 'string' ? new TextEncoder().encode(contents) : contents);

/** @param {Run['files']} files */
function placeFiles(files = {}) {
  return Object.entries(files).map(([name, contents]) => {
    if (name.split('/').some((part) => ['', '.', '..'].includes(part)) || name.includes('\0')) {
      throw new TypeError(`"${name}" is not a file's path from the current folder`);
    }
    return { path: `/work/${name}`, bytes: bytesOf(contents) };
  });
}

/**
 * @param {Run} job
 * @param {string} [resultFolder] whose files come back
 * @returns {Promise<Result>}
 */
export function runToEnd(job, resultFolder = '/work/') {
  const { words, signal, interrupt, onProgress, seconds = 60, outputBytes = 4 << 20 } = job;
  const over = new AbortController();
  const listeners = [job.onStdout, job.onStderr, job.asChild?.onChannel];
  const children = new Children(job, runToEnd);
  /** @type {Process | undefined} */
  let process;
  /** @type {Result['stoppedBy']} */
  let stoppedBy;
  /** @type {string | undefined} */
  let explanation;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;

  /** @type {Promise<Result>} */
  const ending = new Promise((resolve, reject) => {
    /** @type {(status: number, entries?: import('./files.js').Entry[]) => void} */
    const finish = (status, entries = []) => {
      over.abort();
      if (explanation) job.onStderr?.(`\nmarkvm: ${explanation}\n`);
      const files = entries.flatMap(({ path, bytes }) => (bytes ? [[path.slice(resultFolder.length), bytes]] : []));
      resolve({ status, files: Object.fromEntries(files), ...(stoppedBy && { stoppedBy }) });
    };

    /** @type {(cause: Result['stoppedBy'], why?: string) => void} */
    const stop = (cause, why) => {
      if (stoppedBy) return;
      [stoppedBy, explanation] = [cause, why];
      clearTimeout(timer);
      timer = setTimeout(finish, process ? GRACE_MILLIS : 0, STATUS_KILLED);
      children.stop();
      process?.send({ kind: 'interrupt' });
    };

    const startClock = () => {
      if (stoppedBy || over.signal.aborted || seconds * 1000 >= 2 ** 31) return;
      timer = setTimeout(stop, seconds * 1000, 'time', `the program was stopped after ${seconds} s; does it ever end?`);
    };

    /** @param {import('./worker.js').News} news */
    const hear = async (news) => {
      if (news.kind === 'output') {
        for (const { stream, text } of news.pieces) listeners[stream - 1]?.(text);
      } else if (news.kind === 'flood') {
        stop('output', `the program was stopped after ${outputBytes} bytes of output, which is all that a page can take`);
      } else if (news.kind === 'needsJdk') {
        if (!stoppedBy) clearTimeout(timer);
        process?.send({ kind: 'jdk', files: await loadJdk(onProgress) });
        startClock();
      } else if (news.kind === 'javac') {
        process?.send({ kind: 'compiled', ...(await runJavac(news.job, over.signal)) });
      } else if (news.kind === 'startChild') {
        children.start(news.job);
      } else if (news.kind === 'awaitChild') {
        process?.send({ kind: 'childEnded', ...(await children.wait()) });
      } else if (news.kind === 'crash') {
        [stoppedBy, explanation] = ['crash', `the VM crashed: ${news.cause}`];
        finish(STATUS_CRASHED);
      } else if (news.kind === 'exit') {
        finish(news.status, news.entries);
      }
    };

    const start = async () => {
      signal?.throwIfAborted();
      signal?.addEventListener('abort', () => reject(signal.reason), { signal: over.signal });
      interrupt?.addEventListener('abort', () => stop('interrupt'), { signal: over.signal });
      if (interrupt?.aborted) stop('interrupt');
      const entries = job.asChild?.entries ?? placeFiles(job.files);
      if (words.some((word) => word.endsWith('.java'))) loadJdk(onProgress).then(keepJavacWarm, reject);
      const engine = await loadEngine(onProgress);
      if (over.signal.aborted || stoppedBy) return;
      process = job.asChild ? new Process(engine) : takeProcess(engine); // Of many, each gets only what it asks for.
      process.onNews = (news) => hear(news).catch(reject);
      const { environment = {}, stdin = '' } = job;
      process.send({ kind: 'input', bytes: bytesOf(stdin), isLast: true });
      process.send({ kind: 'start', words, environment, entries, outputBytes, resultFolder, hasChannel: 'asChild' in job });
      startClock();
    };
    start().catch(reject);
  });

  return ending.finally(() => {
    over.abort();
    clearTimeout(timer);
    children.stop();
    process?.end();
    if (!job.asChild) keepSpareProcess();
  });
}
