// The output and the replay, as the page shows them.
'use strict';
const assert = require('node:assert/strict');
const { test } = require('node:test');
const { java, linkTo, visit } = require('./page_support.js');

test('an exception is shown whole, with the trace or without, and the status says what to do', async (t) => {
  const visitor = await visit(t);
  await visitor.write(java('System.err.println("mine"); throw new Error("why");'));
  assert.equal(await visitor.run(), 'An exception ended the program.');
  assert.match(await visitor.text('#output'), /first lock[^]*^Exception in thread "main" java.lang.Error: why$/m);
  await visitor.click('#show-trace');
  const shown = await visitor.page.$eval('#output', (output) => output.textContent);
  assert.equal(shown, 'mine\nException in thread "main" java.lang.Error: why\n\tat Main.main(Main.java:3)\n');
  for (const [text, status] of [
    [java('new Thread(() -> { throw new Error(); }).start();'), /an exception ended a thread/],
    [java('new java.util.Scanner(System.in).nextInt();'), /lacks input/],
    [`import org.openjdk.jol.vm.VM;\n${java('')}`, /Drop jol-core/],
    [java('new java.io.BufferedReader(new java.io.InputStreamReader(System.in)).readLine().trim();'), /had no input/],
    ['class Main {}', /no main method/],
  ]) {
    await visitor.write(text);
    assert.match(await visitor.run(), status);
  }
});

test('the output shows the result or the failure, however long the trace, and the status warns of the seed', async (t) => {
  const locking = 'Object o = new Object(); o.hashCode(); for (int i = 0; i < 99; i++) synchronized (o) {}';
  const visitor = await visit(t, { viewport: { width: 1280, height: 720 } });
  const inSight = () =>
    visitor.page.$eval('#output', (output) => {
      const { top, bottom } = output.getBoundingClientRect();
      const fits = (box) => box.top > top - 1 && box.bottom < bottom + 1;
      return [...output.children].filter((line) => fits(line.getBoundingClientRect())).map((line) => line.textContent);
    });
  await visitor.write(java(`${locking} System.out.println("result " + Math.random());`));
  assert.match(await visitor.run(), /^Finished. The seed fixes random numbers/);
  const few = await inSight();
  assert.match(few.join(''), /result/);
  await visitor.click('#fold');
  assert.ok((await inSight()).length > 2 * few.length);
  await visitor.click('#fold');
  await visitor.write(java(`${locking} java.util.concurrent.Executors.newFixedThreadPool(1).submit(() -> {});`));
  await visitor.run();
  assert.match((await inSight()).join(''), /markvm: deadlock/);
  await visitor.go(linkTo('Main.java', java('System.err.println("alice  12:30  late");')));
  await visitor.run();
  await visitor.click('#show-trace');
  assert.match(await visitor.text('#output'), /alice/);
});

test('arrows step the replay at once, the editor marks its line, and Esc leaves the full window', async (t) => {
  const visitor = await visit(t);
  await visitor.run();
  const replay = await visitor.replay();
  await visitor.sees('.cm-line.replayed', /synchronized/);
  const step = Number(/\d+/.exec(await replay.$eval('#position', (position) => position.textContent)));
  await visitor.page.keyboard.press('ArrowRight');
  await visitor.sees('#position', new RegExp(`Event ${step + 1} `), replay);
  await visitor.click('#enlarge');
  await replay.click('#next');
  await visitor.page.keyboard.press('Escape');
  await visitor.sees('#enlarge', /Fill the window/);
  await visitor.write('// another program');
  assert.equal(await visitor.page.$('.replayed'), null);
});

test("a program's text stays text, and its report cannot reach the page or its storage", async (t) => {
  const markup = '</script><img src=x><b id=made>';
  const body = `Object o = new Object(); markvm.Inspect.name(o, "${markup}"); synchronized (o) { System.out.println("${markup}"); }`;
  const visitor = await visit(t, { hash: linkTo('Main.java', java(body), ['--trace']) });
  assert.equal(await visitor.run(), 'Finished.');
  assert.equal((await visitor.text('#output .stdout')).trim(), markup);
  const frame = await visitor.replay();
  for (const where of [visitor.page, frame]) assert.equal(await where.$('#made'), null);
  const refusals = await frame.evaluate(() =>
    [() => parent.document, () => localStorage, () => indexedDB.open('keyval-store'), () => caches].map((reach) => {
      try {
        return reach() && 'reached';
      } catch (error) {
        return error.name;
      }
    }),
  );
  assert.deepEqual(refusals, Array(4).fill('SecurityError'));
});

test('endless output and a full heap get a message, and the next program runs', async (t) => {
  const flood = 'String line = "x".repeat(200); for (int i = 0; ; i++) System.out.println(line + i);';
  const visitor = await visit(t, { hash: linkTo('Main.java', java(flood)) });
  assert.match(await visitor.run(), /wrote more than a page can take/);
  assert.match(await visitor.text('#output .omitted'), /\d{5} lines are not shown/);
  assert.ok((await visitor.page.$$eval('#output > *', (lines) => lines.length)) < 2000);
  await visitor.write(java('var all = new java.util.ArrayList<long[]>(); for (;;) all.add(new long[1 << 20]);'));
  assert.equal(await visitor.run(), 'The program ran out of memory.', await visitor.text('#output'));
  await visitor.write(java('System.out.println(args[0] + new java.util.Scanner(System.in).next());'));
  await visitor.click('#more summary');
  await visitor.page.type('#arguments', '"a ${b}";it\'s c');
  await visitor.page.type('#stdin', 'd');
  assert.equal(await visitor.run(), 'Finished.');
  assert.equal((await visitor.text('#output')).trim(), "a ${b};it'sd");
});

test("a stopped run's replay says so, and on a laptop its buttons are in sight under a long output", async (t) => {
  const looping = java('for (int i = 0; i < 50; i++) System.out.println(i); for (;;);');
  const assembly = '.class public Main\n.super java/lang/Object\n.method public static main([Ljava/lang/String;)V\n';
  const spinning = `${assembly}getstatic java/lang/System/out Ljava/io/PrintStream;
    bipush 49\ninvokevirtual java/io/PrintStream/println(I)V\nAgain:\ngoto Again\n.end method`;
  const visitor = await visit(t, { viewport: { width: 1280, height: 720 } });
  for (const link of [linkTo('Main.java', looping), linkTo('Main.j', spinning)]) {
    await visitor.go(link);
    await visitor.click('#run');
    await visitor.sees('#output', /49/);
    assert.equal(await visitor.run('#stop'), 'Stopped.');
    await visitor.sees('#verdict', /^This run was stopped/, await visitor.replay());
    assert.equal(await visitor.page.$eval('#panel-run', (panel) => panel.scrollHeight - panel.clientHeight), 0);
  }
});

test("on a laptop and a projector, in a lesson too, the lock's bits and the step buttons are in sight at once", async (t) => {
  const visitor = await visit(t);
  for (const [width, height, hash] of [[1280, 720, '#example=start/Main.java'], [1024, 768, '#'], [1280, 720, '#lesson=09-revocation']]) {
    await visitor.page.setViewport({ width, height });
    await visitor.go(hash);
    await visitor.run();
    const replay = await visitor.replay();
    const [bits, buttons] = await Promise.all(['.field[data-kind=lock]', 'nav'].map(async (css) => (await replay.$(css)).boundingBox()));
    assert.ok(bits.y + bits.height <= buttons.y && buttons.y + buttons.height <= height, `${width} wide at ${hash}`);
  }
});
