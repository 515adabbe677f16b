// Shows a run's report. The program could have written that file itself, so it gets a frame with no origin:
// it cannot reach this page or its storage, and of what it says only its position and Esc are heard.
import { byId, element, saveFile } from './dom.js';

const LONGEST_PIN = 200;

/** A place is a step, and then perhaps a comma and the pinned object. Any step past the last is the last. */
export const LAST_PLACE = String(Number.MAX_SAFE_INTEGER);
export const FIRST_REVOCATION = 'revocation';

export class Replay {
  /** @type {HTMLIFrameElement | undefined} */
  #frame;
  /** @type {{step: number, pin: string | null}} */
  #position = { step: 1, pin: null };

  constructor() {
    byId('enlarge').onclick = () => this.#enlarge(!byId('replay').classList.contains('enlarged'));
    byId('fold').onclick = () => this.fold(!byId('replay').classList.contains('folded'));
    addEventListener('keydown', (event) => this.#pressKey(event));
  }

  /**
   * @param {Uint8Array} report
   * @param {string} program
   * @param {string} place where to start
   * @param {(place: string, line: string) => void} onMove
   */
  open(report, program, place, onMove) {
    const html = new TextDecoder().decode(report);
    const frame = (this.#frame = element('iframe', { title: 'Replay, step by step' }));
    frame.sandbox.add('allow-scripts');
    frame.srcdoc = html;
    if (place === FIRST_REVOCATION) place = /"n":(\d+),"time":\d+,"action":"revoke"/.exec(html)?.[1] ?? '';
    let mustSeek = place !== '';
    onmessage = ({ source, data }) => {
      if (source !== frame.contentWindow) return;
      if (data?.markvm === 'escape') this.#enlarge(false);
      if (data?.markvm !== 'position' || !Number.isSafeInteger(data.step)) return;
      if (mustSeek) {
        const [, step, pin = null] = /^(\d*)(?:,(.*))?/.exec(place) ?? [];
        this.#go(Number(step), pin);
        mustSeek = false;
      } else {
        const pin = typeof data.pin === 'string' ? data.pin.slice(0, LONGEST_PIN) : null;
        this.#position = { step: data.step, pin };
        onMove(pin === null ? String(data.step) : `${data.step},${pin}`, typeof data.place === 'string' ? data.place : '');
      }
    };
    byId('save-report').onclick = () => saveFile(program.replace(/(\.\w+)?$/, '.html'), html);
    byId('replay').hidden = false;
    byId('replay').append(frame);
  }

  close() {
    onmessage = null;
    this.#frame?.remove();
    this.#frame = undefined;
    this.#enlarge(false);
    byId('replay').hidden = true;
  }

  /** @type {(step: number, pin: string | null) => void} */
  #go(step, pin) {
    this.#frame?.contentWindow?.postMessage({ markvm: 'go', step, pin }, '*');
  }

  /** An arrow that no control wants takes a step, and hands the keyboard to the replay. @param {KeyboardEvent} event */
  #pressKey({ key, target, altKey, metaKey }) {
    if (key === 'Escape') this.#enlarge(false);
    const stride = { ArrowLeft: -1, ArrowRight: 1 }[key];
    const isFree = target instanceof Element && target.matches('body, button:not([role="tab"], dialog *), #lesson');
    if (!stride || !isFree || altKey || metaKey || !this.#frame?.offsetParent) return;
    this.#go(Math.max(1, this.#position.step + stride), this.#position.pin);
    this.#frame.focus();
  }

  /** @param {boolean} isFolded */
  fold(isFolded) {
    byId('replay').classList.toggle('folded', isFolded);
    byId('fold').textContent = isFolded ? 'Show' : 'Hide';
  }

  /** What it covers is out of the keyboard's reach too. @param {boolean} isEnlarged */
  #enlarge(isEnlarged) {
    if (isEnlarged) this.fold(false);
    byId('fold').hidden = isEnlarged;
    byId('replay').classList.toggle('enlarged', isEnlarged);
    byId('enlarge').textContent = isEnlarged ? 'Back to the program' : 'Fill the window';
    for (const covered of document.querySelectorAll('header, footer, main > :not(#results), [role="tablist"], #ran')) {
      covered.toggleAttribute('inert', isEnlarged);
    }
  }
}
