// The visitor's own program. Its text is written at once, so no reload is too quick; jars go where there is room for them.
import { get, set } from 'idb-keyval';
import { isWork, splitFiles } from './work.js';

/** @typedef {import('./work.js').Work} Work */

const KEY = `markvm draft ${new URL('.', location.href).pathname}`; // A host may have several playgrounds.
const otherTabs = new BroadcastChannel(KEY); // The browser tells them of new text, but not of new jars.
/** @type {Work['files']} */
let savedBinaries = {};

/** @returns {Promise<Work | undefined>} */
export async function loadDraft() {
  try {
    const work = JSON.parse(localStorage.getItem(KEY) ?? 'null');
    if (!isWork(work)) return undefined;
    savedBinaries = (await get(KEY).catch(() => undefined)) ?? {};
    return { ...work, files: { ...work.files, ...savedBinaries } };
  } catch {
    return undefined; // Storage is turned off, which saveDraft reports.
  }
}

/** @param {Work} work */
export async function saveDraft(work) {
  const { text, binaries } = splitFiles(work);
  localStorage.setItem(KEY, JSON.stringify(text));
  if (Object.keys({ ...binaries, ...savedBinaries }).every((name) => binaries[name] === savedBinaries[name])) return;
  savedBinaries = binaries;
  await set(KEY, binaries);
  otherTabs.postMessage('saved');
}

/** A tab that kept an older draft would write it over the newer one. @param {() => Promise<void>} takeUp */
export function whenSavedElsewhere(takeUp) {
  let turn = Promise.resolve();
  const inTurn = () => (turn = turn.then(takeUp));
  addEventListener('storage', ({ key }) => key === KEY && inTurn());
  otherTabs.onmessage = inTurn;
  addEventListener('pageshow', ({ persisted }) => persisted && inTurn()); // Back brings a page that heard nothing meanwhile.
}
