// Drives the site that tests/web/run names, as a visitor would, in the Chromium on the PATH.
'use strict';
const assert = require('node:assert/strict');
const { execFileSync, spawnSync } = require('node:child_process');
const fs = require('node:fs');
const { tmpdir } = require('node:os');
const path = require('node:path');
const { after } = require('node:test');
const { deflateSync } = require('node:zlib');
const puppeteer = require('puppeteer-core');
const { serve } = require('../../tools/web/serve.js');

const DESKTOP = { width: 1440, height: 860 };
const PHONE = { width: 390, height: 800 };
const PATIENCE = { timeout: 300_000, polling: 50 };
const QUIET = ['--disable-gpu', '--disable-quic', '--disable-component-update'];

const scratch = fs.mkdtempSync(path.join(tmpdir(), 'markvm-page-'));
let browser;
after(async () => {
  await browser?.close();
  fs.rmSync(scratch, { recursive: true, maxRetries: 5 });
});

const java = (body) => `public class Main {\npublic static void main(String[] args) throws Exception {\n${body}\n}\n}`;

const native = (...words) => spawnSync(process.env.MARKVM, words, { cwd: scratch, encoding: 'utf8' });

function save(name, contents) {
  const file = path.join(scratch, name);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, contents);
  return file;
}

/** Its class, Greeter, has a method hello. */
function greeterJar(folder) {
  const source = save('greeter/Greeter.java', 'public class Greeter { public static String hello() { return "from a jar"; } }');
  const jar = save(`${folder}/my greeter.jar`, '');
  execFileSync(`${process.env.JAVA_HOME}/bin/javac`, [source]);
  execFileSync(`${process.env.JAVA_HOME}/bin/jar`, ['cf', jar, '-C', path.dirname(source), 'Greeter.class']);
  return jar;
}

/** The first of these commands that is on the PATH. */
function findCommand(...names) {
  const places = names.flatMap((name) => process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, name)));
  return places.find((place) => fs.existsSync(place)) ?? assert.fail(`${names[0]} is not on the PATH; tools/test --web installs it`);
}

async function launch() {
  return (browser ??= await puppeteer.launch({
    executablePath: findCommand('chromium'),
    timeout: PATIENCE.timeout,
    protocolTimeout: PATIENCE.timeout,
    args: [...QUIET, ...(process.getuid() === 0 ? ['--no-sandbox'] : [])],
    downloadBehavior: { policy: 'allow', downloadPath: scratch },
  }));
}

/** A bare host sets no headers, and has the site in a subfolder. Each host has a port of its own, and so storage of its own. */
async function host(site, isBare) {
  const { server, address: origin } = await (isBare ? serve(path.dirname(site), { headers: {} }) : serve(site));
  return { server, origin, address: isBare ? `${origin}${path.basename(site)}/` : origin };
}

/** What follows the site's address in a link to this program. */
function linkTo(program, text, options = []) {
  const work = { files: { [program]: text }, program, options, args: [], stdin: '' };
  return `#code=${deflateSync(JSON.stringify(work)).toString('base64url')}`;
}

class Visitor {
  constructor(page, hangUp) {
    Object.assign(this, { page, hangUp });
  }

  text = (selector) => this.page.$eval(selector, (found) => found.innerText);
  source = () => this.page.$$eval('.cm-line', (lines) => lines.map((line) => line.textContent).join('\n'));
  isShown = (selector) => this.page.$eval(selector, (found) => found.checkVisibility());
  until = (condition, ...values) => this.page.waitForFunction(condition, PATIENCE, ...values);

  /** In the middle of the window, no sticky bar can be in the way. */
  async click(selector) {
    await this.page.$eval(selector, (found) => found.scrollIntoView({ block: 'center' }));
    await this.page.click(selector);
  }

  /** Waits until an element's text matches. */
  async sees(selector, pattern, where = this.page) {
    const matches = (css, source) => new RegExp(source).test(document.querySelector(css)?.innerText ?? '');
    await where.waitForFunction(matches, PATIENCE, selector, pattern.source).catch(async (error) => {
      assert.fail(`${selector} never matched ${pattern} (${error.message}), in:\n${await this.text('body')}`);
    });
  }

  /** Follows a link within the site. */
  async go(hash) {
    await this.page.evaluate((next) => {
      document.getElementById('status').textContent = '';
      location.hash = next;
    }, hash);
    await this.sees('#status', /\w/);
  }

  /** The same site in a second tab, which comes to the front. */
  async openTab(test) {
    const page = await browser.newPage();
    test.after(() => page.close());
    await page.setViewport(DESKTOP);
    await page.goto(this.page.url());
    const other = new Visitor(page, this.hangUp);
    await other.sees('#command', /markvm/);
    return other;
  }

  async reload() {
    await this.page.reload();
    await this.sees('#command', /markvm/);
  }

  /** Presses a button, and gives the status once its job has ended. */
  async run(button = '#run') {
    await this.click(button);
    await this.until(() => document.getElementById('status').dataset.mood !== 'busy');
    return this.text('#status');
  }

  /** Presses Ctrl and this key in the editor. */
  async command(key) {
    await this.page.focus('.cm-content');
    await this.page.keyboard.down('Control');
    await this.page.keyboard.press(key);
    await this.page.keyboard.up('Control');
  }

  /** Replaces all that the editor holds. */
  async write(text) {
    await this.command('a');
    await this.page.keyboard.sendCharacter(text);
  }

  async replay() {
    const frame = await (await this.page.waitForSelector('#replay iframe')).contentFrame();
    await this.sees('#caption', /\w/, frame);
    return frame;
  }

  async share() {
    await this.click('#share');
    await this.until(() => document.getElementById('sharing').open);
    const link = await this.page.$eval('#link', (field) => field.value);
    await this.page.keyboard.press('Escape');
    return new URL(link).hash;
  }
}

/** A first visit. The test fails if the page throws, or asks another host for anything. */
async function visit(test, { viewport = DESKTOP, isBare = false, hash = '', site = process.env.MARKVM_SITE, prelude } = {}) {
  const { server, origin, address } = await host(site, isBare);
  const page = await (await launch()).newPage();
  const problems = [];
  const hangUp = () => server.close().closeAllConnections();
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('request', (request) => /^http/.test(request.url()) && !request.url().startsWith(origin) && problems.push(request.url()));
  page.on('dialog', (dialog) => dialog.accept());
  test.after(async () => {
    await page.close();
    hangUp();
    assert.deepEqual(problems, []);
  });
  page.setDefaultTimeout(PATIENCE.timeout);
  await page.setViewport(viewport);
  if (prelude) await page.evaluateOnNewDocument(prelude);
  await page.goto(address + hash);
  const visitor = new Visitor(page, hangUp);
  await visitor.sees('#command', /markvm/);
  return visitor;
}

module.exports = { DESKTOP, PHONE, findCommand, greeterJar, host, java, linkTo, native, save, scratch, visit };
