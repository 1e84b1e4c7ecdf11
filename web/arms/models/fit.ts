// Turns any glTF scene into a Model. Skins, morphs and instances are baked in their resting pose;
// lights, cameras, points and lines are left behind.

import {
  Box3,
  BufferAttribute,
  BufferGeometry,
  InstancedMesh,
  type Material,
  Matrix3,
  Matrix4,
  Mesh,
  type Object3D,
  Quaternion,
  SkinnedMesh,
  Vector3,
} from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { JOINTS, type Joint, type Model, type Part } from "./model.ts";
import type { SlotSize } from "./slots.ts";

interface Placed {
  mesh: Mesh<BufferGeometry, Material>;
  matrix: Matrix4;
}

const CARRIED = ["color", "uv", "uv1", "uv2", "uv3"];

/** With `jointed`, nodes that are named for a joint stay free to move. */
export function fit(scene: Object3D, slotSize: SlotSize, jointed: boolean): Model {
  // Bones must be in place before a skinned vertex can be measured.
  scene.updateMatrixWorld(true);
  const placed = meshesOf(scene);
  const bounds = measure(placed);
  const size = bounds.getSize(new Vector3());
  // A flat model gives infinity for one of these, and takes the other.
  const scale = Math.min(slotSize.height / size.y, slotSize.width / Math.max(size.x, size.z));
  if (bounds.isEmpty() || !(scale > 0 && scale < Infinity)) throw new Error("it has no size");

  const foot = bounds.getCenter(new Vector3()).setY(bounds.min.y);
  const normalise = new Matrix4()
    .makeScale(scale, scale, scale)
    .multiply(new Matrix4().makeTranslation(foot.negate()));

  const joints = new Map<Object3D, Joint>();
  const batches = new Map<string, Omit<Part, "geometry"> & { pieces: BufferGeometry[] }>();
  for (const { mesh, matrix } of placed) {
    const joint = jointed ? jointOf(mesh, normalise, joints) : undefined;
    const piece = bake(mesh, normalise.clone().multiply(matrix));
    const layout = Object.entries(piece.attributes).map(([name, { itemSize }]) => name + itemSize);
    const key = [mesh.material.uuid, joint?.pivot.elements, joint?.name, layout].join();
    const batch = batches.get(key) ?? { material: mesh.material, joint, pieces: [] };
    batch.pieces.push(piece);
    batches.set(key, batch);
  }
  const parts = [...batches.values()].map(({ pieces, ...part }) => ({
    ...part,
    geometry: mergeGeometries(pieces),
  }));
  return { parts, size: size.multiplyScalar(scale), turns: 0 };
}

function meshesOf(scene: Object3D): Placed[] {
  const placed: Placed[] = [];
  scene.traverse((mesh) => {
    if (mesh instanceof InstancedMesh) {
      for (let index = 0; index < mesh.count; index++) {
        const matrix = new Matrix4();
        mesh.getMatrixAt(index, matrix);
        placed.push({ mesh, matrix: matrix.premultiply(mesh.matrixWorld) });
      }
    } else if (mesh instanceof Mesh) {
      placed.push({ mesh, matrix: mesh.matrixWorld });
    }
  });
  return placed.filter(({ mesh }) => mesh.geometry.hasAttribute("position"));
}

function measure(placed: Placed[]): Box3 {
  const bounds = new Box3();
  const point = new Vector3();
  for (const { mesh, matrix } of placed) {
    const { count } = mesh.geometry.getAttribute("position");
    for (let vertex = 0; vertex < count; vertex++) {
      bounds.expandByPoint(mesh.getVertexPosition(vertex, point).applyMatrix4(matrix));
    }
  }
  return bounds;
}

function jointOf(
  mesh: Object3D,
  normalise: Matrix4,
  known: Map<Object3D, Joint>,
): Joint | undefined {
  for (let node: Object3D | null = mesh; node; node = node.parent) {
    // The loader makes `name` unique, and keeps the file's own here.
    const given: unknown = node.userData.name;
    const name = JOINTS.find((joint) => joint === given);
    if (!name) continue;
    const origin = node.getWorldPosition(new Vector3()).applyMatrix4(normalise);
    const pivot = new Matrix4()
      .makeRotationFromQuaternion(node.getWorldQuaternion(new Quaternion()))
      .setPosition(origin);
    const joint = known.get(node) ?? { name, pivot };
    known.set(node, joint);
    return joint;
  }
  return undefined;
}

/** A copy of the mesh's triangles, moved by `matrix`, in plain floats. */
function bake(mesh: Mesh, matrix: Matrix4): BufferGeometry {
  const source = mesh.geometry;
  const { count } = source.getAttribute("position");
  const baked = new BufferGeometry();
  const point = new Vector3();

  const positions = new Float32Array(count * 3);
  for (let vertex = 0; vertex < count; vertex++) {
    mesh
      .getVertexPosition(vertex, point)
      .applyMatrix4(matrix)
      .toArray(positions, vertex * 3);
  }
  baked.setAttribute("position", new BufferAttribute(positions, 3));

  if (source.hasAttribute("normal")) {
    const normals = new Float32Array(count * 3);
    const turn = new Matrix3().getNormalMatrix(matrix);
    const origin = new Vector3();
    for (let vertex = 0; vertex < count; vertex++) {
      point.fromBufferAttribute(source.getAttribute("normal"), vertex);
      if (mesh instanceof SkinnedMesh) {
        // The bones move points, so a direction is the difference of two.
        mesh.applyBoneTransform(vertex, point);
        point.sub(mesh.applyBoneTransform(vertex, origin.set(0, 0, 0)));
      }
      point.applyNormalMatrix(turn).toArray(normals, vertex * 3);
    }
    baked.setAttribute("normal", new BufferAttribute(normals, 3));
  }

  for (const name of CARRIED.filter((name) => source.hasAttribute(name))) {
    const attribute = source.getAttribute(name);
    const { itemSize } = attribute;
    const values = new Float32Array(count * itemSize).map((_, at) =>
      attribute.getComponent(Math.floor(at / itemSize), at % itemSize),
    );
    baked.setAttribute(name, new BufferAttribute(values, itemSize));
  }

  const corners = source.index
    ? Uint32Array.from(source.index.array)
    : new Uint32Array(count).map((_, corner) => corner);
  // A mirrored mesh would be inside out.
  if (matrix.determinant() < 0) corners.reverse();
  return baked.setIndex(new BufferAttribute(corners, 1));
}
