// The results' card: its tabs, and what each asks of the VM.
import { compile, run } from '../../vm/markvm.js';
import { Console } from './console.js';
import { byId, saveFile } from './dom.js';
import { filterOf } from './filters.js';
import { findBugs, resetFinder } from './finder.js';
import { abandonJob, outcomeOf, showStatus, startJob } from './jobs.js';
import { layoutWords } from './layout.js';
import { FIRST_REVOCATION, LAST_PLACE, Replay } from './replay.js';
import { joinWords } from './words.js';
import { caveatFor, classPathWords, isAssembly } from './work.js';

/** @typedef {import('./work.js').Work} Work */
/** @typedef {Partial<import('./library.js').Command>} Command */
/** @typedef {typeof TABS[number]} Tab */

const TABS = /** @type {const} */ (['run', 'find', 'layout', 'bytecode', 'decode']);
const BATCHES = ['explore', 'compare']; // Each of their runs has a time limit of its own.
const EXPLORE_FOUND = 1;
const REPORT = '.replay.html'; // No file of the visitor's can have this name.

/**
 * Where the page scrolls, it goes to the results; or to the replay, if a step was asked for and both do not fit.
 * @type {(hasReplay: boolean, hasStep: boolean) => void}
 */
function scrollToResults(hasReplay, hasStep) {
  const { top, bottom, height } = byId('results').getBoundingClientRect();
  const cutsReplay = hasReplay && bottom > innerHeight;
  if (cutsReplay && height > innerHeight && hasStep) byId('replay').scrollIntoView({ block: 'end' });
  else if ((cutsReplay && height < innerHeight) || top > innerHeight / 2 || bottom < innerHeight / 2) byId('results').scrollIntoView();
}

export class Tools {
  #output = new Console(byId('output'));
  #consoles = Object.fromEntries(['layout', 'bytecode', 'decode'].map((tab) => [tab, new Console(byId(`${tab}-output`))]));
  #replay = new Replay();
  /** @type {Work['files'] | undefined} What the findings on show were found in. */
  #searched;
  #desk;
  #library;
  /** @type {import('./files.js').FilesCard['showReplayed']} The replay stands at this line of the work on show. */
  onReplayed = () => {};

