// Empty in English. The Chinese build packs the catalogue `site` in this module's place.

/** @type {Record<string, string>} */
export const TRANSLATIONS = {};
