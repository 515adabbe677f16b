// javac, running on a VM that stays alive, since its first compilation takes many times as long as the later ones.
// A run's launcher (vm/launch) starts "javac" as it would natively; the request comes here, with that run's files.
import { loadEngine, loadJdk } from './downloads.js';
import { sameEntry } from './files.js';
import { Process } from './process.js';

/** @typedef {import('./files.js').Entry} Entry */
/** @typedef {{words: string[], entries: Entry[]}} JavacJob the first word is the file for its messages */
/** @typedef {{status: number, entries: Entry[]}} JavacResult with the files that it wrote */

/** @type {Process | undefined} */
let server;
/** @type {Promise<unknown>} Jobs take turns. */
let queue = Promise.resolve();
/** @type {{job: JavacJob, result: JavacResult}[]} So that running again with other options compiles nothing. */
let recent = [];
const MOST_RECENT = 4;

function stopServer() {
  server?.end();
  server = undefined;
}

/** Once the downloads are there. */
export function keepJavacWarm() {
  if (server || !loadEngine.value || !loadJdk.value) return;
  server = new Process(loadEngine.value);
  server.getReady();
  server.onNews = ({ kind }) => (kind === 'crash' || kind === 'exit') && stopServer();
  const words = ['-Xms128m', '-Xss8m', '-cp', '/jdk/markvm', 'JavacServer'];
  server.send({ kind: 'start', words, environment: {}, entries: [], outputBytes: Infinity, resultFolder: '/work/' });
}

/** @type {(a: JavacJob, b: JavacJob) => boolean} */
const sameJob = (a, b) =>
  a.words.join('\0') === b.words.join('\0') &&
  a.entries.length === b.entries.length &&
  a.entries.every((entry, at) => sameEntry(entry, b.entries[at]));

/** javac is most likely nearly done with a job that nobody wants any more, and a new one would start cold. */
const PATIENCE_MILLIS = 3000;

/** @type {(job: JavacJob, signal: AbortSignal) => Promise<JavacResult>} */
function askServer(job, signal) {
  keepJavacWarm();
  const asked = /** @type {Process} */ (server);
  let isAnswered = false;
  let printed = '';
  return new Promise((resolve) => {
    /** @param {string} cause */
    const giveUp = (cause) => {
      if (isAnswered) return;
      isAnswered = true;
      stopServer();
      const bytes = new TextEncoder().encode(`javac has stopped: ${cause}\n`);
      resolve({ status: 4, entries: [{ path: job.words[0], bytes }] });
    };
    signal.addEventListener('abort', () => setTimeout(giveUp, PATIENCE_MILLIS, 'it took too long'));
    asked.onNews = (news) => {
      if (news.kind === 'output') printed += news.pieces.map(({ text }) => text).join('');
      if (news.kind === 'crash' || news.kind === 'exit') {
        giveUp(news.kind === 'crash' ? news.cause : printed);
        stopServer();
      } else if (news.kind === 'served') {
        isAnswered = true;
        const result = { status: Number(printed.trim().split('\n').pop()), entries: news.entries };
        // An annotation processor is somebody else's code, which must not stay to see the next program.
        const log = result.entries.find(({ path }) => path === job.words[0])?.bytes;
        if (!(result.status <= 1) || /^Round 1:$/m.test(new TextDecoder().decode(log))) stopServer();
        else recent = [{ job, result }, ...recent].slice(0, MOST_RECENT);
        resolve(result);
      }
    };
    asked.send({ kind: 'serve', entries: job.entries, line: `${job.words.join('\0')}\0\0` });
  });
}

/** @type {(job: JavacJob, signal: AbortSignal) => Promise<JavacResult>} */
export function runJavac(job, signal) {
  const result = queue.then(() => {
    signal.throwIfAborted();
    return recent.find((old) => sameJob(old.job, job))?.result ?? askServer(job, signal);
  });
  queue = result.catch(() => {});
  return result;
}
