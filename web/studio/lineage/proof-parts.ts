// Puts a twist's proof into sentences and bars, for the studio and for a mechanic's card.

import type { Contest } from "../../generated/types/evolve/Contest.ts";
import type { Proof } from "../../generated/types/evolve/Proof.ts";
import type { Phrase } from "../words.ts";

export interface Wording {
  say(phrase: Phrase, values?: Record<string, string | number>): string;
  figure(number: number, digits: number): string;
}

export interface Bar {
  label: string;
  value: string;
  /** Its length, from 0 to 1. */
  share: number;
  /** Whether it is the bot that the twist should favour. */
  isLead: boolean;
}

export interface ProofPart {
  name: "knowing" | "choosing" | "fair";
  title: string;
  status: "passed" | "failed" | "unreached";
  sentence: string;
  bars: Bar[];
  /** How sure the measurement is. */
  note: string;
}

type Row = [label: Phrase, progress: number, isLead: boolean];

/** Whether a version's scores are from the judge that took any bonus for a decision. */
export function isByEarlierJudge({ play }: { play: { judge?: number | null } | null }): boolean {
  return play !== null && (play.judge ?? 1) < 2;
}

/** What a twist changes, as a list in words. */
export function layersOf({ layers }: Proof, { say }: Pick<Wording, "say">): string {
  return new Intl.ListFormat(say("code")).format(layers.map((it) => say(`layer.${it}`)));
}

export function proofParts(proof: Proof, { say, figure }: Wording): ProofPart[] {
  function part(
    name: ProofPart["name"],
    passed: boolean | undefined,
    sentence: string,
    rows: Row[] = [],
    note = "",
  ): ProofPart {
    // Progress can be negative, as when lives are lost, and a bar then starts below zero.
    const values = rows.map(([, progress]) => progress);
    const [least, most] = [Math.min(0, ...values), Math.max(0, ...values)];
    const floor = least - (least < 0 ? 0.1 * (most - least) : 0);
    const bars = rows.map(([label, progress, isLead]) => {
      const share = (progress - floor) / (most - floor || 1);
      return { label: say(label), value: figure(progress, 1), share, isLead };
    });
    const status = passed === undefined ? "unreached" : passed ? "passed" : "failed";
    return { name, title: say(`proof.${name}`), status, sentence, bars, note };
  }

  const unreached = (name: ProofPart["name"]) => part(name, undefined, say("proof.unreached"));
  const lead = ({ aware, rival, margin }: Contest) =>
    `${aware < rival ? "−" : "+"}${figure(Math.abs(aware - rival), 1)} ± ${figure(margin, 1)}`;
  const noteOn = (contests: Contest[]) =>
    say("proof.lead", {
      lead: contests.map(lead).join(` ${say("and")} `),
      count: Math.min(...contests.map((it) => it.pairs)),
    });

  function knowing(): ProofPart {
    const contest = proof.knowing;
    if (!contest) return unreached("knowing");
    const rows: Row[] = [
      ["bar.aware", contest.aware, true],
      ["bar.habits", contest.rival, false],
    ];
    const sentence = say(contest.passed ? "knowing.passed" : "knowing.failed");
    return part("knowing", contest.passed, sentence, rows, noteOn([contest]));
  }

  function choosing(): ProofPart {
    const { answer, never, always } = proof;
    if (!answer) return part("choosing", false, say("choosing.noAnswer"));
    const rivals = [
      ...(never ? [["never", never] as const] : []),
      ...(always ? [[answer === "press" ? "always" : "repeats", always] as const] : []),
    ];
    const lost = rivals.find(([, contest]) => !contest.passed);
    if (!lost && rivals.length < 2) return unreached("choosing");
    const rows = rivals.flatMap(([rival, contest], index): Row[] => {
      // Each contest may have had its own runs, and then has its own bar for the choosing bot.
      const isRepeat = index > 0 && contest.aware === never?.aware;
      const theirs: Row = [`bar.${rival}`, contest.rival, false];
      return isRepeat ? [theirs] : [["bar.chooses", contest.aware, true], theirs];
    });
    const sentence = say(lost ? `choosing.failed.${lost[0]}` : `choosing.passed.${answer}`);
    return part("choosing", !lost, sentence, rows, noteOn(rivals.map(([, contest]) => contest)));
  }

  function fair(): ProofPart {
    if (!proof.fairness) return unreached("fair");
    const { child, parent, playable, passed } = proof.fairness;
    const rows: Row[] = [
      ["bar.child", child, true],
      ["bar.parent", parent, false],
    ];
    const verdict = passed ? "passed" : playable ? "failed" : "unplayable";
    const kept = parent > 0 && child >= 0 ? figure((100 * child) / parent, 0) : "";
    return part("fair", passed, say(`fair.${verdict}`), rows, kept && say("fair.kept", { kept }));
  }

  return [knowing(), choosing(), fair()];
}
