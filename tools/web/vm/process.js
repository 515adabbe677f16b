// One VM, as the page sees it: a worker (worker.js) that starts more workers for its threads. It runs one command line.
import { loadEngine, loadJdk } from './downloads.js';

/** @typedef {import('./worker.js').Order} Order */
/** @typedef {import('./worker.js').News} News */

const STUCK_MILLIS = 10000;

export class Process {
  /** @type {(news: News) => void} */
  onNews = () => {};
  /** @type {News | undefined} Set if it broke, which it may do before anybody listens. */
  crash;
  #worker;

  /** @param {import('./downloads.js').Engine} engine */
  constructor(engine) {
    this.#worker = new Worker(engine.script, { name: 'markvm' });
    /** @param {News} news */
    const hear = (news) => {
      if (news.kind === 'crash') this.crash = news;
      this.onNews(news);
    };
    this.#worker.onmessage = ({ data }) => hear(data);
    this.#worker.onerror = (event) => {
      event.preventDefault();
      hear({ kind: 'crash', cause: event.message ?? 'its worker did not start' });
    };
    this.send({ kind: 'prepare', engine });
  }

  /** Does now what a run would otherwise wait for, whether or not it will turn out to need it. */
  getReady() {
    if (loadJdk.value) this.send({ kind: 'jdk', files: loadJdk.value });
    this.send({ kind: 'threads' });
  }

  /** @param {Order} order */
  send(order) {
    this.#worker.postMessage(order);
  }

  /** Its threads and its memory go within seconds. It ends itself, as worker.js explains, unless it is stuck. */
  end() {
    this.#worker.onmessage = null;
    this.send({ kind: 'end' });
    setTimeout(() => this.#worker.terminate(), STUCK_MILLIS);
  }
}

/** @type {Process | undefined} */
let spare;

/** Starting workers takes longer than most programs do, so it is done while the visitor reads or types. */
export function keepSpareProcess() {
  if (!loadEngine.value) return;
  spare ??= new Process(loadEngine.value);
  spare.getReady();
}

/** @param {import('./downloads.js').Engine} engine */
export function takeProcess(engine) {
  if (spare?.crash) spare.end();
  const process = spare && !spare.crash ? spare : new Process(engine);
  process.getReady();
  spare = undefined;
  return process;
}
