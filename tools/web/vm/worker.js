// One VM, from the inside. This worker holds its files and answers its questions (tools/web/wasm/host.h); the VM's threads
// are further workers, in which the same script runs only Emscripten's part.
import createEngine from 'markvm-engine';
import { Files } from './files.js';
import { CHANNEL, Input, Output, openStream } from './streams.js';

/** @typedef {import('./files.js').Entry} Entry */

/**
 * From the page. `serve` is for javac's VM: it replaces the files and sends a line of input, and `served` comes back when
 * the program asks for more.
 * @typedef {{kind: 'prepare', engine: import('./downloads.js').Engine}
 *   | {kind: 'jdk', files: Record<string, Uint8Array>}
 *   | {kind: 'input', bytes: Uint8Array, isLast: boolean}
 *   | {kind: 'start', words: string[], environment: Record<string, string>, entries: Entry[], outputBytes: number,
 *      resultFolder: string, hasChannel?: boolean}
 *   | {kind: 'compiled'} & import('./javac.js').JavacResult
 *   | {kind: 'childEnded'} & import('./children.js').Answer
 *   | {kind: 'serve', entries: Entry[], line: string}
 *   | {kind: 'threads' | 'interrupt' | 'end'}} Order
 */

/**
 * To the page.
 * @typedef {{kind: 'output', pieces: import('./streams.js').Piece[]}
 *   | {kind: 'flood'}
 *   | {kind: 'needsJdk'}
 *   | {kind: 'javac', job: import('./javac.js').JavacJob}
 *   | {kind: 'served', entries: Entry[]}
 *   | {kind: 'startChild', job: import('./children.js').ChildJob}
 *   | {kind: 'awaitChild'}
 *   | {kind: 'crash', cause: string}
 *   | {kind: 'exit', status: number, entries: Entry[]}} News
 */

const OWN_FOLDERS = ['/work', '/cache'];
const ENVIRONMENT = { JAVA_HOME: '/jdk', HOME: '/work', XDG_CACHE_HOME: '/cache', PWD: '/work', LANG: 'en_US.UTF-8' };
const THREADS_AT_HAND = { core: 3, jdk: 7 };
const LINGER_MILLIS = 2500;
const POLL_MILLIS = 50;
const SIGINT = 2;
const PAGE_BYTES = 1 << 16;

/** @param {News} news */
const tell = (news) => {
  if (news.kind !== 'output') output.flush();
  postMessage(news);
};
const input = new Input();
const output = new Output(tell);

/** @type {EmscriptenModule} */
let engine;
/** @type {Files} */
let files;
/** @type {WebAssembly.Memory} */
let memory;
/** The address of the JDK's image, once it is in memory. */
let image = 0;
/** @type {((answer: number) => void) | undefined} For the question that the page is working on. */
let answerPage;
/** @type {() => Entry[]} */
let results = () => [];
let isServing = false;

/** Address space is scarce on a phone, and all that a memory may grow to is set aside at once. */
function createMemory(megabytes = 2048) {
  try {
    return new WebAssembly.Memory({ initial: (16 << 20) / PAGE_BYTES, maximum: megabytes * 16, shared: true });
  } catch (error) {
    if (megabytes <= 256) throw error;
    return createMemory(megabytes / 2);
  }
}

/** @param {number} count */
function keepThreadsAtHand(count) {
  const { PThread } = engine;
  while (PThread.unusedWorkers.length + PThread.runningWorkers.length < count) {
    PThread.allocateUnusedWorker();
    PThread.loadWasmModuleToWorker(PThread.unusedWorkers[PThread.unusedWorkers.length - 1]);
  }
}

/** @type {(news: News) => Promise<number>} */
function askPage(news) {
  tell(news);
  return new Promise((resolve) => (answerPage = resolve));
}

/** @type {(words: string[]) => Promise<number>} */
async function answer([request, ...words]) {
  if (request === 'jdk') return image || askPage({ kind: 'needsJdk' });
  if (request === 'javac') return askPage({ kind: 'javac', job: { words, entries: files.read(OWN_FOLDERS) } });
  if (request === 'exit') return askPage({ kind: 'exit', status: Number(words[0]), entries: results() });
  if (request === 'wait') return askPage({ kind: 'awaitChild' });
  if (request === 'start') {
    const [index, seconds] = words.splice(0, 2).map(Number);
    tell({ kind: 'startChild', job: { index, seconds, words, entries: files.read(OWN_FOLDERS) } });
    return 0;
  }
  if (isServing && input.wouldBlock) tell({ kind: 'served', entries: results() });
  await input.ready();
  return 0;
}

