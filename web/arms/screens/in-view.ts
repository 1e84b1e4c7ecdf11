// Tells a component whether its element is scrolled into view.

import type { RefObject } from "preact";
import { useEffect, useState } from "preact/hooks";

/** `margin` is a CSS length by which the window counts as larger. */
export function useIsInView(element: RefObject<Element | null>, margin = "0px"): boolean {
  const [isInView, setInView] = useState(false);
  useEffect(() => {
    const watcher = new IntersectionObserver(
      (entries) => setInView(entries.at(-1)?.isIntersecting ?? false),
      { rootMargin: margin },
    );
    if (element.current) watcher.observe(element.current);
    return () => watcher.disconnect();
  }, []);
  return isInView;
}
