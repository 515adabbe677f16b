// Keeps the step and the pin in the address; or, in a frame, exchanges them with the page around it.
/** @import { Player } from './player.js' */

const ADDRESS_DELAY_MS = 200; // Browsers limit how often a page may change its address.

const isFramed = parent !== window;
let addressTimer = 0;

/** A sandboxed frame cannot know its parent's origin. @param {object} message */
const tellParent = (message) => parent.postMessage(message, '*');

/**
 * Steps count from 1 here, as events do. What makes no sense gives the first step, and no pin.
 * @type {(player: Player, step: unknown, pin: unknown) => void}
 */
function goTo(player, step, pin) {
  player.pinned = typeof pin === 'string' ? player.replay.subjects.get(pin) : undefined;
  player.seek((Math.trunc(Number(step)) || 1) - 1);
}

/** @param {Player} player */
function goToAddress(player) {
  const address = new URLSearchParams(`step=${location.hash.slice(1)}`);
  goTo(player, address.get('step'), address.get('pin'));
}

/** @param {Player} player */
export function tellPosition({ step, pinned, replay }) {
  if (isFramed) {
    const place = replay.steps[step]?.event.place ?? null;
    tellParent({ markvm: 'position', step: step + 1, steps: replay.lastStep + 1, pin: pinned?.id ?? null, place });
    return;
  }
  const address = `#${step + 1}${pinned ? `&pin=${encodeURIComponent(pinned.id)}` : ''}`;
  clearTimeout(addressTimer);
  addressTimer = window.setTimeout(() => history.replaceState(null, '', address), ADDRESS_DELAY_MS);
}

/** @param {Player} player */
export function connectAddress(player) {
  document.documentElement.classList.toggle('framed', isFramed);
  addEventListener('hashchange', () => goToAddress(player));
  addEventListener('keydown', ({ key }) => {
    if (isFramed && key === 'Escape' && !document.querySelector('dialog[open]')) tellParent({ markvm: 'escape' });
  });
  addEventListener('message', ({ source, data }) => {
    if (!isFramed || source !== parent) return;
    if (data?.markvm === 'go') goTo(player, data.step, data.pin);
    if (data?.markvm === 'theme') document.documentElement.dataset.theme = data.theme === 'dark' ? 'dark' : 'light';
  });
  goToAddress(player);
}
