// Turns the lessons, the examples and a teacher's folder into what the page's menus offer.
'use strict';
const { isUtf8 } = require('node:buffer');
const fs = require('node:fs');
const path = require('node:path');
const MarkdownIt = require('markdown-it');
const { parse } = require('shell-quote');

/** @typedef {import('./site/app/library.js').Content} Content */
/** @typedef {import('./site/app/library.js').Command} Command */

const root = path.join(__dirname, '../..');
const lessonFolder = path.join(root, 'docs/lessons');
const SOURCE = /\.(java|j)$/;
const EXAMPLE_GROUPS = { header: 'Headers', hash: 'Hashes', locks: 'Locks', threads: 'Races', gc: 'The collector' };
/** @type {Record<string, Command['tool']>} */
const TOOLS = { layout: 'layout', disasm: 'bytecode', explore: 'find' };
/** A subcommand's own options, and compare's lists of values. The rest are the VM's, which the page's controls show. */
const OWN_OPTION = /^--(seeds|first|all|jobs|timeout|expect|json|csv|runs)\b|^(?!--(trace|schedule))-.*(,|\.\.)/;
const byNumbers = new Intl.Collator('en', { numeric: true }).compare; // Week2 comes before Week10.
const { escapeHtml } = new MarkdownIt().utils;

/** @param {string} file */
function readText(file) {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(fs.readFileSync(file)).replace(/\r\n?/g, '\n');
  } catch (error) {
    throw error instanceof TypeError ? new Error(`${file} is not UTF-8 text`) : error;
  }
}

/** The words of each command of a pipeline. @param {string} line */
function readPipeline(line) {
  /** @type {string[][]} */
  const stages = [[]];
  for (const part of parse(line.replace(' 2>&1', ''))) {
    const { op, pattern } = Object(part);
    if (op === '|') stages.push([]);
    else if (typeof part === 'string' || op === 'glob') stages[stages.length - 1].push(pattern ?? part);
    else break;
  }
  return stages;
}

/**
 * What the page does for a command line. Undefined if a browser cannot do it.
 * @param {string} line
 * @param {(word: string) => string} locate gives the file that a word names
 * @returns {Command | undefined}
 */
function readCommand(line, locate) {
  const stages = readPipeline(line);
  const stdin = stages[0][0] === 'printf' ? String(stages.shift()?.[1]).replaceAll('\\n', '\n') : '';
  const [name, ...words] = stages.shift() ?? [];
  const at = words.findIndex((word) => SOURCE.test(word));
  if (!['markvm', 'tools/run'].includes(name) || at < 0) return undefined;
  const options = words.slice(0, at);
  if (options.some((word) => /^(--nativeLib\b|[A-Z]+$)/.test(word))) return undefined;
  const program = path.basename(words[at]);
  const files = { [program]: readText(locate(words[at])) };
  const subcommand = /^\w/.test(options[0] ?? '') ? options.splice(0, 1) : [];
  /** @type {Command['search']} */
  const search = {};
  const isOwn = (/** @type {string} */ word) => subcommand.length > 0 && OWN_OPTION.test(word);
  for (const word of options.filter(isOwn)) {
    const expected = /^--expect=(.*)/.exec(word)?.[1];
    if (expected) search.expected = files[path.basename(expected)] = readText(locate(expected));
    if (/^--seeds=\d+$/.test(word)) search.seeds = word.split('=')[1];
    subcommand.push(expected ? `--expect=${path.basename(expected)}` : word);
  }
  const work = { files, program, options: options.filter((word) => !isOwn(word)), args: words.slice(at + 1), stdin };
  const pipe = { stages, takesStderr: line.includes(' 2>&1') };
  return { tool: TOOLS[subcommand[0]] ?? 'run', work, subcommand, pipe, search };
}

/** A first line may give the command, and the comment after it says what the program shows. @param {string} file */
function readExample(file) {
  const text = readText(file);
  const comments = (/^(?:(?:\/\/|;).*\n)*/.exec(text)?.[0] ?? '').split('\n').map((line) => line.replace(/^(\/\/|;)\s*/, ''));
  const program = path.basename(file);
  const locate = (/** @type {string} */ word) => (SOURCE.test(word) ? file : path.join(path.dirname(file), path.basename(word)));
  const [, command, input] = /^(.*?)(?:\s<\s*(\S+))?\s*$/.exec(comments[0]) ?? [];
  const isCommand = /^(markvm|tools\/run) (-|.*\.(java|j)\b)/.test(command);
  const written = isCommand ? readCommand(/\.(java|j)\b/.test(command) ? command : `${command} '${program}'`, locate) : undefined;
  const { options = ['--trace', '--seed=1'], args = [] } = written?.work ?? {};
  const prose = comments.filter((line) => !/^(markvm|tools\/run) /.test(line)).join(' ').trim();
  const work = { files: { [program]: text }, program, options, args, stdin: written && input ? readText(locate(input)) : '' };
  return { about: prose.split(/(?<=[.?]) /)[0], tool: written?.tool ?? 'run', work, search: written?.search };
}

