// @ts-check
// Runs CSS and scripted animations by the game's clock. They are held still between frames, or the
// browser would paint without end.

/** `steps` counts the frames in which anything was animated. */
export const animations = { steps: 0 };

/**
 * The real playback rate of each animation that is being held still.
 * @type {WeakMap<Animation, number>}
 */
const speeds = new WeakMap();
/**
 * Those that have been sent an end event. The browser sends its own only with a real frame, which
 * comes at no fixed time, so that one is kept from the game.
 * @type {WeakSet<EventTarget>}
 */
const told = new WeakSet();

/** @param {Event} event */
function dropRepeat(event) {
  if (event.isTrusted && event.target && told.has(event.target)) event.stopImmediatePropagation();
}

export function holdAnimations() {
  for (const type of ["animationend", "transitionend"]) addEventListener(type, dropRepeat, true);
  const begin = Element.prototype.animate;
  Element.prototype.animate = function (...given) {
    const animation = begin.apply(this, given);
    animation.addEventListener("finish", dropRepeat);
    return animation;
  };
}

/** @param {Animation} animation */
function sendEnd(animation) {
  const element = animation.effect instanceof KeyframeEffect ? animation.effect.target : null;
  /** @type {(target: EventTarget | null, event: Event) => void} */
  const send = (target, event) => {
    if (!target) return;
    told.add(target);
    target.dispatchEvent(event);
  };
  if (animation instanceof CSSAnimation) {
    const { animationName } = animation;
    send(element, new AnimationEvent("animationend", { bubbles: true, animationName }));
  } else if (animation instanceof CSSTransition) {
    const propertyName = animation.transitionProperty;
    send(element, new TransitionEvent("transitionend", { bubbles: true, propertyName }));
  } else {
    send(animation, new Event("finish"));
  }
}

/** @param {number} milliseconds */
export function animate(milliseconds) {
  const running = document.getAnimations().filter((it) => it.playState === "running");
  if (running.length > 0) animations.steps++;
  const ended = running.filter((animation) => {
    const speed = animation.playbackRate || (speeds.get(animation) ?? 0);
    speeds.set(animation, speed);
    const time = Number(animation.currentTime) + milliseconds * speed;
    const ends = time < 0 || time >= Number(animation.effect?.getComputedTiming().endTime);
    animation.playbackRate = ends ? speed : 0;
    animation.currentTime = time;
    return ends;
  });
  ended.forEach(sendEnd);
}
