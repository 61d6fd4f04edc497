// Small dense matrices, changed only by rotations, which keep round-off from growing.

/** @typedef {number[][]} Rows */

/** @type {<T>(count: number, entry: (index: number) => T) => T[]} */
export function times(count, entry) {
  const entries = [];
  for (let index = 0; index < count; index++) entries.push(entry(index));
  return entries;
}

/** @type {(count: number) => number[]} */
export const zeros = (count) => new Array(count).fill(0);

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** @type {(a: number[], b: number[], length?: number) => number} */
export function dot(a, b, length = a.length) {
  let sum = 0;
  for (let j = 0; j < length; j++) sum += a[j] * b[j];
  return sum;
}

/** @type {(a: number[], b: number[], cos: number, sin: number) => void} */
function rotate(a, b, cos, sin) {
  for (let j = 0; j < a.length; j++) {
    const first = a[j];
    a[j] = cos * first + sin * b[j];
    b[j] = cos * b[j] - sin * first;
  }
}

/**
 * Rotate the rows in place until the k-th of `columns` is zero below row k: a QR decomposition.
 * @type {(rows: Rows, columns: number[]) => void}
 */
export function triangulate(rows, columns) {
  columns.forEach((j, k) => {
    for (let i = k + 1; i < rows.length; i++) {
      const below = rows[i][j];
      if (below === 0) continue;
      const length = Math.sqrt(rows[k][j] ** 2 + below ** 2);
      if (length > 0) rotate(rows[k], rows[i], rows[k][j] / length, below / length);
      rows[i][j] = 0;
    }
  });
}

/**
 * Solve R z = right, where R is the triangle that `triangulate` left in `columns`.
 * @type {(rows: Rows, columns: number[], right: number[]) => number[]}
 */
export function backSubstitute(rows, columns, right) {
  const z = right.slice(0, columns.length);
  for (let k = columns.length - 1; k >= 0; k--) {
    for (let m = k + 1; m < columns.length; m++) z[k] -= rows[k][columns[m]] * z[m];
    z[k] /= rows[k][columns[k]];
  }
  return z;
}

/**
 * Solve Rᵀ z = right.
 * @type {(rows: Rows, columns: number[], right: number[]) => number[]}
 */
export function forwardSubstitute(rows, columns, right) {
  const z = [...right];
  columns.forEach((j, k) => {
    for (let m = 0; m < k; m++) z[k] -= rows[m][j] * z[m];
    z[k] /= rows[k][j];
  });
  return z;
}

/**
 * A copy, rotated until the first `width` entries of its rows are perpendicular: Jacobi's SVD.
 * Each row is then a singular value times its right singular vector.
 * @type {(matrix: Rows, width: number) => Rows}
 */
export function perpendicularRows(matrix, width) {
  const rows = matrix.map((row) => [...row]);
  for (let sweep = 0, turned = true; turned && sweep < 40; sweep++) {
    turned = false;
    for (let i = 0; i < rows.length; i++)
      for (let k = i + 1; k < rows.length; k++) {
        const a = rows[i];
        const b = rows[k];
        const aa = dot(a, a, width);
        const bb = dot(b, b, width);
        const ab = dot(a, b, width);
        if (Math.abs(ab) <= 1e-15 * Math.sqrt(aa * bb)) continue;
        const angle = Math.atan((2 * ab) / (aa - bb)) / 2;
        rotate(a, b, Math.cos(angle), Math.sin(angle));
        turned = true;
      }
  }
  return rows;
}
