// How the run ended: in a line that is there from the start if it failed, and in full at the last step.
import { byId, counted, element, fill, listButton } from './dom.js';
import { linesOf } from './source.js';
/** @import { Finding, Witness } from '../model/findings.js' */
/** @import { Replay } from '../model/replay.js' */

/** @type {(replay: Replay, witness: Witness, number: number) => HTMLElement} */
function witnessRow(replay, { text, place, source: id, line }, number) {
  const source = replay.sources.get(id ?? 0);
  const code = source?.text && line ? linesOf(source)[line - 1] : undefined;
  const where = place && (code === undefined ? place : listButton('witness', place, number));
  return element('li', {}, text, where && ' at ', where, code && element('code', {}, code.trim()));
}

/** @param {Replay} replay */
function showFindings(replay) {
  let number = 0; // Counts the witnesses of all findings, as lists.js does.
  const blocks = replay.findings.flatMap(({ heading, witnesses, isFailure }) => [
    element('h3', { class: isFailure && 'failed' }, heading),
    element('ul', {}, ...witnesses.map((witness) => witnessRow(replay, witness, number++))),
  ]);
  fill('findings', ...blocks);
  fill('deadlock-report', replay.end.deadlock);
  byId('all-stacks').hidden = replay.end.deadlock === undefined;
}

/** @param {Finding} finding */
function briefly({ kind, heading, witnesses }) {
  const places = [...new Set(witnesses.flatMap(({ place }) => place ?? []))];
  const named = places.slice(0, kind === 'exception' || kind === 'exit' ? 1 : 2);
  return named.length > 0 ? `${heading}, at ${named.join(' and ')}` : heading;
}

/** @type {(step: number, text: string) => HTMLElement} */
const stepButton = (step, text) => element('button', { 'data-step': step }, text);

/** @param {Replay} replay */
export function showVerdict(replay) {
  showFindings(replay);
  const { end, lastStep, interleaving } = replay;
  const failures = replay.findings.filter(({ isFailure }) => isFailure);
  const lost = interleaving.lostUpdates;
  const what = failures.length > 0 ? briefly(failures[0]) : end.status !== 0 && `Its exit status is ${end.status}`;
  const onlyRaces = end.status === 0 && failures.every(({ kind }) => kind === 'race');
  const verdict = failures[0]?.kind === 'stop' ? 'This run was stopped.' : onlyRaces ? 'This run has a race.' : 'This run failed.';
  const more = failures.length > 1 ? `, and ${counted(failures.length - 1, 'more finding')}` : '';
  const said = what ? what + more : (replay.steps[lost[0]]?.event.variable ?? '');
  const banner = fill(
    'verdict',
    element('b', {}, what ? verdict : 'This run lost an update.'),
    element('span', { class: 'what', title: said }, said),
    lost.length > 0 && stepButton(lost[0], lost.length > 1 ? `First of ${lost.length} lost updates` : 'Lost update'),
    what && stepButton(lastStep, 'The ending'),
  );
  banner.hidden = !what && lost.length === 0;
}
