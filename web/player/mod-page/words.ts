// The fixed texts of a mod's page, in each language. The texts of its rules are in the page's data.

const en = {
  eyebrow: "A mod for ODD ARMS, version {number}. A bot plays it here, seen from above.",
  plain: "The plain game, with no rule added.",
  fresh: "New",
  rules: "Rules",
  film: "A bot playing the mod, seen from above",
  health: "HP",
  pause: "Pause",
  resume: "Resume",
  time: "Time",
  open: "Play in ODD ARMS",
  save: "Save the mod",
  language: "Português",
  local: "The link needs Oddforge running on this machine. Any other ODD ARMS opens the saved mod.",
};

const pt: typeof en = {
  eyebrow: "Um mod para ODD ARMS, versão {number}. Aqui um robô joga, visto de cima.",
  plain: "O jogo original, sem nenhuma regra a mais.",
  fresh: "Novo",
  rules: "Regras",
  film: "Um robô jogando o mod, visto de cima",
  health: "Vida",
  pause: "Pausar",
  resume: "Continuar",
  time: "Tempo",
  open: "Jogar no ODD ARMS",
  save: "Salvar o mod",
  language: "English",
  local: "O link precisa do Oddforge rodando nesta máquina. Outro ODD ARMS abre o mod salvo.",
};

export const WORDS = { en, pt };
