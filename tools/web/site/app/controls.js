// The options' card. Which values exist, and which mixes are refused, only the VM knows; here is what each means.
import { byId, element } from './dom.js';
import { askForHelp, askForModel, readValues } from './model.js';
import { joinWords, splitWords } from './words.js';
import { isRepeatable, optionValue, withOption } from './work.js';

/** @type {Record<string, {label: string, meanings: Record<string, string>}>} The empty value is the option left out. */
const CONTROLS = {
  like: {
    label: 'Behave like',
    meanings: {
      '': 'markvm’s defaults, which match no JDK.',
      jdk8: 'JDK 8: biased locks, once it has run for 4 s.',
      jdk17: 'JDK 17: thin locks, with biasing turned off.',
      jdk21: 'JDK 21: thin locks, with biasing gone.',
      jdk25: 'JDK 25: lightweight locks, on a lock stack.',
      lilliput: 'Project Lilliput: 8-byte headers, hashes on demand.',
    },
  },
  header: {
    label: 'Header',
    meanings: {
      compact: '8 bytes. A hash may make the object grow.',
      classic: '12 bytes, as in HotSpot. The hash is in the mark word.',
      classic32: '8 bytes, as in 32-bit HotSpot. A 25-bit hash.',
      tiny: '4 bytes for class, age and lock. No room for a hash.',
      jdk25: '12 bytes, as in JDK 25, with no bit for biasing.',
      'jdk25-compact': '8 bytes that hold both the class and the hash.',
    },
  },
  locking: {
    label: 'Cheapest lock',
    meanings: {
      biased: 'Reserved for the first thread to lock it.',
      thin: 'The header points into the owner’s stack.',
      lightweight: 'Two bits change, and the owner lists its locks.',
      inflated: 'Every lock gets a full monitor, with a queue.',
    },
  },
  hashCode: {
    label: 'Hash mode',
    meanings: {
      '': 'Whichever suits the header.',
      0: 'Random, from one shared generator.',
      1: 'The address, scrambled.',
      2: 'Always 1, so all hashes collide.',
      3: 'A counter: 1, 2, 3 and so on.',
      4: 'The object’s address itself.',
      5: 'Random, from each thread’s xorshift, as in HotSpot.',
      6: 'The address, mixed well.',
    },
  },
  gc: {
    label: 'Collector',
    meanings: {
      semispace: 'Copies all live objects to the heap’s other half.',
      generational: 'Collects young objects often, and old ones seldom.',
    },
  },
};
const NAMES = [...Object.keys(CONTROLS), 'seed'];

/** @param {string} word */
const hasControl = (word) => NAMES.some((name) => word.startsWith(`--${name}=`));

/** @param {string[]} options */
function seedMeaning(options) {
  if (optionValue(options, 'schedule')) return 'One schedule is replayed. A seed replaces it.';
  return isRepeatable(options) ? 'Threads, the clock and Random all repeat.' : 'Threads run freely, so runs may differ.';
}

/**
 * The first entry of a control's menu, which leaves its option out. A preset or a flag of HotSpot's may then imply a value.
 * @type {(name: string, usual: string, options: string[], model: Record<string, string>) => {label: string, meaning?: string}}
 */
function whenLeftOut(name, usual, options, model) {
  const { meanings } = CONTROLS[name];
  const isChosen = optionValue(options, name) !== '';
  const like = name === 'like' ? '' : optionValue(options, 'like') || model.like;
  const flags = options.filter((word) => word.startsWith('-X'));
  // The hash mode has no usual value: it follows the header.
  const isUnusual = name === 'hashCode' ? flags.some((flag) => flag.startsWith('-XX:hashCode=')) : model[name] !== usual;
  if (!isChosen && model[name] && (like || isUnusual)) return { label: `${model[name]} (implied)`, meaning: meanings[model[name]] };
  if (like) return { label: `as ${like}`, meaning: 'Whatever that JVM has.' };
  // Beside a flag, choosing the usual value is not the same as leaving it out.
  return { label: isChosen && flags.length > 0 ? 'default' : usual || 'default', meaning: meanings[usual] };
}

export class Controls {
  #help = '';
  /** @type {{options?: string[], values: Record<string, string>}} What those options came to. */
  #model = { values: {} };
  /** @type {string[]} The controls' options, as they were before any typing among the others. */
  #chosen = [];
  #desk;

  /** @param {import('./desk.js').Desk} desk */
  constructor(desk) {
    this.#desk = desk;
    for (const name of NAMES) {
      const id = `option-${name}`;
      const field = document.createElement(name === 'seed' ? 'input' : 'select');
      Object.assign(field, { id }, name === 'seed' && { inputMode: 'numeric', placeholder: 'none' });
      field.setAttribute('aria-describedby', `${id}-meaning`);
      field.oninput = () => {
        const kept = name === 'seed' ? withOption(desk.work.options, 'schedule', '') : desk.work.options;
        desk.change({ options: withOption(kept, name, field.value.trim()) });
      };
      const label = element('label', { htmlFor: id }, CONTROLS[name]?.label ?? 'Seed');
      byId('controls').append(element('div', {}, label, field, element('p', { id: `${id}-meaning`, className: 'hint' })));
    }
    byId('more').ontoggle = () => (byId('options').scrollTop = byId('options').scrollHeight);
    const [others, args, stdin] = this.#textFields();
    others.oninput = () => desk.change({ options: [...this.#chosen, ...splitWords(others.value)] });
    others.onfocus = () => (this.#chosen = desk.work.options.filter(hasControl));
    args.oninput = () => desk.change({ args: splitWords(args.value) });
    stdin.oninput = () => desk.change({ stdin: stdin.value });
  }

  #textFields() {
    return ['other-options', 'arguments', 'stdin'].map((id) => byId(id, HTMLInputElement));
  }

  async askForValues() {
    if (this.#help) return;
    this.#help = await askForHelp();
    this.show();
  }

  /** @param {AbortSignal} signal */
  async askForModel(signal) {
    const { options } = this.#desk.work;
    if (options === this.#model.options) return;
    this.#model = { options, values: await askForModel(options, signal) };
    this.show();
  }

  show() {
    const { options, args, stdin } = this.#desk.work;
    const model = options === this.#model.options ? this.#model.values : {};
    for (const [name, { meanings }] of Object.entries(CONTROLS)) {
      const value = optionValue(options, name);
      const { values, usual = '' } = readValues(this.#help, name);
      const { label: leftOut, meaning } = whenLeftOut(name, usual, options, model);
      const select = byId(`option-${name}`, HTMLSelectElement);
      const others = values.filter((each) => each !== leftOut);
      const choices = [...new Set(['', ...others, value === leftOut ? '' : value])].map((each) => new Option(each || leftOut, each));
      if (select.textContent !== choices.map(({ text }) => text).join('')) select.replaceChildren(...choices);
      select.value = value === leftOut ? '' : value;
      byId(`option-${name}-meaning`).textContent = (value ? meanings[value] : meaning) ?? '';
    }
    const seed = optionValue(options, 'seed');
    byId('option-seed-meaning').textContent = seedMeaning(options);
    const texts = [seed, joinWords(options.filter((word) => !hasControl(word))), joinWords(args), stdin];
    [byId('option-seed', HTMLInputElement), ...this.#textFields()].forEach((field, at) => {
      if (field !== document.activeElement) field.value = texts[at];
    });
  }
}