/** @param {import('./downloads.js').Engine} parts */
async function prepare({ module, script }) {
  memory = createMemory();
  engine = await createEngine({
    wasmMemory: memory,
    mainScriptUrlOrBlob: script,
    thisProgram: 'markvm',
    noFSInit: true,
    instantiateWasm: (imports, done) => done(new WebAssembly.Instance(module, imports), module),
    onQuestion: (question, words) => answer(words).then((value) => engine._host_answer(question, value), crash),
    onExit: (status) => tell({ kind: 'exit', status: status & 0xff, entries: results() }),
    onAbort: crash,
    printErr: () => {}, // Of calls that Emscripten lacks, which fail with an errno as well.
  });
  if (navigator.userAgent.includes('Chrome/')) engine._host_dispatch_by_switch(); // See tools/web/wasm/handlers.c.
  files = new Files(engine);
  for (const number of [0, 1, 2]) openStream(number, engine.FS, memory, input, output);
  files.write(OWN_FOLDERS.map((path) => ({ path })));
  engine.FS.chdir('/work');
}

/** The image goes where C can read it in place. Every file is this VM's own copy. @param {Record<string, Uint8Array>} jdk */
function mountJdk(jdk) {
  const { 'lib/modules': modules, ...others } = jdk;
  image = engine._system_reserve(modules.length);
  if (!image) throw new Error('there is no memory for the JDK');
  const copy = new Uint8Array(memory.buffer, image, modules.length);
  copy.set(modules);
  files.write(Object.entries(others).map(([name, bytes]) => ({ path: `/jdk/${name}`, bytes })));
  files.lend('/jdk/lib/modules', copy);
  answerPage?.(image);
}

/** @param {Order} order */
async function obey(order) {
  if (order.kind === 'prepare') {
    await prepare(order.engine);
  } else if (order.kind === 'jdk') {
    if (!image) mountJdk(order.files);
  } else if (order.kind === 'threads') {
    keepThreadsAtHand(image ? THREADS_AT_HAND.jdk : THREADS_AT_HAND.core);
  } else if (order.kind === 'input') {
    input.supply(order.bytes, order.isLast);
  } else if (order.kind === 'start') {
    files.write(order.entries);
    results = () => files.changed([order.resultFolder], order.entries);
    output.bytesLeft = order.outputBytes;
    if (order.hasChannel) openStream(CHANNEL, engine.FS, memory, input, output);
    for (const [name, value] of Object.entries({ ...ENVIRONMENT, ...order.environment })) {
      engine.ccall('setenv', null, ['string', 'string', 'number'], [name, value, 1]);
    }
    engine.callMain([...order.words]);
  } else if (order.kind === 'compiled' || order.kind === 'childEnded') {
    files.write(order.entries);
    answerPage?.(order.status);
  } else if (order.kind === 'serve') {
    files.empty(OWN_FOLDERS);
    files.write(order.entries);
    results = () => files.changed(OWN_FOLDERS, order.entries);
    isServing = true;
    input.supply(new TextEncoder().encode(order.line), false);
  } else if (order.kind === 'interrupt') {
    engine._raise(SIGINT);
  } else {
    end();
  }
}

/**
 * Chromium stops a busy worker by force only two seconds after it was told to, and only if its parent is still there to
 * do it. Were this worker ended first, a thread in an endless loop would run for as long as the tab is open.
 */
function end() {
  engine?.PThread.terminateAllThreads();
  setInterval(() => engine?._host_make_threads_poll(), POLL_MILLIS);
  setTimeout(() => self.close(), LINGER_MILLIS);
}

/** Emscripten throws ExitStatus to leave a call that has ended the program. @param {unknown} cause */
function crash(cause) {
  if (Object(cause).name !== 'ExitStatus') tell({ kind: 'crash', cause: String(Object(cause).message ?? cause) });
}

if (self.name === 'markvm') {
  let orders = Promise.resolve();
  self.onmessage = ({ data }) => (orders = orders.then(() => obey(data)).catch(crash));
}
