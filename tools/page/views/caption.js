// The run's heading, and the sentence for the current step.
import { byId, counted, element, fill, grouped, span } from './dom.js';
/** @import { EventLine } from '../model/record.js' */
/** @import { Replay, Scene, Step } from '../model/replay.js' */

/** @param {string} words */
const withArrows = (words) => words.replaceAll(' -> ', ' → ');

/**
 * The recorded words: what changed, and why.
 * @param {EventLine} event
 */
export const sentence = ({ change, reason }) => [
  span('change', withArrows(change)),
  reason && span('reason', withArrows(reason)),
];

/** @param {EventLine} event */
export const sentenceText = ({ change, reason }) => withArrows(reason ? `${change}: ${reason}` : change);

/** @param {Step} step */
export const actor = ({ event, lane }) => (event.collection ? `gc ${event.collection}` : lane.name);

/** @param {Replay} replay */
export function showHeading({ run, end, isCut, lastStep }) {
  const name = run.program.slice(run.program.lastIndexOf('/') + 1);
  document.title = `${name} – markvm`;
  fill('program', name).title = run.program;
  const flags = [`--header=${run.header.name}`, `--locking=${run.locking}`, `--hashCode=${run.hash_mode}`];
  if (run.like) flags.unshift(`--like=${run.like}`);
  if (run.collector !== 'semispace') flags.push(`--gc=${run.collector}`);
  if (run.seed !== undefined) flags.push(`--seed=${BigInt(run.seed)}`);
  if (run.schedule) flags.push(`--schedule=${run.schedule}`);
  fill('flags', ...flags.flatMap((flag) => [span('', flag), ' ']));
  fill('mix', run.note);
  const notice = fill('cut', isCut && `Cut short: the first ${grouped(lastStep)} of ${grouped(end.events)} events`);
  notice.hidden = !isCut;
}

/** @param {Replay} replay */
function ending({ end, isCut, lastStep, findings }) {
  const outcome = end.deadlock ? 'in a deadlock' : `with exit status ${end.status}`;
  const why = findings.find(({ kind }) => ['exit', 'exception', 'race', 'stop'].includes(kind))?.heading;
  if (!isCut) return [span('change', `The run ends ${outcome}`), span('reason', why ?? counted(end.events, 'event'))];
  const rest = `the run went on for ${counted(end.events - lastStep, 'more event')}, which --record would keep`;
  return [span('change', 'The replay stops here'), span('reason', `${rest}, and ended ${outcome}`)];
}

/** @param {Scene} scene */
export function showCaption({ replay, step }) {
  const isEnding = step === replay.lastStep;
  byId('caption').classList.toggle('failed', isEnding && (replay.end.status !== 0 || replay.findings.some(({ isFailure }) => isFailure)));
  if (isEnding) {
    fill('caption', ...ending(replay));
    return;
  }
  const { event, subject } = replay.steps[step];
  const about = event.variable ?? subject?.name ?? replay.classes.get(event.class ?? 0)?.short_name;
  const who = actor(replay.steps[step]);
  const named = [about && element('b', { title: about }, about), element('span', { class: 'actor', title: who }, who)];
  fill('caption', ...named, ...sentence(event));
}
