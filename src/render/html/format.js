/* SPDX-License-Identifier: GPL-3.0-or-later */
/* exported data, words, fill, element, formatValue, formatPercent, formatSamples, formatChange,
   formatChangePercent, describeChange, fillCount, isUnchanged */
"use strict";

// Words and figures. Units and precision are as in the window; the browser writes the digits.

const data = JSON.parse(document.getElementById("data").textContent);
const words = data.words;

/** @type {Object<string, Array<[number, number, string]>>} From which size, factor and symbol. */
const SCALES = {
  nanoseconds: [[1e10, 1e9, "s"], [1e5, 1e6, "ms"], [1e3, 1e3, "us"], [0, 1, "ns"]],
  bytes: [[1e12, 1e12, "TB"], [1e9, 1e9, "GB"], [1e6, 1e6, "MB"], [1e3, 1e3, "kB"], [0, 1, "B"]],
};
/** By the number of decimals. A browser that lacks the locale falls back to English. */
const NUMBERS = [0, 1, 2].map((decimals) => new Intl.NumberFormat([data.locale, "en"], {
  minimumFractionDigits: decimals,
  maximumFractionDigits: decimals,
  numberingSystem: "latn",
  roundingMode: "halfEven",
}));

/** Like printf. @type {(format: string, ...values: (string|number)[]) => string} */
function fill(format, ...values) {
  let next = 0;
  return format.replace(/%(?:(\d)\$)?([su%])/g, (all, place, kind) =>
    kind === "%" ? "%" : values[place ? place - 1 : next++]);
}

/** Chooses among plural forms. @type {(forms: string[], count: number, text?: string) => string} */
function fillCount(forms, count, text) {
  return fill(forms[count < 100 ? count : 100 + count % 100], text || count);
}

/** Strings among the children stay text. @type {(tag: string, ...children: any[]) => HTMLElement} */
function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** Adding 0 turns -0 into 0. @type {(value: number, decimals: number) => string} */
function formatNumber(value, decimals) {
  return NUMBERS[decimals].format(value + 0);
}

/** What is not zero never reads as zero. @type {(value: number, decimals: number) => string} */
function formatFigure(value, decimals) {
  if (value === 0 || Math.abs(value) >= 0.005) return formatNumber(value, decimals);
  return (value > 0 ? "<" : ">") + formatNumber(Math.sign(value) * 0.01, 2);
}

/** In the unit that suits `largest`. @type {(value: number, unit: string, largest?: number) => string} */
function formatValue(value, unit, largest) {
  if (unit === "count") {
    return formatFigure(value, Number.isInteger(value) || Math.abs(value) >= 1000 ? 0 : 2);
  }
  const size = Math.abs(largest || value) || (unit === "nanoseconds" ? 1e6 : 0);
  const [, factor, symbol] = SCALES[unit].find(([from]) => size >= from);
  const scaled = value / factor;
  let decimals = Math.abs(scaled) >= 0.995 ? 1 : 2;
  if (scaled === 0 || Math.abs(scaled) >= 99.95 || (factor === 1 && Number.isInteger(scaled))) {
    decimals = 0;
  }
  return fill(words.quantity, formatFigure(scaled, decimals), words[symbol]);
}

/** @type {(part: number, whole: number) => string} */
function formatPercent(part, whole) {
  let percent = whole !== 0 ? part / whole * 100 : 0;
  let bound = "";
  if (percent !== 0 && Math.abs(percent) < 0.05) {
    bound = percent > 0 ? "<" : ">";
    percent = Math.sign(percent) * 0.1;
  } else if (Math.abs(percent) >= 99.95 && Math.abs(percent) < 100 - 1e-10) {
    bound = percent > 0 ? ">" : "<";
    percent = Math.sign(percent) * 99.9;
  }
  const decimals = percent === 0 || Math.abs(percent) >= 99.95 ? 0 : 1;
  return fill(words.percentage, bound + formatNumber(percent, decimals));
}

/** @type {(samples: number) => string} */
function formatSamples(samples) {
  const count = Math.round(Math.abs(samples));
  const exact = Math.abs(count - Math.abs(samples)) <= count * 1e-12;
  if (!exact && Math.abs(samples) < 1) return words.partOfSample;
  return fillCount(exact ? words.samples : words.aboutSamples, count,
    formatValue(Math.sign(samples) * count, "count"));
}

/** @type {(change: number) => string} */
function signOf(change) {
  return ["−", "", "+"][Math.sign(change) + 1];
}

/** @type {(before: number, after: number, unit: string) => string} */
function formatChange(before, after, unit) {
  return signOf(after - before) + formatValue(Math.abs(after - before), unit);
}

/** @type {(before: number, after: number) => string} */
function formatChangePercent(before, after) {
  if (before === 0 && after !== 0) return words.new;
  return signOf(after - before) + formatPercent(Math.abs(after - before), Math.abs(before));
}

/** @type {(before: number, after: number) => boolean} */
function isUnchanged(before, after) {
  const rounding = Number.isInteger(before) && Number.isInteger(after) ? 0 : 1e-12;
  return Math.abs(after - before) <= rounding * Math.abs(after);
}

/** @type {(before: number, after: number, significant: boolean, unit: string) => string} */
function describeChange(before, after, significant, unit) {
  if (isUnchanged(before, after)) return fill(words.unchanged, formatValue(after, unit));
  return `${formatValue(before, unit)} → ${formatValue(after, unit)} · ` +
    `${formatChange(before, after, unit)} (${formatChangePercent(before, after)})` +
    (significant ? "" : ` · ${words.noise}`);
}
