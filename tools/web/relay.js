#!/usr/bin/env node
// Stands in for the markvm command, and has a browser do the run, so that the tests' and benchmarks' scripts need not know.
//
//   relay.js --open SITE COMMAND...   opens the site, and keeps it open for as long as COMMAND runs
//   relay.js WORD...                  within that command: one run
//
// If MARKVM_RELAY_TIME names a file, that gets the microseconds for which the page waited, without this script's own start.
'use strict';
const { spawn } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const net = require('node:net');
const { tmpdir } = require('node:os');
const path = require('node:path');
const { json } = require('node:stream/consumers');

/** @typedef {{status: number, stdout: string, stderr: string, micros: number}} Outcome */

/** @type {(page: import('playwright-core').Page) => (words: string[]) => Promise<Outcome>} */
function runnerIn(page) {
  /** @type {Map<string, Promise<string>>} The name in the page of each folder that has been copied there. */
  const copies = new Map();

  /** @type {(folder: string, name: string) => Promise<string>} */
  async function copy(folder, name) {
    const files = fs
      .readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .filter((file) => fs.statSync(path.join(folder, file)).isFile())
      .map((file) => [`${name}/${file}`, fs.readFileSync(path.join(folder, file), 'base64')]);
    await page.evaluate(`(globalThis.folders ??= {})['${name}'] = ${JSON.stringify(files)}
      .map(([file, text]) => [file, Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))]), 0`);
    return name;
  }

  return async (typed) => {
    /** @type {string[]} */
    const used = [];
    /** An absolute path becomes that of a copy. A file is copied with its neighbours. @param {string} word */
    const translate = async (word) => {
      if (word.startsWith('--jdk=/')) return '--jdk=/jdk';
      if (!path.isAbsolute(word) || !fs.existsSync(word)) return word;
      const folder = fs.statSync(word).isDirectory() ? word : path.dirname(word);
      if (!copies.has(folder)) copies.set(folder, copy(folder, `folder${copies.size}`));
      const name = await /** @type {Promise<string>} */ (copies.get(folder));
      used.push(name);
      return path.join(name, path.relative(folder, word));
    };
    const words = await Promise.all(typed.map(translate));
    return page.evaluate(`(async () => {
      const files = Object.fromEntries(${JSON.stringify(used)}.flatMap((name) => folders[name]));
      const start = performance.now();
      const { status, stdout, stderr } = await capture({ words: ${JSON.stringify(words)}, files, seconds: 300 });
      return { status, stdout, stderr, micros: Math.round(1000 * (performance.now() - start)) };
    })()`);
  };
}

/** @type {(site: string, command: string[]) => Promise<number>} */
async function open(site, [command, ...words]) {
  const { newPage, close } = await require('./browser.js').openBrowser(site);
  const scratch = fs.mkdtempSync(path.join(tmpdir(), 'markvm-relay-'));
  const socket = path.join(scratch, 'socket');
  const server = net.createServer({ allowHalfOpen: true });
  try {
    const run = runnerIn(await newPage());
    server.listen(socket).on('connection', (client) => {
      let request = '';
      client.setEncoding('utf8').on('data', (more) => (request += more));
      client.on('end', async () => client.end(JSON.stringify(await run(JSON.parse(request)))));
    });
    const child = spawn(command, words, { stdio: 'inherit', env: { ...process.env, MARKVM_RELAY: socket } });
    return (await once(child, 'exit'))[0] ?? 1;
  } finally {
    server.close();
    fs.rmSync(scratch, { recursive: true });
    await close();
  }
}

/** @param {string[]} words */
async function relay(words) {
  if (!process.env.MARKVM_RELAY) throw new Error('no browser is open: run this under relay.js --open');
  const connection = net.connect(process.env.MARKVM_RELAY).end(JSON.stringify(words));
  const { status, stdout, stderr, micros } = /** @type {Outcome} */ (await json(connection));
  if (process.env.MARKVM_RELAY_TIME) fs.writeFileSync(process.env.MARKVM_RELAY_TIME, String(micros));
  process.stdout.write(stdout);
  process.stderr.write(stderr);
  return status;
}

const words = process.argv.slice(2);
(words[0] === '--open' ? open(words[1], words.slice(2)) : relay(words)).then((status) => (process.exitCode = status));
