// CodeMirror, for Java and for assembly, with the compiler's errors at their lines.
import { defaultKeymap, history, historyKeymap, indentWithTab } from '@codemirror/commands';
import { java } from '@codemirror/lang-java';
import { StreamLanguage, bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from '@codemirror/language';
import { setDiagnostics } from '@codemirror/lint';
import { Compartment, EditorState } from '@codemirror/state';
import { Decoration, EditorView, highlightActiveLine, keymap, lineNumbers } from '@codemirror/view';
import { classHighlighter } from '@lezer/highlight';
import { byId } from './dom.js';
import { isAssembly } from './work.js';

const assembly = StreamLanguage.define({
  languageData: { commentTokens: { line: ';' } },
  token(stream) {
    if (stream.eatSpace()) return null;
    const isFirst = stream.string.slice(0, stream.pos).trim() === '';
    if (stream.match(/^;.*/)) return 'comment';
    if (stream.match(/^"(\\.|[^"\\])*"?/)) return 'string';
    stream.eatWhile(/\S/);
    const word = stream.current();
    if (/^-?\d/.test(word)) return 'number';
    if (!isFirst) return null;
    return word.startsWith('.') ? 'keyword' : word.endsWith(':') ? 'labelName' : 'typeName';
  },
});

/** @param {string} name */
const languageOf = (name) => (isAssembly(name) ? assembly : /\.java$/i.test(name) ? java() : []);

export class Editor {
  #view = new EditorView({ parent: byId('editor') });
  #language = new Compartment();
  #replayed = new Compartment();
  #extensions;
  #name = '';
  /** @type {Map<string, EditorState>} Of the files that have been on show, so that each keeps its undo history. */
  #states = new Map();

  /** @param {(text: string) => void} onEdit */
  constructor(onEdit) {
    this.#extensions = [
      lineNumbers(),
      highlightActiveLine(),
      history(),
      this.#replayed.of([]),
      bracketMatching(),
      indentOnInput(),
      indentUnit.of('    '),
      syntaxHighlighting(classHighlighter),
      // The page takes Ctrl+Enter, to run.
      keymap.of([...defaultKeymap.filter(({ key }) => key !== 'Mod-Enter'), ...historyKeymap, indentWithTab]),
      EditorView.contentAttributes.of({ 'aria-label': 'Source', 'aria-describedby': 'editor-help', tabindex: '0' }),
      EditorView.updateListener.of(({ docChanged, state }) => docChanged && onEdit(state.doc.toString())),
    ];
  }

  /** @type {(name: string, text: string) => void} */
  open(name, text) {
    if (this.#name) this.#states.set(this.#name, this.#view.state);
    this.#name = name;
    const kept = this.#states.get(name);
    const extensions = [this.#extensions, this.#language.of(languageOf(name))];
    this.#view.setState(kept?.doc.toString() === text ? kept : EditorState.create({ doc: text, extensions }));
  }

  /** An edit may be under way, and CodeMirror takes one change at a time. @param {string} name */
  rename(name) {
    this.#name = name;
    queueMicrotask(() => this.#view.dispatch({ effects: this.#language.reconfigure(languageOf(name)) }));
  }

  /** @param {import('../../vm/markvm.js').Diagnostic[]} diagnostics */
  mark(diagnostics) {
    const marks = diagnostics.map(({ severity, message, ...place }) => ({ ...this.#range(place), severity, message }));
    this.#view.dispatch(setDiagnostics(this.#view.state, marks));
  }

  /** Marks the line at which the replay stands, until the next edit. 0 is none. @type {(line: number, mayScroll?: boolean) => void} */
  showReplayed(line, mayScroll = false) {
    const { doc } = this.#view.state;
    const from = line >= 1 && line <= doc.lines ? doc.line(line).from : undefined;
    const marks = Decoration.set(from === undefined ? [] : Decoration.line({ class: 'replayed' }).range(from));
    const shown = EditorView.decorations.compute(['doc'], (state) => (state.doc === doc ? marks : Decoration.none));
    this.#view.dispatch({ effects: this.#replayed.reconfigure(shown) });
    if (from === undefined || !mayScroll) return;
    // Not scrollIntoView, which would move the page too.
    const { scrollDOM: box } = this.#view;
    const { top, height } = this.#view.lineBlockAt(from);
    if (top < box.scrollTop || top + 2 * height > box.scrollTop + box.clientHeight) box.scrollTop = top - box.clientHeight / 2;
  }

  /** @param {{line: number, column?: number}} place */
  goTo(place) {
    this.#view.dispatch({ selection: { anchor: this.#range(place).from }, scrollIntoView: true });
    this.#view.focus();
  }

  /** From the column to the end of its line. @param {{line: number, column?: number}} place */
  #range({ line, column = 1 }) {
    const { doc } = this.#view.state;
    const { from, to } = doc.line(Math.min(Math.max(line, 1), doc.lines));
    return { from: Math.max(from, Math.min(from + column - 1, to - 1)), to };
  }
}
