// The lanes, shared fields, output and the ending.
'use strict';
const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const test = require('node:test');
const { example, openReport, scratch } = require('./support.js');

process.env.XDG_CACHE_HOME = scratch;

/** The body of main starts on line 3, and `nap` sleeps. */
function java(name, members, ...body) {
  const file = path.join(scratch, `${name}.java`);
  const nap = 'static void nap(int ms) { try { Thread.sleep(ms); } catch (InterruptedException e) {} }';
  const main = 'public static void main(String[] args) throws Exception {';
  fs.writeFileSync(file, `public class ${name} { ${nap} ${members}\n${main}\n${body.join('\n')}\n} }\n`);
  return file;
}

const lost = (name, job) =>
  java(
    name,
    'int count;',
    `${name} c = new ${name}();`,
    `Thread b = new Thread(() -> { nap(10); ${job} }, "B"); b.start();`,
    'int seen = c.count; nap(100000); c.count = seen + 1;',
    'int n = c.count; System.out.print("<b>"); System.out.println(n);',
  );

const rows = (report) =>
  report.page
    .locator('#interleaving li:not([data-deed=switch]) .deed')
    .evaluateAll((all) =>
      all.map((deed) => `${deed.style.getPropertyValue('--column')} ${deed.querySelector('b, samp').textContent}`),
    );

test('a lost update is in sight on opening, in order and with a column for each thread', async (t) => {
  const report = await openReport(t, ['--seed=1', lost('Lost', 'c.count++;')]);
  assert.deepEqual(await report.texts('#interleaving-threads b'), ['main', 'B']);
  const expected = ['0 reads 0', '1 reads 0', '1 writes 1', '0 writes 1', '0 reads 1', '0 <b>1'];
  assert.deepEqual(await rows(report), expected);
  assert.match(await report.text('[data-deed=switch]'), /B has ended, so main takes over/);
  const { y, height } = await report.page.locator('[data-deed=lost]').boundingBox();
  const panel = await report.page.locator('#interleaving').boundingBox();
  assert.ok(y + height <= Math.min(720, panel.y + panel.height));
  await report.page.click('#verdict button');
  assert.match(await report.text('#caption'), /Lost#1\.count.*writes 1.*lost update: it read 0, but B has written 1/);
});

test("a finding's report names its schedule, and ends on its race", async (t) => {
  const report = await openReport(t, ['--races', '--schedule=1@2:2', example('threads/Counter.java')]);
  assert.match(await report.text('#flags'), /--schedule=1@2:2/);
  await report.press('End');
  assert.match(await report.text('#caption'), /Data race on Counter.count/);
});

test('a finding with no race opens on its shared fields, whose names break only between their parts', async (t) => {
  const { page } = await openReport(t, ['--schedule=1@3.1:2', example('threads/Tickets.java')]);
  await page.setViewportSize({ width: 230, height: 720 });
  const linesOfParts = await page.$$eval('#interleaving .variable', (names) =>
    names.flatMap((name) => [...name.childNodes].filter((part) => part.data)).map((part) => {
      const range = new Range();
      range.selectNode(part);
      return range.getClientRects().length;
    }),
  );
  assert.deepEqual(new Set(linesOfParts), new Set([1]));
});

test('the latest output is under the source, and F shows all of it', async (t) => {
  const report = await openReport(t, [example('hash/Story.j')]);
  assert.ok(await report.page.isHidden('#printed'));
  await report.stepTo('collection begins');
  assert.deepEqual(await report.texts('#printed span'), ['8']);
  await report.press('f');
  assert.deepEqual(await rows(report), ['0 8', '0 16']);
  assert.ok(await report.page.isHidden('#header'));
});

test('a long loop is folded, and the bytes show what was just written', async (t) => {
  const report = await openReport(t, ['--seed=1', lost('Looped', 'for (int i = 0; i < 500; i++) c.count++;')]);
  assert.deepEqual((await rows(report)).slice(4, 9), [
    '1 writes 2',
    '1 ⋮ 994 more reads and writes of Looped.count',
    '1 reads 499',
    '1 writes 500',
    '0 writes 1',
  ]);
  await report.stepTo('writes 7');
  assert.equal(await report.text('.part[data-kind=data] .cells'), '7');
});

test('the lanes name what each thread holds or waits for', async (t) => {
  const report = await openReport(t, ['--seed=1', path.join(__dirname, '../vm/watch/Lanes.java')]);
  const seen = await report.page.evaluate(() => {
    const states = new Set();
    for (; document.getElementById('position').textContent !== 'End'; document.getElementById('next').click())
      for (const { children } of document.querySelectorAll('.lane'))
        states.add(`${children[0].textContent}: ${children[1].textContent}`);
    return [...states];
  });
  const expected = [
    'waiter: ready',
    'waiter: waiting on Condition#1',
    'waiter: blocked on ReentrantLock#1',
    'blocked: blocked on ReentrantLock#1',
    'main: sleeping, holding ReentrantLock#1',
    'main: waiting for waiter to end',
    'main: holding ReentrantReadWriteLock#1 to read',
    'writer: holding ReentrantReadWriteLock#1',
    'timed: blocked on Object#1',
    'putter: blocked in ConcurrentHashMap.put',
    'late: waiting on CountDownLatch#1',
    'main: main is over',
  ];
  assert.deepEqual(
    expected.filter((state) => !seen.includes(state)),
    [],
  );
  assert.deepEqual(
    seen.filter((state) => /parked|Thread#|holding .*, .*Lock/.test(state)),
    [],
  );
  assert.ok(await report.page.isHidden('#verdict'));
});

test('an exception in any thread is told on opening, and links to its line', async (t) => {
  const thrower = 'new Thread(() -> {\nthrow new IllegalStateException("<i>no</i>"); }, "worker").start();';
  const report = await openReport(t, [java('Throws', '', thrower)]);
  const said = '"worker" died of java.lang.IllegalStateException: <i>no</i>, at Throws.java:4';
  assert.equal(await report.text('#verdict .what'), said);
  await report.page.click('#verdict button');
  await report.page.click('#ending li button');
  assert.match(await report.text('#found [aria-selected=true]'), /throw new IllegalStateException/);
});

test('the ending says who called exit, which is no failure with status 0', async (t) => {
  const report = await openReport(t, [java('Exits', '', 'new Thread(() -> System.exit(0), "quitter").start();')]);
  assert.ok(await report.page.isHidden('#verdict'));
  await report.press('End');
  assert.match(await report.page.innerText('#ending'), /"quitter" called exit with status 0\s+called in .*Exits.java:3/);
});

test('a deadlock is told as its cycle, with the line of each thread', async (t) => {
  const report = await openReport(t, ['--seed=1', example('locks/Deadlock.j')], 3);
  assert.match(await report.text('#verdict'), /failed.*cycle of 2 threads/);
  await report.press('End');
  assert.deepEqual(await report.texts('#ending li button'), ['Deadlock.j:35', 'Deadlock.j:45']);
  assert.match(await report.text('#ending li code'), /^monitorenter.*\|monitorenter/);
});

test('the races of --races are findings, with both lines', async (t) => {
  const report = await openReport(t, ['--races', lost('Racy', 'c.count++;')]);
  await report.press('End');
  assert.equal(await report.text('#ending h3'), 'Data race on Racy.count');
  assert.deepEqual((await report.texts('#ending li button')).sort(), ['Racy.java:4', 'Racy.java:5']);
});
