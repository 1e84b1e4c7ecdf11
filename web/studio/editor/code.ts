// CodeMirror, taught the rule language. This module is fetched only when the editor opens.

import { autocompletion, completeAnyWord, completeFromList } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { Refusal } from "../../generated/types/studio/Refusal.ts";
import type { Term } from "../../generated/types/studio/Term.ts";

/** The language's own words are only coloured here. The engine alone says what is right. */
const BLOCKS = ["rules", "game", "kind", "meter", "level", "mechanic", "end"];
const JOINTS = ["on", "if", "do", "and", "or", "not", "each", "where", "hint"];
const ACTIONS = ["set", "add", "take", "scale", "boost", "block"];
const EVENTS = ["start", "tick", "every", "full", "empty"];

const STYLES = {
  event: "typeName",
  verb: "className",
  setting: "className",
  number: "propertyName",
  role: "atom",
};

const COLOURS = HighlightStyle.define([
  { tag: tags.heading, color: "#ffc53d", fontWeight: "700" },
  { tag: tags.keyword, color: "#ff9a7d" },
  { tag: tags.typeName, color: "#d0a6ff" },
  { tag: tags.className, color: "#8fd3ff" },
  { tag: [tags.propertyName, tags.atom], color: "#f1e5cb" },
  { tag: tags.number, color: "#6ff0c0" },
  { tag: tags.string, color: "#c5e39b" },
  { tag: tags.comment, color: "#9aa6c4", fontStyle: "italic" },
]);

function language(terms: Term[]) {
  const styles = new Map<string, string>([
    ...terms.map((it) => [it.name, STYLES[it.kind]] as const),
    ...ACTIONS.map((it) => [it, STYLES.verb] as const),
    ...EVENTS.map((it) => [it, STYLES.event] as const),
    ...JOINTS.map((it) => [it, "keyword"] as const),
    ...BLOCKS.map((it) => [it, "heading"] as const),
  ]);
  return StreamLanguage.define({
    languageData: { commentTokens: { line: "#" } },
    token(stream) {
      if (stream.match(/^#.*/)) return "comment";
      if (stream.match(/^"[^"]*"?/)) return "string";
      if (stream.match(/^\d+(\.\d+)?/)) return "number";
      if (stream.match(/^\w+/)) return styles.get(stream.current().toLowerCase()) ?? null;
      stream.next();
      return null;
    },
  });
}

interface Options {
  source: string;
  label: string;
  terms: Term[];
  onChange(source: string): void;
}

export class Code {
  #view: EditorView;

  constructor(parent: HTMLElement, { source, label, terms, onChange }: Options) {
    const offers = [
      ...terms.map(({ name, pattern }) => ({
        label: name,
        detail: pattern.slice(name.length),
        boost: 1,
      })),
      ...[BLOCKS, JOINTS, ACTIONS, EVENTS].flat(),
    ];
    this.#view = new EditorView({
      parent,
      doc: source,
      // What evolution added is at the end, and is what a designer has come to change.
      scrollTo: EditorView.scrollIntoView(source.length, { y: "end" }),
      extensions: [
        lineNumbers(),
        lintGutter(),
        history(),
        highlightActiveLine(),
        keymap.of([...defaultKeymap, ...historyKeymap]),
        language(terms),
        syntaxHighlighting(COLOURS),
        // Enter ends a line, unless an offer has been picked with the arrows.
        autocompletion({
          override: [completeFromList(offers), completeAnyWord],
          icons: false,
          selectOnOpen: false,
        }),
        EditorView.lineWrapping,
        EditorView.theme({}, { dark: true }),
        EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
        EditorView.updateListener.of((update) => {
          if (update.docChanged) onChange(update.state.doc.toString());
        }),
      ],
    });
  }

  /** The word at a fault's place, or its whole line if the place is past the end. */
  #span([row, column]: [number, number]) {
    const { state } = this.#view;
    const line = state.doc.line(Math.min(row, state.doc.lines));
    const from = line.from + [...line.text].slice(0, column - 1).join("").length;
    return from < line.to ? { from, to: Math.max(from + 1, state.wordAt(from)?.to ?? 0) } : line;
  }

  mark(refusal: Refusal | undefined): void {
    const { from, to } = this.#span(refusal?.place ?? [1, 1]);
    const faults = refusal?.place
      ? [{ from, to, severity: "error" as const, message: refusal.message }]
      : [];
    this.#view.dispatch(setDiagnostics(this.#view.state, faults));
  }

  reveal({ place }: Refusal): void {
    const { from, to } = this.#span(place ?? [1, 1]);
    this.#view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
    this.#view.focus();
  }

  /** As one step, which can be undone. */
  replace(source: string): void {
    this.#view.dispatch({ changes: { from: 0, to: this.#view.state.doc.length, insert: source } });
  }

  destroy(): void {
    this.#view.destroy();
  }
}
