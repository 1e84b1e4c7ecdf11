// Finds, makes and writes the elements of a page that has no framework.

export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element as T;
}

export function setText(id: string, text: string) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

export function createElement<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  ...children: (Node | string)[]
) {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}
