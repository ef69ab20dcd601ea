// Questions that run in a frame of either browser. They are sent as source text, so they can use nothing around them,
// and have no named inner functions: the bundler would wrap those in a helper of its own.

export interface PageFrame {
  /** The value of an expression that gives a string. */
  evaluate(source: string): Promise<string>;
}

/** It gets the elements that match a selector. Its argument and its answer go as JSON. */
export type Question<A, T> = (elements: Element[], argument: A) => T;

/** Open shadow roots are searched too. */
function findAllInFrame(selector: string): Element[] {
  const roots: ParentNode[] = [document];
  for (const root of selector === ':root' ? [] : roots)
    for (const { shadowRoot } of root.querySelectorAll('*')) if (shadowRoot) roots.push(shadowRoot);
  return roots.flatMap((root) => [...root.querySelectorAll(selector)]);
}

export function sourceOfQuestion<A, T>(selector: string, question: Question<A, T>, argument: A): string {
  const elements = `(${findAllInFrame})(${JSON.stringify(selector)})`;
  return `JSON.stringify((${question})(${elements}, ${JSON.stringify(argument)}) ?? null)`;
}

export function showsTestIdInFrame(elements: Element[], id: string | { source: string; flags: string }): boolean {
  return elements.some((element) => {
    const own = element.getAttribute('data-testid') ?? '';
    if (typeof id === 'string' ? own !== id : !new RegExp(id.source, id.flags).test(own)) return false;
    // An element with `display: contents` has no box, but what is in it has.
    const content = document.createRange();
    content.selectNodeContents(element);
    const { display, visibility } = getComputedStyle(element);
    const { width, height } = (display === 'contents' ? content : element).getBoundingClientRect();
    return width > 0 && height > 0 && visibility === 'visible' && (display === 'contents' || element.checkVisibility());
  });
}

export function readTextAreasInFrame(areas: Element[]): string[] {
  return areas.flatMap((area) =>
    area instanceof HTMLTextAreaElement && area.checkVisibility({ visibilityProperty: true }) ? area.value : [],
  );
}
