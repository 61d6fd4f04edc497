// Numbers as the book prints them.

/** @param {string} text */
const signed = (text) => text.replace("-", "−");

/** @param {number} power */
export const raised = (power) =>
  [...String(power)].map((digit) => (digit === "-" ? "⁻" : "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)])).join("");

/**
 * Up to four significant digits, with a power of ten for the very large and the very small.
 * @type {(value: number, digits?: number) => string}
 */
export function short(value, digits = 4) {
  const [mantissa, power] = value
    .toExponential(digits - 1)
    .split("e")
    .map(Number);
  if (power >= -3 && power < 4) return signed(String(Number(value.toPrecision(digits))));
  return `${mantissa === 1 ? "" : `${signed(String(mantissa))}×`}10${raised(power)}`;
}

/**
 * A fixed number of decimals, so that a changing value keeps its width.
 * @type {(value: number, decimals: number) => string}
 */
export function fixed(value, decimals) {
  if (Math.abs(value) >= 100) return short(value, 3);
  return signed(value.toFixed(decimals).replace(/^-(?=[0.]+$)/, ""));
}
