// The lists that the app shows, and the fields that each one's form has.

import {
  BookOpen,
  CalendarClock,
  Castle,
  Crown,
  Flag,
  Footprints,
  HeartHandshake,
  type IconNode,
  MapPin,
  MessageCircle,
  NotebookPen,
  Route,
  ScrollText,
  Shield,
  Skull,
  Users,
  VenetianMask,
} from "lucide";
import type { Collection } from "../engine/types.ts";
import { words } from "../words.ts";

export type Field = {
  /** The field's key in the world file. A dot separates a nested field from its parent. */
  key: string;
  required?: boolean;
  /** Revealing the record does not reveal this field, so it has no switch to hide it. */
  secret?: boolean;
} & (
  | { kind: "line" | "text" | "word" | "flag" | "intensity" | "choices" | "steps" }
  | { kind: "number"; least: number; most: number }
  /** A word that is chosen or typed, and the fields that the game master names. */
  | { kind: "ownWord" | "ownFields" }
  /** One record or several, from any of some lists. */
  | { kind: "reference" | "references"; among: Collection[] }
  /** Another record, by its id or by its name, or several by their ids. */
  | { kind: "link" | "name" | "links"; to: Collection }
);

interface Kind {
  icon: IconNode;
  fields: Field[];
  /** Whether the engine can invent such a record, and whether it can reroll one. */
  invents?: boolean;
  rerolls?: boolean;
}

const line = (key: string): Field => ({ key, kind: "line" });
const text = (key: string): Field => ({ key, kind: "text" });
const word = (key: string): Field => ({ key, kind: "word" });
const link = (key: string, to: Collection): Field => ({ key, kind: "link", to });
const number = (key: string, most: number, least = 0): Field => ({
  key,
  kind: "number",
  least,
  most,
});
const required = (field: Field): Field => ({ ...field, required: true });
const secret = (key: string): Field => ({ key, kind: "text", secret: true });
const secretly = (field: Field): Field => ({ ...field, secret: true });
const links = (key: string, to: Collection): Field => ({ key, kind: "links", to });
const reputation = number("reputacao", 100, -100);
const turn = (key: string) => number(key, 1_000_000);
const gauges = (group: string) => [
  ...["prosperidade", "seguranca", "agitacao", "alimento"].map((key) =>
    number(`${group}.${key}`, 100),
  ),
  number(`${group}.precos`, 300, 40),
];
const name = required(line("nome"));
const title = required(line("titulo"));
const city = required(link("cidade_id", "cidades"));
const statistics = [
  number("estatisticas.vida", 1e6),
  number("estatisticas.defesa", 1000),
  number("estatisticas.ataque", 1000),
  line("estatisticas.dano"),
  number("estatisticas.deslocamento", 1000),
];
const identity: Field[] = [
  line("linhagem"),
  line("pronomes"),
  { key: "membro_de", kind: "references", among: ["faccoes", "verbetes"] },
];
const wanderer = [
  name,
  line("papel"),
  line("traco"),
  number("idade", 100_000),
  word("genero"),
  ...identity,
  text("aparencia"),
  text("maneira"),
  text("objetivo_pessoal"),
  secret("segredo"),
  turn("morte_turno"),
];
const within = (...among: Collection[]): Field => ({ key: "dentro_de", kind: "reference", among });
const generated = { invents: true, rerolls: true };

