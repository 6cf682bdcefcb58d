// Text reaches the page only through these functions and `textContent`, so nothing pasted is parsed as markup.

export type Tone = 'idle' | 'good' | 'warning' | 'bad';

/** The element of this tag that the selector picks. */
export function find<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  selector = '',
  root: ParentNode = document,
): HTMLElementTagNameMap[Tag] {
  const found = root.querySelector<HTMLElementTagNameMap[Tag]>(tag + selector);
  if (!found) throw new Error(`the page has no ${tag}${selector}`);
  return found;
}

export function create<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className = '',
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

export function fillFromTemplate(parent: HTMLElement, templateId: string): void {
  parent.append(find('template', `#${templateId}`).content.cloneNode(true));
}

export function say(element: HTMLElement, text: string, tone?: Tone): HTMLElement {
  element.textContent = text;
  if (tone) element.dataset.tone = tone;
  else delete element.dataset.tone;
  return element;
}

export function badge(text: string, tone?: Tone): HTMLElement {
  return say(create('span', 'badge'), text, tone);
}
