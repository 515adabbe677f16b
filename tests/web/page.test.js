// The page's editor, controls, tools and lessons, in Chromium.
'use strict';
const assert = require('node:assert/strict');
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const { test } = require('node:test');
const axe = require('axe-core');
const { PHONE, java, linkTo, native, save, visit } = require('./page_support.js');

const root = path.join(__dirname, '../..');
const FEW_SEEDS = 10;

test('errors show at their lines, in Java and in assembly pasted over it, and bare statements run', async (t) => {
  const visitor = await visit(t);
  await visitor.write(java('int x = "one";'));
  await visitor.sees('#errors', /Main.java:3 incompatible types/);
  assert.equal(await visitor.text('.cm-lintRange-error'), '"one";');
  assert.equal(await visitor.run(), 'The program does not compile.');
  await visitor.write('.class public Main\n.super java/lang/Object\n.method public static main([Ljava/lang/String;)V\nretrun\n.end method');
  await visitor.sees('#errors', /Main.j:4 .*retrun/);
  await visitor.write(java(''));
  await visitor.until(() => document.querySelector('#errors li, .cm-lintRange') === null);
  assert.match(await visitor.text('#command'), /Main\.java$/);
  await visitor.write('System.out.println(List.of(6 * 7));');
  await visitor.run();
  assert.equal((await visitor.text('#output')).trim(), '[42]');
});

test("the controls offer the VM's values, say what each means, and show its refusals", async (t) => {
  const visitor = await visit(t, { hash: '#example=start/Bytecodes.j' });
  await visitor.sees('#option-gc', /generational/);
  for (const name of ['like', 'header', 'locking', 'gc', 'hashCode']) {
    const expected = /expected (.*)/.exec(native(`--${name}=?`, 'X.j').stderr)[1];
    const values = name === 'hashCode' ? [...Array(Number(expected.at(-1)) + 1).keys()].map(String) : expected.split(/, | or /);
    const offered = await visitor.page.$$eval(`#option-${name} option`, (all) => all.map(({ text, value }) => [text, value]));
    assert.deepEqual(offered.map(([text]) => text).filter((text) => text !== 'default').sort(), values.sort());
    const meanings = new Set(['']);
    for (const [, value] of offered.reverse()) {
      await visitor.page.select(`#option-${name}`, value);
      meanings.add(await visitor.text(`#option-${name}-meaning`));
    }
    assert.equal(meanings.size, offered.length + 1, `each value of --${name} has words of its own`);
  }
  await visitor.page.select('#option-like', 'jdk25');
  await visitor.page.select('#option-locking', 'biased');
  assert.equal(await visitor.text('#command'), 'markvm --trace --seed=1 --like=jdk25 --locking=biased Bytecodes.j');
  await visitor.sees('#refusal', /\w/);
  assert.ok(native('--like=jdk25', '--locking=biased', 'X.j').stderr.includes(await visitor.text('#refusal')));
  await visitor.page.select('#option-locking', 'inflated');
  assert.equal(await visitor.run(), 'Finished.');
  assert.match(await visitor.text('#output'), /-> inflated/);
});

test('the command on show gives the same hashes in a shell of any locale', async (t) => {
  const text = java('Object kept = new Object(); System.gc(); System.out.printf("%s %s%n", kept, new Object());');
  const visitor = await visit(t, { hash: linkTo('Main.java', text, ['--seed=1']) });
  await visitor.run();
  const env = { ...process.env, LC_ALL: 'C.UTF-8', PATH: `${path.dirname(process.env.MARKVM)}:${process.env.PATH}` };
  const cwd = path.dirname(save('locale/Main.java', text));
  const printed = execFileSync('sh', ['-c', await visitor.text('#command')], { cwd, env, encoding: 'utf8' });
  assert.equal((await visitor.text('#output')).trim(), printed.trim());
});

test('errors that have been mended are gone while the program runs', async (t) => {
  const visitor = await visit(t);
  await visitor.write(java('for (;;)'));
  await visitor.sees('#errors', /Main.java/);
  await visitor.write(java('for (;;);'));
  await visitor.click('#run');
  assert.equal(await visitor.text('#errors'), '');
});

test('a race, a deadlock and a wrong output are found, and each opens its replay', async (t) => {
  const visitor = await visit(t, { hash: '#example=threads/Counter.java' });
  const find = async (seeds) => {
    await visitor.page.$eval('#seeds', (field, count) => (field.value = count), seeds);
    return visitor.run('#find-form button');
  };
  assert.equal(await find(2), 'Tried 2 schedules, and found 1 bug.');
  assert.match(await visitor.text('#findings'), /Data race: Counter.count[^]*Counter.java:\d/);
  assert.equal(await visitor.run('#findings button'), 'Finished, with a data race.');
  assert.match(await visitor.text('#output'), /data race on Counter.count/);
  assert.match(await visitor.text('#command'), /--schedule=/);
  await visitor.page.type('#option-seed', '4');
  assert.doesNotMatch(await visitor.text('#command'), /--schedule=/);

  await visitor.go('#lesson=16-deadlock');
  await find(FEW_SEEDS);
  assert.match(await visitor.text('#findings'), /Deadlock[^]*waiting to lock bob/);
  assert.equal(await visitor.run('#findings button'), 'Deadlock: no thread can go on.');
  await visitor.sees('#caption', /[Dd]eadlock/, await visitor.replay());

  await visitor.go('#lesson=25-grading');
  await find(FEW_SEEDS);
  assert.match(await visitor.text('#findings'), /Wrong output: line 1 is "sold 2"/);
  assert.equal(await visitor.isShown('#stale'), false);
  const student = await visit(t, { hash: (await visitor.share()).replace(/lesson=.*?&/, '') });
  assert.ok(await student.isShown('#find-form'));
  await student.run();
  await student.until(() => /&at=/.test(location.hash));
  await student.reload();
  assert.equal(await student.page.$eval('#expected', (field) => field.value), 'sold 1\n');
  await visitor.page.bringToFront();
  await visitor.write('class Tickets {');
  assert.ok(await visitor.isShown('#stale'));
  assert.match(await find(1), /^The program does not compile/);
});