  /**
   * @param {import('./desk.js').Desk} desk
   * @param {import('./library.js').Library} library
   */
  constructor(desk, library) {
    this.#desk = desk;
    this.#library = library;
    TABS.forEach((tab, at) => {
      byId(`tab-${tab}`).onclick = () => this.select(tab);
      byId(`tab-${tab}`).onkeydown = (event) => {
        const next = { ArrowLeft: at - 1, ArrowRight: (at + 1) % TABS.length, Home: 0, End: -1 }[event.key];
        if (next === undefined) return;
        event.preventDefault();
        this.select(TABS.at(next) ?? tab);
        byId(`tab-${TABS.at(next)}`).focus();
      };
      if (tab === 'run') return;
      byId(`${tab}-form`).onsubmit = (event) => {
        event.preventDefault();
        this.start(tab);
      };
    });
    byId('show-trace').onchange = () => {
      this.#output.showsTrace = byId('show-trace', HTMLInputElement).checked;
      this.#output.draw();
    };
    byId('save-output').onclick = () => saveFile('output.txt', this.#output.text());
  }

  /** @param {Tab} chosen */
  select(chosen) {
    for (const tab of TABS) {
      Object.assign(byId(`tab-${tab}`), { ariaSelected: String(tab === chosen), tabIndex: tab === chosen ? 0 : -1 });
      byId(`panel-${tab}`).hidden = tab !== chosen;
    }
  }

  /** For a whole new piece of work. @param {Command} command */
  reset({ tool = 'run', search }) {
    this.select(tool);
    abandonJob();
    showStatus('Ready.');
    this.#replay.close();
    this.#replay.fold(false);
    this.#showWelcome(true);
    this.#consoles.layout.start();
    this.#consoles.bytecode.start();
    resetFinder(search);
  }

  showChange() {
    byId('stale').hidden = this.#searched === this.#desk.work.files || byId('findings').childElementCount === 0;
  }

  /**
   * @param {Tab} tab
   * @param {Command} [command] a lesson's, for its work, its subcommand and its pipe
   */
  async start(tab, command = {}) {
    const { work = this.#desk.work } = command;
    this.select(tab);
    if (tab === 'run') {
      await startJob('Running…', (limits) => this.#run(work, command, limits));
    } else if (tab === 'find') {
      this.#searched = work.files;
      this.showChange();
      const prepare = (/** @type {string[]} */ options) => this.#prepare({ ...work, options });
      await startJob('Trying schedules…', (limits) => findBugs(prepare, work.options, limits, (change) => this.#replayFinding(work, change)));
      this.showChange();
    } else {
      await startJob('Working…', (limits) => this.#inspect(tab, work, limits));
    }
  }

  /** @param {Work} work */
  commandLine(work) {
    return [...work.options, ...classPathWords(work, this.#library.jarNames), work.program, ...work.args];
  }

  /** Compiles without running, for the errors. @type {(work: Work, signal: AbortSignal) => ReturnType<typeof compile>} */
  async check(work, signal) {
    const { files } = await this.#prepare(work);
    const options = [...work.options, ...classPathWords(work, this.#library.jarNames)];
    return compile({ files, program: work.program, options, signal });
  }

  /** @param {Work} work */
  async #prepare(work) {
    const jars = isAssembly(work.program) ? {} : await this.#library.jars();
    return { words: this.commandLine(work), files: { ...jars, ...work.files }, stdin: work.stdin };
  }

  /** @param {boolean} isShown */
  #showWelcome(isShown) {
    if (!isShown && byId('welcome').contains(document.activeElement)) byId('run').focus();
    byId('welcome').hidden = !isShown;
    byId('ran').hidden = isShown;
  }

  /** A box lets the visitor see what the filter hides. @param {Command['pipe']} pipe */
  #setFilter(pipe) {
    const filter = (this.#output.filter = pipe && filterOf(pipe));
    const box = byId('use-filter', HTMLInputElement);
    byId('filter').hidden = !filter;
    byId('filter-names').textContent = [...new Set(pipe?.stages.map(([name]) => name))].join(' and ');
    byId('filter').title = pipe?.stages.map(joinWords).join(' | ') ?? '';
    box.checked = true;
    box.onchange = () => {
      this.#output.filter = box.checked ? filter : undefined;
      this.#output.draw();
    };
  }

  /** @type {(work: Work, command: Command, limits: import('./jobs.js').Limits) => Promise<import('./jobs.js').Outcome>} */
  async #run(work, { subcommand = [], pipe }, limits) {
    const place = this.#desk.startingPlace;
    this.#setFilter(pipe);
    this.#output.hasTrace = work.options.some((word) => word.startsWith('--trace'));
    this.onReplayed('');
    const streams = this.#output.start();
    this.#showWelcome(false);
    this.#replay.close();
    const options = subcommand.length > 0 ? [...subcommand, ...work.options] : [...work.options, `--report=${REPORT}`];
    const onChildEnd = (/** @type {number} */ count) => showStatus(`Running… ${count} done.`, 'busy');
    const seconds = BATCHES.includes(subcommand[0]) ? Infinity : limits.seconds;
    const result = await run({ ...(await this.#prepare({ ...work, options })), ...limits, ...streams, seconds, onChildEnd });
    this.#output.draw();
    const report = result.files[REPORT];
    if (report) this.#replay.open(report, work.program, place, (moved, line) => this.#follow(work, moved, line));
    this.#output.showOutcome();
    scrollToResults(Boolean(report), place !== '' && place !== FIRST_REVOCATION);
    if (subcommand[0] === 'explore' && result.status === EXPLORE_FOUND) return { text: 'The search found a bug.', isBad: true };
    const { text, isBad } = outcomeOf(result, this.#output.text('stderr'));
    const mayAdvise = subcommand.length === 0 && /^(Finished|An exception)/.test(text);
    return { text: mayAdvise ? `${text} ${caveatFor(work)}`.trim() : text, isBad };
  }

  /** @type {(work: Work, place: string, line: string) => void} */
  #follow(work, place, line) {
    this.#desk.moveTo(work, place);
    const hasStepped = place !== '1'; // A run alone must not scroll the editor away from what the visitor was writing.
    if (work.files === this.#desk.work.files) this.onReplayed(line, hasStepped);
  }

  /** @type {(work: Work, change: (options: string[]) => string[]) => void} */
  #replayFinding(work, change) {
    const { files, program, options } = this.#desk.work;
    if (files !== work.files || program !== work.program) return showStatus('The program has changed since. Find bugs again.', 'bad');
    this.#desk.change({ options: change(options) });
    this.#desk.place = LAST_PLACE;
    this.#replay.fold(false);
    byId('tab-run').focus();
    this.start('run');
  }

  /** @type {(tab: Tab, work: Work, limits: import('./jobs.js').Limits) => Promise<import('./jobs.js').Outcome>} */
  async #inspect(tab, work, limits) {
    const view = this.#consoles[tab];
    const streams = view.start();
    const job = tab === 'decode' ? { words: ['decode'], stdin: byId('word', HTMLTextAreaElement).value } : await this.#prepare(work);
    if (tab === 'layout') {
      job.words = layoutWords(work, classPathWords(work, this.#library.jarNames), byId('layout-class', HTMLInputElement).value.trim());
    } else if (tab === 'bytecode' && 'files' in job) {
      const { classes, messages } = await this.check(work, AbortSignal.any([limits.signal, limits.interrupt]));
      const names = Object.keys(classes).sort();
      if (names.length === 0) {
        streams.onStderr(messages);
        return { text: isAssembly(work.program) ? 'Assembly is bytecode already.' : 'There are no classes to show.', isBad: messages !== '' };
      }
      Object.assign(job, { words: ['disasm', ...names], files: classes });
    }
    const result = await run({ ...job, ...limits, ...streams });
    view.draw();
    return outcomeOf(result, view.text('stderr'));
  }
}
