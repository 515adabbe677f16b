// Opens a built site's markvm.js in the Chromium on the PATH, for tests and benchmarks.
'use strict';
const fs = require('node:fs');
const path = require('node:path');
const { chromium } = require('playwright-core');
const { serve } = require('./serve.js');

/**
 * In the page that it gives, `markvm` is the module, and `capture(job)` is `run` with both streams in its result.
 * @param {string} site
 */
async function openBrowser(site) {
  const places = (process.env.PATH ?? '').split(path.delimiter).map((folder) => path.join(folder, 'chromium'));
  const executablePath = places.find((place) => fs.existsSync(place));
  if (!executablePath) throw new Error('chromium is not on the PATH; tools/test installs it');
  const { server, address } = await serve(site);
  const browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });

  async function newPage() {
    const page = await browser.newPage();
    await page.goto(`${address}NOTICES.txt`); // Any document of the site will do.
    await page.evaluate(`import('./markvm.js').then((markvm) => {
      globalThis.markvm = markvm;
      globalThis.capture = async (job) => {
        const text = { stdout: '', stderr: '' };
        const onStdout = (more) => (text.stdout += more);
        const onStderr = (more) => (text.stderr += more);
        return { ...(await markvm.run({ onStdout, onStderr, ...job })), ...text };
      };
    })`);
    return page;
  }

  async function close() {
    await browser.close();
    server.closeAllConnections();
    server.close();
  }

  return { browser, server, address, newPage, close };
}

module.exports = { openBrowser };
