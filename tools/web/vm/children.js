// The runs that `explore` and `compare` ask for, each a VM of its own. tools/web/wasm/batch.c is the other side.

/** @typedef {import('./files.js').Entry} Entry */
/** @typedef {{index: number, seconds: number, words: string[], entries: Entry[]}} ChildJob with its parent's files */
/** @typedef {{status: number, entries: Entry[]}} Answer the child's index, or -1 after an interrupt, and its news as files */

const INTERRUPTED = { status: -1, entries: [] };

export class Children {
  /** @type {Map<number, Promise<Answer>>} Those whose end has not been told yet. */
  #running = new Map();
  #stopper = new AbortController();
  #ended = 0;
  #parent;
  #run;

  /**
   * @param {import('./run.js').Run} parent
   * @param {typeof import('./run.js').runToEnd} run
   */
  constructor(parent, run) {
    this.#parent = parent;
    this.#run = run;
  }

  /** @param {ChildJob} job */
  start(job) {
    const ending = this.#runChild(job);
    ending.catch(() => {}); // `wait` hears of it.
    this.#running.set(job.index, ending);
  }

  /** For whichever ends next. @returns {Promise<Answer>} */
  async wait() {
    try {
      const answer = await Promise.race(this.#running.values());
      this.#running.delete(answer.status);
      this.#parent.onChildEnd?.(++this.#ended);
      return answer;
    } catch (error) {
      if (this.#stopper.signal.aborted) return INTERRUPTED;
      throw error;
    }
  }

  /** Those that are started later too. */
  stop() {
    this.#stopper.abort();
  }

  /** @type {(job: ChildJob) => Promise<Answer>} */
  async #runChild({ index, seconds, words, entries }) {
    const { stdin, environment, outputBytes, onProgress } = this.#parent;
    const texts = { stdout: '', stderr: '', channel: '' };
    const began = performance.now();
    const { status, stoppedBy } = await this.#run({
      ...{ words, seconds, stdin, environment, outputBytes, onProgress, signal: this.#stopper.signal },
      onStdout: (text) => (texts.stdout += text),
      onStderr: (text) => (texts.stderr += text),
      asChild: { entries, onChannel: (text) => (texts.channel += text) },
    });
    const nanos = Math.round((performance.now() - began) * 1e6);
    const news = Object.entries({ ...texts, status, nanos, late: stoppedBy === 'time' || stoppedBy === 'output' });
    const files = news.map(([name, value]) => ({ path: `/tmp/child/${name}`, bytes: new TextEncoder().encode(String(value)) }));
    return { status: index, entries: files };
  }
}