/** @type {(title: string, id: string, folder: string) => Content['examples'][0]} */
function readExamples(title, id, folder) {
  const names = fs.existsSync(folder) ? fs.readdirSync(folder).filter((name) => SOURCE.test(name) && name[0] !== '.') : [];
  return { title, items: names.sort(byNumbers).map((name) => ({ id: `${id}/${name}`, ...readExample(path.join(folder, name)) })) };
}

/** Only text can travel in a link. @param {string} file */
function isText(file) {
  if (!fs.statSync(file).isFile()) return false;
  const bytes = fs.readFileSync(file);
  return isUtf8(bytes) && !bytes.includes(0);
}

/** It has a `main`, or is bare statements and so declares no class. @param {string | Uint8Array} source */
const isProgram = (source) => /\bmain\s*\(/.test(String(source)) || !/^[@\w. ]*\b(class|interface|enum|record)\s/m.test(String(source));

/** A source is named by its class, and any other file in full. @type {(text: string, name: string) => boolean} */
const mentions = (text, name) => (SOURCE.test(name) ? text.split(/[^\p{L}\d_$]+/u).includes(name.replace(SOURCE, '')) : text.includes(name));

/**
 * Each program is an example. It comes with the files that it names, and those that they name.
 * @type {(folder: string) => {group: Content['examples'][0], jars: string[]}}
 */
function readCourse(folder) {
  const { title, items } = readExamples('From your course', 'course', folder);
  const examples = items.filter(({ work }) => isProgram(work.files[work.program]));
  const all = fs.readdirSync(folder).filter((name) => name[0] !== '.');
  const jars = all.filter((name) => /\.jar$/i.test(name)).sort();
  const companions = all.filter((name) => isText(path.join(folder, name)));
  for (const { files } of examples.map(({ work }) => work)) {
    const sources = Object.values(files);
    for (const source of sources) {
      for (const name of companions.filter((each) => !(each in files) && mentions(String(source), each))) {
        files[name] = readText(path.join(folder, name));
        if (SOURCE.test(name)) sources.push(files[name]);
      }
    }
  }
  const leftOut = all.filter((name) => !jars.includes(name) && !examples.some(({ work }) => name in work.files));
  if (leftOut.length > 0) console.error(`markvm: left out, being no program, jar, or text that a program names: ${leftOut.join(', ')}`);
  return { group: { title, items: examples }, jars };
}

/**
 * An example's heading, and a comment on how a state changes, would give a lesson's answer away. Its lines keep their numbers.
 * @type {<T extends {work: Command['work']}>(command: T) => T}
 */
function withoutAnswer(command) {
  const { files, program } = command.work;
  const text = String(files[program])
    .replace(/^(?:(\/\/|;).*\n)+/, (heading, mark) => `${mark} This is your own copy: change anything.${heading.replace(/.+/g, '')}`)
    .replace(/ +; \w+ -> \w+$/gm, '');
  return { ...command, work: { ...command.work, files: { ...files, [program]: text } } };
}

/**
 * What a lesson's command leaves on the desk. The options of one such as `compare`, which no tab can repeat, would be of no
 * use to Run. And a student may mend a race with any class of the JDK.
 * @type {(command: Command) => Command['work']}
 */
function workLeftBy({ tool, work, subcommand = [] }) {
  if (tool === 'find') return { ...work, options: work.options.filter((word) => word !== '--jdk=none') };
  if (tool !== 'run' || subcommand.length === 0) return work;
  const folder = Object.keys(EXAMPLE_GROUPS).find((each) => fs.existsSync(path.join(root, 'examples', each, work.program)));
  return { ...readExample(path.join(root, 'examples', String(folder), work.program)).work, files: work.files };
}

/**
 * The page has no copy of the other docs or of the VM's source, so a link to those names the file.
 * @type {(href: string, from: string, program: string) => string}
 */
function linkTag(href, from, program) {
  const lesson = /^(\d+-[\w-]+)\.md/.exec(href)?.[1];
  const [, folder, example] = /examples\/(\w+)\/(\w+\.(?:java|j))$/.exec(href) ?? [];
  if (lesson) return `<a href="#lesson=${lesson}">`;
  if (href === 'README.md') return '<a href="#lessons">';
  if (href.endsWith(program)) return '<span>'; // It is on show, and opening it again would undo the visitor's changes.
  if (folder in EXAMPLE_GROUPS) return `<a href="#lesson=${from}&amp;example=${folder}/${example}">`;
  return `<span title="In markvm's source: ${escapeHtml(path.posix.join('docs/lessons', href))}">`;
}

/** All that follows the prediction is the answer, but for the links at the end. @param {string} id */
function readLesson(id) {
  const text = readText(path.join(lessonFolder, `${id}.md`));
  const program = /\]\(\.\.\/\.\.\/(examples\/\w+\/\w+\.(?:java|j))\)/.exec(text)?.[1];
  if (!program) throw new Error(`lesson ${id} links to no program`);
  /** @type {Command[]} */
  const commands = [];
  const markdown = new MarkdownIt();
  const { rules } = markdown.renderer;
  let openTag = '';
  rules.link_open = (tokens, at) => (openTag = linkTag(String(tokens[at].attrGet('href')), id, program));
  rules.link_close = () => (openTag.startsWith('<a') ? '</a>' : '</span>');
  rules.heading_open = rules.heading_close = (tokens, at) =>
    `<${tokens[at].nesting < 0 ? '/' : ''}h${Number(tokens[at].tag[1]) + 1}>`;
  /** @param {string} code */
  const block = (code) => (code ? `<pre tabindex="0"><code>${escapeHtml(code)}</code></pre>` : '');
  /** @param {string} transcript a command, and then its output */
  const trial = (transcript) => {
    const [line, ...output] = transcript.split('\n');
    const written = readCommand(line, (word) => path.join(root, word));
    const command = written && withoutAnswer(written);
    const action = command
      ? `<button data-command="${commands.push({ ...command, left: workLeftBy(command) }) - 1}">Try it</button>`
      : '<span class="hint">Needs markvm installed</span>';
    return `<p class="try"><code>${escapeHtml(line)}</code>${action}</p>${block(output.join('\n'))}`;
  };
  rules.fence = (tokens, at) => {
    const { info, content } = tokens[at];
    return info === 'console' ? content.split(/^\$ /m).slice(1).map(trial).join('') : block(content);
  };

  const parts = /^(.*?)(\*\*Predict:\*\*.*?\n\n)(.*)(\[All lessons\].*)$/s.exec(text);
  if (!parts) throw new Error(`lesson ${id} needs a "**Predict:**" paragraph, and "[All lessons]" at its end`);
  const [question, prediction, answer, links] = parts.slice(1).map((part) => markdown.render(part));
  const html = `${question}<div class="predict">${prediction}</div><details><summary>Show the answer</summary>${answer}</details>${links}`;
  const first = commands.find(({ work }) => work.program === path.basename(program));
  const start = first?.left ? { tool: first.tool, work: first.left, search: first.search } : withoutAnswer(readExample(path.join(root, program)));
  return { html, start, commands };
}

function readLessons() {
  const [, ...sections] = readText(path.join(lessonFolder, 'README.md')).split(/^## /m);
  return sections.map((section) => ({
    title: section.split('\n')[0],
    items: [...section.matchAll(/^(\d+)\. \[(.*)\]\((.*)\.md\)/gm)].map(([, number, title, id]) => ({
      id,
      title: `${number}. ${title.replaceAll('`', '')}`,
      ...readLesson(id),
    })),
  }));
}

/**
 * @param {string} [course] a teacher's folder of programs and jars
 * @returns {Content}
 */
function readContent(course) {
  const { group, jars } = course ? readCourse(course) : { group: undefined, jars: [] };
  const examples = [
    ...(group ? [group] : []),
    readExamples('To start from', 'start', path.join(__dirname, 'starters')),
    ...Object.entries(EXAMPLE_GROUPS).map(([id, title]) => readExamples(title, id, path.join(root, 'examples', id))),
  ];
  /** @param {{items: unknown[]}} group */
  const hasItems = ({ items }) => items.length > 0;
  return { lessons: readLessons().filter(hasItems), examples: examples.filter(hasItems), jars };
}

module.exports = { readContent };
