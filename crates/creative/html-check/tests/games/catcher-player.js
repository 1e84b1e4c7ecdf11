// A model-written player for catcher.html: it stands under the lowest fruit.
function play(pad) {
  if (screen !== "play") pad.tap("Space");
  const off = (fruits.find((it) => it.y >= 0)?.x ?? 240) - (basket.x + 60);
  pad.hold("ArrowLeft", off < -20);
  pad.hold("ArrowRight", off > 20);
}
