// "Try it" gives what the lesson says, for every command of every lesson.
'use strict';
const assert = require('node:assert/strict');
const { test } = require('node:test');
const { readContent } = require('../../tools/web/content.js');
const { visit } = require('./page_support.js');

test('every command of every lesson runs in the page', async (t) => {
  const visitor = await visit(t);
  for (const { id } of readContent().lessons.flatMap(({ items }) => items)) {
    await t.test(id, async () => {
      await visitor.go(`#lesson=${id}`);
      await visitor.click('#lesson summary');
      const transcripts = await visitor.page.$$eval('#lesson .try', (all) =>
        all.map(({ nextElementSibling: next }) => (next?.matches('pre') ? next.textContent : '')),
      );
      assert.ok(transcripts.length > 0);
      for (const [at, transcript] of transcripts.entries()) {
        await visitor.run(`#lesson [data-command="${at}"]`);
        const shown = await visitor.page.$eval('#output', (output) => output.textContent);
        assert.equal(shown.trim(), transcript.trim().replace(/examples\/\w+\//g, '')); // The page's files lie in no folder.
      }
    });
  }

  await visitor.go('#lesson=05-collisions');
  await visitor.click('#lesson summary');
  await visitor.run('#lesson [data-command="0"]');
  await visitor.run();
  assert.match(await visitor.text('#output'), /collisions/, "Run does not take up compare's options");

  await visitor.go('#lesson=23-lost-update');
  await visitor.click('#lesson summary');
  await visitor.run('#lesson [data-command="0"]');
  assert.doesNotMatch(await visitor.text('#command'), /--jdk=none/, 'a mended program may use all of the JDK');

  await visitor.go('#lesson=10-bulk');
  await visitor.click('#lesson summary');
  await visitor.run('#lesson [data-command="0"]');
  const filtered = await visitor.text('#output');
  await visitor.click('#use-filter');
  assert.ok((await visitor.text('#output')).length > 2 * filtered.length, 'the filter can be turned off');
});
