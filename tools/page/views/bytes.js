// The object byte by byte, as its plan in the record has it: header, fields, gaps and the hidden hash field.
import { momentAt } from '../model/objects.js';
import { present } from '../model/record.js';
import { counted, element, fill, grouped, hex, listButton, span } from './dom.js';
/** @import { Moment, Subject } from '../model/objects.js' */
/** @import { Part, PlanLine } from '../model/record.js' */
/** @import { Scene } from '../model/replay.js' */

/**
 * @typedef {object} Box
 * @property {string} hue as hues.css names it
 * @property {string} name
 * @property {number} offset
 * @property {number} size
 * @property {bigint | number} [number] drawn byte by byte
 * @property {string} [value] drawn as it is written
 */

const MOST_FIELDS = 5;
const MOST_BYTE_CELLS = 8;

/** @type {(subject: Subject, moment: Moment, part: Part) => Box} */
export function boxOf({ length = 0 }, { word, hash, values }, { kind, name = '', offset, size }) {
  const place = { offset, size };
  switch (kind) {
    case 'mark':
      return { ...place, hue: 'lock', name: 'mark word', number: word.bits };
    case 'length':
      return { ...place, hue: 'age', name: kind, number: length };
    case 'field':
      return { ...place, hue: 'data', name: name.replace(/^.*\./, ''), value: values?.byOffset[offset] ?? '?' };
    case 'elements': {
      const first = Object.values(values?.byOffset ?? {});
      const value = first.length > 0 ? `${first.join(', ')}${first.length < length ? ', …' : ''}` : '?';
      return { ...place, hue: 'data', name: counted(length, 'element'), value };
    }
    case 'hash':
      return { ...place, hue: 'hash', name: 'hidden hash', number: hash };
    case 'hash-gap':
      return { ...place, hue: 'room', name: 'gap for a hash' };
    default:
      return { ...place, hue: kind === 'class' ? kind : 'unused', name: kind };
  }
}

/** @param {Box} box */
function partBox({ hue, name, offset, size, number, value }) {
  const byte = (/** @type {number} */ i) =>
    number === undefined ? '' : hex((BigInt(number) >> BigInt(8 * i)) & 255n, 2).slice(2);
  const whole = value ?? (size > MOST_BYTE_CELLS && counted(size, 'byte'));
  const cells = whole ? [span('', whole)] : Array.from({ length: size }, (_, i) => span('', byte(i)));
  const title = `${name}: ${counted(size, 'byte')} at offset ${offset}${value && value !== '?' ? `, ${value}` : ''}`;
  return element(
    'div',
    { class: 'part', 'data-kind': hue, role: 'img', title, style: `--bytes: ${Math.min(size, MOST_BYTE_CELLS)}` },
    span('label', name),
    span('cells', ...cells),
    span('offset', grouped(offset)),
  );
}

/**
 * The later fields of a wide object, and the gaps between them, give way to a button that lists them all.
 * @type {(subject: Subject, moment: Moment, parts: Part[]) => HTMLElement[]}
 */
function partBoxes(subject, moment, parts) {
  const fields = parts.filter(({ kind }) => kind === 'field');
  const folded = fields.length > MOST_FIELDS ? fields.slice(MOST_FIELDS - 1) : [];
  return parts.flatMap((part) => {
    if (part === folded[0]) return listButton('fields', `${grouped(folded.length)} more fields`);
    const isFolded = part.offset > folded[0]?.offset && (part.kind === 'field' || part.kind === 'gap');
    return isFolded ? [] : partBox(boxOf(subject, moment, part));
  });
}

/** @type {(subject: Subject, moment: Moment, plan: PlanLine) => string} */
function explanation(subject, moment, { parts, growth }) {
  const has = (/** @type {string[]} */ ...kinds) => parts.some(({ kind }) => kinds.includes(kind));
  const sentences = ['The lowest byte comes first, so the mark word reads backwards.'];
  if (growth && has('gap', 'padding')) {
    const where = subject.length === undefined ? 'in a row' : 'right after the last element';
    sentences.push(`A hash cannot use the spare bytes: it needs 4 ${where}.`);
  }
  if (moment.values) sentences.push(`Values are as of event ${grouped(moment.values.step + 1)}.`);
  if (parts.some((part) => boxOf(subject, moment, part).value === '?'))
    sentences.push(`? is not recorded.${moment.values ? '' : " The program's own fields are, at a lock, hash, move or shared access."}`);
  return sentences.join(' ');
}

/** @param {Scene} scene */
export function showBytes({ replay, step, subject }) {
  if (!subject) return;
  const moment = momentAt(subject, step);
  const plan = present(replay.plans.get(moment.plan));
  const boxes = partBoxes(subject, moment, plan.parts);
  if (plan.growth && moment.word.hashState === 'hashed')
    boxes.push(
      partBox({ hue: 'growth', name: 'no gap: grows at its next move', offset: moment.size, size: plan.growth }),
    );
  fill('bytes', ...boxes).classList.toggle('collected', step >= subject.death);
  const hash = moment.hash !== undefined && `, identity hash ${hex(moment.hash)}`;
  const type = subject.length === undefined ? subject.class.name : subject.class.short_name;
  fill('bytes-note', `${type}, ${counted(moment.size, 'byte')} at ${hex(moment.address)}`, hash);
  fill('bytes-help', explanation(subject, moment, plan));
}
