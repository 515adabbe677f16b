// The playground: joins the desk (app/desk.js), which holds the work, to the cards that show and run it.
import { load, missingFeatures, versions } from '../vm/markvm.js';
import { Controls } from './app/controls.js';
import { Desk } from './app/desk.js';
import { byId, element, messageOf, showText } from './app/dom.js';
import { FilesCard } from './app/files.js';
import { isBusy, showFailure, showProgress, showStatus } from './app/jobs.js';
import { Library, showLesson } from './app/library.js';
import { keepForOffline, reloadForIsolation, whenSiteIsReplaced } from './app/offline.js';
import { share } from './app/share.js';
import { Tools } from './app/tools.js';
import { joinWords } from './app/words.js';
import { isAssembly } from './app/work.js';

const CHECK_DELAY_MILLIS = 600;
const OFFLINE = { all: 'Works offline.', assembly: 'Assembly works offline.', nothing: '' };
/** The library keeps the locale in the heap, so another one gives other addresses and hashes. Every machine has this one. */
const SAME_LOCALE = 'LC_ALL=C ';

/** @param {string[]} missing */
function explainLack(missing) {
  const remedy = isSecureContext
    ? 'A current Chrome, Edge or Firefox has it all, outside a private window.'
    : 'The page must come over https, or from localhost.';
  showText('problem', `Programs cannot run here, for lack of ${missing.join('; ')}. ${remedy} You can still read the lessons.`);
  showStatus('This browser cannot run markvm.', 'bad');
}

class Playground {
  missing = missingFeatures();
  checking = new AbortController();
  checkTimer = 0;
  /** @type {import('./app/work.js').Work | undefined} What the errors on show are about. */
  checkedWork;

  /** @param {Library} library */
  constructor(library) {
    this.desk = new Desk(library);
    this.files = new FilesCard(this.desk);
    this.controls = new Controls(this.desk);
    this.tools = new Tools(this.desk, library);
    this.desk.onChange = () => this.showChange();
    this.desk.onReplace = () => {
      this.files.refresh();
      this.showChange();
    };
    this.tools.onReplayed = (place, mayScroll) => this.files.showReplayed(place, mayScroll);
    whenSiteIsReplaced(() => {
      if (byId('offline').textContent === '') return; // The first download is still to ask.
      byId('offline').textContent = '';
      this.download();
    });
    for (const id of ['run', 'run-first']) {
      Object.assign(byId(id), { disabled: this.missing.length > 0, onclick: () => this.start('run') });
    }
    byId('share').onclick = () => share(this.desk);
    byId('versions').textContent = `markvm ${versions.markvm}, with the library of JDK ${versions.jdk}.`;
    addEventListener('hashchange', () => this.open());
    addEventListener('keydown', (event) => {
      if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      this.start('run');
    });
  }

  async open() {
    const visit = await this.desk.open();
    showLesson(this.desk.lesson, (command) => this.try(command));
    this.files.reset();
    this.tools.reset(visit);
    this.showChange();
    if (this.missing.length > 0) return explainLack(this.missing);
    this.download();
    if (this.desk.place) this.start('run'); // Only a run can bring back a link's step.
  }

  /** A lesson's command keeps the visitor's edits to the same program. @param {import('./app/library.js').Command} command */
  try(command) {
    const files = { ...command.work.files, ...this.desk.work.files };
    this.desk.change({ ...command.left, files });
    this.files.reset();
    this.start('run', { ...command, work: command.subcommand?.length ? { ...command.work, files } : this.desk.work });
    byId('results').scrollIntoView({ block: 'nearest' });
  }

  /** @type {Tools['start']} */
  async start(tab, command) {
    if (this.missing.length > 0) return;
    if (this.checkedWork !== this.desk.work) this.files.showErrors([]); // The next check waits for the run.
    await this.tools.start(tab, command);
    this.download();
  }

  /** Assembly does not wait for the JDK. */
  async download() {
    const jdk = !isAssembly(this.desk.work.program);
    try {
      await load({ jdk, onProgress: showProgress });
      await this.controls.askForValues();
    } catch (error) {
      if (!isBusy()) showFailure(error);
      return;
    }
    byId('offline').textContent = OFFLINE[await keepForOffline(jdk)];
  }

  showChange() {
    this.controls.show();
    this.tools.showChange();
    const locale = isAssembly(this.desk.work.program) ? '' : SAME_LOCALE;
    const words = this.tools.commandLine(this.desk.work).flatMap((word) => [' ', element('span', {}, joinWords([word]))]);
    byId('command').replaceChildren(`${locale}markvm`, ...words);
    this.checking.abort();
    clearTimeout(this.checkTimer);
    if (this.missing.length === 0) this.checkTimer = window.setTimeout(() => this.check(), CHECK_DELAY_MILLIS);
  }

  /** Asks the VM what is wrong with the program or its options, once the visitor's own run is out of the way. */
  async check() {
    if (isBusy()) return void (this.checkTimer = window.setTimeout(() => this.check(), CHECK_DELAY_MILLIS));
    this.checking = new AbortController();
    const { work } = this.desk;
    // A failed download is reported by `download`, and an abandoned check by nobody.
    const { signal } = this.checking;
    const checked = await this.controls.askForModel(signal).then(() => this.tools.check(work, signal)).catch(() => undefined);
    if (!checked) return;
    this.checkedWork = work;
    const { mainClass, diagnostics, messages } = checked;
    this.files.showErrors(diagnostics);
    showText('refusal', mainClass || diagnostics.length > 0 ? '' : messages.replace(/^markvm: /gm, '').trim());
  }
}

async function main() {
  if (!(await reloadForIsolation())) await new Playground(await Library.load()).open();
}

main().catch((error) => showText('problem', `The playground could not start: ${messageOf(error)}`));
