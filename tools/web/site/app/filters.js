// What follows the | in a lesson's command: as much of grep, sed, cut and jq as the lessons use.
// The patterns are the site's own, never a visitor's.

/** @typedef {import('./console.js').Line} Line */
/** @typedef {(lines: Line[]) => Line[]} Filter */
/** @typedef {{stages: string[][], takesStderr: boolean}} Pipe each stage is a command's words */

/** In a basic pattern these few signs are plain unless a backslash comes first. @param {string} pattern */
const basicPattern = (pattern) =>
  new RegExp(pattern.replace(/\\.|[(){}|+?]/g, (sign) => (sign.length === 1 ? `\\${sign}` : sign.replace(/\\([(){}|+?])/, '$1'))));

/** @param {Line} line */
const bare = ({ text }) => text.replace(/\n$/, '');

/** @type {(words: string[]) => Filter | undefined} */
function grep(words) {
  const flags = words.filter((word, at) => word.startsWith('-') && words[at - 1] !== '-e');
  if (flags.some((flag) => !/^-([Eve]|A\d+)$/.test(flag))) return undefined;
  const patterns = words.filter((word) => !flags.includes(word)).map(flags.includes('-E') ? (word) => new RegExp(word) : basicPattern);
  const after = Number(flags.find((flag) => flag.startsWith('-A'))?.slice(2) ?? 0);
  return (lines) => {
    let shownTo = -1;
    return lines.flatMap((line, at) => {
      const isMatch = patterns.some((pattern) => pattern.test(bare(line))) !== flags.includes('-v');
      const gap = after > 0 && shownTo >= 0 && at > shownTo + 1 ? [{ ...line, text: '--\n' }] : [];
      if (isMatch) shownTo = at + after;
      return at <= shownTo ? [...gap, line] : [];
    });
  };
}

/** Tells of each line in turn whether a number, a /pattern/ or a range chooses it. @param {string[]} addresses */
function chooser(addresses) {
  const [opens, closes] = addresses.map((address) => {
    const pattern = address.startsWith('/') ? basicPattern(address.slice(1, -1)) : undefined;
    return (/** @type {Line} */ line, /** @type {number} */ at) => pattern?.test(bare(line)) ?? at + 1 === Number(address);
  });
  let isInRange = false;
  return (/** @type {Line} */ line, /** @type {number} */ at) => {
    const isChosen = isInRange || opens(line, at);
    isInRange = isInRange ? !closes(line, at) : isChosen && closes !== undefined;
    return isChosen;
  };
}

/** Either `-n` with commands that print, or commands that delete. @type {(words: string[]) => Filter | undefined} */
function sed(words) {
  const prints = words[0] === '-n';
  const commands = String(words.at(-1)).split(/; */).map((text) => /^(\d+|\/[^/]*\/)(?:,(\d+|\/[^/]*\/))?([pd])$/.exec(text) ?? []);
  if (commands.some((parts) => parts[3] !== (prints ? 'p' : 'd'))) return undefined;
  return (lines) => {
    const choosers = commands.map((parts) => chooser(parts.slice(1, 3).filter(Boolean)));
    return lines.filter((line, at) => choosers.some((chooses) => chooses(line, at)) === prints);
  };
}

/** @type {(words: string[]) => Filter | undefined} */
function cut(words) {
  const [, separator, fields] = /^-d(.) -f(\d+(?:,\d+)*)$/.exec(words.join(' ')) ?? [];
  if (!fields) return undefined;
  /** @type {(field: string, at: number) => boolean} */
  const isKept = (field, at) => fields.split(',').includes(String(at + 1));
  return (lines) => lines.map((line) => ({ ...line, text: `${bare(line).split(separator).filter(isKept).join(separator)}\n` }));
}

/** Some keys of each item of a list, where each line is an object. @type {(words: string[]) => Filter | undefined} */
function jq(words) {
  const [, list, keys] = /^\.(\w+)\[\] \| \{([\w, ]+)\}$/.exec(words.join(' ')) ?? [];
  if (!keys) return undefined;
  return (lines) =>
    lines
      .flatMap(({ text }) => (text.endsWith('}\n') ? JSON.parse(text)[list] : []))
      .map((item) => ({ stream: 'stdout', text: `${JSON.stringify(item, keys.split(/, */), 2)}\n` }));
}

/** @type {Record<string, typeof grep | undefined>} */
const COMMANDS = { grep, sed, cut, jq };

/** Undefined if there is none, or if it asks for more than is here. @type {(pipe: Pipe) => Filter | undefined} */
export function filterOf({ stages, takesStderr }) {
  const filters = stages.flatMap(([name, ...words]) => COMMANDS[name]?.(words) ?? []);
  if (filters.length === 0 || filters.length < stages.length) return undefined;
  /** @param {Line} line */
  const isPiped = ({ stream }) => takesStderr || stream === 'stdout';
  return (lines) => [...lines.filter((line) => !isPiped(line)), ...filters.reduce((kept, filter) => filter(kept), lines.filter(isPiped))];
}
