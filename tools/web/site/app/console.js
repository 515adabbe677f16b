// Shows what a run writes. However much that is, only its start and its end become elements.
import { element } from './dom.js';

/** @typedef {{stream: 'stdout' | 'stderr', text: string}} Line */

const FIRST_LINES = 1500;
const LAST_LINES = 100;
const LONGEST_LINE = 1000;
const DRAW_MILLIS = 100;
/** A lock's state, an arrow, or the gap between two columns of the trace, which a phone shows as a dot. */
const MARKED = /(\b(?:biasable|biased|thin|lightweight|inflated)\b|->|(?<=\S) {2,})/;
/** @type {Record<string, string>} */
const HUES = { biasable: 'biased', lightweight: 'thin', '->': 'arrow' };
const FAILURE = /^markvm: |^Exception in thread/;
const NOTABLE = new RegExp(` -> .*revo[kc]|${FAILURE.source}`);
/** A line of the trace starts with who and where. It shares standard error with the program and the VM's messages. */
const TRACE = String.raw`\S.{0,80}?  (?:\S{1,99}[:@]\d+|-)  .*\n`;
const TRACE_LINES = new RegExp(`^${TRACE}`, 'gm');
const CUT_BY_TRACE = new RegExp(`^(Exception in thread ".{0,80}?" )((?:${TRACE})+)`, 'gm');

/** The library locks an exception while it prints it, so the trace lands in mid-line. @param {string} stderr */
const untangled = (stderr) => stderr.replace(CUT_BY_TRACE, '$2$1');

/** @type {(line: Line, hasTrace: boolean) => HTMLElement} */
function drawLine({ stream, text }, hasTrace) {
  const shown = text.length > LONGEST_LINE ? `${text.slice(0, LONGEST_LINE)}… (Save output has the rest)\n` : text;
  if (stream === 'stdout') return element('span', { className: stream }, shown);
  const parts = shown
    .split(MARKED)
    .map((part, at) => (at % 2 ? element('b', { className: HUES[part] ?? (part.trim() || 'gap') }, part) : part));
  const kinds = [stream, hasTrace && text.match(TRACE_LINES) && 'trace', NOTABLE.test(shown) && 'notable'];
  return element('span', { className: kinds.filter(Boolean).join(' ') }, ...parts);
}

/** @type {(pieces: Line[]) => Generator<Line>} */
function* linesOf(pieces) {
  for (const { stream, text } of pieces) {
    for (let from = 0, to; from < text.length; from = to) {
      to = text.indexOf('\n', from) + 1 || text.length;
      yield { stream, text: text.slice(from, to) };
    }
  }
}

export class Console {
  /** @type {Line[]} Pieces as they came, of any number of lines. */
  #pieces = [];
  #timer = 0;
  #target;
  /** If not, a line that looks like the trace is the program's own. */
  hasTrace = false;
  showsTrace = true;
  /** @type {import('./filters.js').Filter | undefined} */
  filter;

  /** @param {HTMLElement} target */
  constructor(target) {
    this.#target = target;
  }

  /** Empties it, and gives what `run` needs to fill it. */
  start() {
    /** @type {Line[]} */
    const pieces = (this.#pieces = []);
    this.draw();
    /** @type {(stream: Line['stream']) => (text: string) => void} */
    const writer = (stream) => (text) => {
      const last = pieces.at(-1);
      if (last?.stream === stream) last.text += text;
      else pieces.push({ stream, text });
      this.#timer ||= window.setTimeout(() => this.draw(), DRAW_MILLIS);
    };
    return { onStdout: writer('stdout'), onStderr: writer('stderr') };
  }

  /** @param {Line['stream']} [only] */
  text(only) {
    return this.#pieces.map(({ stream, text }) => (only && stream !== only ? '' : text)).join('');
  }

  draw() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    const pieces = this.#pieces.map(({ stream, text }) => {
      if (stream === 'stdout' || !this.hasTrace) return { stream, text };
      return { stream, text: this.showsTrace ? untangled(text) : untangled(text).replace(TRACE_LINES, '') };
    });
    /** @type {Line[]} */
    const first = [];
    /** @type {Line[]} A ring. */
    const last = [];
    let later = 0;
    for (const line of this.filter ? linesOf(this.filter([...linesOf(pieces)])) : linesOf(pieces)) {
      if (first.length < FIRST_LINES) first.push(line);
      else last[later++ % LAST_LINES] = line;
    }
    last.push(...last.splice(0, later % LAST_LINES));
    const omitted = later - last.length;
    const note = omitted > 0 ? [element('span', { className: 'omitted' }, `… ${omitted} lines are not shown here …\n`)] : [];
    const drawn = (/** @type {Line[]} */ lines) => lines.map((line) => drawLine(line, this.hasTrace));
    this.#target.replaceChildren(...drawn(first), ...note, ...drawn(last));
  }

  /** Scrolls to what went wrong; or else to the program's last words, if the trace has pushed them all out of sight. */
  showOutcome() {
    const lines = [...this.#target.children];
    const box = this.#target.getBoundingClientRect();
    const failure = lines.find((line) => line.matches('.stderr') && FAILURE.test(line.textContent));
    const printed = lines.filter((line) => line.matches('.stdout'));
    const [first, last] = [printed[0], printed[printed.length - 1]].map((line) => line?.getBoundingClientRect());
    if (failure) this.#target.scrollTop += failure.getBoundingClientRect().top - box.top;
    else if (first?.bottom > box.bottom) this.#target.scrollTop += last.bottom - box.bottom;
  }
}