export const KINDS: Record<Collection, Kind> = {
  reinos: {
    ...generated,
    icon: Crown,
    fields: [
      name,
      line("governo"),
      line("bioma"),
      line("cultura"),
      line("recurso"),
      link("capital_id", "cidades"),
      link("governante_id", "npcs"),
      { key: "fe_id", kind: "reference", among: ["verbetes"] },
      { key: "povo_id", kind: "reference", among: ["verbetes"] },
      links("aliado_ids", "reinos"),
      links("rival_ids", "reinos"),
      links("inimigo_ids", "reinos"),
      text("costume"),
      text("conflito"),
    ],
  },
  cidades: {
    ...generated,
    icon: Castle,
    fields: [
      name,
      required(link("reino_id", "reinos")),
      word("tipo"),
      number("populacao", 1e9),
      text("descricao"),
      reputation,
      { key: "arruinada", kind: "flag" },
      ...gauges("situacao"),
      ...gauges("situacao_normal"),
    ],
  },
  npcs: {
    ...generated,
    icon: Users,
    fields: [
      name,
      city,
      line("papel"),
      line("traco"),
      number("idade", 100_000),
      word("genero"),
      ...identity,
      text("aparencia"),
      text("maneira"),
      text("objetivo_pessoal"),
      secret("segredo"),
      turn("morte_turno"),
      turn("prisao_turno"),
    ],
  },
  relacoes: {
    rerolls: true,
    icon: HeartHandshake,
    fields: [
      required(link("npc_a_id", "npcs")),
      required(link("npc_b_id", "npcs")),
      required(word("tipo")),
      { key: "intensidade", kind: "intensity", required: true },
      text("descricao"),
    ],
  },
  tramas: {
    ...generated,
    icon: VenetianMask,
    fields: [
      title,
      secretly(link("vilao_id", "npcs")),
      secretly(link("cidade_id", "cidades")),
      secret("objetivo"),
      secret("motivo"),
      secret("acordo"),
      secretly(link("base_id", "lugares")),
      secretly(link("faccao_id", "faccoes")),
      secretly(turn("relogio")),
      secretly(links("tenente_ids", "npcs")),
      secretly({ key: "passos", kind: "steps" }),
    ],
  },
  missoes: {
    ...generated,
    icon: ScrollText,
    fields: [
      title,
      required(link("cidade_origem_id", "cidades")),
      word("tipo"),
      text("motivo"),
      text("objetivo"),
      link("contratante_id", "npcs"),
      link("lugar_id", "lugares"),
      { key: "ameaca", kind: "name", to: "monstros" },
      number("nivel_recomendado", 1000),
      line("recompensa"),
      word("estado"),
      turn("turno_limite"),
      secret("complicacao"),
      secret("pistas"),
      secret("obstaculo"),
      { key: "escolhas", kind: "choices", secret: true },
      secret("se_ignorada.resultado"),
    ],
  },
  eventos: {
    ...generated,
    icon: CalendarClock,
    fields: [
      title,
      word("tipo"),
      text("descricao"),
      text("impacto"),
      link("cidade_id", "cidades"),
      link("reino_id", "reinos"),
      link("npc_envolvido_id", "npcs"),
      turn("turno_inicio"),
      turn("duracao_turnos"),
    ],
  },
  monstros: {
    ...generated,
    icon: Skull,
    fields: [
      name,
      line("artigo"),
      number("nivel", 1000),
      line("habitat"),
      line("perigo"),
      word("natureza"),
      text("descricao"),
      secret("fraqueza"),
      ...statistics,
    ],
  },
  lugares: {
    ...generated,
    icon: MapPin,
    fields: [
      name,
      line("artigo"),
      city,
      text("descricao"),
      link("npc_id", "npcs"),
      link("monstro_id", "monstros"),
      within("lugares", "verbetes"),
    ],
  },
  faccoes: {
    ...generated,
    icon: Flag,
    fields: [
      name,
      line("artigo"),
      city,
      link("lider_id", "npcs"),
      text("descricao"),
      text("objetivo"),
      links("aliado_ids", "faccoes"),
      links("inimigo_ids", "faccoes"),
      reputation,
      secret("segredo"),
    ],
  },
  rumores: {
    ...generated,
    icon: MessageCircle,
    fields: [required(text("texto")), city, secret("verdade"), turn("esquecido_turno")],
  },
  herois: {
    icon: Shield,
    fields: [
      name,
      line("jogador"),
      line("vocacao"),
      ...identity,
      number("nivel", 1000),
      text("descricao"),
      number("experiencia", 1e9),
      number("energia", 1000),
      number("ferimentos", 1e6),
      number("cansaco", 1000),
      { key: "ausente", kind: "flag" },
      ...statistics,
    ],
  },
  notas_campanha: {
    icon: NotebookPen,
    fields: [title, turn("turno"), line("data"), text("texto")],
  },
  verbetes: {
    icon: BookOpen,
    fields: [
      name,
      line("artigo"),
      { key: "tipo", kind: "ownWord" },
      within("verbetes", "lugares", "cidades", "reinos"),
      text("descricao"),
      { key: "campos", kind: "ownFields" },
      {
        key: "ligacoes",
        kind: "references",
        among: [
          "verbetes",
          "npcs",
          "errantes",
          "herois",
          "cidades",
          "reinos",
          "lugares",
          "faccoes",
          "monstros",
          "missoes",
        ],
      },
      secret("segredo"),
    ],
  },
  // They are listed among the characters, and so have no place in the sidebar.
  errantes: { icon: Footprints, fields: wanderer },
  // Routes follow from where cities stand, so they have no form and no place in the sidebar.
  rotas: { icon: Route, fields: [] },
};

export const LISTS = (Object.keys(KINDS) as Collection[]).filter(
  (list) => list !== "rotas" && list !== "errantes",
);

export function isList(key: string | undefined): key is Collection {
  return key !== undefined && Object.hasOwn(KINDS, key);
}

/** The label of a field or a filter: the list's own, or else the one that all lists share. */
export function fieldName(list: Collection, key: string): string {
  const names: Record<string, string> = words.value.fields;
  return names[`${list}.${key}`] ?? names[key] ?? key;
}
