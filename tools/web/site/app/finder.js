// "Find bugs": runs `markvm explore`, and draws a card for each finding.
import { run } from '../../vm/markvm.js';
import { byId, element } from './dom.js';
import { LACKS_LIBRARY, outcomeOf, showStatus } from './jobs.js';

/** @typedef {{kind: string, summary: string, details: string[], schedules: number, replay: string[]}} Finding */

const EXPECTED = 'the expected output'; // A file, whose name the findings quote.
const MOST_FINDINGS = 20;
/** Options that choose a schedule, or watch one run. A replay starts with its own. */
const FOR_ONE_RUN = /^--(races|schedule|seed|trace|stats)\b/;
/** @type {Record<string, string>} */
const TITLES = {
  race: 'Data race',
  deadlock: 'Deadlock',
  exception: 'Uncaught exception',
  exit: 'Exit with a failure',
  output: 'Wrong output',
  timeout: 'No end',
};

/** @type {(count: number, thing: string) => string} */
const counted = (count, thing) => `${count} ${thing}${count === 1 ? '' : 's'}`;

/** @param {import('./library.js').Command['search']} search */
export function resetFinder({ seeds, expected = '' } = {}) {
  const field = byId('seeds', HTMLInputElement);
  field.value = seeds || field.defaultValue;
  byId('expected', HTMLTextAreaElement).value = expected;
  byId('findings').replaceChildren();
}

export const searchInForm = () => ({ seeds: byId('seeds', HTMLInputElement).value, expected: byId('expected', HTMLTextAreaElement).value });

/** The visitor's options, changed to give this finding's run. @type {(finding: Finding, options: string[]) => string[]} */
function replayOptions({ replay }, options) {
  const steering = replay.slice(0, replay.findIndex((word) => !FOR_ONE_RUN.test(word)));
  const traces = steering.some((word) => word.startsWith('--trace'));
  return [...steering, ...options.filter((word) => !FOR_ONE_RUN.test(word) || (!traces && word.startsWith('--trace')))];
}

/** @type {(finding: Finding, tried: number, onclick: () => void) => HTMLElement} */
function drawFinding({ kind, summary, details, schedules }, tried, onclick) {
  const title = element('h2', {}, `${TITLES[kind]}: `, element('span', {}, summary));
  const seen = element('span', { className: 'hint' }, `Seen in ${schedules} of ${counted(tried, 'schedule')}.`);
  const lines = details.length > 0 ? [element('pre', {}, details.join('\n'))] : [];
  return element('li', {}, title, ...lines, element('p', {}, element('button', { onclick }, 'Open the replay'), seen));
}

/**
 * @param {(options: string[]) => Promise<import('../../vm/markvm.js').Run>} prepare gives the run with these options
 * @param {string[]} options the visitor's
 * @param {import('./jobs.js').Limits} limits
 * @param {(change: (options: string[]) => string[]) => void} onReplay
 * @returns {Promise<import('./jobs.js').Outcome>}
 */
export async function findBugs(prepare, options, limits, onReplay) {
  const { seeds: typed, expected } = searchInForm();
  const seeds = Number(typed) || 1;
  byId('findings').replaceChildren();
  const { words, files, stdin } = await prepare(options.filter((word) => !FOR_ONE_RUN.test(word)));
  let [stdout, stderr] = ['', ''];
  const result = await run({
    ...limits,
    seconds: Infinity, // Each schedule has a limit of its own.
    words: ['explore', '--json', `--seeds=${seeds}`, ...(expected.trim() ? [`--expect=${EXPECTED}`] : []), ...words],
    files: { ...files, [EXPECTED]: expected.replace(/\n?$/, '\n') },
    stdin,
    onStdout: (text) => (stdout += text),
    onStderr: (text) => (stderr += text),
    onChildEnd: (count) => showStatus(count < seeds ? `Tried ${count} of ${seeds} schedules…` : 'Shortening the replays…', 'busy'),
  });
  if (!stdout.endsWith('}\n')) {
    const { text, isBad } = outcomeOf(result, stderr);
    return { text: isBad ? `${text} ${/^markvm: (.*)/m.exec(stderr)?.[1] ?? ''}` : text, isBad };
  }
  /** @type {{schedules: number, findings: Finding[]}} */
  const { schedules, findings } = JSON.parse(stdout);
  for (const finding of findings.slice(0, MOST_FINDINGS)) {
    byId('findings').append(drawFinding(finding, schedules, () => onReplay((now) => replayOptions(finding, now))));
  }
  const found = findings.length === 0 ? 'nothing, which is no proof' : counted(findings.length, 'bug');
  if (findings.some(({ summary }) => summary.includes(LACKS_LIBRARY.sign))) return { text: LACKS_LIBRARY.advice, isBad: true };
  return { text: `Tried ${counted(schedules, 'schedule')}, and found ${found}.`, isBad: findings.length > 0 };
}
