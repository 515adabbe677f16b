// Building a site, as a teacher does, and building it again.
'use strict';
const assert = require('node:assert/strict');
const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const { test } = require('node:test');
const { readContent } = require('../../tools/web/content.js');
const { downloadBytes } = require('../../tools/web/measure.js');
const { greeterJar, java, save, scratch, visit } = require('./page_support.js');

const tools = path.join(__dirname, '../../tools');
const parts = ['engine', 'jdk', 'NOTICES.txt'].map((name) => path.join(process.env.MARKVM_SITE, '..', name));
const build = (site, course) => spawnSync(process.execPath, [`${tools}/web/build.js`, ...parts, '0', site, course], { encoding: 'utf8' });

test('the page and the VM are under 1 MB with gzip, and under 15 MB with the JDK', () => {
  const { assembly: first, java: all } = downloadBytes(process.env.MARKVM_SITE);
  assert.ok(first > 5e5 && first < 1e6 && all > 5e6 && all < 15e6, `${first} and ${all} bytes`);
});

test("a teacher's examples and jars are part of the site, offline too", async (t) => {
  const course = path.dirname(greeterJar('course'));
  const heading = '\ufeff// markvm --header=tiny Main.java\r\n// Week one.\r\n';
  save('course/Main.java', heading + java('System.out.println(Greeter.hello() + Café.order());'));
  save('course/Café.java', 'class Café { static String order() throws Exception { return Menu.first(); } }');
  save('course/Menu.java', `import java.nio.file.*;
class Menu { static String first() throws Exception { return Files.readAllLines(Path.of("menu.txt")).get(0); } }`);
  save('course/menu.txt', ' and a file\r\n');
  save('course/Unused.java', '@Deprecated public class Unused {}');
  const site = path.join(scratch, 'site');
  assert.match(build(site, course).stderr, /^markvm: left out, .*: Unused.java\n$/);
  const visitor = await visit(t, { site });
  await visitor.sees('#offline', /^Works offline/);
  visitor.hangUp();
  await visitor.reload();
  await visitor.click('#open-examples');
  assert.match(await visitor.text('#examples a'), /Main.java\s+Week one./);
  await visitor.click('#examples a');
  await visitor.sees('#command', /--header=tiny -cp 'my greeter.jar' Main.java/);
  await visitor.run();
  assert.equal((await visitor.text('#output')).trim(), 'from a jar and a file');
});

test('a site that is built again loses the jars that have left the course, and still works offline', async (t) => {
  const course = path.dirname(greeterJar('term'));
  const site = path.join(scratch, 'term-site');
  fs.copyFileSync(`${course}/my greeter.jar`, `${course}/solutions.jar`);
  save('term/Main.java', java('System.out.println(Greeter.hello());'));
  build(site, course);
  const visitor = await visit(t, { site, hash: '#example=course/Main.java' });
  await visitor.sees('#offline', /^Works offline/);
  fs.rmSync(`${course}/solutions.jar`);
  build(site, course);
  assert.deepEqual(fs.readdirSync(`${site}/course`), ['my greeter.jar']);
  await visitor.page.evaluate(async () => {
    const replaced = new Promise((done) => navigator.serviceWorker.addEventListener('controllerchange', done));
    await (await navigator.serviceWorker.ready).update();
    await replaced;
  });
  await visitor.sees('#offline', /^Works offline/);
  visitor.hangUp();
  await visitor.reload();
  assert.equal(await visitor.run(), 'Finished.');
});

test("a build refuses a folder that holds somebody's files, or the course itself", () => {
  const page = save('blog/index.html', 'mine');
  const refusal = (...words) => spawnSync(`${tools}/playground`, words, { cwd: scratch, encoding: 'utf8' }).stderr;
  assert.match(refusal('--build', 'blog'), /holds other files, such as blog\/index.html/);
  assert.equal(fs.readFileSync(page, 'utf8'), 'mine');
  save('earlier/vm/vm-0.bin', '');
  save('earlier/course/Main.java', '');
  assert.match(refusal('--build', 'earlier', '--course=earlier/course'), /lies in the site/);
});

test("a course's heading may leave out the file's name or give input, and a source that is not UTF-8 is named", () => {
  save('headings/in.txt', '7\r\n');
  save('headings/A.java', `// markvm --like=jdk25\n${java('')}`);
  const course = path.dirname(save('headings/B.java', `// markvm B.java one < in.txt\n${java('')}`));
  const works = readContent(course).examples[0].items.map(({ work }) => [work.options, work.args, work.stdin]);
  assert.deepEqual(works, [[['--like=jdk25'], [], ''], [[], ['one'], '7\n']]);
  save('headings/C.java', Buffer.from('// é', 'latin1'));
  assert.match(build(path.join(scratch, 'none'), course).stderr, /^markvm: .*C.java is not UTF-8 text\n$/);
});
