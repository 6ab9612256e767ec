/** The solution is accepted when the residual is this small a share of the targets. */
const TOLERANCE = 1e-3;
const MOST_STEPS = 100;

function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += a[at] * b[at];
  return sum;
}

/**
 * Solves A x = `targets` for a symmetric, positive definite matrix A, by conjugate gradients (Hestenes and Stiefel 1952,
 * doi:10.6028/jres.049.044). `multiply` gives A times a vector, so A itself is never stored. `diagonal` is roughly A's
 * diagonal; scaling by it saves steps.
 */
export function solve(
  multiply: (vector: Float64Array) => Float64Array,
  diagonal: Float64Array,
  targets: Float64Array,
): Float64Array {
  const solution = new Float64Array(targets.length);
  const residual = targets.slice();
  const direction = new Float64Array(targets.length);
  const smallEnough = TOLERANCE ** 2 * dot(targets, targets);
  let previous = 1;
  for (let step = 0; step < MOST_STEPS && dot(residual, residual) > smallEnough; step++) {
    const scaled = residual.map((value, at) => value / diagonal[at]);
    const current = dot(residual, scaled);
    for (let at = 0; at < direction.length; at++) direction[at] = scaled[at] + (current / previous) * direction[at];
    const product = multiply(direction);
    const distance = current / dot(direction, product);
    for (let at = 0; at < solution.length; at++) {
      solution[at] += distance * direction[at];
      residual[at] -= distance * product[at];
    }
    previous = current;
  }
  return solution;
}
