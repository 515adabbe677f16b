// What the record's last line says went wrong, each thing as a heading and the lines of the program that took part.
/** @import { EndLine, Outcome, OutcomeThread, Race } from './record.js' */

/**
 * @typedef {{text: string, place?: string, source?: number, line?: number}} Witness
 * @typedef {{kind: string, heading: string, witnesses: Witness[], isFailure: boolean}} Finding
 */

/** @type {(text: string, thread: OutcomeThread, depth: number) => Witness} */
function witnessAt(text, { places, sources }, depth) {
  const place = places.at(depth);
  return { text, place, source: sources[depth], line: Number(place?.match(/:(\d+)$/)?.[1]) || undefined };
}

/** @type {(thread: OutcomeThread, verb: string) => Witness[]} */
function stackOf(thread, verb) {
  const inLibrary = thread.library_frame ? [{ text: `${verb} in ${thread.library_frame}` }] : [];
  const own = thread.frames.map((frame, depth) => {
    const method = frame.replace(/\(.*/, '');
    return witnessAt(depth + inLibrary.length === 0 ? `${verb} in ${method}` : `from ${method}`, thread, depth);
  });
  return [...inLibrary, ...own];
}

/** @type {(outcome: Outcome, status: number) => Finding} */
function findingOf({ kind, class: thrown, message, is_cycle: isCycle, threads }, status) {
  const [first] = threads;
  if (kind === 'exception') {
    const heading = `"${first.name}" died of ${thrown}${message === undefined ? '' : `: ${message}`}`;
    return { kind, heading, witnesses: stackOf(first, 'thrown'), isFailure: true };
  }
  if (kind === 'exit') {
    const witnesses = stackOf({ ...first, library_frame: undefined }, 'called');
    return { kind, heading: `"${first.name}" called exit with status ${status}`, witnesses, isFailure: status !== 0 };
  }
  const heading = isCycle
    ? `Deadlock: a cycle of ${threads.length} ${threads.length === 1 ? 'thread' : 'threads'}`
    : kind === 'deadlock'
      ? 'Deadlock: every thread waits, and none is left to wake another'
      : 'The run went on without end';
  const witnesses = threads.map((thread) => witnessAt(thread.wait ?? thread.name, thread, 0));
  return { kind: isCycle ? 'cycle' : kind, heading, witnesses, isFailure: true };
}

/** @type {(race: Race) => Finding} */
const raceFinding = ({ variable, accesses }) => ({
  kind: 'race',
  heading: `Data race on ${variable}`,
  witnesses: accesses.map((access) => ({ ...access, text: `"${access.thread_name}" ${access.action}s it` })),
  isFailure: true,
});

const INTERRUPTED = 130;
/** @type {Finding} */
const STOP = { kind: 'stop', heading: 'It was interrupted before its end', witnesses: [], isFailure: true };

/**
 * Cycles come first, and the rest in the order in which they happened.
 * @type {(end: EndLine) => Finding[]}
 */
export function findingsOf({ outcomes = [], races = [], status }) {
  // On a JDK, Ctrl-C has a thread of the library's call exit. On the core library nobody does.
  const exit = outcomes.find(({ kind }) => kind === 'exit');
  const wasStopped = status === INTERRUPTED && (!exit || exit.threads[0].name === 'SIGINT handler');
  const own = wasStopped ? outcomes.filter((outcome) => outcome !== exit) : outcomes;
  const all = [...own.map((outcome) => findingOf(outcome, status)), ...races.map(raceFinding), ...(wasStopped ? [STOP] : [])];
  return all.toSorted((a, b) => Number(b.kind === 'cycle') - Number(a.kind === 'cycle'));
}
