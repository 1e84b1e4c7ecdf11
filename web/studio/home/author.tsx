// Who writes a new lineage: the composer, the server's model, or the designer's own chat window.

import { MessagesSquare } from "lucide";
import type { Format } from "../../generated/types/evolve/Format.ts";
import { Button } from "../../ui/icon.tsx";
import type { Backend } from "../backends/backend.ts";
import { say } from "../words.ts";

/** A model, and what it writes in. The composer is `null`. */
export type Author = { pasted: boolean; format: Format };

export const CHAT: Author = { pasted: true, format: "html" };

/** The model that the server itself can ask. */
export function serviceOf({ model }: Backend): string | null {
  return model?.startsWith("paste:") ? null : model;
}

/** A game that is given keeps its format, and only a model can evolve an HTML one. */
export function authorFor(backend: Backend, chosen: Author | null, given?: Format): Author | null {
  if (chosen) return { ...chosen, format: given ?? chosen.format };
  return given === "html" ? { pasted: !serviceOf(backend), format: given } : null;
}

export function nameOf(backend: Backend, { pasted }: Author): string {
  return pasted ? say("yourChat") : (backend.model ?? "");
}

interface AuthorProps {
  backend: Backend;
  author: Author | null;
  /** The format of the game that is given, if one is. */
  given: Format | undefined;
  onChoose(author: Author | null): void;
}

export function AuthorList({ backend, author, given, onChoose }: AuthorProps) {
  const formats: Format[] = given ? [given] : ["html", "rules"];
  const models = serviceOf(backend) ? [false, true] : [true];
  const authors = [
    ...(given === "html" ? [] : [null]),
    ...models.flatMap((pasted) => formats.map((format) => ({ pasted, format }))),
  ];
  const keyOf = (it: Author | null) => (it ? `${it.pasted ? "chat" : "model"}-${it.format}` : "");
  return (
    <label>
      {say("author")}
      <select
        value={keyOf(author)}
        onChange={({ currentTarget }) => onChoose(authors[currentTarget.selectedIndex] ?? null)}
      >
        {authors.map((it) => (
          <option key={keyOf(it)} value={keyOf(it)}>
            {it ? say(`author.${it.format}`, { model: nameOf(backend, it) }) : say("composer")}
          </option>
        ))}
      </select>
    </label>
  );
}

export function ChatOffer({ author, onChoose }: Pick<AuthorProps, "author" | "onChoose">) {
  const isOn = author?.pasted ?? false;
  return (
    <div class="upload chat-offer">
      <Button
        icon={MessagesSquare}
        label={say("useChat")}
        pressed={isOn}
        onClick={() => onChoose(isOn ? null : CHAT)}
      />
      <small>{say("useChatMeans")}</small>
    </div>
  );
}
