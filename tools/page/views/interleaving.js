// Shared variables and output: time runs down, and each thread has a column, as such things are drawn on a blackboard.
import { around, indexAt } from '../model/timeline.js';
import { byId, element, fill, grouped, span } from './dom.js';
/** @import { Deed } from '../model/interleaving.js' */
/** @import { Scene } from '../model/replay.js' */

const MOST_DEEDS = 60;
const MOST_THREAD_COLUMNS = 4;
const LONGEST_OUTPUT_LINE = 1000;
const LATEST_OUTPUT_LINES = 3;

/** @param {Deed} deed */
export function deedText({ kind, thread, text, count = 0 }) {
  if (kind === 'switch') return `${text}, so ${thread.name} takes over`;
  if (kind === 'gap') return `⋮ ${grouped(count)} ${text}`;
  const line = text.replace(/\r?\n$/, '');
  return line.length > LONGEST_OUTPUT_LINE ? `${line.slice(0, LONGEST_OUTPUT_LINE)}…` : line;
}

/** In a narrow column `Bank#1.balance` breaks between its parts, not within one. @param {string} variable */
const breakable = (variable) => variable.split(/(?=[.[#])/).flatMap((part) => [element('wbr', {}), part]);

/**
 * @param {Deed} deed
 * @param {boolean} isLatest
 * @param {{name: string}[]} threads those that have a column; none if they are too many
 */
function deedRow(deed, isLatest, threads) {
  const { kind, thread, variable, note, place } = deed;
  const spansAll = kind === 'switch' || deed.text === 'more switches';
  const content = element(
    'span',
    { class: 'deed', title: place ?? false, style: !spansAll && `--column: ${Math.max(0, threads.indexOf(thread))}` },
    threads.length === 0 && !spansAll && span('actor', thread.name),
    variable && span('variable', ...breakable(variable)),
    element(kind === 'out' || kind === 'err' ? 'samp' : 'b', {}, deedText(deed)),
    note && span('reason', note),
  );
  const attributes = { 'data-deed': kind, 'data-step': deed.step };
  const number = span('number', deed.isEvent && grouped(deed.step + 1));
  return element('li', { ...attributes, 'aria-current': isLatest && 'step' }, number, content);
}

/** @param {Scene} scene */
function showLatestOutput({ replay, step, showsFields }) {
  const { printed } = replay.interleaving;
  const end = indexAt(printed, step) + 1;
  const lines = printed.slice(Math.max(0, end - LATEST_OUTPUT_LINES), end);
  const isCovered = showsFields || !byId('ending').hidden;
  fill('printed', ...lines.map((deed) => span('', deedText(deed)))).hidden = isCovered || end === 0;
}

/** @param {Scene} scene */
export function showInterleaving(scene) {
  const { deeds, hasTouches, touchesObjects } = scene.replay.interleaving;
  const panel = byId('interleaving-panel');
  panel.hidden = !scene.showsFields;
  byId('fields').setAttribute('aria-pressed', String(scene.showsFields));
  showLatestOutput(scene);
  if (panel.hidden) return;
  panel.classList.toggle('of-objects', touchesObjects);
  const none = scene.replay.threads.takeTurns ? 'no field is shared' : 'fields are recorded only with --seed';
  fill('interleaving-note', !hasTouches && none);
  const latest = indexAt(deeds, scene.step);
  const [start, end] = around(deeds.length, latest, MOST_DEEDS);
  const shown = deeds.slice(start, end);
  const acting = new Set(shown.filter(({ kind }) => kind !== 'switch').map(({ thread }) => thread));
  const byAge = [...new Set([...scene.replay.threads.lanes.filter((lane) => acting.has(lane)), ...acting])];
  const threads = byAge.length <= MOST_THREAD_COLUMNS ? byAge : [];
  panel.style.setProperty('--columns', String(Math.max(1, threads.length)));
  fill('interleaving-threads', ...threads.map(({ name }) => element('b', { title: name }, name))).hidden =
    scene.replay.threads.lanes.length < 2;
  fill('interleaving', ...shown.map((deed, i) => deedRow(deed, start + i === latest, threads)));
}
