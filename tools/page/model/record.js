// The lines of a record, as docs/watching.md describes them.

/**
 * @typedef {'biasable' | 'biased' | 'unlocked' | 'thin' | 'inflated'} LockState
 * @typedef {{name: string, shift: number, width: number}} BitField
 * @typedef {{name: string, mark_bytes: number, states: Record<LockState, BitField[]>}} HeaderFormat
 * @typedef {{name: string, capacity: number, to_space?: boolean, old?: boolean}} SpaceFigures
 * @typedef {{type: 'run', program: string, like?: string, note?: string, locking: string, hash_mode: number,
 *   library?: boolean, seed?: string, schedule?: string, header: HeaderFormat, collector: string, spaces: number[],
 *   heap: SpaceFigures[], tenuring_threshold?: number}} RunLine
 * @typedef {{type: 'source', id: number, name: string, text: string | null}} SourceLine
 * @typedef {{type: 'class', id: number, name: string, short_name: string}} ClassLine
 * @typedef {{kind: string, name?: string, type?: string, offset: number, size: number}} Part
 * @typedef {{type: 'plan', id: number, parts: Part[], growth?: number}} PlanLine
 * @typedef {{state?: LockState, age?: number, hash_state?: 'hashed' | 'expanded', displaced_word?: string}} Meaning
 * @typedef {{type: 'thread', id: number, name: string}} ThreadLine
 * @typedef {{type: 'object', id: string, class: number, address: number, size: number, length?: number,
 *   mark: string, space: number, plan: number} & Meaning} ObjectLine
 * @typedef {{type: 'name', object: string, name: string}} NameLine
 * @typedef {{type: 'death', object: string}} DeathLine
 * @typedef {{action: 'read' | 'write', thread_name: string, place?: string, source?: number, line?: number}} Access
 * @typedef {{housekeeping?: boolean, call?: string, to_read?: boolean, variable?: string, offset?: number,
 *   value?: string, lost_update?: boolean, earlier?: (Access & {follows: number, value: string})[]}} ThreadKeys
 * @typedef {{type: 'output', thread: number, stream: 'out' | 'err', text: string}} OutputLine
 * @typedef {{type: 'event', action: string, cause?: string, thread: number, other?: number, collection?: number, place?: string,
 *   source?: number, line?: number, object?: string, class?: number, before?: string, after?: string, size?: number,
 *   to?: number, hash?: number, displaced?: boolean, lock_stack?: string[], values?: Record<number, string>,
 *   space?: number, plan?: number, promoted?: boolean, kind?: string, heap?: SpaceFigures[], promoted_bytes?: number,
 *   promotion_failed?: boolean, tenuring_threshold?: number, change: string, reason: string}
 *   & Meaning & ThreadKeys} EventLine
 * @typedef {{name: string, wait?: string, library_frame?: string, frames: string[], places: string[],
 *   sources: number[]}} OutcomeThread
 * @typedef {{kind: string, class?: string, message?: string, is_cycle?: boolean, threads: OutcomeThread[]}} Outcome
 * @typedef {{variable: string, accesses: Access[]}} Race
 * @typedef {{type: 'end', status: number, events: number, deadlock?: string, outcomes?: Outcome[],
 *   races?: Race[]}} EndLine
 * @typedef {RunLine | SourceLine | ClassLine | PlanLine | ThreadLine | ObjectLine | NameLine | DeathLine | EventLine
 *   | OutputLine | EndLine} Line
 */

/**
 * @param {string} text
 * @returns {Line[]}
 */
export function parseRecord(text) {
  return text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

/**
 * For what the record promises: a line mentions only what an earlier line has introduced.
 * @template T
 * @param {T | undefined | null} value
 * @returns {T}
 */
export function present(value) {
  if (value === undefined || value === null) throw new Error('something that the page needs is missing');
  return value;
}
