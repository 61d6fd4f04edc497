// Text for the reader, in the language of this edition.

import { TRANSLATIONS } from "#book/translations.js";

/**
 * The translation, with each {name} filled from `values`. `english` must be written out in the
 * call, where `make translations` finds it.
 * @type {(english: string, values?: Record<string, string | number>) => string}
 */
export const _ = (english, values = {}) =>
  (TRANSLATIONS[english] ?? english).replace(/\{(\w+)\}/g, (slot, name) =>
    String(values[name] ?? slot),
  );

/** @param {string[]} items One or more. */
export const listed = (items) =>
  items.reduce((first, second) => _("{first}, {second}", { first, second }));

/** Joins those that are not empty. Chinese has no space after a full stop. @param {string[]} parts */
export const sentences = (...parts) => parts.filter(Boolean).join(" ").replaceAll("。 ", "。");
