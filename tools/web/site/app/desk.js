// Holds the work on show, which is either the visitor's draft or a visit: a link, a lesson or an example.
// Invariant: the draft is written only while it is on show. A visit, with its edits, lives in the address.
import { byId, messageOf, showText } from './dom.js';
import { loadDraft, saveDraft, whenSavedElsewhere } from './draft.js';
import { searchInForm } from './finder.js';
import { packWork, unpackWork } from './links.js';
import { FIRST_REVOCATION } from './replay.js';
import { splitFiles } from './work.js';

/** @typedef {import('./work.js').Work} Work */
/** @typedef {import('./library.js').Command} Command */

const FIRST_EXAMPLE = 'start/Main.java';
const ADDRESS_DELAY_MILLIS = 300; // Browsers limit how often a page may change its address.

/** The first program needs no heading: the page says what it is. @param {Work} work */
function withoutHeading(work) {
  return { ...work, files: { [work.program]: String(work.files[work.program]).replace(/^(\/\/.*\n)+/, '') } };
}

export class Desk {
  /** @type {Work} Never changed in place, so a run keeps what it started with. */
  work;
  /** Where the replay of this work stands, as the report spells it. Empty if there has been none. */
  place = '';
  /** @type {import('./library.js').Lesson | undefined} */
  lesson;
  onChange = () => {};
  /** Another tab has changed the draft that is on show. */
  onReplace = () => {};
  #isVisiting = false;
  #library;
  #first;
  #addressTimer = 0;

  /** @param {import('./library.js').Library} library */
  constructor(library) {
    this.#library = library;
    this.work = this.#first = withoutHeading(library.example(FIRST_EXAMPLE).work);
    byId('adopt').onclick = () => this.#adopt();
    byId('find-form').oninput = () => this.#isVisiting && this.#updateAddress();
    whenSavedElsewhere(() => this.#takeUpDraft());
  }

  /** Where a replay opens. */
  get startingPlace() {
    return this.place || (this.work === this.#first ? FIRST_REVOCATION : '');
  }

  /** Takes up what the address names, or else the draft. @returns {Promise<Partial<Command>>} */
  async open() {
    const { hash } = location;
    const { lesson: lessonId, example, code, at = '', find, seeds, expect } = Object.fromEntries(new URLSearchParams(hash.slice(1)));
    clearTimeout(this.#addressTimer);
    showText('problem', '');
    /** @type {Command | undefined} */
    let visit;
    let lesson;
    try {
      lesson = lessonId ? this.#library.lesson(lessonId) : undefined;
      visit = example ? this.#library.example(example) : lesson?.start;
      if (code) visit = { tool: find === undefined ? 'run' : 'find', work: await unpackWork(code), search: { seeds, expected: expect } };
    } catch (error) {
      showText('problem', `This link cannot be opened: ${messageOf(error)}.`);
      lesson = undefined;
    }
    const work = visit?.work ?? (await loadDraft()) ?? this.#first;
    if (location.hash !== hash) return this.open();
    [this.work, this.lesson, this.place] = [work, lesson, visit ? at : ''];
    this.#setVisiting(visit !== undefined);
    return visit ?? {};
  }

  /** @param {Partial<Work>} changes */
  change(changes) {
    this.work = { ...this.work, ...changes };
    this.place = '';
    if (this.#isVisiting) this.#updateAddress();
    else this.#save();
    this.onChange();
  }

  /** A replay of older work has no say. @type {(work: Work, place: string) => void} */
  moveTo(work, place) {
    if (work !== this.work) return;
    this.place = place;
    if (this.#isVisiting) this.#updateAddress();
  }

  async link() {
    const { seeds, expected } = searchInForm();
    const isFinding = !byId('panel-find').hidden;
    const parts = {
      ...(this.lesson && { lesson: this.lesson.id }),
      code: await packWork(this.work),
      ...((isFinding || expected) && { seeds, expect: expected }),
      ...(isFinding ? { find: '' } : this.place && { at: this.place }),
    };
    return new URL(`#${new URLSearchParams(parts)}`, location.href).href;
  }

  #save() {
    saveDraft(this.work).catch((error) => showText('problem', `This browser did not keep your draft: ${messageOf(error)}`));
  }

  async #takeUpDraft() {
    const { work } = this;
    const draft = this.#isVisiting ? undefined : await loadDraft();
    if (!draft || this.work !== work) return;
    [this.work, this.place] = [draft, ''];
    this.onReplace();
  }

  #updateAddress() {
    const { hash } = location;
    const unkept = Object.keys(splitFiles(this.work).binaries).join(', ');
    showText('unkept', unkept && `A reload would lose ${unkept}, since only a draft keeps files that are not text.`);
    clearTimeout(this.#addressTimer);
    this.#addressTimer = window.setTimeout(async () => {
      try {
        const link = await this.link();
        if (location.hash === hash) history.replaceState(null, '', link);
      } catch (error) {
        showText('problem', `A reload would lose these changes: ${messageOf(error)}.`);
      }
    }, ADDRESS_DELAY_MILLIS);
  }

  /** @param {boolean} isVisiting */
  #setVisiting(isVisiting) {
    this.#isVisiting = isVisiting;
    byId('visiting').hidden = !isVisiting;
    showText('unkept', '');
  }

  async #adopt() {
    if ((await loadDraft()) && !confirm('Replace your draft with this program?')) return;
    clearTimeout(this.#addressTimer);
    history.pushState(null, '', location.pathname + location.search);
    this.#setVisiting(false);
    this.#save();
  }
}
