// The cutting mat, printed on a canvas.

import { CanvasTexture, Mesh, MeshStandardMaterial, PlaneGeometry, SRGBColorSpace } from "three";

const PIXELS = 2048;

/** `half` is half its width. */
export function cuttingMat(half: number): Mesh {
  const canvas = document.createElement("canvas");
  canvas.width = canvas.height = PIXELS;
  const pen = canvas.getContext("2d");
  if (pen) print(pen, half);
  const map = new CanvasTexture(canvas);
  map.colorSpace = SRGBColorSpace;
  map.anisotropy = 8;
  const geometry = new PlaneGeometry(half * 2, half * 2).rotateX(-Math.PI / 2);
  const mat = new Mesh(geometry, new MeshStandardMaterial({ map, roughness: 0.9 }));
  mat.receiveShadow = true;
  return mat;
}

function print(pen: CanvasRenderingContext2D, half: number): void {
  pen.fillStyle = "#1a2c52";
  pen.fillRect(0, 0, PIXELS, PIXELS);
  pen.translate(PIXELS / 2, PIXELS / 2);
  pen.scale(PIXELS / 2 / half, PIXELS / 2 / half);
  for (let line = -Math.floor(half); line <= half; line++) {
    pen.fillStyle = line % 5 === 0 ? "#4a6494" : "#2a416d";
    pen.fillRect(line - 0.025, -half, 0.05, half * 2);
    pen.fillRect(-half, line - 0.025, half * 2, 0.05);
  }
  pen.fillStyle = "#7f97c4";
  pen.font = "1.8px Anton";
  pen.textAlign = "center";
  for (const x of [-1, 1]) {
    for (const y of [-1, 1]) pen.fillText("ODD ARMS", x * (half - 5.5), y * (half - 3) + 0.7);
  }
}
