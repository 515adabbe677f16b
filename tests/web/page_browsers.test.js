// A newcomer's first minutes, in each browser, at each width and on each kind of host.
'use strict';
const assert = require('node:assert/strict');
const { execFileSync, spawn } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const path = require('node:path');
const { test } = require('node:test');
const { createProfile } = require('@puppeteer/browsers');
const { DESKTOP, PHONE, findCommand, host, linkTo, scratch, visit } = require('./page_support.js');

const CLAIM = 'one click revokes a bias, Stop stops, and it all works offline';
const ENDLESS = `.class public Loop
.super java/lang/Object
.method public static main([Ljava/lang/String;)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "looping"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
again:
    goto again
.end method
`;

/** Runs inside the page, at each load, and tells the host what it saw. */
async function journey(endlessLink) {
  const byId = (id) => document.getElementById(id);
  const tell = (seen) => fetch(`/seen?${new URLSearchParams(seen)}`);
  const until = async (condition) => {
    while (!condition()) await new Promise((resolve) => setTimeout(resolve, 50));
  };
  const press = async (id) => {
    byId(id).click();
    await until(() => byId('status').dataset.mood !== 'busy');
    return `${byId('status').textContent} ${byId('output').textContent}`;
  };
  addEventListener('error', ({ message }) => tell({ error: message }));
  addEventListener('message', ({ data }) => (window.step = data.step));
  await until(() => byId('command').textContent);
  if (location.hash) return tell({ offline: await press('run') });

  const first = await press('run');
  await until(() => window.step > 1 || !document.querySelector('iframe'));
  await tell({ first, step: window.step, width: innerWidth, spill: document.documentElement.scrollWidth > innerWidth });
  location.hash = endlessLink;
  await until(() => byId('command').textContent.endsWith('Loop.j'));
  byId('run').click();
  await until(() => byId('output').textContent.includes('looping'));
  const stopped = await press('stop');
  await until(() => byId('offline').textContent === 'Works offline.');
  await tell({ stopped });
  history.replaceState(null, '', '#lesson=01-header');
  location.reload();
}

/** Each gives the command that opens an address, and what to add to its environment. */
const UNDRIVEN = {
  async Firefox(address, profile, { width, height }) {
    await createProfile('firefox', { path: profile, preferences: {} }); // It keeps Firefox from calling home.
    const words = [findCommand('firefox-esr', 'firefox'), '--headless', '--no-remote', '--profile', profile, address];
    return { words, env: { MOZ_HEADLESS_WIDTH: width, MOZ_HEADLESS_HEIGHT: height } };
  },
  // Safari has shared memory as it comes, and WebKitGTK only when asked.
  async WebKit(address, profile) {
    const browser = execFileSync('dpkg', ['--search', '*/MiniBrowser'], { encoding: 'utf8' }).split(/\s/)[1];
    const words = ['xvfb-run', '--auto-servernum', '--server-args=-screen 0 1600x1000x24', browser, address];
    return { words, env: { JSC_useSharedArrayBuffer: '1', XDG_DATA_HOME: profile, XDG_CACHE_HOME: profile } };
  },
};

/** No driver is attached: under WebDriver BiDi, Firefox often hangs in a worker that starts another. */
async function travel(t, commandFor, viewport, isBare) {
  const folder = fs.mkdtempSync(path.join(scratch, 'browser-'));
  const [site, profile] = ['site', 'profile'].map((name) => path.join(folder, name));
  fs.cpSync(process.env.MARKVM_SITE, site, { recursive: true });
  fs.appendFileSync(path.join(site, 'index.html'), `<script>(${journey})('${linkTo('Loop.j', ENDLESS)}')</script>`);
  const { server, address } = await host(site, isBare);
  const { words, env } = await commandFor(address, profile, viewport);
  const browser = spawn(words[0], words.slice(1), { env: { ...process.env, TMPDIR: folder, ...env }, stdio: 'ignore', detached: true });
  const exit = once(browser, 'exit');
  t.after(async () => {
    process.kill(-browser.pid); // With all that it has started.
    await exit;
    server.close().closeAllConnections();
  });
  const seen = {};
  return new Promise((resolve) => {
    server.prependListener('request', ({ url, socket }) => {
      if (url.startsWith('/seen?')) Object.assign(seen, Object.fromEntries(new URL(url, address).searchParams));
      else if (seen.stopped) socket.destroy(); // From here on, it is offline.
      if (seen.offline || seen.error) resolve(seen);
    });
  });
}

for (const [where, viewport, isBare] of [
  ['on a desktop', DESKTOP, false],
  ['on a phone, from a subfolder of a host that sets no headers', PHONE, true],
]) {
  test(`Chromium ${where}: ${CLAIM}`, async (t) => {
    const visitor = await visit(t, { viewport, isBare });
    await visitor.reload();
    assert.equal(await visitor.run(), 'Finished.');
    assert.match(await visitor.text('#output .notable'), /door\s+biased\(main\) -> unlocked.*revokes the bias/);
    await visitor.sees('#caption', /revokes the bias/, await visitor.replay());
    assert.ok(await visitor.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));

    await visitor.go(linkTo('Loop.j', ENDLESS));
    await visitor.click('#run');
    await visitor.sees('#output', /looping/);
    assert.equal(await visitor.run('#stop'), 'Stopped.');

    await visitor.sees('#offline', /^Works offline/);
    visitor.hangUp();
    await visitor.go('#lesson=01-header');
    await visitor.reload();
    assert.equal(await visitor.run(), 'Finished.');
    assert.match(await visitor.text('#output'), /24 bytes, classic header/);
  });
}

// Without a window manager, WebKit's window keeps its first size.
for (const [name, viewport, isBare] of [
  ['Firefox', DESKTOP, false],
  ['Firefox', PHONE, true],
  ['WebKit', DESKTOP, true],
]) {
  const where = `${viewport.width} wide, on a host that sets ${isBare ? 'no' : 'the'} headers`;
  test(`${name}, ${where}: ${CLAIM}`, { timeout: 300_000 }, async (t) => {
    const seen = await travel(t, UNDRIVEN[name], viewport, isBare);
    assert.equal(seen.error, undefined);
    assert.match(seen.first, /^Finished[^]*revokes the bias/);
    assert.ok(seen.step > 1, 'the replay has gone to the revocation');
    assert.ok(seen.width <= Math.max(viewport.width, 500), `the window is ${seen.width} wide`); // A window has a least width.
    assert.equal(seen.spill, 'false');
    assert.match(seen.stopped, /^Stopped\. looping/);
    assert.match(seen.offline, /^Finished[^]*24 bytes, classic header/);
  });
}
