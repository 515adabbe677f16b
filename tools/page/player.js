// Where the replay stands, and how it moves. It tells one listener of each change.
import { storyOf } from './model/objects.js';
import { clamp, entryAt, indexAt } from './model/timeline.js';
/** @import { Subject } from './model/objects.js' */
/** @import { Replay, Scene } from './model/replay.js' */

const SPEEDS = [0.5, 1, 2, 5, 20, 100, 1000, 10000]; // In steps a second.

export class Player {
  step = 0;
  speed = 1;
  /** 1 or -1 while it plays, or else 0. */
  direction = 0;
  /** @type {Subject | undefined} */
  pinned;
  showsAllLanes = false;
  showsFields = false;
  #frame = 0;

  /**
   * @param {Replay} replay
   * @param {() => void} onChange
   */
  constructor(replay, onChange) {
    this.replay = replay;
    this.onChange = onChange;
    const { interleaving, run, end } = replay;
    const isFinding = Boolean(run.schedule) && interleaving.hasTouches && !end.deadlock;
    this.showsFields = isFinding || interleaving.lostUpdates.length > 0 || end.races !== undefined;
  }

  /** @returns {Scene} */
  get scene() {
    const { replay, step, showsAllLanes, showsFields } = this;
    return { replay, step, subject: this.pinned ?? replay.followed(step), showsAllLanes, showsFields };
  }

  /**
   * Goes to a step, and stops there.
   * @param {number} step
   */
  seek(step) {
    this.direction = 0;
    this.step = clamp(step, 0, this.replay.lastStep);
    this.onChange();
  }

  /**
   * Goes to a step with this object in view, and pins it if the step would show another.
   * @param {number} step
   * @param {Subject | undefined} subject
   */
  seekWith(step, subject) {
    if (subject && (this.pinned || this.replay.followed(step) !== subject)) this.pinned = subject;
    this.seek(step);
  }

  /**
   * To the next or the previous event of the object in view, its death included.
   * @param {1 | -1} direction
   */
  seekInLife(direction) {
    const { subject } = this.scene;
    this.seekWith(this.#neighbour(subject ? storyOf(subject) : [], direction), subject);
  }

  /**
   * To the next or the previous change of lock state: the pinned object's, or else any object's.
   * @param {1 | -1} direction
   */
  seekChange(direction) {
    this.seek(this.#neighbour(this.pinned?.life.filter(({ arrow }) => arrow) ?? this.replay.changes, direction));
  }

  /**
   * @param {{step: number}[]} stops
   * @param {1 | -1} direction
   */
  #neighbour(stops, direction) {
    return (direction > 0 ? stops[indexAt(stops, this.step) + 1] : entryAt(stops, this.step - 1))?.step ?? this.step;
  }

  /** @param {Subject | undefined} subject none, to follow the events again */
  pin(subject) {
    this.pinned = subject;
    this.onChange();
  }

  toggleFields() {
    this.showsFields = !this.showsFields;
    this.onChange();
  }

  toggleAllLanes() {
    this.showsAllLanes = !this.showsAllLanes;
    this.onChange();
  }

  /** @param {1 | -1} notches */
  changeSpeed(notches) {
    this.speed = SPEEDS[SPEEDS.indexOf(this.speed) + notches] ?? this.speed;
    this.onChange();
  }

  /**
   * Plays, from the far end if there is nothing left; or pauses if it is playing that way already.
   * @param {1 | -1} direction
   */
  togglePlay(direction) {
    const [from, to] = direction > 0 ? [0, this.replay.lastStep] : [this.replay.lastStep, 0];
    this.direction = this.direction === direction ? 0 : direction;
    if (this.direction !== 0 && this.step === to) this.step = from;
    cancelAnimationFrame(this.#frame);
    this.#playOn(performance.now(), to);
    this.onChange();
  }

  /**
   * @param {number} since when the current step was due
   * @param {number} goal
   */
  #playOn(since, goal) {
    this.#frame = requestAnimationFrame((now) => {
      if (this.direction === 0) return;
      // Frames stop while the page is hidden, and the replay should not leap ahead afterwards.
      const due = clamp(Math.floor(((now - since) * this.speed) / 1000), 0, Math.ceil(this.speed / 4));
      this.#playOn(due > 0 ? now : since, goal);
      if (due === 0) return;
      this.step = clamp(this.step + due * this.direction, 0, this.replay.lastStep);
      if (this.step === goal) this.direction = 0;
      this.onChange();
    });
  }
}
