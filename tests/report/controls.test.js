// Moving through a run, and how the page meets its readers.
'use strict';
const assert = require('node:assert/strict');
const fs = require('node:fs');
const { test } = require('node:test');
const axe = require('axe-core');
const { ENTER, EXIT, HASH, NEW_OBJECT, example, named, openReport, program, repeat } = require('./support.js');

const DEADLOCK = ['--seed=1', example('locks/Deadlock.j')];
const STORY = [example('hash/Story.j')];

test('keys step both ways and stop at the ends, and a step looks the same from either side', async (t) => {
  const report = await openReport(t, STORY);
  const picture = () => report.page.evaluate(() => document.querySelector('main').getHTML());
  const pictures = [];
  for (let event = 1; event <= 9; event++) {
    assert.equal(await report.text('#position'), `Event ${event} of 9`);
    pictures.push(await picture());
    await report.press(event % 2 ? 'ArrowRight' : 'PageDown');
  }
  await report.press('ArrowRight');
  assert.equal(await report.text('#position'), 'End');
  while (pictures.length > 0) {
    await report.press('ArrowLeft');
    assert.equal(await picture(), pictures.pop());
  }
  await report.press('Shift+ArrowLeft');
  assert.equal(await report.text('#position'), 'Event 1 of 9');
});

test('it plays to the end, and backward to the start', async (t) => {
  const { page, press } = await openReport(t, STORY);
  await press('+', '+', '+', '+', 'Space');
  await page.waitForSelector('#position:text-is("End")');
  assert.equal(await page.getAttribute('#play', 'aria-pressed'), 'false');
  await press('r');
  await page.waitForSelector('#position:text-is("Event 1 of 9")');
});

test('the scrubber, a lane, a sentence and the address each go to a step', async (t) => {
  const { page, text } = await openReport(t, STORY);
  await page.fill('#scrubber', '5');
  assert.equal(await text('#position'), 'Event 6 of 9');
  const track = await page.locator('.track').boundingBox();
  await page.mouse.click(track.x + track.width * 0.25, track.y + track.height / 2);
  assert.equal(await text('#position'), 'Event 3 of 9');
  await page.click('#story li:last-child');
  await page.waitForURL(/#8$/);
  await page.reload();
  assert.equal(await text('#position'), 'Event 8 of 9');
});

test('it follows the object of each event until one is pinned', async (t) => {
  const { page, press, text } = await openReport(t, DEADLOCK, 3);
  await press('ArrowRight');
  assert.equal(await text('#in-view'), 'fork');
  await press('p', 'Home');
  assert.equal(await text('#in-view'), 'fork');
  await press('ArrowDown', 'ArrowDown');
  assert.equal(await text('#caption b, #caption .reason'), 'fork|first lock');
  await page.click('.block:has-text("knife")');
  assert.equal(await text('#in-view'), 'knife');
  await press('p');
  assert.equal(await text('#in-view'), 'fork');
});

test('axe finds no fault in light or in dark, and T changes between them', async (t) => {
  const { page, press, stepTo } = await openReport(t, ['--header=classic', ...DEADLOCK], 3);
  await stepTo('→ inflated');
  await page.evaluate(axe.source);
  const backgrounds = new Set();
  while (backgrounds.size < 2) {
    const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ['violations'] }));
    assert.deepEqual(
      violations.map(({ id, nodes }) => `${id}: ${nodes[0].target} ${nodes[0].failureSummary}`),
      [],
    );
    const background = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    assert.ok(!backgrounds.has(background));
    backgrounds.add(background);
    await press('t');
  }
  await press('/');
  assert.deepEqual((await page.evaluate(() => window.axe.run('#finder'))).violations, []);
});

for (const header of ['compact', 'classic', 'tiny', 'jdk25']) {
  test(`under ${header}, everything fits a projector without scrolling or clipping`, async (t) => {
    const { page, stepTo } = await openReport(t, [`--header=${header}`, ...DEADLOCK], 3);
    await stepTo('→ thin');
    for (const [width, height] of [
      [1280, 720],
      [1920, 1080],
    ]) {
      await page.setViewportSize({ width, height });
      const overfull = await page.$$eval('html, section, .field .label, .field .value', (boxes) =>
        boxes
          .filter((box) => box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight + 1)
          .map((box) => `${box.className}: ${box.textContent.trim().slice(0, 20)}`),
      );
      assert.deepEqual(overfull, []);
    }
  });
}

test('more lanes than the panel draws open in full', async (t) => {
  const members = `.implements java/lang/Runnable
    .method <init>()V\naload_0\ninvokespecial java/lang/Object/<init>()V\nreturn\n.end method
    .method public run()V\nldc2_w 1000\ninvokestatic java/lang/Thread/sleep(J)V\nreturn\n.end method`;
  const start = `new java/lang/Thread\ndup\nnew Many\ndup\ninvokespecial Many/<init>()V
    invokespecial java/lang/Thread/<init>(Ljava/lang/Runnable;)V\ninvokevirtual java/lang/Thread/start()V`;
  const source = program('Many', repeat(30, start), members);
  const { page, stepTo } = await openReport(t, ['--seed=1', source]);
  await stepTo('starts Thread-29');
  assert.equal(await page.locator('.lane').count(), 24);
  await page.click('#all-lanes');
  assert.equal(await page.locator('.lane').count(), 31);
});

