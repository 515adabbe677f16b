// One thing at a time runs for the visitor. This is its Stop button, its status line and its downloads' progress.
import { byId, messageOf } from './dom.js';

/** @typedef {{text: string, isBad?: boolean}} Outcome */
/** @typedef {{signal: AbortSignal, interrupt: AbortSignal, onProgress: typeof showProgress, seconds: number}} Limits */

const SECONDS = 60;
const DOWNLOADS = { vm: 'the JVM', jdk: 'Java’s library and compiler' };
export const LACKS_LIBRARY = { sign: '--jdk=none rules out', advice: 'The program needs the whole library. Remove --jdk=none under “More options”.' };
/** @type {[RegExp, string][]} Why a run failed, by what it wrote to standard error. */
const CAUSES = [
  [/^markvm: deadlock/m, 'Deadlock: no thread can go on.'],
  [/^Exception in thread .*unable to create native thread/m, 'The program starts more threads than the 128 that a tab can have.'],
  [new RegExp(LACKS_LIBRARY.sign), LACKS_LIBRARY.advice],
  [/^Exception in thread .*OutOfMemoryError/m, 'The program ran out of memory.'],
  [/^\tat java.base\/java.util.Scanner.(throwFor|nextLine)/m, 'The program lacks input that it can read. Give it under “More options”.'],
  [/^Exception in thread /m, 'An exception ended the program.'],
  [/^markvm: .*to use JOL/m, 'The program needs JOL. Drop jol-core’s jar on this page.'],
  [/^markvm: .*this line is not UTF-8/m, 'The program is not UTF-8. Name its encoding under “More options”.'],
  [/^markvm: .*compilation failed/m, 'The program does not compile.'],
  [/^markvm: .*has no method public static void main/m, 'The program has no main method.'],
];
/** @type {[RegExp, string][]} What can go wrong although the exit status is 0. */
const FLAWS = [
  [/^Exception in thread /m, 'Finished, but an exception ended a thread.'],
  [/^markvm: data race/m, 'Finished, with a data race.'],
];
/** @type {Map<string, import('../../vm/markvm.js').Progress>} Those under way. */
const downloads = new Map();
/** @type {AbortController | undefined} */
let current;

/** @type {(text: string, mood?: 'good' | 'busy' | 'bad') => void} */
export function showStatus(text, mood = 'good') {
  byId('status').textContent = text;
  byId('status').dataset.mood = mood;
}

/** With nothing, it forgets the downloads: they have failed. @param {import('../../vm/markvm.js').Progress} [progress] */
export function showProgress(progress) {
  if (!progress) downloads.clear();
  else if (progress.loaded < progress.total) downloads.set(progress.what, progress);
  else downloads.delete(progress.what);
  const [shown] = downloads.values();
  byId('download').hidden = !shown;
  if (!shown) return;
  const [loaded, total] = [shown.loaded, shown.total].map((bytes) => (bytes / 1e6).toFixed(1));
  byId('download-text').textContent = `Downloading ${DOWNLOADS[shown.what]}, once: ${loaded} of ${total} MB`;
  Object.assign(byId('download').children[1], { max: shown.total, value: shown.loaded });
}

/** @param {unknown} error */
export function showFailure(error) {
  showProgress();
  const advice = error instanceof TypeError ? ' Is the network there? Run tries again.' : '';
  showStatus(`That did not work: ${messageOf(error).replace(/\.$/, '')}.${advice}`, 'bad');
}

export const isBusy = () => current !== undefined;

export function abandonJob() {
  current?.abort();
  current = undefined;
  const stop = byId('stop', HTMLButtonElement);
  if (document.activeElement === stop) byId('run').focus();
  stop.disabled = true;
}

/**
 * Stop asks the VM to end, which keeps the replay so far. A second press does not wait for it.
 * @param {string} doing
 * @param {(limits: Limits) => Promise<Outcome>} job
 */
export async function startJob(doing, job) {
  abandonJob();
  const { signal } = (current = new AbortController());
  const interrupt = new AbortController();
  const stop = byId('stop', HTMLButtonElement);
  stop.disabled = false;
  stop.onclick = () => {
    if (interrupt.signal.aborted) abandonJob();
    showStatus(signal.aborted ? 'Stopped.' : 'Stopping…', signal.aborted ? 'good' : 'busy');
    interrupt.abort();
  };
  showStatus(doing, 'busy');
  try {
    const { text, isBad } = await job({ signal, interrupt: interrupt.signal, onProgress: showProgress, seconds: SECONDS });
    if (!signal.aborted) showStatus(text, isBad ? 'bad' : 'good');
  } catch (error) {
    if (signal.aborted) return;
    if (interrupt.signal.aborted) showStatus('Stopped.');
    else showFailure(error);
  }
  if (!signal.aborted) abandonJob();
}

/** How a run ended, in words. @type {(result: import('../../vm/markvm.js').Result, stderr: string) => Outcome} */
export function outcomeOf({ status, stoppedBy }, stderr) {
  if (stoppedBy === 'interrupt') return { text: 'Stopped.' };
  const reasons = {
    time: `Stopped after ${SECONDS} seconds. Does the program ever end?`,
    output: 'Stopped: it wrote more than a page can take. Does it print, or lock, in an endless loop?',
    crash: 'The VM crashed. The next run gets a new one.',
  };
  if (stoppedBy) return { text: reasons[stoppedBy], isBad: true };
  const text = (status === 0 ? FLAWS : CAUSES).find(([sign]) => sign.test(stderr))?.[1];
  if (text) return { text, isBad: true };
  return status === 0 ? { text: 'Finished.' } : { text: `Ended with exit status ${status}.`, isBad: true };
}
