// The lessons, the examples and a course's jars, as tools/web/content.js wrote them when the site was built.
import { byId, element } from './dom.js';

/**
 * @typedef {object} Command
 * @property {'run' | 'find' | 'layout' | 'bytecode'} tool the tab that does the like
 * @property {import('./work.js').Work} work
 * @property {import('./work.js').Work} [left] what a lesson's command leaves for Run
 * @property {string[]} [subcommand] its name and its own options; empty for a plain run
 * @property {import('./filters.js').Pipe} [pipe]
 * @property {{seeds?: string, expected?: string}} [search] for the form of "Find bugs"
 */
/** @typedef {{id: string, title: string, html: string, start: Command, commands: Command[]}} Lesson */
/** @typedef {Command & {id: string, about: string}} Example */
/**
 * @typedef {object} Content
 * @property {{title: string, items: Lesson[]}[]} lessons
 * @property {{title: string, items: Example[]}[]} examples
 * @property {string[]} jars in the site's folder course/
 */

/** @param {string} path */
async function download(path) {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`cannot download ${path}: status ${response.status}`);
  return response;
}

/**
 * @template T
 * @param {string} id
 * @param {{title: string, items: T[]}[]} groups
 * @param {(item: T) => HTMLElement} link
 */
function fillMenu(id, groups, link) {
  const dialog = byId(id, HTMLDialogElement);
  const sections = groups.map(({ title, items }) => {
    const list = element('ul', {}, ...items.map((item) => element('li', {}, link(item))));
    return element('section', {}, element('h3', {}, title), list);
  });
  dialog.querySelector('.menu')?.append(...sections);
  dialog.onclick = ({ target }) => target instanceof Element && target.closest('a') && dialog.close();
  byId(`open-${id}`).onclick = () => dialog.showModal();
}

export class Library {
  #content;
  /** @type {Record<string, Uint8Array>} */
  #jars = {};

  static async load() {
    return new Library(await (await download('content.json')).json());
  }

  /** @param {Content} content */
  constructor(content) {
    this.#content = content;
    this.jarNames = content.jars;
    fillMenu('lessons', content.lessons, ({ id, title }) => element('a', { href: `#lesson=${id}` }, title));
    fillMenu('examples', content.examples, ({ id, about, work }) => {
      const href = `#${new URLSearchParams({ example: id })}`;
      return element('a', { href }, work.program, element('span', { className: 'hint' }, ` ${about}`));
    });
  }

  /** @param {string} id */
  lesson(id) {
    const found = this.#content.lessons.flatMap(({ items }) => items).find((item) => item.id === id);
    if (!found) throw new Error(`this site has no lesson “${id}”`);
    return found;
  }

  /** @param {string} id */
  example(id) {
    const found = this.#content.examples.flatMap(({ items }) => items).find((item) => item.id === id);
    if (!found) throw new Error(`this site has no example “${id}”`);
    return found;
  }

  async jars() {
    for (const name of this.jarNames) {
      this.#jars[name] ??= new Uint8Array(await (await download(`course/${encodeURIComponent(name)}`)).arrayBuffer());
    }
    return this.#jars;
  }
}

/** @type {(lesson: Lesson | undefined, onTry: (command: Command) => void) => void} */
export function showLesson(lesson, onTry) {
  const article = byId('lesson');
  article.hidden = !lesson;
  document.title = lesson ? `${lesson.title} · markvm` : 'markvm playground';
  if (!lesson) return;
  // This markup is the site's own, and is the only kind that the page parses.
  article.replaceChildren(...new DOMParser().parseFromString(lesson.html, 'text/html').body.children);
  for (const button of article.querySelectorAll('button')) {
    button.onclick = () => onTry(lesson.commands[Number(button.dataset.command)]);
  }
  article.querySelector('a[href="#lessons"]')?.addEventListener('click', (event) => {
    event.preventDefault();
    byId('open-lessons').click();
  });
  article.scrollTop = 0;
  article.focus({ preventScroll: true });
  scrollTo(0, 0);
}
