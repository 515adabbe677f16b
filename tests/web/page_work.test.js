// What the page keeps: drafts, links and files.
'use strict';
const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const { test } = require('node:test');
const { setTimeout: sleep } = require('node:timers/promises');
const { PHONE, greeterJar, java, linkTo, native, save, scratch, visit } = require('./page_support.js');

const root = path.join(__dirname, '../..');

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
