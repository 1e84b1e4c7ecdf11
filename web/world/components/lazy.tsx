// A component whose code is fetched when it is first shown.

import { type FunctionComponent, h } from "preact";
import { useAsync } from "./hooks.ts";

export function lazy<Props extends object>(load: () => Promise<FunctionComponent<Props>>) {
  return (props: Props) => {
    const Part = useAsync(load, []);
    return Part ? h(Part, props) : null;
  };
}
