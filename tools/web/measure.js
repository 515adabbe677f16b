// Prints what a visit to a built site costs, in Chromium on loopback: downloads, waits and memory. `tools/bench browser` runs it.
//
//   node measure.js SITE
'use strict';
const fs = require('node:fs');
const path = require('node:path');
const { setTimeout: sleep } = require('node:timers/promises');
const { gzipSync } = require('node:zlib');
const { openBrowser } = require('./browser.js');

const RUNS = 100;
const SETTLE_MILLIS = 4000; // For the workers of the last runs to go.

/** @type {(label: string, figure: string) => void} */
const print = (label, figure) => console.log(`${label.padEnd(48)}${figure}`);
/** @param {number} bytes */
const megabytes = (bytes) => `${(bytes / 1e6).toFixed(bytes < 1e8 ? 2 : 0)} MB`;
/** @param {number} millis */
const seconds = (millis) => `${(millis / 1000).toFixed(2)} s`;

/** What a visitor downloads before assembly runs, and before Java does, with gzip. @param {string} site */
function downloadBytes(site) {
  const names = fs.readdirSync(site, { recursive: true, encoding: 'utf8' }).filter((name) => /\.(html|css|js|json|svg|bin)$/.test(name));
  const bytes = { assembly: 0, java: 0 };
  for (const name of names.filter((each) => each !== 'markvm.js')) {
    const size = gzipSync(fs.readFileSync(path.join(site, name))).length;
    bytes.java += size;
    if (!name.startsWith('vm/jdk')) bytes.assembly += size;
  }
  return bytes;
}

/** Of the largest renderer, which is the tab's. @param {import('playwright-core').Browser} browser */
async function residentBytes(browser) {
  await sleep(SETTLE_MILLIS);
  const { processInfo } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getProcessInfo');
  const statuses = processInfo.filter(({ type }) => type === 'renderer').map(({ id }) => fs.readFileSync(`/proc/${id}/status`, 'utf8'));
  return Math.max(...statuses.map((status) => Number(/VmRSS:\s*(\d+)/.exec(status)?.[1]) * 1024));
}

/** @param {import('playwright-core').Page} page */
async function pressRun(page) {
  const status = await page.evaluate(`(async () => {
    const [run, status] = ['run', 'status'].map((id) => document.getElementById(id));
    const until = async (condition) => { while (!condition()) await new Promise((go) => setTimeout(go, 5)); };
    await until(() => document.getElementById('command').textContent);
    run.click();
    await until(() => status.dataset.mood !== 'busy');
    return status.textContent;
  })()`);
  if (status !== 'Finished.') throw new Error(`the run ended with: ${status}`);
}

/** @param {() => Promise<unknown>} action */
async function millisFor(action) {
  const start = performance.now();
  await action();
  return performance.now() - start;
}

/** @param {string} site */
async function main(site) {
  const { assembly, java } = downloadBytes(site);
  print('Download before assembly runs, with gzip', megabytes(assembly));
  print('Download before Java runs, with gzip', megabytes(java));
  const { browser, address, close } = await openBrowser(site);
  try {
    const page = await browser.newPage();
    print('First Java result on a first visit', seconds(await millisFor(() => page.goto(address).then(() => pressRun(page)))));
    const times = [];
    for (let run = 1; run <= RUNS; run++) {
      await page.focus('.cm-content');
      await page.keyboard.insertText('\n');
      times.push(await millisFor(() => pressRun(page)));
      if (run % (RUNS / 2) === 0) print(`Memory of the tab after ${run} runs`, megabytes(await residentBytes(browser)));
    }
    print('Edit and run again, the median', seconds(times.sort((a, b) => a - b)[RUNS / 2]));
  } finally {
    await close();
  }
}

module.exports = { downloadBytes };

if (require.main === module) main(process.argv[2]);
