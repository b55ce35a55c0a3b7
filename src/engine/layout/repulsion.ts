import { WasmArena, type Address } from "../linalg/kernels/wasm-arena.ts";
import { createRange } from "./groups.ts";
import { forEachRange, type Steps } from "./steps.ts";

const LEAF_SIZE = 32;
const POINTS_PER_STEP = 200_000;
/** Barnes–Hut θ: a node is approximated by its centroid when diagonal / distance is below this. */
const THETA = 0.9;

/** The field offsets of a tree node. `NEXT` is the offset of the first node outside its subtree. */
const FROM = 0,
  TO = 1,
  NEXT = 2,
  X = 3,
  Y = 4,
  MIN_SQUARED_DISTANCE = 5,
  LEFT = 6,
  RIGHT = 7,
  BOTTOM = 8,
  TOP = 9;
const NODE_STRIDE = 10;

/**
 * t-SNE's all-pairs repulsion, by the Barnes–Hut approximation. The tree is traversed once per leaf
 * instead of once per point, which leaves most of the work to a SIMD kernel.
 */
export class Repulsion {
  private readonly arena = new WasmArena();
  private readonly theta: number;
  private readonly addresses: [forces: Address, points: Address, Address, Address, Address];
  /** The point indices in tree order, which changes little between iterations. */
  private readonly order: Int32Array;
  private readonly points: Float32Array;
  private readonly forces: Float32Array;
  private readonly sources: Float32Array[];
  /** In depth-first order, so a node's first child follows it. */
  private nodes = new Float32Array(NODE_STRIDE * 64);
  private end = 0;
  private leaves: number[] = [];

  constructor(count: number, theta = THETA) {
    this.theta = theta;
    const allocate = (length: number): Address => this.arena.allocate(length);
    const [forces, points] = [allocate(2 * count), allocate(2 * count)];
    const sources = [allocate(count + 4), allocate(count + 4), allocate(count + 4)] as const;
    this.addresses = [forces, points, ...sources];
    this.forces = this.arena.viewFloat32(forces, 2 * count);
    this.points = this.arena.viewFloat32(points, 2 * count);
    this.sources = sources.map((address) => this.arena.viewFloat32(address, count + 4));
    this.order = createRange(count);
  }

  /** Writes Σⱼ wᵢⱼ² (yᵢ − yⱼ) / Σ w to `result`, where w = 1 / (1 + d²). */
  *compute(positions: Float32Array, result: Float32Array): Steps<void> {
    const { order, points, forces } = this;
    for (let index = 0; index < order.length; index++) {
      points[2 * index] = positions[2 * order[index]];
      points[2 * index + 1] = positions[2 * order[index] + 1];
    }
    yield* this.buildTree();
    yield;
    // The kernel includes each point's interaction with itself, which has w = 1.
    let total = -order.length;
    yield* forEachRange(this.leaves.length, 256, (from, to) => {
      for (let leaf = from; leaf < to; leaf++) total += this.repelLeaf(this.leaves[leaf]);
    });
    for (let index = 0; index < order.length; index++) {
      result[2 * order[index]] = forces[2 * index] / total;
      result[2 * order[index] + 1] = forces[2 * index + 1] / total;
    }
  }

  private *buildTree(): Steps<void> {
    this.end = 0;
    this.leaves = [];
    const pending = [[0, this.order.length]];
    /** The nodes whose subtrees are incomplete. */
    const openNodes: number[] = [];
    let visitedCount = 0;
    while (pending.length > 0) {
      const [from, to] = pending.pop()!;
      openNodes.push(this.end);
      const middle = this.addNode(from, to);
      if (middle !== undefined) pending.push([middle, to], [from, middle]);
      while (
        middle === undefined &&
        openNodes.length > 0 &&
        this.nodes[openNodes.at(-1)! + TO] === to
      ) {
        this.nodes[openNodes.pop()! + NEXT] = this.end;
      }
      if ((visitedCount += to - from) < POINTS_PER_STEP) continue;
      visitedCount = 0;
      yield;
    }
  }

  /** Returns the index at which the second child's points start, or `undefined` for a leaf. */
  private addNode(from: number, to: number): number | undefined {
    const { points } = this;
    let left = Infinity;
    let right = -Infinity;
    let bottom = Infinity;
    let top = -Infinity;
    let sumX = 0;
    let sumY = 0;
    for (let index = from; index < to; index++) {
      const x = points[2 * index];
      const y = points[2 * index + 1];
      if (x < left) left = x;
      if (x > right) right = x;
      if (y < bottom) bottom = y;
      if (y > top) top = y;
      sumX += x;
      sumY += y;
    }
    const node = this.end;
    this.end += NODE_STRIDE;
    if (this.end > this.nodes.length) {
      const previous = this.nodes;
      this.nodes = new Float32Array(2 * previous.length);
      this.nodes.set(previous);
    }
    const count = to - from;
    const minSquaredDistance = ((right - left) ** 2 + (top - bottom) ** 2) / this.theta ** 2;
    const [x, y] = [sumX / count, sumY / count];
    this.nodes.set([from, to, 0, x, y, minSquaredDistance, left, right, bottom, top], node);
    if (count <= LEAF_SIZE) {
      this.leaves.push(node);
      return undefined;
    }
    return right - left > top - bottom
      ? this.partition(from, to, 0, (left + right) / 2)
      : this.partition(from, to, 1, (bottom + top) / 2);
  }

  /** Moves the points below `pivot` to the front, and returns the index of the next point. */
  private partition(from: number, to: number, axis: number, pivot: number): number {
    const { points, order } = this;
    let low = from;
    for (let high = to - 1; ; low++, high--) {
      while (low <= high && points[2 * low + axis] < pivot) low++;
      while (low <= high && points[2 * high + axis] >= pivot) high--;
      if (low >= high) break;
      const point = order[low];
      const x = points[2 * low];
      const y = points[2 * low + 1];
      order[low] = order[high];
      points[2 * low] = points[2 * high];
      points[2 * low + 1] = points[2 * high + 1];
      order[high] = point;
      points[2 * high] = x;
      points[2 * high + 1] = y;
    }
    // Coincident points are split in the middle.
    return low === from || low === to ? (from + to) >> 1 : low;
  }

  private repelLeaf(leaf: number): number {
    const { nodes, points, end } = this;
    const [xs, ys, masses] = this.sources;
    const left = nodes[leaf + LEFT];
    const right = nodes[leaf + RIGHT];
    const bottom = nodes[leaf + BOTTOM];
    const top = nodes[leaf + TOP];
    let count = 0;
    for (let node = 0; node < end;) {
      const x = nodes[node + X];
      const y = nodes[node + Y];
      const dx = x < left ? left - x : x > right ? x - right : 0;
      const dy = y < bottom ? bottom - y : y > top ? y - top : 0;
      const from = nodes[node + FROM] | 0;
      const to = nodes[node + TO] | 0;
      if (dx * dx + dy * dy >= nodes[node + MIN_SQUARED_DISTANCE]) {
        xs[count] = x;
        ys[count] = y;
        masses[count++] = to - from;
        node = nodes[node + NEXT] | 0;
        continue;
      }
      if (to - from <= LEAF_SIZE) {
        for (let index = from; index < to; index++) {
          xs[count] = points[2 * index];
          ys[count] = points[2 * index + 1];
          masses[count++] = 1;
        }
      }
      node += NODE_STRIDE;
    }
    while (count % 4 !== 0) masses[count++] = 0;
    const { repel } = this.arena.kernels;
    return repel(...this.addresses, count, nodes[leaf + FROM], nodes[leaf + TO]);
  }
}
