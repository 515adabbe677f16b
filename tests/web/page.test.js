// Each thing that the playground's page does, in Chromium.
'use strict';
const assert = require('node:assert/strict');
const { execFileSync, spawnSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const { test } = require('node:test');
const { setTimeout: sleep } = require('node:timers/promises');
const axe = require('axe-core');
const { PHONE, greeterJar, java, linkTo, save, scratch, visit } = require('./page_support.js');

const root = path.join(__dirname, '../..');
const FEW_SEEDS = 10;
const native = (...words) => spawnSync(process.env.MARKVM, words, { cwd: scratch, encoding: 'utf8' });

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

test('a link brings back the program, the options and the step, and the output is the native one', async (t) => {
  const text = fs.readFileSync(path.join(root, 'examples/hash/Story.j'), 'utf8');
  const options = ['--trace', '--seed=7', '--header=classic'];
  const author = await visit(t, { hash: linkTo('Story.j', text, options) });
  await author.run();
  const frame = await author.replay();
  await frame.evaluate(() => (window.focus(), document.querySelector('button').focus()));
  for (let i = 0; i < 3; i++) await author.page.keyboard.press('ArrowRight');
  await author.until(() => location.hash.endsWith('&at=4'));
  const reader = await visit(t, { hash: await author.share() });
  await reader.sees('#position', /\b4 of/, await reader.replay());
  save('Story.j', text);
  const { stdout, stderr } = native(...options, 'Story.j');
  const shown = (stream) => reader.page.$$eval(`#output .${stream}`, (lines) => lines.map((line) => line.textContent).join(''));
  assert.deepEqual([await shown('stdout'), await shown('stderr')], [stdout, stderr]);

  await reader.click('#save-report');
  const report = path.join(scratch, 'Story.html');
  for (let tries = 0; tries < 600 && !fs.existsSync(report); tries++) await sleep(50);
  assert.match(fs.readFileSync(report, 'utf8'), /"program":"Story.j"/);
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

test('errors that have been mended are gone while the program runs', async (t) => {
  const visitor = await visit(t);
  await visitor.write(java('for (;;)'));
  await visitor.sees('#errors', /Main.java/);
  await visitor.write(java('for (;;);'));
  await visitor.click('#run');
  assert.equal(await visitor.text('#errors'), '');
});

test('the draft survives a reload, a link, edits to that link and a broken link', async (t) => {
  const visitor = await visit(t);
  await visitor.write('// my draft, é');
  await visitor.reload();
  assert.equal(await visitor.source(), '// my draft, é');
  const link = linkTo('Other.j', '; theirs');
  await visitor.go(link);
  await visitor.write('; theirs, edited');
  await visitor.until((old) => location.hash !== old, link);
  await visitor.reload();
  assert.equal(await visitor.source(), '; theirs, edited');
  await visitor.click('#visiting a');
  await visitor.sees('.cm-content', /my draft, é/);
  for (const [hash, why] of [
    [link.slice(0, -9), /cut short/],
    [linkTo('../Main.j', ''), /damaged/],
    [linkTo('Big.j', ' '.repeat(2 << 20)), /at most 1 MB/],
    ['#lesson=none', /no lesson/],
  ]) {
    await visitor.go(hash);
    assert.match(await visitor.text('#problem'), why);
    assert.equal(await visitor.source(), '// my draft, é');
  }
  await visitor.go(link);
  await visitor.click('#adopt');
  await visitor.until(() => location.hash === '');
  await visitor.reload();
  assert.equal(await visitor.source(), '; theirs');
});

test('two tabs share one draft, so neither writes an old one over the new', async (t) => {
  const first = await visit(t);
  const second = await first.openTab(t);
  await first.page.bringToFront();
  await first.write('// written');
  await first.page.keyboard.type(' in the first');
  await second.page.bringToFront();
  await second.sees('.cm-content', /written in the first/);
  await second.page.type('#option-seed', '7');
  await first.page.bringToFront();
  await first.reload();
  assert.equal(await first.source(), '// written in the first');
  assert.match(await first.text('#command'), /--seed=(17|71)/);
});

test('each file keeps its undo history, and a visit says which files a reload would lose', async (t) => {
  const visitor = await visit(t, { hash: linkTo('Main.java', '// precious') });
  await visitor.write('// oops');
  await (await visitor.page.$('#chooser')).uploadFile(save('notes.txt', 'text'), save('data.bin', '\0'));
  await visitor.sees('#unkept', /would lose data.bin,/);
  assert.equal(await visitor.source(), 'text');
  await visitor.click('#files button');
  await visitor.command('z');
  assert.equal(await visitor.source(), '// precious');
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

test('a dropped source and an added jar run, and are still there after a reload', async (t) => {
  const visitor = await visit(t);
  const text = `\ufeff${java('System.out.println(Greeter.hello() + " é");').replace('Main', 'Mine').replaceAll('\n', '\r\n')}`;
  await visitor.page.evaluate((contents) => {
    const dataTransfer = new DataTransfer();
    for (const name of ['Mine.java', '-x.java']) dataTransfer.items.add(new File([contents], name));
    document.querySelector('.cm-content').dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
  }, text);
  await visitor.sees('#problem', /-x.java was not added/);
  await (await visitor.page.$('#chooser')).uploadFile(greeterJar('jars'));
  await visitor.sees('#command', /-cp 'my greeter.jar' Mine.java/);
  assert.equal(await visitor.run(), 'Finished.', await visitor.text('#output'));
  await visitor.reload();
  await visitor.run();
  assert.equal((await visitor.text('#output .stdout')).trim(), 'from a jar é');
  await visitor.share();
  assert.match(await visitor.page.$eval('#link-notes', (notes) => notes.textContent), /hand out my greeter.jar/);
});

test('a source in another encoding becomes the program, and its tab is in sight', async (t) => {
  const visitor = await visit(t, { viewport: PHONE });
  const text = java('System.out.println("größe");');
  const add = async (name, bytes) => {
    await (await visitor.page.$('#chooser')).uploadFile(save(name, bytes));
    await visitor.sees('#command', new RegExp(name));
  };
  await add('Notepad.java', Buffer.from(`\ufeff${text}`, 'utf16le'));
  assert.equal(await visitor.source(), text);
  await add('Eclipse.java', Buffer.from(text, 'latin1'));
  assert.match(await visitor.text('#binary'), /editor takes only UTF-8/);
  const right = (selector) => visitor.page.$eval(selector, (found) => Math.round(found.getBoundingClientRect().right));
  assert.ok((await right('#files [aria-current="true"]')) <= (await right('#files')) + 1);
  assert.match(await visitor.run(), /not UTF-8/);
  await visitor.click('#more summary');
  await visitor.page.type('#other-options', ' --encoding=windows-1252 ');
  assert.equal(await visitor.run(), 'Finished.', await visitor.text('#output'));
  assert.equal((await visitor.text('#output .stdout')).trim(), 'größe');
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
