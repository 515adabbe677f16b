// The program's card: its files, the one in the editor, and their errors.
import { byId, element, messageOf, showText } from './dom.js';
import { Editor } from './editor.js';
import { fittingName, isFileName, isJar, isRunnable, isSource } from './work.js';

/** @typedef {import('./work.js').Work} Work */
/** @typedef {import('../../vm/markvm.js').Diagnostic} Diagnostic */

const MOST_BYTES = 64 << 20;
const MOST_EDITED_BYTES = 512 << 10;
const MOST_ERRORS = 20;

/** @param {Uint8Array} bytes */
const encodingOf = ([first, second]) => ({ 0xfffe: 'utf-16le', 0xfeff: 'utf-16be' })[(first << 8) | second] ?? 'utf-8';

/** @param {string | Uint8Array} source */
const hasMain = (source) => /\bmain\s*\(/.test(typeof source === 'string' ? source : new TextDecoder(encodingOf(source)).decode(source));

/** What the program makes of a file that the editor cannot show. @param {string} name */
function useOf(name) {
  if (isJar(name)) return 'Its classes are on the class path.';
  if (!isSource(name)) return 'The program finds it in its current folder.';
  return 'It runs as it is, but the editor takes only UTF-8, up to 512 KB.';
}

/** What is not small Unicode text stays as it is, byte for byte. @param {File} file */
async function readFile(file) {
  if (!isFileName(file.name)) throw new Error('its name must not start with “.”, “-” or “@”, nor hold a colon');
  if (file.size > MOST_BYTES) throw new Error('a file may have at most 64 MB');
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = isSource(file.name) ? encodingOf(bytes) : 'utf-8';
  if (bytes.length > MOST_EDITED_BYTES || (encoding === 'utf-8' && bytes.includes(0))) return bytes;
  try {
    return new TextDecoder(encoding, { fatal: true, ignoreBOM: !isRunnable(file.name) }).decode(bytes);
  } catch {
    return bytes;
  }
}

export class FilesCard {
  #editor = new Editor((text) => this.#edit(text));
  #shown = '';
  #replayed = '';
  /** @type {Diagnostic[]} */
  #diagnostics = [];
  #desk;

  /** @param {import('./desk.js').Desk} desk */
  constructor(desk) {
    this.#desk = desk;
    const chooser = byId('chooser', HTMLInputElement);
    byId('add').onclick = () => chooser.click();
    chooser.onchange = () => this.#add([...(chooser.files ?? [])]).then(() => (chooser.value = ''));
    byId('run-this').onclick = () => {
      desk.change({ program: this.#shown });
      this.#list();
    };
    for (const kind of /** @type {const} */ (['dragover', 'dragleave', 'drop'])) {
      addEventListener(kind, (event) => this.#drag(event), { capture: true }); // Before the editor pastes the file.
    }
  }

  /** For a whole new piece of work. */
  reset(shown = this.#desk.work.program) {
    this.#diagnostics = [];
    this.#replayed = '';
    this.#show(shown);
  }

  /** For work that has changed elsewhere. */
  refresh() {
    this.reset(this.#shown in this.#desk.work.files ? this.#shown : undefined);
  }

  /** @param {Diagnostic[]} diagnostics */
  showErrors(diagnostics) {
    this.#diagnostics = diagnostics;
    this.#editor.mark(diagnostics.filter(({ file }) => file === this.#shown));
    const rows = diagnostics.slice(0, MOST_ERRORS).map((diagnostic) => {
      const { file, line, message } = diagnostic;
      const onclick = () => {
        if (file !== this.#shown) this.#show(file);
        this.#editor.goTo(diagnostic);
      };
      return element('li', {}, element('button', { onclick }, element('b', {}, `${file}:${line}`), ` ${message}`));
    });
    byId('errors').replaceChildren(...rows);
  }

  /** A place is such as Main.java:7. @type {(place: string, mayScroll?: boolean) => void} */
  showReplayed(place, mayScroll) {
    this.#replayed = place;
    const [, file, line] = /^(.*):(\d+)$/.exec(place) ?? [];
    this.#editor.showReplayed(file === this.#shown ? Number(line) : 0, mayScroll);
  }

  /** @param {string} name */
  #show(name) {
    const contents = this.#desk.work.files[name];
    const isText = typeof contents === 'string';
    this.#shown = name;
    this.#editor.open(name, isText ? contents : '');
    byId('editor').hidden = !isText;
    showText('binary', isText ? '' : contents ? `${name} has ${contents.length} bytes. ${useOf(name)}` : `Add ${name}: it is not here.`);
    this.showErrors(this.#diagnostics);
    this.showReplayed(this.#replayed, true);
    this.#list();
  }

  #list() {
    const { files, program } = this.#desk.work;
    const hadFocus = byId('program').querySelector('.bar :focus') !== null;
    const tabs = Object.keys(files).map((name) => {
      const tab = element('button', { ariaCurrent: String(name === this.#shown), onclick: () => this.#show(name) }, name);
      const remove = element('button', { className: 'remove', ariaLabel: `Remove ${name}`, onclick: () => this.#remove(name) }, '×');
      return element('li', {}, tab, ...(name === program ? [] : [remove]));
    });
    byId('files').replaceChildren(...tabs);
    byId('run-this').hidden = this.#shown === program || !isRunnable(this.#shown);
    const current = byId('files').querySelector(/** @type {'button'} */ ('[aria-current="true"]'));
    const [strip, tab] = [byId('files'), current?.parentElement ?? byId('files')].map((each) => each.getBoundingClientRect());
    // Not scrollIntoView, which would move the page too.
    byId('files').scrollLeft += Math.min(tab.left - strip.left, Math.max(0, tab.right - strip.right));
    if (hadFocus) current?.focus();
  }

  /** @param {string} text */
  #edit(text) {
    this.#replayed = '';
    const { files, program } = this.#desk.work;
    const old = this.#shown;
    const name = old === program ? fittingName(old, text) : old;
    if (name === old || name in files) return this.#desk.change({ files: { ...files, [old]: text } });
    const renamed = Object.entries(files).map((file) => (file[0] === old ? [name, text] : file));
    this.#desk.change({ files: Object.fromEntries(renamed), program: name });
    this.#shown = name;
    this.#editor.rename(name);
    this.#list();
  }

  /** @param {string} name */
  #remove(name) {
    const files = { ...this.#desk.work.files };
    if (typeof files[name] === 'string' && !confirm(`Remove ${name}?`)) return;
    delete files[name];
    this.#desk.change({ files });
    this.reset();
  }

  /** @param {DragEvent} event */
  #drag(event) {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    event.stopPropagation();
    document.body.classList.toggle('dropping', event.type === 'dragover');
    if (event.type === 'drop') this.#add([...event.dataTransfer.files]);
  }

  /** A source with a main method becomes the program. @param {File[]} chosen */
  async #add(chosen) {
    const problems = [];
    for (const file of chosen) {
      try {
        const { name } = file;
        const contents = await readFile(file);
        const { files, program } = this.#desk.work;
        const wouldLoseText = typeof files[name] === 'string' && files[name] !== contents;
        if (wouldLoseText && !confirm(`Replace ${name} with the file that you added?`)) continue;
        this.#desk.change({ files: { ...files, [name]: contents }, program: isSource(name) && hasMain(contents) ? name : program });
        this.#show(typeof contents === 'string' || isSource(name) ? name : this.#shown);
      } catch (error) {
        problems.push(`${file.name} was not added: ${messageOf(error)}.`);
      }
    }
    if (problems.length > 0) showText('problem', problems.join('\n'));
  }
}
