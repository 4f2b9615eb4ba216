export interface Position {
  x: number;
  y: number;
}

/** Those that no other beats on both axes, where less is better. In order of x. */
export function paretoFront<T extends Position>(positions: readonly T[]): T[] {
  const front: T[] = [];
  for (const position of positions.toSorted((a, b) => a.x - b.x || a.y - b.y)) {
    const last = front.at(-1);
    if (!last || position.y < last.y || (position.x === last.x && position.y === last.y)) {
      front.push(position);
    }
  }
  return front;
}