test('layout, bytecode and decode answer, and the keyboard reaches their tabs', async (t) => {
  const visitor = await visit(t, { hash: '#example=start/Hello.java' });
  await visitor.click('#tab-find');
  for (const [tab, answer] of [
    ['layout', /int Hello.answer\s+8-11/],
    ['bytecode', /bipush 42/],
    ['decode', /0x2a139a55/],
  ]) {
    await visitor.page.focus('[role="tab"][aria-selected="true"]');
    await visitor.page.keyboard.press('ArrowRight');
    assert.equal(await visitor.run(`#${tab}-form button`), 'Finished.');
    assert.match(await visitor.text(`#${tab}-output`), answer);
  }
});

test("the controls and Layout follow HotSpot's flags, and Layout finds the program's classes by name", async (t) => {
  const text = `class Pair { int x, y; }\n${java('')}`;
  const visitor = await visit(t, { hash: linkTo('Main.java', text, ['-XX:+UseCompactObjectHeaders']) });
  await visitor.sees('#option-header-meaning', /^8 bytes that hold both/);
  assert.equal(await visitor.text('#option-gc :checked'), 'generational (implied)');
  await visitor.click('#tab-layout');
  for (const [name, size] of [['Pair', 16], ['Object', 8]]) {
    await visitor.page.$eval('#layout-class', (field, typed) => (field.value = typed), name);
    assert.equal(await visitor.run('#layout-form button'), 'Finished.');
    assert.match(await visitor.text('#layout-output'), new RegExp(`${name}\\n[^]*it takes ${size} bytes`));
  }
});

test('every lesson opens with its program, and with its answer hidden', async (t) => {
  const visitor = await visit(t);
  const links = await visitor.page.$$eval('#lessons a', (all) => all.map(({ hash }) => hash));
  const pages = fs.readdirSync(path.join(root, 'docs/lessons')).filter((name) => /^\d/.test(name));
  assert.deepEqual(links.toSorted(), pages.map((name) => `#lesson=${path.parse(name).name}`));
  for (const link of links) {
    await visitor.go(link);
    const lesson = await visitor.text('#lesson');
    assert.match(lesson, /Predict:/);
    assert.doesNotMatch(lesson, /In the source/);
    assert.match(await visitor.source(), /^(\/\/|;) This is your own copy[^\n]*\n(?!\/\/|;)/);
    assert.doesNotMatch(await visitor.source(), /; \w+ -> /);
    assert.ok(lesson.includes(await visitor.text('#files [aria-current="true"]')), `${link} names its program`);
  }
});

test('assembly runs without the JDK, whose download shows progress, and may fail', async (t) => {
  const visitor = await visit(t, { hash: '#example=start/Bytecodes.j' });
  assert.equal(await visitor.run(), 'Finished.');
  await visitor.sees('#offline', /^Assembly works offline/);
  visitor.hangUp();
  await visitor.go('#example=start/Hello.java');
  assert.match(await visitor.run(), /Is the network there/);

  const prelude = () => {
    globalThis.seen = '';
    const watcher = new MutationObserver(() => (globalThis.seen += document.querySelector('#download:not([hidden])')?.textContent ?? ''));
    watcher.observe(document, { childList: true, subtree: true });
  };
  const other = await visit(t, { prelude });
  await other.until(() => /Java’s library and compiler, once: [\d.]+ of [\d.]+ MB/.test(globalThis.seen));
});

test('a browser that lacks something is told what, and still has the lessons', async (t) => {
  const visitor = await visit(t, { hash: '#lesson=01-header', prelude: () => delete globalThis.WebAssembly });
  assert.match(await visitor.text('#problem'), /for lack of WebAssembly/);
  assert.ok(await visitor.page.$('#run:disabled'));
  assert.match(await visitor.text('#lesson'), /What is in a header/);
  const other = await visit(t, { prelude: () => delete globalThis.SharedArrayBuffer });
  assert.match(await other.text('#problem'), /for lack of SharedArrayBuffer\./);
});

test('axe finds nothing wrong, light on a desktop or dark on a phone', async (t) => {
  const visitor = await visit(t);
  const audit = async () => {
    await visitor.page.evaluate(axe.source);
    const { violations } = await visitor.page.evaluate(() => globalThis.axe.run({ iframes: false }));
    assert.deepEqual(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)), []);
  };
  await audit();
  await visitor.command('Enter');
  await visitor.replay();
  await audit();
  await visitor.page.keyboard.press('Escape');
  await visitor.page.keyboard.press('Tab');
  assert.equal(await visitor.page.evaluate(() => document.activeElement.id), 'tab-run');
  await visitor.page.setViewport(PHONE);
  await visitor.page.emulateMediaFeatures([{ name: 'prefers-color-scheme', value: 'dark' }]);
  await visitor.go('#lesson=09-revocation');
  await visitor.click('#lesson summary');
  await visitor.run();
  await visitor.page.evaluate(() => scrollTo(0, 0));
  await audit();
  await visitor.click('#open-examples');
  await audit();
});
