// A part of the app whose code is fetched when it is first shown.

import { type FunctionComponent, h } from "preact";
import { useAnswer } from "./reading.ts";

export function later<Props extends object>(load: () => Promise<FunctionComponent<Props>>) {
  return (props: Props) => {
    const Part = useAnswer(load, []);
    return Part ? h(Part, props) : null;
  };
}