test('search finds an event, typing fires no shortcut, and the address keeps the pin', async (t) => {
  const { find, page, text, texts } = await openReport(t, DEADLOCK, 3);
  await find('/', 'thin -> inflated fork');
  assert.match(await text('#caption'), /^fork.*→ inflated/);
  assert.equal(await page.getAttribute('html', 'data-theme'), null);
  assert.deepEqual(await texts('nav [aria-pressed="true"], #pin[aria-pressed="true"]'), []);
  const position = await text('#position');
  await find('o', 'knife');
  await page.waitForURL(/#\d+&pin=Object%231$/);
  await page.reload();
  assert.deepEqual(await texts('#in-view, #position'), ['knife', position]);
});

test('N and B go to changes of state, and the slider marks them', async (t) => {
  const { page, press, text } = await openReport(t, DEADLOCK, 3);
  await press('p', 'n', 'n', 'n');
  assert.equal(await text('#caption b, #caption .change'), 'knife|thin(main) → inflated');
  const share = await page.$eval('#scrubber', ({ value, max }) => (100 * value) / max);
  const marks = await page.$$eval('#landmarks .inflates', (all) => all.map(({ style }) => parseFloat(style.left)));
  assert.equal(marks.length, 2);
  assert.ok(Math.abs(marks[0] - share) < 1);
  await press('b');
  assert.equal(await text('#caption .change'), 'biased(main) → thin(main)');
  await press('p', 'End', 'b');
  assert.equal(await text('#caption b, #caption .change'), 'fork|thin(Thread-0) → inflated');
});

test('a long story and a long source open in full', async (t) => {
  const body = `${NEW_OBJECT}\nastore_1\n${repeat(300, `${ENTER}\n${EXIT}`)}\n${'nop\n'.repeat(300)}${HASH}`;
  const { page, press, text } = await openReport(t, [program('Long', body)]);
  await page.click('[data-list="story"]');
  assert.equal(await text('#found-count'), '604 of 604');
  await page.$eval('#found', (list) => list.scrollTo(0, list.scrollHeight));
  await page.click('[role="option"]:has-text("hash 00")');
  assert.equal(await text('#position'), 'Event 604 of 604');
  await press('Home');
  await page.click('#whole-source');
  await page.keyboard.type('identityhashcode');
  await press('Enter');
  assert.equal(await text('#position'), 'Event 603 of 604');
});

test('a page around a sandboxed frame sets and learns the step and the pin', async (t) => {
  const { file, page } = await openReport(t, DEADLOCK, 3);
  await page.goto('about:blank');
  await page.evaluate(
    (srcdoc) => {
      addEventListener('message', ({ data }) => (window.told = data));
      const frame = Object.assign(document.createElement('iframe'), { srcdoc, width: 1200, height: 680 });
      frame.sandbox.add('allow-scripts');
      document.body.append(frame);
    },
    fs.readFileSync(file, 'utf8'),
  );
  const told = (step, pin) =>
    page.waitForFunction((at) => window.told?.step === at.step && window.told.pin === at.pin, { step, pin });
  const post = (message) => page.evaluate((data) => window.frames[0].postMessage(data, '*'), message);
  const frame = page.frameLocator('iframe');
  await told(1, null);
  await post({ markvm: 'theme', theme: 'dark' });
  await post({ markvm: 'go', step: 5, pin: 'Object#2' });
  await told(5, 'Object#2');
  assert.equal(await frame.locator('#in-view').textContent(), 'fork');
  assert.equal(await frame.locator('html').getAttribute('data-theme'), 'dark');
  await frame.locator('#keys').click();
  await frame.locator('#help .close').click();
  await frame.locator('#next').click();
  await told(6, 'Object#2');
  await post({ markvm: 'go', step: 'soon', pin: {} });
  await told(1, null);
});

test('nothing overprints or leaves the screen at any width, and text keeps its size under zoom', async (t) => {
  const fields = ['J', 'I', 'B', 'J', 'S', 'D', 'Z'].map((type, i) => `.field aFieldWithALongName${i} ${type}`);
  const members = `${fields.join('\n')}\n.method <init>()V\naload_0\ninvokespecial java/lang/Object/<init>()V\nreturn\n.end method`;
  const body = `new Wide\ndup\ninvokespecial Wide/<init>()V\n${named('long'.repeat(40))}\nastore_1\n${ENTER}\n${HASH}\n${EXIT}`;
  const { page, stepTo } = await openReport(t, [
    '--header=classic',
    '--gc=generational',
    program('Wide', body, members),
  ]);
  await stepTo('→ hashed');
  const sizes = [];
  for (const width of [390, 640, 750, 1000, 1280]) {
    await page.setViewportSize({ width, height: 720 });
    const faults = await page.$$eval(
      'html, section, #caption, #caption .reason, .bits, .bits > *, .part, .cells > *, #position',
      (boxes) =>
        boxes
          .filter((box) => box.scrollWidth > box.clientWidth + 1 || box.getBoundingClientRect().right > innerWidth)
          .map((box) => `${box.id || box.className}: ${box.textContent.trim().slice(0, 20)}`),
    );
    assert.deepEqual([width, faults], [width, []]);
    sizes.push(await page.$eval('html', (root) => parseFloat(getComputedStyle(root).fontSize)));
  }
  // Zooming to 200% halves the width.
  assert.ok(sizes[1] > 0.9 * sizes.at(-1));
  await page.setViewportSize({ width: 390, height: 720 });
  await page.keyboard.press('PageDown');
  await page.waitForFunction(() => scrollY > 0);
});
