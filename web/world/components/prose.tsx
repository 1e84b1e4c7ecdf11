// Text with its names as links, and Markdown. Both are built from nodes and never from markup, so
// whatever a user writes stays text.

import { lexer, type MarkedToken, type Token } from "marked";
import { type ComponentChildren, createContext, h } from "preact";
import { useContext, useMemo } from "preact/hooks";
import type { Span } from "../engine/types.ts";
import { addressOf } from "../session.ts";

interface Names {
  anchors: Map<string, string>;
  pattern: RegExp;
  /** The record that the text is in, which is not linked to itself. */
  own: string;
}

const BRACKETS = String.raw`!?\[\[([^\]\n]+)\]\]`;
/** Scripts that put no spaces between words. */
const UNSPACED = /[\u0e00-\u0eff\u3040-\u9fff\uac00-\udfff\uf900-\ufaff]/;
const SPACED_LETTER = String.raw`(?!${UNSPACED.source})[\p{L}\p{N}]`;
const NamesContext = createContext<Names | null>(null);

interface NameLinksProps {
  names: Record<string, string | undefined>;
  own: string;
  children: ComponentChildren;
}

/** Makes each of `names` a link wherever `LinkedText` or `Markdown` shows it in the children. */
export function NameLinks({ names, own, children }: NameLinksProps) {
  const value = useMemo(() => {
    const anchors = new Map(Object.entries(names).map(([name, anchor = ""]) => [name, anchor]));
    const longestFirst = [...anchors.keys()].sort((a, b) => b.length - a.length);
    const whole = (name: string) =>
      (UNSPACED.test(name.at(0) ?? "") ? "" : `(?<!${SPACED_LETTER})`) +
      name.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&") +
      (UNSPACED.test(name.at(-1) ?? "") ? "" : `(?!${SPACED_LETTER})`);
    const pattern = new RegExp(
      `${BRACKETS}|(${longestFirst.map(whole).join("|") || "(?!)"})`,
      "gu",
    );
    return { anchors, pattern, own };
  }, [names, own]);
  return <NamesContext.Provider value={value}>{children}</NamesContext.Provider>;
}

export function LinkedText({ text }: { text: string }) {
  const names = useContext(NamesContext);
  if (!names) return text;
  const pieces: ComponentChildren[] = [];
  let from = 0;
  for (const { 0: whole, 1: bracketed, 2: plain, index } of text.matchAll(names.pattern)) {
    const written = bracketed ?? plain ?? "";
    // A link may have a heading and words of its own: [[Name#heading|words]].
    const anchor = names.anchors.get(written) ?? names.anchors.get(written.split(/[|#]/)[0] ?? "");
    // After the name of an embedded file comes its size, and no label.
    const label = written.split("|").at(whole.startsWith("!") ? 0 : -1) ?? "";
    const name = names.anchors.has(written) ? written : label;
    pieces.push(text.slice(from, index));
    if (anchor === undefined) pieces.push(<span class="unlinked">{name}</span>);
    else pieces.push(anchor === names.own ? name : <a href={addressOf(anchor)}>{name}</a>);
    from = index + whole.length;
  }
  return [...pieces, text.slice(from)];
}

export function Link({ to: { text, anchor } }: { to: Span }) {
  return anchor ? <a href={addressOf(anchor)}>{text}</a> : <LinkedText text={text} />;
}

function nodes(tokens: Token[] | undefined, top: number): ComponentChildren[] {
  return (tokens ?? []).map((token) => node(token as MarkedToken, top));
}

function node(token: MarkedToken, top: number): ComponentChildren {
  const inner = "tokens" in token ? nodes(token.tokens, top) : [];
  switch (token.type) {
    case "heading":
      return h(`h${Math.min(6, top + token.depth - 1)}`, null, inner);
    case "paragraph":
      return <p>{inner}</p>;
    case "strong":
    case "em":
    case "del":
    case "blockquote":
      return h(token.type, null, inner);
    case "br":
    case "hr":
      return h(token.type, null);
    case "codespan":
      return <code>{token.text}</code>;
    case "code":
      return <pre>{token.text}</pre>;
    case "list": {
      const items = nodes(token.items, top);
      return token.ordered ? <ol start={Number(token.start)}>{items}</ol> : <ul>{items}</ul>;
    }
    case "list_item":
      return <li>{inner}</li>;
    case "checkbox":
      return token.checked ? "☑ " : "☐ ";
    case "table":
      return (
        <table>
          <thead>
            <tr>{token.header.map((cell) => h("th", null, nodes(cell.tokens, top)))}</tr>
          </thead>
          <tbody>
            {token.rows.map((row) =>
              h(
                "tr",
                null,
                row.map((cell) => h("td", null, nodes(cell.tokens, top))),
              ),
            )}
          </tbody>
        </table>
      );
    // A picture is a link too: loading it would tell its host that the note is being read.
    case "link":
    case "image":
      if (!/^(https?:\/\/|mailto:)/i.test(token.href)) return token.raw;
      return (
        <a href={token.href} target="_blank" rel="noopener noreferrer">
          {token.text || token.href}
        </a>
      );
    case "text":
      return token.tokens ? inner : <LinkedText text={token.text} />;
    case "escape":
      return token.text;
    case "space":
    case "def":
      return null;
    default:
      return <LinkedText text={token.raw} />;
  }
}

/** `top` is the level of its highest headings. */
export function Markdown({ text, top }: { text: string; top: number }) {
  const content = useMemo(() => {
    try {
      return nodes(lexer(text, { gfm: true, breaks: true }), top);
    } catch {
      // Thousands of nested quotes overflow the stack. Such a note is shown as plain text.
      return <pre>{text}</pre>;
    }
  }, [text, top]);
  return <div class="prose markdown">{content}</div>;
}
