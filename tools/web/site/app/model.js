// What the controls ask the VM: which values an option has, and what a preset or a flag of HotSpot's comes to.
import { run } from '../../vm/markvm.js';

const NOTHING = '.class public Nothing\n.super java/lang/Object\n.method public static main([Ljava/lang/String;)V\nreturn\n.end method\n';

export async function askForHelp() {
  let help = '';
  await run({ words: ['--help'], onStdout: (text) => (help += text) });
  return help;
}

/**
 * Reads "--hashCode=0..6", or "a (the default), b or c", from --help.
 * @type {(help: string, name: string) => {values: string[], usual?: string}}
 */
export function readValues(help, name) {
  const entry = help.split(/^ {2}(?=-)/m).find((text) => text.startsWith(`--${name}=`))?.replace(/\s+/g, ' ') ?? '';
  const last = /^\S+=0\.\.(\d+)/.exec(entry)?.[1];
  if (last) return { values: Array.from({ length: Number(last) + 1 }, (_, value) => String(value)) };
  const list = /([\w-]+, )*[\w-]+,? or [\w-]+/.exec(entry.replace(/ \(.*?\)/g, ''))?.[0];
  return { values: list?.split(/,? or |, /) ?? [], usual: /([\w-]+) \(the default\)/.exec(entry)?.[1] };
}

/**
 * The value that each control's option has in a run with these options. Empty if the VM refuses them, or if they have
 * nothing that could change a default.
 * @type {(options: string[], signal: AbortSignal) => Promise<Record<string, string>>}
 */
export async function askForModel(options, signal) {
  if (!options.some((word) => /^(--like=|-X)/.test(word))) return {};
  const words = options.filter((word) => /^(--(like|header|locking|hashCode|gc)=|-X)/.test(word));
  const { status, files } = await run({ words: [...words, '--record=record', 'Nothing.j'], files: { 'Nothing.j': NOTHING }, signal });
  if (status !== 0) return {};
  const { like, header, locking, hash_mode: hashMode, collector } = JSON.parse(new TextDecoder().decode(files.record).split('\n')[0]);
  return { like: like ?? '', header: header.name, locking, hashCode: String(hashMode), gc: collector };
}
