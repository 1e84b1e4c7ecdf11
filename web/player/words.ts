// The page's fixed texts in each language. A game's own texts are in the page's data.

const en = {
  play: "Play",
  again: "Play again",
  resume: "Resume",
  restart: "Restart",
  show: "Show me how",
  watch: "Watch a bot do it",
  showing: "Watch, then it is your turn.",
  stuck: "Stuck? Pause, and it can show you how.",
  paused: "Paused",
  won: "You won!",
  newBest: "New best!",
  over: "Game over",
  score: "Score",
  best: "Best",
  lives: "Lives",
  level: "Level",
  ink: "Ink",
  version: "Version",
  fresh: "New",
  sound: "Sound",
  pause: "Pause",
  left: "Left",
  right: "Right",
  main: "Act",
  other: "Switch",
  game: "The game",
  lessons: "How to play",
  language: "Português",
  keys: "P pauses, R restarts.",
  how: {
    tap: "Tap, click or press Space.",
    steer: "Arrows or drag to move. Space acts, X switches.",
    slide: "Slide a finger or the mouse, or use the arrows.",
    walk: "Arrows move, Space jumps and X swaps. Or use the buttons.",
    point: "Pick below, then tap a spot. Keys: 1 to 9, arrows, Space.",
    draw: "Drag to draw, or hold Space and use the arrows. Enter and X work the buttons.",
  } as Record<string, string>,
};

const pt: typeof en = {
  play: "Jogar",
  again: "Jogar de novo",
  resume: "Continuar",
  restart: "Recomeçar",
  show: "Mostre como",
  watch: "Ver um robô fazer",
  showing: "Veja, e depois é a sua vez.",
  stuck: "Travou? Pause para ver como se faz.",
  paused: "Pausa",
  won: "Você venceu!",
  newBest: "Novo recorde!",
  over: "Fim de jogo",
  score: "Pontos",
  best: "Recorde",
  lives: "Vidas",
  level: "Fase",
  ink: "Tinta",
  version: "Versão",
  fresh: "Novo",
  sound: "Som",
  pause: "Pausar",
  left: "Esquerda",
  right: "Direita",
  main: "Agir",
  other: "Trocar",
  game: "O jogo",
  lessons: "Como jogar",
  language: "English",
  keys: "P pausa, R recomeça.",
  how: {
    tap: "Toque, clique ou aperte Espaço.",
    steer: "Mova com as setas ou arrastando. Espaço age, X troca.",
    slide: "Deslize o dedo ou o mouse, ou use as setas.",
    walk: "As setas movem, Espaço pula e X troca. Ou use os botões.",
    point: "Escolha abaixo e toque num lugar. Teclas: 1 a 9, setas, Espaço.",
    draw: "Arraste para desenhar, ou segure Espaço e use as setas. Enter e X acionam os botões.",
  },
};

export const WORDS = { en, pt };
export type Language = keyof typeof WORDS;

/** The language named by `#lang=pt` in the address, or else the browser's own. */
export function preferredLanguage(): Language {
  const asked = /lang=(\w+)/.exec(location.hash)?.[1] ?? navigator.language;
  return asked.toLowerCase().startsWith("pt") ? "pt" : "en";
}
